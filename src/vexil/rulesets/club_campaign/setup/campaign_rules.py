"""A club's campaign rules, as its file has them. docs/club-campaign-rules.md is the reference.

These models hold the shape alone. `checking` judges names, types and sizes when rules are saved, so a stored
game's rules still read if that check grows stricter.
"""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from vexil.kernel import Model, Name, Positive, Prose

from ..formulas.limits import MOST_DECIMALS
from .fields import Formula, MayBeBlank, Names, NumberText, OneOrMore, Template, Typed
from .game_terms import game_questions
from .opening_rules import OpeningRules
from .steps import Steps

Owner = Literal["campaign", "force", "unit", "place"]
OWNERS: tuple[Owner, ...] = ("campaign", "force", "unit", "place")
Decimals = Annotated[int, Field(ge=0, le=MOST_DECIMALS)]
Choices = Annotated[list[Template], OneOrMore]
Cells = Annotated[dict[Name, Typed], MayBeBlank]


class Words(Model):
    """What the club calls things. A plural is used where a page wants one."""

    force: Name | None = None
    forces: Name | None = None
    unit: Name | None = None
    units: Name | None = None
    place: Name | None = None
    places: Name | None = None
    round: Name | None = None
    rounds: Name | None = None


class ValueRule(Model):
    """K2: a value that the club defines. With no `type` it is a number, or has the type of its formula."""

    label: Name | None = None
    help: Prose | None = None
    type: Literal["number", "flag", "text", "list", "force", "unit", "place"] | None = None
    choices: Choices = []
    start: Typed = ""
    least: NumberText | None = None
    most: NumberText | None = None
    decimals: Decimals = 0
    reset: Literal["round"] | None = None
    is_: Formula | None = Field(None, alias="is")
    ask: bool = False
    secret: bool = False


ValueRules = Annotated[dict[Name, Annotated[ValueRule, MayBeBlank]], MayBeBlank]


class Values(Model):
    campaign: ValueRules = {}
    force: ValueRules = {}
    unit: ValueRules = {}
    place: ValueRules = {}

    def of(self, owner: str) -> dict[str, ValueRule]:
        rules: dict[str, ValueRule] = getattr(self, owner)
        return rules


class Kinds(Model):
    """Each kind's starting values."""

    unit: dict[Name, Cells] = {}
    place: dict[Name, Cells] = {}

    def of(self, owner: str) -> dict[str, dict[str, str | list[str]]]:
        return {"unit": self.unit, "place": self.place}.get(owner, {})


class Phase(Model):
    """K8 to K10: a part of the round, with its steps and what forces may do in it."""

    name: Name
    text: Prose | None = None
    when: Formula | None = None
    days: Formula | None = None
    first: Steps = []
    orders: Literal["free", "in-turn", "sealed"] = "free"
    turn_order: Formula | None = None
    acts: Positive | None = None
    actions: Names = []
    battles: Annotated[list[Literal["report", "challenge"]], OneOrMore] = []
    last: Steps = []
    wait: bool = True

    @property
    def takes_orders(self) -> bool:
        return bool(self.actions or self.battles)


class Question(Model):
    """K12: a question that an action or a report asks.

    `required`, `shared` and `per` are a report's (K14).
    """

    label: Name | None = None
    help: Prose | None = None
    type: Literal["number", "flag", "text", "list", "force", "unit", "place", "row"] = "number"
    of: Name | None = None
    choices: Choices = []
    from_: Formula | None = Field(None, alias="from")
    kind: Names = []
    many: bool = False
    least: Formula | None = None
    most: Formula | None = None
    decimals: Decimals = 0
    once: bool = False
    when: Formula | None = None
    optional: bool = False
    required: bool = False
    shared: bool = False
    per: Formula | None = None

    @property
    def base(self) -> str:
        """The type of one item of its answer."""
        return "text" if self.type == "list" else self.type

    @property
    def takes_many(self) -> bool:
        return self.many or self.type == "list"


Questions = Annotated[dict[Name, Annotated[Question, MayBeBlank]], MayBeBlank]


class Need(Model):
    that: Formula
    else_: Template | None = Field(None, alias="else")
    note: Prose | None = None


Needs = Annotated[list[Need], OneOrMore]


class Action(Model):
    """K12: something that a force or the referee may do, with its questions, conditions, cost and steps."""

    label: Name | None = None
    help: Prose | None = None
    by: Literal["player", "referee"] = "player"
    asks: Questions = {}
    needs: Needs = []
    limit: Formula | None = None
    cost: dict[Name, Formula] = {}
    do: Steps = []


class Battles(Model):
    """K13 and K14: how battles are arranged and reported, and what follows them."""

    text: Prose | None = None
    stake: Formula | None = None
    needs: Needs = []
    limit: Formula | None = None
    briefing: Choices = []
    results: dict[Name, Name] = Field({"win": "loss", "draw": "draw"}, min_length=1)
    result: Formula | None = None
    asks: Questions = {}
    checks: Needs = []
    confirm_days: Formula | None = None
    after: Steps = []
    bye: Steps = []
    # K20: the rule set that fights them, the units that a force brings, and those that may join later.
    played_as: Name | None = None
    brings: Formula | None = None
    reserves: Formula | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_the_games_questions(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not (implied := game_questions(given.get("played_as"))):
            return given
        asks = given.get("asks") or {}
        return given | {"asks": implied | asks} if isinstance(asks, dict) else given

    @property
    def result_names(self) -> list[str]:
        """The results' names, from the best to the worst if the pairs are written so."""
        return list(dict.fromkeys([*self.results, *reversed(self.results.values())]))


class TableRow(Model):
    text: Template = ""
    do: Steps = []


def _row(typed: object) -> object:
    return typed if isinstance(typed, dict | TableRow) else {"text": "" if typed is None else typed}


class Table(Model):
    """K6: a table whose rows are looked up by a roll, a number or a word."""

    label: Name | None = None
    help: Prose | None = None
    die: Formula | None = None
    rows: dict[Name, Annotated[TableRow, BeforeValidator(_row)]] = Field(min_length=1)


class Standing(Model):
    """K11: a column of the standings. Without a label, the file has its formula alone."""

    label: Name | None = None
    is_: Formula = Field(alias="is")


def _standing(typed: object) -> object:
    return typed if isinstance(typed, dict | Standing) else {"is": typed}


class CampaignRules(Model):
    name: Name | None = None
    # The organiser's own words, for the rules page.
    text: Prose | None = None
    words: Words = Words()
    values: Values = Values()
    kinds: Kinds = Kinds()
    catalogues: dict[Name, dict[Name, Cells]] = {}
    opening: OpeningRules = OpeningRules()
    start: Steps = []
    rounds: Formula | None = None
    ends_when: Formula | None = None
    phases: list[Phase] = Field(min_length=1)
    actions: dict[Name, Annotated[Action, MayBeBlank]] = {}
    battles: Annotated[Battles, MayBeBlank] = Battles()
    tables: dict[Name, Table] = {}
    routines: dict[Name, Steps] = {}
    standings: Annotated[list[Annotated[Standing, BeforeValidator(_standing)]], OneOrMore] = []
    awards: dict[Name, Formula] = {}
    sight: Formula | None = None

    def as_file(self) -> dict[str, Any]:
        """Plain data, with no defaults and in the short forms, which reads back as the same rules."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        for table in data.get("tables", {}).values():
            rows = table["rows"].items()
            table["rows"] = {key: row if "do" in row else row.get("text", "") for key, row in rows}
        if implied := game_questions(self.battles.played_as):
            asks = data["battles"].pop("asks", {})
            own = {name: question for name, question in asks.items() if question != implied.get(name)}
            data["battles"] |= {"asks": own} if own else {}
        if "standings" in data:
            data["standings"] = [each if "label" in each else each["is"] for each in data["standings"]]
        return {key: with_whole_numbers(value) for key, value in data.items()}


def with_whole_numbers(data: Any) -> Any:
    """The data with each text that is a whole number as an `int`, since YAML would put quotes round it."""
    if isinstance(data, dict):
        return {key: with_whole_numbers(value) for key, value in data.items()}
    if isinstance(data, list):
        return [with_whole_numbers(item) for item in data]
    return int(data) if isinstance(data, str) and re.fullmatch(r"0|-?[1-9][0-9]{0,9}", data) else data
