"""Checks on the spelling of names, which forms make, and game files and the API do not.

A list may not hold two spellings of one name. A name that rows share, such as a side or a player, is spelt
one way, and one that is nearly another is queried.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from vexil.kernel import Ask, Pick, Refusal, Rows, Text, Wording, _, name_key, plain_letters, spelling

from .slots import Slot, rewritten, slots

# Each is compared with all the others.
_MOST_COMPARED = 200
_NEARLY = 0.8
# What tells "Player 1" from "Player 2", and "Team A" from "Team B".
_NUMBERING = re.compile(r"\d+|(?<=[\s-])(\w|[ivx]+)$")


def _tidy(name: str) -> str:
    return " ".join(name.split())


def _texts(asks: Sequence[Ask], values: Mapping[str, Any]) -> Iterator[Slot]:
    for each in slots(asks, values):
        if isinstance(each.ask, Text) and isinstance(each.value, str) and each.value.strip():
            yield each


def names_in(asks: Sequence[Ask], values: Mapping[str, Any]) -> set[str]:
    """The names that a form starts with, whose spelling is never refused or queried."""
    starting = {ask.name: ask.default for ask in asks} | dict(values)
    return {_tidy(each.value) for each in _texts(asks, starting)}


def refuse_twins(asks: Sequence[Ask], values: Mapping[str, Any], known: Collection[str]) -> None:
    """Refuses two spellings of one name in a list. The very same name twice is left to the rules."""
    lists: dict[object, dict[str, str]] = defaultdict(dict)
    for each in _texts(asks, values):
        assert isinstance(each.ask, Text)
        name = _tidy(each.value)
        if name not in each.ask.taken:
            for other in each.ask.taken:
                if name_key(other) == name_key(name):
                    raise _twins(name, other, each)
        rows = each.parent and each.parent.parent
        if each.step == "name" and each.ask.required and rows and isinstance(rows.ask, Rows):
            other = lists[rows.path if rows.ask.unique else rows.place].setdefault(name_key(name), name)
            if other != name and not (name in known and other in known):
                raise _twins(name, other, each)


def _twins(name: str, other: str, slot: Slot) -> Refusal:
    text = _(
        "“{name}” and “{other}” are the same name, but for capitals, accents or spacing. Change one of them.",
        name=name,
        other=other,
    )
    return Refusal("setup", text, *slot.place)


def _pool(ask: Ask) -> str | None:
    return ("player" if ask.player else ask.shared) if isinstance(ask, Text) else None


def _pools(asks: Sequence[Ask], values: Mapping[str, Any]) -> dict[str, list[Slot]]:
    pools: dict[str, list[Slot]] = {}
    for each in _texts(asks, values):
        if pool := _pool(each.ask):
            pools.setdefault(pool, []).append(each)
    return pools


def with_shared_names(asks: Sequence[Ask], values: Mapping[str, Any]) -> list[Ask]:
    """The fields, where each that takes a shared name suggests those typed so far."""
    pools = _pools(asks, values)

    def suggest(ask: Ask) -> Ask:
        typed = dict.fromkeys(_tidy(each.value) for each in pools.get(_pool(ask) or "", ()))
        if not isinstance(ask, Text) or ask.usual or len(typed) > _MOST_COMPARED:
            return ask
        return replace(ask, usual=[Pick(name, name) for name in typed])

    return rewritten(asks, suggest)


@dataclass(frozen=True)
class Doubt:
    """Two names so alike that one may be a slip."""

    label: Wording
    name: str
    other: str
    # What each answer makes of both: the other, or the name unless the other is beyond this form.
    spellings: Sequence[Pick]
    places: Sequence[Slot]

    @property
    def key(self) -> str:
        return "  ".join(sorted([self.name, self.other]))

    def settle(self, answer: int) -> None:
        for each in self.places:
            each.write(self.spellings[answer].value)


@dataclass
class SharedNames:
    """The names that several of a form's fields share, such as players and sides."""

    asks: Sequence[Ask]
    values: Mapping[str, Any]
    known: Collection[str]
    # The seats that people already hold.
    seats: Sequence[str]
    words: Callable[[Wording], str]

    def _settled(self, pool: str, places: Sequence[Slot]) -> dict[str, str]:
        """The names that this form cannot change, by what users call them."""
        usual = {pick.value: pick for each in places for pick in getattr(each.ask, "usual", ())}
        named = {self.words(pick.label): str(value) for value, pick in usual.items()}
        return named | {seat: seat for seat in self.seats if pool == "player"}

    def unify(self) -> None:
        """Spells each name as its seat does, or else as it was first typed."""
        for pool, places in _pools(self.asks, self.values).items():
            typed = [_tidy(each.value) for each in places]
            settled = list(self._settled(pool, places).values())
            older = [name for name in typed if name in self.known]
            first: dict[str, str] = {}
            for each, name in zip(places, typed, strict=True):
                if name not in self.known:
                    right = spelling(name, settled) or spelling(name, older)
                    right = right or first.setdefault(name_key(name), name)
                    if right != name:
                        each.write(right)

    def doubt(self, apart: Collection[str]) -> Doubt | None:
        """The first pair that the user has not yet said to be two names."""
        for pool, places in _pools(self.asks, self.values).items():
            settled = self._settled(pool, places)
            typed = list(dict.fromkeys(_tidy(each.value) for each in places))
            new = [name for name in typed if name not in self.known and name not in settled.values()]
            others = {name: name for name in typed if name not in new} | settled
            for name in new if len(new) + len(others) <= _MOST_COMPARED else ():
                for other in _nearly(name, others):
                    answers = [Pick(others[other], other)]
                    answers += [] if other in settled else [Pick(name, name)]
                    both = [each for each in places if _tidy(each.value) in (name, others[other])]
                    doubt = Doubt(both[0].ask.label, name, other, answers, both)
                    if doubt.key not in apart:
                        return doubt
                others[name] = name
        return None


def _nearly(name: str, others: Collection[str]) -> list[str]:
    def stem(text: str) -> str:
        return name_key(_NUMBERING.sub("", plain_letters(text)))

    unlike = {name_key(other): other for other in others if stem(other) != stem(name)}
    return [unlike[key] for key in get_close_matches(name_key(name), unlike, cutoff=_NEARLY)]
