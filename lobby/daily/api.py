"""`/api/daily/`: playing today's deal, and any day's results."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.api_errors import errors
from lobby.daily import days, tries
from lobby.daily.limits import STANDINGS_A_PAGE
from lobby.daily.models import DailyTry
from lobby.daily.results import Results
from lobby.tables.api import LobbyView
from lobby.tables.serializers import Shape

_SEALED = "Until the day ends, null for all but those who have finished."


class DailyQuery(Shape):
    date = fields.DateField(required=False, help_text="Today, if it is left out.")
    page = fields.IntegerField(min_value=1, max_value=1_000_000, default=1)


class DailyTable(Shape):
    id = fields.CharField(help_text="Of the table, for its socket and its page.")


class DailyStanding(Shape):
    username = fields.CharField()
    penalty = fields.IntegerField()


class DailyBand(Shape):
    least = fields.IntegerField(allow_null=True)
    most = fields.IntegerField(allow_null=True)
    players = fields.IntegerField(help_text="With such a penalty, guests too.")


class OwnTry(DailyTable):
    state = fields.ChoiceField(DailyTry.State.values)
    penalty = fields.IntegerField(allow_null=True)
    place = fields.IntegerField(allow_null=True, help_text="Null for a guest.")


class DailyStreak(Shape):
    current = fields.IntegerField()
    longest = fields.IntegerField()


class Daily(Shape):
    date = fields.DateField()
    ends_at = fields.DateTimeField()
    commitment = fields.CharField()
    count = fields.IntegerField(help_text="Of the ranked players.")
    standings = DailyStanding(many=True, help_text=f"Lowest first, {STANDINGS_A_PAGE} a page.")
    spread = DailyBand(many=True)
    own = OwnTry(allow_null=True)
    streak = DailyStreak()
    secret = fields.CharField(allow_null=True, help_text=_SEALED)
    expert_penalty = fields.IntegerField(allow_null=True, help_text=_SEALED)
    leader_match = fields.CharField(allow_null=True, help_text=_SEALED)


class DailyView(LobbyView):
    @extend_schema(
        operation_id="get_daily_deal",
        parameters=[DailyQuery],
        responses={200: Daily, **errors(400, 401, 403, 404)},
        tags=["tables"],
    )
    def get(self, request: Request) -> Response:
        """A day's commitment and standings, and how you did."""
        query = DailyQuery.read(request.query_params.dict())
        results = Results(days.deal_of(query.get("date")), request.user.pk)
        first = (query["page"] - 1) * STANDINGS_A_PAGE
        rows = results.standings.values_list("player__username", "penalty")
        own = results.own and {
            "id": results.own.match.code,
            "state": results.own.state,
            "penalty": results.penalty,
            "place": results.place,
        }
        return Response(
            {
                "date": results.deal.date.isoformat(),
                "ends_at": results.ends_at.isoformat(),
                "commitment": results.commitment,
                "count": results.count,
                "standings": [
                    {"username": name, "penalty": penalty}
                    for name, penalty in rows[first : first + STANDINGS_A_PAGE]
                ],
                "spread": [band._asdict() for band in results.spread],
                "own": own,
                "streak": results.streak._asdict(),
                "secret": results.secret,
                "expert_penalty": results.expert_penalty,
                "leader_match": results.leader,
            }
        )

    @extend_schema(
        operation_id="play_daily_deal",
        request=None,
        responses={200: DailyTable, **errors(400, 401, 403, 409, 429)},
        tags=["tables"],
    )
    def post(self, request: Request) -> Response:
        """Starts your one try at today's deal, or finds it while it is under way."""
        return Response({"id": tries.start(self.player).code})
