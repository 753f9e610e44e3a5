"""The lobby's and the waiting table's sockets, and the chat, on the real server."""

import json
import time
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.accounts import new_account
from tests.support.matches import open_table, stage_match
from tests.support.racing import at_once
from tests.support.server import wait_for
from tests.support.sockets import Client


@pytest.fixture
def people(server):
    return [new_account(server) for _ in range(4)]


@pytest.fixture
def join():
    with ExitStack() as sockets:
        yield lambda *args, **headers: sockets.enter_context(Client(*args, **headers))


class Watcher:
    """Keeps the live list, as the front page does."""

    def __init__(self, socket):
        self.socket, self.cards, self.frames = socket, {}, []

    def until(self, condition):
        while not (self.frames and condition(self.cards)):
            frame = json.loads(self.socket.recv(30))
            self.frames.append(frame)
            known = self.cards | {card["id"]: card for card in frame["tables"]}
            self.cards = {code: known[code] for code in frame["order"]}


@pytest.fixture
def watcher(server):
    with connect(f"ws{server.url[4:]}/ws/lobby/", proxy=None, max_queue=None) as socket:
        watcher = Watcher(socket)
        watcher.until(lambda cards: True)
        yield watcher


def test_the_list_is_live_and_sends_only_what_changed(people, watcher):
    ayse, burak, cem, derya = people
    hidden, other, code = open_table([cem], private=True), open_table([derya]), open_table([ayse])
    watcher.until(lambda cards: code in cards and other in cards)
    burak.post(f"/api/tables/{code}/sit/")
    watcher.until(lambda cards: cards[code]["free"] == 2)
    assert other not in [card["id"] for card in watcher.frames[-1]["tables"]]
    for player in ayse, burak:
        player.post(f"/api/tables/{code}/leave/")
    watcher.until(lambda cards: code not in cards)
    assert hidden not in str(watcher.frames)


def test_a_watcher_can_filter(people, watcher):
    wanted, unwanted = open_table([people[0]], hands=11, partners=True), open_table([people[1]])
    watcher.until(lambda cards: unwanted in cards)
    watcher.socket.send(json.dumps({"do": "watch", "hands": 11, "partners": True}))
    watcher.until(lambda cards: wanted in cards and unwanted not in cards)
    watcher.socket.send(json.dumps({"do": "watch", "hands": {"x": 4}}))
    while (answer := json.loads(watcher.socket.recv(30)))["type"] != "refused":
        pass
    assert "hands" in answer["message"]


def test_each_watcher_is_told_first_which_tables_would_refuse_them(server, people):
    fled, picky, strict = people[0], new_account(server), new_account(server, rating=1500)
    running = stage_match(server, people, hands=7, partners=True)
    fled.post(f"/api/tables/{running}/leave/")
    high = open_table([strict], hands=7, partners=True, min_rating=1400)
    hosted = open_table([picky, fled], hands=7, partners=True)
    picky.post(f"/api/tables/{hosted}/remove/", seat=1)
    codes = (running, high, hosted)

    def told(socket, is_ready):
        barred, cards = {}, {}
        while not (set(codes) <= set(cards) and is_ready(cards)):
            frame = json.loads(socket.recv(30))
            if frame["type"] == "barred":
                barred = frame["tables"]
            else:
                cards |= {card["id"]: card for card in frame["tables"]}
        return [barred.get(code) for code in codes]

    for account, expected in [
        (fled, ["left_match", "rating_too_low", "removed"]),
        (new_account(server, is_bot=True, rating=1400), ["bot_in_rated_match", None, None]),
    ]:
        url = f"ws{server.url[4:]}/ws/lobby/"
        with connect(url, proxy=None, additional_headers=account.headers) as socket:
            assert told(socket, lambda cards: cards[hosted]["free"] == 3) == expected
        answers = [
            account.post(f"/api/tables/{code}/sit/").json().get("code") for code in codes[:2]
        ]
        assert answers == expected[:2]


def test_of_those_who_race_for_a_seat_one_gets_it(people):
    code = open_table(people[:1])
    answers = at_once(*((one, f"/api/tables/{code}/sit/", {"seat": 1}) for one in people[1:]))
    assert sorted(answer.json().get("code", "") for answer in answers) == ["", *["seat_taken"] * 2]


def test_who_races_for_two_tables_gets_one(people):
    codes = [open_table([owner]) for owner in people[1:]]
    answers = at_once(*((people[0], f"/api/tables/{code}/sit/", {}) for code in codes))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409]


def make_token(player_id):
    from ratings.accounts.tokens import issue_token
    from ratings.models import Player

    return issue_token(Player.objects.get(pk=player_id), "test")


@pytest.mark.parametrize(("is_bot", "status"), [(True, 201), (False, 403)])
def test_only_a_bot_account_plays_by_token(server, is_bot, status):
    token = server.call(make_token, new_account(server, is_bot=is_bot).id)
    headers = {"Authorization": f"Bearer {token}"}
    answer = httpx.post(f"{server.url}/api/tables/", json={"hands": 3}, headers=headers)
    assert answer.status_code == status


def test_a_socket_follows_its_seat_from_before_the_start(people, join):
    ayse, burak = people[:2]
    code = open_table([ayse, "regular"])
    guest = join(burak, code)
    assert (guest.snapshot["type"], guest.seat, guest.view) == ("snapshot", None, None)
    assert guest.expect(type="table")["table"]["free"] == 2
    for seat in 2, 3:
        burak.post(f"/api/tables/{code}/sit/", seat=seat)
        assert guest.expect(type="snapshot")["seat"] == seat
    ayse.post(f"/api/tables/{code}/bots/", seat=2, level="regular")
    ayse.post(f"/api/tables/{code}/start/")
    assert len(guest.until(lambda view: view["rack"])["rack"]) in (21, 22)
    assert guest.seat == 3


def test_a_table_that_closes_closes_its_sockets(server, people, join):
    code = open_table(people[:1])
    onlooker = join(server.url, code)
    people[0].post(f"/api/tables/{code}/leave/")
    with pytest.raises(ConnectionClosed) as closed:
        onlooker.expect(type="nothing more")
    assert closed.value.rcvd.code == 4404


def seen_at(player_id, **changes):
    from lobby.models import Seat

    seats = Seat.objects.filter(player=player_id)
    if changes:
        seats.update(**changes)
    return seats.get().seen_at


def test_a_socket_is_a_sign_of_life(server, people, join):
    code, long_ago = open_table(people[:1]), time.time() - 200
    server.call(seen_at, people[0].id, seen_at=long_ago)
    join(people[0], code)
    wait_for(lambda: server.call(seen_at, people[0].id) > long_ago)


def hear(client):
    line = client.expect(type="chat")["line"]
    return line["text"] or line["phrase"]


def history(client):
    return [line["text"] for line in client.expect(type="history")["lines"]]


def test_onlookers_are_never_heard_by_players(server, people, join):
    code = stage_match(server, people)
    yanci = new_account(server)
    player, onlooker, stranger = join(people[0], code), join(yanci, code), join(server.url, code)
    onlooker.send(do="say", text="kırmızıyı at")
    assert hear(stranger) == hear(onlooker) == "kırmızıyı at"
    player.send(do="say", text="selam")
    assert hear(player) == hear(onlooker) == "selam"
    assert history(join(people[1], code)) == ["selam"]
    assert history(join(server.url, code)) == ["kırmızıyı at", "selam"]

    people[3].post(f"/api/tables/{code}/leave/")
    yanci.post(f"/api/tables/{code}/sit/")
    fled = join(people[3], code)
    fled.send(do="say", text="elinde okey var")
    assert hear(fled) == "elinde okey var"
    onlooker.send(do="say", phrase="hello")
    assert hear(player) == hear(onlooker) == "hello"
    onlooker.send(do="history")
    assert history(onlooker) == ["selam", ""]


def test_a_friend_who_has_not_sat_down_is_heard_until_the_start(people, join):
    ayse, friend, pest, _ = people
    code = open_table([ayse, pest, "regular", "regular"])
    ayse.post(f"/api/tables/{code}/remove/", seat=1)
    owner, standing, barred = (join(player, code) for player in (ayse, friend, pest))
    barred.send(do="say", text="beni geri al")
    assert hear(standing) == "beni geri al"
    standing.send(do="say", text="geliyorum")
    assert hear(owner) == hear(standing) == "geliyorum"

    ayse.post(f"/api/tables/{code}/bots/", seat=1, level="regular")
    ayse.post(f"/api/tables/{code}/start/").raise_for_status()
    standing.send(do="say", text="kırmızıyı at")
    assert hear(standing) == "kırmızıyı at"
    owner.send(do="say", text="başladık")
    assert hear(owner) == "başladık"
    assert history(join(ayse, code)) == ["geliyorum", "başladık"]


def test_a_mute_lasts_until_it_is_lifted(people, join):
    ayse, burak, cem, _ = people
    code = open_table([ayse, burak, cem])
    listener, bore, friend = (join(player, code) for player in (ayse, burak, cem))
    listener.send(do="mute", name=burak.name)
    assert listener.expect(type="history")["muted"] == [burak.name]
    listener = join(ayse, code)
    bore.send(do="say", text="vıdı vıdı")
    assert hear(friend) == "vıdı vıdı"
    friend.send(do="say", text="çay?")
    assert hear(listener) == "çay?"
    listener.send(do="unmute", name=burak.name)
    while (lines := history(listener)) != ["vıdı vıdı", "çay?"]:
        assert "vıdı vıdı" not in lines


def test_bad_chat_is_refused_with_its_cause(server, people, join):
    code = open_table(people[:1])
    player = join(people[0], code)
    for message, cause in [
        ({"do": "say"}, "malformed"),
        ({"do": "say", "text": ["x"]}, "malformed"),
        ({"do": "say", "text": " \u200b\x00"}, "chat_empty"),
        ({"do": "say", "text": "a" * 201}, "chat_too_long"),
        ({"do": "say", "phrase": {}}, "no_such_phrase"),
        ({"do": "mute", "name": "kimse\x00"}, "no_such_player"),
        ({"do": "mute", "name": people[0].name}, "yourself"),
        ({"do": "report", "line": True}, "malformed"),
        ({"do": "report", "line": 2**63}, "no_such_line"),
    ]:
        player.send(**message)
        assert player.expect(type="refused", do=message["do"])["code"] == cause
    for language, words in ("tr", "giriş yap"), ("en", "Log in"):
        stranger = join(server.url, code, Cookie=f"django_language={language}")
        stranger.send(do="say", text="selam")
        assert words in stranger.expect(type="refused")["message"]
