"""The wait of those who keep fleeing."""

from datetime import datetime, timedelta

import pytest
from django.db.models import F

from lobby.models import Table
from ratings.fair_play.flights import barred_until
from ratings.ledger.rulings import rule
from ratings.models import RatingChange, Ruling
from tests.support.farms import play_rated

NOON = datetime(2027, 1, 1, 12)


def flee(four, times):
    """The first leaves so many rated matches. Returns the last one's code."""
    for _ in range(times):
        code = four[1].open()
        for one in four[0], *four[2:]:
            one.do("sit", code)
        four[1].do("start", code)
        for one in four:
            one.do("leave", code)
        RatingChange.objects.exclude(player=four[0].player).delete()
    return code


def pass_minutes(minutes):
    RatingChange.objects.update(created_at=F("created_at") - timedelta(minutes=minutes))


@pytest.mark.parametrize(
    ("flights", "minutes"),
    [(2, None), (3, 10), (4, 20), (5, 40), (10, 1280), (11, 1440), (99, 1440)],
)
def test_the_wait_doubles_up_to_a_day(flights, minutes):
    assert barred_until([NOON] * flights) == (minutes and NOON + timedelta(minutes=minutes))


def test_only_flights_within_a_day_count():
    assert barred_until([NOON - timedelta(days=1), NOON, NOON]) is None
    assert barred_until([NOON - timedelta(hours=23), NOON, NOON])


def test_the_third_flight_shuts_every_way_to_a_rated_seat_and_says_for_how_long(four):
    flee(four, 3)
    pass_minutes(3)
    fled, waiting = four[0], four[1].open()
    for answer in (
        fled.attempt("sit", waiting),
        fled.post("/api/tables/", hands=3),
        fled.post("/api/quick-play/"),
    ):
        assert (answer.status_code, answer.json()["code"]) == (403, "fled_too_often")
        assert "again in 7 min." in answer.json()["message"]
        assert 360 < answer.json()["seconds_left"] <= 420
    assert "again in 7 min." in fled.client.post(f"/tables/{waiting}/sit/", follow=True).text
    assert (fled.table, Table.objects.filter(match__status="waiting").count()) == (None, 1)
    pass_minutes(7)
    fled.do("sit", waiting)


def test_neither_a_rematch_nor_a_fled_seat_is_a_way_round(four, ids, visitor):
    finished = play_rated(ids)
    flee(four, 3)
    rematch = four[1].post(f"/api/tables/{finished}/rematch/").json()["id"]
    assert (
        four[0].refusal("sit", rematch) == four[0].refusal("rematch", finished) == "fled_too_often"
    )
    four[0].post(f"/api/tables/{rematch}/decline/")
    for one in visitor("Emre"), *four[2:]:
        one.do("sit", rematch)
    four[1].do("start", rematch)
    four[2].do("leave", rematch)
    assert four[0].refusal("sit", rematch) == "fled_too_often"


def test_unrated_play_stays_open(four):
    flee(four, 3)
    for options in {"friendly": True}, {"hands": 1}:
        four[0].do("leave", four[0].open(**options))
    four[0].client.post("/practice/")
    assert four[0].card(four[0].table)["friendly"]


def test_an_annulled_flight_does_not_count(four):
    rule(flee(four, 3), Ruling.Kind.ANNULMENT)
    assert four[0].open()
