"""A game's position at one entry, and how entries are applied to it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pydantic import ValidationError

from ..inputs.model import CLOCK
from ..inputs.options import Options
from ..inputs.refusal import UnreadableLog
from ..recording.entries import damaged, newer
from ..recording.event import Event
from ..recording.kernel_state import (
    KERNEL_EVENTS,
    KernelState,
    Opened,
    OptionChanged,
    Undoable,
    Unsealed,
)
from ..recording.log import ASIDE, FORMAT_WITH_SECRETS, Entry, Private, overlap
from ..recording.stored_values import StoredReader
from ..text.phrases import _
from .ruleset import RuleSet

# Looked up once, since a pydantic class is slow to give its attributes and a replay asks at every entry.
_UNSEALED = Unsealed.event


class Position:
    """All that is known of a game after one entry: the rule set's state, and the kernel's own."""

    def __init__(self, ruleset: RuleSet, kernel_state: KernelState | None = None, state: Any = None) -> None:
        self.ruleset = ruleset
        self.kernel_state = kernel_state or KernelState()
        self.state = ruleset.state() if state is None else state
        self._options: tuple[dict[str, Any], Options] | None = None

    @property
    def table(self) -> KernelState:
        """`kernel_state`, for programs written for 0.1.0, which reach it through `Game.position`."""
        return self.kernel_state

    @property
    def options(self) -> Options:
        if self._options is None or self._options[0] is not self.kernel_state.options:
            self._options = self.kernel_state.options, _read_options(self.ruleset, self.kernel_state.options)
        return self._options[1]

    def apply(self, event: Event) -> None:
        event.apply(self.kernel_state if event.event in KERNEL_EVENTS else self.state)

    def play(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            for event in events_of(self.ruleset, entry):
                try:
                    self.apply(event)
                except (LookupError, ValueError) as error:
                    raise damaged(entry.number) from error
        # Only a seat's last order can be taken back, so what comes before all of those has no bearing.
        orders = self.ruleset.orders_by_name
        last = {entry.by: index for index, entry in enumerate(entries) if entry.do in orders}
        all_order_again = self.kernel_state.undoable.keys() <= last.keys()
        for entry in entries[min(last.values(), default=0) if all_order_again else 0 :]:
            self.track_undo(entry)

    def track_undo(self, entry: Entry) -> None:
        """Updates which orders can still be taken back, now that this entry has followed them."""
        undoable = self.kernel_state.undoable
        if entry.hidden:
            # An order may have shown its giver something, and whether it did may itself be a secret.
            self.kernel_state.had_secrets = True
            undoable.clear()
            return
        an_order = entry.do in self.ruleset.orders_by_name and entry.by != CLOCK
        if an_order:
            undoable.pop(entry.by, None)
        if undoable and entry.touches != [ASIDE]:
            since = entry.touches + entry.relies
            for seat in [seat for seat, order in undoable.items() if overlap(order.touches, since)]:
                del undoable[seat]
        if an_order and not entry.dice:
            for event in entry.events:
                if event["event"] == _UNSEALED:
                    return
            undoable[entry.by] = Undoable(entry.number, entry.touches)

    def copy(self) -> Position:
        return Position.load(self.ruleset, self.dump())

    def dump(self) -> bytes:
        return _snapshots(self.ruleset).adapter.dump_json((self.kernel_state, self.state))

    @classmethod
    def load(cls, ruleset: RuleSet, dumped: bytes) -> Position:
        return cls(ruleset, *_snapshots(ruleset).read_json(dumped))


@cache
def _snapshots(ruleset: RuleSet) -> StoredReader:
    state: Any = ruleset.state
    return StoredReader(tuple[KernelState, state])


_model_reader = cache(StoredReader)


def _read_options(ruleset: RuleSet, stored: dict[str, Any]) -> Options:
    try:
        options: Options = _model_reader(ruleset.options).read(stored)
    except ValidationError as error:
        name = ".".join(map(str, error.errors()[0]["loc"][:1]))
        text = _("This game has an option, “{name}”, that this version of its rules cannot read.", name=name)
        raise UnreadableLog(text) from None
    return options


def events_of(ruleset: RuleSet, entry: Entry) -> list[Event]:
    log_format, version = entry.format
    if log_format > FORMAT_WITH_SECRETS or version > ruleset.format:
        raise newer(entry.number)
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
    """The event with its options upgraded to the rule set's present format.

    An option may have been renamed since, or dropped, or split in several.
    """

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
    while version < ruleset.format and fields["event"] not in KERNEL_EVENTS:
        fields, version = ruleset.upgrade(fields, version), version + 1
    return _reader(ruleset, fields.pop("event"))(fields)


@cache
def _reader(ruleset: RuleSet, name: str) -> Callable[[dict[str, Any]], Event]:
    return StoredReader(KERNEL_EVENTS.get(name) or ruleset.events_by_name[name]).read
