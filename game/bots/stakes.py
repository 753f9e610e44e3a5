"""What the house rules add to a lead. The network knows only the book's game."""

from collections.abc import Iterable
from typing import NamedTuple

from game.bots.chances import chance, opening_signs, swap_signs, turn_signs
from game.bots.counting import Unseen
from game.bots.features import Standing
from game.engine import rules
from game.engine.board import SEATS, Board, Charge, SeatView, partner_of
from game.engine.charges import at_discard, placer_of, taken_tile_charge
from game.engine.tiles import Tile

# The tiles that a player who waits to open is counted on to see.
_OFFERS = 4


class Stakes(NamedTuple):
    """Each is in points of lead, so a risk is negative."""

    settled: float = 0.0  # by this turn's opening and swaps
    fed: float = 0.0  # the next player may open with the discard
    exposed: float = 0.0  # an opponent may swap out an okey
    bonus_ahead: float = 0.0  # a later opening may be big


NO_STAKES = Stakes()


def has_stakes(chosen: rules.Rules) -> bool:
    return chosen.taken_tile_penalty or chosen.okey_swap_penalty or chosen.big_opening_bonus


def stakes_of(standing: Standing, discard: Tile | None) -> Stakes:
    """After this discard. With none, just before a draw from the stock."""
    view, unseen = standing.view, standing.unseen
    if not has_stakes(view.board.rules):
        return NO_STAKES
    feeding = fed(view, unseen, discard) if discard else 0.0
    return Stakes(settled(view), feeding, exposed(view, unseen), _bonus_ahead(standing, discard))


def settled(view: SeatView) -> float:
    return _lead_from(view, at_discard(view.board))


def fed(view: SeatView, unseen: Unseen, discard: Tile) -> float:
    seat, _, board = view
    if not board.rules.taken_tile_penalty:
        return 0.0
    signs = opening_signs(board, seat, unseen, discard)
    by_melds = chance("melds", signs) * taken_tile_charge(discard, board.okey, "melds")
    return -by_melds - chance("pairs", signs) * taken_tile_charge(discard, board.okey, "pairs")


def exposed(view: SeatView, unseen: Unseen) -> float:
    """For the okeys that this seat's side has put on the table."""
    seat, _, board = view
    if not board.rules.okey_swap_penalty:
        return 0.0
    return -rules.OKEY_SWAP_CHARGE * sum(
        chance("swap", swap_signs(board, seat, unseen, meld, place))
        for index, meld in enumerate(board.melds)
        for place, tile in enumerate(meld.tiles)
        if tile == board.okey and worth(board, seat, placer_of(board, index, place)) < 0
    )


def lead_if_void(view: SeatView) -> float:
    """Other leads leave out the fouls and charges so far, which a void hand wipes out."""
    seat, _, board = view
    fouls = sum(worth(board, seat, other) * len(board.fouls[other]) for other in SEATS)
    return -fouls * board.edition.foul - _lead_from(view, board.charges)


def _bonus_ahead(standing: Standing, discard: Tile | None) -> float:
    (seat, _, board), odds = standing.view, standing.odds
    if odds is None or not board.rules.big_opening_bonus:
        return 0.0
    lasting = chance("turn", turn_signs(board, seat)) if discard else 1.0
    missing_out = (1 - odds.chance_of_reaching(discard, rules.BIG_OPENING)) ** _OFFERS
    return -rules.BIG_OPENING_BONUS * lasting * (1 - missing_out)


def _lead_from(view: SeatView, charges: Iterable[Charge]) -> float:
    return sum(worth(view.board, view.seat, one.seat) * one.amount for one in charges)


def worth(board: Board, seat: int, payer: int) -> float:
    """What a point of the payer's penalty adds to the seat's lead, as the network counts it."""
    if payer in (seat, partner_of(seat, board.rules)):
        return -1
    return 1 if board.rules.partners else 1 / (len(SEATS) - 1)
