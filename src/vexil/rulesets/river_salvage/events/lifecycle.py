"""The course of a skirmish: the table is laid, turns pass, the cargo leaves."""

from __future__ import annotations

from vexil.kernel import Dice, Event, Grid, Heading, Line, Model, Phrase, Report, Roll, _

from ..setup.ground import Ground, Place, Spot
from ..setup.models import Crew, Mode
from ..state import Figure, Skirmish
from ..wording import PLACE_NAMES, length, outcome, rounded, where


class SkirmishOpened(Event):
    event = "skirmish_opened"
    mode: Mode
    players: list[Crew]
    river_width: float
    bridge_width: float
    zone_depth: float

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.mode = self.mode
        skirmish.ground = Ground(self.river_width, self.bridge_width)
        for crew in self.players:
            skirmish.banks[crew.name] = crew.bank
            for model in crew.models:
                skirmish.models[model.name] = Figure(model, crew.name, model.life, model.action_points)

    def report(self) -> Report:
        one, other = self.players
        yield Heading(_("{one} against {other}", one=one.name, other=other.name))
        text = _(
            "The river is {width} wide, and the cargo starts at its west end. Each crew deploys within "
            "{depth} of its own table edge.",
            width=length(self.river_width),
            depth=length(self.zone_depth),
        )
        yield Line(text, "R3")
        columns = [_("Model"), _("Player"), _("Bank"), _("Life"), _("Action points"), _("Agility"), _("Size")]
        rows = [
            [
                *(model.name, crew.name, PLACE_NAMES[crew.bank]),
                *(model.life, model.action_points, model.agility, model.size, rounded(model.base)),
            ]
            for crew in self.players
            for model in crew.models
        ]
        yield Grid([*columns, _("Base, in cm")], rows)


class BridgePlaced(Event):
    event = "bridge_placed"
    roll: Roll
    x: float

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.ground.bridge_x = self.x

    def report(self) -> Report:
        text = _(
            "The bridge: {dice}, less 1, times 10 cm. Its centre is {length} from the west edge.",
            dice=Dice(self.roll),
            length=length(self.x),
        )
        yield Line(text, "R2", "strong")


class Deployed(Event):
    event = "deployed"
    model: str
    place: Place
    at: Spot | None

    def apply(self, skirmish: Skirmish) -> None:
        model = skirmish.models[self.model]
        model.place, model.at = self.place, self.at

    def report(self) -> Report:
        yield Line(_("{model} deploys {where}.", model=self.model, where=where(self.place, self.at)), "R3")


class TurnBegan(Event):
    event = "turn_began"
    turn: int
    action_points: dict[str, int]

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.status, skirmish.turn = "playing", self.turn
        for model in skirmish.models.values():
            model.done = False
        for name, points in self.action_points.items():
            skirmish.models[name].action_points = points

    def report(self) -> Report:
        yield Line(_("Turn {turn} begins.", turn=self.turn), tone="strong")

    def closes(self) -> Phrase | None:
        return _("Deployment") if self.turn == 1 else None


class CargoDrifted(Event):
    event = "cargo_drifted"
    turn: int
    roll: Roll
    cm: float
    x: float

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.cargo_x, skirmish.drift = self.x, self.cm

    def report(self) -> Report:
        text = _(
            "Turn {turn} ends. The cargo drifts {dice} + 5 inches: {length} east, to {x} from the west edge.",
            turn=self.turn,
            dice=Dice(self.roll),
            length=length(self.cm),
            x=length(self.x),
        )
        yield Line(text, "R4")

    def closes(self) -> Phrase:
        return _("Turn {turn}", turn=self.turn)


class Haul(Model):
    player: str
    carried: int
    lying: int
    score: int


class SkirmishEnded(Event):
    event = "skirmish_ended"
    hauls: list[Haul]
    winner: str | None

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.status, skirmish.winner = "ended", self.winner

    def report(self) -> Report:
        yield Line(_("The cargo has left the table, which ends the game."), "R5")
        columns = [_("Player"), _("Crates carried"), _("Crates on the bank"), _("Score")]
        yield Grid(
            columns, [[haul.player, haul.carried, haul.lying, haul.score] for haul in self.hauls], "R11"
        )
        yield Line(outcome(self.winner, [haul.score for haul in self.hauls]), "R11", "strong")


class CargoCorrected(Event):
    event = "cargo_corrected"
    x: float

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.cargo_x, skirmish.drift = self.x, None
