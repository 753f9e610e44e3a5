"""The master's judgement: a network of several layers, from features to the lead to expect."""

import json
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SIGNS_FILE = Path(__file__).with_name("signs.json")


class Network(NamedTuple):
    """A unit is a weight for each of its inputs, and then its bias."""

    layers: list[list[list[float]]]
    solo: list[float]
    partners: list[float]

    def lead(self, features: list[float]) -> float:
        """The first feature says whether there are partners. Then it is the lead of the side."""
        inputs = [*map(float, features), 1.0]
        for layer in self.layers:
            inputs = [max(sum(map(mul, unit, inputs)), 0.0) for unit in layer] + [1.0]
        total: float = sum(map(mul, self.partners if features[0] else self.solo, inputs))
        return total


@cache
def trained() -> Network:
    return Network(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


@cache
def trained_signs() -> dict[str, list[float]]:
    """For a player who has not opened, and for each kind of opening, a weight for each sign."""
    weights: dict[str, list[float]] = json.loads(SIGNS_FILE.read_text(encoding="utf-8"))
    return weights
