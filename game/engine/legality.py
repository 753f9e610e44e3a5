"""Which kinds of action the player on turn may use now. Public facts alone decide it."""

from collections.abc import Callable

from config.lib.refusal import Refusal
from game.engine.board import Board, is_from_hand, must_wait, needed_to_open
from game.engine.refusal import Code

_DRAWS = ("draw", "take")


def legal_kinds(board: Board) -> list[str]:
    kinds = _DRAWS if board.turn.phase == "draw" else _AFTER_DRAWING
    return [do for do in kinds if refusal_of(board, do) is None]


def refusal_of(board: Board, do: str) -> Refusal | None:
    """Why no action of this kind is allowed, whatever tiles it names. None if one may be."""
    turn = board.turn
    if turn.phase == "hand_over":
        return Refusal(Code.HAND_OVER)
    if do in _DRAWS:
        if turn.phase == "play":
            return Refusal(Code.ALREADY_DRAWN)
        return Refusal(Code.MUST_DRAW) if do == "take" and turn.gave_back else None
    if turn.phase == "draw":
        return Refusal(Code.DRAW_FIRST)
    return _AFTER_DRAWING[do](board)


def _give_back(board: Board) -> Refusal | None:
    if not board.turn.taken:
        return Refusal(Code.NOTHING_TAKEN)
    return Refusal(Code.TABLE_NOT_CLEAR) if board.turn.placed else None


def _lay(board: Board) -> Refusal | None:
    opening = board.openings[board.turn.seat]
    if opening is None:
        return Refusal(Code.MIXED_OPENING) if board.turn.laid_pairs else None
    return Refusal(Code.OPENED_WITH_PAIRS) if opening.kind == "pairs" else None


def _lay_pairs(board: Board) -> Refusal | None:
    if board.openings[board.turn.seat] is None:
        return Refusal(Code.MIXED_OPENING) if board.turn.laid_value else None
    if any(opening and opening.kind == "pairs" for opening in board.openings):
        return None
    return Refusal(Code.NO_PAIRS_OPENING)


def _after_opening(board: Board) -> Refusal | None:
    if not board.openings[board.turn.seat]:
        return Refusal(Code.NOT_OPENED)
    return Refusal(Code.OPENED_THIS_TURN) if must_wait(board) else None


def _undo(board: Board) -> Refusal | None:
    return None if board.turn.before_last else Refusal(Code.NOTHING_TO_UNDO)


def _collect(board: Board) -> Refusal | None:
    return None if board.turn.placed else Refusal(Code.NOTHING_TO_COLLECT)


def _discard(board: Board) -> Refusal | None:
    turn = board.turn
    if turn.placed and not board.openings[turn.seat] and not is_from_hand(board):
        if turn.laid_pairs:
            missing = needed_to_open(board, turn.seat, "pairs") - turn.laid_pairs
            return Refusal(Code.PAIRS_SHORT, laid=turn.laid_pairs, missing=missing)
        missing = needed_to_open(board, turn.seat, "melds") - turn.laid_value
        return Refusal(Code.MELDS_SHORT, laid=turn.laid_value, missing=missing)
    if turn.taken and turn.taken not in turn.placed:
        return Refusal(Code.TAKEN_TILE_UNUSED, tile=turn.taken)
    return None


_AFTER_DRAWING: dict[str, Callable[[Board], Refusal | None]] = {
    "give_back": _give_back,
    "lay": _lay,
    "lay_pairs": _lay_pairs,
    "lay_off": _after_opening,
    "swap": _after_opening,
    "undo": _undo,
    "collect": _collect,
    "discard": _discard,
}
