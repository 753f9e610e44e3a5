"""A club's points, its seasons, and the sheet of an evening."""

from datetime import datetime

import pytest
from django.utils import timezone

from game.models import Match
from game.services import void_match
from game.signals import seat_freed
from ratings.ledger.rulings import rule
from ratings.models import Player
from ratings.points import rating_changes
from tests.lobby.tables.test_contests import resumed
from tests.support.clubs import end_with

NAMES = "Ayşe", "Burak", "Cem", "Derya"


def at(month, day, hour):
    return datetime(2025, month, day, hour, tzinfo=timezone.get_default_timezone())


def test_a_friendly_hand_that_is_played_out_counts_and_moves_no_rating(club, four):
    played = resumed(club.start(*four, hands=1)).finish_hand()
    points = rating_changes(1, played.state.sheet[0], partners=False)
    assert club.points() == dict(zip(NAMES, points, strict=True))
    assert set(Player.objects.values_list("rating", flat=True)) == {1000}


def test_points_add_up_with_ties_and_partners(club, four):
    end_with(club.start(*four, friendly=False), [300, 100, 100, 400])
    end_with(club.start(*four, hands=5, partners=True), [10, 500, 20, 0])
    assert club.seen_by()["standings"] == [
        {"username": "Cem", "matches": 2, "points": 8},
        {"username": "Ayşe", "matches": 2, "points": 3},
        {"username": "Burak", "matches": 2, "points": -2},
        {"username": "Derya", "matches": 2, "points": -8},
    ]


def test_it_takes_four_members_and_no_guest_at_the_start(club, four, new_guest):
    club.join(guest := new_guest())
    end_with(club.start(*four[:3], "beginner"), [1, 2, 3, 4])
    end_with(club.start(*four, club=None), [1, 2, 3, 4])
    void_match(Match.objects.get(code=club.start(*four)))
    code = club.start(*four[:3], guest)
    Player.objects.filter(pk=guest.player.pk).update(is_guest=False)
    end_with(code, [1, 2, 3, 4])
    assert club.points() == {}


def test_leaving_the_match_or_the_club_dodges_no_loss(club, four, stranger):
    _, burak, _, derya = four
    club.join(stranger)
    code = club.start(*four, hands=5)
    assert "gibi 5 kul" in burak.get(f"/tables/{code}/").text
    burak.do("leave", code)
    stranger.do("sit", code)
    club.do(derya, "leave")
    end_with(code, [2, 1, 3, 4])
    assert club.points() == {"Emre": 5, "Ayşe": 3, "Cem": -3, "Burak": -5, "Derya": -5}


def test_all_who_walk_out_lose_but_not_one_whom_an_outage_excuses(club, four):
    code = club.start(*four)
    for one in four:
        one.do("leave", code)
    assert club.points() == dict.fromkeys(NAMES, -3)
    match = Match.objects.get(code=club.start(*four))
    seat_freed.send(Match, match_id=match.pk, seat=1, player_id=four[1].player.pk, is_excused=True)
    assert club.points()["Burak"] == -3


def test_standings_and_the_sheet_follow_rulings(club, four):
    code = end_with(club.start(*four, friendly=False), [1, 2, 3, 4])
    sheet = f"{club.api}evenings/{club.seen_by()['evening']}/"
    rule(code, "withdrawal")
    assert list(club.points().values()) == [0, 0, -2, -3]
    rule(code, "annulment")
    assert (club.points(), club.owner.get(sheet).json()["matches"]) == ({}, [])
    rule(code, "restoration")
    assert list(club.points().values()) == [3, 2, -2, -3]


def test_an_evening_runs_past_midnight_and_stays_in_its_season(club, four, new_guest):
    ayse = four[0]
    club.join(guest := new_guest())
    first = end_with(club.start(*four), [100, 200, 300, 400], at(3, 31, 21))
    second = end_with(club.start(*four), [500, 50, 300, 400], at(4, 1, 1))
    third = end_with(club.start(*four[:3], guest), [1, 2, 3, -101], at(4, 1, 5))
    end_with(club.start(*four), [5, 5, 9, 9], at(4, 1, 6))
    sheet = ayse.get(f"{club.api}evenings/2025-03-31/").json()
    assert (sheet["matches"], sheet["next"]) == ([first, second, third], "2025-04-01")
    assert [tuple(row.values()) for row in sheet["players"]] == [
        ("Burak", [200, 50, 2], 252),
        ("Ayşe", [100, 500, 1], 601),
        ("Cem", [300, 300, 3], 603),
        ("Derya", [400, 400, None], 800),
        ("Gül", [None, None, -101], -101),
    ]
    assert club.points() == {}
    past = ayse.get(f"{club.api}seasons/").json()
    assert [(one["season"], [row["username"] for row in one["winners"]]) for one in past] == [
        ("2025-04-01", ["Ayşe", "Burak"]),
        ("2025-03-01", ["Burak"]),
    ]
    march = ayse.get(f"{club.api}seasons/2025-03/").json()["standings"]
    assert march[0] == {"username": "Burak", "matches": 2, "points": 5}
    assert ayse.get(f"{club.api}seasons/2025-03-01/").json()["standings"] == march
    assert "+5" in ayse.get(f"{club.page}seasons/2025-03/").text
    assert "252" in ayse.get(f"{club.page}evenings/2025-03-31/").text


@pytest.mark.parametrize("part", ["seasons/2025-13/", "evenings/9999-12-31/", "evenings/dün/"])
def test_a_date_that_is_none_is_refused(club, part):
    for base in club.api, club.page:
        assert club.owner.get(base + part).status_code == 404
