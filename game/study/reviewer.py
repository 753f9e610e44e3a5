"""A review is worked out in a process of its own, which yields the processor to live play.

Threads would share the server's interpreter lock, and a pool would put it in front of the bots.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from game.engine.record import read_record
from game.study.findings import Finding, judge, turns_of

MOST_SECONDS = 180
_NICENESS = 10


def review_apart(record: dict[str, Any], seat: int) -> Iterator[tuple[int, list[Finding]]]:
    """For each of the seat's turns, the percentage done and that turn's findings."""
    command = [sys.executable, "-m", __name__, str(seat)]
    root, pipe = Path(__file__).parents[2], subprocess.PIPE
    with subprocess.Popen(command, cwd=root, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin
        assert process.stdout
        print(json.dumps(record), file=process.stdin, flush=True)
        for line in process.stdout:
            percent, findings = json.loads(line)
            yield percent, findings
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, command)


def _exit_with_parent() -> None:
    """The parent holds standard input open for as long as it lives and listens."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    turns = turns_of(read_record(json.loads(input())), int(sys.argv[1]))
    for watch in (
        threading.Thread(target=_exit_with_parent),
        threading.Timer(MOST_SECONDS, os._exit, [1]),
    ):
        watch.daemon = True
        watch.start()
    for done, turn in enumerate(turns, start=1):
        print(json.dumps([100 * done // len(turns), judge(turn)]), flush=True)


if __name__ == "__main__":
    _main()
