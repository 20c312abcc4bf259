"""Has the odds worked out in the pool, never within a game's transaction, and remembers them."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import BoundedSemaphore, Event, Lock
from typing import Any

from vexil import catalogue
from vexil.kernel import REFEREE, Encounter, Forecast, Refusal, RuleSet, _, find
from vexil.kernel.installed import fielding_of
from vexil.kernel.recording.log import digest, fetch
from vexil.kernel.seeing.detached import DetachedScene

from ..heavy import odds as heavy_odds
from ..heavy.pool import Busy, Job, pool
from ..heavy.process import TooHeavy
from .permissions import GameAccess
from .storage import DatabaseLog

MOST_TRIALS = 1_000_000
# A run that reaches its limit answers with the trials that it has done.
USUAL_SECONDS, LONG_SECONDS, SLOW_SECONDS = 5, 30, 60
# One that overruns by this much is ended.
_GRACE_SECONDS = 30
_PATIENCE_SECONDS = 1.5
_MOST_REMEMBERED = 100

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Asked:
    seat: str | None
    # An earlier entry.
    at: int | None = None
    question: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    trials: int | None = None
    seed: str = ""


class Run:
    """One question to the odds: how far it has come, and at last its forecast or its refusal."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.forecast: Forecast | None = None
        self.refusal: Refusal | None = None
        self.over = Event()
        job.outcome.add_done_callback(self._end)

    @property
    def done(self) -> int:
        return self.job.done

    @property
    def wanted(self) -> int:
        return self.job.wanted

    @property
    def so_far(self) -> Forecast | None:
        forecast: Forecast | None = self.job.so_far
        return forecast

    @property
    def cut_short(self) -> bool:
        """Whether it was given the longer time limit, and still could not do all its trials."""
        return self.job.long and self.forecast is not None and self.done < self.wanted

    def _end(self, _outcome: object) -> None:
        match error := self.job.outcome.exception():
            case None:
                self.forecast = self.job.outcome.result()
            case TooHeavy():
                self.refusal = Refusal("odds", _("This game is too big to forecast in the time allowed."))
            case Refusal():
                self.refusal = error.with_traceback(None)
            case _:
                _log.error("The odds could not be worked out", exc_info=error)
                self.refusal = Refusal("odds", _("The odds could not be worked out."))
        self.over.set()


_lock = Lock()
_runs: dict[str, Run] = {}
# So few requests may wait that the server always has threads left for orders.
_waiting = BoundedSemaphore(3)


def ask(access: GameAccess, asked: Asked) -> Run:
    """Starts a forecast, or finds the same one, and waits a moment for it.

    Asking again tells how far it is.
    """
    row, odds = access.row, catalogue.odds(access.row.ruleset)
    question = None
    if asked.question:
        question = find({name: name for name in odds.answers}, asked.question, _("question"), "question")
    _check_trials(asked.trials)
    entry = min(asked.at or row.head, row.head)
    who = [row.pk, fetch(DatabaseLog(row), entry).hash, asked.seat, access.stands_in(asked.seat)]
    # What a seat knows of an entry also depends on who holds it, and on whether the fog has lifted since.
    who += [access.also_holds if asked.seat == REFEREE else None, row.hides_secrets]
    key = digest(json.dumps([*who, asked.question, asked.fields, asked.trials, asked.seed], sort_keys=True))

    def job() -> Job:
        slow = odds.slow and not question
        seconds = SLOW_SECONDS if slow else LONG_SECONDS if asked.trials else USUAL_SECONDS
        work = partial(
            heavy_odds.forecast,
            DetachedScene.of(access.perspective(asked.seat).at(entry)),
            question,
            asked.fields,
            trials=asked.trials,
            seed=asked.seed,
            seconds=seconds,
        )
        return Job(work, seconds + _GRACE_SECONDS, long=slow or bool(asked.trials))

    return _run(key, job)


def ask_of_setup(ruleset: RuleSet, setup: Mapping[str, Any], players: int, trials: int) -> Run:
    """As `ask`, for a setup that sample players are to fill."""
    _check_trials(trials)
    work = partial(heavy_odds.of_setup, ruleset, setup, players, trials=trials, seconds=SLOW_SECONDS)
    key = digest(json.dumps([ruleset.id, setup, players, trials]))
    return _run(key, lambda: Job(work, SLOW_SECONDS + _GRACE_SECONDS, long=True))


def ask_of_battle(encounter: Encounter, trials: int | None = None) -> Run:
    """As `ask`, for a campaign's battle that is not opened. Refuses one that could not be."""
    _check_trials(trials)
    seconds = LONG_SECONDS if trials else USUAL_SECONDS
    work = partial(heavy_odds.of_battle, encounter, trials=trials, seconds=seconds)
    key = digest(json.dumps([fielding_of(encounter).fingerprint, trials]))
    return _run(key, lambda: Job(work, seconds + _GRACE_SECONDS, long=bool(trials)))


def _check_trials(trials: int | None) -> None:
    if trials is not None and not 1 <= trials <= MOST_TRIALS:
        raise Refusal("odds", _("The server simulates from 1 to {most} trials.", most=MOST_TRIALS), "trials")


def _run(key: str, job: Callable[[], Job]) -> Run:
    if (run := _runs.get(key)) is None or isinstance(run.refusal, Busy):
        run = _start(key, Run(job()))
    if not run.over.is_set() and key in _runs and _waiting.acquire(blocking=False):
        run.over.wait(_PATIENCE_SECONDS)
        _waiting.release()
    return run


def _start(key: str, new: Run) -> Run:
    """Submits a run, unless the same one exists. One that the pool refuses or drops is not remembered."""
    with _lock:
        if (run := _runs.get(key)) and not isinstance(run.refusal, Busy):
            return run
        for old, run in list(_runs.items()):
            # A visitor's latest question takes the place of their earlier one that still waits.
            if (run.job.owner, run.job.long) == (new.job.owner, new.job.long) and pool.withdraw(run.job):
                del _runs[old]
        with suppress(Busy):
            pool.submit(new.job)
            _runs[key] = new
        for old in [old for old, run in _runs.items() if run.over.is_set()][:-_MOST_REMEMBERED]:
            del _runs[old]
    return new
