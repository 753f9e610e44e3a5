"""A club on a phone, from its founding to its first evening."""

from playwright.sync_api import expect

from tests.lobby.test_pages import PHONE, assert_sound, button, forgive
from tests.support.accounts import new_account
from tests.support.clubs import Circle, end_with


def test_a_visitor_comes_by_the_link_is_called_and_sits_with_the_founder(server, open_page):
    ayse = new_account(server)
    host = open_page(f"{server.url}/clubs/", ayse, PHONE)
    assert_sound(host)
    host.fill("#club-name", "<i>Salı</i> Kahvesi")
    button(host, "Kulübü kur").click()
    expect(host.locator("h1")).to_have_text("<i>Salı</i> Kahvesi")

    visitor, name = open_page(host.input_value("#club-address"), size=PHONE), f"Gül{ayse.id}"
    assert_sound(visitor)
    button(visitor, "Kulübe katıl").click()
    visitor.fill("[name=name]", name)
    visitor.press("[name=name]", "Enter")
    expect(button(visitor, "Kulübün masasına otur")).to_be_in_viewport()
    expect(host.locator(".club-present")).to_contain_text(name, timeout=15_000)
    assert_sound(host)

    button(host, "Kulübün masasına otur").click()
    host.wait_for_url("**/tables/*/")
    button(host, "Ben geldim, kim geliyor?").click()
    expect(visitor.locator("#notice-bar")).to_contain_text(f"Kahvesi: {ayse.name} geldi")
    assert_sound(host)
    expect(visitor.locator("#club-tables")).to_contain_text(ayse.name, timeout=15_000)
    button(visitor, "Kulübün masasına otur").click()
    visitor.wait_for_url(host.url)
    expect(host.locator("#waiting-table")).to_contain_text(name)


def test_the_owner_sets_the_rules_admits_and_reads_the_evening(server, open_page):
    *four, emre = (new_account(server) for _ in range(5))
    club = Circle(*four)
    for totals in [100, 200, 300, 400], [5, 1, 7, 9]:
        server.call(end_with, club.start(*four), totals)
    club.do(club.owner, "settings", needs_admission=True)
    club.join(emre)
    page = open_page(f"{server.url}{club.page}manage/", club.owner, (320, 640))
    page.on("dialog", lambda dialog: dialog.accept())
    assert_sound(page)
    button(page, f"Kabul et: {emre.name}").click()
    expect(page.locator("#requests")).to_have_count(0)
    page.locator("summary", has_text=four[3].name).click()
    button(page, f"Kulüpten çıkar: {four[3].name}").click()
    expect(page.locator("#members")).not_to_contain_text(four[3].name)

    page.check("#preset-cafe")
    button(page, "Kuralları kaydet").click()
    expect(page.locator("#lobby-notice")).to_have_text("Kaydedildi.")
    page.uncheck("#needs-admission")
    button(page, "Ayarları kaydet").click()
    expect(page.locator(".club-terms")).to_contain_text("Kahve usulü · Puansız")
    expect(page.locator("#evening tbody tr").first).to_contain_text("105")
    expect(page.locator("#standings tbody tr").first).to_contain_text("+5")
    page.uncheck("#wants-calls")
    expect(page.locator("#lobby-notice")).to_have_text("Kaydedildi.")
    assert_sound(page)
    details = club.seen_by()
    assert (details["needs_admission"], details["wants_calls"]) == (False, False)
    assert emre.name in club.roles()


def test_pages_follow_an_admission_a_leaving_and_a_removal(server, open_page):
    ayse, burak = new_account(server), new_account(server)
    club = Circle(ayse)
    club.do(ayse, "settings", needs_admission=True)
    club.join(burak)
    page = open_page(server.url + club.link, burak, PHONE)
    club.do(ayse, "admit", username=burak.name)
    button(page, "Kulübün masasına otur").click()
    button(page, "Masadan kalk").click()
    button(page, "Kulübün masasına otur").click()
    expect(button(page, "Masadan kalk")).to_be_visible()
    club.do(ayse, "remove", username=burak.name)
    expect(page.locator("h1")).to_have_text("Kulüpten çıkarıldın")
    forgive(page, "404")
