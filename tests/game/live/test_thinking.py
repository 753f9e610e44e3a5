"""One player's searches hold up nobody else."""

from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest

from game.engine import timeout
from game.live import clock
from game.live.thinking import Thinkers
from tests.support.accounts import new_account
from tests.support.matches import play_until, stage_match
from tests.support.positions import deal, position
from tests.support.sockets import Client
from tests.support.threads import run

BOTS = ["beginner"] * 3


def practice(server):
    account = new_account(server)
    return account, stage_match(server, [account, *BOTS], deal("K4"), turn_seconds=120)


@pytest.mark.parametrize(
    ("do", "each", "answer"), [("hint", 5, "hint"), ("arrange", 25, "arrangement")]
)
def test_an_accounts_tabs_share_one_allowance(server, do, each, answer):
    account, code = practice(server)
    with ExitStack() as stack:
        tabs = [stack.enter_context(Client(account, code)) for _ in range(15)]
        for tab in tabs * each:
            tab.send(do=do)
        replies = []
        for tab in tabs:
            tab.sync()
            replies += [
                m.get("code", m["type"]) for m in tab.messages if m["type"] in (answer, "refused")
            ]
    assert set(replies) == {answer, "too_fast"}


def test_bots_play_while_advice_is_stuck(server):
    with Client(*practice(server)) as asking, Client(*practice(server)) as playing:
        asking.send(do="hint")
        asking.expect(type="hint")
        own = psutil.Process(server.process.pid)
        advisers = [child for child in own.children() if child.nice() == min(19, own.nice() + 8)]
        assert advisers
        with ExitStack() as stack:
            for adviser in advisers:
                adviser.suspend()
                stack.callback(adviser.resume)
            asking.send(do="hint")
            playing.act(do="discard", tile="K4")
            play_until([playing], lambda view: view["turn"] == 0)
        assert {m["by"] for m in playing.messages if "by" in m} == {"player", "bot"}
        asking.expect(type="hint")


def test_a_search_that_runs_over_is_stopped_and_frees_its_process():
    thinkers = Thinkers(most=1, niceness=0)

    async def scenario():
        with pytest.raises(TimeoutError):
            await thinkers.run(exec, "while True: pass", cpu_seconds=0.1)
        return await thinkers.run(abs, -1)

    assert run(scenario()) == 1


def test_a_timeouts_search_is_not_made_on_the_loop(monkeypatch):
    monkeypatch.delattr(timeout, "plan_turn")
    hand = position("R10 B10 G10 | K11 K12 K13 | R12 B12 G12", script="lay R10 B10 G10")
    state = SimpleNamespace(running_hand=lambda: hand, drawn=None)
    assert [action.do for action in run(clock._rest_of_turn(state))][-2:] == ["lay", "discard"]
