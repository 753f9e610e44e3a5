"""The guided hand's deal, and how its three bots play it.

The learner draws and is 12 short; takes the green 13, opens and lays off twice; then draws the
blue 10, swaps it for an okey, lays that with the green 4 and 5, and goes out.
"""

from game.engine.actions import Action
from game.engine.deal import Deal
from game.engine.tiles import Tiles

LEARNER = 0


def _tiles(text: str) -> Tiles:
    return tuple(text.split())


def _turn(discard: str, *melds: str) -> tuple[Action, ...]:
    lays = [Action("lay", groups=tuple(map(_tiles, melds)))] if melds else []
    return (Action("draw"), *lays, Action("discard", discard))


DEAL = Deal(
    indicator="B1",
    starter=3,
    racks=(
        _tiles("K10 K11 K12 R5 R6 R7 R8 B6 B7 B8 R3 B3 R13 B13 G11 R10 G4 G5 R1 G2 K7"),
        _tiles("G8 G9 G10 B10 G10 K10 R12 B12 G12 K12 K4 K6 R2 G13 K3 R1 B8 G1 R13 R9 G6"),
        _tiles("B9 B2 B11 B12 B13 R9 G9 K9 R8 G8 K8 K2 R2 K13 F F R6 K9 R12 B9 G5"),
        _tiles("K1 G13 K5 B3 R11 K13 R4 R11 R5 K6 G7 K5 B5 K2 K8 K7 R7 K1 B6 R10 K11 B1"),
    ),
    stock=_tiles("K3 G1 B4 G6 R4 G3 B5 B10 K4 B11 G7 B7 G3 G11 G12 B4 R3 G4 G2 B2"),
)

# The learner's three discards, in any order.
SPARE_TILES = _tiles("R1 G2 K7")

# Every action of the bots, in order.
BOT_ACTIONS = (
    Action("discard", "K1"),
    *_turn("K4", "G8 G9 G10", "B10 G10 K10", "R12 B12 G12 K12"),
    *_turn("K2"),
    *_turn("G13"),
    *_turn("K6"),
    *_turn("R2", "B9 B2 B11 B12 B13", "R9 G9 K9", "R8 G8 K8"),
    *_turn("K5"),
)
