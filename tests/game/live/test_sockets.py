"""One table's sockets: refusals, tabs, leaving, and who may connect."""

import contextlib
import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from config.lib.realtime import access, frames
from tests.support.accounts import new_account
from tests.support.matches import stage_match
from tests.support.positions import deal
from tests.support.server import wait_for
from tests.support.sockets import Client

HUNDRED = "R11 R12 R13 | B11 B12 B13 | R7 B7 G7 K7"
BOTS = ["regular"] * 3


def closing_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.expect(type="never")
    return closed.value.rcvd and closed.value.rcvd.code


def practice(server, **options):
    account = new_account(server)
    code = stage_match(server, [account, *BOTS], deal(f"{HUNDRED} K4"), turn_seconds=120, **options)
    return account, code


def four_people(server):
    accounts = [new_account(server) for _ in range(4)]
    return accounts, stage_match(server, accounts, deal("K4", "B5", stock="G9"), turn_seconds=120)


@pytest.fixture(scope="module")
def untouched(server):
    return practice(server)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("{oops", "not_json"),
        ("", "not_json"),
        ("[]", "not_json"),
        ('{"do": "\\ud800"}', "not_json"),
        (b"\x00\x01", "not_json"),
        ("[" * 2000, "not_json"),
        ('{"do":' + "[" * 20 + "]" * 20 + "}", "too_deep"),
        (json.dumps({"do": "ş" * 100_000}), "too_large"),
        ("{}", "malformed"),
        ('{"do": {"a": 1}}', "malformed"),
        ('{"do": "discard", "tile": "K4"}', "malformed"),
        ('{"do": "discard", "tile": "K4", "seq": true}', "malformed"),
        ('{"do": "discard", "tile": "K4", "seq": 0}', "stale"),
        ('{"do": "ready"}', "hand_in_play"),
        ('{"do": "nonce", "value": 5}', "malformed"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_input_is_refused_and_leaves_the_socket_and_the_game_alone(untouched, frame, code):
    with Client(*untouched) as client:
        rack = client.view["rack"]
        client.socket.send(frame)
        assert client.expect(type="refused")["code"] == code
        assert client.sync()["view"]["rack"] == rack


@pytest.mark.parametrize(
    ("language", "words"), [("tr", "100 ediyor, 1 sayı eksik"), ("en", "makes 100, which is 1")]
)
def test_a_refusal_names_the_rule_in_the_players_language(server, language, words):
    account, code = practice(server, script=f"lay {HUNDRED}")
    cookie = f"{account.headers['Cookie']}; django_language={language}"
    with Client(account, code, Cookie=cookie) as client:
        assert words in client.act(do="discard", tile="K4")["message"]


def test_two_tabs_stay_in_step_and_a_move_sent_twice_counts_once(server):
    accounts, code = four_people(server)
    with Client(accounts[0], code) as starter:
        starter.act(do="discard", tile="K4")
    with Client(accounts[1], code) as first, Client(accounts[1], code) as second:
        seq = second.seq
        first.send(do="draw", seq=seq)
        drawn = [tab.expect(kind="move") for tab in (first, second)]
        assert drawn[0] == drawn[1]
        assert drawn[0]["action"] == {"do": "draw", "tile": "G9"}
        assert second.act(do="draw", seq=seq)["code"] == "stale"
    with Client(accounts[1], code) as reloaded:
        assert (reloaded.view["stock"], len(reloaded.view["rack"])) == (19, 22)
        assert reloaded.act(do="discard", tile="B5")["type"] == "event"


def test_nobody_acts_for_another_seat_or_sees_its_rack(server):
    accounts, code = four_people(server)
    with Client(accounts[1], code) as other, Client(new_account(server), code) as onlooker:
        assert other.act(do="discard", tile="K4", seat=0)["code"] == "not_your_turn"
        assert onlooker.act(do="discard", tile="K4", seat=0)["code"] == "not_seated"
        assert (onlooker.seat, onlooker.view["rack"]) == (None, [])
        onlooker.send(do="arrange", seat=0)
        assert onlooker.expect(type="refused")["code"] == "not_seated"
    assert accounts[0].get(f"/api/matches/{code}/hands/").json() == []


def test_fleeing_costs_ten_points_and_a_substitute_gets_the_rack(server):
    accounts, code = four_people(server)
    leaver, newcomer = accounts[1], new_account(server)
    with Client(leaver, code) as left, Client(newcomer, code) as joined:
        rack = left.view["rack"]
        leaver.post(f"/api/tables/{code}/leave/").raise_for_status()
        left.expect(type="snapshot")
        assert (left.seat, left.view["rack"]) == (None, [])
        assert left.view["seats"][1]["state"] == "free"
        assert leaver.post(f"/api/tables/{code}/sit/").is_client_error
        newcomer.post(f"/api/tables/{code}/sit/").raise_for_status()
        joined.expect(type="snapshot")
        assert (joined.seat, joined.view["rack"]) == (1, rack)

    def profile():
        return leaver.get(f"/api/players/{leaver.name}/").json()

    wait_for(lambda: (profile()["rating"], profile()["fled_games"]) == (990, 1))


def test_a_match_that_all_its_people_have_left_ends(server):
    account, code = practice(server)
    with Client(server.url, code) as onlooker:
        account.post(f"/api/tables/{code}/leave/").raise_for_status()
        assert onlooker.until(lambda view: view["phase"] == "match_over")["outcome"]["void"]


def test_hints_are_for_practice_only(server, untouched):
    with Client(*untouched) as client:
        client.send(do="hint")
        hint = client.expect(type="hint")
        assert hint["action"]["do"] in client.view["legal"]
        assert hint["why"]
    accounts, code = four_people(server)
    with Client(accounts[0], code) as client:
        client.send(do="hint")
        assert client.expect(type="refused")["code"] == "no_hints"


def test_a_friendly_match_of_four_people_has_no_hints(server):
    accounts = [new_account(server) for _ in range(4)]
    with Client(accounts[0], stage_match(server, accounts, friendly=True)) as client:
        assert (client.view["friendly"], client.view["rated"]) == (True, False)
        client.send(do="hint")
        assert client.expect(type="refused")["code"] == "no_hints"
    for account in accounts:
        account.post(f"/api/tables/{account.get('/api/seat/').json()['id']}/leave/")


def test_another_sites_page_cannot_connect(server, untouched):
    with Client(*untouched, Origin=server.url) as own:
        assert own.seat == 0
    for origin in ("https://elsewhere.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            Client(*untouched, Origin=origin)


@pytest.mark.parametrize("code", ["nosuchtable", "a%00b"])
def test_a_wrong_link_is_refused_and_closed(server, code):
    with Client(server.url, code) as client:
        assert (client.snapshot["code"], closing_code(client)) == ("no_such_table", 4404)


def deactivate(player_id):
    from ratings.models import Player

    player = Player.objects.get(pk=player_id)
    player.is_active = False
    player.save()


def test_logging_out_closes_that_sessions_sockets(server):
    account, code = practice(server)
    with Client(account, code) as client:
        account.post("/accounts/logout/")
        assert closing_code(client) == 4401
    with Client(account, code) as afterwards:
        assert afterwards.seat is None


def test_a_deactivated_account_holds_no_seat(server):
    account, code = practice(server)
    server.call(deactivate, account.id)
    with Client(account, code) as client:
        assert (client.seat, client.view["rack"]) == (None, [])


def test_an_accounts_sockets_are_limited(server):
    account, code = practice(server)
    clients = [Client(account, code) for _ in range(access.SOCKETS_AN_ACCOUNT + 1)]
    assert [client.snapshot.get("code") for client in clients[-2:]] == [None, "too_many_sockets"]
    assert closing_code(clients[-1]) == 4429
    for client in clients:
        client.close()


def test_a_burst_is_answered_and_a_flood_is_refused_then_closed(untouched):
    with Client(*untouched) as client:
        for _ in range(frames.MESSAGES_AT_ONCE // 2):
            client.send(do="ping")
        for _ in range(frames.MESSAGES_AT_ONCE // 2):
            client.expect(type="pong")
        assert not [message for message in client.messages if message["type"] == "refused"]
        with contextlib.suppress(ConnectionClosed):
            for _ in range(frames.MESSAGES_AT_ONCE * 10):
                client.send(do="ping")
        assert closing_code(client) == 4429
        assert client.messages[-1]["code"] == "too_fast"


def test_a_huge_body_is_refused(untouched):
    refused = untouched[0].post("/api/tables/", hands=3, padding="x" * 3_000_000)
    assert (refused.status_code, set(refused.json())) == (413, {"code", "message"})
