"""Where in the editor each place of the rules is, and what it is called there."""

from __future__ import annotations

import json
from urllib.parse import urlencode

from vexil.kernel import Wording, _

from ..setup.checking.formulas import Where
from ..setup.fields import as_title
from .document import Spot
from .form import Form

SECTION_TITLES = {
    "words": _("Our words"),
    "counts": _("What we count"),
    "calendar": _("The calendar"),
    "actions": _("What a player can do"),
    "battles": _("Battles"),
    "tables": _("Tables and price lists"),
    "winning": _("Who wins"),
}
_HOLDS = {
    "counts": ("values", "sight"),
    "calendar": ("opening", "start", "rounds", "phases"),
    "actions": ("actions", "routines"),
    "battles": ("battles",),
    "tables": ("tables", "catalogues", "kinds"),
    "winning": ("standings", "awards", "ends_when"),
}
_PARTS = {
    "start": _("When the campaign opens"),
    "opening": _("What everybody starts with"),
    "rounds": _("How long it lasts"),
    "ends_when": _("An early end"),
    "sight": _("Fog of war"),
    "standings": _("Standings"),
    "after": _("After a battle"),
    "bye": _("With no opponent"),
    "needs": _("Conditions"),
    "checks": _("Conditions"),
    "cost": _("Cost"),
    "limit": _("Limit"),
    "stake": _("What is at stake"),
    "briefing": _("On the battle's page"),
    "first": _("As it opens"),
    "last": _("As it closes"),
}
_NAMED = ("actions", "routines", "tables", "catalogues", "awards", "asks", "rows")


def section_of(path: Where) -> str:
    return next((section for section, keys in _HOLDS.items() if path and path[0] in keys), "words")


def address_of(path: Where) -> dict[str, str]:
    """The query of the page that opens at this place."""
    return {"section": section_of(path), "at": json.dumps(path, separators=(",", ":"))}


def link_to(path: Where) -> str:
    return f"?{urlencode(address_of(path))}"


def described(form: Form, path: Where) -> Wording:
    """A place in words, such as “What a player can do › Hire › step 2”."""
    crumbs: list[Wording] = [SECTION_TITLES[section_of(path)]]
    numbers: list[str] = []
    spot, named = form.rules, False
    for depth, key in enumerate(path):
        spot = spot / key
        if isinstance(key, int) and spot.path in form.slots.steps:
            numbers.append(str(key + 1))
        elif numbers:
            continue
        elif named or (path[0] in ("values", "kinds") and depth == 2):
            crumbs.append(_label(spot))
        elif path[0] == "phases" and depth == 1:
            crumbs.append((spot / "name").get(""))
        elif key in _PARTS and (depth == 0 or path[0] != "values"):
            crumbs.append(_PARTS[str(key)])
        named = not named and key in _NAMED and isinstance(spot.get(), dict)
    if numbers:
        crumbs.append(_("step {number}", number=".".join(numbers)))
    return " › ".join(map(form.say, crumbs))


def _label(entry: Spot) -> str:
    return str((entry / "label").get() or as_title(entry.key))
