"""The geometry of a profile's rating graph, in a box of 100 by 100."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

GRID_STEPS = 4


@dataclass(frozen=True)
class Graph:
    # Each is "x,y" for SVG. Text, since a template would write a Turkish decimal comma.
    points: list[str]
    # The ratings at the grid's lines, from the top down.
    levels: list[int]
    first: int
    last: int


def rating_graph(ratings: Sequence[int]) -> Graph:
    """`ratings` are at least two, the oldest first."""
    lowest = min(ratings) // 5 * 5
    step = 5 * max(1, math.ceil((max(ratings) - lowest) / GRID_STEPS / 5))
    span = step * GRID_STEPS
    # Whole steps of spare room go below the line, so that it lies near the middle.
    lowest -= (lowest + span - max(ratings)) // step // 2 * step
    points = [
        f"{100 * index / (len(ratings) - 1):.1f},{100 - 100 * (rating - lowest) / span:.1f}"
        for index, rating in enumerate(ratings)
    ]
    return Graph(points, list(range(lowest + span, lowest - 1, -step)), ratings[0], ratings[-1])
