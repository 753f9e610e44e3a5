"""Pieces of the admin that all apps share."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import Field, Model
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext


def name_fields(model: type[Model], **names: Any) -> None:
    """What the admin calls a model's fields. Given in the model, each would need a migration."""
    for name, words in names.items():
        cast("Field[Any, Any]", model._meta.get_field(name)).verbose_name = words


class NoNewRows:
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class WordedHistory(admin.ModelAdmin[Any]):
    """The log keeps an English note or an action's name. This shows it in the reader's words."""

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().history_view(request, *args, **kwargs)
        for entry in getattr(response, "context_data", {}).get("action_list", ()):
            note = entry.change_message
            is_action = note in (self.actions or ())
            entry.change_message = (
                str(getattr(self, note).short_description) if is_action else gettext(note)
            )
        return response


class KeptAdmin(NoNewRows, admin.ModelAdmin[Any]):
    """Rows that only the site makes, and that are never deleted."""

    show_full_result_count = False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
