"""How the day will end."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Block, Chart, Choice, Effort, Forecast, Grid, Pick, Prompt, _, percent, settled
from vexil.tabletop.monte_carlo import histogram

from ..state import Battle, BattleScene
from .pair import formed_pairs
from .simulation import Day, simulate

PLAYED_OUT = _(
    "The day is played out (at night, the next one) with automatic pairing and support, and every allowed "
    "rally. Characters give no orders, but still lead."
)
_MOST_CHARTED = 30


def forecast(scene: BattleScene, effort: Effort) -> Forecast:
    battle = scene.state
    if battle.ending:
        return Forecast(
            _("The battle is over."), outcomes=settled(battle.armies, *filter(None, [battle.winner]))
        )
    day = simulate(battle, scene.options, effort)
    table, pairs = formed_pairs(scene)
    facts = {"nightfall": day.nightfall, "turns": day.turns, "standing": day.standing, "men": day.men}
    return Forecast(
        _("{policy} Nightfall is a draw.", policy=PLAYED_OUT),
        [*_figures(battle, day), *table],
        outcomes=day.outcomes,
        trials=day.trials,
        facts=facts | {"losses": day.losses, "pairs": pairs} | nightfall_facts(day),
    )


def nightfall_facts(day: Day) -> dict[str, object]:
    return {"nightfall": day.nightfall, "ahead_at_night": day.ahead_at_night, "power": day.power}


def nightfall_figures(day: Day) -> Iterator[Block]:
    """A table of who is ahead on the days that end at nightfall with no winner."""
    if day.nightfall.value:
        rows = [
            [
                army,
                percent(day.outcomes[army].value),
                percent(day.ahead_at_night[army].value),
                round(power.value),
            ]
            for army, power in day.power.items()
        ]
        yield Grid([_("Army"), _("Wins outright"), _("Ahead at nightfall"), _("Power left")], rows, "M3")


def _figures(battle: Battle, day: Day) -> Iterator[Chart | Block]:
    yield Chart(
        _("The hour in which it ends"),
        histogram(day.turns),
        spread=True,
        note=_("Chance that night parts the armies: {chance}.", chance=percent(day.nightfall.value)),
        rule="M3",
    )
    yield from nightfall_figures(day)
    for army in battle.armies:
        if 0 < len(units := battle.on_field(army)) <= _MOST_CHARTED:
            bars = [(unit.name, day.standing[unit.name]) for unit in units]
            yield Chart(_("Units of {army} that still stand at the end", army=army), bars, rule="M13")
    rows = [[army, men, day.losses[army].wording()] for army, men in battle.men().items()]
    yield Grid([_("Army"), _("Men now"), _("Expected losses")], rows, "M8")


def questions(scene: BattleScene) -> Iterator[Prompt]:
    battle = scene.state
    ours, theirs = ([Pick(unit.name, unit.name) for unit in battle.on_field(army)] for army in battle.armies)
    if battle.ending or not (ours and theirs):
        return
    first, second = battle.armies
    asks = [
        Choice("unit", first, ours, default=ours[0].value),
        Choice("target", second, theirs, default=theirs[0].value),
    ]
    yield Prompt("pair", _("One pair's fight"), asks=asks)
    armies = [Pick(army, army) for army in battle.armies]
    units = [Pick(unit.name, unit.name, unit.army) for unit in battle.on_field()]
    asks = [
        Choice("army", _("Army"), armies, _("That of the unit"), required=False, default=first),
        Choice("unit", _("Unit that changes"), units, _("All, in proportion"), required=False),
    ]
    yield Prompt("balance", _("The men needed for an even fight"), asks=asks)
