"""What holds after any action of any hand."""

import random
from collections import Counter

import pytest

from config.lib.refusal import Refusal
from game.engine.actions import KINDS, action_json
from game.engine.board import SEATS, closed_ends, partner_of, previous_seat
from game.engine.deal import Deal
from game.engine.hand import Hand, view_of
from game.engine.legality import refusal_of
from game.engine.melds import read_meld, read_pair
from game.engine.record import deal_json, read_record, replay
from game.engine.refusal import Code
from game.engine.scoring import is_void, penalties, scores
from game.engine.tiles import ALL_TILES
from tests.support.random_play import random_hand, random_house_hand


@pytest.fixture(scope="module")
def hands():
    book = [list(random_hand(seed)) for seed in range(25)]
    return book + [list(random_house_hand(seed)) for seed in range(80)]


def deal_of(steps):
    board, racks, stock = steps[0][0]
    return Deal(board.indicator, board.turn.seat, racks, stock)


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
            is_pair = read_pair(meld.tiles, board.indicator, board.rules)
            assert read_meld(meld.tiles, board.okey) or is_pair


def test_every_hand_ends(hands):
    assert all(steps[-1][-1].is_over for steps in hands)


def test_an_accepted_action_was_listed_as_legal(accepted):
    assert not any(refusal_of(before.board, action.do) for before, _, action, _ in accepted)


def test_every_refusal_can_be_put_in_words(refusals):
    for refusal in {refusal.code: refusal for refusal in refusals}.values():
        assert "%" not in refusal.message


def test_a_turn_is_charged_for_what_stands_at_its_discard(hands):
    """Works the charges out from the tiles alone, with no memory of what was taken back."""
    met = Counter()
    for steps in hands:
        start, placers = steps[0][0].board, {}
        for before, seat, action, after in (s for s in steps if isinstance(s[-1], Hand)):
            board, expected = after.board, []
            if action.do == "give_back":
                expected.append((seat, "give_back_penalty", 101))
            if action.do == "discard":
                expected += for_opening(start, before.board)
                expected += for_swaps(placers, board, seat)
                start = board
            expected = [charge for charge in expected if getattr(board.rules, charge[1])]
            new = board.charges[len(before.board.charges) :]
            assert board.charges == before.board.charges + new
            assert sorted(charge[:3] for charge in new) == sorted(expected)
            assert all(charge.by == seat for charge in new)
            met.update(charge.rule for charge in new)
    assert len(met) == 4


def for_opening(start, end):
    seat, taken, laid = end.turn.seat, end.turn.taken, end.melds[len(start.melds) :]
    if start.openings[seat] or not laid:
        return
    opening = end.openings[seat]
    with_pairs = laid[0].kind == "pair"
    if taken:
        number = int((end.okey if taken == "F" else taken)[1:])
        yield previous_seat(seat), "taken_tile_penalty", number * (20 if with_pairs else 10)
    if opening and opening.size >= (7 if with_pairs else 151):
        yield seat, "big_opening_bonus", -101


def for_swaps(placers, board, seat):
    """`placers` has each okey that earlier turns left on the table, and is brought up to date."""
    lying = {
        (index, meld.number + place if meld.kind == "run" else place)
        for index, meld in enumerate(board.melds)
        for place, tile in enumerate(meld.tiles)
        if tile == board.okey
    }
    for spot in placers.keys() - lying:
        if (placer := placers.pop(spot)) not in (seat, partner_of(seat, board.rules)):
            yield placer, "okey_swap_penalty", 101
    placers |= dict.fromkeys(lying - placers.keys(), seat)


def test_under_the_limit_an_end_closes_when_it_has_grown_by_two(hands):
    """However many lay-offs an undo or a collect has taken back."""
    closed = 0
    for steps in hands:
        laid = ()  # each meld as the turn found it, or as it was laid
        for *_, action, (board, _, _) in (s for s in steps if isinstance(s[-1], Hand)):
            laid = () if action.do in ("draw", "take") else laid[: len(board.melds)]
            laid += board.melds[len(laid) :]
            if action.do == "discard" or not board.rules.lay_off_limit:
                continue
            for index, (old, meld) in enumerate(zip(laid, board.melds, strict=True)):
                low = old.number - meld.number
                grown = {"low": low, "high": len(meld.tiles) - len(old.tiles) - low}
                assert max(grown.values()) <= 2
                assert closed_ends(board, index) == tuple(e for e, n in grown.items() if n == 2)
                closed += 2 in grown.values()
    assert closed


def test_charges_are_added_once_and_are_no_fouls_and_a_void_hand_scores_nothing(hands):
    ends = [steps[-1][-1] for steps in hands]
    for hand in ends:
        board = hand.board
        all_pairs = all(opening and opening.kind == "pairs" for opening in board.openings)
        assert is_void(board) == (board.rules.four_pairs_void and all_pairs and all(hand.racks))
        if is_void(board):
            assert scores(hand) == [0] * 4
            continue
        uncharged = scores(hand._replace(board=board._replace(charges=())))
        for seat, penalty in zip(SEATS, penalties(hand), strict=True):
            charged = sum(charge.amount for charge in board.charges if charge.seat == seat)
            assert penalty.total == uncharged[seat] + charged
            assert set(penalty.fouls) <= {"collect", "okey", "playable"}
    assert any(is_void(hand.board) and any(hand.board.fouls) for hand in ends)


def test_the_log_replays_to_the_same_state_with_or_without_its_refused_actions(hands):
    for steps in hands:
        last = steps[-1][-1]
        record = deal_json(deal_of(steps)) | {"rules": last.board.rules._asdict()}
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
        hand, viewer, deal = played[-1][-1], seed % 4, deal_of(steps)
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
        assert twin != hand
        assert view_of(twin, viewer) == view_of(hand, viewer)
