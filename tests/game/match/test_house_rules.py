"""A void hand gives its match one more, and whoever was away is told of their charges."""

import pytest
from playwright.sync_api import expect

from game.commands.referee import judge
from game.engine.hand import start_hand
from game.engine.proof import unfairness
from game.match.playing import play_action
from game.match.visible import public_view
from tests.game.match.test_missed import missed, reloaded, told
from tests.support import positions
from tests.support.accounts import new_account
from tests.support.matches import play_until, stage_match
from tests.support.paper_match import PaperMatch
from tests.support.sockets import Client
from tests.support.table_positions import WHOLE, fullest

FOUR_PAIRS, ALL_OPEN = fullest(pair_seats=4)
WON = "R1 R2 R3 R4 R5 R6 | B1 B2 B3 B4 B5 B6 | G1 G2 G3 G4 G5 | K4 K5 K6 K7"
RUNS = "R10 R11 R12 R13 | B10 B11 B12 B13 | G7 G8 G9"
# Seat 1 opens with the G9 that seat 0 throws.
FEEDS = positions.deal("G9", RUNS.removesuffix(" G9") + " K5")
OPENS_WITH_IT = f"take; lay {RUNS}; discard K5"


def play(match, script, deal=None, by="player"):
    state = match.state
    if deal:
        state.hand = start_hand(deal, state.options.rules)
    for text in script.split(";"):
        seat, action = state.hand.board.turn.seat, positions.action(text)
        match.store(play_action(state, state.hand, action, seat, by, match.now)[1])


@pytest.mark.parametrize("void", [{1}, {3}, {3, 4}])
def test_each_void_hand_adds_one_and_the_points_stay_those_of_the_length(void):
    match = PaperMatch(four_pairs_void=True)
    state = match.state
    while not state.outcome:
        if state.hand.is_over:
            match.wait(20)
            assert reloaded(match).hands == state.hands == public_view(state)["hands"]
        elif state.hand_number in void:
            play(match, ALL_OPEN, FOUR_PAIRS)
        else:
            play(match, f"lay {WON}; discard K8", WHOLE)
    assert len(state.sheet) == state.hands == 3 + len(void)
    assert {hand for hand, scores in enumerate(state.sheet, 1) if not any(scores)} == void
    assert state.outcome["changes"] == [3, -1, -1, -1]


def test_a_void_hand_shows_no_charges():
    match = PaperMatch(four_pairs_void=True, give_back_penalty=True)
    first, rest = ALL_OPEN.split("draw", 1)
    play(match, f"{first} take; give_back", FOUR_PAIRS)
    assert [charge["amount"] for charge in public_view(match.state)["charges"]] == [101]
    play(match, f"draw{rest}")
    assert (match.state.void_hands, public_view(match.state)["charges"]) == (1, [])


def test_a_charge_for_a_move_that_was_made_for_a_person_is_on_that_move():
    match = PaperMatch(give_back_penalty=True)
    play(match, "discard G9; take", FEEDS)
    play(match, "give_back", by="clock")
    (item,) = missed(match.state, 2)
    charge = {"seat": 1, "rule": "give_back_penalty", "amount": 101, "by": 1, "tile": "G9"}
    assert item["charges"] == [charge]


@pytest.mark.parametrize("thrown_by", ["clock", "player"])
def test_a_charge_from_anothers_move_is_told_at_once_to_someone_who_is_away(thrown_by):
    match = PaperMatch(taken_tile_penalty=True)
    play(match, "discard G9", FEEDS, thrown_by)
    play(match, OPENS_WITH_IT)
    if thrown_by == "player":
        assert missed(match.state) == ()
        return
    charge = {"seat": 0, "rule": "taken_tile_penalty", "amount": 90, "by": 1, "tile": "G9"}
    item = {"seq": match.state.seq, "hand": 1, "kind": "charge", "charges": [charge]}
    assert missed(match.state)[1:] == (item,)
    assert match.events[-1].private[0]["own"] == told(match.state)["own"]
    assert missed(match.state, 2) == ()


def test_a_single_hand_that_is_void_is_followed_by_one_that_the_browser_shuffles(server, open_page):
    people = [new_account(server) for _ in range(4)]
    script = ALL_OPEN.removesuffix("; discard R2")
    options = {"hands": 1, "four_pairs_void": True, "turn_seconds": 120}
    code = stage_match(server, people, FOUR_PAIRS, script, **options)
    clients = [Client(person, code) for person in people]
    page = open_page(f"{server.url}/tables/{code}/", people[0])
    clients[3].expect(kind="nonce")
    page.goto("about:blank")
    clients[3].act(do="discard", tile="R2")
    view = clients[0].until(lambda view: view["phase"] == "hand_over")
    assert (view["hands"], view["friendly"], view["rated"]) == (2, True, False)
    clients[0].send(do="hint")
    assert clients[0].expect(type="refused")["do"] == "hint"
    play_until(clients)
    assert clients[0].view["outcome"]["changes"] == [None] * 4
    for client in clients:
        client.socket.close()

    void, extra = records = people[0].get(f"/api/matches/{code}/hands/").json()
    assert (void["void"], void["scores"], "void" in extra) == (True, [0] * 4, False)
    assert extra["rules"] == {"partners": False, "raising": False, "four_pairs_void": True}
    for record in records:
        verdict = judge(record)
        assert (verdict["scores"], verdict.get("void")) == (record["scores"], record.get("void"))
    assert extra["proof"]["nonces"][0]
    assert not unfairness(extra)
    page.goto(f"{server.url}/players/{people[0].name}/matches/")
    expect(page.locator("main")).to_contain_text("Bitiş 1, eşsiz")
