"""Reads a pasted price list: its headings, its rows, and what was no part of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from decimal import Decimal

from vexil.kernel import name_key

from ...formulas.parser import written_roll
from .text import LEADER, NUMBER, cells_of, cleaned, joined, lines_of, plain_number, spaced_cells, turned

_PRICE_WORDS = {"cost", "costs", "price", "cout", "prix", "tarif", "costo", "prezzo"}
_MONEY = (
    r"cr[ée]dit[si]?|creds?|cr|points?|punt[io]|pts?|gold(?: crowns| pieces| coins)?|g[cp]?|po|co|mo|"
    r"ducat[si]|crowns?|coins?|(?:couronnes?|corone|pi[eè]ces?|monete|[ée]cus?)(?: d['’]oro?)?"
)
_DICE = re.compile(r"\dd\d|\bd\d", re.IGNORECASE)
_KIND_WORDS = {"kind", "type", "unit", "tipo"}
_NAME_WORDS = {"name", "item", "nom", "objet", "article", "nome", "oggetto", *_KIND_WORDS}
_TEXT_WORDS = {
    *("effect", "effects", "description", "notes", "rule", "rules"),
    *("effet", "effets", "regle", "regles", "effetto", "effetti", "descrizione", "note", "regola", "regole"),
}
_FLAGS = {"oui": "yes", "si": "yes", "vrai": "yes", "vero": "yes", "non": "no", "faux": "no", "falso": "no"}
_AMOUNT = re.compile(rf"[€£$¢]? ?({NUMBER}) ?(?:[€£$¢]|(?:{_MONEY})\.?)?", re.IGNORECASE)
_FREE = r"free|gratuite?|gratis|gratuit[oa]"
# A price, and any words for its money. Dice are kept as they are written.
_PRICE = rf"(?P<price>[€£$]?{NUMBER}|\d*d\d+(?: ?[x×+*] ?\d+)?|{_FREE})"
_UNIT = r"(?: ?[€£$¢]| ?[^\W\d][\w'’]*\.?(?: [\w'’]+){0,2})?"
_LINES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?) \({_PRICE}{_UNIT}\)(?:[ :.,–—-]+(?P<note>.*))?",
        rf"(?P<name>.+?)(?: ?[:=] ?| [-–—] |, | ){_PRICE} ?(?:{_MONEY}|[€£$¢])(?:[ :.,–—/-]+(?P<note>.*))?",
        rf"(?P<name>.+?)(?: ?[:=] ?| [-–—] ){_PRICE}{_UNIT}(?: ?[(,.:–—-] ?(?P<note>.*?)\)?)?",
        rf"{_PRICE} ?(?:{_MONEY}|[€£$¢]|(?= ?[:–—-] ))[ :.–—-]+(?P<name>.+)(?P<note>)",
        rf"(?P<name>.+?),? {_PRICE}(?: ?[€£$¢]| [^\W\d]+)?\.?(?: \((?P<note>.*)\))?",
    )
]
_MULTIPLE = re.compile(
    rf"\b(\d{{1,6}}(?:[.,]\d{{1,3}})?) ?(?:(k|thousand|mille|mila)|millions?|milion[ei])\b"
    rf"(?= ?(?:$|[\t|;)€£$]|(?:de |di )?(?:{_MONEY})\b))",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_NAME = 120


@dataclass
class PastedList:
    # One for each cell of a row, and empty where the paste gave none.
    headings: list[str] = field(default_factory=list)
    rows: dict[str, list[str]] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)


def is_price_word(heading: str) -> bool:
    first = re.split(r"[ _(]", heading.strip())[0]
    return name_key(first) in _PRICE_WORDS or bool(re.fullmatch(_MONEY, heading, re.IGNORECASE))


def pasted_list(text: str) -> PastedList:
    text = _MULTIPLE.sub(_in_digits, cleaned(text))
    cells = cells_of(text) or _typed_with_commas(text) or _from_lines(lines_of(text))
    if _is_sideways(cells):
        cells = turned(cells)
    cells = _names_first(cells)
    found = PastedList()
    has_cells = any(any(row[1:]) for row in cells)
    heading = _heading(cells)
    # A spreadsheet's sum is no row.
    names = {"total", "totale"}
    for row in cells:
        name, *rest = row
        is_new = 0 < len(name) <= _LONGEST_NAME and name_key(name) not in names
        if row == heading:
            found.headings = rest
        elif is_new and any(rest) == has_cells:
            names.add(name_key(name))
            found.rows[name] = rest
        else:
            found.left_out.append(" ".join(filter(None, row)))
    width = max(map(len, found.rows.values()), default=0)
    found.headings = (found.headings + [""] * width)[:width]
    if width:
        columns = [column_text(column) for column in turned(list(found.rows.values()))]
        found.rows = dict(zip(found.rows, turned(columns), strict=True))
    return found


def _in_digits(multiple: re.Match[str]) -> str:
    """1.2k is 1200."""
    return f"{Decimal(multiple[1].replace(',', '.')) * (1000 if multiple[2] else 1_000_000):.0f}"


def column_text(cells: list[str]) -> list[str]:
    """A column's cells as the rules write them. In a column of words, "Free" and "Non" stay as they are."""
    read = list(map(_cell_text, cells))
    plain = sum(bool(re.fullmatch(rf"{NUMBER}|yes|no", cell, re.IGNORECASE)) for cell in read)
    return read if 2 * plain >= sum(map(bool, read)) else cells


def _cell_text(cell: str) -> str:
    """A cell as the rules write it: a number without its money or its thousands' marks, a flag in English."""
    if amount := _AMOUNT.fullmatch(cell):
        return plain_number(amount[1])
    if re.fullmatch(_FREE, cell, re.IGNORECASE):
        return "0"
    return "" if re.fullmatch(r"[-–—]|n/a", cell, re.IGNORECASE) else _FLAGS.get(name_key(cell), cell)


def _is_amount(cell: str) -> bool:
    return bool(re.fullmatch(NUMBER, _cell_text(cell)))


def _heading(cells: list[list[str]]) -> list[str] | None:
    """The first full row, if it has words where a later row has a number or dice, or is plainly a heading."""
    if cells and not cells[0][0] and all(cells[0][1:]):
        return cells[0]
    first, *others = [row for row in cells if row[0] and any(row[1:])] or [[""]]
    if any(map(_is_amount, first[1:])):
        return None
    named = name_key(first[0]) in _NAME_WORDS or any(
        is_price_word(word) or name_key(word) in _TEXT_WORDS for word in first[1:]
    )
    numbered = any(
        _cell_text(word) and (_is_amount(cell) or written_roll(cell)) and not _DICE.search(word)
        for row in others
        for word, cell in zip(first[1:], row[1:], strict=False)
    )
    return first if named or numbered else None


def _is_sideways(cells: list[list[str]]) -> bool:
    if len(cells) < 2 or len(cells[0]) < 2 or any(map(_is_amount, cells[0])):
        return False
    if any(map(is_price_word, cells[0][1:])):
        return False
    return any(is_price_word(row[0]) for row in cells[1:]) or all(map(_is_amount, cells[1]))


def _names_first(cells: list[list[str]]) -> list[list[str]]:
    """Moves the names to the front: those under a heading such as "Name", or those after the prices."""
    headings = [name_key(cell) in _NAME_WORDS - _KIND_WORDS for cell in cells[0]] if cells else []
    if any(headings) and name_key(cells[0][0]) not in _NAME_WORDS:
        at = headings.index(True)
        return [[*row[at : at + 1], *row[:at], *row[at + 1 :]] for row in cells]
    body = [row for row in cells if len(row) > 1 and row[1]][1:] or cells
    if body and all(len(row) > 1 and _is_amount(row[0]) and not _is_amount(row[1]) for row in body):
        return [[row[1], row[0], *row[2:]] if len(row) > 1 and row[1] else row for row in cells]
    return cells


def _typed_with_commas(text: str) -> list[list[str]] | None:
    """The cells of lines such as "Sword, 15, rare", if they all have as many parts."""
    rows = [re.split(r"[,;] ", line) for line in lines_of(text)]
    even = len(rows) > 1 and len({len(row) for row in rows}) == 1
    return rows if even and all(any(map(_is_amount, row[1:])) for row in rows[1:]) else None


def _from_lines(lines: list[str]) -> list[list[str]]:
    rows: list[list[str]] = []
    width = _columns_in(lines)
    for line in lines:
        for row in [_in_columns(line, width)] if width else _entries(line):
            unpriced = bool(rows) and len(rows[-1]) == 1 and not rows[-1][0].endswith(":")
            if unpriced and len(row) == 1 and _is_amount(row[0]):
                rows[-1].append(row[0])
            elif unpriced and len(row) > 1 and row[0][:1].islower() and not rows[-1][0].isupper():
                rows[-1] = [joined(rows[-1][0], row[0]), *row[1:]]
            else:
                rows.append(row)
    return rows


def _columns_in(lines: list[str]) -> int:
    """How many columns a heading such as "Name M WS Cost" gives to lines that end in as many numbers."""
    words = lines[0].split() if len(lines) > 1 else []
    if len(words) < 2 or any(re.search(r"\d", word) for word in words) or len(spaced_cells(lines[0])) > 1:
        return 0
    width = len(words) - 1
    ends = [line.split()[-width:] for line in lines[1:] if len(line.split()) > width]
    numbered = sum(all(re.match(r"[-+–]|\d", word) for word in end) for end in ends)
    return width if width > 1 and 2 * numbered >= len(lines) else 0


def _in_columns(line: str, width: int) -> list[str]:
    return line.rsplit(maxsplit=width) if len(line.split()) > width else [line]


def _entries(line: str) -> list[list[str]]:
    """A line's rows: one, or those of a sentence such as "Sword 15, axe 10"."""
    for separator in (r" ?; ?", r", "):
        parts = [_entry(part) for part in re.split(separator, line.rstrip(".;")) if part]
        if len(parts) > 1 and all(len(part) > 1 for part in parts):
            title, colon, name = parts[0][0].rpartition(": ")
            return [*([[f"{title}:"]] if colon else []), [name, *parts[0][1:]], *parts[1:]]
    cells = _entry(line)
    if len(cells) == 4 and re.search(LEADER, line) and list(map(_is_amount, cells)) == [False, True] * 2:
        return [cells[:2], cells[2:]]
    return [cells]


def _entry(line: str) -> list[str]:
    if len(cells := spaced_cells(line)) > 1:
        priced = re.fullmatch(rf"{_PRICE}{_UNIT}(?: \((?P<note>.*)\))?", cells[-1], re.IGNORECASE)
        if priced and len(cells) == 2:
            return [cells[0].rstrip(" :"), priced["price"], *filter(None, [priced["note"]])]
        return cells
    if _is_amount(line) or is_price_word(line) or len(line) > 4 * _LONGEST_NAME:
        return [line]
    for pattern in _LINES:
        if found := pattern.fullmatch(line):
            return [found["name"].strip(" :,"), found["price"], *filter(None, [found["note"]])]
    start, _space, last = line.rpartition(" ")
    return [start, last] if name_key(start) in _NAME_WORDS and is_price_word(last) else [line]
