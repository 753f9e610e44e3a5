"""How a tournament's match and the daily deal differ from any other."""

import pytest

from config.lib.refusal import Refusal
from game.match import seating
from game.match.duties import next_duty
from tests.support.paper_match import PaperMatch

DAY = 24 * 3600


def test_a_tournaments_match_is_played_out_for_people_who_all_vanish():
    match = PaperMatch(occasion="tournament", hands=11)
    match.disconnect(1, 2, 3, 4)
    assert match.state.paused_since is None
    match.wait(DAY)
    assert match.state.outcome["places"]
    assert [seat.player for seat in match.state.seats] == [1, 2, 3, 4]
    assert match.count("leave") == 0


def test_it_is_played_out_when_all_leave_and_takes_nobody_in():
    match = PaperMatch(people=2, occasion="tournament")
    for player in (1, 2):
        match.store(seating.leave(match.state, player, match.now))
    with pytest.raises(Refusal, match="no_substitutes"):
        seating.join(match.state, seating.Person(9, 1000, False), 0, match.now)
    match.wait(DAY)
    assert match.state.outcome["places"]


def test_the_daily_deal_waits_all_day_for_its_player():
    match = PaperMatch(people=1, hands=1, occasion="daily")
    match.play_turn()
    match.disconnect(1)
    match.wait(DAY)
    assert match.state.hand.board.turn.seat == 0
    assert (next_duty(match.state), match.state.deadline, match.count("away")) == (None, None, 0)
    match.store(seating.leave(match.state, 1, match.now))
    assert match.state.outcome["void"]


def test_no_bot_account_joins_a_clubs_match():
    match = PaperMatch(people=2, occasion="club")
    match.store(seating.leave(match.state, 1, match.now))
    with pytest.raises(Refusal, match="people_only"):
        seating.join(match.state, seating.Person(9, 1000, True), 0, match.now)
