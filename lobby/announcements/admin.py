"""The notice in the admin. Adding one puts it up, and deleting it takes it down."""

from typing import Any, cast

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from lobby.announcements.changes import put_up, take_down
from lobby.announcements.forms import AnnouncementForm
from lobby.announcements.models import Announcement
from ratings.accounts.models import Player
from ratings.staff.reasons import AsksReason, reason_of


@admin.register(Announcement)
class AnnouncementAdmin(AsksReason):
    form = AnnouncementForm
    list_display = ("turkish", "is_shown", "ends_at")

    @admin.display(description=_("on show"), boolean=True)
    def is_shown(self, notice: Announcement) -> bool:
        return not notice.is_over

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ["turkish", "english", *(("created_at", "ends_at") if obj else ("minutes",))]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.get_fields(request, obj) if obj else ()

    def save_model(self, request: HttpRequest, obj: Announcement, form: Any, change: bool) -> None:
        by, minutes = cast(Player, request.user), form.cleaned_data["minutes"]
        obj.pk = put_up(by, reason_of(request), obj.turkish, obj.english, minutes).pk

    def delete_model(self, request: HttpRequest, obj: Announcement) -> None:
        take_down(cast(Player, request.user), reason_of(request), only=obj.pk)

    def put_on_record(self, request: HttpRequest, action: str, obj: Any) -> None:
        """The two changes record themselves."""
