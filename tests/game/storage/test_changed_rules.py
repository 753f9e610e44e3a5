"""What was played stays as it was, whatever the rules become."""

import pytest

from config.lib.refusal import Refusal
from game.engine import legality
from game.engine.board import needed_to_open
from game.storage.records import finished_hands
from game.study.frames import frames_of
from ratings.models import Player
from tests.support.played import CARELESS, PlayedMatch

OPENING = "lay R12 G12 K12 | B9 B10 B11 | K5 K6 K7 | R6 R7 R8"
NUMBERS = {"OPENING_VALUE": 151, "OPENING_PAIRS": 7, "FOUL": 50, "OKEY_ON_RACK": 20}
NUMBERS |= {"NEVER_OPENED": 300, "FINISH": -50}


@pytest.fixture
def played(db):
    seats = [Player.objects.create_user("ayşe"), "regular", "regular", "regular"]
    return PlayedMatch(seats, CARELESS, hands=2)


def change_numbers(monkeypatch):
    for name, value in NUMBERS.items():
        monkeypatch.setattr(f"game.engine.rules.{name}", value)


def forbid_opening(monkeypatch):
    monkeypatch.setitem(legality._AFTER_DRAWING, "lay", lambda board: Refusal("not_opened"))


def change_points(monkeypatch):
    monkeypatch.setattr("game.match.ending.places", lambda totals, partners: [4, 4, 4, 4])
    monkeypatch.setattr("game.engine.scoring.rack_value", lambda *_: 0)


def all_that_is_shown(played, client):
    frames = [frames_of(played.match, hand) for hand in (1, 2)]
    for frame in (frame for hand in frames for frame in hand):
        frame["changes"].pop("legal", None)  # which a replay does not use
    sheet = client.get(f"/matches/{played.code}/").context
    state = played.state
    return frames, finished_hands(played.match), sheet["seats"], sheet["hands"], state.outcome


@pytest.mark.parametrize("change", [change_numbers, forbid_opening, change_points])
def test_replays_records_and_scores_stay(played, client, monkeypatch, change):
    played.finish_hand(f"{OPENING}; discard *").finish_hand()
    before = all_that_is_shown(played, client)
    change(monkeypatch)
    assert all_that_is_shown(played, client) == before


def test_a_hand_in_play_keeps_its_numbers_and_the_next_gets_the_new(played, monkeypatch):
    change_numbers(monkeypatch)
    state = played.finish_hand(f"{OPENING}; discard *").state
    own = finished_hands(played.match)[0]["scores"][0]
    penalty = played.match.log.get(kind="hand_end").data["result"]["penalties"][0]
    assert own == penalty["base"] * penalty["factor"] + 101 * len(penalty["fouls"])
    assert penalty["fouls"]
    assert needed_to_open(state.hand.board, 0, "melds") == 151
