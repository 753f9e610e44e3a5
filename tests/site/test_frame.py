"""Ordinary pages on real phones: a notch, a narrow screen, and the offer to install."""

import secrets
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.browser import assert_accessible
from tests.support.matches import open_table
from tests.support.screens import PHONES

# An installed site on an iPhone, and its insets.
NOTCHES = {
    (390, 844): {"top": 47, "right": 0, "bottom": 34, "left": 0},
    (844, 390): {"top": 0, "right": 47, "bottom": 21, "left": 47},
}
# Names what can be read or pressed under an inset, with the page scrolled to that end.
UNDER_THE_NOTCH = """(inset) => {
    const dialog = document.querySelector("dialog[open]");
    const parts = dialog ? [dialog] : [...document.querySelectorAll(
        "a:not(.skip-link), button, input, select, h1, h2, p, li, img, .panel",
    )].filter((part) => part.offsetHeight > 1 && getComputedStyle(part).visibility === "visible");
    const those = (test) => parts.filter((part) => test(part.getBoundingClientRect()));
    scrollTo(0, 0);
    const found = those(({ top, left, right }) =>
        Math.min(top - inset.top, left - inset.left, innerWidth - inset.right - right) < -0.5);
    scrollTo(0, document.documentElement.scrollHeight);
    found.push(...those(({ bottom }) => bottom > innerHeight - inset.bottom + 0.5));
    return found.map((part) => part.outerHTML.slice(0, 80));
}"""
# Names the elements that leave the screen, spill their text or come within `gap` of another.
CROWDED = """([selector, gap]) => {
    const parts = [...document.querySelectorAll(selector)].filter((part) => part.offsetWidth);
    return parts.flatMap((part) => {
        const a = part.getBoundingClientRect();
        const near = parts.filter((other) => {
            const b = other.getBoundingClientRect();
            return other !== part && a.left < b.right + gap && b.left < a.right + gap
                && a.top < b.bottom - 1 && b.top < a.bottom - 1;
        });
        const range = new Range();
        range.selectNodeContents(part);
        const spills = !part.matches(".site-menu-button")
            && range.getBoundingClientRect().width > a.width + 0.5;
        return near.length || spills || a.left < 0 || a.right > innerWidth ? [part.innerText] : [];
    });
}"""
HEADER = ".logo, .site-nav a, .site-account > .button, .site-account > form .button"
# A monospaced font is wider than a phone's, and alike on every machine.
WIDEN_THE_FONT = """() => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(":root { --font-text: monospace }");
}"""
AS_AN_IPHONE = """
    Object.defineProperties(navigator, { standalone: { value: %s }, maxTouchPoints: { value: 5 } });
"""
ASK_TO_INSTALL = """() => dispatchEvent(Object.assign(
    new Event("beforeinstallprompt", { cancelable: true }),
    { prompt() { window.prompts = (window.prompts ?? 0) + 1 } },
))"""


def longest_name():
    return "W" * 14 + "".join(secrets.choice("WMŞĞÖÜQ") for _ in range(6))


def test_nothing_lies_under_a_notch(server, open_page):
    account = new_account(server)
    page = open_page(server.url, account)
    devtools = page.context.new_cdp_session(page)

    def assert_clear():
        for (width, height), insets in NOTCHES.items():
            page.set_viewport_size({"width": width, "height": height})
            devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
            assert page.evaluate(UNDER_THE_NOTCH, insets) == [], (page.url, width)

    page.evaluate(ASK_TO_INSTALL)
    page.click(".site-menu-button")
    assert_clear()
    page.click("#open-table")
    assert_clear()
    code = open_table([account], private=True)
    page.goto(f"{server.url}/tables/{code}/")
    page.wait_for_selector(".waiting-actions")
    assert_clear()
    page.evaluate("document.getElementById('qr-code').showModal()")
    assert_clear()
    for path in "/rules/", "/top10/", "/accounts/", f"/players/{account.name}/":
        page.goto(server.url + path)
        page.wait_for_selector(".notice-row.is-seat")
        assert_clear()
    account.post(f"/api/tables/{code}/leave/").raise_for_status()
    page.context.clear_cookies()
    page.goto(server.url)
    assert_clear()


@pytest.mark.parametrize("who", ["visitor", "guest", "member"])
def test_the_header_and_the_counts_fit_narrow_screens(server, open_page, who):
    account = who != "visitor" and new_account(server, longest_name(), is_guest=who == "guest")
    owner = new_account(server)
    code = open_table([owner], private=True)
    page = open_page("about:blank", account)
    for language, path in product(("tr", "en"), ("/", f"/tables/{code}/")):
        cookie = {"name": "django_language", "value": language, "url": server.url}
        page.context.add_cookies([cookie])
        page.goto(server.url + path)
        page.wait_for_selector("#life[data-company], .waiting-actions")
        page.evaluate(WIDEN_THE_FONT)
        for width, height in (320, 568), (360, 640), (390, 664), (480, 700), (640, 360):
            page.set_viewport_size({"width": width, "height": height})
            where = language, path, width
            assert page.evaluate(CROWDED, [HEADER, 1]) == [], where
            assert page.evaluate(CROWDED, [".life-counts li, .life-watch", 6]) == [], where
            if account:
                assert page.locator(".site-menu-name").bounding_box()["width"] >= 24, where
    owner.post(f"/api/tables/{code}/leave/").raise_for_status()


@pytest.mark.parametrize("who", ["visitor", "member"])
def test_the_way_to_play_is_in_sight_on_a_phone(server, open_page, who):
    page = open_page(server.url, who == "member" and new_account(server, longest_name()))
    for width, height in *PHONES, (640, 360):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#quick-play, #visitor-quick-play")).to_be_in_viewport(ratio=0.95)


def test_installing_is_offered_where_the_browser_can_until_it_is_answered(server, open_page):
    page = open_page(server.url, new_account(server), (320, 568))
    offer = page.locator("#install-offer")
    expect(offer).to_be_hidden()
    before = page.locator("#tables-title").bounding_box()
    page.evaluate(ASK_TO_INSTALL)
    expect(offer).to_be_in_viewport(ratio=1)
    assert page.locator("#tables-title").bounding_box() == before
    assert_accessible(page)
    page.click("#install")
    assert page.evaluate("window.prompts") == 1
    expect(offer).to_be_hidden()
    page.reload()
    page.evaluate(ASK_TO_INSTALL)
    expect(offer).to_be_hidden()


def test_an_iphone_is_told_how_to_install_until_it_has_or_declines(server, open_page):
    account = new_account(server)
    pages = {}
    for is_installed in "true", "false":
        pages[is_installed] = page = open_page("about:blank", account, (390, 664))
        page.add_init_script(AS_AN_IPHONE % is_installed)
        page.goto(server.url)
    expect(pages["true"].locator("#install-offer")).to_be_hidden()
    expect(page.get_by_text("sonra Ana Ekrana Ekle")).to_be_in_viewport()
    expect(page.locator("#install")).to_be_hidden()
    page.click("#decline-install")
    expect(page.locator("#install-offer")).to_be_hidden()
    page.reload()
    expect(page.locator("#install-offer")).to_be_hidden()
