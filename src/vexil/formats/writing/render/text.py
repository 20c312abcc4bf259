"""Reports as plain text."""

from __future__ import annotations

import re

from rich.cells import cell_len

from vexil.kernel import Grid, Quote, _

from .base import Renderer

# A terminal would obey these.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class PlainText(Renderer):
    def escape(self, text: str) -> str:
        return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)

    def strong(self, markup: str) -> str:
        return markup

    def italic(self, markup: str) -> str:
        return markup

    def heading(self, markup: str, minor: bool) -> str:
        return f"{markup}\n{('-' if minor else '=') * cell_len(markup)}"

    def grid(self, grid: Grid) -> str:
        rows = [
            [" ".join(self.inline(cell).split("\n")) for cell in row] for row in [grid.columns, *grid.rows]
        ]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        padded = (
            [cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
            for row in rows
        )
        return "\n".join("  ".join(row).rstrip() for row in padded)

    def pasted(self, grid: Grid) -> str:
        """The table with tabs and bare numbers, as a spreadsheet would paste it."""
        return "\n".join(
            "\t".join(str(cell) if isinstance(cell, int) else self.inline(cell) for cell in row)
            for row in [grid.columns, *grid.rows]
        )

    def quote(self, quote: Quote) -> str:
        words = "\n".join(
            "> " + text.replace("\n", "\n> ") if quoted else text
            for quoted, text in self.typed_sections(quote)
        )
        said = _("{speaker}: {words}", speaker=quote.by, words=words) if quote.by else words
        return "\n".join(f"> {line}" for line in self.inline(said).split("\n"))
