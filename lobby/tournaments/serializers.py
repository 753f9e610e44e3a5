"""The shapes that the tournaments' API takes and gives."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext
from rest_framework import serializers

from config.lib.plain_text import plain
from game.match.options import OPTIONS, MatchOptions
from lobby.tables.serializers import Shape, TableOptions
from lobby.tournaments import limits
from lobby.tournaments.models import Entrant, Round, Tournament
from ratings.accounts.unfit_names.checking import refuse_obscene

# A form that was filled in for "now" is sent a little later.
_JUST_NOW = timedelta(minutes=2)
_OF_TABLES_ONLY = ("min_rating", "private", "friendly", "auto_start", "open_bots")


class NewTournament(TableOptions):
    """Once read, it has the arguments of `changes.make`, but for `club`, which is still an id."""

    name = serializers.CharField(min_length=1, max_length=limits.NAME_LENGTH)
    rounds = serializers.IntegerField(min_value=1, max_value=limits.ROUNDS)
    duplicate = serializers.BooleanField(default=False, help_text="All tables get the same deals.")
    starts_at = serializers.DateTimeField(
        default=None, allow_null=True, help_text="Without it, its maker starts it."
    )
    club = serializers.CharField(default=None, allow_null=True, help_text="For its members only.")
    break_seconds = serializers.IntegerField(
        default=limits.USUAL_BREAK, min_value=limits.SHORTEST_BREAK, max_value=limits.LONGEST_BREAK
    )
    public = serializers.BooleanField(default=False, help_text="Listed, and not only by its link.")
    weekly = serializers.BooleanField(default=False, help_text="Needs `starts_at`.")

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        return {name: field for name, field in fields.items() if name not in _OF_TABLES_ONLY}

    def validate_name(self, name: str) -> str:
        name = plain(name)
        if not 0 < len(name) <= limits.NAME_LENGTH:
            why = gettext("A tournament's name has 1 to %(most)s characters.")
            raise serializers.ValidationError(why % {"most": limits.NAME_LENGTH})
        refuse_obscene(name)
        return name

    def validate_starts_at(self, moment: datetime | None) -> datetime | None:
        now = timezone.now()
        if moment and not now - _JUST_NOW <= moment <= now + timedelta(days=limits.DAYS_AHEAD):
            why = gettext("Choose a time within the next %(days)s days.")
            raise serializers.ValidationError(why % {"days": limits.DAYS_AHEAD})
        return moment

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        options = MatchOptions.of({name: attrs.pop(name) for name in OPTIONS if name in attrs})
        faults = {}
        if attrs["duplicate"] and options.rules.four_pairs_void:
            faults["four_pairs_void"] = gettext(
                "A duplicate tournament cannot have void hands: all tables play the same ones."
            )
        if attrs["weekly"] and not attrs["starts_at"]:
            faults["starts_at"] = gettext("A weekly tournament needs a set time.")
        if attrs["public"] and attrs["club"]:
            faults["public"] = gettext("A club's tournament cannot be public.")
        if faults:
            raise serializers.ValidationError(faults)
        return {"round_count": attrs.pop("rounds"), "options": options, **attrs}


class Entry(Shape):
    partner = serializers.CharField(
        default=None,
        allow_null=True,
        allow_blank=True,
        help_text="You are a pair once they have entered and named you. Empty takes a name back.",
    )


class EntrantName(Shape):
    username = serializers.CharField()


class TournamentClub(Shape):
    id = serializers.CharField()
    name = serializers.CharField()


class TournamentCard(Shape):
    id = serializers.CharField()
    name = serializers.CharField()
    maker = serializers.CharField()
    club = TournamentClub(allow_null=True)
    public = serializers.BooleanField()
    status = serializers.ChoiceField(Tournament.Status.values)
    rounds = serializers.IntegerField()
    hands = serializers.IntegerField()
    partners = serializers.BooleanField()
    duplicate = serializers.BooleanField()
    weekly = serializers.BooleanField()
    starts_at = serializers.DateTimeField(allow_null=True)
    entrants = serializers.IntegerField(help_text="How many are entered now.")


class TournamentLists(Shape):
    results = TournamentCard(many=True, help_text="The public ones that are not over.")
    own = TournamentCard(many=True, help_text="Those that you made or are in, and are not over.")


class RoundTable(Shape):
    id = serializers.CharField()
    number = serializers.IntegerField()
    seats = serializers.ListField(
        child=serializers.CharField(allow_null=True), help_text="Four names. A bot's is null."
    )
    finished = serializers.BooleanField(allow_null=True, help_text="Null while it is sealed.")


class ScheduledRound(Shape):
    number = serializers.IntegerField()
    status = serializers.ChoiceField(Round.Status.values)
    starts_in = serializers.FloatField(allow_null=True, help_text="Seconds, during a break.")
    commitments = serializers.ListField(
        child=serializers.CharField(), help_text="To each hand of a duplicate round."
    )
    sealed = serializers.BooleanField()
    seated = serializers.BooleanField(help_text="All its tables have been made.")
    tables = RoundTable(many=True)


class TournamentStanding(Shape):
    place = serializers.IntegerField()
    username = serializers.CharField()
    partner = serializers.CharField(allow_null=True)
    points = serializers.FloatField()
    penalty = serializers.IntegerField()
    by_round = serializers.ListField(
        child=serializers.FloatField(allow_null=True), help_text="The points of each round so far."
    )
    state = serializers.ChoiceField(Entrant.State.values)


class OwnPart(Shape):
    username = serializers.CharField()
    is_maker = serializers.BooleanField()
    state = serializers.ChoiceField(Entrant.State.values, allow_null=True)
    barred = serializers.DictField(allow_null=True, help_text="The refusal that `join` would give.")
    table = serializers.CharField(allow_null=True, help_text="Where you play now.")
    partner = serializers.CharField(allow_null=True)
    named = serializers.CharField(allow_null=True, help_text="Whom you named as your partner.")
    named_by = serializers.ListField(child=serializers.CharField())


class TournamentState(TournamentCard):
    options = serializers.DictField(help_text="Of its tables, by name.")
    break_seconds = serializers.IntegerField()
    ending = serializers.ChoiceField(Tournament.Ending.values, allow_null=True)
    next = serializers.CharField(allow_null=True, help_text="The id of next week's.")
    entrants_needed = serializers.IntegerField(help_text="To start.")
    called_off_at = serializers.DateTimeField(allow_null=True, help_text="Unless it has started.")
    round = serializers.IntegerField(help_text="How many have begun.")
    tables = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="For each round so far, its tables' ids.",
    )
    schedule = ScheduledRound(many=True, help_text="The rounds so far, and the coming one.")
    standings = TournamentStanding(many=True, help_text="Best first, from the scored rounds.")
    you = OwnPart(allow_null=True)
