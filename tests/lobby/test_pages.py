"""The lobby, the waiting table and the chat, in a browser."""

import re
import secrets

from playwright.sync_api import expect

from game.storage.loading import load
from tests.support.accounts import new_account
from tests.support.browser import assert_accessible, assert_fits
from tests.support.matches import open_table, stage_match
from tests.support.sockets import Client

PHONE, PHONE_SIDEWAYS = (360, 640), (640, 360)


def button(scope, name):
    return scope.get_by_role("button", name=name)


def place(page, seat):
    return page.locator(f'.place[data-seat="{seat}"]')


def assert_sound(page):
    assert_fits(page)
    assert_accessible(page)


def forgive(page, words):
    """Chromium logs a request that was refused or cut off, which is then no complaint."""
    page.complaints[:] = [line for line in page.complaints if words not in line]


def test_a_newcomer_gives_a_name_and_holds_tiles_that_they_helped_to_shuffle(server, open_page):
    page = open_page(server.url, size=PHONE)
    expect(page.get_by_role("link", name="Oynayarak öğren")).to_have_attribute("href", "/learn/")
    assert_sound(page)
    page.get_by_role("link", name="Botlarla oyna").click()
    page.get_by_label("Adın").fill(f"Yeni{secrets.token_hex(3)}")
    assert_sound(page)
    page.keyboard.press("Enter")
    expect(page.locator('.seat[data-seat="0"]')).to_contain_text("Misafir")
    expect(page.locator("#match-end-extras .guest-offer")).to_be_attached()
    expect(page.locator(".chat-button")).to_be_visible()
    expect(page.locator("#table .tile[data-tile]").nth(20)).to_be_visible()
    first_deal = "Object.entries(localStorage).find(([key]) => key.endsWith(':deal:1'))[1]"
    assert re.search(r'"nonce":"[0-9a-f]{32}"', page.evaluate(first_deal))


def test_the_list_is_live_and_filtered_and_leads_to_a_seat_and_back(server, open_page):
    owner, other, guest = (new_account(server, rating=1234) for _ in range(3))
    page = open_page(server.url, guest)
    code, solo = open_table([owner, "expert"], hands=9, partners=True), open_table([other], hands=9)
    card, solo_card = (page.locator(f'[data-table="{table}"]') for table in (code, solo))
    expect(card).to_contain_text(re.compile(f"Bitiş 9Eşli.*{owner.name}1234BotUsta"))
    expect(solo_card).to_be_visible()
    assert_sound(page)
    page.get_by_role("radio", name="Eşli").check()
    expect(solo_card).to_be_hidden()
    page.get_by_role("radio", name="7").check()
    expect(card).to_be_hidden()
    page.get_by_role("radio", name="9").check()
    button(card, "Otur: 4. koltuk").dblclick()
    expect(place(page, 3)).to_contain_text("Sen")

    page.goto(server.url)
    expect(page.get_by_role("link", name="Masana dön")).to_have_attribute(
        "href", f"/tables/{code}/"
    )
    button(page, "Masadan kalk").click()
    expect(button(page, "Bana masa bul")).to_be_visible()
    page.get_by_role("radio", name="9").check()
    page.get_by_role("radio", name="Eşsiz").check()
    button(page, "Bana masa bul").click()
    expect(page).to_have_url(f"{server.url}/tables/{solo}/")


def test_an_owner_on_a_phone_hosts_a_private_table(server, open_page):
    owner, friend, pest = (new_account(server) for _ in range(3))
    page = open_page(server.url, owner, PHONE)
    button(page, "Masa aç").click()
    form = page.get_by_role("dialog")
    form.get_by_role("radio", name="5").check()
    form.get_by_label("Özel masa").check()
    form.get_by_label("En düşük puan").fill("1100")
    assert_sound(page)
    button(form, "Masayı aç").click()
    expect(page.locator(".waiting .terms")).to_contain_text("1100+ puanÖzel")
    expect(button(page, "Oyunu başlat")).to_be_disabled()

    link = page.get_by_label("linkle çağır").input_value()
    guest = open_page(link, friend)
    expect(guest.get_by_text("en az 1100 puan")).to_be_visible()
    expect(button(guest, "Otur")).to_have_count(0)
    page.get_by_label("En düşük puan").fill("")
    button(page, "Uygula").click()
    expect(guest.locator(".waiting .terms")).not_to_contain_text("1100")
    button(guest, "Otur: 2. koltuk").click()
    button(guest, "Buraya geç: 3. koltuk").click()
    expect(place(page, 2)).to_contain_text(friend.name)

    pest.post(f"/api/tables/{link.split('/')[-2]}/sit/", seat=3)
    button(page, "Çıkar: 4. koltuk").click()
    button(page.get_by_role("dialog"), "Çıkar").click()
    button(page, "Bot ekle: 4. koltuk").click()
    page.get_by_label("Bot seviyesi: 4. koltuk").select_option("beginner")
    expect(place(guest, 3)).to_contain_text("BotAcemi")
    assert_sound(page)
    button(page, "Botlarla doldur").click()
    expect(guest.get_by_text("Masa doldu.")).to_be_visible()
    expect(button(guest, "Oyunu başlat")).to_have_count(0)
    button(page, "Oyunu başlat").click()
    for player in page, guest:
        expect(player.locator(".chat-button")).to_be_visible()


def test_the_start_button_passes_on_and_an_empty_table_says_that_it_closed(server, open_page):
    owner, heir = new_account(server), new_account(server)
    code = open_table([owner, heir], min_rating=900)
    page = open_page(f"{server.url}/tables/{code}/", heir)
    button(page, "English").click()
    expect(page.get_by_text("Waiting for 2 more players")).to_be_visible()
    owner.post(f"/api/tables/{code}/min-rating/", min_rating=950)
    owner.post(f"/api/tables/{code}/leave/")
    expect(button(page, "Start the match")).to_be_visible()
    expect(page.get_by_label("Minimum rating")).to_have_value("950")
    heir.post(f"/api/tables/{code}/leave/")
    expect(page.get_by_role("heading", name="This table is not here")).to_be_visible()
    forgive(page, "status of 404")
    assert_sound(page)


def test_chat_at_the_waiting_table_with_a_report_and_a_mute(server, open_page):
    reader, bore = new_account(server), new_account(server)
    code = open_table([reader, bore])
    with Client(bore, code) as other:
        other.send(do="say", phrase="tea")
        other.expect(type="chat")
        page = open_page(f"{server.url}/tables/{code}/", reader, PHONE)
        log = page.get_by_role("log", name="Sohbet")
        expect(log).to_contain_text("Çaylar benden!")
        page.get_by_label("Masaya yaz").fill("<img src=x> sağ ol")
        page.keyboard.press("Enter")
        expect(log).to_contain_text("<img src=x> sağ ol")
        assert other.expect(type="chat")["line"]["text"] == "<img src=x> sağ ol"

    button(log, bore.name).click()
    button(log, "Şikâyet et").click()
    expect(page.get_by_text("Görevliler inceleyecek")).to_be_visible()
    button(log, bore.name).click()
    button(log, "Sustur").click()
    expect(log).not_to_contain_text("Çaylar benden!")
    button(log, "Susturmayı kaldır").click()
    expect(log).to_contain_text("Çaylar benden!")


def test_chat_during_a_match_on_a_small_screen(server, open_page):
    player, rival = new_account(server), new_account(server)
    code = stage_match(server, [player, rival, "beginner", "beginner"])
    page = open_page(f"{server.url}/tables/{code}/", player, PHONE_SIDEWAYS, has_touch=True)
    expect(page.locator('[data-seat="1"]')).to_be_visible()
    expect(button(page, "Sohbet")).to_be_visible()
    with Client(rival, code) as other:
        other.send(do="say", phrase="luck")
        expect(page.locator(".chat-bubble")).to_have_text("Bol şans!")
        button(page, "Sohbet, 1 okunmamış").tap()
        expect(page.get_by_role("log", name="Sohbet")).to_contain_text("Bol şans!")
        expect(page.get_by_label("Masaya yaz")).to_be_in_viewport(ratio=1)
        assert_sound(page)
        button(page, "Eyvallah!").tap()
        other.expect(type="chat")
        assert other.expect(type="chat")["line"]["phrase"] == "thanks"
    expect(page.get_by_role("log", name="Sohbet")).to_be_hidden()
    expect(page.get_by_role("button", name="Sohbet", exact=True)).to_be_focused()


def test_a_long_line_from_either_side_stays_on_an_upright_screen(server, open_page):
    people = [new_account(server) for _seat in range(4)]
    code = stage_match(server, people)
    page = open_page(f"{server.url}/tables/{code}/", people[0], (390, 664))
    expect(page.locator('[data-seat="1"]')).to_be_visible()
    for seat in 1, 3:
        with Client(people[seat], code) as other:
            other.send(do="say", text=f"Hadi {seat}, at artık şu taşı, bekliyoruz")
            expect(page.locator(".chat-bubble", has_text=f"Hadi {seat}")).to_be_in_viewport(ratio=1)


def start_and_end(code):
    from django.db import transaction

    from game.match.seating import void
    from game.storage import log as store
    from lobby.tables.changes import find_table
    from lobby.tables.owner import start

    with transaction.atomic():
        table = find_table(code)
        start(table, table.owner)
        store.append(store.Append(table.pk, load(table.match).seq, void(0)))


def test_a_rematch_is_offered_and_joined(server, open_page):
    first, second = new_account(server), new_account(server)
    code = open_table([first, "expert", second, "beginner"])
    server.call(start_and_end, code)
    page = open_page(f"{server.url}/tables/{code}/", second, PHONE_SIDEWAYS)
    expect(button(page, "Rövanş")).to_be_in_viewport()
    rematch = first.post(f"/api/tables/{code}/rematch/").json()["id"]
    expect(page.get_by_text(f"{first.name} rövanş istiyor")).to_be_visible()
    page.reload()
    button(page, "Rövanşa katıl").click()
    expect(page).to_have_url(f"{server.url}/tables/{rematch}/")
    expect(place(page, 2)).to_contain_text("Sen")
    expect(place(page, 1)).to_contain_text("Usta")


def test_a_player_in_the_lobby_is_taken_to_their_match_and_cannot_flee_unawares(server, open_page):
    seats = [new_account(server) for _ in range(4)]
    code = open_table(seats)
    page = open_page(server.url, seats[1])
    expect(button(page, "Masadan kalk")).to_be_visible()
    seats[0].post(f"/api/tables/{code}/start/").raise_for_status()
    expect(page).to_have_url(f"{server.url}/tables/{code}/")
    too_late = seats[1].post(f"/api/tables/{code}/leave/", only_before_start=True)
    assert too_late.json()["code"] == "already_started"
    assert seats[1].table == code
