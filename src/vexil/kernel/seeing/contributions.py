"""Finds the texts and photos that seats have put in a game, for any rule set, and makes their strikes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..deciding.history import History
from ..deciding.kernel_orders import orders_of
from ..deciding.ruleset import RuleSet
from ..inputs.model import REFEREE
from ..inputs.model_fields import asks_of
from ..inputs.prompts import Ask, Record, Rows, Text
from ..recording.kernel_state import Sealed, Unsealed
from ..recording.log import Entry, Private, RawEntry
from ..recording.report import Block, Quote
from ..recording.strikes import GONE, PHOTO_ID, Strike, strings_in


@dataclass(frozen=True)
class Contribution:
    """A text that a seat wrote, or the id of a photo that it added."""

    # Where it was written. A sealed text is shown again in the entry that opens it.
    entry: int
    seat: str
    value: str
    is_photo: bool = False


@cache
def prose_keys(ruleset: RuleSet) -> frozenset[str]:
    """The names under which orders take prose, and their plurals, under which a state may gather it."""
    names = {"say", "reason"}
    for kind in orders_of(ruleset).values():
        names.update(ask.name for ask in asks_of(kind) if _is_prose(ask))
        names.update(ask.name for ask in _nested(asks_of(kind)) if _is_prose(ask))
    return frozenset(names | {f"{name}s" for name in names})


def _is_prose(ask: Ask) -> bool:
    return (
        _is_prose(ask.row) if isinstance(ask, Rows) else isinstance(ask, Text) and ask.long and not ask.model
    )


def _nested(asks: Iterable[Ask]) -> Iterator[Ask]:
    for ask in asks:
        inner = ask.asks if isinstance(ask, Record) else [ask.row] if isinstance(ask, Rows) else []
        yield from inner
        yield from _nested(inner)


def contributions(
    ruleset: RuleSet, entry: Entry, stored: RawEntry, blocks: list[Block], reader: str | None
) -> list[Contribution]:
    """The texts and photos in an entry that this reader may see. `blocks` are the entry's report."""
    quoted = {block.text for block in blocks if isinstance(block, Quote)}

    def among(given: Any, number: int, seat: str) -> Iterator[Contribution]:
        for text, prose in strings_in(given, prose_keys(ruleset)):
            if text and text != GONE and (prose or text in quoted):
                yield Contribution(number, seat, text)
            elif PHOTO_ID.fullmatch(text):
                yield Contribution(number, seat, text, is_photo=True)

    found = list(among([{"say": entry.say}, entry.fields], entry.number, entry.by))
    for event in entry.events:
        own_seal = event["event"] == Sealed.event and event["seat"] == reader
        if private := event["private"] if event["event"] == Unsealed.event else own_seal and stored.private:
            found += among(_sealed(private), event["entry"], event["seat"])
    # The other photos came with the setup, as a map's picture does, or are earlier ones shown again.
    others = [id for id in PHOTO_ID.findall(stored.line) if all(id not in each.value for each in found)]
    found += [Contribution(entry.number, REFEREE, id, is_photo=True) for id in others]
    return list(dict.fromkeys(found))


def _sealed(private: str) -> list[Any]:
    kept = Private.model_validate_json(private)
    return [{"say": kept.say}, kept.secret]


def strikes_for(game: History, struck: Contribution) -> list[Strike]:
    """The strikes that hide a text or photo.

    A text is struck from each entry in which its seat wrote it, since forms resend old texts.
    """
    if struck.is_photo:
        return [Strike(entry=struck.entry, value=struck.value, reach="photo")]
    keys, strikes = prose_keys(game.ruleset), []
    is_a_name = written_by_another = False

    def places(value: Any) -> list[bool]:
        """For each copy of the text in this JSON, whether it is in a field for prose."""
        return [prose for text, prose in strings_in(value, keys) if text == struck.value]

    for stored in game.log.between(1, game.tally.head):
        entry = stored.read()
        seat = next((each["seat"] for each in entry.events if each["event"] == Sealed.event), entry.by)
        say, fields = _sealed(stored.private) if stored.private else ({"say": entry.say}, entry.fields)
        copies = places([entry.events, fields])
        written = entry.number == struck.entry or any(places([say, fields]))
        if written and seat == struck.seat:
            # The opening's events hold every name of the setup.
            is_a_name |= entry.number == 1 or (any(places([say, fields])) and not all(places(fields)))
            reach: Any = (
                "entry" if written_by_another or not copies else "prose" if is_a_name else "everywhere"
            )
            strikes.append(Strike(entry=entry.number, value=struck.value, reach=reach))
        elif copies and not any(each.reach != "entry" for each in strikes):
            written_by_another |= written
            is_a_name = True
    return strikes


def entries_holding(game: History, photo: str) -> list[tuple[int, str]]:
    """The entries that hold this photo, each with its seat. The first is the one that added it."""
    whole = game.log.between(1, game.tally.head)
    holding = (stored for stored in whole if photo in stored.line or photo in (stored.private or ""))
    return [(entry.number, entry.by) for entry in map(RawEntry.read, holding)]
