"""`vexil rules`, `vexil check-rules` and `vexil new`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from vexil import catalogue
from vexil.formats.language import Reader
from vexil.formats.reading import rulesfile
from vexil.formats.reading.documents import read_bytes, read_document
from vexil.formats.writing.render import PlainText
from vexil.formats.writing.rulebook import rulebook, template_readings, templates_of
from vexil.kernel import Block, Grid, Heading, Line, RuleSet, RulesReading, _, ngettext, spelling, suggest

from .console import UNREADABLE, Language, LanguageOption, complain, operator, readable, show, stop


def rules(
    ruleset: Annotated[
        str | None, typer.Argument(help="A rule set's name. Without it, all are listed.")
    ] = None,
    language: LanguageOption = Language.en,
    template: Annotated[
        str | None, typer.Argument(help="One of its templates, whose rules are then shown in words.")
    ] = None,
    as_file: Annotated[
        bool, typer.Option("--as-file", help="Print the template as a rules file to start from.")
    ] = False,
) -> None:
    """List the rule sets, or show one with its templates, rulings, defaults, options and orders."""
    if as_file and template is None:
        stop(Reader(language), _("Name a rule set and one of its templates."))
    if ruleset is None:
        rows = [[each.id, each.summary] for each in catalogue.rulesets()]
        show(PlainText(Reader(language)).render([Grid([_("Rule set"), _("What it is")], rows)]))
        return
    with readable(Reader(language)):
        found = catalogue.ruleset(ruleset)
    words, readings = PlainText(Reader(language, ruleset=found)), template_readings(found, language)
    if template is None:
        show(words.render([*_template_list(found, language), *rulebook(found)]))
    elif (id := spelling(template, readings)) is None:
        complaint = _("“{ruleset}” has no template “{name}”.", ruleset=found.id, name=template[:60])
        stop(words.reader, suggest(complaint, template, readings))
    elif as_file:
        show(rulesfile.as_yaml(templates_of(found, language)[id]).rstrip())
    else:
        show(words.render(_in_words(readings[id])))


def _template_list(ruleset: RuleSet, language: str) -> list[Block]:
    if not (readings := template_readings(ruleset, language)):
        return []
    rows = [[id, each.summary] for id, each in readings.items()]
    usage = _(
        "`vexil rules {ruleset} TEMPLATE` shows one in words, and `--as-file` as a file to start from.",
        ruleset=ruleset.id,
    )
    return [Heading(_("Ready-made rules")), Grid([_("Name"), _("What it is")], rows), Line(usage)]


def _in_words(reading: RulesReading) -> list[Block]:
    return [Heading(reading.name), *reading.report()]


def check_rules(
    file: Annotated[Path, typer.Argument(help="A club's rules file, or a game file that holds its rules.")],
    ruleset: Annotated[
        str | None, typer.Option(help="The rule set that they are for, if several take a club's own rules.")
    ] = None,
    in_words: Annotated[
        bool, typer.Option("--in-words", help="Also print the rules as players read them.")
    ] = False,
    language: LanguageOption = Language.en,
) -> None:
    """Check a club's own rules: each mistake with its line and cause, and what is probably not meant."""
    with readable(Reader(language)):
        document = read_document(read_bytes(file), str(file))
        found, data, under = rulesfile.rules_in(document, ruleset)
    assert found.own_rules
    words, reading = PlainText(Reader(language, ruleset=found)), found.own_rules.of_file(data)
    for mistake in sorted(reading.mistakes, key=lambda each: document.line_of((*under, *each.place)) or 0):
        complain(words.reader, document.mistake(mistake, *under).message)
    if reading.mistakes:
        raise typer.Exit(UNREADABLE)
    if in_words:
        show(words.render(_in_words(reading)) + "\n")
    for warning in reading.warnings:
        show(words.inline(_("Warning: {text}", text=document.mistake(warning, *under).message)))
    count = len(reading.warnings)
    verdict = ngettext("No mistake, and {n} warning.", "No mistake, and {n} warnings.", count)
    show(words.inline(verdict if count else _("No mistake found.")))


def new(
    ruleset: Annotated[str, typer.Argument(help="A rule set's name, as `vexil rules` lists it.")],
) -> None:
    """Print a commented game file to start from."""
    with readable(operator()):
        found = catalogue.ruleset(ruleset)
    show((catalogue.folder(found) / "starter.yaml").read_text(encoding="utf-8").rstrip("\n"))
