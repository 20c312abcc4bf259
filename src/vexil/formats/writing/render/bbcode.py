"""Reports as BBCode, for phpBB and Forumactif."""

from __future__ import annotations

from vexil.kernel import Grid, Quote, _

from .base import Renderer
from .text import PlainText

# BBCode has no escape, and some boards allow HTML, so these become their full-width twins.
_HARMLESS = str.maketrans("[]<>", "［］＜＞")


class BBCode(Renderer):
    """Only the tags that every phpBB board has. It has no tables, so a grid is fixed-width text."""

    longest_post = 60_000

    def escape(self, text: str) -> str:
        return text.translate(_HARMLESS).replace("@", "@\N{ZERO WIDTH SPACE}")

    def strong(self, markup: str) -> str:
        return f"[b]{markup}[/b]"

    def italic(self, markup: str) -> str:
        return f"[i]{markup}[/i]"

    def heading(self, markup: str, minor: bool) -> str:
        return f"[u]{markup}[/u]" if minor else f"[b][u]{markup}[/u][/b]"

    def grid(self, grid: Grid) -> str:
        return f"[code]{self.escape(PlainText(self.reader).grid(grid))}[/code]"

    def quote(self, quote: Quote) -> str:
        # The name stays out of the tag, where a quotation mark in it would end the attribute.
        speaker = self.strong(self.inline(_("{speaker}:", speaker=quote.by))) + " " if quote.by else ""
        sections = (
            f"[quote]{text}[/quote]" if quoted else text for quoted, text in self.typed_sections(quote)
        )
        return f"[quote]{speaker}{''.join(sections)}[/quote]"

    def picture(self, url: str, caption: str) -> str:
        return f"[img]{url}[/img]\n{caption}"


class Forumactif(BBCode):
    """Forumactif and Forumotion boards, which have tables."""

    # Their limit is not published, so this is a cautious guess.
    longest_post = 15_000

    def grid(self, grid: Grid) -> str:
        head = [self.strong(self.inline(column)) for column in grid.columns]
        rows = [head, *([self.inline(cell) for cell in row] for row in grid.rows)]
        # No line ends, which a board may turn into breaks; and spaces, in case it pads no cell.
        cells = ("".join(f"[td]{cell}\N{NO-BREAK SPACE} [/td]" for cell in row) for row in rows)
        return f"[table]{''.join(f'[tr]{row}[/tr]' for row in cells)}[/table]"
