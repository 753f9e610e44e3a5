"""People who wait at different public tables hear of each other."""

import pytest
from django.db.models import F

from lobby.gathering.offers import offers_for
from lobby.models import Seat
from ratings.models import Player


def told(*visitors):
    offers = offers_for({visitor.player.pk for visitor in visitors})
    return [offers.get(visitor.player.pk, {}).get("table", {}).get("id") for visitor in visitors]


def test_an_account_is_asked_to_a_guests_table_until_the_guest_signs_up(four, new_guest):
    ayse, guest = four[0], new_guest()
    rated, friendly = ayse.open(), guest.open(friendly=True)
    assert told(ayse, guest) == [friendly, rated]
    offers = offers_for({ayse.player.pk, guest.player.pk})
    assert [offers[one.player.pk]["needs_account"] for one in (ayse, guest)] == [False, True]
    Player.objects.update(is_guest=False)
    assert told(ayse, guest) == [None, rated]


def test_one_side_of_a_tie_moves_and_then_the_fewer(four, django_assert_num_queries):
    first, second, _ = (one.open() for one in four[:3])
    with django_assert_num_queries(5):
        assert told(*four) == [None, first, first, None]
    four[3].do("sit", second)
    assert told(*four) == [second, None, second, None]


def test_a_tie_goes_to_the_table_that_takes_everyone(four, new_guest):
    rated, friendly = four[0].open(), four[1].open(friendly=True)
    four[2].do("sit", rated)
    new_guest().do("sit", friendly)
    assert told(*four[:3]) == [friendly, None, friendly]


@pytest.mark.parametrize("why", ["blocks", "blocked", "idle", "bot", "private", "rating", "full"])
def test_a_table_that_is_not_for_them_is_not_offered(four, why):
    ayse, burak, cem, _ = four
    code = ayse.open(private=why == "private")
    cem.do("sit", code)
    burak.open()
    theirs = Seat.objects.filter(table__match__code=code)
    {
        "blocks": lambda: burak.post("/api/friends/Cem/block/"),
        "blocked": lambda: cem.post("/api/friends/Burak/block/"),
        "idle": lambda: theirs.update(seen_at=F("seen_at") - 100),
        "bot": lambda: Player.objects.filter(username="Cem").update(is_bot=True),
        "private": lambda: None,
        "rating": lambda: ayse.do("min-rating", code, min_rating=3000),
        "full": lambda: [ayse.do("bots", code, seat=seat, level="regular") for seat in (2, 3)],
    }[why]()
    assert told(burak) == [None]
