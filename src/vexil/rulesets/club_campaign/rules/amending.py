"""K15: the referee changes the rules or the map in mid-campaign."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import reduce
from itertools import chain, islice
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import Order, Phrase, Prose, Refusal, Widget, _, name_key, parse
from vexil.tabletop.regions import Picture

from ..events.base import Fact
from ..events.calendar import NewPlace, StageReached, keep_rules
from ..events.new_names import follow_names
from ..events.referee import ForceEnlisted, MapAmended, PlaceChange, RulesAmended
from ..formulas.types import FORCE
from ..setup.book import Book, declared_type, key_in
from ..setup.campaign_rules import CampaignRules
from ..setup.checking import StepCheck, check_rules
from ..setup.limits import MOST_FORCES
from ..setup.models import CampaignMap, Opening, PlaceEntry, Places
from ..setup.new_names import NewNames
from ..setup.settings import settings_of
from ..state import Amendment, Campaign, CampaignDesk, CampaignScene, Place, Stored
from ..wording import battle_name
from .as_played import rules_as_played, take_new_labels
from .changes import starting_values
from .flow import carry_out
from .intervening import ruling
from .opening import Newcomers, computer_forces
from .world import World, type_of

_MOST_DIFFERENCES = 200
_MOST_RENAMINGS = 5000


class Amend(Order):
    do = "amend"
    rule = "K15"
    summary = _("The referee changes the rules or the map, from now on.")
    rolls = True
    # Whole rules or a template's id; or some sections, without `phases`, which replace the present ones.
    rules: Annotated[dict[str, Any] | str | None, Widget("raw")] = None
    # Each is a part of the rules, its owner or "", a name and its next name. What is renamed keeps its state.
    renamed: Annotated[list[tuple[str, str, str, str]], Widget("raw")] = Field([], max_length=_MOST_RENAMINGS)
    # A campaign's value that no step changes takes its `start`, if that is not what the campaign has it at.
    settings: bool = False
    places: Annotated[Places | None, Widget("raw")] = None
    picture: Picture = None
    reason: Prose | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        if any(force.tally.sealed for force in scene.state.forces.values()):
            raise Refusal("K15", _("Nothing can be amended while an order is sealed."))
        self._facts(scene.state)

    def _facts(self, campaign: Campaign) -> list[Fact]:
        if self.rules is None and self.places is None:
            raise Refusal("K15", _("Give the new rules, or the new places."), "rules")
        facts: list[Fact] = []
        try:
            if self.rules is not None:
                rules = self._new_rules(campaign)
                names = NewNames.after(self.renamed, campaign.rules, rules)
                facts += _amend_rules(campaign, rules, names, settings=self.settings)
            if self.places is not None:
                campaign = reduce(_after, facts, campaign)
                with Refusal.within("places"):
                    facts.append(amend_map(campaign, self.places, self.picture or campaign.picture))
        except Refusal as refusal:
            refusal.rule = "K15"
            raise
        return facts

    def _new_rules(self, campaign: Campaign) -> CampaignRules:
        typed = self.rules
        if isinstance(typed, dict) and "phases" not in typed:
            typed = campaign.rules.as_file() | typed
        rules = parse(Opening, {"rules": typed}, "K15").rules
        with Refusal.within("rules"):
            check_rules(rules)
        return rules

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        desk.stale_only_if("calendar")
        facts = [*ruling(desk, self.reason), *self._facts(desk.state)]
        return carry_out(desk, lambda run: chain(facts, _new_guest(run.campaign)))


def _new_guest(campaign: Campaign) -> Iterator[Fact]:
    """Enlists the guest force that stands for outside opponents, if the rules now want one and have none."""
    if any(force.guest for force in campaign.forces.values()) or len(campaign.forces) >= MOST_FORCES:
        return
    for entry, guest in computer_forces(campaign.rules, campaign.values, campaign.forces.values()):
        if guest:
            (newcomers := Newcomers.beside(campaign)).name_force(entry)
            yield ForceEnlisted(force=replace(newcomers.force(entry), by_computer=True, guest=True))
            return


def _after(campaign: Campaign, fact: Fact) -> Campaign:
    """A copy of the campaign, with the fact applied."""
    fact.apply(draft := deepcopy(campaign))
    return draft


def _stranded(what: object) -> Refusal:
    return Refusal("K15", _("This amendment would strand something that waits: {what}", what=what))


def _changed_settings(played: CampaignRules, rules: CampaignRules, names: NewNames) -> list[str]:
    before = names.rekeyed("values campaign", settings_of(Book(played)))
    after = settings_of(Book(rules))
    return [name for name, rule in after.items() if name in before and before[name].start != rule.start]


def _amend_rules(
    campaign: Campaign, rules: CampaignRules, names: NewNames, *, settings: bool
) -> Iterator[Fact]:
    played = rules_as_played(campaign)
    reset = _changed_settings(CampaignRules.model_validate(played), rules, names) if settings else []
    relabelled = take_new_labels(played, campaign.rules, rules, names)
    if names.parts:
        # From here on its state has the new names, and its rules the old ones.
        follow_names(campaign := deepcopy(campaign), names)
    draft = replace(campaign)
    keep_rules(draft, file := rules.as_file())
    old, new, world = campaign.book, draft.book, World(draft)
    with Refusal.within("rules"):
        index = _phase_index(campaign, rules)
        _check_offers(campaign, world)
        _check_reports(campaign, new, names)
    dropped: dict[str, list[str]] = {}
    started: dict[str, dict[str, dict[str, Stored]]] = {}
    for owner, values in new.stored.items():
        stored = names.rekeyed(f"values {owner}", old.stored[owner])
        before = {name: declared_type(rule) for name, rule in stored.items()}
        if gone := [name for name in before if name not in values]:
            dropped[owner] = gone
        fresh = [name for name, rule in values.items() if before.get(name) != declared_type(rule)]
        if fresh := fresh + (reset if owner == "campaign" else []):
            kinds = {id: getattr(thing, "kind", None) for id, thing in campaign.things(owner).items()}
            starts = {kind: starting_values(world, owner, kind) for kind in set(kinds.values())}
            started[owner] = {id: {name: starts[kind][name] for name in fresh} for id, kind in kinds.items()}
    next_phase = 0 if index is None or campaign.next_phase == 0 else index + 1
    draft.values = campaign.values | started.get("campaign", {}).get("campaign", {})
    yield RulesAmended(
        rules=file,
        told=Amendment(campaign.round, json.dumps(played), json.dumps(rules_as_played(draft)), relabelled),
        renamed=names,
        dropped=dropped,
        started=started,
        phase_index=index,
        next_phase=len(rules.phases) if campaign.stage == "ending" else next_phase,
    )
    if campaign.stage == "ending":
        # Whether this round is the last is asked again.
        yield StageReached(stage="closed")


def _phase_index(campaign: Campaign, rules: CampaignRules) -> int | None:
    """The index of the present phase among the new ones. Of several with its name, it is the nearest."""
    phase, was = campaign.phase, campaign.phase_index
    if phase is None or was is None:
        return None
    name = name_key(campaign.phase_name or phase.name)
    alike = [index for index, each in enumerate(rules.phases) if name_key(each.name) == name]
    if not alike:
        raise _stranded(phase.name)
    index = min(alike, key=lambda index: abs(index - was))
    new = rules.phases[index]
    if campaign.stage == "orders" and (new.orders != phase.orders or not new.takes_orders):
        raise _stranded(phase.name)
    return index


def _check_offers(campaign: Campaign, world: World) -> None:
    """Refuses new rules under which a waiting offer's actions would not work with the names that it keeps."""
    for force in campaign.forces.values():
        for offer in force.offers:
            names = {name: type_of(world.unpack(stored)) for name, stored in offer.names.items()}
            what: Phrase = _("A choice for {force}: {actions}", force=force.name, actions=offer.actions)
            check = StepCheck(world.book)
            try:
                if any(
                    check.use("actions", name, names | {"force": FORCE}, ()) != name for name in offer.actions
                ):
                    raise _stranded(what)
                check.finish()
            except Refusal:
                raise _stranded(what) from None


def _check_reports(campaign: Campaign, new: Book, names: NewNames) -> None:
    """Refuses new rules that would not accept a report that is waiting."""
    old, rules = campaign.book, new.rules.battles
    before = {
        name: replace(kind := old.answer_type(question), of=kind.of and names.of("catalogues", kind.of))
        for name, question in names.rekeyed("asks", old.rules.battles.asks).items()
    }
    for number, claim in campaign.reports.items():
        for side in claim.sides.values():
            lost = [
                name
                for name in (*side.answers, *side.per_unit)
                if name not in rules.asks
                or new.answer_type(rules.asks[name]) != before[name]
                or (rules.asks[name].per is None) != (name in side.answers)
            ]
            if lost or (rules.result is None and side.result not in rules.result_names):
                raise _stranded(battle_name(number))


def amend_map(campaign: Campaign, entries: list[PlaceEntry], picture: Picture) -> MapAmended:
    listed = {key_in(campaign.places, entry.name) for entry in entries}
    bordered = {key_in(campaign.places, name) for entry in entries for name in entry.borders or ()}
    if entries and (not listed & campaign.places.keys() or (bordered - listed) & campaign.places.keys()):
        # Such a list cannot be the whole map, so it adds to the map.
        entries = parse(CampaignMap, {"places": _with_the_rest(campaign, entries)}, "K15").places
        listed |= campaign.places.keys()
    for name, place in campaign.places.items():
        if name not in listed and (
            place.units or any(each.place == name for each in campaign.pending.values())
        ):
            raise _stranded(name)
    newcomers = Newcomers.beside(campaign)
    newcomers.name_places(entries)
    places = newcomers.places(entries)
    changes = _map_changes(campaign.places, places)
    return MapAmended(places=places, picture=picture, changes=list(islice(changes, _MOST_DIFFERENCES)))


def _with_the_rest(campaign: Campaign, entries: list[PlaceEntry]) -> list[PlaceEntry]:
    merged = {
        name: PlaceEntry(name=name, borders=place.borders, shape=place.shape, label=place.label)
        for name, place in campaign.places.items()
    }
    return list((merged | {key_in(merged, entry.name): entry for entry in entries}).values())


def _map_changes(old: dict[str, Place], new: list[NewPlace]) -> Iterator[PlaceChange]:
    names = {place.name for place in new}
    yield from (PlaceChange(name, "removed", []) for name in old if name not in names)
    for place in new:
        if (was := old.get(place.name)) is None:
            yield PlaceChange(place.name, "added", [])
        elif place.kind != was.kind:
            yield PlaceChange(place.name, "kind", [place.kind] if place.kind else [])
        if set(place.borders) != set(was.borders if was else ()):
            yield PlaceChange(place.name, "borders", place.borders)
