"""Fits the master's network to trials: the options of one decision, and what each led to."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.bots.master.network import Network

Array: TypeAlias = NDArray[Any]

POINTS = 100.0  # the network's unit of output
BATCH, DECAY = 256, 0.05
# The luck that a trial's options share is in their mean, and only their differences decide.
CARE_FOR_MEAN = 0.1
AVERAGING = 0.003  # the share of each step's weights in those that are kept
_TINY = 1e-20  # keeps an idle unit's moments out of the slow, subnormal range


class Learner:
    """`trials[trial, option]` is what that option led to, how much it counts, and its features.

    A layer's last row is its biases. The last layer's two outputs are for solo and partners.
    """

    def __init__(self, trials: Array, start: Network) -> None:
        """The trials give only the features' scales."""
        self._luck = np.random.default_rng(0)
        features = trials[..., 2:].reshape(-1, trials.shape[-1] - 2).astype(float)
        self._mean, self._spread = features.mean(0), features.std(0) + 0.01
        first, *middle = (np.array(layer).T for layer in start.layers)
        first = np.vstack([first[:-1] * self._spread[:, None], np.r_[self._mean, 1] @ first])
        layers = [first, *middle, np.array([start.solo, start.partners]).T / POINTS]
        self._layers = [layer.astype(np.float32, order="C") for layer in layers]
        self._averaged = [layer.copy() for layer in self._layers]
        self._moments = [(np.zeros_like(w), np.full_like(w, 1e-5)) for w in self._layers]

    def learn(self, trials: Array, step: float) -> None:
        """One pass of AdamW on the squared error."""
        mean, spread = self._mean.astype(np.float32), self._spread.astype(np.float32)
        for chosen in np.array_split(self._luck.permutation(len(trials)), len(trials) // BATCH + 1):
            batch = trials[chosen]
            flow = [((batch[..., 2:] - mean) / spread).reshape(-1, len(mean))]
            for layer in self._layers[:-1]:
                flow.append(np.maximum(flow[-1] @ layer[:-1] + layer[-1], 0))
            error = _error(flow[-1] @ self._layers[-1][:-1] + self._layers[-1][-1], batch)
            for depth in reversed(range(len(flow))):
                layer, (first, second) = self._layers[depth], self._moments[depth]
                slope = np.vstack([flow[depth].T @ error, error.sum(0)])
                if depth:
                    error = error @ layer[:-1].T * (flow[depth] > 0)
                first += 0.1 * (slope - first) + _TINY
                second += 0.005 * (slope**2 - second) + _TINY
                layer -= step * (first / (np.sqrt(second) + 1e-8) + DECAY * layer)
                self._averaged[depth] += AVERAGING * (layer - self._averaged[depth])

    def network(self) -> Network:
        """With weights for features as they come, not centred and scaled."""
        first, *middle, last = (layer.astype(float) for layer in self._averaged)
        slopes = first[:-1] / self._spread[:, None]
        first = np.vstack([slopes, first[-1] - self._mean @ slopes])
        hidden = [[_rounded(unit) for unit in layer.T] for layer in (first, *middle)]
        return Network(hidden, *map(_rounded, POINTS * last.T))


def _error(outputs: Array, batch: Array) -> Array:
    """The loss's slope at each output. The first feature says which of the two counts."""
    leads, care, partners = np.split(batch[..., :3], 3, axis=2)
    missed: Array = outputs.reshape(*batch.shape[:2], 2) - leads / POINTS
    missed -= (1 - CARE_FOR_MEAN) * missed.mean(1, keepdims=True)
    missed *= care * np.concatenate([1 - partners, partners], 2)
    return missed.reshape(-1, 2) / len(outputs)


def _rounded(numbers: Array) -> list[float]:
    return [float(f"{number:.4g}") for number in numbers]
