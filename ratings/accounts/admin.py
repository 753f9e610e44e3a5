"""Players in the admin."""

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.lib.admin import KeptAdmin
from ratings.accounts.models import Player
from ratings.accounts.names import name_key

# allauth's copy of each address is no second place to edit it.
admin.site.unregister(EmailAddress)


@admin.register(Player)
class PlayerAdmin(KeptAdmin):
    list_display = ["username", "rating", "matches_played", "fled_games", "is_active", "is_bot"]
    list_filter = ["is_active", "is_bot", "is_staff"]
    search_fields = ["name_key"]
    actions = ["suspend", "reinstate"]
    filter_horizontal = ["groups"]

    EDITABLE = ("username", "is_active")
    POWERS = ("is_staff", "is_superuser", "groups")
    FACTS = (
        *("email", "is_bot", "date_joined", "last_login"),
        *("rating", "matches_played", "matches_won", "fled_games"),
    )
    fields = (*EDITABLE, *FACTS, *POWERS)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """A moderator can neither suspend nor rename a superuser."""
        players = Player.objects.filter(is_deleted=False)
        return players if _is_superuser(request) else players.filter(is_superuser=False)

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> tuple[str, ...]:
        return self.FACTS if _is_superuser(request) else (*self.FACTS, *self.POWERS)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        term = search_term.strip()
        return queryset.filter(Q(name_key__contains=name_key(term)) | Q(email=term.lower())), False

    @admin.action(description=_("Suspend the selected players"), permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set_active(
            request, queryset.exclude(username=request.user.get_username()), False, "Suspended."
        )

    @admin.action(description=_("Let the selected players back in"), permissions=["change"])
    def reinstate(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set_active(request, queryset, True, "Reinstated.")

    def _set_active(
        self, request: HttpRequest, players: QuerySet[Player], active: bool, note: str
    ) -> None:
        # One by one, since saving is what closes sockets and updates the standings.
        for player in players:
            player.is_active = active
            player.save(update_fields=["is_active"])
            self.log_change(request, player, note)


def _is_superuser(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_superuser
