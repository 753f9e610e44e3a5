"""Deadlines, absence and downtime, on a clock that the test moves."""

import pytest

from config.lib.refusal import Refusal
from game.match import seating
from game.match.dealing import deal_entry, mark_ready
from game.match.state import MatchState
from game.match.transitions import apply
from game.match.visible import seats_view
from tests.support.paper_match import PaperMatch


def states(match):
    return [seat["state"] for seat in seats_view(match.state)["seats"]]


def test_a_turn_has_one_deadline_which_no_action_or_reconnection_renews():
    match = PaperMatch()
    match.play_turn()
    deadline = match.state.deadline
    match.wait(30)
    match.send(2, do="take")
    match.disconnect(2)
    match.connect(2)
    assert match.state.deadline == deadline == 1045
    match.wait(15)
    by_clock = [e.data["action"]["do"] for e in match.log if e.data.get("by") == "clock"]
    assert by_clock == ["give_back", "draw", "discard"]
    assert match.state.deadline == 1090


def test_a_stand_in_plays_after_20_seconds_until_the_player_returns():
    match = PaperMatch()
    match.disconnect(3)
    match.wait(19)
    assert (states(match)[2], match.state.seats[2].bot) == ("offline", None)
    match.wait(1)
    assert (states(match)[2], match.state.seats[2].bot) == ("away", "regular")
    match.wait(270, attentive=(1, 2, 4))
    match.connect(3)
    match.wait(60, attentive=(1, 2, 3, 4))
    assert (states(match), match.count("leave")) == (["present"] * 4, 0)


def test_five_minutes_of_unbroken_absence_is_leaving():
    match = PaperMatch()
    match.disconnect(3)
    match.wait(299, attentive=(1, 2, 4))
    assert match.count("leave") == 0
    match.wait(1, attentive=(1, 2, 4))
    assert (states(match)[2], match.state.departed) == ("free", (3,))


def test_three_timed_out_turns_in_a_row_are_absence_and_a_move_ends_it():
    match = PaperMatch(turn_seconds=15)
    match.wait(15 * 8, attentive=(2, 3, 4))
    assert states(match)[0] == "present"
    match.wait(15, attentive=(2, 3, 4))
    assert states(match)[0] == "away"
    for _ in range(3):
        match.play_turn()
    match.send(1, do="draw")
    assert (states(match)[0], match.state.seats[0].timeouts) == ("present", 0)


def test_a_turn_played_in_time_breaks_the_row():
    match = PaperMatch(turn_seconds=15)
    match.wait(15 * 8, attentive=(2, 3, 4))
    match.play_turn()
    match.wait(15 * 8, attentive=(2, 3, 4))
    assert match.count("away") == 0


def test_a_match_waits_for_people_who_all_lost_their_connections():
    match = PaperMatch()
    match.wait(10)
    match.disconnect(1, 2, 3, 4)
    match.wait(290)
    assert (match.count("move"), match.count("away"), match.state.deadline) == (0, 0, None)
    match.connect(1)
    assert match.state.deadline == match.now + 35
    match.wait(19)
    assert states(match) == ["present", "offline", "offline", "offline"]


def test_after_five_minutes_of_waiting_it_is_void_and_nobody_flees():
    match = PaperMatch()
    match.disconnect(1, 2)
    match.wait(5)
    match.disconnect(3, 4)
    match.wait(300)
    assert (match.state.outcome["void"], match.count("leave")) == (True, 0)


def test_a_brief_return_from_a_shared_outage_makes_nobody_flee():
    match = PaperMatch()
    match.disconnect(1, 2, 3, 4)
    match.wait(60)
    match.connect(1)
    match.wait(25)
    match.disconnect(1)
    match.wait(1000)
    assert (match.state.outcome["void"], match.count("leave")) == (True, 0)


def test_a_substitute_does_not_end_the_wait_for_the_others():
    match = PaperMatch()
    match.store(seating.leave(match.state, 4, match.now))
    match.disconnect(1, 2, 3, 4)
    match.wait(60)
    match.store(seating.join(match.state, seating.Person(9, 1000, False), 3, match.now))
    match.connect(9)
    match.wait(239, attentive=(9,))
    assert match.count("move") == 0
    match.wait(9000, attentive=(9,))
    assert (match.state.outcome["void"], match.state.departed) == (False, (4,))


def test_who_was_gone_long_before_the_others_still_flees():
    match = PaperMatch()
    match.disconnect(1)
    match.wait(200, attentive=(2, 3, 4))
    match.disconnect(2, 3, 4)
    match.wait(9000)
    assert match.state.departed == (1,)


def last_two_gone(**options):
    match = PaperMatch(**options)
    for player in 3, 4:
        match.store(seating.leave(match.state, player, match.now))
    match.disconnect(1, 2)
    return match


def test_the_last_two_of_a_rated_match_cannot_make_it_void_by_dropping_together():
    match = last_two_gone()
    match.wait(299)
    assert (match.count("move"), seats_view(match.state)["plays_out"]) == (0, True)
    match.wait(9000)
    first, second, *fled = match.state.outcome["changes"]
    assert (match.state.departed, len(match.state.sheet), fled) == ((3, 4), 3, [None, None])
    assert None not in (first, second)


def test_playing_out_goes_on_through_a_restart_and_a_player_may_still_return():
    match = last_two_gone()
    match.wait(330)
    match.store(seating.resume(match.state, {2}, up_since=match.now, now=match.now))
    assert match.state.deadline is not None
    match.connect(1)
    match.wait(400, attentive=(1,))
    assert states(match) == ["present", "away", "free", "free"]
    match.disconnect(1)
    match.wait(9000)
    assert (match.state.outcome["void"], match.state.departed) == (False, (3, 4))


def test_practice_and_a_match_whose_fled_seat_was_filled_in_time_are_void_after_the_wait():
    practice, refilled = PaperMatch(people=2), PaperMatch()
    refilled.store(seating.leave(refilled.state, 4, refilled.now))
    refilled.store(seating.join(refilled.state, seating.Person(9, 1000, False), 3, refilled.now))
    for match in practice, refilled:
        match.disconnect(1, 2, 3, 4)
        match.wait(300)
        assert match.state.outcome["void"]


def test_a_lone_persons_match_goes_on_and_ends_when_they_have_left():
    match = PaperMatch(people=1)
    match.disconnect(1)
    match.wait(300)
    assert match.count("move") > 0
    assert (match.state.rated, match.state.outcome["void"]) == (False, True)


def test_time_when_the_server_was_down_never_counts():
    match = PaperMatch()
    match.disconnect(3)
    match.wait(290, attentive=(1, 2, 4))
    match.now += 3600
    match.store(seating.resume(match.state, {2}, up_since=match.now, now=match.now))
    match.connect(1, 2, 4)
    assert match.state.deadline == match.now + 45
    match.wait(290, attentive=(1, 2, 4))
    assert match.count("leave") == 0


def test_the_next_hand_comes_after_the_pause_or_when_all_are_ready():
    for ready, wait in [((1, 2, 3), 20), ((1, 2, 3, 4), 0)]:
        match = PaperMatch()
        with pytest.raises(Refusal, match="hand_in_play"):
            mark_ready(match.state, 1)
        while not match.state.hand.is_over:
            match.play_turn()
        for player in ready:
            match.store(mark_ready(match.state, player))
        match.wait(30)
        assert [e.data["at"] for e in match.log if e.kind == "deal"] == [1000, 1000 + wait]


def unparked():
    match = PaperMatch()
    match.connected.clear()
    match.store([seating.unpark(match.state, match.now)])
    return match


def excuses(match):
    return {entry.seat: bool(entry.is_excused) for entry in match.log if entry.kind == "leave"}


def test_after_parking_neither_the_absent_nor_a_forgotten_tab_flees():
    match = unparked()
    match.connect(1, 2)
    match.wait(1200, attentive=[1])
    assert excuses(match) == {1: True, 2: True, 3: True}


def test_an_excuse_ends_with_the_players_own_move():
    match = unparked()
    match.connect(1, 2, 3, 4)
    match.play_turn()
    for player in 1, 2:
        match.store(seating.leave(match.state, player, match.now))
    assert excuses(match) == {0: False, 1: True}


def test_excuses_are_the_same_when_finished_hands_moves_are_passed_over():
    match = unparked()
    match.connect(1, 2, 3, 4)
    match.play_turn()
    match.store([deal_entry(match.state, [1, 2, 3, 4], match.now)])
    loaded = MatchState(match.state.options)
    for entry in match.log:
        if entry.kind != "move":
            apply(loaded, entry)
    assert [seat.is_excused for seat in loaded.seats] == [False, True, True, True]
