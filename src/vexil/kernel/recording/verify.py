"""Checks a log's hashes, dice and opened seals. It reruns no rule, so it needs no rule set."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from ..text.phrases import Phrase, _
from .dice import CHAIN_LENGTH, HIDDEN_THROW, CheckableDice, Roll
from .entries import names_no_earlier_entry
from .hidden_parts import HiddenPart, entries_in, read_part
from .kernel_state import Opened, Sealed, Unsealed
from .log import FORMAT_WITH_SECRETS, NOT_AN_ENTRY, Entry, EntryDice, LogHead, RawEntry, digest

SHORTEST_RECEIPT = 8


@dataclass
class Verdict:
    """What `verify` checked, and the first fault that it found, if any."""

    entries: int = 0
    receipt: str = ""
    checked_rolls: int = 0
    hand_rolls: int = 0
    opened_seals: int = 0
    # In a game with secrets: the entries whose whole the log opens, those that it leaves closed, and how
    # many of the latter it opens as one side was told them.
    opened_entries: int = 0
    closed_entries: int = 0
    told_entries: int = 0
    # The entry that the given receipt was printed for.
    receipt_entry: int | None = None
    fault: Phrase | None = None
    bad_entry: int | None = None


class _Fault(Exception):
    pass


def verify(lines: Iterable[str], receipt: str | None = None) -> Verdict:
    """Checks a log file's lines and, with a `receipt`, that some entry has that hash.

    A receipt may be cut to `SHORTEST_RECEIPT` characters.
    """
    audit = _Audit()
    verdict = audit.verdict
    receipt = receipt and receipt.strip().lower()
    for number, stored in enumerate(entries_in(lines), 1):
        try:
            audit.check(number, stored)
        except _Fault as fault:
            verdict.bad_entry, verdict.fault = number, fault.args[0]
            return verdict
        if receipt and len(receipt) >= SHORTEST_RECEIPT and verdict.receipt.startswith(receipt):
            verdict.receipt_entry = number
    if verdict.entries == 0:
        verdict.bad_entry, verdict.fault = 1, _("The log is empty.")
    elif audit.withheld:
        verdict.bad_entry = audit.withheld
        verdict.fault = _("The game has ended, and yet the log does not open what this entry hides.")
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
        self._log_head = LogHead()
        self._last_links: dict[str, str] = {}
        self._commitments: dict[int, tuple[str, str, str]] = {}
        # The latest link known of the chain for hidden rolls, after its number.
        self._hidden_link = 0, ""
        self._closed: set[int] = set()

    @property
    def withheld(self) -> int | None:
        """The first entry that is still closed in the log of a game that has ended."""
        return min(self._closed, default=None) if self._log_head.lifted else None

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
            self._check_seals(self._check_hidden(entry, stored))
        except (*NOT_AN_ENTRY, LookupError, TypeError):
            raise _Fault(_("It is not an entry of a Vexil log.")) from None
        if number > 1:
            self._last_links |= entry.chains
        self._log_head.count(entry, stored.hash)
        self.verdict.entries, self.verdict.receipt = number, stored.hash

    def _check_place(self, number: int, entry: Entry) -> None:
        if entry.number != number:
            raise _Fault(_("It is missing or out of place: entry {other} stands there.", other=entry.number))
        if entry.prev != self._log_head.receipt:
            raise _Fault(_("It does not follow from the entry before it."))
        if self._log_head.time and entry.at < self._log_head.time:
            raise _Fault(_("It is dated before the entry before it."))
        if number == 1 and not (entry.chains and entry.events[0]["event"] == Opened.event):
            raise _Fault(_("It does not open a game."))
        if names_no_earlier_entry(entry):
            raise _Fault(_("It goes back to an entry that does not come before it."))

    def _check_dice(self, entry: Entry) -> None:
        _check_shown(entry, entry.events, None)
        if entry.dice is None:
            return
        if entry.dice.number != self._log_head.rolls + 1:
            raise _Fault(_("Its roll is out of sequence."))
        _check_faces(entry.dice.rolls)
        if entry.dice.links:
            self._check_links(entry.dice)
            self.verdict.checked_rolls += 1
        else:
            self.verdict.hand_rolls += 1

    def _check_links(self, dice: EntryDice) -> None:
        links = {who: bytes.fromhex(link) for who, link in sorted(dice.links.items())}
        if {who: sha256(link).hexdigest() for who, link in links.items()} != self._last_links:
            raise _Fault(_("Its dice link is not the next one of the published chain."))
        _check_faces_match_link(dice.rolls, b"".join(links.values()))
        self._last_links = {who: link.hex() for who, link in links.items()}

    def _check_hidden(self, entry: Entry, stored: RawEntry) -> Entry:
        """Checks the hidden parts that come with an entry. Gives the entry whole, if they open that."""
        hidden, is_first = entry.hidden, not self._log_head.hidden_chain
        lines = stored.hidden.split("\n") if stored.hidden else []
        if hidden is None and is_first and not lines and entry.format[0] != FORMAT_WITH_SECRETS:
            return entry
        if hidden is None or entry.format[0] != FORMAT_WITH_SECRETS or (is_first and not hidden.chain):
            raise ValueError
        promised = {hidden.whole, *hidden.sides}
        parts = {digest(line): read_part(line) for line in lines if digest(line) in promised}
        if len(parts) != len(lines) or any(part.opens != entry.number for part in parts.values()):
            raise _Fault(_("A hidden part that comes with it is not one that it committed to."))
        if is_first:
            self._hidden_link = 0, hidden.chain or ""
        whole = parts.get(hidden.whole)
        for part in parts.values():
            # Were a place to serve many times, a small file could hold a huge game.
            places = [each for each in part.events if isinstance(each, int)]
            if len(set(places)) < len(places) or not all(0 <= each < len(entry.events) for each in places):
                raise ValueError
        told = [entry.events, *(part.events for part in parts.values())]
        _check_shown(entry, told, whole.rolls if whole else None)
        if whole:
            self._check_hidden_dice(whole, 1 if is_first else entry.number - self._log_head.hidden_since)
            self.verdict.opened_entries += 1
        else:
            self._closed.add(entry.number)
            self.verdict.closed_entries += 1
            self.verdict.told_entries += bool(parts)
        if hidden.chain and not is_first:
            self._hidden_link = 0, hidden.chain
        return whole.laid_over(entry) if whole else entry

    def _check_hidden_dice(self, whole: HiddenPart, number: int) -> None:
        """Checks an entry's hidden rolls against link `number` of their chain.

        Each entry since the last roll took a link without using it.
        """
        _check_faces(whole.rolls)
        if whole.link is None:
            self.verdict.hand_rolls += bool(whole.rolls)
            return
        last_number, last = self._hidden_link
        earlier = link = bytes.fromhex(whole.link)
        for _step in range(min(number - last_number, CHAIN_LENGTH)):
            earlier = sha256(earlier).digest()
        if earlier.hex() != last or number > CHAIN_LENGTH:
            raise _Fault(_("Its dice link is not the next one of the published chain."))
        _check_faces_match_link(whole.rolls, link)
        self._hidden_link = number, link.hex()
        self.verdict.checked_rolls += 1

    def _check_seals(self, entry: Entry) -> None:
        for event in entry.events:
            if event["event"] == Sealed.event:
                if event["entry"] != entry.number:
                    raise ValueError
                self._commitments[entry.number] = event["key"], event["seat"], event["commitment"]
            elif event["event"] == Unsealed.event and event["entry"] not in self._closed:
                opened = event["key"], event["seat"], digest(str(event["private"]))
                if self._commitments.get(event["entry"]) != opened:
                    raise _Fault(_("It opens a sealed order that differs from the one that was sealed."))
                self.verdict.opened_seals += 1


def _check_shown(entry: Entry, events: Any, hidden_rolls: Sequence[Roll] | None) -> None:
    """Checks that the entry rolled every roll in these events. Hidden ones pass if `hidden_rolls` is None."""
    rolls = entry.dice.rolls if entry.dice else []
    hidden = None if hidden_rolls is None else set(hidden_rolls)
    for shown in rolls_in(events):
        if shown.throw == HIDDEN_THROW and entry.format[0] == FORMAT_WITH_SECRETS:
            was_rolled = hidden is None or shown in hidden
        else:
            was_rolled = 1 <= shown.throw <= len(rolls) and rolls[shown.throw - 1] == shown
        if not was_rolled:
            raise _Fault(_("An event shows dice that the entry did not roll."))


def _check_faces(rolls: Sequence[Roll]) -> None:
    if any(not 1 <= face <= roll.sides <= 2**32 for roll in rolls for face in roll.faces):
        raise _Fault(_("A die shows a face that it does not have."))


def _check_faces_match_link(rolls: Sequence[Roll], link: bytes) -> None:
    dice = CheckableDice(link)
    if any(face != dice.face(roll.sides) for roll in rolls for face in roll.faces):
        raise _Fault(_("Its dice do not follow from their link."))


def rolls_in(value: Any) -> Iterator[Roll]:
    if (
        isinstance(value, dict)
        and value.keys() == Roll.model_fields.keys()
        and isinstance(value["faces"], list)
    ):
        yield Roll.model_validate(value)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from rolls_in(inner)
