"""What each action does to the board and to its player's rack.

These need no hidden tile, so a bot can try a move on its own view.
"""

from collections.abc import Callable, Sequence
from functools import partial

from config.lib.refusal import Refusal
from game.engine import charges
from game.engine.actions import Action
from game.engine.board import (
    Board,
    Charge,
    Foul,
    LayOff,
    Opening,
    OpeningKind,
    SeatView,
    Sighting,
    Turn,
    closed_ends,
    is_voided,
    needed_to_open,
    next_seat,
    previous_seat,
    replaced,
)
from game.engine.legality import refusal_of
from game.engine.melds import (
    End,
    Meld,
    lay_offs,
    lay_offs_besides,
    read_meld,
    read_pair,
    spot_of,
    swaps,
    with_lay_off,
    with_swap,
)
from game.engine.refusal import Code
from game.engine.rules import LAY_OFFS_AN_END
from game.engine.tiles import Tile, Tiles, without
from game.engine.trail import extended

_Moved = tuple[Board, Tiles]


def move(view: SeatView, action: Action) -> SeatView:
    """The seat's view after its action, or a Refusal. A `draw` names the tile that comes up."""
    seat, _, board = view
    if seat != board.turn.seat and board.turn.phase != "hand_over":
        raise Refusal(Code.NOT_YOUR_TURN)
    if refusal := refusal_of(board, action.do):
        raise refusal
    return move_again(view, action)


def move_again(view: SeatView, action: Action) -> SeatView:
    """Does not judge the action, beyond that it comes in its turn and that its tiles fit."""
    seat, rack, board = view
    phase = "draw" if action.do in ("draw", "take") else "play"
    if seat != board.turn.seat or phase != board.turn.phase:
        raise Refusal(Code.NOT_YOUR_TURN)
    board, rack = _MOVES[action.do](board, rack, action)
    return SeatView(
        seat, rack, board._replace(rack_sizes=replaced(board.rack_sizes, seat, len(rack)))
    )


def discard_foul(board: Board, tile: Tile) -> Foul | None:
    """The foul in throwing `tile`, unless it is its player's last."""
    okey = board.okey
    if tile == okey:
        return "okey"
    is_playable = any(tile in lay_offs(m, okey) or tile in swaps(m, okey) for m in board.melds)
    return "playable" if is_playable else None


def _draw(board: Board, rack: Tiles, action: Action) -> _Moved:
    turn = board.turn._replace(phase="play")
    return board._replace(turn=turn, stock=board.stock - 1), (*rack, action.tile)


def _take(board: Board, rack: Tiles, action: Action) -> _Moved:
    left = previous_seat(board.turn.seat)
    pocket = board.pockets[left]
    tile = pocket[-1]
    return board._replace(
        turn=board.turn._replace(phase="play", taken=tile),
        pockets=replaced(board.pockets, left, pocket[:-1]),
        history=_seen(board, action, tile),
    ), (*rack, tile)


def _give_back(board: Board, rack: Tiles, action: Action) -> _Moved:
    left, tile = previous_seat(board.turn.seat), board.turn.taken
    assert tile
    return _charged(board, *charges.for_giving_back(board))._replace(
        turn=board.turn._replace(phase="draw", taken=None, gave_back=True),
        pockets=replaced(board.pockets, left, (*board.pockets[left], tile)),
        history=_seen(board, action, tile),
    ), without(rack, [tile])


def _lay(board: Board, rack: Tiles, action: Action) -> _Moved:
    melds = _read_all(action, lambda tiles: read_meld(tiles, board.okey), Code.NOT_A_MELD)
    turn = board.turn._replace(laid_value=board.turn.laid_value + sum(m.value for m in melds))
    return _put_down(board._replace(turn=turn), rack, melds, Opening("melds", turn.laid_value))


def _lay_pairs(board: Board, rack: Tiles, action: Action) -> _Moved:
    read = partial(read_pair, indicator=board.indicator, rules=board.rules)
    pairs = _read_all(action, read, Code.NOT_A_PAIR)
    turn = board.turn._replace(laid_pairs=board.turn.laid_pairs + len(pairs))
    return _put_down(board._replace(turn=turn), rack, pairs, Opening("pairs", turn.laid_pairs))


def _read_all(action: Action, read: Callable[[Tiles], Meld | None], code: Code) -> list[Meld]:
    melds = []
    for tiles in action.groups:
        meld = read(tiles)
        if meld is None:
            raise Refusal(code, tiles=tiles)
        melds.append(meld)
    if not melds:
        raise Refusal(code, tiles=())
    return melds


def _put_down(board: Board, rack: Tiles, melds: list[Meld], laid: Opening) -> _Moved:
    """Adds melds or pairs to the table. `laid` is the turn's total of that kind with them."""
    turn = board.turn
    tiles = tuple(tile for meld in melds for tile in meld.tiles)
    rack = _keeping_a_discard(_off_rack(rack, tiles))
    openings = board.openings
    if _counts_as_opening(board, laid.kind, laid.size):
        openings = replaced(openings, turn.seat, laid)
    return board._replace(
        turn=turn._replace(placed=turn.placed + tiles, before_last=None),
        melds=(*board.melds, *melds),
        owners=board.owners + (turn.seat,) * len(melds),
        openings=openings,
    ), rack


def _counts_as_opening(board: Board, kind: OpeningKind, size: int) -> bool:
    turn = board.turn
    if opening := board.openings[turn.seat]:
        return not turn.was_open and opening.kind == kind
    return size >= needed_to_open(board, turn.seat, kind)


def _lay_off(board: Board, rack: Tiles, action: Action) -> _Moved:
    tile, okey = action.tile, board.okey
    rack = _off_rack(rack, (tile,))
    target, closed = _target(board, action), closed_ends(board, action.meld)
    named = action.end or lay_offs_besides(target, okey, closed).get(tile)
    meld = with_lay_off(target, tile, okey, named)
    if meld is None:
        raise Refusal(Code.DOES_NOT_FIT, tile=tile)
    end: End = "low" if meld.number < target.number else "high"
    if end in closed:
        raise Refusal(Code.END_CLOSED, most=LAY_OFFS_AN_END)
    spot = spot_of(meld, 0 if end == "low" else len(target.tiles))
    turn = board.turn
    turn = turn._replace(lay_offs=(*turn.lay_offs, LayOff(turn.seat, tile, action.meld, end, spot)))
    return _with_changed_meld(board, action, meld, turn), _keeping_a_discard(rack)


def _swap(board: Board, rack: Tiles, action: Action) -> _Moved:
    rack = _off_rack(rack, (action.tile,))
    target, turn = _target(board, action), board.turn
    meld = with_swap(target, action.tile, board.okey)
    if meld is None:
        raise Refusal(Code.NO_SWAP, tile=action.tile)
    placer = charges.placer_of(board, action.meld, swaps(target, board.okey)[action.tile])
    turn = turn._replace(
        freed_okeys=turn.freed_okeys + 1, swapped_from=(*turn.swapped_from, placer)
    )
    board = board._replace(history=_seen(board, action, board.okey))
    return _with_changed_meld(board, action, meld, turn), (*rack, board.okey)


def _target(board: Board, action: Action) -> Meld:
    if not 0 <= action.meld < len(board.melds):
        raise Refusal(Code.NO_SUCH_MELD)
    return board.melds[action.meld]


def _with_changed_meld(board: Board, action: Action, meld: Meld, turn: Turn) -> Board:
    before = board.turn._replace(before_last=None), board.melds
    return board._replace(
        turn=turn._replace(placed=(*turn.placed, action.tile), before_last=before),
        melds=replaced(board.melds, action.meld, meld),
    )


def _undo(board: Board, rack: Tiles, action: Action) -> _Moved:
    assert board.turn.before_last
    return _taken_back(board, rack, action, *board.turn.before_last)


def _collect(board: Board, rack: Tiles, action: Action) -> _Moved:
    turn = board.turn
    board = _with_foul(board, "collect")
    if not turn.was_open:
        board = board._replace(openings=replaced(board.openings, turn.seat, None))
    fresh = Turn(turn.seat, turn.phase, turn.older_melds, turn.was_open, turn.taken, turn.gave_back)
    return _taken_back(board, rack, action, fresh, turn.older_melds)


def _taken_back(
    board: Board, rack: Tiles, action: Action, earlier: Turn, melds: tuple[Meld, ...]
) -> _Moved:
    """Returns the table to an earlier point of the turn, and the tiles to where they were."""
    returned = board.turn.placed[len(earlier.placed) :]
    okeys = (board.okey,) * (board.turn.freed_okeys - earlier.freed_okeys)
    return board._replace(
        turn=earlier,
        melds=melds,
        owners=board.owners[: len(melds)],
        history=_seen(board, action, *returned),
    ), without(rack + returned, okeys)


def _discard(board: Board, rack: Tiles, action: Action) -> _Moved:
    seat, tile = board.turn.seat, action.tile
    rack = _off_rack(rack, (tile,))
    if rack and (foul := discard_foul(board, tile)):
        board = _with_foul(board, foul)
    if board.turn.placed:
        okeys = (one for one in board.turn.lay_offs if one.tile == board.okey)
        board = _charged(board, *charges.at_discard(board))
        board = board._replace(okeys_laid_off=(*board.okeys_laid_off, *okeys))
    if rack and board.stock and not is_voided(board):
        following = next_seat(seat)
        turn = Turn(following, "draw", board.melds, board.openings[following] is not None)
    else:
        turn = board.turn._replace(phase="hand_over", before_last=None)
    return board._replace(
        turn=turn,
        pockets=replaced(board.pockets, seat, (*board.pockets[seat], tile)),
        history=_seen(board, action, tile),
    ), rack


def _off_rack(rack: Tiles, tiles: Tiles) -> Tiles:
    try:
        return without(rack, tiles)
    except KeyError as missing:
        raise Refusal(Code.NOT_ON_RACK, tile=missing.args[0]) from None


def _keeping_a_discard(rack: Tiles) -> Tiles:
    if not rack:
        raise Refusal(Code.KEEP_A_DISCARD)
    return rack


def _with_foul(board: Board, foul: Foul) -> Board:
    seat = board.turn.seat
    return board._replace(fouls=replaced(board.fouls, seat, extended(board.fouls[seat], foul)))


def _charged(board: Board, *new: Charge) -> Board:
    return board._replace(charges=board.charges + new) if new else board


def _seen(board: Board, action: Action, *tiles: Tile) -> Sequence[Sighting]:
    return extended(board.history, Sighting(board.turn.seat, action.do, tiles))


_MOVES: dict[str, Callable[[Board, Tiles, Action], _Moved]] = {
    "draw": _draw,
    "take": _take,
    "give_back": _give_back,
    "lay": _lay,
    "lay_pairs": _lay_pairs,
    "lay_off": _lay_off,
    "swap": _swap,
    "undo": _undo,
    "collect": _collect,
    "discard": _discard,
}
