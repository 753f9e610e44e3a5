"""The penalties of a finished hand, each with its arithmetic."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple

from game.engine import rules
from game.engine.board import SEATS, Board, Charge, Foul, is_from_hand, is_voided, partner_of
from game.engine.hand import Hand
from game.engine.tiles import Tile, face_of


class Finish(NamedTuple):
    seat: int
    from_hand: bool
    with_pairs: bool
    with_okey: bool

    @property
    def multiplier(self) -> int:
        return (2 if self.from_hand or self.with_pairs else 1) * (2 if self.with_okey else 1)


class Penalty(NamedTuple):
    """Programs unpack these four fields, so whatever else a total needs goes in a subclass."""

    role: Literal["finisher", "partner", "unopened", "melds", "pairs", "void"]
    base: int
    factor: int
    fouls: tuple[Foul, ...]

    @property
    def charges(self) -> tuple[Charge, ...]:
        return ()

    @property
    def total(self) -> int:
        return self.base * self.factor + rules.FOUL * len(self.fouls)


class _Extended(Penalty):
    """With charges, or of a hand that was dealt when a foul cost something else."""

    per_foul: int
    charges: tuple[Charge, ...] = ()

    @property
    def total(self) -> int:
        charged = sum(charge.amount for charge in self.charges)
        return self.base * self.factor + self.per_foul * len(self.fouls) + charged


def _priced(penalty: Penalty, board: Board, seat: int) -> Penalty:
    charges = tuple(charge for charge in board.charges if charge.seat == seat)
    if board.edition.foul == rules.FOUL and not charges:
        return penalty
    extended = _Extended(*penalty)
    extended.per_foul, extended.charges = board.edition.foul, charges
    return extended


def rack_value(rack: Iterable[Tile], okey: Tile, an_okey: int = rules.OKEY_ON_RACK) -> int:
    return sum(an_okey if tile == okey else face_of(tile, okey)[1] for tile in rack)


def finish_of(board: Board) -> Finish | None:
    """How the hand was finished. None if nobody has gone out."""
    seat = board.turn.seat
    if board.rack_sizes[seat]:
        return None
    opening = board.openings[seat]
    return Finish(
        seat,
        from_hand=is_from_hand(board),
        with_pairs=opening is not None and opening.kind == "pairs",
        with_okey=board.pockets[seat][-1] == board.okey,
    )


def is_void(board: Board) -> bool:
    return board.turn.phase == "hand_over" and is_voided(board) and not finish_of(board)


def penalties(hand: Hand) -> tuple[Penalty, ...]:
    board = hand.board
    if is_void(board):
        return (Penalty("void", 0, 1, ()),) * len(SEATS)
    held = [rack_value(rack, board.okey, board.edition.okey_on_rack) for rack in hand.racks]
    return tuple(_priced(penalty_of(board, seat, held[seat]), board, seat) for seat in SEATS)


def scores(hand: Hand) -> list[int]:
    return [penalty.total for penalty in penalties(hand)]


def penalty_of(board: Board, seat: int, held: int) -> Penalty:
    """Without charges, for a seat whose rack is worth `held`."""
    edition, finish = board.edition, finish_of(board)
    opening = board.openings[seat]
    penalty = partial(Penalty, fouls=tuple(board.fouls[seat]))
    if finish and seat == finish.seat:
        pairs_at_once = finish.with_pairs and not board.turn.was_open
        is_double = finish.from_hand or finish.with_okey or pairs_at_once
        return penalty("finisher", edition.finish, 2 if is_double else 1)
    if finish and seat == partner_of(finish.seat, board.rules):
        return penalty("partner", 0, 1)
    multiplier = finish.multiplier if finish else 1
    if opening is None:
        return penalty("unopened", edition.never_opened, multiplier)
    factor = multiplier * (2 if opening.kind == "pairs" else 1)
    return penalty(opening.kind, held, factor)
