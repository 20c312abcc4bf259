"""The sample campaign: two forces with some units and places, whose values the organiser can set."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from vexil.kernel import Refusal, Wording, _

from ...display.showing import Showing
from ...formulas.values import items_of
from ...rules.changes import set_value
from ...rules.opening import typed_value
from ...rules.run import Facts, Run
from ...rules.world import World
from ...setup.campaign_rules import CampaignRules, ValueRule
from ...setup.literals import THINGS
from ...setup.samples import uses_places
from ...state import Campaign, Place, Thing, Unit, ref_to
from ...wording import label_of, thing_name, told_label, value_label, word
from .fields import FLAGS, Fieldset, Given, as_number, typed_list, typed_name

SAMPLE_WORDS = {
    "first": _("Red"),
    "second": _("Blue"),
    "third": _("Green"),
    "unit": _("Unit"),
    "place": _("Place"),
    "trial": _("Trial"),
}
# Of each force's units, and of the places, those whose values are asked for.
_MOST_ASKED = 6


def _things_asked(campaign: Campaign) -> Iterator[Thing]:
    yield campaign
    yield from campaign.forces.values()
    for force in campaign.forces.values():
        yield from (campaign.units[id] for id in force.units[:_MOST_ASKED])
    yield from sorted(campaign.places.values(), key=lambda place: not place.owner)[:_MOST_ASKED]


def set_values(run: Run, given: Given, groups: list[Fieldset], *, with_places: bool) -> Facts:
    """Asks for each thing's values, and sets them. A field that cannot be read gets its mistake.

    `with_places`, it also asks where each unit stands.
    """
    world = run.world
    has_places = uses_places(world.book.rules)
    for thing in list(_things_asked(run.campaign)):
        groups.append(group := Fieldset(thing_name(ref_to(thing))))
        if isinstance(thing, Unit | Place) and (kinds := world.book.rules.kinds.of(thing.OWNER)):
            known: dict[str, Wording] = {"": "—"} if thing.kind is None else {}
            known |= {name: name for name in kinds}
            kind = group.ask(given, f"{thing.OWNER}.{thing.key}.kind", _("Kind"), [thing.kind or ""], known)
            if not kind.is_usual:
                yield from set_value(run, thing, "kind", kind.value)
        for name, rule in world.book.stored[thing.OWNER].items():
            held = world.value_of(thing, name)
            usual = (
                ("yes" if held else "no")
                if rule.type == "flag"
                else ", ".join(map(typed_name, items_of(held)))
            )
            field = f"{thing.OWNER}.{thing.key}.{name}"
            blank = group.ask(given, field, label_of(name, rule), [usual], _choices(world, rule))
            blank.is_number = rule.type in (None, "number")
            if blank.value == usual:
                continue
            try:
                typed = typed_list(blank.value) if rule.type == "list" else as_number(blank)
                value = typed_value(world, thing, name, typed)
            except Refusal as refusal:
                blank.mistake = refusal.message
            else:
                yield from set_value(run, thing, name, value)
        if isinstance(thing, Unit) and thing.place and with_places and has_places:
            names = {name: name for name in run.campaign.places}
            label = word(world.book.rules, "place")
            place = group.ask(given, f"unit.{thing.key}.place", label, [thing.place], names)
            yield from set_value(run, thing, "place", run.campaign.places[place.value])
        if isinstance(thing, Place) and has_places:
            owners: dict[str, Wording] = {"": "—", **{name: name for name in run.campaign.forces}}
            owner = group.ask(given, f"place.{thing.key}.owner", _("Owner"), [thing.owner or ""], owners)
            yield from set_value(run, thing, "owner", run.campaign.forces.get(owner.value))


def _choices(world: World, rule: ValueRule) -> dict[str, Wording] | None:
    if rule.type == "flag":
        return FLAGS
    if rule.type in THINGS:
        names = list(map(typed_name, world.campaign.things(rule.type).values()))
    elif rule.type == "text" and rule.choices:
        names = rule.choices
    else:
        return None
    return {"": "—", **{name: name for name in names}}


@dataclass(frozen=True)
class Difference:
    """A value that is not what it was. With no `label`, a thing that has come or gone."""

    thing: Wording
    label: Wording | None
    was: object
    now: object


Position = dict[tuple[str, str], tuple[Wording, dict[str, object]]]
_BUILT_IN = {"force": ("rank", "team"), "unit": ("kind", "place", "force"), "place": ("kind", "owner")}


def position_of(campaign: Campaign) -> Position:
    """Every thing in play with its values, worked-out ones included."""
    world = World(campaign)
    things: list[Thing] = [campaign, *campaign.forces.values(), *campaign.units.values()]
    return {
        (thing.OWNER, thing.key): (
            thing_name(ref_to(thing)),
            {
                name: Showing.plain(world.value_of(thing, name))
                for name in (*world.book.values[thing.OWNER], *_BUILT_IN.get(thing.OWNER, ()))
            },
        )
        for thing in (*things, *campaign.places.values())
        if isinstance(thing, Campaign | Place) or thing.active
    }


def differences(rules: CampaignRules, before: Position, after: Position) -> Iterator[Difference]:
    for key, (thing, values) in (before | after).items():
        if key not in before or key not in after:
            yield Difference(thing, None, None, _("arrives") if key in after else _("out of the campaign"))
            continue
        for name, now in values.items():
            if (was := before[key][1][name]) != now:
                yield Difference(thing, told_label(name, value_label(rules, key[0], name)), was, now)
