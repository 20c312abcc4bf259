"""K2: reads a value that is typed as it stands, in the rules, the setup or a form."""

from __future__ import annotations

from collections.abc import Callable

from vexil.kernel import Refusal, _, spelling, suggest

from ..formulas.limits import LARGEST_NUMBER, LONGEST_TEXT
from ..formulas.tree import Exact
from ..formulas.values import Value, number_text, rounded_down
from .campaign_rules import ValueRule
from .fields import flag_in, number_in
from .limits import MOST_TEXTS

THINGS = ("force", "unit", "place")

# Takes `force`, `unit` or `place`, and a name.
Finder = Callable[[str, str], Value]


def blank_of(base: str, *, many: bool = False) -> Value:
    """What a value is when nothing gives it: 0, no, an empty list or nothing."""
    return [] if many or base == "list" else {"number": 0, "flag": False}.get(base)


def bounds_of(rule: ValueRule) -> tuple[Exact, Exact]:
    least = number_in(rule.least) if rule.least else None
    most = number_in(rule.most) if rule.most else None
    return -LARGEST_NUMBER if least is None else least, LARGEST_NUMBER if most is None else most


def kept(number: Exact, decimals: int, bounds: tuple[Exact, Exact]) -> Exact:
    """A number as a value holds it: rounded down, and within its bounds."""
    return max(bounds[0], min(bounds[1], rounded_down(number, decimals)))


def read_number(text: str, rule_id: str) -> Exact:
    if (number := number_in(text)) is None:
        raise Refusal(rule_id, _("A number is wanted, not “{value}”.", value=text[:60]))
    return number


def read_flag(text: str, rule_id: str) -> bool:
    if (flag := flag_in(text)) is None:
        raise Refusal(rule_id, _("Either yes or no is wanted, not “{value}”.", value=text[:60]))
    return flag


def read_text(text: str, choices: list[str], rule_id: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refusal(rule_id, _("The text may hold at most {most} characters.", most=LONGEST_TEXT))
    if choices and (text not in choices):
        if spelt := spelling(text, choices):
            return spelt
        complaint = _("“{value}” is not one of: {allowed}.", value=text[:60], allowed=choices[:30])
        raise Refusal(rule_id, suggest(complaint, text, choices))
    return text


def check_within(number: Exact, least: Exact, most: Exact, rule_id: str) -> None:
    value = number_text(number)
    if number < least:
        text = _("It must be {least} or more, not {value}.", least=number_text(least), value=value)
        raise Refusal(rule_id, text)
    if number > most:
        text = _("It must be {most} or less, not {value}.", most=number_text(most), value=value)
        raise Refusal(rule_id, text)


def read_value(rule: ValueRule, typed: str | list[str], find: Finder, rule_id: str = "K2") -> Value:
    base = rule.type or "number"
    if not typed:
        return blank_of(base)
    if base == "list":
        texts = [typed] if isinstance(typed, str) else typed
        if len(texts) > MOST_TEXTS:
            raise Refusal(rule_id, _("The list may hold at most {most}.", most=MOST_TEXTS))
        return [read_text(text, rule.choices, rule_id) for text in texts if text]
    if isinstance(typed, list):
        raise Refusal(rule_id, _("One name or text is wanted, not “{value}”.", value=", ".join(typed)[:60]))
    if base in THINGS:
        return None if typed == "none" else find(base, typed)
    if base == "flag":
        return read_flag(typed, rule_id)
    if base == "text":
        return read_text(typed, rule.choices, rule_id)
    number = rounded_down(read_number(typed, rule_id), rule.decimals)
    check_within(number, *bounds_of(rule), rule_id)
    return number
