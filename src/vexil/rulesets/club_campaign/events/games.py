"""K20 and K21: the units that go to a battle, and what a campaign hears from that battle's own game."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from vexil.kernel import Line, Report, _

from ..state import Battle, Campaign, Ref
from ..wording import battle_name, labelled, thing_name
from .base import Fact, Touch


def _engage(campaign: Campaign, battle: Battle, units: Iterable[Ref]) -> None:
    for ref in units:
        assert battle.fielded is not None and ref.force is not None
        battle.fielded.setdefault(ref.force, []).append(ref.id)
        campaign.units[ref.id].battle = battle.number


class _OfGame(Fact):
    battle: int

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("battle", str(self.battle))]


class UnitsFielded(_OfGame):
    """The units that each side brings. They are in no other battle until this one is settled."""

    event = "units_fielded"
    units: list[Ref]
    # By force, the name of its side.
    camps: dict[str, str]
    # The rule set that fights it. None if it is reported by hand.
    played_as: str | None

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [*super().touches(campaign), *(("force", force) for force in self.camps)]

    def names(self) -> Iterable[Ref]:
        return self.units

    def apply(self, campaign: Campaign) -> None:
        battle = campaign.pending[self.battle]
        battle.fielded, battle.camps, battle.played_as = {}, dict(self.camps), self.played_as
        _engage(campaign, battle, self.units)

    def report(self) -> Report:
        for force in self.camps:
            if names := [ref.name for ref in self.units if ref.force == force]:
                yield Line(_("{force} brings: {units}", force=force, units=names), tone="quiet")


@dataclass(frozen=True)
class Reinforcement:
    unit: Ref
    side: str


class Reinforced(_OfGame):
    """All of a battle's reinforcements, in place of any earlier ones."""

    event = "reinforced"
    joined: list[Reinforcement]
    # Those among them that are new, for the story.
    arrivals: list[Ref]

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        forces = {*campaign.pending[self.battle].forces, *(each.unit.force or "" for each in self.joined)}
        return [*super().touches(campaign), *(("force", force) for force in forces)]

    def names(self) -> Iterable[Ref]:
        return self.arrivals

    def apply(self, campaign: Campaign) -> None:
        battle = campaign.pending[self.battle]
        self._send_back(campaign, battle)
        for each in self.joined:
            if (force := campaign.forces[each.unit.force or ""]).name not in battle.forces:
                battle.forces.append(force.name)
                battle.guests.append(force.name)
                battle.camps[force.name] = each.side
                force.pending.append(self.battle)
                force.opened += battle.round == campaign.round
        battle.joined = [each.unit.id for each in self.joined]
        _engage(campaign, battle, (each.unit for each in self.joined))

    def _send_back(self, campaign: Campaign, battle: Battle) -> None:
        for id in battle.joined:
            campaign.units[id].battle = None
        battle.fielded = {
            force: [id for id in ids if id not in battle.joined]
            for force, ids in (battle.fielded or {}).items()
            if force not in battle.guests
        }
        for name in battle.guests:
            battle.forces.remove(name)
            del battle.camps[name]
            campaign.forces[name].pending.remove(self.battle)
            campaign.forces[name].opened -= battle.round == campaign.round
        battle.guests = []

    def report(self) -> Report:
        if self.arrivals:
            news = labelled(_("Reinforcements"), list(map(thing_name, self.arrivals)))
            yield Line(labelled(battle_name(self.battle), news))


class GameReported(_OfGame):
    """A battle's own game has reported. `BattleFought` follows, with what the game said."""

    event = "game_reported"
    receipt: str

    def apply(self, campaign: Campaign) -> None:
        campaign.pending[self.battle].receipt = campaign.receipts[self.battle] = self.receipt

    def report(self) -> Report:
        text = _("its game reports, with the receipt {receipt}", receipt=self.receipt)
        yield Line(labelled(battle_name(self.battle), text), "K21", tone="quiet")


class GameRewound(_OfGame):
    event = "game_rewound"

    def apply(self, campaign: Campaign) -> None:
        campaign.receipts[self.battle] = ""

    def report(self) -> Report:
        yield Line(labelled(battle_name(self.battle), _("its game was rewound after it reported")), "K21")


class LeftToPlayers(_OfGame):
    event = "left_to_players"

    def apply(self, campaign: Campaign) -> None:
        campaign.pending[self.battle].played_as = None

    def report(self) -> Report:
        yield Line(labelled(battle_name(self.battle), _("it has no game, so it is reported by hand")), "K20")
