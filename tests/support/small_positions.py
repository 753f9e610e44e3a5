"""Positions written out or drawn by lot, with racks of any size."""

from collections import Counter

from game.engine.board import Board, Opening, SeatView, Turn
from game.engine.melds import lay_offs, read_meld, read_pair, with_lay_off
from game.engine.rules import BOOK
from game.engine.tiles import ALL_TILES, COLOURS, face_of, okey_for, tile_with_face
from tests.support.brute_force import steps
from tests.support.positions import random_rules, rules_among, tiles


def view_with(rack, table=(), opened=None, *, indicator="K1", others=(None,) * 3, **more):
    """Seat 0 in its play phase. `more` may name `taken`, `laid_value`, `stock` or any rule."""
    okey = okey_for(indicator)
    if isinstance(rack, str):
        rack = tiles(rack, okey)
        table = [tiles(group, okey) for group in table.split("|")] if table else ()
    melds = tuple(read_meld(group, okey) or read_pair(group, indicator) for group in table)
    rules, stock = rules_among(more), more.pop("stock", 12)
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


def with_board(view, **changes):
    return view._replace(board=view.board._replace(**changes))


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


def _some_groups(luck, pool, indicator, tries, most):
    """Melds and pairs, whose tiles leave the pool."""
    okey = okey_for(indicator)
    table = []
    for _ in range(tries):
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
        if len(table) < most and is_legal and not Counter(group) - pool:
            table.append(group)
            pool -= Counter(group)
    return table


def crowded_view(luck, size, rules=BOOK):
    """A table of a few melds and pairs, and a rack of tiles near them, opened or not."""
    indicator, pool = crowded_pool(luck, *luck.choice(((5, 4), (7, 3), (9, 2))))
    okey = okey_for(indicator)
    pool[okey] = 2
    table = _some_groups(luck, pool, indicator, tries=6, most=3)
    okeys = luck.randint(0, pool.pop(okey, 0))
    rack = (*luck.sample(list(pool.elements()), size - okeys), *[okey] * okeys)
    opened = luck.choice(("melds", "melds", "pairs", None, None))
    more = {"taken": luck.choice(rack)} if luck.random() < 0.4 else {}
    others = (Opening("pairs", 5) if luck.random() < 0.3 else None, None, None)
    if not opened:
        # Part of an opening lies on the table already, so that a small rack can complete it.
        laid = {"laid_value": luck.randint(40, 95)}, {"laid_pairs": luck.randint(2, 4)}
        more |= luck.choice(laid) | {"placed": ("laid earlier",)}
    more |= rules._asdict()
    return view_with(rack, table, opened, indicator=indicator, others=others, **more)


def crowded_turn(luck, size):
    """A crowded view under a random mix of rules, up to three actions into its turn."""
    return _some_way_in(luck, crowded_view(luck, size, random_rules(luck)), 3)


def view_for_lay_offs(luck, size):
    """An opened player under a random mix of rules, most of whose tiles fit, at once or later."""
    indicator, pool = crowded_pool(luck, *luck.choice(((6, 4), (9, 3), (13, 2))))
    okey = okey_for(indicator)
    pool[okey] = 2
    table = _some_groups(luck, pool, indicator, tries=12, most=5)
    grown, rack = [read_meld(group, okey) for group in table if len(group) > 2], []
    for _ in range(size):
        fitting = [(i, t) for i, meld in enumerate(grown) for t in lay_offs(meld, okey) if pool[t]]
        if fitting and luck.random() < 0.9:
            index, tile = luck.choice(fitting)
            grown[index] = with_lay_off(grown[index], tile, okey)
        else:
            tile = luck.choice(list(pool.elements()))
        pool[tile] -= 1
        rack.append(tile)
    more = random_rules(luck)._asdict() | {"taken": luck.choice((None, luck.choice(rack)))}
    view = view_with(rack, table, luck.choice(("melds", "pairs")), indicator=indicator, **more)
    return _some_way_in(luck, view, 2)


def _some_way_in(luck, view, most_actions):
    for _ in range(luck.randint(0, most_actions)):
        view = luck.choice([after for _, after in steps(view)] or [view])
    return view
