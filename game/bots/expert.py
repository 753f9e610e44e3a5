"""The bot that gives hints: lists the ways to end its turn, and takes the one that promises most.

It leaves nothing to chance, so its seed changes nothing.
"""

from game.bots.choices import Choice, choices, drawing_lead, weigh
from game.bots.counting import Unseen
from game.bots.features import Standing
from game.bots.house_reasons import why_placed, why_taken, why_thrown
from game.bots.network import trained
from game.bots.plans import after_taking, finishing_plan
from game.bots.reasons import Advice, Reason
from game.engine.actions import Action
from game.engine.board import SeatView, is_voided
from game.engine.legality import refusal_of
from game.engine.moves import discard_foul, move
from game.engine.tiles import Tile
from game.engine.timeout import way_out

_STEP_REASONS = {
    "lay": Reason.LAY,
    "lay_pairs": Reason.LAY,
    "lay_off": Reason.LAY_OFF,
    "swap": Reason.SWAP,
    "discard": Reason.DISCARD_LAST,
}


def advice(view: SeatView, seed: int) -> Advice:
    """The next action of the seat on turn, and why."""
    advised = _drawing(view) if view.board.turn.phase == "draw" else _playing(view)
    return advised._replace(okey=view.board.okey)


def discard_costs(view: SeatView, seed: int) -> dict[Tile, float]:
    """For each tile that could be thrown now, the points that its player can then expect to lose.

    That is their own penalty, a foul included, less the others' mean. Only the differences
    between tiles carry a meaning. Empty if no discard is allowed.
    """
    if refusal_of(view.board, "discard"):
        return {}
    if len(view.rack) == 1:
        return {view.rack[0]: 0.0}
    standing = Standing(view, Unseen(view))
    costs = {tile: -weigh(standing, tile, trained()).lead for tile in dict.fromkeys(view.rack)}
    # The network has never seen the other tiles thrown, so it must not prefer them.
    likely = standing.likely_discards()
    least = min(costs[tile] for tile in likely)
    return {tile: cost if tile in likely else max(cost, least + 1) for tile, cost in costs.items()}


def _drawing(view: SeatView) -> Advice:
    draw, take = Action("draw"), Action("take")
    taken = after_taking(view)
    if taken is None:
        return Advice(draw, Reason.DRAW)
    tile = taken.rack[-1]
    if finishing_plan(taken):
        return Advice(take, Reason.TAKE_TO_FINISH, tile)
    options = choices(taken, trained())
    if not options:
        return Advice(draw, Reason.DRAW)
    best = max(options, key=lambda choice: choice.lead)
    # A discard follows a draw too, at much the same risk.
    if best.lead - best.stakes.fed < drawing_lead(view, trained()):
        return Advice(draw, Reason.DRAW_INSTEAD, tile)
    if advised := why_taken(best):
        return advised
    is_open = view.board.openings[view.seat]
    return Advice(take, Reason.TAKE_TO_PLAY if is_open else Reason.TAKE_TO_OPEN, tile)


def _playing(view: SeatView) -> Advice:
    if finish := finishing_plan(view):
        action = finish[0]
        reason = Reason.FINISH if action.groups else _STEP_REASONS[action.do]
        return Advice(action, reason, action.tile)
    options = choices(view, trained())
    if not options:
        action = way_out(view)
        return Advice(action, Reason(action.do), view.board.turn.taken or "")
    best = max(options, key=lambda choice: choice.lead)
    if not best.actions:
        return Advice(Action("discard", best.discard), _why_thrown(best, options), best.discard)
    if advised := why_placed(view, best):
        return advised
    action = best.actions[0]
    if not view.board.openings[view.seat]:
        opening = move(view, action).board.openings[view.seat]
        assert opening
        reason = Reason.OPEN_MELDS if opening.kind == "melds" else Reason.OPEN_PAIRS
        return Advice(action, reason, size=opening.size)
    return Advice(action, _STEP_REASONS[action.do], action.tile)


def _why_thrown(best: Choice, options: list[Choice]) -> Reason:
    standing = best.standing
    seat, _, board = standing.view
    if is_voided(board):
        return Reason.DISCARD_TO_VOID
    if discard_foul(board, best.discard):
        return Reason.DISCARD_FOUL
    if reason := why_thrown(best, options):
        return reason
    if any(choice.actions for choice in options):
        return Reason.DISCARD_AND_WAIT
    tiles = [choice.discard for choice in options]
    if board.openings[seat] and standing.penalty(best.discard) == min(map(standing.penalty, tiles)):
        return Reason.DISCARD_COSTLY
    usual = sum(map(standing.use_to_next, tiles)) / len(tiles)
    is_safe = standing.use_to_next(best.discard) < usual / 2
    return Reason.DISCARD_SAFE if is_safe else Reason.DISCARD_USELESS
