"""K15: what an amendment changes, as the sentences in which two rules pages differ."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from vexil.kernel import Block, Grid, Heading, Line, Wording, _

from ...setup.book import book_of
from ...state import Amendment
from ...wording import labelled
from .page import rulebook

_MOST_LINES = 200


@dataclass(frozen=True)
class _Sentence:
    """A line of the rules page, or a row of one of its tables."""

    heading: Wording
    # The line that it is an item of.
    lead: Wording | None
    text: object

    @property
    def key(self) -> str:
        return repr((self.heading, self.text))


def changes_in_words(amendment: Amendment) -> list[Block]:
    blocks: list[Block] = [
        Line(_("“{old}” is now called “{new}”.", old=old, new=new)) for old, new in amendment.relabelled
    ]
    blocks += _differences(amendment.was, amendment.now)
    if len(blocks) > _MOST_LINES:
        return [*blocks[:_MOST_LINES], Line(_("More has changed: read the rules again."), tone="strong")]
    return blocks or [Line(_("The rules read as they did."), tone="quiet")]


@lru_cache(maxsize=32)
def _differences(old_rules: str, new_rules: str) -> tuple[Block, ...]:
    old, new = list(_sentences(old_rules)), list(_sentences(new_rules))
    matcher = SequenceMatcher(None, [each.key for each in old], [each.key for each in new])
    blocks: list[Block] = []
    heading = lead = None
    for how, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        gone, come = (old[old_from:old_to], new[new_from:new_to]) if how != "equal" else ([], [])
        marked = [(_("Before") if come else _("Removed"), each, True) for each in gone]
        marked += [(_("Now") if gone else _("Added"), each, False) for each in come]
        for mark, sentence, is_past in marked:
            if sentence.heading != heading:
                heading, lead = sentence.heading, None
                blocks.append(Line(heading, tone="strong"))
            if sentence.lead not in (None, lead) and all(sentence.lead != each.text for each in gone + come):
                blocks.append(Line(lead := sentence.lead or "", tone="quiet"))
            blocks.append(Line(labelled(mark, sentence.text), tone="quiet" if is_past else "plain", indent=1))
    return tuple(blocks)


def _sentences(rules: str) -> Iterator[_Sentence]:
    book = book_of(rules)
    section: Wording = _("Campaign rules")
    heading = section
    # By depth, the latest line.
    leads: dict[int, Wording] = {}
    if book.rules.name:
        yield _Sentence(heading, None, book.rules.name)
    for block in rulebook(book, {}):
        match block:
            case Heading(minor=True):
                heading = labelled(section, block.text)
            case Heading():
                heading = section = block.text
            case Line():
                leads[block.indent] = block.text
                yield _Sentence(heading, leads.get(block.indent - 1), block.text)
            case Grid():
                for first, *cells in block.rows:
                    named = zip(block.columns[1:], cells, strict=False)
                    filled = [labelled(column, cell) for column, cell in named if cell not in (None, "", [])]
                    yield _Sentence(
                        heading, None, _("{text} ({aside})", text=first, aside=filled) if filled else first
                    )
