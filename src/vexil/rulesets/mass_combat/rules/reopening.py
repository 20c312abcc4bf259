"""The setup that an opening came from, for playing again a game whose draft was not kept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from vexil.kernel import Event

from ..events.lifecycle import Enlisted, Mustered


def setup_from(events: Sequence[Event]) -> dict[str, Any]:
    armies = [
        {
            "name": each.army,
            "player": each.player,
            "strategy": each.strategy,
            "units": [company.profile for company in each.units],
        }
        for each in events
        if isinstance(each, Mustered)
    ]
    characters = [
        {"name": each.character, **each.model_dump(include={"player", "unit", "leads", "command"})}
        for each in events
        if isinstance(each, Enlisted)
    ]
    return {"armies": armies, "characters": characters}
