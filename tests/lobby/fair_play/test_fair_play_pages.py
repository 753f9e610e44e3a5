"""A farm on a running server, as its winner and staff see it on a phone."""

from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.browser import assert_fits
from tests.support.farms import farm

PHONE = (390, 664)


def test_the_winner_is_told_and_staff_restore_from_the_case(server, open_page):
    four = [new_account(server) for _ in range(4)]
    server.call(farm, [one.id for one in four])
    page = open_page(server.url, four[0], PHONE)
    bar = page.locator("#notice-bar")
    expect(bar).to_contain_text("2 oyundaki kazancın geri alındı. Puan: -6.")
    bar.get_by_role("link").click()
    expect(page.get_by_text("Kazanç geri alındı")).to_have_count(2)
    bar.get_by_role("button").click()
    expect(bar).to_be_empty()

    boss = new_account(server, is_staff=True, is_superuser=True)
    staff = open_page(f"{server.url}/admin/ratings/case/?q={four[0].name}", boss, PHONE)
    staff.locator("#result_list tbody a").click()
    assert_fits(staff)
    staff.get_by_role("checkbox").first.uncheck()
    staff.get_by_label("Gerekçe").fill("Acemiler <i>")
    staff.get_by_label("Gerekçe").press("Enter")  # which must choose no ruling
    staff.get_by_role("button", name="Puanları geri ver").click()
    expect(bar).to_contain_text("Puan: +3. Görevlinin gerekçesi: Acemiler <i>")
    page.reload()  # It stays until it is dismissed, as the withdrawal's would.
    expect(bar.locator(".notice-row")).to_have_count(1)
