"""K20 and K21: what a battle's own game tells the campaign, in an order that the clock gives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from vexil.kernel import CLOCK, BattleNews, Refusal, _, fought_as

from ..events.base import Fact
from ..events.changes import TaskSet
from ..events.games import GameReported, GameRewound, LeftToPlayers, Reinforced, Reinforcement
from ..setup.game_terms import game_results, in_the_clubs_words
from ..state import Battle, CampaignDesk, CampaignScene, Side, Stored
from .checks import battle_numbered
from .fielding import is_a_game
from .flow import carry_out
from .reporting import settle_battle
from .results import worked_out_result
from .run import Facts, Run
from .world import World


class News(BattleNews):
    do = "news"
    rule = "K21"
    summary = _("The clock tells the campaign what has happened in a battle's own game.")
    # A game may be rewound after the campaign's end.
    after_end = True

    def _battle(self, scene: CampaignScene) -> Battle:
        if not (self.battle.isascii() and self.battle.isdecimal() and len(self.battle) < 10):
            raise Refusal("unknown", _("There is no battle {number}.", number=self.battle[:20]), "battle")
        return battle_numbered(scene, int(self.battle))

    def check_legal(self, scene: CampaignScene) -> None:
        if scene.seat != CLOCK:
            raise Refusal("seat", _("Only a battle's own game can give this order."), "by")
        campaign, battle = scene.state, self._battle(scene)
        if not (
            campaign.receipts.get(battle.number) if self.what == "rewound" else is_a_game(campaign, battle)
        ):
            raise Refusal("K21", _("This battle is not waiting for such news."), "battle")

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        desk.stale_only_if("battle", self.battle)
        return carry_out(desk, self._hear)

    def _hear(self, run: Run) -> Facts:
        battle = self._battle(run.desk)
        match self.what:
            case "joined":
                yield self._reinforced(run.world, battle)
            case "fought":
                sides = self._sides(run.world, battle)
                yield GameReported(battle=battle.number, receipt=self.receipt or "?")
                yield from settle_battle(run, battle.number, sides)
            case "rewound":
                yield GameRewound(battle=battle.number)
                if run.campaign.stage != "ended":
                    yield TaskSet(text=None, battle=battle.number, **run.told())
            case "by-hand":
                yield LeftToPlayers(battle=battle.number)

    def _reinforced(self, world: World, battle: Battle) -> Reinforced:
        """The event for the units that joined the game. One that is not free to come is left out."""
        joined: dict[str, Reinforcement] = {}
        for each in self.joined:
            unit = world.campaign.units.get(each.unit)
            is_free = unit and (unit.id in battle.joined or (unit.active and unit.battle is None))
            if unit and is_free and each.side in battle.camps.values():
                joined[unit.id] = Reinforcement(world.ref(unit), each.side)
        arrivals = [each.unit for id, each in joined.items() if id not in battle.joined]
        return Reinforced(battle=battle.number, joined=list(joined.values()), arrivals=arrivals)

    def _sides(self, world: World, battle: Battle) -> dict[str, Side]:
        """Each force's side of the report.

        An ally that brought nothing has its side's result, and no answers.
        """
        campaign, rules = world.campaign, world.book.rules.battles
        words, sides = game_results(rules.results), {}
        by_key = {campaign.forces[name].first_name: name for name in battle.forces}
        reports = {by_key[key]: each for key, each in self.parties.items() if key in by_key}
        results = {battle.camps[name]: each.result for name, each in reports.items()}
        for name in battle.forces:
            result = words.get(results.get(battle.camps[name], "draw"))
            side = sides[name] = Side(campaign.forces[name].team, result)
            if report := reports.get(name):
                side.answers = _kept(world, report.answers)
                for id in (battle.fielded or {}).get(name, ()):
                    for question, answer in _kept(world, report.units.get(id, {})).items():
                        side.per_unit.setdefault(question, []).append(
                            (world.pack(campaign.units[id]), answer)
                        )
        if rules.result is not None:
            answered = replace(
                battle, sides={name: replace(side, result=None) for name, side in sides.items()}
            )
            for team in world.teams(answered):
                for name in team:
                    sides[name].result = worked_out_result(world, answered, team[0])
        return sides


def _kept(world: World, answers: Mapping[str, bool | int | str]) -> dict[str, Stored]:
    """The game's answers that are not blank, in the club's words."""
    rules = world.book.rules.battles
    game, kept = fought_as(rules.played_as or ""), {}
    for term in game.gives if game else ():
        if answer := answers.get(term.name):
            choices = rules.asks[term.name].choices
            kept[term.name] = in_the_clubs_words(answer, choices, term) if isinstance(answer, str) else answer
    return kept
