"""The HTTP API for tables. Each change answers with where the caller now sits."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import SAFE_METHODS, AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from lobby import hosting, matchmaking, seating
from lobby import serializers as shapes
from lobby.cards import card_of
from lobby.changes import find_table
from lobby.listing import Selection
from lobby.models import Seat
from lobby.presence import note_sign_of_life
from lobby.refusals import LobbyRefusal
from ratings.models import Player
from ratings.permissions import MayPlay
from ratings.schema import errors

Handler = TypeVar("Handler", bound=Callable[..., Any])


def _change(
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
        if request.user.is_authenticated:
            note_sign_of_life([self.player.pk])

    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)

    def place(self, status: int = 200) -> Response:
        seats = Seat.objects.filter(player=self.player)
        code, number = seats.values_list("table__match__code", "number").first() or (None, None)
        return Response({"id": code, "seat": number}, status)


class TablesView(LobbyView):
    @extend_schema(
        operation_id="list_tables",
        parameters=[shapes.ListQuery],
        responses={200: shapes.TablePage, **errors(400, 401, 403)},
        tags=["tables"],
    )
    def get(self, request: Request) -> Response:
        """The public tables: those with a free seat first, then the newest."""
        selection = Selection(**shapes.ListQuery.read(request.query_params))
        found = selection.fetch()

        def link(step: int, exists: bool) -> str | None:
            url = request.build_absolute_uri()
            return replace_query_param(url, "page", selection.page + step) if exists else None

        has_next = found["count"] > selection.span.stop
        return Response(
            {"next": link(1, has_next), "previous": link(-1, selection.page > 1)} | found
        )

    @_change("open_table", shapes.TableOptions, 201)
    def post(self, request: Request) -> Response:
        """Opens a table, with you as its owner at seat 0."""
        seating.open_table(self.player, seating.Options(**shapes.TableOptions.read(request.data)))
        return self.place(201)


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
            raise LobbyRefusal("no_such_table")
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
    @_change("sit", shapes.SeatWish)
    def post(self, request: Request, code: str) -> Response:
        """Sits down or changes seat. In a running match, takes over a fled seat."""
        seating.sit(find_table(code), self.player, shapes.SeatWish.read(request.data)["seat"])
        return self.place()


class LeaveView(LobbyView):
    @_change("leave", shapes.Departure)
    def post(self, request: Request, code: str) -> Response:
        """Gives up your seat. In a running rated match, this is fleeing."""
        seating.leave(find_table(code), self.player, **shapes.Departure.read(request.data))
        return self.place()


class BotsView(LobbyView):
    @_change("seat_bot", shapes.BotChoice)
    def post(self, request: Request, code: str) -> Response:
        """Owner only: seats a bot, or changes its level. The match will be practice."""
        choice = shapes.BotChoice.read(request.data)
        hosting.seat_bot(find_table(code), self.player, choice["seat"], choice["level"])
        return self.place()


class RemoveView(LobbyView):
    @_change("clear_seat", shapes.SeatNumber)
    def post(self, request: Request, code: str) -> Response:
        """Owner only: clears a seat. A person who is removed cannot sit at this table again."""
        hosting.remove(find_table(code), self.player, shapes.SeatNumber.read(request.data)["seat"])
        return self.place()


class MinimumRatingView(LobbyView):
    @_change("set_min_rating", shapes.MinimumRating)
    def post(self, request: Request, code: str) -> Response:
        """Owner only: sets the rating that newcomers need, or lifts it with null."""
        minimum = shapes.MinimumRating.read(request.data)["min_rating"]
        hosting.set_min_rating(find_table(code), self.player, minimum)
        return self.place()


class StartView(LobbyView):
    @_change("start")
    def post(self, request: Request, code: str) -> Response:
        """Owner only: starts the match, once four seats are filled."""
        hosting.start(find_table(code), self.player)
        return self.place()


class RematchView(LobbyView):
    @_change("rematch")
    def post(self, request: Request, code: str) -> Response:
        """After a match: opens a table with the same seats and options, or sits down at it."""
        matchmaking.rematch(find_table(code), self.player)
        return self.place()


class QuickPlayView(LobbyView):
    @_change("quick_play", shapes.Wishes)
    def post(self, request: Request) -> Response:
        """Sits down at the best open table, or opens one."""
        matchmaking.quick_play(self.player, **shapes.Wishes.read(request.data))
        return self.place()


class PracticeView(LobbyView):
    @_change("practice", shapes.PracticeChoice, 201)
    def post(self, request: Request) -> Response:
        """Starts a practice match against three bots."""
        level = shapes.PracticeChoice.read(request.data)["level"]
        with transaction.atomic():
            hosting.start(matchmaking.open_practice(self.player, level), self.player)
        return self.place(201)
