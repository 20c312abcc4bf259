"""A game file's `expect`: values of the view, by dotted path."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping
from typing import Any
from unicodedata import normalize

from vexil.kernel import Phrase, _, spelling, suggest

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ABSENT = object()
# Limited, since each suggestion compares a path with every path of the view.
_MOST_SUGGESTIONS = 5


def unmet(view: Mapping[str, Any], expected: Mapping[str, Any]) -> Iterator[tuple[str, Phrase]]:
    """Each expected path whose value the view lacks or has otherwise, with the complaint."""
    misspelt = 0
    for path, wanted in expected.items():
        found = _at(view, normalize("NFC", path))
        if found is _ABSENT and wanted is not None:
            misspelt += 1
            paths = _paths(view) if misspelt <= _MOST_SUGGESTIONS else ()
            yield path, suggest(_("The view has no such value."), path, paths)
        elif found is not _ABSENT and not _matches(found, wanted):
            yield path, _("Expected {wanted}, found {found}.", wanted=_shown(wanted), found=_shown(found))


def _children(value: Any) -> Mapping[str, Any]:
    if isinstance(value, list | tuple):
        return {str(index): item for index, item in enumerate(value)}
    return {str(key): item for key, item in value.items()} if isinstance(value, Mapping) else {}


def _at(value: Any, path: str) -> Any:
    """The value at a dotted path, or `_ABSENT`.

    Names may hold dots ("Mk. IV"), so each key is tried against the start of the path.
    """
    children = _children(value)
    for fold in (str, str.casefold):
        for key, child in children.items():
            if fold(path) == fold(key):
                return child
            if (
                fold(path[: len(key) + 1]) == fold(f"{key}.")
                and (found := _at(child, path[len(key) + 1 :])) is not _ABSENT
            ):
                return found
    return _ABSENT


def _paths(value: Any) -> Iterator[str]:
    for key, child in _children(value).items():
        yield key
        yield from (f"{key}.{path}" for path in _paths(child))


def _matches(found: Any, wanted: Any) -> bool:
    """Whether a value of the view is the expected one.

    `wanted` is text as the file has it, so the value found says how to read it.
    """
    if wanted is None or found is None:
        return wanted is found
    if isinstance(wanted, dict):
        held = _children(found)
        spelt = {spelling(normalize("NFC", key), held) or key: value for key, value in wanted.items()}
        return isinstance(found, Mapping) and all(
            _matches(held.get(key), spelt.get(key)) for key in {*held, *spelt}
        )
    if isinstance(wanted, list):
        return isinstance(found, list | tuple) and _same_items(list(found), wanted)
    if isinstance(found, bool):
        return _TRUTHS.get(wanted.casefold()) is found
    if isinstance(found, int | float):
        try:
            return math.isclose(found, float(wanted), rel_tol=0, abs_tol=1e-6)
        except ValueError:
            return False
    return isinstance(found, str) and _folded(found) == _folded(wanted)


def _same_items(found: list[Any], wanted: list[Any]) -> bool:
    """Whether two lists match. A list of names, such as effects or winners, may be in any order."""
    if all(isinstance(item, str) for item in found + wanted):
        return sorted(map(_folded, found)) == sorted(map(_folded, wanted))
    return len(found) == len(wanted) and all(map(_matches, found, wanted))


def _folded(text: str) -> str:
    return normalize("NFC", text).casefold()


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
