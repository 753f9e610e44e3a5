"""Staff are marked wherever players meet their name, and nobody else is."""

from playwright.sync_api import expect

from ratings.models import Player
from tests.support.accounts import new_account

MARK = 'class="staff-mark"'


def test_pages_and_the_api_mark_staff_alone(four, running_table):
    ayse, burak, cem, _ = four
    Player.objects.filter(pk=burak.player.pk).update(is_staff=True)
    Player.objects.update(ranked_rating=1000)
    for player, marks in (burak, 1), (cem, 0):
        for page in f"/players/{player.name}/", f"/friends/{player.name}/menu/":
            assert ayse.get(page).text.count(MARK) == marks
        assert ayse.get(f"/api/players/{player.name}/").json()["is_staff"] is bool(marks)
    for page in "/top10/", f"/matches/{running_table}/":
        assert ayse.get(page).text.count(MARK) == 1
    seats = ayse.card(running_table)["seats"]
    assert [seat.get("staff") for seat in seats] == [None, True, None, None]


def test_the_mark_is_drawn_while_waiting_in_the_chat_and_at_the_table(server, open_page):
    host = new_account(server, is_staff=True)
    code = host.post("/api/tables/", hands=3).json()["id"]
    for seat in 1, 2, 3:
        host.post(f"/api/tables/{code}/bots/", seat=seat, level="beginner")
    page = open_page(f"{server.url}/tables/{code}/", host)
    expect(page.locator(".place-name").get_by_role("img", name="Görevli")).to_have_count(1)
    page.locator(".chat input").fill("selam")
    page.keyboard.press("Enter")
    expect(page.locator(".chat-line .staff-mark")).to_be_visible()
    host.post(f"/api/tables/{code}/start/")
    expect(page.locator(".seat-name .staff-mark")).to_have_count(1)
    host.post(f"/api/tables/{code}/leave/")
