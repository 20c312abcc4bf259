"""One process that does heavy work: how the server drives it, and the loop that it runs.

They exchange pickles over its standard input and output. It has no database, no secret key and no setting.
"""

from __future__ import annotations

import logging
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from io import BytesIO
from queue import SimpleQueue
from threading import Thread, Timer
from typing import IO, Any, Protocol

from vexil import catalogue
from vexil.kernel import Refusal, RuleSet, _

MOST_MEMORY_BYTES = 1_000_000_000
# Beside a busy program it gets about a third of a core. At 15 it would get 3%, and an upload would time out.
_NICENESS = 3

Work = Callable[[], Any]


class Progress(Protocol):
    """Work tells it how much it has done and how much there is, perhaps with its result so far."""

    def __call__(self, done: int, wanted: int, so_far: object = None) -> None: ...


progress: ContextVar[Progress] = ContextVar("progress")


class TooHeavy(Refusal):
    def __init__(self) -> None:
        super().__init__("heavy", _("This needs more time or memory than the server gives one task."))


class NotPortable(Exception):
    """The work or its result cannot be pickled, as a class that a rule set makes on the fly cannot."""


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, RuleSet) and catalogue.installed(value.id):
            return catalogue.ruleset, (value.id,)
        return NotImplemented


def _packed(value: object) -> bytes:
    try:
        _Pickler(file := BytesIO()).dump(value)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise NotPortable(str(error)) from None
    return file.getvalue()


def _unpacked(content: bytes) -> Any:
    try:
        return pickle.loads(content)
    except (AttributeError, ImportError, TypeError) as error:
        raise NotPortable(str(error)) from None


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


class Process:
    """A child process for heavy work.

    It starts afresh, not by a fork, so it holds nothing of the server's and works on every system.
    """

    def __init__(self) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("VEXIL_")}
        environment |= {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def run(self, work: Work, seconds: float, tell: Progress) -> Any:
        """Returns or raises what the work does. Past its time or its memory, the process is ended."""
        assert self._child.stdin and self._child.stdout
        packed = _packed(work)
        limit = Timer(seconds, self._child.kill)
        limit.daemon = True
        limit.start()
        try:
            _send(self._child.stdin, packed)
            while (message := pickle.load(self._child.stdout))[0] == "progress":
                tell(*message[1])
        except (OSError, EOFError, pickle.UnpicklingError):
            self.end()
            raise TooHeavy from None
        finally:
            limit.cancel()
        outcome, content, trace = message
        value = _unpacked(content)
        if outcome == "returned":
            return value
        value.add_note(trace)
        raise value

    def end(self) -> None:
        # Leaving the block closes the pipes, and waits for the process.
        with suppress(OSError), self._child:
            self._child.kill()


def serve() -> None:
    """The process's own loop."""
    # Ctrl-C reaches the whole group, and the server ends this process by closing its input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # What a library prints must not get among the answers.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    inbox: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(inbox,), daemon=True).start()
    _limit_self()
    logging.disable(logging.WARNING)
    progress.set(lambda done, wanted, so_far=None: _send(answers, ("progress", (done, wanted, so_far))))
    with suppress(MemoryError, BrokenPipeError):
        while True:
            _send(answers, _answer(inbox.get()))
    os._exit(1)


def _listen(inbox: SimpleQueue[bytes]) -> None:
    """Queues the server's messages, and ends the process when its input closes.

    It runs in a thread, so that work in hand does not outlive a server that was killed.
    """
    try:
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _limit_self() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        # macOS may refuse it, and so may a host whose own limit is lower.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _answer(packed: bytes) -> tuple[str, bytes, str]:
    try:
        return "returned", _packed(_unpacked(packed)()), ""
    except MemoryError:
        raise
    except Exception as error:
        try:
            return "raised", _packed(error), traceback.format_exc()
        except NotPortable as unfit:
            return "raised", _packed(unfit), ""
