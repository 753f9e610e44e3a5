"""Clubs on PostgreSQL and two servers."""

import pytest

from tests.support.account_races import race
from tests.support.clubs import Circle
from tests.support.cluster import spread_accounts
from tests.support.racing import at_once


def test_four_who_press_at_once_meet_at_one_table(cluster):
    people = spread_accounts(cluster, 4)
    club = Circle(*people)
    answers = at_once(*((one, f"{club.api}sit/", {}) for one in people))
    assert len({answer.json()["id"] for answer in answers}) == 1
    club.do(club.owner, "close")


def test_of_two_calls_at_once_one_goes_out(cluster):
    people = spread_accounts(cluster, 2)
    club = Circle(*people)
    answers = at_once(*((one, f"{club.api}call/", {}) for one in people))
    assert sorted(answer.status_code for answer in answers) == [200, 429]


@pytest.mark.parametrize("sits_first", [True, False])
@pytest.mark.parametrize("ending", ["club_remove", "club_close"])
def test_no_seat_outlives_a_membership(cluster, ending, sits_first):
    owner, member = spread_accounts(cluster, 2)
    club = Circle(owner, member)
    who = member if ending == "club_remove" else owner
    steps = [("club_sit", member.id, club.id), (ending, who.id, club.id)]
    outcome = cluster.webs[0].call(race, *(steps if sits_first else steps[::-1]))
    assert outcome == (None if sits_first else "members_only")
    assert member.table is None


@pytest.mark.parametrize("ending", ["delete", "suspend"])
def test_a_club_passes_on_from_an_heir_who_goes_at_the_same_moment(cluster, ending):
    owner, heir, third = spread_accounts(cluster, 3)
    club = Circle(owner, heir, third)
    assert cluster.webs[0].call(race, ("delete", owner.id), (ending, heir.id)) is None
    assert club.roles(third)[third.name] == "owner"


@pytest.mark.parametrize("joins_first", [True, False])
def test_a_newcomer_owns_the_club_that_its_last_member_leaves_or_finds_none(cluster, joins_first):
    owner, newcomer = spread_accounts(cluster, 2)
    club = Circle(owner)
    steps = [("club_join", newcomer.id, club.id), ("club_leave", owner.id, club.id)]
    outcome = cluster.webs[0].call(race, *(steps if joins_first else steps[::-1]))
    assert outcome == (None if joins_first else "no_such_club")
    assert club.seen_by(newcomer).get("role") == ("owner" if joins_first else None)
