"""Keeps the seats in step with what happens to a match or an account."""

from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.core.exceptions import ValidationError
from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext

from config.lib.realtime import bus, topics
from game.signals import match_ended, parking_changed, seat_freed, seats_sought
from game.storage.models import Match
from lobby.tables import seating, wishes
from lobby.tables.changes import announce_change, contests_of, table_of
from lobby.tables.limits import SEATS
from lobby.tables.logging_out import give_up_seats
from lobby.tables.models import Seat, Table
from lobby.tables.signals import sat_down
from lobby.tables.signs_of_life import announce_tables_of
from ratings.accounts.models import Player
from ratings.accounts.signals import (
    becoming_bot,
    deleting,
    exporting,
    guest_signed_up,
    is_seated,
    matches_sought,
    renamed_by_staff,
    suspension_changed,
)


def _tables(match_id: int) -> list[Table]:
    return list(Table.objects.select_related("match").filter(pk=match_id))


@receiver(post_save, sender=Seat)
def tell_of_new_seat(instance: Seat, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw and instance.player_id:
        sat_down.send(Table, table_id=instance.table_id, player_ids=[instance.player_id])


@receiver(seat_freed)
def free_fled_seat(match_id: int, seat: int, player_id: int | None = None, **_: Any) -> None:
    for table in _tables(match_id):
        leaver = table.match.participants.filter(player=player_id).first()
        cost = -(leaver.change or 0) if leaver else 0
        seating.unseat(table, seat, "fled" if cost else "absent", cost)


@receiver(match_ended)
def free_all_seats(match_id: int, **_: Any) -> None:
    for table in _tables(match_id):
        sitting = {seat.number: seat.player_id or seat.bot for seat in table.seats.all()}
        lineup = [sitting.get(number) for number in SEATS]
        Table.objects.filter(pk=table.pk).update(lineup=lineup, owner=None)
        table.seats.all().delete()
        announce_change(table)


@receiver(parking_changed)
def show_parking(match_id: int, **_: Any) -> None:
    for table in _tables(match_id):
        announce_change(table)


@receiver(seats_sought)
def tell_who_waits(match_id: int, **_: Any) -> dict[int, Player]:
    seats = Seat.objects.filter(table=match_id).select_related("player")
    return {seat.number: seat.player for seat in seats if seat.player}


@receiver(user_logged_in)
def carry_wish(request: HttpRequest, **_: Any) -> None:
    if address := request.POST.get("next") or request.GET.get("next"):
        wishes.grant(request, wishes.SEAT, address)


@receiver(matches_sought)
def find_matches(player_id: int, **_: Any) -> QuerySet[Match]:
    seats = Seat.objects.filter(Q(player=player_id) | Q(held_for=player_id))
    made = Table.objects.filter(maker=player_id, match__status=Match.Status.WAITING)
    theirs = [
        *seats.values_list("table", flat=True),
        *made.values_list("pk", flat=True),
        *contests_of(player_id).values_list("pk", flat=True),
        *Match.objects.filter(warm_up_of=player_id).values_list("pk", flat=True),
    ]
    return Match.objects.filter(pk__in=theirs).order_by(F("warm_up_of").asc(nulls_first=True), "pk")


@receiver(suspension_changed)
def unseat_inactive(player: Player, **_: Any) -> None:
    if not player.is_active:
        seating.leave_everywhere(player)


@receiver(user_logged_out)
def unseat_logged_out(request: HttpRequest, user: Player | None, **_: Any) -> None:
    if user is not None:
        give_up_seats(request, user)


@receiver(deleting)
def unseat_deleted(player: Player, **_: Any) -> None:
    seating.leave_everywhere(player)
    Table.removed.through.objects.filter(player=player).delete()


@receiver(exporting)
def export_table(player: Player, **_: Any) -> dict[str, Any]:
    table = table_of(player.pk)
    removed_from = Table.objects.filter(removed=player).order_by("pk")
    return {
        "table": table.match.code if table else None,
        "removed_from": list(removed_from.values_list("match__code", flat=True)),
    }


@receiver(is_seated)
def has_seat(player: Player, **_: Any) -> bool:
    return Seat.objects.filter(player=player).exists()


@receiver([guest_signed_up, renamed_by_staff])
def show_account(player: Player, **_: Any) -> None:
    # First, since a page knows its own seat on a card by the name.
    if not player.is_guest:
        bus.announce(topics.player(player.pk), {"kind": "signed_up", "name": player.username})
    theirs = Seat.objects.filter(Q(player=player) | Q(held_for=player))
    announce_tables_of(theirs.select_related("table__match"))


@receiver(becoming_bot)
def refuse_while_seated(player: Player, **_: Any) -> None:
    if Seat.objects.filter(Q(player=player) | Q(held_for=player, held_by=None)).exists():
        message = gettext("Leave your table first: a seated player cannot become a bot.")
        raise ValidationError(message, code="seated")
