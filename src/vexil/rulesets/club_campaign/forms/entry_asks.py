"""The fields in which a force and its units are entered, in the club's own words and with its own values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from vexil.kernel import Ask, Choice, Number, Pick, Record, Rows, Subset, Text, _, record

from ..setup.campaign_rules import CampaignRules, ValueRule
from ..setup.fields import flag_in
from ..setup.importing import unit_model
from ..setup.limits import MOST_UNITS
from ..setup.literals import bounds_of
from ..setup.models import ForceEntry
from ..wording import label_of, word


def value_asks(rules: Mapping[str, ValueRule], *, starts_shown: bool = False) -> list[Ask]:
    """A field for each stored value. A blank leaves the value to its start."""
    return [_value_ask(name, rule, starts_shown) for name, rule in rules.items() if rule.is_ is None]


def _value_ask(name: str, rule: ValueRule, start_shown: bool) -> Ask:
    label, picks = label_of(name, rule), [Pick(choice, choice) for choice in rule.choices]
    start = rule.start if start_shown and rule.start else None
    common: dict[str, Any] = {"required": False, "help": rule.help, "default": start}
    match rule.type:
        case None | "number":
            least, most = map(float, bounds_of(rule))
            return Number(name, label, least, most, not rule.decimals, **common)
        case "flag":
            if start_shown:
                common["default"] = "yes" if flag_in(str(start)) else "no"
            return Choice(name, label, [Pick("yes", _("yes")), Pick("no", _("no"))], **common)
        case "list":
            common["default"] = [start] if isinstance(start, str) else start
            return (
                Subset(name, label, picks, 0, **common)
                if picks
                else Rows(name, label, Text("", label), **common)
            )
    return Choice(name, label, picks, **common) if picks else Text(name, label, **common)


def has_units(rules: CampaignRules) -> bool:
    """Whether the rules mention units. A league's do not, so its forms do not either."""
    return bool(rules.values.unit or rules.kinds.unit or rules.words.unit or rules.opening.units)


def units_ask(rules: CampaignRules, *, with_places: bool = False, required: bool = False) -> Rows:
    unit: Record = record("", word(rules, "unit"), unit_model(rules, with_places=with_places))
    starting = [each.name for each in rules.opening.units]
    return Rows(
        "units",
        word(rules, "units"),
        unit,
        int(required),
        MOST_UNITS,
        required=required,
        help=_("With none here, it starts with: {units}.", units=starting)
        if starting and not required
        else None,
    )


def force_ask(name: str, rules: CampaignRules, *, with_places: bool) -> Record:
    asks = [*record("", "", ForceEntry, without=["units"]).asks, *value_asks(rules.values.force)]
    units = [units_ask(rules, with_places=with_places)] if has_units(rules) or with_places else []
    return Record(name, word(rules, "force"), [*asks, *units])
