import json
from random import Random

import numpy as np
import pytest

from benchmarks.master import __main__ as training
from benchmarks.master.fitting import Learner
from benchmarks.master.playing import after, play_hand
from benchmarks.master.trials import OPTIONS_TRIED, _outcome, trials_of_hand
from game.bots.master.network import Network, trained, trained_signs
from game.engine.scoring import scores


def test_a_learner_finds_small_differences_under_luck_that_options_share():
    luck = np.random.default_rng(0)
    features = luck.normal(50, 10, (20_000, OPTIONS_TRIED, 1))
    leads = features / 2 + luck.normal(0, 100, (len(features), 1, 1))
    trials = np.dstack([leads, np.ones_like(leads), np.zeros_like(leads), features]).astype("f")
    units = [[0.0, sign / 10, -5.0 * sign] for sign in (1, -1)]
    learner = Learner(trials, Network([units], [0.0] * 3, [0.0] * 3))
    for _ in range(25):
        learner.learn(trials, 1e-3)
    network = learner.network()
    assert network.lead([0, 60]) - network.lead([0, 40]) == pytest.approx(10, abs=0.5)
    assert network.partners == pytest.approx([0, 0, 0], abs=1e-6)


def test_a_learner_begins_with_the_judgement_that_it_is_given():
    trials = np.array(trials_of_hand(trained(), 1), np.float32)
    features = trials[0, 0, 2:].tolist()
    same = Learner(trials, trained()).network()
    assert same.lead(features) == pytest.approx(trained().lead(features), abs=0.5)


def test_a_seats_last_option_leads_to_the_hands_result():
    table, steps = play_hand(Random(0), trained())
    end, last = after(steps[-1].hand, steps[-1].actions), steps[-1]
    points = scores(end)
    assert not end.board.rules.partners
    lead = (sum(points) - points[last.seat]) / 3 - points[last.seat]
    assert _outcome(table, steps[-1:], last.options[0]) == pytest.approx(lead)


def test_training_writes_new_weights_of_the_same_shape(tmp_path):
    output = tmp_path / "weights.json"
    training.main(["--rounds", "1", "--hands", "2", "--output", str(output)])
    network = Network(**json.loads(output.read_text()))
    assert list(map(np.shape, network.layers)) == list(map(np.shape, trained().layers))
    assert network != trained()


def test_the_signs_are_fitted_to_played_hands(tmp_path):
    output = tmp_path / "signs.json"
    training.main(["--signs", "--hands", "4", "--output", str(output)])
    weights = json.loads(output.read_text())
    assert np.shape(list(weights.values())) == np.shape(list(trained_signs().values()))
    assert any(weights["unopened"])
