"""Whole matches over real sockets."""

import json
from contextlib import ExitStack

import pytest

from game.commands.referee import judge
from game.commands.verify import verify
from game.engine.deal import commitment_to
from ratings.points import rating_changes
from tests.support.accounts import new_account
from tests.support.matches import open_table, play_until, stage_match
from tests.support.server import wait_for
from tests.support.sockets import Client


@pytest.fixture(scope="module")
def rated(server):
    """A finished rated match whose sockets were opened before the start, each giving a nonce."""
    accounts = [new_account(server) for _ in range(4)]
    code = open_table(accounts)
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(account, code)) for account in accounts]
        onlooker = stack.enter_context(Client(server.url, code))
        for client in clients:
            client.send(do="nonce", value=f"ab{client.seat}")
            client.sync()
        accounts[0].post(f"/api/tables/{code}/start/").raise_for_status()
        for client in clients:
            client.until(lambda view: not view["paused"])
        play_until(clients)
        onlooker.until(lambda view: view["phase"] == "match_over")
        records = accounts[0].get(f"/api/matches/{code}/hands/").json()
        yield accounts, clients, onlooker, records


def test_a_socket_opened_before_the_start_has_no_match_but_a_commitment(rated):
    _, clients, onlooker, records = rated
    for seat, client in [*enumerate(clients), (None, onlooker)]:
        first = client.messages[0]
        assert (first["seat"], first["match"], first["view"]) == (seat, None, None)
        assert first["commitment"] == commitment_to(records[0]["proof"]["secret"])
        assert first["starter"] == records[0]["starter"]


def test_the_events_add_up_to_the_snapshot_also_after_the_end(rated):
    _, clients, onlooker, _ = rated
    for client in (*clients, onlooker):
        folded, seq = client.view, client.seq
        assert client.sync()["view"] == folded
        assert client.seq == seq == clients[0].seq


def test_the_records_replay_to_the_sheet_and_prove_their_deals(rated):
    _, clients, _, records = rated
    assert [record["scores"] for record in records] == clients[0].view["sheet"]
    assert records[0]["proof"]["nonces"] == ["ab0", "ab1", "ab2", "ab3"]
    assert records[1]["proof"]["nonces"] == [""] * 4
    for number, record in enumerate(records):
        assert judge(record) == {"refused": [], "over": True, "scores": record["scores"]}
        assert verify(record) == {"fair": True}
        assert record["starter"] == (records[0]["starter"] + number) % 4


def test_each_deal_shows_a_seat_its_own_rack_and_an_onlooker_none(rated):
    _, clients, onlooker, records = rated
    for client in (*clients, onlooker):
        racks = [m["changes"]["rack"] for m in client.messages if m.get("kind") == "deal"]
        own = [[] if client.seat is None else r["racks"][client.seat] for r in records]
        assert racks == own


def test_a_secret_is_first_sent_with_its_hands_end(rated):
    _, clients, _, records = rated
    for record in records:
        secret = record["proof"]["secret"]
        first = next(m for m in clients[0].messages if secret in json.dumps(m))
        assert (first["kind"], first["changes"]["hand"]) == ("hand_end", record["hand"])


def test_the_ratings_move_by_the_totals(rated):
    accounts, clients, _, _ = rated
    changes = rating_changes(3, clients[0].view["totals"], False)
    assert clients[0].view["outcome"]["changes"] == changes

    def ratings():
        return [a.get(f"/api/players/{a.name}/").json()["rating"] - 1000 for a in accounts]

    wait_for(lambda: ratings() == changes)


def test_one_person_plays_a_practice_match_against_three_bots(server):
    account = new_account(server)
    code = stage_match(server, [account, "beginner", "regular", "expert"], partners=True)
    with Client(account, code) as client:
        play_until([client])
    assert len(client.view["sheet"]) == 3
    assert client.view["outcome"]["changes"] == [None] * 4
    assert [seat["bot"] for seat in client.view["seats"]] == [None, "beginner", "regular", "expert"]
    assert not [message for message in client.messages if message.get("by") == "clock"]


def test_a_players_export_names_their_seat_in_the_match(rated):
    accounts, clients, _, _ = rated
    (seat,) = accounts[2].get("/accounts/export/").json()["seats"]
    assert (seat["match"], seat["seat"]) == (clients[0].snapshot["match"], 2)
    assert len(accounts[2].get(seat["hands"]).json()) == 3
