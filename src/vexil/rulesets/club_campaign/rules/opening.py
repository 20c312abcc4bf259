"""K1 and K2: turns the forces, units and places that a club types into those of the campaign."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from vexil.kernel import CLOCK, REFEREE, Event, Invalid, Refusal, _, find, numbered
from vexil.tabletop.regions import Region, survey

from ..events.base import Cause
from ..events.calendar import CampaignOpened, NewForce, NewPlace, NewUnit, RoundBegan, keep_rules
from ..formulas.values import Value
from ..setup.book import key_in
from ..setup.campaign_rules import CampaignRules
from ..setup.cataloguing import with_catalogues
from ..setup.checking import check_rules
from ..setup.checking.formulas import check_different, check_kind
from ..setup.checking.rules import stored_name
from ..setup.limits import MOST_FORCES, MOST_UNITS
from ..setup.literals import read_value
from ..setup.models import ForceEntry, Opening, PlaceEntry
from ..setup.starts import completed
from ..state import Campaign, CampaignDesk, Force, Place, Ref, Stored, Thing, Unit
from .changes import free_id, starting_values
from .flow import carry_out
from .questions import one_unit
from .run import Facts, Run
from .steps import run_part
from .world import UnitNames, World

Typed = Mapping[str, str | list[str]]


def open_campaign(setup: Opening, desk: CampaignDesk) -> Iterator[Event]:
    yield campaign_opened(setup)
    yield from carry_out(desk, run_start)


def campaign_opened(setup: Opening) -> CampaignOpened:
    with Refusal.within("rules"):
        check_rules(setup.rules)
    setup = completed(setup.model_copy(update={"rules": with_catalogues(setup.rules, setup.catalogues)}))
    campaign = Campaign()
    keep_rules(campaign, rules := setup.rules.as_file())
    places, places_at = (setup.map.places, ("map", "places")) if setup.map else (setup.places, ("places",))
    newcomers = Newcomers(campaign)
    check_different([force.name for force in setup.forces], ("forces",))
    # A value may name any thing, so all have their names before any has its values.
    with Refusal.within(*places_at):
        newcomers.name_places(places)
    for index, force in enumerate(setup.forces):
        with Refusal.within("forces", index):
            newcomers.name_force(force)
    with Refusal.within("campaign"):
        values = newcomers.values(campaign, setup.campaign)
    forces = []
    for index, force in enumerate(setup.forces):
        with Refusal.within("forces", index):
            forces.append(newcomers.force(force))
    for entry, guest in computer_forces(setup.rules, values, setup.forces):
        newcomers.name_force(entry)
        forces.append(replace(newcomers.force(entry), by_computer=True, guest=guest))
    with Refusal.within(*places_at):
        laid_out = newcomers.places(places)
    picture = setup.picture or (setup.map.picture if setup.map else None)
    return CampaignOpened(rules=rules, values=values, forces=forces, places=laid_out, picture=picture)


def computer_forces(
    rules: CampaignRules, values: Mapping[str, Stored], others: Iterable[ForceEntry | Force]
) -> list[tuple[ForceEntry, bool]]:
    """The forces that the computer holds, each with whether it is a guest.

    Each has a seat of its own name, which no player has.
    """
    wanted = [each for each in rules.opening.computer if not each.when or values[key_in(values, each.when)]]
    taken = [name for force in others for name in (force.name, force.player)]
    names = numbered([each.name for each in wanted], [*taken, REFEREE, CLOCK])
    return [
        (ForceEntry(name=name, player=name), each.guest) for name, each in zip(names, wanted, strict=True)
    ]


def welcome(run: Run, force: Force) -> Facts:
    if not force.by_computer:
        yield from run_part(run, Cause("start"), run.campaign.rules.opening.welcome, {"force": force})


def run_start(run: Run) -> Facts:
    rules = run.campaign.rules
    yield RoundBegan(round=1, word=rules.words.round)
    for force in run.campaign.active_forces():
        yield from welcome(run, force)
    yield from run_part(run, Cause("start"), rules.start, {})


class Newcomers:
    """Reads new forces and places against a draft of the campaign, in which it enters their names."""

    def __init__(self, draft: Campaign) -> None:
        self._draft = draft
        self._world = World(draft)
        self._book = draft.book
        self._units: dict[str, list[Unit]] = {}
        self._starts: dict[tuple[str, str | None], dict[str, Stored]] = {}

    @classmethod
    def beside(cls, campaign: Campaign) -> Newcomers:
        """A reader for a campaign under way. It works on a copy, and leaves the campaign as it is."""
        forces, places = deepcopy(campaign.forces), dict(campaign.places)
        return cls(Campaign(campaign.rules_json, forces=forces, units=dict(campaign.units), places=places))

    def _kind(self, owner: str, typed: str | None) -> str | None:
        if typed is None:
            return None
        check_kind(self._book, owner, typed, ("kind",))
        return key_in(self._book.rules.kinds.of(owner), typed)

    def name_places(self, entries: Sequence[PlaceEntry]) -> None:
        """Enters these places in the draft, replacing its own.

        One that it has keeps its owner and its values.
        """
        check_different([entry.name for entry in entries], ())
        known, self._draft.places = self._draft.places, {}
        for index, entry in enumerate(entries):
            old = known.get(name := key_in(known, entry.name))
            with Refusal.within(index):
                kind = self._kind("place", entry.kind) if not old or entry.kind != old.kind else old.kind
            place = (
                Place(name, kind or old.kind, old.owner, old.values, serial=-1)
                if old
                else Place(name, kind, None, {})
            )
            self._draft.places[name] = place

    def places(self, entries: Sequence[PlaceEntry]) -> list[NewPlace]:
        places = list(self._draft.places.values())
        regions = [
            Region(id=place.name, borders=entry.borders, shape=entry.shape, label=entry.label)
            for place, entry in zip(places, entries, strict=True)
        ]
        laid_out = []
        for index, region in enumerate(survey(regions, connected=False, rule="K1")):
            place, entry = places[index], entries[index]
            if place.serial >= 0:
                with Refusal.within(index):
                    place.values = self.values(place, entry.values)
                    owner = entry.owner and find(self._draft.forces, entry.owner, _("force"), "owner")
                    place.owner = owner.name if owner and owner.active else None
            borders = region.borders or []
            laid_out.append(
                NewPlace(
                    place.name, place.kind, place.owner, place.values, borders, region.shape, region.label
                )
            )
        return laid_out

    def name_force(self, entry: ForceEntry) -> None:
        draft = self._draft
        name = key_in(draft.forces, entry.name)
        force = draft.forces.setdefault(name, Force(name, entry.player, name, {}))
        if len(draft.forces) > MOST_FORCES or len(draft.units) + len(entry.units) > MOST_UNITS:
            text = _(
                "A campaign may have {forces} forces and {units} units at most.",
                forces=MOST_FORCES,
                units=MOST_UNITS,
            )
            raise Refusal("K1", text)
        check_different([unit.name for unit in entry.units], ("units",))
        lost = {draft.units[id].name: id for id in force.units}
        self._units[name] = []
        for index, typed in enumerate(entry.units):
            with Refusal.within("units", index):
                if key_in(lost, typed.name) in lost:
                    raise Refusal(
                        "K1", _("The name “{name}” is taken. Choose another.", name=typed.name), "name"
                    )
                place = find(draft.places, typed.place, _("place"), "place").name if typed.place else None
                id = free_id(name, typed.name, draft.units)
                draft.units[id] = Unit(id, typed.name, name, self._kind("unit", typed.kind), place, {}, 0)
            self._units[name].append(draft.units[id])

    def force(self, entry: ForceEntry) -> NewForce:
        force = self._draft.forces[key_in(self._draft.forces, entry.name)]
        units = []
        for index, (unit, typed) in enumerate(zip(self._units[force.name], entry.units, strict=True)):
            with Refusal.within("units", index):
                ref = Ref("unit", unit.id, unit.name, force.name)
                units.append(NewUnit(ref, unit.kind, unit.place, self.values(unit, typed.values)))
        return NewForce(
            force.name, entry.player, entry.team or force.team, self.values(force, entry.values), units
        )

    def values(self, thing: Thing, typed: Typed) -> dict[str, Stored]:
        """A thing's values: those typed, or else those that it holds, or else its starting ones."""
        owner, kind = thing.OWNER, getattr(thing, "kind", None)
        if (owner, kind) not in self._starts:
            self._starts[owner, kind] = starting_values(self._world, owner, kind)
        values = self._starts[owner, kind] | thing.values
        for key, given in typed.items():
            with Refusal.within(key):
                name = stored_name(self._book, owner, key)
                if given != "":
                    values[name] = self._world.pack(typed_value(self._world, thing, name, given))
        return values


def typed_value(world: World, thing: Thing, name: str, typed: str | list[str], rule: str = "K2") -> Value:
    """One of a thing's values, as a setup or a form gives it."""
    own = thing.name if isinstance(thing, Force) else getattr(thing, "force", None)

    def named(kind: str, name: str) -> Value:
        return thing_called(world.campaign, kind, name, own)

    return read_value(world.book.stored[thing.OWNER][name], typed, named, rule)


def thing_called(campaign: Campaign, kind: str, name: str, own: str | None = None) -> Value:
    """The force, place or unit of this name, or a refusal. A unit is looked for in the force `own` first."""
    if kind != "unit":
        return find(campaign.things(kind), name, _("force") if kind == "force" else _("place"))
    units: Iterable[Unit] = campaign.units.values()
    if ours := UnitNames([unit for unit in units if unit.force == own]).called(name):
        return ours[0]
    try:
        return one_unit(UnitNames(list(units)), name, list(units))
    except Invalid as invalid:
        raise Refusal("unknown", invalid.message) from None
