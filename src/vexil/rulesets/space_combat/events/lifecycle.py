"""The course of a battle: ships enter, orders come in, rounds pass, it ends and is paid."""

from __future__ import annotations

from datetime import datetime

from vexil.kernel import Event, Grid, Heading, Line, Model, Phrase, Report, Secret, _

from ..setup.models import CATEGORY_NAMES, Category, Entrant
from ..state import Battery, Battle, Ending, Ship
from ..wording import SHIP_STATUSES, describe_line, outcome


class BattleOpened(Event):
    event = "battle_opened"
    location: str
    sides: list[str]
    window_closes: datetime

    def apply(self, battle: Battle) -> None:
        battle.location, battle.sides = self.location, list(self.sides)

    def report(self) -> Report:
        one, other = self.sides
        yield Heading(_("{location}: {one} against {other}", location=self.location, one=one, other=other))
        yield Line(_("Reinforcements may join until {time}.", time=self.window_closes), "S2")


class ShipsEntered(Event):
    event = "ships_entered"
    ships: list[Entrant]
    # How many weapons work, by ship and by weapon line. Missiles are limited by their stock.
    working: list[list[int]]
    reinforcement: bool

    def apply(self, battle: Battle) -> None:
        for profile, working in zip(self.ships, self.working, strict=True):
            lines = zip(profile.weapons, working, strict=True)
            batteries = [Battery(line, count, line.ammo) for line, count in lines]
            battle.ships[profile.name] = Ship(profile, profile.shield, profile.hull, batteries)
            battle.players[profile.player] = profile.side
            battle.commands.setdefault(profile.player, []).append(profile.name)

    def report(self) -> Report:
        if self.reinforcement:
            yield Line(_("Reinforcements arrive for {side}.", side=self.ships[0].side), "S2", "strong")
        yield _profiles(self.ships)


def _profiles(ships: list[Entrant]) -> Grid:
    columns = [_("Ship"), _("Side"), _("Player"), _("Type"), _("Class")]
    columns += [_("BCL"), _("PDS"), _("AGI"), _("Cost"), _("Weapons")]
    rows = [
        [
            *(ship.name, ship.side, ship.player, ship.type, ship.ship_class),
            _("{shield}, stops missiles", shield=ship.shield) if ship.shield_stops_missiles else ship.shield,
            *(ship.hull, ship.agility, ship.cost),
            [describe_line(line) for line in ship.weapons] or _("unarmed"),
        ]
        for ship in ships
    ]
    return Grid(columns, rows, "S3")


class CampaignNamed(Event):
    event = "campaign_named"

    def apply(self, battle: Battle) -> None:
        battle.in_campaign = True

    def report(self) -> Report:
        yield Line(_("This battle is part of a campaign, and only that campaign's ships may join it."), "S2")


class CameDamaged(Event):
    event = "came_damaged"
    ship: str
    hull: int
    whole: int

    def apply(self, battle: Battle) -> None:
        battle.ships[self.ship].hull = self.hull

    def report(self) -> Report:
        text = _(
            "{ship} comes damaged: hull {hull} of {whole}.", ship=self.ship, hull=self.hull, whole=self.whole
        )
        yield Line(text, "S3")


class Ordered(Event):
    event = "ordered"
    ship: str
    by: str
    for_absent: str | None

    def apply(self, battle: Battle) -> None:
        battle.ordered[self.ship] = self.by

    def report(self) -> Report:
        if self.for_absent:
            text = _(
                "{player} is absent, so {by} seals the order of {ship}.",
                player=self.for_absent,
                by=self.by,
                ship=self.ship,
            )
            yield Line(text, "S14")
        else:
            yield Line(_("{ship} has sealed its order.", ship=self.ship), "S4", "quiet")


class Targets(Secret):
    """A ship's sealed order for one round: the target of each of its weapons. None holds fire."""

    event = "targets"
    ship: str
    light: str | None = None
    heavy: str | None = None
    missiles: list[str | None] | None = None
    ion_at: Category | None = None

    def gun_target(self, category: Category) -> str | None:
        return self.light if category == "light" else self.heavy

    def named(self) -> list[str]:
        """The names of the ships that it aims at, each once."""
        return list(dict.fromkeys(filter(None, [self.light, self.heavy, *(self.missiles or ())])))

    def redirected(self, away_from: list[str], to: str) -> Targets:
        def aim(name: str | None) -> str | None:
            return to if name in away_from else name

        missiles = self.missiles and list(map(aim, self.missiles))
        return self.model_copy(
            update={"light": aim(self.light), "heavy": aim(self.heavy), "missiles": missiles}
        )

    def report(self) -> Report:
        yield Line(self.wording(), "S4")

    def wording(self) -> Phrase:
        aims = []
        if self.light:
            aims.append(_("light weapons at {target}", target=self.light))
        if self.heavy:
            aims.append(_("heavy weapons at {target}", target=self.heavy))
        if named := [target for target in self.missiles or () if target]:
            aims.append(_("missiles at {targets}", targets=list(dict.fromkeys(named))))
        if not aims:
            return _("{ship} holds fire.", ship=self.ship)
        if self.ion_at:
            aims.append(_("ions against {category} weapons", category=CATEGORY_NAMES[self.ion_at]))
        return _("{ship} aims {aims}.", ship=self.ship, aims=aims)


class RoundBegan(Event):
    event = "round_began"
    round: int

    def report(self) -> Report:
        yield Heading(_("Round {round}", round=self.round))


class Standing(Model):
    ship: str
    shield: int
    hull: int
    working: tuple[int, int, int]
    status: str


class RoundEnded(Event):
    event = "round_ended"
    round: int
    standings: list[Standing]
    next_round: int

    def apply(self, battle: Battle) -> None:
        battle.ordered.clear()
        battle.round = self.next_round

    def report(self) -> Report:
        yield Heading(_("After round {round}", round=self.round), minor=True)
        yield Grid(
            [_("Ship"), _("BCL"), _("PDS"), _("Light"), _("Heavy"), _("Missiles"), _("State")],
            [[s.ship, s.shield, s.hull, *s.working, SHIP_STATUSES[s.status]] for s in self.standings],
        )

    def closes(self) -> Phrase:
        return _("Round {round}", round=self.round)


class Conceded(Event):
    event = "conceded"
    player: str

    def apply(self, battle: Battle) -> None:
        battle.conceded.append(self.player)

    def report(self) -> Report:
        yield Line(_("{player} concedes.", player=self.player), "S15", "strong")


class Ended(Event):
    event = "ended"
    ending: Ending
    winner: str | None
    paralysed: list[str]

    def apply(self, battle: Battle) -> None:
        battle.status, battle.ending, battle.winner = "ended", self.ending, self.winner
        battle.ordered.clear()
        for name in self.paralysed:
            battle.ships[name].status = "paralysed"

    def report(self) -> Report:
        yield Line(outcome(self.ending, self.winner), "S15", "strong")
        for name in self.paralysed:
            yield Line(_("{ship} is paralysed.", ship=name), "S15")


class Claim(Model):
    """The insurance paid for a destroyed ship."""

    ship: str
    player: str
    cost: int
    paid: int


class Validated(Event):
    event = "validated"
    paralysed: list[str]
    shield: int
    prizes: list[str]
    prize_cost: int
    bounty_percent: float
    winners: list[str]
    share: int
    insurance_percent: float
    claims: list[Claim]

    def apply(self, battle: Battle) -> None:
        battle.status = "validated"
        for name in self.paralysed:
            battle.ships[name].shield = self.shield
        battle.credits = dict.fromkeys(self.winners, self.share)
        for claim in self.claims:
            battle.claims[claim.ship] = claim.paid
            battle.insurance[claim.player] = battle.insurance.get(claim.player, 0) + claim.paid

    def report(self) -> Report:
        yield Heading(_("The referee validates the battle"))
        for name in self.paralysed:
            yield Line(
                _("{ship} is marked as paralysed, with a shield of {shield}.", ship=name, shield=self.shield),
                "S16",
            )
        if self.winners and self.prizes:
            text = _(
                "Bounty for {ships}: {percent}% of {cost}. {players}: {share} credits each.",
                ships=self.prizes,
                percent=self.bounty_percent,
                cost=self.prize_cost,
                players=self.winners,
                share=self.share,
            )
            yield Line(text, "S16", "strong")
        else:
            yield Line(_("No bounty is paid."), "S16")
        for claim in self.claims:
            text = _(
                "Insurance for {ship}: {percent}% of {cost}. {player} gets {paid} credits.",
                ship=claim.ship,
                percent=self.insurance_percent,
                cost=claim.cost,
                player=claim.player,
                paid=claim.paid,
            )
            yield Line(text, "S16")

    def closes(self) -> Phrase:
        return _("Validation")


class ShipCorrected(Event):
    event = "ship_corrected"
    ship: str
    shield: int
    hull: int
    working: list[int]
    shorted: list[int]

    def apply(self, battle: Battle) -> None:
        ship = battle.ships[self.ship]
        ship.shield, ship.hull = self.shield, self.hull
        ship.status = "flying" if self.hull else "destroyed"
        for battery, working, shorted in zip(ship.batteries, self.working, self.shorted, strict=True):
            battery.working, battery.shorted = working, shorted
        if not ship.flying:
            battle.ordered.pop(ship.name, None)


class ShipRemoved(Event):
    event = "ship_removed"
    ship: str
    reason: str

    def apply(self, battle: Battle) -> None:
        player = battle.ships.pop(self.ship).player
        battle.ordered.pop(self.ship, None)
        battle.commands[player].remove(self.ship)
        if not battle.commands[player]:
            del battle.commands[player], battle.players[player]
            battle.conceded = [each for each in battle.conceded if each != player]

    def report(self) -> Report:
        text = _("The referee removes {ship} from the battle: {reason}", ship=self.ship, reason=self.reason)
        yield Line(text, "S2", "strong")
