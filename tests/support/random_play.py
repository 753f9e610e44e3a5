"""Hands in which legal and illegal actions are tried at random."""

import random

from config.lib.refusal import Refusal
from game.engine.actions import KINDS, Action
from game.engine.hand import play, start_hand
from game.engine.melds import lay_offs, swaps
from game.engine.rules import Rules
from game.engine.solver import best_melds, best_pairs
from tests.support.positions import seeded_deal


def random_action(rng, hand):
    board, rack = hand.board, hand.racks[hand.board.turn.seat]
    # Laying at every chance would spend the hand on short openings and collecting them.
    is_worth_it = best_melds(rack, board.indicator).value >= 101 or board.openings[board.turn.seat]
    weights = (4, 2, 2, 8 if is_worth_it else 0.3, 0.5, 6, 4, 2, 0.7, 3)
    do = rng.choices(KINDS, weights)[0]
    if do in ("lay", "lay_pairs"):
        best = best_melds(rack, board.indicator).melds, best_pairs(rack, board.indicator)
        groups = best[do == "lay_pairs"]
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


def random_hand(seed, most_steps=5000):
    """Yields (hand before, seat, action, hand after or Refusal), until the hand is over."""
    rng = random.Random(seed)
    hand = start_hand(seeded_deal(seed), Rules(seed % 2 == 0, seed % 3 == 0))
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
