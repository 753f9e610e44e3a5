"""The shapes of a match's summary, and of a page of them."""

from typing import Any

from rest_framework import serializers

from game.match.options import DEFAULTS
from game.storage.models import Match
from ratings.ledger.models import Ruling


def _numbers(with_gaps: bool = False, **how: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(allow_null=with_gaps), **how)


class Leaver(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    change = serializers.IntegerField(allow_null=True, help_text="What a flight cost.")


class MatchSummary(serializers.Serializer[Any]):
    id = serializers.CharField()
    status = serializers.ChoiceField(Match.Status.values)
    parked = serializers.BooleanField(help_text="Running, but stopped until its log can be read.")
    rated = serializers.BooleanField(help_text="False until it has started.")
    started_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)
    players = serializers.ListField(
        child=serializers.CharField(allow_null=True),
        help_text="Who holds each seat, or did at the end. Null for a bot or an empty seat.",
    )
    left = Leaver(many=True, help_text="Those who left after the start.")
    sheet = serializers.ListField(child=_numbers(), help_text="Four scores a finished hand.")
    totals = _numbers()
    places = _numbers(allow_null=True, help_text="Null unless it is finished.")
    changes = _numbers(
        with_gaps=True,
        allow_null=True,
        help_text="The book's points, whatever was ruled later. Null where no rating moved.",
    )
    standing = serializers.ChoiceField(
        Ruling.Kind.values, allow_null=True, help_text="The latest ruling on it, if any."
    )

    def get_fields(self) -> dict[str, Any]:
        kinds = {bool: serializers.BooleanField, int: serializers.IntegerField}
        options = {name: kinds[type(default)]() for name, default in DEFAULTS.items()}
        return super().get_fields() | options


class MatchPageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=10_000, default=1)


class MatchPage(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = MatchSummary(many=True)
