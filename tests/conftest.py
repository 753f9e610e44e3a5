from contextlib import suppress
from functools import partial

import pytest
from asgiref.sync import async_to_sync
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.browser import TEST_FLAGS, find_lightest_chromium, log_in, watch_console
from tests.support.push_service import PushService
from tests.support.server import QUICK, Server
from tests.support.threads import in_a_thread

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="session")
def server(tmp_path_factory, push_service):
    """One embedded server with quick bots, shared by the tests that do it no harm."""
    settings = QUICK | {"MINI101_PUSH_ORIGINS": push_service.origin}
    with Server(tmp_path_factory.mktemp("server"), **settings) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def launch_chromium():
    """`launch_chromium(path)`. A process can have only one Playwright, so all browsers share it."""

    def launch_chromium(path):
        if path is None:
            pytest.skip("Chromium is not installed")
        return playwright.chromium.launch(executable_path=path, args=TEST_FLAGS)

    with sync_playwright() as playwright:
        yield launch_chromium


@pytest.fixture(scope="session")
def browser(launch_chromium):
    with launch_chromium(find_lightest_chromium()) as chromium:
        yield chromium


@pytest.fixture
def open_page(browser):
    """`open_page(url, account=None, size=(1366, 768), **context)`. The console must stay clean."""
    pages = []

    def open_page(url, account=None, size=(1366, 768), **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        if account:
            log_in(context, account)
        page = context.new_page()
        watch_console(page)
        pages.append(page)
        page.goto(url)
        return page

    yield open_page
    complaints = [line for page in pages for line in page.complaints]
    for page in pages:
        _come_to_rest(page)
        page.context.close()
    assert not complaints


def _come_to_rest(page):
    """Closing a page can hang while it reloads, as it does when its table has just closed."""
    for _ in range(3):
        with suppress(Error):
            page.goto("about:blank", timeout=5000)
            return


@pytest.fixture(autouse=True)
def _log_out_beside_the_browser(monkeypatch):
    """`async_to_sync` refuses to work in a thread where Playwright has left its loop running."""

    def to_sync(function):
        return partial(in_a_thread, async_to_sync(function))

    monkeypatch.setattr("lobby.tables.logging_out.async_to_sync", to_sync)
