"""`vexil roster`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from vexil.formats.language import Reader
from vexil.formats.reading.documents import read_bytes
from vexil.formats.writing.render import PlainText
from vexil.kernel import _

from .console import Language, LanguageOption, readable, show


def roster(
    file: Annotated[
        Path,
        typer.Argument(help="A list as text, a .ros, a .rosz or New Recruit's JSON. `-` is standard input."),
    ] = Path("-"),
    language: LanguageOption = Language.en,
    as_json: Annotated[bool, typer.Option("--json", help="Print the list as JSON.")] = False,
) -> None:
    """Read an army list, and print its units and points."""
    from vexil.formats.reading.archive import MOST_UPLOAD_BYTES
    from vexil.formats.reading.roster import read_roster

    reader = Reader(language)
    text = PlainText(reader)
    with readable(reader):
        if file == Path("-"):
            if sys.stdin.isatty():
                typer.echo(text.inline(_("Paste the list, then press Ctrl+D.")), err=True)
            listed = read_roster(sys.stdin.buffer.read(MOST_UPLOAD_BYTES + 1))
        else:
            listed = read_roster(read_bytes(file, MOST_UPLOAD_BYTES), str(file))
    show(json.dumps(listed.as_json(text.inline)) if as_json else text.render(listed.report()))
