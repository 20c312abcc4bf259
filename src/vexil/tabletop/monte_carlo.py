"""Simulation in batches, and the estimates that come of it. Only odds import this: it needs NumPy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from math import ceil, sqrt
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from vexil.kernel import Effort, Estimate, Refusal, Wording, _

Array = NDArray[Any]
Batch = TypeVar("Batch")

_Z = 1.959964
# Array cells in a batch: few enough to stay near the processor, enough to outweigh NumPy's cost a call.
_BATCH_CELLS = 200_000
_LARGEST_BATCH = 10_000
_USUAL_TRIALS, _FEWEST_TRIALS = 20_000, 100
_USUAL_CELLS = 2_000_000


class OutOfTime(Exception):
    """Raised within a batch, which is then dropped."""


def generator(seed: str) -> np.random.Generator:
    """A seeded random generator, independent of the game's own dice."""
    return np.random.Generator(
        np.random.SFC64(int.from_bytes(sha256(seed.encode(errors="replace")).digest()))
    )


def usual_trials(width: int) -> int:
    """The default number of trials: as many as give an answer at once, with `width` array cells each."""
    return min(max(_USUAL_CELLS // width // 100 * 100, _FEWEST_TRIALS), _USUAL_TRIALS)


def batches(effort: Effort, width: int, play: Callable[[int, np.random.Generator], Batch]) -> Iterator[Batch]:
    """Plays the trials a batch at a time, so that memory does not grow with their number."""
    wanted = effort.trials or usual_trials(width)
    size = min(max(_BATCH_CELLS // width, 10), _LARGEST_BATCH)
    rng, done = generator(effort.seed), 0
    while done < wanted:
        count = min(size, wanted - done)
        try:
            batch = play(count, rng)
        except OutOfTime:
            if done:
                return
            raise Refusal("odds", _("This game is too big to forecast in the time allowed.")) from None
        yield batch
        done += count
        effort.progress(done, wanted)
        if effort.out_of_time():
            return


def share(count: float, trials: int) -> Estimate:
    """The chance of what happened `count` times, with Wilson's interval, which holds up near 0 and 1."""
    chance, pull = float(count) / trials, _Z * _Z / trials
    centre = (chance + pull / 2) / (1 + pull)
    reach = _Z * sqrt(chance * (1 - chance) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(chance, (min(max(centre - reach, 0), chance), max(min(centre + reach, 1), chance)))


@dataclass
class Means:
    """The running mean of each row of [row, trial] arrays of amounts, none of them negative."""

    trials: int = 0
    _sums: Any = 0.0
    _squares: Any = 0.0

    def add(self, amounts: Array) -> None:
        amounts = amounts.astype(float)
        self.trials += amounts.shape[1]
        self._sums += amounts.sum(axis=1)
        self._squares += (amounts * amounts).sum(axis=1)

    def estimates(self) -> list[Estimate]:
        means = self._sums / self.trials
        variances = np.maximum(self._squares / self.trials - means * means, 0)
        reaches = _Z * np.sqrt(variances / max(self.trials - 1, 1))
        return [
            Estimate(mean, (max(mean - reach, 0), mean + reach))
            for mean, reach in zip(means.tolist(), reaches.tolist(), strict=True)
        ]


@dataclass
class Spread:
    """How often a whole number took each value."""

    counts: Counter[int] = field(default_factory=Counter)

    def add(self, values: Array) -> None:
        found, counts = np.unique(values, return_counts=True)
        self.counts.update(dict(zip(found.tolist(), counts.tolist(), strict=True)))

    def chances(self) -> dict[int, float]:
        trials = self.counts.total()
        return {value: count / trials for value, count in sorted(self.counts.items())}


def mean(chances: Mapping[int, float]) -> float:
    return sum(value * chance for value, chance in chances.items())


def histogram(chances: Mapping[int, float], most: int = 12) -> list[tuple[Wording, Estimate]]:
    """A chart's bars, at most `most`.

    With more values, thin tails fold into the ends and the rest is grouped.
    """
    values = sorted(chances)
    if len(values) <= most:
        return [(str(value), Estimate(chances[value])) for value in values]
    reached = np.cumsum([chances[value] for value in values])
    low, high = (values[place] for place in np.searchsorted(reached, reached[-1] * np.array([0.001, 0.999])))
    step = ceil((high - low + 1) / most)
    last = (high - low) // step
    groups: dict[int, list[int]] = {}
    for value in values:
        groups.setdefault(min(max((value - low) // step, 0), last), []).append(value)
    return [
        (
            str(group[0]) if len(group) == 1 else f"{group[0]}–{group[-1]}",
            Estimate(min(sum(chances[value] for value in group), 1)),
        )
        for group in groups.values()
    ]
