"""Army lists: BattleScribe's and New Recruit's files, and text from any app. Their content tells which."""

from __future__ import annotations

import re

from vexil.kernel import _

from ..archive import MOST_UPLOAD_BYTES, is_zip
from ..documents import FileMistake, check_size, decode, reading
from .model import Roster
from .selections import read_selections
from .text import NoUnits, read_text
from .tree import from_json, from_xml, not_a_roster, only_member

__all__ = ["NoUnits", "Roster", "read_roster"]

# A pasted list's title may start with "<3" or "{WIP}".
_XML = re.compile(r"<(?:[?!]|(?:\w+:)?(?:roster|catalogue|gameSystem|dataIndex|html|svg)\b)", re.IGNORECASE)
_JSON = re.compile(r'\{\s*(?:["}]|$)')


def read_roster(content: bytes, file: str = "") -> Roster:
    with reading(file):
        check_size(content, MOST_UPLOAD_BYTES)
        text = decode(only_member(content) if is_zip(content) else content).lstrip("\ufeff")
        start = text.lstrip("\ufeff \t\n")
        if not start:
            raise FileMistake(_("The file is empty."))
        if _XML.match(start):
            return read_selections(from_xml(start, text.count("\n") - start.count("\n")))
        if _JSON.match(start):
            return read_selections(from_json(text))
        if "\0" in text or start.startswith(("%PDF", "{\\rtf")):
            raise not_a_roster()
        return read_text(text)
