"""Pieces of the admin that all apps share."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import Field, Model
from django.http import HttpRequest


def name_fields(model: type[Model], **names: Any) -> None:
    """What the admin calls a model's fields. Given in the model, each would need a migration."""
    for name, words in names.items():
        cast("Field[Any, Any]", model._meta.get_field(name)).verbose_name = words


class NoNewRows:
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class KeptAdmin(NoNewRows, admin.ModelAdmin[Any]):
    """Rows that only the site makes, and that are never deleted."""

    show_full_result_count = False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
