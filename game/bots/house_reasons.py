"""The reasons that house rules give for the expert's choice. Each is None if they give none."""

from game.bots.choices import Choice
from game.bots.reasons import Advice, Reason
from game.engine.actions import Action
from game.engine.board import Board, SeatView, is_voided
from game.engine.charges import at_discard
from game.engine.moves import discard_foul, move
from game.engine.tiles import face_of


def why_taken(best: Choice) -> Advice | None:
    board = best.standing.view.board
    charge = _charged(board, "taken_tile_penalty")
    if not charge or is_voided(board):
        return None
    return Advice(Action("take"), Reason.TAKE_TO_CHARGE, board.turn.taken or "", charge)


def why_placed(view: SeatView, best: Choice) -> Advice | None:
    """For the first action of a line."""
    action, board, end = best.actions[0], view.board, best.standing.view.board
    if is_voided(end):
        return None if is_voided(board) else Advice(action, Reason.OPEN_TO_VOID)
    if action.do == "swap":
        swapped = move(view, action).board
        charge = _charged(swapped, "okey_swap_penalty") - _charged(board, "okey_swap_penalty")
        return Advice(action, Reason.SWAP_TO_CHARGE, action.tile, charge) if charge else None
    opening = end.openings[view.seat]
    if opening and _charged(end, "big_opening_bonus") and not _charged(board, "big_opening_bonus"):
        if (action.do, opening.kind) == ("lay", "melds"):
            return Advice(action, Reason.BONUS_BY_MELDS, size=opening.size)
        if (action.do, opening.kind) == ("lay_pairs", "pairs"):
            return Advice(action, Reason.BONUS_BY_PAIRS, size=opening.size)
    return None


def why_thrown(best: Choice, options: list[Choice]) -> Reason | None:
    """Names a stake only if the expert would have chosen otherwise without it."""
    if any(is_voided(choice.standing.view.board) for choice in options):
        return Reason.DISCARD_AND_PLAY_ON
    board = best.standing.view.board
    fouls = [discard_foul(c.standing.view.board, c.discard) for c in options if c.actions]
    if (board.rules.wait_to_lay_off or board.rules.lay_off_limit) and fouls and all(fouls):
        return Reason.DISCARD_AND_AVOID_FOUL
    is_big_now = any(_charged(c.standing.view.board, "big_opening_bonus") for c in options)
    if not is_big_now and _best_without("bonus_ahead", options).actions:
        return Reason.DISCARD_FOR_BONUS
    if _best_without("exposed", options).actions:
        return Reason.DISCARD_AND_GUARD_OKEY
    other, okey = _best_without("fed", options), board.okey
    if other.stakes.fed >= best.stakes.fed:
        return None
    is_lower = face_of(best.discard, okey)[1] < face_of(other.discard, okey)[1]
    return Reason.DISCARD_LOW if is_lower else Reason.DISCARD_UNWANTED


def _best_without(stake: str, options: list[Choice]) -> Choice:
    return max(options, key=lambda choice: choice.lead - getattr(choice.stakes, stake))


def _charged(board: Board, rule: str) -> int:
    return sum(charge.amount for charge in at_discard(board) if charge.rule == rule)
