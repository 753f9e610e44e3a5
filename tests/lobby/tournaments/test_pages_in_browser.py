"""Making, entering, playing and watching a tournament, on a phone and on a television."""

import re
import secrets
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.lobby.test_pages import PHONE, assert_sound, button, forgive
from tests.lobby.tournaments.staging import end_break, stage_round
from tests.support.accounts import new_account
from tests.support.matches import play_until
from tests.support.sockets import Client

TELEVISION = (1920, 1080)


def make(maker, entrants=(), **wanted):
    made = maker.post("/api/tournaments/", **{"name": "Cuma", "rounds": 2, "hands": 1} | wanted)
    code = made.raise_for_status().json()["id"]
    for entrant in entrants:
        entrant.post(f"/api/tournaments/{code}/join/").raise_for_status()
    return code


def link(page, name):
    return page.get_by_role("link", name=name)


def test_a_name_and_a_double_tap_make_one_and_a_visitor_enters_it(server, open_page):
    ayse = new_account(server)
    page = open_page(f"{server.url}/tournaments/", ayse, PHONE)
    assert_sound(page)
    link(page, "Turnuva kur").click()
    page.get_by_label("Turnuvanın adı").fill("Cuma <b>kupası")
    assert_sound(page)
    button(page, "Turnuvayı kur").dblclick()
    expect(page.locator("h1")).to_have_text("Cuma <b>kupası")
    expect(button(page, "Turnuvayı başlat")).to_be_disabled()
    (made,) = ayse.get("/api/tournaments/").json()["own"]
    assert (made["entrants"], made["public"], made["starts_at"]) == (1, False, None)

    visitor, name = open_page(page.url, size=PHONE), f"Yeni{secrets.token_hex(3)}"
    link(visitor, "Turnuvaya katıl").click()
    visitor.get_by_label("Adın").fill(name)
    visitor.keyboard.press("Enter")
    expect(visitor.locator("#own")).to_contain_text("Turnuvadasın")
    expect(button(page, "Turnuvayı başlat")).to_be_enabled()
    assert_sound(page)

    page.get_by_text("Turnuvayı yönet").click()
    page.get_by_label("Katılımcı çıkar").select_option(name)
    button(page, "Çıkar").click()
    expect(page.locator("#question")).to_contain_text(name)
    page.click("#question-yes")
    expect(visitor.locator("#own")).to_contain_text("çıkarıldın")
    button(page, "Turnuvayı bitir").click()
    page.click("#question-yes")
    expect(page.locator("#status")).to_contain_text("Erken bitirildi")


def test_a_time_is_typed_and_shown_in_the_readers_zone_and_an_error_loses_nothing(
    server, open_page
):
    ayse, day = new_account(server), (datetime.now(UTC) + timedelta(days=3)).date()
    page = open_page(f"{server.url}/tournaments/new/", ayse, PHONE, timezone_id="Asia/Tokyo")
    page.get_by_label("Turnuvanın adı").fill("  ")
    button(page, "Turnuvayı kur").click()
    expect(page.locator("#form-error")).to_contain_text("“Turnuvanın adı”")
    expect(page.locator("#form-error")).to_be_in_viewport()
    page.get_by_label("Turnuvanın adı").fill("Pazar")
    page.get_by_text("Masa kuralları ve süreler").click()
    page.click("#single-rules summary")
    page.check("#four_pairs_void")
    page.check("#preset-cafe")
    page.check("#duplicate")
    expect(page.locator("#four_pairs_void")).to_be_disabled()
    page.check("#at-set-time")
    page.check("#weekly")
    page.fill("#starts_at", "2020-01-01T21:00")
    button(page, "Turnuvayı kur").click()
    expect(page.locator("#form-error")).to_contain_text("90")
    expect(page.locator("#starts_at")).to_be_focused()
    assert_sound(page)
    forgive(page, "400")

    page.fill("#starts_at", f"{day}T21:00")
    button(page, "Turnuvayı kur").click()
    expect(page.locator("#status h2")).to_contain_text("21:00")
    expect(link(page, "Takvime ekle")).to_be_visible()
    state = ayse.get("/api" + page.url.removeprefix(server.url)).json()
    assert datetime.fromisoformat(state["starts_at"]) == datetime.fromisoformat(f"{day}T12:00Z")
    assert (state["duplicate"], state["weekly"], state["name"]) == (True, True, "Pazar")
    assert state["options"]["taken_tile_penalty"]
    abroad = open_page(page.url, timezone_id="America/Bogota")
    expect(abroad.locator("#status h2")).to_contain_text("07:00")


def test_partners_name_each_other_and_news_spares_what_is_being_typed(server, open_page):
    ayse, burak, cem = (new_account(server) for _ in range(3))
    code = make(ayse, partners=True)
    page = open_page(f"{server.url}/tournaments/{code}/", ayse, PHONE)
    button(page, "Turnuvaya katıl").dblclick()
    page.get_by_label("Eşinin oyuncu adı").fill("Yokböyle")
    page.keyboard.press("Enter")
    expect(page.locator("#lobby-notice")).to_contain_text("oyuncu yok")
    forgive(page, "400")
    page.get_by_label("Eşinin oyuncu adı").fill(burak.name[:5])
    cem.post(f"/api/tournaments/{code}/join/", partner=ayse.name).raise_for_status()
    expect(page.locator("#own")).to_contain_text(f"{cem.name} seninle eş olmak istiyor")
    page.keyboard.type(burak.name[5:] + "\n")
    expect(page.locator("#partner-hint")).to_contain_text(burak.name)
    assert page.locator("#lobby-notice").text_content() == ""
    assert_sound(page)

    other = open_page(page.url, burak, PHONE)
    button(other.locator("#own"), "Kabul et").click()
    expect(other.locator("#own")).to_contain_text(f"Eşin: {ayse.name}")
    button(other, "Çekil").click()
    expect(button(other, "Turnuvaya katıl")).to_be_visible()


def test_a_player_flows_from_table_to_standings_to_table_to_podium(server, open_page):
    ayse, burak = new_account(server), new_account(server)
    code = make(ayse, [ayse, burak], break_seconds=600)
    page = open_page(f"{server.url}/tournaments/{code}/", ayse, PHONE)
    button(page, "Turnuvayı başlat").click()
    page.wait_for_url("**/tables/*/")
    table = ayse.table
    burak.post(f"/api/tables/{table}/leave/").raise_for_status()
    with Client(ayse, table) as client:
        play_until([client])
    link(page, "Turnuvaya dön").click()
    expect(page.locator("#countdown")).to_have_text(re.compile(r"9:\d\d"))
    expect(page.locator("#standings .is-own")).to_contain_text(ayse.name)
    server.call(end_break, code)

    page.wait_for_url("**/tables/*/")
    assert table not in page.url
    page.goto(f"{server.url}/tournaments/{code}/")
    expect(link(page, "Turnuva masana git")).to_be_visible()
    button(page, "Çekil").click()
    page.click("#question-yes")
    burak.post(f"/api/tournaments/{code}/leave/")
    expect(page.locator(".podium li")).to_have_count(2, timeout=60_000)
    assert_sound(page)


def test_long_standings_page_on_a_television_and_fold_on_a_phone(server, open_page):
    ayse = new_account(server)
    code = make(ayse, [ayse], duplicate=True, hands=3, rounds=1)
    screen = open_page("about:blank", size=TELEVISION)
    screen.clock.install()
    screen.goto(f"{server.url}/tournaments/{code}/screen/")
    server.call(stage_round, code, 44)
    expect(screen.locator(".podium li")).to_have_count(3)
    shown = set()
    for _ in range(6):
        for row in screen.locator(".screen-rows li:visible").all():
            expect(row).to_be_in_viewport(ratio=1)
        shown |= {*screen.locator(".screen-rows li:visible bdi").all_inner_texts()}
        screen.clock.pause_at(screen.evaluate("Date.now()") / 1000 + 8)
    assert len(shown) == 44
    screen.clock.resume()
    assert_sound(screen)

    page = open_page(f"{server.url}/tournaments/{code}/", ayse, PHONE)
    expect(page.locator("#standings .is-own")).to_be_visible()
    assert page.locator("#standings tbody tr:visible").count() <= 21
    button(page, "Hepsini göster").click()
    expect(page.locator("#standings tbody tr:visible")).to_have_count(44)
    link(page, "Senin taşlarınla").click()
    link(page, "2. el").click()
    expect(page.locator("#hand tbody tr")).to_have_count(11)
    expect(page.locator("#hand .is-own")).to_contain_text(ayse.name)
    assert_sound(page)


def test_a_television_stays_when_its_owner_is_seated_and_moves_on_to_next_week(server, open_page):
    ayse, burak = new_account(server), new_account(server)
    soon = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    code = make(ayse, [ayse, burak], rounds=1, weekly=True, starts_at=soon)
    screen, sockets = open_page("about:blank", ayse, TELEVISION), []
    screen.on("websocket", lambda socket: sockets.append(socket.url))
    screen.clock.install()
    screen.goto(f"{server.url}/tournaments/{code}/screen/")
    ayse.post(f"/api/tournaments/{code}/start/").raise_for_status()
    expect(screen.locator("#status")).to_contain_text("oynanıyor")
    for one in ayse, burak:
        one.post(f"/api/tournaments/{code}/leave/").raise_for_status()
    expect(screen.locator("#next-week")).to_be_visible(timeout=60_000)
    assert all("/ws/tournaments/" in url for url in sockets)
    screen.clock.fast_forward("30:01")
    following = ayse.get(f"/api/tournaments/{code}/").json()["next"]
    expect(screen).to_have_url(f"{server.url}/tournaments/{following}/screen/")
