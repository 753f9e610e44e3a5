"""The one rate limiter. What has been spent is kept in memory, in the cache or as rows."""

import math
import time
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from config.lib.refusal import Refusal


class Rate(NamedTuple):
    """`amount` more are allowed each `seconds`. Unused, they add up to `burst`, if it is more."""

    amount: int
    seconds: float
    refusal: str = "too_fast"
    burst: int = 0


class Allowance:
    """What is left of a rate. It goes into debt, which tells a flood from a burst."""

    __slots__ = ("_most", "left", "rate", "since")

    def __init__(self, rate: Rate) -> None:
        self.rate = rate
        self.left = self._most = max(rate.amount, rate.burst)
        self.since = math.inf  # when the period began; none has yet

    def spend(self, cost: int = 1) -> None:
        """Beyond the rate, a Refusal with the `seconds` until more is allowed."""
        amount, seconds, refusal, _ = self.rate
        now = time.time()
        since = min(self.since, now)  # The clock may have been set back.
        periods = int((now - since) / seconds)
        left = min(self._most, self.left + periods * amount)
        self.since = now if left == self._most else since + periods * seconds
        self.left = left - cost
        if self.left < 0:
            raise Refusal(refusal, seconds=math.ceil(self.since + seconds - now))

    @property
    def is_flooded(self) -> bool:
        return self.left < -self._most


def spend(key: str, rate: Rate) -> None:
    """One of the allowance that all servers share under `key`. What is refused costs nothing."""
    allowance, key = Allowance(rate), f"rate.{key}"
    allowance.left, allowance.since = cache.get(key) or (allowance.left, allowance.since)
    allowance.spend()
    refill = rate.seconds * max(1, rate.burst / rate.amount)
    cache.set(key, (allowance.left, allowance.since), math.ceil(refill))


def spend_after(rows: QuerySet[Any], made_at: str, rate: Rate) -> None:
    """For an action that leaves a dated row, so that its count outlives a restart."""
    start = timezone.now() - timedelta(seconds=rate.seconds)
    Allowance(rate).spend(rows.filter(**{f"{made_at}__gt": start}).count() + 1)
