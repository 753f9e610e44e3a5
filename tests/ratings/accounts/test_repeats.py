"""Forms that come twice, or from an old tab."""

import re

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.test import Client
from playwright.sync_api import expect

from ratings.models import Player, Token
from tests.ratings.accounts.test_signing_in import sign_up
from tests.ratings.conftest import PASSWORD
from tests.support.accounts import new_account

PHONE = (360, 640)


def test_a_second_tap_on_sign_up_logs_in_but_a_stranger_is_told_that_the_name_is_taken(client, db):
    sign_up(Client(), "Ayşe")  # Its answer never arrives.
    assert sign_up(client, "Ayşe", next="/top10/").url == "/top10/"
    assert get_user(client) == Player.objects.get()
    other = {"password1": "başka bir şifre", "password2": "başka bir şifre"}
    assert "Bu ad alınmış." in sign_up(Client(), "Ayşe", **other).text


def test_a_form_makes_one_token_even_after_a_restart(client, ayse):
    client.force_login(ayse)

    def form_on(page):
        return {"label": "mine", "form_id": re.search(r'"form_id" value="(\w+)', page.text)[1]}

    form = form_on(client.get("/accounts/tokens/"))
    shown = client.post("/accounts/tokens/", form)
    cache.clear()
    again = client.post("/accounts/tokens/", form, follow=True)
    assert "zaten gönderildi" in again.text
    assert "m101_" not in again.text
    assert Token.objects.count() == 1
    assert "m101_" in client.post("/accounts/tokens/", form_on(shown)).text


@pytest.fixture
def old_tab(db):
    client = Client(enforce_csrf_checks=True)
    client.get("/top10/")

    def send(path, form=(), **headers):
        form = {"csrfmiddlewaretoken": "o" * 32, **dict(form)}
        return client.post(path, form, headers=headers, follow=True)

    send.client = client
    return send


def test_the_language_button_works_in_an_old_tab_but_not_from_another_site(old_tab):
    form = {"language": "en", "next": "/top10/"}
    assert old_tab("/i18n/setlang/", form, Origin="https://example.org").status_code == 403
    assert '<html lang="en"' in old_tab("/i18n/setlang/", form, Origin="http://testserver").text


def test_an_old_tab_that_asks_for_what_is_so_already_goes_on(old_tab, ayse):
    assert old_tab("/accounts/logout/").status_code == 200
    assert old_tab("/accounts/login/", {"login": "Ayşe", "password": PASSWORD}).status_code == 403
    old_tab.client.force_login(ayse)
    for path in ("/accounts/login/", "/accounts/signup/"):
        for wish, target in (("/top10/", "/top10/"), ("https://example.org/", "/")):
            assert old_tab(path, {"next": wish}).redirect_chain[-1][0] == target


def test_any_other_old_form_changes_nothing_and_leads_to_a_fresh_one(old_tab, ayse):
    old_tab.client.force_login(ayse)
    page = "http://testserver/accounts/tokens/"
    answer = old_tab("/accounts/tokens/", {"label": "mine"}, Referer=page)
    assert (answer.status_code, Token.objects.count()) == (403, 0)
    assert f'href="{page}"' in answer.text


def test_in_a_browser_an_old_form_works_and_is_sent_once(server, open_page):
    page = open_page(f"{server.url}/accounts/tokens/", new_account(server), PHONE)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.context.add_cookies([{"name": "csrftoken", "value": "n" * 32, "url": server.url}])
    page.fill("[name=label]", "mine")
    page.evaluate(
        """() => {
            const button = document.querySelector(".account-card .button-primary");
            button.click();
            setTimeout(() => button.click(), 5);
        }"""
    )
    expect(page.locator(".issued-token")).to_be_visible()
    page.wait_for_load_state()
    page.reload()
    expect(page.locator(".token-list li")).to_have_count(1)
    assert len(posts) == 1
