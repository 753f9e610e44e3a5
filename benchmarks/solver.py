"""Times the solver against a plain memoised search on the same racks, and checks that they agree.

Both start each rack with empty caches. The solver also builds the melds; the plain search only
finds their value.
"""

import json
import time
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.plain_search import plain_search
from game.engine.deal import deal_from
from game.engine.solver import best_melds
from game.engine.solver.plain import forget
from game.engine.tiles import Tile, Tiles

Rack = tuple[Tiles, Tile]

_SEARCHES: dict[str, Callable[[Tiles, Tile], int]] = {
    "solver": lambda rack, indicator: best_melds(rack, indicator).value,
    "plain": plain_search,
}


def dealt_racks(count: int) -> list[Rack]:
    deals = (deal_from(f"solver {seed}", [""] * 4, 0) for seed in range(count))
    return [(deal.racks[0], deal.indicator) for deal in deals]


def read_racks(file: Path) -> list[Rack]:
    lines = [json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()]
    return [(tuple(line["rack"]), line["indicator"]) for line in lines]


def measure(racks: list[Rack], repeats: int) -> dict[str, list[float]]:
    """For each search, its shortest time on each rack in milliseconds."""
    times = {name: [float("inf")] * len(racks) for name in _SEARCHES}
    values: dict[Rack, int] = {}
    for _ in range(repeats):
        for name, search in _SEARCHES.items():
            for index, rack in enumerate(racks):
                forget()
                began = time.perf_counter()
                value = search(*rack)
                times[name][index] = min(times[name][index], 1000 * (time.perf_counter() - began))
                if values.setdefault(rack, value) != value:
                    raise SystemExit(f"the searches disagree on {rack}: {values[rack]}, {value}")
    return times


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="racks, as `mini101 solve` reads them")
    parser.add_argument("--racks", type=int, default=1000, help="to deal when there is no file")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args(arguments)
    racks = read_racks(options.file) if options.file else dealt_racks(options.racks)
    times = measure(racks, options.repeats)
    figures = {
        name: {
            "total_ms": round(sum(each), 1),
            "median_ms": round(median(each), 3),
            "p99_ms": round(sorted(each)[len(each) * 99 // 100], 2),
            "slowest_ms": round(max(each), 2),
        }
        for name, each in times.items()
    }
    speedup = round(sum(times["plain"]) / sum(times["solver"]), 1)
    print(json.dumps({"racks": len(racks), **figures, "speedup": speedup}))


if __name__ == "__main__":
    main()
