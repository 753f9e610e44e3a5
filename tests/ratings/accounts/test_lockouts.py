"""Nobody is locked out for good: by wrong passwords, a shared address or their own powers."""

import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from config.lib.refusal import Refusal
from ratings.accounts.suspension import set_suspended
from ratings.models import Player
from tests.ratings.accounts.test_passwords import NEW, ask_for_link
from tests.ratings.accounts.test_signing_in import log_in, sign_up
from tests.ratings.conftest import PASSWORD


def guess(name, times=10):
    return [log_in(Client(), name, "a guess").status_code for _ in range(times)]


def reset(mail):
    device = Client()
    device.post(device.get(re.search(r"/accounts/\S+", mail.body)[0]).url, NEW)


@pytest.mark.parametrize("name", ["Ayşe", "kimse"])
def test_wrong_passwords_are_counted_at_any_host(client, ayse, name):
    guess(name)
    for host in ("localhost", "localhost:81", "127.0.0.1"):
        assert log_in(client, name, headers={"Host": host}).status_code == 429


def test_a_guess_at_the_present_password_is_counted_too(client, ayse):
    client.force_login(ayse)
    guess("Ayşe")
    form = {"oldpassword": "a guess", **NEW}
    assert client.post("/accounts/password/change/", form).status_code == 429


def test_the_lock_leads_to_a_reset_which_lifts_it(client, ayse, mailoutbox):
    guess("Ayşe")
    assert 'href="/accounts/password/reset/"' in log_in(client, "Ayşe").text
    ask_for_link(client)
    reset(mailoutbox[0])
    assert log_in(client, "Ayşe", NEW["password1"]).status_code == 302


def test_a_reset_does_not_clear_the_count_of_an_address(db, settings, mailoutbox):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "2/5m/ip"}
    sign_up(Client(), "Ayşe", email="ayse@example.org")
    guess("kimse", 2)
    ask_for_link(Client())
    reset(mailoutbox[0])
    assert guess("kimse", 1) == [429]


def test_every_account_at_an_address_gets_its_link(client, db, mailoutbox):
    family = [Player.objects.create_user(f"oyuncu{n}", "ayse@example.org") for n in range(12)]
    ask_for_link(client)
    text = "".join(mail.body for mail in mailoutbox)
    links = dict(re.findall(r"Merhaba (\w+),.*?(/accounts/\S+)", text, re.S))
    for player in family:
        device = Client()
        device.post(device.get(links[player.username]).url, NEW)
        assert get_user(device) == player


POWERS = {"is_active": "on", "is_staff": "on", "is_superuser": "on"}


def without(power):
    return {"username": "Ayşe", **POWERS, power: "", "reason": "yoruldum"}


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/accounts/delete/", {"password": PASSWORD}),
        ("/accounts/bot/", {"password": PASSWORD}),
        ("/admin/ratings/player/{}/change/", without("is_staff")),
        ("/admin/ratings/player/{}/change/", without("is_superuser")),
        ("/admin/ratings/player/{}/change/", without("is_active")),
    ],
)
def test_the_only_superuser_must_appoint_another_first(client, ayse, path, form):
    Player.objects.update(is_staff=True, is_superuser=True)
    Player.objects.create_superuser("Askıda", is_active=False)
    Player.objects.create_user("Kapıda", is_superuser=True)
    client.force_login(ayse)
    assert "tek süper kullanıcısı" in client.post(path.format(ayse.pk), form).text
    assert client.get("/admin/ratings/player/").status_code == 200
    Player.objects.create_superuser("Patron")
    assert client.post(path.format(ayse.pk), form).status_code == 302


def test_of_two_superusers_who_suspend_each_other_one_stays(db):
    first, second = map(Player.objects.create_superuser, ("Patron", "Ortak"))
    set_suspended(second, True, by=first)
    with pytest.raises(Refusal, match="only_superuser"):
        set_suspended(first, True, by=second)
