"""What we count: the values of the campaign and of each force, unit and place, and who sees what."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from vexil.kernel import Wording, _

from ...formulas.parser import source_of
from ..conditions import quantity
from ..document import HOLE, Spot
from ..form import Form
from ..formula_blanks import formula
from ..naming import menu, name_blank, new_entry, title_of
from ..questions import choices_blank, types_offered
from ..removing import remover
from ..widgets import Widget, field, group, more, part

_WORKED_OUT = "is"
# The keys that go with only some types.
_KEYS = {"number": ("least", "most", "decimals"), "text": ("choices",), "list": ("choices",)}
_HELD = "force.places + force.units.place"


def section(form: Form) -> list[Widget]:
    def each(owner: str, example: Wording) -> Widget:
        return _values(form, owner, _("For each {thing}", thing=form.word(owner)), example)

    about = _(
        "Prices, rewards and other numbers that your rules use. Change one here, and every rule follows."
    )
    return [
        each("force", _("Points, credits, fame…")),
        _values(form, "campaign", _("For the whole campaign"), _("Points for a win…"), about),
        each("unit", _("Cost, experience, injuries…")),
        each("place", _("Income, defence…")),
        _sight(form),
    ]


def _values(form: Form, owner: str, title: Wording, example: Wording, help: Wording = "") -> Widget:
    values = form.rules / "values" / owner
    adder = form.adder(values, _("Add"), example, lambda label: new_entry(form, values, label, {}))
    adder.help = _("{label}: a new value", label=title)
    return part(
        title, *(_value(form, owner, each) for each in values.entries()), adder, help=help, spot=values
    )


def _retype(value: Spot, chosen: str) -> None:
    """Changes a value's type, and drops what does not go with the new one. Undo brings it back."""
    rule = value.get()
    kept = (
        "label",
        "help",
        "secret",
        *_KEYS.get(chosen, ()),
        *(() if chosen == _WORKED_OUT else ("reset", "ask")),
    )
    value.set({key: each for key, each in rule.items() if key in kept})
    if chosen == _WORKED_OUT:
        (value / "is").set(HOLE)
    else:
        (value / "type").put(chosen, "number")


def _value(form: Form, owner: str, value: Spot) -> Widget:
    rule, title = value.get(), title_of(value)
    types = types_offered(form) | {_WORKED_OUT: _("worked out")}
    kind = form.choice(value / "type", _("What it holds"), types, "number", write=partial(_retype, value))
    name = name_blank(form, value, _("Name"))
    if "is" in rule:
        kind.shown = _WORKED_OUT
        how = quantity(form, value / "is", _("How it is worked out"))
        said = form.sentence(_("{name} is {type} as {formula}", name=name, type=kind, formula=how))
    elif start := _start(form, value):
        said = form.sentence(_("{name} is {type} that starts at {start}", name=name, type=kind, start=start))
    else:
        said = form.sentence(_("{name} is {type}", name=name, type=kind))
    details = more(value, group("fields", *_details(form, owner, value)), title=_summary(form, value))
    details.look = "fold"
    tools = menu(value, title, *form.moves(value), remover(form, value))
    return group("entry", group("row", said, tools), details, spot=value)


def _start(form: Form, value: Spot) -> Widget | None:
    start, label, kind = value / "start", _("Starting value"), (value / "type").get("number")
    if kind == "number":
        return form.number(start, label, 0)
    if kind == "flag":
        return form.choice(start, label, {"no": _("no"), "yes": _("yes")}, "no")
    if kind == "list":
        return form.lines(start, label, placeholder=_("nothing"))
    return form.text(start, label, placeholder=_("nothing"))


def _summary(form: Form, value: Spot) -> Wording:
    """What the folded part holds."""
    rule = value.get()
    marks = {
        "least": _("at least {number}", number=rule.get("least")),
        "most": _("at most {number}", number=rule.get("most")),
        "choices": ", ".join(rule.get("choices", ())[:6]),
        "reset": _("starts afresh each {round}", round=form.word("round")),
        "ask": _("asked when signing up") if value.path[1] == "force" else _("asked when a campaign opens"),
        "secret": _("secret"),
    }
    return " · ".join(form.say(mark) for key, mark in marks.items() if key in rule) or _("More")


def _details(form: Form, owner: str, value: Spot) -> Iterator[Widget]:
    rule = value.get()
    stored, keys = "is" not in rule, {*_KEYS.get(rule.get("type", "number"), ()), *rule}
    for key, label in (("least", _("Never below")), ("most", _("Never above")), ("decimals", _("Decimals"))):
        if key in keys:
            yield field(form.number(value / key, label, 0 if key == "decimals" else ""))
    if "choices" in keys:
        yield choices_blank(form, value, owner)
    yield field(form.text(value / "help", _("Help for the players"), control="long"))
    if stored or "reset" in rule:
        yield form.tick(
            value / "reset", _("It starts afresh each {round}", round=form.word("round")), "round", ""
        )
    if (stored and owner in ("campaign", "force")) or "ask" in rule:
        by_player = _("Each player gives it when signing up")
        yield form.tick(
            value / "ask", by_player if owner == "force" else _("Ask for it when a campaign opens")
        )
    secrets = {
        "campaign": _("Secret: only the referee sees it"),
        "place": _("Secret: only its owner's team sees it"),
    }
    yield form.tick(value / "secret", secrets.get(owner, _("Secret: only its team sees it")))


def _sight(form: Form) -> Widget:
    sight, units, places = form.rules / "sight", form.word("units"), form.word("places")
    ways: dict[str, Wording] = {
        "": _("everywhere: nothing is hidden"),
        "force.units.place": _("only where its own {units} stand", units=units),
        _HELD: _("in its own {places}, and where its {units} stand", places=places, units=units),
        f"{_HELD} + ({_HELD}).neighbours": _("in its own and neighbouring {places}", places=places),
        HOLE: _("where a formula says"),
    }
    source = source_of(sight.get(""))
    shown = source if source in ways else HOLE
    plain = form.blank(sight, _("Fog of war"), shown, sight.put, control="choice", choices=ways)
    plain.id, own = f"{sight.id}:plain", None
    if shown == HOLE:
        plain.path, own = None, formula(form, sight, _("Which ones"), required=True)
    said = _(
        "Each {force} sees the others' {units} {where}", force=form.word("force"), units=units, where=plain
    )
    return part(_("Fog of war"), form.sentence(said, own))
