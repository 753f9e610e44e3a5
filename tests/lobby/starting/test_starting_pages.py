"""The offer of bots, a newcomer's way to a bot's seat, and the countdown, in a browser."""

from playwright.sync_api import expect

from tests.lobby.test_pages import PHONE, assert_sound, button
from tests.support.accounts import new_account
from tests.support.countdown import skip, socket_at
from tests.support.matches import open_table


def test_an_owner_takes_the_offer_in_a_warm_up_and_a_newcomer_takes_a_bots_seat(server, open_page):
    owner, newcomer = new_account(server), new_account(server)
    code = open_table([owner], private=True)
    page = open_page(f"{server.url}/tables/{code}/", owner, PHONE)
    expect(button(page, "Oyunu başlat")).to_be_disabled()
    server.call(skip, code, 59)
    expect(button(page, "Botlarla başla")).to_be_enabled()
    expect(page.locator(".waiting-status")).to_contain_text("puansız")
    expect(button(page, "Botlarla doldur")).to_be_hidden()
    assert_sound(page)
    page.goto(f"{server.url}/tables/{owner.post(f'/api/tables/{code}/warm-up/').json()['id']}/")
    button(page, "Asıl oyuna botlarla başla").click()

    other = open_page(f"{server.url}/tables/{code}/", newcomer, PHONE)
    button(other, "Bot 3 yerine otur").click()
    expect(other.get_by_role("dialog")).to_contain_text("Oyun puansız.")
    button(other.get_by_role("dialog"), "Otur").click()
    expect(page.locator("#table")).to_contain_text(newcomer.name)
    expect(page.locator(".facts")).to_contain_text("Puansız")
    for account in (owner, newcomer):
        account.post(f"/api/tables/{code}/leave/").raise_for_status()


def test_the_waiting_page_counts_down_and_names_whom_it_waits_for(server, open_page):
    owner, late = new_account(server), new_account(server)
    code = open_table([owner, "regular", "regular"], auto_start=True, private=True)
    page = open_page(f"{server.url}/tables/{code}/", owner, PHONE)
    late.post(f"/api/tables/{code}/sit/").raise_for_status()
    expect(page.get_by_role("timer")).to_be_visible()
    server.call(skip, code, 10)
    expect(page.locator(".waiting-status")).to_contain_text(late.name)
    with socket_at(late, "/ws/me/"):
        expect(page.locator("#table")).to_contain_text(late.name)
    for account in (owner, late):
        account.post(f"/api/tables/{code}/leave/").raise_for_status()


def test_bots_keep_a_seat_open_for_a_maker_who_is_away(server, open_page):
    maker, friend = new_account(server), new_account(server)
    code = open_table([maker], private=True)
    maker.post(f"/api/tables/{code}/leave/").raise_for_status()
    friend.post(f"/api/tables/{code}/sit/").raise_for_status()
    page = open_page(f"{server.url}/tables/{code}/", friend, PHONE)
    button(page, "Botlarla başla").click()
    expect(page.locator(".rack-slots")).to_be_visible()
    assert maker.post(f"/api/tables/{code}/sit/").json()["id"] == code
    for account in (maker, friend):
        account.post(f"/api/tables/{code}/leave/").raise_for_status()


def test_a_short_screen_shows_the_buttons_and_a_double_tap_presses_one(server, open_page):
    owner, mover = new_account(server), new_account(server)
    code = open_table([owner], private=True)
    open_table([mover], private=True)
    page = open_page(f"{server.url}/tables/{code}/", mover, (320, 568))
    move = button(page, "buraya geç")
    expect(move).to_be_in_viewport(ratio=1)
    box = move.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.down()
    page.mouse.up()
    expect(button(page, "Beklerken ısın")).to_be_in_viewport(ratio=1)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    with page.expect_navigation():
        button(page, "Masadan kalk").click()
    assert posts == [f"{server.url}/api/tables/{code}/leave/"]
    owner.post(f"/api/tables/{code}/leave/").raise_for_status()
