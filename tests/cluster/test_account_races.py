"""Two changes to accounts on PostgreSQL, the second begun before the first is committed."""

import pytest

from tests.support.account_races import mutes_of, race, seat_of, tries_in_a_deadlock
from tests.support.accounts import new_account


@pytest.mark.parametrize("closing", ["delete", "suspend"])
@pytest.mark.parametrize("sits_first", [True, False])
def test_a_closed_account_keeps_no_seat(cluster, closing, sits_first):
    web = cluster.webs[0]
    owner, guest = new_account(web), new_account(web)
    code = owner.post("/api/tables/", hands=3).json()["id"]
    steps = [("sit", guest.id, code), (closing, guest.id)]
    outcome = web.call(race, *(steps if sits_first else steps[::-1]))
    assert outcome == (None if sits_first else "account_closed")
    assert web.call(seat_of, guest.id) is None
    owner.post(f"/api/tables/{code}/leave/")


@pytest.mark.parametrize("closing", ["delete", "suspend", "appoint_and_suspend"])
def test_closing_an_account_waits_for_its_tables_before_it_locks_the_player(cluster, closing):
    web = cluster.webs[0]
    host, mover = new_account(web), new_account(web)
    new, old = (one.post("/api/tables/", hands=3).json()["id"] for one in (host, mover))
    mover.post(f"/api/tables/{old}/warm-up/").raise_for_status()
    assert web.call(race, ("lock", None, old), (closing, mover.id), ("move", mover.id, new)) is None
    assert web.call(seat_of, mover.id) is None
    host.post(f"/api/tables/{new}/leave/")


@pytest.mark.parametrize("step", ["block", "mute"])
@pytest.mark.parametrize("deletes_first", [True, False])
def test_no_mute_outlives_an_account(cluster, step, deletes_first):
    web = cluster.webs[0]
    staying, going = new_account(web), new_account(web)
    steps = [("delete", going.id), (step, staying.id, going.id)]
    outcome = web.call(race, *(steps if deletes_first else steps[::-1]))
    assert outcome == ("no_such_player" if deletes_first else None)
    assert web.call(mutes_of, staying.id) == 0


@pytest.mark.parametrize("first", ["report", "delete"])
def test_a_report_is_made_once_and_never_of_a_deleted_player(cluster, first):
    web = cluster.webs[0]
    reporter, accused = new_account(web), new_account(web)
    report = ("report", reporter.id, accused.id)
    outcome = web.call(race, report if first == "report" else ("delete", accused.id), report)
    assert outcome == ("already_reported" if first == "report" else "no_such_player")


@pytest.mark.parametrize("speaks_first", [True, False])
def test_a_line_said_as_a_warm_up_ends_goes_with_it_or_is_refused(cluster, speaks_first):
    web = cluster.webs[0]
    player = new_account(web)
    code = player.post("/api/tables/", hands=3).json()["id"]
    warm_up = player.post(f"/api/tables/{code}/warm-up/").json()["id"]
    steps = [("say", player.id, warm_up), ("leave", player.id, code)]
    outcome = web.call(race, *(steps if speaks_first else steps[::-1]))
    assert outcome == (None if speaks_first else "no_such_table")


def test_the_loser_of_a_deadlock_starts_again(cluster):
    assert cluster.webs[0].call(tries_in_a_deadlock) == 3


def test_of_two_look_alikes_one_gets_the_name(cluster):
    assert cluster.webs[0].call(race, ("register", "Selim"), ("register", "SeIim")) == "name_alike"


def test_of_two_superusers_who_leave_one_stays(cluster):
    web = cluster.webs[0]
    first, second = (new_account(web, is_staff=True, is_superuser=True) for _ in range(2))
    assert web.call(race, ("delete", first.id), ("delete", second.id)) == "only_superuser"
