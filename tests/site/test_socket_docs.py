"""The sockets' reference, held to the real routes, parts, view and codes."""

import html
import json
import re
import subprocess
import sys

import httpx
import pytest
from websockets.sync.client import connect

from config import socket_docs
from config.lib.refusal import REASONS
from game.engine.actions import KINDS, parse_action
from game.engine.rules import Rules
from game.match import entries
from game.match.messages import snapshot
from lobby.routing import socket_urlpatterns
from tests.support.accounts import new_account
from tests.support.browser import assert_accessible, assert_fits
from tests.support.paper_match import PaperMatch
from tests.support.server import ROOT

TABLE = "/ws/tables/{id}/"
SECTIONS = {section.title: section.text for section in socket_docs.sections()}
# Frames of the bus and of ASGI, and other things that have a type.
NO_MESSAGES = {"relay", "authors", "logging_out", "http", "websocket"}


def text_for(path):
    """A section is about the socket in its title, about all, or else about the table's."""
    return "".join(
        text
        for title, text in SECTIONS.items()
        if title in ("Every socket", "The notice to all")
        or (path in title if "/ws/" in title else path == TABLE)
    )


def named(field, text):
    return set(re.findall(rf'{{\s*"{field}": "(\w+)"', text))


def words(title):
    return set(re.findall(r"`(\w+)`", SECTIONS[title]))


@pytest.mark.parametrize("path", socket_docs.routes())
def test_each_socket_lists_just_what_it_takes(path):
    assert path in socket_docs.PROTOCOL.read_text()
    moves = set(KINDS) if path == TABLE else set()
    assert named("do", text_for(path)) | moves == set(socket_docs.routes()[path])


def test_just_the_messages_that_the_code_sends_are_listed():
    sources = [path for app in ("config", "game", "lobby") for path in (ROOT / app).rglob("*.py")]
    sent = named("type", "".join(path.read_text() for path in sources)) - NO_MESSAGES
    assert named("type", "".join(SECTIONS.values())) == sent


@pytest.mark.parametrize("path", ["/ws/lobby/", "/ws/me/"])
def test_a_socket_answers_its_examples_as_listed(server, path):
    text, heard = text_for(path), []
    headers = new_account(server).headers
    with connect(f"ws{server.url[4:]}{path}", additional_headers=headers, proxy=None) as socket:
        for example in re.findall(r'`(\{"do": .*?\})`', text):
            socket.send(example)
        socket.send('{"do": "last"}')
        while (message := json.loads(socket.recv(30))).get("do") != "last":
            heard.append(message["type"])
    assert {"pong", "announcement"} <= set(heard) <= named("type", text) - {"refused"}


def test_every_event_and_field_of_the_view_is_listed():
    assert set(entries.KINDS) - words("Events") == {"open"}  # It is logged before any socket.
    match = PaperMatch(**dict.fromkeys(Rules._fields, True))
    view = snapshot(match.state, 1, 0, match.now)["view"]
    assert set(view) - set(Rules._fields) - words("The view") == set()


def test_the_examples_are_each_kind_of_move():
    assert tuple(parse_action(move).do for move in socket_docs.moves()) == KINDS


def test_every_closing_code_is_listed_with_the_refusals_that_give_it():
    listed = re.findall(r"^\| (\d+) ", SECTIONS["Closing codes"], re.MULTILINE)
    assert set(map(int, listed)) == {reason.closing_code for reason in REASONS.values()}
    closing = {code for code, reason in REASONS.items() if reason.closing_code != 4500}
    assert closing <= set(socket_docs.refusal_codes())
    assert words("Refusal codes") <= set(REASONS)


def test_the_page_has_it_all_and_leads_nowhere_else(server):
    page = html.unescape(httpx.get(f"{server.url}/api/docs/").text)
    panel = page[page.index('id="sockets"') :].partition("</section>")[0]
    assert panel.count(">WS<") == len(socket_urlpatterns)
    for field in "do", "type":
        assert named(field, "".join(SECTIONS.values())) <= named(field, panel)
    assert '{"do": "swap", "tile": "K3", "meld": 0, "seq": 41}' in panel
    assert "Your rack has no {tile}." in panel
    links = set(re.findall(r'(?:href|src)="(.*?)"', panel))
    assert links
    assert links <= {f"#{anchor}" for anchor in re.findall(r'id="(.*?)"', panel)}


def test_the_routes_stand_under_their_subjects_with_tables_first(server):
    page = httpx.get(f"{server.url}/api/docs/").text
    subjects = re.findall(r'<h3 lang="en">(.*?)</h3>', page)
    assert subjects == ["Tables", *sorted(set(subjects) - {"Tables"})]
    assert "Clubs" in subjects
    assert re.findall(r"<code>(/api/.*?)</code>", page)[0] == "/api/tables/"


def test_the_opened_reference_fits_a_phone(server, open_page):
    page = open_page(f"{server.url}/api/docs/", size=(360, 640))
    page.eval_on_selector_all("#sockets details", "all => all.forEach(one => one.open = true)")
    assert_fits(page)
    assert_accessible(page)


def test_a_server_starts_without_the_markdown_reader():
    script = (
        "import os, sys; os.environ['DJANGO_SETTINGS_MODULE'] = 'tests.settings';"
        "import config.asgi, config.urls; assert 'markdown_it' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)
