"""A game's log as a JSON Lines file, with no sealed order in it, and the verdict on one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from vexil.kernel import REFEREE, Block, Line, _
from vexil.kernel.recording.hidden_parts import file_lines
from vexil.kernel.recording.log import Log, RawEntry
from vexil.kernel.recording.verify import Verdict, verify

from .documents import JSON_STRING, MOST_BYTES, decode, is_json, unescape_json

MOST_LOG_BYTES = 64_000_000
# Lines that hold only spaces outside ASCII, which are slow to skip. One more counts as a bad entry.
_MOST_ODD_BLANKS = 10_000
_STRING_OR_SPACE = re.compile(rf"{JSON_STRING.pattern}|[ \t]+")


def export(log: Log) -> bytes:
    """The whole log, with its hidden parts. What a person may download comes from `Perspective.log_lines`."""
    return as_file(file_lines(log.between(1, len(log)), [REFEREE]))


def as_file(log_lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in log_lines).encode()


def lines(content: bytes) -> Iterator[str]:
    """The log's lines, as they were stored.

    They are decoded one at a time, since a log that holds one emoji takes four times its size as a single
    text.
    """
    if b"\0" in content[:4]:
        content = decode(content).encode(errors="replace")
    odd_blanks = 0
    for found in re.finditer(rb"\S[^\r\n]*", content):
        line = decode(found[0]).strip()
        odd_blanks += not line
        if line or odd_blanks > _MOST_ODD_BLANKS:
            yield _as_stored(line)


def verdict_on(content: bytes, receipt: str | None = None) -> Verdict:
    return verify(lines(content), receipt)


def _as_stored(line: str) -> str:
    """Takes out the spaces and escapes that a JSON tool adds. The hash still judges the result."""
    if RawEntry(line).intact or len(line) > MOST_BYTES or not is_json(line):
        return line
    compact = _STRING_OR_SPACE.sub(lambda found: found[0].strip(), unescape_json(line))
    return compact.encode(errors="replace").decode()


def _on_secrets(verdict: Verdict) -> Iterator[Block]:
    if verdict.closed_entries:
        text = _(
            "This game has secrets. Entries that stay closed until it ends, with any hidden rolls: {closed}. "
            "Of those, opened as one side was told them: {told}.",
            closed=verdict.closed_entries,
            told=verdict.told_entries,
        )
        yield Line(text)
    elif verdict.opened_entries:
        yield Line(_("All that was hidden is opened, and matches what the log had committed to."))


def verdict_report(verdict: Verdict) -> Iterator[Block]:
    if verdict.fault and verdict.bad_entry:
        yield Line(
            _("Entry {entry} is bad. {fault}", entry=str(verdict.bad_entry), fault=verdict.fault),
            tone="strong",
        )
    elif verdict.fault:
        yield Line(verdict.fault, tone="strong")
    else:
        yield Line(_("The log verifies."), tone="strong")
        yield Line(
            _(
                "Entries: {entries}. Rolls checked: {checked}. Rolls by hand, unverified: {hand}. Seals "
                "opened: {seals}.",
                entries=verdict.entries,
                checked=verdict.checked_rolls,
                hand=verdict.hand_rolls,
                seals=verdict.opened_seals,
            )
        )
        yield from _on_secrets(verdict)
        yield Line(_("Receipt of entry {entry}: {receipt}", entry=verdict.entries, receipt=verdict.receipt))
        if verdict.receipt_entry:
            yield Line(_("The receipt that you gave is that of entry {entry}.", entry=verdict.receipt_entry))
