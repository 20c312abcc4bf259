"""Splits text pasted from a spreadsheet into cells, and names them as a spreadsheet does.

It is internal, and stands apart because `formats` and rule sets both use it, and neither imports the other.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable
from io import StringIO
from itertools import islice

from vexil.kernel import Phrase, _

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
# Markdown rules a line under its headings, and a chat fences what is pasted.
_DECORATION = re.compile(r"[:\s]*-{3}[-:\s]*|```\w*")


def split_rows(text: str, delimiter: str, most: int | None = None) -> dict[int, list[str]]:
    """The trimmed cells of the first `most` rows that hold anything, by row number from 1."""
    text = text.lstrip("\ufeff")
    try:
        lines = csv.reader(
            StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        return _filled(lines, most)
    except csv.Error:
        # Typed by hand: a quote that never closes must not swallow the rows below it.
        return _filled((_split_line(line, delimiter) for line in re.split(r"\r\n?|\n", text)), most)


def _split_line(line: str, delimiter: str) -> list[str]:
    try:
        padless = re.sub(rf'(?<=") {{1,40}}(?={re.escape(delimiter)}|$)', "", line)
        return next(csv.reader([padless], delimiter=delimiter, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return line.split(delimiter)


def _filled(lines: Iterable[list[str]], most: int | None) -> dict[int, list[str]]:
    rows = enumerate(([typed and tidy(typed) for typed in line] for line in lines), 1)
    filled = ((number, row) for number, row in rows if not all(map(_DECORATION.fullmatch, filter(None, row))))
    return dict(islice(filled, most))


def tidy(text: str) -> str:
    return text.translate(_INVISIBLE).strip()


def letters(column: int) -> str:
    """A column's name: A for 0, AA for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def about_cell(name: str, text: str, cause: Phrase) -> Phrase:
    """A complaint that starts with the cell's name and what it holds."""
    if not text:
        return _("Cell {cell} is empty. {cause}", cell=name, cause=cause)
    return _("Cell {cell}, “{text}”: {cause}", cell=name, text=text[:40], cause=cause)
