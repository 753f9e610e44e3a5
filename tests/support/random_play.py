"""Hands in which legal and illegal actions are tried at random."""

import random
from functools import lru_cache

from config.lib.refusal import Refusal
from game.engine.actions import KINDS, Action
from game.engine.board import needed_to_open
from game.engine.deal import Deal
from game.engine.hand import play, start_hand
from game.engine.melds import lay_offs, swaps
from game.engine.rules import Rules
from game.engine.solver import best_melds, best_pairs
from game.engine.tiles import ALL_TILES, in_order
from tests.support.positions import random_rules, seeded_deal


@lru_cache(maxsize=8)
def _arranged(rack, indicator, rules):
    return best_melds(rack, indicator), best_pairs(rack, indicator, rules)


def random_action(rng, hand):
    board, seat = hand.board, hand.board.turn.seat
    rack = hand.racks[seat]
    (value, melds), pairs = _arranged(rack, board.indicator, board.rules)
    # Laying at every chance would spend the hand on short openings and collecting them.
    is_worth_it = value >= needed_to_open(board, seat, "melds") or board.openings[seat]
    is_rich_in_pairs = len(pairs) > needed_to_open(board, seat, "pairs")
    weights = (4, 2, 2, 8 if is_worth_it else 0.3, 40 if is_rich_in_pairs else 0.5, 6, 4, 2, 0.7, 3)
    do = rng.choices(KINDS, weights)[0]
    if board.turn.lay_offs and rng.random() < 0.5:
        do = "lay_off"
    if rng.random() < 0.3 and any(t in rack for m in board.melds for t in swaps(m, board.okey)):
        do = "swap"
    if do in ("lay", "lay_pairs"):
        groups = pairs[:10] if do == "lay_pairs" else melds
        if do == "lay" and rng.random() < 0.5:  # It leaves tiles to lay off.
            groups = (*groups[1:], *(group[:3] for group in groups[:1]))
        if not groups or rng.random() < 0.1:
            groups = (tuple(rng.choices(rack, k=rng.randint(2, 4))),)
        return Action(do, groups=groups if rng.random() < 0.8 else groups[:1])
    if do in ("lay_off", "swap"):
        fitting = lay_offs if do == "lay_off" else swaps
        targets = [
            (tile, index)
            for index, meld in enumerate(board.melds)
            for tile in fitting(meld, board.okey)
            if tile in rack
        ]
        tile, index = rng.choice([*targets, (rng.choice(rack), rng.randint(-1, len(board.melds)))])
        return Action(
            do, tile, index, rng.choice((None, "low", "high")) if do == "lay_off" else None
        )
    return Action(do, rng.choice(rack) if do == "discard" else "")


def clumped_deal(seed):
    """Hardly shuffled, so that most seats can open: with pairs for one seed in four, else runs."""
    rng = random.Random(seed)
    tiles = list(in_order(ALL_TILES) if seed % 4 == 0 else ALL_TILES)
    indicator = tiles.pop(rng.randrange(len(tiles) - 2))
    clumps = []
    while tiles:
        size = rng.randint(3, 9)
        clumps, tiles = [*clumps, tuple(tiles[:size])], tiles[size:]
    tiles = sum(rng.sample(clumps, len(clumps)), ())
    return Deal(indicator, 0, (tiles[:22], tiles[22:43], tiles[43:64], tiles[64:85]), tiles[85:])


def random_hand(seed, most_steps=5000):
    return random_steps(seed, seeded_deal(seed), Rules(seed % 2 == 0, seed % 3 == 0), most_steps)


def random_house_hand(seed):
    """Under a random mix of rules, from a deal in which they come to matter."""
    return random_steps(seed, clumped_deal(seed), random_rules(random.Random(-seed)))


def random_steps(seed, deal, rules, most_steps=5000):
    """Yields (hand before, seat, action, hand after or Refusal), until the hand is over."""
    rng = random.Random(seed)
    hand = start_hand(deal, rules)
    for _ in range(most_steps):
        if hand.is_over:
            return
        action = random_action(rng, hand)
        seat = hand.board.turn.seat if rng.random() < 0.97 else rng.randrange(4)
        try:
            outcome = play(hand, seat, action)
        except Refusal as refusal:
            yield hand, seat, action, refusal
        else:
            yield hand, seat, action, outcome
            hand = outcome
