"""Names, signing up, logging in and out, and the limits on all that."""

from io import StringIO
from unittest import mock

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from ratings.accounts.adapter import AccountAdapter
from ratings.accounts.signals import access_changed
from ratings.models import Player
from tests.ratings.conftest import PASSWORD
from tests.support.server import free_port

pytestmark = pytest.mark.django_db


def sign_up(client, name, **fields):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD} | fields
    return client.post("/accounts/signup/", form)


def log_in(client, name, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": name, "password": password}, **extra)


@pytest.mark.parametrize("name", ["Ayşe", "İbrahim", "ışık", "Can", "Çağla_35.x-y", "Ğ" * 20])
def test_signing_up_logs_in_at_once(client, name):
    assert sign_up(client, name).url == "/"
    player = get_user(client)
    assert (player.username, player.rating) == (name, 1000)
    assert client.get(player.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ab", "3 ile 20"),
        ("a" * 21, "20"),
        *[(name, "Yalnızca harf") for name in ("a b c", "a/b", "...", "a?b", "<b>x</b>", "a%2F")],
        ("Şükrü Can", "Boşluk"),
        ("Аyşe", "Yalnızca harf"),  # A Cyrillic А
        ("ab\u200bc", "Yalnızca harf"),
        ("deleted:1", "Yalnızca harf"),
        *[(name, "botla") for name in ("BOT", "Usta_Bot", "ÜstatBot", "bot-2", "SİLİNMİŞ.oyuncu")],
        ("ab\0c", "karakter"),
    ],
)
def test_a_bad_name_is_told_why(client, name, cause):
    assert cause in sign_up(client, name).context["form"].errors["username"][0]
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"password1": "kısa", "password2": "kısa"}, "password1"),
        ({"password1": "password", "password2": "password"}, "password1"),
        ({"password2": "another one"}, "password2"),
        ({"email": "nowhere"}, "email"),
        ({"email": "a" * 250 + "@example.org"}, "email"),
    ],
)
def test_other_bad_fields(client, fields, at_fault):
    errors = sign_up(client, "Ayşe", **fields).context["form"].errors
    assert {name: len(messages) for name, messages in errors.items()} == {at_fault: 1}


@pytest.mark.parametrize(
    ("name", "spelling"),
    [("Ayşe", "AYŞE"), ("İbrahim", "ibrahim"), ("ışık", "IŞIK"), ("Ayşe", "Ays\u0327e")],
)
def test_spellings_of_a_name_are_one_name(client, name, spelling):
    player = Player.objects.create_user(name, password=PASSWORD)
    assert sign_up(client, spelling).context["form"].errors == {"username": ["Bu ad alınmış."]}
    with pytest.raises(CommandError):
        call_command("createsuperuser", username=spelling, interactive=False)
    log_in(client, spelling)
    assert get_user(client) == player


def test_createsuperuser_keeps_to_the_rules_for_names():
    with pytest.raises(CommandError):
        call_command("createsuperuser", username="a/b", interactive=False)
    call_command("createsuperuser", username="İlker", interactive=False, stdout=StringIO())
    assert Player.objects.named("ilker").get().is_superuser


def test_who_loses_the_race_for_a_name_is_told_so(client):
    check = AccountAdapter.clean_username

    def check_then_lose(adapter, name):
        checked = check(adapter, name)
        Player.objects.create_user("IŞIK")
        return checked

    with mock.patch.object(AccountAdapter, "clean_username", check_then_lose):
        assert "Bu ad alınmış." in sign_up(client, "ışık").text
    assert not get_user(client).is_authenticated


def test_only_the_right_password_learns_of_a_suspension(client, ayse):
    Player.objects.update(is_active=False)
    assert "şifre yanlış" in log_in(client, "Ayşe", "a guess").text
    assert "askıya alınmış" in log_in(client, "Ayşe").text
    assert not get_user(client).is_authenticated


@pytest.mark.django_db(transaction=True)
def test_sockets_are_checked_once_the_session_is_gone(client, ayse):
    client.force_login(ayse)
    heard = []

    def listen(player_id, **_):
        heard.append((player_id, Session.objects.count()))

    access_changed.connect(listen)
    client.post("/accounts/logout/")
    assert heard == [(ayse.pk, 0)]


def test_logging_in_returns_to_the_page_but_never_to_another_site(client, ayse):
    assert "/accounts/login/?next=%2Ftop10%2F" in client.get("/top10/").text
    for wish, target in (("/top10/", "/top10/"), ("https://example.org/", "/")):
        form = {"login": "Ayşe", "password": PASSWORD, "next": wish}
        assert Client().post("/accounts/login/", form).url == target


def test_a_cafe_can_sign_up_together():
    assert all(sign_up(Client(), f"kahve{number}").status_code == 302 for number in range(61))


def test_all_spellings_share_one_count_of_wrong_passwords(client, four):
    for attempt in range(10):
        assert log_in(client, ("ışık", "IŞIK", "İşik")[attempt % 3], "a guess").status_code == 200
    refused = log_in(client, "Işık")
    assert refused.status_code == 429
    assert "Çok fazla deneme" in refused.text
    assert log_in(client, "Ayşe").status_code == 302


def test_the_admin_has_no_log_in_form_of_its_own(client, ayse):
    Player.objects.update(is_staff=True)
    answer = client.post("/admin/login/", {"username": "Ayşe", "password": PASSWORD})
    assert answer.url.startswith("/accounts/login/")
    assert not get_user(client).is_authenticated


@pytest.mark.parametrize(
    ("proxies", "forwarded", "statuses"),
    [
        (0, ["192.0.2.1", "192.0.2.2"], [200, 429]),
        (1, ["192.0.2.1", "192.0.2.2"], [200, 200]),
        (1, ["192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9"], [200, 429]),
        (2, ["192.0.2.1", "no, address"], [200, 429]),
    ],
)
def test_a_forwarded_address_counts_only_behind_a_proxy(
    client, settings, proxies, forwarded, statuses
):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}
    answers = [log_in(client, "kimse", headers={"X-Forwarded-For": value}) for value in forwarded]
    assert [answer.status_code for answer in answers] == statuses


def test_while_redis_is_down_log_ins_work_and_are_still_limited(client, ayse, settings):
    nowhere = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {
        "default": {"BACKEND": "config.cache.RedisOrLocalCache", "LOCATION": nowhere}
    }
    assert log_in(Client(), "Ayşe").status_code == 302
    assert [log_in(client, "kimse").status_code for _ in range(11)] == [200] * 10 + [429]
    assert client.get("/api/top10/").status_code == 200
