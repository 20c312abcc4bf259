"""The tables of the rules page: dice tables, price lists, and what is counted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from vexil.kernel import Block, Grid, Heading, Line, _

from ...formulas.parser import tree_of
from ...formulas.types import Type
from ...setup.campaign_rules import ValueRule
from ...setup.fields import flag_in, number_in
from ...setup.literals import THINGS
from ...wording import label_of
from .chances import row_chances
from .formula_words import FormulaWords, InHand, Words, joined, one_of
from .step_words import StepWords, item

BLANK = "—"
# A phone has no room for a longer text among several columns, so such a list is written row by row.
_LONGEST_CELL = 40


def typed_words(typed: object, base: str) -> Words:
    """A value as the rules or a view give it."""
    if base == "flag":
        return _("yes") if flag_in(str(typed)) else _("no")
    if base == "number":
        number = number_in(str(typed)) or 0
        return number if isinstance(number, int) else float(number)
    return typed or BLANK


def table_rows(steps: StepWords, name: str, hand: InHand) -> Grid:
    book = steps.words.book
    table = book.rules.tables[name]
    chances = None if table.die is None else row_chances(tree_of(table.die), book.tables[name])
    rows = []
    for key, row in table.rows.items():
        text, effect = steps.words.text(row.text, hand), _in_one_cell(list(steps.lines(row.do, hand)))
        both = _("{lead}: {step}", lead=text, step=effect)
        chance = [] if chances is None else [_("{number}%", number=round(100.0 * chances.get(key, 0), 1))]
        rows.append([key, *chance, both if row.text and row.do else effect if row.do else text])
    at = _("For") if table.die is None else joined(steps.words.value(table.die, hand))
    return Grid([at, *([] if chances is None else [_("Chance")]), _("What happens")], rows)


def _in_one_cell(lines: Sequence[Line]) -> Words:
    """Several lines as one text, with brackets for their indents."""
    parts: list[Words] = []
    depth = 1
    for line in lines:
        gap = " (" if line.indent > depth else joined(")" * (depth - line.indent), _("; ")) if parts else ""
        parts += [gap, line.text]
        depth = line.indent
    return joined(*parts, ")" * (depth - 1))


def price_lists(words: FormulaWords) -> Iterator[Block]:
    book = words.book
    for owner in ("unit", "place"):
        if kinds := book.rules.kinds.of(owner):
            given = {name for cells in kinds.values() for name in cells}
            rules = {name: rule for name, rule in book.stored[owner].items() if name in given}
            columns = {name: (rule.type or "number", rule.start) for name, rule in rules.items()}
            yield Heading(_("Kinds of {thing}", thing=words.word(owner)), minor=True)
            yield from _price_list(words, owner, kinds, columns)
    for name, rows in book.rules.catalogues.items():
        yield Heading(label_of(name), minor=True)
        yield from _price_list(
            words, "row", rows, {key: (each.base, "") for key, each in book.columns[name].items()}
        )


def _price_list(
    words: FormulaWords,
    owner: str,
    rows: Mapping[str, Mapping[str, object]],
    columns: Mapping[str, tuple[str, object]],
) -> Iterator[Block]:
    """A price list as a table, or row by row if too wide. `columns` has each one's type and blank value."""
    cells = [
        [name, *(typed_words(row.get(key) or blank, base) for key, (base, blank) in columns.items())]
        for name, row in rows.items()
    ]
    labels = [words.label(owner, key) for key in columns]
    wordy = any(isinstance(cell, str) and len(cell) > _LONGEST_CELL for row in cells for cell in row)
    if not (wordy and len(labels) > 2):
        yield Grid([_("Name"), *labels], cells)
        return
    for name, *row in cells:
        yield Line(joined(name), tone="strong")
        given = [(label, cell) for label, cell in zip(labels, row, strict=True) if cell != BLANK]
        yield from (item(_("{lead}: {step}", lead=label, step=cell)) for label, cell in given)


def counted(words: FormulaWords) -> Iterator[Block]:
    if words.settings:
        yield Heading(_("This campaign's settings"), minor=True)
        rows = [[words.label("campaign", name), value] for name, value in words.settings.items()]
        yield Grid([_("Setting"), _("Value")], rows)
    for owner, rules in words.book.values.items():
        shown = [name for name in rules if owner != "campaign" or name not in words.settings]
        if shown:
            title = (
                _("For each {thing}", thing=words.word(owner)) if owner in THINGS else _("For the campaign")
            )
            yield Heading(title, minor=True)
            rows = [[words.label(owner, name), _about(words, owner, rules[name])] for name in shown]
            yield Grid([_("Name"), _("How it works")], rows)
    if (sight := words.book.rules.sight) is not None:
        seen = words.value(sight, InHand({"force": Type("force")}))
        yield Line(
            _("You see other sides' {units} only in: {places}.", units=words.word("units"), places=seen)
        )


def _about(words: FormulaWords, owner: str, rule: ValueRule) -> Words:
    base = rule.type or "number"
    parts: list[Words] = []
    if rule.is_ is not None:
        hand = InHand({owner: Type(owner)}, subject=owner)
        parts.append(_("always {value}", value=words.value(rule.is_, hand)))
    elif rule.choices:
        parts.append(one_of(rule.choices))
    elif base in THINGS:
        parts.append(_("names one {thing}", thing=words.word(base)))
    elif base != "number":
        parts.append((Type("text", True) if base == "list" else Type(base)).in_words())
    if rule.is_ is None and (rule.start or base == "number") and not (rule.secret and owner == "campaign"):
        by_kind = any(words.book.values[owner].get(name) is rule for name in _set_by_kinds(words, owner))
        parts.append(
            _("set by its kind") if by_kind else _("starts at {value}", value=typed_words(rule.start, base))
        )
    if rule.least is not None:
        parts.append(_("at least {number}", number=typed_words(rule.least, "number")))
    if rule.most is not None:
        parts.append(_("at most {number}", number=typed_words(rule.most, "number")))
    if rule.reset:
        parts.append(_("starts afresh each {round}", round=words.word("round")))
    if rule.secret:
        parts.append(_("secret"))
    return joined(parts, ". ", rule.help) if rule.help else parts


def _set_by_kinds(words: FormulaWords, owner: str) -> set[str]:
    return {name for cells in words.book.rules.kinds.of(owner).values() for name in cells}
