"""K15: what an amendment changes, as the sentences in which two rules pages differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from vexil.kernel import Block, Grid, Heading, Line, Wording, _

from ...setup.book import book_of
from ...state import Amendment
from ...wording import labelled, with_aside
from .lists import BLANK
from .page import rulebook

_MOST_LINES = 200


@dataclass(frozen=True)
class _Sentence:
    """A line of the rules page, or a row of one of its tables."""

    text: object
    # The line that it is an item of.
    lead: Wording | None = None
    # A row's first cell.
    row: object = None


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
    old, new = _sentences(old_rules), _sentences(new_rules)
    blocks: list[Block] = []
    for key, (heading, _listed) in (new | old).items():
        before, after = (each[key][1] if key in each else [] for each in (old, new))
        if lines := list(_changed_lines(before, after)):
            blocks += [Line(heading, tone="strong"), *lines]
    return tuple(blocks)


def _changed_lines(old: list[_Sentence], new: list[_Sentence]) -> Iterator[Line]:
    matcher = SequenceMatcher(None, [repr(each.text) for each in old], [repr(each.text) for each in new])
    lead = None
    for how, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        for gone, come in _paired(old[old_from:old_to], new[new_from:new_to]) if how != "equal" else ():
            first = (gone or come)[0]
            if first.lead is not None and first.lead != lead:
                yield Line(lead := first.lead, tone="quiet")
            for each in gone:
                yield Line(labelled(_("Before") if come else _("Removed"), each.text), tone="quiet", indent=1)
            for each in come:
                yield Line(labelled(_("Now") if gone else _("Added"), each.text), indent=1)


def _paired(gone: list[_Sentence], come: list[_Sentence]) -> list[tuple[list[_Sentence], list[_Sentence]]]:
    """Pairs what was removed with what was added: table rows by their name, and plain lines all together."""
    pairs: dict[str, tuple[list[_Sentence], list[_Sentence]]] = {}
    for side, sentences in enumerate((gone, come)):
        for each in sentences:
            pairs.setdefault(repr(each.row), ([], []))[side].append(each)
    return list(pairs.values())


def _sentences(rules: str) -> dict[str, tuple[Wording, list[_Sentence]]]:
    """Each heading with what stands under it. A phrase cannot be a key, so its `repr` is."""
    book = book_of(rules)
    section: Wording = _("Campaign rules")
    listed = [_Sentence(book.rules.name)] if book.rules.name else []
    parts = {repr(section): (section, listed)}
    # By depth, the latest line.
    leads: dict[int, Wording] = {}
    for block in rulebook(book, {}):
        match block:
            case Heading():
                section = section if block.minor else block.text
                heading = labelled(section, block.text) if block.minor else section
                listed = parts.setdefault(repr(heading), (heading, []))[1]
            case Line():
                leads[block.indent] = block.text
                listed.append(_Sentence(block.text, leads.get(block.indent - 1)))
            case Grid():
                listed += (_row(block.columns, row) for row in block.rows)
    return parts


def _row(columns: Sequence[Wording], cells: Sequence[object]) -> _Sentence:
    filled = [
        (column, cell)
        for column, cell in zip(columns, cells, strict=False)
        if cell not in (None, "", [], BLANK)
    ]
    rest = [labelled(column, cell) if len(columns) > 2 else cell for column, cell in filled[1:]]
    return _Sentence(with_aside(cells[0], rest) if rest else cells[0], row=cells[0])
