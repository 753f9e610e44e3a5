"""What a tournament does by itself, in short steps that any process may take.

Each step locks the tournament, reads what is due from the database, and does that in one
transaction. So a step happens once, and whoever comes next goes on where a killed process stopped.
"""

import logging
import time
from contextlib import suppress

from django.db import Error, connection, transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from config.lib import site_time
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game import services
from game.storage.models import Match, Server, SharedDeals
from lobby.clubs.access import is_member
from lobby.tables import seating
from lobby.tables.changes import find_table, locked
from lobby.tournaments import results, sides, telling, timing, ushering
from lobby.tournaments.access import lock
from lobby.tournaments.draw import draw
from lobby.tournaments.models import Entrant, Round, Tournament

logger = logging.getLogger(__name__)

Status, Ending = Tournament.Status, Tournament.Ending
TABLES_A_STEP = 5
_SLOWEST_POLL_SECONDS = 0.1
_SAME_EACH_WEEK = (
    *("name", "maker_id", "club_id", "is_for_club", "is_public", "is_duplicate"),
    *("round_count", "chosen", "break_seconds", "weekly_from"),
)


def advance(tournament_id: int) -> None:
    """Takes every step that is due."""
    began = time.monotonic()
    while step(tournament_id):
        if connection.vendor == "sqlite":
            # Its waiting writers only poll, the more rarely the longer they have waited.
            time.sleep(min((time.monotonic() - began) / 2, _SLOWEST_POLL_SECONDS))
        began = time.monotonic()


def advance_after_change(tournament_id: int) -> None:
    """For a request whose own change is stored, and so must not fail."""
    try:
        advance(tournament_id)
    except (Error, Refusal) as error:
        logger.warning("Tournament %s is left to the sweep: %s", tournament_id, error)


@retry_deadlocks
@transaction.atomic
def step(tournament_id: int) -> bool:
    """Tells whether it did anything."""
    tournament = lock(tournament_id)
    round = tournament.rounds.filter(ended_at=None).select_related("deals").first()
    if round is None:
        return False
    if tournament.status == Status.FINISHED:
        return _wind_up(tournament, round)
    if tournament.status == Status.WAITING:
        return _wait(tournament, round)
    if round.status == Round.Status.RUNNING:
        return _run(tournament, round)
    if (round.due_at or 0) > site_time.now():
        return _bound_break(tournament, round)
    if sides.may_play(tournament).exists():
        begin(tournament, round)
    else:
        finish(tournament, Ending.DESERTED)
    return True


def prepare(tournament: Tournament, number: int, due_at: float | None = None) -> None:
    deals = services.share_deals(tournament.options.hands) if tournament.is_duplicate else None
    Round.objects.create(tournament=tournament, number=number, deals=deals, due_at=due_at)


def begin(tournament: Tournament, round: Round) -> None:
    tournament.status = Status.RUNNING
    tournament.save(update_fields=["status"])
    round.status, round.started_at = Round.Status.RUNNING, timezone.now()
    round.save(update_fields=["status", "started_at"])
    draw(tournament, round)
    _arrange_some(tournament, round)  # So that a small round appears all at once.
    telling.refresh_entrants(tournament)


def finish(tournament: Tournament, ending: Tournament.Ending) -> None:
    tournament.status, tournament.ending = Status.FINISHED, ending
    tournament.ended_at = timezone.now()
    tournament.save(update_fields=["status", "ending", "ended_at"])
    telling.tell_end(tournament)
    if _comes_again(tournament):
        _make_next(tournament)


def _running(round: Round) -> QuerySet[Match]:
    return Match.objects.filter(board__round=round, status=Match.Status.RUNNING).order_by("pk")


def is_out_of_time(tournament: Tournament, round: Round) -> bool:
    seconds = timing.round_seconds(tournament)
    if not round.started_at or (timezone.now() - round.started_at).total_seconds() <= seconds:
        return False
    # Time in which no server was up counts against nobody.
    up_since = Server.objects.aggregate(first=Min("up_since"))["first"]
    return up_since is not None and site_time.now() - up_since > seconds


def _overdue(tournament: Tournament, round: Round) -> Match | None:
    """One that is parked for too long, or past the round's time with people still in it."""
    overdue = Q(parked_at__lt=timezone.now() - timing.PARKED)
    if is_out_of_time(tournament, round):
        overdue |= Q(parked_at=None, participants__left=False)
    return _running(round).filter(overdue).first()


def _wait(tournament: Tournament, round: Round) -> bool:
    now, starts_at = timezone.now(), tournament.starts_at
    is_time = starts_at is not None and starts_at <= now
    if is_time and sides.may_play(tournament).count() >= sides.entrants_needed(tournament):
        begin(tournament, round)
    elif (timing.called_off_at(tournament) or now) <= now or (
        starts_at is None and tournament.maker.is_deleted
    ):
        finish(tournament, Ending.CALLED_OFF)
    elif starts_at and starts_at - timing.CALL <= now and not tournament.is_called:
        tournament.is_called = True
        tournament.save(update_fields=["is_called"])
        telling.call(tournament)
    else:
        return False
    return True


def _bound_break(tournament: Tournament, round: Round) -> bool:
    """A clock that was set back must not lengthen it."""
    latest = site_time.now() + tournament.break_seconds
    too_late = Round.objects.filter(pk=round.pk, due_at__gt=latest + site_time.SLACK_SECONDS)
    return bool(too_late.update(due_at=latest))


def _arrange_some(tournament: Tournament, round: Round) -> bool:
    boards = list(round.boards.filter(match=None).order_by("number")[:TABLES_A_STEP])
    for board in boards:
        ushering.arrange(tournament, round, board)
    return bool(boards)


def _run(tournament: Tournament, round: Round) -> bool:
    if _arrange_some(tournament, round):
        return True
    if not _running(round).exists():
        _score(tournament, round)
    elif match := _overdue(tournament, round):
        _cut_short(match)
    elif chair := ushering.now_free().filter(board__round=round).first():
        ushering.bring(chair)
    else:
        return False
    return True


def _cut_short(match: Match) -> None:
    with locked(find_table(match.code)) as table:
        if table.match.is_parked:
            services.void_match(table.match)
            return
        for person in table.match.participants.filter(left=False).order_by("pk"):
            with suppress(Refusal):  # It has ended just now.
                seating.leave(table, person.player)


def _score(tournament: Tournament, round: Round) -> None:
    results.score(tournament, round)
    _close(round, Round.Status.SCORED)
    absent = results.absentees(round)
    if round.number == tournament.round_count:
        finish(tournament, Ending.PLAYED)
        return
    Entrant.objects.filter(pk__in=[one.pk for one in absent]).update(state=Entrant.State.ABSENT)
    telling.tell(tournament, [one.player_id for one in absent], "left_out")
    prepare(tournament, round.number + 1, site_time.now() + tournament.break_seconds)
    telling.refresh_entrants(tournament)


def _wind_up(tournament: Tournament, round: Round) -> bool:
    """Its deals stay sealed until no table can play them any more."""
    if matches := list(_running(round)[:TABLES_A_STEP]):
        for match in matches:
            services.void_match(match)
    elif (
        round.started_at and not round.boards.exclude(match__status=Match.Status.FINISHED).exists()
    ):
        results.score(tournament, round)
        _close(round, Round.Status.SCORED)
    else:
        round.boards.filter(match=None).delete()
        _close(round, Round.Status.DROPPED)
    return True


def _close(round: Round, status: Round.Status) -> None:
    round.status, round.ended_at = status, timezone.now()
    round.save(update_fields=["status", "ended_at"])
    SharedDeals.objects.filter(pk=round.deals_id or 0).update(is_sealed=False)


def _comes_again(tournament: Tournament) -> bool:
    """A weekly one does, unless it was ended, nobody came, or its maker could not make it now."""
    if tournament.weekly_from is None or tournament.ending == Ending.ENDED:
        return False
    maker = tournament.maker
    if not maker.is_active or (
        tournament.is_for_club and not is_member(tournament.club_id or 0, maker.pk)
    ):
        return False
    came = tournament.entrants.filter(state=Entrant.State.ENTERED)
    return came.exists() or tournament.entrants.filter(side__isnull=False).exists()


def _make_next(last: Tournament) -> None:
    assert last.weekly_from
    assert last.starts_at
    starts_at = timing.next_week(last.weekly_from, max(last.starts_at, timezone.now()))
    fields = {name: getattr(last, name) for name in _SAME_EACH_WEEK}
    prepare(Tournament.objects.create(previous=last, starts_at=starts_at, **fields), 1)
