"""Asking, accepting, parting and blocking. Each is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from config.lib import rates, site_time
from config.lib.allowance import Rate
from config.lib.locks import retry_deadlocks
from config.lib.realtime import bus, topics
from config.lib.refusal import Refusal
from lobby.chat.models import Mute
from lobby.friends import limits, signals
from lobby.friends.models import Tie
from lobby.friends.relations import between, lock_ties
from lobby.notices.changes import refresh
from lobby.notices.signals import alerted
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player

State = Tie.State
_DAY = 24 * 3600


def find_other(player: Player, name: str) -> Player:
    other = Player.objects.named(name).filter(is_active=True).first()
    if other is None:
        raise Refusal("no_such_player")
    if other.pk == player.pk:
        raise Refusal("own_name")
    return other


@retry_deadlocks
def befriend(player: Player, other: Player, *, only_answer: bool = False) -> None:
    """Accepts the other's request, or else makes one."""
    with _pair(player, other) as (own, theirs):
        if own.state == State.FRIEND:
            return
        if own.state == State.BLOCKED:
            raise Refusal("unblock_first")
        if own.player.is_bot or own.other.is_bot:
            raise Refusal("bots_have_no_friends")
        if theirs.state == State.ASKED:
            _accept(own, theirs)
        elif only_answer:
            raise Refusal("request_gone")
        elif own.state != State.ASKED:
            _ask(own, theirs)


@retry_deadlocks
def remove(
    player: Player, other: Player, *, only_answer: bool = False, only_withdraw: bool = False
) -> None:
    """Declines the other's request, withdraws one's own, or ends a friendship."""
    with _pair(player, other) as (own, theirs):
        if only_withdraw and own.state != State.ASKED:
            return
        if own.state != State.BLOCKED and (theirs.state == State.ASKED or not only_answer):
            _part(own, theirs)


@retry_deadlocks
def block(player: Player, other: Player) -> None:
    with _pair(player, other) as (own, theirs):
        if own.state != State.BLOCKED:
            if _ties(player, State.BLOCKED).count() >= limits.BLOCKS:
                raise Refusal("block_list_full", limit=limits.BLOCKS)
            _part(own, theirs)
            _set(own, State.BLOCKED)
            Mute.objects.bulk_create([Mute(player=player, muted=other)], ignore_conflicts=True)
            bus.announce(topics.player(player.pk), {"kind": "mutes"})
    signals.blocked.send(Tie, player_id=player.pk, other_id=other.pk)


@retry_deadlocks
def unblock(player: Player, other: Player) -> None:
    """A request that the block has kept out is dropped."""
    with _pair(player, other) as (own, theirs):
        if own.state == State.BLOCKED:
            _part(own, theirs)
            _set(own, State.NONE)
            Mute.objects.filter(player=player, muted=other).delete()
            bus.announce(topics.player(player.pk), {"kind": "mutes"})


def forget(player: Player, *, keep_blocks: bool = False) -> None:
    """Inside the transaction that deletes the account, or makes it a bot's."""
    lock_ties(player.pk)
    ties = Tie.objects.filter(Q(player=player) | Q(other=player))
    refresh([player.pk, *_ties(player, State.ASKED).values_list("other", flat=True)])
    (ties.exclude(state=State.BLOCKED) if keep_blocks else ties).delete()


@contextmanager
def _pair(player: Player, other: Player) -> Iterator[tuple[Tie, Tie]]:
    """A transaction with both sides as they are now, the player's first."""
    with transaction.atomic():
        active = {pk: one for pk, one in lock_players(player.pk, other.pk).items() if one.is_active}
        lock_ties(player.pk, other.pk)
        if player.pk not in active:
            raise Refusal("account_closed")
        if other.pk not in active:
            raise Refusal("no_such_player")
        stored = {tie.player_id: tie for tie in between(player.pk, other.pk)}
        own, theirs = stored.get(player.pk, Tie()), stored.get(other.pk, Tie())
        own.player = theirs.other = active[player.pk]
        own.other = theirs.player = active[other.pk]
        yield own, theirs


def _ask(own: Tie, theirs: Tie) -> None:
    """To the asker it looks the same whether they are blocked or not."""
    player, most, now = own.player, _limits_of(own.player), site_time.now()
    if not _has_room(player):
        raise Refusal("friend_list_full", limit=most.friends)
    if _ties(player, State.ASKED).count() >= most.open_requests:
        raise Refusal("too_many_open_requests", limit=most.open_requests)
    others = Tie.objects.filter(player=player).exclude(other=own.other)
    rate = Rate(most.requests_a_day, _DAY, "too_many_friend_requests")
    rates.spend_after(others, "asked_at", rate)
    unanswered = Tie.objects.filter(other=own.other, state=State.ASKED, is_noticed=True)
    own.is_noticed = (
        own.quiet_until <= now
        and theirs.state != State.BLOCKED
        and unanswered.filter(player__is_active=True).count() < limits.NOTICED_REQUESTS
    )
    own.asked_at, own.quiet_until = timezone.now(), now + limits.QUIET_DAYS * _DAY
    _set(own, State.ASKED)
    if own.is_noticed:
        refresh([own.other_id])
        facts = {"by": player.username}
        alerted.send(Tie, player_ids=[own.other_id], kind="friend_request", facts=facts)


def _accept(own: Tie, theirs: Tie) -> None:
    if not _has_room(own.player):
        raise Refusal("friend_list_full", limit=_limits_of(own.player).friends)
    if not _has_room(own.other):
        raise Refusal("their_list_full")
    theirs.quiet_until = 0  # It was welcome.
    _set(own, State.FRIEND)
    _set(theirs, State.FRIEND)
    refresh([own.player_id])


def _part(own: Tie, theirs: Tie) -> None:
    """Ends all that is between them but a block."""
    if theirs.state == State.ASKED:
        theirs.quiet_until = site_time.now() + limits.QUIET_DAYS * _DAY
    for tie in own, theirs:
        if tie.state == State.ASKED:
            refresh([tie.other_id])
        if tie.state in (State.ASKED, State.FRIEND):
            _set(tie, State.NONE)


def _set(tie: Tie, state: Tie.State) -> None:
    tie.state = state
    tie.save()


def _ties(player: Player, state: Tie.State) -> QuerySet[Tie]:
    return Tie.objects.filter(player=player, state=state, other__is_active=True)


def _limits_of(player: Player) -> limits.Limits:
    return limits.OF_GUEST if player.is_guest else limits.OF_ACCOUNT


def _has_room(player: Player) -> bool:
    return _ties(player, State.FRIEND).count() < _limits_of(player).friends
