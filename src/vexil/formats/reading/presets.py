"""A rule set's ready-made setups. One with no title is a blank form, whose rows are only samples."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from vexil import catalogue
from vexil.kernel import Phrase, RuleSet

from ..language import LANGUAGES, Reader
from .gamefile import GameFile


def preset(ruleset: RuleSet, name: str) -> GameFile:
    return GameFile.read(catalogue.folder(ruleset) / "presets" / f"{name}.yaml")


def names_and_texts(data: object) -> Iterator[str]:
    """The texts in a preset's data that are translated for whoever opens it."""
    if _is_wording(data):
        yield str(data)
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from names_and_texts(each)


def translated(data: Any, reader: Reader) -> Any:
    if isinstance(data, dict):
        return {key: translated(value, reader) for key, value in data.items()}
    if isinstance(data, list):
        return [translated(each, reader) for each in data]
    return reader.pattern(Phrase(data)) if _is_wording(data) else data


def _is_wording(data: object) -> bool:
    """Whether this is a text to translate, known by its mixed case.

    Keywords are in lower case, and a number or a date has no lower case letter.
    """
    return isinstance(data, str) and data not in (data.lower(), data.upper())


@cache
def sample_rows(ruleset: RuleSet, field: str) -> list[Mapping[str, Any]]:
    """The rows that the blank forms have in lists of this name, in every language."""
    files = [preset(ruleset, name) for name in ruleset.presets]
    rows = [row for file in files if not file.contents.title for row in _rows(file.setup, field)]
    return [row for language in LANGUAGES for row in translated(rows, Reader(language, ruleset=ruleset))]


def _rows(data: object, field: str) -> Iterator[Mapping[str, Any]]:
    if isinstance(data, dict) and isinstance(data.get(field), list):
        yield from (row for row in data[field] if isinstance(row, dict))
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _rows(each, field)
