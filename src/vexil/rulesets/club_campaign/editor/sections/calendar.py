"""The calendar: how long the campaign lasts, the phases of a round, and how it starts."""

from __future__ import annotations

from vexil.kernel import Refusal, _

from ..conditions import condition, listing
from ..document import Spot
from ..form import Form, as_name
from ..formula_blanks import formula
from ..naming import menu, note_renamed, rename_word
from ..removing import remover
from ..step_forms import steps
from ..step_sentences import players_actions
from ..trying.link import try_link
from ..uses import uses_of
from ..widgets import Widget, field, group, more, part
from .opening import starting_point

_ORDERS = {
    "free": _("when they like"),
    "in-turn": _("one after another"),
    "sealed": _("in secret, all revealed together"),
}
_BATTLES = {"report": _("Report a game that they arranged"), "challenge": _("Challenge somebody")}


def section(form: Form) -> list[Widget]:
    rules, phases = form.rules, form.rules / "phases"
    count = formula(form, rules / "rounds", _("How long it lasts"), placeholder=_("no limit"))
    length = form.sentence(_("Number of {rounds}: {count}", rounds=form.word("rounds"), count=count))
    adder = form.adder(
        phases, _("Add a phase"), _("Income, movement…"), lambda name: phases.append({"name": name})
    )
    about = _(
        "They follow one another in this order. A phase in which players can do nothing runs by itself."
    )
    title = _("The phases of each {round}", round=form.word("round"))
    return [
        part(_("How long it lasts"), length),
        part(title, *(_phase(form, each) for each in phases.entries()), adder, help=about, spot=phases),
        part(
            _("When the campaign opens"),
            steps(form, rules / "start"),
            starting_point(form, rules / "opening"),
        ),
    ]


def _phase(form: Form, phase: Spot) -> Widget:
    rule, name = phase.get(), phase / "name"

    def rename(typed: str) -> None:
        if not (new := as_name(typed)):
            raise Refusal("K4", _("It needs a name. To be rid of it, remove it."))
        rename_word(uses_of(form, name), name.get(), new)
        note_renamed(form, "phases", "", name.get(), new)
        name.set(new)

    alone, actions = len(phase.parent.get()) == 1, players_actions(form)
    tools = None if alone else menu(phase, name.get(), *form.moves(phase), remover(form, phase, name))
    head = group("row", form.blank(name, _("Name"), name.get(), rename, look="name", reshapes=True), tools)
    can = group(
        "sentence",
        form.ticks(phase / "battles", _("Battles"), _BATTLES),
        form.ticks(phase / "actions", _("Actions"), actions, ordered=rule.get("orders") == "sealed")
        if actions or "actions" in rule
        else None,
    )
    days = formula(form, phase / "days", _("Days"), placeholder=_("no limit"))
    orders = form.choice(phase / "orders", _("How players act"), _ORDERS, "free")
    timing = form.sentence(_("Players act {how}, within {days} days", how=orders, days=days))
    sealed = _("Secret orders are carried out action by action, in the order in which you ticked them.")
    order = None
    if rule.get("orders") == "in-turn" or "turn_order" in rule:
        label = _("Order of play")
        order = field(listing(form, phase / "turn_order", label, placeholder=_("as they entered")), label)
    details = group(
        "fields",
        field(condition(form, phase / "when"), _("It takes place only if")),
        field(form.number(phase / "acts", _("Most actions for each player"))),
        field(form.text(phase / "text", _("Help for the players"), control="long")),
        form.tick(phase / "wait", _("The next phase waits for unfinished battles and choices"), usual=True),
    )
    return group(
        "card",
        head,
        field(can, _("Players can"), sealed if rule.get("orders") == "sealed" else ""),
        timing if any(rule.get(key) for key in ("actions", "battles", "days", "orders")) else None,
        order,
        steps(form, phase / "first", _("As it opens")),
        steps(form, phase / "last", _("As it closes")),
        try_link(phase) if rule.get("first") or rule.get("last") else None,
        more(phase, details),
        spot=phase,
        title=name.get(),
        open=alone,
    )
