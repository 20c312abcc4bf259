"""A force that its player signs up, for the referee to approve. The rules' `opening` gives it its start."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import N_, Ask, Model, Name, Pick, Record, Refusal, SignUp, Text, Widget, _

from ..setup.campaign_rules import CampaignRules, Cells, ValueRule
from ..setup.limits import MOST_UNITS
from ..setup.models import UnitEntry
from ..state import Campaign
from ..wording import label_of, with_aside, word
from .entry_asks import has_units, units_ask, value_asks
from .setup_form import rules_in


class SignedForce(Model):
    name: Name = Field(title=N_("Name"))
    team: Name | None = Field(None, title=N_("Team"))
    # The force's values that the rules `ask` for, such as its faction.
    values: Annotated[Cells, Widget("raw")] = Field({}, title=N_("Values"))
    units: list[UnitEntry] = Field([], title=N_("Units"), max_length=MOST_UNITS)


def _asked(rules: CampaignRules | None) -> dict[str, ValueRule]:
    return {name: rule for name, rule in rules.values.force.items() if rule.ask} if rules else {}


def _entry(signed: Mapping[str, Any], seat: str, rules: CampaignRules | None) -> dict[str, Any]:
    """A signed-up force as a setup lists it. Values that the rules do not ask for are dropped."""
    values = {name: each for name, each in signed.get("values", {}).items() if name in _asked(rules)}
    for name, rule in _asked(rules).items():
        if rule.type == "text" and not (values.get(name) or rule.start):
            raise Refusal("K2", _("“{name}” needs an answer.", name=label_of(name, rule)), "values", name)
    return values | {key: each for key, each in signed.items() if key != "values"} | {"player": seat}


def _offering(ask: Ask, game: Campaign | Mapping[str, Any]) -> Ask:
    """A sign-up field as this campaign shows it. One that it has no use for is hidden."""
    if isinstance(game, Campaign):
        rules, teams = game.rules, [each.team for each in game.active_forces() if each.team != each.name]
    elif found := rules_in(game):
        rules, teams = found, [each["team"] for each in game.get("forces", ()) if each.get("team")]
    else:
        return ask
    unshown = Text(ask.name, ask.label, carried=True, required=False)
    if ask.name == "values":
        questions = value_asks(_asked(rules), starts_shown=True)
        return Record(ask.name, word(rules, "force"), questions) if questions else unshown
    match ask:
        case Text(name="name"):
            return replace(ask, label=with_aside(ask.label, word(rules, "force")))
        case Text(name="team"):
            return (
                replace(ask, usual=[Pick(each, each) for each in dict.fromkeys(teams)]) if teams else unshown
            )
    if not has_units(rules):
        return unshown
    units = units_ask(rules)
    return replace(units, help=units.help or _("Leave this empty, unless the referee has asked for a list."))


SIGN_UP = SignUp(
    model=SignedForce,
    fills="forces",
    into_setup=lambda setup, force, seat: {
        **setup,
        "forces": [*setup.get("forces", ()), _entry(force, seat, rules_in(setup))],
    },
    orders=lambda scene, force, seat: [("enlist", {"force": _entry(force, seat, scene.state.rules)})],
    offering=_offering,
)
