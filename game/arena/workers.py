"""Playing stints in several processes, which end with their parent however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import Synchronized

from game.arena import program
from game.arena.duplicate import Played, Stint, play_stint

_QUEUED_FOR_A_JOB = 8
_TICK_SECONDS = 0.5

if sys.platform == "linux":
    # A fork starts at once, and does not run the calling script again.
    _context = multiprocessing.get_context("fork")
else:
    _context = multiprocessing.get_context("spawn")

_hands_played: "Synchronized[int]"  # in a worker: the count that all of them share


def play_all(
    stints: Iterable[Stint], jobs: int, tick: Callable[[int], None] = lambda _: None
) -> Generator[Played, None, None]:
    """In the stints' order. While it waits, `tick` gets the hands played. Close it to stop."""
    lifeline, held_end = _context.Pipe(duplex=False)
    hands = _context.Value("q", 0)
    waiting = iter(stints)
    first = list(islice(waiting, jobs * _QUEUED_FOR_A_JOB))
    if not first:
        return
    pool = ProcessPoolExecutor(min(jobs, len(first)), _context, _enter, (lifeline, held_end, hands))
    try:
        queued: deque[Future[Played]] = deque(pool.submit(_play, stint) for stint in first)
        while queued:
            if wait([queued[0]], _TICK_SECONDS).done:
                queued.extend(pool.submit(_play, stint) for stint in islice(waiting, 1))
                yield queued.popleft().result()
            tick(hands.get_obj().value)
    finally:
        held_end.close()
        pool.shutdown()
        lifeline.close()


def _enter(lifeline: Connection, held_end: Connection, hands: "Synchronized[int]") -> None:
    global _hands_played
    _hands_played = hands
    held_end.close()
    # A signal to the parent's whole group must leave us alive to end the bots.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "setpgrp"):
        os.setpgrp()
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=_leave).start())
    threading.Thread(target=_leave_when_cut, args=(lifeline,), daemon=True).start()


def _leave_when_cut(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    _leave()


def _leave() -> None:
    program.kill_all()
    os._exit(0)


def _play(stint: Stint) -> Played:
    return play_stint(stint, _count_hand)


def _count_hand() -> None:
    with _hands_played.get_lock():
        _hands_played.value += 1
