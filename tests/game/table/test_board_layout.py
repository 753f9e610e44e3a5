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


@pytest.mark.parametrize("size", [(472, 145), (354, 200), (638, 115), (582, 151), (1500, 590)])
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
            assert place["width"] >= 11
            if meld["kind"] == "run":
                assert (place["x"] - area["x"]) // layout["cell"] == meld["number"] - 1
        assert all(are_apart(a, b) for a, b in itertools.combinations(boxes, 2))


def test_melds_seldom_change_rows_as_more_are_laid(module):
    tables = [random_table(random.Random(seed))[:14] for seed in range(40)]
    count = """(m, text) => JSON.parse(text).flatMap((melds) => {
        let before;
        return melds.map((_, laid) => {
            const spots = before?.spots ?? [];
            before = m.layoutBoard(melds.slice(0, laid + 1), 582, 151, before);
            return spots.some(({ row }, at) => row !== before.spots[at].row);
        });
    })"""
    have_moved = module("board/layout.js", count, json.dumps(tables))
    assert len(have_moved) == 40 * 14
    assert sum(have_moved) < len(have_moved) / 20


def test_a_set_gives_way_to_the_run_that_grows_into_it(module):
    def run(first, last):
        return {"kind": "run", "number": first, "tiles": ["R1"] * (last - first + 1)}

    fill = [run(1, 13) for _row in range(6)] + [run(9, 13), run(7, 9)]
    a_set = {"kind": "set", "number": 5, "tiles": ["R5", "B5", "G5"]}
    grown = [*fill[:6], run(5, 13), fill[7], a_set]
    both = """(m, [first, second]) => {
        const before = m.layoutBoard(first, 638, 115);
        const after = m.layoutBoard(second, 638, 115, before);
        return [before, after].map(({ spots }) => spots.map(({ row }) => row));
    }"""
    rows = module("board/layout.js", both, [[*fill, a_set], grown])
    assert rows == [[*range(8), 6], [*range(8), 7]]


def test_empty_areas_for_pairs_leave_the_felt_to_the_melds(module):
    layout = module("board/layout.js", "(m) => m.layoutBoard([], 582, 151)")
    assert sum(area["width"] * area["height"] for area in layout["small"]) < 582 * 151 / 20


def test_a_close_up_keeps_its_melds_and_their_free_ends_apart(module):
    tables = [random_table(random.Random(seed))[:12] for seed in range(40)]
    lay_out = "(m, text) => JSON.parse(text).map((melds) => m.layoutCloseUp(melds, 600, 111, 44))"
    layouts = module("board/close-up.js", lay_out, json.dumps(tables))
    for melds, places in zip(tables, layouts, strict=True):
        boxes = []
        for meld, place in zip(melds, places, strict=True):
            low, high = 0.99 * (meld["kind"] == "run"), 0.99 * (meld["kind"] != "pair")
            from_low = place | {"x": place["x"] - low * place["width"]}
            boxes.append(edges(from_low, low + len(meld["tiles"]) + high))
            assert is_inside(boxes[-1], (0, 0, 600, 111))
            assert place["width"] >= 23
        assert all(are_apart(a, b) for a, b in itertools.combinations(boxes, 2))
