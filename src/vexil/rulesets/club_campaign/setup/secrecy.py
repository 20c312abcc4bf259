"""K16 to K18: what a club's rules keep secret, as far as the rules alone tell."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from vexil.kernel import fought_as

from ..formulas import tree
from ..formulas.inference import Inference, Names
from ..formulas.parser import Written, tree_of
from ..formulas.types import Type
from .book import Book, book_of, key_in, steps_reached
from .checking.rules import steps_in
from .game_terms import OWNER_OF
from .steps import Step

# An owner, and the name of one of its values.
Attribute = tuple[str, str]
_ALL_UNITS: Attribute = ("campaign", "units")
_RANK: Attribute = ("force", "rank")


class _Reader:
    """A `Vocabulary` that notes the values which a formula names."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self.everywhere = book.everywhere
        self.read: set[Attribute] = set()

    def attribute(self, owner: Type, node: tree.Dot, names: Names, depth: int) -> tuple[Type, int]:
        self.read.add((owner.base, node.name))
        return self._book.attribute(owner, node, names, depth)


class Secrecy:
    """What is secret in a club's rules, which must have passed their check."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._rules = book.rules
        self._declared = {
            (owner, name)
            for owner, rules in book.values.items()
            for name, rule in rules.items()
            if rule.secret
        }
        self._sources: dict[Attribute, set[Attribute]] = {}
        self.has_sight = self._rules.sight is not None
        self.hides_anything = bool(
            self._declared or self.has_sight or any(_is_private(step) for _at, step in steps_in(self._rules))
        )

    @cached_property
    def values(self) -> set[Attribute]:
        """The values that are secret, or are worked out from a secret one or from hidden ranks."""
        hidden = self._declared | ({_RANK} if self.hides_standings else set())
        return {
            (owner, name)
            for owner, rules in self._book.values.items()
            for name in rules
            if (owner, name) in hidden or self._sources_of((owner, name)) & hidden
        }

    @cached_property
    def hides_standings(self) -> bool:
        return self._is_hidden(self._sources_of(_RANK))

    @cached_property
    def hidden_awards(self) -> list[str]:
        awards = self._rules.awards.items()
        return [title for title, written in awards if self._is_hidden(self._read_by([written], "force"))]

    @cached_property
    def private_answers(self) -> set[str]:
        """The questions of a report whose answers tell of a secret value, unless an open value shows them."""
        battles, secret = self._rules.battles, {name for _owner, name in self._declared}
        steps, read = list(steps_reached(self._rules, battles.after)), set()
        for step in steps:
            if any(_target_of(each) in secret for each in steps_reached(self._rules, [step])):
                read |= _words_in(step)
        while more := {word for step in steps if step.let in read for word in _words_in(step)} - read:
            read |= more
        game = fought_as(battles.played_as) if battles.played_as else None
        if game and any((OWNER_OF[term.of], term.name) in self.values for term in game.takes):
            read |= {term.name for term in game.gives if term.type == "number"}
        shown = [(owner, name) for owner, rules in self._book.values.items() for name in rules]
        shown += [] if self.hides_standings else [_RANK]
        awards = [written for title, written in self._rules.awards.items() if title not in self.hidden_awards]
        in_the_open = self._read_by(awards, "force").union(
            *(self._sources_of(each) for each in shown if each not in self.values)
        )
        return read.intersection(battles.asks) - {name for owner, name in in_the_open if owner == "battle"}

    def _is_hidden(self, read: set[Attribute]) -> bool:
        of_units = any(owner == "unit" or name == "units" for owner, name in read)
        return bool(read & self._declared) or (self.has_sight and of_units)

    def _sources_of(self, attribute: Attribute) -> set[Attribute]:
        """All that a value is worked out from, however far back."""
        if attribute not in self._sources:
            owner, name = attribute
            rule = self._book.values.get(owner, {}).get(name)
            formulas = [rule.is_] if rule and rule.is_ is not None else []
            if attribute == _RANK:
                formulas = [each.is_ for each in self._rules.standings]
            self._sources[attribute] = self._read_by(formulas, owner)
        return self._sources[attribute]

    def _read_by(self, formulas: Iterable[Written], owner: str) -> set[Attribute]:
        reader = _Reader(self._book)
        for node in map(tree_of, formulas):
            Inference(reader).type_of(node, {owner: Type(owner)})
            for part in tree.walk(node):
                match part:
                    case tree.Name("units") | tree.Call("unit"):
                        reader.read.add(_ALL_UNITS)
        return reader.read.union(*map(self._sources_of, reader.read))

    def is_covert(self, action: str) -> bool:
        """K18: whether to tell of this act would betray a secret that it pays, sets or says.

        An act that names a place tells no more than that place's watchers will see.
        """
        rule = self._rules.actions[action]
        purses = self._book.stored["force"]
        if any(purses[key_in(purses, purse)].secret for purse in rule.cost):
            return True
        return self.decides_secrets(rule.do, places=all(each.type != "place" for each in rule.asks.values()))

    def decides_secrets(self, steps: Sequence[Step], *, places: bool = True) -> bool:
        """Whether these steps may change a secret value or speak in private, or else place a unit."""
        secret = {name for _owner, name in self._declared}
        if places := places and self.has_sight:
            secret.add("place")
        return any(
            _is_private(step) or _target_of(step) in secret or bool(places and step.create and step.at)
            for step in steps_reached(self._rules, steps)
        )


def _is_private(step: Step) -> bool:
    return step.verb == "say" and step.to is not None


def _words_in(step: Step) -> set[str]:
    """The names in a step's own formulas, with those after a dot."""
    nodes = (node for _key, written in step.formulas() for node in tree.walk(tree_of(written)))
    return {node.name for node in nodes if isinstance(node, tree.Name | tree.Dot)}


def _target_of(step: Step) -> str | None:
    """The name of the value that a step changes."""
    target = {"set": step.set, "add": step.to, "take": step.from_}.get(step.verb)
    node = None if target is None else tree_of(target)
    return node.name if isinstance(node, tree.Dot) else None


@lru_cache(maxsize=32)
def hides_anything(stored: str) -> bool:
    """Whether rules, given as JSON, have any secret. It is cached, since it is asked after every event."""
    return bool(stored) and secrecy_of(book_of(stored)).hides_anything


@lru_cache(maxsize=64)
def public_rules(stored: str) -> str:
    """Rules as JSON, less the start of each of the campaign's secret values, which no player is to know."""
    file = json.loads(stored)
    for value in file.get("values", {}).get("campaign", {}).values():
        if value.get("secret"):
            value.pop("start", None)
    return json.dumps(file, ensure_ascii=False)


@lru_cache(maxsize=32)
def secrecy_of(book: Book) -> Secrecy:
    return Secrecy(book)
