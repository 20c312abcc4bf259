"""A rule set's ready-made setups. One with no title is a blank form, whose names are only placeholders."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from vexil import catalogue
from vexil.kernel import RuleSet

from .gamefile import GameFile


def preset(ruleset: RuleSet, name: str) -> GameFile:
    return GameFile.read(catalogue.folder(ruleset) / "presets" / f"{name}.yaml")


def placeholders(file: GameFile) -> list[str]:
    """The names that are translated for whoever opens it. The rules' own words are in lower case."""
    return [] if file.contents.title else [text for text in _texts(file.setup) if text[:1].isupper()]


def renamed(data: Any, names: Mapping[str, str]) -> Any:
    if isinstance(data, dict):
        return {key: renamed(value, names) for key, value in data.items()}
    if isinstance(data, list):
        return [renamed(each, names) for each in data]
    return names.get(data, data) if isinstance(data, str) else data


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _texts(each)
