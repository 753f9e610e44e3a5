"""Asking staff why, before the admin changes anything."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from config.lib.locks import retry_deadlocks
from config.lib.plain_text import plain
from ratings.staff.models import REASON_LENGTH
from ratings.staff.record import declare, record

declare(
    {
        "add": gettext_noop("Added"),
        "change": gettext_noop("Changed"),
        "delete": gettext_noop("Deleted"),
    }
)

_TOLD = _("It goes on record. A player can read the reason for what is done about them.")


class ReasonField(forms.CharField):
    """For a page of its own, whose form calls it `reason`."""

    default_error_messages = {
        "required": _("Give a reason. Nothing was changed."),
        "max_length": _("A reason has %(limit_value)d characters at most. Nothing was changed."),
    }

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"class": "vTextField", "autocomplete": "off"})
        super().__init__(
            **{"label": _("Reason"), "max_length": REASON_LENGTH, "widget": widget, **options}
        )

    def to_python(self, value: Any) -> str:
        return plain(super().to_python(value) or "")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False  # It is no part of what the form edits.


class ReasonActionForm(ActionForm):
    reason = ReasonField(label=_("Reason:"))
    reason.widget.attrs["placeholder"] = _("The player may read it")


def reason_of(request: HttpRequest) -> str:
    """Raises ValidationError if there is none, which `AsksReason` has ruled out."""
    return cast(str, ReasonField().clean(request.POST.get("reason")))


class AsksReason(admin.ModelAdmin[Any]):
    """List actions, forms and deletions need a reason. Put it first among an admin's bases.

    An action calls `record` itself. A form or a deletion is recorded by `put_on_record`.
    """

    action_form = ReasonActionForm
    delete_confirmation_template = "admin/staff/delete_confirmation.html"

    class Media:
        css = {"all": ["ratings/css/reasons.css"]}

    def put_on_record(self, request: HttpRequest, action: str, obj: Model) -> None:
        """`action` is add, change or delete. Override it to say more, or if saving records it."""
        by = cast(AbstractBaseUser, request.user)
        record(by, f"{action}:{self.opts.label_lower}", reason_of(request), detail=str(obj))

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)  # Its second page would lose the reason.
        return actions

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().response_action(request, *args, **kwargs) if _has_reason(request) else None

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return retry_deadlocks(super().changeform_view)(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        base = kwargs.get("form", self.form)
        kwargs["form"] = type(base.__name__, (base,), {"reason": ReasonField(help_text=_TOLD)})
        return super().get_form(request, obj, *args, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [name for name in super().get_fields(request, obj) if name != "reason"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj and not self.has_change_permission(request, obj):
            return fieldsets
        return [*fieldsets, (None, {"fields": ["reason"]})]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if form.has_changed() or not change:
            self.put_on_record(request, "change" if change else "add", form.instance)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if request.POST and self.has_delete_permission(request) and not _has_reason(request):
            return HttpResponseRedirect(request.get_full_path())
        context = {"reason": ReasonActionForm()["reason"], **(extra_context or {})}
        return super().delete_view(request, object_id, context)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.put_on_record(request, "delete", obj)
        super().delete_model(request, obj)


def _has_reason(request: HttpRequest) -> bool:
    try:
        reason_of(request)
    except forms.ValidationError as error:
        messages.error(request, error.messages[0])
        return False
    return True
