from random import Random

import pytest

from game.bots import choose
from game.bots.counting import bit_of
from game.bots.master.network import trained, trained_signs
from game.bots.master.options import options
from game.bots.master.outlook import Outlook
from game.bots.master.racing import _reaching
from game.bots.master.signs import KINDS, OKEY, Signs
from game.bots.master.whereabouts import Whereabouts
from game.engine.actions import Action
from game.engine.board import Opening, Sighting
from game.engine.hand import play, start_hand, view_of
from game.engine.rules import Rules
from game.engine.solver.masks import EVERY_FACE
from tests.support.positions import position, seeded_deal
from tests.support.small_positions import view_with, with_board

HIGH_RUNS = "R11 R12 R13 B11 B12 B13 G11 G12 G13"
JUNK = "R1 R4 R7 B2 B5 B8 G3 G6 G9 K1 K4 K7 K10"
OPEN_ENDED = "R4 R5 R6 | B4 B5 B6 | G8 G9 G10 | K7 K8 K9"


def after_sightings(view, *sightings):
    history = tuple(Sighting(seat, do, (tile,)) for seat, do, tile in sightings)
    return with_board(view, history=history)


def hands_in_play(seed):
    hand = start_hand(seeded_deal(seed), Rules(partners=seed % 2 == 1))
    while not hand.is_over:
        yield hand
        seat = hand.board.turn.seat
        hand = play(hand, seat, choose("regular", view_of(hand, seat), 0))


@pytest.mark.parametrize("opened", [None, "melds", "pairs"])
def test_the_weights_fit_the_features(opened):
    view = view_with("R1 R4 B7 G9 K12", OPEN_ENDED, opened)
    width = len(Outlook(view, Whereabouts(view)).features("R1"))
    layers, solo, partners = trained()
    for layer in layers:
        assert {len(unit) for unit in layer} == {width + 1}
        width = len(layer)
    assert len(solo) == len(partners) == width + 1


def test_the_weights_fit_the_signs():
    width = len(Signs(view_of(position(), 0)).signs(0)[0])
    assert {kind: len(weights) for kind, weights in trained_signs().items()} == dict.fromkeys(
        KINDS, width
    )


def test_each_unseen_tile_is_somewhere_and_each_place_is_full():
    for hand in hands_in_play(3):
        unseen = Whereabouts(view_of(hand, hand.board.turn.seat))
        places = (unseen.stock, *unseen.racks)
        for bit, copies in unseen.counts.items():
            assert sum(place[bit] for place in places) == pytest.approx(copies)
        assert [sum(place.values()) for place in places] == pytest.approx(unseen.sizes, abs=0.2)
        assert unseen.chance(EVERY_FACE) + unseen.okey_chance <= 1


def test_it_foretells_the_next_rack_better_than_counting_does():
    by_signs = by_counting = 0
    for hand in (hand for seed in range(10) for hand in list(hands_in_play(seed))[20::5]):
        unseen = Whereabouts(view_of(hand, hand.board.turn.seat))
        rack = [bit_of(tile, hand.board.okey) for tile in hand.racks[unseen.others[0]]]
        for bit, copies in unseen.counts.items():
            by_signs += (unseen.racks[0][bit] - rack.count(bit)) ** 2
            by_counting += (copies * len(rack) / unseen.total - rack.count(bit)) ** 2
    assert by_signs < 0.98 * by_counting


def test_whoever_threw_a_tile_is_unlikely_to_hold_its_neighbours():
    view = view_of(position(f"{HIGH_RUNS} {JUNK}"), 0)
    rack = Whereabouts(after_sightings(view, (1, "discard", "R6"))).racks[0]
    assert rack[bit_of("R5", "K2")] < 0.7 * rack[bit_of("G5", "K2")]


def test_it_remembers_who_freed_an_okey():
    view = view_with("R1 B9", OPEN_ENDED, others=(Opening("melds", 101),) * 3)
    racks = Whereabouts(after_sightings(view, (2, "swap", "K2"))).racks
    assert racks[1][OKEY] > 0.9 > racks[0][OKEY]


def test_its_action_does_not_depend_on_hidden_tiles():
    luck = Random(0)
    for hand in list(hands_in_play(5))[::6]:
        seat = hand.board.turn.seat
        others = [rack for number, rack in enumerate(hand.racks) if number != seat]
        hidden = [tile for tiles in (hand.stock, *others) for tile in tiles]
        luck.shuffle(hidden)
        racks = tuple(
            rack if number == seat else tuple(hidden.pop() for _ in rack)
            for number, rack in enumerate(hand.racks)
        )
        shuffled = hand._replace(racks=racks, stock=tuple(hidden))
        action = choose("master", view_of(hand, seat), 0)
        assert choose("master", view_of(shuffled, seat), 0) == action


def test_the_chance_of_two_steps_in_two_turns():
    # At once: offered, or else drawn. Later: a step and then another, or nothing and then both.
    at_once = 0.1 + 0.9 * 0.2
    later = 0.9 * (0.3 * (0.25 + 0.75 * 0.5) + 0.5 * at_once)
    assert _reaching([0.5, 0.2], [0.25, 0.1], 2) == pytest.approx((at_once, at_once + later))


def test_it_opens_in_the_last_turn_and_throws_its_dearest_tile():
    assert choose("master", view_with(f"{HIGH_RUNS} {JUNK}", stock=0), 0).do == "lay"
    view = view_with("R1 B5 G13", "", "melds", stock=0)
    assert choose("master", view, 0) == Action("discard", "G13")


def test_it_keeps_an_okey_for_a_double_finish_only_while_that_is_safe():
    view = with_board(view_with("* B12", OPEN_ENDED, "melds", stock=14), rack_sizes=(2, 21, 21, 21))
    assert choose("master", view, 0) == Action("discard", "B12")
    assert choose("master", with_board(view, stock=3), 0).do == "lay_off"
    openings = (Opening("melds", 101),) * 4
    pressed = with_board(view, stock=8, openings=openings, rack_sizes=(2, 1, 1, 2))
    assert choose("master", pressed, 0).do == "lay_off"


@pytest.mark.parametrize(("partners", "lead"), [(False, 101 + 202), (True, 101 + 2 * 202)])
def test_a_finish_is_worth_what_the_rules_give_its_side(partners, lead):
    view = view_with("R7 B12", OPEN_ENDED, "melds", partners=partners)
    assert [option.lead for option in options(view, trained())] == [pytest.approx(lead)]
