"""What a person is told of their absence: what was played for them, and what leaving costs."""

import orjson
import pytest

from config.lib.refusal import Refusal
from game.engine.hand import start_hand
from game.match import seating
from game.match.messages import snapshot
from game.match.missed import dismiss
from game.match.playing import play_action
from game.match.state import MatchState
from game.match.transitions import apply
from game.match.upgrades import entry_from
from tests.support import positions
from tests.support.paper_match import PaperMatch
from tests.support.table_positions import OPENING, READY, STUCK

OTHERS = (2, 3, 4)


def staged(deal, script="", by="player", **options):
    match = PaperMatch(**options)
    match.state.hand = start_hand(deal, match.state.options.rules)
    for text in filter(None, script.split(";")):
        state, action = match.state, positions.action(text, "K2")
        match.store(play_action(state, state.hand, action, 0, by, match.now)[1])
    return match


def told(state, player=1):
    return snapshot(state, player, state.seat_of(player), 0)


def missed(state, player=1):
    return told(state, player)["own"]["missed"]


def reloaded(match):
    """As the storage loads it: from JSON, and without the moves of finished hands."""
    state = MatchState(match.state.options)
    last_deal = max(seq for seq, entry in enumerate(match.log) if entry.kind == "deal")
    for seq, (kind, data) in enumerate(match.log):
        if kind != "move" or seq > last_deal:
            state.seq = seq
            apply(state, entry_from(kind, orjson.loads(orjson.dumps(data))))
    return state


def test_a_collect_that_was_made_for_a_person_is_told_to_them_alone_with_its_cost():
    match = staged(STUCK, "lay R11 R12 R13 | B11 B12 B13")
    match.wait(45)
    collect, discard = missed(match.state)
    assert (collect["by"], collect["foul"], collect["cost"]) == ("clock", "collect", 101)
    assert discard["action"] == {"do": "discard", "tile": match.state.hand.board.pockets[0][-1]}
    assert "foul" not in discard
    assert match.events[-1].private[0]["own"] == told(match.state)["own"]
    assert list(match.events[-1].private) == [0]
    assert "own" not in match.events[-1].public
    assert [missed(match.state, player) for player in OTHERS] == [(), (), ()]


def test_an_opening_and_a_foul_discard_are_named():
    match = staged(READY, f"lay {OPENING};discard R9", by="bot")
    lay, discard = missed(match.state)
    assert "opening" not in lay
    assert discard["opening"] == {"kind": "melds", "size": 103}
    assert (discard["foul"], discard["cost"]) == ("playable", 101)


def test_who_is_never_away_is_sent_nothing_of_it_and_adds_nothing_to_the_log():
    match = PaperMatch(people=2, hands=2)
    begun = len(match.events)
    match.wait(10_000, attentive=(1, 2))
    assert match.state.outcome
    assert not [own for e in match.events[begun:] for own in e.private.values() if "own" in own]
    assert not [entry for entry in match.log if "missed" in entry.data]


def test_it_outlives_its_hand_and_the_match_and_loading_finds_the_same():
    match = PaperMatch()
    pace = match.state.options.pace._replace(absence=10_000)
    match.state.options = match.state.options._replace(pace=pace)
    match.disconnect(1)
    while not match.state.outcome:
        match.wait(200, attentive=OTHERS)
        assert orjson.dumps(missed(reloaded(match))) == orjson.dumps(missed(match.state))
    items = missed(match.state)
    scores = [item["score"] for item in items if item["kind"] == "hand_end"]
    assert scores == [hand[0] for hand in match.state.sheet]
    assert items[-1]["kind"] == "match_end"
    moves = [entry.action for entry in match.log if entry.kind == "move" and entry.seat == 0]
    assert [item["action"] for item in items if item["kind"] == "move"] == moves
    assert {"do": "draw"} in moves  # and so without its tile

    halfway = len(items) // 2
    match.store(dismiss(match.state, 1, {"seq": items[halfway]["seq"]}))
    assert missed(reloaded(match)) == missed(match.state) == items[halfway + 1 :]


def test_a_dismissal_counts_once_and_spares_what_came_since():
    match = PaperMatch()
    match.wait(45)
    seen = {"seq": match.state.seq}
    match.wait(4 * 45, attentive=OTHERS)
    match.store(dismiss(match.state, 1, seen))
    assert [item["action"]["do"] for item in missed(match.state)] == ["draw", "discard"]
    assert dismiss(match.state, 1, seen) == dismiss(match.state, 2, seen) == []
    with pytest.raises(Refusal, match="not_seated"):
        dismiss(match.state, 9, seen)
    with pytest.raises(Refusal, match="malformed"):
        dismiss(match.state, 1, {"seq": "all"})


def test_a_substitute_is_told_nothing_of_the_seats_last_holder():
    match = PaperMatch()
    match.wait(45)
    match.store(seating.leave(match.state, 1, match.now))
    match.store(seating.join(match.state, seating.Person(9, 1000, False), 0, match.now))
    assert missed(match.state, 9) == ()


@pytest.mark.parametrize(("people", "cost"), [(4, 10), (3, 0)])
def test_who_has_left_is_told_how_and_at_what_cost_also_after_the_end(people, cost):
    match = PaperMatch(people=people)
    assert told(match.state)["own"]["leaving_cost"] == cost
    match.disconnect(1)
    match.wait(30, attentive=OTHERS)
    assert told(match.state)["own"]["leaves_at"] == 1300
    match.store(seating.leave(match.state, 2, match.now))
    match.wait(10_000, attentive=OTHERS)
    assert match.state.outcome
    assert [told(reloaded(match), player)["left"] for player in (1, 2, 3)] == [
        {"seat": 0, "cost": cost, "by_absence": True},
        {"seat": 1, "cost": cost, "by_absence": False},
        None,
    ]


def test_leaving_is_free_for_an_excused_player_until_they_move():
    match = PaperMatch()
    match.store([seating.unpark(match.state, match.now)])
    match.connect()
    assert told(match.state)["own"]["leaving_cost"] == 0
    match.play_turn()
    assert match.events[-1].private[0]["own"]["leaving_cost"] == 10
    match.store(seating.leave(match.state, 2, match.now))
    assert told(match.state, 2)["left"]["cost"] == 0
