import json
import os
import subprocess
import sys

import numpy as np
import pytest

from benchmarks import arena, calibrate, solver, train_expert
from game.bots.chances import WEIGHTS
from game.bots.network import Network
from game.engine.rules import Rules


@pytest.mark.parametrize("partners", [False, True])
def test_duplicate_deals_give_a_bot_no_lead_over_its_own_kind(partners):
    result = arena.Arena("regular", "regular", Rules(partners)).play_match(range(2))
    assert result.lead == pytest.approx(0)
    assert result.wins == pytest.approx(0.5 if partners else 0.25)


def test_the_arena_pairs_a_bot_with_itself_blind_to_the_charges(capsys):
    def gain(*rules):
        arena.main(["--bot", "regular", "--deals", "10", "--partners", "--blind-to", "all", *rules])
        return json.loads(capsys.readouterr().out)["gain"]

    assert gain("--preset", "unaided") == {"mean": 0, "margin_95": 0}
    assert gain("--preset", "cafe")["margin_95"] > 0


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_arena_keeps_its_released_deals_and_figures(capsys, jobs):
    flags = "--bot rival --field beginner --deals 10 --preset cafe --partners --first-seed 7"
    arena.main([*flags.split(), "--jobs", jobs])
    assert json.loads(capsys.readouterr().out)["lead"] == {"mean": 113.3, "margin_95": 4.41}


def test_calibration_finds_a_known_chance():
    signs = np.array([[1, 0]] * 4000 + [[1, 1]] * 4000)
    happened = np.array([1, 0] * 2000 + [1, 0, 0, 0] * 1000)
    assert calibrate.fit(signs, happened) == pytest.approx([0, -np.log(3)], abs=0.01)


def test_calibration_has_cases_of_each_event():
    cases = [case for seed in range(5) for case in calibrate.cases_of_hand(seed)]
    assert {case.event for case in cases if case.happened} == set(WEIGHTS)


def test_the_rival_plays_a_match():
    result = arena.Arena("rival", "beginner", Rules(partners=True)).play_match(range(2))
    assert result.lead == pytest.approx(result.field_penalty - result.penalty)


def test_a_seed_repeats_in_another_process():
    script = (
        "from benchmarks.arena import Arena, Rules;"
        "print(Arena('expert', 'beginner', Rules(partners=True)).play_match(range(2)))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in ("1", "2")
    }
    assert len(outputs) == 1


def test_an_interval_is_about_two_standard_errors():
    results = [arena.Result(0, 0, lead, 0) for lead in (10, 30)]
    assert arena.intervals(results)["lead"] == pytest.approx((20, 19.6))


def test_the_solver_benchmark_runs_both_searches(capsys):
    solver.main(["--racks", "20", "--repeats", "1"])
    assert json.loads(capsys.readouterr().out).keys() == {"racks", "solver", "plain", "speedup"}


def test_training_does_not_blame_a_choice_for_a_later_experiment():
    experience = train_expert.Experience(np.zeros((3, 1)), np.array([1, 2]), np.array([np.nan, 20]))
    # The second decision chose what was worth 0.2 over what was worth 0.5, and got its 20 points.
    assert train_expert.targets(experience, np.array([0, 0.2, 0.5])) == pytest.approx([0.5, 0.2])


def test_a_fitted_network_predicts_in_points():
    options = np.random.default_rng(0).normal(50, 10, (20_000, 2)).astype(np.float32)
    leads = options[:, 0] - 2 * options[:, 1]
    network = train_expert.fit(train_expert.Experience(options, np.ones(len(leads), int), leads))
    assert network.lead([60, 45]) == pytest.approx(-30, abs=2)


def test_self_play_records_each_decision():
    experience = train_expert.play_round(range(2), Network([], []))
    assert experience.widths.sum() == len(experience.options) > 0
    assert not np.isnan(experience.leads[-1])


def test_the_fair_play_benchmark_tells_a_farm_from_an_honest_table():
    def measured(table):
        command = ["-m", "benchmarks.fair_play", "--groups", "1", "--nights", "4", "--only", table]
        return json.loads(subprocess.check_output([sys.executable, *command]))

    assert measured("three never open")["withdrawn"] >= 2
    assert measured("four regulars")["thrown"] == 0


def test_a_small_tournament_is_timed_between_its_rounds():
    command = ["-m", "benchmarks.tournament", "--entrants", "8", "--rounds", "2", "--think", "0"]
    figures = json.loads(subprocess.check_output([sys.executable, *command]))
    assert figures["last_move_to_all_seated"] == [figures["worst"]]
    assert figures["server_cpu_meanwhile"][0] > 0


def test_refused_names_are_listed_on_an_ascii_terminal(tmp_path):
    (names := tmp_path / "names.txt").write_text("Ayşe\nYönetici\n", "utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-m", "benchmarks.names", names],
        env=os.environ | {"PYTHONIOENCODING": "ascii", "MINI101_DATA": str(tmp_path)},
    )
    assert printed == b"names.txt: 1 of 2: y\\xf6netici\n"
