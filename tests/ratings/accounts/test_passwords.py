"""Changing and resetting a password, and the settings for mail."""

import logging
import os
import re
import runpy
from unittest import mock

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from ratings.accounts.tokens import issue_token, player_for_token
from ratings.models import Player
from tests.ratings.conftest import PASSWORD
from tests.support.server import ROOT, free_port

NEW = {"password1": "yepyeni şifre", "password2": "yepyeni şifre"}


def ask_for_link(client, email="Ayse@example.org"):
    return client.post("/accounts/password/reset/", {"email": email}, follow=True)


def account_settings(**environment):
    with mock.patch.dict(os.environ, environment):
        return runpy.run_path(ROOT / "config/account_settings.py")


def test_changing_the_password_logs_other_devices_out(client, ayse, rechecked):
    other = Client()
    for device in (client, other):
        device.force_login(ayse)
    path = "/accounts/password/change/"
    assert "Şifre yanlış." in client.post(path, {"oldpassword": "a guess", **NEW}).text
    assert rechecked(lambda: client.post(path, {"oldpassword": PASSWORD, **NEW})) == {ayse.pk}
    assert get_user(client).check_password("yepyeni şifre")
    assert not get_user(other).is_authenticated


def test_a_reset_link_is_on_the_sites_own_address_and_works_once(
    client, ayse, settings, mailoutbox
):
    settings.SITE_URL = "https://okey.example.org"
    token = issue_token(ayse, "left by a thief")
    ask_for_link(client)
    [mail] = mailoutbox
    assert "Merhaba Ayşe" in mail.body
    link = re.search(r"https://okey\.example\.org(/\S+)", mail.body)[1]
    client.post(client.get(link).url, NEW)
    assert get_user(client).check_password("yepyeni şifre")
    assert player_for_token(token) is None
    assert "daha önce kullanılmış" in Client().get(link).text


@pytest.mark.parametrize("key", ["1-wrong", "zzzzzzzzzzzzz-wrong", "1-ş", "1-set-password"])
def test_a_wrong_link_says_so(client, ayse, key):
    assert "Bu link yanlış" in client.get(f"/accounts/password/reset/key/{key}/").text


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, ayse, mailoutbox):
    assert "İsteğini aldık" in ask_for_link(client, "nobody@example.org").text
    assert mailoutbox == []


def test_an_address_cannot_be_flooded(client, db, mailoutbox):
    for number in range(8):
        Player.objects.create_user(f"oyuncu{number}", "ayse@example.org")
    assert [ask_for_link(client).status_code for _ in range(6)] == [200] * 5 + [429]
    assert len(mailoutbox) == 25


def test_an_old_address_gets_no_more_links(client, ayse, mailoutbox):
    ask_for_link(client)
    client.force_login(ayse)
    client.post("/accounts/email/", {"email": "Yeni@example.org", "password": PASSWORD})
    for address in ("ayse@example.org", "yeni@example.org"):
        ask_for_link(Client(), address)
    assert [mail.to for mail in mailoutbox[1:]] == [["yeni@example.org"]]


def test_without_mail_the_link_goes_to_a_file_and_not_the_log(
    client, ayse, settings, tmp_path, caplog, capfd
):
    chosen = account_settings(MINI101_DATA=str(tmp_path))
    settings.EMAIL_BACKEND = chosen["EMAIL_BACKEND"]
    settings.EMAIL_FILE_PATH = chosen["EMAIL_FILE_PATH"]
    with caplog.at_level(logging.DEBUG):
        assert "Bu site e-posta göndermiyor" in ask_for_link(client).text
    [file] = (tmp_path / "mail").iterdir()
    assert "/password/reset/key/" in file.read_text()
    assert "/password/reset/key/" not in caplog.text + "".join(capfd.readouterr())


def test_a_mail_server_that_is_down_is_named(client, ayse, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "E-posta gönderilemedi" in ask_for_link(client).text


def test_mail_settings_come_from_one_url():
    url = "smtp+tls://okey%40example.org:s%2Fecret@mail.example.org"
    chosen = account_settings(MINI101_EMAIL_URL=url, MINI101_URL="https://okey.example.org")
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    assert [chosen[f"EMAIL_{name}"] for name in names] == [
        *("mail.example.org", 587, "okey@example.org", "s/ecret", True, False)
    ]
    with pytest.raises(ImproperlyConfigured, match="needs MINI101_URL"):
        account_settings(MINI101_EMAIL_URL=url)


def test_limits_come_from_the_environment():
    chosen = account_settings(MINI101_SIGNUPS_PER_HOUR="7", MINI101_WRONG_PASSWORDS_PER_NAME="0")
    limits = chosen["ACCOUNT_RATE_LIMITS"]
    assert (limits["signup"], limits["login_failed"]) == ("7/h/ip", "200/5m/ip")


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("login", {"login": "Ayşe", "password": PASSWORD}),
        ("email", {"password": PASSWORD}),
        ("password/change", {"oldpassword": PASSWORD}),
    ],
)
def test_an_old_hash_works_and_is_renewed_without_logging_anyone_out(
    client, ayse, settings, path, form
):
    settings.PASSWORD_HASHERS = account_settings()["PASSWORD_HASHERS"]
    ayse.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=10)
    ayse.save()
    phone = Client()
    for device in [phone] if path == "login" else [phone, client]:
        device.force_login(ayse)
    client.post(f"/accounts/{path}/", form)
    assert get_user(client) == get_user(phone) == ayse
    assert get_user(client).password.startswith("argon2$argon2id$")
    # SQLite stores any length, and PostgreSQL does not.
    assert len(get_user(client).password) <= Player._meta.get_field("password").max_length

    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert get_user(client) == ayse
    assert not get_user(phone).is_authenticated


def test_the_admin_hashes_nothing_itself(client, ayse):
    Player.objects.update(is_staff=True)
    client.force_login(ayse)
    guess = client.post("/admin/login/", {"username": "Ayşe", "password": "a guess"})
    change = client.post("/admin/password_change/", {"old_password": "a guess"})
    assert (guess.url, change.url) == ("/admin/", "/accounts/password/change/")
