"""Searches run in other processes, so that they hold up neither the loop nor the database."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, NoReturn, TypeVar

_Result = TypeVar("_Result")

THINKING_SECONDS = 15


class Thinkers:
    """Processes that start when they are first needed. The nicer they are, the more they yield."""

    def __init__(self, most: int, niceness: int) -> None:
        self._workers = min(most, max(1, (os.cpu_count() or 1) - 1))
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(
        self, function: Callable[..., _Result], *args: Any, cpu_seconds: float = THINKING_SECONDS
    ) -> _Result:
        """`function` must be importable without Django. TimeoutError if it is not done in time."""
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._workers, spawn, _enter_worker, (self._niceness,))
        pool, loop = self._pool, asyncio.get_running_loop()
        try:
            async with asyncio.timeout(THINKING_SECONDS):
                return await loop.run_in_executor(pool, _run_within, cpu_seconds, function, *args)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise


# What a table waits for never queues behind what one player has asked for.
_for_tables, _for_advice = Thinkers(most=4, niceness=5), Thinkers(most=2, niceness=8)
advise = _for_advice.run


async def think(function: Callable[..., _Result], *args: Any) -> _Result:
    return await _for_tables.run(function, *args)


def _run_within(cpu_seconds: float, function: Callable[..., _Result], *args: Any) -> _Result:
    """Giving up on the wait alone would leave the process busy. Windows has no such timer."""
    if not hasattr(signal, "setitimer"):
        return function(*args)
    signal.signal(signal.SIGPROF, _give_up)
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        return function(*args)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _give_up(*_: object) -> NoReturn:
    raise TimeoutError


def _enter_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends us.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A server that is killed cannot shut its pool down."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
