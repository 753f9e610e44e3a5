"""“I'm in, who's coming?”"""

import math

from django.db import transaction

from config.lib import site_time
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game.storage.models import Match
from lobby.clubs import limits, notices
from lobby.clubs.access import check_member, lock_club
from lobby.clubs.models import Club
from lobby.friends.relations import kept_apart_from
from lobby.notices.signals import alerted
from lobby.tables.models import Seat
from ratings.accounts.models import Player
from ratings.accounts.suspension import hold_active


@retry_deadlocks
@transaction.atomic
def call(club: Club, caller: Player) -> None:
    """It does not say whom it reached, since that would tell of a block."""
    caller = hold_active(caller.pk)
    club = lock_club(club)
    check_member(club.pk, caller.pk)
    if seconds := seconds_to_wait(club, caller.pk):
        raise Refusal("called_lately", seconds_left=seconds, minutes=math.ceil(seconds / 60))
    now = site_time.now()
    Club.objects.filter(pk=club.pk).update(called_at=now)
    club.memberships.filter(player=caller).update(called_at=now)
    willing = club.memberships.filter(wants_calls=True, player__is_active=True)
    called = set(willing.values_list("player", flat=True)) - kept_apart_from(caller.pk)
    seats = Seat.objects.filter(player__in=called)
    busy = seats.filter(table__club=club) | seats.filter(table__match__status=Match.Status.RUNNING)
    called -= {caller.pk, *busy.values_list("player", flat=True)}
    until = now + limits.CALL_STANDS_SECONDS
    facts = notices.tell(club, called, notices.CALL, by=caller.username, until=until)
    alerted.send(Club, player_ids=called, kind=notices.CALL, facts=facts)


def seconds_to_wait(club: Club, player_id: int) -> int:
    own = club.memberships.filter(player=player_id).values_list("called_at", flat=True).first()
    calls = (club.called_at, limits.CLUB_CALL_SECONDS), (own or 0, limits.MEMBER_CALL_SECONDS)
    now = site_time.now()
    # A call that lies ahead is from before the clock was set back.
    waits = (at + rest - now for at, rest in calls if at < now + site_time.SLACK_SECONDS)
    return max(0, math.ceil(max(waits, default=0)))


def set_wish(club: Club, player: Player, wants_calls: bool) -> None:
    if not club.memberships.filter(player=player).update(wants_calls=wants_calls):
        raise Refusal("members_only")
