"""Who wins: the standings, an early end, and the awards."""

from __future__ import annotations

from vexil.kernel import _

from ..conditions import condition, quantity
from ..document import HOLE, Spot
from ..form import Form
from ..naming import menu, name_blank, new_entry
from ..removing import remover
from ..widgets import Blank, Widget, group, part


def section(form: Form) -> list[Widget]:
    standings, awards = form.rules / "standings", form.rules / "awards"
    label = _("Add a tie-break") if standings.get() else _("Say what decides")
    add = form.button(standings, "add", label, lambda: standings.append({"is": HOLE}) / "is", style="add")
    early = _("As each {round} closes, the campaign ends if", round=form.word("round"))
    new_award = form.adder(
        awards,
        _("Add an award"),
        _("Best painted, richest…"),
        lambda title: new_entry(form, awards, title, HOLE),
    )
    return [
        part(_("Standings"), *(_standing(form, each) for each in standings.entries()), add, spot=standings),
        part(
            _("An early end"), group("sentence", form.say(early), condition(form, form.rules / "ends_when"))
        ),
        part(_("Awards"), *(_award(form, each) for each in awards.entries()), new_award, spot=awards),
    ]


def _standing(form: Form, standing: Spot) -> Widget:
    value = quantity(form, standing / "is", _("Which value"))
    said = (
        _("On a tie, whoever is highest in {value}", value=value)
        if standing.path[-1]
        else _("The leader is whoever is highest in {value}", value=value)
    )
    heading = form.text(
        standing / "label", _("Heading of its column"), placeholder=_("column heading"), look="note"
    )
    title = next(each.shown for each in value.walk() if isinstance(each, Blank))
    tools = menu(standing, title, *form.moves(standing), remover(form, standing))
    return group("entry", group("row", form.sentence(said, heading), tools), spot=standing)


def _award(form: Form, award: Spot) -> Widget:
    name, value = name_blank(form, award, _("Name")), quantity(form, award, _("Which value"))
    said = form.sentence(_("{name} goes to whoever is highest in {value}", name=name, value=value))
    return group(
        "entry", group("row", said, menu(award, award.key, *form.moves(award), remover(form, award)))
    )
