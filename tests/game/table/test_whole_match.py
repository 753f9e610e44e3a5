"""Four people, from the sign-up form through a rated match to the Top10."""

import pytest
from playwright.sync_api import expect

from ratings.points import rating_changes
from tests.support.browser import assert_accessible
from tests.support.server import Server, wait_for
from tests.support.table_driver import MouseTable

NAMES = ["Ayşe", "İbrahim", "ışık", "Çağrı"]


@pytest.fixture
def fresh_site(tmp_path):
    with Server(tmp_path, MINI101_PAUSE_SECONDS="600") as site:
        yield site
    assert "Traceback" not in site.log, site.log


def sign_up(page, name):
    page.fill("[name=username]", name)
    for field in "password1", "password2":
        page.fill(f"[name={field}]", "demli-bir-cay-101")
    page.press("[name=password2]", "Enter")
    expect(page.get_by_role("button", name="Masa aç")).to_be_visible()


def wait_for_share(table):
    """Until the server has the newly seated browser's share in the first deal."""
    # The lobby's page may have sent it just before it was left. Then only a snapshot tells.
    table.wait_until(
        lambda: any(m.get("kind") == "nonce" or m.get("nonce") for m in table.received)
    )


def wait_for_settlement(page, url):
    wait_for(lambda: page.request.get(url).json()["matches_played"] == 1)


def play_hand(tables):
    """Each plays when their own page says that it is their turn."""
    table = tables[0]
    while table.view["phase"] in ("draw", "play"):
        table = tables[table.view["turn"]]
        table.page.wait_for_selector(".is-my-turn")
        table.play_turn()


@pytest.mark.timeout(600)
def test_four_people_register_play_a_rated_match_and_see_their_ratings_move(fresh_site, open_page):
    signup = f"{fresh_site.url}/accounts/signup/"
    pages = [open_page(signup, size=(844, 390), reduced_motion="reduce") for _name in NAMES]
    tables = [MouseTable(page) for page in pages]
    for page, name in zip(pages, NAMES, strict=True):
        sign_up(page, name)

    owner = pages[0]
    owner.get_by_role("button", name="Masa aç").click()
    owner.fill("[name=turn_seconds]", "120")
    owner.get_by_role("button", name="Masayı aç").click()
    wait_for_share(tables[0])
    for seat in 1, 2, 3:
        pages[seat].get_by_role("button", name=f"Otur: {seat + 1}. koltuk").click()
        wait_for_share(tables[seat])
    owner.get_by_role("button", name="Oyunu başlat").click()

    for hand in 1, 2, 3:
        for page in pages:
            expect(page.get_by_role("heading", name=f"El {hand}/3")).to_be_visible()
        play_hand(tables)
        for table in tables:
            expect(table.page.locator(".verdict")).to_have_attribute("data-verdict", "fair")
            if hand < 3:
                table.press("ready")

    changes = rating_changes(3, tables[0].view["totals"], partners=False)
    ratings = {name: 1000 + change for name, change in zip(NAMES, changes, strict=True)}
    assert_accessible(owner)
    replay = owner.get_by_role("link", name="Tekrarını izle")
    expect(replay).to_have_attribute("href", f"/matches/{owner.url.split('/')[-2]}/hands/1/")
    for page, name, change in zip(pages, NAMES, changes, strict=True):
        shown = f"{change:+}".replace("-", "−") if change else "0"
        expect(page.locator(".ending .is-me .change b")).to_have_text(shown)
        wait_for_settlement(page, f"{fresh_site.url}/api/players/{name}/")
        page.goto(f"{fresh_site.url}/players/{name}/")
        expect(page.locator("#rating")).to_have_text(str(ratings[name]))

    owner.get_by_role("link", name="Top10").first.click()
    rows = owner.locator(".standings tbody tr")
    expect(rows.locator("td:last-child")).to_have_text(
        [str(r) for r in sorted(ratings.values())[::-1]]
    )
    for name, rating in ratings.items():
        expect(rows.filter(has_text=name)).to_contain_text(str(rating))
