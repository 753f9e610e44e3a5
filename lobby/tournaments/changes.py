"""What people do to a tournament. `rounds.py` has what it does by itself."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from config.lib import rates
from config.lib.allowance import Rate
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game.match.options import MatchOptions
from lobby.clubs.access import check_member, is_member
from lobby.clubs.models import Club
from lobby.notices.changes import refresh
from lobby.tables import seating
from lobby.tables.changes import contests_of
from lobby.tournaments import limits, rounds, sides, telling
from lobby.tournaments.access import lock
from lobby.tournaments.models import Entrant, Round, Tournament
from ratings.accounts.models import Player
from ratings.accounts.suspension import hold_active

_MAKING = Rate(limits.MADE_A_DAY, 24 * 3600, "making_too_fast")


@retry_deadlocks
@transaction.atomic
def make(
    maker: Player,
    name: str,
    round_count: int,
    options: MatchOptions,
    *,
    duplicate: bool = False,
    starts_at: datetime | None = None,
    club: Club | None = None,
    break_seconds: int = limits.USUAL_BREAK,
    public: bool = False,
    weekly: bool = False,
) -> Tournament:
    """From values that `serializers.NewTournament` has checked. Its maker is not entered."""
    maker = hold_active(maker.pk)
    check_may_make(maker)
    if club:
        check_member(club.pk, maker.pk)
    theirs = Tournament.objects.filter(maker=maker)
    if theirs.exclude(status=Tournament.Status.FINISHED).count() >= limits.OPEN_A_MAKER:
        raise Refusal("too_many_tournaments", most=limits.OPEN_A_MAKER)
    rates.spend_after(theirs, "created_at", _MAKING)
    tournament = Tournament.objects.create(
        name=name,
        maker=maker,
        club=club,
        is_for_club=club is not None,
        is_public=public and club is None,
        is_duplicate=duplicate,
        round_count=round_count,
        chosen=options._replace(friendly=True, auto_start=False, open_bots=False).by_name(),
        break_seconds=break_seconds,
        starts_at=starts_at,
        weekly_from=starts_at if weekly else None,
    )
    rounds.prepare(tournament, 1)
    return tournament


def check_may_make(player: Player) -> None:
    if player.is_guest:
        raise Refusal("guest_cannot_make")
    if player.is_bot:
        raise Refusal("people_only")


def refusal_of_entry(
    tournament: Tournament, player: Player, entrant: Entrant | None
) -> Refusal | None:
    if tournament.status == Tournament.Status.FINISHED:
        return Refusal("tournament_over")
    if player.is_bot:
        return Refusal("people_only")
    if tournament.is_for_club and not is_member(tournament.club_id or 0, player.pk):
        return Refusal("members_only")
    if entrant and entrant.state == Entrant.State.REMOVED:
        return Refusal("entrant_removed")
    if entrant and entrant.state == Entrant.State.ENTERED:
        return None
    if tournament.rounds.filter(number=tournament.round_count, started_at__isnull=False).exists():
        return Refusal("last_round")
    # Whoever has played keeps a row in the standings, and so a place.
    counted = tournament.entrants.filter(state=Entrant.State.ENTERED)
    counted |= tournament.entrants.filter(side__isnull=False)
    if counted.exclude(player=player).count() >= limits.ENTRANTS:
        return Refusal("tournament_full", most=limits.ENTRANTS)
    return None


@retry_deadlocks
@transaction.atomic
def join(tournament: Tournament, player: Player, partner: str | None = None) -> None:
    """Enters, or comes back. An empty `partner` takes an earlier name back, and None keeps it."""
    tournament, player = lock(tournament.pk), hold_active(player.pk)
    entrant = tournament.entrants.filter(player=player).first()
    if refusal := refusal_of_entry(tournament, player, entrant):
        raise refusal
    entrant = entrant or Entrant(tournament=tournament, player=player)
    if partner is not None:
        entrant.wish = _partner(entrant, partner) if partner else None
    entrant.state, entrant.joined_at = Entrant.State.ENTERED, timezone.now()
    entrant.save()
    telling.forget(tournament, player.pk)
    refresh([player.pk])
    if partner and entrant.wish:
        _tell_partner(tournament, player, entrant.wish)


def _tell_partner(tournament: Tournament, player: Player, partner: Player) -> None:
    """Unless they asked first, or could not enter."""
    theirs = tournament.entrants.filter(player=partner).first()
    has_asked = theirs is not None and theirs.wish_id == player.pk
    if not has_asked and not refusal_of_entry(tournament, partner, theirs):
        telling.tell_named(tournament, player, partner)


def _partner(entrant: Entrant, name: str) -> Player:
    tournament = entrant.tournament
    if not tournament.has_partners:
        raise Refusal("no_partners_here")
    other = Player.objects.named(name).filter(is_active=True, is_bot=False).first()
    if other is None or other.pk == entrant.player_id:
        raise Refusal("no_such_partner")
    if tournament.entrants.filter(player=other).values_list("side", flat=True).first() != (
        entrant.side
    ):
        raise Refusal("partner_fixed")
    return other


@retry_deadlocks
@transaction.atomic
def leave(tournament: Tournament, player: Player) -> None:
    """Withdraws. A bot finishes their match, and what it scores stands."""
    tournament = _unfinished(tournament)
    entrant = tournament.entrants.filter(player=player).first()
    if entrant is None or entrant.state == Entrant.State.REMOVED:
        raise Refusal("not_entered")
    _take_out(entrant, Entrant.State.WITHDRAWN)


@retry_deadlocks
@transaction.atomic
def remove(tournament: Tournament, by: Player, username: str) -> None:
    """For good. They are no longer ranked, and what others scored against them stands."""
    _check_maker(tournament, by)
    tournament = _unfinished(tournament)
    entrant = tournament.entrants.filter(player__in=Player.objects.named(username)).first()
    if entrant is None:
        raise Refusal("no_such_entrant")
    if entrant.state != Entrant.State.REMOVED:
        _take_out(entrant, Entrant.State.REMOVED)
        telling.tell(tournament, [entrant.player_id], "entrant_removed")


def start(tournament: Tournament, by: Player) -> None:
    """Now, also before its set time. Returns once everyone is seated."""
    _check_maker(tournament, by)
    _start(tournament)
    rounds.advance_after_change(tournament.pk)


@retry_deadlocks
@transaction.atomic
def _start(tournament: Tournament) -> None:
    tournament = _unfinished(tournament)
    if tournament.status != Tournament.Status.WAITING:
        raise Refusal("tournament_started")
    if sides.may_play(tournament).count() < (least := sides.entrants_needed(tournament)):
        raise Refusal(
            "too_few_tables" if tournament.is_duplicate else "too_few_entrants", least=least
        )
    rounds.begin(tournament, tournament.rounds.get(status=Round.Status.COMING))


def end(tournament: Tournament, by: Player) -> None:
    """Ends it early, and a weekly series with it. A round that is in play does not count."""
    _check_maker(tournament, by)
    stop(tournament)
    rounds.advance_after_change(tournament.pk)


@retry_deadlocks
@transaction.atomic
def stop(tournament: Tournament) -> None:
    """`end`, whoever asks. Its tables are stopped by `rounds.advance`, or else by the sweep."""
    rounds.finish(_unfinished(tournament), Tournament.Ending.ENDED)


@retry_deadlocks
@transaction.atomic
def unname(tournament: Tournament) -> None:
    """For staff. Its id takes the place of an unfit name."""
    tournament = lock(tournament.pk)
    tournament.name = tournament.code
    tournament.save(update_fields=["name"])
    telling.show_name(tournament)


def _check_maker(tournament: Tournament, player: Player) -> None:
    if tournament.maker_id != player.pk:
        raise Refusal("maker_only")
    if tournament.club_id:
        check_member(tournament.club_id, player.pk)


def _unfinished(tournament: Tournament) -> Tournament:
    tournament = lock(tournament.pk)
    if tournament.status == Tournament.Status.FINISHED:
        raise Refusal("tournament_over")
    return tournament


def _take_out(entrant: Entrant, state: Entrant.State) -> None:
    player = entrant.player
    for table in contests_of(player.pk).filter(match__board__round__tournament=entrant.tournament):
        # Leaving a parked match would give it up for the other three.
        if not table.match.is_parked:
            with suppress(Refusal):  # It has ended just now.
                seating.leave(table, player)
    Entrant.objects.filter(pk=entrant.pk).update(state=state)
    refresh([player.pk])
