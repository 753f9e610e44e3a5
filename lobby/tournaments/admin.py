"""What staff see of tournaments, and what they can do about them."""

from collections.abc import Callable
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
from lobby.tournaments import changes
from lobby.tournaments.models import Tournament
from ratings.accounts.admin import staff_of
from ratings.staff.reasons import AsksReason, reason_of
from ratings.staff.record import declare, record

declare(
    {
        "end_tournament": gettext_noop("Tournament ended"),
        "unname_tournament": gettext_noop("Tournament's name removed"),
    }
)


@admin.register(Tournament)
class TournamentAdmin(AsksReason, KeptAdmin):
    """Read-only, since a change made here would bypass its rounds."""

    list_display = ("name", "status", "maker", "is_public", "starts_at")
    list_filter = ("status", "is_public", "is_duplicate")
    list_select_related = ("maker",)
    search_fields = ("=code", "name", "maker__username")
    ordering = ("-pk",)
    fields = readonly_fields = (*list_display, "code", "club", "is_duplicate", "round_count")
    actions = ("end", "unname")

    def has_change_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        """It is for the actions. A tournament's own page has nothing to save."""
        return obj is None and super().has_change_permission(request)

    @admin.action(description=_("End these tournaments now"), permissions=["change"])
    def end(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        self._each(request, tournaments, changes.stop, "end_tournament")

    @admin.action(description=_("Remove these tournaments' names"), permissions=["change"])
    def unname(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        self._each(request, tournaments, changes.unname, "unname_tournament")

    def _each(
        self,
        request: HttpRequest,
        tournaments: QuerySet[Tournament],
        change: Callable[[Tournament], None],
        action: str,
    ) -> None:
        @retry_deadlocks
        @transaction.atomic
        def on_record(tournament: Tournament) -> None:
            change(tournament)
            by, reason = staff_of(request), reason_of(request)
            record(by, action, reason, player=tournament.maker, detail=tournament.name)

        changed = 0
        for tournament in tournaments:
            with suppress(Refusal):
                on_record(tournament)
                changed += 1
        self.message_user(request, _("Tournaments changed: %(count)d.") % {"count": changed})
