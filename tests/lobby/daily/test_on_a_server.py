"""The daily deal on a running server, and on a phone."""

import re
import secrets

from playwright.sync_api import expect

from game import bots
from game.engine.actions import action_json
from game.engine.hand import view_of
from tests.lobby.test_pages import PHONE, assert_sound, button
from tests.support.accounts import new_account
from tests.support.matches import open_table, play_until
from tests.support.racing import at_once
from tests.support.sockets import Client


def experts_move(code):
    from game.models import Match
    from game.storage.loading import load

    state = load(Match.objects.get(code=code))
    return action_json(bots.choose("expert", view_of(state.hand, 0), state.options.shared.bot_seed))


def score_deals():
    from lobby.daily.tasks import score_daily_deals

    score_daily_deals()


def lapse(code):
    from game import services
    from game.models import Match

    services.void_match(Match.objects.get(code=code))


def test_a_hand_that_lapses_leads_to_the_new_deal(server, open_page):
    player = new_account(server)
    code = player.post("/api/daily/").json()["id"]
    page = open_page(f"{server.url}/tables/{code}/", player, PHONE)
    expect(page.locator(".rack-slots")).to_be_visible()
    server.call(lapse, code)
    page.reload()  # That process shares no bus with the server.
    expect(page.locator(".ending h2")).to_have_text("Gün bitti, yeni el hazır")
    expect(page.locator(".ending a.is-primary")).to_have_attribute("href", "/daily/")


def test_four_requests_make_one_table_where_the_experts_moves_get_the_experts_score(server):
    player = new_account(server)
    (code,) = {answer.json()["id"] for answer in at_once(*[(player, "/api/daily/", {})] * 4)}
    with Client(player, code) as client:
        while client.view["phase"] != "match_over":
            if client.view["turn"] == 0 and client.view["legal"]:
                assert client.act(**server.call(experts_move, code))["type"] == "event"
            else:
                client.receive()
    server.call(score_deals)
    day = player.get("/api/daily/").json()
    assert day["expert_penalty"] == day["own"]["penalty"] == client.view["sheet"][0][0]


def test_a_visitor_gives_a_name_takes_a_break_and_then_leaves(server, open_page):
    page = open_page(server.url, size=PHONE)
    page.get_by_role("link", name="Eli oyna").click()
    page.get_by_label("Adın").fill(f"Yeni{secrets.token_hex(3)}")
    page.keyboard.press("Enter")
    expect(page.locator(".facts")).to_contain_text("Günün eli")
    table = page.url
    button(page, "Ayarlar").click()
    page.get_by_role("link", name="Sonra devam et").click()
    expect(page.locator(".strip")).to_contain_text("Elin seni bekliyor.")
    assert_sound(page)
    button(page, "Devam et").click()
    expect(page).to_have_url(table)
    button(page, "Ayarlar").click()
    button(page, "Oyundan ayrıl").click()
    expect(page.get_by_role("dialog")).to_contain_text("Bugünkü hakkın yanar")
    page.get_by_role("dialog").get_by_role("button", name=re.compile("ayrıl", re.I)).click()
    expect(page.locator("#own")).to_contain_text("hakkın yandı")
    assert_sound(page)


def test_a_finisher_sees_the_results_copies_a_line_and_gets_a_review(server, open_page):
    player = new_account(server)
    page = open_page(f"{server.url}/daily/", player, PHONE, permissions=["clipboard-read"])
    expect(page.locator("#proof code")).to_have_text(player.get("/api/daily/").json()["commitment"])
    assert_sound(page)
    button(page, "Eli oyna").click()
    expect(page.locator(".rack-slots")).to_be_visible()
    with Client(player, player.post("/api/daily/").json()["id"]) as client:
        play_until([client])
    expect(page.locator(".ending h2")).to_contain_text("Günün elini oynadın")
    expect(page.locator(".ending .place")).to_have_count(0)
    page.get_by_role("link", name="Günün sonuçları").click()
    penalty = client.view["sheet"][0][0]
    expect(page.locator(".daily-figures dd").first).to_have_text(str(penalty))
    expect(page.locator("#spread .own")).to_contain_text("Sen")
    expect(page.locator("#standings .own")).to_contain_text(player.name)
    assert_sound(page)
    button(page, "Kopyala").click()
    expect(page.locator("#line-status")).to_contain_text("Kopyalandı")
    assert f"Cezam: {penalty} " in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("link", name="Birincinin elini izle").click()
    expect(page.locator(".rack-slots")).to_be_visible()
    page.go_back()
    button(page, "Elimi incele").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("incelemesi")


def test_the_start_of_ones_real_table_takes_one_there(server, open_page):
    owner, player = new_account(server), new_account(server)
    code = open_table([owner, player, "regular", "regular"], private=True)
    daily = player.post("/api/daily/").json()["id"]
    page = open_page(f"{server.url}/tables/{daily}/", player, PHONE)
    expect(page.get_by_role("link", name="Masana dön")).to_be_visible()
    owner.post(f"/api/tables/{code}/start/").raise_for_status()
    expect(page).to_have_url(f"{server.url}/tables/{code}/")
    assert player.post("/api/daily/").json()["id"] == daily
    for account in (owner, player):
        account.post(f"/api/tables/{code}/leave/").raise_for_status()
