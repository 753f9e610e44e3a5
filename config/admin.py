"""Groups in the admin, with permissions named in the reader's language. Django stores English."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ratings.staff.reasons import AsksReason

_MAY = {
    "add": _("may add"),
    "change": _("may change"),
    "delete": _("may delete"),
    "view": _("may view"),
}

admin.site.unregister(Group)


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        may = _MAY.get(obj.codename.partition("_")[0], obj.name)
        return f"{obj.content_type.app_labeled_name} | {may}"


@admin.register(Group)
class GroupAdmin(AsksReason, auth_admin.GroupAdmin):
    filter_horizontal = ()  # Its script's Turkish is broken, and beyond our catalogue.

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        """Offers what the group has, and the permissions of what the staff pages show."""
        form = super().get_form(request, obj, *args, **kwargs)
        offered = Q(pk__in=obj.permissions.all() if obj else ()) | Q(codename="view_site_status")
        for shown in self.admin_site._registry.values():
            for opts in (shown.opts, *(inline.model._meta for inline in shown.inlines)):
                offered |= Q(
                    content_type__app_label=opts.app_label, content_type__model=opts.model_name
                )
        offered |= Q(content_type__app_label="ratings", codename="add_ruling")
        field = form.base_fields.get("permissions")
        if isinstance(field, PermissionsField) and field.queryset is not None:
            field.queryset = field.queryset.filter(offered)
        return form

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(
            db_field,
            request,
            form_class=PermissionsField,
            widget=forms.CheckboxSelectMultiple,
            **kwargs,
        )
