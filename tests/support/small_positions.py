"""Positions written out or drawn by lot, with racks of any size."""

from collections import Counter

from game.engine.board import Board, Opening, SeatView, Turn
from game.engine.melds import read_meld, read_pair
from game.engine.rules import Rules
from game.engine.tiles import ALL_TILES, COLOURS, face_of, okey_for, tile_with_face
from tests.support.positions import tiles


def view_with(rack, table=(), opened=None, *, indicator="K1", others=(None,) * 3, **more):
    """Seat 0 in its play phase. `more` may name `taken`, `laid_value`, `raising` or `stock`."""
    okey = okey_for(indicator)
    if isinstance(rack, str):
        rack = tiles(rack, okey)
        table = [tiles(group, okey) for group in table.split("|")] if table else ()
    melds = tuple(read_meld(group, okey) or read_pair(group, indicator) for group in table)
    rules, stock = Rules(raising=more.pop("raising", False)), more.pop("stock", 12)
    board = Board(
        rules,
        indicator,
        okey,
        Turn(0, "play", melds, was_open=bool(opened), **more),
        stock,
        rack_sizes=(len(rack), 12, 12, 12),
        melds=melds,
        owners=(1,) * len(melds),
        openings=(opened and Opening(opened, 101 if opened == "melds" else 5), *others),
    )
    return SeatView(0, tuple(rack), board)


def crowded_pool(luck, numbers, colours):
    """An indicator, and the tiles of a few neighbouring numbers, which get in each other's way."""
    low = luck.choice((1, luck.randint(1, 14 - numbers), 14 - numbers))
    chosen = luck.sample(COLOURS, colours)
    indicator = f"{luck.choice(COLOURS)}{luck.randint(1, 13)}"
    okey = okey_for(indicator)
    pool = Counter(
        tile
        for tile in ALL_TILES
        if tile != okey
        and face_of(tile, okey)[0] in chosen
        and low <= face_of(tile, okey)[1] < low + numbers
    )
    return indicator, pool - Counter([indicator])


def crowded_rack(luck, size):
    indicator, pool = crowded_pool(luck, *luck.choice(((4, 4), (5, 3), (7, 2), (8, 1), (7, 4))))
    okeys = luck.randint(0, 2)
    ordinary = luck.sample(list(pool.elements()), min(size - okeys, pool.total()))
    return (*ordinary, *[okey_for(indicator)] * okeys), indicator


def crowded_view(luck, size):
    """A table of a few melds and pairs, and a rack of tiles near them, opened or not."""
    indicator, pool = crowded_pool(luck, *luck.choice(((5, 4), (7, 3), (9, 2))))
    okey = okey_for(indicator)
    pool[okey] = 2
    table = []
    for _ in range(6):
        colour, number = face_of(luck.choice(list(pool.elements())), okey)
        faces = luck.choice(
            (
                [(colour, n) for n in range(number, min(number + 3, 14))],
                [(other, number) for other in luck.sample(COLOURS, luck.choice((3, 3, 4)))],
                [(colour, number)] * 2,
            )
        )
        group = tuple(okey if luck.random() < 0.15 else tile_with_face(*f, okey) for f in faces)
        is_legal = read_meld(group, okey) or read_pair(group, indicator)
        if len(table) < 3 and is_legal and not Counter(group) - pool:
            table.append(group)
            pool -= Counter(group)
    okeys = luck.randint(0, pool.pop(okey, 0))
    rack = (*luck.sample(list(pool.elements()), size - okeys), *[okey] * okeys)
    opened = luck.choice(("melds", "melds", "pairs", None, None))
    more = {"taken": luck.choice(rack)} if luck.random() < 0.4 else {}
    others = (Opening("pairs", 5) if luck.random() < 0.3 else None, None, None)
    if not opened:
        # Part of an opening lies on the table already, so that a small rack can complete it.
        laid = {"laid_value": luck.randint(40, 95)}, {"laid_pairs": luck.randint(2, 4)}
        more |= luck.choice(laid) | {"placed": ("laid earlier",)}
    return view_with(rack, table, opened, indicator=indicator, others=others, **more)
