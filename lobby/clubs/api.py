"""The HTTP API for clubs. A change answers with what the caller now is to the club."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.api_errors import errors
from config.lib.refusal import Refusal
from lobby.clubs import calling, evenings, joining, leaving, roles, running, standings, tables
from lobby.clubs import serializers as shapes
from lobby.clubs.access import club_by_code, find_club, is_member
from lobby.clubs.calendar import evening_named, season_named
from lobby.clubs.models import Club, Role, new_key
from lobby.clubs.reading import clubs_for, standing_in, state_of
from lobby.clubs.signals import details_sought
from lobby.tables.api import Handler, LobbyView, changes_a_seat
from lobby.tables.serializers import Shape
from ratings.accounts.models import Player


def _shows(name: str, shape: Any, **more: Any) -> Callable[[Handler], Handler]:
    responses = {200: shape, **errors(400, 401, 403, 404)}
    return extend_schema(operation_id=name, responses=responses, tags=["clubs"], **more)


def _changes(
    name: str, takes: type[Shape] | None = None, status: int = 200
) -> Callable[[Handler], Handler]:
    responses = {status: shapes.ClubStanding, **errors(400, 401, 403, 404, 409, 429)}
    return extend_schema(operation_id=name, request=takes, responses=responses, tags=["clubs"])


def _player_named(username: str) -> Player:
    player = Player.objects.named(username).first()
    if player is None:
        raise Refusal("no_such_member")
    return player


class _ClubView(LobbyView):
    @property
    def club(self) -> Club:
        return find_club(self.kwargs["id"], self.request.user.pk)

    @property
    def other(self) -> Player:
        return _player_named(shapes.MemberName.read(self.request.data)["username"])

    def standing(self, code: str, status: int = 200) -> Response:
        club = club_by_code(code)
        role = standing_in(club, self.player.pk) if club else "none"
        key = club.key if club and is_member(club.pk, self.player.pk) else None
        return Response({"id": code, "role": role, "key": key}, status)


class ClubsView(_ClubView):
    @_shows("list_clubs", shapes.ClubLists, parameters=[shapes.ClubSearch])
    def get(self, request: Request) -> Response:
        """Your clubs, and the largest listed ones that have `q` in their names."""
        search = shapes.ClubSearch.read(request.query_params)["q"]
        return Response(clubs_for(request.user.pk, search))

    @_changes("found_club", shapes.ClubName, 201)
    def post(self, request: Request) -> Response:
        """Founds an unlisted club, with you as its owner."""
        roles.check_may_own(self.player)  # First, since no other name would help them.
        club = running.found(self.player, **shapes.ClubName.read(request.data))
        return self.standing(club.code, 201)


class ClubView(_ClubView):
    @_shows("get_club", shapes.ClubDetails)
    def get(self, request: Request, id: str) -> Response:
        """For its members, or for anyone if it is listed."""
        club, viewer_id, season = self.club, request.user.pk, standings.this_season()
        details = state_of(club, viewer_id) | {
            "season": season,
            "standings": standings.standings_of(club, season),
            "evening": evenings.latest_evening(club),
        }
        answers: list[tuple[Any, Any]] = details_sought.send(Club, club=club, viewer_id=viewer_id)
        for _receiver, more in answers:
            details |= more or {}
        return Response(details)


class SeasonsView(_ClubView):
    @_shows("list_club_seasons", shapes.PastSeason(many=True))
    def get(self, request: Request, id: str) -> Response:
        """Past seasons and their winners, the latest first."""
        return Response(standings.past_seasons(self.club))


class SeasonView(_ClubView):
    @_shows("get_club_season", shapes.ClubSeason)
    def get(self, request: Request, id: str, month: str) -> Response:
        """The standings of a month, such as `2027-01`."""
        club, season = self.club, season_named(month)
        return Response({"season": season, "standings": standings.standings_of(club, season)})


class EveningView(_ClubView):
    @_shows("get_club_evening", shapes.ClubEvening)
    def get(self, request: Request, id: str, date: str) -> Response:
        """The score sheet of the evening that began on a date, such as `2027-01-31`."""
        return Response(evenings.sheet_of(self.club, evening_named(date)))


class JoinView(_ClubView):
    @_changes("join_club", shapes.ClubKey)
    def post(self, request: Request, id: str) -> Response:
        """Joins by the link's key. If you must be admitted first, your role is `asking`."""
        joining.join(id, self.player, **shapes.ClubKey.read(request.data))
        return self.standing(id)


class LeaveView(_ClubView):
    @_changes("leave_club")
    def post(self, request: Request, id: str) -> Response:
        """Leaves, or withdraws your request. The last member's leaving closes the club."""
        club = club_by_code(id)
        leaving.leave(
            club if club and joining.is_asking(club, self.player.pk) else self.club, self.player
        )
        return self.standing(id)


class SitView(_ClubView):
    @changes_a_seat("sit_in_club", shapes.ClubSeatWish)
    def post(self, request: Request, id: str) -> Response:
        """Sits down at the club's fullest waiting table that has its rules, or opens one."""
        tables.sit(self.club, self.player, **shapes.ClubSeatWish.read(request.data))
        return self.place()


class CallView(_ClubView):
    @_changes("call_club")
    def post(self, request: Request, id: str) -> Response:
        """Tells the members who want to know that you are in."""
        calling.call(self.club, self.player)
        return self.standing(id)


class AlertsView(_ClubView):
    @_changes("set_club_alerts", shapes.CallWish)
    def post(self, request: Request, id: str) -> Response:
        """Says whether you want to hear other members' calls."""
        calling.set_wish(self.club, self.player, **shapes.CallWish.read(request.data))
        return self.standing(id)


class AdmitView(_ClubView):
    @_changes("admit_to_club", shapes.MemberName)
    def post(self, request: Request, id: str) -> Response:
        """Owner and helpers: admits someone who asks to join."""
        joining.admit(self.club, self.player, self.other)
        return self.standing(id)


class RemoveView(_ClubView):
    @_changes("remove_from_club", shapes.MemberName)
    def post(self, request: Request, id: str) -> Response:
        """Owner and helpers: removes a member, or turns down a request."""
        leaving.remove(self.club, self.player, self.other)
        return self.standing(id)


class RoleView(_ClubView):
    @_changes("set_club_role", shapes.MemberRole)
    def post(self, request: Request, id: str) -> Response:
        """Owner only: makes a member a helper, or a helper a member."""
        club, role = self.club, shapes.MemberRole.read(request.data)["role"]
        roles.set_role(club, self.player, self.other, role)
        return self.standing(id)


class HandOverView(_ClubView):
    @_changes("hand_over_club", shapes.MemberName)
    def post(self, request: Request, id: str) -> Response:
        """Owner only: gives the club to a member. You become a helper."""
        roles.set_role(self.club, self.player, self.other, Role.OWNER)
        return self.standing(id)


class NewKeyView(_ClubView):
    @_changes("replace_club_key")
    def post(self, request: Request, id: str) -> Response:
        """Owner only: replaces the link. The old one stops working."""
        running.change(self.club, self.player, key=new_key())
        return self.standing(id)


class SettingsView(_ClubView):
    @_changes("change_club", shapes.ClubSettings)
    def post(self, request: Request, id: str) -> Response:
        """Owner only: changes what is given."""
        running.change(self.club, self.player, **shapes.ClubSettings.read(request.data))
        return self.standing(id)


class RulesView(_ClubView):
    @_changes("set_club_rules", shapes.ClubRules)
    def post(self, request: Request, id: str) -> Response:
        """Owner only: sets all the options of the tables that `sit` opens."""
        running.change(self.club, self.player, options=shapes.ClubRules.read(request.data))
        return self.standing(id)


class CloseView(_ClubView):
    @_changes("close_club")
    def post(self, request: Request, id: str) -> Response:
        """Owner only: deletes the club and its standings. Running matches go on."""
        leaving.close(self.club, self.player)
        return self.standing(id)
