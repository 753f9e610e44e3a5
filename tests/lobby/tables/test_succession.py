"""A full table's absent owner is replaced by someone who is there."""

import time
from contextlib import ExitStack

import pytest
from django.db.models import F

from game.live.heartbeat import heartbeat
from lobby.models import Seat, Table
from lobby.tables.succession import call_the_roll
from lobby.tables.tasks import free_idle_seats
from tests.support.accounts import new_account
from tests.support.matches import open_table
from tests.support.server import QUICK, Server
from tests.support.sockets import Client


def after(seconds, *present):
    """Returns the owner's name once that time has passed and the roll was called."""
    Table.objects.update(attended_at=F("attended_at") - seconds)
    call_the_roll([visitor.player.pk for visitor in present])
    return Table.objects.get().owner.username


def test_after_a_minute_the_longest_seated_of_those_present_may_start(four, full_table):
    assert after(55, *four[2:]) == "Ayşe"
    Seat.objects.filter(number=0).update(seen_at=time.time() - 65)
    assert after(10, *four[2:]) == "Cem"
    assert four[2].card(full_table)["idle"] == [0]
    assert after(55, four[1]) == "Cem"
    assert four[0].refusal("start", full_table) == "not_owner"
    four[2].do("start", full_table)
    assert four[0].table == full_table


def test_an_owner_at_the_table_or_asking_about_it_stays(four, full_table):
    assert after(100, *four) == after(55, four[1]) == "Ayşe"
    four[0].card(full_table)
    assert after(55, four[1]) == "Ayşe"


def test_the_minute_begins_when_the_table_is_full(four, full_table):
    four[3].do("leave", full_table)
    assert after(200, four[1]) == "Ayşe"
    four[3].do("sit", full_table)
    assert after(55, four[1]) == "Ayşe"


@pytest.mark.usefixtures("full_table")
def test_downtime_does_not_count(four, monkeypatch):
    monkeypatch.setattr(heartbeat, "up_since", time.time() - 30)
    assert after(200, four[1]) == "Ayşe"


@pytest.mark.usefixtures("full_table")
def test_a_seat_is_not_kept_by_a_time_from_before_the_clock_was_set_back():
    Seat.objects.update(seen_at=time.time() + 3600)
    free_idle_seats()
    assert not Seat.objects.filter(seen_at__gt=time.time())


def test_a_page_that_is_out_of_sight_is_absent(tmp_path):
    with (
        Server(tmp_path, **QUICK, MINI101_OWNER_ABSENCE_SECONDS="1") as server,
        ExitStack() as stack,
    ):
        accounts = [new_account(server) for _ in range(3)]
        code = open_table([*accounts, "regular"])
        *hidden, there = (stack.enter_context(Client(account, code)) for account in accounts)
        for client in hidden:
            client.send(do="attend", present=False)
        while there.expect(type="table")["table"]["owner"] == 0:
            pass
        assert there.messages[-1]["table"]["owner"] == 2
