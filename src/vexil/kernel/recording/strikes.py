"""Strikes, which hide a text or a photo from all readers, and how they blank JSON. The log is unchanged."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, Literal, Self

from pydantic import model_validator

from ..inputs.model import Model, Positive

# What stands in the place of a struck text, in any language.
GONE = "[…]"
# The id of a photo that a club has stored.
PHOTO_ID = re.compile(r"\b[0-9a-f]{32}\b")


class Strike(Model):
    """A text or a photo that this entry brought into the game, and that is not to be shown.

    Rules copy a text into events and states, where only its value tells it. `reach` says how far that holds:

    - `everywhere`: any copy of the value is this text.
    - `prose`: the value is also a name, "Orks" say, so only copies in fields for prose are this text.
    - `entry`: the rules made no copy, or another seat wrote the same words first.
    - `photo`: the value is a photo's id, and goes wherever it is.
    """

    entry: Positive
    value: str
    reach: Literal["everywhere", "prose", "entry", "photo"]

    @model_validator(mode="after")
    def _names_a_photo(self) -> Self:
        if self.reach == "photo" and not PHOTO_ID.fullmatch(self.value):
            raise ValueError("not a photo's id")
        return self


def strings_in(
    value: Any, prose_keys: Collection[str] = (), *, prose: bool = False
) -> Iterator[tuple[str, bool]]:
    """Each string value in this JSON, and whether it lies under one of these keys."""
    if isinstance(value, str):
        yield value, prose
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from strings_in(inner, prose_keys, prose=prose or key in prose_keys)
    elif isinstance(value, list):
        for inner in value:
            yield from strings_in(inner, prose_keys, prose=prose)


def blanked(
    value: Any, is_struck: Callable[[str, bool], bool], prose_keys: Collection[str], *, prose: bool = False
) -> Any:
    """A copy of this JSON with `GONE` for the struck strings, which are asked about as in `strings_in`."""
    if isinstance(value, dict):
        return {
            key: blanked(inner, is_struck, prose_keys, prose=prose or key in prose_keys)
            for key, inner in value.items()
        }
    if isinstance(value, list):
        return [blanked(inner, is_struck, prose_keys, prose=prose) for inner in value]
    return GONE if isinstance(value, str) and is_struck(value, prose) else value


def without_photos(value: Any, photos: Collection[str], blank: str | None = None) -> Any:
    """A copy of this JSON in which lists lack these ids, and fields have `blank` in their place."""
    if isinstance(value, dict):
        return {key: without_photos(inner, photos, blank) for key, inner in value.items()}
    if isinstance(value, list):
        kept = (inner for inner in value if not (isinstance(inner, str) and inner in photos))
        return [without_photos(inner, photos, blank) for inner in kept]
    return blank if isinstance(value, str) and value in photos else value
