"""A lock by name, and a way out of a deadlock. docs/architecture.md has the order of locks."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import OperationalError, connection

logger = logging.getLogger(__name__)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_DEADLOCK = "40P01"
_RETRIES = 3


def lock_until_commit(name: str) -> None:
    """For what has no row to lock yet. SQLite needs none, having one transaction at a time."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


def retry_deadlocks(change: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """For a function that is one transaction. Inside another's, it is that one's to retry."""

    @wraps(change)
    def retrying(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        for _ in range(0 if connection.in_atomic_block else _RETRIES):
            try:
                return change(*args, **kwargs)
            except OperationalError as error:
                if getattr(error.__cause__, "sqlstate", None) != _DEADLOCK:
                    raise
                logger.warning("%s met a deadlock, and starts again", change.__name__)
        return change(*args, **kwargs)

    return retrying
