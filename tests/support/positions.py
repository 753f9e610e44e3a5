"""Deals, hands and actions written as short text."""

import random
from collections import Counter

from game.engine.actions import Action
from game.engine.board import SEATS
from game.engine.deal import Deal, deal_from, rack_size
from game.engine.hand import play, start_hand
from game.engine.rules import Rules
from game.engine.tiles import ALL_TILES, okey_for


def tiles(text, okey="K2"):
    """`*` is an okey, and `|` may stand between groups."""
    return tuple(okey if word == "*" else word for word in text.replace("|", " ").split())


def deal(*racks, stock="", indicator="K1", starter=0):
    """A deal whose racks and stock begin with the tiles named. The okey is K2 by default.

    The other places get the remaining tiles in a fixed shuffle, spare okeys at the stock's end.
    """
    okey = okey_for(indicator)
    named = [tiles(text, okey) for text in (*racks, *[""] * (4 - len(racks)), stock)]
    used = Counter([indicator, *(tile for group in named for tile in group)])
    assert not used - Counter(ALL_TILES), f"too many copies: {used - Counter(ALL_TILES)}"
    spare = list((Counter(ALL_TILES) - used).elements())
    random.Random(0).shuffle(spare)
    spare.sort(key=lambda tile: tile == okey)
    dealt = []
    for seat in SEATS:
        missing = rack_size(seat, starter) - len(named[seat])
        assert missing >= 0, f"rack {seat} is too long"
        dealt.append((*named[seat], *spare[:missing]))
        del spare[:missing]
    return Deal(indicator, starter, tuple(dealt), (*named[4], *spare))


def seeded_deal(seed):
    return deal_from(str(seed), [""] * 4, seed % 4)


def action(text, okey="K2"):
    """Such as `draw`, `discard R5`, `lay R1 R2 R3 | B5 G5 *`, `lay_off * 2 low` or `swap R9 0`."""
    do, _, rest = text.strip().partition(" ")
    if do in ("lay", "lay_pairs"):
        return Action(do, groups=tuple(tiles(group, okey) for group in rest.split("|")))
    tile, meld, end = (*tiles(rest, okey), "", "", "")[:3]
    return Action(do, tile, int(meld or 0), end or None)


def after(hand, script):
    """Plays actions separated by `;`, each for the seat on turn."""
    for text in filter(str.strip, script.split(";")):
        hand = play(hand, hand.board.turn.seat, action(text, hand.board.okey))
    return hand


def random_rules(luck):
    return Rules(*(luck.random() < 0.5 for _ in Rules._fields))


def rules_among(given):
    """Takes the rules out of keyword arguments."""
    return Rules(**{name: given.pop(name) for name in Rules._fields if name in given})


def position(*racks, script="", **given):
    """Takes any rule by its name, and what `deal` takes."""
    rules = rules_among(given)
    return after(start_hand(deal(*racks, **given), rules), script)
