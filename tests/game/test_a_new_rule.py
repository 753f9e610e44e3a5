"""A rule that is only declared, in a copy of the source, reaches everything that shows rules."""

import shutil
import subprocess
import sys

import pytest

from tests.support.accounts import new_account
from tests.support.matches import open_table, play_until
from tests.support.server import QUICK, ROOT, Server
from tests.support.sockets import Client

END_OF_RULES = "\n\n\nBOOK = Rules()"
RULE = '\n    tea: Annotated[bool, About("Tea Break", "The loser pays for the tea.")] = False'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    copy = tmp_path_factory.mktemp("copy")
    for folder in ("config", "game", "lobby", "ratings", "templates"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "manage.py", copy)
    rules = copy / "game/engine/rules.py"
    rules.write_text(rules.read_text().replace(END_OF_RULES, RULE + END_OF_RULES))
    with Server(copy / "site", source=copy, **QUICK) as server:
        yield server


def test_it_needs_no_migration(site):
    command = [sys.executable, site.source / "manage.py", "makemigrations", "--check", "--dry-run"]
    assert subprocess.run(command, env=site.environment, capture_output=True).returncode == 0


def test_it_is_in_the_form_the_rules_page_and_the_schema(site):
    account = new_account(site)
    assert '<input id="tea" name="tea" type="checkbox"' in account.get("/").text
    assert "<dd>The loser pays for the tea.</dd>" in account.get("/rules/").text
    assert account.get("/api/schema/").text.count("The loser pays for the tea.") >= 2
    assert account.post("/api/tables/", hands=3, tea="strong").json()["field"] == "tea"


def test_it_reaches_the_card_the_view_the_record_and_the_rematch(site, open_page):
    account = new_account(site)
    code = open_table([account, "regular", "regular", "regular"], tea=True)
    open_page(site.url).locator(".table-card", has_text="Tea Break").wait_for()
    account.post(f"/api/tables/{code}/start/").raise_for_status()
    with Client(account, code) as client:
        assert client.view["tea"] is True
        play_until([client])
    record = account.get(f"/api/matches/{code}/hands/").json()[0]
    assert record["rules"] == {"partners": False, "raising": False, "tea": True}
    assert ">Tea Break</span>" in account.get(f"/matches/{code}/").text
    again = account.post(f"/api/tables/{code}/rematch/").json()["id"]
    assert account.get(f"/api/tables/{again}/").json()["tea"] is True


def test_quick_play_leads_to_it_only_when_asked(site):
    host, plain, thirsty = (new_account(site) for _ in range(3))
    with_tea = host.post("/api/quick-play/", hands=5, tea=True).json()["id"]
    without = plain.post("/api/quick-play/", hands=5).json()["id"]
    assert thirsty.post("/api/quick-play/", hands=5, tea=True).json()["id"] == with_tea != without
    assert plain.get(f"/api/tables/{without}/").json()["tea"] is False
