"""A small rule set with hidden state: bands roam a ring of woods, and see others only where they stand."""

from dataclasses import dataclass, field, replace

from tests.play import SECRET, START
from vexil.kernel import (
    CLOCK,
    REFEREE,
    Bulletin,
    Choice,
    Correction,
    Count,
    Dice,
    Event,
    Game,
    Line,
    Model,
    Name,
    Number,
    Order,
    Pick,
    Player,
    Prompt,
    Refusal,
    Roll,
    Rule,
    RuleSet,
    Secret,
    Secrets,
    Setup,
    Status,
    _,
)

RING = 12


@dataclass
class Band:
    team: str
    # None where it is not known.
    wood: int | None
    food: int | None
    # It has to eat before it may do anything else.
    hungry: bool = False


@dataclass
class Forest:
    bands: dict[str, Band] = field(default_factory=dict)
    foggy: bool = False
    days_left: int = 1


class Arrival(Model):
    player: Player
    team: Name
    wood: Count


class Outing(Setup):
    bands: list[Arrival]
    foggy: bool = True
    days: Count = 3


class Dawned(Event):
    event = "dawned"
    days_left: int
    foggy: bool
    wind: Roll | None = None

    def apply(self, forest):
        forest.days_left, forest.foggy = self.days_left, self.foggy

    def report(self):
        wind = Dice(self.wind) if self.wind else "none"
        yield Line(_("Days left: {days}. Wind: {wind}.", days=self.days_left, wind=wind), "W1")


class Joined(Event):
    event = "joined"
    player: str
    team: str

    def apply(self, forest):
        forest.bands[self.player] = Band(self.team, None, 0)


class Moved(Event):
    event = "moved"
    player: str
    wood: int

    def apply(self, forest):
        forest.bands[self.player].wood = self.wood

    def report(self):
        yield Line(_("{player} is in wood {wood}.", player=self.player, wood=self.wood), "W1")


class Fed(Event):
    event = "fed"
    player: str
    food: int
    hungry: bool = False
    roll: Roll | None = None

    def apply(self, forest):
        band = forest.bands[self.player]
        band.food, band.hungry = self.food, self.hungry

    def report(self):
        dice = Dice(self.roll) if self.roll else "no dice"
        yield Line(_("{player} has {food} food ({dice}).", player=self.player, food=self.food, dice=dice))


class Briefed(Event):
    event = "briefed"
    player: str
    food: int

    def report(self):
        yield Line(_("The larder of {player} holds {food}.", player=self.player, food=self.food))


class Route(Secret):
    event = "route"
    wood: int

    def report(self):
        yield Line(_("The night march is to wood {wood}.", wood=self.wood))


def near(band):
    return [(band.wood + step) % RING for step in (-1, 1)]


class BandsOrder(Order):
    rule = "W1"
    summary = _("A band's order.")
    player: Player

    def check_legal(self, scene):
        if self.player not in scene.state.bands:
            raise Refusal("seat", _("No such band."))
        scene.require(self.player)


class March(BandsOrder):
    do = "march"
    wood: Count

    def check_legal(self, scene):
        super().check_legal(scene)
        if self.wood not in near(scene.state.bands[self.player]):
            raise Refusal("W1", _("That wood is too far."), "wood")

    def decide(self, desk):
        desk.touch("band", self.player)
        yield Moved(player=self.player, wood=self.wood)


class NightMarch(March):
    do = "night_march"

    def decide(self, desk):
        desk.touch("band", self.player)
        desk.seal(self.player, Route(wood=self.wood), seat=self.player)
        return ()


class Forage(BandsOrder):
    """An even wood is bare, and leaves the band hungry. An odd one gives a die or more."""

    do = "forage"
    rolls = True

    def decide(self, desk):
        band = desk.state.bands[self.player]
        desk.touch("band", self.player)
        if band.wood % 2:
            roll = desk.roll(_("foraging"), 1 + band.wood // 4)
            yield Fed(player=self.player, food=band.food + roll.total, roll=roll)
        else:
            yield Fed(player=self.player, food=band.food, hungry=not band.hungry)


class Dawn(Order):
    do = "dawn"
    rule = "W1"
    summary = _("Opens the night marches, and starts a day.")
    rolls = True
    foggy: bool | None = None

    def check_legal(self, scene):
        scene.require(CLOCK)

    def decide(self, desk):
        forest = desk.state
        for player in forest.bands:
            if desk.is_sealed(player):
                yield Moved(player=player, wood=desk.unseal(player, Route).wood)
        foggy = forest.foggy if self.foggy is None else self.foggy
        yield Dawned(days_left=forest.days_left - 1, foggy=foggy, wind=desk.roll(_("wind"), openly=True))
        yield from (Briefed(player=player, food=band.food) for player, band in forest.bands.items())


class Carry(Order):
    do = "carry"
    rule = "W1"
    summary = _("The referee puts a band anywhere.")
    player: Player
    wood: Count

    def check_legal(self, scene):
        scene.require()
        if self.player not in scene.state.bands or self.wood >= RING:
            raise Refusal("W1", _("No such band or wood."))

    def decide(self, desk):
        yield Moved(player=self.player, wood=self.wood)


def start(outing, desk):
    yield Dawned(days_left=outing.days, foggy=outing.foggy)
    for each in outing.bands:
        yield Joined(player=each.player, team=each.team)
        yield Moved(player=each.player, wood=each.wood)


def in_sight(forest, band, team):
    return any(each.team == team and each.wood == band.wood for each in forest.bands.values())


def known(forest, team):
    def seen(band):
        return Band(band.team, band.wood if in_sight(forest, band, team) else None, food=None)

    bands = {name: band if band.team == team else seen(band) for name, band in forest.bands.items()}
    return replace(forest, bands=bands)


def tell(forest, event, team):
    match event:
        case Moved():
            return [event] if in_sight(forest, forest.bands[event.player], team) else []
        case Fed() | Briefed():
            return [event] if forest.bands[event.player].team == team else []
    return [event]


def view(scene):
    bands = scene.state.bands
    return {name: {"wood": band.wood, "food": band.food} for name, band in bands.items()}


def prompts(scene):
    if scene.seat == REFEREE:
        yield Prompt("dawn", "Dawn", awaited=True)
        for player in scene.state.bands:
            yield Prompt(
                "carry", f"Carry {player}", {"player": player}, [Number("wood", "Wood", 0, RING - 1)]
            )
    if band := scene.state.bands.get(scene.seat):
        mine = {"player": scene.seat}
        yield Prompt("forage", "Forage", mine, awaited=band.hungry)
        # Whether another seat is awaited is asked of a state that may not have its wood.
        if band.wood is not None:
            woods = [Choice("wood", "Wood", [Pick(wood, f"Wood {wood}") for wood in near(band)])]
            yield Prompt("march", "March", mine, woods)
            yield Prompt("night_march", "March by night", mine, woods)


def corrections(scene):
    for player, band in scene.state.bands.items():
        yield Correction(
            f"{player}.food",
            player,
            band.food,
            Count,
            lambda value, _desk, player=player: [Fed(player=player, food=value)],
        )


SECRETS = Secrets(
    kept=lambda forest: forest.foggy,
    sides=lambda forest: {player: band.team for player, band in forest.bands.items()},
    known=known,
    tell=tell,
    touches=lambda _forest, event: [() if isinstance(event, Dawned) else ("band", event.player)],
    notice=lambda event: "Morning report" if isinstance(event, Briefed) else None,
    all_seeing_orders=["carry"],
    open_orders=["dawn"],
)

WOODS = RuleSet(
    id="woods",
    name=_("Woods"),
    summary=_("A toy."),
    package=__name__,
    rules=[Rule("W1", _("Woods"), _("A band sees those in its own wood."))],
    setup=Outing,
    state=Forest,
    orders=[March, NightMarch, Forage, Dawn, Carry],
    events=[Dawned, Joined, Moved, Fed, Briefed, Route],
    open=start,
    seats=lambda forest: forest.bands,
    status=lambda scene: Status("The outing", over=scene.state.days_left == 0),
    view=view,
    prompts=prompts,
    bulletins=lambda scene: [Bulletin("standings", "Standings", [Line(str(view(scene)))])],
    corrections=corrections,
    secrets=SECRETS,
)


def outing(ana=1, bob=7, **more):
    """Ana and Cy are the Reds, and Bob is the Blues."""
    bands = [("ana", "Red", ana), ("cy", "Red", 3), ("bob", "Blue", bob)]
    return {"bands": [{"player": name, "team": team, "wood": wood} for name, team, wood in bands], **more}


def woods(ruleset=WOODS, *, secret=SECRET, **setup):
    return Game.open(ruleset, outing(**setup), at=START, secret=secret)
