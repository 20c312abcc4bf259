"""Where battles are fought. A game that Vexil runs reads some of the campaign's values, by their names."""

from __future__ import annotations

from functools import partial

from vexil.kernel import Term, _, fought_as

from ...setup.game_terms import OWNER_OF
from ...wording import capitalised
from ..conditions import listing
from ..document import Spot
from ..form import Form
from ..widgets import Widget, field, group, more, part

_GAMES = {"space-combat": _("in Vexil, as space combat"), "mass-combat": _("in Vexil, as mass combat")}


def played_as(form: Form) -> Widget:
    battles = form.rules / "battles"
    spot = battles / "played_as"

    def choose(id: str) -> None:
        spot.put(id)
        for term in _lacking(form, id):
            if term.required:
                _count(form, term)

    ways = {
        "": _("at your table, and reported"),
        **{id: said for id, said in _GAMES.items() if fought_as(id)},
    }
    where = form.choice(spot, _("Where battles are fought"), ways, write=choose)
    where.reshapes = True
    lines: list[Widget] = [form.sentence(_("Battles are fought {where}", where=where))]
    titles = {
        "brings": _("Which {units} each side brings", units=form.word("units")),
        "reserves": _("Which may join later"),
    }
    for key, title in titles.items():
        if spot.get() or (battles / key).get():
            lines.append(field(listing(form, battles / key, title, placeholder=_("the usual ones")), title))
    if game := fought_as(spot.get("")):
        gives = _(
            "The game reports these, for the steps after a battle: {answers}.",
            answers=[t.label for t in game.gives],
        )
        lines.append(group("hint", form.say(gives)))
    buttons = [
        form.button(
            spot, f"count-{term.of}-{term.name}", term.label, partial(_count, form, term), style="add"
        )
        for term in _lacking(form, spot.get(""))
    ]
    if buttons:
        title = _("Other values that the game reads, if you count them")
        lines.append(more(spot, group("sentence", *buttons), title=title))
    return part(_("Where battles are fought"), *lines)


def _lacking(form: Form, id: str) -> list[Term]:
    game, values = fought_as(id), form.rules / "values"
    return [
        term for term in (game.takes if game else ()) if term.name not in (values / OWNER_OF[term.of]).get({})
    ]


def _count(form: Form, term: Term) -> Spot:
    rule: dict[str, object] = {"label": capitalised(form.say(term.label))}
    rule |= {} if term.type == "number" else {"type": term.type}
    rule |= {"choices": list(term.choices)} if term.choices else {}
    return (form.rules / "values" / OWNER_OF[term.of]).add(term.name, rule)
