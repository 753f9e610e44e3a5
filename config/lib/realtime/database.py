"""Threads that do database work for the event loop, each keeping its connection."""

import asyncio
import atexit
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, Generic, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, IntegrityError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from config.lib.realtime.background import Errand

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Key = TypeVar("_Key")

_KEYS_A_QUERY = 200
_SLOW_WRITE_SECONDS = 0.005
_REST_SHARE = 1 / 3
_LONGEST_REST_SECONDS = 0.11  # SQLite's tries are at most 0.1 s apart


class DatabaseThread:
    """An executor would do, but its futures and locks cost a third of what a commit does."""

    _failures = 0  # in any of these threads: when one connection breaks, the others have too

    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._failures_seen = 0

    def submit(self, job: Callable[[], None]) -> None:
        """On the loop. `job` must not raise, and does its queries through `call`."""
        if self._thread.ident is None:
            self._thread.start()
            atexit.register(self._finish)
        self._jobs.put(job)

    async def run(
        self,
        function: Callable[_Arguments, _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        outcome: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()

        def job() -> None:
            if not outcome.cancelled():
                try:
                    settle([outcome], self.call(partial(function, *args, **kwargs)))
                except BaseException as error:
                    settle([outcome], error=error)

        self.submit(job)
        return await outcome

    def call(self, function: Callable[[], _Result]) -> _Result:
        """In the thread."""
        if self._failures_seen != DatabaseThread._failures:
            self._failures_seen = DatabaseThread._failures
            connection.close()  # The next query opens another.
        try:
            return function()
        except IntegrityError:
            raise
        except Error:
            DatabaseThread._failures += 1
            if pool := getattr(connection, "pool", None):
                pool.drain()  # Left to itself, it finds one dead connection a second.
            raise

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
            del job  # with all that it holds
            self._rest()
        connection.close()

    def _rest(self) -> None:
        """Between two jobs."""

    def _finish(self) -> None:
        self._jobs.put(None)
        self._thread.join()


class _PollingThread(DatabaseThread):
    """For SQLite, and jobs of one transaction, which it may begin again.

    SQLite sleeps ever longer between its tries for the write lock: one that is held for 19 ms
    would be had after 33. So here it gives up after a millisecond, and is asked again.

    Other connections keep SQLite's way. On a slow disk they would never find the lock free, so
    this thread rests after a slow write.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._held_seconds = 0.0
        connection_created.connect(self._make_impatient)

    def _make_impatient(self, connection: BaseDatabaseWrapper, **_: object) -> None:
        if threading.current_thread() is self._thread:
            connection.connection.execute("PRAGMA busy_timeout = 1")

    def call(self, function: Callable[[], _Result]) -> _Result:
        def timed() -> _Result:
            began_at = time.monotonic()
            result = function()
            self._held_seconds += time.monotonic() - began_at
            return result

        return super().call(partial(_until_unlocked, timed))

    def _rest(self) -> None:
        if self._held_seconds > _SLOW_WRITE_SECONDS:
            time.sleep(min(self._held_seconds * _REST_SHARE, _LONGEST_REST_SECONDS))
        self._held_seconds = 0.0


def _until_unlocked(function: Callable[[], _Result]) -> _Result:
    began_at = time.monotonic()
    while True:
        try:
            return function()
        except OperationalError as error:
            is_locked = "BUSY" in getattr(error.__cause__, "sqlite_errorname", "")
            patience = connection.settings_dict["OPTIONS"]["timeout"]
            if not is_locked or time.monotonic() - began_at > patience:
                raise


def settle(
    futures: Sequence[asyncio.Future[Any]],
    result: object = None,
    error: BaseException | None = None,
) -> None:
    """From another thread, waking their loop once."""
    with suppress(RuntimeError):  # The loop is closed, so nobody waits.
        futures[0].get_loop().call_soon_threadsafe(settle_here, futures, result, error)


def settle_here(
    futures: Sequence[asyncio.Future[Any]],
    result: object = None,
    error: BaseException | None = None,
) -> None:
    for future in futures:
        if future.cancelled():
            continue
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)


# Moves and the heartbeat have a thread to themselves, so that no crowd at the door delays them.
urgent = (_PollingThread if settings.IS_EMBEDDED else DatabaseThread)("log")
run_urgent = urgent.run
run = DatabaseThread("database").run


class SharedLookup(Generic[_Key, _Result]):
    """Answers all who ask at about the same time with one query, as after a restart."""

    def __init__(self, find_all: Callable[[list[_Key]], Mapping[_Key, _Result]]) -> None:
        self._find_all = find_all
        self._asked: list[tuple[_Key, asyncio.Future[_Result | None]]] = []
        self._errand = Errand(self._answer_all)

    async def get(self, key: _Key) -> _Result | None:
        answer: asyncio.Future[_Result | None] = asyncio.get_running_loop().create_future()
        self._asked.append((key, answer))
        self._errand.keep_going()
        return await answer

    async def _answer_all(self) -> None:
        while asked := self._asked[:_KEYS_A_QUERY]:
            del self._asked[:_KEYS_A_QUERY]
            try:
                found = await run(self._find_all, list({key: None for key, _ in asked}))
            except Exception as error:
                settle_here([answer for _, answer in asked], error=error)
            else:
                for key, answer in asked:
                    settle_here([answer], found.get(key))
