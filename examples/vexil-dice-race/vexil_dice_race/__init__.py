"""Chariots race to the post. Each turn a driver plays safe, or whips on and risks a crash."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from vexil import kernel as vx
from vexil.kernel import N_, _

Driver = Annotated[vx.Player, Field(title=N_("Driver"))]


class Setup(vx.Setup):
    drivers: list[Driver] = Field(title=N_("Drivers"), min_length=2, max_length=8)


class Options(vx.Options):
    track: int = vx.option(20, N_("Track"), N_("The lengths to run."), rule="D2", mark="house", ge=1, le=99)


@dataclass
class Race:
    lengths: dict[str, int] = field(default_factory=dict)
    turn: str | None = None
    winner: str | None = None


class LinedUp(vx.Event):
    event = "lined_up"
    drivers: list[str]

    def apply(self, race: Race) -> None:
        race.lengths, race.turn = dict.fromkeys(self.drivers, 0), self.drivers[0]

    def report(self) -> vx.Report:
        yield vx.Line(_("{drivers} line up.", drivers=self.drivers), "D1")


class Driven(vx.Event):
    event = "driven"
    driver: str
    roll: vx.Roll
    reached: int
    # Nobody is next once this driver has won.
    next: str | None

    def apply(self, race: Race) -> None:
        race.lengths[self.driver], race.turn = self.reached, self.next
        race.winner = None if self.next else self.driver

    def report(self) -> vx.Report:
        dice = vx.Dice(self.roll)
        yield vx.Line(_("{who} rolls {dice}: now {at}.", who=self.driver, dice=dice, at=self.reached), "D1")
        if not self.next:
            yield vx.Line(_("{who} wins!", who=self.driver), "D2", "strong")


def line_up(setup: Setup, desk: vx.Desk[Race, Options]) -> Iterator[vx.Event]:
    if len(set(setup.drivers)) < len(setup.drivers):
        raise vx.Refusal("D1", _("Each driver needs a name of their own."), "drivers")
    yield LinedUp(drivers=setup.drivers)


class Drive(vx.Order):
    do, rule, rolls = "drive", "D1", True
    summary = _("The driver whose turn it is rolls, with or without the whip.")
    whip: bool = False

    def check_legal(self, scene: vx.Scene[Race, Options]) -> None:
        scene.require(scene.state.turn)

    def decide(self, desk: vx.Desk[Race, Options]) -> Iterator[vx.Event]:
        driver, drivers = str(desk.state.turn), list(desk.state.lengths)
        roll = desk.roll(_("the chariot of {who}", who=driver), 2 if self.whip else 1)
        crashed = self.whip and 1 in roll.faces
        reached = desk.state.lengths[driver] + (0 if crashed else roll.total)
        after = None if reached >= desk.options.track else drivers[(drivers.index(driver) + 1) % len(drivers)]
        yield Driven(driver=driver, roll=roll, reached=reached, next=after)


def prompts(scene: vx.Scene[Race, Options]) -> Iterator[vx.Prompt]:
    if not scene.by_referee:
        yield vx.Prompt("drive", _("Drive"), asks=[vx.Flag("whip", _("Whip on"))], awaited=True)


def status(scene: vx.Scene[Race, Options]) -> vx.Status:
    if scene.state.winner:
        return vx.Status(_("{who} wins!", who=scene.state.winner), over=True)
    return vx.Status(_("{who} drives.", who=scene.state.turn))


def view(scene: vx.Scene[Race, Options]) -> dict[str, Any]:
    return {"lengths": dict(scene.state.lengths), "turn": scene.state.turn, "winner": scene.state.winner}


RULESET = vx.RuleSet(
    id="dice-race",
    name=_("Dice race"),
    summary=_("Chariots race to the post."),
    package=__name__,
    rules=[
        vx.Rule("D1", _("Driving"), _("In turn, advance 1d6, or 2d6 with the whip, which stalls on any 1.")),
        vx.Rule("D2", _("The post"), _("The first to run the whole track wins.")),
    ],
    setup=Setup,
    options=Options,
    state=Race,
    orders=[Drive],
    events=[LinedUp, Driven],
    open=line_up,
    seats=lambda race: race.lengths,
    status=status,
    view=view,
    prompts=prompts,
    awaits=lambda scene: ["drive"] if scene.seat == scene.state.turn else [],
    one_device=True,
)
