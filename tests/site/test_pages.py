"""The site's own pages in a browser: accessible, translated, and fitting a phone."""

import json
import re
import secrets
import struct

import httpx
import pytest
from playwright.sync_api import expect

from config.released.ratings import record_match
from tests.support.accounts import new_account
from tests.support.browser import assert_accessible, assert_fits

PASSWORD = "demlik-101-çay"
SIZES = {"tr": (360, 640), "en": (1920, 1080)}
# All that a reader or a screen reader gets, except what is marked as being in another language.
READ_TEXTS = """() => {
  const body = document.body.cloneNode(true);
  for (const other of body.querySelectorAll("[lang], code, script")) other.remove();
  const texts = [...body.querySelectorAll("[aria-label]")].map((node) => node.ariaLabel);
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode.data.trim());
  return [document.title, ...texts];
}"""
NO_WORDS = re.compile(r"(\W|\d|mini|Top10|GET|POST|W|\w$)*")


def give_history(player_id):
    """Results that put this player on the Top10, with every kind of row on their profile."""
    from ratings.ledger import outbox, tasks

    for number, (totals, partners) in enumerate(
        [([1, 2, 3, 4], False), ([2, 1, 3, 4], False), ([9, 1, 1, 1], True), ([1] * 4, True)]
    ):
        table = {"hands": 3, "partners": partners, "private": number == 1}
        players = [player_id, None, None, None]
        record_match(match=f"past{number}", totals=totals, players=players, **table)
    outbox.record_flight(match="left", player=player_id, **table)
    tasks.sweep()


def reset_link(server, email):
    for file in (server.folder / "data/mail").iterdir():
        if f"To: {email}" in (text := file.read_text()):
            return re.search(r"http://\S+", text)[0]
    pytest.fail(f"no mail for {email}")


def submit(page, **fields):
    for name, value in fields.items():
        page.fill(f"main [name={name}]", value)
    with page.expect_navigation():
        page.locator("main form button").last.click()


def tour(page, server, account, email):
    """Brings up each page in turn, and yields its name."""

    def visit(*paths):
        for path in paths:
            page.goto(server.url + path)
            yield path

    yield from visit("/accounts/login/", "/privacy/", "/accounts/password/reset/key/1-wrong/")
    page.goto(f"{server.url}/accounts/signup/")
    submit(page, username="a/b", password1="1234", password2="4321")
    yield "sign-up, with errors"
    yield from visit("/accounts/password/reset/")
    submit(page, email=email)
    yield "link asked for"
    page.goto(reset_link(server, email))
    yield "new password"

    page.context.add_cookies([{"name": "sessionid", "value": account.session, "url": server.url}])
    yield from visit(f"/players/{account.name}/", "/top10/", "/api/docs/", "/accounts/")
    page.click(".site-menu-button")
    yield "the menu"
    forms = ("password/change", "email", "bot", "delete", "logout")
    yield from visit(*(f"/accounts/{form}/" for form in forms))
    page.goto(f"{server.url}/accounts/tokens/")
    submit(page, label="W" * 40)
    yield "a new token"

    assert not page.complaints
    # Every error is drawn by one template, with the visitor's header or without.
    yield from visit("/nothing/", "/?%00")
    assert [re.search(r"status of (\d+)", line)[1] for line in page.complaints] == ["404", "400"]
    page.complaints.clear()


def test_every_page_in_both_languages(server, open_page):
    email = f"{secrets.token_hex(4)}@example.org"
    account = new_account(server, "W" * 20, email=email, password=PASSWORD)
    server.call(give_history, account.id)
    texts = {}
    for language, size in SIZES.items():
        page = open_page("about:blank", size=size)
        page.context.add_cookies(
            [{"name": "django_language", "value": language, "url": server.url}]
        )
        for name in tour(page, server, account, email):
            assert page.get_attribute("html", "lang") == language, name
            page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
            assert_fits(page)
            assert_accessible(page)
            texts[language, name] = set(page.evaluate(READ_TEXTS))

    names = {player["username"] for player in httpx.get(f"{server.url}/api/top10/").json()}
    for name in {name for _, name in texts}:
        in_both = (texts["tr", name] & texts["en", name]) - names - {email}
        assert not [text for text in in_both if not NO_WORDS.fullmatch(text)], name


def test_an_account_from_sign_up_to_deletion(server, open_page):
    page = open_page(f"{server.url}/top10/", size=SIZES["tr"])
    page.get_by_role("link", name="Üye ol").click()
    submit(page, username="Işıl.Ünlü", password1=PASSWORD, password2=PASSWORD)
    expect(page).to_have_url(f"{server.url}/top10/")
    expect(page.get_by_role("button", name="Işıl.Ünlü 1000")).to_be_visible()

    page.get_by_role("button", name="English").click()
    page.get_by_role("link", name="Lobby").wait_for()
    page.click(".site-menu-button")
    page.get_by_role("button", name="Log out").click()
    page.get_by_role("banner").get_by_role("link", name="Log in").click()
    submit(page, login="ışıl.ünlü", password=PASSWORD)

    page.click(".site-menu-button")
    page.get_by_role("link", name="My account").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_bytes())["account"]["username"] == "Işıl.Ünlü"
    page.get_by_role("link", name="Delete my account").click()
    submit(page, password=PASSWORD)
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert httpx.get(f"{server.url}/players/Işıl.Ünlü/").status_code == 404


def test_the_site_can_be_installed(server, open_page):
    page = open_page(f"{server.url}/top10/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = json.loads(found["data"])
    assert manifest["display"] == "standalone"
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        png = httpx.get(server.url + icon["src"]).content
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
