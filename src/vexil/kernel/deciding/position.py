"""A game's position at one entry, and how it is rebuilt from the log."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pydantic import ValidationError

from ..inputs.model import CLOCK
from ..inputs.options import Options
from ..inputs.refusal import UnreadableLog
from ..record.event import Event
from ..record.kernel_state import (
    TABLE_EVENTS,
    Opened,
    OptionChanged,
    Rewound,
    Table,
    Undoable,
    Undone,
    Unsealed,
)
from ..record.log import FORMAT, NOT_AN_ENTRY, Entry, Log, Private, overlap
from ..record.stored_values import StoredReader
from ..text.phrases import _
from .ruleset import RuleSet

# Looked up once, since a pydantic class is slow to give its attributes and a replay asks at every entry.
_UNSEALED = Unsealed.event
_GOING_BACK = {"undo": Undone.event, "rewind": Rewound.event}


class Position:
    def __init__(self, ruleset: RuleSet, table: Table | None = None, state: Any = None) -> None:
        self.ruleset = ruleset
        self.table = table or Table()
        self.state = ruleset.state() if state is None else state
        self._options: tuple[dict[str, Any], Options] | None = None

    @property
    def options(self) -> Options:
        if self._options is None or self._options[0] is not self.table.options:
            self._options = self.table.options, _read_options(self.ruleset, self.table.options)
        return self._options[1]

    def apply(self, event: Event) -> None:
        event.apply(self.table if event.event in TABLE_EVENTS else self.state)

    def play(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            for event in events_of(self.ruleset, entry):
                try:
                    self.apply(event)
                except (LookupError, ValueError) as error:
                    raise _damaged(entry.number) from error
        # Only a seat's last order can be taken back, so what comes before all of those has no bearing.
        orders = self.ruleset.orders_by_name
        last = {entry.by: index for index, entry in enumerate(entries) if entry.do in orders}
        for entry in entries[0 if self.table.undoable else min(last.values(), default=0) :]:
            self.track_undo(entry)

    def track_undo(self, entry: Entry) -> None:
        undoable = self.table.undoable
        an_order = entry.do in self.ruleset.orders_by_name and entry.by != CLOCK
        if an_order:
            undoable.pop(entry.by, None)
        if undoable:
            since = entry.touches + entry.relies
            for seat in [seat for seat, order in undoable.items() if overlap(order.touches, since)]:
                del undoable[seat]
        if an_order and not entry.dice:
            for event in entry.events:
                if event["event"] == _UNSEALED:
                    return
            undoable[entry.by] = Undoable(entry.number, entry.touches)

    def dump(self) -> bytes:
        return _snapshots(self.ruleset).adapter.dump_json((self.table, self.state))

    @classmethod
    def load(cls, ruleset: RuleSet, dumped: bytes) -> Position:
        return cls(ruleset, *_snapshots(ruleset).read_json(dumped))

    @classmethod
    def replay(cls, ruleset: RuleSet, entries: Sequence[Entry], start: bytes | None = None) -> Position:
        """The position after these entries, which start the log or follow the dumped position `start`."""
        position = cls(ruleset) if start is None else cls.load(ruleset, start)
        if _GOING_BACK.keys() & {entry.do for entry in entries}:
            standing = _standing(entries)
            position.table.void |= {entry.number for entry in entries} - standing
            entries = [entry for entry in entries if entry.number in standing]
        position.play(entries)
        return position


@cache
def _snapshots(ruleset: RuleSet) -> StoredReader:
    state: Any = ruleset.state
    return StoredReader(tuple[Table, state])


_model_reader = cache(StoredReader)


def _read_options(ruleset: RuleSet, stored: dict[str, Any]) -> Options:
    try:
        options: Options = _model_reader(ruleset.options).read(stored)
    except ValidationError as error:
        name = ".".join(map(str, error.errors()[0]["loc"][:1]))
        text = _("This game has an option, “{name}”, that this version of its rules cannot read.", name=name)
        raise UnreadableLog(text) from None
    return options


def goes_back(entry: Entry) -> bool:
    first = entry.events[0].get("event") if entry.do in _GOING_BACK and entry.events else None
    return first is not None and first == _GOING_BACK[entry.do]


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


def _standing(entries: Sequence[Entry]) -> set[int]:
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
            raise (_newer(number) if stored.newer else _damaged(number)) from None
        if entry.format[0] > FORMAT:
            raise _newer(number)
        if entry.number != number or (entry.do in _GOING_BACK and leads_nowhere(entry)):
            raise _damaged(number)
        entries.append(entry)
    return entries


def _damaged(entry: int) -> UnreadableLog:
    return UnreadableLog(_("Entry {entry} of the log is damaged.", entry=entry))


def _newer(entry: int) -> UnreadableLog:
    return UnreadableLog(
        _("Entry {entry} was written by a newer Vexil. Upgrade to open this game.", entry=entry)
    )


def events_of(ruleset: RuleSet, entry: Entry) -> list[Event]:
    log_format, version = entry.format
    if log_format > FORMAT or version > ruleset.format:
        raise _newer(entry.number)
    events = []
    try:
        for stored in entry.events:
            event = read_event(ruleset, stored, version)
            events += _with_todays_options(ruleset, event, version) if version < ruleset.format else [event]
    except (KeyError, TypeError, ValidationError):
        raise UnreadableLog(
            _("Entry {entry} holds an event that this Vexil does not know.", entry=entry.number)
        ) from None
    return events


def _with_todays_options(ruleset: RuleSet, event: Event, version: int) -> list[Event]:
    """An option may have been renamed since, or dropped, or split in several."""

    def upgraded(options: dict[str, Any]) -> dict[str, Any]:
        for older in range(version, ruleset.format):
            options = ruleset.upgrade_options(dict(options), older)
        return options

    if isinstance(event, Opened):
        return [event.model_copy(update={"options": upgraded(event.options)})]
    if isinstance(event, OptionChanged):
        were, values = upgraded({event.name: event.was}), upgraded({event.name: event.value})
        return [OptionChanged(name=name, was=were.get(name), value=value) for name, value in values.items()]
    return [event]


def read_secret(ruleset: RuleSet, private: str) -> Event:
    """What a sealed order says, from the text that is stored beside its entry."""
    kept = Private.model_validate_json(private)
    return read_event(ruleset, kept.secret, kept.format)


def read_event(ruleset: RuleSet, stored: dict[str, Any], version: int) -> Event:
    fields = stored.copy()
    while version < ruleset.format and fields["event"] not in TABLE_EVENTS:
        fields, version = ruleset.upgrade(fields, version), version + 1
    return _reader(ruleset, fields.pop("event"))(fields)


@cache
def _reader(ruleset: RuleSet, name: str) -> Callable[[dict[str, Any]], Event]:
    return StoredReader(TABLE_EVENTS.get(name) or ruleset.events_by_name[name]).read
