"""Scoring a round whose matches have all ended, and finding who was absent."""

from django.db.models import Exists, OuterRef

from game.match.entries import HandEnd
from game.storage import log
from game.storage.models import LogEntry
from lobby.tables.limits import SEATS
from lobby.tournaments import scoring
from lobby.tournaments.models import Board, Chair, Entrant, Round, Tournament


def score(tournament: Tournament, round: Round) -> None:
    """A match that was given up counts with the hands that it finished."""
    boards = list(round.boards.order_by("number"))
    ends = log.read_ends([board.match_id or 0 for board in boards])
    for board in boards:
        board.sheet = [e.scores for e in ends[board.match_id or 0] if isinstance(e, HandEnd)]
    Board.objects.bulk_update(boards, ["sheet"])
    sheets, partners = [board.sheet for board in boards], tournament.has_partners
    if tournament.is_duplicate:
        scores = scoring.duplicate_round(sheets, partners)
    else:
        scores = scoring.plain_round(sheets, tournament.options.hands, partners)
    by_board = {board.pk: four for board, four in zip(boards, scores, strict=True)}
    chairs = list(Chair.objects.filter(board__round=round))
    for chair in chairs:
        points, chair.penalty = by_board[chair.board_id][chair.seat]
        chair.points, chair.is_kept = str(points), False
    Chair.objects.bulk_update(chairs, ["points", "penalty", "is_kept"])


def absentees(round: Round) -> list[Entrant]:
    """Moves were made for them and none by them, and they have not joined again meanwhile."""
    found: list[Entrant] = []
    for seat in SEATS:
        moves = LogEntry.objects.filter(
            match=OuterRef("board__match"), kind="move", data__seat=seat
        )
        chairs = Chair.objects.filter(
            ~Exists(moves.filter(data__by="player")),
            Exists(moves),
            board__round=round,
            seat=seat,
            entrant__state=Entrant.State.ENTERED,
            entrant__joined_at__lte=round.started_at,
        )
        found += [chair.entrant for chair in chairs.select_related("entrant")]
    return found
