"""What each released version stored still opens, whole."""

import json

import httpx
import pytest

from game.commands.referee import judge
from game.commands.verify import verify
from tests.released import shown
from tests.released.databases import old_server, packing_faults, wait_until_packed
from tests.released.kept import assert_none, each_release_with, played_on, read, releases_with
from tests.released.plain import NAMES, log_in, play
from tests.support.server import wait_for
from tests.support.sockets import Client


@pytest.fixture(scope="module", params=releases_with("facts.json"), ids=lambda folder: folder.name)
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
    with old_server(release, tmp_path_factory.mktemp("released")) as server:
        wait_until_packed(server)  # What it showed was recorded from rows.
        yield server
    assert "ERROR" not in server.log, server.log


@pytest.fixture(scope="module")
def first_sight(release, old_site):
    """What is shown before anyone plays on."""
    return shown.of_plain(old_site, release)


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


def test_its_ended_matches_are_packed_without_loss(release, old_site):
    assert_none(packing_faults(release, old_site))


@each_release_with("mini101_shown.json", indirect=True)
def test_its_pages_and_views_show_what_they_did(release, first_sight):
    assert_none(shown.faults(read(release / "mini101_shown.json"), first_sight))


@each_release_with("mini101_frames.json.gz", indirect=True)
def test_its_replays_have_the_same_frames(release, old_site):
    old = read(release / "mini101_frames.json.gz")
    assert_none(shown.frame_faults(old, shown.frames_in(old_site, release)))


@played_on("facts.json")
@pytest.mark.usefixtures("first_sight")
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
