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

    list_display = ("match", "status", "owner", "hands", "private")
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

    # Django would name these columns in English, and show their stored values.
    @admin.display(description=_("status"), ordering="match__status")
    def status(self, table: Table) -> str:
        return table.match.get_status_display()

    @admin.display(description=_("hands"), ordering="match__hands")
    def hands(self, table: Table) -> int:
        return table.match.hands

    @admin.display(description=_("private table"), ordering="match__private", boolean=True)
    def private(self, table: Table) -> bool:
        return table.match.private

    @admin.action(
        description=_("Close these tables, if they have not started"), permissions=["change"]
    )
    def close(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        for table in tables:
            with suppress(Refusal):
                seating.close(table)
