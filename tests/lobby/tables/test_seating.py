import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from rest_framework.test import APIClient

from game.models import Match
from lobby.models import Seat, Table
from lobby.tables import limits
from ratings.accounts.signals import becoming_bot, deleting
from ratings.models import RatingChange


def test_a_new_table_has_its_options_and_its_owner_at_seat_0(four):
    ayse = four[0]
    card = ayse.card(ayse.open(hands=7, partners=True, raising=True, turn_seconds=20))
    options = [card[name] for name in ("hands", "partners", "raising", "turn_seconds")]
    assert options == [7, True, True, 20]
    assert (card["owner"], card["free"], card["status"]) == (0, 3, "waiting")
    first = {"state": "taken", "name": "Ayşe", "rating": 1000, "bot": None, "guest": False}
    assert card["seats"][0] == first
    assert ayse.card(four[1].open())["turn_seconds"] == 45


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "hands"),
        ({"hands": 4}, "hands"),
        ({"hands": [3]}, "hands"),
        ({"hands": 3, "turn_seconds": 14}, "turn_seconds"),
        ({"hands": 3, "turn_seconds": 121}, "turn_seconds"),
        ({"hands": 3, "partners": "maybe"}, "partners"),
        ({"hands": 3, "min_rating": 10**9}, "min_rating"),
    ],
)
def test_bad_options_are_named(visitor, body, field):
    answer = visitor("Ayşe").post("/api/tables/", **body)
    assert (answer.status_code, answer.json()["field"]) == (400, field)
    assert not Table.objects.exists()


def test_anyone_can_look_but_sitting_needs_an_account(four):
    code, stranger = four[0].open(), APIClient()
    assert stranger.get("/api/tables/").json()["results"][0]["id"] == code
    assert stranger.post(f"/api/tables/{code}/sit/").status_code in (401, 403)
    assert four[0].card(code)["free"] == 3


@pytest.mark.parametrize("code", ["nosuchtable", "a.b", "ş" * 300])
def test_a_wrong_link_is_not_found(visitor, code):
    ayse = visitor("Ayşe")
    assert ayse.refusal("sit", code) == "no_such_table"
    assert ayse.get(f"/tables/{code}/").status_code == 404


def test_sitting_and_changing_seat(four, visitor):
    ayse, burak, cem, derya = four
    code = ayse.open()
    assert burak.do("sit", code, seat=2) == {"id": code, "seat": 2}
    assert cem.do("sit", code)["seat"] == 1
    assert cem.do("sit", code)["seat"] == 1
    assert derya.refusal("sit", code, seat=2) == "seat_taken"
    assert derya.refusal("sit", code, seat=4) == "invalid"
    ayse.do("sit", code, seat=3)
    derya.do("sit", code)
    assert ayse.names(code) == ["Derya", "Cem", "Burak", "Ayşe"]
    assert ayse.card(code)["owner"] == 3
    assert visitor("Ece").refusal("sit", code) == "table_full"


def test_a_player_holds_one_seat_at_a_time(four):
    ayse, burak = four[:2]
    own, other = ayse.open(), burak.open()
    assert ayse.refusal("sit", other) == "seated_elsewhere"
    assert ayse.post("/api/tables/", hands=3).json()["code"] == "seated_elsewhere"
    assert ayse.post("/api/practice/").json()["code"] == "seated_elsewhere"
    assert (ayse.table, Match.objects.count()) == (own, 2)


def test_the_database_itself_refuses_a_shared_or_meaningless_seat(four):
    four[0].open()
    table, guest = Table.objects.get(), four[1].player
    for fields in (
        {"number": 0, "player": guest},
        {"number": 4, "player": guest},
        {"number": 1, "player": four[0].player},
        {"number": 1, "player": guest, "bot": "expert"},
        {"number": 1},
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            Seat.objects.create(table=table, **fields)


def test_the_owner_is_followed_by_a_person_who_can_start(four, visitor):
    ayse, burak = four[:2]
    code = ayse.open()
    ayse.do("bots", code, seat=1, level="expert")
    visitor("Robot", is_bot=True).do("sit", code)
    burak.do("sit", code)
    ayse.do("leave", code)
    assert burak.card(code)["owner"] == 3
    burak.do("bots", code, seat=0, level="beginner")
    burak.do("start", code)


def test_a_table_without_people_closes(four):
    ayse = four[0]
    code = ayse.open()
    ayse.do("bots", code, seat=1, level="regular")
    assert ayse.do("leave", code) == {"id": None, "seat": None}
    assert ayse.refusal("sit", code) == "no_such_table"
    assert not Match.objects.exists()


def test_only_the_owner_starts_and_only_with_four(four):
    ayse, burak = four[:2]
    code = ayse.open()
    burak.do("sit", code)
    assert ayse.refusal("start", code) == "seats_free"
    assert burak.refusal("bots", code, seat=2, level="regular") == "not_owner"
    assert ayse.refusal("bots", code, seat=1, level="regular") == "seat_taken"
    ayse.do("bots", code, seat=2, level="regular")
    ayse.do("bots", code, seat=3, level="regular")
    ayse.do("bots", code, seat=3, level="expert")
    assert burak.refusal("start", code) == "not_owner"
    ayse.do("start", code)
    assert ayse.refusal("start", code) == "already_started"
    assert ayse.names(code) == ["Ayşe", "Burak", "regular", "expert"]
    assert (ayse.card(code)["status"], ayse.card(code)["rated"]) == ("running", False)


def test_a_removed_player_cannot_sit_again(four, full_table):
    ayse, burak = four[:2]
    assert burak.refusal("remove", full_table, seat=2) == "not_owner"
    assert ayse.refusal("remove", full_table, seat=0) == "own_seat"
    ayse.do("remove", full_table, seat=1)
    assert ayse.refusal("remove", full_table, seat=1) == "seat_empty"
    assert burak.refusal("sit", full_table) == "removed"
    assert burak.table is None


def test_the_owner_can_let_someone_come_back_and_removes_only_whom_they_meant(four, full_table):
    ayse, burak = four[:2]
    for meant in "Cem", "":
        assert ayse.refusal("remove", full_table, seat=1, name=meant) == "seat_changed"
    ayse.do("remove", full_table, seat=1, name="Burak", may_return=True)
    assert burak.table is None
    burak.do("sit", full_table)


def test_a_sit_that_was_meant_for_the_wait_makes_no_substitute(four, running_table, visitor):
    ece = visitor("Ece")
    four[1].do("leave", running_table)
    assert ece.refusal("sit", running_table, only_before_start=True) == "already_started"
    assert ece.table is None


def test_nobody_is_removed_from_a_running_match(four, running_table):
    assert four[0].refusal("remove", running_table, seat=1) == "already_started"


def test_a_minimum_rating(four, visitor):
    ayse, burak = four[:2]
    code = ayse.open(min_rating=1001)
    assert "1001" in burak.attempt("sit", code).json()["message"]
    visitor("Usta", rating=1001).do("sit", code)
    assert burak.refusal("min-rating", code, min_rating=None) == "not_owner"
    ayse.do("min-rating", code, min_rating=None)
    burak.do("sit", code)


def test_a_fled_seat_is_free_for_a_substitute(four, running_table, visitor):
    ayse, burak, cem, _ = four
    ece, code = visitor("Ece"), running_table
    assert ece.refusal("sit", code) == "table_full"
    ayse.do("leave", code)
    assert RatingChange.objects.get().player == ayse.player
    assert (ece.listed("free=true"), ece.card(code)["owner"]) == ([code], 1)
    assert ayse.refusal("sit", code) == "left_match"
    assert burak.refusal("sit", code, seat=0) == "already_seated"
    assert visitor("Robot", is_bot=True).refusal("sit", code) == "bot_in_rated_match"
    assert ayse.table is None
    assert ece.do("sit", code)["seat"] == 0
    assert ece.listed("free=true") == []

    cem.do("leave", code)
    ece.do("leave", code)
    assert ece.refusal("sit", code, seat=2) == "left_match"


def test_a_match_that_all_have_left_ends_and_leaves_the_lobby(four, running_table):
    for player in four:
        player.do("leave", running_table)
    assert not Seat.objects.exists()
    assert four[0].listed() == []
    assert four[0].refusal("sit", running_table) == "match_over"
    assert four[0].refusal("leave", running_table) == "not_seated"


@pytest.mark.parametrize("stage", ["full_table", "running_table"])
def test_who_is_suspended_or_deleted_loses_the_seat(four, stage, request):
    code = request.getfixturevalue(stage)
    four[0].player.is_active = False
    four[0].player.save()
    deleting.send(None, player=four[1].player)
    assert four[2].names(code) == [None, None, "Cem", "Derya"]
    assert four[2].card(code)["owner"] == 2


def test_a_seated_player_cannot_become_a_bot(four):
    code = four[0].open()
    with pytest.raises(ValidationError):
        becoming_bot.send(None, player=four[0].player)
    four[0].do("leave", code)
    becoming_bot.send(None, player=four[0].player)


def test_opening_tables_is_limited(visitor, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_MINUTE", 2)
    ayse = visitor("Ayşe")
    for _ in range(2):
        ayse.do("leave", ayse.open())
    answer = ayse.post("/api/tables/", hands=3)
    assert (answer.status_code, answer.json()["code"]) == (429, "too_many_tables")
    visitor("Burak").open()
