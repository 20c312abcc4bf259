"""A stretch of the story, a briefing or the standings as one report, ready to print or to post."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vexil.kernel import Block, Heading, Line, Perspective, Wording, _, find
from vexil.kernel.seeing.perspective import Passage

from .render import Link


@dataclass(frozen=True)
class Post:
    blocks: Sequence[Block]
    entry: int
    receipt: str
    link: str | None = None

    def __iter__(self) -> Iterator[Block]:
        yield from self.blocks
        yield from self.footer()

    def footer(self) -> Iterator[Block]:
        text = _("Receipt of entry {entry}: {receipt}", entry=self.entry, receipt=self.receipt)
        yield Line(text, tone="quiet")
        if self.link:
            yield Line(Link(self.link), tone="quiet")


def post(title: str | None, passages: Sequence[Passage], link: str | None = None) -> Post:
    blocks: list[Block] = [Heading(title)] if title else []
    for passage in passages:
        if passage.void:
            text = _("Entry {entry} is void, and stays on record:", entry=passage.number)
            blocks.append(Line(text, tone="strong"))
        blocks += passage.blocks
        if passage.void:
            blocks.append(Line(_("End of void entry {entry}.", entry=passage.number), tone="strong"))
    return Post(blocks, passages[-1].number, passages[-1].receipt, link)


def chapters(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    start = 0
    for end, passage in enumerate(passages, 1):
        if (passage.closes and not passage.void) or end == len(passages):
            yield list(passages[start:end])
            start = end


def bulletins(perspective: Perspective) -> dict[str, Wording]:
    """The titles of the briefings and standings that can be posted now, by name."""
    return {each.name: each.title for each in perspective.bulletins()}


def named_post(
    perspective: Perspective, name: str, link: str | None = None, title: str | None = None
) -> Post:
    """A bulletin, `opening`, `latest`, or the number of the entry at which a chapter ends. All are public.

    `title` heads the opening, for a game that has been renamed since.
    """
    head = perspective.entry
    if name.isascii() and name.isdecimal() and len(name) < 10 and 1 <= int(name) <= head:
        entry = int(name)
    else:
        current = {each.name: each for each in perspective.bulletins()}
        name = find({each: each for each in ["opening", "latest", *current]}, name, _("post"), "post")
        if found := current.get(name):
            return Post([Heading(found.title), *found.blocks], head, perspective.receipt, link)
        entry = 1 if name == "opening" else head
    return post((title or perspective.title) if entry == 1 else None, perspective.at(entry).chapter(), link)
