"""Events about characters: their attitudes, what they do and what befalls them."""

from __future__ import annotations

from vexil.kernel import Dice, Event, Line, Quote, Report, Roll, Wording, _

from ..setup.feats import FEATS, Attitude, Outcome, TacticsResult
from ..setup.models import signed
from ..state import Battle, Deed, Trial
from ..wording import ATTITUDES, OUTCOMES, REASONS, TACTICS_RESULTS, task


class AttitudeTaken(Event):
    event = "attitude_taken"
    character: str
    attitude: Attitude

    def apply(self, battle: Battle) -> None:
        battle.characters[self.character].part.attitude = self.attitude

    def report(self) -> Report:
        text = _(
            "Attitude of {character}: {attitude}.",
            character=self.character,
            attitude=ATTITUDES[self.attitude],
        )
        yield Line(text, "M11")


class TacticsGiven(Event):
    event = "tactics_given"
    character: str
    unit: str
    result: TacticsResult
    bonus: int

    def apply(self, battle: Battle) -> None:
        battle.characters[self.character].part.tactics = self.result

    def report(self) -> Report:
        text = _(
            "Tactics of {character}: {result}, for {bonus} to the strike of {unit}.",
            character=self.character,
            result=TACTICS_RESULTS[self.result],
            bonus=signed(self.bonus),
            unit=self.unit,
        )
        yield Line(text, "M7")


class TrialBegan(Event):
    """An event or an action begins for a character. The game master's own event has `text` and no `feat`."""

    event = "trial_began"
    character: str
    feat: str | None
    text: str | None = None
    is_action: bool = False
    enemy: str | None = None
    draw: Roll | None = None
    # The roll for the number of foes or shots, and that number.
    roll: Roll | None = None
    count: int | None = None

    def apply(self, battle: Battle) -> None:
        trial = Trial(self.feat, self.text, self.is_action, self.count, self.enemy)
        battle.characters[self.character].part.trials.append(trial)

    def report(self) -> Report:
        if self.feat is None:
            yield Line(_("Something befalls {character}.", character=self.character), "M11")
            yield Quote(self.text or "")
            return
        feat = FEATS[self.feat]
        label: Wording = feat.label
        if self.draw:
            label = _(
                "{event} (drawn on a d{sides}: {dice})",
                event=label,
                sides=self.draw.sides,
                dice=Dice(self.draw),
            )
        count: object = self.roll and Dice(self.roll)
        if self.roll and self.count != self.roll.total:
            count = _(
                "{dice} + {plus} = {count}",
                dice=count,
                plus=(self.count or 0) - self.roll.total,
                count=self.count,
            )
        slots = {"character": self.character, "feat": label, "task": task(self.feat, count)}
        if self.is_action:
            yield Line(_("Action of {character}: {feat}. {task}", **slots), "M12")
        else:
            yield Line(_("Event for {character}: {feat}. {task}", **slots), "M11")


class StoodBy(Event):
    event = "stood_by"
    character: str

    def apply(self, battle: Battle) -> None:
        battle.characters[self.character].part.stands_by = True

    def report(self) -> Report:
        yield Line(_("{character} takes no action.", character=self.character), "M12", "quiet")


class TrialEnded(Event):
    event = "trial_ended"
    character: str
    # Its place among the character's trials of this hour.
    place: int
    feat: str | None
    outcome: Outcome

    def apply(self, battle: Battle) -> None:
        character = battle.characters[self.character]
        trial = character.part.trials[self.place]
        trial.outcome = self.outcome
        if self.feat and self.outcome == "success":
            character.deeds.setdefault(self.feat, Deed(battle.when, trial.enemy))

    def report(self) -> Report:
        text = _(
            "{outcome} for {character}: {feat}.",
            outcome=OUTCOMES[self.outcome],
            character=self.character,
            feat=FEATS[self.feat].label if self.feat else _("the game master's event"),
        )
        yield Line(text, "M11", "strong")


class LossesSwayed(Event):
    """A character's action multiplies a unit's losses, in this hour or the next."""

    event = "losses_swayed"
    unit: str
    feat: str
    factor: float
    next_turn: bool

    def apply(self, battle: Battle) -> None:
        factors = battle.hour.next_factors if self.next_turn else battle.hour.factors
        factors[self.unit] = factors.get(self.unit, {}) | {self.feat: self.factor}

    def report(self) -> Report:
        slots = {"unit": self.unit, "factor": self.factor, "reason": REASONS[self.feat]}
        if self.next_turn:
            yield Line(
                _("Losses of {unit} next hour, unless night falls: ×{factor} ({reason}).", **slots), "M12"
            )
        else:
            yield Line(_("Losses of {unit} this hour: ×{factor} ({reason}).", **slots), "M12")


class LeaderLost(Event):
    event = "leader_lost"
    unit: str
    leader: str

    def apply(self, battle: Battle) -> None:
        unit = battle.units[self.unit]
        unit.leader = unit.led_by = None

    def report(self) -> Report:
        yield Line(_("{leader} leads {unit} no more.", leader=self.leader, unit=self.unit), "M11")


class CharacterFled(Event):
    event = "character_fled"
    character: str

    def apply(self, battle: Battle) -> None:
        battle.characters[self.character].fled = True

    def report(self) -> Report:
        yield Line(_("{character} is gone from the field.", character=self.character), "M12")
