"""Bots think in other processes, so that they hold up neither the loop nor the database."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

_Result = TypeVar("_Result")

THINKING_SECONDS = 15

_pool: ProcessPoolExecutor | None = None


async def think(function: Callable[..., _Result], *args: Any) -> _Result:
    """`function` must be importable without Django. TimeoutError if it is not done in time."""
    global _pool
    if _pool is None:
        workers = min(4, max(1, (os.cpu_count() or 1) - 1))
        _pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _enter_worker)
    pool = _pool
    try:
        async with asyncio.timeout(THINKING_SECONDS):
            return await asyncio.get_running_loop().run_in_executor(pool, function, *args)
    except BrokenProcessPool:
        if _pool is pool:
            _pool = None
        raise


def _enter_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends us.
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A server that is killed cannot shut its pool down."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
