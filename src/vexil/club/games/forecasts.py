"""Works odds out beside the requests, never within a game's transaction: bounded, queued and remembered."""

from __future__ import annotations

import json
import logging
from collections import OrderedDict, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from threading import BoundedSemaphore, Event, Lock, Thread
from time import monotonic
from typing import Any

from django.db import connections

from vexil import catalogue
from vexil.kernel import Effort, Forecast, Refusal, _, find
from vexil.kernel.recording.log import digest, fetch

from .permissions import GameAccess
from .storage import DatabaseLog

MOST_TRIALS = 1_000_000
# A run that reaches its limit answers with the trials that it has done.
USUAL_SECONDS, LONG_SECONDS = 5, 30
_PATIENCE_SECONDS = 1.5
_MOST_QUEUED, _MOST_REMEMBERED = 8, 100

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


@dataclass(eq=False)
class Run:
    key: str
    # Dropped once it is done, since it holds a whole position.
    work: Callable[[Run], Forecast] | None
    done: int = 0
    wanted: int = 0
    forecast: Forecast | None = None
    refusal: Refusal | None = None
    over: Event = field(default_factory=Event)

    def tell(self, done: int, wanted: int) -> None:
        self.done, self.wanted = done, wanted


_lock = Lock()
_runs: OrderedDict[str, Run] = OrderedDict()
# So few requests may wait that the server always has threads left for orders.
_waiting = BoundedSemaphore(3)


class _Lane:
    """Does one run at a time, the latest first, in a thread that lasts only while there is work."""

    def __init__(self) -> None:
        self._queue: deque[Run] = deque()
        self._busy = False

    def add(self, run: Run) -> None:
        """Under the lock. The oldest run gives way; whoever still wants it will ask again."""
        self._queue.append(run)
        if len(self._queue) > _MOST_QUEUED:
            _runs.pop(self._queue.popleft().key, None)
        if not self._busy:
            self._busy = True
            Thread(target=self._drain, name="odds", daemon=True).start()

    def _drain(self) -> None:
        while run := self._next():
            assert run.work
            try:
                run.forecast = run.work(run)
            except Refusal as refusal:
                run.refusal = Refusal(refusal.rule, refusal.message, *refusal.place)
            except Exception:
                _log.exception("The odds could not be worked out")
                run.refusal = Refusal("odds", _("The odds could not be worked out."))
            connections.close_all()
            run.work = None
            run.over.set()

    def _next(self) -> Run | None:
        with _lock:
            self._busy = bool(self._queue)
            return self._queue.pop() if self._queue else None


# A long run never keeps a usual one waiting.
_usual, _long = _Lane(), _Lane()


def ask(access: GameAccess, asked: Asked) -> Run:
    """Waits a moment for the answer. If the run is not over by then, asking again tells how far it is."""
    row, odds = access.row, catalogue.odds(access.row.ruleset)
    if asked.question:
        find(odds.answers, asked.question, _("question"), "question")
    if asked.trials is not None and not 1 <= asked.trials <= MOST_TRIALS:
        raise Refusal("odds", _("The server simulates from 1 to {most} trials.", most=MOST_TRIALS), "trials")
    entry = min(asked.at or row.head, row.head)
    who = [row.pk, fetch(DatabaseLog(row), entry).hash, asked.seat, access.stands_in(asked.seat)]
    key = digest(json.dumps([*who, asked.question, asked.fields, asked.trials, asked.seed], sort_keys=True))
    seconds, lane = (LONG_SECONDS, _long) if asked.trials else (USUAL_SECONDS, _usual)

    with _lock:
        run = _runs.get(key)
    if run is None:
        # Of its own, since the thread outlives the request and its copy of the game.
        perspective = replace(access, _game=None).perspective(asked.seat).at(entry)
        # Built here, so that the thread needs no database to replay an earlier entry.
        _scene = perspective.scene

        def work(run: Run) -> Forecast:
            limit = monotonic() + seconds
            effort = Effort(
                asked.trials, asked.seed, progress=run.tell, out_of_time=lambda: monotonic() > limit
            )
            return perspective.forecast(odds, effort, asked.question or None, asked.fields)

        run = _start(Run(key, work), lane)
    if not run.over.is_set() and _waiting.acquire(blocking=False):
        run.over.wait(_PATIENCE_SECONDS)
        _waiting.release()
    return run


def _start(new: Run, lane: _Lane) -> Run:
    with _lock:
        run = _runs.setdefault(new.key, new)
        if run is new:
            lane.add(run)
        over = [key for key, each in _runs.items() if each.over.is_set()]
        for key in over[: max(len(over) - _MOST_REMEMBERED, 0)]:
            del _runs[key]
    return run
