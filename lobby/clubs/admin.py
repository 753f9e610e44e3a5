"""What staff see of clubs. They can rename one, take it off the list, and close it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from config.lib.admin import KeptAdmin
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from lobby.clubs import leaving, running
from lobby.clubs.access import lock_club
from lobby.clubs.models import Club, Role
from lobby.clubs.names import fit_name
from ratings.accounts.admin import staff_of
from ratings.accounts.models import Player
from ratings.staff.reasons import AsksReason, reason_of
from ratings.staff.record import declare, record

declare(
    {
        "rename_club": gettext_noop("Club renamed"),
        "unlist_club": gettext_noop("Club taken off the list"),
        "allow_listing": gettext_noop("Club may be listed again"),
        "close_club": gettext_noop("Club closed"),
    }
)


class NameForm(forms.ModelForm[Club]):
    def clean_name(self) -> str:
        return fit_name(self.cleaned_data["name"])


@admin.register(Club)
class ClubAdmin(AsksReason, KeptAdmin):
    form = NameForm
    list_display = ("name", "code", "is_listed", "may_be_listed", "founded_at")
    list_filter = ("is_listed",)
    search_fields = ("name", "=code", "=memberships__player__username")
    ordering = ("-pk",)
    readonly_fields = ("code", "owner", "members", "is_listed", "may_be_listed", "founded_at")
    fields = ("name", *readonly_fields)
    actions = ("unlist", "allow_listing", "close")

    @admin.display(description=_("owner"))
    def owner(self, club: Club) -> str:
        return str(_owner_of(club) or "-")

    @admin.display(description=_("members"))
    def members(self, club: Club) -> str:
        return ", ".join(club.memberships.order_by("pk").values_list("player__username", flat=True))

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        if form.has_changed():
            with suppress(Refusal):
                _act(
                    request,
                    obj,
                    "rename_club",
                    partial(_store, name=obj.name),
                    form.initial["name"],
                )

    def put_on_record(self, request: HttpRequest, action: str, obj: Model) -> None:
        """Saving has."""

    @admin.action(description=_("Take these clubs off the list"), permissions=["change"])
    def unlist(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        change = partial(_store, is_listed=False, may_be_listed=False)
        self._act_on(request, clubs.filter(may_be_listed=True), "unlist_club", change)

    @admin.action(description=_("Let these clubs be listed again"), permissions=["change"])
    def allow_listing(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        change = partial(_store, may_be_listed=True)
        self._act_on(request, clubs.filter(may_be_listed=False), "allow_listing", change)

    @admin.action(description=_("Close these clubs for good"), permissions=["change"])
    def close(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        self._act_on(request, clubs, "close_club", leaving.close)

    def _act_on(
        self,
        request: HttpRequest,
        clubs: QuerySet[Club],
        action: str,
        change: Callable[[Club], None],
    ) -> None:
        changed = 0
        for club in clubs:
            with suppress(Refusal):  # It has closed meanwhile.
                _act(request, club, action, change, club.name)
                changed += 1
        self.message_user(request, _("Clubs changed: %(count)d.") % {"count": changed})


def _owner_of(club: Club) -> Player | None:
    owner = club.memberships.filter(role=Role.OWNER).first()
    return owner.player if owner else None


def _store(club: Club, **fields: Any) -> None:
    running.store(lock_club(club), **fields)


@retry_deadlocks
@transaction.atomic
def _act(
    request: HttpRequest, club: Club, action: str, change: Callable[[Club], None], name: str
) -> None:
    """It goes on its owner's record, where they can read the reason."""
    owner = _owner_of(club)
    change(club)
    record(staff_of(request), action, reason_of(request), player=owner, detail=name)
