"""K14: reads what a report says of each side. Nothing here changes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from vexil.kernel import Invalid, Refusal, _, spelling

from ..formulas.values import Scope, Value, distinct, items_of, key_of
from ..setup.book import REPORT
from ..setup.campaign_rules import Battles
from ..setup.fields import scalar
from ..setup.literals import read_text
from ..state import Battle, Side, Unit
from ..wording import label_of, labelled
from .actions import unmet
from .questions import Asked, by_question, is_blank, once_key, one_unit
from .world import Fought, UnitNames, World

Given = Mapping[str, Mapping[str, object]]


def battle_scope(world: World, battle: Battle, force: str) -> Scope:
    """The names that a battle's result, checks, briefing and steps see."""
    fought = Fought(battle, force)
    return {"force": world.campaign.forces[force], "battle": fought, REPORT: fought}


def question_scope(world: World, battle: Battle, force: str) -> Scope:
    """The names that a report's questions see, before any answer."""
    return {
        "force": world.campaign.forces[force],
        "opponent": world.opponents(battle, force)[0],
        "place": world.campaign.places.get(battle.place or ""),
        "battle": Fought(battle, force),
        REPORT: Fought(battle, force),
    }


def briefing(world: World, battle: Battle, force: str) -> list[str]:
    """The texts of `battles.briefing`, as this force reads them."""
    scope = battle_scope(world, replace(battle, sides={}), force)
    return list(filter(None, (world.text(text, scope) for text in world.book.rules.battles.briefing)))


def briefings(world: World, battle: Battle) -> tuple[list[str], dict[str, list[str]]]:
    """The texts that all of its forces share, and each force's own."""
    texts = {force: briefing(world, battle, force) for force in battle.forces}
    shared = [text for text in texts[battle.forces[0]] if all(text in each for each in texts.values())]
    return shared, {force: [text for text in own if text not in shared] for force, own in texts.items()}


def worked_out_result(world: World, battle: Battle, force: str) -> str | None:
    """A force's result, as `battles.result` works it out from the answers."""
    rules = world.book.rules.battles
    result: str | None = world.value(rules.result or "none", battle_scope(world, battle, force))
    return result and (spelling(result, rules.result_names) or result)


def question_labels(rules: Battles) -> dict[str, str]:
    return {name: label_of(name, question) for name, question in rules.asks.items()}


def read_sides(world: World, battle: Battle, given: Given) -> dict[str, Side]:
    """Checks a report's answers, given by force, and returns its sides.

    A refusal's place starts at the force.
    """
    return _Reading(world, battle, given).sides()


def with_results(world: World, battle: Battle, sides: dict[str, Side]) -> dict[str, Side]:
    """Sides that were read on what a player knows, with any worked-out result redone on the truth."""
    if world.book.rules.battles.result is None:
        return sides
    teams = world.teams(battle)
    results = zip(teams, _worked_out_results(world, replace(battle, sides=sides), teams), strict=True)
    by_force = {force: result for team, result in results for force in team}
    return {force: replace(side, result=by_force[force]) for force, side in sides.items()}


def _worked_out_results(world: World, battle: Battle, teams: list[list[str]]) -> list[str | None]:
    return [worked_out_result(world, battle, team[0]) for team in teams]


class _Reading:
    def __init__(self, world: World, battle: Battle, given: Given) -> None:
        self._world = world
        self._rules = world.book.rules.battles
        self._teams = world.teams(battle)
        self._forces = {name: world.campaign.forces[name] for name in battle.forces}
        self._sides = {name: Side(force.team, None) for name, force in self._forces.items()}
        self._battle = replace(battle, sides=self._sides)
        self._scopes = {name: question_scope(world, self._battle, name) for name in self._forces}
        self._given: dict[str, dict[str, object]] = {}
        for name in self._forces:
            with Refusal.within(name):
                self._given[name] = by_question(given.get(name, {}), ["result", *self._rules.asks], "K14")

    def sides(self) -> dict[str, Side]:
        stated = self._stated_results()
        for name, question in self._rules.asks.items():
            if question.per is not None:
                self._per_unit(name)
            else:
                self._question(name)
        results = stated or _worked_out_results(self._world, self._battle, self._teams)
        for team, result in zip(self._teams, results, strict=True):
            for force in team:
                self._sides[force].result = result
        for force in self._forces:
            scope = battle_scope(self._world, self._battle, force)
            # A player reports the enemy's losses too, and is not held to a number that is hidden from them.
            checks = [each for each in self._rules.checks if self._world.knows(each.that, scope)]
            if refusal := unmet(self._world, checks, scope, "K14"):
                raise refusal.under(force)
        return self._sides

    def _stated_results(self) -> list[str | None]:
        """The result that the report states for each side. Empty if a formula works them out."""
        results = [self._team_result(team) for team in self._teams]
        if self._rules.result is not None:
            return []
        pairs = [*self._rules.results.items(), *((other, one) for one, other in self._rules.results.items())]
        if len(results) == 2 and results.count(None) == 1:
            stated = results[0] or results[1]
            opposite = next(other for one, other in pairs if one == stated)
            results = [result or opposite for result in results]
        if None in results:
            silent = self._teams[results.index(None)][0]
            raise Refusal("K14", labelled(silent, _("Give the result.")), silent, "result")
        # Among more than two sides, only one result for all can be told to be wrong.
        if (len(results) == 2 or len(set(results)) == 1) and (results[0], results[1]) not in pairs:
            raise Refusal("K14", _("These results disagree."), self._teams[1][0], "result")
        return results

    def _team_result(self, team: list[str]) -> str | None:
        result = None
        for force in team:
            if is_blank(typed := self._given[force].get("result")):
                continue
            with Refusal.within(force, "result"):
                if self._rules.result is not None:
                    raise Refusal("K14", _("The rules work the result out, so leave it blank."))
                try:
                    stated = read_text(scalar(typed), self._rules.result_names, "K14")
                except Invalid as invalid:
                    raise Refusal("K14", invalid.message) from None
                if result not in (None, stated):
                    raise Refusal("K14", _("Allies share one result."))
            result = stated
        return result

    def _asked(self, force: str, name: str, unit: Unit | None = None) -> Asked:
        question, own = self._rules.asks[name], self._forces[force]
        if question.once:
            self._world.read.add(("acts", force))
        scope = self._scopes[force] | ({"unit": unit} if unit else {})
        named = {*own.tally.named, *self._sides[force].named}
        return Asked(self._world, name, question, scope, own, named, "K14")

    def _answer(self, force: str, asked: Asked, typed: object, *, required: bool) -> Value:
        try:
            answer = asked.answer(typed, required=required)
        except Refusal as refusal:
            raise Refusal("K14", labelled(force, refusal.message), force, asked.name) from None
        if asked.question.once and not is_blank(typed):
            self._sides[force].named += map(once_key, items_of(answer))
        return answer

    def _question(self, name: str) -> None:
        question = self._rules.asks[name]
        answering = [force for force in self._forces if not is_blank(self._given[force].get(name))]
        required = question.required and not (question.shared and answering)
        if question.shared and any(self._given[force].get(name) == [] for force in self._forces):
            required = False
        answers = {
            force: self._answer(
                force, self._asked(force, name), self._given[force].get(name), required=required
            )
            for force in self._forces
        }
        if question.shared and answering:
            self._check_agreed(
                name, {force: frozenset(map(key_of, items_of(answers[force]))) for force in answering}
            )
            answers = dict.fromkeys(answers, answers[answering[0]])
        for force, answer in answers.items():
            self._scopes[force][name] = answer
            if answer:
                self._sides[force].answers[name] = self._world.pack(answer)

    def _check_agreed(self, name: str, answers: Mapping[str, object]) -> None:
        first, *others = answers
        for force in others:
            if answers[force] != answers[first]:
                cause = _("There is one answer for the whole battle, and these differ.")
                raise self._asked(force, name).refusal(cause).under(force, name)

    def _per_unit(self, name: str) -> None:
        question = self._rules.asks[name]
        answering = [force for force in self._forces if not is_blank(self._given[force].get(name))]
        shared = answering if question.shared else []
        answers = {force: self._units_answers(force, name) for force in shared or self._forces}
        if shared:
            self._check_agreed(
                name, {force: [(unit.id, key_of(each)) for unit, each in answers[force]] for force in shared}
            )
        for force, side in self._sides.items():
            if pairs := answers[shared[0] if shared else force]:
                side.per_unit[name] = [
                    (self._world.pack(unit), self._world.pack(each)) for unit, each in pairs
                ]

    def _units_answers(self, force: str, name: str) -> list[tuple[Unit, Value]]:
        question, given = self._rules.asks[name], self._given[force].get(name) or {}
        units = distinct(self._world.value(question.per or "none", self._scopes[force]) or [])
        names, typed = UnitNames(units), {}
        try:
            if not isinstance(given, dict):
                raise Invalid(_("Give an answer for each unit, under its name."))
            for key, answer in given.items():
                if (unit := one_unit(names, scalar(key), units)).id in typed:
                    raise Invalid(_("“{name}” is listed twice.", name=unit.name))
                typed[unit.id] = answer
        except Invalid as invalid:
            raise self._asked(force, name).refusal(invalid.message).under(force, name) from None
        answers = []
        for unit in units:
            asked = self._asked(force, name, unit)
            asked.about = unit.name
            if answer := self._answer(force, asked, typed.get(unit.id), required=question.required):
                answers.append((unit, answer))
        return answers
