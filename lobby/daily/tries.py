"""A try from its start to its end, and the end of a day."""

import logging

from django.db import transaction
from django.db.models import QuerySet

from config.lib.locks import lock_until_commit, retry_deadlocks
from config.lib.refusal import Refusal
from game import services
from game.match.occasions import DAILY
from game.match.options import ONE_HAND, MatchOptions
from game.storage.models import Match, SharedDeals
from lobby.daily import days
from lobby.daily.models import LEVEL, DailyDeal, DailyTry
from lobby.tables.arranging import Contest, arrange_table
from ratings.accounts.models import Player

logger = logging.getLogger(__name__)

OPTIONS = MatchOptions(ONE_HAND)


def in_play() -> QuerySet[DailyTry]:
    return DailyTry.objects.filter(state=DailyTry.State.PLAYING)


def start(player: Player) -> Match:
    """Starts their try at today's deal, or finds the one that is under way."""
    return _start(player, days.deal_of())


@retry_deadlocks
@transaction.atomic
def _start(player: Player, deal: DailyDeal) -> Match:
    lock_until_commit(f"daily:{player.pk}")
    if theirs := deal.tries.select_related("match").filter(player=player).first():
        if theirs.state != DailyTry.State.PLAYING:
            raise Refusal("already_played")
        return theirs.match
    if not deal.deals.is_sealed:  # The clock was set back, or the time zone changed.
        raise Refusal("deal_revealed")
    contest = Contest(DAILY, deal.deals, unseated=[player.pk])
    seats: list[Player | str] = [player, LEVEL, LEVEL, LEVEL]
    match = arrange_table(seats, OPTIONS, f"daily:{deal}:{player.pk}", False, contest).match
    DailyTry.objects.create(match=match, day=deal, player=player)
    return match


def settle(match_id: int) -> None:
    """For a match that has ended. A result counts if the tiles were still hidden then."""
    ended = in_play().filter(match=match_id)
    for one in ended.select_related("match__deals"):
        match, person = one.match, one.match.participants.get()
        if match.status == Match.Status.FINISHED and match.deals and match.deals.is_sealed:
            result = {"penalty": person.total, "finished_at": match.ended_at}
            ended.update(state=DailyTry.State.FINISHED, **result)
        else:
            ended.update(state=DailyTry.State.LEFT if person.left else DailyTry.State.LAPSED)


def close_past_days() -> None:
    """Voids what is still being played of them, and only then shows their tiles."""
    today = days.today()
    for match_id in list(in_play().filter(day__lt=today).values_list("match", flat=True)):
        try:
            services.void_match(Match(pk=match_id))
        except Exception:  # Its own day stays sealed until the next run, and no other.
            logger.exception("The daily match %s could not be ended", match_id)
    past = DailyDeal.objects.filter(date__lt=today, deals__is_sealed=True)
    if done := list(past.exclude(date__in=in_play().values("day")).values_list("deals", flat=True)):
        SharedDeals.objects.filter(pk__in=done).update(is_sealed=False)
