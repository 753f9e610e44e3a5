"""The long fault run: `python -m benchmarks.faults`. Exits 1 if anything was lost."""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from typing import Any

from tests.support.cluster import Cluster
from tests.support.fault_run import SETTINGS, fault_run


def figures(run: Any) -> dict[str, Any]:
    logs = [match["log"] for match in run.stored.matches.values()]
    kinds = Counter(entry["kind"] for log in logs for entry in log.values())
    confirmed = {
        (testimony.code, event["seq"])
        for testimony in run.testimonies
        for event in testimony.events
        if event["kind"] == "move"
    }
    return {
        "kills": run.kills,
        "matches": len(run.testimonies),
        "rated": sum(all(testimony.lineup) for testimony in run.testimonies),
        "packed_during_the_kills": run.packed_early,
        "confirmed_moves": len(confirmed),
        "flights": kinds["leave"],
        "substitutes": kinds["join"],
        "stand_ins": kinds["away"],
        "fresh_clocks": kinds["resume"],
        "ledger_rows": len(run.stored.ledger),
        "tournaments": len(run.tournaments),
        "rounds": sum(len(stored["rounds"]) for _, stored in run.tournaments),
        "tournament_tables": sum(len(stored["sources"]) for _, stored in run.tournaments),
        "findings": run.findings,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=210)
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--seed", type=int, default=101)
    options = parser.parse_args()
    folder, began = tempfile.mkdtemp(prefix="mini101-faults-"), time.monotonic()
    print(f"The logs are in {folder}", file=sys.stderr)
    with Cluster(folder, **SETTINGS) as cluster:
        run = fault_run(cluster.webs, cluster.parts, think_seconds=0.1, **vars(options))
    found = figures(run)
    print(json.dumps(found | {"seconds": round(time.monotonic() - began)}))
    return 1 if found["findings"] else 0


if __name__ == "__main__":
    sys.exit(main())
