"""What the page says of an absence: while it lasts, afterwards, and to a substitute."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.game.table.test_connection import Line
from tests.support.accounts import new_account
from tests.support.browser import assert_accessible
from tests.support.matches import open_table, start_with
from tests.support.sockets import Client
from tests.support.table_positions import READY, STUCK, WHOLE

SHORT_OPENING = "lay R11 R12 R13 | B11 B12 B13"
FINISH = "lay R1 R2 R3 R4 R5 R6 | B1 B2 B3 B4 B5 B6 | G1 G2 G3 G4 G5 | K4 K5 K6 K7; discard K8"


def start_then(code, session, deal, script, happening):
    """Runs against the server's database, so that no test waits out an absence."""
    from django.db import transaction

    from game.match import seating
    from game.match.entries import Away
    from game.models import Match
    from game.storage import log
    from game.storage.loading import load

    with transaction.atomic():
        start_with(code, session, deal, script)
        match, now = Match.objects.get(code=code), time.time()
        state = load(match)
        entries = {
            "stand_in": [Away(0, now)],
            "long_gone": [Away(0, now - 1000), *seating.leave(state, state.seats[0].player, now)],
            "unparked": [seating.unpark(state, now)],
        }
        log.append(log.Append(match.pk, state.seq, entries[happening]))


@pytest.fixture
def stage_then(server):
    def stage_then(happening, deal, script=""):
        seats = [new_account(server) for _seat in range(4)]
        code = open_table(seats, turn_seconds=120)
        server.call(start_then, code, seats[0].session, deal, script, happening)
        return seats, code

    return stage_then


def banner(table, kind):
    return table.page.locator(f'[data-banner="{kind}"]')


def test_what_a_stand_in_cost_is_told_on_every_device_until_one_dismisses_it(stage_then, watch):
    seats, code = stage_then("stand_in", STUCK, SHORT_OPENING)
    with Client(seats[1], code) as other:
        other.until(lambda view: view["turn"] == 1)
        phone, laptop = watch(seats[0], code, size=(360, 640)), watch(seats[0], code)
        report = "Yerine bot 1 kez oynadı. Taşların geri toplandı: 101 ceza. Elin açıldı: 8 çift."
        expect(laptop.notice).to_have_text(report)
        phone.page.reload()
        expect(phone.notice).to_have_text(report)
        phone.press("missed")
        expect(phone.dialog.get_by_role("listitem")).to_contain_text(["+101", "çift açtı", "attı"])
        assert_accessible(phone.page)

        laptop.press("dismiss")
        expect(phone.page.locator(".table-notice, .table-dialog")).to_have_count(0)
        phone.page.reload()
        expect(phone.settle().notice).to_have_count(0)
        assert other.sync()["own"]["missed"] == []


def finish_in_one_hand(code, session):
    """Runs against the server's database, to allow a shorter match than the lobby does."""
    from game.models import Match

    Match.objects.filter(code=code).update(hands=1)
    start_with(code, session, WHOLE, FINISH)


def test_the_matchs_end_is_told_to_who_missed_it_and_can_be_dismissed_after_it(server, watch):
    seats = [new_account(server) for _seat in range(4)]
    code = open_table(seats)
    server.call(finish_in_one_hand, code, seats[0].session)
    table = watch(seats[1], code)
    expect(table.notice).to_have_text("Sen yokken: 1 el bitti, sana +404 yazıldı. Oyun bitti.")
    table.press("dismiss")
    expect(table.notice).to_have_count(0)
    assert len(seats[1].get(f"/api/matches/{code}/hands/").json()) == 1


def test_a_silent_connection_ends_the_turns_signs_and_the_banner_counts_down(sit):
    lines = []

    def prepare(page):
        page.clock.install()
        lines.append(Line(page))

    table = sit(READY, prepare=prepare)
    page, (line,) = table.page, lines
    assert "Sıra sende" in page.title()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    line.is_cut = True
    page.clock.run_for(7100)
    # This server's stand-in comes after 600 seconds.
    countdown = r"59\d sn sonra yerine bot geçer. 4:5\d içinde dönmezsen 10 puanın gider"
    expect(banner(table, "offline")).to_contain_text(re.compile(countdown))
    expect(page.locator(".is-my-turn, .is-on-turn, .is-cue, .is-lit, .clock")).to_have_count(0)
    assert "Sıra sende" not in page.title()
    page.clock.fast_forward(300_000)
    expect(banner(table, "offline")).to_contain_text("10 puanını kaybetmiş olabilirsin")

    line.is_cut = False
    page.clock.resume()
    expect(page.locator(".is-my-turn .clock")).to_be_visible(timeout=30_000)
    expect(page.locator(".banner")).to_have_count(0)


def test_who_stayed_away_is_told_of_the_points_and_offered_no_seat(stage_then, watch):
    seats, code = stage_then("long_gone", READY)
    table = watch(seats[0], code)
    told = "Uzun süre dönmediğin için koltuğunu kaybettin. Kaçmış sayıldın: −10 puan."
    expect(banner(table, "left")).to_have_text(told)
    refused = seats[0].post(f"/api/tables/{code}/sit/").json()
    expect(table.page.locator(".actions")).to_have_text(refused["message"])
    for account in seats[1:]:
        account.post(f"/api/tables/{code}/leave/").raise_for_status()
    table.page.reload()
    expect(table.page.locator(".ending")).to_be_visible()
    expect(banner(table, "left")).to_have_text(told)
    table.press("close-left")
    expect(banner(table, "left")).to_have_count(0)


def test_leaving_names_no_points_that_it_will_not_cost(stage_then, watch):
    seats, code = stage_then("unparked", READY)
    table = watch(seats[0], code)
    for words in "puan kaybetmezsin", "10 puan":
        table.press("settings")
        table.press("leave")
        expect(table.dialog).to_contain_text(words)
        table.press("no")
        if table.page.locator(".is-my-turn").count():
            table.perform({"do": "discard", "tile": "G1"})


def test_a_seat_is_offered_only_to_who_would_get_it_and_with_how_it_stands(server, stage, watch):
    seats, code = stage(WHOLE, FINISH)
    seats[1].post(f"/api/tables/{code}/leave/").raise_for_status()
    newcomer = new_account(server)
    elsewhere = open_table([newcomer])
    for account, why in (seats[1], "left_match"), (newcomer, "seated_elsewhere"):
        with Client(account, code) as client:
            client.send(do="may_sit")
            answer = client.expect(type="may_sit")
        assert answer["refusal"] == account.post(f"/api/tables/{code}/sit/").json()
        assert (answer["refusal"]["code"], answer["seats"]) == (why, [])

    with Client(seats[0], code), Client(seats[2], code), Client(seats[3], code) as last:
        table = watch(newcomer, code)
        for player in seats[0], seats[2], seats[3]:
            with Client(player, code) as client:
                client.send(do="ready")
                client.expect(kind="ready")
        last.until(lambda view: view["hand"] == 2)
        expect(table.page.locator(".actions")).to_contain_text("başka bir masada", ignore_case=True)
        expect(table.control("sit")).to_have_count(0)
        newcomer.post(f"/api/tables/{elsewhere}/leave/").raise_for_status()
        table.control("sit").click()
        expect(table.dialog).to_contain_text(
            re.compile(r"404.* 2\. sırada.* 1 puan kaybedersin.* 10 puan")
        )
        new_account(server).post(f"/api/tables/{code}/sit/").raise_for_status()
        expect(table.page.locator(".table-dialog, [data-control=sit]")).to_have_count(0)
