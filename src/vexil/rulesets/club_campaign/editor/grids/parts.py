"""What all grids have: pages of rows, and a box to paste into."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from vexil.kernel import Refusal, Wording, _, ngettext

from ...setup.limits import MOST_ROWS
from ..document import Spot
from ..form import Form
from ..pasting.text import too_many_rows
from ..places import address_of
from ..widgets import Drawn, Widget, group

_MOST_TOLD, _LONGEST_TOLD = 12, 70


class Outcome(NamedTuple):
    """What came of a paste."""

    read: int
    left_out: Sequence[str]
    # Rows that have the steps of an earlier row with other words.
    reworded: Sequence[str] = ()
    # Earlier rows that went, with their steps or their cells.
    gone: Sequence[str] = ()


# Takes the text, and whether it replaces the rows.
Paste = Callable[[str, bool], Outcome]


def check_room(rows: int) -> None:
    if rows > MOST_ROWS:
        raise too_many_rows()


def page_of(form: Form, rows: Spot, size: int) -> tuple[list[Spot], Widget | None]:
    """The rows on show, and the buttons that turn to the others."""
    entries, key = rows.entries(), f"page.{rows.id}"
    if len(entries) <= size:
        return entries, None
    starts = range(0, len(entries), size)
    # A page that is opened at a row, as for its mistake, turns to it.
    opened_at = form.address.get("at", "")
    for index, row in enumerate(entries):
        if opened_at.startswith(address_of(row.path)["at"][:-1]):
            form.address[key] = str(index // size * size)
    shown = next((start for start in starts if str(start) == form.address.get(key)), 0)
    buttons = [
        form.button(
            rows,
            f"page{start}",
            f"{start + 1}–{min(start + size, len(entries))}",
            partial(entries.__getitem__, start),
            style="small primary" if start == shown else "small",
        )
        for start in starts
    ]
    return entries[shown : shown + size], group("sentence", *buttons)


def paste_box(form: Form, spot: Spot, example: Wording, paste: Paste, *, is_blank: bool) -> Widget:
    """The box to paste rows into. It tells what came of the last paste, until the next change."""
    field, address, here = f"{spot.id}:pasted", form.address, address_of(spot.path)["at"]

    def press(replaces: bool) -> Spot:
        count, *lists = paste(form.typed(field), replaces)
        # The address holds each line after the number of its list.
        most = _MOST_TOLD // (sum(map(bool, lists)) or 1)
        told = [f"{at}{line}" for at, lines in enumerate(lists) for line in _shortened(lines, most)]
        address["pasted"] = "\n".join([here, str(count), *told])
        return spot

    where, count, *told = [*address.get("pasted", "").split("\n"), ""]
    if where != address.get("at"):
        address.pop("pasted", None)
    outcome = None
    if where == address.get("at") == here and count.isdecimal():
        outcome = ngettext("{n} row was read.", "{n} rows were read.", int(count[:6]))
    buttons = [form.button(spot, "paste", _("Add these rows"), partial(press, False), style="small primary")]
    if not is_blank:
        buttons.append(form.button(spot, "replace", _("Replace all rows"), partial(press, True)))
    context: dict[str, object] = {
        "field": field,
        "example": example,
        "open": is_blank,
        "outcome": outcome,
    }
    for at, name in enumerate(Outcome._fields[1:]):
        context[name] = [line[1:] for line in told if line.startswith(str(at))]
    return Drawn(template="club-campaign/editor-paste.html", context=context, children=buttons)


def _shortened(lines: Sequence[str], most: int) -> list[str]:
    rest = [f"… (+{len(lines) - most})"] if lines[most:] else []
    return [line[:_LONGEST_TOLD] for line in lines[:most]] + rest


def no_rows(example: Wording) -> Refusal:
    return Refusal(
        "K6", _("No row was found in this text. Write one on each line, as in “{example}”.", example=example)
    )
