"""Logging out: it gives up a waiting seat and any hold, and asks first if more is at stake."""

import asyncio
import hashlib
import secrets
from contextlib import suppress
from typing import Any

from allauth.account.views import LogoutView as PlainLogoutView
from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from config.lib.realtime import bus
from config.lib.realtime.background import wait_at_most
from config.lib.refusal import Refusal
from game.live.match_part import BesideMatch
from lobby.tables import seating
from lobby.tables.changes import table_of, table_topic
from lobby.tables.models import Table
from ratings.accounts.guests.pages import is_guest
from ratings.accounts.models import Player
from ratings.points import FLIGHT_PENALTY

_OTHER_SERVERS_SECONDS = 0.7


def _digest(session_key: str) -> str:
    return hashlib.sha256(session_key.encode()).hexdigest()


class DevicePart(BesideMatch):
    """Speaks up for its player when they log out on another device."""

    async def opened(self) -> None:
        if self.match.acting_player and not self.match.room.state.seats:
            self.socket.listen(table_topic(self.match.match_id), self._hear)

    async def _hear(self, news: bus.Message) -> None:
        if news["type"] != "logging_out" or news["player"] != self.match.acting_player:
            return
        if news["session"] != _digest(self.socket.credentials.session_key):
            await bus.publish(news["reply_to"], {})
        else:  # Now, or it would be told only that its table has closed.
            await self.socket.turn_away(Refusal("logged_out"))


async def _is_there_on_another_device(table: int, player: int, session_key: str) -> bool:
    answered, reply_to = asyncio.Event(), f"reply.{secrets.token_hex(8)}"

    async def hear(_answer: bus.Message) -> None:
        answered.set()

    bus.subscribe(reply_to, hear)
    try:
        who = {"player": player, "session": _digest(session_key)}
        await bus.publish(table_topic(table), {"type": "logging_out", "reply_to": reply_to, **who})
        if settings.REDIS_URL:
            await wait_at_most(answered, _OTHER_SERVERS_SECONDS)
    finally:
        bus.unsubscribe(reply_to, hear)
    return answered.is_set()


def give_up_seats(request: HttpRequest, player: Player) -> None:
    """It never flees, even if the match starts at this moment."""
    for held in Table.objects.select_related("match").filter(seats__held_for=player):
        with suppress(Refusal):
            seating.release(held, player)
    table = table_of(player.pk)
    if table is None or table.match.is_parked:
        return
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    ask_around = async_to_sync(_is_there_on_another_device)
    if table.is_waiting and ask_around(table.pk, player.pk, session_key):
        words = gettext("Your seat is kept, since you are at the table on another device.")
    else:
        with suppress(Refusal):
            seating.leave(table, player, only_before_start=True)
        if table_of(player.pk):
            words = gettext(
                "Your match is still going on. Log in again soon, or you will lose your seat."
            )
        else:
            words = gettext("You have logged out, and given up your seat at the table.")
    if not player.is_guest:  # who loses any seat, and was told so beforehand
        messages.info(request, words, fail_silently=True)


class LogoutView(PlainLogoutView):  # type: ignore[misc]
    """Our own forms send `ask_first`. A program's plain POST logs out at once."""

    always_asks = False

    def _match_in_play(self) -> Table | None:
        table = table_of(self.request.user.pk) if self.request.user.is_authenticated else None
        return table if table and table.is_running and not table.match.is_parked else None

    def get_template_names(self) -> Any:
        return (
            "account/guest_logout.html" if is_guest(self.request) else super().get_template_names()
        )

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        stakes = {"cost": FLIGHT_PENALTY, "minutes": max(1, round(settings.ABSENCE_SECONDS / 60))}
        return {**super().get_context_data(**kwargs), "in_play": self._match_in_play(), **stakes}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        has_stakes = is_guest(request) or self._match_in_play()
        if (self.always_asks or "ask_first" in request.POST) and has_stakes:
            return redirect("account_logout")
        response: HttpResponse = super().post(request, *args, **kwargs)
        return response
