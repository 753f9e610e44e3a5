"""Fits the weights of the signs that tell where an unseen tile is."""

from collections.abc import Iterable
from random import Random

import numpy as np

from benchmarks.master.fitting import Array
from benchmarks.master.playing import Step
from game.bots.counting import bit_of
from game.bots.master.signs import KINDS, Signs
from game.engine.hand import Hand, view_of

_TURNS_USED = 0.2
_NEWTON_STEPS, _RIDGE = 8, 1.0


def fit_signs(steps: Iterable[Step], luck: Random) -> tuple[dict[str, list[float]], float]:
    """Multinomial regression. Also gives the nats a tile that it gains on counting alone."""
    drawing = (step.hand for step in steps if step.actions[0].do == "draw")
    cases = [_cases(hand) for hand in drawing if luck.random() < _TURNS_USED]
    signs, room, held = map(np.concatenate, zip(*cases, strict=True))
    copies, flat = held.sum(1, keepdims=True), signs.reshape(-1, signs.shape[2])
    weights, losses = np.zeros(signs.shape[2], np.float32), []
    for _ in range(_NEWTON_STEPS):
        odds = room * np.exp(np.pad(signs @ weights, ((0, 0), (1, 0))))
        chances = odds / odds.sum(1, keepdims=True)
        losses.append(float(-(held * np.log(chances)).sum() / held.sum()))
        expected, mean = copies * chances[:, 1:], np.einsum("no,nos->ns", chances[:, 1:], signs)
        slope = (held[:, 1:] - expected).ravel() @ flat - _RIDGE * weights
        curve = flat.T @ (flat * expected.reshape(-1, 1)) - mean.T @ (mean * copies)
        weights += np.linalg.solve(curve + _RIDGE * np.eye(len(weights)), slope)
    by_kind = weights.astype(float).round(3).reshape(len(KINDS), -1).tolist()
    return dict(zip(KINDS, by_kind, strict=True)), losses[0] - losses[-1]


def _cases(hand: Hand) -> tuple[Array, ...]:
    """For each unseen face: the opponents' signs, the four places' sizes, and its copies there."""
    known = Signs(view_of(hand, hand.board.turn.seat))
    opponents = range(len(known.others))
    kinds = [[kind == known.kind_of(step) for kind in KINDS] for step in opponents]
    signs = np.einsum("ok,ofs->foks", kinds, [known.signs(step) for step in opponents])
    places = (hand.stock, *(hand.racks[other] for other in known.others))
    bits = [[bit_of(tile, hand.board.okey) for tile in place] for place in places]
    held = [[place.count(bit) for place in bits] for bit in known.counts]
    parts = signs.reshape(len(held), len(opponents), -1), [known.sizes] * len(held), held
    return tuple(np.array(part, np.float32) for part in parts)
