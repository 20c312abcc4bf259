"""K12: what a question allows, and the reading of its answer."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor

from vexil.kernel import Invalid, Phrase, Refusal, _, name_key, spelling, suggest

from ..formulas.limits import LARGEST_NUMBER
from ..formulas.parser import names_in
from ..formulas.tree import Exact
from ..formulas.values import Scope, Value, as_text, distinct, key_of, rounded_down
from ..setup.book import REPORT
from ..setup.campaign_rules import Question
from ..setup.fields import number_in, scalar
from ..setup.limits import MOST_UNITS
from ..setup.literals import blank_of, check_within, read_flag, read_number, read_text
from ..state import Force, Unit, full_name
from ..wording import fighting, label_of, labelled
from .world import UnitNames, World

_MOST_LISTED = 12


def is_blank(given: object) -> bool:
    return given is None or given in ("", [], {})


def once_key(value: Value) -> str:
    """How a tally remembers an answer to a `once` question."""
    return f"{type(value).__name__} {value.first_name if isinstance(value, Force) else key_of(value)}"


def names_used(question: Question) -> frozenset[str]:
    formulas = (question.from_, question.least, question.most, question.when, question.per)
    return frozenset(name for written in formulas if written is not None for name in names_in(written))


def by_question(given: Mapping[str, object], asks: Collection[str], rule: str) -> dict[str, object]:
    """The answers under their questions' own names."""
    answers: dict[str, object] = {}
    for typed, answer in given.items():
        name = typed if typed in asks else spelling(typed, asks)
        if name is None:
            raise Refusal(
                rule, suggest(_("There is no question “{name}”.", name=typed[:60]), typed, asks), typed
            )
        if name in answers:
            raise Refusal(rule, _("“{name}” is listed twice.", name=name), typed)
        answers[name] = answer
    return answers


@dataclass
class Asked:
    """A question as it is put to a force, or to the referee, with the earlier answers in `scope`."""

    world: World
    name: str
    question: Question
    scope: Scope
    force: Force | None
    # What has been named to `once` questions.
    named: Collection[str] = ()
    rule: str = "K12"
    # The unit that it is asked for, in a question for each unit.
    about: str | None = None
    # The units that would be `allowed`, if they were in no battle.
    away: Sequence[Unit] = ()

    @property
    def label(self) -> str:
        return ", ".join(filter(None, [label_of(self.name, self.question), self.about]))

    @property
    def skipped(self) -> bool:
        return self.question.when is not None and not self.world.value(self.question.when, self.scope)

    @property
    def required(self) -> bool:
        """Whether an action's question must be answered."""
        question = self.question
        if question.required or question.optional:
            return question.required
        return question.type != "flag" and (not question.takes_many or self.least > 0)

    @cached_property
    def least(self) -> Exact:
        """The least that the answer may be: a number, or how many are chosen."""
        if self.question.least is not None:
            least: Exact = self.world.value(self.question.least, self.scope) or 0
            return max(least, -LARGEST_NUMBER)
        listed = self.question.choices or self.question.from_ is not None
        return -LARGEST_NUMBER if listed and not self.question.takes_many else 0

    @cached_property
    def most(self) -> Exact:
        most = self.question.most
        # A report is not held to a bound that is hidden from its writer.
        if most is None or (REPORT in self.scope and not self.world.knows(most, self.scope)):
            return MOST_UNITS if self.question.takes_many else LARGEST_NUMBER
        return min(self.world.value(most, self.scope) or 0, LARGEST_NUMBER)

    @cached_property
    def allowed(self) -> list[Value] | None:
        """What may be chosen, `once` aside. None if the answer is typed freely."""
        question = self.question
        choices: list[Value] = [
            number_in(each) if question.base == "number" else each for each in question.choices
        ]
        if question.from_ is None:
            items = choices or self._usual()
        else:
            items = self.world.value(question.from_, self.scope) or []
            if choices:
                keys = set(map(key_of, choices))
                items = [item for item in items if key_of(item) in keys]
        if items is None:
            return None
        if question.kind:
            kinds = set(map(name_key, question.kind))
            held = self.world.book.kind_attribute(question)
            items = [item for item in items if key_of(self.world.attribute(item, held, {})) in kinds]
        if question.base == "unit" and self.rule == "K12":
            # K20: no action names a unit while it fights.
            self.away = [unit for unit in items if unit.battle]
            items = [unit for unit in items if not unit.battle]
        if question.base == "number" and not question.takes_many:
            items = [item for item in items if self.least <= item <= self.most]
        return distinct(item for item in items if item != "")

    def _usual(self) -> list[Value] | None:
        match self.question.base:
            case "unit" if self.force:
                return list(self.world.value_of(self.force, "units") or [])
            case "force" | "unit" | "place":
                return list(self.world.value(f"{self.question.base}s", {}) or [])
            case "row":
                return self.world.rows(self.world.book.answer_type(self.question).of or "")
        return None

    @property
    def choices(self) -> list[Value] | None:
        """What may be chosen now."""
        if self.allowed is None or not self.question.once:
            return self.allowed
        return [item for item in self.allowed if self._is_left(item)]

    def _is_left(self, value: Value) -> bool:
        return not self.question.once or once_key(value) not in self.named

    @property
    def unanswerable(self) -> bool:
        """Whether it must be answered, and has nothing to choose."""
        if self.skipped or not self.required:
            return False
        if (choices := self.choices) is not None:
            return len(choices) < (max(ceil(self.least), 1) if self.question.takes_many else 1)
        return self.least > rounded_down(self.most, self.question.decimals)

    def blank(self) -> Value:
        return blank_of(self.question.base, many=self.question.takes_many)

    def answer(self, given: object, *, required: bool) -> Value:
        """The value of a typed answer, or a `Refusal` that starts with the question's label."""
        try:
            return self._answer(given, required)
        except Invalid as invalid:
            raise self.refusal(invalid.message) from None
        except Refusal as refusal:
            raise self.refusal(refusal.message) from None

    def refusal(self, cause: Phrase) -> Refusal:
        return Refusal(self.rule, labelled(self.label, cause))

    def _answer(self, given: object, required: bool) -> Value:
        if self.skipped:
            if not is_blank(given):
                raise Invalid(_("This is not asked here, so leave it blank."))
            return self.blank()
        if is_blank(given):
            # Ticking no box answers a question that takes none or more.
            if required and not (given == [] and self.question.takes_many and self.least <= 0):
                raise Invalid(_("An answer is needed."))
            return self.blank()
        if not self.question.takes_many:
            return self._one(given)
        items = given if isinstance(given, list) else [given]
        if len(items) > self.most:
            raise Invalid(_("Choose at most {most}.", most=max(floor(self.most), 0)))
        chosen = [self._one(item) for item in items]
        if len(distinct(chosen)) < len(chosen):
            raise Invalid(_("Each may be chosen only once."))
        if len(chosen) < self.least:
            raise Invalid(_("Choose at least {least}.", least=ceil(self.least)))
        return chosen

    def _one(self, given: object) -> Value:
        if not (typed := scalar(given)):
            raise Invalid(_("An answer is needed."))
        value: Value = typed
        if self.question.base == "flag":
            return read_flag(typed, self.rule)
        if self.question.base == "number":
            value = read_number(typed, self.rule)
        if self.allowed is not None:
            value = self._among(self.allowed, value)
        elif self.question.base == "text":
            value = read_text(typed, [], self.rule)
        else:
            if rounded_down(value, self.question.decimals) != value:
                raise Invalid(_("“{value}” has too many decimals.", value=typed))
            bounds = (0, LARGEST_NUMBER) if self.question.takes_many else (self.least, self.most)
            check_within(value, *bounds, self.rule)
        if not self._is_left(value):
            raise Invalid(_("Already named in this phase: {name}.", name=as_text(value)))
        return value

    @cached_property
    def _unit_names(self) -> UnitNames:
        return UnitNames(self.allowed or [])

    @cached_property
    def _by_name(self) -> dict[object, Value]:
        return {key_of(getattr(item, "name", item)): item for item in self.allowed or ()}

    def _among(self, allowed: list[Value], typed: Value) -> Value:
        if self.question.base == "unit":
            if not self._unit_names.called(typed) and (away := UnitNames(self.away).called(typed)):
                raise Invalid(fighting(away[0]))
            # A namesake that `once` rules out leaves no doubt.
            left = [unit for unit in self._unit_names.called(typed) if self._is_left(unit)]
            return left[0] if len(left) == 1 else one_unit(self._unit_names, typed, allowed)
        if key_of(typed) not in self._by_name:
            raise Invalid(not_allowed(as_text(typed), allowed))
        return self._by_name[key_of(typed)]


def one_unit(names: UnitNames, typed: str, allowed: list[Unit]) -> Unit:
    alike = names.called(typed)
    if len(alike) > 1:
        full = list(map(full_name, alike[:_MOST_LISTED]))
        raise Invalid(_("“{name}” could mean several. Write one of: {names}.", name=typed, names=full))
    if not alike:
        raise Invalid(not_allowed(typed, allowed))
    return alike[0]


def not_allowed(typed: str, allowed: list[Value]) -> Phrase:
    names = list(map(as_text, allowed))
    if 0 < len(names) <= _MOST_LISTED:
        return _("“{value}” is not one of: {allowed}.", value=typed[:60], allowed=names)
    return suggest(_("“{value}” cannot be chosen here.", value=typed[:60]), typed, names)
