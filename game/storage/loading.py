"""A match's state, from its log in the database."""

from django.conf import settings

from config.lib.refusal import Refusal
from game.match import seating
from game.match.duties import next_duty
from game.match.entries import Deal, Outcome
from game.match.messages import snapshot
from game.match.occasions import Shared
from game.match.state import MatchState, Options, Pace
from game.match.transitions import apply
from game.storage import log
from game.storage.models import Match
from game.storage.pacing import paced
from game.storage.unreadable import Reading


def empty_state(match: Match) -> MatchState:
    pace = Pace(
        settings.BOT_SECONDS,
        settings.PAUSE_SECONDS,
        settings.STAND_IN_SECONDS,
        settings.ABSENCE_SECONDS,
    )
    chosen = match.options
    return MatchState(
        Options(
            match.code,
            chosen.hands,
            chosen.rules,
            chosen.turn_seconds,
            pace,
            match.warm_up_of_id,
            not chosen.may_be_rated,
            chosen.unaided,
            match.occasion,
            Shared(tuple(match.deals.secrets)) if match.deals else None,
        )
    )


def load(match: Match) -> MatchState:
    """Replays the log. Finished hands' moves are passed over: their scores are logged."""
    entries = log.read_without_old_moves(match.pk)
    if not entries and not log.exists(match.pk):
        raise Refusal("no_such_table")  # It was discarded just now.
    with Reading(match.pk) as reading:
        state = empty_state(match)
        last_deal = max((seq for seq, entry in entries if isinstance(entry, Deal)), default=0)
        for seq, entry in paced(entries):
            reading.seq = state.seq + 1 if seq > last_deal else seq
            if seq != reading.seq:
                raise LookupError("an entry is missing")
            state.seq = seq - 1
            apply(state, entry)
        reading.seq = None
        # It was given up while nothing could be appended.
        if match.status == Match.Status.VOID and state.outcome is None:
            state.outcome = Outcome(void=True, places=None, changes=None)
            for seat in state.seats:
                seat.missed = ()  # A dismissal would add to a log that must stay as it is.
        _rehearse(state)
    return state


def _rehearse(state: MatchState) -> None:
    """A state can be built without complaint, and fail only when it is used."""
    next_duty(state)
    seating.resume(state, [0], up_since=0, now=0)
    snapshot(state, None, None, now=0)
