"""Chromium through Playwright, with each page's console and accessibility watched."""

import os
import shutil
from collections import Counter
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.support.screens import SETTLE
from tests.support.server import wait_for

FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
TEST_FLAGS = [
    *FLAGS,
    # Without a graphics card, imitating one costs more than drawing without it.
    "--disable-gpu",
    # Fewer processes, and no optimising of scripts that run for seconds: a seventh less work.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--no-opt --no-maglev --single-threaded",
]
# `.ci/run` installs it. The library's own axe is older, and lets "English" label "EN".
NEWER_AXE = Path(__file__).resolve().parents[2] / ".ci/node_modules/axe-core/axe.min.js"
# That a control's name holds its visible words, for voice control, is off by default.
AXE_OPTIONS = {
    "resultTypes": ["violations"],
    "rules": {"label-content-name-mismatch": {"enabled": True}},
}


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def find_lightest_chromium():
    """The headless shell draws the same pages with a fifth less work, but has no notifications."""
    shell = None if "CHROMIUM" in os.environ else shutil.which("chromium-headless-shell")
    return shell or find_chromium()


def log_in(context, account):
    cookies = account.cookies.items()
    context.add_cookies([{"name": k, "value": v, "url": account.url} for k, v in cookies])


def watch_console(page):
    """Collects errors and warnings in `page.complaints`. A test that expects one clears it."""
    page.complaints = []
    page.on("pageerror", lambda error: page.complaints.append(str(error)))
    page.on(
        "console",
        lambda line: line.type in ("error", "warning") and page.complaints.append(line.text),
    )


def assert_fits(page):
    page.wait_for_load_state()  # A click returns before the next page has its stylesheets.
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"


def assert_accessible(page):
    page.wait_for_load_state()
    axe = Axe(NEWER_AXE.read_text(encoding="utf-8")) if NEWER_AXE.exists() else Axe()
    results = axe.run(page, options=AXE_OPTIONS)
    assert results.violations_count == 0, results.generate_report()


def weigh_load(page, url):
    """Opens a table, and returns the bytes on the wire by address.

    `transferSize` only guesses at headers. Playwright's "networkidle" is lost for good if the
    network falls silent and then wakes before the page's `load`.
    """
    pending, sizes = {}, Counter()

    def begin(load):
        if not (address := load["request"]["url"]).startswith("data:"):
            pending[load["requestId"]] = address

    def end(load):
        if address := pending.pop(load["requestId"], None):
            sizes[address] += load.get("encodedDataLength", 0)

    def is_quiet():
        before = sizes.total()
        page.evaluate(SETTLE)
        page.wait_for_timeout(500)
        return not pending and sizes.total() == before

    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.requestWillBeSent", begin)
    devtools.on("Network.loadingFinished", end)
    devtools.on("Network.loadingFailed", end)
    devtools.send("Network.enable")
    page.goto(url)
    page.wait_for_selector("[data-holds]")
    wait_for(is_quiet, what="the last file")
    devtools.detach()
    return sizes
