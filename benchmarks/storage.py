"""What a hand takes on disk, before and after packing: `python -m benchmarks.storage`."""

import argparse
import json
import random
import tempfile
import time
import timeit
from collections import Counter
from contextlib import ExitStack, closing
from typing import Any

from tests.support.cluster import Web, composed_postgres
from tests.support.lifelike import play_lifelike

PEOPLE = {"people": 4, "practice": 1}
FIRST_ID = 1_000_000  # of players and matches, as on a site that has grown
# PostgreSQL is vacuumed after each round, as autovacuum would on a site. The first rounds are not
# counted: they make each player's own rows, and each table's first pages.
HANDS_A_ROUND, WARMING_ROUNDS = 60, 2
PARTS = {
    "log": ("game_logentry", "game_packedlog"),
    "match": ("game_match", "lobby_table", "lobby_seat", "game_participant"),
    "ledger": ("ratings_ratingchange",),
    "statistics": ("game_countedmatch",),
    "fair play": ("ratings_conduct",),
    "players": ("ratings_player", "ratings_figures", "ratings_pairing", "ratings_gain"),
}
_SIZES = {
    "sqlite": "SELECT tbl_name, SUM(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1",
    "postgresql": "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables",
}


def sizes() -> Counter[str]:
    """Each table's pages, with those of its indexes. On SQLite, without the free ones."""
    from django.db import connection

    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM")
        cursor.execute(_SIZES[connection.vendor])
        return Counter(dict(cursor.fetchall()))


def give_back_the_logs_pages() -> None:
    """A site fills them with its next matches. PostgreSQL's sizes would go on counting them."""
    from django.db import connection

    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM FULL game_logentry")


def play_and_pack(kind: str, hands: int, matches: int, seed: int) -> dict[str, float]:
    """With all that follows a match's end. Returns what it cost until they were packed."""
    from unittest import mock

    from game.fair_play.tasks import examine
    from game.packing import packer
    from game.statistics.tasks import count_match
    from ratings.ledger.tasks import sweep
    from ratings.models import Player

    chance, people, first = random.Random(seed), list(Player.objects.order_by("pk")), sizes()
    # Each task is run here, in its turn; and a day's tables are opened in a minute.
    with mock.patch("config.lib.tasks._lane"), mock.patch("config.lib.rates.spend"):
        for _ in range(matches):
            seats = [*chance.sample(people, PEOPLE[kind]), *["regular"] * (4 - PEOPLE[kind])]
            match = play_lifelike(seats, hands, chance)
            sweep()
            examine(match.pk)
            count_match(match.pk)
    costs = {"rows": (sizes() - first)["game_logentry"], "list": list_seconds(matches)}
    began = time.process_time()
    for match in packer.unpacked().order_by("pk"):
        packer.pack(match.pk)
    costs |= {"packing": time.process_time() - began, "packed list": list_seconds(matches)}
    give_back_the_logs_pages()
    return costs


def list_seconds(matches: int) -> float:
    """For the summaries of the newest matches."""
    from game.models import Match
    from game.statistics.summaries import summaries_of

    newest = Match.objects.order_by("-pk")[:matches]
    return min(timeit.repeat(lambda: summaries_of(list(newest.all())), number=1, repeat=5))


def prepare(players: int) -> None:
    from django.core.management import call_command
    from django.db import connection

    from game.models import Match
    from ratings.models import Player
    from ratings.statistics.tasks import keep_periods

    call_command("migrate", verbosity=0)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval('game_match_id_seq', %s)", [FIRST_ID])
        else:
            cursor.execute("PRAGMA synchronous=OFF")
            Match.objects.create(pk=FIRST_ID, hands=1).delete()
    keep_periods()
    for number in range(players):
        Player.objects.create(pk=FIRST_ID + number, username=f"player{number}")


def measure(database: str, kind: str, hands: int, rounds: int, players: int) -> dict[str, Any]:
    matches = HANDS_A_ROUND // hands
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        settings = {}
        if database == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(composed_postgres(folder)).url
        site = stack.enter_context(closing(Web(folder, "web1", settings)))
        site.call(prepare, players)
        costs: Counter[str] = Counter()
        for seed in range(WARMING_ROUNDS):
            site.call(play_and_pack, kind, hands, matches, -1 - seed)
        first = site.call(sizes)
        for seed in range(rounds):
            costs.update(site.call(play_and_pack, kind, hands, matches, 101 + seed))
        grown = site.call(sizes) - first
    played, after = rounds * matches * hands, grown.total()
    before = after - grown["game_packedlog"] + costs["rows"]
    parts = {part: sum(grown.pop(table, 0) for table in tables) for part, tables in PARTS.items()}
    figures = {"before": before, "after": after, **parts, "other": grown.total()}
    return {
        "matches": rounds * matches,
        "bytes_a_hand": {name: round(size / played) for name, size in figures.items()},
        "packing_cpu_ms_a_hand": round(1000 * costs["packing"] / played, 1),
        "list_packed_to_unpacked": round(costs["packed list"] / costs["list"], 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", nargs="+", choices=_SIZES, default=list(_SIZES))
    parser.add_argument("--kind", nargs="+", choices=PEOPLE, default=list(PEOPLE))
    parser.add_argument("--hands", nargs="+", type=int, default=[1, 3, 5, 11], help="of a match")
    parser.add_argument("--rounds", type=int, default=8, help=f"of {HANDS_A_ROUND} hands")
    parser.add_argument("--players", type=int, default=40, help="from whom the tables are drawn")
    options = parser.parse_args()
    for database in options.database:
        for kind in options.kind:
            for hands in options.hands:
                line = {"database": database, "kind": kind, "hands": hands}
                line |= measure(database, kind, hands, options.rounds, options.players)
                print(json.dumps(line), flush=True)


if __name__ == "__main__":
    main()
