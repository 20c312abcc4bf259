"""Reads a log's entries, and tells which of them still stand after its undos and rewinds."""

from __future__ import annotations

from collections.abc import Sequence

from ..inputs.refusal import UnreadableLog
from ..text.phrases import _
from .kernel_state import Rewound, Undone
from .log import FORMAT, NOT_AN_ENTRY, Entry, Log

# The orders that void earlier entries, each with the event by which it does so.
GOING_BACK = {"undo": Undone.event, "rewind": Rewound.event}


def goes_back(entry: Entry) -> bool:
    first = entry.events[0].get("event") if entry.do in GOING_BACK and entry.events else None
    return first is not None and first == GOING_BACK[entry.do]


def voids(entry: Entry, earlier: int) -> bool:
    """Whether this entry undoes or rewinds that earlier one, or one before it."""
    if not goes_back(entry):
        return False
    event = entry.events[0]
    return bool(event["to"] < earlier if "to" in event else event["entry"] <= earlier)


def leads_nowhere(entry: Entry) -> bool:
    """An undo or a rewind that names no earlier entry. A replay would never get past it."""
    if not goes_back(entry):
        return False
    named = [entry.events[0][key] for key in ("entry", "to") if key in entry.events[0]]
    return len(named) != 1 or not isinstance(named[0], int) or not 1 <= named[0] < entry.number


def standing_entries(entries: Sequence[Entry]) -> set[int]:
    """Walks back from the end, since a rewind may lead into a stretch that an earlier one voided."""
    standing, undone = set(), set()
    first, number = (entries[0].number, entries[-1].number) if entries else (1, 0)
    while number >= first:
        entry = entries[number - first]
        if number not in undone:
            standing.add(number)
        number -= 1
        if goes_back(entry):
            undone.add(entry.events[0].get("entry"))
            number = entry.events[0].get("to", number)
    return standing


def read_entries(log: Log, first: int, last: int) -> list[Entry]:
    entries = []
    for number, stored in enumerate(log.between(first, last), first):
        try:
            entry = stored.read()
        except NOT_AN_ENTRY:
            raise (newer(number) if stored.newer else damaged(number)) from None
        if entry.format[0] > FORMAT:
            raise newer(number)
        if entry.number != number or (entry.do in GOING_BACK and leads_nowhere(entry)):
            raise damaged(number)
        entries.append(entry)
    return entries


def damaged(entry: int) -> UnreadableLog:
    return UnreadableLog(_("Entry {entry} of the log is damaged.", entry=entry))


def newer(entry: int) -> UnreadableLog:
    return UnreadableLog(
        _("Entry {entry} was written by a newer Vexil. Upgrade to open this game.", entry=entry)
    )
