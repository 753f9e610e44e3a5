"""The shapes that the list takes and gives."""

from rest_framework import serializers

from lobby.tables.serializers import Shape, TableCard, Wishes


class ListQuery(Wishes):
    free = serializers.BooleanField(default=False, help_text="Only tables with a free seat.")
    page = serializers.IntegerField(min_value=1, max_value=10_000, default=1)


class TablePage(Shape):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = TableCard(many=True)
