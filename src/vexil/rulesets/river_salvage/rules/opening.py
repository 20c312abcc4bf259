"""R3: checks the two crews, and opens the skirmish."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Refusal, _

from ..events.lifecycle import SkirmishOpened
from ..setup.ground import Ground, within
from ..setup.models import Crew, Opening
from ..state import SkirmishDesk
from ..wording import length


def open_skirmish(opening: Opening, desk: SkirmishDesk) -> Iterator[Event]:
    one, other = opening.players
    if one.name == other.name:
        raise Refusal("setup", _("The two players need different names."), "players", 1, "name")
    if one.bank == other.bank:
        raise Refusal(
            "R3", _("One player takes the north bank, and the other the south."), "players", 1, "bank"
        )
    ground = Ground(desk.options.river_width, desk.options.bridge_width)
    names: set[str] = set()
    for number, crew in enumerate(opening.players):
        with Refusal.within("players", number, "models"):
            _check_names(crew, names)
            _check_room(crew, ground)
    yield SkirmishOpened(
        mode=opening.mode,
        players=opening.players,
        river_width=ground.river_width,
        bridge_width=ground.bridge_width,
        zone_depth=ground.zone_depth,
    )


def _check_names(crew: Crew, taken: set[str]) -> None:
    for number, model in enumerate(crew.models):
        if model.name in taken:
            raise Refusal("setup", _("Two models are called “{name}”.", name=model.name), number, "name")
        taken.add(model.name)


def _check_room(crew: Crew, ground: Ground) -> None:
    """R3: refuses a crew that does not fit in its deployment zone."""
    depth = length(max(ground.zone_depth, 0))
    for number, model in enumerate(crew.models):
        if not within(model.base, ground.zone_depth):
            text = _(
                "{model} has no room to deploy: its base is wider than the zone, which this river leaves "
                "{depth} deep.",
                model=model.name,
                depth=depth,
            )
            raise Refusal("R3", text, number, "base")
    if ground.line_up(crew.bank, [model.base for model in crew.models]) is None:
        text = _(
            "The models of {player} do not all fit in a zone {depth} deep.", player=crew.name, depth=depth
        )
        raise Refusal("R3", text)
