"""Fills a database with ten times as many hands as players, all of them played this week.

One match is really played and counted, and the other rows are copies of its own.
"""

import random
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Expression, Model
from django.test import Client

from game.match.options import MatchOptions
from game.models import Match, Participant
from game.packing import packer
from game.statistics import counting
from lobby.tables import seating
from ratings.ledger.tasks import sweep
from ratings.models import Figures, Pairing, Period, Player, RatingChange, RatingCount
from ratings.statistics.tasks import keep_periods
from tests.support.played import PlayedMatch

HANDS_A_PLAYER, HANDS_A_MATCH = 10, 3
MOST_MATCHES = 5000
OPEN_TABLES = 40
VIEWER, VETERAN = 1, 2  # the ids of player0 and player1
FIRST_COPY = 2  # the id of the match m0
POINTS = (3, 2, -2, -3)


def insert_copies(sample: Model, columns: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Copies of `sample` that differ in `columns`. The ORM would take minutes over a million."""
    shared = {
        field.column: field.get_db_prep_save(getattr(sample, field.attname), connection)
        for field in sample._meta.fields
        if field.column
        and field.column not in (*columns, "id")
        and not isinstance(getattr(sample, field.attname), Expression)  # the database's default
    }
    names = [f'"{name}"' for name in (*columns, *shared)]
    marks = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {sample._meta.db_table} ({', '.join(names)}) VALUES ({marks})",
            ((*row, *shared.values()) for row in rows),  # type: ignore[arg-type]
        )


def grow(players: int) -> str:
    """Returns the viewer's session."""
    call_command("migrate", verbosity=0)
    chance = random.Random(101)
    with transaction.atomic():
        _add_players(players, chance)
        sample = _play_one_match()
        lineups = _lineups(players, chance)
        _add_matches(sample, lineups)
        _add_logs(sample, len(lineups))
        _add_figures(players, lineups)
        RatingChange.objects.filter(player=VIEWER).update(points=-1000)
    began = time.monotonic()
    while Period.objects.filter(is_filled=True).count() < 4:
        keep_periods()
    print(f"The gains of {players:,} players were filled in in {time.monotonic() - began:.1f} s.")
    for owner in Player.objects.order_by("-id")[:OPEN_TABLES]:
        seating.open_table(owner, MatchOptions())
    client = Client()
    client.force_login(Player.objects.get(pk=VIEWER))
    return str(client.session.session_key)


def _add_players(players: int, chance: random.Random) -> None:
    ratings = [0, 1000, *(max(1, round(chance.gauss(1000, 150))) for _ in range(players - 2))]
    insert_copies(
        Player(matches_played=HANDS_A_PLAYER),
        ("username", "name_key", "rating", "ranked_rating"),
        ((f"player{n}", f"player{n}", rating, rating) for n, rating in enumerate(ratings)),
    )
    insert_copies(RatingCount(), ("rating", "players"), Counter(ratings).items())


def _play_one_match() -> Match:
    played = PlayedMatch(list(Player.objects.order_by("id")[2:6]), hands=HANDS_A_MATCH)
    for _ in range(HANDS_A_MATCH):
        played.finish_hand()
    counting.count(Match.objects.get())
    packer.pack(played.match.pk)
    sweep()
    return Match.objects.get()


def _lineups(players: int, chance: random.Random) -> list[list[int]]:
    """Strangers each time, so each player's rows lie far apart, as they do over the years."""
    others = range(VETERAN + 1, players + 1)
    lineups = [chance.sample(others, 4) for _ in range(players * HANDS_A_PLAYER // HANDS_A_MATCH)]
    for lineup in lineups[:: max(10, len(lineups) // MOST_MATCHES)]:
        lineup[0] = VETERAN
    for lineup in lineups[:HANDS_A_PLAYER]:
        lineup[3] = VIEWER
    return lineups


def _add_matches(sample: Match, lineups: list[list[int]]) -> None:
    numbers = range(len(lineups))
    insert_copies(sample, ("code", "private"), ((f"m{n}", n % 7 == 6) for n in numbers))
    insert_copies(sample.counted, ("match_id",), ((FIRST_COPY + n,) for n in numbers))
    seats = [(n, seat, player) for n in numbers for seat, player in enumerate(lineups[n])]
    insert_copies(
        Participant(place=1, total=0, change=3),
        ("match_id", "seat", "player_id"),
        ((FIRST_COPY + n, seat, player) for n, seat, player in seats),
    )
    insert_copies(
        RatingChange(hands=HANDS_A_MATCH, partners=False, private=False, rating_after=1000),
        ("match", "player_id", "place", "points"),
        ((f"m{n}", player, seat + 1, POINTS[seat]) for n, seat, player in seats),
    )


def _add_logs(sample: Match, matches: int) -> None:
    insert_copies(sample.packed, ("match_id",), ((FIRST_COPY + n,) for n in range(matches)))


def _add_figures(players: int, lineups: list[list[int]]) -> None:
    sample = max(Figures.objects.all(), key=lambda row: len(row.best))
    Figures.objects.all().delete()
    Pairing.objects.all().delete()
    insert_copies(sample, ("player_id",), ((pk,) for pk in range(1, players + 1)))
    pairs = {pair for lineup in lineups for pair in combinations(sorted(lineup), 2)}
    insert_copies(
        Pairing(together=1, against=1),
        ("low_id", "high_id", "won_together"),
        ((low, high, int((low + high) % 6 == 0)) for low, high in sorted(pairs)),
    )
