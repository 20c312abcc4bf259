"""Reads forces or places that are typed as a plain list: one a line, perhaps with a word in brackets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from vexil.kernel import Refusal, _, name_key, parse

from .models import Entry

E = TypeVar("E", bound=Entry)

_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")
_WITH_A_WORD = re.compile(r"([^(\t]+)(?:\(([^()]*)\)|\t(.*))")


def typed_names(text: str | None) -> Iterator[tuple[str, str]]:
    """Each name, with what follows it in brackets or in the next cell. A single line may use commas."""
    lines = (text or "").strip().splitlines()
    for line in re.split("[,;]", lines[0]) if len(lines) == 1 else lines:
        if item := _BULLET.sub("", line.strip(" \t,;")):
            found = _WITH_A_WORD.fullmatch(item)
            yield (found[1].strip(), (found[2] or found[3] or "").strip()) if found else (item, "")


def entries(model: type[E], rows: Iterable[dict[str, str]], others: Iterable[Entry], field: str) -> list[E]:
    """Parses the typed rows as entries. A mistake is refused at `field`, by the name on its line.

    `others` are already in the setup, so their names are taken.
    """
    made, taken = [], {name_key(each.name) for each in others}
    for row in rows:
        try:
            made.append(parse(model, row, "setup"))
        except Refusal as refusal:
            text = _("{where}: {cause}", where=row["name"][:60], cause=refusal.message)
            raise Refusal("setup", text, field) from None
        if name_key(row["name"]) in taken:
            raise Refusal("setup", _("“{key}” is given twice.", key=row["name"]), field)
        taken.add(name_key(row["name"]))
    return made
