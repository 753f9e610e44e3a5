"""A running match whose log cannot be read stands still, until it can be or a player gives it up.

The server that parks it becomes its keeper, and it alone tries the log again. Otherwise servers of
two releases would park and release it in turn.
"""

import logging

from django.db import Error, transaction
from django.utils import timezone

from config.lib import site_time
from config.lib.realtime import bus
from config.lib.refusal import Refusal
from game.live import topics
from game.live.heartbeat import heartbeat
from game.match import seating
from game.match.state import MatchState
from game.match.transitions import apply
from game.signals import parking_changed
from game.storage import effects, log
from game.storage.loading import load
from game.storage.models import Match, Server
from game.storage.unreadable import Unreadable, why_stopped

logger = logging.getLogger(__name__)


def load_or_park(match_id: int) -> MatchState:
    return _load_or_park(Match.objects.filter(pk=match_id).first())


def load_or_park_all(match_ids: list[int]) -> dict[int, MatchState | Exception]:
    """Each one's state, or else what loading it raised. Only the database can fail them all."""
    matches = Match.objects.in_bulk(match_ids)
    outcomes: dict[int, MatchState | Exception] = {}
    for match_id in match_ids:
        try:
            outcomes[match_id] = _load_or_park(matches.get(match_id))
        except Error:
            raise
        except Exception as error:
            outcomes[match_id] = error
    return outcomes


def _load_or_park(match: Match | None) -> MatchState:
    if match is None:
        raise Refusal("no_such_table")
    if match.is_parked and match.keeper_id not in (None, heartbeat.server_id):
        raise why_stopped(match)
    try:
        state = load(match)  # A parked one too, so that a try which fails takes no lock.
        return _go_on(match.pk) if match.is_parked else state
    except Unreadable:
        raise (why_stopped(match) if match.parked_at else park(match.pk)) from None


@transaction.atomic
def park(match_id: int) -> Refusal:
    """Returns what its sockets are to be told. A match that is not running is left as it is."""
    match = log.lock(match_id)
    if match.status == Match.Status.RUNNING and not match.is_parked:
        match.parked_at = timezone.now()
        match.keeper = Server.objects.filter(pk=heartbeat.server_id).first()
        match.save(update_fields=["parked_at", "keeper"])
        logger.error("Match %s is parked until its log can be read", match_id)
        bus.announce(topics.match(match_id), {"parked": True})
        parking_changed.send(Match, match_id=match_id)
    return why_stopped(match)


@transaction.atomic
def _go_on(match_id: int) -> MatchState:
    match = log.lock(match_id)
    state = load(match)
    if match.is_parked:
        Match.objects.filter(pk=match_id).update(parked_at=None)
        fresh_time = seating.unpark(state, site_time.now())
        log.insert([log.Append(match_id, state.seq, [fresh_time])])
        apply(state, fresh_time)
        logger.warning("Match %s can be read again, and goes on", match_id)
        bus.announce(topics.keeper(heartbeat.server_id), {"match": match_id})
        parking_changed.send(Match, match_id=match_id)
    return state


def give_up(match: Match) -> None:
    """Makes void a parked match that the caller has locked. Its log and all ratings stay."""
    if not match.is_parked:
        raise Refusal("not_parked")
    effects.close(match, Match.Status.VOID)
    logger.warning("Match %s was given up while it was parked", match.pk)
