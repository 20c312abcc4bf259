"""A force's statement: every change to one of its numbers, with its cause.

It is kept as pages of JSON lines, of which all but the last are packed: a snapshot is read at every request,
and few requests read a statement.
"""

from __future__ import annotations

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator

import msgspec

from ..state import Force, Privy, Stored
from .base import Cause

_LONGEST_OPEN_PAGE = 2000


class Movement(msgspec.Struct, array_like=True, omit_defaults=True, frozen=True):
    """One line of a statement: a change to one of a force's numbers."""

    # The value's name.
    name: str
    round: int
    was: Stored
    value: Stored
    cause: Cause
    memo: list[str]
    privy: Privy | None = None
    # The index of the referee's reason, in the force's `reasons`.
    reason: int | None = None


_DECODER = msgspec.json.Decoder(Movement)


def reason_for(force: Force, movement: Movement) -> str | None:
    return None if movement.reason is None else force.reasons[movement.reason]


def write_down(force: Force, movement: Movement, reason: str | None = None) -> None:
    """Adds a line to the force's statement."""
    if reason:
        if force.reasons[-1:] != [reason]:
            force.reasons.append(reason)
        movement = msgspec.structs.replace(movement, reason=len(force.reasons) - 1)
    page = force.statement_page + msgspec.json.encode(movement).decode() + "\n"
    if len(page) > _LONGEST_OPEN_PAGE:
        force.statement.append(b64encode(zlib.compress(page.encode(), 1)).decode())
        page = ""
    force.statement_page = page


def movements(force: Force) -> Iterator[Movement]:
    """The lines of a force's statement, the oldest first."""
    for packed in force.statement:
        yield from _DECODER.decode_lines(zlib.decompress(b64decode(packed)))
    yield from _DECODER.decode_lines(force.statement_page)
