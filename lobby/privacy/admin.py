"""The host's addition in the admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import TextField
from django.http import HttpRequest
from django.urls import reverse

from config.lib.locks import lock_until_commit
from config.lib.plain_text import plain
from lobby.privacy.models import PrivacyAddition
from ratings.staff.reasons import AsksReason


class ParagraphsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return "\n".join(map(plain, (super().to_python(value) or "").splitlines())).strip()


@admin.register(PrivacyAddition)
class PrivacyAdditionAdmin(AsksReason):
    formfield_overrides = {TextField: {"form_class": ParagraphsField}}

    def view_on_site(self, obj: PrivacyAddition) -> str:
        return reverse("privacy")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not PrivacyAddition.objects.exists()

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        lock_until_commit(":privacy")  # Two who add it at once write the same row.
        obj.pk = 1
        obj.save()
