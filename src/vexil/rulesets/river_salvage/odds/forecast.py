"""R4, R5, R9: the exact chances of the cargo's last turn, and of the tests against the current."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, replace
from itertools import product
from math import inf

from vexil.kernel import (
    Block,
    Chart,
    Effort,
    Estimate,
    Forecast,
    Grid,
    Heading,
    Prompt,
    _,
    percent,
    rounded,
    settled,
)

from ..rules.current import distance_to_touch, resists, stops
from ..rules.ending import drift
from ..setup.ground import INCH, is_past_the_edge, tidy, within
from ..state import Figure, Skirmish, SkirmishScene

_TWO_DICE = Counter(a + b for a, b in product(range(1, 7), repeat=2))


def last_turn(skirmish: Skirmish) -> dict[int, float]:
    """R4, R5: the chance that the cargo leaves the table at the end of each turn."""
    afloat, turn = {skirmish.cargo_x: 1.0}, skirmish.turn
    turns: dict[int, float] = defaultdict(float)
    while afloat:
        before, afloat = afloat, defaultdict(float)
        for (x, chance), die in product(before.items(), range(1, 7)):
            if is_past_the_edge(reached := tidy(x + drift(die))):
                turns[turn] += chance / 6
            else:
                afloat[reached] += chance / 6
        turn += 1
    total = sum(turns.values())
    return {turn: chance / total for turn, chance in turns.items()}


@dataclass(frozen=True)
class Peril:
    """What a model's next test against the current may bring."""

    resists: float
    dies: float
    swept: float
    # None unless it is in the river on the screen, since only then is its distance from the edge known.
    off_table: float | None


def peril(scene: SkirmishScene, model: Figure) -> Peril:
    """R9: the chances of a model's next test against the current. One that the test kills is not swept."""
    holding = sum(
        ways
        for dice, ways in _TWO_DICE.items()
        if resists(dice, model.profile.agility, scene.options.difficulty)
    )
    fails = (36 - holding) / 36
    swept = fails * (model.life > 1)
    off_table = None
    if scene.state.on_screen and model.place == "river":
        room = _free_distance(scene, model)
        leaves = (
            is_past_the_edge(tidy(model.centre[0] + min(dice * INCH, room))) * ways
            for dice, ways in _TWO_DICE.items()
        )
        off_table = swept * sum(leaves) / 36
    return Peril(holding / 36, fails - swept, swept, off_table)


def _free_distance(scene: SkirmishScene, first: Figure) -> float:
    """R10: how far it can be swept before it, or one that it takes along, touches a larger model."""
    others = [each for each in scene.state.in_river() if each is not first and scene.options.collisions]
    ahead = [(other, distance_to_touch(first.centre, first.radius, other)) for other in others]
    while (touch := min((at for _model, at in ahead), default=inf)) < inf:
        touched = [model for model, at in ahead if within(at, touch)]
        if any(stops(model, first) for model in touched):
            return touch
        joining = [model for model in touched if model.life > 1]
        ahead = [
            (
                other,
                min([at, *(touch + distance_to_touch(each.centre, each.radius, other) for each in joining)]),
            )
            for other, at in ahead
            if not within(at, touch)
        ]
    return inf


def forecast(scene: SkirmishScene, _effort: Effort) -> Forecast:
    skirmish = scene.state
    if skirmish.status == "ended":
        outcomes = settled(skirmish.banks, *filter(None, [skirmish.winner]))
        return Forecast(
            _("The game is over."), outcomes=outcomes, facts={"turns": {skirmish.turn: 1.0}, "models": {}}
        )
    turns = last_turn(skirmish)
    perils = {name: peril(scene, model) for name, model in skirmish.models.items() if model.active}
    sweep = {dice * INCH: ways / 36 for dice, ways in _TWO_DICE.items()}
    figures: list[Chart | Block] = [
        Chart(
            _("The turn in which the game ends"),
            [(str(turn), Estimate(chance)) for turn, chance in turns.items()],
            spread=True,
            note=_(
                "On average, turn {turn}.", turn=rounded(sum(turn * chance for turn, chance in turns.items()))
            ),
            rule="R5",
        )
    ]
    if perils:
        figures += [Heading(_("A test against the current"), minor=True), _table(skirmish, perils)]
    if perils and not skirmish.on_screen:
        figures.append(_off_table_chart(sweep))
    return Forecast(
        _(
            "Who wins is up to the players, so only the river is forecast. Each model is taken to test "
            "where it now stands, on 2d6."
        ),
        figures,
        facts={
            "turns": turns,
            "models": {name: asdict(each) for name, each in perils.items()},
            "sweep_cm": sweep,
        },
    )


def _table(skirmish: Skirmish, perils: dict[str, Peril]) -> Grid:
    columns = [_("Model"), _("Resists"), _("Dies"), _("Swept"), _("Off the table")][: 4 + skirmish.on_screen]
    rows = [
        [name, *(None if chance is None else percent(chance) for chance in asdict(each).values())][
            : len(columns)
        ]
        for name, each in perils.items()
    ]
    return Grid(columns, rows, "R9")


def _off_table_chart(sweep: dict[float, float]) -> Chart:
    """The chance of being swept off by distance from the edge, which players at a real table measure."""
    bars = [
        (
            _("under {cm} cm ({inches}″)", cm=rounded(edge), inches=rounded(edge / INCH)),
            Estimate(min(sum(chance for cm, chance in sweep.items() if cm >= edge), 1)),
        )
        for edge in sweep
    ]
    note = _("By the distance from its centre to the east edge, if nothing stops it.")
    return Chart(_("The chance that a swept model leaves the table"), bars, note=note, rule="R9")


def hint(scene: SkirmishScene, prompt: Prompt) -> Prompt:
    skirmish = scene.state
    if prompt.do == "end_turn" and (ends := last_turn(skirmish).get(skirmish.turn)):
        text = _(
            "{note} Chance that this ends the game: {chance}.", note=prompt.help or "", chance=percent(ends)
        )
    elif prompt.do == "end_activation" and (model := skirmish.models[prompt.fixed["model"]]).place == "river":
        risk = peril(scene, model)
        text = _("{note} Chance: {chance}.", note=prompt.help or "", chance=percent(risk.resists))
        if risk.off_table:
            text = _("{note} Swept off the table: {chance}.", note=text, chance=percent(risk.off_table))
    else:
        return prompt
    return replace(prompt, help=text)
