"""Runs an action, a table, a routine, a phase's steps or a battle's on the sample campaign."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from vexil.kernel import Block, Event, Line, Phrase, Refusal, Rehearsal, RuleSet, Wording, _, parse

from ...events.base import Cause
from ...formulas.parser import quoted
from ...formulas.values import Scope
from ...rules.acting import Choose
from ...rules.actions import Attempt, offered
from ...rules.challenging import stakes
from ...rules.changes import close_offer, new_battle
from ...rules.flow import carry_out
from ...rules.opening import open_campaign
from ...rules.run import Facts, Run
from ...rules.steps import run_part, take_action
from ...rules.world import World
from ...setup.checking.formulas import Where
from ...setup.fields import number_in
from ...setup.models import Opening
from ...setup.samples import two_sample_forces
from ...setup.steps import Step
from ...state import Campaign, Force, Offer
from ...wording import label_of, labelled, word
from .earlier_battles import EarlierBattle, earlier_battles
from .fields import Fieldset, Given, PickedDice, Throw, answer_to, as_number, checked
from .sample import Difference, differences, position_of, set_values
from .sample_battle import names_in_hand, open_battle, plain_report, report_on
from .sound_rules import WAITING_PHASE, SoundRules, sound_rules

_MOST_OFFERS = 12
_MOST_LINES = 300


@dataclass
class Trial:
    """The form as it now stands, and what its answers lead to."""

    sample: list[Fieldset] = field(default_factory=list)
    questions: list[Fieldset] = field(default_factory=list)
    earlier: Fieldset = field(default_factory=lambda: Fieldset(_("Earlier battles")))
    throws: list[Throw] = field(default_factory=list)
    offers: list[Fieldset] = field(default_factory=list)
    story: list[Block] = field(default_factory=list)
    changes: list[Difference] = field(default_factory=list)
    # Why a game would refuse these answers.
    refusal: Phrase | None = None
    # Why a game would not let the two forces meet.
    objection: Phrase | None = None
    # The mistake in the rules that keeps the subject from running, and those that do not.
    mistake: tuple[Where, Phrase] | None = None
    set_aside: list[tuple[Where, Phrase]] = field(default_factory=list)


def try_out(
    ruleset: RuleSet, rules: dict[str, Any], subject: Where, given: Given, words: Mapping[str, str]
) -> Trial:
    """Runs a trial. The same form always gives the same one: its `seed` decides the dice not picked."""
    trial = Trial()
    try:
        sound = sound_rules(rules, subject)
        trial.set_aside = [(each.place, each.message) for each in sound.set_aside]
        _Trying(ruleset, trial, sound, subject, given, words).run()
    except Refusal as mistake:
        trial.mistake = mistake.place, mistake.message
    trial.sample = [each for each in trial.sample if each.fields]
    trial.questions = [each for each in trial.questions if each.fields]
    return trial


class _Trying:
    def __init__(
        self,
        ruleset: RuleSet,
        trial: Trial,
        sound: SoundRules,
        subject: Where,
        given: Given,
        words: Mapping[str, str],
    ) -> None:
        self._trial, self._subject, self._given, self._words = trial, subject, given, words
        self._rules, self._hand = sound.rules, sound.hand
        self._rehearsal = Rehearsal(ruleset, Random(0), self._tell)
        self._campaign: Campaign = self._rehearsal.state
        self._telling = False

    def _tell(self, event: Event) -> None:
        story = self._trial.story
        if self._telling and len(story) <= _MOST_LINES:
            story += event.report() if len(story) < _MOST_LINES else [Line("…")]

    def run(self) -> None:
        waiting = self._rules.as_file() | {"phases": [WAITING_PHASE]}
        trial, rehearsal = self._trial, self._rehearsal
        earlier = earlier_battles(self._rules, trial.earlier, self._given, self._words)
        sample = two_sample_forces(self._rules, self._words)
        # Rules on whom to meet often give way when there are only two forces.
        if earlier:
            third = self._words["third"]
            sample["forces"].append({"name": third, "player": third})
        setup = parse(Opening, {"rules": waiting} | sample, "K1")
        rehearsal.record(open_campaign(setup, rehearsal.desk()))
        run = Run(rehearsal.desk())
        rehearsal.record(run.record(self._set_the_stage(run)))
        if any(each.mistake for fieldset in trial.sample for each in fieldset.fields):
            trial.refusal = _("One of the sample's values cannot be read.")
            return
        if self._campaign.stage == "ended":
            trial.refusal = _("The campaign ends as soon as it opens.")
            return
        try:
            for battle in earlier:
                self._fight(battle)
        except Refusal as refusal:
            trial.refusal = labelled(trial.earlier.title, refusal.message)
            return
        if self._subject == ("battles",):
            group, object_to = self._fieldset(self._words["first"]), partial(setattr, trial, "objection")
            desk = rehearsal.desk()
            rehearsal.record(carry_out(desk, lambda run: open_battle(run, group, self._given, object_to)))
        before = position_of(self._campaign)
        dice = PickedDice(self._given, next(iter(self._given.get("seed", ())), ""))
        rehearsal.throw, trial.throws, self._telling = dice.throw, dice.throws, True
        try:
            self._run_subject()
            for number in range(_MOST_OFFERS):
                if force := next((each for each in self._campaign.forces.values() if each.offers), None):
                    self._answer_offer(force, f"offer{number}")
        except Refusal as refusal:
            trial.refusal = refusal.message
        after = position_of(self._campaign)
        trial.changes = list(islice(differences(self._rules, before, after), _MOST_LINES))

    def _fight(self, battle: EarlierBattle) -> None:
        """With all that follows a battle, but untold, and with no choice left open."""
        rehearsal, forces = self._rehearsal, [self._campaign.forces[name] for name in battle.forces]

        def opened(run: Run) -> Facts:
            has_stake = self._rules.battles.stake is not None
            place = next(iter(stakes(run.world, forces[0], forces[1:])), None) if has_stake else None
            yield new_battle(run, forces, place, arranged=True)

        rehearsal.record(carry_out(rehearsal.desk(), opened))
        rehearsal.give(plain_report(World(self._campaign), battle.result))
        if self._campaign.stage == "ended":
            raise Refusal("K14", _("The campaign would be over."))
        run = Run(rehearsal.desk())
        rehearsal.record(run.record(self._drop_offers(run)))

    def _drop_offers(self, run: Run) -> Facts:
        for force in self._campaign.forces.values():
            while force.offers:
                yield close_offer(run.world, force, 0, "dropped")

    def _set_the_stage(self, run: Run) -> Facts:
        """The values, the round and the phase, with no offer left from the opening."""
        yield from self._drop_offers(run)
        yield from set_values(run, self._given, self._trial.sample, with_places=self._subject != ("battles",))
        round = self._trial.sample[0].ask(self._given, "round", word(self._rules, "round"), ["1"])
        round.is_number = True
        if isinstance(number := number_in(round.value), int):
            self._campaign.round = number
        else:
            round.mistake = _("A number is wanted, not “{value}”.", value=round.value[:60])
        self._campaign.phase_name = self._phase_name()

    def _phase_name(self) -> str:
        """The name of the first phase in which a game would come to the subject."""
        phases = self._rules.phases
        match self._subject:
            case ("phases", int(index)):
                return phases[index].name
            case ("actions", name):
                return next((each for each in phases if name in each.actions), phases[0]).name
        return next((each for each in phases if each.battles), phases[0]).name

    def _fieldset(self, title: Wording) -> Fieldset:
        self._trial.questions.append(fieldset := Fieldset(title))
        return fieldset

    def _run_subject(self) -> None:
        match self._subject:
            case ("battles",):
                first = self._trial.questions[0]
                self._rehearsal.give(report_on(World(self._campaign), first, self._given, self._fieldset))
            case ("phases", int(index)):
                phase = self._rules.phases[index]
                for steps in (phase.first, phase.last):
                    self._run_steps(Cause("phase", phase.name), steps, {})
            case (str(section), str(name)):
                label = label_of(name, getattr(self._rules, section)[name])
                fieldset, world = self._fieldset(label), World(self._campaign)
                scope = names_in_hand(world, self._hand, fieldset, self._given)
                if section == "actions":
                    self._act(Attempt(world, name, scope.pop("force", None), scope), fieldset)
                else:
                    step = Step(run=name) if section == "routines" else self._reading(name, fieldset)
                    self._run_steps(Cause("action", self._words["trial"]), [step], scope)

    def _run_steps(self, cause: Cause, steps: Sequence[Step], scope: Scope) -> None:
        if self._campaign.stage != "ended":
            desk = self._rehearsal.desk()
            self._rehearsal.record(carry_out(desk, lambda run: run_part(run, cause, steps, scope)))

    def _reading(self, table: str, fieldset: Fieldset) -> Step:
        """The step that reads a table: at its die, or else where the organiser says."""
        if self._rules.tables[table].die is not None:
            return Step(table=table)
        index = self._campaign.book.tables[table]
        words = None if index.ranges else {each: each for each in index.words}
        usual = f"{index.ranges[0][0]:.0f}" if index.ranges else index.words[0]
        at = fieldset.ask(self._given, "at", _("Look up"), [usual], words)
        at.is_number = not index.words
        if at.is_number and number_in(as_number(at)) is None:
            raise Refusal("K6", _("A number is wanted, not “{value}”.", value=at.value[:60]))
        return Step(table=table, at=quoted(as_number(at)[:100]))

    def _answers(self, attempt: Attempt, fieldset: Fieldset, prefix: str) -> dict[str, object]:
        answers: Scope = {}
        typed = {}
        for name in attempt.action.asks:
            asked = attempt.asked(name, attempt.scope | answers)
            if asked.unanswerable:
                raise asked.refusal(_("There is nothing to choose."))
            typed[name] = answer_to(asked, fieldset, self._given, f"{prefix}.{name}", required=asked.required)
            answers[name] = checked(asked, typed[name], fieldset, required=asked.required)
        return typed

    def _act(self, attempt: Attempt, fieldset: Fieldset) -> None:
        deed = attempt.read(self._answers(attempt, fieldset, "answer"))
        # In a game, an offer is what keeps other names in hand for an action.
        offer = Offer([attempt.name], {name: attempt.world.pack(each) for name, each in attempt.kept.items()})
        desk = self._rehearsal.desk()
        self._rehearsal.record(carry_out(desk, lambda run: take_action(run, attempt, deed, offer)))

    def _answer_offer(self, force: Force, prefix: str) -> None:
        world = World(self._campaign)
        attempts = {
            each.name: each for each in offered(world, force, force.offers[0]) if not each.why_closed()
        }
        labels = {name: attempt.label for name, attempt in attempts.items()}
        self._trial.offers.append(fieldset := Fieldset(labelled(force.name, _("a choice that follows"))))
        action = fieldset.ask(self._given, prefix, _("Action"), list(labels)[:1], labels).value
        answers = self._answers(attempts[action], fieldset, f"{prefix}.{action}")
        self._rehearsal.give(parse(Choose, {"force": force.name, "action": action, "with": answers}, "K12"))
