"""The values that the referee may correct, with the consequences that play would have (E3, E9, E11)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Annotated, Literal

from pydantic import Field

from vexil.kernel import Correction, Count, Event, Labels, Name, PhotoId, Refusal, _, find

from ..events.lifecycle import ValueCorrected
from ..events.marches import ArmyLost
from ..state import Army, CampaignDesk, CampaignScene, Formation, Territory
from ..wording import DEFENCE_STATES, formation_of
from .aftermath import retreat_if_no_choice_left, settle_losses
from .checks import drop_report, find_territory
from .fighting import end_if_all_gone


def corrections(scene: CampaignScene) -> Iterator[Correction]:
    campaign = scene.state
    if campaign.over:
        return
    for name, faction in campaign.factions.items():
        label = _("{faction}: reinforcement points", faction=name)
        path = f"factions.{name}.reinforcement_points"
        yield Correction(path, label, faction.purse, Count, partial(_set_number, "purse", [name]))
    for army in campaign.armies.values():
        if not army.lost:
            yield from _of_army(army, contested=army.territory in campaign.conflicts)
    for land in campaign.territories.values():
        yield from _of_land(land, contested=land.name in campaign.conflicts)


def _of_army(army: Army, *, contested: bool) -> Iterator[Correction]:
    name, path = army.name, f"armies.{army.name}"
    if not contested:
        label = _("{army}: territory", army=name)
        yield Correction(
            f"{path}.territory", label, army.territory, Name | None, partial(_set_position, army)
        )
        label = _("{army}: has moved", army=name)
        yield Correction(f"{path}.moved", label, army.moved, bool, partial(_set_number, "moved", [name]))
    for formation in army.formations.values():
        yield Correction(
            f"{path}.formations.{formation.name}.units",
            _("{formation}: units", formation=formation_of(name, formation.name)),
            formation.units,
            _up_to(formation.profile.units),
            partial(_set_units, army, formation),
        )


@lru_cache(maxsize=256)
def _up_to(most: int) -> object:
    """The type of a count up to `most`. Cached, since making it is the dearest part of a correction."""
    return Annotated[int, Field(ge=0, le=most)]


def _of_land(land: Territory, *, contested: bool) -> Iterator[Correction]:
    name, path = land.name, f"territories.{land.name}"
    if not contested:
        label = _("{territory}: owner", territory=name)
        yield Correction(f"{path}.owner", label, land.owner, Name | None, partial(_set_owner, land))
    if land.gates:
        label, kind = _("{territory}: gates", territory=name), Annotated[int, Field(ge=1, le=2)]
        yield Correction(f"{path}.gates", label, land.gates, kind, partial(_set_number, "gates", [name]))
    if land.photo:
        label = _("{territory}: photo", territory=name)
        yield Correction(f"{path}.photo", label, land.photo, PhotoId | None, partial(_set_photo, name))
    for defence, state in land.defences.items():
        yield Correction(
            f"{path}.defences.{defence}",
            _("{territory}: {defence}", territory=name, defence=defence),
            state,
            Annotated[Literal["ready", "destroyed"], Labels({**DEFENCE_STATES})],
            partial(_set_defence, [name, defence]),
        )


def _set_number(what: str, names: list[str], value: int, _desk: CampaignDesk) -> Iterator[Event]:
    yield ValueCorrected(what=what, names=names, number=int(value))


def _set_photo(territory: str, photo: str | None, _desk: CampaignDesk) -> Iterator[Event]:
    yield ValueCorrected(what="photo", names=[territory], text=photo)


def _set_defence(names: list[str], state: str, desk: CampaignDesk) -> Iterator[Event]:
    return _set_number("defence", names, state == "ready", desk)


def _set_units(army: Army, formation: Formation, units: int, desk: CampaignDesk) -> Iterator[Event]:
    """Corrects a formation's units.

    An army left with no unit is lost: at once or, as with casualties, when its battle ends.
    """
    yield from _set_number("units", [army.name, formation.name], units, desk)
    if conflict := desk.state.conflicts.get(army.territory or ""):
        yield from drop_report(desk, conflict)
        yield from (end_if_all_gone if conflict.in_battle else settle_losses)(desk, conflict)
    elif not army.living():
        yield ArmyLost(army=army.name, why="destroyed", after_battle=False)
    # A correction touches the whole game, whatever its consequences name.
    desk.touch()


def _set_position(army: Army, typed: str | None, desk: CampaignDesk) -> Iterator[Event]:
    to = typed and find_territory(desk.state, typed, "value").name
    if not (desk.state.is_refuge(to, army.faction) if to else army.airborne):
        text = _("An army stands on its own land with no conflict or, if airborne, off the map.")
        raise Refusal("correct", text, "value")
    yield ValueCorrected(what="position", names=[army.name], text=to)


def _set_owner(land: Territory, typed: str | None, desk: CampaignDesk) -> Iterator[Event]:
    owner = typed and find(desk.state.factions, typed, _("faction"), "value").name
    if garrison := [army.name for army in desk.state.armies_at(land.name) if army.faction != owner]:
        text = _(
            "Move these armies out of {territory} first: {armies}.", territory=land.name, armies=garrison
        )
        raise Refusal("correct", text, "value")
    yield ValueCorrected(what="owner", names=[land.name], text=owner)
    yield from retreat_if_no_choice_left(desk, land.name)
    desk.touch()
