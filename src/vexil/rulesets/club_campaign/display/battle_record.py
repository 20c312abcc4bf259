"""What a battle changed, thing by thing."""

from __future__ import annotations

from collections.abc import Iterable

from vexil.kernel import Phrase, _

from ..state import Change, Ref
from ..wording import labelled, shown, told_label

PRESENCE = {"created": _("Arrival"), "removed": _("Out of play"), "restored": _("Back in play")}


def by_thing(changes: Iterable[Change]) -> dict[Ref, list[Change]]:
    grouped: dict[Ref, list[Change]] = {}
    for change in changes:
        grouped.setdefault(change.thing, []).append(change)
    return grouped


def change_detail(change: Change) -> Phrase:
    """A change in words, without the name of its thing."""
    if change.how in PRESENCE:
        return PRESENCE[change.how]
    label = told_label(change.name, change.label)
    if change.how in ("listed", "unlisted"):
        return labelled(label, change.value if change.how == "listed" else f"{change.value} (−)")
    return labelled(label, _("{was} → {value}", was=shown(change.was), value=shown(change.value)))
