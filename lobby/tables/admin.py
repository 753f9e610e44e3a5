"""What staff see of tables, and what they can do about them."""

from contextlib import suppress

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from config.lib.admin import KeptAdmin
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game.match.occasions import DAILY
from lobby.tables import seating
from lobby.tables.models import Seat, Table
from ratings.accounts.admin import staff_of
from ratings.staff.reasons import AsksReason, reason_of
from ratings.staff.record import declare, record

declare({"close_table": gettext_noop("Table closed")})


class SeatInline(admin.TabularInline[Seat, Table]):
    model = Seat
    fields = readonly_fields = ("number", "player", "bot", "held_for")
    ordering = ("number",)
    can_delete = False
    max_num = 0


@admin.register(Table)
class TableAdmin(AsksReason, KeptAdmin):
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
        tables = super().get_queryset(request).filter(match__warm_up_of=None)
        return tables.exclude(match__occasion=DAILY)

    def has_change_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        """It is for closing tables. A table's own page has nothing to save."""
        return obj is None and super().has_change_permission(request)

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
        closed = 0
        for table in tables:
            with suppress(Refusal):
                closed += _close(request, table)
        self.message_user(request, _("Tables closed: %(count)d.") % {"count": closed})


@retry_deadlocks
@transaction.atomic
def _close(request: HttpRequest, table: Table) -> bool:
    code, owner = table.match.code, str(table.owner or "")
    if is_closed := seating.close(table):
        record(staff_of(request), "close_table", reason_of(request), match=code, detail=owner)
    return is_closed
