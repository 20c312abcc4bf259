"""Turns a club's questions into a prompt's fields.

A form is filled in all at once, though a question may depend on an earlier answer. Such a question offers
whatever some earlier answer would allow, and the prompt is then `loose`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from math import ceil, floor

from vexil.kernel import Ask, Choice, Flag, Number, Pick, Record, Rows, Subset, Text, Wording, _

from ..formulas.limits import LARGEST_NUMBER
from ..formulas.parser import names_in
from ..formulas.values import Scope, Value, as_text, distinct
from ..rules.questions import Asked, names_used
from ..rules.world import World
from ..setup.campaign_rules import Question
from ..state import Force, Unit, full_name
from ..wording import label_of

# Past this many ways to answer the earlier questions, a later one offers all things of its type.
_MOST_WAYS = 200


def token(value: Value) -> str | int:
    """What an order says to choose this value."""
    if isinstance(value, Unit):
        return full_name(value)
    return value if isinstance(value, int) else as_text(value)


def pick_of(value: Value, own: Force | None = None, hint: Wording | None = None) -> Pick:
    """A value as one choice of a field. A unit of another force than `own` shows its force."""
    foreign = isinstance(value, Unit) and (own is None or value.force != own.name)
    return Pick(token(value), f"{value.name} ({value.force})" if foreign else as_text(value), hint)


class Fields:
    """The fields for some questions, put to one force or to the referee."""

    def __init__(
        self,
        world: World,
        force: Force | None,
        scope: Scope,
        named: Collection[str],
        *,
        unknown: Collection[str] = (),
        of_report: bool = False,
        messages: Collection[str] = (),
    ) -> None:
        """`unknown` are names in `scope` that the same form asks for. `messages` get several lines."""
        self._messages = messages
        self._world, self._force, self._named, self._of_report = world, force, named, of_report
        # One for each way in which the earlier questions may be answered.
        self._scopes = [scope]
        self._unknown = set(unknown)
        self._pending = set(unknown)
        # Some answers that the fields allow may still be refused.
        self.loose = False
        # A question that must be answered has no answer to offer.
        self.dead_end = False
        # Takes a question's name and an answer. Says whether to offer it, and with what hint.
        self.judge: Callable[[str, Value], tuple[bool, Wording | None]] = lambda _name, _value: (True, None)
        # Takes the same, and says what that answer adds to the cost.
        self.surcharge: Callable[[str, Value], Wording | None] = lambda _name, _value: None

    def asks(self, questions: Mapping[str, Question]) -> list[Ask]:
        asks, later = [], list(questions.values())
        for name, question in questions.items():
            later.pop(0)
            depends = names_used(question) & self._pending
            self.loose |= bool(depends) or question.once
            if question.per is not None:
                ask = self._per_unit(name, question)
            else:
                askeds = self._askeds(name, question, self._scopes if depends else self._scopes[:1])
                ask = self._ask(name, label_of(name, question), askeds)
                self._pending.add(name)
                if any(name in names_used(each) for each in later):
                    self._branch(name, question)
            asks += [ask] if ask else []
        return asks

    def _askeds(self, name: str, question: Question, scopes: list[Scope]) -> list[Asked]:
        """The question under each way of answering, less what depends on answers that cannot be listed."""
        parts = {key: getattr(question, key) for key in ("from_", "least", "most", "when")}
        vague = [
            key for key, written in parts.items() if written is not None and names_in(written) & self._unknown
        ]
        widest: dict[str, object] = dict.fromkeys(vague)
        if "from_" in vague and question.base == "unit":
            widest["from_"] = "units"
        if "least" in vague and not question.takes_many:
            widest["least"] = str(-LARGEST_NUMBER)
        if "when" in vague:
            widest |= {"optional": True, "required": False}
        question = question.model_copy(update=widest)
        return [Asked(self._world, name, question, scope, self._force, self._named) for scope in scopes]

    def _branch(self, name: str, question: Question) -> None:
        scopes: list[Scope] = []
        for asked in self._askeds(name, question, self._scopes):
            answers = [False, True] if question.type == "flag" else asked.choices
            if answers is None or question.takes_many or len(scopes) > _MOST_WAYS:
                break
            if asked.skipped or not self._required(asked):
                answers = distinct([asked.blank(), *([] if asked.skipped else answers)])
            scopes += [asked.scope | {name: answer} for answer in answers]
        else:
            if 0 < len(scopes) <= _MOST_WAYS:
                self._scopes = scopes
                return
        self._unknown.add(name)

    def _required(self, asked: Asked) -> bool:
        return asked.question.required if self._of_report else asked.required

    def _per_unit(self, name: str, question: Question) -> Ask | None:
        assert question.per is not None
        self.loose = True
        vague = bool(names_in(question.per) & self._unknown)
        per = (
            question.per
            if not vague
            else "force.units + opponent.units"
            if "opponent" in names_in(question.per)
            else "force.units"
        )
        units = distinct(unit for scope in self._scopes for unit in self._world.value(per, scope) or ())
        certain = not names_used(question) & self._pending
        asks = []
        for unit in units:
            askeds = self._askeds(name, question, [scope | {"unit": unit} for scope in self._scopes])
            if ask := self._ask(full_name(unit), pick_of(unit, self._force).label, askeds):
                asks.append(replace(ask, help=None, required=ask.required and certain))
        return (
            Record(name, label_of(name, question), asks, required=False, help=question.help) if asks else None
        )

    def _price_of_one(self, name: str) -> Wording | None:
        price = self.surcharge(name, 1)
        return price and _("{price} each", price=price)

    def _ask(self, name: str, label: Wording, askeds: list[Asked]) -> Ask | None:
        if not (put := [asked for asked in askeds if not asked.skipped]):
            return None
        question = put[0].question
        help: Wording | None = question.help
        required = len(put) == len(askeds) and all(map(self._required, put))
        least, most = min(asked.least for asked in put), max(asked.most for asked in put)
        if question.type == "flag":
            return Flag(name, label, required=required, help=help)
        if put[0].choices is None:
            one: Ask = Text(name, label, long=name in self._messages, required=required, help=help)
            if question.base == "number":
                whole = not question.decimals
                if not (help or question.takes_many) and (price := self._price_of_one(put[0].name)):
                    help = price
                low, high = (0, LARGEST_NUMBER) if question.takes_many else (least, max(least, most))
                lowest = ceil(low) if whole else float(low)
                highest = max(lowest, floor(high) if whole else float(high))
                one = Number(name, label, lowest, highest, whole, required=required, help=help)
                self.loose |= not whole or lowest > most
                self.dead_end |= required and lowest > most and not question.takes_many
            if not question.takes_many:
                return one
            self.loose = True
            row = replace(one, name="", required=True, help=None)
            return Rows(
                name,
                label,
                row,
                max(ceil(least), 0) * required,
                max(floor(most), 0),
                required=required,
                help=help,
            )
        picks = []
        for value in distinct(value for asked in put for value in asked.choices or ()):
            if question.takes_many:
                offer, hint = True, self.surcharge(put[0].name, [value])
            else:
                offer, hint = self.judge(put[0].name, value)
            picks += [pick_of(value, self._force, hint)] if offer else []
        if not picks:
            self.loose |= required
            self.dead_end |= required
            return None
        if not question.takes_many:
            default = picks[0].value if required and len(picks) == 1 else None
            return Choice(name, label, picks, required=required, help=help, default=default)
        fewest = min(max(ceil(least), 0), len(picks)) if required else 0
        self.loose |= fewest < least or most < fewest
        greatest = None if question.most is None else max(floor(most), fewest)
        forced = [pick.value for pick in picks] if fewest == len(picks) else None
        return Subset(name, label, picks, fewest, greatest, required=required, help=help, default=forced)
