"""Opens the game in which a campaign's battle is fought, and reports its outcome to the campaign."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from .deciding.battle_news import Arrival, PartyReport
from .deciding.linking import AsBattle, Combatant, Encounter, Party, Values
from .deciding.ruleset import RuleSet
from .deciding.transaction import Command
from .game import Game
from .inputs.importing import numbered
from .inputs.model import CLOCK, Model
from .inputs.refusal import Refusal
from .recording.log import Log, digest
from .text.phrases import _


class CastUnit(Model):
    key: str
    party: str
    reinforcement: bool


class CastParty(Model):
    name: str
    seat: str | None
    side: str


class Cast(Model):
    """Who is who in a battle's game: its units by their names there, and its parties by key."""

    parties: dict[str, CastParty]
    units: dict[str, CastUnit]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(party.side for party in self.parties.values()))

    def opened(self, encounter: Encounter) -> bool:
        """Whether the units that the encounter starts with are among those that this game started with."""
        first = {unit.key for unit in self.units.values() if not unit.reinforcement}
        keys = {unit.key for party in encounter.parties for unit in party.units}
        return keys - set(encounter.joined) <= first

    def _fielded(self, game: Game) -> set[str]:
        fielded = terms_of(game.ruleset).fielded
        return set(fielded(game.position.state) if fielded else self.units)

    def arrivals(self, game: Game) -> list[Arrival]:
        """The reinforcements that the game has now. A rewind takes some back."""
        fielded = self._fielded(game)
        return [
            Arrival(party=unit.party, side=self.parties[unit.party].side, unit=unit.key)
            for name, unit in self.units.items()
            if unit.reinforcement and name in fielded
        ]

    def report(self, game: Game) -> dict[str, PartyReport] | None:
        """Each party's result, by its key. None until the game is final."""
        terms, state = terms_of(game.ruleset), game.position.state
        fielded = self._fielded(game)
        parties = []
        for key, party in self.parties.items():
            own = {name: unit for name, unit in self.units.items() if unit.party == key}
            units = [Combatant(unit.key, name) for name, unit in own.items() if name in fielded]
            if units or not all(unit.reinforcement for unit in own.values()):
                parties.append(Party(key, party.name, party.seat, party.side, units))
        if (after := terms.aftermath(state, parties)) is None:
            return None
        return {
            party.key: PartyReport.model_validate(
                {
                    "result": "draw" if not after.winner else "win" if party.side == after.winner else "loss",
                    "answers": after.parties.get(party.key, {}),
                    "units": {unit.key: after.units[unit.name] for unit in party.units},
                }
            )
            for party in parties
        }


@dataclass(frozen=True)
class Fielding:
    """The rule set, setup, options and cast with which an encounter's game opens."""

    ruleset: RuleSet
    setup: dict[str, Any]
    options: dict[str, Any]
    cast: Cast

    @classmethod
    def of(cls, ruleset: RuleSet, encounter: Encounter) -> Fielding:
        """Refuses an encounter that this rule set cannot fight."""
        terms = terms_of(ruleset)
        present = [party for party in encounter.parties if party.side is not None and party.units]
        _check_sides(encounter, present)
        names = iter(numbered([unit.name for party in present for unit in party.units]))
        parties = [
            replace(party, units=[replace(unit, name=next(names)) for unit in party.units], reserves=())
            for party in present
        ]
        cast = Cast(
            parties={
                each.key: CastParty(name=each.name, seat=each.seat, side=each.side or "") for each in parties
            },
            units={
                unit.name: CastUnit(key=unit.key, party=party.key, reinforcement=unit.key in encounter.joined)
                for party in parties
                for unit in party.units
            },
        )
        for party in parties:
            for unit in party.units:
                terms.check_unit(unit, encounter.catalogues)
        setup = terms.setup(replace(encounter, parties=parties))
        return cls(ruleset, dict(setup), _options(ruleset, encounter.values), cast)

    @property
    def fingerprint(self) -> str:
        """The same for two encounters that would open the same game."""
        return digest(json.dumps([self.ruleset.id, self.setup, self.options, self.cast.model_dump()]))

    def open(self, at: datetime, secret: bytes, title: str | None = None, log: Log | None = None) -> Game:
        return Game.open(
            self.ruleset, self.setup, at=at, secret=secret, options=self.options, title=title, log=log
        )


def terms_of(ruleset: RuleSet) -> AsBattle:
    if ruleset.as_battle is None:
        raise Refusal("setup", _("{ruleset} cannot fight a campaign's battles.", ruleset=ruleset.name))
    return ruleset.as_battle


def _check_sides(encounter: Encounter, present: Sequence[Party]) -> None:
    sides = list(dict.fromkeys(party.side for party in encounter.parties if party.side is not None))
    if len(sides) != 2:
        raise Refusal("setup", _("It does not have exactly two sides."))
    if empty := [side for side in sides if all(party.side != side for party in present)]:
        raise Refusal("setup", _("{side} brings no unit.", side=empty[0]))


def _options(ruleset: RuleSet, values: Values) -> dict[str, Any]:
    taken = [term.name for term in terms_of(ruleset).takes if term.of == "battle"]
    return {name: values[name] for name in taken if name in values and name in ruleset.options.model_fields}


def reinforce(
    game: Game, cast: Cast, encounter: Encounter, party: Party, side: str, keys: Iterable[str], at: datetime
) -> Cast:
    """Brings these reserves of the party into the game, and gives the cast with them."""
    bring = terms_of(game.ruleset).reinforce
    if bring is None:
        raise Refusal("seat", _("This battle takes no reinforcements."))
    if side not in ([party.side] if party.side else cast.sides):
        raise Refusal("seat", _("Choose the side that you join."), "side")
    reserves, units = {unit.key: unit for unit in party.reserves}, dict(cast.units)
    for key in dict.fromkeys(keys):
        if key not in reserves:
            raise Refusal("stale", _("One of those can no longer join. Look again, then choose."), "units")
        # One that came before, and was taken back, keeps its name.
        name = next((name for name, unit in units.items() if unit.key == key), None)
        name = name or numbered([reserves[key].name], units)[0]
        do, fields = bring(party, side, replace(reserves[key], name=name), encounter.catalogues)
        game.give(Command(CLOCK, do, at, fields))
        units[name] = CastUnit(key=key, party=party.key, reinforcement=True)
    joining = CastParty(name=party.name, seat=party.seat, side=side)
    return Cast(parties=cast.parties | {party.key: joining}, units=units)
