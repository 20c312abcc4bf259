"""Checks a formula where it stands in the rules, and the questions, needs and names around formulas."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from vexil.kernel import Refusal, _, name_key

from ...formulas.inference import Inference, Names
from ...formulas.parser import Written, is_name, source_of, text_source
from ...formulas.types import FLAG, NUMBER, TEXT, UNIT, Type
from ..book import Book, formula_at, named
from ..campaign_rules import Need, Question
from ..limits import MOST_CHECKS, MOST_QUESTIONS
from ..literals import read_number

Where = tuple[str | int, ...]


def check_name(name: str, where: Where, taken: Iterable[str] = ()) -> None:
    """Refuses a name that formulas could not use, or that is taken."""
    if not is_name(name):
        text = _("“{name}” cannot be a name in formulas. Use one word, of letters, digits and _.", name=name)
        raise Refusal("K4", text, *where)
    if name in taken:
        raise Refusal("K4", _("The name “{name}” is taken. Choose another.", name=name), *where)


def check_count(things: Sequence[object] | Mapping[str, object], most: int, where: Where) -> None:
    if len(things) > most:
        raise Refusal("K4", _("The list may hold at most {most}.", most=most), *where)


def check_different(names: Sequence[str] | Mapping[str, object], where: Where) -> None:
    """Refuses a name that is listed twice, in any spelling."""
    seen: set[str] = set()
    for index, name in enumerate(names):
        if name_key(name) in seen:
            step = name if isinstance(names, Mapping) else index
            raise Refusal("K4", _("“{name}” is listed twice.", name=name), *where, step)
        seen.add(name_key(name))


def check_kind(book: Book, owner: str, kind: str, where: Where) -> None:
    """Refuses a kind that the rules do not list. Rules that list none allow any."""
    if kinds := book.rules.kinds.of(owner):
        named(kinds, kind, _("The rules have no kind “{name}”.", name=kind), *where)


class FormulaCheck:
    """Type-checks the formulas of one set of rules, and refuses rules that take too much checking."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._checks = 0

    def count(self, where: Where, weight: int = 1) -> None:
        self._checks += weight
        if self._checks > MOST_CHECKS:
            raise Refusal("K4", _("These rules are too intricate to check. Make them shorter."), *where)

    def formula(
        self, written: Written | None, names: Names, where: Where, *wanted: Type, rolls: bool = False
    ) -> Type:
        """Checks a formula and returns its type, which must fit one of those `wanted`, if any are."""
        written = "none" if written is None else written
        self.count(where, 1 + len(source_of(written)) // 100)
        with formula_at(written, *where) as node:
            inference = Inference(self.book, rolls=rolls)
            return inference.want(node, names, *wanted) if wanted else inference.type_of(node, names)

    def text(self, text: str | None, names: Names, where: Where, *, rolls: bool = False) -> None:
        if text:
            self.formula(text_source(text), names, where, rolls=rolls)

    def needs(self, needs: Sequence[Need], names: Names, where: Where) -> None:
        for index, need in enumerate(needs):
            self.formula(need.that, names, (*where, index, "that"), FLAG)
            self.text(need.else_, names, (*where, index, "else"))

    def questions(self, asks: Mapping[str, Question], names: Names, where: Where) -> dict[str, Type]:
        """Checks the questions. Returns the names that formulas can use once they are all answered."""
        check_count(asks, MOST_QUESTIONS, where)
        check_different(asks, where)
        known = dict(names)
        for name, question in asks.items():
            check_name(name, (*where, name))
            self._question(question, known, (*where, name))
            if question.per is None:
                known[name] = self.book.answer_type(question)
        return known

    def _question(self, question: Question, names: Names, where: Where) -> None:
        base, counted = question.base, question.takes_many or question.base == "number"
        for key, out_of_place in {
            "of": question.of and base != "row",
            "choices": question.choices and base not in ("number", "text"),
            "kind": question.kind and base not in ("unit", "place", "row"),
            "from": question.from_ is not None and base == "flag",
            "many": question.many and base == "flag",
            "least": question.least is not None and not counted,
            "most": question.most is not None and not counted,
        }.items():
            if out_of_place:
                raise misplaced(key, question.type, where)
        owner = base
        if base == "row":
            of = question.of or ""
            complaint = _("The rules have no catalogue “{name}”.", name=of)
            if (of := named(self.book.columns, of, complaint, *where, "of")) == "kinds":
                owner = "unit"
            elif question.kind and self.book.columns[of].get("kind") != TEXT:
                raise misplaced("kind", f"of: {of}", where)
        for index, kind in enumerate(question.kind):
            check_kind(self.book, owner, kind, (*where, "kind", index))
        for index, choice in enumerate(question.choices if base == "number" else ()):
            with Refusal.within(*where, "choices", index):
                read_number(choice, "K4")
        if question.per is not None:
            self.formula(question.per, names, (*where, "per"), UNIT.listed)
            names = {**names, "unit": UNIT}
        self.formula(question.from_, names, (*where, "from"), self.book.answer_type(question).listed)
        self.formula(question.least, names, (*where, "least"), NUMBER)
        self.formula(question.most, names, (*where, "most"), NUMBER)
        self.formula(question.when, names, (*where, "when"), FLAG)


def misplaced(key: str, kind: str, where: Where) -> Refusal:
    """The refusal of a key that does not go with another key or type."""
    return Refusal("K4", _("“{key}” does not go with “{other}”.", key=key, other=kind), *where, key)
