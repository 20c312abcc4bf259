"""The fields and prompts in which the referee gives a campaign's catalogues."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Pick, Prompt, Record, Rows, Subset, Text, Wording, _, record

from ..setup.book import Book
from ..setup.catalogue_rows import KINDS, editable_catalogues, row_model
from ..setup.limits import MOST_ROWS
from ..wording import label_of, labelled, word


def catalogue_title(book: Book, catalogue: str) -> Wording:
    return word(book.rules, "units") if catalogue == KINDS else label_of(catalogue)


def _rows(book: Book, catalogue: str, name: str, help: Wording) -> Rows:
    title = catalogue_title(book, catalogue)
    return Rows(
        name,
        title,
        record("", word(book.rules, "unit") if catalogue == KINDS else _("Item"), row_model(book, catalogue)),
        0,
        MOST_ROWS,
        required=False,
        help=help,
    )


def opening_catalogues(book: Book) -> list[Record]:
    lists = [
        _rows(
            book,
            name,
            name,
            _("With none here, it starts with: {units}.", units=list(book.rows_of(name))[:20]),
        )
        for name in editable_catalogues(book)
    ]
    return [Record("catalogues", _("Your own catalogue"), lists, required=False)] if lists else []


def catalogue_prompts(book: Book) -> Iterator[Prompt]:
    for name in editable_catalogues(book):
        help = _("One that has the name of another replaces it. What players already own stays as it is.")
        picks = [Pick(row, row) for row in book.rows_of(name)]
        removal = (
            [Subset("remove", _("Take out of the catalogue"), picks, 0, required=False)] if picks else []
        )
        label = labelled(_("Change the catalogue"), catalogue_title(book, name))
        reason = Text("reason", _("Reason"), required=False, help=_("All players will read it."))
        asks = [_rows(book, name, "rows", help), *removal, reason]
        yield Prompt("catalogue", label, {"of": name}, asks, verb=_("Change the catalogue"), loose=True)
