"""Friends on the pages: the bar, the list, a profile, and the menu at a table."""

from playwright.sync_api import expect

from tests.lobby.test_pages import PHONE, assert_sound, button, start_and_end
from tests.support.accounts import new_account
from tests.support.matches import open_table
from tests.support.sockets import Client


def test_a_request_from_a_profile_is_accepted_in_the_bar_and_shows_in_the_list(server, open_page):
    ayse, burak, cem = (new_account(server) for _ in range(3))
    page = open_page(f"{server.url}/top10/", ayse, (320, 640))
    profile = open_page(f"{server.url}/players/{ayse.name}/", burak, PHONE)
    button(profile, "Arkadaş ekle").dblclick()
    expect(button(profile, "İsteği geri çek")).to_be_visible()
    assert_sound(profile)
    bar, count = page.locator("#notice-bar"), page.locator(".site-menu-button .request-count")
    expect(bar).to_contain_text(f"{burak.name} seninle arkadaş olmak istiyor")
    cem.post(f"/api/friends/{ayse.name}/")
    expect(count).to_have_text("2")
    button(bar, "Kabul et").click()
    expect(bar).to_contain_text(cem.name)

    page.goto(f"{server.url}/friends/")
    friends = page.locator("[data-list=friends]")
    expect(friends).to_contain_text(f"{burak.name}Çevrimiçi")
    code = open_table([burak])
    button(page, f"Reddet: {cem.name}").click()
    expect(count).to_be_empty()
    join = friends.get_by_role("link", name="Katıl")
    expect(join).to_have_attribute("href", f"/tables/{code}/sit/")
    burak.post(f"/api/tables/{code}/leave/")
    page.fill("#friend-name", f" {cem.name.upper()} ")
    page.press("#friend-name", "Enter")
    expect(page.locator("[data-list=outgoing]")).to_contain_text(cem.name)
    assert_sound(page)


def test_the_menu_opens_at_a_seat_and_at_the_end_and_a_block_silences_the_chat(server, open_page):
    ayse, burak, cem = (new_account(server) for _ in range(3))
    ended = open_table([ayse, burak, cem, "beginner"])
    server.call(start_and_end, ended)
    code = open_table([ayse, burak, cem, "beginner"], private=True)
    page = open_page(f"{server.url}/tables/{code}/", ayse, PHONE)
    menu, chat = page.locator(".player-menu"), page.locator("#waiting-chat")
    with Client(burak, code) as pest:
        pest.send(do="say", text="çabuk ol")
        expect(chat).to_contain_text("çabuk ol")
        page.click(f'[data-player="{burak.name}"]')
        menu.get_by_text("Engelle", exact=True).click()
        button(menu, "Evet, engelle").click()
        expect(button(menu, "Engeli kaldır")).to_be_visible()
        assert_sound(page)
        expect(chat).not_to_contain_text("çabuk ol")
    page.keyboard.press("Escape")

    ayse.post(f"/api/tables/{code}/start/").raise_for_status()
    page.click(f'.seat [data-player="{cem.name}"]')
    report = menu.get_by_role("link", name="Şikâyet et")
    expect(report).to_have_attribute("href", f"/players/{cem.name}/report/")
    button(menu, "Arkadaş ekle").click()
    expect(menu).to_contain_text("İstek gönderildi")
    cem.post(f"/api/friends/{ayse.name}/", only_answer=True).raise_for_status()
    for account in ayse, burak, cem:
        account.post(f"/api/tables/{code}/leave/")

    page.goto(f"{server.url}/tables/{ended}/")
    page.click(f'.ending [data-player="{cem.name}"]')
    expect(menu).to_contain_text("Arkadaşın")
