"""A stretch of the story as one report, ready to print or to post."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from vexil.kernel import Block, Heading, Line, _
from vexil.kernel.story import Passage


def post(title: str | None, passages: Sequence[Passage], link: str | None = None) -> Iterator[Block]:
    if title:
        yield Heading(title)
    for passage in passages:
        if passage.void:
            yield Line(_("Entry {entry} is void, and stays on record:", entry=passage.number), tone="strong")
        yield from passage.blocks
        if passage.void:
            yield Line(_("End of void entry {entry}.", entry=passage.number), tone="strong")
    last = passages[-1]
    yield Line(
        _("Receipt of entry {entry}: {receipt}", entry=last.number, receipt=last.receipt), tone="quiet"
    )
    if link:
        yield Line(link, tone="quiet")
