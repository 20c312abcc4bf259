"""The one rule for when two names are the same, and the look-ups that follow from it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_APOSTROPHES = dict.fromkeys(map(ord, "’‘‛ʼʻ`´′"), "'")
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—−"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
# Letters that Unicode does not take apart into a plain letter and an accent.
_JOINED_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
# Only the accents of Latin letters: in other scripts, a mark often makes another letter.
_ACCENTS = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")
_GAP = re.compile(r"(?<=\w)[\s-]+(?=\w)|\s+")


def plain_letters(text: str) -> str:
    """The text in lower case, with no accents, and with one shape of apostrophe, dash and space."""
    # Apostrophes go first, since Unicode would take "´" apart into a space and an accent.
    decomposed = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES | _DASHES | _INVISIBLE))
    return _ACCENTS.sub("", decomposed).casefold().translate(_JOINED_LETTERS)


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Two names are the same when their keys are equal: case, accents, apostrophes and spacing aside.

    A hyphen between two words counts as spacing.
    """
    plain = plain_letters(name).strip()

    def closed(gap: re.Match[str]) -> str:
        # "Squad 1 1" is not "Squad 11".
        return " " if plain[gap.start() - 1].isdigit() and plain[gap.end()].isdigit() else ""

    return _GAP.sub(closed, plain)


def spelling(typed: str, names: Iterable[str]) -> str | None:
    """The one of these names that was meant by what was typed, or None if none or several are.

    A stored game may hold names that are the same by `name_key`, so the closest spelling wins.
    """
    key = name_key(typed)
    alike = list(dict.fromkeys(name for name in names if name_key(name) == key))
    if typed in alike:
        return typed
    if len(alike) > 1:
        alike = [name for name in alike if name.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else None
