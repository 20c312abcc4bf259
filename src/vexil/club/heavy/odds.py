"""Forecasts and suggested orders, as jobs for the pool."""

from __future__ import annotations

from collections.abc import Mapping
from time import monotonic
from typing import Any

from vexil import catalogue
from vexil.kernel import Effort, Forecast, Perspective, Suggestion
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
    """After `seconds`, it answers with the trials that it has done."""
    odds, scene = catalogue.odds(detached.ruleset), detached.scene()
    limit = monotonic() + seconds
    effort = Effort(trials, seed, progress=progress.get(), out_of_time=lambda: monotonic() > limit)
    return odds.answers[question](scene, fields, effort) if question else odds.forecast(scene, effort)


def suggestions(perspective: Perspective) -> list[Suggestion]:
    """The orders that the computer would give from this seat. It waits for the pool."""
    if catalogue.odds(perspective.ruleset).suggest is None:
        return []
    return pool.run(_suggest, DetachedScene.of(perspective))


def _suggest(detached: DetachedScene) -> list[Suggestion]:
    suggest = catalogue.odds(detached.ruleset).suggest
    assert suggest
    return list(suggest(detached.scene()))
