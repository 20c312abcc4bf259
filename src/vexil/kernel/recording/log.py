"""The hash-linked log. docs/log.md states the format."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Any, Protocol

import msgspec

from ..inputs.model import REFEREE, Model
from .dice import Roll

FORMAT = 1
# A game is written in this one from its first secret on. No later format is known.
FORMAT_WITH_SECRETS = 2
NO_HASH = "0" * 64
_HASH_START = len('{"hash":"')
_BODY_START = len(f'{{"hash":"{NO_HASH}",')

# What an order touches, from the general to the particular: ("ship", "Lance"). Empty is the whole game.
Touch = tuple[str, ...]
# The only touch of an entry that bears on nothing in the game, not even on an order that touches all of it.
ASIDE: Touch = ("game.aside",)


class EntryDice(msgspec.Struct, kw_only=True, omit_defaults=True):
    """All the dice of one order. With no `links` they were rolled by hand."""

    number: int
    links: dict[str, str] = {}
    rolls: list[Roll]


class Commitments(msgspec.Struct, kw_only=True, omit_defaults=True):
    """The hashes of an entry's hidden parts. Their number does not depend on what they hold."""

    whole: str
    sides: list[str] = []
    # The end of a new hash chain, for the hidden rolls after this entry. The first serves its own too.
    chain: str | None = None
    # The game is over or its secrets were opened, so everybody may read every part so far.
    lifted: bool = False


class Entry(msgspec.Struct, kw_only=True, omit_defaults=True, gc=False):
    """One order and its events, as the log holds them.

    It is a msgspec struct since a replay is mostly the reading of these, which pydantic does several times
    slower. Unknown keys are ignored: one that an older Vexil can do without may be added within a format.
    """

    # Only in an entry that was read: one that is being written has no hash yet.
    hash: str = ""
    number: int
    prev: str
    # The versions of the log's format and of the rule set's events.
    format: tuple[int, int]
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    by: str
    # The players whose order this was, when the referee gave it in their place.
    instead_of: list[str] = []
    do: str
    fields: dict[str, Any] = {}
    say: str | None = None
    touches: list[Touch] = []
    relies: list[Touch] = []
    dice: EntryDice | None = None
    # The end of each contributor's new hash chain, for the rolls after this entry. The opening's
    # chain serves the opening's own rolls too.
    chains: dict[str, str] = {}
    events: list[dict[str, Any]]
    # In a game with secrets. The keys above then hold what a spectator is told.
    hidden: Commitments | None = None


class _Versioned(msgspec.Struct):
    format: Annotated[list[int], msgspec.Meta(min_length=1)]


# What reading a line that is no entry raises.
NOT_AN_ENTRY = (msgspec.DecodeError, ValueError, RecursionError)
_encode = msgspec.json.Encoder(enc_hook=Roll.model_dump).encode
_decode = msgspec.json.Decoder(Entry, dec_hook=lambda _kind, roll: Roll.model_validate(roll)).decode


class Private(Model):
    """The part of a sealed order that stays out of the log. Its hash is the commitment."""

    salt: str
    format: int
    secret: dict[str, Any]
    say: str | None = None


class RawEntry(msgspec.Struct, frozen=True, gc=False):
    """An entry as it is stored: one line of JSON, never rewritten, and what its order sealed."""

    line: str
    private: str | None = None
    # In a game with secrets, the lines of its hidden parts.
    hidden: str | None = None

    @classmethod
    def write(cls, entry: Entry, private: str | None, hidden: str | None = None) -> RawEntry:
        body = _encode(entry)
        return cls(f'{{"hash":"{sha256(body).hexdigest()}",{body[1:].decode()}', private, hidden)

    @property
    def hash(self) -> str:
        return self.line[_HASH_START : _HASH_START + len(NO_HASH)]

    @property
    def intact(self) -> bool:
        return self.line[:_BODY_START] == f'{{"hash":"{digest("{" + self.line[_BODY_START:])}",'

    @property
    def newer(self) -> bool:
        """Whether a later format of the log wrote it, whatever else that format has changed."""
        try:
            return msgspec.json.decode(self.line, type=_Versioned).format[0] > FORMAT_WITH_SECRETS
        except NOT_AN_ENTRY:
            return False

    def read(self) -> Entry:
        return _decode(self.line)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def overlap(these: Iterable[Touch], those: list[Touch]) -> bool:
    """Whether a touch in one list is the same as, or covers, a touch in the other."""
    for this in these:
        for that in those:
            if this == that or this[: len(that)] == that[: len(this)]:
                return True
    return False


class Log(Protocol):
    """Where a game's entries are kept. They are numbered from 1."""

    def __len__(self) -> int: ...

    def between(self, first: int, last: int) -> Iterable[RawEntry]:
        """The entries from `first` to `last`, both included."""

    def append(self, stored: RawEntry) -> None: ...


class MemoryLog(list[RawEntry]):
    def between(self, first: int, last: int) -> Iterable[RawEntry]:
        return self[first - 1 : last]


def fetch(log: Log, number: int) -> RawEntry:
    return next(iter(log.between(number, number)))


class LogHead(msgspec.Struct):
    """The log's head: its latest entry, and the rolls and dice chains used. A rewind never resets it."""

    head: int = 0
    receipt: str = NO_HASH
    time: datetime | None = None
    rolls: int = 0
    chain: int = 1
    links_spent: int = 0
    # The chain of the hidden rolls, or 0 if the game never had a secret. Each entry after `hidden_since`
    # takes one link of it, whether it rolls or not.
    hidden_chain: int = 0
    hidden_since: int = 0
    lifted: bool = False

    @property
    def hides_secrets(self) -> bool:
        return bool(self.hidden_chain) and not self.lifted

    def knows_as(self, seat: str | None) -> str | None:
        """The seat whose knowledge this one has: its own, or the referee's once all secrets are open."""
        return REFEREE if self.lifted else seat

    def count(self, entry: Entry, receipt: str) -> None:
        self.head, self.receipt, self.time = entry.number, receipt, entry.at
        if entry.dice:
            self.rolls = entry.dice.number
            self.links_spent += bool(entry.dice.links)
        if entry.chains and entry.number > 1:
            self.chain += 1
            self.links_spent = 0
        if entry.hidden:
            self.lifted = entry.hidden.lifted
            if entry.hidden.chain:
                self.hidden_since = entry.number if self.hidden_chain else entry.number - 1
                self.hidden_chain += 1
