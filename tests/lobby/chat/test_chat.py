from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db.models import F

from config.lib.refusal import Refusal
from lobby.chat import limits, lines, moderation
from lobby.chat.tasks import prune_chat
from lobby.models import ChatLine, Mute, Report, Seat, Silence, Table
from ratings.accounts.signals import deleting, exporting


@pytest.fixture
def table(full_table):
    return Table.objects.get().pk


def say(table, visitor, text):
    lines.say(table, visitor.player.pk, {"text": text})
    return ChatLine.objects.latest("pk").pk


def refusal(action, *args, **kwargs):
    with pytest.raises(Refusal) as caught:
        action(*args, **kwargs)
    return caught.value.code


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  çay   söyle ", "çay söyle"),
        ("<b>kalın</b> %(x)s {0}", "<b>kalın</b> %(x)s {0}"),
        ("bir\r\niki\x00üç\u2028dört\x1b", "bir iki üç dört"),
        ("\u202etersine\u202c\u2066\u200f\u200b\ufeff", "tersine"),
        ("s\u0327" + "\u0489" * 50, "ş\u0489\u0489"),
        ("❤️\u200d🔥 👩\u200d🍳", "❤️\u200d🔥 👩\u200d🍳"),
        ("\u200d \u200d", ""),
    ],
)
def test_text_is_made_plain(typed, kept):
    assert lines.plain(typed) == kept


def test_a_player_can_say_only_so_much(table, four):
    for _ in range(limits.CHAT_LINES):
        say(table, four[0], "hadi")
    assert refusal(say, table, four[0], "hadi") == "chat_too_fast"
    say(table, four[1], "sakin")
    ChatLine.objects.update(said_at=F("said_at") - timedelta(seconds=limits.CHAT_SECONDS))
    say(table, four[0], "peki")


def test_history_is_the_latest_lines_and_onlookers_cannot_push_them_out(table, four, visitor):
    say(table, four[0], "selam")
    onlooker = visitor("Yancı").player
    count = limits.CHAT_HISTORY + 1
    ChatLine.objects.bulk_create(
        ChatLine(table_id=table, author=onlooker, text=str(n)) for n in range(count)
    )

    def heard(reader):
        return [line["text"] for _, line in lines.history(table, reader)]

    assert heard(four[1].player.pk) == ["selam"]
    assert heard(None) == [str(n) for n in range(1, count)]


def test_a_report_keeps_its_own_copy_when_chat_is_pruned(table, four):
    ayse, burak = four[:2]
    say(table, burak, "önce")
    line = say(table, burak, "kaba söz")
    for _ in range(2):
        moderation.report(table, ayse.player.pk, line)
    assert refusal(moderation.report, table, burak.player.pk, line) == "yourself"
    ChatLine.objects.update(said_at=F("said_at") - timedelta(days=limits.CHAT_KEPT_DAYS))
    fresh = say(table, ayse, "yeni")
    prune_chat()
    assert ChatLine.objects.get().pk == fresh
    report = Report.objects.get()
    assert (report.accused, report.text, report.earlier) == (burak.player, "kaba söz", "önce")


def test_reports_are_limited(table, four, monkeypatch):
    monkeypatch.setattr(limits, "REPORTS_A_DAY", 1)
    reporter = four[0].player.pk
    moderation.report(table, reporter, say(table, four[1], "bir"))
    second = say(table, four[1], "iki")
    assert refusal(moderation.report, table, reporter, second) == "too_many_reports"


@pytest.fixture
def report(table, four):
    moderation.report(table, four[0].player.pk, say(table, four[1], "<i>kaba</i>"))
    return Report.objects.get()


def run_action(staff, action, row, reason="kural dışı"):
    page = f"/admin/lobby/{row._meta.model_name}/"
    form = {"action": action, "_selected_action": row.pk, "reason": reason}
    return staff.client.post(page, form, follow=True)


def test_staff_see_a_report_and_silence_its_author(table, four, report, visitor):
    staff = visitor("Patron", is_staff=True, is_superuser=True)
    for page in "/admin/lobby/report/", f"/admin/lobby/report/{report.pk}/change/":
        assert "&lt;i&gt;kaba" in staff.get(page).text
    run_action(staff, "silence_for_a_day", report)
    assert Report.objects.get().handled
    assert refusal(say, table, four[1], "yine") == "silenced"
    Silence.objects.update(until=F("until") - timedelta(days=1))
    say(table, four[1], "özür dilerim")


def test_suspending_frees_the_seat_and_takes_the_right_to_change_players(four, report, visitor):
    staff, accused = visitor("Çaycı", is_staff=True), four[1].player
    staff.player.user_permissions.add(Permission.objects.get(codename="change_report"))
    run_action(staff, "suspend", report)
    assert Seat.objects.filter(player=accused).exists()
    staff.player.user_permissions.add(Permission.objects.get(codename="change_player"))
    run_action(staff, "suspend", report)
    accused.refresh_from_db()
    assert not accused.is_active
    assert not Seat.objects.filter(player=accused).exists()


def test_staff_see_a_table_and_close_it(table, four, visitor):
    staff = visitor("Patron", is_staff=True, is_superuser=True)
    assert "Derya" in staff.get(f"/admin/lobby/table/{table}/change/").text
    assert Table.objects.get().match.code in staff.get("/admin/lobby/table/?q=Derya").text
    run_action(staff, "close", Table.objects.get())
    assert (four[0].table, Table.objects.count()) == (None, 0)


def test_a_players_words_are_exported_and_deleted_with_them(table, four, report):
    ayse, burak = four[:2]
    say(table, ayse, "selam")
    moderation.set_mute(ayse.player.pk, "BURAK", is_muted=True)
    [data] = [part for _, part in exporting.send(None, player=ayse.player) if "chat" in part]
    assert [line["text"] for line in data["chat"]] == ["selam"]
    assert (data["muted"], data["reports"][0]["text"]) == (["Burak"], "<i>kaba</i>")
    deleting.send(None, player=ayse.player)
    assert ChatLine.objects.get().author == burak.player
    assert (Report.objects.get().reporter, Mute.objects.count()) == (None, 0)
