"""Invitations in the admin. One is made or revoked, and never edited."""

from typing import Any

from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.plain_text import plain
from ratings.admission import invitations
from ratings.admission.models import SignUpInvitation
from ratings.staff.reasons import AsksReason, reason_of

_STATES = {"": _("usable"), "revoked": _("revoked"), "spent": _("used up"), "expired": _("expired")}


class InvitationForm(forms.ModelForm[SignUpInvitation]):
    uses = forms.IntegerField(
        label=_("How many may use it"), initial=1, min_value=1, max_value=10_000
    )
    days = forms.IntegerField(
        label=_("Days"),
        initial=7,
        min_value=1,
        max_value=3650,
        required=False,
        help_text=_("Left empty, it never expires."),
    )

    class Meta:
        model = SignUpInvitation
        fields = ("label", "uses")
        help_texts = {"label": _("Optional. Only staff see it.")}

    def clean_label(self) -> str:
        return plain(self.cleaned_data["label"])


@admin.register(SignUpInvitation)
class SignUpInvitationAdmin(AsksReason):
    form = InvitationForm
    list_display = ("name", "link", "state", "spending", "ends_at")
    actions = ("revoke",)

    @admin.display(description=_("label"))
    def name(self, invitation: SignUpInvitation) -> str:
        return str(invitation)

    @admin.display(description=_("link to send"))
    def link(self, invitation: SignUpInvitation) -> str | None:
        """Whoever reads it can invite, so it takes the permission to."""
        request = context.request
        if invitation.fault or not self.has_add_permission(request):
            return None
        path = f"{reverse('account_signup')}?invitation={invitation.written_code}"
        link = settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
        field = '<input readonly size="24" value="{}" aria-label="{}">'
        return format_html(field, link, gettext("link to send"))

    @admin.display(description=_("state"))
    def state(self, invitation: SignUpInvitation) -> str:
        return str(_STATES[invitation.fault])

    @admin.display(description=_("used"))
    def spending(self, invitation: SignUpInvitation) -> str:
        return f"{invitation.used}/{invitation.uses}"

    @admin.action(description=_("Revoke these invitations"), permissions=["revoke"])
    def revoke(self, request: HttpRequest, chosen: QuerySet[SignUpInvitation]) -> None:
        for invitation in chosen:
            invitations.revoke(_staff(request), reason_of(request), invitation)
        messages.success(request, gettext("These invitations admit nobody any more."))

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*self.list_display, "created_at"] if obj else ["label", "uses", "days"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.get_fields(request, obj) if obj else ()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        notes = {
            "open": gettext("Sign-up is open to all, so nobody needs an invitation."),
            "closed": gettext("Sign-up is closed, so no invitation works."),
        }
        return super().changelist_view(request, {"subtitle": notes.get(settings.SIGN_UP)})

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        by, days = _staff(request), form.cleaned_data["days"]
        obj.pk = invitations.invite(by, reason_of(request), obj.uses, days, obj.label).pk

    def put_on_record(self, request: HttpRequest, action: str, obj: Any) -> None:
        """`invite` records itself."""


def _staff(request: HttpRequest) -> AbstractBaseUser:
    assert isinstance(request.user, AbstractBaseUser)
    return request.user
