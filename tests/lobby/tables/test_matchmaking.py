import time

import pytest
from django.db.models import F

from game.models import Match, Server
from game.storage import effects
from lobby.models import Seat
from lobby.tables import limits
from lobby.tables.tasks import free_idle_seats
from ratings.models import Player


def quick_play(visitor, **wishes):
    return visitor.post("/api/quick-play/", **wishes).json()["id"]


def finish(code):
    effects.close(Match.objects.get(code=code), Match.Status.FINISHED)


def let_pass(seconds, up_for=10_000):
    """Ages every seat, under a server that has been up for so long."""
    Seat.objects.update(seen_at=F("seen_at") - seconds)
    Server.objects.all().delete()
    Server.objects.create(seen_at=time.time(), up_since=time.time() - up_for)


def test_practice_starts_at_once_against_three_bots(visitor):
    ayse = visitor("Ayşe")
    code = ayse.post("/api/practice/", level="expert").json()["id"]
    assert ayse.names(code) == ["Ayşe", "expert", "expert", "expert"]
    assert (ayse.card(code)["status"], ayse.card(code)["rated"]) == ("running", False)
    assert ayse.get("/practice/").url == f"/tables/{code}/"


def test_quick_play_gathers_four_and_then_opens_another(four, visitor):
    assert len({quick_play(player) for player in four}) == 1
    ece = visitor("Ece")
    assert ece.names(quick_play(ece)) == ["Ece", None, None, None]


def test_quick_play_prefers_rated_then_fuller_then_nearer_in_rating(visitor):
    practice_owner = visitor("Botçu")
    practice = practice_owner.open()
    for seat in 1, 2:
        practice_owner.do("bots", practice, seat=seat, level="regular")
    far, near = visitor("Uzak", rating=1400).open(), visitor("Yakın", rating=1050).open()
    visitor("Seçici").open(min_rating=1500)
    assert quick_play(visitor("Ayşe")) == near
    assert quick_play(visitor("Burak", rating=1400)) == near
    assert quick_play(visitor("Cem"), hands=3, partners=False) == near
    assert quick_play(visitor("Derya")) == far
    ece = visitor("Ece")
    wished = ece.card(quick_play(ece, hands=9, partners=True))
    assert (wished["hands"], wished["partners"], wished["free"]) == (9, True, 3)


def test_quick_play_keeps_bot_accounts_and_rated_tables_apart(visitor):
    rated = visitor("Ayşe").open()
    robot = visitor("Robot", is_bot=True)
    own = quick_play(robot)
    assert own != rated
    assert robot.card(own)["seats"][0]["bot"] == "account"
    assert quick_play(visitor("Makine", is_bot=True)) == own
    assert quick_play(visitor("Burak")) == rated


@pytest.fixture
def finished_table(four):
    ayse, burak, cem, _ = four
    code = ayse.open(hands=5, partners=True, raising=True, turn_seconds=30, private=True)
    burak.do("sit", code, seat=2)
    cem.do("sit", code, seat=3)
    ayse.do("bots", code, seat=1, level="expert")
    ayse.do("start", code)
    assert ayse.refusal("rematch", code) == "match_not_over"
    finish(code)
    return code


def test_a_rematch_keeps_the_seats_and_the_options(four, finished_table):
    ayse, burak, cem, derya = four
    assert derya.refusal("rematch", finished_table) == "not_in_match"
    code = burak.do("rematch", finished_table)["id"]
    card, old = burak.card(code), burak.card(finished_table)
    for option in "hands", "partners", "raising", "turn_seconds", "private":
        assert card[option] == old[option]
    assert [seat["state"] for seat in card["seats"]] == ["held", "bot", "taken", "held"]
    assert derya.refusal("sit", code, seat=0) == "seat_held"
    assert burak.refusal("start", code) == "seats_free"
    assert cem.do("rematch", finished_table) == {"id": code, "seat": 3}
    assert ayse.do("rematch", finished_table) == {"id": code, "seat": 0}
    burak.do("start", code)
    assert burak.names(code) == ["Ayşe", "expert", "Burak", "Cem"]


def test_a_hold_ends_when_declined_or_after_a_while(four, finished_table):
    ayse, burak, _, _ = four
    code = burak.do("rematch", finished_table)["id"]
    ayse.do("leave", code)
    free_idle_seats()
    assert burak.names(code) == [None, "expert", "Burak", "Cem"]
    let_pass(limits.HOLD_SECONDS + 1)
    free_idle_seats()
    assert burak.names(code) == [None, "expert", "Burak", None]


def test_a_public_rematch_that_closed_can_be_asked_for_again(four, running_table):
    finish(running_table)
    first = four[0].do("rematch", running_table)["id"]
    four[0].do("leave", first)
    assert four[1].do("rematch", running_table)["id"] not in (first, None)


def test_a_private_rematch_that_was_left_holds_no_seats_until_it_is_asked_for(four, finished_table):
    ayse, burak, *_ = four
    code = ayse.do("rematch", finished_table)["id"]
    ayse.do("leave", code)
    assert ayse.names(code) == [None, "expert", None, None]
    assert burak.do("rematch", finished_table) == {"id": code, "seat": 2}
    assert (ayse.names(code), ayse.card(code)["owner"]) == (["Ayşe", "expert", "Burak", "Cem"], 2)


def test_a_seat_is_not_kept_for_someone_who_has_gone(four, full_table):
    ayse, burak, cem, _ = four
    let_pass(limits.IDLE_SECONDS + 1)
    burak.get("/api/tables/")
    cem.get(f"/tables/{full_table}/")
    free_idle_seats()
    assert burak.names(full_table) == [None, "Burak", "Cem", None]
    assert burak.card(full_table)["owner"] == 1
    let_pass(limits.IDLE_SECONDS + 1)
    free_idle_seats()
    assert ayse.listed() == []


def test_time_when_the_server_was_down_does_not_count(full_table):
    let_pass(10_000, up_for=limits.IDLE_SECONDS - 60)
    free_idle_seats()
    Server.objects.update(seen_at=time.time() - 3600, up_since=0)
    free_idle_seats()
    assert Seat.objects.count() == 4


def test_a_running_match_keeps_its_quiet_players(running_table):
    let_pass(10_000)
    free_idle_seats()
    assert set(Seat.objects.values_list("player", flat=True)) == {
        p.pk for p in Player.objects.all()
    }


def test_an_idle_seat_is_shown_and_avoided_until_its_person_is_back(visitor):
    gone, ece = visitor("Giden"), visitor("Ece")
    code = gone.open()
    Seat.objects.update(seen_at=time.time() - 100)
    version = ece.card(code)["version"]
    free_idle_seats()
    assert (ece.card(code)["idle"], ece.card(code)["version"]) == ([0], version + 1)
    assert quick_play(ece) != code
    gone.card(code)
    assert (ece.card(code)["idle"], ece.card(code)["version"]) == ([], version + 2)
