"""From the lobby to a seat and into the match, in a browser."""

import re
import secrets

from playwright.sync_api import expect

from tests.lobby.test_pages import PHONE, assert_sound, button, forgive, place
from tests.support.accounts import new_account
from tests.support.matches import open_table
from tests.support.sockets import Client


def sign_up(page, again="demli-bir-cay-101"):
    page.fill("[name=username]", f"Yeni{secrets.token_hex(3)}")
    page.fill("[name=password1]", "demli-bir-cay-101")
    page.fill("[name=password2]", again)
    with page.expect_navigation():
        page.press("[name=password2]", "Enter")


def own_table(page):
    return page.evaluate("fetch('/api/seat/').then((answer) => answer.json())")["id"]


def test_a_visitors_chosen_seat_outlasts_both_forms_and_back_does_not_take_it_again(
    server, open_page
):
    code = open_table([new_account(server)])
    page = open_page(server.url, size=PHONE)
    page.locator(f'[data-table="{code}"]').get_by_role("link", name="Otur: 3. koltuk").click()
    page.get_by_role("main").get_by_role("link", name="Giriş yap").click()
    page.get_by_role("main").get_by_role("link", name="Üye ol").click()
    sign_up(page, again="yanlis-yazildi")
    sign_up(page)
    expect(place(page, 2)).to_contain_text("Sen")

    button(page, "Masadan kalk").click()
    page.wait_for_url(f"{server.url}/")
    page.evaluate("history.go(-3)")
    expect(page.get_by_role("heading", name="Bu koltuğa oturuyor musun?")).to_be_visible()
    assert own_table(page) is None
    assert_sound(page)


def test_a_visitor_who_opens_a_table_gets_its_form_once(server, open_page):
    page = open_page(server.url)
    page.get_by_role("link", name="Masa aç").click()
    page.get_by_role("main").get_by_role("link", name="Üye ol").click()
    sign_up(page)
    expect(page.get_by_role("dialog", name="Yeni masa")).to_be_visible()
    page.reload()
    expect(page.locator("#table-count")).to_contain_text("masa")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_practice_is_opened_by_our_own_link_but_not_by_a_plain_one_or_by_back(server, open_page):
    player = new_account(server)
    page = open_page(f"{server.url}/practice/", player)
    page.reload()
    page.goto(f"{server.url}/rules/")
    assert own_table(page) is None
    page.evaluate("location.assign('/practice/')")
    expect(page.locator(".chat-button")).to_be_visible()
    player.post(f"/api/tables/{own_table(page)}/leave/")
    page.go_back()
    page.go_back()
    expect(button(page, "Botlarla oyna")).to_be_visible()
    assert own_table(page) is None


def test_a_late_sit_warns_and_who_fled_is_offered_nothing(server, open_page):
    owner, fled, late = (new_account(server) for _ in range(3))
    code = open_table([owner, "regular", "regular"])
    page = open_page(server.url, late, PHONE)
    delayed = []
    page.route("**/api/tables/*/sit/", lambda route: delayed.append(route))
    with page.expect_request("**/sit/"):
        button(page.locator(f'[data-table="{code}"]'), "Otur: 4. koltuk").click()
    fled.post(f"/api/tables/{code}/sit/")
    owner.post(f"/api/tables/{code}/start/")
    fled.post(f"/api/tables/{code}/leave/")

    card = open_page(server.url, fled).locator(f'[data-table="{code}"]')
    expect(card).to_contain_text("Boş")
    expect(card.locator(".chair")).to_have_count(0)

    delayed[0].continue_()
    expect(page.get_by_text("kaybedersen de sana yazılır")).to_be_visible()
    forgive(page, "status of 409")
    assert own_table(page) is None
    button(page, "Yerine otur").click()
    expect(page.locator(".chat-button")).to_be_visible()
    assert own_table(page) == code


def test_remove_asks_and_bars_only_if_told_to(server, open_page):
    owner, guest = new_account(server), new_account(server)
    code = open_table([owner, guest])
    page, theirs = (open_page(f"{server.url}/tables/{code}/", who, PHONE) for who in (owner, guest))
    question = page.get_by_role("dialog", name=f"{guest.name} masadan")
    button(page, "Çıkar: 2. koltuk").click()
    assert_sound(page)
    button(question, "Vazgeç").click()
    assert own_table(theirs) == code
    button(page, "Çıkar: 2. koltuk").click()
    button(question, "Çıkar").click()
    button(theirs, "Otur: 3. koltuk").click()
    button(page, "Çıkar: 3. koltuk").click()
    question.get_by_label("bir daha oturamasın").check()
    button(question, "Çıkar").click()
    expect(theirs.locator(".waiting-actions")).to_contain_text("çıkardı")
    expect(theirs.locator(".chair")).to_have_count(0)


def test_a_waiting_table_offers_no_seat_while_one_sits_elsewhere(server, open_page):
    player = new_account(server)
    code, own = open_table([new_account(server)]), open_table([player])
    page = open_page(f"{server.url}/tables/{code}/", player)
    expect(page.locator(".waiting-actions")).to_contain_text("Başka bir masadasın")
    expect(page.locator(".chair")).to_have_count(0)
    player.post(f"/api/tables/{own}/leave/")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".chair")).to_have_count(3)


COUNT_AUDIO = """() => {
window.audios = [];
window.AudioContext = class extends AudioContext {
  constructor() { super(); audios.push(window.event?.type); }
}}"""


def test_a_guest_whose_page_may_not_play_sound_is_asked_for_a_tap(server, open_page):
    guest = new_account(server)
    code = open_table([new_account(server), guest])
    page = open_page("about:blank", guest, PHONE)
    # Playwright's own scripts count as a touch.
    untouched = "Object.defineProperty(navigator.userActivation, 'hasBeenActive', {value: false})"
    page.add_init_script(f"{untouched}; ({COUNT_AUDIO})()")
    page.goto(f"{server.url}/tables/{code}/")
    button(page, "Sesi aç").click()
    expect(button(page, "Sesi aç")).to_be_hidden()
    assert page.evaluate("audios") == ["click"]


def test_the_wait_turns_into_the_match_in_the_same_page(server, open_page):
    owner, friend = new_account(server), new_account(server)
    code = open_table([owner, friend, "regular", "regular"])
    page, unlucky = (
        open_page(f"{server.url}/tables/{code}/", who, PHONE) for who in (owner, friend)
    )
    page.evaluate(COUNT_AUDIO)
    unlucky.evaluate("window.isFirstPage = true")
    unlucky.route("**/game/js/page.js", lambda route: route.abort(), times=2)  # fetched, then run
    with Client(friend, code) as other:
        other.send(do="say", phrase="luck")
        expect(page.get_by_role("log", name="Sohbet")).to_contain_text("Bol şans!")
    page.get_by_label("Masaya yaz").fill("yarım kalan")
    button(page, "Oyunu başlat").click()

    for player in page, unlucky:
        expect(player.locator("#table .tile[data-tile]").nth(20)).to_be_visible()
    assert page.evaluate("audios") == ["click"]
    assert not unlucky.evaluate("window.isFirstPage")
    forgive(unlucky, "ERR_FAILED")
    sheets = "[...document.styleSheets].map(({href}) => href)"
    assert page.evaluate(sheets) == unlucky.evaluate(sheets)
    expect(page).to_have_title(re.compile("101 Okey"))
    button(page, "Sohbet").click()
    expect(page.get_by_role("log", name="Sohbet")).to_contain_text("Bol şans!")
    expect(page.get_by_label("Masaya yaz")).to_have_value("yarım kalan")
    assert_sound(page)
