"""A real server with matches that it cannot read."""

import time

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.support.accounts import new_account
from tests.support.cluster import Web
from tests.support.leaks import assert_logs_are_clean
from tests.support.matches import open_table, play_until, simple_action, stage_match
from tests.support.server import QUICK, wait_for
from tests.support.sockets import Client
from tests.support.tampering import append_from_the_future, damage, put_back, rows_of

BOTS = ["beginner"] * 3
ABSENCE = 6

DAMAGES = [
    ("deal", {"stock": ["R1", "R1", "R1"]}),
    ("move", None),
    ("move", {"action": {"do": "swap", "tile": "K7", "meld": 9}}),
    ("start", {"at": "noon"}),
    ("deal", {"next": {"secret": 10**17, "starter": 0}}),
    ("deal", {"rules_version": 99}),
    ("move", {"v": 2}),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = QUICK | {"MINI101_ABSENCE_SECONDS": str(ABSENCE), "MINI101_STAND_IN_SECONDS": "5"}
    with Web(tmp_path_factory.mktemp("parking"), "web1", settings) as running:
        yield running
        assert_logs_are_clean(running, [running])


def card(account, code):
    return account.get(f"/api/tables/{code}/").json()


def closing(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.expect(type="nothing")
    return client.messages[-1]["code"], closed.value.rcvd.code


def parked_in_mid_play(server):
    """A rated match, and its log as it was."""
    accounts = [new_account(server) for _ in range(4)]
    code = stage_match(server, accounts)
    clients = [Client(account, code) for account in accounts]
    play_until(clients, lambda view: view["stock"] < 18)
    rows = server.call(append_from_the_future, code)
    mover = clients[clients[0].view["turn"]]
    mover.send(seq=mover.seq, **simple_action(mover.view))
    assert [closing(client) for client in clients] == [("parked", 4503)] * 4
    return accounts, code, rows, clients[0].view


def test_unreadable_matches_stand_still_until_they_can_be_read(server):
    accounts = [new_account(server) for _ in range(len(DAMAGES) + 1)]
    codes, clients = [], []
    for account in accounts:
        codes.append(stage_match(server, [account, *BOTS]))
        clients.append(Client(account, codes[-1]))
        play_until(clients[-1:], lambda view: view["stock"] < 18)
    server.kill()
    whole = [server.call(rows_of, code) for code in codes]
    for code, (kind, changes) in zip(codes, DAMAGES, strict=False):
        server.call(damage, code, kind, changes)
    damaged = [server.call(rows_of, code) for code in codes[:-1]]
    server.start()
    started_at = time.time()

    with Client(accounts.pop(), codes.pop()) as client:
        play_until([client], lambda view: view["stock"] < 10)
    wait_for(lambda: time.time() > started_at + ABSENCE + 2, what="the time for absence to pass")
    for account, code, rows in zip(accounts, codes, damaged, strict=True):
        assert closing(Client(account, code)) == ("parked", 4503)
        assert card(account, code).items() >= {"status": "running", "parked": True}.items()
        assert account.table == code
        assert server.call(rows_of, code) == rows
    assert server.log.count("is parked") == server.log.count("is damaged") == len(DAMAGES)

    for account, code, rows in zip(accounts, codes, whole, strict=False):
        server.call(put_back, code, rows)
        with Client(account, code) as client:
            play_until([client], lambda view: view["stock"] < 12)
        assert card(account, code)["parked"] is False


def test_a_match_parked_in_mid_play_goes_on_unasked_with_fresh_time(server):
    accounts, code, rows, before = parked_in_mid_play(server)
    assert len(server.call(rows_of, code)) == len(rows) + 1
    server.call(put_back, code, rows)
    mended_at = time.time()
    wait_for(lambda: not card(accounts[0], code)["parked"])

    clients = [Client(account, code) for account in accounts]
    view = clients[0].sync()["view"]
    assert (view["rack"], view["stock"]) == (before["rack"], before["stock"])
    assert view["deadline"] > mended_at + view["turn_seconds"]
    too_late = accounts[0].post(f"/api/tables/{code}/give-up/")
    assert (too_late.status_code, too_late.json()["code"]) == (409, "not_parked")
    play_until(clients, lambda view: view["stock"] < 12)


def test_who_has_not_waited_for_a_parked_match_loses_the_seat_and_nothing_else(server):
    (stayed, *gone), code, rows, _ = parked_in_mid_play(server)
    assert f"reading entry {len(rows) + 1}" in server.log
    server.call(put_back, code, rows)
    wait_for(lambda: not card(stayed, code)["parked"])
    with Client(stayed, code):
        wait_for(lambda: card(stayed, code)["free"] == 3)
    for account in gone:
        assert account.get("/accounts/export/").json()["rating_changes"] == []


@pytest.mark.parametrize("way", ["give-up", "leave"])
def test_a_player_gives_a_parked_match_up_at_no_cost(server, way):
    accounts, code, rows, _ = parked_in_mid_play(server)
    stranger = new_account(server)
    assert stranger.post(f"/api/tables/{code}/{way}/").json()["code"] == "not_seated"
    assert accounts[1].post(f"/api/tables/{code}/{way}/").json() == {"id": None, "seat": None}
    assert accounts[1].post(f"/api/tables/{code}/{way}/").status_code == 409

    assert card(stranger, code).items() >= {"status": "void", "parked": False}.items()
    assert closing(Client(accounts[0], code)) == ("given_up", 4404)
    assert len(server.call(rows_of, code)) == len(rows) + 1
    for account in accounts:
        assert account.table is None
        assert account.get("/accounts/export/").json()["rating_changes"] == []

    server.call(put_back, code, rows)
    with Client(accounts[0], code) as client:
        assert client.view["outcome"]["void"]
    assert server.call(rows_of, code) == rows


def test_the_page_says_that_it_is_parked_and_gives_it_up(server, open_page):
    accounts, code, _, _ = parked_in_mid_play(server)
    mine, theirs = (
        open_page(f"{server.url}/tables/{code}/", account, (390, 844)) for account in accounts[:2]
    )
    expect(theirs.locator('[data-banner="parked"]')).to_be_visible()
    mine.locator('[data-control="give-up"]').click()
    mine.locator('[data-control="yes"]').click()
    expect(mine).to_have_url(f"{server.url}/")
    expect(theirs.locator('[data-banner="closed"]')).to_contain_text("kimsenin bir kaybı yok")


def test_a_waiting_table_that_cannot_be_read_says_so_and_goes_on(server, open_page):
    owner = new_account(server)
    code = open_table([owner, *BOTS])
    rows = server.call(append_from_the_future, code)
    page, loads = open_page("about:blank", owner), []
    page.on("load", lambda _: loads.append(page.url))
    page.goto(f"{server.url}/tables/{code}/")
    expect(page.locator("#lobby-notice")).to_contain_text("oyun durdu")
    for _ in range(2):  # Each try is refused anew.
        page.wait_for_event("websocket", lambda socket: code in socket.url)
    assert len(loads) == 1
    server.call(put_back, code, rows)
    assert owner.post(f"/api/tables/{code}/start/").is_success
    expect(page.locator(".rack-slots")).to_be_visible(timeout=20_000)


def test_a_waiting_page_whose_match_began_and_was_parked_unseen_turns_into_it(server, open_page):
    owner = new_account(server)
    code = open_table([owner, *BOTS])
    page, is_cut = open_page("about:blank", owner), [True]
    page.route_web_socket(
        "**/ws/**", lambda socket: socket.close() if is_cut else socket.connect_to_server()
    )
    page.goto(f"{server.url}/tables/{code}/")
    assert owner.post(f"/api/tables/{code}/start/").is_success
    server.call(append_from_the_future, code)
    wait_for(lambda: card(owner, code)["parked"])
    is_cut.clear()
    expect(page.locator('[data-banner="parked"]')).to_be_visible()
