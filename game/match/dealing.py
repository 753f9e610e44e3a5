"""The entries that commit to a deal, take the players' shares in it, and deal it."""

import secrets
from collections.abc import Sequence
from typing import Any

from config.lib.refusal import Refusal
from game.engine.board import SEATS, next_seat
from game.engine.deal import commitment_to, deal_from, new_secret
from game.engine.proof import is_nonce
from game.engine.record import deal_json
from game.engine.refusal import Code
from game.engine.rules import edition_now
from game.match import missed
from game.match.entries import Deal, Entry, Nonce, Open, Ready
from game.match.state import MatchState

NONCES_A_DEAL = 50  # for each player, so that nobody can grow a log without end


def first_entry() -> Entry:
    """Commits to the first deal before anyone can send a nonce, and draws its starter by lot."""
    return Open(new_secret(), secrets.choice(SEATS))


def give_nonce(state: MatchState, player: int, message: dict[str, Any]) -> list[Entry]:
    deal, value = state.next_deal, message.get("value")
    if state.options.shared:
        raise Refusal("no_nonces")
    if message.get("commitment") not in (None, commitment_to(deal.secret)):
        raise Refusal("stale")
    if state.seats:
        state.held_seat(player)
    if not is_nonce(value):
        raise Refusal(Code.MALFORMED, field="value")
    if deal.nonces.get(player) == value:
        return []
    if deal.nonces_sent.get(player, 0) >= NONCES_A_DEAL:
        raise Refusal("too_many_nonces")
    return [Nonce(player, value)]


def deal_entry(state: MatchState, players: Sequence[int | None], now: float) -> Entry:
    secret, starter = state.next_deal.secret, state.next_deal.starter
    nonces = [state.next_deal.nonces.get(player, "") if player else "" for player in players]
    deal = deal_from(secret, nonces, starter)
    numbers = edition_now()._asdict()
    return Deal(
        at=now,
        rules_version=numbers.pop("version"),
        numbers=numbers,
        **deal_json(deal),
        proof={"commitment": commitment_to(secret), "secret": secret, "nonces": nonces},
        next={"secret": _secret_after(state), "starter": next_seat(deal.starter)},
        timeouts=[seat.timeouts for seat in state.seats] or [0] * len(SEATS),
        excused=[number for number, seat in enumerate(state.seats) if seat.is_excused] or None,
        missed=missed.of_last_hand(state),
    )


def _secret_after(state: MatchState) -> str:
    """For the hand after the one that is being dealt."""
    fixed = state.options.shared.secrets[state.hand_number + 1 :] if state.options.shared else ()
    return fixed[0] if fixed else new_secret()


def mark_ready(state: MatchState, player: int | None) -> list[Entry]:
    seat = state.held_seat(player)
    if not state.running_hand().is_over:
        raise Refusal("hand_in_play")
    return [] if state.seats[seat].ready else [Ready(seat)]
