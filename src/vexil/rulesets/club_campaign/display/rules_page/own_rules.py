"""What the Rules tab and the commands get: a game's rules, the templates, and a file's check."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from vexil.kernel import Heading, OwnRules, Phrase, Refusal, Report, RulesReading, Scene, _, parse

from ...forms.kept_rules import amendment, with_rules
from ...rules.as_played import map_as_played, rules_as_played
from ...rules.fog.tracing import world_of
from ...setup.book import Book
from ...setup.campaign_rules import CampaignRules
from ...setup.checking.mistakes import mistakes_in
from ...setup.checking.rules import check_rules
from ...setup.checking.warnings import warnings_about
from ...setup.models import Opening
from ...setup.template_wording import in_language, template_messages
from ...setup.templates import template_ids
from ...state import Campaign
from ...wording import round_title
from ..view import values_of
from .changes import changes_in_words
from .page import rulebook


def _reading(book: Book, campaign: Mapping[str, object]) -> RulesReading:
    rules = book.rules
    summary = (rules.text or "").partition("\n")[0]
    return RulesReading(
        rules.name or _("Campaign rules"), summary, lambda: rulebook(book, campaign), file=rules.as_file
    )


def _of_game(scene: Scene[Any, Any]) -> RulesReading:
    campaign = scene.state
    reading = _reading(campaign.book, values_of(world_of(campaign), campaign))
    # The file holds the start of each secret value, which the rules page leaves out.
    reading.file = dict if scene.veiled else lambda: rules_as_played(campaign)
    reading.map = dict if scene.veiled else lambda: map_as_played(campaign)
    reading.changes = lambda: _amendments(campaign)
    return reading


def _amendments(campaign: Campaign) -> Report:
    for each in reversed(campaign.amendments):
        yield Heading(round_title(campaign.rules.words.round, each.round), minor=True)
        yield from changes_in_words(each)


def _of_draft(setup: Mapping[str, Any]) -> RulesReading | None:
    try:
        opening = parse(Opening, {key: setup[key] for key in ("rules", "campaign") if key in setup}, "setup")
        return _reading(
            check_rules(opening.rules).book, {key: each for key, each in opening.campaign.items() if each}
        )
    except Refusal:
        return None


def _of_file(data: Any) -> RulesReading:
    if mistakes := mistakes_in(data):
        return RulesReading(_("Campaign rules"), mistakes=mistakes)
    rules = parse(CampaignRules, data, "K4")
    reading = _reading(Book(rules), {})
    reading.warnings = [Refusal("K4", each.message, *each.place) for each in warnings_about(rules)]
    return reading


def _templates(say: Callable[[Phrase], str]) -> dict[str, dict[str, Any]]:
    return {id: in_language(id, say).as_file() for id in template_ids()}


OWN_RULES = OwnRules(
    field="rules",
    of_game=_of_game,
    of_draft=_of_draft,
    of_file=_of_file,
    templates=_templates,
    messages=template_messages,
    with_rules=with_rules,
    amendment=amendment,
)
