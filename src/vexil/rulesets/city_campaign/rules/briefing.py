"""C16: what applies to each army in a pending battle, and the rolls and notes that it may make."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from vexil.kernel import Event, Name, Order, Prose, Refusal, _, find

from ..events.battles import Note, Plotted, Rolled
from ..setup.city import Effect
from ..state import Army, Battle, Campaign, CampaignDesk, CampaignScene, Sector
from ..wording import army_name, effect_name
from .consequences import reveal, seal_key
from .lookup import find_army_and_sector

_ASSASSIN = "assassin"


def effects(campaign: Campaign, army: Army, sector: Sector) -> dict[str, Sector]:
    """An army's effects in the battle here, as they stand now, each with the sector that gives it."""
    found = {id: own for own in campaign.controlled_by(army) for id in army.granted_by(own.district)}
    if (morale := campaign.city.morale) and campaign.shaken and army.has_tag(morale.shakes):
        found[morale.effect] = campaign.sectors[morale.sector]
    if army is campaign.colonists:
        found |= dict.fromkeys([*campaign.city.garrison, *sector.district.garrison], sector)
    return found | dict.fromkeys(sector.district.conditions, sector)


def bars_assassins(campaign: Campaign, army: Army, sector: Sector) -> bool:
    """Whether to tell this army that it may field no assassin (C12): only in a city that has them."""
    return _ASSASSIN in campaign.city.effects and _ASSASSIN not in effects(campaign, army, sector)


@dataclass(frozen=True)
class Allowance:
    """C7, C9: an army's points for a battle. `share` is None until the players agree."""

    percent: int
    share: int | None
    works: int

    @property
    def total(self) -> int | None:
        return None if self.share is None else self.share + self.works


def allowance(scene: CampaignScene, army: Army, sector: Sector, battle: Battle) -> Allowance:
    percent = scene.options.colonist_percent if army is scene.state.colonists else 100
    share = None if battle.points is None else battle.points * percent // 100
    return Allowance(percent, share, sector.works if army.name == sector.fighters[0] else 0)


def note_of(scene: CampaignScene, battle: Battle, army: str, effect: str) -> str | None:
    """A note's text, if it is revealed or this seat's own."""
    own = scene.own_secret(seal_key(battle, scene.state.army(army), effect), Note)
    return own.note if own else battle.notes.get(army, {}).get(effect)


@dataclass(frozen=True)
class EffectUse:
    """One army's use of one effect in one battle."""

    campaign: Campaign
    army: Army
    sector: Sector
    battle: Battle
    id: str

    @property
    def effect(self) -> Effect:
        return self.campaign.city.effect(self.id)

    @property
    def source(self) -> Sector | None:
        return effects(self.campaign, self.army, self.sector).get(self.id)

    @property
    def rolled(self) -> bool:
        return self.id in self.battle.rolls.get(self.army.name, {})

    @property
    def plotted(self) -> bool:
        return self.id in self.battle.notes.get(self.army.name, {})

    @property
    def can_roll(self) -> bool:
        return bool(self.effect.roll and not self.rolled and self.source)

    @property
    def can_reveal(self) -> bool:
        """Whether its note is still sealed, even if the army has lost the effect since."""
        return self.plotted and self.battle.notes[self.army.name][self.id] is None

    def facts(self) -> dict[str, Any]:
        return {
            "sector": self.sector.id,
            "sector_name": self.sector.name,
            "army": self.army.name,
            "effect": self.id,
            "effect_name": self.effect.name,
        }


def uses(campaign: Campaign, army: Army, sector: Sector, battle: Battle) -> list[EffectUse]:
    """An army's effects in a battle, then those that it has lost since it rolled or plotted them."""
    ids = [
        *effects(campaign, army, sector),
        *battle.rolls.get(army.name, ()),
        *battle.notes.get(army.name, ()),
    ]
    return [EffectUse(campaign, army, sector, battle, id) for id in dict.fromkeys(ids)]


class _EffectOrder(Order):
    rule = "C16"
    army: Name
    sector: Name
    effect: Name

    def _use(self, scene: CampaignScene) -> EffectUse:
        """What the order names. Refuses unless the seat's army has a battle pending there."""
        campaign = scene.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        id = find({id: id for id in campaign.city.effects}, self.effect, _("effect"), "effect")
        scene.require(army.player)
        if sector.battle is None or army.name not in sector.fighters:
            text = _(
                "{army} has no battle pending in {sector}.", army=army_name(army.name), sector=sector.name
            )
            raise Refusal("C16", text, "sector")
        return EffectUse(campaign, army, sector, sector.battle, id)

    def _held(self, scene: CampaignScene) -> EffectUse:
        """As `_use`, and refuses unless the army still has the effect."""
        use = self._use(scene)
        if use.source is None:
            text = _(
                "{army} lacks this effect here: {effect}.",
                army=army_name(use.army.name),
                effect=effect_name(use.id, use.effect.name),
            )
            raise Refusal("C16", text, "effect")
        return use

    def _touched(self, desk: CampaignDesk, *, needs_source: bool = True) -> EffectUse:
        use = self._use(desk)
        desk.touch("sector", use.sector.id, "effects", use.army.name, use.id)
        if needs_source and (source := use.source):
            desk.rely_on("sector", source.id, "pins")
        return use


class RollEffect(_EffectOrder):
    do = "roll"
    summary = _("An army rolls one of its dice effects, once a battle.")
    rolls = True

    def check_legal(self, scene: CampaignScene) -> None:
        use = self._held(scene)
        if use.effect.roll is None:
            raise Refusal("C16", _("This effect rolls no die."), "effect")
        if use.rolled:
            raise Refusal("C16", _("This effect has already been rolled for this battle."), "effect")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        use = self._touched(desk)
        throw = use.effect.roll
        assert throw is not None
        roll = desk.roll(_("{effect}", effect=effect_name(use.id, use.effect.name)), sides=throw.sides)
        item = throw.table[roll.total - 1] if throw.table else None
        yield Rolled(**use.facts(), roll=roll, total=max(roll.total + throw.plus, 0), item=item)


class Plot(_EffectOrder):
    do = "plot"
    summary = _("An army seals its one secret note for an effect, after choosing zones and before deploying.")
    note: Prose

    def check_legal(self, scene: CampaignScene) -> None:
        use = self._held(scene)
        if not use.effect.plot:
            raise Refusal("C16", _("This effect is not plotted."), "effect")
        if use.plotted:
            raise Refusal("C16", _("This effect already has its note for this battle."), "effect")
        if use.effect.roll and not use.rolled:
            raise Refusal("C16", _("Roll this effect before you plot it."), "effect")
        if not self.note:
            raise Refusal("C16", _("The note is empty."), "note")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        use = self._touched(desk)
        key = seal_key(use.battle, use.army, use.id)
        desk.seal(key, Note(**use.facts(), note=self.note), seat=use.army.player or desk.seat)
        yield Plotted(**use.facts())


class Reveal(_EffectOrder):
    do = "reveal"
    summary = _("An army shows its secret note to all.")

    def check_legal(self, scene: CampaignScene) -> None:
        if not self._use(scene).can_reveal:
            raise Refusal("C16", _("This effect has no sealed note to reveal."), "effect")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        use = self._touched(desk, needs_source=False)
        yield reveal(desk, use.sector, use.battle, use.army.name, use.id)
