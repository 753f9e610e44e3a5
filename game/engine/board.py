"""The public part of a hand: what anyone standing by the table has seen. It holds no secret."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from game.engine.actions import ENDS
from game.engine.melds import End, Meld
from game.engine.rules import LAY_OFFS_AN_END, Edition, Rules, edition_now
from game.engine.tiles import Tile, Tiles

SEATS = range(4)

OpeningKind: TypeAlias = Literal["melds", "pairs"]
Foul: TypeAlias = Literal["collect", "okey", "playable"]
Phase: TypeAlias = Literal["draw", "play", "hand_over"]

_Item = TypeVar("_Item")


class Opening(NamedTuple):
    kind: OpeningKind
    size: int  # points, or pairs


class Sighting(NamedTuple):
    """Tiles that everyone saw leave a seat's rack for its pocket, or go onto that rack."""

    seat: int
    do: str  # discard, take, give_back, swap, undo or collect
    tiles: Tiles


class LayOff(NamedTuple):
    seat: int
    tile: Tile
    meld: int
    end: End
    spot: int  # as `spot_of` gives it


class Charge(NamedTuple):
    """What a house rule adds to a seat's score. A bonus is negative."""

    seat: int
    rule: str
    amount: int
    by: int  # whose turn brought it about
    tile: Tile | None = None


class Turn(NamedTuple):
    seat: int
    phase: Phase
    older_melds: tuple[Meld, ...] = ()  # the table as the turn found it
    was_open: bool = False  # its player had opened in an earlier turn
    taken: Tile | None = None
    gave_back: bool = False
    placed: Tiles = ()  # from the rack to the table
    freed_okeys: int = 0  # from the table to the rack
    laid_value: int = 0
    laid_pairs: int = 0
    before_last: "tuple[Turn, tuple[Meld, ...]] | None" = None  # what `undo` goes back to
    lay_offs: tuple[LayOff, ...] = ()
    swapped_from: tuple[int, ...] = ()  # who had put each freed okey on the table


class Board(NamedTuple):
    """Tuples of four are in seat order."""

    rules: Rules
    indicator: Tile
    okey: Tile
    turn: Turn
    stock: int
    rack_sizes: tuple[int, ...]
    melds: tuple[Meld, ...] = ()
    owners: tuple[int, ...] = ()  # who laid each of `melds`
    pockets: tuple[Tiles, ...] = ((), (), (), ())
    openings: tuple[Opening | None, ...] = (None, None, None, None)
    fouls: tuple[Sequence[Foul], ...] = ((), (), (), ())
    history: Sequence[Sighting] = ()
    edition: Edition = edition_now()
    charges: tuple[Charge, ...] = ()
    okeys_laid_off: tuple[LayOff, ...] = ()  # in earlier turns


class SeatView(NamedTuple):
    """All that one seat may know."""

    seat: int
    rack: Tiles
    board: Board


def next_seat(seat: int) -> int:
    return (seat + 1) % len(SEATS)


def previous_seat(seat: int) -> int:
    return (seat - 1) % len(SEATS)


def partner_of(seat: int, rules: Rules) -> int | None:
    return (seat + 2) % len(SEATS) if rules.partners else None


def replaced(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def needed_to_open(board: Board, seat: int, kind: OpeningKind) -> int:
    """The points, or the pairs, with which `seat` opens."""
    needed = board.edition.opening_value if kind == "melds" else board.edition.opening_pairs
    if board.rules.raising:
        spared = (seat, None if board.rules.raising_partner else partner_of(seat, board.rules))
        for other, opening in enumerate(board.openings):
            if opening and opening.kind == kind and other not in spared:
                needed = max(needed, opening.size + 1)
    return needed


def is_from_hand(board: Board) -> bool:
    """Whether the player on turn has put all but the last tile into runs and sets of their own."""
    turn = board.turn
    return (
        not turn.was_open
        and not turn.laid_pairs
        and board.rack_sizes[turn.seat] <= 1
        and board.melds[: len(turn.older_melds)] == turn.older_melds
        and may_go_out_from_hand(board, turn.seat)
    )


def may_go_out_from_hand(board: Board, seat: int) -> bool:
    """As far as the others' openings decide it."""
    return not (board.rules.strict_from_hand and any(replaced(board.openings, seat, None)))


def must_wait(board: Board) -> bool:
    """Whether an opening in this turn would still allow no lay-off or swap."""
    return board.rules.wait_to_lay_off and not board.turn.was_open


def lay_offs_left(board: Board, meld: int, end: End) -> int | None:
    """How many more tiles this turn may add at that end. None if no rule limits them."""
    if not board.rules.lay_off_limit or board.melds[meld].kind != "run":
        return None
    used = sum((one.meld, one.end) == (meld, end) for one in board.turn.lay_offs)
    return LAY_OFFS_AN_END - used


def closed_ends(board: Board, meld: int) -> tuple[End, ...]:
    """The ends of a run that have had all that this turn may add."""
    return tuple(end for end in ENDS if lay_offs_left(board, meld, end) == 0)


def is_voided(board: Board) -> bool:
    """Whether the turn's discard voids the hand, unless it finishes."""
    return board.rules.four_pairs_void and all(
        opening and opening.kind == "pairs" for opening in board.openings
    )
