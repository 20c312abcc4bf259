"""`vexil roster`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from vexil.formats.language import Reader
from vexil.formats.reading.documents import read_bytes
from vexil.formats.writing.render import PlainText

from .console import Language, LanguageOption, readable, show


def roster(
    file: Annotated[Path, typer.Argument(help="A BattleScribe .ros or .rosz, or New Recruit's JSON.")],
    language: LanguageOption = Language.en,
    as_json: Annotated[bool, typer.Option("--json", help="Print the list as JSON.")] = False,
) -> None:
    """Read an army list, and print its units and points."""
    from vexil.formats.reading.archive import MOST_UPLOAD_BYTES
    from vexil.formats.reading.roster import read_roster

    reader = Reader(language)
    with readable(reader):
        listed = read_roster(read_bytes(file, MOST_UPLOAD_BYTES), str(file))
    text = PlainText(reader)
    if not as_json:
        show(text.render(listed.report()))
        return
    shown = ("name", "entry", "points", "models", "role", "faction")
    units = [{key: getattr(unit, key) for key in shown} for unit in listed.units]
    warnings = [text.inline(warning) for warning in listed.warnings]
    show(json.dumps(vars(listed) | {"units": units, "warnings": warnings}))
