"""The entries that end a hand and a match. Scores and results are worked out only here."""

from typing import cast

from game.engine.hand import Hand
from game.engine.scoring import finish_of, penalties
from game.match.entries import Entry, Finish, HandEnd, MatchEnd, Outcome, Proof, Result
from game.match.state import MatchState, totals_of
from ratings.points import places, rating_changes


def ending(state: MatchState, hand: Hand, now: float) -> list[Entry]:
    """For the move that has just finished `hand`."""
    result = hand_result(hand, state.proof)
    scores = [penalty["total"] for penalty in result["penalties"]]
    entries: list[Entry] = [HandEnd(scores, result)]
    if state.hand_number == state.options.hands:
        entries.append(_match_end(state, totals_of([*state.sheet, scores]), now))
    return entries


def hand_result(hand: Hand, proof: Proof) -> Result:
    """What everyone is shown of a finished hand."""
    finish = finish_of(hand.board)
    return {
        "finish": finish and cast(Finish, finish._asdict() | {"multiplier": finish.multiplier}),
        "penalties": [
            {"role": p.role, "base": p.base, "factor": p.factor, "fouls": p.fouls, "total": p.total}
            for p in penalties(hand)
        ],
        "okey": hand.board.okey,
        "racks": hand.racks,
        "proof": proof,
    }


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
