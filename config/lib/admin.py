"""Pieces of the admin that all apps share."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class NoNewRows:
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class KeptAdmin(NoNewRows, admin.ModelAdmin[Any]):
    """Rows that only the site makes, and that are never deleted."""

    show_full_result_count = False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
