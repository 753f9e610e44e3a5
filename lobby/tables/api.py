"""The HTTP API for tables. Each change answers with where the caller now sits."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import SAFE_METHODS, AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.api_errors import errors
from config.lib.refusal import Refusal
from game.services import give_up_match
from game.storage.access import check_access_by_code
from lobby.tables import matchmaking, owner, seating, wishes
from lobby.tables import serializers as shapes
from lobby.tables.cards import card_of
from lobby.tables.changes import find_table
from lobby.tables.models import Seat
from lobby.tables.signs_of_life import note_sign_of_life
from lobby.tables.succession import note_owner
from ratings.accounts.models import Player
from ratings.accounts.permissions import MayPlay

Handler = TypeVar("Handler", bound=Callable[..., Any])


def changes_a_seat(
    name: str, takes: type[shapes.Shape] | None = None, status: int = 200
) -> Callable[[Handler], Handler]:
    responses = {status: shapes.Place, **errors(400, 401, 403, 404, 409, 429)}
    return extend_schema(operation_id=name, request=takes, responses=responses, tags=["tables"])


class LobbyView(APIView):
    """Anyone may look; a change needs an account that may play."""

    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny() if self.request.method in SAFE_METHODS else MayPlay()]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        check_access_by_code(kwargs.get("code", ""), request.user.pk)
        if request.user.is_authenticated:
            note_sign_of_life([self.player.pk])
            if kwargs.get("code", "").isalnum():
                note_owner(self.player.pk, kwargs["code"])

    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)

    def place(self, status: int = 200) -> Response:
        seats = Seat.objects.filter(player=self.player)
        code, number = seats.values_list("table__match__code", "number").first() or (None, None)
        return Response({"id": code, "seat": number}, status)


class TableView(LobbyView):
    @extend_schema(
        operation_id="get_table",
        responses={200: shapes.TableCard, **errors(401, 403, 404)},
        tags=["tables"],
    )
    def get(self, request: Request, code: str) -> Response:
        """One table, also a private one."""
        card = card_of(find_table(code).pk)
        if card is None:
            raise Refusal("no_such_table")
        return Response(card)


class OwnSeatView(LobbyView):
    def get_permissions(self) -> list[BasePermission]:
        return [IsAuthenticated()]

    @extend_schema(
        operation_id="get_seat", responses={200: shapes.Place, **errors(401, 403)}, tags=["tables"]
    )
    def get(self, request: Request) -> Response:
        """Where you sit, or two nulls."""
        return self.place()


class SitView(LobbyView):
    @changes_a_seat("sit", shapes.SeatWish)
    def post(self, request: Request, code: str) -> Response:
        """Sits down or changes seat. In a running match, takes a fled seat or an open bot's."""
        table, wish = find_table(code), shapes.SeatWish.read(request.data)
        seating.sit(table, self.player, wish["seat"], wish["only_before_start"])
        return self.place()


class LeaveView(LobbyView):
    @changes_a_seat("leave", shapes.Departure)
    def post(self, request: Request, code: str) -> Response:
        """Gives up your seat. In a running rated match, this is fleeing."""
        seating.leave(find_table(code), self.player, **shapes.Departure.read(request.data))
        return self.place()


class GiveUpView(LobbyView):
    @changes_a_seat("give_up")
    def post(self, request: Request, code: str) -> Response:
        """Makes a parked match void, at no cost to anyone. Unlike leaving, it never flees."""
        give_up_match(find_table(code).match, self.player)
        return self.place()


class BotsView(LobbyView):
    @changes_a_seat("seat_bot", shapes.BotChoice)
    def post(self, request: Request, code: str) -> Response:
        """Owner only: seats a bot, or changes its level. The match will be practice."""
        choice = shapes.BotChoice.read(request.data)
        owner.seat_bot(find_table(code), self.player, choice["seat"], choice["level"])
        return self.place()


class RemoveView(LobbyView):
    @changes_a_seat("clear_seat", shapes.Removal)
    def post(self, request: Request, code: str) -> Response:
        """Owner only: clears a seat. Without `may_return`, its person cannot sit here again."""
        table, removal = find_table(code), shapes.Removal.read(request.data)
        owner.remove(table, self.player, removal.pop("seat"), **removal)
        return self.place()


class MinimumRatingView(LobbyView):
    @changes_a_seat("set_min_rating", shapes.MinimumRating)
    def post(self, request: Request, code: str) -> Response:
        """Owner only: sets the rating that newcomers need, or lifts it with null."""
        minimum = shapes.MinimumRating.read(request.data)["min_rating"]
        owner.set_min_rating(find_table(code), self.player, minimum)
        return self.place()


class StartView(LobbyView):
    @changes_a_seat("start")
    def post(self, request: Request, code: str) -> Response:
        """Owner only: starts the match, once four seats are filled."""
        owner.start(find_table(code), self.player)
        return self.place()


class RematchView(LobbyView):
    @changes_a_seat("rematch")
    def post(self, request: Request, code: str) -> Response:
        """After a match: opens a table with the same seats and options, or sits down at it."""
        matchmaking.rematch(find_table(code), self.player)
        return self.place()


class DeclineView(LobbyView):
    @changes_a_seat("decline")
    def post(self, request: Request, code: str) -> Response:
        """Declines a rematch or an invitation, and frees its seat. One that you took stays."""
        seating.decline(find_table(code), self.player)
        return self.place()


class QuickPlayView(LobbyView):
    @changes_a_seat("quick_play", shapes.QuickWishes)
    def post(self, request: Request) -> Response:
        """Sits down at the best open table, or opens one."""
        table = matchmaking.quick_play(self.player, **shapes.QuickWishes.read(request.data))
        if table.is_running and request.session.session_key:  # A token's caller opens no page.
            wishes.grant(request, wishes.GREETING, table.get_absolute_url())
        return self.place()


class PracticeView(LobbyView):
    @changes_a_seat("practice", shapes.PracticeChoice, 201)
    def post(self, request: Request) -> Response:
        """Starts a practice match against three bots."""
        choice = shapes.PracticeChoice.read(request.data)
        with transaction.atomic():
            owner.start(matchmaking.open_practice(self.player, **choice), self.player)
        return self.place(201)
