"""Putting the notice to all up and taking it down, in the admin and by the command."""

import io
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.utils import timezone

from lobby.announcements.changes import put_up, take_down
from lobby.models import Announcement
from ratings.models import StaffAction

ADMIN = "/admin/lobby/announcement/"


def announce(*arguments):
    call_command("announce", *arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue()


def on_record():
    return list(StaffAction.objects.order_by("pk").values_list("by__username", "action", "reason"))


def test_staff_need_the_permission_and_a_reason(visitor):
    staff = visitor("Patron", is_staff=True)
    form = {"turkish": "Bakım\nvar\u202e", "minutes": 10, "reason": "yeni sürüm"}
    assert staff.client.post(f"{ADMIN}add/", form).status_code == 403
    staff.player.user_permissions.set(Permission.objects.filter(codename="add_announcement"))
    assert "Hiçbir şey" in staff.client.post(f"{ADMIN}add/", form | {"reason": " "}).text
    assert not Announcement.objects.exists()

    assert staff.client.post(f"{ADMIN}add/", form).status_code == 302
    notice = Announcement.objects.get()
    assert notice.turkish == "Bakım var"
    assert timedelta(minutes=9) < notice.ends_at - notice.created_at <= timedelta(minutes=10)

    delete = f"{ADMIN}{notice.pk}/delete/"
    assert staff.client.post(delete, {"post": "yes", "reason": "bitti"}).status_code == 403
    staff.player.user_permissions.set(Permission.objects.filter(codename="delete_announcement"))
    staff.client.post(delete, {"post": "yes"})
    assert Announcement.objects.exists()
    for _tab in range(2):
        staff.client.post(delete, {"post": "yes", "reason": "bitti"})
    assert not Announcement.objects.exists()
    assert on_record() == [("Patron", "announce", "yeni sürüm"), ("Patron", "unannounce", "bitti")]


def test_a_new_notice_replaces_the_last_and_outlives_its_late_deletion(db):
    first, second = (put_up(None, "deneme", "Bakım var") for _ in range(2))
    take_down(None, "geç kaldı", only=first.pk)
    assert first.pk != second.pk == Announcement.objects.get().pk


def test_the_command_sets_prints_and_clears(db):
    assert announce() == "There is no notice.\n"
    assert announce("Çay molası") == "Çay molası\nShown until it is cleared.\n"
    printed = announce("Bakım", "--english", "Upkeep", "--minutes", "10", "--reason", "sürüm")
    assert printed.startswith("Bakım\nUpkeep\nShown until ")
    assert announce() == printed
    Announcement.objects.update(ends_at=timezone.now())
    assert announce() == announce("--clear") == announce("--clear") == "There is no notice.\n"
    assert on_record() == [
        (None, "announce", "mini101 announce"),
        (None, "announce", "sürüm"),
        (None, "unannounce", "mini101 announce"),
    ]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ([" \u200b"], "TEXT: This field is required"),
        (["--english", "Upkeep"], "TEXT: This field is required"),
        (["b" * 201], "TEXT: .* at most 200"),
        (["Bakım", "--minutes", "0"], "--minutes: .* greater than or equal to 1"),
        (["Bakım", "--minutes", "9" * 30], "--minutes: .* less than"),
        (["Bakım", "--minutes", "10m"], "--minutes: Enter a whole number"),
        (["Bakım", "--clear"], "--clear takes no text"),
        (["Bakım", "--reason", " "], "--reason takes"),
    ],
)
def test_the_command_refuses_what_it_cannot_show(db, arguments, told):
    with pytest.raises(CommandError, match=told):
        announce(*arguments)
    assert not Announcement.objects.exists()
