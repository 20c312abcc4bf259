"""K20: a campaign's battles in the neutral terms from which another rule set opens them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from vexil.kernel import Combatant, Encounter, Party, fought_as

from ..formulas.values import Value
from ..setup.game_terms import OWNER_OF, in_the_games_words
from ..state import Battle, Campaign, Force, Thing, Unit
from ..wording import battle_title
from .fielding import reserves, side_of
from .fog.eyes import Eyes
from .world import World


def _plain(value: Value) -> Any:
    return float(value) if isinstance(value, Fraction) else "" if value is None else value


class Profiles:
    """Describes forces and units to the battles' game, with only the values that it takes."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.played_as = world.book.rules.battles.played_as or ""
        self.game = fought_as(self.played_as)

    def values(self, thing: Thing) -> dict[str, Any]:
        rules, values = self.world.book.values[thing.OWNER], {}
        self.world.renew()
        for term in self.game.takes if self.game else ():
            if OWNER_OF[term.of] == thing.OWNER and term.name in rules:
                value = _plain(self._known(thing, term.name))
                if term.choices and value:
                    value = in_the_games_words(value, rules[term.name].choices, term)
                values[term.name] = value
        return values

    def _known(self, thing: Thing, name: str) -> Value:
        """A thing's value.

        In a seat's own copy of the campaign, a hidden one counts as its starting value.
        """
        world = self.world
        fog, rule = world.campaign.fog, world.book.stored[thing.OWNER].get(name)
        if fog and rule and rule.secret and fog.seat not in Eyes(world.campaign).keepers(thing):
            return world.starting_value(thing.OWNER, getattr(thing, "kind", None), name)
        return world.value_of(thing, name)

    def combatants(self, units: Iterable[Unit]) -> list[Combatant]:
        return [Combatant(unit.id, unit.name, unit.kind or "", self.values(unit)) for unit in units]

    @cached_property
    def catalogues(self) -> dict[str, dict[str, dict[str, Any]]]:
        world = self.world
        return {
            name: {
                row.name: {column: _plain(world.value_of(row, column)) for column in world.book.columns[name]}
                for row in world.rows(name)
            }
            for name in world.book.rules.catalogues
        }

    def party(
        self, force: Force, side: str | None, units: Iterable[Unit], more: Iterable[Unit] = ()
    ) -> Party:
        return Party(
            force.first_name,
            force.name,
            force.player,
            side,
            self.combatants(units),
            self.combatants(more),
            self.values(force),
        )

    def encounter(self, battle: Battle, parties: Sequence[Party], key: str | None = None) -> Encounter:
        return Encounter(
            key=key or str(battle.number),
            title=battle_title(battle),
            played_as=self.played_as,
            place=battle.place or "",
            parties=parties,
            joined=list(battle.joined),
            values=self.values(self.world.campaign),
            catalogues=self.catalogues,
            secret=self.world.campaign.keeps_secrets,
        )


def open_encounters(campaign: Campaign) -> Iterator[Encounter]:
    """The battles that are being fought as games."""
    games = [battle for battle in campaign.pending.values() if battle.played_as]
    profiles = Profiles(World(campaign)) if games else None
    for battle in games:
        assert profiles is not None
        yield profiles.encounter(battle, list(_parties(profiles, battle)))


def _parties(profiles: Profiles, battle: Battle) -> Iterator[Party]:
    world, campaign = profiles.world, profiles.world.campaign
    others = [force for force in campaign.active_forces() if force.name not in battle.forces]
    for force in [*(campaign.forces[name] for name in battle.forces), *others]:
        units = [campaign.units[id] for id in (battle.fielded or {}).get(force.name, ())]
        more = reserves(world, force, battle) if profiles.game and profiles.game.reinforce else []
        if force.name in battle.forces or more:
            yield profiles.party(force, side_of(world, force, battle), units, more)


def receipts(campaign: Campaign) -> Mapping[str, str]:
    return {str(number): receipt for number, receipt in campaign.receipts.items()}


def played_as(campaign: Campaign) -> str | None:
    return campaign.rules.battles.played_as
