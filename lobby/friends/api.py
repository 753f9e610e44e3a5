"""The HTTP API for friends. Each change answers with how the two now stand."""

from collections.abc import Callable

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import SAFE_METHODS, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.api_errors import errors
from lobby.friends import changes
from lobby.friends.lists import lists_of
from lobby.friends.relations import relation_to
from lobby.friends.serializers import Answering, FriendLists, Parting, Relation
from lobby.tables.api import Handler, LobbyView
from ratings.accounts.models import Player
from ratings.accounts.permissions import MayPlay


def _about_one(name: str, takes: type[Answering] | None = None) -> Callable[[Handler], Handler]:
    responses = {200: Relation, **errors(400, 401, 403, 404, 409, 429)}
    return extend_schema(operation_id=name, request=takes, responses=responses, tags=["friends"])


class _OwnView(LobbyView):
    def get_permissions(self) -> list[BasePermission]:
        return [IsAuthenticated() if self.request.method in SAFE_METHODS else MayPlay()]

    def standing(self, other: Player) -> Response:
        relation = relation_to(self.player.pk, other.pk)
        return Response({"username": other.username, "relation": relation})

    def change(self, change: Callable[..., None], username: str, **how: bool) -> Response:
        other = changes.find_other(self.player, username)
        change(self.player, other, **how)
        return self.standing(other)


class FriendsView(_OwnView):
    @extend_schema(
        operation_id="list_friends",
        responses={200: FriendLists, **errors(401, 403)},
        tags=["friends"],
    )
    def get(self, request: Request) -> Response:
        """Your friends, those who are here first; requests, blocks and recent opponents."""
        return Response(lists_of(self.player.pk))


class FriendView(_OwnView):
    @_about_one("get_relation")
    def get(self, request: Request, username: str) -> Response:
        """What this player is to you."""
        return self.standing(changes.find_other(self.player, username))

    @_about_one("befriend", Answering)
    def post(self, request: Request, username: str) -> Response:
        """Accepts this player's request, or else asks them to be your friend."""
        return self.change(changes.befriend, username, **Answering.read(request.data))


class RemoveView(_OwnView):
    @_about_one("remove_friend", Parting)
    def post(self, request: Request, username: str) -> Response:
        """Ends a friendship, declines a request or withdraws your own."""
        return self.change(changes.remove, username, **Parting.read(request.data))


class BlockView(_OwnView):
    @_about_one("block")
    def post(self, request: Request, username: str) -> Response:
        """Ends all that is between you, mutes them and keeps you apart. They are not told."""
        return self.change(changes.block, username)


class UnblockView(_OwnView):
    @_about_one("unblock")
    def post(self, request: Request, username: str) -> Response:
        """Lifts your block and its mute. A friendship does not come back."""
        return self.change(changes.unblock, username)
