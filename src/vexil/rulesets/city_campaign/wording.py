"""Wording that reports, prompts and pages share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from vexil.kernel import Phrase, Wording, _, ngettext

from .setup.city import Effect, Throw
from .setup.factions import COLONISTS, FACTION_NAMES, LOYALIST, RENEGADE

STOCK_EFFECTS: dict[str, tuple[Phrase, Phrase]] = {
    "laboratorium": (
        _("Laboratorium search"),
        _("You may search the rubble for equipment. What you find is optional, and for this battle only."),
    ),
    "artillery": (
        _("Artillery"),
        _(
            "A free barrage falls on one plotted terrain piece in each of your shooting phases. It arrives "
            "as "
            "a reserve in any mission: you may put off that roll, but cannot stop it once begun."
        ),
    ),
    "geysers": (
        _("Geysers"),
        _(
            "Roll for their number, then plot them. They erupt together: on 4+, a model other than a vehicle "
            "that passes within 4″ takes a Strength 6 hit without AP. They arrive as a reserve in any "
            "mission: "
            "you may put off that roll, but cannot stop them once begun."
        ),
    ),
    "underground": (_("Underground movement"), _("You may move underground, whatever the scenario.")),
    "airborne": (_("Airborne"), _("Your units on foot are drop troops.")),
    "faith": (_("Faith"), _("Roll for extra faith points.")),
    "summon-slaanesh": (_("Summoning of Slaanesh"), _("+1 to summon Slaanesh's daemons.")),
    "summon-khorne": (_("Summoning of Khorne"), _("+1 to summon Khorne's daemons.")),
    "assassin": (_("Assassin"), _("You may buy one assassin, as an elite choice.")),
    "morale-penalty": (_("Shaken morale"), _("−1 to your morale rolls.")),
    "night-fight": (_("Night fighting"), _("The rules for night fighting apply to all.")),
    "teleport-beacon": (_("Teleport beacon"), _("Teleporting units do not scatter.")),
    "colonist-list": (_("Colonist list"), _("Only HQ, elites and troops may be chosen.")),
    "know-no-fear": (_("Know no fear"), _("The defenders have the Space Marines' morale rule.")),
    "clerk-militia": (_("Clerk militia"), _("The HQ is a priest, and the troops are Guard cadets.")),
    "cadet-commissars": (
        _("Cadet commissars"),
        _("Guard rules apply. Commissars must replace all officers and sergeants, for +30 points a unit."),
    ),
    "zealots": (_("Zealots"), _("The HQ is a demagogue, and the troops are devotees and fanatics only.")),
}
_STOCK_ITEMS = {
    "nothing": _("nothing"),
    "chem-inhalers": _("chem-inhalers, for 10 points a unit"),
    "cameleoline": _("cameleoline, for 10 points a unit"),
    "cybernetics": _("cybernetics, for 20 points a unit"),
}
_SIDES = {LOYALIST: _("loyalist"), RENEGADE: _("renegade")}


def army_name(name: str) -> Wording:
    return _("Colonists") if name == COLONISTS else name


def army_names(names: Iterable[str]) -> list[Wording]:
    return [army_name(name) for name in names]


def faction_name(faction: str) -> Wording:
    return FACTION_NAMES.get(faction, army_name(faction))


def side_name(side: str) -> Wording:
    return _SIDES.get(side, side)


def scenario_name(scenario: str) -> Wording:
    return _("Final assault") if scenario == "final-assault" else scenario


def effect_name(id: str, own_name: str | None) -> Wording:
    return own_name or STOCK_EFFECTS.get(id, (id,))[0]


def effect_text(id: str, effect: Effect) -> Wording:
    return effect.text or STOCK_EFFECTS.get(id, (id, ""))[1]


def result_name(result: int | str) -> Wording:
    return _STOCK_ITEMS.get(str(result), str(result))


def die_name(throw: Throw) -> Phrase:
    plus = f"{throw.plus:+}" if throw.plus and not throw.table else ""
    return _("d{sides}{plus}", sides=throw.sides, plus=plus)


def table_rows(throw: Throw) -> Iterator[tuple[str, Wording]]:
    """A die's table, with equal neighbours run together: "2–3"."""
    for item, run in groupby(enumerate(throw.table, 1), key=lambda face: face[1]):
        first, *others = (face for face, _item in run)
        yield f"{first}–{others[-1]}" if others else str(first), result_name(item)


def victory_points(points: int) -> Phrase:
    return ngettext("{n} victory point", "{n} victory points", points)


def outcome(sector: str, winner: str | None) -> Phrase:
    if winner is None:
        return _("The battle for {sector} is a draw.", sector=sector)
    return _("Victory for {army} in the battle for {sector}.", army=army_name(winner), sector=sector)


def winners_text(winners: list[str]) -> Phrase:
    if len(winners) == 1:
        return _("The campaign is won by {army}.", army=winners[0])
    return _("The campaign's victory is shared by {armies}.", armies=winners)
