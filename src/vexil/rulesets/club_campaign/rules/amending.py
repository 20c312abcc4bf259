"""K15: the referee changes the rules or the map in mid-campaign."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

from vexil.kernel import Order, Phrase, Prose, Refusal, Widget, _, name_key, parse
from vexil.tabletop.regions import Picture

from ..events.base import Fact
from ..events.calendar import NewPlace, StageReached, keep_rules
from ..events.referee import Difference, MapAmended, RulesAmended
from ..formulas.types import FORCE
from ..setup.book import Book, declared_type, key_in
from ..setup.campaign_rules import CampaignRules
from ..setup.checking import StepCheck, check_rules
from ..setup.models import CampaignMap, Opening, PlaceEntry, Places
from ..state import Campaign, CampaignDesk, CampaignScene, Stored
from ..wording import battle_name
from .changes import starting_values
from .flow import carry_out
from .intervening import ruling
from .opening import Newcomers
from .world import World, type_of

_MOST_DIFFERENCES = 200
_LONGEST_DIFFERENCE = 400


class Amend(Order):
    do = "amend"
    rule = "K15"
    summary = _("The referee changes the rules or the map, from now on.")
    rolls = True
    # Whole rules or a template's id; or some sections, without `phases`, which replace the present ones.
    rules: Annotated[dict[str, Any] | str | None, Widget("raw")] = None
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
                facts += _amend_rules(campaign, self._new_rules(campaign))
                campaign = _after(campaign, facts[0])
            if self.places is not None:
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
        return carry_out(desk, lambda _run: facts)


def _after(campaign: Campaign, amended: Fact) -> Campaign:
    """The campaign as far as a new map needs it, with the amendment of its rules."""
    places = {name: replace(place, values=dict(place.values)) for name, place in campaign.places.items()}
    forces = {name: replace(force, values=dict(force.values)) for name, force in campaign.forces.items()}
    units = {id: replace(unit, values=dict(unit.values)) for id, unit in campaign.units.items()}
    draft = replace(campaign, values=dict(campaign.values), places=places, forces=forces, units=units)
    amended.apply(draft)
    return draft


def _stranded(what: object) -> Refusal:
    return Refusal("K15", _("This amendment would strand something that waits: {what}", what=what))


def _amend_rules(campaign: Campaign, rules: CampaignRules) -> Iterator[Fact]:
    draft = replace(campaign)
    keep_rules(draft, file := rules.as_file())
    old, new, world = campaign.book, draft.book, World(draft)
    with Refusal.within("rules"):
        index = _phase_index(campaign, rules)
        _check_offers(campaign, world)
        _check_reports(campaign, old, new)
    dropped: dict[str, list[str]] = {}
    started: dict[str, dict[str, dict[str, Stored]]] = {}
    for owner, values in new.stored.items():
        before = {name: declared_type(rule) for name, rule in old.stored[owner].items()}
        if gone := [name for name in before if name not in values]:
            dropped[owner] = gone
        if fresh := [name for name, rule in values.items() if before.get(name) != declared_type(rule)]:
            kinds = {id: getattr(thing, "kind", None) for id, thing in campaign.things(owner).items()}
            starts = {kind: starting_values(world, owner, kind) for kind in set(kinds.values())}
            started[owner] = {id: {name: starts[kind][name] for name in fresh} for id, kind in kinds.items()}
    next_phase = 0 if index is None or campaign.next_phase == 0 else index + 1
    yield RulesAmended(
        rules=file,
        changes=list(islice(differences(old.rules.as_file(), file), _MOST_DIFFERENCES)),
        dropped=dropped,
        started=started,
        phase_index=index,
        next_phase=len(rules.phases) if campaign.stage == "ending" else next_phase,
    )
    if campaign.stage == "ending":
        # Whether this round is the last is asked again.
        yield StageReached(stage="closed")


def _phase_index(campaign: Campaign, rules: CampaignRules) -> int | None:
    """Where the present phase is among the new ones. Of several with its name, it is the nearest."""
    phase, was = campaign.phase, campaign.phase_index
    if phase is None or was is None:
        return None
    alike = [index for index, each in enumerate(rules.phases) if name_key(each.name) == name_key(phase.name)]
    if not alike:
        raise _stranded(phase.name)
    index = min(alike, key=lambda index: abs(index - was))
    new = rules.phases[index]
    if campaign.stage == "orders" and (new.orders != phase.orders or not new.takes_orders):
        raise _stranded(phase.name)
    return index


def _check_offers(campaign: Campaign, world: World) -> None:
    """Each offer's actions must still work with the names that it keeps."""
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


def _check_reports(campaign: Campaign, old: Book, new: Book) -> None:
    """A report that waits must still be one that the rules would take."""
    before, rules = old.rules.battles, new.rules.battles
    for number, claim in campaign.reports.items():
        for side in claim.sides.values():
            lost = [
                name
                for name in (*side.answers, *side.per_unit)
                if name not in rules.asks
                or new.answer_type(rules.asks[name]) != old.answer_type(before.asks[name])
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
    changes = differences(_outline(campaign.places.values()), _outline(places))
    return MapAmended(places=places, picture=picture, changes=list(islice(changes, _MOST_DIFFERENCES)))


def _with_the_rest(campaign: Campaign, entries: list[PlaceEntry]) -> list[PlaceEntry]:
    merged = {
        name: PlaceEntry(name=name, borders=place.borders, shape=place.shape, label=place.label)
        for name, place in campaign.places.items()
    }
    return list((merged | {key_in(merged, entry.name): entry for entry in entries}).values())


def _outline(places: Iterable[NewPlace | Any]) -> dict[str, Any]:
    return {place.name: {"kind": place.kind, "borders": place.borders} for place in places}


def differences(was: Any, now: Any, path: str = "") -> Iterator[Difference]:
    """The smallest parts in which two files differ."""
    if was == now:
        return
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            yield from differences(was.get(key), now.get(key), f"{path}.{key}" if path else key)
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    else:
        yield Difference(path, _written(was), _written(now))


def _written(part: Any) -> str | None:
    text = part if part is None or isinstance(part, str) else json.dumps(part, ensure_ascii=False)
    return text if text is None or len(text) <= _LONGEST_DIFFERENCE else f"{text[:_LONGEST_DIFFERENCE]}…"
