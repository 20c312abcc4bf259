"""Checks a log's hashes, faces and openings. It reruns no rule, so it needs no rule set."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from ..text.phrases import Phrase, _
from .dice import CheckableDice, Roll
from .entries import leads_nowhere
from .kernel_state import Opened, Sealed, Unsealed
from .log import NOT_AN_ENTRY, Entry, EntryDice, LogHead, RawEntry, digest

SHORTEST_RECEIPT = 8


@dataclass
class Verdict:
    entries: int = 0
    receipt: str = ""
    checked_rolls: int = 0
    hand_rolls: int = 0
    opened_seals: int = 0
    # The entry that the given receipt was printed for.
    receipt_entry: int | None = None
    fault: Phrase | None = None
    bad_entry: int | None = None


class _Fault(Exception):
    pass


def verify(lines: Iterable[str], receipt: str | None = None) -> Verdict:
    """`receipt` is an earlier head, or its first `SHORTEST_RECEIPT` characters or more."""
    audit = _Audit()
    verdict = audit.verdict
    receipt = receipt and receipt.strip().lower()
    for number, line in enumerate(lines, 1):
        try:
            audit.check(number, RawEntry(line))
        except _Fault as fault:
            verdict.bad_entry, verdict.fault = number, fault.args[0]
            return verdict
        if receipt and len(receipt) >= SHORTEST_RECEIPT and verdict.receipt.startswith(receipt):
            verdict.receipt_entry = number
    if verdict.entries == 0:
        verdict.bad_entry, verdict.fault = 1, _("The log is empty.")
    elif receipt and not re.fullmatch(f"[0-9a-f]{{{SHORTEST_RECEIPT},64}}", receipt):
        verdict.fault = _(
            "That is not a receipt, which is {least} to 64 characters from 0 to 9 and a to f.",
            least=SHORTEST_RECEIPT,
        )
    elif receipt and verdict.receipt_entry is None:
        verdict.fault = _(
            "No entry has that receipt: the log was cut short or rewritten, or is another game's."
        )
    return verdict


class _Audit:
    def __init__(self) -> None:
        self.verdict = Verdict()
        self._tally = LogHead()
        self._last_links: dict[str, str] = {}
        self._commitments: dict[int, tuple[str, str, str]] = {}

    def check(self, number: int, stored: RawEntry) -> None:
        if not stored.line.startswith("{"):
            raise _Fault(_("It is not an entry of a Vexil log."))
        if not stored.intact:
            raise _Fault(_("Its contents do not match its hash."))
        if stored.newer:
            raise _Fault(_("It was written by a newer Vexil."))
        try:
            entry = stored.read()
            self._check_place(number, entry)
            if number == 1:
                self._last_links = dict(entry.chains)
            self._check_dice(entry)
            self._check_seals(entry)
        except (*NOT_AN_ENTRY, LookupError, TypeError):
            raise _Fault(_("It is not an entry of a Vexil log.")) from None
        if number > 1:
            self._last_links |= entry.chains
        self._tally.count(entry, stored.hash)
        self.verdict.entries, self.verdict.receipt = number, stored.hash

    def _check_place(self, number: int, entry: Entry) -> None:
        if entry.number != number:
            raise _Fault(_("It is missing or out of place: entry {other} stands there.", other=entry.number))
        if entry.prev != self._tally.receipt:
            raise _Fault(_("It does not follow from the entry before it."))
        if self._tally.time and entry.at < self._tally.time:
            raise _Fault(_("It is dated before the entry before it."))
        if number == 1 and not (entry.chains and entry.events[0]["event"] == Opened.event):
            raise _Fault(_("It does not open a game."))
        if leads_nowhere(entry):
            raise _Fault(_("It goes back to an entry that does not come before it."))

    def _check_dice(self, entry: Entry) -> None:
        rolls = entry.dice.rolls if entry.dice else []
        for shown in _rolls_in(entry.events):
            if not 1 <= shown.throw <= len(rolls) or rolls[shown.throw - 1] != shown:
                raise _Fault(_("An event shows dice that the entry did not roll."))
        if entry.dice is None:
            return
        if entry.dice.number != self._tally.rolls + 1:
            raise _Fault(_("Its roll is out of sequence."))
        if any(not 1 <= face <= roll.sides <= 2**32 for roll in rolls for face in roll.faces):
            raise _Fault(_("A die shows a face that it does not have."))
        if entry.dice.links:
            self._check_links(entry.dice)
            self.verdict.checked_rolls += 1
        else:
            self.verdict.hand_rolls += 1

    def _check_links(self, cast: EntryDice) -> None:
        links = {who: bytes.fromhex(link) for who, link in sorted(cast.links.items())}
        if {who: sha256(link).hexdigest() for who, link in links.items()} != self._last_links:
            raise _Fault(_("Its dice link is not the next one of the published chain."))
        dice = CheckableDice(b"".join(links.values()))
        if any(face != dice.face(roll.sides) for roll in cast.rolls for face in roll.faces):
            raise _Fault(_("Its dice do not follow from their link."))
        self._last_links = {who: link.hex() for who, link in links.items()}

    def _check_seals(self, entry: Entry) -> None:
        for event in entry.events:
            if event["event"] == Sealed.event:
                if event["entry"] != entry.number:
                    raise ValueError
                self._commitments[entry.number] = event["key"], event["seat"], event["commitment"]
            elif event["event"] == Unsealed.event:
                opened = event["key"], event["seat"], digest(str(event["private"]))
                if self._commitments.get(event["entry"]) != opened:
                    raise _Fault(_("It opens a sealed order that differs from the one that was sealed."))
                self.verdict.opened_seals += 1


def _rolls_in(value: Any) -> Iterator[Roll]:
    if (
        isinstance(value, dict)
        and value.keys() == Roll.model_fields.keys()
        and isinstance(value["faces"], list)
    ):
        yield Roll.model_validate(value)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _rolls_in(inner)
