"""Our words: the campaign's name, the organiser's own text, and what the club calls things."""

from __future__ import annotations

from vexil.kernel import _

from ..form import Form
from ..widgets import Widget, group, part

_THINGS = {
    "force": (_("Each player leads one {one}, and together they are {several}"), _("gang, army, realm…")),
    "unit": (_("Each of its pieces is one {one}, and together they are {several}"), _("fighter, ship…")),
    "place": (_("They fight over one {one}, or over several {several}"), _("territory, planet…")),
    "round": (_("Time passes by one {one}, or by several {several}"), _("week, turn, season…")),
}


def section(form: Form) -> list[Widget]:
    rules = form.rules
    name = form.text(rules / "name", _("Name of the campaign"))
    text = form.text(rules / "text", _("Introduction for the players"), control="long")
    return [part(_("Our campaign"), name, text), group("plain")]
