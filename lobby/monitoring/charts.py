"""The geometry of a chart of days. Whole numbers, since a template would write a decimal comma."""

from collections.abc import Sequence
from typing import NamedTuple

HEIGHT = 100
DAY_WIDTH = 10


class Chart(NamedTuple):
    top: int
    width: int
    paths: list[str]  # an SVG path of bars for each series, stacked on those before it


def bars(*series: Sequence[int]) -> Chart:
    """Each series has a value for each day, the oldest first."""
    top = max(map(sum, zip(*series, strict=True)))
    floors, paths = [HEIGHT] * len(series[0]), []
    for values in series:
        path = ""
        for day, count in enumerate(values):
            if count:
                height = max(1, count * HEIGHT // top)
                path += f"M{day * DAY_WIDTH + 1} {floors[day]}v-{height}h{DAY_WIDTH - 2}v{height}z"
                floors[day] -= height
        paths.append(path)
    return Chart(top, len(floors) * DAY_WIDTH, paths)
