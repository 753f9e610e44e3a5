"""Sign-up that is open, by invitation or closed."""

import html
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.test import Client
from django.utils import timezone

from config.environment import choice
from game.match.options import MatchOptions
from lobby.tables import seating
from ratings.accounts.guests.signing_up import sign_up
from ratings.admission import door
from ratings.admission.invitations import invite, revoke
from ratings.models import Player, SignUpInvitation, StaffAction

PASSWORD = "demlik-101-çay"
SIGN_UP, ADMIN = "/accounts/signup/", "/admin/ratings/signupinvitation/"


@pytest.fixture
def invitation(db, settings):
    settings.SIGN_UP, settings.SITE_CONTACT = "invitation", "cay@okey.example"
    return invite(None, "deneme")


def browser_of(name=None, **fields):
    client = Client()
    client.cookies["django_language"] = "en"
    if name:
        client.force_login(Player.objects.create_user(name, **fields))
    return client


def send(client, name, code="", again=PASSWORD):
    form = {"username": name, "password1": PASSWORD, "password2": again, "invitation": code}
    return client.post(SIGN_UP, form)


def members():
    return set(Player.objects.filter(is_guest=False).values_list("username", flat=True))


def used():
    return SignUpInvitation.objects.get().used


def test_the_mode_is_one_of_three_words(monkeypatch):
    def read(typed):
        monkeypatch.setenv("MINI101_SIGN_UP", typed)
        return choice("MINI101_SIGN_UP", "open", "invitation", "closed")

    assert [read(typed) for typed in ("", "'Closed'", "İNVİTATİON")] == [
        *("open", "closed", "invitation")
    ]
    with pytest.raises(ImproperlyConfigured, match="must be open, invitation or closed, not '0'"):
        read("0")


def test_an_open_site_asks_for_no_invitation_and_spends_none(invitation, settings):
    settings.SIGN_UP = "open"
    assert "Invitation code" not in browser_of().get(SIGN_UP).text
    assert send(browser_of(), "Ayşe", invitation.code).status_code == 302
    assert used() == 0


@pytest.mark.parametrize("guest", [None, "Gül"])
def test_an_invitation_is_spent_by_an_account_and_by_nothing_else(invitation, guest):
    Player.objects.create_user("Burak")
    client = browser_of(guest, is_guest=True)
    page = client.get(SIGN_UP, {"invitation": invitation.written_code}).text
    assert f'value="{invitation.written_code}"' in page
    assert "only by invitation" in send(client, "Ayşe").text
    assert "no such invitation" in send(client, "Ayşe", "2222-2222-2222").text
    assert "passwords differ" in send(client, "Ayşe", invitation.code, again="başka").text
    assert "is taken" in send(client, "Burak", invitation.code).text
    assert (used(), members()) == (0, {"Burak"})

    assert send(client, "Ayşe", invitation.code).status_code == 302
    assert "used up" in send(browser_of(), "Cem", invitation.code).text
    assert (used(), members()) == (1, {"Ayşe", "Burak"})


@pytest.mark.parametrize("uses", [1, 2])
def test_a_double_tap_spends_one_use_and_logs_in(invitation, uses):
    SignUpInvitation.objects.update(uses=uses)
    for client in browser_of(), browser_of():
        assert send(client, "Ayşe", invitation.code).status_code == 302
        assert client.get("/accounts/").status_code == 200
    assert used() == 1


@pytest.mark.parametrize("guest", [None, "Gül"])
def test_the_last_use_may_go_after_the_form_was_checked(invitation, monkeypatch, guest):
    def check_and_lose(typed, check=door.check_invitation):
        check(typed)
        SignUpInvitation.objects.update(used=1)

    monkeypatch.setattr(door, "check_invitation", check_and_lose)
    assert "used up" in send(browser_of(guest, is_guest=True), "Ayşe", invitation.code).text
    assert (used(), members()) == (1, set())


def test_a_code_is_read_as_people_type_it(invitation):
    code = invitation.written_code
    for typed in code.lower(), code.replace("-", " "), f"http://x/?invitation={code}&next=/":
        door.check_invitation(typed)
    for typed in "-", code[:-1], "ş" * 5000:
        with pytest.raises(ValidationError) as refused:
            door.check_invitation(typed)
        assert refused.value.code == "unknown"


def test_a_dead_link_says_why_before_the_form_is_filled_in(invitation):
    def told():
        assert send(browser_of(), "Ayşe", invitation.code).status_code == 200
        page = browser_of().get(SIGN_UP, {"invitation": invitation.code}).text
        return re.search(r'(?s)role="alert">(.*?)</p>', page)[1]

    SignUpInvitation.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert "has expired" in told()
    revoke(None, "sızdı", invitation)
    assert "withdrawn" in told()
    assert "mailto:cay@okey.example" in told()
    assert members() == set()


@pytest.mark.parametrize("guest", [None, "Gül"])
def test_a_closed_site_takes_nobody_even_with_an_invitation(invitation, settings, guest):
    settings.SIGN_UP = "closed"
    client = browser_of(guest, is_guest=True)
    assert "takes no new players" in client.get(SIGN_UP).text
    assert send(client, "Ayşe", invitation.code).status_code == 403
    if guest:
        with pytest.raises(ValidationError):
            sign_up(Player.objects.get(), "Ayşe", PASSWORD)
        assert client.post("/api/practice/").status_code == 201
    assert (used(), members()) == (0, set())
    for path in "/", "/accounts/login/", "/accounts/", "/accounts/logout/":
        assert SIGN_UP not in client.get(path, follow=True).text, path


@pytest.mark.parametrize(
    ("mode", "code"), [("invitation", "invitation_needed"), ("closed", "sign_up_closed")]
)
def test_no_stranger_gets_in_as_a_guest_and_members_carry_on(
    invitation, settings, ayse, mode, code
):
    settings.SIGN_UP = mode
    table = seating.open_table(ayse, MatchOptions.of({"hands": 3, "friendly": True}))
    client = browser_of()
    refused = client.post("/api/guests/", {"name": "Gül"})
    assert (refused.status_code, refused.json()["code"]) == (403, code)
    assert refused.json()["message"].endswith(". Contact: cay@okey.example")
    ways = "/accounts/guest/", "/quick-play/", "/practice/", f"{table.get_absolute_url()}sit/"
    for path in ways:
        page = client.post(path, {"name": "Gül"}, follow=True)
        assert page.request["PATH_INFO"] == "/accounts/login/", path
        assert "new players" in page.text
    assert "/quick-play/" not in client.get("/").text
    assert Player.objects.count() == 1
    assert client.post("/accounts/login/", {"login": "Ayşe", "password": PASSWORD}).url == "/"


def test_staff_make_and_revoke_invitations_on_record(db, settings):
    settings.SIGN_UP, settings.SITE_URL = "invitation", "https://okey.example"
    staff, form = browser_of("Patron", is_staff=True), {"uses": 2, "days": 3, "label": "<b>Kahve"}

    def may(verb):
        wanted = Permission.objects.filter(codename=f"{verb}_signupinvitation")
        Player.objects.get(username="Patron").user_permissions.set(wanted)

    assert staff.post(f"{ADMIN}add/", form | {"reason": "komşular"}).status_code == 403
    may("add")
    assert "Give a reason" in staff.post(f"{ADMIN}add/", form).text
    assert "errornote" in staff.post(f"{ADMIN}add/", form | {"reason": "x", "uses": 0}).text
    page = staff.post(f"{ADMIN}add/", form | {"reason": "komşular"}, follow=True).text
    link = html.unescape(re.search(r'<input readonly [^>]*value="(.*?)"', page)[1])
    assert link.startswith(f"https://okey.example{SIGN_UP}?invitation=")
    assert "<b>Kahve" not in page
    assert send(browser_of(), "Ayşe", link).status_code == 302

    made = SignUpInvitation.objects.get()
    revoking = {"action": "revoke", "_selected_action": made.pk, "reason": "sızdı"}
    staff.post(ADMIN, revoking)
    may("change")
    assert made.written_code not in staff.get(ADMIN).text
    assert not StaffAction.objects.filter(action="revoke_invitation").exists()
    for _tab in range(2):
        staff.post(ADMIN, revoking)
    assert "withdrawn" in send(browser_of(), "Cem", link).text
    assert list(StaffAction.objects.order_by("pk").values_list("action", "reason", "until")) == [
        ("invite", "komşular", made.ends_at),
        ("revoke_invitation", "sızdı", None),
    ]
