"""The pure layout of the melds, on any table that the tiles allow."""

import itertools
import json
import random
from collections import Counter

import pytest

from game.engine.tiles import COLOURS, FACES

MOST_TILES = 81  # 21 from whoever finishes, and 20 from each of the others


def random_table(chance):
    """Melds and pairs from the two copies of each tile, until no more may lie on the table."""
    left, melds, share_of_pairs = Counter(FACES * 2), [], chance.choice([0, 0, 0.2, 0.5, 1])
    for _try in range(300):
        number, colour = chance.randint(1, 13), chance.choice(COLOURS)
        if chance.random() < share_of_pairs:
            kind, tiles = "pair", [f"{colour}{number}"] * 2
        elif chance.random() < 0.3:
            kind, tiles = "set", [f"{c}{number}" for c in chance.sample(COLOURS, 3)]
        else:
            size = chance.choice([3, 3, 3, 4, 6])
            kind, tiles = "run", [f"{colour}{number + step}" for step in range(size)]
        if not Counter(tiles) - left and len(FACES) * 2 - left.total() + len(tiles) <= MOST_TILES:
            left -= Counter(tiles)
            melds.append({"kind": kind, "tiles": tiles, "number": number})
    return melds


def edges(box, tiles=1):
    return box["x"], box["y"], box["x"] + box["width"] * tiles, box["y"] + box["height"]


def is_inside(inner, outer):
    return all(inner[i] >= outer[i] - 0.01 and inner[i + 2] <= outer[i + 2] + 0.01 for i in (0, 1))


def are_apart(a, b):
    return any(a[i + 2] < b[i] or b[i + 2] < a[i] for i in (0, 1))


@pytest.mark.parametrize("size", [(488, 150), (354, 200), (680, 170), (790, 410), (1500, 590)])
def test_every_full_table_fits_with_each_run_under_its_numbers(module, size):
    tables = [random_table(random.Random(seed)) for seed in range(120)]
    lay_out = """(m, [text, size]) =>
        JSON.stringify(JSON.parse(text).map((melds) => m.layoutBoard(melds, ...size)))"""
    layouts = json.loads(module("board/layout.js", lay_out, [json.dumps(tables), size]))
    for melds, layout in zip(tables, layouts, strict=True):
        assert (len(layout["large"]), len(layout["small"])) == (2, 4)
        assert all(is_inside(edges(a), (0, 0, *size)) for a in layout["large"] + layout["small"])
        boxes = []
        for meld, place in zip(melds, layout["places"], strict=True):
            boxes.append(edges(place, len(meld["tiles"])))
            areas = layout["small" if meld["kind"] == "pair" else "large"]
            (area,) = (area for area in areas if is_inside(boxes[-1], edges(area)))
            assert place["width"] >= 10
            if meld["kind"] == "run":
                assert (place["x"] - area["x"]) // layout["cell"] == meld["number"] - 1
        assert all(are_apart(a, b) for a, b in itertools.combinations(boxes, 2))


def test_melds_stay_where_they_are_as_more_are_laid(module):
    melds = [meld for meld in random_table(random.Random(3)) if meld["kind"] != "pair"][:12]
    grow = "(m, melds) => [6, 12].map((n) => m.layoutBoard(melds.slice(0, n), 488, 150).places)"
    early, late = module("board/layout.js", grow, melds)
    assert len(late) == 12
    assert late[:6] == early
