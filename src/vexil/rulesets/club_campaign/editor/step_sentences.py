"""The sentence of each kind of step."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from vexil.kernel import Phrase, Wording, _

from ..display.rules_page.step_words import PAIRINGS, SWAPS, TIES, WAYS
from ..formulas.parser import source_of
from ..setup.clash_options import Clash, Retreat
from .conditions import listing, quantity
from .document import HOLE, Spot
from .form import Form
from .formula_blanks import formula, target, wording
from .naming import local_name_blank, new_entry, title_of
from .places import SECTION_TITLES, section_of
from .slots import CHANGES, verb_of
from .widgets import Group, Widget, field, group

# What a step's menu can add to it: the key, the button's label, and what the key starts with.
OPTIONAL: dict[str, list[tuple[str, Wording, object]]] = {
    "then": [("else", _("Add “otherwise”"), [])],
    "each": [("as", _("Give each one a name"), "one")],
    "table": [("at", _("Read it at a value, with no roll of its own"), HOLE)],
    "create": [("at", _("Say where"), HOLE), ("name", _("Give it a name"), "")],
    "battle": [("at", _("Say where"), HOLE)],
    "retreat": [("else", _("Say what happens with nowhere to go"), [])],
}
_MADE_ELSEWHERE = {"table": "tables", "run": "routines", "offer": "actions"}


def titles(entries: Spot) -> dict[str, Wording]:
    return {each.key: title_of(each) for each in entries.entries()}


def sentence(form: Form, step: Spot) -> Group:
    said = _phrase(form, step)
    if "name" in step.get():
        said = _(
            "{step}, called {name}", step=form.sentence(said), name=wording(form, step / "name", _("Name"))
        )
    if "at" in step.get() and "table" not in step.get():
        said = _("{step}, in {place}", step=form.sentence(said), place=formula(form, step / "at", _("Where")))
    return form.sentence(said)


def _phrase(form: Form, step: Spot) -> Phrase:
    def blank(key: str, label: Wording) -> Widget:
        return quantity(form, step / key, label)

    def changed(key: str, amount: str) -> Widget:
        return target(form, step / key, _("Which value"), step / amount)

    def things(key: str) -> Widget:
        return listing(form, step / key, _("Which ones"), required=True)

    def whose(key: str) -> Widget:
        in_hand = "force" in form.slots.at[(step / key).path].scope
        usual = _("this {thing}", thing=form.word("force")) if in_hand else ""
        return formula(form, step / key, _("For whom"), placeholder=usual)

    amount, value, rules = _("How much"), _("Which value"), form.rules
    match verb := verb_of(step.get()):
        case "add":
            return _("add {amount} to {value}", amount=blank(verb, amount), value=changed("to", verb))
        case "take":
            return _("take {amount} from {value}", amount=blank(verb, amount), value=changed("from", verb))
        case "set":
            return _("set {value} to {new}", value=changed(verb, "to"), new=blank("to", _("What it becomes")))
        case "let":
            name = local_name_blank(form, step / verb, _("Name"))
            return _(
                "{name} stands for {value}", name=name, value=listing(form, step / "be", value, required=True)
            )
        case "repeat":
            return _("as many times as {count}", count=blank(verb, _("How many times")))
        case "each" if "as" in step.get():
            name = local_name_blank(form, step / "as", _("Name"))
            return _("for each {thing} among {things}", thing=name, things=things(verb))
        case "each":
            return _("for each of {things}", things=things(verb))
        case "run":
            return _(
                "follow {routine}",
                routine=form.choice(step / verb, _("Procedure"), titles(rules / "routines")),
            )
        case "table":
            table = form.choice(step / verb, _("Table"), titles(rules / "tables"))
            if "at" not in step.get():
                return _("roll on the table {table}", table=table)
            return _(
                "look up {value} in the table {table}", value=formula(form, step / "at", value), table=table
            )
        case "create":
            kind = wording(form, step / verb, _("Kind"), required=True)
            return _(
                "{force} gains one {unit}: {kind}", force=whose("for"), unit=form.word("unit"), kind=kind
            )
        case "remove":
            return _("remove {thing} from the campaign", thing=things(verb))
        case "restore":
            return _("bring {thing} back into the campaign", thing=things(verb))
        case "offer":
            actions = form.ticks(step / verb, _("Actions"), players_actions(form))
            by = form.choice(
                step / "by", _("Who chooses"), {"": _("its player"), "referee": _("the referee")}
            )
            return _(
                "for {force}, {who} must choose one of: {actions}", force=whose("to"), who=by, actions=actions
            )
        case "battle":
            return _("open a battle between {forces}", forces=things(verb))
        case "pair":
            return _("{one}{other}", one=form.choice(step / verb, _("How to pair"), PAIRINGS), other="")
        case "clash":
            units = listing(form, step / verb / "units", _("Which ones"), placeholder=form.word("units"))
            return _("settle the clashes among {units}:", units=units)
        case "retreat":
            units = listing(form, step / verb / "units", _("Which ones"), required=True)
            return _("{units} retreat, each by the first way that is open:", units=units)
        case "say":
            to = formula(form, step / "to", _("To whom"), placeholder=_("everybody"))
            return _(
                "announce {text} to {force}",
                text=wording(form, step / verb, _("Text"), required=True),
                force=to,
            )
        case "task":
            return _("ask the referee: {text}", text=wording(form, step / verb, _("Text"), required=True))
    return _("the campaign ends at once") if (step / "end").get() else _("nothing happens")


def players_actions(form: Form) -> dict[str, Wording]:
    actions = (form.rules / "actions").entries()
    return {each.key: title_of(each) for each in actions if (each / "by").get() != "referee"}


def details(form: Form, step: Spot) -> Iterator[Widget]:
    """What goes below the sentence."""
    verb = verb_of(step.get())
    if verb in CHANGES:
        yield from _new_value(form, step, step / CHANGES[verb][0])
    elif verb in _MADE_ELSEWHERE and not (form.rules / _MADE_ELSEWHERE[verb]).get():
        section = SECTION_TITLES[section_of((_MADE_ELSEWHERE[verb],))]
        yield group(
            "hint", form.say(_("There is none to choose yet. Add one under “{section}”.", section=section))
        )
    elif verb in ("clash", "retreat"):
        yield group("fields", *(_clash if verb == "clash" else _retreat)(form, step / verb))


def _new_value(form: Form, step: Spot, target: Spot) -> Iterator[Widget]:
    """Buttons that add a new value, if the step's target is a label that names none yet."""
    label = source_of(target.get(""))
    if not re.fullmatch(r"[^\W\d_][\w '’-]{0,100}", label):
        return

    def count(name: str, owner: str) -> Spot:
        target.set(f"{name}.{new_entry(form, form.rules / 'values' / owner, label, {}).key}")
        return step

    scope = form.slots.at[target.path].scope
    owners = {each.type.base: name for name, each in scope.items() if not each.type.many}
    for owner in ("force", "unit", "place"):
        if owner in owners and label not in scope:
            text = _("Count “{name}” for each {thing}", name=label, thing=form.word(owner))
            yield form.button(step, f"count-{owner}", text, partial(count, owners[owner], owner))


def _option(form: Form, options: Spot, key: str, label: Wording, usual: Wording) -> Widget:
    return field(formula(form, options / key, label, placeholder=usual))


def _clash(form: Form, options: Spot) -> Iterator[Widget]:
    usual = Clash()
    yield _option(form, options, "origin", _("Where each one came from"), _("nothing"))
    yield _option(form, options, "strength", _("Each one's strength"), "1")
    yield _option(form, options, "support", _("Where each one gives its support"), _("nothing"))
    yield _option(form, options, "defence", _("What the owner's side adds"), "0")
    yield _option(form, options, "lead", _("Lead that wins with no battle (0 for none)"), "1")
    yield field(form.choice(options / "ties", _("Ties"), TIES, usual.ties))
    yield field(form.choice(options / "swaps", _("Swaps"), SWAPS, usual.swaps))
    yield form.tick(options / "cut", _("An attack on a supporter cuts its support"), usual=usual.cut)


def _retreat(form: Form, options: Spot) -> Iterator[Widget]:
    usual = Retreat.model_fields["ways"].default
    yield field(
        form.ticks(
            options / "ways", _("Ways, in the order in which you tick them"), WAYS, usual, ordered=True
        )
    )
    yield _option(form, options, "origin", _("Where each one came from"), _("nothing"))
    yield _option(form, options, "among", _("Those that bar the way"), form.word("units"))
