from __future__ import annotations

import re

from vexil.kernel import Grid, Line, Quote, _

from .base import Renderer
from .text import PlainText

_INLINE_MARKS = re.compile(r"[\\`*_\[\]<>|~&#]")
# What would start a list or underline a heading, but only at the start of a line.
_BLOCK_MARKS = re.compile(r"^[ \t]*(\d*)([-+=.)])", re.MULTILINE)
_ADDRESS = re.compile(r"(https?://\w[\w./:?#&=%~+-]*)")


class Markdown(Renderer):
    line_break = "  \n"

    def escape(self, text: str) -> str:
        return _INLINE_MARKS.sub(r"\\\g<0>", text).replace("@", "@\N{ZERO WIDTH SPACE}")

    def strong(self, markup: str) -> str:
        return f"**{markup}**"

    def heading(self, markup: str, minor: bool) -> str:
        return f"{'###' if minor else '##'} {markup}"

    def line(self, line: Line) -> str:
        # A blank line in a referee's reason would end the paragraph, and leave its bold open.
        rows = _BLOCK_MARKS.sub(r"\1\\\2", super().line(line)).split("\n")
        return self.line_break.join(filter(None, map(str.strip, rows)))

    def grid(self, grid: Grid) -> str:
        head, *rows = (
            [" ".join(self.inline(cell).split("\n")) for cell in row] for row in [grid.columns, *grid.rows]
        )
        return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])

    def quote(self, quote: Quote) -> str:
        speaker = self.strong(self.inline(_("{speaker}:", speaker=quote.by))) + " " if quote.by else ""
        lines = _BLOCK_MARKS.sub(r"\1\\\2", self.escape(quote.text)).split("\n")
        return "> " + speaker + f"{self.line_break}> ".join(line.strip() for line in lines)

    def link(self, url: str) -> str:
        return f"<{url}>" if _ADDRESS.fullmatch(url) else self.escape(url)

    def picture(self, url: str, caption: str) -> str:
        return f"![{caption}]({url})"


class Discord(Markdown):
    """Markdown less its tables and pictures."""

    line_break = "\n"
    longest_post = 2000
    most_parts = 6

    def escape(self, text: str) -> str:
        """Discord reads no markup inside an address, so a backslash there would become a part of it."""
        pieces = enumerate(_ADDRESS.split(text))
        return "".join(piece if n % 2 else Markdown.escape(self, piece) for n, piece in pieces)

    def grid(self, grid: Grid) -> str:
        # Nothing can be escaped in a code block, and a backtick could close it.
        text = PlainText(self.reader).grid(grid).replace("`", "ˋ").replace("@", "@\N{ZERO WIDTH SPACE}")
        return f"```\n{text}\n```"

    def link(self, url: str) -> str:
        return self.escape(url)

    def picture(self, url: str, caption: str) -> str:
        return f"{caption} {url}"
