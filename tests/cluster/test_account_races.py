"""Two changes to accounts on PostgreSQL, the second begun before the first is committed."""

import pytest

from tests.support.account_races import race, seat_of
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


def test_of_two_look_alikes_one_gets_the_name(cluster):
    assert cluster.webs[0].call(race, ("register", "Selim"), ("register", "SeIim")) == "name_alike"


def test_of_two_superusers_who_leave_one_stays(cluster):
    web = cluster.webs[0]
    first, second = (new_account(web, is_staff=True, is_superuser=True) for _ in range(2))
    assert web.call(race, ("delete", first.id), ("delete", second.id)) == "only_superuser"
