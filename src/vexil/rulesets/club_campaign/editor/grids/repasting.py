"""Which earlier row of a table each pasted row stands for, so that it keeps that row's steps."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from vexil.kernel import name_key


def earlier_rows(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """For each pasted row's key, the key of the old row that it stands for.

    Both arguments have each row's text by its key. The same text counts most, then a text that only gained or
    lost its end, then the same key.
    """
    was, now = ({key: _words(text) for key, text in rows.items()} for rows in (old, new))
    by_text = {words: key for key, words in was.items() if words}
    found = {
        key: key if was.get(key) == words else by_text[words]
        for key, words in now.items()
        if words in by_text
    }
    free = dict.fromkeys(was.keys() - found.values())
    # A beginning that several rows share names none of them.
    by_beginning: dict[str, list[str]] = {}
    for key in free:
        for beginning in _beginnings(was[key]):
            by_beginning.setdefault(beginning, []).append(key)
    for key, words in now.items():
        shorter = [by_text[each] for each in _beginnings(words) if by_text.get(each) in free]
        if key not in found and len(alike := shorter[-1:] or by_beginning.get(words, [])) == 1:
            found[key] = alike[0]
    return {key: key for key in (now.keys() & was.keys()) - set(found.values())} | found


def _words(text: str) -> str:
    return " ".join(re.findall(r"[-+]?\w+", name_key(text)))


def _beginnings(words: str) -> Iterator[str]:
    """The text's first word, first two words and so on, up to eight."""
    first = words.split()[:8]
    return (" ".join(first[: count + 1]) for count in range(len(first)))
