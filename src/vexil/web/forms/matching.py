"""The part of a newer list's preview that says which record each unit keeps, and lets that be changed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from vexil.kernel import Matching, Phrase, Refusal


@dataclass(frozen=True)
class Matches:
    """The loaded rows with their user's choices. `loading.html` draws a `was.NAME.N` select for each."""

    matching: Matching
    rows: list[dict[str, Any]]
    # Why these choices cannot stand.
    fault: Phrase | None = None

    @classmethod
    def proposed(cls, matching: Matching, loaded: Sequence[Mapping[str, Any]]) -> Matches:
        return cls(matching, matching.matched(loaded))

    @classmethod
    def chosen(
        cls, matching: Matching, loaded: Sequence[Mapping[str, Any]], request: HttpRequest, name: str
    ) -> Matches:
        rows = matching.matched(loaded)
        for n, row in enumerate(rows):
            was = request.POST.get(f"was.{name}.{n}", row["was"]) or None
            if was != row["was"]:
                known = any(unit.name == was for unit in matching.units)
                inherited = matching.inherited(loaded[n], was) if was and known else {}
                rows[n] = {**loaded[n], **inherited, "was": was, "new": was is None}
        try:
            return cls(matching, matching.matched(rows))
        except Refusal as refusal:
            return cls(matching, rows, refusal.message)

    @property
    def leaving(self) -> list[str]:
        """The units in service that the list would take away."""
        return [unit.name for unit in self.matching.left_out(self.rows) if not (unit.lost or unit.withdrawn)]
