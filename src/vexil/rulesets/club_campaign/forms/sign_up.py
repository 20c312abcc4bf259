"""A force that its player signs up, for the referee to approve. The rules' `opening` gives it its start."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from vexil.kernel import N_, Ask, Model, Name, Pick, SignUp, Text

from ..setup.limits import MOST_UNITS
from ..setup.models import UnitEntry
from ..state import Campaign
from ..wording import with_aside, word
from .entry_asks import has_units, units_ask
from .setup_form import rules_in


class SignedForce(Model):
    name: Name = Field(title=N_("Name"))
    team: Name | None = Field(None, title=N_("Team"))
    units: list[UnitEntry] = Field([], title=N_("Units"), max_length=MOST_UNITS)


def _offering(ask: Ask, game: Campaign | Mapping[str, Any]) -> Ask:
    """What the campaign has no use for is not shown."""
    if isinstance(game, Campaign):
        rules, teams = game.rules, [each.team for each in game.active_forces() if each.team != each.name]
    elif found := rules_in(game):
        rules, teams = found, [each["team"] for each in game.get("forces", ()) if each.get("team")]
    else:
        return ask
    unshown = Text(ask.name, ask.label, carried=True, required=False)
    match ask:
        case Text(name="name"):
            return replace(ask, label=with_aside(ask.label, word(rules, "force")))
        case Text(name="team"):
            return (
                replace(ask, usual=[Pick(each, each) for each in dict.fromkeys(teams)]) if teams else unshown
            )
    return units_ask(rules) if has_units(rules) else unshown


SIGN_UP = SignUp(
    model=SignedForce,
    fills="forces",
    into_setup=lambda setup, force, seat: {
        **setup,
        "forces": [*setup.get("forces", ()), force | {"player": seat}],
    },
    orders=lambda _scene, force, seat: [("enlist", {"force": force | {"player": seat}})],
    offering=_offering,
)
