"""Trains the master further by self-play, and writes its weights after each round.

A round plays hands with the latest weights and tries out the options of each decision. The
network then goes once through some earlier rounds' trials, and through the new ones.
"""

import json
from argparse import ArgumentParser
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.master.fitting import Array, Learner
from benchmarks.master.playing import play_hand
from benchmarks.master.signs import fit_signs
from benchmarks.master.trials import trials_of_hand
from game.bots.master.network import SIGNS_FILE, WEIGHTS_FILE, Network, trained

_ROUNDS_KEPT, _ROUNDS_REPEATED = 60, 3
_FIRST_STEP, _LAST_STEP = 4e-4, 5e-5


def _trials(network: Network, seed: int) -> Array:
    return np.array(trials_of_hand(network, seed), np.float32)


def _train(network: Network, rounds: int, hands: int, luck: Random, output: Path) -> None:
    kept = deque[Array](maxlen=_ROUNDS_KEPT)
    learner = None
    with ProcessPoolExecutor() as pool:
        for number, step in enumerate(np.geomspace(_FIRST_STEP, _LAST_STEP, rounds).tolist()):
            seeds = [luck.getrandbits(64) for _ in range(hands)]
            played = pool.map(partial(_trials, network), seeds, chunksize=hands // 50 + 1)
            trials = np.concatenate([part for part in played if len(part)])
            learner = learner or Learner(trials, network)
            kept.append(trials)
            for repeated in (*luck.choices(kept, k=min(number, _ROUNDS_REPEATED)), trials):
                learner.learn(repeated, step)
            network = learner.network()
            _write(output, network._asdict())
            print(f"round {number + 1} of {rounds}: {len(trials)} trials", flush=True)


def _write(path: Path, weights: object) -> None:
    path.write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="utf-8")


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--hands", type=int, default=5000, help="in each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--signs", action="store_true", help="fit only those, to one round's hands")
    parser.add_argument("--output", type=Path, help="in place of the master's own file")
    options = parser.parse_args(arguments)
    luck = Random(options.seed)
    if options.signs:
        steps = (step for _ in range(options.hands) for step in play_hand(luck, None)[1])
        weights, gain = fit_signs(steps, luck)
        _write(options.output or SIGNS_FILE, weights)
        print(f"{gain:.3f} nats a tile better than counting alone")
    else:
        _train(trained(), options.rounds, options.hands, luck, options.output or WEIGHTS_FILE)


if __name__ == "__main__":
    main()
