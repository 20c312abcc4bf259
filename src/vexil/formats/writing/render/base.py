"""What all formats do alike: fill a phrase's slots, and walk a report's blocks."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from string import Formatter

from vexil.kernel import Block, Dice, Grid, Heading, Line, Phrase, Picture, Quote, Report, _

from ...language import Reader
from .roleplay import Run, sections


@lru_cache(maxsize=8192)
def _parts(pattern: str) -> list[tuple[str, str | None]]:
    return [(literal, slot) for literal, slot, _spec, _conversion in Formatter().parse(pattern)]


class Link(str):
    """An address that a reader should be able to follow, which an escape would break."""


class Renderer(ABC):
    # What stands between two lines of one paragraph.
    line_break = "\n"
    # The characters that a post may hold where this format is read, and how many parts are bearable there.
    longest_post: int | None = None
    most_parts: int | None = None

    def __init__(self, reader: Reader | None = None, photo_url: Callable[[str], str] | None = None) -> None:
        """Without `photo_url`, a picture is only mentioned."""
        self.reader = reader or Reader()
        self.photo_url = photo_url

    def inline(self, value: object) -> str:
        """The markup for a phrase, or for anything that may fill one of its slots."""
        match value:
            case Link():
                return self.link(value)
            case str():
                return self.escape(value)
            case Phrase():
                return "".join(
                    self.escape(literal) + (self.inline(value.slots[slot]) if slot else "")
                    for literal, slot in _parts(self.reader.pattern(value))
                )
            case None:
                return "—"
            case bool():
                return "✓" if value else "✗"
            case int() | float():
                return self.escape(self.reader.number(value))
            case Dice():
                return self.dice(value)
            case datetime():
                return self.time(value)
            case list() | tuple():
                return ", ".join(map(self.inline, value))
        return self.escape(str(value))

    def render(self, report: Report) -> str:
        return "\n\n".join(self.paragraphs(report))

    def paragraphs(self, report: Report) -> Iterator[str]:
        for are_lines, blocks in groupby(report, lambda block: isinstance(block, Line)):
            if are_lines:
                yield self.line_break.join(map(self.block, blocks))
            else:
                yield from map(self.block, blocks)

    def block(self, block: Block) -> str:
        match block:
            case Heading():
                return self.heading(self.inline(block.text), block.minor)
            case Line():
                return self.line(block)
            case Grid():
                return self.grid(block)
            case Quote():
                return self.quote(block)
            case Picture() if self.photo_url:
                return self.picture(self.photo_url(block.photo), self.inline(block.caption))
            case Picture():
                return self.line(Line(block.caption, tone="quiet"))

    def line(self, line: Line) -> str:
        text = self.inline(line.text)
        text = self.strong(text) if line.tone == "strong" else text
        text = f"{'  ' * (line.indent - 1)}• {text}" if line.indent else text
        return f"{text} ({self.rule_name(line.rule)})" if line.rule else text

    def typed_sections(self, quote: Quote) -> Iterator[tuple[bool, str]]:
        """Role-play text with its styles, in sections, each with whether the player quotes somebody in it."""
        for quoted, runs in sections(quote):
            yield quoted, "".join(map(self.styled, runs))

    def styled(self, run: Run) -> str:
        markup = self.escape(run.text)
        markup = self.italic(markup) if run.italic else markup
        return self.strong(markup) if run.bold else markup

    def rule_name(self, rule: str) -> str:
        """A rule's id as it is shown. Only the kernel's `dice` is translated, since it is an English word."""
        return self.inline(_("dice") if rule == "dice" else rule)

    def dice(self, dice: Dice) -> str:
        faces = ((str(face), dice.need is not None and face >= dice.need) for face in dice.roll.faces)
        return " ".join(self.strong(face) if hit else face for face, hit in faces)

    def time(self, moment: datetime) -> str:
        return self.escape(self.reader.time(moment))

    def link(self, url: str) -> str:
        return self.escape(url)

    def picture(self, url: str, caption: str) -> str:
        return f"{caption} {url}"

    @abstractmethod
    def escape(self, text: str) -> str: ...

    @abstractmethod
    def strong(self, markup: str) -> str: ...

    @abstractmethod
    def italic(self, markup: str) -> str: ...

    @abstractmethod
    def heading(self, markup: str, minor: bool) -> str: ...

    @abstractmethod
    def grid(self, grid: Grid) -> str: ...

    @abstractmethod
    def quote(self, quote: Quote) -> str: ...
