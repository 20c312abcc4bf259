"""As much of the latest story as a page has room for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from vexil.formats.writing.render import Html
from vexil.kernel import Grid, Perspective
from vexil.kernel.seeing.perspective import Passage

MOST_PASSAGES = 30
# In characters of HTML. A round of forty ships is told whole.
STORY_ROOM = 120_000
PASSAGE_ROOM = 80_000
# Passages are read a few at a time, since the first may fill the page.
_PASSAGES_A_READ = 10
_SHORTEST_ROW = len("<tr><td></td></tr>")


@dataclass
class StoryExcerpt:
    # The oldest first.
    passages: list[Passage] = field(default_factory=list)
    # By the entry's number.
    html: dict[int, Markup] = field(default_factory=dict)
    cut_short: set[int] = field(default_factory=set)


def story_excerpt(seen: Perspective, html: Html, whole: int | None) -> StoryExcerpt:
    """The latest passages that fit a page, as HTML. Entry `whole` is never cut short."""
    excerpt, room = StoryExcerpt(), STORY_ROOM
    for passage in _latest_first(seen):
        if passage.number == whole:
            told, complete = "".join(map(html.block, passage.blocks)), True
        else:
            told, complete = _beginning(passage, html)
        room -= len(told)
        if room < 0 and excerpt.passages:
            break
        excerpt.passages.insert(0, passage)
        excerpt.html[passage.number] = Markup(told)
        if not complete:
            excerpt.cut_short.add(passage.number)
    return excerpt


def _latest_first(seen: Perspective) -> Iterator[Passage]:
    for last in range(seen.entry, max(seen.entry - MOST_PASSAGES, 0), -_PASSAGES_A_READ):
        yield from reversed(seen.story(last - _PASSAGES_A_READ + 1, last))


def _beginning(passage: Passage, html: Html) -> tuple[str, bool]:
    """The HTML of as much of a passage as fits, and whether that is all of it."""
    told: list[str] = []
    room = PASSAGE_ROOM
    for block in passage.blocks:
        shown = (
            replace(block, rows=block.rows[: room // _SHORTEST_ROW + 1]) if isinstance(block, Grid) else block
        )
        markup = html.block(shown)
        if len(markup) > room:
            while isinstance(shown, Grid) and shown.rows and len(markup) > room:
                shown = replace(shown, rows=shown.rows[: len(shown.rows) * room // len(markup)])
                markup = html.block(shown)
            return "".join([*told, markup if len(markup) <= room else ""]), False
        told.append(markup)
        room -= len(markup)
    return "".join(told), True
