"""How much slower pages and routes are with 100,000 players and a million hands than with 100.

Each size has its own SQLite database and its own `mini101 serve`. The two are asked in turn, so
that other load on the machine falls on both. Exits 1 if a page takes more than twice as long.
"""

import argparse
import multiprocessing
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import django
import httpx

ROOT = Path(__file__).resolve().parent.parent
SMALL = 100
# The viewer, player0, is last on every list. player1 is amid the largest tie, and has played most.
PAGES = {
    "lobby": "/",
    "profile, last place": "/players/player0/",
    "profile, most matches": "/players/player1/",
    "their matches": "/players/player1/matches/",
    "Top10, viewer last": "/top10/",
    "week, viewer last": "/top10/?period=week",
    "API: their figures": "/api/players/player1/stats/",
    "API: their matches": "/api/players/player1/matches/",
    "API: one match": "/api/matches/m0/",
    "API: the month": "/api/top10/?period=month",
}


def fill(players: int) -> str:
    """Runs in a process of its own. Returns the session of a logged-in viewer."""
    sys.path.insert(0, str(ROOT))
    django.setup()
    from benchmarks.grown_site import grow

    return grow(players)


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
        print(f"{'median ms':24}{SMALL:>10,}{options.players:>10,}{'ratio':>8}")
        for name, path in PAGES.items():
            pairs = [
                (milliseconds(small, path), milliseconds(large, path))
                for _ in range(options.requests)
            ]
            few, many = map(statistics.median, zip(*pairs, strict=True))
            ratios.append(many / few)
            print(f"{name:24}{few:10.1f}{many:10.1f}{many / few:8.2f}")
    sys.exit(max(ratios) > 2)


if __name__ == "__main__":
    main()
