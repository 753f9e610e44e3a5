"""The privacy page says what the code does, and the host can add to it."""

import re
from datetime import timedelta

import pytest
from allauth.account import app_settings
from allauth.core.internal.ratelimit import parse_rates
from django.contrib.auth.models import Permission

from lobby.chat import limits
from lobby.models import PrivacyAddition
from lobby.privacy.models import TEXT_LENGTH
from lobby.privacy.spans import LONGEST_COUNT
from ratings.models import StaffAction
from tests.support.accounts import new_account

ADMIN = "/admin/lobby/privacyaddition/"


def read(client, language):
    client.cookies["django_language"] = language
    return " ".join(client.get("/privacy/").text.split())


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/guest/"])
def test_the_forms_and_the_footer_lead_to_it(client, db, path):
    assert client.get(path).text.count('href="/privacy/"') == 2


def test_it_follows_the_constants_and_the_settings(client, db, settings):
    assert f"Mesajlar {limits.CHAT_KEPT_DAYS} gün sonra silinir" in read(client, "tr")
    assert "This site sends no mail" in read(client, "en")
    settings.SESSION_COOKIE_AGE, settings.SENDS_MAIL = 5 * 3600, True
    settings.SITE_CONTACT = "cay@okey.example"
    page = read(client, "en")
    assert "or for 5 hours from" in page
    assert "passes through a mail server" in page
    assert page.count("mailto:cay@okey.example") == 2


def test_no_count_of_attempts_outlasts_what_it_says():
    rates = [rate for limit in app_settings.RATE_LIMITS.values() for rate in parse_rates(limit)]
    assert timedelta(seconds=max(rate.duration for rate in rates)) == LONGEST_COUNT


def test_a_browser_gets_no_other_cookie_and_calls_no_other_site(server, open_page):
    page = open_page("about:blank", new_account(server, is_guest=True))
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)
    with page.expect_navigation():
        page.click(".site-language button")
    page.goto(f"{server.url}/privacy/")
    listed = set(page.locator("dt[lang]").all_inner_texts())
    assert listed - {cookie["name"] for cookie in page.context.cookies()} == {
        *("push_device", "messages")
    }
    assert {cookie["name"] for cookie in page.context.cookies()} <= listed
    assert [url for url in asked if not url.startswith(server.url)] == []


def test_the_host_adds_plain_text_in_both_languages(visitor, client):
    staff = visitor("Patron", is_staff=True)
    words = "Yedekler <b>30 gün</b> durur.\r\n\r\n\u202e{{ user }} %(chat)s"
    form = {"turkish": words, "reason": "yedekler"}
    assert staff.client.post(f"{ADMIN}add/", form).status_code == 403
    staff.player.user_permissions.set(Permission.objects.filter(codename__endswith="yaddition"))
    for wrong in {"reason": ""}, {"turkish": "a" * (TEXT_LENGTH + 1)}, {"turkish": "\u200b"}:
        assert "errornote" in staff.client.post(f"{ADMIN}add/", form | wrong).text
    assert "from-the-host" not in read(client, "tr")

    assert [staff.client.post(f"{ADMIN}add/", form).status_code for _ in range(2)] == [302, 403]
    shown = '"tr"><p>Yedekler &lt;b&gt;30 gün&lt;/b&gt; durur.</p> <p>{{ user }} %(chat)s</p>'
    assert shown in read(client, "tr")
    assert shown in read(client, "en")

    change = f"{ADMIN}{PrivacyAddition.objects.get().pk}/change/"
    staff.client.post(change, form | {"english": "Backups stay 30 days."})
    assert re.search('lang="en"><p>Backups stay', read(client, "en"))
    assert shown in read(client, "tr")
    assert list(StaffAction.objects.values_list("reason", flat=True)) == ["yedekler"] * 2
