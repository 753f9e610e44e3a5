"""Fits the weights of `game/bots/chances.py` to hands among regulars, and prints them.

Every fifth hand is kept out of the fit. For those it prints each fifth of the cases, from the
least likely to the most, with the chance that was foretold and the share that came about.
"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.train_expert import Array
from game.bots import regular
from game.bots.chances import opening_signs, swap_signs, turn_signs
from game.bots.counting import Unseen
from game.bots.plans import after_taking, throwable_tiles
from game.engine.actions import Action
from game.engine.board import SEATS, next_seat, partner_of
from game.engine.charges import placer_of
from game.engine.deal import deal_from
from game.engine.hand import Hand, play, start_hand, view_of
from game.engine.melds import spot_of, swaps
from game.engine.rules import Rules
from game.engine.solver import plan_turn

_DISCARDS_TRIED = 3
_PARTS = 5
_NEWTON_STEPS, _RIDGE = 25, 0.1


class Case(NamedTuple):
    event: str
    signs: list[float]
    happened: bool


def cases_of_hand(seed: int) -> list[Case]:
    luck = Random(seed)
    rules = Rules(partners=luck.random() < 0.25, raising=luck.random() < 0.25)
    hand = start_hand(deal_from(f"chances {seed}", [""] * len(SEATS), seed % len(SEATS)), rules)
    discards: list[Hand] = []  # as it stood before each
    freed_by: dict[tuple[int, int], int] = {}
    while not hand.is_over:
        seat = hand.board.turn.seat
        action = regular.choose(view_of(hand, seat))
        if action.do == "swap":
            meld = hand.board.melds[action.meld]
            freed_by[action.meld, spot_of(meld, swaps(meld, hand.board.okey)[action.tile])] = seat
        if action.do == "discard" and len(hand.racks[seat]) > 1:
            discards.append(hand)
        hand = play(hand, seat, action)
    turns = [before.board.turn.seat for before in (*discards, hand)]
    cases = []
    for index, before in enumerate(discards):
        seat = turns[index]
        cases += [*_openings(before, luck), *_swaps(before, freed_by)]
        cases.append(Case("turn", turn_signs(before.board, seat), seat in turns[index + 1 :]))
    return [case for case in cases if case.signs]


def _openings(hand: Hand, luck: Random) -> Iterator[Case]:
    """What the next player would do with some of the tiles that could be thrown."""
    seat = hand.board.turn.seat
    view = view_of(hand, seat)
    unseen, tiles = Unseen(view), throwable_tiles(view)
    for tile in luck.sample(tiles, min(_DISCARDS_TRIED, len(tiles))):
        if signs := opening_signs(hand.board, seat, unseen, tile):
            thrown = play(hand, seat, Action("discard", tile))
            taken = after_taking(view_of(thrown, next_seat(seat)))
            plan = taken and plan_turn(taken)
            first = plan.actions[0].do if plan else None
            yield Case("melds", signs, first == "lay")
            yield Case("pairs", signs, first == "lay_pairs")


def _swaps(hand: Hand, freed_by: dict[tuple[int, int], int]) -> Iterator[Case]:
    board, seat = hand.board, hand.board.turn.seat
    for index, meld in enumerate(board.melds):
        for place, tile in enumerate(meld.tiles):
            if tile == board.okey and placer_of(board, index, place) == seat:
                signs = swap_signs(board, seat, Unseen(view_of(hand, seat)), meld, place)
                taker = freed_by.get((index, spot_of(meld, place)), seat)
                yield Case("swap", signs, taker not in (seat, partner_of(seat, board.rules)))


def fit(signs: Array, happened: Array) -> Array:
    """Logistic regression by Newton's method."""
    weights, ridge = np.zeros(signs.shape[1]), _RIDGE * np.eye(signs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = _foretold(signs, weights)
        curvature = signs.T * (chances * (1 - chances)) @ signs + ridge
        weights += np.linalg.solve(curvature, (happened - chances) @ signs - ridge @ weights)
    return weights


def _foretold(signs: Array, weights: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-signs @ weights)))


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=4000)
    rows = defaultdict(list)
    for seed in range(parser.parse_args(arguments).hands):
        for event, signs, happened in cases_of_hand(seed):
            rows[event].append([seed % _PARTS == 0, happened, *signs])
    for event, table in rows.items():
        cases = np.array(table, float)
        fitted, kept_out = cases[cases[:, 0] == 0], cases[cases[:, 0] == 1]
        weights = fit(fitted[:, 2:], fitted[:, 1])
        print(f'"{event}": {tuple(weights.round(2).tolist())},')
        chances = _foretold(kept_out[:, 2:], weights)
        parts = np.array_split(np.argsort(chances), _PARTS)
        checks = (f"{chances[part].mean():.1%} {kept_out[part, 1].mean():.1%}" for part in parts)
        print(f"# {len(cases)} cases; foretold and seen:", " | ".join(checks))


if __name__ == "__main__":
    main()
