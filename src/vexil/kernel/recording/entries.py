"""Reads a log's entries, and tells which of them still stand after its undos and rewinds."""

from __future__ import annotations

from collections.abc import Sequence

from ..inputs.model import REFEREE
from ..inputs.refusal import UnreadableLog
from ..text.phrases import _
from .hidden_parts import told_to
from .kernel_state import Rewound, Undone
from .log import FORMAT_WITH_SECRETS, NOT_AN_ENTRY, Entry, Log

# The orders that void earlier entries, each with the event by which it does so.
VOIDING_ORDERS = {"undo": Undone.event, "rewind": Rewound.event}


def is_undo_or_rewind(entry: Entry) -> bool:
    first = entry.events[0].get("event") if entry.do in VOIDING_ORDERS and entry.events else None
    return first is not None and first == VOIDING_ORDERS[entry.do]


def names_no_earlier_entry(entry: Entry) -> bool:
    """Whether this is an undo or a rewind that names no earlier entry. A replay would never get past it."""
    if not is_undo_or_rewind(entry):
        return False
    named = [entry.events[0][key] for key in ("entry", "to") if key in entry.events[0]]
    return len(named) != 1 or not isinstance(named[0], int) or not 1 <= named[0] < entry.number


class Trail:
    """The entries that are in force at one entry, being neither undone nor rewound.

    It finds them by walking back from there, since a rewind may lead into a stretch that an earlier one
    voided.
    """

    def __init__(self, last: int) -> None:
        # The entry that the walk has come to, and has not yet seen.
        self.next = last
        # The latest first.
        self.standing: list[Entry] = []
        # The entries from an undone order up to its undo. No checkpoint is made at one of these, since this
        # replay lacks an order that was still in force at the time.
        self.awaiting_undo: set[int] = set()
        # The undone orders that the walk has yet to pass.
        self._undone: set[int] = set()

    @property
    def last_reusable(self) -> int:
        """The latest entry whose checkpoint is of use: it comes before each undone order still to pass."""
        return min(self._undone, default=self.next + 1) - 1

    def follow(self, entries: Sequence[Entry]) -> None:
        """Walks through these entries, of which the last is `next`."""
        for entry in reversed(entries):
            number = entry.number
            if number > self.next:
                continue
            self.next = number - 1
            if number not in self._undone:
                self.standing.append(entry)
            if self._undone:
                self.awaiting_undo.add(number)
                self._undone.discard(number)
            if entry.do in VOIDING_ORDERS and is_undo_or_rewind(entry):
                event = entry.events[0]
                if "to" in event:
                    self.next = event["to"]
                    self._undone = {each for each in self._undone if each <= self.next}
                else:
                    self._undone.add(event["entry"])


def read_entries(log: Log, first: int, last: int) -> list[Entry]:
    """The entries from `first` to `last`, with what their lines hide. Raises `UnreadableLog` at a bad one."""
    entries = []
    for number, stored in enumerate(log.between(first, last), first):
        try:
            entry = stored.read()
            if commitments := entry.hidden:
                entry = told_to(stored, REFEREE)
                entry.hidden = commitments
        except (*NOT_AN_ENTRY, IndexError):
            raise (newer(number) if stored.newer else damaged(number)) from None
        if entry.format[0] > FORMAT_WITH_SECRETS:
            raise newer(number)
        if entry.number != number or (entry.do in VOIDING_ORDERS and names_no_earlier_entry(entry)):
            raise damaged(number)
        entries.append(entry)
    return entries


def damaged(entry: int) -> UnreadableLog:
    return UnreadableLog(_("Entry {entry} of the log is damaged.", entry=entry))


def newer(entry: int) -> UnreadableLog:
    return UnreadableLog(
        _("Entry {entry} was written by a newer Vexil. Upgrade to open this game.", entry=entry)
    )
