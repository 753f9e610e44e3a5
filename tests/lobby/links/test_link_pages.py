"""An invitation in the browser, over plain HTTP: made, copied, left, followed and closed."""

from playwright.sync_api import expect

from tests.lobby.test_pages import PHONE, assert_sound, button, place
from tests.support.accounts import new_account
from tests.support.matches import open_table


def test_a_host_shares_a_link_plays_elsewhere_and_comes_back(server, open_page):
    host, friend = new_account(server), new_account(server)
    page = open_page(server.url, host, PHONE)
    page.add_init_script("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    button(page, "Masa aç").click()
    private, friendly = page.get_by_label("Özel masa"), page.get_by_label("Puansız")
    private.check()
    expect(friendly).to_be_checked()
    private.uncheck()
    expect(friendly).not_to_be_checked()
    friendly.check()
    private.check()
    private.uncheck()
    expect(friendly).to_be_checked()
    private.check()
    button(page, "Masayı aç").click()
    expect(page.locator(".waiting .terms")).to_contain_text("Puansız")

    link = page.url
    expect(button(page, "Linki gönder")).to_be_in_viewport(ratio=1)
    button(page, "Linki gönder").click()
    page.get_by_label("Masaya yaz").press("ControlOrMeta+v")
    expect(page.get_by_label("Masaya yaz")).to_have_value(link)
    page.evaluate("() => { navigator.share = async (what) => { window.shared = what } }")
    button(page, "Linki gönder").click()
    assert page.evaluate("shared.url") == link
    button(page, "QR kodu").click()
    expect(page.get_by_role("img", name="QR kodu")).to_be_in_viewport(ratio=1)
    assert_sound(page)
    page.keyboard.press("Escape")
    button(page, "Başka yerde oyna").click()
    kept = page.get_by_role("region", name="Kurduğun masalar")
    expect(kept).to_contain_text("24 saat kaldı")

    open_table([friend], private=True)
    guest = open_page(link, friend, PHONE)
    expect(guest.get_by_role("heading", level=1)).to_contain_text(host.name)
    button(guest, "buraya geç").click()
    expect(page.get_by_text(f"{friend.name} masana oturdu.")).to_be_visible()
    expect(kept).to_contain_text(friend.name)
    assert_sound(page)
    kept.get_by_role("link", name="Dön").click()
    expect(place(guest, 1).get_by_role("img", name="Masa sahibi")).to_be_visible()
    guest.close()

    page.wait_for_url(link)
    page.goto(server.url)
    expect(button(page, "link açık kalır")).to_be_visible()
    button(kept, "Kapat").click()
    button(page, "Masayı kapat").click()
    expect(kept).to_be_hidden()
    assert friend.table is None
