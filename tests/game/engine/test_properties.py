"""What holds after any action of any hand."""

import random
from collections import Counter

import pytest

from config.lib.refusal import Refusal
from game.engine.actions import KINDS, action_json
from game.engine.hand import Hand, view_of
from game.engine.legality import refusal_of
from game.engine.melds import read_meld, read_pair
from game.engine.record import deal_json, read_record, replay
from game.engine.refusal import Code
from game.engine.tiles import ALL_TILES
from tests.support.positions import seeded_deal
from tests.support.random_play import random_hand


@pytest.fixture(scope="module")
def hands():
    return [list(random_hand(seed)) for seed in range(60)]


@pytest.fixture(scope="module")
def accepted(hands):
    return [step for steps in hands for step in steps if isinstance(step[-1], Hand)]


@pytest.fixture(scope="module")
def refusals(hands):
    return [step[-1] for steps in hands for step in steps if isinstance(step[-1], Refusal)]


def test_random_play_reaches_every_action_and_nearly_every_refusal(accepted, refusals):
    assert {action.do for _, _, action, _ in accepted} == set(KINDS)
    unreached = set(Code) - {refusal.code for refusal in refusals}
    assert unreached <= {Code.MALFORMED, Code.HAND_OVER, Code.NOT_ON_RACK, Code.KEEP_A_DISCARD}


def test_there_are_always_the_106_tiles(accepted):
    for *_, (board, racks, stock) in accepted:
        piles = (*racks, stock, *board.pockets, *(meld.tiles for meld in board.melds))
        assert Counter([board.indicator, *sum(piles, ())]) == Counter(ALL_TILES)
        assert (board.rack_sizes, board.stock) == (tuple(map(len, racks)), len(stock))


def test_all_that_lies_on_the_table_is_a_meld_or_a_pair(accepted):
    for *_, (board, _, _) in accepted:
        for meld in board.melds:
            assert read_meld(meld.tiles, board.okey) or read_pair(meld.tiles, board.indicator)


def test_every_hand_ends(hands):
    assert all(steps[-1][-1].is_over for steps in hands)


def test_an_accepted_action_was_listed_as_legal(accepted):
    assert not any(refusal_of(before.board, action.do) for before, _, action, _ in accepted)


def test_every_refusal_can_be_put_in_words(refusals):
    for refusal in {refusal.code: refusal for refusal in refusals}.values():
        assert "%" not in refusal.message


def test_the_log_replays_to_the_same_state_with_or_without_its_refused_actions(hands):
    for seed, steps in enumerate(hands):
        last = steps[-1][-1]
        record = deal_json(seeded_deal(seed)) | {"rules": last.board.rules._asdict()}
        actions = [{"seat": seat, **action_json(action)} for _, seat, action, _ in steps]
        refused = [index for index, step in enumerate(steps) if isinstance(step[-1], Refusal)]
        assert replay(read_record(record | {"actions": actions})) == (last, refused)
        kept = [action for index, action in enumerate(actions) if index not in refused]
        assert replay(read_record(record | {"actions": kept})) == (last, [])


def test_no_seats_view_depends_on_tiles_hidden_from_it(hands):
    """Deals the tiles that a seat has never seen anew, and plays the same actions."""
    rng = random.Random(0)
    for seed, steps in enumerate(hands):
        played = [step for step in steps if isinstance(step[-1], Hand)][: rng.randint(1, 40)]
        hand, viewer, deal = played[-1][-1], seed % 4, seeded_deal(seed)
        actions = [{"seat": seat, **action_json(action)} for _, seat, action, _ in played]
        shown = {tile for _, _, a, _ in played for tile in (a.tile, *sum(a.groups, ()))}
        record = deal_json(deal) | {"rules": hand.board.rules._asdict(), "actions": actions}
        places = [
            (rack, index)
            for seat, rack in enumerate(record["racks"])
            for index, tile in enumerate(rack)
            if seat != viewer and tile not in shown
        ]
        places += [(record["stock"], index) for index in range(20 - len(hand.stock), 20)]
        hidden = [pile[index] for pile, index in places]
        rng.shuffle(hidden)
        for (pile, index), tile in zip(places, hidden, strict=True):
            pile[index] = tile
        twin, refused = replay(read_record(record))
        assert not refused
        assert twin.racks != hand.racks
        assert view_of(twin, viewer) == view_of(hand, viewer)
