"""Reads the bold, italics and quotes that players type as BBCode in role-play text.

Only a tag that is closed counts. All other markup, and a tag on its own, stays text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from vexil.kernel import Quote

_TAG = re.compile(
    r"\[(?P<closing>/)?(?P<name>b|i|quote)\]"
    # phpBB adds the post's number and time after the author's name.
    r"""|\[quote=(?:"(?P<quoted>[^"\n]{1,120})"|(?P<bare>[^"\[\]\n]{1,120}?))(?: \w{1,20}=\d{1,20}){0,5}\]""",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Run:
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False
    # Tells apart the quotes typed inside the text. 0 is the player's own words.
    quote: int = 0


@dataclass(frozen=True, slots=True)
class Excerpt(Quote):
    """A piece of a long quote. It keeps its styles, though their tags may lie in another piece."""

    runs: Sequence[Run] = ()


def runs_of(quote: Quote) -> Sequence[Run]:
    return quote.runs if isinstance(quote, Excerpt) else [run for run in _read(quote.text) if run.text]


def excerpt(quote: Quote, start: int, end: int) -> Excerpt:
    """The part between these two places of the text as it is shown, without its tags."""
    runs, place = [], 0
    for run in runs_of(quote):
        if text := run.text[max(start - place, 0) : max(end - place, 0)]:
            runs.append(replace(run, text=text))
        place += len(run.text)
    return Excerpt("".join(run.text for run in runs), quote.by, runs)


def sections(quote: Quote) -> Iterator[tuple[bool, list[Run]]]:
    """The player's own words and what they quote, in turn, each with whether it is quoted."""
    for number, group in groupby(runs_of(quote), lambda run: run.quote):
        runs = list(group)
        runs[0] = replace(runs[0], text=runs[0].text.lstrip())
        runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip())
        if any(run.text.strip() for run in runs):
            yield bool(number), runs


def _name(tag: re.Match[str]) -> str:
    return (tag["name"] or "quote").lower()


def _closed_tags(text: str) -> list[re.Match[str]]:
    waiting: dict[str, list[re.Match[str]]] = {"b": [], "i": [], "quote": []}
    closed = []
    for tag in _TAG.finditer(text):
        if not tag["closing"]:
            waiting[_name(tag)].append(tag)
        elif waiting[_name(tag)]:
            closed += [waiting[_name(tag)].pop(), tag]
    return sorted(closed, key=re.Match.start)


def _read(text: str) -> Iterator[Run]:
    opened: dict[str, list[int]] = {"b": [], "i": [], "quote": []}
    place = 0
    for number, tag in enumerate(_closed_tags(text), 1):
        # Forums limit how deep quotes go, so one inside another is set beside it.
        quote = opened["quote"][-1] if opened["quote"] else 0
        yield Run(text[place : tag.start()], bool(opened["b"]), bool(opened["i"]), quote)
        if tag["closing"]:
            opened[_name(tag)].pop()
        else:
            opened[_name(tag)].append(number)
        if author := tag["quoted"] or tag["bare"]:
            yield Run(f"{author}\n", bold=True, quote=number)
        place = tag.end()
    yield Run(text[place:])
