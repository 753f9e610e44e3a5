"""A sound bot of another build, which the expert never met in training.

It looks one draw ahead for its discard, saves pairs for its last turns, and sheds high tiles.
"""

from game.bots.plans import after_taking, throwable_tiles
from game.engine.actions import Action
from game.engine.board import SeatView
from game.engine.solver import Plan, meld_value, plan_turn
from game.engine.solver.masks import bits_of, masks_of, shapes, tile_of
from game.engine.tiles import Tile, face_of, without

_STOCK_FOR_PAIRS = 12


def choose(view: SeatView) -> Action:
    if view.board.turn.phase == "draw":
        taken = after_taking(view)
        return Action("take" if taken and _wanted_plan(taken) else "draw")
    plan = _wanted_plan(view)
    if plan and plan.actions:
        return plan.actions[0]
    return Action("discard", _least_promising(view))


def _wanted_plan(view: SeatView) -> Plan | None:
    seat, _, board = view
    plan = plan_turn(view)
    if plan and not plan.finishes and not board.openings[seat]:
        is_early_pairs = plan.actions[0].do == "lay_pairs" and board.stock > _STOCK_FOR_PAIRS
        return None if is_early_pairs else plan
    return plan


def _least_promising(view: SeatView) -> Tile:
    seat, rack, board = view
    okey = board.okey
    opening = board.openings[seat]
    once, _, _ = masks_of(rack, okey)
    gaps = [(held, span ^ held) for _, held, span in shapes(once, 1) if held.bit_count() == 2]
    value = meld_value(rack, okey)

    def promise(tile: Tile) -> float:
        number = face_of(tile, okey)[1]
        if opening and opening.kind == "pairs":
            return -number
        bit = masks_of([tile], okey)[0]
        fillers = 0
        for held, gap in gaps:
            fillers |= gap if held & bit else 0
        draws = [tile_of(gap, okey) for gap in bits_of(fillers)]
        rest = without(rack, [tile])
        lost = sum(
            meld_value((*rack, draw), okey) - meld_value((*rest, draw), okey)
            for draw in draws
            if draw not in rack
        )
        lost += 10 * (value - meld_value(rest, okey))
        return lost / 6 - number if opening else lost + number / 2 + 25 * rest.count(tile)

    return min(dict.fromkeys(throwable_tiles(view)), key=promise)
