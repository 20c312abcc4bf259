"""Reads an army list, so that a program can put its units in an order or on a shelf."""

from typing import Any

from django.http import HttpRequest
from ninja import File, Schema, UploadedFile

from vexil import catalogue
from vexil.club.heavy.pool import pool
from vexil.formats.reading.archive import MOST_UPLOAD_BYTES
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.importing import from_roster
from vexil.formats.reading.roster import read_roster
from vexil.kernel import Refusal, _

from .base import answers, api, words_for


class PastedList(Schema):
    text: str


@api.post("/army-list", response=answers(dict[str, Any]))
def read_army_list(request: HttpRequest, pasted: PastedList, ruleset: str | None = None) -> dict[str, Any]:
    """Answers as `vexil roster --json` does, and keeps nothing.

    With a `ruleset`, `records` holds the units as its orders take them, and `notes` the remarks on those.
    """
    return _read(request, pasted.text.encode(errors="replace"), "text", ruleset)


@api.post("/army-list/file", response=answers(dict[str, Any]))
def read_army_list_file(
    request: HttpRequest, file: File[UploadedFile], ruleset: str | None = None
) -> dict[str, Any]:
    """The same, from a .txt, .ros, .rosz or .json file."""
    return _read(request, file.read(MOST_UPLOAD_BYTES + 1), "file", ruleset)


def _read(request: HttpRequest, content: bytes, field: str, ruleset_id: str | None) -> dict[str, Any]:
    ruleset = catalogue.ruleset(ruleset_id) if ruleset_id else None
    worded = words_for(request, ruleset).inline
    try:
        roster = pool.run(read_roster, content)
        if ruleset is None:
            return roster.as_json(worded)
        model = next((each.model for each in ruleset.importers if each.from_roster), None)
        if model is None:
            raise FileMistake(_("A spreadsheet is wanted here, not an army builder's list."))
        loaded = from_roster(roster, ruleset, model)
    except FileMistake as mistake:
        raise Refusal("file", mistake.message, field) from None
    return roster.as_json(worded) | {"records": loaded.rows, "notes": list(map(worded, loaded.notes))}
