"""The view that sockets get. It is built up from public facts; only `rack` is added for a seat."""

from functools import lru_cache
from typing import Any

import orjson

from game.engine.board import (
    SEATS,
    Board,
    Opening,
    Turn,
    closed_ends,
    is_voided,
    may_go_out_from_hand,
    needed_to_open,
    replaced,
)
from game.engine.charges import costs_of
from game.engine.legality import legal_kinds, refusal_of
from game.engine.melds import (
    End,
    Meld,
    lay_offs_besides,
    open_ends,
    playable_tiles,
    swaps,
    wild_in_pairs,
)
from game.engine.rules import BIG_OPENING
from game.engine.scoring import is_void
from game.engine.tiles import Tile, Tiles, in_order
from game.engine.trail import latest
from game.match.bounds import ACTIONS_A_TURN, is_beyond_turn
from game.match.state import MatchState, Seat, totals_of
from ratings.points import FLIGHT_PENALTY

View = dict[str, Any]

FOULS_LISTED = 256  # of a seat, since each foul's event repeats the list


def public_view(state: MatchState) -> View:
    assert state.hand
    options, board = state.options, state.hand.board
    return {
        "hand": state.hand_number,
        "hands": state.hands,
        "void_hands": state.void_hands,
        **options.rules._asdict(),
        "unaided": options.unaided,
        "turn_seconds": options.turn_seconds,
        "rated": state.rated,
        "open_bots": state.open_bots,
        "friendly": state.friendly,
        "indicator": board.indicator,
        "okey": board.okey,
        "pair_wilds": wild_in_pairs(board.indicator, board.rules),
        "costs": {"foul": board.edition.foul, "flight": FLIGHT_PENALTY, **costs_of(board.rules)},
        **({"big_opening": BIG_OPENING} if board.rules.big_opening_bonus else {}),
        **({"occasion": options.occasion} if options.occasion else {}),
        **({"shared_deals": True} if options.shared else {}),
        "starter": state.starter,
        **board_changes(None, board),
        **turn_bound(state),
        **seats_view(state),
        "sheet": state.sheet,
        "sheet_names": state.sheet_names,
        "totals": totals_of(state.sheet),
        "results": [orjson.Fragment(result) for result in state.results],
        "outcome": state.outcome,
    } | ({"phase": "match_over", "legal": []} if state.outcome else {})


def turn_bound(state: MatchState) -> View:
    """What is left of `legal` once a turn has had too many actions. Before that, nothing."""
    if state.hand is None or state.turn_actions < ACTIONS_A_TURN:
        return {}
    legal = board_changes(state.hand.board, state.hand.board)["legal"]
    return {"legal": [do for do in legal if not is_beyond_turn(state, do)]}


def rack_view(state: MatchState, seat: int | None) -> Tiles:
    return () if seat is None or state.hand is None else state.hand.racks[seat]


def public_action(action: View, before: Board, board: Board) -> View:
    """A logged action, with the tile that a `take` or a `give_back` showed everyone."""
    if action["do"] in ("take", "give_back"):
        return action | {"tile": board.turn.taken or before.turn.taken}
    return action


def own_view(state: MatchState, seat: Seat) -> View:
    """What only a seat's person is told, beside the view."""
    return {
        "missed": seat.missed,
        "leaving_cost": state.leaving_cost(seat.is_excused),
        "leaves_at": state.leaves_at(seat),
    }


def board_changes(before: Board | None, board: Board) -> View:
    """The fields that may differ between two boards of a hand; with no `before`, all of them."""
    turn = board.turn
    view: View = {
        "turn": turn.seat,
        "phase": turn.phase,
        "stock": board.stock,
        "rack_sizes": board.rack_sizes,
        "laid": {"melds": turn.laid_value, "pairs": turn.laid_pairs},
        "taken": turn.taken,
        "legal": legal_kinds(board),
    }
    if before is None or board.pockets is not before.pockets:
        view["pockets"] = board.pockets
    if before is None or board.fouls is not before.fouls:
        view["fouls"] = [latest(fouls, FOULS_LISTED) for fouls in board.fouls]
        view["foul_counts"] = list(map(len, board.fouls))
    if is_void(board):
        view["charges"] = []
    elif before is None or board.charges is not before.charges:
        view["charges"] = [charge._asdict() for charge in board.charges]
    is_limited = board.rules.lay_off_limit
    if before is None or board.melds is not before.melds or (is_limited and before.turn.lay_offs):
        view["melds"] = [
            _meld_view(meld, owner, board.okey, closed_ends(board, index) if is_limited else ())
            for index, (meld, owner) in enumerate(zip(board.melds, board.owners, strict=True))
        ]
        view["playable"] = in_order(playable_tiles(board.melds, board.okey))
    if before is None or board.openings is not before.openings:
        view["openings"] = [opening and opening._asdict() for opening in board.openings]
        view["needs"] = [
            {kind: needed_to_open(board, seat, kind) for kind in ("melds", "pairs")}
            for seat in SEATS
        ]
        rules = board.rules
        if rules.strict_from_hand or rules.wait_to_lay_off or rules.four_pairs_void:
            view["opening_terms"] = [_opening_terms(board, seat) for seat in SEATS]
    return view


def _opening_terms(board: Board, seat: int) -> list[str]:
    """What the house rules would make of a seat's opening, found by trying one."""
    if board.openings[seat]:
        return []
    openings = replaced(board.openings, seat, Opening("pairs", 0))
    opened = board._replace(openings=openings, turn=Turn(seat, "play"))
    terms = {
        "no_from_hand": not may_go_out_from_hand(board, seat),
        "no_lay_off": refusal_of(opened, "lay_off") is not None,
        "pairs_void": is_voided(opened),
    }
    return [term for term, holds in terms.items() if holds]


@lru_cache(maxsize=8192)
def _meld_view(meld: Meld, owner: int, okey: Tile, closed: tuple[End, ...]) -> orjson.Fragment:
    view = {
        "kind": meld.kind,
        "tiles": meld.tiles,
        "owner": owner,
        "number": meld.number,
        "lay_offs": lay_offs_besides(meld, okey, closed),
        "ends": [end for end in open_ends(meld) if end not in closed],
        "swaps": swaps(meld, okey),
    } | ({"closed": closed} if closed else {})
    return orjson.Fragment(orjson.dumps(view).decode())


def seats_view(state: MatchState) -> View:
    return {
        "seats": [_seat_view(seat) for seat in state.seats],
        "ready": [seat.ready for seat in state.seats],
        "paused": state.paused_since is not None,
        "plays_out": state.plays_out,
        "deadline": state.deadline,
    }


def _seat_view(seat: Seat) -> View:
    if seat.player is None:
        holder = "bot" if seat.level else "free"
    elif seat.away_since is not None:
        holder = "away"
    else:
        holder = "present" if seat.servers else "offline"
    bot = seat.bot or ("account" if seat.is_bot_account else None)
    view = {"name": seat.name, "rating": seat.rating, "bot": bot, "state": holder}
    if seat.is_staff:
        return view | {"staff": True}
    return view | {"rating": None, "guest": True} if seat.is_guest else view
