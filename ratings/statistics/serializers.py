"""The shapes of a player, a row of a Top10, and a player's figures."""

from typing import Any

from rest_framework import serializers

from ratings.accounts.models import Player
from ratings.statistics.figures import FINISHES
from ratings.statistics.periods import PERIODS


def _mean(help_text: str | None = None) -> serializers.FloatField:
    return serializers.FloatField(allow_null=True, help_text=help_text)


def _counts(help_text: str) -> serializers.DictField:
    return serializers.DictField(child=serializers.IntegerField(), help_text=help_text)


class PlayerSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    rating = serializers.IntegerField()
    place = serializers.IntegerField(
        allow_null=True, help_text="Null until the player has finished a rated match."
    )
    matches_played = serializers.IntegerField(help_text="Rated matches played to the end.")
    matches_won = serializers.IntegerField()
    fled_games = serializers.IntegerField()
    is_bot = serializers.BooleanField()
    is_guest = serializers.BooleanField(help_text="A guest has only the starting `rating`.")
    is_staff = serializers.BooleanField()
    gained = serializers.IntegerField(
        required=False, help_text="Only in a period's Top10, whose `place` goes by it."
    )

    def to_representation(self, instance: tuple[int | None, Player] | Any) -> dict[str, Any]:
        place, player, *gained = instance
        more = {"gained": gained[0]} if gained else {}
        return super().to_representation(vars(player) | {"place": place} | more)


class TopTenQuery(serializers.Serializer[Any]):
    period = serializers.ChoiceField(
        PERIODS, required=False, help_text="This calendar week or month. Without it, all time."
    )


class Openings(serializers.Serializer[Any]):
    opened = serializers.IntegerField()
    mean = _mean("In points, or in pairs.")
    highest = serializers.IntegerField(allow_null=True)
    sizes = _counts("How often they opened with each size.")


class Mode(serializers.Serializer[Any]):
    matches = serializers.IntegerField(help_text="Played to the end.")
    won = serializers.IntegerField()
    hands = serializers.IntegerField()
    opened = serializers.IntegerField()
    penalty = serializers.IntegerField()
    mean_penalty = _mean()


class Partner(serializers.Serializer[Any]):
    username = serializers.CharField()
    matches = serializers.IntegerField()
    won = serializers.IntegerField()


class Record(serializers.Serializer[Any]):
    together = serializers.IntegerField(help_text="Matches as your partner.")
    won_together = serializers.IntegerField()
    against = serializers.IntegerField(help_text="Matches as your opponent.")
    ahead = serializers.IntegerField(help_text="Those in which they were placed above you.")
    behind = serializers.IntegerField()


class BestHand(serializers.Serializer[Any]):
    match = serializers.CharField(allow_null=True, help_text="A private one's is only for them.")
    hand = serializers.IntegerField()
    replay = serializers.CharField(allow_null=True, help_text="The path of its page.")
    started_at = serializers.DateTimeField(help_text="Of the match.")
    score = serializers.IntegerField()
    opponents_paid = serializers.IntegerField()
    opening = serializers.ChoiceField(["melds", "pairs"], allow_null=True)
    size = serializers.IntegerField(allow_null=True)
    finish = serializers.ChoiceField(FINISHES, allow_null=True)


class Stats(serializers.Serializer[Any]):
    hands = serializers.IntegerField(help_text="Rated hands that they ended in their seat.")
    opened = serializers.IntegerField()
    finished = serializers.IntegerField()
    fouls = serializers.IntegerField(help_text="A house rule's charge is no foul.")
    penalty = serializers.IntegerField(help_text="The sum of their scores.")
    mean_penalty = _mean("A hand.")
    site_mean_penalty = _mean("The same, over all players' hands.")
    melds = Openings()
    pairs = Openings()
    finishes = _counts(f"By kind: {', '.join(FINISHES)}.")
    fouls_by_kind = _counts("Throwing an okey, throwing a playable tile, and collecting.")
    solo = Mode()
    partners = Mode()
    best_partner = Partner(allow_null=True)
    with_you = Record(allow_null=True, help_text="Null for a stranger, and for themselves.")
    best_hands = BestHand(many=True)
