"""The checks on a game that comes from another club, as a job for the pool."""

from __future__ import annotations

from pydantic import TypeAdapter, ValidationError

from vexil import catalogue
from vexil.formats.reading import bundle, logfile
from vexil.formats.reading.documents import FileMistake
from vexil.kernel import REFEREE, Game, RuleSet, _
from vexil.kernel.recording.hidden_parts import entries_in, is_complete, told_to
from vexil.kernel.recording.kernel_state import Sealed
from vexil.kernel.recording.log import MemoryLog, RawEntry, digest
from vexil.kernel.recording.verify import verify

# Their names in a transfer file.
LOG, SEALS = "log.jsonl", "seals.json"
PRIVATES = TypeAdapter(dict[int, str])


def checked_game(content: bytes, seals: bytes, receipt: str) -> tuple[RuleSet, MemoryLog]:
    log = _checked_log(content, seals, receipt)
    return _rehearse(log), log


def _checked_log(content: bytes, seals: bytes, receipt: str) -> MemoryLog:
    verdict = verify(logfile.lines(content), receipt)
    if verdict.fault and verdict.bad_entry:
        raise FileMistake(
            _("Entry {entry} is bad. {fault}", entry=str(verdict.bad_entry), fault=verdict.fault)
        )
    if verdict.receipt != receipt:
        raise FileMistake(_("The log does not end where it did when the file was made."))
    try:
        privates = PRIVATES.validate_json(seals)
    except ValidationError:
        raise bundle.damaged(SEALS) from None
    entries = enumerate(entries_in(logfile.lines(content)), 1)
    log = MemoryLog(RawEntry(each.line, privates.get(number), each.hidden) for number, each in entries)
    for number, stored in enumerate(log, 1):
        if not is_complete(stored):
            raise FileMistake(_("What entry {entry} hides from the players is missing.", entry=number))
        events = told_to(stored, REFEREE).events
        promised = [event["commitment"] for event in events if event["event"] == Sealed.event]
        if promised != ([] if stored.private is None else [digest(stored.private)]):
            raise FileMistake(
                _(
                    "The sealed order of entry {entry} is missing, or is not the one that was sealed.",
                    entry=number,
                )
            )
    return log


def _rehearse(log: MemoryLog) -> RuleSet:
    """Opens and reads the game in memory, so that a bad one fails before anything is stored."""
    game = Game(catalogue.ruleset(log[0].read().events[0]["ruleset"]), log, b"")
    for seat in (REFEREE, *game.seats):
        game.view(seat)
    game.seen_by(None).story()
    return game.ruleset
