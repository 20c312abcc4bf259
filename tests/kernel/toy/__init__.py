"""A small rule set that uses all of the kernel: players race to a goal by steps, dice and sealed bids."""

from dataclasses import dataclass, field
from datetime import timedelta

from tests.play import SECRET, START
from vexil.kernel import (
    CLOCK,
    REFEREE,
    Choice,
    Correction,
    Count,
    Dice,
    Due,
    Event,
    Game,
    Line,
    Number,
    Options,
    Order,
    Payout,
    Pick,
    Player,
    Prompt,
    Refusal,
    Roll,
    Rule,
    RuleSet,
    Secret,
    Setup,
    Status,
    _,
    option,
)

DAY = timedelta(days=1)


@dataclass
class Race:
    scores: dict[str, int] = field(default_factory=dict)


class Runners(Setup):
    players: list[Player]
    head_start: bool = False


class RaceOptions(Options):
    goal: int = option(100, "Goal", "The winning score.", rule="R1", mark="source", fixed=True)
    stride: int = option(1, "Stride", "What a step is worth.", rule="R1", mark="house", ge=1)


class Scored(Event):
    event = "scored"
    player: str
    score: int
    roll: Roll | None = None

    def apply(self, race):
        race.scores[self.player] = self.score

    def report(self):
        dice = Dice(self.roll) if self.roll else "no dice"
        yield Line(
            _("{player} is at {score} ({dice}).", player=self.player, score=self.score, dice=dice), "R1"
        )


class Wager(Secret):
    event = "wager"
    dice: int

    def report(self):
        yield Line(_("The bid is {dice} dice.", dice=self.dice))


class Move(Order):
    rule = "R1"
    summary = _("A move.")
    player: Player | None = None

    def mover(self, desk):
        player = self.player or desk.seat
        if player not in desk.state.scores:
            raise Refusal("seat", _("No such runner."))
        desk.require(player)
        return player


class Step(Move):
    do = "step"
    # The runner who is pushed on a step instead.
    push: Player | None = None

    def decide(self, desk):
        player = self.mover(desk)
        player = self.push if self.push in desk.state.scores else player
        desk.touch("scores", player)
        yield Scored(player=player, score=desk.state.scores[player] + desk.options.stride)


class Dash(Move):
    do = "dash"
    rolls = True

    def decide(self, desk):
        player = self.mover(desk)
        desk.touch("scores", player)
        yield dash(desk, player, 1)


class Bid(Move):
    do = "bid"
    count: Count

    def decide(self, desk):
        player = self.mover(desk)
        desk.touch("bids", player)
        desk.seal(player, Wager(dice=min(self.count, 20)), seat=player)
        return ()


class Reveal(Order):
    do = "reveal"
    rule = "R1"
    summary = _("Opens the bids, and rolls them.")
    rolls = True

    def decide(self, desk):
        desk.require(CLOCK)
        bids = {player: desk.unseal(player, Wager) for player in desk.state.scores if desk.is_sealed(player)}
        desk.set_deadline("bids", DAY)
        yield from (dash(desk, player, bid.dice) for player, bid in bids.items() if bid.dice)


def dash(desk, player, count):
    roll = desk.roll(_("the dash of {player}", player=player), count)
    return Scored(player=player, score=desk.state.scores[player] + roll.total, roll=roll)


def start(runners, desk):
    desk.set_deadline("bids", DAY)
    for player in runners.players:
        yield Scored(player=player, score=0)
        if runners.head_start:
            yield dash(desk, player, 1)


def status(scene):
    return Status("The race", over=max(scene.state.scores.values()) >= scene.options.goal, deadline="bids")


def view(scene):
    bids = {player: scene.own_secret(player, Wager) for player in scene.state.scores}
    return {"scores": dict(scene.state.scores), "bids": {name: bid.dice for name, bid in bids.items() if bid}}


def prompts(scene):
    if status(scene).over:
        return
    if scene.seat == REFEREE:
        yield Prompt("reveal", "Reveal")
    if scene.seat in scene.state.scores:
        mine = {"player": scene.seat}
        runners = [Pick(name, name) for name in scene.state.scores]
        yield Prompt("step", "Step", mine, [Choice("push", "Push", runners, required=False)], awaited=True)
        yield Prompt("dash", "Dash", mine)
        yield Prompt("bid", "Bid", mine, [Number("count", "Dice")])


def corrections(scene):
    for player, score in scene.state.scores.items():
        yield Correction(
            f"scores.{player}",
            player,
            score,
            Count,
            lambda value, _desk, player=player: [Scored(player=player, score=value)],
        )


RACE = RuleSet(
    id="race",
    name=_("Race"),
    summary=_("A toy."),
    package=__name__,
    rules=[Rule("R1", _("Race"), _("The first to the goal wins."))],
    setup=Runners,
    options=RaceOptions,
    state=Race,
    orders=[Step, Dash, Bid, Reveal],
    events=[Scored, Wager],
    open=start,
    seats=lambda race: race.scores,
    status=status,
    view=view,
    prompts=prompts,
    due=lambda scene: [Due(scene.deadline("bids"), "reveal")],
    deadlines={"bids": _("Bids")},
    corrections=corrections,
    payouts=lambda race: [
        Payout(name, "prize", score) for name, score in race.scores.items() if score >= 100
    ],
    purses={"prize": _("Prize")},
)


def race(ruleset=RACE, *, secret=SECRET, log=None, **options):
    return Game.open(ruleset, {"players": ["ana", "bob"]}, at=START, secret=secret, options=options, log=log)


def scores(game):
    return tuple(game.view()["scores"].values())
