"""The entries for a move, by a person, a bot or the clock, and for what that move ends."""

from typing import Any, Literal

from config.lib.refusal import Refusal
from game.engine.actions import Action, action_json, parse_action
from game.engine.hand import Hand, play, view_of
from game.engine.refusal import Code
from game.engine.scoring import finish_of, penalties
from game.engine.timeout import complete_turn
from game.match.seating import come_back
from game.match.state import Entry, MatchState, totals_of
from ratings.points import places, rating_changes

Mover = Literal["player", "bot", "clock"]

TIMEOUTS_TO_ABSENCE = 3


def play_message(
    state: MatchState, player: int | None, message: dict[str, Any], now: float
) -> list[Entry]:
    """A person's move, as their socket sent it."""
    seq = message.get("seq")
    if type(seq) is int and not state.moved_seq <= seq <= state.seq:
        raise Refusal("stale")
    action = parse_action(message)
    if type(seq) is not int:
        raise Refusal(Code.MALFORMED, field="seq")
    seat = state.held_seat(player)
    _, entries = play_action(state, state.running_hand(), action, seat, "player", now)
    return come_back(state, player) + entries


def play_action(
    state: MatchState, hand: Hand, action: Action, seat: int, by: Mover, now: float
) -> tuple[Hand, list[Entry]]:
    """The one way in which a hand moves on."""
    hand = play(hand, seat, action)
    entries = [Entry("move", {"at": now, "seat": seat, "by": by, "action": action_json(action)})]
    return hand, entries + _ending(state, hand, now) if hand.is_over else entries


def time_out(state: MatchState, now: float) -> list[Entry]:
    """Completes the turn at the least cost to its player."""
    hand, drawn = state.running_hand(), state.drawn
    seat = hand.board.turn.seat
    entries: list[Entry] = []
    holder = state.seats[seat]
    if holder.bot is None and holder.timeouts + 1 >= TIMEOUTS_TO_ABSENCE:
        entries.append(Entry("away", {"seat": seat, "since": now}))
    while hand.board.turn.seat == seat and not hand.is_over:
        action = complete_turn(view_of(hand, seat), drawn)
        if action.do == "draw":
            drawn = hand.stock[0]
        hand, played = play_action(state, hand, action, seat, "clock", now)
        entries += played
    return entries


def hand_result(hand: Hand, proof: dict[str, Any]) -> dict[str, Any]:
    """What everyone is shown of a finished hand."""
    finish = finish_of(hand.board)
    return {
        "finish": finish and finish._asdict() | {"multiplier": finish.multiplier},
        "penalties": [
            {"role": p.role, "base": p.base, "factor": p.factor, "fouls": p.fouls, "total": p.total}
            for p in penalties(hand)
        ],
        "okey": hand.board.okey,
        "racks": hand.racks,
        "proof": proof,
    }


def _ending(state: MatchState, hand: Hand, now: float) -> list[Entry]:
    result = hand_result(hand, state.proof)
    scores = [penalty["total"] for penalty in result["penalties"]]
    entries = [Entry("hand_end", {"scores": scores, "result": result})]
    if state.hand_number == state.options.hands:
        entries.append(_match_end(state, totals_of([*state.sheet, scores]), now))
    return entries


def _match_end(state: MatchState, totals: list[int], now: float) -> Entry:
    hands, partners = state.options.hands, state.options.rules.partners
    rated_players = [seat.player if state.rated else None for seat in state.seats]
    changes = zip(rated_players, rating_changes(hands, totals, partners), strict=True)
    outcome = {
        "void": False,
        "places": places(totals, partners),
        "changes": [change if player else None for player, change in changes],
    }
    data = {"at": now, "outcome": outcome, "totals": totals, "rated_players": rated_players}
    return Entry("match_end", data)
