"""Loads mini101, then boardgame.io, with one move a second at each table."""

import argparse
import asyncio
import json
import resource
import sys
import time
from contextlib import nullcontext
from pathlib import Path

from benchmarks.load import crowds
from benchmarks.load.measure import SEATS, measure
from benchmarks.load.peer import run_peer
from benchmarks.load.site import checkout, running_site
from benchmarks.load.sockets import in_parallel
from tests.support.server import ROOT


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("--tables", type=int, default=1000)
    add("--seconds", type=int, default=30)
    add("--hand", type=int, default=1, choices=range(1, 11), help="in which the matches stand")
    add("--watchers", type=int, default=0, help="onlookers in a changing lobby")
    add("--experts", type=int, default=0, help="extra tables of expert bots")
    add("--restart", action="store_true", help="first kill the server, and time all reconnecting")
    add("--cluster", action="store_true", help="two Daphnes on PostgreSQL and Redis")
    add("--against", metavar="REVISION", help="also load that git revision, or folder, of mini101")
    add("--no-peer", action="store_true")
    options = parser.parse_args()
    if options.tables < 1 or not 2 <= options.seconds <= 300:
        parser.error("it takes at least one table, and from 2 to 300 seconds")
    return options


async def run_ours(options: argparse.Namespace, source: Path = ROOT) -> dict[str, object]:
    extras = {}
    with running_site(options.cluster, source) as site:
        tables = site.prepare_tables(options.tables, options.hand)
        crowds.seat_experts(site, options.experts)
        await in_parallel((table.connect(site.ports) for table in tables), at_once=50)
        if options.restart:
            for server in site.servers:
                server.kill()
            for table in tables:
                table.disconnect()
            launched_at = time.perf_counter()
            for server in site.servers:
                server.start()
            up_at = time.perf_counter()
            await in_parallel((table.connect(site.ports) for table in tables), len(tables))
            extras["reconnect_s"] = round(time.perf_counter() - up_at, 2)
            extras["start_s"] = round(up_at - launched_at, 2)
        lobby = await crowds.watch_lobby(site, options.watchers) if options.watchers else None
        figures = await measure(tables, site.pids, options.seconds)
        if lobby and not lobby.cancel():
            lobby.result()
        if lost := sum(table.lost_sockets for table in tables):
            figures["failures"]["lost sockets"] = lost
    return figures | extras


def _files_needed(options: argparse.Namespace) -> int:
    """By the server, and as many by this process: a socket a player, and some to spare."""
    return int(SEATS * options.tables + options.watchers + 200)


def main() -> None:
    options = parse_arguments()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if most_files != resource.RLIM_INFINITY and most_files < (needed := _files_needed(options)):
        sys.exit(f"That takes {needed} open files, and the limit (ulimit -Hn) is {most_files}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with checkout(options.against) if options.against else nullcontext() as other:
        print(f"mini101: {options.tables} tables for {options.seconds} s", file=sys.stderr)
        results = {"ours": asyncio.run(run_ours(options))}
        if other:
            print(f"mini101 at {options.against}: the same", file=sys.stderr)
            results["against"] = asyncio.run(run_ours(options, other))
    if not options.no_peer:
        print("boardgame.io: the same", file=sys.stderr)
        results["peer"] = asyncio.run(run_peer(options.tables, options.seconds))
    print(f"{'':28}", *(f"{side:>10}" for side in results))
    for name, value in results["ours"].items():
        if isinstance(value, float):
            print(f"{name:28}", *(f"{side.get(name, '')!s:>10}" for side in results.values()))
    print(json.dumps(results))
    sys.exit(any(side["failures"] for side in results.values()))


if __name__ == "__main__":
    main()
