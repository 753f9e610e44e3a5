"""The record of staff actions, and the reason that the admin asks for."""

import pytest
from django.contrib.auth.models import Group

from ratings.models import Player, StaffAction
from ratings.staff.record import record

NO_REASON = "Bir gerekçe yaz. Hiçbir şey değişmedi."


@pytest.fixture
def boss(client, db):
    player = Player.objects.create_superuser("Patron")
    client.force_login(player)
    return player


def test_a_row_is_never_changed_or_deleted(client, boss):
    row = record(boss, "add", "deneme")
    for write in row.save, row.delete:
        with pytest.raises(TypeError):
            write()
    for page in "add", f"{row.pk}/change", f"{row.pk}/delete":
        assert client.post(f"/admin/ratings/staffaction/{page}/", {"post": 1}).status_code == 403


@pytest.mark.parametrize("blank", [{}, {"reason": " \u200b\0\n"}])
def test_a_form_and_a_deletion_need_a_reason_and_are_recorded(client, boss, blank):
    def send(page, **form):
        path, before = f"/admin/auth/group/{page}/", list(Group.objects.values())
        assert NO_REASON in client.post(path, form | blank, follow=True).text
        assert list(Group.objects.values()) == before
        assert client.post(path, form | {"reason": f" <b>{page}\n"}).status_code == 302

    send("add", name="Çaycılar")
    group = Group.objects.get().pk
    send(f"{group}/change", name="Ocakçılar")
    send(f"{group}/delete", post="yes")
    assert list(StaffAction.objects.order_by("pk").values_list("by", "action", "detail")) == [
        (boss.pk, "add:auth.group", "Çaycılar"),
        (boss.pk, "change:auth.group", "Ocakçılar"),
        (boss.pk, "delete:auth.group", "Ocakçılar"),
    ]
    page = client.get("/admin/ratings/staffaction/?q=patron").text
    assert "Grup: Silindi" in page
    assert "&lt;b&gt;add<" in page
