"""The real clock on a real server, with its waits cut short."""

import psutil
import pytest

from tests.support.accounts import new_account
from tests.support.matches import play_until, stage_match
from tests.support.positions import deal
from tests.support.server import QUICK, Server, wait_for
from tests.support.sockets import Client

HASTY = {"MINI101_STAND_IN_SECONDS": "3", "MINI101_ABSENCE_SECONDS": "10"}
BOTS = ["regular"] * 3


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hasty"), **QUICK, **HASTY) as running:
        yield running


@pytest.fixture(scope="module")
def idle_player(hasty):
    """Started first, so that its 15 seconds pass while the other tests run."""
    account = new_account(hasty)
    with Client(account, stage_match(hasty, [account, *BOTS], turn_seconds=15)) as client:
        yield client


@pytest.mark.usefixtures("idle_player")
def test_a_stand_in_plays_for_an_absent_player_who_in_the_end_has_fled(hasty):
    accounts = [new_account(hasty) for _ in range(4)]
    code = stage_match(hasty, accounts, deal("K4"), turn_seconds=120)
    with Client(accounts[1], code) as watcher:
        assert watcher.expect(kind="move")["by"] == "bot"
        stand_in = watcher.view["seats"][0]
        assert (stand_in["state"], stand_in["bot"]) == ("away", "regular")
        with Client(accounts[0], code):
            watcher.until(lambda view: view["seats"][0]["state"] == "present")
            watcher.until(lambda view: view["seats"][2]["state"] == "free")
            assert watcher.view["seats"][0]["bot"] is None

    def fled(account):
        return account.get(f"/api/players/{account.name}/").json()["fled_games"]

    wait_for(lambda: fled(accounts[2]) == 1)
    assert fled(accounts[0]) == 0


def test_a_turn_that_times_out_is_completed_without_a_foul(idle_player):
    idle_player.expect(kind="move", by="clock", seat=0)
    view = idle_player.until(lambda view: view["turn"] != 0)
    assert (view["fouls"][0], len(view["rack"])) == ([], 21)


def test_when_a_bot_fails_its_turn_is_completed_and_the_failure_logged(hasty):
    account = new_account(hasty)
    with Client(account, stage_match(hasty, [account, *BOTS], deal("K4"))) as client:
        client.act(do="discard", tile="K4")  # After a round, a bots' process is running.
        play_until([client], lambda view: view["turn"] == 0)
        for child in psutil.Process(hasty.process.pid).children():
            if "spawn_main" in " ".join(child.cmdline()):
                child.kill()
        play_until([client], lambda view: view["turn"] != 0)
        play_until([client], lambda view: view["turn"] == 0 or view["phase"] == "hand_over")
    assert "The regular bot failed" in hasty.log
    assert any(message.get("by") == "clock" for message in client.messages)
