"""`mini101 arena`, run as its user would."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import orjson
import psutil
import pytest

from game.arena import measuring, outside
from game.arena.duplicate import play_stint, stints_of
from game.arena.figures import margin
from game.arena.measuring import Run
from game.arena.outside import Outside, Terms
from game.bots import choose
from game.commands.arena import main
from game.engine.deal import deal_from
from game.engine.rules import Rules
from game.match.messages import snapshot
from tests.support.paper_match import PaperMatch
from tests.support.server import ROOT
from tests.support.threads import in_a_thread

ARENA = [Path(sys.executable).with_name("mini101"), "arena"]
UNRULY = Path(__file__).with_name("unruly_bot.py")
DOCS = (ROOT / "docs/arena.md").read_text()
TIMES = ("ms_per_decision", "ms_slowest")


def arena(bot, flags=""):
    """The result, and the report. By default it is two hands."""
    flags = flags or "--deals 1 --seed 1 --partners"
    run = subprocess.run([*ARENA, "--bot", bot, *flags.split()], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "Traceback" not in re.sub(r"(?m)^    .*", "", run.stderr)
    return json.loads(run.stdout.splitlines()[-1]), run.stderr


def unruly(folder, how):
    return shlex.join([sys.executable, "-S", str(UNRULY), str(folder), how])


def terms_of(folder, how):
    return Terms(tuple(shlex.split(unruly(folder, how))), 30, 30, "regular")


def questions_by_process(folder):
    return [list(map(json.loads, log.read_text().splitlines())) for log in folder.glob("*.log")]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_none_left(folder, *others):
    pids = [int(log.stem) for log in folder.glob("*.log")]
    assert pids
    eventually(lambda: all(map(is_gone, [*pids, *others])))


def untimed(result):
    return {name: value for name, value in result.items() if name not in TIMES}


@pytest.mark.parametrize("flags", ["--deals 1", "--deals 6 --partners --raising --rules all"])
def test_a_level_has_no_lead_over_itself(flags):
    result, report = arena("regular", flags)
    deals = int(flags.split()[1])
    assert (result["deals"], result["lead"], result["refused"]) == (deals, 0, 0)
    assert result["margin"] == 0 or deals == 1
    assert f"deal {deals}: lead +0.0" in report
    assert set(result) <= set(re.findall(r"`(\w+)`", DOCS))


def test_the_seed_that_is_told_repeats_the_run_with_any_number_of_jobs():
    first, _ = arena("beginner", "--deals 6 --partners --jobs 3")
    again, _ = arena("beginner", f"--deals 6 --partners --jobs 1 --seed {first['seed']}")
    assert untimed(again) == untimed(first)
    assert arena("beginner", "--deals 1")[0]["seed"] != first["seed"]


def test_it_needs_no_django():
    script = "import sys, game.commands.arena; assert 'django' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("rules", ["", "--partners --raising --rules all"])
def test_the_bot_of_the_docs_is_never_refused(tmp_path, rules):
    [bot] = re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL)
    (file := tmp_path / "my bot.py").write_text(bot)
    result, _ = arena(shlex.join([sys.executable, str(file)]), f"--deals 8 --seed 1 {rules}")
    assert (result["deals"], result["refused"]) == (8, 0)
    assert result["penalty"] < 202, "it never opened"


@pytest.mark.parametrize(
    ("how", "code", "words"),
    [
        ("crash", "crashed", "RuntimeError: no  [2J tiles"),
        ("close", "crashed", "closed its standard output"),
        ("late", "late", "did not answer in time (is its output flushed?)"),
        ("half", "late", """leaving '{"action":' without a newline"""),
        ("junk", "not_json", "'thinking...'"),
        ("bytes", "not_json", r"\xff"),
        ("deep", "not_json", "[[["),
        ("bare", "no_action", 'has no "action"'),
        ("twice", "extra_output", "more than one line"),
        ("flood", "flood", "over 65536 bytes"),
        ("malformed", "malformed", "field 'do'"),
        ("seat", "not_your_turn", "illegal"),
        ("tile", "not_on_rack", "illegal (tile 'R"),
    ],
)
def test_one_fault_is_reported_and_costs_one_turn(tmp_path, how, code, words):
    seconds = 1 if code == "late" else 30
    flags = f"--deals 1 --seed 1 --partners --turn-seconds {seconds}"
    result, report = arena(unruly(tmp_path, how), flags)
    assert (result["refused"], result["faults"], result["given_up"]) == (1, {code: 1}, None)
    assert f"{code}: in seat" in report
    assert words in report
    assert len(report) < 3000
    assert_none_left(tmp_path)


def test_an_illegal_answer_is_reported_with_what_the_bot_was_shown(tmp_path):
    _, report = arena(unruly(tmp_path, "tile"))
    shown = [question["view"] for one in questions_by_process(tmp_path) for question in one]
    [(rack, okey, legal)] = re.findall(r"rack: (.*); okey: (.*); legal: (.*)", report)
    assert [rack.split(), okey, legal.split()] in [
        [v["rack"], v["okey"], v["legal"]] for v in shown
    ]


@pytest.mark.parametrize("how", ["noisy", "slow_start"])
def test_noise_blank_lines_and_a_slow_start_are_no_faults(tmp_path, how):
    seconds = 1 if how == "slow_start" else 30
    flags = f"--deals 1 --seed 1 --partners --turn-seconds {seconds}"
    result, report = arena(unruly(tmp_path, how), flags)
    assert result["refused"] == 0
    assert len(report) < 300


def test_a_bot_that_loops_with_legal_actions_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(outside, "MOST_BREAKDOWNS", 2)
    bot = partial(Outside, terms_of(tmp_path, "loop"))
    stint = stints_of(bot, partial(choose, "regular"), Rules(), range(3))[0]
    conduct = in_a_thread(play_stint, stint).conduct
    assert conduct.faults.keys() == {"too_many_actions", "given_up"}
    assert conduct.faults["too_many_actions"] == 2


def test_a_bot_that_never_reads_is_waited_for_once(tmp_path):
    flags = "--deals 3 --turn-seconds 0.2 --start-seconds 0.5"
    result, report = arena(unruly(tmp_path, "deaf"), flags)
    assert result["faults"] == {"late": 1, "given_up": result["refused"] - 1}
    assert (result["deals"], result["ms_slowest"]) == (3, None)
    assert result["given_up"] in report


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
@pytest.mark.parametrize("how", ["plain", "exit"])
def test_jobs_change_nothing_for_a_bot_that_remembers_or_is_given_up(tmp_path, monkeypatch, how):
    monkeypatch.setattr(measuring, "DEALS_FOR_A_PROGRAM", 2)
    monkeypatch.setattr(outside, "MOST_BREAKDOWNS", 3)
    terms = terms_of(tmp_path, how)
    results = []
    for jobs in 1, 3:
        run = Run(terms, "regular", Rules(partners=True), range(3))
        run.play(jobs, lambda hands: None)
        results.append(untimed(run.figures()))
    assert results[0] == results[1]
    assert results[0]["deals"] == 3
    assert results[0]["faults"].get("crashed") == (3 if how == "exit" else None)


def test_a_process_sees_one_seat_of_a_deal_once_and_no_hidden_tile(tmp_path):
    terms = terms_of(tmp_path, "plain")
    rules = Rules(partners=True)
    for stint in stints_of(partial(Outside, terms), partial(choose, "regular"), rules, range(1)):
        in_a_thread(play_stint, stint)
    deal = deal_from("arena 0", [""] * 4, 0)
    asked = sorted(questions_by_process(tmp_path), key=lambda questions: questions[0]["seat"])
    assert [{question["seat"] for question in one} for one in asked] == [{0}, {1}, {2}, {3}]
    for seat, questions in enumerate(asked):
        stocks = [question["view"]["stock"] for question in questions]
        assert stocks == sorted(stocks, reverse=True)
        assert sorted(questions[0]["view"]["rack"]) == sorted(deal.racks[seat])
    opening = asked[0][0]["view"]
    named = set(re.findall(r'"([RBGK]\d+|F)"', json.dumps(opening | {"rack": []})))
    assert named == {opening["indicator"], opening["okey"]}


def test_the_view_is_a_sockets(tmp_path):
    match = PaperMatch(people=1, hands=1, turn_seconds=30, lay_off_limit=True)
    sent = orjson.loads(orjson.dumps(snapshot(match.state, 1, 0, match.now)["view"]))
    bot = Outside(terms_of(tmp_path, "plain"))
    in_a_thread(bot.play, match.state.hand, 0)
    in_a_thread(bot.close)
    [[question]] = questions_by_process(tmp_path)
    sent["seats"][0] |= {"name": "bot0", "rating": None, "bot": "account"}
    assert question == {"seat": 0, "view": sent | {"deadline": None}}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_arena(tmp_path, ending):
    command = [*ARENA, "--bot", unruly(tmp_path, "deaf"), "--jobs", "2", "--seed", "987654321"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            eventually(lambda: len(list(tmp_path.glob("*.log"))) == 4)
            family = psutil.Process(run.pid).children(recursive=True)
            bot = psutil.Process(int(next(tmp_path.glob("*.log")).stem))
            assert "987654321" not in f"{bot.environ()}{bot.cmdline()}".replace(str(tmp_path), "")
        finally:
            os.killpg(run.pid, ending)  # To the whole group, as a terminal sends it.
        report = run.stderr.read()
    assert_none_left(tmp_path, *(process.pid for process in family))
    assert "Traceback" not in report
    assert run.returncode == (130 if ending == signal.SIGINT else -ending)


def test_ctrl_c_tells_the_lead_so_far(monkeypatch, capsys):
    def play_one_deal(run, jobs, tick):
        for _side in range(4):
            run._add([[0, 0, 0, 0]])
        raise KeyboardInterrupt

    monkeypatch.setattr(Run, "play", play_one_deal)
    assert main(["--bot", "regular", "--seed", "7"]) == 130
    result, report = capsys.readouterr()
    assert result == ""
    assert report.endswith("deal 1: lead +0.0 +/- 0.0, 0 refused\nInterrupted. The seed was 7.\n")


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["--bot", "exprt"], 1, "cannot start 'exprt': No such file or directory"),
        (["--bot", str(UNRULY)], 1, "Permission denied"),
        (["--bot", "my_bot.py"], 1, 'such as "python my_bot.py"'),
        (["--bot", " "], 2, "the command line is empty"),
        (["--bot", "python 'bot"], 2, "No closing quotation"),
        (["--bot", "regular", "--deals", "0"], 2, "'0' is not a whole number from 1"),
        (["--bot", "regular", "--deals", "9" * 20], 2, "is not a whole number from 1 to"),
        (["--bot", "regular", "--turn-seconds", "nan"], 2, "'nan' is not a number of seconds"),
    ],
)
def test_what_cannot_be_run_is_explained(flags, status, words):
    run = subprocess.run([*ARENA, *flags], capture_output=True, text=True)
    assert (run.returncode, "Traceback" in run.stderr) == (status, False)
    assert words in run.stderr


@pytest.mark.parametrize(("count", "factor"), [(2, 12.706), (6, 2.571), (30, 2.045), (1000, 1.962)])
def test_the_margin_follows_students_t(count, factor):
    assert margin([-1, 1] * (count // 2)) == pytest.approx(factor / (count - 1) ** 0.5, rel=0.005)
