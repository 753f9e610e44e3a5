"""What staff see of a case, and their rulings."""

import re

import pytest

from game.models import Match
from lobby.models import Notice
from ratings.accounts.lifecycle import delete_account
from ratings.models import Case, Player, Ruling, StaffAction
from tests.support.farms import play_rated, work

ALL = ("view_case", "change_case", "add_ruling", "view_match")


def page():
    return f"/admin/ratings/case/{Case.objects.get().pk}/change/"


def send(staff, path, **fields):
    answer = staff.client.post(path, {"reason": "Bakıldı <b>", **fields}, follow=True)
    work()
    return answer


def act_on(staff, code, action, **fields):
    chosen = Match.objects.get(code=code).pk
    return send(staff, "/admin/game/match/", action=action, _selected_action=chosen, **fields)


def rating(one):
    return Player.objects.get(pk=one.player.pk).rating


def test_a_case_leads_to_the_very_move_at_which_each_could_have_opened(farmed, staff_with):
    staff = staff_with("view_case")
    assert "Ayşe" in staff.get("/admin/ratings/case/").text
    shown = staff.get(page()).text
    assert shown.count("threw the match") == 6
    links = re.findall(r'href="(/matches/\w+/hands/[^"]+)"', shown)
    assert links
    assert {staff.get(link.replace("&amp;", "&")).status_code for link in links[:3]} == {200}


def test_staff_restore_once_and_the_players_alone_read_their_reason(
    four, farmed, staff_with, visitor
):
    staff = staff_with(*ALL)
    assert "Done for 1 match" in send(staff, page(), do="restoration", match=farmed[0]).text
    assert "stand as they were" in send(staff, page(), do="restoration", match=farmed[0]).text
    assert rating(four[0]) == 1003
    action = StaffAction.objects.get(action="restoration")
    assert (action.by, action.match, action.reason) == (staff.player, farmed[0], "Bakıldı <b>")
    assert "Bakıldı &lt;b&gt;" in four[3].get(f"/matches/{farmed[0]}/").text
    to_stranger = visitor("Yabancı").get(f"/matches/{farmed[0]}/").text
    assert "were restored" in to_stranger
    assert "Bakıldı" not in to_stranger


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"do": "annulment", "reason": " "}, "Give a reason"),
        ({"do": "annulment", "match": "another"}, "Tick at least one"),
        ({"do": "explode"}, "Tick at least one"),
        ({"do": "close", "reason": ""}, "Give a reason"),
        ({"do": "close", "shown": "one"}, "A new match has come"),
    ],
)
def test_wrong_input_changes_nothing_and_says_why(farmed, staff_with, fields, message):
    assert message in send(staff_with(*ALL), page(), **{"match": farmed} | fields).text
    assert (Ruling.objects.count(), Case.objects.get().status) == (2, "open")


def test_each_step_needs_its_own_permission(four, farmed, staff_with):
    assert four[0].get(page()).status_code == 302
    assert staff_with(name="Boş").get(page()).status_code == 403
    reader = staff_with("view_case", "view_match")
    for do in ("close", "annulment"):
        assert send(reader, page(), do=do, match=farmed, shown=farmed).status_code == 403
    act_on(reader, farmed[0], "annul")
    assert Ruling.objects.count() == 2
    closer = staff_with("change_case", name="Kapatan")
    assert "is closed" in send(closer, page(), do="close", shown=farmed).text
    assert "already been closed" in send(closer, page(), do="close", shown=farmed).text


def test_nobody_but_a_superuser_judges_their_own_match(four, ids, staff_with):
    staff = staff_with(*ALL)
    codes = [play_rated([staff.player.pk, *ids[1:]]) for _ in range(2)]
    work()
    assert "Only a superuser" in send(staff, page(), do="restoration", match=codes).text
    assert "Only a superuser" in send(staff, page(), do="close", shown=codes).text
    assert (rating(staff), Case.objects.get().status) == (1000, "open")


def test_any_match_can_be_annulled_and_all_who_played_it_are_told(four, ids, staff_with):
    staff, code = staff_with(*ALL), play_rated(ids, friendly=True)
    assert "Give a reason" in act_on(staff, code, "annul", reason="").text
    assert "Nobody has gained" in act_on(staff, code, "withdraw").text
    assert "Done for 1" in act_on(staff, code, "annul").text
    assert "already been annulled" in act_on(staff, code, "annul").text
    told = Notice.objects.filter(kind="ruling", facts__reason="Bakıldı <b>")
    assert sorted(told.values_list("player", flat=True)) == ids
    assert "has not started" in act_on(staff, four[0].open(), "annul").text
    assert Ruling.objects.count() == 1


def test_a_case_links_to_the_accounts_that_its_reader_may_open(four, ids, farmed, staff_with):
    def linked(staff):
        links = re.findall(r'"(/admin/ratings/player/(\d+)/change/)"', staff.get(page()).text)
        assert all(staff.get(path).status_code == 200 for path, _ in links)
        return [int(pk) for _, pk in links]

    assert linked(staff_with("view_case", name="Okuyan")) == []
    staff = staff_with("view_case", "view_player")
    assert linked(staff) == ids
    delete_account(four[2].player)
    Player.objects.filter(pk=ids[3]).update(is_superuser=True)
    assert linked(staff) == ids[:2]


def test_a_deleted_players_name_leaves_a_rulings_reason_and_the_others_notices(
    four, ids, farmed, staff_with, django_capture_on_commit_callbacks
):
    send(staff_with(*ALL), page(), do="annulment", match=farmed, reason="Burak'ın hesapları")
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(four[1].player)
    erased = f"deleted:{ids[1]}'ın hesapları"
    assert [one.reason for one in Ruling.objects.filter(kind="annulment")] == [erased] * 2
    told = Notice.objects.filter(kind="ruling", facts__ruling="annulment").order_by("player")
    assert [(one.player_id, one.facts["reason"]) for one in told] == [
        (pk, erased) for pk in (ids[0], *ids[2:])
    ]
    for path in f"/matches/{farmed[0]}/", "/accounts/export/":
        assert "Burak" not in four[0].get(path).text
    page_of_table = four[0].client.get(f"/tables/{farmed[0]}/", follow=True)
    assert "reason: Deleted player" in page_of_table.text
