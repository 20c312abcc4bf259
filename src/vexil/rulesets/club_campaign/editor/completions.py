"""What the page's script completes formulas from. Blanks share their lists, so each is sent once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from vexil.kernel import _

from ..display.rules_page.formula_words import FormulaWords
from ..formulas.types import Type
from ..setup.book import REPORT
from .offers import Offer, Offers
from .slots import Scope

_FUNCTIONS = {
    "count(": _("how many are in a list"),
    "sum(": _("the total of a list"),
    "min(": _("the lowest of a list, or of several numbers"),
    "max(": _("the highest of a list, or of several numbers"),
    "if(": _("if(test, this, or else that)"),
    "floor(": _("rounded down"),
    "ceiling(": _("rounded up"),
    "first(": _("the first of a list"),
    "last(": _("the last of a list"),
    "distinct(": _("a list, with each counted once"),
    "sort(": _("a list in rising order: sort(list, it.value)"),
    "distance(": _("borders between two places"),
    "dice(": _("a list of dice: dice(count, sides)"),
    "roll(": _("the dice that a text names, such as D6x10"),
    "pick(": _("one of a list, at random"),
    "where ": _("only those of a list that pass a test"),
}

# What may follow a list in a sentence.
_LINKS = (
    _("{things} for which {test}", things="", test=""),
    _("{things} of the kind {kind}", things="", kind=""),
    _("{things} not of the kind {kind}", things="", kind=""),
    _("{things} marked {flag}", things="", flag=""),
    _("{things} not marked {flag}", things="", flag=""),
    _("{things} with no owner", things=""),
)


def _key(type: Type) -> str:
    return f"{type.base} {type.of}" if type.of else type.base


class Completions:
    def __init__(self, offers: Offers, words: FormulaWords, say: Callable[[object], str]) -> None:
        self._offers, self._words, self._say = offers, words, say
        self._entries: dict[tuple[str, str, str], int] = {}
        self._lists: dict[tuple[int, ...], int] = {}
        self._scopes: dict[tuple[tuple[str, Type], ...], int] = {}

    def of_offers(self, offers: Iterable[Offer]) -> str:
        entries = self._entries
        listed = tuple(
            entries.setdefault((each.words, each.source, each.heading), len(entries)) for each in offers
        )
        return str(self._lists.setdefault(listed, len(self._lists)))

    def of_scope(self, scope: Scope) -> str:
        names = {**self._words.book.everywhere, **{name: each.type for name, each in scope.items()}}
        names.pop(REPORT, None)
        return str(self._scopes.setdefault(tuple(reversed(names.items())), len(self._scopes)))

    def as_json(self) -> dict[str, Any]:
        """The data for the script.

        `after` has, by type, the name, type and label of what may follow a dot.
        """
        after: dict[str, list[tuple[str, str, str]]] = {}
        waiting = [type for scope in self._scopes for _name, type in scope]
        while waiting:
            if _key(owner := waiting.pop()) not in after:
                found = self._offers.attributes(owner, in_report=True)
                label = self._words.label
                after[_key(owner)] = [
                    (name, _key(each), label(owner.base, name)) for name, each in found.items()
                ]
                waiting += found.values()
        return {
            "entries": list(self._entries),
            "lists": list(self._lists),
            "scopes": [[(name, _key(type)) for name, type in scope] for scope in self._scopes],
            "after": after,
            "links": [self._say(each).strip() for each in _LINKS],
            "functions": [(name, self._say(meaning)) for name, meaning in _FUNCTIONS.items()],
        }
