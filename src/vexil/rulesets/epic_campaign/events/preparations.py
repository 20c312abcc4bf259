"""What the two sides settle before turn 1."""

from __future__ import annotations

from vexil.kernel import Event, Line, Picture, Report, _

from ..state import Campaign, Force, Reserve, Works
from ..wording import GATES, MOATS, formation_of, points, works


class Committed(Event):
    """A side over the battle's size limit has chosen the formations that fight."""

    event = "committed"
    territory: str
    faction: str
    force: Force
    points: int
    # The army that goes in part.
    split: str | None
    points_left: int

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory].committed[self.faction] = dict(self.force)

    def report(self) -> Report:
        armies = [
            _("part of {army} ({formations})", army=army, formations=names) if army == self.split else army
            for army, names in self.force.items()
        ]
        text = _(
            "{faction} committed {armies} at {territory}: {points}, with {left} held back.",
            faction=self.faction,
            armies=armies,
            territory=self.territory,
            points=points(self.points),
            left=self.points_left,
        )
        yield Line(text, "E2")


class ChoiceCancelled(Event):
    event = "choice_cancelled"
    territory: str
    faction: str

    def apply(self, campaign: Campaign) -> None:
        conflict = campaign.conflicts[self.territory]
        conflict.committed.pop(self.faction, None)
        if self.faction == conflict.attacker:
            conflict.reserves = []

    def report(self) -> Report:
        text = _("The earlier choice of {faction} is cancelled, with any reserves.", faction=self.faction)
        yield Line(text, "E2", "quiet")


class CriticalSettled(Event):
    event = "critical_settled"
    army: str
    formation: str
    survives: bool

    def apply(self, campaign: Campaign) -> None:
        formation = campaign.armies[self.army].formations[self.formation]
        formation.critical = False
        if not self.survives:
            formation.units = 0

    def report(self) -> Report:
        name = formation_of(self.army, self.formation)
        if self.survives:
            yield Line(_("{formation} survived the critical.", formation=name), "E3")
        else:
            yield Line(_("The critical destroyed {formation}.", formation=name), "E3")


class Sallied(Event):
    """The defender comes out of its fort, so the siege becomes a battle in the open."""

    event = "sallied"
    territory: str
    faction: str

    def apply(self, campaign: Campaign) -> None:
        conflict = campaign.conflicts[self.territory]
        conflict.siege, conflict.moat, conflict.reserves, conflict.works = False, None, [], []

    def report(self) -> Report:
        text = _(
            "{faction} sallied out of {territory}, to fight in the field.",
            faction=self.faction,
            territory=self.territory,
        )
        yield Line(text, "E12", "strong")


def held_back(reserve: Reserve) -> Line:
    text = _(
        "In reserve: {formation}, to enter in turn {turn} at: {entry}.",
        formation=formation_of(reserve.army, reserve.formation),
        turn=reserve.turn,
        entry=reserve.entry,
    )
    return Line(text, "E15")


class Reserved(Event):
    event = "reserved"
    territory: str
    # Those declared earlier that still stand.
    others: list[Reserve]
    reserve: Reserve

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory].reserves = [*self.others, self.reserve]

    def report(self) -> Report:
        yield held_back(self.reserve)


class WorksBought(Event):
    event = "works_bought"
    territory: str
    works: Works

    def apply(self, campaign: Campaign) -> None:
        conflict, new = campaign.conflicts[self.territory], self.works
        for place, old in enumerate(conflict.works):
            if (old.item, old.zone) == (new.item, new.zone):
                conflict.works[place] = old.model_copy(
                    update={"count": old.count + new.count, "cost": old.cost + new.cost}
                )
                return
        conflict.works.append(new)

    def report(self) -> Report:
        text = _(
            "Siege works at {territory}: {count} × {works}.",
            territory=self.territory,
            count=self.works.count,
            works=works(self.works.item, self.works.zone),
        )
        yield Line(text, "E16")


class MoatDug(Event):
    event = "moat_dug"
    territory: str
    kind: str

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory].moat = self.kind

    def report(self) -> Report:
        yield Line(
            _("{territory} is ringed with {moat}.", territory=self.territory, moat=MOATS[self.kind]), "E16"
        )


class LayoutSet(Event):
    event = "layout_set"
    territory: str
    gates: int
    photo: str | None
    fixed: bool

    def apply(self, campaign: Campaign) -> None:
        fort = campaign.territories[self.territory]
        fort.gates, fort.photo, fort.layout_fixed = self.gates, self.photo, self.fixed

    def report(self) -> Report:
        slots = {"territory": self.territory, "gates": GATES[self.gates]}
        if self.fixed:
            yield Line(_("The fort at {territory} has {gates}, for good.", **slots), "E17")
        else:
            yield Line(_("The fort at {territory} is laid out with {gates}.", **slots), "E17")
        if self.photo:
            yield Picture(self.photo, _("The fort at {territory}", territory=self.territory))
