"""What staff see of tables, and what they can do about them."""

from contextlib import suppress

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.lib.admin import KeptAdmin
from config.lib.refusal import Refusal
from lobby.tables import seating
from lobby.tables.models import Seat, Table


class SeatInline(admin.TabularInline[Seat, Table]):
    model = Seat
    fields = readonly_fields = ("number", "player", "bot", "held_for")
    ordering = ("number",)
    can_delete = False
    max_num = 0


@admin.register(Table)
class TableAdmin(KeptAdmin):
    """Read-only, since a change made here would bypass the match and its sockets."""

    list_display = ("match", "match__status", "owner", "match__hands", "match__private")
    list_filter = ("match__status", "match__private")
    list_select_related = ("match", "owner")
    search_fields = ("=match__code", "seats__player__username")
    ordering = ("-pk",)
    fields = readonly_fields = ("match", "owner", "source", "min_rating")
    inlines = (SeatInline,)
    actions = ("close",)
    show_full_result_count = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).filter(match__warm_up_of=None)

    @admin.action(
        description=_("Close these tables, if they have not started"), permissions=["change"]
    )
    def close(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        for table in tables:
            with suppress(Refusal):
                seating.close(table)
