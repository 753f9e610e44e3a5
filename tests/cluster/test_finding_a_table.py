"""Quick play and invitations, raced on two servers."""

from collections import Counter

from tests.support.cluster import spread_accounts
from tests.support.matches import open_table
from tests.support.racing import at_once

QUICK_PLAY = "/api/quick-play/"


def replies(*requests):
    return [response.json() for response in at_once(*requests)]


def leave(accounts):
    for account in accounts:
        if code := account.table:
            account.post(f"/api/tables/{code}/leave/").raise_for_status()


def test_a_dozen_at_once_fill_three_tables_alone_or_in_pairs(cluster):
    crowd, wishes = spread_accounts(cluster, 12), {"hands": 9, "raising": True}
    places = replies(*((one, QUICK_PLAY, wishes) for one in crowd))
    assert list(Counter(place["id"] for place in places).values()) == [4, 4, 4]
    leave(crowd)

    pairs = [(one, crowd[number ^ 1]) for number, one in enumerate(crowd)]
    for one, other in pairs:
        one.post(f"/api/friends/{other.name}/").raise_for_status()
    places = replies(*((one, QUICK_PLAY, wishes | {"partner": other.name}) for one, other in pairs))
    assert list(Counter(place["id"] for place in places).values()) == [4, 4, 4]
    for own, theirs in zip(places[::2], places[1::2], strict=True):
        assert (own["id"], abs(own["seat"] - theirs["seat"])) == (theirs["id"], 2)
    leave(crowd)


def test_of_two_invited_to_the_last_seat_the_loser_keeps_their_own(cluster):
    host, *rivals = spread_accounts(cluster, 3)
    code = open_table([host, "beginner", "beginner"])
    own = [open_table([rival]) for rival in rivals]
    path = f"/api/tables/{code}/"
    at_once(*((host, f"{path}invite/", {"username": rival.name}) for rival in rivals * 2))
    answers = replies(*((rival, f"{path}move-here/", {}) for rival in rivals))
    lost = next(number for number, answer in enumerate(answers) if "code" in answer)
    assert (answers[lost]["code"], answers[1 - lost]) == ("table_full", {"id": code, "seat": 3})
    assert rivals[lost].table == own[lost]
    leave([host, *rivals])
