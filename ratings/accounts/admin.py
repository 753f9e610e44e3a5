"""Players in the admin."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from typing import Any, cast

from allauth.account.admin import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.db.models import ManyToManyField, Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from config.lib.admin import KeptAdmin, WordedHistory
from config.lib.refusal import Refusal
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player
from ratings.accounts.names import name_key
from ratings.accounts.renaming import rename
from ratings.accounts.superusers import refuse_if_only_superuser
from ratings.accounts.suspended import terms_of
from ratings.accounts.suspension import set_suspended
from ratings.accounts.unfit_names.checking import refuse_unfit
from ratings.staff.reasons import AsksReason, reason_of
from ratings.staff.record import declare, record, words_for

# allauth's copy of each address is no second place to edit it.
admin.site.unregister(EmailAddress)


_POWER_ACTIONS = {
    "is_staff": ("dismiss_staff", "appoint_staff"),
    "is_superuser": ("dismiss_superuser", "appoint_superuser"),
}
declare(
    {
        "appoint_staff": gettext_noop("Appointed to the staff"),
        "dismiss_staff": gettext_noop("Taken off the staff"),
        "appoint_superuser": gettext_noop("Made a superuser"),
        "dismiss_superuser": gettext_noop("No longer a superuser"),
        "set_groups": gettext_noop("Groups changed"),
    }
)


class PlayerForm(forms.ModelForm[Player]):
    days = forms.IntegerField(
        label=_("Days to suspend for"),
        help_text=_(
            "To suspend for good, leave this empty and untick the box above."
            " Someone who is in a rated match loses it as if they had fled."
        ),
        required=False,
        min_value=1,
        max_value=3650,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A suspension may begin or end while the page is open, and saving must not undo that.
        if "is_active" in self.fields and (not self.is_bound or "initial-is_active" in self.data):
            self.fields["is_active"].show_hidden_initial = True

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        # Only a superuser's form has that field, and only they give staff a name such as Admin.
        if "is_staff" not in self.fields and name != self.instance.username:
            refuse_unfit(name)
        return name

    def clean(self) -> dict[str, Any] | None:
        needed = ("is_active", "is_staff", "is_superuser")
        given = self.cleaned_data
        if given.get("days") or not all(given.get(name, True) for name in needed):
            refuse_if_only_superuser(self.instance)
        return super().clean()


@admin.register(Player)
class PlayerAdmin(AsksReason, WordedHistory, KeptAdmin):
    form = PlayerForm
    list_display = [
        *("username", "rating", "matches_played", "fled_games"),
        *("is_active", "is_bot", "is_guest"),
    ]
    list_filter = ["is_active", "is_bot", "is_guest", "is_staff"]
    search_fields = ["name_key"]
    actions = ["suspend_for_a_day", "suspend_for_a_week", "suspend", "reinstate"]
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}

    EDITABLE = ("username", "is_active", "days")
    POWERS = ("is_staff", "is_superuser", "groups")
    FACTS = (
        *("suspension", "email", "is_bot", "is_guest", "date_joined", "last_login"),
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

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        may_change = self.has_change_permission(request, obj)
        return [name for name in super().get_fields(request, obj) if may_change or name != "days"]

    @admin.display(description=_("suspension"))
    def suspension(self, player: Player) -> str:
        terms = terms_of(pk=player.pk)
        return terms.summary if terms else "–"

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        changed, days = set(form.changed_data), form.cleaned_data["days"]
        # First, since it locks the player's tables, and those come before the player.
        if days or "is_active" in changed:
            suspend_as_staff(request, [obj], bool(days) or not obj.is_active, days)
        if lock_players(obj.pk)[obj.pk].is_deleted:
            raise Http404
        if "username" in changed:
            rename(obj.pk, obj.username, staff_of(request), reason_of(request))
        obj.save(update_fields=changed & set(_POWER_ACTIONS))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        player = form.instance
        note = partial(record, staff_of(request), reason=reason_of(request), player=player)
        for power, (lost, gained) in _POWER_ACTIONS.items():
            if power in form.changed_data:
                note(gained if getattr(player, power) else lost)
        if "groups" in form.changed_data:
            note("set_groups", detail=", ".join(sorted(map(str, player.groups.all()))))

    def put_on_record(self, request: HttpRequest, action: str, obj: Any) -> None:
        """Each part of the form has a row of its own."""

    @admin.action(description=_("Suspend these players for a day"), permissions=["change"])
    def suspend_for_a_day(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        suspend_as_staff(request, queryset, days=1)

    @admin.action(description=_("Suspend these players for a week"), permissions=["change"])
    def suspend_for_a_week(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        suspend_as_staff(request, queryset, days=7)

    @admin.action(description=_("Suspend these players for good"), permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        suspend_as_staff(request, queryset)

    @admin.action(description=_("Let the selected players back in"), permissions=["change"])
    def reinstate(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        suspend_as_staff(request, queryset, is_suspended=False)


def suspend_as_staff(
    request: HttpRequest,
    players: Iterable[Player],
    is_suspended: bool = True,
    days: int | None = None,
) -> list[Player]:
    """Shows each refusal and goes on with the others. Returns those for whom it was done."""
    until = timezone.now() + timedelta(days=days) if days else None
    done = []
    for player in players:
        try:
            set_suspended(player, is_suspended, staff_of(request), reason_of(request), until)
        except Refusal as refusal:
            messages.warning(request, f"{player}: {refusal.message}")
        else:
            done.append(player)
    if done:
        words = words_for("suspend" if is_suspended else "reinstate")
        messages.success(request, f"{words}: {', '.join(map(str, done))}")
    return done


def staff_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)


def _is_superuser(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_superuser
