"""Threads that do database work for the event loop, each keeping its connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, IntegrityError, connection

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class DatabaseThread:
    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    async def run(
        self,
        function: Callable[_Arguments, _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        def call() -> _Result:
            try:
                return function(*args, **kwargs)
            except IntegrityError:
                raise
            except Error:
                connection.close()  # It may be broken. The next call opens another.
                raise

        return await asyncio.get_running_loop().run_in_executor(self._executor, call)


# Moves and the heartbeat have a thread to themselves, so that no crowd at the door delays them.
run_urgent = DatabaseThread("log").run
run = DatabaseThread("database").run
