"""What a cell's text means in its column, and the text that means a value."""

from __future__ import annotations

import json
import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from typing import Any

from vexil.kernel import Ask, Invalid, Phrase, Wording, _
from vexil.kernel.inputs import prompts as asks

from ..documents import FileMistake, read_document
from .cells import Cell
from .columns import Column, key, keys, nearest

_YES = keys("yes, y, true, x, 1, oui, o, vrai, sì, s, vero")
_NO = keys("no, n, false, 0, non, faux, falso")
_TICKS = ("✓", "✔", "☑")
_NOTHING = ("-", "–", "—", "/", "n/a", "N/A")
_UNIT = re.compile(r"(?<=\d)(?:pts?\.?|points?|punti|cr\.?|cr[eé]dit[si]?|[€$£])$|^[€$£]", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?", re.ASCII)
_NUMBER = re.compile(r"[+-]?(?:\d{1,18}(?:[.,]\d{0,18})?|[.,]\d{1,18})(?:e[+-]?\d{1,2})?", re.ASCII | re.I)


def read_value(column: Column, cell: Cell, notes: list[Phrase]) -> Any:
    """The value that a cell means in its column. None leaves the field to its default."""
    ask, text = column.ask, cell.text
    if isinstance(ask, asks.Text):
        return None if text in _NOTHING and not ask.required else text
    if text in _NOTHING:
        return column.values.get("none")
    match ask:
        case asks.Number():
            return _number(text, ask.whole, cell, notes)
        case asks.Flag() if text in _TICKS or key(text) in _YES | _NO:
            return key(text) not in _NO
        case asks.Flag():
            raise Invalid(_("Yes or no is wanted."))
        case asks.Choice():
            return _choice(column, text)
        case asks.Subset():
            return [_choice(column, item) for item in _items(text)]
    return _read_several(ask, cell, notes)


def _choice(column: Column, text: str) -> object:
    if key(text) in column.values:
        return column.values[key(text)]
    labels = {pick.value: pick.label for pick in getattr(column.ask, "picks", ())}
    complaint = _("One of these is wanted: {allowed}.", allowed=list(labels.values()))
    raise Invalid(did_you_mean(complaint, labels.get(nearest(text, column.values))))


def did_you_mean(complaint: Phrase, name: Wording | None) -> Phrase:
    return _("{complaint} Did you mean “{name}”?", complaint=complaint, name=name) if name else complaint


def amount(cell: Cell) -> int | None:
    """The whole number in a cell of any column, if it holds one."""
    try:
        return int(_number(cell.text, True, cell, []))
    except Invalid:
        # "2.000" is unclear in a record, and hardly so in a sum.
        return int(re.sub("[.,]", "", cell.text)) if re.fullmatch(r"[0-9]{1,3}[.,]000", cell.text) else None


def is_unticked(cell: Cell) -> bool:
    return key(cell.text) in _NO


def _number(typed: str, whole: bool, cell: Cell, notes: list[Phrase]) -> int | float:
    text = re.sub(
        r"(?<=\d)[\s'’](?=\d{3}(?!\d))|(?<!\d)\s|\s(?!\d)", "", unicodedata.normalize("NFKC", typed[:60])
    )
    text = _UNIT.sub("", text).replace("−", "-").replace("–", "-")
    if not cell.numeric and (grouped := _GROUPED.fullmatch(text)):
        ungrouped = text.replace(grouped[1], "")
        if len(re.findall("[.,]", text)) == 1:
            small = text.rstrip("0").rstrip(".,")
            # As a whole number, "1.500" can only be 1500, but "1.000" may be 1000 or 1.
            if not whole or text.endswith("000"):
                small += "0" if small == text else ""
                raise Invalid(
                    _("This may be {large} or {small}. Write one of these.", large=ungrouped, small=small)
                )
            notes.append(cell.about(_("It is read as {number}.", number=ungrouped)))
        text = ungrouped
    if not _NUMBER.fullmatch(text):
        raise Invalid(_("A whole number is wanted.") if whole else _("A number is wanted."))
    number = Decimal(text.replace(",", "."))
    if number == int(number):
        return int(number)
    if whole:
        raise Invalid(_("A whole number is wanted."))
    return float(number)


def _items(text: str) -> list[str]:
    # A comma with no space after it may be a decimal one.
    return [item.strip() for item in re.split(r"[;\n]|,(?!\d)", text) if item.strip()]


def _read_several(ask: Ask, cell: Cell, notes: list[Phrase]) -> Any:
    """Reads a list, `a; b`, or pairs, `a: 2; b: 0.5`. Anything harder is written as in a game file."""
    if cell.text.startswith(("[", "{")) or not isinstance(ask, asks.Rows | asks.Pairs):
        try:
            return read_document(cell.text.encode(errors="replace")).data
        except FileMistake as mistake:
            raise Invalid(mistake.cause) from None
    if isinstance(ask, asks.Rows):
        return _items(cell.text)
    pairs: dict[str, Any] = {}
    for item in _items(cell.text):
        name, _colon, value = (part.strip() for part in re.sub(r"=| [x×](?= ?\d)", ":", item).rpartition(":"))
        if not name or name in pairs:
            raise Invalid(_("Different names, each with its value, are wanted: “first: 2; second: 3”."))
        is_number = isinstance(ask.value, asks.Number)
        pairs[name] = _number(value.lstrip("x×"), False, cell, notes) if is_number else value
    return pairs


def write_several(ask: Ask, value: Any) -> str:
    """A list or pairs as a cell's text: the short form if it reads back the same, or else JSON."""
    items = [f"{name}: {each}" for name, each in value.items()] if isinstance(value, dict) else value
    if isinstance(items, list):
        short = "; ".join(map(str, items))
        with suppress(Invalid):
            if (
                isinstance(ask, asks.Subset)
                or not items
                or _read_several(ask, Cell(1, 0, short), []) == value
            ):
                return short
    return json.dumps(value, ensure_ascii=False)
