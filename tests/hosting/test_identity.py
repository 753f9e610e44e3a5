"""A site under its host's own name, which stays text wherever it goes."""

import email
import email.policy
import json
from html import escape

import httpx
import pytest
from django.core.mail import EmailMessage

from config import addresses
from tests.site.test_frame import CROWDED, HEADER, WIDEN_THE_FONT, longest_name
from tests.support.accounts import CSRF_TOKEN, new_account
from tests.support.browser import assert_accessible
from tests.support.matches import open_table
from tests.support.server import Server

NAME = """Çınaraltı, "Ali'nin" <b>Okey</b> & Çay\\ı"""
CONTACT = "https://okey.example/iletisim?konu=okey&yer=" + "kadikoy" * 9


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    own = {"MINI101_SITE_NAME": NAME, "MINI101_CONTACT": CONTACT, "MINI101_TIME_ZONE": "Asia/Tokyo"}
    with Server(tmp_path_factory.mktemp("identity"), **own) as running:
        yield running


def test_pages_have_the_name_the_contact_and_the_zone(site):
    boss = new_account(site, is_staff=True, is_superuser=True)
    code = open_table([boss], private=True)
    preview = httpx.get(f"{site.url}/tables/{code}/").text
    assert f'og:site_name" content="{escape(NAME)}"' in preview
    for path in "/", "/nowhere/", "/?%00", "/api/docs/", f"/tables/{code}/", "/admin/":
        page = boss.get(path).text
        assert f"{escape(NAME)}</title>" in page, path
        assert "<b>Okey" not in page, path
        assert "mini101" not in page, path
        assert (f'href="{escape(CONTACT)}"' in page) == (path != "/admin/"), path
    assert boss.get("/accounts/password/reset/").text.count(f'href="{escape(CONTACT)}"') == 2
    assert "(UTC+9)" in boss.get(f"/players/{boss.name}/").text
    assert boss.get("/manifest.webmanifest").json()["short_name"] == NAME
    assert f"SITE_NAME = {json.dumps(NAME)};" in boss.get("/service-worker.js").text


def test_mail_has_the_name_and_the_contact(site):
    new_account(site, email="ayse@example.org", password="demlik-101-çay")
    form = {"email": "ayse@example.org", "csrfmiddlewaretoken": CSRF_TOKEN}
    httpx.post(f"{site.url}/accounts/password/reset/", data=form, cookies={"csrftoken": CSRF_TOKEN})
    [file] = (site.folder / "data/mail").iterdir()
    mail = email.message_from_bytes(file.read_bytes(), policy=email.policy.default)
    assert mail["Subject"].strip().startswith(f"{NAME}: ")
    assert f"{NAME}\nİletişim: {CONTACT}" in mail.get_content()


def test_mail_is_sent_in_the_sites_name(monkeypatch):
    monkeypatch.setenv("MINI101_SITE_NAME", NAME)
    monkeypatch.setenv("MINI101_URL", "https://okey.example")
    monkeypatch.setenv("MINI101_EMAIL_URL", "smtp://mail.example")
    sent = EmailMessage(from_email=addresses.mail().sender).message().as_bytes()
    [sender] = email.message_from_bytes(sent, policy=email.policy.default)["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (NAME, "mini101@okey.example")


def test_a_mail_address_is_a_link_and_no_contact_shows_nothing(client, settings):
    assert "İletişim" not in client.get("/accounts/login/").text
    settings.SITE_CONTACT = "cay@okey.example"
    assert 'href="mailto:cay@okey.example">cay@okey.example<' in client.get("/accounts/login/").text


@pytest.mark.parametrize("who", ["visitor", "guest"])
def test_the_longest_name_and_a_long_contact_fit_a_phone(site, open_page, who):
    account = who == "guest" and new_account(site, longest_name(), is_guest=True)
    page = open_page(f"{site.url}/top10/", account, (390, 664))
    assert page.locator(".logo").text_content() == NAME
    assert_accessible(page)
    page.evaluate(WIDEN_THE_FONT)
    for width, height in (320, 568), (360, 640), (480, 700), (640, 360), (810, 700):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(CROWDED, [HEADER, 1]) == [], width
        assert page.evaluate("document.documentElement.scrollWidth") == width
        if account:
            assert page.locator(".site-menu-name").bounding_box()["width"] >= 24, width
