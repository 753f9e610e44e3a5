"""Whatever the admin can write needs a reason, goes on record, and is told to its player."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from config.lib.refusal import Refusal
from lobby.chat import moderation
from lobby.models import Notice, Report, Silence, Table
from ratings.accounts.lifecycle import delete_account
from ratings.accounts.suspension import set_suspended
from ratings.models import Player, StaffAction
from ratings.staff.reasons import AsksReason
from ratings.staff.record import WORDS, record
from tests.lobby.chat.test_chat import run_action, say
from tests.support.accounts import new_account
from tests.support.farms import farm, play_rated, work
from tests.support.played import PlayedMatch
from tests.support.sockets import Client as SocketClient


@pytest.fixture
def staff(visitor):
    return visitor("Patron", is_staff=True, is_superuser=True)


@pytest.fixture
def as_staff(staff, rf):
    request = rf.get("/admin/")
    request.user = staff.player
    return request


def edit(staff, player, **form):
    form = {"username": player.username, "is_active": "on", "reason": "gerekli", **form}
    return staff.client.post(f"/admin/ratings/player/{player.pk}/change/", form)


def recorded():
    return list(StaffAction.objects.order_by("pk").values_list("action", "detail"))


def test_every_admin_that_can_write_asks_for_a_reason(as_staff):
    def can_write(shown):
        forms = (shown.has_add_permission, shown.has_change_permission, shown.has_delete_permission)
        return shown.get_actions(as_staff) or any(may(as_staff) for may in forms)

    writing = list(filter(can_write, admin.site._registry.values()))
    assert len(writing) >= 5
    assert [shown for shown in writing if not isinstance(shown, AsksReason)] == []
    assert [shown for shown in writing if shown.list_editable] == []


def test_every_action_writes_nothing_without_a_reason_and_a_row_with_one(
    four, full_table, staff, as_staff
):
    table, (ayse, burak, *_) = Table.objects.get().pk, four
    moderation.report(table, ayse.player.pk, say(table, burak, "kaba"))
    moderation.silence(ayse.player.pk, days=1)
    Player.objects.create_user("Askıda", is_active=False)
    # Two matches to restore, and one whose gains can still be withdrawn.
    others = [Player.objects.create_user(f"Oyuncu{n}").pk for n in range(8)]
    farm(others[:4])
    play_rated(others[4:])
    work()
    ayse.post("/api/tournaments/", name="Cuma", rounds=1, hands=1)
    tried = 0
    for model, shown in admin.site._registry.items():
        page = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        rows = list(model._default_manager.values_list("pk", flat=True))
        for action in shown.get_actions(as_staff) if rows else ():
            form = {"action": action, "_selected_action": rows, "index": 0}
            with CaptureQueriesContext(connection) as queries:
                answer = staff.client.post(page, form | {"reason": " "}, follow=True)
            assert "Bir gerekçe yaz." in answer.text
            assert not [q for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
            with transaction.atomic():
                staff.client.post(page, form | {"reason": "gerekli"})
                row = StaffAction.objects.filter(reason="gerekli").first()
                assert row, action
                assert row.by == staff.player
                assert row.action.partition(":")[0] in WORDS
                transaction.set_rollback(True)
            tried += 1
    assert tried >= 12


def test_each_part_of_a_players_form_has_its_row(four, staff):
    burak, group = four[1].player, Group.objects.create(name="Çaycılar")
    assert "Bir gerekçe yaz." in edit(staff, burak, username="Işıl", reason="").text
    edit(staff, burak)
    assert recorded() == []
    edit(staff, burak, username="Işıl", is_staff="on", groups=group.pk, days=3)
    assert recorded() == [
        *(("suspend", ""), ("rename", "Burak → Işıl")),
        *(("appoint_staff", ""), ("set_groups", "Çaycılar")),
    ]
    assert StaffAction.objects.get(action="suspend").until
    burak.refresh_from_db()
    assert (burak.username, burak.is_staff, burak.is_active) == ("Işıl", True, False)
    edit(staff, burak)
    assert [action for action, _ in recorded()[4:]] == ["reinstate", "dismiss_staff", "set_groups"]


def test_a_form_that_was_open_meanwhile_does_not_lift_a_suspension(four, staff):
    burak = four[1].player
    page = staff.get(f"/admin/ratings/player/{burak.pk}/change/").text
    assert 'name="initial-is_active" value="True"' in page
    set_suspended(burak, True)
    edit(staff, burak, username="Işıl", **{"initial-is_active": "True"})
    assert not Player.objects.get(username="Işıl").is_active


def test_a_renamed_player_is_told(four, staff, django_capture_on_commit_callbacks):
    burak = four[1]
    burak.player.set_password("demlik-101")
    burak.player.save()
    burak.client.force_login(burak.player)
    with django_capture_on_commit_callbacks(execute=True):
        edit(staff, burak.player, username="Oyuncu7", reason="uygunsuz ad")
    assert Notice.objects.get(player=burak.player, kind="renamed").facts == {"name": "Oyuncu7"}
    assert "uygunsuz ad" in burak.get("/accounts/").text
    for password, is_told in ("a guess", False), ("demlik-101", True):
        page = Client().post("/accounts/login/", {"login": "BURAK", "password": password}).text
        assert ("Oyuncu7. Gerekçe: uygunsuz ad" in page) is is_told


def test_a_silenced_player_is_told_why_and_lifting_is_on_record(four, full_table, staff):
    form = {"player": four[1].player.pk, "until_0": "2099-01-01", "until_1": "12:00"}
    staff.client.post("/admin/lobby/silence/add/", form | {"reason": "100% küfür"})
    with pytest.raises(Refusal) as refused:
        say(Table.objects.get().pk, four[1], "yine")
    assert refused.value.message.endswith("Gerekçe: 100% küfür")
    run_action(staff, "lift", Silence.objects.get())
    say(Table.objects.get().pk, four[1], "sağ ol")
    assert recorded() == [("silence", ""), ("lift_silence", "")]


def test_no_name_of_a_deleted_player_stays_in_a_reason(four, staff):
    burak, cem = four[1].player, four[2].player
    PlayedMatch([burak, cem, "regular", "regular"])
    edit(staff, burak, username="Işıl", reason="Burak istedi")
    set_suspended(cem, True, staff.player, "IŞIL'a ve Burak'a taş attı, Işılay'a değil")
    delete_account(burak)
    gone = f"deleted:{burak.pk}"
    assert list(StaffAction.objects.order_by("pk").values_list("reason", "detail")) == [
        (f"{gone} istedi", f"{gone} → {gone}"),
        (f"{gone}'a ve {gone}'a taş attı, Işılay'a değil", ""),
    ]


def test_nobody_strikes_a_word_from_the_record_by_taking_it_as_a_name(staff):
    record(staff.player, "suspend", "hile yaptı")
    passer, other = (Player.objects.create_user(name) for name in ("hile", "Cem"))
    record(staff.player, "suspend", "hile yaptı", player=other)
    Report.objects.create(reporter=staff.player, accused=other, kind="cheating", note="hile var")
    delete_account(passer)
    assert [row.reason for row in StaffAction.objects.all()] == ["hile yaptı"] * 2
    assert Report.objects.get().note == "hile var"


def test_a_silence_spares_staff_and_never_takes_a_longer_ones_place(staff, visitor):
    moderator, cem = visitor("Mehmet", is_staff=True).player, visitor("Cem").player
    with pytest.raises(Refusal, match="staff_not_silenced"):
        moderation.silence(staff.player.pk, 30, moderator, "keyfimden")
    for days, reason in (30, "küfür etti"), (30, "çift tık"), (1, "ikinci sekme"):
        moderation.silence(cem.pk, days, moderator, reason)
    assert [row.reason for row in StaffAction.objects.all()] == ["küfür etti"]


def _suspend(player_id):
    set_suspended(Player.objects.get(pk=player_id), True, reason="oyalıyor")


def test_a_socket_that_is_cut_off_is_told_why(server):
    account = new_account(server)
    code = account.post("/api/tables/", hands=3).json()["id"]
    new_account(server).post(f"/api/tables/{code}/sit/")
    with SocketClient(account, code) as socket:
        server.call(_suspend, account.id)
        refused = socket.expect(type="refused")
    assert refused["code"] == "logged_out"
    assert refused["message"].endswith("Gerekçe: oyalıyor")
