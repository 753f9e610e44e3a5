"""Scoring a round whose matches have all ended, and finding who was absent."""

from game.storage import outlines
from lobby.tournaments import scoring
from lobby.tournaments.models import Board, Chair, Entrant, Round, Tournament


def score(tournament: Tournament, round: Round) -> None:
    """A match that was given up counts with the hands that it finished."""
    boards = list(round.boards.order_by("number"))
    ends = outlines.sheets([board.match_id or 0 for board in boards])
    for board in boards:
        board.sheet = ends[board.match_id or 0].scores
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
    chairs = Chair.objects.filter(
        board__round=round,
        entrant__state=Entrant.State.ENTERED,
        entrant__joined_at__lte=round.started_at,
    ).select_related("entrant", "board")
    idle = outlines.idle_seats(list({chair.board.match_id or 0 for chair in chairs}))
    return [chair.entrant for chair in chairs if chair.seat in idle[chair.board.match_id or 0]]
