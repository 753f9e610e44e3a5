"""Reporting a player, and what staff see and do about it."""

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from game.models import LogEntry, Match
from lobby.chat import limits
from lobby.models import Report
from ratings.accounts.lifecycle import delete_account
from ratings.models import Player, StaffAction
from tests.lobby.chat.test_chat import run_action
from tests.lobby.monitoring.test_page import tiles
from tests.support.played import PlayedMatch


def report(reporter, name="burak", **body):
    answer = reporter.post(f"/api/players/{name}/report/", **{"kind": "cheating", **body})
    return answer.json().get("code", answer.status_code)


@pytest.fixture
def staff(visitor):
    return visitor("Patron", is_staff=True, is_superuser=True)


def test_each_kind_once_while_it_is_open(four, staff):
    ayse, _, cem, _ = four
    assert [report(ayse), report(ayse)] == [201, "already_reported"]
    assert [report(ayse, kind="name"), report(cem)] == [201, 201]
    run_action(staff, "dismiss", Report.objects.earliest("pk"))
    assert report(ayse) == 201


def test_what_is_refused(four, running_table, visitor, monkeypatch):
    ayse, _ = four[0], visitor("Yancı")
    assert report(ayse, "AYŞE") == "yourself"
    assert report(ayse, "kimse") == "no_such_player"
    assert report(ayse, "Yancı", match=running_table) == "not_their_match"
    for bad in {"kind": "chat"}, {"kind": None}, {"note": "a" * 501}, {"match": "\0"}:
        assert report(ayse, **bad) == "invalid"
    assert Client().post("/api/players/Burak/report/", {"kind": "name"}).status_code == 401
    assert not Report.objects.exists()
    monkeypatch.setattr(limits, "REPORTS_A_DAY", 1)
    assert [report(ayse), report(ayse, "Cem")] == [201, "too_many_reports"]


def test_the_form_is_linked_and_offers_the_running_match(four, running_table, visitor):
    ayse, page = four[0], "/players/Burak/report/"
    for path in "/players/Burak/", "/friends/Burak/menu/":
        assert page in ayse.get(path).text
        assert page not in four[1].get(path).text
    assert f'value="{running_table}" selected' in ayse.get(page).text
    Match.objects.update(private=True)
    assert running_table in ayse.get(page).text
    assert running_table not in visitor("Yancı").get(page).text
    assert "Birini seç." in ayse.client.post(page, {}).text
    form = {"kind": "stalling", "match": running_table, "note": "hep\nbekliyor\u202e"}
    for told in "Sağ ol.", "zaten şikâyet ettin":
        assert told in ayse.client.post(page, form, follow=True).text
    assert list(Report.objects.values_list("match", "note")) == [(running_table, "hep bekliyor")]
    assert ayse.get("/players/kimse/report/").status_code == 404
    assert Client().get(page).url.startswith("/accounts/login/")


def test_staff_get_links_to_finished_hands_and_can_act_there(four, running_table, staff):
    report(four[0], match=running_table, note="<i>işaret")
    made = Report.objects.get()
    path, hand = f"/admin/lobby/report/{made.pk}/change/", f"/matches/{running_table}/hands/"
    page = staff.get(path).text
    for shown in "&lt;i&gt;işaret", '"/players/Burak/"', f'"/matches/{running_table}/"', "suspend":
        assert shown in page
    assert hand not in page
    LogEntry.objects.create(match=Match.objects.get(), seq=999, kind="hand_end", data={})
    assert staff.get(path).text.count(hand) == 1
    LogEntry.objects.filter(seq=999).delete()
    run_action(staff, "suspend_for_a_week", made)
    row = StaffAction.objects.get()
    assert (row.player, round((row.until - row.created_at).total_seconds() / 3600)) == (
        four[1].player,
        7 * 24,
    )
    assert Report.objects.get().handled


def test_a_refused_action_leaves_the_report_open_and_nobody_judges_their_own(four, visitor):
    moderator = visitor("Çaycı", is_staff=True)
    allowed = Permission.objects.filter(codename__in=["change_report", "change_player"])
    moderator.player.user_permissions.set(allowed)
    Player.objects.filter(username="Burak").update(is_staff=True)
    report(four[0])
    report(four[0], "Çaycı")
    of_burak, own = Report.objects.order_by("pk")
    assert "yalnızca süper kullanıcı" in run_action(moderator, "suspend", of_burak).text
    run_action(moderator, "dismiss", own)
    assert not Report.objects.filter(handled=True).exists()


def test_the_accused_learns_nothing_and_a_note_goes_with_either_name(four, staff):
    ayse, burak, cem, derya = four
    PlayedMatch([burak.player, derya.player, "regular", "regular"])
    report(ayse, note="Derya'ya taş atıyor")
    report(cem, note="benim sözüm")
    for _ in range(2):
        run_action(staff, "dismiss", Report.objects.earliest("pk"), "Ayşe yanılmış")
    assert StaffAction.objects.count() == 1
    assert "Ayşe" not in burak.get("/accounts/export/").text + burak.get("/accounts/").text
    assert cem.get("/accounts/export/").json()["reports"][0]["note"] == "benim sözüm"
    delete_account(cem.player)
    delete_account(derya.player)
    notes = Report.objects.order_by("pk").values_list("note", flat=True)
    assert list(notes) == [f"deleted:{derya.player.pk}'ya taş atıyor", ""]


def test_the_staff_page_counts_open_reports_of_every_kind(four, staff):
    for kind in "name", "cheating", "stalling":
        report(four[0], kind=kind)
    run_action(staff, "dismiss", Report.objects.earliest("pk"))
    assert tiles(staff.get("/staff/").text)["open_reports"] == "2"
