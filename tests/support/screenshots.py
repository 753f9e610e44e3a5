"""Pictures of a late hand at phones' sizes, in Chromium, Firefox and WebKit."""

import argparse
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.accounts import new_account
from tests.support.browser import TEST_FLAGS, find_lightest_chromium, log_in
from tests.support.engine_page import EnginePage
from tests.support.engines import ENGINES
from tests.support.matches import stage_match
from tests.support.screens import PHONES, resize
from tests.support.server import ROOT, Server
from tests.support.sockets import Client
from tests.support.table_positions import fullest, late_hand

SIZES = [f"{width}x{height}" for width, height in (*PHONES, (640, 360))]
NAMES = ["Ayşe", "İbrahim", "Gülşah", "Çağrı"]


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
        log_in(tab.context, account)
        tab.goto(account.url + path)
        tab.wait_for_selector(".table[data-phase][data-seq]")

        def shoot(width, height):
            resize(tab, width, height)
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
