import pytest

from game import services
from game.storage.models import LogEntry
from ratings.models import Player, RatingChange
from tests.support.played import PlayedMatch


@pytest.fixture
def people(db):
    return [Player.objects.create_user(name) for name in ("ayşe", "bora", "cem", "deniz", "efe")]


def results(match):
    return list(match.participants.order_by("pk").values_list("place", "total", "change"))


def test_participants_and_ledger_hold_what_the_log_says(people):
    played = PlayedMatch(people[:4]).cut_short()
    services.leave_match(played.match, people[1])
    services.join_match(played.match, people[4], 1)
    state = played.finish_hand().state
    logged = list(
        zip(state.outcome["places"], state.sheet[0], state.outcome["changes"], strict=True)
    )
    expected = [logged[0], (None, None, -10), logged[2], logged[3], logged[1]]
    assert results(played.match) == expected
    rows = RatingChange.objects.order_by("player")
    assert list(rows.values_list("place", "total", "points")) == expected
    assert [row.kind for row in rows] == ["result", "flight", "result", "result", "result"]
    assert [row.player for row in rows.filter(fled=True)] == [people[1]]


def test_practice_has_a_place_and_no_change_and_a_void_match_has_neither(people):
    practice = PlayedMatch([people[0], "regular", "regular", "regular"], hands=1).finish_hand()
    state = practice.state
    assert results(practice.match) == [(state.outcome["places"][0], state.sheet[0][0], None)]
    void = PlayedMatch([people[0], "regular", "regular", "regular"]).finish_hand()
    services.leave_match(void.match, people[0])
    assert results(void.match) == [(None, None, None)]
    assert not RatingChange.objects.exists()


def test_finished_hands_are_shown_although_the_log_goes_on_unreadably(people, client):
    played = PlayedMatch(people[:4]).finish_hand()
    LogEntry.objects.create(match=played.match, seq=played.state.seq + 1, kind="wager", data={})
    for path in ("", "hands/1/", "hands/1/record/"):
        assert client.get(f"/matches/{played.code}/{path}").status_code == 200, path


def test_leaving_a_match_that_turns_out_unreadable_is_no_flight(people):
    played = PlayedMatch(people[:4])
    LogEntry.objects.create(match=played.match, seq=played.state.seq + 1, kind="wager", data={})
    services.leave_match(played.match, people[2])
    assert (played.match.status, results(played.match)) == ("void", [(None, None, None)] * 4)
    assert not RatingChange.objects.exists()
