"""The form that opens a campaign. Its questions come from the rules that were chosen in it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from vexil.kernel import (
    Ask,
    Choice,
    Phrase,
    Pick,
    Raw,
    Record,
    Refusal,
    Rows,
    Text,
    Wording,
    _,
    parse,
    record,
)

from ..setup.book import Book
from ..setup.campaign_rules import CampaignRules
from ..setup.limits import MOST_FORCES
from ..setup.models import ForceEntry, Opening
from ..setup.template_wording import in_language
from ..setup.templates import template, template_ids
from ..wording import word
from .catalogues import opening_catalogues
from .entry_asks import force_ask, value_asks

PRESETS = {
    "open-league": _("Open league"),
    "tournament": _("Tournament"),
    "ladder": _("Ladder"),
    "story-campaign": _("Story campaign"),
    "gang-territories": _("Gang territories"),
    "hex-empires": _("Hex empires"),
    "map-war": _("Map war"),
    "fleet-season": _("Fleet season"),
    "kingdoms": _("Kingdoms"),
    "umpired-march": _("Umpired march"),
}
_GENERATED: dict[str | None, Wording] = {
    "hexes": _("Vexil makes a map of hexes to suit the players, unless you give your own."),
    "squares": _("Vexil makes a map of squares to suit the players, unless you give your own."),
    "regions": _("Vexil draws a map to suit the players, unless you give your own."),
    "cards": _("Vexil deals enough of them for the players, unless you give your own."),
}


def rules_in(setup: Mapping[str, Any]) -> CampaignRules | None:
    """The setup's rules, or None until it has rules that can be read."""
    with suppress(Refusal):
        return parse(Opening, {"rules": setup.get("rules")}, "setup").rules
    return None


def with_template_in_language(setup: dict[str, Any], say: Callable[[Phrase], str]) -> dict[str, Any]:
    """The setup with its template's id replaced by the rules, in the language of whoever opens it."""
    id = setup.get("rules")
    return setup | {"rules": in_language(id, say).as_file()} if id and id in template_ids() else setup


def setup_form(values: Mapping[str, Any]) -> list[Ask]:
    rules = rules_in(values)
    asks: list[Ask] = [_rules_ask(values.get("rules"), rules)]
    if rules:
        asked = {name: rule for name, rule in rules.values.campaign.items() if rule.ask}
        others = {name: rule for name, rule in rules.values.campaign.items() if not rule.ask}
        questions = [replace(ask, required=True) for ask in value_asks(asked, starts_shown=True)]
        asks.append(Record("campaign", _("The campaign's values"), [*questions, *value_asks(others)]))
        asks += opening_catalogues(Book(rules))
    forces, places = (word(rules, "forces"), word(rules, "places")) if rules else (_("Forces"), _("Places"))
    force = record("", _("Force"), ForceEntry)
    if rules:
        on_a_map = rules.opening.map not in (None, "cards") or bool(values.get("map") or values.get("places"))
        force = force_ask("", rules, with_places=on_a_map)
    return [
        *asks,
        Text(
            "force_names",
            forces,
            long=True,
            required=False,
            help=_(
                "One a line, with its player in brackets if that is another name. "
                "Or leave this empty: you get a link by which players sign up."
            ),
        ),
        Rows("forces", forces, force, 0, MOST_FORCES, required=False),
        Raw("map", places, required=False, help=_GENERATED.get(rules.opening.map) if rules else None),
        Text(
            "place_names",
            _("As cards, with no map"),
            long=True,
            required=False,
            help=_("One a line, with its kind in brackets: {kinds}.", kinds=list(rules.kinds.place)[:20])
            if rules and rules.kinds.place
            else _("One a line."),
        ),
        Raw("places", _("As in a game file"), required=False),
        Raw("picture", _("Picture"), required=False),
        *(ask for ask in record("", "", Opening).asks if ask.name == "say"),
    ]


def _rules_ask(given: object, rules: CampaignRules | None) -> Ask:
    if given and given not in template_ids():
        name = rules.name if rules and rules.name else _("Campaign rules")
        return Raw("rules", name, help=_summary(rules) if rules else None)
    picks = [Pick(id, name, Phrase(_summary(template(id)))) for id, name in PRESETS.items()]
    return Choice("rules", _("What kind of campaign?"), picks)


def _summary(rules: CampaignRules) -> str:
    return (rules.text or "").partition("\n\n")[0][:400]
