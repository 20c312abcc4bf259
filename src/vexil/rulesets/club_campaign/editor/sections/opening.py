"""What everybody starts with: places, homes and units, and the computer's forces."""

from __future__ import annotations

from vexil.kernel import Wording, _

from ..document import Spot
from ..form import Form
from ..step_forms import steps
from ..widgets import Widget, field, group, more

_MAPS = {
    "": _("nothing"),
    "cards": _("cards, with no map"),
    "regions": _("a map of regions"),
    "hexes": _("a map of hexes"),
    "squares": _("a map of squares"),
}


def _kinds(form: Form, owner: str) -> dict[str, Wording]:
    return {"": _("any kind"), **{name: name for name in (form.rules / "kinds" / owner).get({})}}


def starting_point(form: Form, opening: Spot) -> Widget:
    force, places, home, units = form.word("force"), form.word("places"), opening / "home", opening / "units"
    made = form.choice(opening / "map", _("Map"), _MAPS)
    lines: list[Widget] = [
        form.sentence(_("If no {places} are given, Vexil makes {map}", places=places, map=made))
    ]
    if {"map", "places_per_force", "kinds"} & set(opening.get({})):
        count = form.number(opening / "places_per_force", _("How many"), 6)
        lines.append(
            form.sentence(_("{count} {places} for each {force}", count=count, places=places, force=force))
        )
        kinds = dict.fromkeys([*(opening / "kinds").get({}), *(form.rules / "kinds" / "place").get({})])
        shares = [field(form.number(opening / "kinds" / kind, kind, 0)) for kind in kinds]
        lines += [field(group("fields", *shares), _("How common each kind is"))] if shares else []
    has_home = _("Each {force} starts with a home", force=force)
    shown = "" if home.get() is None else "yes"
    lines.append(
        form.blank(home, has_home, shown, lambda on: home.set({}) if on else home.clear(), control="tick")
    )
    if shown:
        kind, count = (
            form.choice(home / "kind", _("Kind"), _kinds(form, "place")),
            form.number(home / "places", _("How many"), 1),
        )
        lines.append(
            form.sentence(_("Its home is {kind}, and it holds {count} in all", kind=kind, count=count))
        )
    adder = form.adder(units, _("Add"), _("Name"), lambda name: units.append({"name": name}))
    title = _("{units} that each {force} starts with", units=form.word("units"), force=force)
    lines.append(
        group("list", *(_unit(form, each) for each in units.entries()), adder, spot=units, title=title)
    )
    lines.append(steps(form, opening / "welcome", _("For each {force} as it enters", force=force)))
    lines.append(_computers(form, opening / "computer"))
    return more(opening, *lines, title=_("What everybody starts with"))


def _unit(form: Form, unit: Spot) -> Widget:
    name, kind = (
        form.text(unit / "name", _("Name")),
        form.choice(unit / "kind", _("Kind"), _kinds(form, "unit")),
    )
    remove = form.remove_sign(unit)
    return group("sentence", name, kind, remove, spot=unit)


def _computers(form: Form, forces: Spot) -> Widget:
    settings: dict[str, Wording] = {"": _("always")}
    for name in form.book.stored["campaign"]:
        settings[name] = _("unless “{name}” is 0 or no", name=form.words.label("campaign", name))
    lines = [
        group(
            "sentence",
            form.text(each / "name", _("Name")),
            form.choice(each / "when", _("When it takes part"), settings),
            form.tick(each / "guest", _("It stands for outsiders, and is not in the standings")),
            form.remove_sign(each),
            spot=each,
        )
        for each in forces.entries()
    ]
    adder = form.adder(forces, _("Add"), _("Pirates…"), lambda name: forces.append({"name": name}))
    return group("list", *lines, adder, spot=forces, title=_("Played by the computer"))
