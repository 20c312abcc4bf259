"""Forecasts and suggested orders, as jobs for the pool."""

from __future__ import annotations

from collections.abc import Mapping
from time import monotonic
from typing import Any

from vexil import catalogue
from vexil.kernel import Effort, Encounter, Forecast, Perspective, RuleSet, Suggestion, forecast_battle
from vexil.kernel.seeing.detached import DetachedScene

from .pool import pool
from .process import progress


def forecast(
    detached: DetachedScene,
    question: str | None,
    fields: Mapping[str, Any],
    *,
    trials: int | None,
    seed: str,
    seconds: float,
) -> Forecast:
    """The game's forecast, or the answer to `question`. After `seconds` it answers with the trials done."""
    odds, scene = catalogue.odds(detached.ruleset), detached.scene()
    effort = _effort(trials, seed, seconds)
    return odds.answers[question](scene, fields, effort) if question else odds.forecast(scene, effort)


def of_setup(
    ruleset: RuleSet, setup: Mapping[str, Any], players: int, *, trials: int, seconds: float
) -> Forecast:
    """The forecast of a game that is not opened yet, with so many sample players."""
    of_setup = catalogue.odds(ruleset).of_setup
    assert of_setup
    return of_setup(ruleset, setup, players, _effort(trials, "", seconds))


def of_battle(encounter: Encounter, *, trials: int | None, seconds: float) -> Forecast:
    return forecast_battle(encounter, _effort(trials, "", seconds))


def _effort(trials: int | None, seed: str, seconds: float) -> Effort:
    limit, tell = monotonic() + seconds, progress.get()
    return Effort(
        trials,
        seed,
        progress=tell,
        out_of_time=lambda: monotonic() > limit,
        # The next call of `progress` gives the right counts.
        so_far=lambda forecast: tell(forecast.trials or 0, trials or 0, forecast),
    )


def suggestions(perspective: Perspective) -> list[Suggestion]:
    """The orders that the computer would give from this seat. It waits for the pool."""
    if catalogue.odds(perspective.ruleset).suggest is None:
        return []
    return pool.run(_suggest, DetachedScene.of(perspective))


def _suggest(detached: DetachedScene) -> list[Suggestion]:
    suggest = catalogue.odds(detached.ruleset).suggest
    assert suggest
    return list(suggest(detached.scene()))
