"""Finds where the rules use a thing, so that a new name can follow it there."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from vexil.kernel import name_key

from ..formulas import tree
from ..formulas.parser import source_of, text_source
from ..setup.checking.formulas import Where
from .document import Spot, rekey
from .form import Form
from .slots import About, Local, Scope, Slot, about, type_in
from .typed_formulas import parsed

# Takes a part of a formula, its scope, and the value that it is compared with or given to.
_Matches = Callable[[tree.Node, Scope, About | None], bool]
_MARK = "zz0marked"


@dataclass(frozen=True)
class Use:
    spot: Spot
    rename: Callable[[str], object]
    # It only lists the thing, and so can go with it.
    only_lists: bool = False


def uses_of(form: Form, spot: Spot) -> list[Use]:
    """The uses of the entry at this spot, or of the name that a phase or a step gives there."""
    finder = Finder(form)
    match spot.path:
        case ("values", str(owner), str(name)):
            found = [*finder.of_value((owner, name)), *finder.cells(owner, name)]
            costs = [each / "cost" for each in finder.entries("actions") if owner == "force"]
            asked = [each / "when" for each in (form.rules / "opening" / "computer").entries()]
            found += finder.names(asked if owner == "campaign" else (), name)
            return found + list(finder.keys(costs, name, only_lists=False))
        case ("battles", "asks", str(name)):
            owner = "unit" if "per" in spot.get() else "battle"
            return [*finder.of_value((owner, name)), *finder.of_local({spot.path}, name)]
        case ("actions", _, "asks", str(name)):
            return list(finder.of_local({spot.path}, name))
        case ("actions", str(name)):
            lists = [each / "actions" for each in finder.entries("phases")] + finder.in_steps("offer")
            return list(finder.names([item for each in lists for item in each.entries()], name))
        case ("tables" | "routines" as section, str(name)):
            return list(finder.names(finder.in_steps("table" if section == "tables" else "run"), name))
        case ("catalogues", str(name)):
            named = finder.formulas(lambda node, scope, _: node == tree.Name(name) and name not in scope)
            return [*named, *finder.names([each / "of" for each in finder.questions()], name)]
        case ("catalogues", str(catalogue), str(name)):
            return list(finder.of_word((f"row of {catalogue}", "name"), name))
        case ("catalogues", str(catalogue), str(), str(name)):
            return list(finder.of_value((f"row of {catalogue}", name)))
        case ("kinds", str(owner), str(name)):
            return list(finder.of_kind(owner, name))
        case ("phases", int(), "name"):
            return list(finder.of_word(("campaign", "phase"), spot.get("")))
        case (*_, int(), "let" | "as"):
            return list(finder.of_local({spot.path}, spot.get("")))
    return []


class Finder:
    def __init__(self, form: Form) -> None:
        self._form, self._rules = form, form.rules

    def entries(self, section: str) -> list[Spot]:
        return (self._rules / section).entries()

    def in_steps(self, key: str) -> list[Spot]:
        return [step / key for step in self._form.slots.steps.values() if key in step.get()]

    def questions(self) -> list[Spot]:
        askers = [self._rules / "battles", *self.entries("actions")]
        return [question for each in askers for question in (each / "asks").entries()]

    def names(self, spots: Iterable[Spot], name: str) -> Iterator[Use]:
        """Those of these spots that hold the name."""
        for spot in spots:
            if isinstance(held := spot.get(), str) and name_key(held) == name_key(name):
                yield Use(spot, spot.set, isinstance(spot.path[-1], int))

    def keys(self, records: Iterable[Spot], name: str, *, only_lists: bool = True) -> Iterator[Use]:
        """The entries of these records that have the name."""
        for record in records:
            for entry in record.entries():
                if name_key(entry.key) == name_key(name):
                    yield Use(entry, partial(rekey, record.get(), entry.key), only_lists)

    def cells(self, owner: str, name: str) -> Iterator[Use]:
        return self.keys((self._rules / "kinds" / owner).entries(), name)

    def of_value(self, value: About) -> Iterator[Use]:
        def matches(node: tree.Node, scope: Scope, _about: About | None) -> bool:
            named = isinstance(node, tree.Dot) and node.name == value[1]
            return named and about(self._form.book, node, scope) == value

        return self.formulas(matches)

    def of_local(self, givers: set[Where], name: str) -> Iterator[Use]:
        def matches(node: tree.Node, scope: Scope, _about: About | None) -> bool:
            return node == tree.Name(name) and name in scope and bool(scope[name].givers & givers)

        return self.formulas(matches)

    def of_word(self, value: About, word: str) -> Iterator[Use]:
        """The uses of one of the texts that a value may hold."""
        holders = {value, *(each for each, given in self._form.given.items() if value in given.names_of)}

        def matches(node: tree.Node, _scope: Scope, compared: About | None) -> bool:
            return compared in holders and name_key(tree.plain_text(node) or "") == name_key(word)

        yield from self.formulas(matches)
        slots, tables = self._form.slots.at, self.entries("tables")
        read_at_it = {
            name_key(step.get())
            for step in self.in_steps("table")
            if about(self._form.book, (at := step.parent / "at").get(""), slots[at.path].scope) in holders
        }
        yield from self.keys(
            [each / "rows" for each in tables if name_key(each.key) in read_at_it], word, only_lists=False
        )

    def of_kind(self, owner: str, kind: str) -> Iterator[Use]:
        yield from self.of_word((owner, "kind"), kind)
        opening = self._rules / "opening"
        for question in self.questions():
            if ("unit" if (question / "of").get() == "kinds" else (question / "type").get()) == owner:
                yield from self.names((question / "kind").entries(), kind)
        if owner == "unit":
            yield from self.names([each / "kind" for each in (opening / "units").entries()], kind)
        else:
            yield from self.names([opening / "home" / "kind"], kind)
            yield from self.keys([opening / "kinds"], kind)

    def formulas(self, matches: _Matches) -> Iterator[Use]:
        for slot in self._form.slots.at.values():
            if (held := slot.spot.get()) is None:
                continue
            source = text_source(held) if slot.is_text else source_of(held)
            if (node := parsed(source)) is None:
                continue
            found = [each[0] for each in self._parts(node, slot.scope, slot.about) if matches(*each)]
            if found:
                yield Use(slot.spot, partial(_rewrite, slot, source, node, found))

    def _parts(
        self, node: tree.Node, scope: Scope, compared: About | None
    ) -> Iterator[tuple[tree.Node, Scope, About | None]]:
        yield node, scope, compared
        book = self._form.book
        match node:
            case tree.Where(items, _) | tree.Call("sort", (items, *_)):
                yield from self._parts(items, scope, compared)
                inner = {**scope, "it": Local(type_in(book, items, scope).item)}
                for each in tree.children(node)[1:]:
                    yield from self._parts(each, inner, None)
            case tree.Binary("=" | "!=" | "in", left, right):
                yield from self._parts(left, scope, about(book, right, scope))
                yield from self._parts(right, scope, about(book, left, scope))
            case _:
                passes_on = isinstance(node, tree.ListOf | tree.Binary) or (
                    isinstance(node, tree.Call) and node.function in ("if", "pick", "first", "last")
                )
                for each in tree.children(node):
                    yield from self._parts(each, scope, compared if passes_on else None)


def _spelt(node: tree.Node) -> str | None:
    return node.name if isinstance(node, tree.Name | tree.Dot) else tree.plain_text(node)


def _rewrite(slot: Slot, source: str, whole: tree.Node, found: list[tree.Node], new: str) -> None:
    """Changes only the letters of these parts, so the rest of the formula stays as it was typed.

    A node's own position is off within a text that has quotes. So each place where the word stands is marked
    in turn, to see which node then changes.
    """
    words = {(_spelt(each) or "").replace('"', '""') for each in found}
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)")

    def replaced(at: re.Match[str]) -> str:
        marked = parsed(source[: at.start()] + _MARK + source[at.end() :])
        pairs = zip(tree.walk(whole), tree.walk(marked), strict=False) if marked else ()
        changed = next((old for old, now in pairs if _spelt(now) == _MARK), None)
        if not any(changed is each for each in found):
            return at[0]
        return new.replace('"', '""').replace("{", "{{").replace("}", "}}")

    rewritten = pattern.sub(replaced, source)
    slot.spot.set(rewritten[1:-1].replace('""', '"') if slot.is_text else rewritten)
