"""The charges and bonuses of the house rules. They are no fouls, and are never multiplied."""

from collections.abc import Iterator

from game.engine import rules
from game.engine.board import Board, Charge, OpeningKind, partner_of, previous_seat
from game.engine.melds import spot_of
from game.engine.tiles import Tile, face_of


def costs_of(chosen: rules.Rules) -> dict[str, object]:
    """By its name, what each rule that is on charges. A taken tile's is a factor."""
    costs = {
        "taken_tile_penalty": rules.TAKEN_TILE_FACTOR,
        "give_back_penalty": rules.GIVE_BACK_CHARGE,
        "okey_swap_penalty": rules.OKEY_SWAP_CHARGE,
        "big_opening_bonus": rules.BIG_OPENING_BONUS,
    }
    return {name: cost for name, cost in costs.items() if getattr(chosen, name)}


def taken_tile_charge(tile: Tile, okey: Tile, kind: OpeningKind) -> int:
    """What the thrower of `tile` pays for an opening of that kind with it."""
    return rules.TAKEN_TILE_FACTOR[kind] * face_of(tile, okey)[1]


def placer_of(board: Board, meld: int, place: int) -> int:
    """Who put the okey that lies at this place of a meld on the table."""
    where = meld, spot_of(board.melds[meld], place)
    laid_off = (*board.okeys_laid_off, *board.turn.lay_offs)
    return next((one.seat for one in laid_off if (one.meld, one.spot) == where), board.owners[meld])


def for_giving_back(board: Board) -> Iterator[Charge]:
    seat = board.turn.seat
    if board.rules.give_back_penalty:
        yield Charge(seat, "give_back_penalty", rules.GIVE_BACK_CHARGE, seat, board.turn.taken)


def at_discard(board: Board) -> Iterator[Charge]:
    """What the turn's opening and swaps come to, if its discard is made now."""
    turn, chosen, seat = board.turn, board.rules, board.turn.seat
    if turn.placed and not turn.was_open:
        opening = board.openings[seat]  # A finish from hand may have none.
        if chosen.taken_tile_penalty and turn.taken:
            amount = taken_tile_charge(turn.taken, board.okey, opening.kind if opening else "melds")
            yield Charge(previous_seat(seat), "taken_tile_penalty", amount, seat, turn.taken)
        if chosen.big_opening_bonus and opening and opening.size >= rules.BIG_OPENING[opening.kind]:
            yield Charge(seat, "big_opening_bonus", rules.BIG_OPENING_BONUS, seat)
    for placer in turn.swapped_from if chosen.okey_swap_penalty else ():
        if placer not in (seat, partner_of(seat, chosen)):
            yield Charge(placer, "okey_swap_penalty", rules.OKEY_SWAP_CHARGE, seat)
