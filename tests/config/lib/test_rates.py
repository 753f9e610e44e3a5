from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from config.lib import rates
from config.lib.allowance import Allowance, Rate
from config.lib.refusal import Refusal
from ratings.models import Player


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("config.lib.site_time.now", lambda: now[0])
    cache.clear()
    return now


def allowed(spend, tries=10):
    for count in range(tries):
        try:
            spend()
        except Refusal:
            return count
    return tries


def test_a_shared_rate_says_how_long_to_wait_and_refusals_cost_nothing(clock):
    def spend():
        rates.spend("key", Rate(3, 60, "slow_down"))

    assert allowed(spend) == 3
    clock[0] += 45
    with pytest.raises(Refusal, match="slow_down") as refused:
        spend()
    assert refused.value.details == {"seconds": 15}
    rates.spend("another", Rate(3, 60))
    clock[0] += 15
    assert allowed(spend) == 3


def test_an_unused_allowance_adds_up_to_its_burst_and_a_flood_is_told_from_it(clock):
    allowance = Allowance(Rate(1, 1, burst=4))
    assert (allowed(allowance.spend), allowance.is_flooded) == (4, False)
    clock[0] += 1000
    assert allowed(allowance.spend) == 4
    for _ in range(4):
        allowed(allowance.spend)
    assert allowance.is_flooded


def test_a_clock_that_is_set_back_locks_nobody_out(clock):
    for spend in Allowance(Rate(2, 10)).spend, lambda: rates.spend("key", Rate(2, 10)):
        assert allowed(spend) == 2
        clock[0] -= 3600
        allowed(spend)
        clock[0] += 20
        assert allowed(spend) == 2


def test_rows_from_before_the_clock_was_set_back_do_not_count(db):
    Player.objects.create_user("Ayşe", date_joined=timezone.now() + timedelta(hours=1))
    assert allowed(lambda: rates.spend_after(Player.objects, "date_joined", Rate(1, 10)), 1) == 1
