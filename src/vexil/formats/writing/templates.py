"""The Jinja environment in which boards, sheets and pages are drawn. It works without Django."""

from __future__ import annotations

from collections.abc import Mapping
from contextvars import ContextVar
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from vexil import catalogue
from vexil.kernel import Dice, Grid, Phrase, Report, _, ngettext

from .render import Html, PlainText

_html: ContextVar[Html] = ContextVar("html")


def folders(kind: str) -> list[Path]:
    """Every `templates` or `static` folder: the pages', the tabletop's and each rule set's."""
    root = Path(__file__).parents[2]
    packages = [root / "web", root / "tabletop", *map(catalogue.folder, catalogue.rulesets())]
    return [package / kind for package in packages if (package / kind).is_dir()]


def _words(value: object) -> Markup:
    return Markup(_html.get().inline(value))


def _text(value: object) -> str:
    return PlainText(_html.get().reader).inline(value)


def _typed(value: Grid | str) -> str:
    return value if isinstance(value, str) else PlainText(_html.get().reader).pasted(value)


def _report(report: Report) -> Markup:
    return Markup("".join(map(_html.get().block, report)))


def _finalize(value: object) -> object:
    """Words phrases, dice and times as they are printed.

    Numbers stay bare: a decimal comma would break SVG.
    """
    if isinstance(value, Phrase | Dice | datetime):
        return _words(value)
    return "" if value is None else value


def new_environment() -> Environment:
    """A new Jinja environment.

    Add to its globals before it draws: an imported template keeps its first ones.
    """
    jinja = Environment(
        loader=FileSystemLoader(folders("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals.update(_=_, ngettext=ngettext, reader_language=lambda: _html.get().reader.language)
    jinja.filters.update(words=_words, text=_text, typed=_typed, report=_report)
    # A page has its own, which spares an update what the browser has already.
    jinja.filters.update(part=lambda markup: markup)
    return jinja


@cache
def environment() -> Environment:
    """The environment for files that stand alone, such as a map. Pages have their own, with the addresses."""
    return new_environment()


@cache
def exists(template: str) -> bool:
    return template in environment().list_templates()


def draw(template: str, context: Mapping[str, Any], html: Html, jinja: Environment | None = None) -> str:
    """Renders a template. `html` carries the reader's language and time zone to every macro."""
    token = _html.set(html)
    try:
        return (jinja or environment()).get_template(template).render(context)
    finally:
        _html.reset(token)
