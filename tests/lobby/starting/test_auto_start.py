"""A full table starts by itself, but never with someone who is not there."""

import json
from contextlib import ExitStack

import pytest
from django.db.models import F

from lobby.models import Notice, Seat, Table
from lobby.notices.reading import seats_of
from lobby.notices.signals import alerted
from lobby.starting.auto_start import call_the_roll
from tests.support.accounts import new_account
from tests.support.countdown import card_at, skip, socket_at
from tests.support.matches import open_table
from tests.support.server import wait_for
from tests.support.sockets import Client


class Process:
    """A server's part in the roll call."""

    def __init__(self, *visitors, table=None):
        self.here, self.answered = {(v.player.pk, table) for v in visitors}, set()

    def call(self):
        self.answered = call_the_roll(lambda: self.here, self.answered)
        return Table.objects.order_by("pk").first().is_running


def wait(seconds):
    times = ("taken_at", "answered_at", "awaited_since")
    Seat.objects.update(**{time: F(time) - seconds for time in times})


@pytest.fixture
def code(four):
    code = four[0].open(auto_start=True)
    for other in four[1:]:
        assert other.card(code)["starts_in"] is None
        other.do("sit", code)
    return code


@pytest.fixture
def several_servers(settings):
    settings.IS_EMBEDDED = False


def test_it_starts_after_ten_seconds(four, code):
    wait(6)
    assert not Process(*four).call()
    assert 0 < four[0].card(code)["starts_in"] <= 4
    wait(4)
    assert Process(*four).call()
    card = four[0].card(code)
    assert (card["rated"], card["starts_in"]) == (True, None)


@pytest.mark.usefixtures("full_table")
def test_without_the_option_it_waits_for_the_owner(four):
    wait(100)
    assert not Process(*four).call()


def test_the_owner_need_not_wait(four, code):
    four[0].do("start", code)
    wait(10)
    assert Process(*four).call()


def test_it_names_whom_it_waits_for_and_then_only_looks(four, code, django_assert_num_queries):
    wait(12)
    assert not Process(*four[:3]).call()
    card = four[0].card(code)
    assert (card["starts_in"], card["awaited"]) == (0, [3])
    with django_assert_num_queries(1):
        call_the_roll(lambda: Process(*four[:3]).here, set())
    assert Process(*four).call()


def quick_play(visitor):
    return visitor.post("/api/quick-play/").json()["id"]


def test_quick_play_gives_away_a_seat_that_was_awaited_for_45_seconds(four, code, visitor):
    wait(100)
    Process(*four[1:]).call()
    wait(40)
    assert quick_play(visitor("Erken")) != code
    wait(5)
    assert quick_play(visitor("Robot", is_bot=True)) != code
    ece = visitor("Ece")
    assert quick_play(ece) == code
    assert ece.names(code) == ["Ece", "Burak", "Cem", "Derya"]
    assert ece.card(code)["owner"] == 1
    assert Notice.objects.get(player=four[0].player, kind="removed").facts["why"] == "idle"
    wait(10)
    assert not Process(*four).call()  # The return came second.
    assert Process(ece, *four[1:]).call()


def test_who_is_back_first_keeps_the_seat(four, code, visitor):
    wait(12)
    Process(*four[:3]).call()
    wait(45)
    Process(*four[1:]).call()  # Another has gone just now, and has 45 seconds of their own.
    assert quick_play(visitor("Ece")) != code


def test_other_pages_are_told_of_the_countdown(four, code):
    players = [visitor.player.pk for visitor in four]
    assert [seat["awaited"] for seat in seats_of(players).values()] == [[]] * 4
    assert "birkaç saniye içinde" in four[0].get("/").text
    wait(12)
    Process(*four[:3]).call()
    seats = seats_of(players)
    assert [seats[player]["awaited"] for player in players] == [["Derya"]] * 3 + [[]]


def test_a_socket_at_another_table_does_not_count(four, code):
    wait(10)
    table = Table.objects.get().pk
    assert not Process(*four, table=table + 1).call()
    assert Process(*four, table=table).call()


def test_a_change_of_who_sits_begins_the_count_anew(four, code):
    wait(9)
    four[0].do("remove", code, seat=3)
    four[0].do("bots", code, seat=3, level="regular")
    wait(2)
    assert not Process(*four[:3]).call()
    wait(8)
    assert Process(*four[:3]).call()


def test_a_hold_fills_no_seat(four, code):
    Seat.objects.filter(number=3).update(player=None, held_for=four[3].player)
    wait(10)
    assert not Process(*four).call()
    assert four[0].card(code)["starts_in"] is None


@pytest.mark.usefixtures("code")
def test_a_clock_that_was_set_back_does_not_put_it_off(four):
    wait(-3600)
    assert Process(*four).call()


@pytest.mark.usefixtures("code", "several_servers")
def test_a_server_takes_its_answer_back(four):
    one, other = Process(*four[:2]), Process(*four[2:])
    wait(10)
    assert not one.call()
    gone = one.here.pop()
    assert not one.call()
    assert not other.call()
    one.here.add(gone)
    assert one.call()


@pytest.mark.usefixtures("several_servers")
def test_a_dead_servers_answer_goes_stale(four, code):
    wait(10)
    Process(*four[:2]).call()
    wait(2)
    assert not Process(*four[2:]).call()
    assert four[0].card(code)["awaited"] == [0, 1]


def test_the_others_are_alerted_when_the_table_fills(four):
    alerts = []

    def note(kind, player_ids, facts, **_):
        if kind == "filled":
            alerts.append((sorted(player_ids), facts))

    alerted.connect(note)
    try:
        four[3].post("/api/practice/")
        code = four[0].open()
        four[1].do("sit", code)
        four[0].do("bots", code, seat=3, level="regular")
        four[2].do("sit", code)
        four[0].do("bots", code, seat=3, level="expert")
    finally:
        alerted.disconnect(note)
    assert alerts == [([four[0].player.pk, four[1].player.pk], {"table": code})]


def test_which_sockets_count(server):
    at_table, warming_up, on_site, late = people = [new_account(server) for _ in range(4)]
    elsewhere = new_account(server)
    other_table = open_table([elsewhere], private=True)
    code = open_table([at_table, warming_up, on_site], auto_start=True, private=True)
    warm_up = warming_up.post(f"/api/tables/{code}/warm-up/").json()["id"]
    with ExitStack() as stack:
        watching = stack.enter_context(Client(at_table, code))
        stack.enter_context(Client(warming_up, warm_up))
        own = stack.enter_context(socket_at(on_site, "/ws/me/"))
        stack.enter_context(Client(late, other_table))
        stack.enter_context(socket_at(late, "/ws/lobby/"))
        Client(late, code).close()
        late.post(f"/api/tables/{code}/sit/").raise_for_status()
        server.call(skip, code, 10)
        wait_for(lambda: card_at(at_table, code)["awaited"] == [3])
        while late.name not in (json.loads(own.recv(30)).get("seat") or {}).get("message", ""):
            pass
        stack.enter_context(Client(late, code))
        watching.expect(kind="start")
    for account in people:
        account.post(f"/api/tables/{code}/leave/").raise_for_status()
    elsewhere.post(f"/api/tables/{other_table}/leave/")
