"""The part of a form that fills a list or a table from a file or a paste, and gives it back as a file."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ParamSpec, TypeVar

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from pydantic import BaseModel

from vexil.club.heavy.pool import Busy, pool
from vexil.club.heavy.process import TooHeavy
from vexil.formats.language import Reader
from vexil.formats.reading import importing
from vexil.formats.reading.archive import MOST_UPLOAD_BYTES
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.presets import sample_rows
from vexil.formats.reading.spreadsheet.columns import Column, layout_of
from vexil.formats.reading.spreadsheet.crosstable import axes, cross_table_rows
from vexil.formats.reading.spreadsheet.export import MEDIA_TYPES, Cells, tabulate, write_cells, write_records
from vexil.formats.writing.render import PlainText
from vexil.kernel import (
    Ask,
    Grid,
    Importer,
    Loaded,
    Record,
    Refusal,
    Report,
    Rows,
    RuleSet,
    Text,
    Wording,
    _,
    parse,
)
from vexil.kernel.inputs.importing import importer_of

from ..responses import reader_for
from .matching import Matches

P = ParamSpec("P")
T = TypeVar("T")
_WHOLE = re.compile("0|[1-9][0-9]{0,8}")


class Download(Exception):
    """A form's button asked for a file, which is the answer in place of the page."""

    def __init__(self, response: HttpResponse) -> None:
        self.response = response


@dataclass(frozen=True)
class Pending:
    """Records that were read, and wait for their user's yes. The page carries them, signed."""

    ruleset: RuleSet
    model: type[BaseModel]
    rows: list[dict[str, Any]]
    notes: list[str]

    @classmethod
    def of(cls, loaded: Loaded, model: type[BaseModel], reader: Reader) -> Pending:
        assert reader.ruleset
        return cls(reader.ruleset, model, loaded.rows, list(map(PlainText(reader).inline, loaded.notes)))

    @property
    def token(self) -> str:
        return signing.dumps([self.rows, self.notes], salt=_salt(self.ruleset, self.model), compress=True)

    def report(self) -> Report:
        layout = layout_of(self.ruleset, self.model)
        if (main := importing.main_list(layout)) is None:
            yield _grid(self.rows, layout.columns)
            return
        # Each army stands above its units, since beside them its name would fill a phone's screen.
        units, inner = main
        for army in self.rows:
            yield _grid([army], [column for column in layout.columns if column.holder is not units])
            yield _grid(army.get(units.name, []), inner.columns)


def _grid(rows: Sequence[Mapping[str, Any]], columns: Sequence[Column]) -> Grid:
    cells = list(tabulate(rows, columns))
    used = [n for n in range(len(columns)) if any(row[n] is not None for row in cells)]
    return Grid(
        [columns[n].label for n in used], [["" if row[n] is None else row[n] for n in used] for row in cells]
    )


def _salt(ruleset: RuleSet, model: type[BaseModel]) -> str:
    return f"loaded {ruleset.id} {model.__qualname__}"


def model_of(ask: Ask) -> type[BaseModel] | None:
    return ask.row.model if isinstance(ask, Rows) and isinstance(ask.row, Record) else None


def _model_at(asks: Sequence[Ask], name: str) -> type[BaseModel] | None:
    """The model of the list whose input has this name."""
    ask: Ask | None = Record("", "", asks)
    for step in name.split(".")[1:]:
        if isinstance(ask, Record):
            ask = next((each for each in ask.asks if each.name == step), None)
        else:
            ask = ask.row if isinstance(ask, Rows) else None
    return model_of(ask) if ask else None


def spreadsheet(content: bytes, name: Wording, kind: str, reader: Reader) -> HttpResponse:
    stem = "".join(each if each.isalnum() else " " for each in PlainText(reader).inline(name))
    disposition = content_disposition_header(True, f"{'-'.join(stem.casefold().split())}.{kind}")
    return HttpResponse(content, content_type=MEDIA_TYPES[kind], headers={"Content-Disposition": disposition})


def records_file(
    rows: Sequence[Mapping[str, Any]], model: type[BaseModel], name: Wording, kind: str, reader: Reader
) -> HttpResponse:
    """The records as a spreadsheet to download. One that is still unfinished goes out as it was typed."""
    assert reader.ruleset
    whole = list(rows)
    for n, row in enumerate(rows):
        with suppress(Refusal):
            whole[n] = parse(model, row, "file").model_dump(mode="json")
    return spreadsheet(
        write_records(layout_of(reader.ruleset, model), whole, kind, reader), name, kind, reader
    )


@dataclass
class Loader:
    """A form's uploads, pastes and previews.

    Its buttons are `edit`s: a verb, and a list's or table's name.
    """

    ruleset: RuleSet
    pending: dict[str, Pending] = field(default_factory=dict)
    # For those pending lists that have a `matching`.
    matches: dict[str, Matches] = field(default_factory=dict)
    # What is in each paste box, until it has been read.
    pastes: dict[str, str] = field(default_factory=dict)
    # The form began as a blank setup, whose rows only show what to type.
    has_samples: bool = False

    def unfinished(self) -> dict[str, Any]:
        """The pastes and previews, for a draft."""
        previews = {name: [each.rows, each.notes] for name, each in self.pending.items()}
        return {"pastes": self.pastes, "previews": previews}

    def resume(self, asks: Sequence[Ask], unfinished: Mapping[str, Any]) -> None:
        self.pastes = unfinished["pastes"]
        for name, (rows, notes) in unfinished["previews"].items():
            if model := _model_at(asks, name):
                self.pending[name] = Pending(self.ruleset, model, rows, notes)

    def sorted_out(self, ask: Rows, rows: Sequence[Any]) -> tuple[list[Any], list[Any]]:
        """The user's own rows, and the untouched samples, which give way to what is loaded."""
        assert isinstance(ask.row, Record)
        fields = ask.row.asks

        def cells(row: Mapping[str, Any]) -> list[str]:
            values = [row.get(each.name, each.default) for each in fields]
            return ["" if each is None else str(each).lower().removesuffix(".0") for each in values]

        samples = [cells(row) for row in sample_rows(self.ruleset, ask.name)] if self.has_samples else []
        filled = [row for row in rows if isinstance(row, Mapping)]
        own = [row for row in filled if cells(row) not in samples]
        return own, [row for row in filled if cells(row) in samples]

    def importer(self, ask: Ask) -> Importer | None:
        return importer_of(self.ruleset.importers, ask.model if isinstance(ask, Text) else model_of(ask))

    def takes_rosters(self, ask: Ask) -> bool:
        model = model_of(ask)
        return bool(model and importing.takes_rosters(self.ruleset, model))

    def rows(
        self, request: HttpRequest, ask: Rows, name: str, verb: str | None, rows: list[Any]
    ) -> list[Any]:
        """The list after this button. No `verb` sends the form, which says yes to what is pending."""
        model, importer, reader = model_of(ask), self.importer(ask), reader_for(request, self.ruleset)
        assert model and importer
        action, _dash, kind = (verb or "").partition("-")
        if action in ("export", "template") and kind in MEDIA_TYPES:
            chosen = rows if action == "export" else importer.examples
            title = ask.label if action == "export" else _("{list} template", list=ask.label)
            raise Download(records_file(chosen, model, title, kind, reader))

        paste = self.pastes[name] = request.POST.get(f"paste.{name}", "")
        upload = _upload(request, name) if verb == "open" or (verb == "read" and not paste.strip()) else None
        if upload or verb == "read":
            content, file = upload or (paste.encode(errors="replace"), "")
            self.pending[name] = Pending.of(
                _read_in_pool(importing.load, content, self.ruleset, model, file), model, reader
            )
            del self.pastes[name]
            if ask.matching:
                self.matches[name] = Matches.proposed(ask.matching, self.pending[name].rows)
        elif verb != "forget" and (token := request.POST.get(f"loaded.{name}")):
            try:
                loaded, notes = signing.loads(token, salt=_salt(self.ruleset, model))
            except signing.BadSignature:
                raise FileMistake(_("This preview has expired. Load the file again.")) from None
            if ask.matching:
                matches = self.matches[name] = Matches.chosen(ask.matching, loaded, request, name)
                if verb in (None, "take", "swap") and not matches.fault:
                    return [{key: row[key] for key in row if row[key] is not None} for row in matches.rows]
            elif verb in (None, "take", "swap"):
                return [*loaded] if verb == "swap" else [*self.sorted_out(ask, rows)[0], *loaded]
            self.pending[name] = Pending(self.ruleset, model, loaded, notes)
            if ask.matching and (fault := self.matches[name].fault):
                raise FileMistake(fault)
        return rows

    def table(self, request: HttpRequest, ask: Text, name: str, verb: str, typed: str) -> str:
        """The text of a box that takes a whole table, after this button."""
        assert ask.model
        action, _dash, kind = verb.partition("-")
        if action == "export" and kind in MEDIA_TYPES:
            # An empty box gives the template.
            importer, reader = self.importer(ask), reader_for(request, self.ruleset)
            example = importer.examples[0] if importer and importer.examples else ask.default
            if not typed and example:
                record: Any = ask.model.model_validate(example)
                typed = PlainText(reader).pasted(record.grid())
            cells = _read_in_pool(importing.table_cells, typed.encode(errors="replace"))
            raise _table_file(cells, ask, kind, reader)
        upload = _upload(request, name) if verb == "open" else None
        return _read_in_pool(importing.table_text, *upload) if upload else typed

    axes = staticmethod(axes)

    def cross_table(
        self, request: HttpRequest, ask: Ask, name: str, verb: str, typed: dict[str, Any]
    ) -> dict[str, Any]:
        """The cells of a table of numbers, after this button."""
        action, _dash, kind = verb.partition("-")
        if action == "export" and kind in MEDIA_TYPES and (asked := axes(ask)):
            reader = reader_for(request, self.ruleset)
            corner = "{} ↓ {} →".format(*(PlainText(reader).inline(each.label) for each in asked[:2]))
            raise _table_file(cross_table_rows(typed, corner), ask, kind, reader)
        upload = _upload(request, name) if verb == "open" else None
        return _read_in_pool(importing.cross_table, upload[0], ask, upload[1]) if upload else typed


def _table_file(cells: Cells, ask: Ask, kind: str, reader: Reader) -> Download:
    rows = [[int(str(cell)) if _WHOLE.fullmatch(str(cell)) else cell for cell in row] for row in cells]
    return Download(spreadsheet(write_cells(rows, kind, reader), ask.label, kind, reader))


def _read_in_pool(reader: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs a file reader in the pool.

    A busy pool is raised as a `FileMistake`, so the form keeps its answers.
    """
    try:
        return pool.run(reader, *args, **kwargs)
    except (Busy, TooHeavy) as refusal:
        raise FileMistake(refusal.message) from None


def _upload(request: HttpRequest, name: str) -> tuple[bytes, str] | None:
    if (file := request.FILES.get(f"file.{name}")) is None:
        return None
    # A form whose fields depend on its answers is read more than once.
    file.seek(0)
    return file.read(MOST_UPLOAD_BYTES + 1), file.name or ""
