"""The setup that an opening came from, for playing again a game whose draft was not kept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from vexil.kernel import Event

from ..events.lifecycle import SkirmishOpened


def setup_from(events: Sequence[Event]) -> dict[str, Any]:
    opened = next(each for each in events if isinstance(each, SkirmishOpened))
    return {"mode": opened.mode, "players": opened.players}
