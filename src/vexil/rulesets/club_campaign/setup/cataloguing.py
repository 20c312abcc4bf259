"""Puts the rows that a referee gives into the rules' catalogues, once the battles' game has checked them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from vexil.kernel import Refusal, _, fought_as, parse

from .book import Book, key_in, named
from .campaign_rules import CampaignRules
from .catalogue_rows import KINDS, editable_catalogues, row_model
from .checking import check_rules
from .checking.formulas import check_different
from .checking.played_as import check_row
from .game_terms import in_the_clubs_words

Rows = Sequence[Mapping[str, Any]]


def catalogue_called(book: Book, name: str, *place: str) -> str:
    complaint = _("The rules have no catalogue “{name}”.", name=name)
    return named(dict.fromkeys(editable_catalogues(book)), name, complaint, *place, rule="K20")


def with_rows(book: Book, catalogue: str, rows: Rows, kept: Sequence[str]) -> CampaignRules:
    """The rules, in whose catalogue these rows join those that are `kept`, or replace their namesakes.

    A refusal's place starts at the row's index.
    """
    model, old = row_model(book, catalogue), book.rows_of(catalogue)
    listed: dict[str, Any] = {name: old[name] for name in kept}
    records = []
    for index, row in enumerate(rows):
        with Refusal.within(index):
            records.append(parse(model, row, "K20").model_dump(mode="json"))
    check_different([record["name"] for record in records], ())
    for record in records:
        listed[key_in(listed, record["name"])] = _cells(book, catalogue, record)
    if not listed:
        raise Refusal("K20", _("The list needs at least {least}.", least=1))
    file = book.rules.as_file()
    section, key = ("kinds", "unit") if catalogue == KINDS else ("catalogues", catalogue)
    file[section] = file.get(section, {}) | {key: listed}
    try:
        rules = parse(CampaignRules, file, "K20")
        new = check_rules(rules).book
    except Refusal as refusal:
        where = [str(step) for step in refusal.place[-2:]]
        raise Refusal("K20", _("{where}: {cause}", where=where, cause=refusal.message)) from None
    for index, record in enumerate(records):
        try:
            check_row(new, catalogue, key_in(listed, record["name"]))
        except Refusal as refusal:
            raise Refusal("K20", refusal.message, index) from None
    return rules


def _cells(book: Book, catalogue: str, record: Mapping[str, Any]) -> dict[str, Any]:
    shape = row_model(book, catalogue).shape
    cells = {each.name: record[each.name] for each in shape.columns}
    if game := fought_as(shape.played_as or ""):
        terms, stored = {term.name: term for term in game.takes}, book.stored["unit"]
        for name, value in game.values_of(record).items():
            if name in stored and name in terms and value not in (False, []):
                is_word = isinstance(value, str) and stored[name].choices
                cells[name] = (
                    in_the_clubs_words(str(value), stored[name].choices, terms[name]) if is_word else value
                )
            elif name in stored and name in terms and stored[name].start:
                cells[name] = value
    return {
        name: int(cell) if isinstance(cell, float) and cell.is_integer() else cell
        for name, cell in cells.items()
    }


def with_catalogues(rules: CampaignRules, given: Mapping[str, Rows]) -> CampaignRules:
    """The rules, with each catalogue given at the opening in place of the template's samples."""
    for name, rows in given.items():
        if rows:
            book = Book(rules)
            with Refusal.within("catalogues", name):
                rules = with_rows(book, catalogue_called(book, name), rows, ())
    return rules
