"""How the battle will end, and what it will pay."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from vexil.kernel import Block, Chart, Effort, Estimate, Forecast, Grid, Line, _, settled
from vexil.tabletop.monte_carlo import histogram

from ..state import Battle, BattleScene
from .aiming import overview
from .duel import duel, is_duel
from .prospects import DRAW, Payments, Prospects
from .simulation import simulate
from .volley import TooBig


def forecast(scene: BattleScene, effort: Effort) -> Forecast:
    battle = scene.state
    if battle.ending:
        ended = _ended(scene)
        return Forecast(_("The battle is over."), outcomes=ended.outcomes, facts=_facts(ended))
    notes, prospects = [], None
    if is_duel(battle) and not effort.simulate:
        try:
            prospects = duel(battle, scene.options)
        except TooBig:
            notes.append(Line(_("This duel is too big to work out exactly, so it is simulated.")))
    prospects = prospects or simulate(battle, scene.options, effort)
    table, volleys = overview(scene)
    return Forecast(
        _(
            "Nobody joins or concedes, and every ship fires everything at the costliest enemy until the "
            "end (S14), whatever orders are sealed."
        ),
        [*notes, *_figures(battle, prospects), *table],
        outcomes=prospects.outcomes,
        trials=prospects.trials,
        facts=_facts(prospects) | {"volleys": volleys},
    )


def _ended(scene: BattleScene) -> Prospects:
    battle, purses = scene.state, Payments(scene.state, scene.options)
    destroyed = np.array([[ship.status == "destroyed"] for ship in battle.ships.values()])
    verdict = np.array([battle.sides.index(battle.winner) if battle.winner else DRAW])
    credits, insurance = (
        {
            player: Estimate(paid.get(player, 0) if battle.status == "validated" else amount)
            for player, amount in zip(battle.players, due[:, 0].tolist(), strict=True)
        }
        for paid, due in (
            (battle.credits, purses.credits(destroyed, verdict, np.array([battle.ending == "ion"]))),
            (battle.insurance, purses.insurance(destroyed)),
        )
    )
    return Prospects(
        settled(battle.sides, *filter(None, [battle.winner])),
        {name: Estimate(float(ship.status != "destroyed")) for name, ship in battle.ships.items()},
        {battle.round: 1.0},
        Estimate(battle.round),
        credits,
        insurance,
        None,
    )


def _facts(prospects: Prospects) -> dict[str, Any]:
    return {
        "survival": prospects.survival,
        "rounds": prospects.rounds,
        "last_round": prospects.last_round,
        "credits": prospects.credits,
        "insurance": prospects.insurance,
    }


def _figures(battle: Battle, prospects: Prospects) -> Iterator[Chart | Block]:
    for side in battle.sides:
        if ships := battle.flying(side):
            bars = [(ship.name, prospects.survival[ship.name]) for ship in ships]
            yield Chart(_("Ships of {side} that survive", side=side), bars, rule="S13")
    yield Chart(
        _("The round in which it ends"),
        histogram(prospects.rounds),
        spread=True,
        note=_("On average, round {round}.", round=prospects.last_round.wording()),
        rule="S15",
    )
    yield Grid(
        [_("Player"), _("Expected credits"), _("Expected insurance")],
        [
            [player, prospects.credits[player].wording(), prospects.insurance[player].wording()]
            for player in battle.players
        ],
        "S16",
    )
