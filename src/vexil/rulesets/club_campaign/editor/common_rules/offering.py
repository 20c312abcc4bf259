"""The list of common rules, and their buttons."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from vexil.kernel import Phrase, _

from ..document import Spot
from ..form import Form
from ..widgets import Button, Drawn, Widget
from . import economy, fortunes, scoring
from .draft import Data, Draft
from .unticking import losses, untick


@dataclass(frozen=True)
class CommonRule:
    title: Phrase
    # What it does as it is added. Its slots take the club's words.
    summary: Phrase
    # The editor's sections that offer it.
    sections: tuple[str, ...]
    # Its steps, actions or conditions, however they came into the rules.
    find: Callable[[Draft], list[Data]]
    add: Callable[[Draft], Spot]
    remove: Callable[[Draft, list[Data]], None] = Draft.drop

    def is_in(self, draft: Draft) -> bool:
        return bool(self.find(draft))

    def take_out(self, draft: Draft) -> None:
        self.remove(draft, self.find(draft))

    def add_once(self, draft: Draft) -> Spot | None:
        return None if self.is_in(draft) else self.add(draft)


COMMON_RULES = {
    "points": CommonRule(
        _("Points by result"),
        _("3 for a win, 1 for a draw, 0 for a loss."),
        ("battles", "winning"),
        scoring.find_points,
        scoring.add_points,
    ),
    "underdog": CommonRule(
        _("A bonus for the underdog"),
        _("1 more point for beating somebody higher in the standings."),
        ("battles",),
        scoring.find_underdog,
        scoring.add_underdog,
    ),
    "no_rematches": CommonRule(
        _("No rematches"),
        _("Nobody may choose the same opponent twice running."),
        ("battles",),
        scoring.find_no_rematches,
        scoring.add_no_rematches,
    ),
    "cap": CommonRule(
        _("A cap on games that score"),
        _("Only the first 4 games of each {round} give points."),
        ("battles", "winning"),
        scoring.find_cap,
        scoring.add_cap,
        scoring.lift_caps,
    ),
    "season_cap": CommonRule(
        _("A cap for the season"),
        _("No more than 10 games give points in all."),
        ("battles", "winning"),
        scoring.find_season_cap,
        scoring.add_season_cap,
        scoring.lift_caps,
    ),
    "outsiders": CommonRule(
        _("Games against outsiders"),
        _("A game against somebody who is not in the campaign counts too."),
        ("battles",),
        scoring.find_outsiders,
        scoring.add_outsiders,
        scoring.remove_outsiders,
    ),
    "first_time": CommonRule(
        _("A first-time bonus"),
        _("1 more point for a leader that the player has not used before."),
        ("battles",),
        scoring.find_first_time,
        scoring.add_first_time,
    ),
    "painting": CommonRule(
        _("A painting bonus"),
        _("1 more point for a fully painted army."),
        ("battles",),
        scoring.find_painting,
        scoring.add_painting,
    ),
    "conquest": CommonRule(
        _("The winner takes the land"),
        _("A battle has a stake, which goes to the winner."),
        ("battles",),
        economy.find_conquest,
        economy.add_conquest,
        economy.remove_conquest,
    ),
    "loot": CommonRule(
        _("Loot"),
        _("The winner's purse gains d6 × 10, and any other 10."),
        ("battles",),
        economy.find_loot,
        economy.add_loot,
    ),
    "income": CommonRule(
        _("Income from land"),
        _("Each {round}, every {place} pays its owner."),
        ("counts", "calendar"),
        economy.find_income,
        economy.add_income,
    ),
    "upkeep": CommonRule(
        _("Upkeep"),
        _("Each {round}, every {unit} must be paid for."),
        ("counts", "calendar"),
        economy.find_upkeep,
        economy.add_upkeep,
    ),
    "events": CommonRule(
        _("Random events"),
        _("Each {round}, everybody rolls on a table."),
        ("calendar", "tables"),
        fortunes.find_events,
        fortunes.add_events,
    ),
    "injuries": CommonRule(
        _("An injury table"),
        _("After a battle, every {unit} out of action rolls on it."),
        ("battles", "tables"),
        fortunes.find_injuries,
        fortunes.add_injuries,
    ),
    "advances": CommonRule(
        _("Experience and advances"),
        _("A battle gives 1 experience, and 3 buy a roll on a table."),
        ("battles", "tables"),
        fortunes.find_advances,
        fortunes.add_advances,
        fortunes.remove_advances,
    ),
    "shop": CommonRule(
        _("A shop"),
        _("Players buy from a price list."),
        ("actions", "tables"),
        economy.find_shop,
        economy.add_shop,
    ),
    "recruiting": CommonRule(
        _("Recruiting"),
        _("Players pay for new troops."),
        ("actions",),
        economy.find_recruiting,
        economy.add_recruiting,
    ),
    "race": CommonRule(
        _("First to five wins"),
        _("Wins lead the standings. The campaign ends with the round in which somebody has 5."),
        ("winning",),
        scoring.find_race,
        scoring.add_race,
        scoring.remove_race,
    ),
    "lots": CommonRule(
        _("A die settles ties"),
        _("As each {round} ends, lots are drawn. They are the last tie-break."),
        ("winning",),
        fortunes.find_lots,
        fortunes.add_lots,
        fortunes.remove_lots,
    ),
}


def offered(form: Form, section: str) -> Widget | None:
    """The buttons for this section's common rules. That of one which the rules have takes it out."""
    draft = Draft(form.rules, form.say)
    rules = {id: rule for id, rule in COMMON_RULES.items() if section in rule.sections}
    if not rules:
        return None
    present = {id: rule.is_in(draft) for id, rule in rules.items()}
    buttons = [
        _remover(form, id, rule) if present[id] else _adder(form, draft, id, rule)
        for id, rule in rules.items()
    ]
    context = {"present": list(present.values())}
    return Drawn(template="club-campaign/editor-common-rules.html", context=context, children=buttons)


def _adder(form: Form, draft: Draft, id: str, rule: CommonRule) -> Button:
    summary = replace(rule.summary, slots={thing: draft.word(thing) for thing in ("unit", "place", "round")})
    return form.button(form.rules, f"common-{id}", rule.title, partial(rule.add_once, draft), help=summary)


def _remover(form: Form, id: str, rule: CommonRule) -> Button:
    return form.button(
        form.rules,
        f"common-{id}-remove",
        rule.title,
        partial(untick, form, rule.take_out),
        help=_("Your rules have this. Tap to take it out."),
        breaks=partial(losses, form, rule.take_out),
        question=_("Taking out “{name}” removes or changes these", name=rule.title),
    )
