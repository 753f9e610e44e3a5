"""Threads that do database work for the event loop, each keeping its connection."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, ParamSpec, TypeVar

from django.db import Error, IntegrityError, connection

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Key = TypeVar("_Key")

_KEYS_A_QUERY = 200


class DatabaseThread:
    _failures = 0  # in any of these threads: when one connection breaks, the others have too

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)
        self._failures_seen = 0

    async def run(
        self,
        function: Callable[_Arguments, _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        def call() -> _Result:
            if self._failures_seen != DatabaseThread._failures:
                self._failures_seen = DatabaseThread._failures
                connection.close()  # The next query opens another.
            try:
                return function(*args, **kwargs)
            except IntegrityError:
                raise
            except Error:
                DatabaseThread._failures += 1
                if pool := getattr(connection, "pool", None):
                    pool.drain()  # Left to itself, it finds one dead connection a second.
                raise

        return await asyncio.get_running_loop().run_in_executor(self._executor, call)


# Moves and the heartbeat have a thread to themselves, so that no crowd at the door delays them.
run_urgent = DatabaseThread("log").run
run = DatabaseThread("database").run


class SharedLookup(Generic[_Key, _Result]):
    """Answers all who ask at about the same time with one query, as after a restart."""

    def __init__(self, find_all: Callable[[list[_Key]], Mapping[_Key, _Result]]) -> None:
        self._find_all = find_all
        self._keys: list[_Key] = []  # of the query that has not begun yet
        self._found: asyncio.Task[Mapping[_Key, _Result]] | None = None

    async def get(self, key: _Key) -> _Result | None:
        if self._found is None or not 0 < len(self._keys) < _KEYS_A_QUERY:
            self._keys = []
            self._found = asyncio.create_task(self._query(self._keys, after=self._found))
        self._keys.append(key)
        return (await asyncio.shield(self._found)).get(key)

    async def _query(
        self, keys: list[_Key], after: "asyncio.Task[Mapping[_Key, _Result]] | None"
    ) -> Mapping[_Key, _Result]:
        if after:
            await asyncio.wait([after])
        if self._keys is keys:
            self._keys = []
        return await run(self._find_all, keys)
