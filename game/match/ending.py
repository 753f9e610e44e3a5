"""The entries that end a hand and a match. Scores and results are worked out only here."""

from typing import cast

from game.engine.hand import Hand
from game.engine.scoring import Penalty, finish_of, is_void, penalties
from game.match import entries
from game.match.entries import Entry, Finish, HandEnd, MatchEnd, Outcome, Proof, Result
from game.match.state import MatchState, totals_of
from ratings.points import places, rating_changes


def ending(state: MatchState, hand: Hand, now: float) -> list[Entry]:
    """For the move that has just finished `hand`."""
    result = hand_result(hand, state.proof)
    scores = [penalty["total"] for penalty in result["penalties"]]
    ends: list[Entry] = [HandEnd(scores, result)]
    if state.hand_number == state.hands and not result.get("void"):
        ends.append(_match_end(state, totals_of([*state.sheet, scores]), now))
    return ends


def hand_result(hand: Hand, proof: Proof) -> Result:
    """What everyone is shown of a finished hand."""
    finish = finish_of(hand.board)
    result: Result = {
        "finish": finish and cast(Finish, finish._asdict() | {"multiplier": finish.multiplier}),
        "penalties": list(map(_penalty_shown, penalties(hand))),
        "okey": hand.board.okey,
        "racks": hand.racks,
        "proof": proof,
    }
    if is_void(hand.board):
        result["void"] = True
    return result


def _penalty_shown(penalty: Penalty) -> entries.Penalty:
    shown = penalty._asdict() | {"total": penalty.total}
    if penalty.charges:
        shown["charges"] = [charge._asdict() for charge in penalty.charges]
    return cast(entries.Penalty, shown)


def _match_end(state: MatchState, totals: list[int], now: float) -> MatchEnd:
    hands, partners = state.options.hands, state.options.rules.partners
    rated_players = [seat.player if state.rated else None for seat in state.seats]
    changes = zip(rated_players, rating_changes(hands, totals, partners), strict=True)
    outcome = Outcome(
        void=False,
        places=places(totals, partners),
        changes=[change if player else None for player, change in changes],
    )
    return MatchEnd(now, outcome, totals, rated_players)
