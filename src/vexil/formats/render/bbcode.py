from __future__ import annotations

from vexil.kernel import Grid, Quote, _

from .base import Renderer
from .text import PlainText

# BBCode has no escape, and some boards allow HTML, so these become their full-width twins.
_HARMLESS = str.maketrans("[]<>", "［］＜＞")


class BBCode(Renderer):
    """Only the tags that every phpBB board has. It has no tables, so a grid is fixed-width text."""

    def escape(self, text: str) -> str:
        return text.translate(_HARMLESS).replace("@", "@\N{ZERO WIDTH SPACE}")

    def strong(self, markup: str) -> str:
        return f"[b]{markup}[/b]"

    def heading(self, markup: str, minor: bool) -> str:
        return f"[u]{markup}[/u]" if minor else f"[b][u]{markup}[/u][/b]"

    def grid(self, grid: Grid) -> str:
        return f"[code]{self.escape(PlainText(self.reader).grid(grid))}[/code]"

    def quote(self, quote: Quote) -> str:
        # The name stays out of the tag, where a quotation mark in it would end the attribute.
        speaker = self.strong(self.inline(_("{speaker}:", speaker=quote.by))) + " " if quote.by else ""
        return f"[quote]{speaker}{self.escape(quote.text)}[/quote]"

    def picture(self, url: str, caption: str) -> str:
        return f"[img]{url}[/img]\n{caption}"
