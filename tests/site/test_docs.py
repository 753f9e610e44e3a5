"""What the docs name must exist, and what they claim to list must be there."""

import re

import pytest

from config.lib import reasons
from game.wording import refusals as of_game
from lobby.chat import refusals as of_chat
from lobby.clubs import refusals as of_clubs
from lobby.tables import refusals as of_tables
from lobby.tournaments import refusals as of_tournaments
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(*names):
    return "".join((ROOT / f"docs/{name}.md").read_text() for name in names)


def test_every_setting_is_on_the_configuration_page():
    sources = [*(ROOT / "config").glob("*.py"), ROOT / "deploy/example.env"]
    read = {name for path in sources for name in re.findall(r"MINI101_[A-Z_]+", path.read_text())}
    assert read == set(re.findall(r"MINI101_[A-Z_]+", text_of("configuration")))


def test_every_refusal_of_a_socket_is_listed():
    listed = set(re.findall(r"`(\w+)`", text_of("records", "protocol")))
    assert {*reasons.REASONS, *of_game.REASONS, *of_chat.REASONS} - listed == set()


def test_every_refusal_of_a_club_is_listed():
    assert set(of_clubs.REASONS) - set(re.findall(r"`(\w+)`", text_of("clubs"))) == set()


def test_every_refusal_of_a_tournament_is_listed():
    assert set(of_tournaments.REASONS) <= set(re.findall(r"`(\w+)`", text_of("tournaments")))


def test_every_refusal_of_a_table_is_listed():
    assert set(of_tables.REASONS) - set(re.findall(r"`(\w+)`", text_of("lobby"))) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text()
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
    for path in re.findall(r"`((?:config|game|lobby|ratings|tests|benchmarks)/[\w/.]+)`", text):
        assert (ROOT / path).exists() or (ROOT / "templates" / path).exists(), path
