"""The expert's judgement: a network of one hidden layer, from features to the lead to expect."""

import json
from functools import cache
from math import tanh
from operator import mul
from pathlib import Path
from typing import NamedTuple

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Network(NamedTuple):
    hidden: list[list[float]]  # for each unit: a weight for each feature, then its bias
    output: list[float]  # a weight for each feature, the bias, then a weight for each unit

    def lead(self, features: list[float]) -> float:
        """The others' mean penalty less the player's own, in points."""
        inputs = [*map(float, features), 1.0]
        inputs += [tanh(sum(map(mul, unit, inputs))) for unit in self.hidden]
        total: float = sum(map(mul, self.output, inputs))
        return total


@cache
def trained() -> Network:
    return Network(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
