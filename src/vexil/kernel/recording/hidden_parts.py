"""What an entry of a game with secrets keeps out of its line: the whole, and what each side is told.

The line holds what a spectator is told, and the hash of each part. docs/log.md states the format.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import msgspec

from ..inputs.model import REFEREE
from .dice import Roll
from .log import Entry, RawEntry, Touch, digest

# How the line of a part starts, in a log file.
PART_START = '{"opens":'


class HiddenPart(msgspec.Struct, kw_only=True, omit_defaults=True, gc=False):
    """An entry as it truly is or, with `seats`, as those seats are told it."""

    # The entry's number.
    opens: int
    salt: str
    seats: list[str] | None = None
    do: str
    fields: dict[str, Any] = {}
    say: str | None = None
    touches: list[Touch] = []
    relies: list[Touch] = []
    # The hidden dice, in the whole alone. With no `link` they were rolled by hand.
    link: str | None = None
    rolls: list[Roll] = []
    # A number stands for that event of the entry's line, from 0.
    events: list[int | dict[str, Any]]

    def line(self) -> str:
        return _encode(self).decode()

    def laid_over(self, entry: Entry) -> Entry:
        """The entry as this part tells it."""
        return msgspec.structs.replace(
            entry,
            do=self.do,
            fields=self.fields,
            say=self.say,
            touches=self.touches,
            relies=self.relies,
            events=[entry.events[each] if isinstance(each, int) else each for each in self.events],
            hidden=None,
        )


_encode = msgspec.json.Encoder(enc_hook=Roll.model_dump).encode
read_part = msgspec.json.Decoder(HiddenPart, dec_hook=lambda _kind, roll: Roll.model_validate(roll)).decode


def _parts_for(stored: RawEntry, seats: Collection[str]) -> list[str]:
    """The lines of the parts that these seats may read. The referee reads them all, the whole first."""
    if stored.hidden is None or not seats:
        return []
    parts = stored.hidden.split("\n")
    if REFEREE in seats:
        return parts
    return [part for part in parts[1:] if any(seat in seats for seat in read_part(part).seats or ())]


def told_to(stored: RawEntry, seat: str | None) -> Entry:
    """The entry as this seat is told it, or a spectator. The referee gets the whole."""
    entry = stored.read()
    if entry.hidden is None:
        return entry
    if parts := _parts_for(stored, [seat] if seat else []):
        return read_part(parts[0]).laid_over(entry)
    if seat == REFEREE:
        raise ValueError("the entry's hidden parts are missing")
    return msgspec.structs.replace(entry, hidden=None)


def retold(stored: RawEntry, seat: str | None) -> RawEntry:
    """`told_to`, written out again. It keeps the entry's hash, which its contents then do not match."""
    if stored.hidden is None:
        return stored
    return RawEntry(_encode(told_to(stored, seat)).decode(), stored.private)


def file_lines(entries: Iterable[RawEntry], seats: Collection[str]) -> Iterator[str]:
    """A log file's lines: each entry, then those of its hidden parts that these seats may read."""
    for stored in entries:
        yield stored.line
        yield from _parts_for(stored, seats)


def hidden_rolls(stored: RawEntry) -> list[Roll]:
    return [roll for whole in _parts_for(stored, [REFEREE])[:1] for roll in read_part(whole).rolls]


def is_complete(stored: RawEntry) -> bool:
    """Whether an entry comes with all its hidden parts, in the order in which they were made."""
    promised = stored.read().hidden
    hashes = [promised.whole, *promised.sides] if promised else []
    return list(map(digest, _parts_for(stored, [REFEREE]))) == hashes


def entries_in(lines: Iterable[str]) -> Iterator[RawEntry]:
    """The reverse of `file_lines`."""
    line: str | None = None
    parts: list[str] = []
    for each in lines:
        if line is not None and each.startswith(PART_START):
            parts.append(each)
            # No entry has that many sides, and an endless file must not fill the memory.
            if len(parts) * 64 < len(line):
                continue
            each = ""
        if line is not None:
            yield RawEntry(line, None, "\n".join(parts) or None)
        line, parts = each, []
    if line is not None:
        yield RawEntry(line, None, "\n".join(parts) or None)
