"""Answers what tables ask about clubs, and takes part in what happens to an account."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext

from config.lib.refusal import Refusal
from game.match.occasions import CLUB
from game.signals import access_sought
from game.storage.models import Match
from lobby.clubs import leaving, notices
from lobby.clubs.access import check_member, find_club, lock_club, may_see
from lobby.clubs.models import Applicant, Club, ClubScore, Membership, SeasonMatch
from lobby.clubs.roles import settle_ownership
from lobby.clubs.scoring import cost_of_leaving
from lobby.notices.changes import drop
from lobby.tables.models import Seat, Table
from lobby.tables.signals import club_sought, page_options_sought
from ratings.accounts.models import Player
from ratings.accounts.signals import (
    becoming_bot,
    deleting,
    exporting,
    guest_signed_up,
    suspension_changed,
)
from ratings.points import FLIGHT_PENALTY


@receiver(club_sought)
def find_own_club(code: str, player: Player, **_: Any) -> int:
    club = find_club(code, player.pk)
    check_member(club.pk, player.pk)
    return club.pk


@receiver(access_sought)
def hide_tables(match: Match, viewer_id: int | None, **_: Any) -> None:
    if match.occasion != CLUB:
        return
    club = Club.objects.filter(tables=match.pk).first()
    if club and may_see(club, viewer_id):
        return
    # They judge fair play's cases by the replays.
    staff = Player.objects.filter(pk=viewer_id or 0, is_staff=True).first()
    if not (staff and staff.has_perm("game.view_match")):
        raise Refusal("no_such_table")


@receiver(page_options_sought)
def lead_back_to_club(request: HttpRequest, table: Table, **_: Any) -> dict[str, Any] | None:
    if not (table.club and may_see(table.club, request.user.pk)):
        return None
    back = {"path": table.club.get_absolute_url(), "label": gettext("Back to the club")}
    options: dict[str, Any] = {"exit": back}
    if SeasonMatch.objects.filter(match=table.pk).exists() and not getattr(
        request.user, "is_guest", True
    ):
        text = (
            gettext(
                "Leaving costs you %(points)s in the club's standings and %(rating)s in your"
                " rating, and counts as fleeing. You cannot return to this match."
            )
            if table.match.rated
            else gettext(
                "Leaving costs you %(points)s in the club's standings, as the last place would."
                " You cannot return to this match."
            )
        )
        costs = {"points": cost_of_leaving(table.match.hands), "rating": FLIGHT_PENALTY}
        options["leaving"] = text % costs
    return options


@receiver(post_save, sender=Seat)
def forget_answered_call(instance: Seat, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw and instance.player_id and instance.table.club_id:
        drop(instance.player_id, kind=notices.CALL)


def _clubs_of(player: Player) -> QuerySet[Club]:
    """Also those at whose doors they stand. In the order of their locks."""
    inside = Membership.objects.filter(player=player).values("club")
    outside = Applicant.objects.filter(player=player).values("club")
    return Club.objects.filter(Q(pk__in=inside) | Q(pk__in=outside)).order_by("pk")


@receiver([suspension_changed, guest_signed_up])
@transaction.atomic
def settle_owners(player: Player, **_: Any) -> None:
    for club in _clubs_of(player):
        with suppress(Refusal):  # It has closed meanwhile.
            settle_ownership(lock_club(club))


@receiver([deleting, becoming_bot])
def leave_clubs(player: Player, **_: Any) -> None:
    for club in _clubs_of(player):
        with suppress(Refusal):
            leaving.leave(club, player)
    Applicant.objects.filter(player=player).delete()


@receiver(exporting)
def export_clubs(player: Player, **_: Any) -> dict[str, Any]:
    def rows(found: QuerySet[Any], **columns: str) -> list[dict[str, Any]]:
        own = found.filter(player=player).order_by("pk").values_list(*columns.values())
        return [dict(zip(columns, row, strict=True)) for row in own]

    return {
        "clubs": rows(
            Membership.objects.all(),
            id="club__code",
            name="club__name",
            role="role",
            joined_at="joined_at",
            wants_calls="wants_calls",
        ),
        "club_requests": rows(
            Applicant.objects.all(), id="club__code", asking="is_asking", refused="was_refused"
        ),
        "club_points": rows(
            ClubScore.objects.all(),
            id="counted__club__code",
            match="counted__match__code",
            points="points",
        ),
    }
