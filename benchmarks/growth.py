"""How much slower the lobby, a profile and the Top10 are with 100,000 players than with 100.

Each size has its own SQLite database and its own `mini101 serve`. The two are asked in turn, so
that other load on the machine falls on both. Exits 1 if a page takes more than twice as long.
"""

import argparse
import multiprocessing
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import django
import httpx
from django.db import connection, transaction
from django.db.models import Model

from game.match.options import MatchOptions

ROOT = Path(__file__).resolve().parent.parent
SMALL = 100
CHANGES_A_PLAYER = 10
OPEN_TABLES = 40
# The viewer is last of all, and the second player is amid the largest tie.
PAGES = {
    "lobby": "/",
    "profile, last place": "/players/player0/",
    "profile, amid ties": "/players/player1/",
    "Top10, viewer last": "/top10/",
}


def insert_copies(sample: Model, columns: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Copies of `sample` that differ in `columns`. The ORM would take minutes over a million."""
    shared = {
        field.column: field.get_db_prep_save(getattr(sample, field.attname), connection)
        for field in sample._meta.fields
        if field.column not in columns
    }
    names = [f'"{name}"' for name in (*columns, *shared)]
    marks = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {sample._meta.db_table} ({', '.join(names)}) VALUES ({marks})",
            ((*row, *shared.values()) for row in rows),  # type: ignore[arg-type]
        )


def fill(players: int) -> str:
    """Runs in a process of its own. Returns the session of a logged-in viewer."""
    sys.path.insert(0, str(ROOT))
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from game.models import Match
    from lobby.tables import seating
    from ratings.models import Player, RatingChange, RatingCount

    call_command("migrate", verbosity=0)
    chance = random.Random(101)
    ratings = [0, 1000, *(max(1, round(chance.gauss(1000, 150))) for _ in range(players - 2))]
    rows = players * CHANGES_A_PLAYER
    with transaction.atomic():
        insert_copies(
            Player(matches_played=CHANGES_A_PLAYER),
            ("username", "name_key", "rating", "ranked_rating"),
            ((f"player{n}", f"player{n}", rating, rating) for n, rating in enumerate(ratings)),
        )
        insert_copies(RatingCount(), ("rating", "players"), Counter(ratings).items())
        # Each player's rows lie far apart, as they do when matches are played over time.
        insert_copies(
            RatingChange(hands=3, partners=False, private=False, place=1, points=3),
            ("player_id", "match", "rating_after"),
            ((n % players + 1, f"m{n // 4}", 1000 + 3 * (n // players)) for n in range(rows)),
        )
        insert_copies(
            Match(hands=3, status="finished"), ("code",), ((f"m{n}",) for n in range(rows // 4))
        )
    for owner in Player.objects.order_by("-id")[:OPEN_TABLES]:
        seating.open_table(owner, MatchOptions())
    client = Client()
    client.force_login(Player.objects.get(username="player0"))
    return str(client.session.session_key)


@contextmanager
def site(players: int) -> Iterator[httpx.Client]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MINI101_DATA=folder, DJANGO_SETTINGS_MODULE="config.settings")
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            session = pool.apply(fill, (players,))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = [sys.executable, str(ROOT / "manage.py"), "serve", "--port", str(port)]
        with subprocess.Popen(command) as server:
            try:
                url = f"http://127.0.0.1:{port}"
                with httpx.Client(base_url=url, cookies={"sessionid": session}) as client:
                    while not _is_up(client):
                        if server.poll() is not None:
                            sys.exit("The server did not start.")
                        time.sleep(0.1)
                    yield client
            finally:
                server.terminate()


def _is_up(client: httpx.Client) -> bool:
    with suppress(httpx.TransportError):
        return client.get("/healthz").is_success
    return False


def milliseconds(client: httpx.Client, path: str) -> float:
    return client.get(path).raise_for_status().elapsed.total_seconds() * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--requests", type=int, default=100, help="for each page and size")
    options = parser.parse_args()
    for name in ("DATABASE_URL", "REDIS_URL", "MINI101_URL"):
        os.environ.pop(name, None)

    ratios = []
    with ExitStack() as stack:
        large, small = (stack.enter_context(site(size)) for size in (options.players, SMALL))
        print(f"{'median ms':22}{SMALL:>10,}{options.players:>10,}{'ratio':>8}")
        for name, path in PAGES.items():
            pairs = [
                (milliseconds(small, path), milliseconds(large, path))
                for _ in range(options.requests)
            ]
            few, many = map(statistics.median, zip(*pairs, strict=True))
            ratios.append(many / few)
            print(f"{name:22}{few:10.1f}{many:10.1f}{many / few:8.2f}")
    sys.exit(max(ratios) > 2)


if __name__ == "__main__":
    main()
