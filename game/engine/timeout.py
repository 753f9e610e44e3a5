"""Completing a turn whose time has run out, at the least cost to its player."""

from functools import reduce

from config.lib.refusal import Refusal
from game.engine.actions import Action
from game.engine.board import Board, SeatView, next_seat
from game.engine.charges import taken_tile_charge
from game.engine.hand import Hand, play, view_of
from game.engine.legality import refusal_of
from game.engine.melds import wild_in_pairs
from game.engine.moves import discard_foul, move
from game.engine.scoring import rack_value
from game.engine.solver import best_melds, best_pairs, plan_turn
from game.engine.solver.placements import new_melds
from game.engine.solver.planner import one_by_one
from game.engine.tiles import Tile, without


def rest_of_turn(hand: Hand, drawn: Tile | None) -> list[Action]:
    """Every action until the turn ends, each chosen from its seat's view."""
    seat, actions = hand.board.turn.seat, []
    while hand.board.turn.seat == seat and not hand.is_over:
        actions.append(complete_turn(view_of(hand, seat), drawn))
        if actions[-1].do == "draw":
            drawn = hand.stock[0]
        hand = play(hand, seat, actions[-1])
    return actions


def complete_turn(view: SeatView, drawn: Tile | None) -> Action:
    """The next action, to be asked for until the turn ends. `drawn` came from the stock."""
    if view.board.turn.phase == "draw":
        return Action("draw")
    if refusal_of(view.board, "discard"):
        return way_out(view)
    if needs_search(view) and (plan := plan_turn(view)):
        steps = _fewest_steps(view, plan.actions)
        if _cost_of_ending(view, steps) == 0:
            return steps[0]
    return Action("discard", _spare_tile(view, drawn))


def needs_search(view: SeatView) -> bool:
    """Whether the turn cannot end yet, or has avoided a charge for giving back only to foul."""
    turn = view.board.turn
    if turn.phase == "draw":
        return False
    avoids_charge = view.board.rules.give_back_penalty and turn.taken
    return _cost_of_ending(view, []) >= (1 if avoids_charge else 2)


def way_out(view: SeatView) -> Action:
    """The next step out of a short opening or an unused taken tile, by `collect` if no other."""
    undone = None if refusal_of(view.board, "undo") else move(view, Action("undo"))
    # Playing on costs a foul at worst, which is no more than a charge for giving back.
    if view.board.rules.give_back_penalty:
        step = _playing_on(view, undone) or _giving_back(view, undone)
    else:
        step = _giving_back(view, undone) or _playing_on(view, undone)
    return step or Action("collect")


def _giving_back(view: SeatView, undone: SeatView | None) -> Action | None:
    if not refusal_of(view.board, "give_back"):
        return Action("give_back")
    return Action("undo") if undone and not refusal_of(undone.board, "give_back") else None


def _playing_on(view: SeatView, undone: SeatView | None) -> Action | None:
    if plan := plan_turn(view):
        return _fewest_steps(view, plan.actions)[0]
    return Action("undo") if undone and plan_turn(undone) else None


def _fewest_steps(view: SeatView, actions: tuple[Action, ...]) -> list[Action]:
    """The actions, a meld or a pair at a time, less those that the discard can do without."""
    steps = one_by_one(actions)
    cost = _cost_of_ending(view, steps)
    for index in reversed(range(len(steps))):
        fewer = steps[:index] + steps[index + 1 :]
        if (cost_without := _cost_of_ending(view, fewer)) <= cost:
            steps, cost = fewer, cost_without
    return steps


def _cost_of_ending(view: SeatView, steps: list[Action]) -> int:
    """0 if a discard without a foul can follow the steps, 1 if only a foul can, 2 if none."""
    try:
        _, rack, board = reduce(move, steps, view)
    except Refusal:
        return 2
    if refusal_of(board, "discard"):
        return 2
    return len(rack) > 1 and all(discard_foul(board, tile) for tile in rack)


def _spare_tile(view: SeatView, drawn: Tile | None) -> Tile:
    """No foul, and as far as possible nothing that the player is likely to have arranged."""
    seat, rack, board = view
    in_some_meld = {tile for meld in new_melds(rack, board.okey) for tile in meld.tiles}
    in_plain_meld = {
        tile
        for meld in new_melds(tuple(tile for tile in rack if tile != board.okey), board.okey)
        for tile in meld.tiles
    }
    wild = wild_in_pairs(board.indicator, board.rules)
    paired = {tile for tile in rack if rack.count(tile) > 1 or tile in wild[:-1]}
    opening = board.openings[seat]
    groups = best_melds(rack, board.indicator).melds
    if opening and opening.kind == "pairs":
        groups = best_pairs(rack, board.indicator, board.rules)
    loose = without(rack, (tile for group in groups for tile in group))

    def attachment(tile: Tile) -> tuple[int, ...]:
        is_spare = tile in loose and tile not in in_plain_meld and tile not in paired
        value = rack_value((tile,), board.okey)
        risk = _charge_risked(board, tile)
        return (
            discard_foul(board, tile) is not None,
            not is_spare,
            risk if is_spare else 0,
            not (is_spare and tile == drawn),
            tile not in loose,
            tile in paired,
            tile in in_some_meld,
            risk,
            # High tiles help to open, and cost afterwards.
            -value if opening else value,
        )

    return min(rack, key=attachment)


def _charge_risked(board: Board, tile: Tile) -> int:
    """What throwing the tile costs if the next player opens with it."""
    may_open = board.stock and not board.openings[next_seat(board.turn.seat)]
    is_charged = board.rules.taken_tile_penalty and may_open
    return taken_tile_charge(tile, board.okey, "melds") if is_charged else 0
