"""An invited friend's way in as a guest, in a browser."""

import secrets

from playwright.sync_api import expect

from tests.lobby.test_getting_seated import sign_up
from tests.lobby.test_pages import PHONE, assert_sound, button, place
from tests.support.accounts import new_account
from tests.support.matches import open_table


def test_a_name_and_two_taps_give_a_seat_that_outlasts_signing_up_in_another_tab(server, open_page):
    host = new_account(server)
    code = open_table([host], friendly=True)
    page = open_page(f"{server.url}/tables/{code}/", size=PHONE)
    page.get_by_role("link", name="Otur: 3. koltuk").click()
    page.get_by_label("Adın").fill(f"Konuk{secrets.token_hex(3)}")
    button(page, "Misafir olarak oyna").click()
    expect(place(page, 2)).to_contain_text("MisafirSen")
    expect(page.get_by_label("Masaya yaz")).to_be_hidden()
    assert_sound(page)

    with page.expect_popup() as opened:
        page.locator(".chat").get_by_role("link", name="Üye ol").click()
    sign_up(opened.value)
    expect(place(page, 2)).to_contain_text("1000Sen")
    page.get_by_label("Masaya yaz").fill("üye oldum")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log", name="Sohbet")).to_contain_text("üye oldum")
    opened.value.close()
    button(page, "Masadan kalk").click()
    page.wait_for_url(f"{server.url}/")
    host.post(f"/api/tables/{code}/leave/")
