import pytest

from tests.support.accounts import new_account
from tests.support.matches import stage_match
from tests.support.server import QUICK, Server
from tests.support.table_driver import MouseTable, TouchTable

PATIENT = {"MINI101_PAUSE_SECONDS": "600", "MINI101_STAND_IN_SECONDS": "600"}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Waits for people, so that a table stays as staged however slowly a test looks at it."""
    with Server(tmp_path_factory.mktemp("table"), **QUICK, **PATIENT) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def stage(server):
    """Starts a match, and returns its seats' holders and its code. Seat 0 is always a person."""

    def stage(deal=None, script="", bots=False, names=(None,) * 4, **options):
        people = [new_account(server, name) for name in names[: 1 if bots else 4]]
        seats = people + ["regular"] * (4 - len(people))
        return seats, stage_match(server, seats, deal, script, turn_seconds=120, **options)

    return stage


@pytest.fixture
def watch(server, open_page):
    """Opens a table's page. `prepare(page)` runs before it loads."""

    def watch(account, code, driver=MouseTable, size=(844, 390), prepare=None, motion="reduce"):
        context = {"reduced_motion": motion, "has_touch": driver is TouchTable}
        table = driver(open_page("about:blank", account, size, **context))
        if prepare:
            prepare(table.page)
        return table.visit(f"{server.url}/tables/{code}/")

    return watch


@pytest.fixture
def sit(stage, watch):
    """Seat 0's page at a staged table."""

    def sit(deal, script="", bots=False, **page_options):
        seats, code = stage(deal, script, bots)
        return watch(seats[0], code, **page_options)

    return sit


@pytest.fixture(scope="session")
def module(server, browser):
    """`module("rack/slots.js", "(m, data) => …", data)` runs a function on a browser module."""
    page = browser.new_page()
    page.goto(f"{server.url}/top10/")

    def run(path, function, data=None):
        script = f"async data => ({function})(await import('/static/game/js/{path}'), data)"
        return page.evaluate(script, data)

    yield run
    page.context.close()
