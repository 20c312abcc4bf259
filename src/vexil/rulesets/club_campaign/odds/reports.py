"""K14: a random report of a battle, which each side is as likely to win as another."""

from __future__ import annotations

from contextlib import suppress
from random import Random

from vexil.kernel import Refusal

from ..formulas.values import distinct, items_of
from ..rules.questions import Asked, once_key
from ..rules.results import question_scope, read_sides
from ..rules.world import World
from ..state import Battle, Unit, full_name
from .answers import USUAL_SPREAD, NoAnswer, numbers_in, random_answer, spread_for, typed

Sides = dict[str, dict[str, object]]
_MOST_TRIES = 300
# After so many reports that the other side wins, the rules are taken to allow no other.
_MOST_TRIES_FOR_A_WINNER = 20


def random_report(world: World, battle: Battle, rng: Random) -> Sides:
    """A random report of a battle. Raises the last `Refusal` if no answers that it tries pass the checks."""
    rules, teams = world.book.rules.battles, world.teams(battle)
    if rules.result is None and not rules.checks and not any(each.required for each in rules.asks.values()):
        return _draft(world, battle, teams, rng, USUAL_SPREAD)
    sides, winner = _passing(world, battle, teams, rng)
    if rules.result is None or winner is None:
        return sides
    # Answers may favour a side, as a score limited by its units does, so a lot says who wins.
    favoured = rng.choice(teams)[0]
    for _try in range(_MOST_TRIES_FOR_A_WINNER if winner != favoured else 0):
        with suppress(Refusal):
            other, winner = _passing(world, battle, teams, rng)
            if winner == favoured:
                return other
    return sides


def _passing(world: World, battle: Battle, teams: list[list[str]], rng: Random) -> tuple[Sides, str | None]:
    """A report that the rules take, and the first force of the side with the best result, if one has."""
    rules, spread, tries = world.book.rules.battles, USUAL_SPREAD, 0
    while True:
        try:
            sides = _draft(world, battle, teams, rng, spread)
            read = read_sides(world, battle, sides)
            break
        except Refusal:
            if (tries := tries + 1) == _MOST_TRIES:
                raise
            world.renew()
            spread = spread_for(numbers_in(check.that for check in rules.checks), rng)
    ranks = {name: rank for rank, name in enumerate(rules.result_names)}
    results = sorted(
        (ranks.get(result := read[team[0]].result or "", len(ranks)), result, team[0]) for team in teams
    )
    return sides, results[0][2] if results[0][:2] != results[1][:2] else None


def _draft(world: World, battle: Battle, teams: list[list[str]], rng: Random, spread: int) -> Sides:
    rules = world.book.rules.battles
    sides = _Answering(world, battle, rng, spread).sides() if rules.asks else {}
    if rules.result is None:
        # A pair of different results can fall either way, so it counts twice.
        pairs = [pair for pair in rules.results.items() for _way in set(pair)]
        (own, others), favoured = rng.choice(pairs), rng.choice(teams)
        for team in teams:
            sides.setdefault(team[0], {})["result"] = own if team is favoured else others
    return sides


class _Answering:
    """Each force's answers to the report's questions."""

    def __init__(self, world: World, battle: Battle, rng: Random, spread: int) -> None:
        self._world, self._rng, self._spread = world, rng, spread
        self._forces = {name: world.campaign.forces[name] for name in battle.forces}
        self._scopes = {name: question_scope(world, battle, name) for name in battle.forces}
        self._named = {name: set(force.tally.named) for name, force in self._forces.items()}

    def sides(self) -> Sides:
        sides: Sides = {force: {} for force in self._forces}
        for name, question in self._world.book.rules.battles.asks.items():
            answering = [self._rng.choice(list(sides))] if question.shared else sides
            for force in answering:
                if question.per is None:
                    sides[force][name] = self._answer(force, name, None)
                    continue
                units = distinct(self._world.value(question.per, self._scopes[force]) or [])
                sides[force][name] = {full_name(unit): self._answer(force, name, unit) for unit in units}
        return sides

    def _answer(self, force: str, name: str, unit: Unit | None) -> object:
        question = self._world.book.rules.battles.asks[name]
        scope = self._scopes[force] | ({"unit": unit} if unit else {})
        asked = Asked(self._world, name, question, scope, self._forces[force], self._named[force], "K14")
        try:
            answer = random_answer(asked, self._rng, required=question.required, spread=self._spread)
        except NoAnswer:
            # The rules' own reading words the refusal.
            answer = None
        if question.once:
            self._named[force].update(map(once_key, items_of(answer)))
        if unit is None:
            for each in self._forces if question.shared else [force]:
                self._scopes[each][name] = asked.blank() if answer is None else answer
        return typed(answer)
