"""The types in which a rule set gives odds. It gets only a `Scene`: no dice, and no other seat's secret."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ..deciding.ruleset import RuleSet
from ..deciding.scene import Scene
from ..inputs.prompts import Prompt
from ..recording.report import Block
from ..text.phrases import Phrase, Wording, _

MOST_TRIALS = 100_000_000


@dataclass(frozen=True)
class Effort:
    """How much work a forecast may take.

    The same effort on the same scene gives the same forecast, unless time runs out.
    """

    # None leaves the number to the rule set, which picks one that answers at once.
    trials: int | None = None
    seed: str = ""
    # Simulates even what could be worked out exactly.
    simulate: bool = False
    # Told the trials done and the trials wanted.
    progress: Callable[[int, int], None] = lambda _done, _wanted: None
    out_of_time: Callable[[], bool] = lambda: False
    # A slow simulation shows it the forecast of the trials done so far, now and then.
    so_far: Callable[[Forecast], None] = lambda _forecast: None


@dataclass(frozen=True)
class Estimate:
    """A chance or a mean. One that was simulated has its 95% interval."""

    value: float
    interval: tuple[float, float] | None = None

    def wording(self) -> Phrase:
        """The estimate in words, as a mean with its margin."""
        margin = rounded(self.interval[1] - self.value) if self.interval else 0
        if not margin:
            return _("{mean}", mean=rounded(self.value))
        return _("{mean} ± {margin}", mean=rounded(self.value), margin=margin)


@dataclass(frozen=True)
class Chart:
    title: Wording
    bars: Sequence[tuple[Wording, Estimate]]
    _: KW_ONLY
    # The bars are the values of one number, in order, so they are drawn as a histogram.
    spread: bool = False
    note: Wording | None = None
    rule: str | None = None


@dataclass(frozen=True)
class Trend:
    """Means that change as the game goes on, drawn as lines."""

    title: Wording
    # What the steps are, such as rounds, and the number of each.
    unit: Wording
    steps: Sequence[int]
    # Each has a label, and a mean for every step.
    lines: Sequence[tuple[Wording, Sequence[float]]]


@dataclass(frozen=True)
class Forecast:
    # What it assumes that the players will do.
    policy: Wording
    figures: Sequence[Chart | Trend | Block] = ()
    _: KW_ONLY
    # The answer in a sentence, where the question has one.
    headline: Wording | None = None
    # By side, with None for a draw. Empty where the winner does not hang on dice alone.
    outcomes: Mapping[str | None, Estimate] = field(default_factory=dict)
    # Drawn in place of the outcomes, where the question judges them in a way of its own.
    judged: Chart | None = None
    # None if it is exact.
    trials: int | None = None
    # The figures again, under the names that the JSON gives them. An `Estimate` may stand at any depth.
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Suggestion:
    do: str
    fields: Mapping[str, Any]
    text: Wording


def _no_questions(_scene: Scene[Any, Any]) -> Iterable[Prompt]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Odds:
    """What the module named by `RuleSet.odds` holds as `ODDS`."""

    forecast: Callable[[Scene[Any, Any], Effort], Forecast]
    # Narrower things to ask, as prompts whose `do` is a key of `answers`.
    questions: Callable[[Scene[Any, Any]], Iterable[Prompt]] = _no_questions
    # Each takes the question's fields. One named after an order gives the chances of a draft of it.
    answers: Mapping[str, Callable[[Scene[Any, Any], Mapping[str, Any], Effort], Forecast]] = field(
        default_factory=dict
    )
    # Whether this prompt's form should show such chances. It must be quick too.
    weighs_draft: Callable[[Scene[Any, Any], Prompt], bool] = lambda _scene, _prompt: True
    # The same prompt, with chances in its hints. It must be quick: pages call it for every prompt.
    hint: Callable[[Scene[Any, Any], Prompt], Prompt] = lambda _scene, prompt: prompt
    # Good orders for the scene's seat. With this, the computer can hold a seat.
    suggest: Callable[[Scene[Any, Any]], Iterable[Suggestion]] | None = None
    # The forecast takes seconds, so it waits to be asked for, and the board has no panel of it.
    slow: bool = False
    # For a rule set with `own_rules`. Takes it, a setup with no players, and how many sample ones to add.
    of_setup: Callable[[RuleSet, Mapping[str, Any], int, Effort], Forecast] | None = None


def settled(sides: Iterable[str], *winners: str) -> dict[str | None, Estimate]:
    """The outcomes of a game that has ended. With no single winner it is a draw."""
    winner = winners[0] if len(winners) == 1 else None
    return {side: Estimate(float(side == winner)) for side in (*sides, None)}


def percent(chance: float, *, whole: bool = False) -> Phrase:
    """A chance as a percentage. What could happen is never rounded to 0%, nor what could fail to 100%."""
    step = 1 if whole else 0.1
    if 0 < 100 * chance <= step / 2:
        return _("<{number}%", number=step)
    if 100 - step / 2 <= 100 * chance < 100 - 1e-10:
        return _(">{number}%", number=100 - step)
    return _("{number}%", number=round(100 * chance) if whole else rounded(100 * chance))


def rounded(number: float) -> float:
    """To one decimal, or to a whole number where that says as much."""
    tenths = round(float(number), 1)
    return round(number) if tenths.is_integer() or abs(number) >= 100 else tenths
