"""Reports as Markdown, and as Discord's dialect of it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rich.cells import cell_len

from vexil.kernel import Grid, Line, Phrase, Quote, _

from .base import Renderer
from .roleplay import Run
from .text import PlainText

_INLINE_MARKS = re.compile(r"[\\`*_\[\]<>|~&#]")
# What would start a list or underline a heading, but only at the start of a line.
_BLOCK_MARKS = re.compile(r"^[ \t]*(\d*)([-+=.)])", re.MULTILINE)
_WORDS_OF_A_LINE = re.compile(r"\S(?:.*\S)?")
# What a code block shows on one line of a narrow phone.
_PHONE_COLUMNS = 34
_ADDRESS = re.compile(r"(https?://\w[\w./:?#&=%~+-]*)")


class Markdown(Renderer):
    line_break = "  \n"

    def escape(self, text: str) -> str:
        return _INLINE_MARKS.sub(r"\\\g<0>", text).replace("@", "@\N{ZERO WIDTH SPACE}")

    def strong(self, markup: str) -> str:
        return f"**{markup}**"

    def italic(self, markup: str) -> str:
        return f"*{markup}*"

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
        lines: list[str] = []
        for quoted, text in self.typed_sections(quote):
            typed = [line.strip() for line in _BLOCK_MARKS.sub(r"\1\\\2", text).split("\n")]
            # An inner quote starts on a line of its own, and would swallow the line after it.
            lines += ["", *self.inner_quote(typed), ""] if quoted else typed
        return "> " + speaker + f"{self.line_break}> ".join(lines)

    def inner_quote(self, lines: list[str]) -> list[str]:
        return [f"> {line}" for line in lines]

    def styled(self, run: Run) -> str:
        stars = "*" * (2 * run.bold + run.italic)
        if not stars:
            return self.escape(run.text)

        def starred(words: re.Match[str]) -> str:
            # Stars count only beside a letter, and must not run into those of the next style.
            text, nothing = words[0], "\N{ZERO WIDTH SPACE}"
            before, after = ("" if letter.isalnum() else nothing for letter in (text[0], text[-1]))
            return f"{stars}{before}{self.escape(text)}{after}{stars}{nothing}"

        return _WORDS_OF_A_LINE.sub(starred, run.text)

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
        """Escapes all but addresses, in which Discord reads no markup and would keep the backslash."""
        pieces = enumerate(_ADDRESS.split(text))
        return "".join(piece if n % 2 else Markdown.escape(self, piece) for n, piece in pieces)

    def inner_quote(self, lines: list[str]) -> list[str]:
        """Marks the lines with a bar, since Discord has no quote within a quote."""
        return [f"▎{line}" for line in lines]

    def grid(self, grid: Grid) -> str:
        """A narrow table as a code block.

        A wide one becomes a line for each row, since a phone would jumble it.
        """
        text = PlainText(self.reader).grid(grid)
        if grid.rows and max(map(cell_len, text.split("\n"))) > _PHONE_COLUMNS:
            return "\n".join(self._row(grid.columns, row) for row in grid.rows)
        # Nothing can be escaped in a code block, and a backtick could close it.
        text = text.replace("`", "ˋ").replace("@", "@\N{ZERO WIDTH SPACE}")
        return f"```\n{text}\n```"

    def _row(self, columns: Sequence[object], row: Sequence[object]) -> str:
        plain = PlainText(self.reader)
        (first_column, first), *others = (
            [self.escape(plain.inline(each).replace("\n", " ").strip()) for each in pair]
            for pair in zip(columns, row, strict=True)
        )
        # A name speaks for itself, but a number does not.
        first = first if isinstance(row[0], str | Phrase) else f"{first_column} {first}".strip()
        cells = [f"{column} {cell}".strip() for column, cell in others if cell not in ("", "—")]
        return "- " + " · ".join([self.strong(first), *cells] if first else cells)

    def link(self, url: str) -> str:
        return self.escape(url)

    def picture(self, url: str, caption: str) -> str:
        return f"{caption} {url}"
