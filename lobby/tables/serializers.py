"""The shapes that the lobby's API takes and gives."""

from typing import Any

from django.utils.translation import gettext
from rest_framework import serializers

from game.engine.rules import Rules
from game.match.options import DEFAULTS, OPTIONS
from game.match.presets import PRESETS, options_of
from game.storage.models import Match
from lobby.tables import limits
from lobby.tables.models import BotLevel


class Shape(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: object) -> dict[str, Any]:
        shape = cls(data=data)
        shape.is_valid(raise_exception=True)
        return dict(shape.validated_data)


def _seat(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=limits.SEATS[-1], **options)


def _min_rating(**options: Any) -> serializers.IntegerField:
    highest = limits.HIGHEST_MINIMUM_RATING
    return serializers.IntegerField(min_value=0, max_value=highest, allow_null=True, **options)


def _option(name: str, **how: Any) -> "serializers.Field[Any, Any, Any, Any]":
    about = OPTIONS[name]
    how["help_text"] = about.hint or None
    if isinstance(about.allowed, range):
        least, most = about.allowed[0], about.allowed[-1]
        return serializers.IntegerField(min_value=least, max_value=most, **how)
    if about.allowed:
        return serializers.ChoiceField(about.allowed, **how)
    return serializers.BooleanField(**how)


def _wishes(*names: str) -> dict[str, Any]:
    return {name: _option(name, required=False, allow_null=True) for name in names}


def _preset() -> serializers.ChoiceField:
    return serializers.ChoiceField(
        list(PRESETS),
        required=False,
        allow_null=True,
        help_text="Sets each house rule, and `unaided`, that is not given by its name.",
    )


class TableOptions(Shape):
    hands = _option("hands")
    min_rating = _min_rating(default=None)
    preset = _preset()

    def get_fields(self) -> dict[str, Any]:
        options = {name: _option(name, default=DEFAULTS[name]) for name in OPTIONS}
        return options | super().get_fields()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        preset = options_of(attrs.pop("preset", None) or "book")
        return attrs | {name: on for name, on in preset.items() if name not in self.initial_data}


class NewTable(TableOptions):
    club = serializers.CharField(
        default=None, allow_null=True, help_text="A club of yours. Only its members sit there."
    )


class RuleWishes(Shape):
    """Each rule by its name. Once read, a preset has become those that it sets."""

    preset = _preset()

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | _wishes(*Rules._fields, "unaided")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        named = {name: wish for name, wish in attrs.items() if wish is not None}
        return options_of(named.pop("preset", "book")) | named


class Wishes(Shape):
    hands = _option("hands", required=False)
    partners = _option("partners", required=False, allow_null=True)


class QuickWishes(Wishes, RuleWishes):
    partner = serializers.CharField(
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="A friend, who is invited to the seat across. Implies `partners`.",
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | _wishes("friendly", "auto_start", "open_bots")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("partner") and attrs.get("partners") is False:
            why = gettext("A partner needs a match with partners.")
            raise serializers.ValidationError({"partners": why})
        return super().validate(attrs)


class SeatWish(Shape):
    seat = _seat(default=None, allow_null=True)
    only_before_start = serializers.BooleanField(
        default=False, help_text="Refuse, and be no substitute, if the match has started meanwhile."
    )


class Departure(Shape):
    only_before_start = serializers.BooleanField(
        default=False, help_text="Refuse, and do not flee, if the match has started meanwhile."
    )


class SeatNumber(Shape):
    seat = _seat()


class Removal(SeatNumber):
    may_return = serializers.BooleanField(
        default=False, help_text="Let the person sit at this table again."
    )
    name = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="Refuse unless this person sits there, or if it is empty, unless no person does.",
    )


class BotChoice(SeatNumber):
    level = serializers.ChoiceField(BotLevel.values)


class PracticeChoice(RuleWishes):
    level = serializers.ChoiceField(BotLevel.values, default=BotLevel.REGULAR.value)


class MinimumRating(Shape):
    min_rating = _min_rating()


class Occupant(Shape):
    state = serializers.ChoiceField(["free", "taken", "bot", "held"])
    name = serializers.CharField(allow_null=True)
    rating = serializers.IntegerField(allow_null=True)
    bot = serializers.CharField(
        allow_null=True, help_text="The level of our bot, or `account` for a bot account."
    )
    guest = serializers.BooleanField(help_text="A guest has no rating.")
    staff = serializers.BooleanField(required=False, help_text="Only for the site's staff.")


class TableCard(Shape):
    id = serializers.CharField()
    status = serializers.ChoiceField(Match.Status.values)
    rated = serializers.BooleanField(help_text="Before the start: as the seats are now.")
    may_be_rated = serializers.BooleanField(
        help_text="It is neither friendly nor of one hand. Otherwise guests may sit."
    )
    occasion = serializers.CharField(
        allow_blank=True, help_text="`daily`, `tournament` or `club`, or else empty."
    )
    parked = serializers.BooleanField(help_text="Running, but stopped until its log can be read.")
    min_rating = serializers.IntegerField(allow_null=True)
    version = serializers.IntegerField(help_text="Grows with each change.")
    owner = _seat(allow_null=True, help_text="The owner's seat.")
    maker = serializers.CharField(allow_null=True, help_text="Who opened it, if it is private.")
    free = serializers.IntegerField(help_text="How many seats can be taken, also from bots.")
    idle = serializers.ListField(
        child=_seat(), help_text="Before the start: the seats whose people seem to have gone."
    )
    starts_in = serializers.FloatField(
        allow_null=True, help_text="Seconds until a full table may start by itself."
    )
    awaited = serializers.ListField(
        child=_seat(), help_text="Once that is 0: the seats whose people it still waits for."
    )
    bots_offered_at = serializers.FloatField(
        allow_null=True,
        help_text="From when, in Unix time, the owner is offered a start with bots.",
    )
    seats = Occupant(many=True)

    def get_fields(self) -> dict[str, Any]:
        kinds = {bool: serializers.BooleanField, int: serializers.IntegerField}
        return super().get_fields() | {name: kinds[type(DEFAULTS[name])]() for name in OPTIONS}


class Place(Shape):
    id = serializers.CharField(allow_null=True, help_text="The table at which you now sit.")
    seat = _seat(allow_null=True)
