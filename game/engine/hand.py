"""A whole hand: the public board, and the racks and stock that are hidden from it."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.actions import Action
from game.engine.board import Board, SeatView, Turn, replaced
from game.engine.deal import Deal
from game.engine.moves import move, move_again
from game.engine.rules import Edition, Rules, edition_now
from game.engine.tiles import Tiles, in_order, okey_for


class Hand(NamedTuple):
    board: Board
    racks: tuple[Tiles, ...]
    stock: Tiles

    @property
    def is_over(self) -> bool:
        return self.board.turn.phase == "hand_over"


def start_hand(deal: Deal, rules: Rules, edition: Edition | None = None) -> Hand:
    board = Board(
        rules=rules,
        indicator=deal.indicator,
        okey=okey_for(deal.indicator),
        turn=Turn(deal.starter, "play"),
        stock=len(deal.stock),
        rack_sizes=tuple(map(len, deal.racks)),
        edition=edition or edition_now(),
    )
    return Hand(board, deal.racks, deal.stock)


def play(hand: Hand, seat: int, action: Action) -> Hand:
    """The hand after a seat's action, or a Refusal."""
    return _after(hand, seat, action, move)


def play_again(hand: Hand, seat: int, action: Action) -> Hand:
    """For an action that was allowed in its day, whatever the rules allow now."""
    return _after(hand, seat, action, move_again)


def _after(
    hand: Hand, seat: int, action: Action, make: Callable[[SeatView, Action], SeatView]
) -> Hand:
    stock = hand.stock
    if action.do == "draw" and stock:
        action, stock = Action("draw", stock[0]), stock[1:]
    _, rack, board = make(SeatView(seat, hand.racks[seat], hand.board), action)
    return Hand(board, replaced(hand.racks, seat, rack), stock)


def view_of(hand: Hand, seat: int) -> SeatView:
    """The rack is sorted, so that the same tiles make the same view however they arrived."""
    return SeatView(seat, in_order(hand.racks[seat]), hand.board)
