"""Founding a club, joining and leaving it, and who runs it."""

import pytest
from django.test import Client

from lobby.clubs import limits
from lobby.models import Applicant, Club, Membership, Notice
from lobby.notices.reading import standings_of
from ratings.accounts import lifecycle, signals
from ratings.accounts.suspension import set_suspended
from ratings.models import Player, StaffAction
from tests.support.clubs import Circle, end_with


def notices_of(who):
    return [notice["kind"] for notice in standings_of([who.player.pk])[who.player.pk].notices]


def test_the_key_admits_and_twice_is_fine(club, four):
    assert club.join(four[1]) == "member"
    assert club.join(four[0]) == "owner"
    assert club.roles() == {"Ayşe": "owner", "Burak": "member", "Cem": "member", "Derya": "member"}
    details = club.seen_by(four[1])
    assert (details["tables"], details["standings"], details["key"]) == ([], [], club.key)


@pytest.mark.parametrize("body", [{}, {"key": ""}, {"key": "0" * 24}, {"key": "şş"}])
def test_a_wrong_key_is_answered_as_an_unknown_club_is(club, stranger, body):
    real = stranger.post(f"{club.api}join/", **body)
    unknown = stranger.post("/api/clubs/abcdefghjkmnpq/join/", **body)
    assert (real.status_code, real.json()) == (404, unknown.json())


def test_every_address_hides_an_unlisted_club_from_an_outsider(club, stranger):
    actions = "leave sit call alerts admit remove role hand-over new-key settings rules close"
    parts = "", "seasons/", "seasons/2027-01/", "evenings/2027-01-01/"
    unknown = stranger.get("/api/clubs/abcdefghjkmnpq/").json()
    answers = [stranger.post(f"{club.api}{action}/", username="Cem") for action in actions.split()]
    answers += [stranger.get(club.api + part) for part in parts]
    answers.append(stranger.post("/api/tables/", hands=3, club=club.id))
    assert [(one.status_code, one.json()) for one in answers] == [(404, unknown)] * len(answers)
    for client in stranger.client, Client():
        for part in "", "now/", "manage/", "join/0/", *parts[2:]:
            page = client.get(club.page + part)
            assert (page.status_code, "Salı" in page.text) == (404, False)
        assert "Salı" not in client.get("/clubs/").text + client.get("/api/clubs/").text


def test_a_listed_club_is_seen_without_its_key_and_takes_requests(club, four, stranger):
    ayse, burak, *_ = four
    club.do(ayse, "settings", listed=True)
    assert stranger.get("/api/clubs/?q=kahve").json()["listed"] == [
        {"id": club.id, "name": "Salı Kahvesi", "size": 4}
    ]
    assert stranger.get("/api/clubs/?q=pazar").json()["listed"] == []
    assert club.refusal(stranger, "sit") == club.refusal(stranger, "call") == "members_only"
    assert club.refusal(ayse, "admit", username="Emre") == "not_asking"
    assert club.do(stranger, "join") == {"id": club.id, "role": "asking", "key": None}
    assert club.key not in stranger.get(club.api).text + stranger.get(club.page).text
    assert (notices_of(ayse), notices_of(burak)) == (["club_request"], [])
    assert club.seen_by(burak)["requests"] == []
    assert club.refusal(burak, "admit", username="Emre") == "not_club_helper"
    for _twice in range(2):
        club.do(ayse, "admit", username="emre")
    assert club.roles()["Emre"] == "member"
    assert (notices_of(ayse), notices_of(stranger)) == ([], ["club_admitted"])


def test_a_link_that_needs_admission_shows_nothing_until_then(club, stranger):
    club.do(club.owner, "settings", needs_admission=True)
    assert club.join(stranger) == "asking"
    assert stranger.get(club.api).status_code == 404
    assert club.do(stranger, "leave")["role"] == "none"
    assert (club.seen_by()["requests"], notices_of(club.owner)) == ([], [])


def test_a_removed_member_comes_back_only_by_being_admitted(club, four):
    ayse, burak, *_ = four
    for _twice in range(2):
        club.do(ayse, "remove", username="Burak")
    assert burak.get(club.api).status_code == 404
    assert club.join(burak) == "asking"
    club.do(burak, "leave")  # Withdrawing does not wipe the slate.
    assert club.join(burak) == "asking"
    assert notices_of(ayse) == []
    assert club.seen_by()["requests"] == [
        {"username": "Burak", "guest": False, "was_refused": True}
    ]
    club.do(ayse, "admit", username="Burak")
    club.do(burak, "leave")
    assert club.join(burak) == "member"


def test_helpers_remove_members_and_only_the_owner_does_more(club, four):
    ayse, burak, cem, derya = four
    assert club.refusal(burak, "remove", username="Derya") == "not_club_helper"
    for name in "Burak", "Cem":
        club.do(ayse, "role", username=name, role="helper")
    for name in "Ayşe", "Cem":
        assert club.refusal(burak, "remove", username=name) == "not_club_owner"
    for action in "role", "hand-over", "new-key", "settings", "rules", "close":
        body = {"username": "Derya", "role": "helper", "hands": 3}
        assert club.refusal(burak, action, **body) == "not_club_owner"
    for action in "remove", "role", "hand-over":
        assert club.refusal(ayse, action, username="Ayşe", role="member") == "own_membership"
    assert derya.get(f"{club.page}manage/").status_code == 403
    club.do(burak, "remove", username="Derya")
    assert club.refusal(ayse, "hand-over", username="Derya") == "no_such_member"
    club.do(ayse, "hand-over", username="Cem")
    assert club.roles(cem) == {"Ayşe": "helper", "Burak": "helper", "Cem": "owner"}


def test_a_new_key_ends_the_old_link(club, stranger):
    key = club.do(club.owner, "new-key")["key"]
    assert club.refusal(stranger, "join", key=club.key) == "no_such_club"
    assert stranger.get(club.link).status_code == 404
    assert club.do(stranger, "join", key=key)["role"] == "member"


def test_guests_join_but_lead_nothing_and_bots_do_neither(club, new_guest, visitor):
    guest, bot = new_guest(), visitor("Robot", is_bot=True)
    assert club.join(guest) == "member"
    assert guest.post("/api/clubs/", name="Bizim").json()["code"] == "guest_cannot_lead"
    assert club.refusal(club.owner, "hand-over", username="Gül") == "guest_cannot_lead"
    assert club.refusal(bot, "join", key=club.key) == "people_only"
    assert bot.post("/api/clubs/", name="Bizim").json()["code"] == "people_only"


ENDS = {
    "leaves": lambda club, who: club.do(who, "leave"),
    "is deleted": lambda club, who: lifecycle.delete_account(who.player),
    "is suspended": lambda club, who: set_suspended(who.player, True),
    "becomes a bot": lambda club, who: lifecycle.become_bot(who.player),
}


@pytest.mark.parametrize("end", ENDS)
def test_it_passes_to_a_helper_and_then_to_the_oldest_member(club, four, end):
    ayse, burak, cem, _ = four
    club.do(ayse, "role", username="Cem", role="helper")
    ENDS[end](club, ayse)
    assert club.roles(burak)["Cem"] == "owner"
    ENDS[end](club, cem)
    assert club.roles(burak)["Burak"] == "owner"


def test_guests_keep_it_until_one_signs_up_and_it_goes_with_its_last_member(stranger, new_guest):
    guest = new_guest()
    club = Circle(stranger, guest)
    lifecycle.delete_account(stranger.player)
    assert club.roles(guest) == {"Gül": "member"}
    Player.objects.filter(pk=guest.player.pk).update(is_guest=False)
    signals.guest_signed_up.send(None, player=guest.player)
    assert club.roles(guest) == {"Gül": "owner"}
    club.do(guest, "sit")
    lifecycle.delete_account(guest.player)
    assert not Club.objects.exists()


def test_each_limit_has_its_refusal(club, four, stranger, visitor, monkeypatch):
    def refusal_under(limit, most, ask):
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, most)
            return ask().json()["code"]

    def join():
        return stranger.post(f"{club.api}join/", key=club.key)

    def found():
        return four[0].post("/api/clubs/", name="İkinci")

    Circle(stranger)
    assert refusal_under("MEMBERS", 4, join) == "club_full"
    assert refusal_under("CLUBS_JOINED", 1, join) == "too_many_clubs"
    assert refusal_under("CLUBS_JOINED", 1, found) == "too_many_clubs"
    assert refusal_under("CLUBS_OWNED", 1, found) == "too_many_clubs_owned"
    club.do(four[0], "settings", needs_admission=True)
    assert refusal_under("REQUESTS", 0, join) == "too_many_applicants"
    assert (Club.objects.count(), Membership.objects.count()) == (2, 5)
    for _ in range(limits.FOUNDED_A_DAY):
        Circle(four[1]).do(four[1], "close")
    assert four[1].post("/api/clubs/", name="Yine").json()["code"] == "founding_too_fast"
    for _ in range(limits.JOINS_AN_HOUR):
        stranger.post(f"{club.api}join/", key="0")
    assert join().json()["code"] == "joining_too_fast"


@pytest.mark.parametrize("name", ["", " \u200b", "***", "a" * 61, "Orospular", None])
def test_an_unfit_name_is_refused(club, name):
    for path in "/api/clubs/", f"{club.api}settings/":
        answer = club.owner.post(path, name=name)
        assert (answer.status_code, answer.json()["field"]) == (400, "name")


def test_a_name_stays_text(four, stranger):
    club = Circle(*four, name='"><b>K\u202eahve</b>\n{{ 1 }}')
    assert club.seen_by()["name"] == '"><b>Kahve</b> {{ 1 }}'
    table = club.do(club.owner, "sit")["id"]
    pages = "/clubs/", club.page, f"{club.page}manage/", f"/tables/{table}/"
    for page in *map(club.owner.get, pages), stranger.get(club.link):
        assert "&lt;b&gt;Kahve" in page.text
        assert "<b>Kahve" not in page.text


def test_the_link_joins_only_after_a_post_also_by_way_of_a_name(club):
    browser = Client()
    page = browser.get(club.link).text
    assert '<meta property="og:title" content="Salı Kahvesi">' in page
    assert "Ayşe" not in page
    entrance = browser.post(club.link).url
    arrival = browser.post(entrance, {"name": "Gül"}, follow=True)
    assert arrival.request["PATH_INFO"] == club.page
    Client().post(entrance, {"name": "Hale"}, follow=True)  # An address alone is no wish.
    assert set(club.roles()) == {"Ayşe", "Burak", "Cem", "Derya", "Gül"}


def test_export_has_it_and_deletion_leaves_only_nameless_points(club, four, stranger):
    ayse, burak, *_ = four
    other = Circle(stranger)
    other.do(stranger, "settings", needs_admission=True)
    other.join(burak)
    code = end_with(club.start(*four), [2, 1, 3, 4])
    club.do(burak, "call")
    data = lifecycle.export(burak.player)
    assert [(one["id"], one["role"]) for one in data["clubs"]] == [(club.id, "member")]
    assert data["club_requests"] == [{"id": other.id, "asking": True, "refused": False}]
    assert data["club_points"] == [{"id": club.id, "match": code, "points": 3}]
    lifecycle.delete_account(burak.player)
    assert Applicant.objects.count() == Notice.objects.count() == 0
    assert "Burak" not in ayse.get(club.api).text + ayse.get(club.page).text
    assert club.points()["Deleted player"] == 3


def test_staff_rename_unlist_and_close_with_reasons(club, visitor):
    staff = visitor("Patron", is_staff=True, is_superuser=True).client
    pk = Club.objects.get().pk

    def act(action, reason="şikâyet"):
        body = {"action": action, "_selected_action": pk, "reason": reason}
        staff.post("/admin/lobby/club/", body, format="multipart")

    club.do(club.owner, "settings", listed=True)
    body = {"name": "Çarşamba", "reason": "kaba ad"}
    staff.post(f"/admin/lobby/club/{pk}/change/", body, format="multipart")
    act("close", reason="")
    act("unlist")
    assert (club.seen_by()["name"], club.seen_by()["listed"]) == ("Çarşamba", False)
    assert club.refusal(club.owner, "settings", listed=True) == "kept_unlisted"
    act("allow_listing")
    club.do(club.owner, "settings", listed=True)
    act("close")
    assert not Club.objects.exists()
    on_record = StaffAction.objects.filter(player=club.owner.player).order_by("pk")
    assert [one.action for one in on_record] == [
        *("rename_club", "unlist_club", "allow_listing", "close_club")
    ]
    assert "kaba ad" in club.owner.get("/accounts/").text
