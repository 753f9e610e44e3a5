"""The shapes that the list and the counts take and give."""

from rest_framework import serializers

from game.match.presets import PRESETS
from lobby.tables.serializers import Shape, TableCard, Wishes


class ListQuery(Wishes):
    free = serializers.BooleanField(default=False, help_text="Only tables with a free seat.")
    to_watch = serializers.BooleanField(
        default=False, help_text="Only matches that people are playing, the most people first."
    )
    preset = serializers.ChoiceField(
        list(PRESETS), required=False, allow_null=True, help_text="Only tables with its rules."
    )
    page = serializers.IntegerField(min_value=1, max_value=10_000, default=1)


class TablePage(Shape):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = TableCard(many=True)


class Online(Shape):
    people = serializers.IntegerField(help_text="Accounts and guests with a socket open. No bots.")
    playing = serializers.IntegerField(help_text="Those of them seated in a running match.")
    waiting = serializers.IntegerField(help_text="Those of them seated at a waiting table.")
