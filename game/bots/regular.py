"""A sound player: opens at once, puts down all it can, and throws its loneliest loose tile."""

from game.bots.counting import Unseen
from game.bots.house_lines import lines_under_rules, plain_cost
from game.bots.plans import after_taking, finishing_plan, throwable_tiles
from game.bots.stakes import has_stakes
from game.engine.actions import Action
from game.engine.board import SeatView, next_seat
from game.engine.legality import refusal_of
from game.engine.solver import Plan, plan_turn
from game.engine.tiles import Tile, face_of
from game.engine.timeout import way_out


def choose(view: SeatView) -> Action:
    if view.board.turn.phase == "draw":
        taken = after_taking(view)
        return Action("take" if taken and plan_turn(taken) else "draw")
    plan = plan_turn(view)
    if plan and plan.actions and (actions := _without_blunders(view, plan)):
        return actions[0]
    if refusal_of(view.board, "discard"):
        return way_out(view)
    return Action("discard", _loneliest(view))


def _without_blunders(view: SeatView, plan: Plan) -> tuple[Action, ...]:
    """Under house rules, the whole plan may miss a bonus, risk an okey or force a foul."""
    rules = view.board.rules
    if not (has_stakes(rules) or rules.lay_off_limit or rules.wait_to_lay_off):
        return plan.actions
    if plan.finishes:
        return finishing_plan(view) or ()
    unseen = Unseen(view)
    lines = lines_under_rules(view, plan, unseen)
    return min(lines, key=lambda line: plain_cost(line[1], unseen))[0]


def _loneliest(view: SeatView) -> Tile:
    """Among equals a low tile goes before opening or if it may be charged, or else a high one."""
    seat, rack, board = view
    may_be_charged = board.rules.taken_tile_penalty and not board.openings[next_seat(seat)]
    faces = [face_of(tile, board.okey) for tile in rack if tile != board.okey]

    def worth_keeping(tile: Tile) -> tuple[int, int]:
        colour, number = face_of(tile, board.okey)
        neighbours = sum(n == number or (c == colour and abs(n - number) <= 2) for c, n in faces)
        return neighbours, -number if board.openings[seat] and not may_be_charged else number

    return min(throwable_tiles(view), key=worth_keeping)
