"""Choosing a table's rules, and reading them before sitting down, in a browser."""

import json

from playwright.sync_api import expect

from game.match.presets import DIFFERENCES, PRESETS
from tests.lobby.test_pages import assert_sound
from tests.support.accounts import new_account
from tests.support.matches import open_table

CAFE = set(PRESETS["cafe"].switched_on)


def chosen(page):
    return page.evaluate(
        "Object.fromEntries(new FormData(document.querySelector('#new-table form')))"
    )


def rules_on(options):
    return {name for name in DIFFERENCES if options.get(name)}


def reopen(page):
    page.reload()
    page.click("#open-table")


def test_the_form_keeps_presets_and_rules_in_step_and_remembers_them(server, open_page):
    account = new_account(server)
    page = open_page(f"{server.url}/?new-table", account, size=(320, 568))
    untouched = chosen(page)
    assert (untouched["preset"], untouched["hands"], rules_on(untouched)) == ("book", "3", set())
    expect(page.locator("#rules-chosen")).to_be_empty()
    page.keyboard.press("ArrowDown")
    assert rules_on(chosen(page)) == CAFE
    expect(page.locator("#rules-chosen")).to_have_text("Kahve usulü")
    for key in "Tab", "Enter", "Tab":
        page.keyboard.press(key)
    place = page.locator("#raising_partner").bounding_box()
    page.keyboard.press("Space")
    assert abs(page.locator("#raising_partner").bounding_box()["y"] - place["y"]) <= 1
    mix = chosen(page)
    assert (mix["preset"], mix["raising"], mix["partners"]) == ("", "true", "true")
    expect(page.locator("#rules-chosen")).to_have_text("Eşli · Katlamalı · 5 masa kuralı")
    assert_sound(page)

    page.check("#preset-unaided")
    assert rules_on(chosen(page)) == {"unaided"}
    page.check("#preset-own")
    assert chosen(page) == mix
    page.uncheck("#raising")
    assert (chosen(page)["preset"], rules_on(chosen(page))) == ("cafe", CAFE)

    page.check("#lay_off_limit")
    page.fill("#turn-seconds", "60")
    page.fill("#min-rating-value", "900")
    page.check("#private")
    page.check('#new-table [name=hands][value="1"]')
    last = chosen(page)
    page.set_viewport_size({"width": 750, "height": 342})
    reopen(page)
    assert chosen(page) == last
    expect(page.locator("#own-mix")).to_be_in_viewport(ratio=1)
    expect(page.locator("#lay_off_limit")).to_be_hidden()
    page.locator("#new-table .button-primary").click()
    page.wait_for_url("**/tables/*/")
    card = account.get(f"/api{page.url.removeprefix(server.url)}").json()
    assert rules_on(card) == CAFE | {"lay_off_limit"}
    assert (card["hands"], card["turn_seconds"], card["min_rating"]) == (1, 60, None)
    page.goto("about:blank")
    account.post(f"/api/tables/{card['id']}/close/").raise_for_status()

    page.goto(server.url)
    stale = {"hands": "4", "turn_seconds": "9", "min_rating": "x", "raising_partner": "true"}
    for text in "{", json.dumps({"value": [7]}), json.dumps({"value": stale | {"tea": "true"}}):
        page.evaluate("(text) => localStorage.setItem('mini101:new-table', text)", text)
        reopen(page)
        assert chosen(page) == untouched


def test_a_card_and_an_invitation_lead_by_the_rules_to_a_seat(server, open_page):
    host, comer = new_account(server), new_account(server)
    code = open_table([host], **dict.fromkeys(DIFFERENCES, True))
    page = open_page(server.url, comer, size=(320, 568))
    card = page.locator(f'[data-table="{code}"]')
    expect(card.locator(".badge")).to_have_text(["Puanlı", "Yardımsız · 10 masa kuralı", "45 sn"])
    expect(card.locator("a.chair")).to_have_count(3)
    page.check("#filters [name=preset]")
    expect(card).to_have_count(0)

    host.post(f"/api/tables/{code}/invite/", username=comer.name).raise_for_status()
    page.locator("#notice-bar [data-action=join]:visible").click()
    expect(page.locator("[data-rule]")).to_have_count(len(DIFFERENCES))
    assert comer.table is None
    expect(page.locator("#notice-bar [data-action=join]:visible")).to_have_count(0)
    expect(page.locator("main .button-primary")).to_be_in_viewport(ratio=1)
    assert_sound(page)
    page.locator("main .button-primary").click()
    expect(page.locator(".place-own")).to_be_visible()
    expect(page.locator(".waiting-status")).to_be_in_viewport()
    expect(page.locator("#waiting-table + * [data-rule]")).to_have_count(len(DIFFERENCES))
    assert_sound(page)
    page.goto("about:blank")
    for person in comer, host:
        person.post(f"/api/tables/{code}/leave/")

    page.goto(server.url)
    page.select_option("#quick-preset", "cafe")
    page.click("#quick-play")
    expect(page.locator("[data-rule]")).to_have_count(len(CAFE))
    page.locator(".waiting-leave").click()
    page.wait_for_url(f"{server.url}/")
