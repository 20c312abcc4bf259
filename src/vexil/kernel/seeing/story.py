"""The log told as a story, for one reader."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from ..deciding.history import History
from ..deciding.position import events_of, read_secret
from ..deciding.ruleset import Correction, RuleSet
from ..inputs.model import REFEREE
from ..inputs.model_fields import ask_for, asks_of
from ..inputs.options import describe
from ..inputs.values import in_words
from ..recording.event import Event
from ..recording.kernel_state import Corrected, Extended, OptionChanged, Unsealed, seat_name
from ..recording.log import Entry, EntryDice, Private, RawEntry
from ..recording.report import Block, Line, Picture, Quote, Report
from ..recording.strikes import GONE
from ..text.phrases import Phrase, _
from .contributions import Contribution, contributions

_ENTRIES_A_READ = 50


@dataclass(frozen=True)
class Passage:
    """One entry, as its reader may see it."""

    number: int
    receipt: str
    at: datetime
    by: str
    do: str
    blocks: list[Block]
    dice: EntryDice | None
    # Undone or rewound: still told, so that no roll can be made to vanish.
    void: bool
    # The title of the chapter that ends here.
    closes: Phrase | None
    # It tells what its reader sealed, which nobody else may read.
    sealed: bool = False
    # The texts and photos in it that can be struck.
    contributions: Sequence[Contribution] = ()


def story(game: History, seat: str | None = None, first: int = 1, last: int | None = None) -> list[Passage]:
    """The entries from `first` to `last` in words. With a `seat`, its own sealed orders are told too."""
    stretch = game.log.between(max(first, 1), game.tally.head if last is None else last)
    return [_passage(game, stored, seat) for stored in stretch]


def chapter(game: History, last: int) -> list[Passage]:
    """The public passages since the previous chapter closed, up to this entry."""
    passages: list[Passage] = []
    for end in range(last, 0, -_ENTRIES_A_READ):
        for passage in reversed(story(game, None, end - _ENTRIES_A_READ + 1, end)):
            if passage.closes and not passage.void and passage.number != last:
                return passages[::-1]
            passages.append(passage)
    return passages[::-1]


def _passage(game: History, stored: RawEntry, seat: str | None) -> Passage:
    entry = stored.read()
    events = events_of(game.ruleset, entry)
    blocks: list[Block] = []
    if entry.say and all(event.get("reason") != entry.say for event in entry.events):
        blocks.append(Quote(entry.say, None if entry.number == 1 else seat_name(entry.by)))
    for event in events:
        blocks += (
            _corrected(game, entry, event)
            if isinstance(event, Corrected)
            else _report_of(game.ruleset, event)
        )
    sealed = any(e["event"] == "game.sealed" and e["seat"] == seat for e in entry.events)
    if stored.private and sealed:
        blocks.append(Line(_("Under seal, for your eyes only:"), tone="quiet"))
        blocks += _sealed_report(game.ruleset, stored.private, seat or entry.by)
    blocks += _footnotes(entry)
    closes = next(filter(None, (event.closes() for event in events)), None)
    # Seats and the dice never go back, so a rewind leaves their entries standing.
    void = entry.number in game.position.kernel_state.void and entry.do not in ("hand_over", "renew_dice")
    added = contributions(game.ruleset, entry, stored, blocks, seat)
    blocks = list(map(_note_if_struck, blocks))
    return Passage(
        entry.number,
        entry.hash,
        entry.at,
        entry.by,
        entry.do,
        blocks,
        entry.dice,
        void,
        closes,
        sealed,
        added,
    )


def _note_if_struck(block: Block) -> Block:
    if isinstance(block, Quote) and block.text == GONE:
        return Line(_("A text was removed."), tone="quiet")
    if isinstance(block, Picture) and block.photo == GONE:
        return Line(_("A photo was removed."), tone="quiet")
    return block


def _report_of(ruleset: RuleSet, event: Event) -> Report:
    """The event's report. Three of the kernel's events are worded here, since they need the rule set."""
    match event:
        case Unsealed():
            return _sealed_report(ruleset, event.private, event.seat)
        case Extended():
            name = ruleset.deadlines.get(event.name, event.name)
            if event.paused:
                hours = round(event.seconds / 3600, 2)
                text = _("{deadline}: {hours} h more, once the game resumes.", deadline=name, hours=hours)
            else:
                text = _("{deadline}: extended to {time}.", deadline=name, time=event.until)
            return [Line(text, tone="strong")]
        case OptionChanged():
            info = next(info for info in describe(ruleset.options) if info.name == event.name)
            ask = next((ask for ask in asks_of(ruleset.options) if ask.name == event.name), None)
            text = _(
                "The option “{option}” changes from {was} to {value}.",
                option=info.title,
                was=in_words(event.was, ask),
                value=in_words(event.value, ask),
            )
            return [Line(text, info.rule, "strong")]
    return event.report()


def _corrected(game: History, entry: Entry, event: Corrected) -> Report:
    """The report of a correction.

    The log holds only the value's path, so its label comes from the rule set, for as long as the value can be
    corrected.
    """

    def offered() -> Iterator[Correction]:
        yield from game.ruleset.corrections(game.scene(REFEREE))
        # This replays the log, so it is tried last.
        yield from game.ruleset.corrections(game.scene_at(entry.number - 1, REFEREE))

    found = next((each for each in offered() if each.path == event.path), None)
    ask = ask_for("value", found.label, found.kind) if found else None
    text = _(
        "The referee corrects “{what}” from {was} to {value}: {reason}",
        what=found.label if found else event.path,
        was=in_words(event.was, ask),
        value=in_words(event.value, ask),
        reason=event.reason,
    )
    yield Line(text, tone="strong")


def _sealed_report(ruleset: RuleSet, private: str, seat: str) -> Iterator[Block]:
    kept = Private.model_validate_json(private)
    if kept.say:
        yield Quote(kept.say, seat_name(seat))
    yield from read_secret(ruleset, private).report()


def _footnotes(entry: Entry) -> Iterator[Block]:
    if entry.instead_of:
        yield Line(_("The referee gave this order for {players}.", players=entry.instead_of), tone="quiet")
    if entry.do in ("pause", "resume", "extend", "set_options") and entry.fields.get("reason"):
        yield Quote(entry.fields["reason"], seat_name(entry.by))
    if entry.dice and not entry.dice.links:
        yield Line(
            _("Roll {number} was made by hand, and is unverified.", number=entry.dice.number), "dice", "quiet"
        )
    if entry.chains and entry.number > 1:
        yield Line(_("The dice start a new hash chain."), "dice", "quiet")
