"""What each released version stored still opens, whole."""

import gzip
import json
from pathlib import Path

import httpx
import pytest

from game.commands.referee import judge
from game.commands.verify import verify
from tests.released.make import NAMES, PASSWORD, play
from tests.support.accounts import CSRF_TOKEN, Account
from tests.support.server import QUICK, Server, wait_for
from tests.support.sockets import Client

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def facts(release):
    return json.loads((release / "facts.json").read_text())


@pytest.fixture(scope="module")
def records(release):
    return [json.loads(line) for line in (release / "records.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def old_site(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    (folder / "data").mkdir()
    database = gzip.decompress((release / "mini101.sqlite3.gz").read_bytes())
    (folder / "data" / "mini101.sqlite3").write_bytes(database)
    with Server(folder, **QUICK) as server:
        yield server
    assert "ERROR" not in server.log, server.log


def log_in(server, name):
    form = {"login": name, "password": PASSWORD, "csrfmiddlewaretoken": CSRF_TOKEN}
    answer = httpx.post(
        f"{server.url}/accounts/login/", data=form, cookies={"csrftoken": CSRF_TOKEN}
    )
    return Account(server.url, None, name, answer.cookies["sessionid"])


def test_its_records_are_judged_and_verified_as_they_were(records):
    assert len(records) == 3
    for record in records:
        assert judge(record) == {"refused": [], "over": True, "scores": record["scores"]}
        assert verify(record) == {"fair": True}


def test_its_players_tokens_tables_and_finished_hands_are_there(old_site, facts, records):
    headers = {"Authorization": f"Bearer {facts['token']}"}
    with httpx.Client(base_url=old_site.url, headers=headers) as http:
        for player in facts["players"]:
            assert player.items() <= http.get(f"/api/players/{player['username']}/").json().items()
        assert http.get("/api/seat/").json()["id"] == facts["waiting"]
        hands = http.get(f"/api/matches/{facts['finished']}/hands/").json()
        assert all(old.items() <= new.items() for old, new in zip(records, hands, strict=True))
        assert http.get(f"/matches/{facts['finished']}/hands/2/").status_code == 200


def test_its_running_match_is_played_to_the_end_and_rated(old_site, facts):
    accounts = [log_in(old_site, name) for name in NAMES[:4]]
    with Client(accounts[0], facts["running"]) as client:
        assert facts["view"].items() <= client.view.items()
    change = play(accounts, facts["running"])["outcome"]["changes"][0]
    before = facts["players"][0]

    def profile():
        return accounts[0].get(f"/api/players/{NAMES[0]}/").json()

    wait_for(lambda: profile()["matches_played"] == before["matches_played"] + 1)
    assert profile()["rating"] == before["rating"] + change
