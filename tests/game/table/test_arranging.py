"""The rack's pure modules. A rack is written as text: `.` is a free slot, `/` ends a row."""

import json
import random

import pytest

from game.engine.melds import read_meld, read_pair
from game.engine.tiles import ALL_TILES, COLOURS, FACES, okey_for, tile_with_face

WILDS = {"okey": "K2", "pair_wilds": ["K1", "K2"]}
SHELF = """async (columns, rows) => {
    const { readGroup } = await import("/static/game/js/rack/reading.js");
    const wilds = { okey: "K2", pair_wilds: ["K1", "K2"] };
    return { columns, rows, isValid: (ps) => !!readGroup(ps.map((p) => p.slice(0, -1)), wilds) };
}"""


def piece(word):
    """`R5'` is the second copy of R5."""
    return "" if word == "." else word[:-1] + "b" if word.endswith("'") else word + "a"


def pieces(text):
    return [piece(word) for word in text.replace("/", " ").split()]


@pytest.fixture
def on_rack(module):
    """Evaluates an expression over `slots`, `shelf` and `data` for the rack in `text`."""

    def run(path, text, expression, data=None):
        rows = text.count("/") + 1
        function = f"""async (m, [slots, rows, data]) => {{
            const shelf = await ({SHELF})(slots.length / rows, rows);
            const start = {{ columns: shelf.columns, slots, gone: [], fresh: "" }};
            return {expression};
        }}"""
        return module(path, function, [pieces(text), rows, data])

    return run


@pytest.mark.parametrize(
    ("before", "moved", "slot", "after"),
    [
        ("R1 . . . / . . . .", "R1", 6, ". . . . / . . R1 ."),
        ("R1 B5 G9 . K7", "R1", 2, "B5 G9 R1 . K7"),
        ("R1 B5 G9 . K7", "G9", 0, "G9 R1 B5 . K7"),
        # Neighbours make room without closing the gap between two groups, either way.
        ("R4 R6 . B9 G9 . . R5", "R5", 1, "R4 R5 R6 . B9 G9 . ."),
        (". . R4 R6 / R5 . . .", "R5", 2, ". R4 R5 R6 / . . . ."),
        # A full row hands its last piece to another.
        ("R1 B5 G9 / K7 . .", "K7", 0, "K7 R1 B5 / . . G9"),
        # In the gap between two melds, a piece joins the one that it fits.
        ("R4 R5 R6 . R9 B9 G9 . R7", "R7", 3, "R4 R5 R6 R7 . R9 B9 G9 ."),
        ("K9 . R4 R5 R6 . R9 B9 G9", "K9", 5, ". R4 R5 R6 . K9 R9 B9 G9"),
        ("R4 R5 . R7 R8 . R6", "R6", 2, "R4 R5 R6 R7 R8 . ."),
    ],
)
def test_placing(on_rack, before, moved, slot, after):
    placed = on_rack(
        "rack/slots.js", before, "m.place(slots, ...data, shelf)", [piece(moved), slot]
    )
    assert placed == pieces(after)


def test_any_piece_lands_in_exactly_the_slot_chosen_and_none_is_lost(on_rack):
    chance = random.Random(1)
    tiles = chance.sample(FACES, 22)
    text = " ".join([*tiles[:16], "/", *tiles[16:], *"." * 10])
    moves = [
        [piece(chance.choice(tiles)), chance.randrange(32), chance.choice([1, -1])]
        for _ in range(1500)
    ]
    walk = "JSON.stringify(data.map(([p, at, lean]) => slots = m.place(slots, p, at, shelf, lean)))"
    racks = json.loads(on_rack("rack/slots.js", text, walk, moves))
    for (moved, slot, _lean), rack in zip(moves, racks, strict=True):
        assert rack[slot] == moved
        assert sorted(rack) == sorted(pieces(text))


@pytest.mark.parametrize(
    ("slot", "after"),
    [
        (2, ". . R1 R2 R3 . . . / B9 G9 . . . . . ."),
        (15, ". . . . . . . . / B9 G9 . . . R1 R2 R3"),
        (9, "B9 G9 . R1 R2 R3 . . / . . . . . . . ."),
    ],
)
def test_a_marked_group_moves_whole(on_rack, slot, after):
    before = "R1 R2 R3 . . . . . / B9 G9 . . . . . ."
    moved = "m.placeGroup(slots, slots.slice(0, 3), data, shelf)"
    assert on_rack("rack/slots.js", before, moved, slot) == pieces(after)


@pytest.mark.parametrize(
    ("before", "tiles", "intent", "after"),
    [
        # The copy that was moved leaves; if none was, as on a timeout, the loose one does.
        ("R5 . R4 R5' R6", "R4 R5 R6", {"leaving": ["R5b"]}, "R5 . R4 . R6"),
        ("R5 . R4 R5' R6", "R4 R5 R6", {}, ". . R4 R5' R6"),
        ("R4 R5 R6 . R5'", "R4 R5 R6", {}, "R4 R5 R6 . ."),
        # A new tile goes where it was dropped, or else where it spoils no meld.
        ("R4 R6 . .", "R4 R5 R6", {"into": 1}, "R4 R5 R6 ."),
        ("R4 ? R6 . .", "R4 G1 R6", {}, "R4 G1 R6 . ."),
        (". B1 . R4 R5 R6 .", "B1 G9 R4 R5 R6", {}, "G9 B1 . R4 R5 R6 ."),
    ],
)
def test_following_the_server(on_rack, before, tiles, intent, after):
    follow = "m.reconciled(start, data[0], shelf, data[1]).slots"
    assert on_rack("rack/arrangement.js", before, follow, [tiles.split(), intent]) == pieces(after)


def test_tiles_that_are_taken_back_return_to_their_slots(on_rack):
    rack = "R4 R5 R6 . R5' / . R9 B9 G9 ."
    there_and_back = """m.reconciled(
        m.reconciled(start, ["R5"], shelf, { leaving: ["R5a"] }), data, shelf).slots"""
    tiles = ["B9", "G9", "R4", "R5", "R5", "R6", "R9"]
    assert on_rack("rack/arrangement.js", rack, there_and_back, tiles) == pieces(rack)


def test_turning_the_phone_keeps_the_groups_and_turning_it_back_the_slots(on_rack):
    rack = ". R4 R5 R6 . . B1 / . . R9 B9 G9 . ."
    turn = """[m.reconciled(start, data, { ...shelf, columns: 4, rows: 3 })]
        .flatMap((upright) => [upright.slots, m.reconciled(upright, data, shelf).slots])"""
    tiles = ["R4", "R5", "R6", "B1", "R9", "B9", "G9"]
    upright, back = on_rack("rack/arrangement.js", rack, turn, tiles)
    assert upright == pieces("R4 R5 R6 . / B1 . . . / R9 B9 G9 .")
    assert back == pieces(rack)


@pytest.mark.parametrize(
    "steps",
    [
        "swap undo",
        "swap turn undo turn",
        "turn swap turn undo",
        "turn swap undo turn",
        "turn turn swap turn undo swap turn undo",
    ],
)
def test_a_swap_that_is_taken_back_leaves_the_rack_as_it_was(on_rack, steps):
    rack = ". R4 R5 R6 . . B1 . / . . G4 G10 G12 . . ."
    follow = """data.reduce((now, step) => {
        const [from, to] = { swap: ["G10", "K2"], undo: ["K2", "G10"], turn: [] }[step];
        const tiles = now.slots.filter(Boolean).map((piece) => piece.slice(0, -1));
        const into = now.slots.findIndex((piece) => piece.startsWith("G10"));
        const isWide = (now.columns === 8) !== (step === "turn");
        return m.reconciled(now, tiles.map((tile) => (tile === from ? to : tile)),
            isWide ? shelf : { ...shelf, columns: 5, rows: 3 }, step === "swap" ? { into } : {});
    }, start).slots.map((piece) => piece.replace("b", "a"))"""
    assert on_rack("rack/arrangement.js", rack, follow, steps.split()) == pieces(rack)


def test_sorting_cuts_a_run_that_is_longer_than_a_row_into_two_runs(on_rack):
    run = [f"R{number}" for number in range(1, 8)]
    rack = "R7 R6 R5 R4 R3 R2 / R1 G9 B1 . . ."
    sorted_rack = on_rack(
        "rack/arrangement.js", rack, "m.arranged(slots, [data], 'K2', shelf)", run
    )
    assert sorted_rack == pieces("R1 R2 R3 R4 . . / R5 R6 R7 . B1 G9")


@pytest.mark.parametrize(
    ("rack", "taken", "laid"),
    [
        ("R1 R2 R3 . B9", None, ["R1 R2 R3"]),
        ("R1 R2 R3 R4 . R9 B9 G9", None, ["R9 B9 G9", "R2 R3 R4"]),
        ("R1 R2 R3 R4 . R9 B9 G9", "R1", ["R9 B9 G9", "R1 R2 R3"]),
        ("R1 R2 R3 . R9 B9 G9", None, ["R9 B9 G9"]),
        ("R1 R1' . B9 B9'", "R1", ["R1 R1"]),
    ],
)
def test_opening_keeps_a_tile_for_the_discard(on_rack, rack, taken, laid):
    view = WILDS | {"rack": [name[:-1] for name in pieces(rack) if name], "taken": taken}
    keep = "m.keepingADiscard(m.validGroups(start, data), data).map((g) => g.pieces)"
    groups = on_rack("rack/tally.js", rack, keep, view)
    assert [" ".join(name[:-1] for name in group) for group in groups] == laid


def near_group(chance, indicator):
    """A run, a set or a pair, often with okeys, reversed or spoilt."""
    okey, number, colour = okey_for(indicator), chance.randint(1, 13), chance.choice(COLOURS)
    faces = chance.choice(
        [
            [
                (colour, (number + step - 1) % 13 + 1)
                for step in range(chance.choice([3, 3, 4, 7, 13]))
            ],
            [(other, number) for other in chance.sample(COLOURS * 2, chance.randint(3, 5))],
            [(colour, number)] * 2,
        ]
    )
    tiles = [tile_with_face(*face, okey) for face in faces]
    for other in okey, okey, chance.choice([indicator, chance.choice(ALL_TILES)]):
        if chance.random() < 0.35 and tiles.count(other) < 2:
            tiles[chance.randrange(len(tiles))] = other
    return tuple(tiles[:: chance.choice([1, 1, -1])])


def test_the_preview_reads_every_group_as_the_engine_does(module):
    chance = random.Random(101)
    indicators = chance.choices(FACES, k=20_000)
    cases = [
        (near_group(chance, indicator), indicator, okey_for(indicator)) for indicator in indicators
    ]
    read = """(m, text) => JSON.stringify(JSON.parse(text).map(
        ([tiles, twin, okey]) => m.readGroup(tiles, { okey, pair_wilds: [twin, okey] })))"""
    previews = json.loads(module("rack/reading.js", read, json.dumps(cases)))
    for (tiles, indicator, okey), preview in zip(cases, previews, strict=True):
        meld = read_meld(tiles, okey) or read_pair(tiles, indicator)
        expected = meld and {
            "kind": meld.kind,
            "tiles": list(meld.tiles),
            "number": meld.number,
            "value": meld.value,
        }
        assert preview == expected, (tiles, indicator)
    kinds = [preview and preview["kind"] for preview in previews]
    assert all(kinds.count(kind) > 1000 for kind in ("run", "set", "pair", None))
