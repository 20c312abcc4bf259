"""Wording that reports, prompts and the board share."""

from __future__ import annotations

from vexil.kernel import Phrase, _

from .setup.models import CATEGORY_NAMES, Category, WeaponLine
from .state import Ending

PHASES: dict[Category, Phrase] = {
    "light": _("Light weapons"),
    "heavy": _("Heavy weapons"),
    "missile": _("Missiles"),
}
SHIP_STATUSES = {"flying": _("flying"), "destroyed": _("destroyed"), "paralysed": _("paralysed")}


def weapons(count: int, category: Category, force: int, ion: bool, name: str | None) -> Phrase:
    text = _("{count} × {category} F{force}", count=count, category=CATEGORY_NAMES[category], force=force)
    return _qualified(text, ion, name)


def numbered_missile(number: int, line: WeaponLine) -> Phrase:
    return _qualified(_("Missile {number}: F{force}", number=number, force=line.force), line.ion, line.name)


def _qualified(text: Phrase, ion: bool, name: str | None) -> Phrase:
    if ion:
        text = _("{weapons} ion", weapons=text)
    return _("{weapons} “{name}”", weapons=text, name=name) if name else text


def traits(line: WeaponLine, stock: int | None) -> list[Phrase]:
    notes = [_("×{factor} against {type}", factor=factor, type=kind) for kind, factor in line.versus.items()]
    if stock is not None:
        notes.append(_("stock {stock}", stock=stock))
    if line.shielded and line.category == "missile":
        notes.append(_("stopped by shields"))
    return notes


def describe_line(line: WeaponLine) -> Phrase:
    text = weapons(line.count, line.category, line.force, line.ion, line.name)
    notes = traits(line, line.ammo)
    return _("{weapons} ({notes})", weapons=text, notes=notes) if notes else text


def outcome(ending: Ending, winner: str | None) -> Phrase:
    if winner is None:
        return {
            "wiped-out": _("A draw: no ship is left flying."),
            "disarmed": _("A draw: no working weapon is left."),
            "max-rounds": _("A draw: the last round is over."),
            "conceded": _("A draw: both sides have conceded."),
        }[ending]
    return {
        "wiped-out": _("Victory for {side}: no enemy is left flying.", side=winner),
        "ion": _("Ion victory for {side}: the enemy cannot fire back.", side=winner),
        "conceded": _("Victory for {side}: the enemy has conceded.", side=winner),
    }[ending]
