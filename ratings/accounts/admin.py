"""Players in the admin."""

from collections.abc import Iterable
from typing import Any, cast

from allauth.account.admin import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.db.models import ManyToManyField, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.lib.admin import KeptAdmin, WordedHistory
from config.lib.refusal import Refusal
from ratings.accounts.models import Player
from ratings.accounts.names import name_key
from ratings.accounts.superusers import refuse_if_only_superuser
from ratings.accounts.suspension import set_suspended

# allauth's copy of each address is no second place to edit it.
admin.site.unregister(EmailAddress)


class PlayerForm(forms.ModelForm[Player]):
    def clean(self) -> dict[str, Any] | None:
        needed = ("is_active", "is_staff", "is_superuser")
        if not all(self.cleaned_data.get(name, True) for name in needed):
            refuse_if_only_superuser(self.instance)
        return super().clean()


@admin.register(Player)
class PlayerAdmin(WordedHistory, KeptAdmin):
    form = PlayerForm
    list_display = [
        *("username", "rating", "matches_played", "fled_games"),
        *("is_active", "is_bot", "is_guest"),
    ]
    list_filter = ["is_active", "is_bot", "is_guest", "is_staff"]
    search_fields = ["name_key"]
    actions = ["suspend", "reinstate"]
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}

    EDITABLE = ("username", "is_active")
    POWERS = ("is_staff", "is_superuser", "groups")
    FACTS = (
        *("email", "is_bot", "is_guest", "date_joined", "last_login"),
        *("rating", "matches_played", "matches_won", "fled_games"),
    )
    fields = (*EDITABLE, *FACTS, *POWERS)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """A moderator can neither suspend nor rename a superuser."""
        players = Player.objects.filter(is_deleted=False)
        return players if _is_superuser(request) else players.filter(is_superuser=False)

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> tuple[str, ...]:
        may_appoint = _is_superuser(request) and not getattr(obj, "is_guest", False)
        return self.FACTS if may_appoint else (*self.FACTS, *self.POWERS)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        term = search_term.strip()
        return queryset.filter(Q(name_key__contains=name_key(term)) | Q(email=term.lower())), False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save(update_fields=set(form.changed_data) - {"is_active", "groups"})
        if "is_active" in form.changed_data:
            suspend_as_staff(request, [obj], not obj.is_active)

    @admin.action(description=_("Suspend the selected players"), permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        suspend_as_staff(request, queryset)

    @admin.action(description=_("Let the selected players back in"), permissions=["change"])
    def reinstate(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        suspend_as_staff(request, queryset, is_suspended=False)


def suspend_as_staff(
    request: HttpRequest, players: Iterable[Player], is_suspended: bool = True
) -> None:
    """For an admin page, which shows each refusal and goes on with the other players."""
    for player in players:
        try:
            set_suspended(player, is_suspended, by=cast(Player, request.user))
        except Refusal as refusal:
            messages.warning(request, f"{player}: {refusal.message}")


def _is_superuser(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_superuser
