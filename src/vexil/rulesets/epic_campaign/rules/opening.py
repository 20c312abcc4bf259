"""E1: checks a setup, and opens the campaign."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from vexil.kernel import Event, Refusal, _, find
from vexil.tabletop.regions import Region, survey

from ..events.lifecycle import CampaignOpened
from ..events.marches import ConflictOpened
from ..setup.models import ArmyEntry, ArmyList, FactionEntry, Opening, SingleBattle, TerritoryEntry
from ..state import CampaignDesk, Territory
from .marching import Invade


def open_game(opening: Opening, desk: CampaignDesk) -> Iterator[Event]:
    if opening.battle is None:
        return _open_campaign(opening, desk)
    if opening.factions or opening.territories or opening.armies:
        raise Refusal("E1", _("A single battle has no factions, territories or armies beside it."), "battle")
    return _open_battle(opening.battle)


def _open_battle(battle: SingleBattle) -> Iterator[Event]:
    """Each side is a faction with one army, and the attacker has just invaded the only territory."""
    attacker, defender = battle.attacker, battle.defender
    for key in ("name", "player"):
        if getattr(attacker, key).casefold() == getattr(defender, key).casefold():
            text = _("“{name}” cannot be on both sides.", name=getattr(defender, key))
            raise Refusal("E1", text, "battle", "defender", key)
    check_list(attacker, "battle", "attacker")
    check_list(defender, "battle", "defender")
    check_unique(battle.defences, "battle", "defences")
    if battle.defences and not battle.fort:
        raise Refusal("E13", _("Only a fort has fixed defences."), "battle", "defences")
    yield CampaignOpened(
        turn=1,
        factions=[
            FactionEntry(
                name=attacker.name, player=attacker.player, reinforcement_points=battle.works_points
            ),
            FactionEntry(name=defender.name, player=defender.player),
        ],
        territories=[
            TerritoryEntry(name=battle.place, owner=defender.name, fort=battle.fort, defences=battle.defences)
        ],
        armies=[
            ArmyEntry(**side.model_dump(exclude={"player"}), faction=side.name, territory=battle.place)
            for side in (attacker, defender)
        ],
        invaders=[attacker.name],
        single=True,
    )
    yield ConflictOpened(
        territory=battle.place, attacker=attacker.name, defender=defender.name, siege=battle.fort is not None
    )


def _open_campaign(opening: Opening, desk: CampaignDesk) -> Iterator[Event]:
    if not opening.factions:
        raise Refusal("E1", _("A campaign needs its factions."), "factions")
    if not opening.territories:
        raise Refusal("E1", _("A campaign needs its territories."), "territories")
    check_unique((each.name for each in opening.factions), "factions")
    check_unique((each.name for each in opening.territories), "territories")
    check_unique((each.name for each in opening.armies), "armies")
    check_unique((each.player for each in opening.factions), "factions")
    factions = {each.name: each.name for each in opening.factions}
    territories = {each.name: each for each in _territories(opening.territories, factions)}
    armies = [_army(army, place, factions, territories) for place, army in enumerate(opening.armies)]
    yield CampaignOpened(
        turn=opening.campaign_turn,
        factions=opening.factions,
        territories=list(territories.values()),
        armies=armies,
        picture=opening.picture,
    )
    yield from _invasions(armies, desk)


def _invasions(armies: list[ArmyEntry], desk: CampaignDesk) -> Iterator[Event]:
    """Plays the invasions that the setup has under way as orders, so that the same rules judge them."""
    marching = {index: (army, army.invading) for index, army in enumerate(armies) if army.invading}
    while marching:
        # An army leaves before its land is attacked, and relief comes only once there is a conflict.
        leaving = {army.territory for army, _goal in marching.values()}
        ready = (
            index
            for index, (army, goal) in marching.items()
            if goal not in leaving and not desk.state.is_refuge(goal, army.faction)
        )
        index = next(ready, min(marching))
        army, goal = marching.pop(index)
        invasion = Invade(territory=goal, armies=[army.name])
        try:
            invasion.check_legal(desk)
        except Refusal as refusal:
            raise Refusal(refusal.rule, refusal.message, "armies", index, "invading") from None
        yield from invasion.decide(desk)
    # The opening is the referee's own entry, not one given for the last invader.
    desk.require()


def check_unique(names: Iterable[str], *place: str | int) -> None:
    """Refuses a name that is listed twice in any letter case, since names are looked up in any."""
    seen = set()
    for index, name in enumerate(names):
        if name.casefold() in seen:
            raise Refusal("E1", _("“{name}” is listed twice.", name=name), *place, index)
        seen.add(name.casefold())


def check_list(army: ArmyList, *place: str | int) -> None:
    check_unique((each.name for each in army.formations), *place, "formations")
    if all(each.units_left == 0 for each in army.formations):
        raise Refusal("E1", _("{army} has no unit left.", army=army.name), *place, "formations")


def _territories(entries: list[TerritoryEntry], factions: Mapping[str, str]) -> Iterator[TerritoryEntry]:
    drawn = [
        Region(id=each.name, borders=each.borders or None, shape=each.shape, label=each.label)
        for each in entries
    ]
    with Refusal.within("territories"):
        regions = survey(drawn, connected=False, rule="E1")
    for place, (entry, region) in enumerate(zip(entries, regions, strict=True)):
        check_unique(entry.defences, "territories", place, "defences")
        owner = entry.owner and find(factions, entry.owner, _("faction"), "territories", place, "owner")
        yield entry.model_copy(update={"owner": owner, "borders": region.borders, "label": region.label})


def _army(
    army: ArmyEntry, index: int, factions: Mapping[str, str], territories: Mapping[str, TerritoryEntry]
) -> ArmyEntry:
    place = ("armies", index)
    faction = find(factions, army.faction, _("faction"), *place, "faction")
    check_list(army, *place)
    if army.invading:
        goal = find(territories, army.invading, _("territory"), *place, "invading")
        # The invasion is its move.
        army = army.model_copy(update={"invading": goal.name, "moved": False})
    land = find(territories, army.territory, _("territory"), *place, "territory") if army.territory else None
    check_start(army, faction, land, *place)
    return army.model_copy(update={"faction": faction, "territory": land and land.name})


def check_start(
    army: ArmyList, faction: str, land: TerritoryEntry | Territory | None, *place: str | int
) -> None:
    """E1: an army starts on its faction's land or, if airborne, off the map."""
    if land is None and not army.airborne:
        text = _("{army} is not airborne, so it must start on its own land.", army=army.name)
        raise Refusal("E1", text, *place)
    if land and land.owner != faction:
        text = _(
            "{army} must start on land of {faction}, which {territory} is not.",
            army=army.name,
            faction=faction,
            territory=land.name,
        )
        raise Refusal("E1", text, *place, "territory")
