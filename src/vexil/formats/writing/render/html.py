"""Reports as HTML."""

from __future__ import annotations

import re
from datetime import datetime
from html import escape

from vexil.kernel import Dice, Grid, Line, Quote

from .base import Renderer

# No escape lets a feed or a workbook hold these.
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Html(Renderer):
    # The page on which a rule's id is an anchor, if there is one.
    rules_url: str | None = None

    def escape(self, text: str) -> str:
        return escape(text)

    def strong(self, markup: str) -> str:
        return f"<strong>{markup}</strong>"

    def italic(self, markup: str) -> str:
        return f"<em>{markup}</em>"

    def heading(self, markup: str, minor: bool) -> str:
        return f"<h4>{markup}</h4>" if minor else f"<h3>{markup}</h3>"

    def line(self, line: Line) -> str:
        indent = f" indent indent-{min(line.indent, 5)}" if line.indent else ""
        return f'<p class="{line.tone}{indent}">{self.inline(line.text)}{self._rule(line.rule)}</p>'

    def dice(self, dice: Dice) -> str:
        tags = ("b" if dice.need is not None and face >= dice.need else "span" for face in dice.roll.faces)
        return " ".join(
            f'<{tag} class="die">{face}</{tag}>' for tag, face in zip(tags, dice.roll.faces, strict=True)
        )

    def time(self, moment: datetime) -> str:
        return f'<time datetime="{moment.isoformat()}">{super().time(moment)}</time>'

    def grid(self, grid: Grid) -> str:
        head = "".join(f'<th scope="col">{self.inline(column)}</th>' for column in grid.columns)
        rows = "".join(
            f"<tr>{''.join(f'<td>{self.inline(cell)}</td>' for cell in row)}</tr>" for row in grid.rows
        )
        # A wide table scrolls, so the keyboard must be able to reach it.
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
        return f'<div class="grid" tabindex="0">{table}</div>'

    def quote(self, quote: Quote) -> str:
        speaker = f"<cite>{self.inline(quote.by)}</cite> " if quote.by else ""
        words = "".join(
            f"<blockquote>{text}</blockquote>" if quoted else text
            for quoted, text in self.typed_sections(quote)
        ).replace("\n", "<br>")
        return f"<blockquote>{speaker}{words}</blockquote>"

    def link(self, url: str) -> str:
        text = escape(url)
        return f'<a href="{text}">{text}</a>' if url.startswith(("http://", "https://")) else text

    def picture(self, url: str, caption: str) -> str:
        image = f'<a href="{escape(url)}"><img src="{escape(url)}" alt="{caption}" loading="lazy"></a>'
        return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"

    def _rule(self, rule: str | None) -> str:
        if not rule:
            return ""
        name = self.rule_name(rule)
        if self.rules_url:
            return f' <a class="rule" href="{escape(self.rules_url)}#{escape(rule)}">{name}</a>'
        return f' <small class="rule">{name}</small>'
