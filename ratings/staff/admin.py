"""The record in the admin, where nobody may edit it."""

from django.apps import apps
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.admin import KeptAdmin
from ratings.staff.models import StaffAction
from ratings.staff.record import words_for


@admin.register(StaffAction)
class StaffActionAdmin(KeptAdmin):
    list_display = ("created_at", "staff", "what", "player", "reason", "until", "match", "detail")
    fields = list_display
    list_select_related = ("by", "player")
    search_fields = ("match",)

    class Media:
        css = {"all": ["ratings/css/reasons.css"]}

    @admin.display(description=_("staff"))
    def staff(self, row: StaffAction) -> str:
        return row.by.display_name if row.by else gettext("the site")

    @admin.display(description=_("what was done"))
    def what(self, row: StaffAction) -> str:
        """A form's code also names its model, as `add:auth.group` does."""
        action, _colon, label = row.action.partition(":")
        models = {model._meta.label_lower: model._meta for model in apps.get_models()}
        if label not in models:
            return words_for(row.action)
        return f"{capfirst(models[label].verbose_name)}: {words_for(action)}"

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[StaffAction], search_term: str
    ) -> tuple[QuerySet[StaffAction], bool]:
        if term := search_term.strip():
            named = get_user_model().objects.named(term)
            queryset = queryset.filter(Q(match=term) | Q(player__in=named) | Q(by__in=named))
        return queryset, False
