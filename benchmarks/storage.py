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
HANDS_A_ROUND = 60  # PostgreSQL is vacuumed after each, as autovacuum would on a site.
PARTS = {
    "log": ("game_packedlog",),
    "match": ("game_match", "lobby_table", "game_participant"),
    "ledger": ("ratings_ratingchange",),
    "statistics": ("game_countedmatch", "ratings_pairing"),
    "kept a month": ("ratings_conduct", "lobby_wait"),
}
# These grow with the players, however much they play.
OF_PLAYERS = ("ratings_player", "ratings_figures", "ratings_gain", "ratings_ratingcount")
_SIZES = {
    "sqlite": "SELECT tbl_name, name, SUM(pgsize) FROM dbstat JOIN sqlite_master USING (name)"
    " GROUP BY 1, 2",
    "postgresql": "SELECT relname, relname, pg_table_size(relid) FROM pg_stat_user_tables UNION ALL"
    " SELECT relname, indexrelname, pg_table_size(indexrelid) FROM pg_stat_user_indexes",
}

Sizes = Counter[tuple[str, str]]


def sizes() -> Sizes:
    """The pages of each table and index, by table and name. On SQLite, not the free ones."""
    from django.db import connection

    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM")
        cursor.execute(_SIZES[connection.vendor])
        rows = cursor.fetchall()
    return Counter({(table, name): size for table, name, size in rows if table not in OF_PLAYERS})


def size_of(found: Sizes, *tables: str) -> int:
    return sum(size for (table, _), size in found.items() if table in tables)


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
    costs = {"rows": size_of(sizes() - first, "game_logentry"), "list": list_seconds(matches)}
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
    names = {FIRST_ID + number: f"player{number}" for number in range(players)}
    Player.objects.bulk_create(
        Player(pk=pk, username=name, name_key=name, look_key=name) for pk, name in names.items()
    )


def copy_matches(played: int, copies: int) -> Sizes:
    """Returns their growth. Some go first uncounted, since a young index grows by fits."""
    from benchmarks.copied_matches import add_copies

    add_copies(played, copies // 2)
    first = sizes()
    add_copies(played, copies)
    return sizes() - first


def measure(database: str, kind: str, hands: int, options: argparse.Namespace) -> dict[str, Any]:
    matches = HANDS_A_ROUND // hands
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        settings = {}
        if database == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(composed_postgres(folder)).url
        site = stack.enter_context(closing(Web(folder, "web1", settings)))
        site.call(prepare, options.players)
        costs: Counter[str] = Counter()
        played = options.rounds * matches
        for seed in range(options.rounds):
            costs.update(site.call(play_and_pack, kind, hands, matches, 101 + seed))
        grown = site.call(copy_matches, played, options.copies)
        if options.play_on:
            first = site.call(sizes)
            for seed in range(options.play_on):
                site.call(play_and_pack, kind, hands, matches, -1 - seed)
            grown = site.call(sizes) - first
    counted = (options.play_on * matches or options.copies) * hands
    parts = {part: size_of(grown, *tables) / counted for part, tables in PARTS.items()}
    after = grown.total() / counted
    before = after - parts["log"] + costs["rows"] / (played * hands)
    figures = {"before": before, "after": after, **parts}
    if options.each:
        figures |= {name: size / counted for (_, name), size in sorted(grown.items())}
    return {
        "bytes_a_hand": {name: round(size) for name, size in figures.items()},
        "packing_cpu_ms_a_hand": round(1000 * costs["packing"] / (played * hands), 1),
        "list_packed_to_unpacked": round(costs["packed list"] / costs["list"], 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", nargs="+", choices=_SIZES, default=list(_SIZES))
    parser.add_argument("--kind", nargs="+", choices=PEOPLE, default=list(PEOPLE))
    parser.add_argument("--hands", nargs="+", type=int, default=[1, 3, 5, 11], help="of a match")
    parser.add_argument("--rounds", type=int, default=2, help=f"of {HANDS_A_ROUND} hands")
    parser.add_argument("--copies", type=int, default=2000, help="of the played matches")
    parser.add_argument("--play-on", type=int, default=0, help="rounds to measure after the copies")
    parser.add_argument("--each", action="store_true", help="also lists each table and index")
    parser.add_argument("--players", type=int, default=1000, help="from whom tables are drawn")
    options = parser.parse_args()
    for database in options.database:
        for kind in options.kind:
            for hands in options.hands:
                line = {"database": database, "kind": kind, "hands": hands}
                line |= measure(database, kind, hands, options)
                print(json.dumps(line), flush=True)


if __name__ == "__main__":
    main()
