"""Staged hands for the table's tests. The indicator is K1 and the okey K2; seat 0 starts."""

from game import bots
from game.engine.deal import deal_from
from game.engine.hand import play, start_hand, view_of
from game.engine.rules import Rules
from game.engine.tiles import COLOURS
from game.match.presets import PRESETS
from tests.support.positions import deal

OPENING = "R10 R11 R12 R13 | B11 B12 B13 | G7 B7 K7"  # 103
# Seat 0 can open at once, and then has lay-offs, a swap and loose tiles.
READY = deal(
    f"{OPENING} | R9 B10 R7 * | G1 G4 K4 K9 B1 R3 G12 G12",
    "K10 K11 K12 K13 | G9 * G11 | R8 B8 G8 K8 | R1 R1",
    stock="B5 B4 R5 G10",
)
# Then seat 0 is to draw the G10 that frees an okey. Its left pocket has R5.
BOTH_OPENED = f"""
    lay {OPENING}; discard G1; draw; lay K10 K11 K12 K13 | G9 * G11 | R8 B8 G8 K8; discard B5;
    draw; discard B4; draw; discard R5
"""
# Seat 0 has 98 in three melds that the dealt rack already shows apart, and nothing else.
SHORT = deal(
    "R11 R12 R13 | B11 B12 B13 | G5 G6 G7 G8 | K1 K3 K3 K5 K7 K7 K9 K9 K13 K13 K5 K4",
    stock="R1 R2 R3 R4 R5 R6 R7 B1 B2 B3 B4 B5 B6 B7 B8",
)
# Seat 0 has 72 in two melds, and no other.
STUCK = deal("R11 R12 R13 | B11 B12 B13 | G1 G1 G3 G3 G5 G5 G7 G7 K4 K4 K6 K6 K8 K8 K10 K10")
# Seat 0's 22 tiles all lie in runs.
WHOLE = deal("R1 R2 R3 R4 R5 R6 | B1 B2 B3 B4 B5 B6 | G1 G2 G3 G4 G5 | K4 K5 K6 K7 K8", "F F * *")


def _runs(colour):
    runs = [range(4, 8), range(8, 11), range(11, 14)] * 2
    return " | ".join(" ".join(f"{colour}{n}" for n in run) for run in runs)


def _pairs(colour):
    return " | ".join(f"{colour}{n} {colour}{n}" for n in range(4, 14))


def fullest(pair_seats):
    """A deal and a script that leave each seat one tile: 80 on the table, the most before a finish.

    A seat lays ten pairs, or six runs that lie too close together to share many rows.
    """
    groups = [(_pairs if seat < pair_seats else _runs)(c) for seat, c in enumerate(COLOURS)]
    racks = [f"{laid} {colour}3" for laid, colour in zip(groups, COLOURS, strict=True)]
    racks[0] += " R1"
    turns = [
        f"{'lay_pairs' if seat < pair_seats else 'lay'} {groups[seat]}; discard {thrown}"
        for seat, thrown in enumerate(("R1", "B1", "G1", "R2"))
    ]
    return deal(*racks, stock="B1 G1 R2 B2"), "; draw; ".join(turns)


_HIGH = "R11 R12 R13 | B11 B12 B13 | K11 K12 K13"
_LOW = "R1 R2 R3 R4 R5 R6 | B3 B4 B5 B6 B7"
# One round with every charge of the café's rules. Seat 1 gives back the R9 and throws the G13,
# with which seat 2 opens big. Seat 3 opens big, swaps out seat 2's okey and finishes with it.
CHARGED = deal(
    "R9", "G13", f"G11 G12 | {_HIGH} | G8 * G10 | B1", f"{_HIGH} G9 {_LOW}", stock="K5 B8"
)
CHARGED_SCRIPT = f"""
    discard R9; take; give_back; draw; discard G13;
    take; lay G11 G12 G13 | {_HIGH} | G8 * G10; discard B1;
    draw; lay {_HIGH} | {_LOW} B8; swap G9 4; discard *
"""
CAFE = dict.fromkeys(PRESETS["cafe"].switched_on, True)


def late_hand():
    """A deal and a script of bots' play, until seat 0 is to draw with ten melds and some pairs."""
    for seed in range(100):
        dealt, script = deal_from(str(seed), [""] * 4, 0), []
        hand = start_hand(dealt, Rules())
        while not hand.is_over:
            seat, kinds = hand.board.turn.seat, [meld.kind for meld in hand.board.melds]
            is_late = 0 < kinds.count("pair") <= len(kinds) - 10
            if is_late and (seat, hand.board.turn.phase) == (0, "draw"):
                return dealt, "; ".join(script)
            action = bots.choose("regular", view_of(hand, seat), 0)
            groups = " | ".join(map(" ".join, action.groups or ()))
            aim = f"{action.tile} {action.meld or 0} {action.end or ''}" if action.tile else ""
            script.append(f"{action.do} {groups or aim}")
            hand = play(hand, seat, action)
    raise AssertionError("no hand got so far")
