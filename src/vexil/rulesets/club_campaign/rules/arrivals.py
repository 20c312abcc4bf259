"""K15: a newcomer's starting places, and units that the referee adds from a list."""

from __future__ import annotations

from collections.abc import Iterable

from pydantic import Field

from vexil.kernel import Name, Order, Prose, Refusal, _, numbered

from ..events.base import Fact
from ..events.calendar import NewUnit
from ..events.changes import UnitCreated
from ..setup.book import key_in
from ..setup.fields import as_title
from ..setup.homes import starting_places
from ..setup.limits import MOST_PLACES, MOST_UNITS
from ..setup.models import ForceEntry, PlaceEntry, UnitEntry
from ..setup.starts import stationed
from ..state import Campaign, CampaignDesk, CampaignScene
from .amending import amend_map
from .changes import set_value
from .checks import check_in_play, force_called
from .flow import carry_out
from .intervening import ruling
from .opening import Newcomers
from .run import Facts, Run


def _free_land(campaign: Campaign) -> list[str]:
    """The places that the rules' `opening` would give a newcomer, its home first. A full map has none."""
    if not (home := campaign.rules.opening.home):
        return []
    places = campaign.places
    at_stake = {battle.place for battle in campaign.pending.values()}
    taken = {name for name, place in places.items() if place.owner or place.units or name in at_stake}
    borders = {name: place.borders for name, place in places.items()}
    return starting_places(home, borders, {name: place.kind for name, place in places.items()}, taken)[0]


def settle(run: Run, force: str) -> Facts:
    """Gives a force that has just been enlisted its starting places."""
    campaign, world, opening = run.campaign, run.world, run.campaign.rules.opening
    if not opening.home:
        return
    kind = opening.home.kind and key_in(campaign.rules.kinds.place, opening.home.kind)
    spare = any(place.kind == kind and not place.owner for place in campaign.places.values())
    cards = not any(place.shape or place.borders for place in campaign.places.values())
    if kind and cards and not spare and len(campaign.places) < MOST_PLACES:
        # A card is named after its kind, so a home is dealt anew and not made out of another.
        (name,) = numbered([as_title(kind)], campaign.places)
        yield amend_map(campaign, [PlaceEntry(name=name, kind=kind)], campaign.picture)
    units = [campaign.units[id] for id in campaign.forces[force].units]
    land = [campaign.places[name] for name in _free_land(campaign)]
    for place in land:
        yield from set_value(run, place, "owner", campaign.forces[force])
    if land and kind and land[0].kind != kind:
        yield from set_value(run, land[0], "kind", kind)
        for name in campaign.book.stored["place"]:
            yield from set_value(run, land[0], name, world.starting_value("place", kind, name))
    for unit in units if land and not cards else ():
        if not unit.place:
            yield from set_value(run, unit, "place", land[0])


class AddUnits(Order):
    do = "add_units"
    rule = "K15"
    summary = _("The referee adds units to a force, perhaps from a spreadsheet or an army list.")
    rolls = True
    force: Name
    units: list[UnitEntry] = Field(min_length=1, max_length=MOST_UNITS)
    reason: Prose | None = None

    def _units(self, scene: CampaignScene) -> list[NewUnit]:
        campaign = scene.state
        check_in_play(force := force_called(scene, self.force), "K15")
        units = stationed(campaign.rules, self.units, [campaign.places[name] for name in force.places])
        entry, newcomers = (
            ForceEntry(name=force.name, player=force.player, units=units),
            Newcomers.beside(campaign),
        )
        try:
            newcomers.name_force(entry)
            return newcomers.force(entry).units
        except Refusal as refusal:
            refusal.rule = "unknown" if refusal.rule == "unknown" else "K15"
            raise

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        self._units(scene)

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        desk.stale_only_if("rulings")
        return carry_out(desk, self._add)

    def _add(self, run: Run) -> Facts:
        yield from ruling(run.desk, self.reason)
        for unit in self._units(run.desk):
            yield UnitCreated(
                thing=unit.ref, kind=unit.kind, place=unit.place, values=unit.values, **run.told()
            )
