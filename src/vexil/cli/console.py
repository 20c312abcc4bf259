"""What the commands share: their common options, their output and their exit statuses."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated, NoReturn

import typer

from vexil.formats.language import LANGUAGES, Reader
from vexil.formats.reading.documents import FileMistake
from vexil.formats.writing.render import PlainText
from vexil.kernel import Refusal, Wording

FAILED = 1
UNREADABLE = 2


class Language(StrEnum):
    en = "en"
    fr = "fr"
    it = "it"


LanguageOption = Annotated[
    Language,
    typer.Option("--lang", case_sensitive=False, envvar="VEXIL_LANG", help="The language of the report."),
]


def operator() -> Reader:
    """The `Reader` for the commands that have no `--lang`, in the language of VEXIL_LANG."""
    language = os.environ.get("VEXIL_LANG", "").lower()
    return Reader(language if language in LANGUAGES else "en")


def show(text: str, *, error: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
        # A file or a pipe loses no letter. A console that lacks "→" still gets the rest of the report.
        stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    print(text, file=stream, flush=True)


def tell(message: Wording) -> None:
    show(PlainText(operator()).inline(message))


def complain(reader: Reader, message: Wording) -> None:
    show(PlainText(reader).inline(message), error=True)


def stop(reader: Reader, message: Wording, status: int = UNREADABLE) -> NoReturn:
    complain(reader, message)
    raise typer.Exit(status)


@contextmanager
def readable(reader: Reader) -> Iterator[None]:
    """Ends the command with the place and the cause if a file or an argument cannot be read."""
    try:
        yield
    except (FileMistake, Refusal) as mistake:
        stop(reader, mistake.message)
