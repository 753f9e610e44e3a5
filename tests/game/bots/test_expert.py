import pickle

import pytest
from django.utils import translation

from game.bots import Advice, Reason, advice, discard_costs, finishing_plan, opening_plan
from game.bots.choices import choices, drawing_features
from game.bots.counting import Unseen, bit_of
from game.bots.network import trained
from game.engine.actions import Action
from game.engine.board import Opening, SeatView
from game.engine.hand import view_of
from game.engine.tiles import in_order
from game.wording.hints import hint_sentence
from tests.support.positions import position
from tests.support.small_positions import view_with

HIGH_RUNS = "R11 R12 R13 B11 B12 B13 G11 G12 G13"
JUNK = "R1 R4 R7 B2 B5 B8 G3 G6 G9 K1 K4 K7 K10"


def test_the_weights_fit_the_features():
    width = len(drawing_features(view_of(position(), 0))) + 1
    hidden, output = trained()
    assert {len(unit) for unit in hidden} == {width}
    assert len(output) == width + len(hidden)


def test_it_counts_the_tiles_that_it_has_seen():
    hand = position("B9 R5", "B9", script="discard B9; draw; discard B9")
    unseen = Unseen(view_of(hand, 0))
    assert unseen.copies(bit_of("B9", "K2")) == 0
    assert unseen.total == 106 - 1 - 21 - 2


def test_it_opens_in_its_last_turn_and_throws_its_dearest_tile():
    advised = advice(view_with(f"{HIGH_RUNS} {JUNK}", stock=0), 0)
    assert (advised.reason, advised.size) == (Reason.OPEN_MELDS, 108)
    advised = advice(view_with("R1 B5 G13", "", "melds", stock=0), 0)
    assert (advised.action, advised.reason) == (Action("discard", "G13"), Reason.DISCARD_COSTLY)


def test_it_weighs_holding_back_its_okey_its_melds_or_everything():
    view = view_with("R10 B4 B5 B6 G11 G12 * K7 B13", "R11 R12 R13", "melds")
    kept = {" ".join(in_order(choice.standing.view.rack)) for choice in choices(view, trained())}
    assert kept == {
        "B13 K7",
        "B13 G11 G12 K2 K7",
        "B4 B5 B6 B13 G11 G12 K2 K7",
        "R10 B4 B5 B6 B13 G11 G12 K2 K7",
    }


def test_it_opens_at_once_when_another_player_is_about_to_go_out():
    others = (Opening("melds", 101), None, None)
    seat, rack, board = view_with(f"{HIGH_RUNS} {JUNK}", "B3 B4 B5", others=others)
    view = SeatView(seat, rack, board._replace(rack_sizes=(22, 1, 21, 21)))
    assert advice(view, 0).reason == Reason.OPEN_MELDS


def test_a_foul_and_a_broken_meld_cost_more_than_a_loose_tile():
    costs = discard_costs(view_with("R10 B11 B12 B13 G1 K7", "R11 R12 R13", "melds"), 0)
    assert set(costs) == {"R10", "B11", "B12", "B13", "G1", "K7"}
    assert min(costs, key=costs.get) in ("G1", "K7")
    assert costs["R10"] > costs["K7"] + 50


def test_plans_for_a_review():
    view = view_with(f"{HIGH_RUNS} {JUNK}")
    assert [action.do for action in opening_plan(view)] == ["lay"]
    assert finishing_plan(view) is None
    view = view_with("R10 K7", "R11 R12 R13", "melds")
    assert opening_plan(view) is None
    assert finishing_plan(view) == (Action("lay_off", "R10", 0), Action("discard", "K7"))


def test_advice_crosses_a_process_and_reads_as_a_sentence():
    advised = pickle.loads(pickle.dumps(advice(view_with("R5", "", "melds"), 0)))
    with translation.override("en"):
        assert hint_sentence(advised) == "Discard the red 5 to finish the hand."
    with translation.override("tr"):
        assert hint_sentence(advised) == "Kırmızı 5'i at ve bit."


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_has_a_sentence_in_both_languages(reason):
    advised = Advice(Action("lay", groups=(("R5", "K2", "R7"),)), reason, "R5", 101, "K2")
    sentences = set()
    for language in ("en", "tr"):
        with translation.override(language):
            sentences.add(hint_sentence(advised))
    assert len(sentences) == 2
    assert not any("%" in sentence or "black 2" in sentence for sentence in sentences)
