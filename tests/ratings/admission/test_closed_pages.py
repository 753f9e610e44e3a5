"""What the scripts of a closed site offer a guest who was there before it closed."""

from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.browser import assert_accessible
from tests.support.matches import open_table, stage_match
from tests.support.server import Server


def test_no_page_offers_sign_up(tmp_path, open_page):
    with Server(tmp_path, MINI101_SIGN_UP="closed", MINI101_BOT_SECONDS="100") as site:
        guest, rated = new_account(site, is_guest=True), open_table([new_account(site)])
        page = open_page(site.url, guest, (390, 664))
        offers = page.get_by_text("üye ol")
        page.wait_for_selector(f"#tables a[href='/tables/{rated}/']")
        expect(offers).to_have_count(0)
        page.goto(f"{site.url}/tables/{rated}/")
        page.wait_for_selector(".chat-guest", state="attached")
        expect(page.get_by_role("link", name="üye ol")).to_have_count(0)

        page.goto("about:blank")  # An open page would go to the match by itself.
        code = stage_match(site, [guest, *["regular"] * 3], friendly=True)
        page.goto(f"{site.url}/tables/{code}/")
        page.click("[data-control=settings]")
        expect(page.get_by_text("Oyundan")).to_be_visible()
        expect(offers).to_have_count(0)

        page.goto(f"{site.url}/accounts/signup/")
        expect(page.locator("h1")).to_have_text("Üye alımı kapalı")
        assert_accessible(page)
        page.goto("about:blank")
