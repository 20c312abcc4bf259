"""The campaign opens, turns pass, and reinforcement points come and go."""

from __future__ import annotations

from vexil.kernel import Event, Grid, Heading, Line, Phrase, Report, _, ngettext
from vexil.tabletop.regions import Backdrop, Region

from ..setup.models import ArmyEntry, FactionEntry, PlacedArmy, Profile, TerritoryEntry
from ..state import Army, Campaign, Faction, Formation, Territory
from ..wording import formation_of, points, purse


def _new_army(army: PlacedArmy, *, moved: bool = False) -> Army:
    formations = {
        each.name: Formation(
            army.name,
            Profile(**each.model_dump(exclude={"units_left"})),
            each.units if each.units_left is None else each.units_left,
        )
        for each in army.formations
    }
    return Army(army.name, army.faction, army.territory, army.airborne, formations, moved=moved)


class CampaignOpened(Event):
    """The starting position. Names are spelt as where they are defined, and borders are listed both ways."""

    event = "campaign_opened"
    turn: int
    factions: list[FactionEntry]
    territories: list[TerritoryEntry]
    armies: list[ArmyEntry]
    single: bool = False
    invaders: list[str] = []
    picture: Backdrop | None = None

    def apply(self, campaign: Campaign) -> None:
        campaign.turn, campaign.single = self.turn, self.single
        campaign.picture = self.picture
        for faction in self.factions:
            campaign.factions[faction.name] = Faction(
                faction.name, faction.player, faction.reinforcement_points
            )
        for land in self.territories:
            campaign.territories[land.name] = Territory(
                Region(
                    id=land.name,
                    borders=land.borders,
                    shape=land.shape,
                    label=land.label,
                    terrain=land.terrain,
                ),
                land.owner,
                land.fort,
                land.gates,
                layout_fixed=land.gates is not None,
                photo=land.photo,
                defences=dict.fromkeys(land.defences, "ready"),
                effects=land.effects,
            )
        for army in self.armies:
            campaign.armies[army.name] = _new_army(army, moved=army.moved)
        for name in self.invaders:
            campaign.armies[name].invaded = True

    def report(self) -> Report:
        if self.single:
            return
        yield Heading(_("Campaign turn {turn}", turn=self.turn))
        rows = [
            [
                [faction.name, faction.player, purse(faction.reinforcement_points)],
                [land.name for land in self.territories if land.owner == faction.name],
                [army.name for army in self.armies if army.faction == faction.name],
            ]
            for faction in self.factions
        ]
        yield Grid([_("Faction"), _("Territories"), _("Armies")], rows, "E1")


class FactionAdded(Event):
    event = "faction_added"
    faction: FactionEntry

    def apply(self, campaign: Campaign) -> None:
        new = self.faction
        campaign.factions[new.name] = Faction(new.name, new.player, new.reinforcement_points)

    def report(self) -> Report:
        text = _(
            "{faction} joins the campaign, played by {player}, with {points}.",
            faction=self.faction.name,
            player=self.faction.player,
            points=purse(self.faction.reinforcement_points),
        )
        yield Line(text, "E1", "strong")


class ArmyEnlisted(Event):
    event = "army_enlisted"
    army: PlacedArmy

    def apply(self, campaign: Campaign) -> None:
        campaign.armies[self.army.name] = _new_army(self.army)

    def report(self) -> Report:
        army = self.army
        slots = {
            "army": army.name,
            "faction": army.faction,
            "territory": army.territory,
            "size": army.summary(),
        }
        if army.territory:
            yield Line(_("{army} joins {faction} at {territory}: {size}.", **slots), "E1", "strong")
        else:
            yield Line(_("{army} joins {faction}, off the map: {size}.", **slots), "E1", "strong")


def _standings(holdings: dict[str, int]) -> Grid:
    return Grid([_("Faction"), _("Territories")], sorted(holdings.items(), key=lambda row: -row[1]), "E1")


class CampaignTurnEnded(Event):
    event = "campaign_turn_ended"
    turn: int
    holdings: dict[str, int]
    # The forts whose fixed defences are restored.
    restored: list[str]

    def apply(self, campaign: Campaign) -> None:
        campaign.turn = self.turn + 1
        for army in campaign.armies.values():
            army.moved = army.invaded = army.homing = False
            army.origin = None
        for name in self.restored:
            territory = campaign.territories[name]
            territory.defences = dict.fromkeys(territory.defences, "ready")

    def report(self) -> Report:
        yield Line(
            _("Campaign turn {turn} is over. Every army may move again.", turn=self.turn), "E1", "strong"
        )
        if self.restored:
            yield Line(_("Fixed defences are restored at {territories}.", territories=self.restored), "E13")
        yield _standings(self.holdings)

    def closes(self) -> Phrase:
        return _("Campaign turn {turn}", turn=self.turn)


class CampaignEnded(Event):
    event = "campaign_ended"
    holdings: dict[str, int]

    def apply(self, campaign: Campaign) -> None:
        campaign.over = True

    def report(self) -> Report:
        yield Heading(_("The campaign is over"))
        yield _standings(self.holdings)

    def closes(self) -> Phrase:
        return _("The end of the campaign")


class Paid(Event):
    """A faction spends reinforcement points. It follows the event that says what was bought."""

    event = "paid"
    faction: str
    cost: int
    left: int

    def apply(self, campaign: Campaign) -> None:
        campaign.factions[self.faction].purse = self.left

    def report(self) -> Report:
        text = ngettext(
            "{faction} paid {n} reinforcement point, leaving {left}.",
            "{faction} paid {n} reinforcement points, leaving {left}.",
            self.cost,
            faction=self.faction,
            left=self.left,
        )
        yield Line(text, tone="quiet")


class Granted(Event):
    event = "granted"
    faction: str
    points: int
    purse: int
    refund: bool = False

    def apply(self, campaign: Campaign) -> None:
        campaign.factions[self.faction].purse = self.purse

    def report(self) -> Report:
        slots = {"faction": self.faction, "points": points(self.points), "purse": self.purse}
        if self.refund:
            yield Line(_("{faction} got {points} back for the siege works, making {purse}.", **slots), "E16")
        else:
            yield Line(_("{faction} received {points} of reinforcements, making {purse}.", **slots), "E1")


class Repaired(Event):
    event = "repaired"
    army: str
    formation: str
    bought: int
    units: int
    listed: int

    def apply(self, campaign: Campaign) -> None:
        campaign.armies[self.army].formations[self.formation].units = self.units

    def report(self) -> Report:
        text = ngettext(
            "{formation} got {n} unit back, making {units} of {listed}.",
            "{formation} got {n} units back, making {units} of {listed}.",
            self.bought,
            formation=formation_of(self.army, self.formation),
            units=self.units,
            listed=self.listed,
        )
        yield Line(text, "E1")


class Recruited(Event):
    event = "recruited"
    army: str
    formation: Profile

    def apply(self, campaign: Campaign) -> None:
        recruit = Formation(self.army, self.formation, self.formation.units)
        campaign.armies[self.army].formations[recruit.name] = recruit

    def report(self) -> Report:
        text = ngettext(
            "{formation} joined {army}, with {n} unit.",
            "{formation} joined {army}, with {n} units.",
            self.formation.units,
            formation=self.formation.name,
            army=self.army,
        )
        yield Line(text, "E1")


class StrongholdBuilt(Event):
    event = "stronghold_built"
    territory: str
    faction: str
    cost: int | None = None

    def apply(self, campaign: Campaign) -> None:
        land = campaign.territories[self.territory]
        land.fort, land.fort_refund = "stronghold", self.cost

    def report(self) -> Report:
        text = _(
            "{faction} built a stronghold at {territory}.", faction=self.faction, territory=self.territory
        )
        yield Line(text, "E1", "strong")


class DefenceAdded(Event):
    event = "defence_added"
    territory: str
    name: str
    cost: int | None = None

    def apply(self, campaign: Campaign) -> None:
        land = campaign.territories[self.territory]
        land.defences[self.name] = "ready"
        if self.cost is not None:
            land.defence_refunds[self.name] = self.cost

    def report(self) -> Report:
        yield Line(
            _("{territory} gains a fixed defence: {name}.", territory=self.territory, name=self.name), "E13"
        )


class ValueCorrected(Event):
    """Applies a referee's correction, which the kernel reports. `what` and `names` identify the value."""

    event = "value_corrected"
    what: str
    names: list[str]
    number: int | None = None
    text: str | None = None

    def apply(self, campaign: Campaign) -> None:
        name = self.names[0]
        match self.what:
            case "purse":
                campaign.factions[name].purse = self.number or 0
            case "units":
                formation = campaign.armies[name].formations[self.names[1]]
                formation.units = self.number or 0
                if formation.began_with:
                    formation.began_with = max(formation.began_with, formation.units)
            case "position":
                army = campaign.armies[name]
                army.territory, army.invaded, army.homing = self.text, False, False
            case "moved":
                campaign.armies[name].moved = bool(self.number)
            case "owner":
                campaign.territories[name].owner = self.text
                campaign.territories[name].end_refunds()
            case "gates":
                campaign.territories[name].gates = self.number
            case "photo":
                campaign.territories[name].photo = self.text
            case "defence":
                campaign.territories[name].defences[self.names[1]] = "ready" if self.number else "destroyed"
