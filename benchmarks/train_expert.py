"""Trains the expert's network by self-play, and writes its weights after each round.

A round plays hands with the latest weights, then fits the network again to all hands so far.
Rounds are kept in a folder, so that a run can be stopped and taken up again.
"""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from benchmarks.self_play import play_hand
from game.bots.network import WEIGHTS_FILE, Network

Array: TypeAlias = NDArray[Any]

UNITS = 32
POINTS = 100.0  # the network's unit of output
TRUST_IN_OUTCOME = 0.6  # against the network's own later estimates: the lambda of TD(lambda)
# A side's lead varies far more than a player's. The first feature tells the two apart.
CARE_WITH_PARTNERS = 0.35
EPOCHS, BATCH, STEP, DECAY = 24, 512, 4e-3, 1e-4


class Experience(NamedTuple):
    options: Array  # a row of features for each option of each decision, the chosen one first
    widths: Array  # for each decision, how many options it had
    leads: Array  # for the last decision of a seat's hand the lead it ended with, or else NaN


def play_round(seeds: range, network: Network) -> Experience:
    options: list[list[float]] = []
    widths: list[int] = []
    leads: list[float] = []
    for seed in seeds:
        for decisions, lead in play_hand(seed, network):
            options += [option for decision in decisions for option in decision]
            widths += map(len, decisions)
            leads += [np.nan] * (len(decisions) - 1) + [lead]
    return Experience(np.array(options, np.float32), np.array(widths), np.array(leads))


def targets(experience: Experience, values: Array) -> Array:
    """What each chosen option led to, less what was lost later by trying out worse options."""
    firsts = np.cumsum(experience.widths) - experience.widths
    best, chosen = np.maximum.reduceat(values, firsts), values[firsts]
    goes_on = np.flatnonzero(np.isnan(experience.leads))
    returns = np.nan_to_num(experience.leads / POINTS)
    longest_hand = np.diff(np.flatnonzero(~np.isnan(experience.leads)), prepend=-1).max()
    later = goes_on + 1
    for _ in range(longest_hand):
        returns[goes_on] = best[later] + TRUST_IN_OUTCOME * (returns[later] - chosen[later])
    return returns.astype(np.float32)


def fit(experience: Experience) -> Network:
    """Adam on the squared error, with the targets worked out again for each epoch."""
    luck = np.random.default_rng(0)
    mean, spread = experience.options.mean(0), experience.options.std(0) + 1e-3
    inputs = np.ones((len(experience.options), len(mean) + 1), np.float32)
    inputs[:, :-1] = (experience.options - mean) / spread
    firsts = np.cumsum(experience.widths) - experience.widths
    chosen = inputs[firsts]
    care = np.where(experience.options[firsts, 0], CARE_WITH_PARTNERS, 1).astype(np.float32)
    hidden = luck.normal(0, 0.05, (inputs.shape[1], UNITS)).astype(np.float32)
    direct, outer = np.zeros(inputs.shape[1], np.float32), np.zeros(UNITS, np.float32)
    weights = (hidden, direct, outer)
    moments = [(np.zeros_like(w), np.zeros_like(w)) for w in weights]
    for epoch in range(EPOCHS):
        wanted = targets(experience, inputs @ direct + np.tanh(inputs @ hidden) @ outer)
        step = STEP * (1 - epoch / EPOCHS) ** 2
        for batch in np.array_split(luck.permutation(len(chosen)), len(chosen) // BATCH + 1):
            rows = chosen[batch]
            units = np.tanh(rows @ hidden)
            error = (rows @ direct + units @ outer - wanted[batch]) * care[batch] / len(batch)
            slopes = rows.T @ (error[:, None] * outer * (1 - units**2)), error @ rows, error @ units
            for weight, slope, (first, second) in zip(weights, slopes, moments, strict=True):
                slope += DECAY * weight
                first += 0.1 * (slope - first)
                second += 0.01 * (slope**2 - second)
                weight -= step * first / (np.sqrt(second) + 1e-8)

    def unscaled(row: Array) -> list[float]:
        """Weights for features as they come, not centred and scaled."""
        slopes = row[:-1] / spread
        return _rounded([*slopes, row[-1] - slopes @ mean])

    return Network(
        [unscaled(unit) for unit in hidden.T], unscaled(POINTS * direct) + _rounded(POINTS * outer)
    )


def _rounded(numbers: Any) -> list[float]:
    return [float(f"{number:.5g}") for number in numbers]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the rounds are kept")
    parser.add_argument("--rounds", type=int, default=20, help="in all, kept ones included")
    parser.add_argument("--hands", type=int, default=2000, help="in each round")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    network, rounds = Network([], []), []
    for number in range(options.rounds):
        kept = options.folder / f"{number}.npz"
        if not kept.exists():
            seeds = range(number * options.hands, (number + 1) * options.hands)
            np.savez(kept, *play_round(seeds, network))
        with np.load(kept) as arrays:
            rounds.append(Experience(*arrays.values()))
        if number + 1 == options.rounds or not (options.folder / f"{number + 1}.npz").exists():
            network = fit(Experience(*map(np.concatenate, zip(*rounds, strict=True))))
            options.output.write_text(json.dumps(network._asdict()) + "\n", encoding="utf-8")
        print(f"round {number + 1}: mean lead {np.nanmean(rounds[-1].leads):+.1f}", flush=True)


if __name__ == "__main__":
    main()
