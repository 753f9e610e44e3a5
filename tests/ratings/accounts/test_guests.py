"""Becoming a guest, signing up as one, and a guest's end."""

from datetime import timedelta

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from ratings.accounts import sockets
from ratings.accounts.guests.leaving import end_guest
from ratings.accounts.tasks import free_guest_names
from ratings.models import Player
from tests.ratings.conftest import PASSWORD

pytestmark = pytest.mark.django_db


def arrive(client, name="Gül", **headers):
    return client.post("/api/guests/", {"name": name}, "application/json", headers=headers)


def sign_up(client, name="Gül", password=PASSWORD, **more):
    form = {"username": name, "password1": password, "password2": password, **more}
    return client.post("/accounts/signup/", form, follow=True)


def refusal(answer):
    assert answer.json()["message"]
    return answer.status_code, answer.json()["code"]


def last_seen(player, days):
    Player.objects.filter(pk=player.pk).update(last_login=timezone.now() - timedelta(days=days))


def is_kept(player):
    return Player.objects.named(player.username).exists()


@pytest.fixture
def guest(client):
    client.cookies["django_language"] = "en"
    assert arrive(client, " Gül ").status_code == 201
    return Player.objects.get(username="Gül")


def test_a_name_logs_in_a_marked_guest_once(client, guest):
    assert client.get("/api/seat/").status_code == 200
    assert client.get("/api/players/gül/").json()["is_guest"]
    assert 'id="rating"' not in client.get("/players/Gül/").text
    assert refusal(arrive(client, "Lale")) == (409, "already_logged_in")
    assert refusal(arrive(Client(), "GÜL")) == (409, "name_taken")
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("", (400, "name_length")),
        ("a" * 21, (400, "name_length")),
        ("<b>%s", (400, "name_characters")),
        ("UstaBot", (400, "name_reserved")),
        ("AYŞE", (409, "name_taken")),
        ("Ayşe.", (409, "name_alike")),
        (None, (400, "invalid")),
        ("a\0bc", (400, "invalid")),
    ],
)
def test_names_follow_the_rules_for_accounts(client, ayse, name, expected):
    assert refusal(arrive(client, name)) == expected


def test_another_site_cannot_log_a_visitor_in():
    client = Client(enforce_csrf_checks=True)
    assert refusal(arrive(client)) == (403, "csrf_failed")
    token = {"X-CSRFToken": client.get("/").cookies["csrftoken"].value}
    assert refusal(arrive(client, Origin="http://other.example", **token)) == (403, "csrf_failed")
    assert arrive(client, **token).status_code == 201


def test_a_double_tap_on_the_form_gives_that_browser_alone_the_same_guest():
    def send(secret):
        client = Client(enforce_csrf_checks=True)
        client.cookies["csrftoken"] = secret
        client.post("/accounts/guest/", {"name": "Gül", "csrfmiddlewaretoken": secret})
        return client.session.get("_auth_user_id")

    first = send("a" * 32)
    assert first
    assert send("a" * 32) == first
    assert send("b" * 32) is None


def test_guests_and_sign_ups_share_an_address_limit(settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "2/h/ip"}
    sign_up(Client(), "Lale")
    assert arrive(Client()).status_code == 201
    assert refusal(arrive(Client(), "Sümbül")) == (429, "too_many_guests")
    assert Client().post("/accounts/guest/", {"name": "Sümbül"}).status_code == 429


def test_turned_off_there_are_no_new_guests_and_the_old_ones_stay(client, guest, settings):
    settings.TAKES_GUESTS = False
    assert refusal(arrive(Client(), "Lale")) == (403, "guests_off")
    assert Client().get("/practice/").url == "/accounts/signup/?next=/practice/"
    assert Client().get("/accounts/guest/?next=/rules/").url == "/accounts/signup/?next=%2Frules%2F"
    assert client.post("/api/practice/").status_code == 201


@pytest.mark.parametrize("name", ["Gül", "Lale"])
def test_signing_up_keeps_the_player_and_the_session(client, guest, name):
    key = client.session.session_key
    assert 'value="Gül"' in client.get("/accounts/signup/").text
    sign_up(client, name, email="Gul@example.org")
    player = Player.objects.get()
    assert (player.pk, player.username, player.is_guest) == (guest.pk, name, False)
    assert player.email == "gul@example.org"
    assert sockets._logged_in_players([key]) == {key: player}
    assert "already signed up" in sign_up(client, "Sümbül", "ikinci-şifre-101").text
    assert Client().login(username=name, password=PASSWORD)
    end_guest(guest.pk)  # as by a log-out that began before
    assert is_kept(player)


def test_a_sign_up_that_fails_leaves_the_guest_as_they_were(client, guest, ayse):
    assert "This name is taken" in sign_up(client, "ayşe").text
    assert "at least 8" in sign_up(client, password="kısa").text
    assert "Bu ad" in sign_up(Client(), "Gül").text
    assert client.get("/accounts/export/").json()["account"]["is_guest"]


@pytest.mark.parametrize(
    "page", ["password/set", "password/change", "email", "tokens", "tokens/1/revoke", "bot"]
)
def test_pages_for_accounts_lead_a_guest_to_sign_up(client, guest, page):
    form = {"password1": PASSWORD, "password2": PASSWORD, "label": "x", "email": "a@example.org"}
    assert client.post(f"/accounts/{page}/", form).url == "/accounts/signup/"
    assert f"/accounts/{page}/" not in client.get("/accounts/").text


def test_a_guest_is_deleted_without_a_password(client, guest):
    client.post("/accounts/delete/")
    assert not is_kept(guest)


def test_logging_out_warns_and_then_frees_the_name(client, guest):
    asked = client.post("/accounts/logout/", {"ask_first": "1"}, follow=True)
    assert "cannot log in again" in asked.text
    assert is_kept(guest)
    client.post("/accounts/logout/")
    assert arrive(Client()).status_code == 201


def test_logging_in_warns_and_ends_the_guest_only_if_it_succeeds(client, guest, ayse):
    wrong = client.post("/accounts/login/", {"login": "Ayşe", "password": "yanlış"})
    assert "loses that name" in wrong.text
    assert is_kept(guest)
    client.post("/accounts/login/", {"login": "Ayşe", "password": PASSWORD})
    assert client.session["_auth_user_id"] == str(ayse.pk)
    assert not is_kept(guest)


def test_a_reset_link_warns_before_it_logs_a_guest_out(client, guest, ayse):
    key = f"{user_pk_to_url_str(ayse)}-{default_token_generator.make_token(ayse)}"
    link = f"/accounts/password/reset/key/{key}/"
    assert "cannot log in again" in client.get(link, follow=True).text
    assert is_kept(guest)
    assert "New password" in client.post("/accounts/logout/", {"next": link}, follow=True).text


@pytest.mark.parametrize(("days", "stays"), [(29.9, True), (30.1, False)])
def test_only_a_guests_name_is_freed_after_30_idle_days(guest, ayse, days, stays):
    for player in guest, ayse:
        last_seen(player, days)
    free_guest_names()
    assert (is_kept(guest), is_kept(ayse)) == (stays, True)


@pytest.mark.parametrize("sign_of_life", ["/rules/", "/api/tables/", "socket"])
def test_any_activity_keeps_the_name(client, guest, sign_of_life):
    last_seen(guest, 31)
    if sign_of_life == "socket":
        sockets._logged_in_players([client.session.session_key])
    else:
        client.get(sign_of_life)
    free_guest_names()
    assert is_kept(guest)


def test_a_visit_renews_the_cookie_once_a_day(client, guest):
    session = client.session
    session["renewed_on"] = "2020-01-01"
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    assert client.get("/rules/").cookies["sessionid"]["max-age"] > 31 * 24 * 3600
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=31)
    assert "sessionid" not in client.get("/rules/").cookies
