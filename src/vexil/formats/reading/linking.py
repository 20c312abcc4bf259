"""Finds where a game file names a spreadsheet or an army list in place of a list or a table, and reads it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from vexil.kernel import Ask, Pairs, Phrase, Record, Rows, RuleSet, Text, _
from vexil.kernel.inputs.importing import importer_of
from vexil.kernel.inputs.model_fields import asks_of

from .archive import MOST_UPLOAD_BYTES
from .documents import read_bytes

LIST_FILES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".ros", ".rosz")


class Linker:
    """Replaces the file names in a game file's setup, options and orders with what the files hold."""

    def __init__(self, ruleset: RuleSet, folder: Path) -> None:
        self._ruleset, self._folder = ruleset, folder
        # What was left out or guessed, each with its file's name.
        self.notes: list[Phrase] = []

    def setup(self, values: Mapping[str, Any]) -> dict[str, Any]:
        if not _names_a_file(values):
            return dict(values)
        # Only the setup form knows the columns that the setup's own rules add.
        adds_columns = any(importer.for_subclass for importer in self._ruleset.importers)
        form = self._ruleset.setup_form if adds_columns else None
        return self._record(form(values) if form else asks_of(self._ruleset.setup), values)

    def options(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return self._record(asks_of(self._ruleset.options), values) if _names_a_file(values) else dict(values)

    def order(self, do: str, values: Mapping[str, Any]) -> dict[str, Any]:
        order = self._ruleset.orders_by_name.get(do.casefold())
        return self._record(asks_of(order), values) if order and _names_a_file(values) else dict(values)

    def _record(self, asks: Sequence[Ask], values: Mapping[str, Any]) -> dict[str, Any]:
        by_name = {ask.name: ask for ask in asks}
        return {key: self._value(by_name.get(key.casefold()), value) for key, value in values.items()}

    def _value(self, ask: Ask | None, value: Any) -> Any:
        match ask, value:
            case Record(asks=asks), dict():
                return self._record(asks, value)
            case Rows(row=row), list():
                return [self._value(row, item) for item in value]
            case Rows(row=Record(model=model)), str() if (
                model and importer_of(self._ruleset.importers, model) and _names_a_file(value)
            ):
                # Imported here, since most game files name no list and `vexil run` should start fast.
                from .importing import load

                content, file = self._read(value)
                loaded = load(content, self._ruleset, model, file)
                self.notes += [_("{where}: {cause}", where=file, cause=note) for note in loaded.notes]
                return loaded.rows
            case Text(model=model), str() if model and _names_a_file(value):
                from .importing import table_text

                return table_text(*self._read(value))
            case Pairs(), str() if _names_a_file(value):
                from .importing import cross_table
                from .spreadsheet.crosstable import axes

                if axes(ask):
                    content, file = self._read(value)
                    return cross_table(content, ask, file)
        return value

    def _read(self, named: str) -> tuple[bytes, str]:
        path = self._folder / named.replace("\\", "/")
        return read_bytes(path, MOST_UPLOAD_BYTES), str(path)


def _names_a_file(value: object) -> bool:
    if isinstance(value, Mapping | list):
        return any(map(_names_a_file, value.values() if isinstance(value, Mapping) else value))
    return (
        isinstance(value, str)
        and "\n" not in value
        and value.casefold().endswith((*LIST_FILES, ".json", ".txt"))
    )
