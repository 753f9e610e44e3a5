"""Drawing a round: who sits at which board."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random
from secrets import SystemRandom

from lobby.tables.limits import SEATS
from lobby.tournaments import sides
from lobby.tournaments.models import Board, Chair, Entrant, Round, Tournament
from lobby.tournaments.pairing import seat_round


def draw(tournament: Tournament, round: Round) -> None:
    """Stores the whole round's seating, so that whoever makes its tables makes the same ones."""
    chance, partners = Random(SystemRandom().getrandbits(128)), tournament.has_partners
    seated = sides.sides_of(list(sides.may_play(tournament)), chance if partners else None)
    _fix(seated)
    scores = sides.scores_by_round(tournament)
    points = {side: float(sides.total(scores[side].values()).points) for side in seated}
    tables = seat_round(
        list(seated), _meetings(tournament), partners, chance, points if round.number > 1 else None
    )
    if tournament.is_duplicate and len(tables) < 2:
        tables.append([None] * len(SEATS))  # to be compared with
    boards = Board.objects.bulk_create(
        Board(round=round, number=number) for number in range(1, len(tables) + 1)
    )
    for members in seated.values():
        chance.shuffle(members)
    Chair.objects.bulk_create(
        Chair(board=board, seat=seat, entrant=seated[side].pop())
        for board, table in zip(boards, tables, strict=True)
        for seat, side in enumerate(table)
        if side is not None and seated[side]  # A bot sits across from one without a partner.
    )


def _fix(seated: sides.Sides) -> None:
    new = []
    for side, members in seated.items():
        for entrant in members:
            if entrant.side is None:
                entrant.side = side
                new.append(entrant)
    Entrant.objects.bulk_update(new, ["side"])


def _meetings(tournament: Tournament) -> Counter[frozenset[int]]:
    boards: dict[int, set[int]] = defaultdict(set)
    chairs = Chair.objects.filter(entrant__tournament=tournament)
    for board, side in chairs.values_list("board", "entrant__side"):
        boards[board].add(side or 0)
    return Counter(frozenset(two) for met in boards.values() for two in combinations(met, 2))
