"""The outbox: a round's row waits until it has ended, and these queries find whose turn it is."""

from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from config.lib import site_time
from game.storage.models import Match
from lobby.tournaments import rounds, sides, timing, ushering
from lobby.tournaments.models import Board, Round, Tournament

_unended = Round.objects.filter(ended_at=None)


def rounds_played_out() -> QuerySet[Round]:
    """Those whose matches have all ended, and that wait for their scores."""
    unfinished = Q(match=None) | Q(match__status=Match.Status.RUNNING)
    boards = Board.objects.filter(unfinished, round=OuterRef("pk"))
    return _unended.filter(~Exists(boards), status=Round.Status.RUNNING)


def rest_of_break(within: float) -> float:
    """Seconds until the next break ends, if that is so soon, or else 0."""
    now = site_time.now()
    ending = _unended.filter(status=Round.Status.COMING, due_at__range=(now, now + within))
    return (ending.aggregate(first=Min("due_at"))["first"] or now) - now


def tournaments_due() -> set[int]:
    """It only reads, so that a sweep with nothing to do takes no lock."""
    if not _unended.exists():
        return set()
    now, clock = timezone.now(), site_time.now()
    waiting = Q(tournament__status=Tournament.Status.WAITING)
    to_call = Q(tournament__starts_at__lte=now + timing.CALL, tournament__is_called=False)
    to_call_off = Q(tournament__starts_at__lte=now - timing.GRACE) | Q(
        Q(tournament__created_at__lte=now - timing.UNSTARTED)
        | Q(tournament__maker__is_deleted=True),
        tournament__starts_at=None,
    )
    # Further off than a break is long, it is from before the clock was set back.
    beyond = F("tournament__break_seconds") + clock + site_time.SLACK_SECONDS
    after_break = Q(Q(due_at__lte=clock) | Q(due_at__gt=beyond), status=Round.Status.COMING)
    parked = Q(match__status=Match.Status.RUNNING, match__parked_at__lt=now - timing.PARKED)
    due = _unended.filter(
        Q(tournament__status=Tournament.Status.FINISHED)
        | (waiting & (to_call | to_call_off))
        | after_break
        | Exists(Board.objects.filter(Q(match=None) | parked, round=OuterRef("pk")))
        | Q(pk__in=rounds_played_out())
    )
    found = set(due.values_list("tournament", flat=True))
    found.update(ushering.now_free().values_list("entrant__tournament", flat=True))
    watched = Q(status=Round.Status.RUNNING) | Q(waiting, tournament__starts_at__lte=now)
    for round in _unended.filter(watched).select_related("tournament"):
        if _has_enough(round.tournament) or rounds.is_out_of_time(round.tournament, round):
            found.add(round.tournament_id)
    return found


def _has_enough(tournament: Tournament) -> bool:
    is_waiting = tournament.status == Tournament.Status.WAITING
    return is_waiting and sides.may_play(tournament).count() >= sides.entrants_needed(tournament)
