"""The one rate limiter. `rates.py` keeps its count where all servers see it."""

import math
from typing import NamedTuple

from config.lib import site_time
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
        now = site_time.now()
        # A new allowance, or time that went back: a period that lies ahead would never end.
        if self.since > now + site_time.SLACK_SECONDS:
            self.left = self._most
        since = min(self.since, now)
        periods = int((now - since) / seconds)
        left = min(self._most, self.left + periods * amount)
        self.since = now if left == self._most else since + periods * seconds
        self.left = left - cost
        if self.left < 0:
            raise Refusal(refusal, seconds=math.ceil(self.since + seconds - now))

    @property
    def is_flooded(self) -> bool:
        return self.left < -self._most
