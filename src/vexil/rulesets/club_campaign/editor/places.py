"""Where in the editor each place of the rules is."""

from __future__ import annotations

from vexil.kernel import _

from ..setup.checking.formulas import Where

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


def section_of(path: Where) -> str:
    return next((section for section, keys in _HOLDS.items() if path and path[0] in keys), "words")
