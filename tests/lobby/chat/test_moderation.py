"""What reports show to whom, how silences add up, and what a deleted player leaves in the admin."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from lobby.chat import lines, moderation
from lobby.chat.lines import history
from lobby.models import ChatLine, Report, Silence, Table
from ratings.accounts.lifecycle import delete_account
from ratings.models import Player
from tests.lobby.chat.test_chat import refusal, run_action, say


@pytest.fixture
def table(running_table):
    return Table.objects.get().pk


@pytest.fixture
def staff(visitor):
    return visitor("Patron", is_staff=True, is_superuser=True)


def run_data_migrations():
    for app, name in (("ratings", "0004"), ("lobby", "0004")):
        migration = MigrationLoader(None).get_migration_by_prefix(app, name)
        for operation in migration.operations:
            operation.code(apps, SimpleNamespace(connection=connection))


def test_a_player_cannot_read_an_onlooker_by_reporting_and_exporting(table, four, visitor):
    player, onlooker = four[0].player, visitor("Yancı")
    line = say(table, onlooker, "okey onda")
    assert refusal(moderation.report, table, player.pk, line) == "no_such_line"
    other = visitor("Seyirci")
    moderation.report(table, other.player.pk, line)
    assert "okey onda" in other.get("/accounts/export/").text
    Report.objects.update(reporter=player)  # as an earlier release allowed
    assert "okey onda" not in four[0].get("/accounts/export/").text


def test_a_silence_only_grows(four):
    def days_after(days):
        moderation.silence(four[0].player.pk, days)
        return round((Silence.objects.get().until - timezone.now()) / timedelta(days=1))

    assert [days_after(days) for days in (1, 30, 1)] == [1, 30, 30]


@pytest.mark.parametrize("is_old", [False, True])
def test_staff_read_a_phrase_in_their_own_language(table, four, staff, is_old):
    lines.say(table, four[1].player.pk, {"phrase": "no_tiles"})
    say(table, four[1], "sorry")
    lines.say(table, four[1].player.pk, {"phrase": "hurry"})
    moderation.report(table, four[0].player.pk, ChatLine.objects.latest("pk").pk)
    if is_old:
        Report.objects.update(text="hurry", earlier="no_tiles\nsorry")
        run_data_migrations()
    page = f"/admin/lobby/report/{Report.objects.get().pk}/change/"
    assert "çay soğu" in staff.get("/admin/lobby/report/").text.lower()
    assert "no_tiles" not in staff.get(page).text
    staff.client.cookies["django_language"] = "en"
    assert "the tea is getting cold" in staff.get(page).text
    assert "t come.<br>sorry<" in staff.get(page).text


@pytest.mark.parametrize("is_old", [False, True])
def test_the_admins_log_forgets_a_deleted_player(table, four, staff, monkeypatch, is_old):
    ayse, burak, cem = (each.player for each in four[:3])

    def silence_and_lift(player):
        until = {"until_0": "2099-01-01", "until_1": "12:00", "reason": "küfür"}
        staff.client.post("/admin/lobby/silence/add/", {"player": player.pk, **until})
        staff.client.post(
            f"/admin/lobby/silence/{Silence.objects.get().pk}/delete/", {"reason": "özür"}
        )

    silence_and_lift(burak)
    silence_and_lift(cem)
    for name in ("Işıl", "Çağrı"):
        form = {"username": name, "is_active": "on", "reason": "istedi"}
        staff.client.post(f"/admin/ratings/player/{burak.pk}/change/", form)
    for author, text in ((four[1], "kaba söz"), (four[2], "IŞIL'a bak, Işılay.")):
        moderation.report(table, ayse.pk, say(table, author, text))
        run_action(staff, "dismiss", Report.objects.latest("pk"))
    for message in ("Asked by Çağrı.", [{"added": {"name": "seat", "object": "Çağrı at 1"}}]):
        LogEntry.objects.log_actions(staff.player.pk, [cem], CHANGE, message)

    def log():
        return " ".join(f"{e.object_repr} {e.get_change_message()}" for e in LogEntry.objects.all())

    theirs = ("Burak", "Işıl ", "IŞIL", "Çağrı", "kaba söz")
    assert all(word in log() for word in theirs)
    with monkeypatch.context() as patch:
        if is_old:
            patch.setattr("ratings.accounts.admin_log.erase_names", lambda *_: lambda t, _: t)
            patch.setattr("lobby.chat.admin_log.erase_copies", lambda *_: None)
        delete_account(burak)
    if is_old:
        silence_and_lift(Player.objects.create_user("Çağrı"))
        run_data_migrations()
        assert LogEntry.objects.filter(object_repr="Çağrı").delete()[0] == 2
    assert [word for word in theirs if word in log()] == []
    assert LogEntry.objects.filter(object_repr="Cem").count() == 4
    assert f"deleted:{burak.pk}'a bak, Işılay." in log()


def test_a_table_that_has_just_closed_has_no_history(db):
    assert history(404, None) == []
