"""`vexil rules` and `vexil new`."""

from __future__ import annotations

from typing import Annotated

import typer

from vexil import catalogue
from vexil.formats.language import Reader
from vexil.formats.writing.render import PlainText
from vexil.formats.writing.rulebook import rulebook
from vexil.kernel import Grid, _

from .console import Language, LanguageOption, operator, readable, show


def rules(
    ruleset: Annotated[
        str | None, typer.Argument(help="A rule set's name. Without it, all are listed.")
    ] = None,
    language: LanguageOption = Language.en,
) -> None:
    """List the rule sets, or show one with its rulings, defaults, options and orders."""
    if ruleset is None:
        rows = [[each.id, each.summary] for each in catalogue.rulesets()]
        show(PlainText(Reader(language)).render([Grid([_("Rule set"), _("What it is")], rows)]))
        return
    with readable(Reader(language)):
        found = catalogue.ruleset(ruleset)
    show(PlainText(Reader(language, ruleset=found)).render(rulebook(found)))


def new(
    ruleset: Annotated[str, typer.Argument(help="A rule set's name, as `vexil rules` lists it.")],
) -> None:
    """Print a commented game file to start from."""
    with readable(operator()):
        found = catalogue.ruleset(ruleset)
    show((catalogue.folder(found) / "starter.yaml").read_text(encoding="utf-8").rstrip("\n"))
