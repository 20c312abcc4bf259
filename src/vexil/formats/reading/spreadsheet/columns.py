"""A model's fields as a spreadsheet's columns, and every word by which a heading or a value is known."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, product
from typing import TypeVar

from pydantic import BaseModel

from vexil.kernel import Ask, Importer, Record, Rows, RuleSet, Shorthand, Text, Wording, _
from vexil.kernel.inputs.importing import importer_of, plain
from vexil.kernel.inputs.model_fields import asks_of

from ...language import LANGUAGES, Reader
from ...writing.render import PlainText

T = TypeVar("T")

_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# A form shows what a choice adds, "+1 heavy weapons". In a cell, that sign would start a formula.
MODIFIER = re.compile(r"^[+−-]\d+ ")
# What any record may have.
_USUAL = {
    "name": "nom, nome",
    "player": "joueur, giocatore",
    "side": "camp, fazione, schieramento, parte",
    "points": "pts, point, cost, coût, valeur, punti, costo",
}


def key(text: str) -> str:
    """The form in which words are compared: `War engine`, `war_engine` and `warEngine` are the same."""
    return plain(text[:200]).replace(" ", "")


def keys(words: str) -> set[str]:
    return {key(word) for word in words.split(",")} - {""}


def _spellings(wording: Wording, ruleset: RuleSet) -> set[str]:
    """The keys of a label in every language. "Shield (BCL)" is also "Shield" and "BCL"."""
    texts = [PlainText(Reader(language, ruleset=ruleset)).inline(wording) for language in LANGUAGES]
    parts = [(text, MODIFIER.sub("", text), _ASIDE.sub("", text), *_ASIDE.findall(text)) for text in texts]
    return set(map(key, chain(*parts))) - {""}


def nearest(text: str, meanings: Mapping[str, T]) -> T | None:
    """What a misspelt word may have meant."""
    return next((meanings[word] for word in get_close_matches(key(text), meanings, 1, 0.75)), None)


@dataclass(frozen=True, eq=False)
class Column:
    ask: Ask
    # The inner record, or list of records, that holds the field.
    holder: Record | Rows | None
    # What each known word stands for.
    values: Mapping[str, object]

    @property
    def label(self) -> Wording:
        if self.holder is None:
            return self.ask.label
        return _("{record}: {field}", record=self.holder.label, field=self.ask.label)

    @property
    def path(self) -> tuple[str, ...]:
        return (self.holder.name, self.ask.name) if self.holder else (self.ask.name,)

    @property
    def listed(self) -> bool:
        return isinstance(self.holder, Rows)


def inner_record(ask: Ask) -> Record | None:
    inner = ask.row if isinstance(ask, Rows) else ask
    return inner if isinstance(inner, Record) else None


class Layout:
    """A model's columns, and the headings by which each is known.

    An inner record has a column for each field. An inner list has too, and takes a row for each item.
    """

    def __init__(self, ruleset: RuleSet, model: type[BaseModel]) -> None:
        self.ruleset, self.model = ruleset, model
        self.asks = asks_of(model)
        self.importer = importer_of(ruleset.importers, model) or Importer(model)
        self.columns = [
            Column(ask, holder, self._values(ask, holder))
            for ask, holder in self._fields(self.asks)
            if not (isinstance(ask, Text) and ask.carried)
        ]
        self._headings: dict[str, Column | Shorthand] = {}
        for words, meaning in self._meanings():
            self._headings = dict.fromkeys(words, meaning) | self._headings

    def heading(self, text: str) -> Column | Shorthand | None:
        return self._headings.get(key(text)) or self._headings.get(key(_ASIDE.sub("", text[:200])))

    def nearest_heading(self, text: str) -> Column | Shorthand | None:
        return nearest(text, self._headings)

    @staticmethod
    def _fields(asks: Sequence[Ask]) -> Iterator[tuple[Ask, Record | Rows | None]]:
        yield from ((ask, None) for ask in asks if not inner_record(ask))
        for ask in asks:
            if isinstance(ask, Record | Rows) and (inner := inner_record(ask)):
                yield from ((each, ask) for each in inner.asks)

    def _declared(self, ask: Ask, holder: Ask | None) -> Iterator[tuple[Importer, str]]:
        """Each importer that may have words for this field, and the field's name there."""
        yield self.importer, f"{holder.name}.{ask.name}" if holder else ask.name
        inner = inner_record(holder) if holder else None
        if inner and (importer := importer_of(self.ruleset.importers, inner.model)):
            yield importer, ask.name

    def _values(self, ask: Ask, holder: Ask | None) -> dict[str, object]:
        picks = getattr(ask, "picks", ())
        known = {word: pick.value for pick in picks for word in _spellings(pick.label, self.ruleset)}
        for importer, name in self._declared(ask, holder):
            for value, words in importer.values.get(name, {}).items():
                known |= dict.fromkeys(keys(words), value)
        known |= {key(str(pick.value)): pick.value for pick in picks}
        # People repeat the heading in the cell: "armure légère".
        pairs = list(product(self._words(ask, holder), known))
        return {both: known[word] for noun, word in pairs for both in (noun + word, word + noun)} | known

    def _words(self, ask: Ask, holder: Ask | None) -> set[str]:
        declared = [importer.headings.get(name, "") for importer, name in self._declared(ask, holder)]
        words = keys(",".join([ask.name, *declared, _USUAL.get(ask.name, "")]))
        return words | _spellings(ask.label, self.ruleset)

    def _meanings(self) -> Iterator[tuple[set[str], Column | Shorthand]]:
        """Each set of headings with the column that it means, the surest first.

        A bare "Name" is the ship's, and not its weapon's.
        """
        own = [column for column in self.columns if not column.holder]
        held = [(column, column.holder) for column in self.columns if column.holder]
        yield from (({key(column.ask.name)}, column) for column in own)
        yield from ((self._words(column.ask, None), column) for column in own)
        yield from ((keys(shorthand.headings), shorthand) for shorthand in self.importer.shorthands)
        for column, holder in held:
            inner = inner_record(holder)
            title = inner.model.model_config.get("title") if inner and inner.model else None
            holders = self._words(holder, None) | (_spellings(_(title), self.ruleset) if title else set())
            pairs = list(product(holders, self._words(column.ask, holder)))
            yield {a + b for a, b in pairs} | {b + a for a, b in pairs}, column
            if column.ask.name == "name":
                yield holders, column
        yield from ((self._words(column.ask, holder), column) for column, holder in held)
        if title := self.model.model_config.get("title"):
            kinds = _spellings(_(title), self.ruleset)
            for column in own:
                if column.ask.name == "name":
                    yield kinds | {a + b for a, b in product(kinds, self._words(column.ask, None))}, column


layout_of = lru_cache(maxsize=256)(Layout)
