"""Pictures of a late hand at phones' sizes, in Chromium, Firefox and WebKit."""

import argparse
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

from game import bots
from game.engine.hand import play, start_hand, view_of
from game.engine.rules import Rules
from tests.support.accounts import new_account
from tests.support.browser import TEST_FLAGS, find_lightest_chromium
from tests.support.engine_page import NEXT_FRAMES, EnginePage
from tests.support.engines import ENGINES
from tests.support.matches import stage_match
from tests.support.positions import seeded_deal
from tests.support.server import ROOT, Server
from tests.support.sockets import Client
from tests.support.table_positions import fullest

SIZES = ["750x342", "802x293", "390x664", "640x360"]
NAMES = ["Ayşe", "İbrahim", "Gülşah", "Çağrı"]


def late_hand():
    """The first seeded hand of bots in which seat 0 has drawn after all opened, one with pairs."""
    for seed in count():
        deal = seeded_deal(seed)
        hand, script, has_pairs = start_hand(deal, Rules()), [], False
        while not hand.is_over:
            seat = hand.board.turn.seat
            action = bots.choose("regular", view_of(hand, seat), 0)
            hand = play(hand, seat, action)
            script.append(_as_text(action))
            has_pairs |= action.do == "lay_pairs"
            if (seat, action.do) == (0, "draw") and has_pairs and all(hand.board.openings):
                return deal, ";".join(script)
    return None


def _as_text(action):
    if action.groups:
        return f"{action.do} {' | '.join(map(' '.join, action.groups))}"
    words = action.do, action.tile, action.meld if action.tile else None, action.end
    return " ".join(str(word) for word in words if word is not None)


@contextmanager
def camera(browser, account, path, home):
    """Opens the table, and gives a function from a width and a height to a PNG."""
    if browser != "chromium":
        with ENGINES[browser](home) as driver:
            page = EnginePage(driver, account.url)
            page.become(account)
            page.visit(path)
            page.settle()
            yield lambda *size: page.resize(*size) or driver.get_screenshot_as_png()
        return
    with sync_playwright() as playwright:
        program = find_lightest_chromium()
        chromium = playwright.chromium.launch(executable_path=program, args=TEST_FLAGS)
        tab = chromium.new_page(has_touch=True, reduced_motion="reduce")
        cookies = account.cookies.items()
        tab.context.add_cookies([{"name": k, "value": v, "url": account.url} for k, v in cookies])
        tab.goto(account.url + path)
        tab.wait_for_selector(".table[data-phase][data-seq]")

        def shoot(width, height):
            tab.set_viewport_size({"width": width, "height": height})
            tab.evaluate(NEXT_FRAMES)
            return tab.screenshot()

        yield shoot


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    browsers = ["chromium", *ENGINES]
    parser.add_argument("--browsers", nargs="+", choices=browsers, default=browsers)
    parser.add_argument("--sizes", nargs="+", default=SIZES, metavar="WxH")
    parser.add_argument("--fullest", action="store_true", help="80 tiles on the table")
    parser.add_argument("--into", type=Path, default=ROOT / ".screenshots", metavar="FOLDER")
    asked = parser.parse_args()
    asked.into.mkdir(parents=True, exist_ok=True)
    kind, hand = ("fullest", fullest(pair_seats=1)) if asked.fullest else ("late", late_hand())
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        Server(home, MINI101_STAND_IN_SECONDS="600") as server,
        ExitStack() as sockets,
    ):
        for number, browser in enumerate(dict.fromkeys(asked.browsers), start=1):
            # A match for each, or on a slow machine the turn would run out before the last.
            seats = [new_account(server, f"{name}{number}") for name in NAMES]
            code = stage_match(server, seats, *hand, turn_seconds=120)
            for other in seats[1:]:
                sockets.enter_context(Client(other, code))
            with camera(browser, seats[0], f"/tables/{code}/", Path(home)) as shoot:
                for size in asked.sizes:
                    picture = asked.into / f"{kind}-{size}-{browser}.png"
                    picture.write_bytes(shoot(*map(int, size.split("x"))))
                    print(picture)


if __name__ == "__main__":
    main()
