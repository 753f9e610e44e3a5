"""The HTTP API for tournaments. Each change answers with the tournament as it now is."""

from collections.abc import Callable

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.api_errors import errors
from lobby.clubs.access import find_club
from lobby.tables.api import Handler, LobbyView
from lobby.tables.serializers import Shape
from lobby.tournaments import changes, reading
from lobby.tournaments import serializers as shapes
from lobby.tournaments.access import find_tournament
from lobby.tournaments.models import Tournament

_TAGS = ["tournaments"]


def changes_it(
    name: str, takes: type[Shape] | None = None, status: int = 200
) -> Callable[[Handler], Handler]:
    responses = {status: shapes.TournamentState, **errors(400, 401, 403, 404, 409, 429)}
    return extend_schema(operation_id=name, request=takes, responses=responses, tags=_TAGS)


def _by_person(row: reading.Facts) -> list[reading.Facts]:
    """A pair's two rows say the same, so that a program finds each player by their name."""
    other = {**row, "username": row["partner"], "partner": row["username"]}
    return [row, other] if row["partner"] else [row]


class _View(LobbyView):
    def find(self, id: str) -> Tournament:
        return find_tournament(id, self.request.user.pk)

    def state(self, id: str, status: int = 200) -> Response:
        viewer = self.player if self.request.user.is_authenticated else None
        state = reading.state_of(self.find(id), viewer)
        if state["status"] == Tournament.Status.RUNNING and not state["tables"]:
            state["status"] = Tournament.Status.WAITING  # for its first round's last table
        state["standings"] = [row for side in state["standings"] for row in _by_person(side)]
        return Response(state, status)


class TournamentsView(_View):
    @extend_schema(
        operation_id="list_tournaments",
        responses={200: shapes.TournamentLists, **errors(401, 403)},
        tags=_TAGS,
    )
    def get(self, request: Request) -> Response:
        """The public tournaments and your own, the running ones first."""
        own = reading.cards_of(reading.own(request.user.pk)) if request.user.pk else []
        return Response({"results": reading.cards_of(reading.public()), "own": own})

    @changes_it("make_tournament", shapes.NewTournament, 201)
    def post(self, request: Request) -> Response:
        """Makes a tournament. You are not yet entered."""
        changes.check_may_make(self.player)  # First, or they would mend a form in vain.
        wanted = shapes.NewTournament.read(request.data)
        wanted["club"] = wanted["club"] and find_club(wanted["club"], self.player.pk)
        return self.state(changes.make(self.player, **wanted).code, 201)


class TournamentView(_View):
    @extend_schema(
        operation_id="get_tournament",
        responses={200: shapes.TournamentState, **errors(401, 403, 404)},
        tags=_TAGS,
    )
    def get(self, request: Request, id: str) -> Response:
        """One tournament, with its tables and standings."""
        return self.state(id)


class JoinView(_View):
    @changes_it("join_tournament", shapes.Entry)
    def post(self, request: Request, id: str) -> Response:
        """Enters, or comes back. During a round, that is for the next one."""
        changes.join(self.find(id), self.player, **shapes.Entry.read(request.data))
        return self.state(id)


class LeaveView(_View):
    @changes_it("leave_tournament")
    def post(self, request: Request, id: str) -> Response:
        """Withdraws. A bot finishes your match, and its result stands."""
        changes.leave(self.find(id), self.player)
        return self.state(id)


class StartView(_View):
    @changes_it("start_tournament")
    def post(self, request: Request, id: str) -> Response:
        """Maker only: starts it now."""
        changes.start(self.find(id), self.player)
        return self.state(id)


class RemoveView(_View):
    @changes_it("remove_entrant", shapes.EntrantName)
    def post(self, request: Request, id: str) -> Response:
        """Maker only: removes an entrant for good."""
        changes.remove(self.find(id), self.player, **shapes.EntrantName.read(request.data))
        return self.state(id)


class EndView(_View):
    @changes_it("end_tournament")
    def post(self, request: Request, id: str) -> Response:
        """Maker only: ends it now, and its weekly series. A round in play does not count."""
        changes.end(self.find(id), self.player)
        return self.state(id)
