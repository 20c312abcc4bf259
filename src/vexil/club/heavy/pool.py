"""The one queue for heavy work: bounded, with a fair share for each visitor.

Libraries' pools serve first come, first served, and cannot tell a task's progress.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from threading import Condition, Thread
from typing import Any, ParamSpec, TypeVar

from vexil.kernel import Refusal, _

from .process import NotPortable, Process, Work, progress

# A visitor has one usual job running at most, and all visitors one long job, so one never holds all three.
PROCESSES = 3
# Running or waiting. Each may keep one of the server's threads waiting too.
MOST_JOBS, MOST_JOBS_OF_A_VISITOR = 10, 4
SECONDS = 60
_QUEUE_SECONDS = 20
_IDLE_SECONDS = 300
_MOST_REMEMBERED_BYTES = 48_000_000

P = ParamSpec("P")
T = TypeVar("T")
# Whose request this thread serves. The server's own work counts as one more visitor.
visitor: ContextVar[str] = ContextVar("visitor", default="server")


class Busy(Refusal):
    def __init__(self) -> None:
        text = _("The server is busy. Try again in a moment, and choose your file again if you sent one.")
        super().__init__("busy", text)


@dataclass(eq=False)
class Job:
    # Dropped once it is done, since it may hold a whole file.
    work: Work | None
    seconds: float = SECONDS
    # It is expected to use all its time.
    long: bool = False
    owner: str = field(default_factory=visitor.get)
    outcome: Future[Any] = field(default_factory=Future)
    done: int = 0
    wanted: int = 0
    so_far: Any = None

    def tell(self, done: int, wanted: int, so_far: object = None) -> None:
        self.done, self.wanted, self.so_far = done, wanted, so_far or self.so_far


class Pool:
    """Runs jobs in a few processes, each driven by a thread.

    A process starts with its first job and ends when long idle. Unless the pool is `isolated`, as a server's
    is, the threads do the work themselves, with no limit of time or memory.
    """

    def __init__(self, *, isolated: bool = False) -> None:
        self.isolated = isolated
        self._changed = Condition()
        self._waiting: list[Job] = []
        self._running: list[Job] = []
        self._threads = 0
        self._idle: list[Process] = []
        self._remembered: OrderedDict[Hashable, bytes] = OrderedDict()

    def submit(self, job: Job) -> None:
        """Queues a job. Raises `Busy` at once if the pool, or the visitor's share of it, is full."""
        with self._changed:
            jobs = self._waiting + self._running
            own = sum(each.owner == job.owner for each in jobs)
            if len(jobs) >= MOST_JOBS or own >= MOST_JOBS_OF_A_VISITOR:
                raise Busy
            self._waiting.append(job)
            if self._threads < min(len(jobs) + 1, PROCESSES):
                self._threads += 1
                Thread(target=self._serve, name="heavy", daemon=True).start()
            self._changed.notify_all()

    def withdraw(self, job: Job) -> bool:
        """Takes a job out of the queue. False if it has already started."""
        with self._changed:
            if waits := job in self._waiting:
                self._waiting.remove(job)
            return waits

    def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs the function in the pool, and waits for its result. Its module must import without Django."""
        result: T = self.finish(Job(partial(function, *args, **kwargs)))
        return result

    def finish(self, job: Job) -> Any:
        """Queues a job and waits for its result. Raises `Busy` if it does not start in time."""
        self.submit(job)
        if not wait([job.outcome], _QUEUE_SECONDS).done and self.withdraw(job):
            raise Busy
        return job.outcome.result()

    def remembering(self, key: Hashable, work: Callable[[], bytes]) -> bytes:
        """As `run`, for a picture that the key decides wholly. The latest ones are made only once."""
        with self._changed:
            content = self._remembered.get(key)
        if content is None:
            content = self.run(work)
        with self._changed:
            self._remembered[key] = content
            self._remembered.move_to_end(key)
            while sum(map(len, self._remembered.values())) > _MOST_REMEMBERED_BYTES:
                self._remembered.popitem(last=False)
        return content

    def close(self) -> None:
        """Ends the idle processes. A later job starts a new one."""
        with self._changed:
            while self._idle:
                self._idle.pop().end()

    def _next(self) -> Job | None:
        """The first waiting job that may start. At most one long job runs, and one usual job a visitor."""
        taken = {None if each.long else each.owner for each in self._running}
        return next(
            (each for each in self._waiting if (None if each.long else each.owner) not in taken), None
        )

    def _serve(self) -> None:
        while self._serve_one():
            pass

    def _serve_one(self) -> bool:
        with self._changed:
            if (job := self._changed.wait_for(self._next, _IDLE_SECONDS)) is None:
                self._threads -= 1
                if len(self._idle) + len(self._running) > self._threads:
                    self._idle.pop(0).end()
                return False
            self._waiting.remove(job)
            self._running.append(job)
        try:
            settle = partial(job.outcome.set_result, self._do(job))
        # A panic in a library written in Rust is no `Exception`.
        except BaseException as error:
            settle = partial(job.outcome.set_exception, error)
        with self._changed:
            job.work = None
            self._running.remove(job)
            # Its owner's other jobs go behind everybody else's.
            self._waiting.sort(key=lambda each: each.owner == job.owner)
            self._changed.notify_all()
        settle()
        return True

    def _do(self, job: Job) -> Any:
        assert job.work
        if self.isolated:
            process = self._process()
            try:
                with suppress(NotPortable):
                    return process.run(job.work, job.seconds, job.tell)
            finally:
                with self._changed:
                    self._idle.append(process)
        progress.set(job.tell)
        return job.work()

    def _process(self) -> Process:
        with self._changed:
            while self._idle:
                if (process := self._idle.pop()).alive:
                    return process
                process.end()
        try:
            return Process()
        except OSError as error:
            # The machine has no memory, or no process, to spare.
            raise Busy from error


pool = Pool()
