"""Committing without a lock: whoever loses the race for a unique key catches up and tries again."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress

from django.db import IntegrityError

from config.lib.refusal import Refusal

ATTEMPTS = 20


def attempts() -> Iterator[AbstractContextManager[None]]:
    """Write and `return` inside `with attempt`; what follows it runs after a lost race."""
    for _ in range(ATTEMPTS):
        yield suppress(IntegrityError)
    raise Refusal("not_stored")
