"""Allowances that all servers share: what has been spent is kept in the cache, or as rows."""

import math
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from config.lib.allowance import Allowance, Rate


def spend(key: str, rate: Rate) -> None:
    """One of the allowance that all servers share under `key`. What is refused costs nothing."""
    allowance, key = Allowance(rate), f"rate.{key}"
    allowance.left, allowance.since = cache.get(key) or (allowance.left, allowance.since)
    allowance.spend()
    refill = rate.seconds * max(1, rate.burst / rate.amount)
    cache.set(key, (allowance.left, allowance.since), math.ceil(refill))


def spend_after(rows: QuerySet[Any], made_at: str, rate: Rate) -> None:
    """For an action that leaves a dated row, so that its count outlives a restart."""
    now, period = timezone.now(), timedelta(seconds=rate.seconds)
    # Rows from before the clock was set back must not count until it has caught up.
    recent = rows.filter(**{f"{made_at}__gt": now - period, f"{made_at}__lt": now + period})
    Allowance(rate).spend(recent.count() + 1)
