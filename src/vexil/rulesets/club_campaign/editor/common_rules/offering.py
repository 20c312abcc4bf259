"""The list of common rules, and their buttons."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from vexil.kernel import Phrase, _

from ..document import Spot
from ..form import Form
from ..widgets import Drawn, Widget
from . import economy, fortunes, scoring
from .draft import Draft


@dataclass(frozen=True)
class CommonRule:
    title: Phrase
    # What it does as it is added. Its slots take the club's words.
    summary: Phrase
    # The editor's sections that offer it.
    sections: tuple[str, ...]
    is_in: Callable[[Draft], bool]
    add: Callable[[Draft], Spot]

    def add_once(self, draft: Draft) -> Spot | None:
        return None if self.is_in(draft) else self.add(draft)


COMMON_RULES = {
    "points": CommonRule(
        _("Points by result"),
        _("3 for a win, 1 for a draw, 0 for a loss."),
        ("battles", "winning"),
        scoring.has_points,
        scoring.add_points,
    ),
    "underdog": CommonRule(
        _("A bonus for the underdog"),
        _("1 more point for beating somebody higher in the standings."),
        ("battles",),
        scoring.has_underdog,
        scoring.add_underdog,
    ),
    "no_rematches": CommonRule(
        _("No rematches"),
        _("Nobody may choose the same opponent twice running."),
        ("battles",),
        scoring.has_no_rematches,
        scoring.add_no_rematches,
    ),
    "cap": CommonRule(
        _("A cap on games that score"),
        _("Only the first 4 games of each {round} give points."),
        ("battles", "winning"),
        scoring.has_cap,
        scoring.add_cap,
    ),
    "season_cap": CommonRule(
        _("A cap for the season"),
        _("No more than 10 games give points in all."),
        ("battles", "winning"),
        scoring.has_season_cap,
        scoring.add_season_cap,
    ),
    "outsiders": CommonRule(
        _("Games against outsiders"),
        _("A game against somebody who is not in the campaign counts too."),
        ("battles",),
        scoring.has_outsiders,
        scoring.add_outsiders,
    ),
    "first_time": CommonRule(
        _("A first-time bonus"),
        _("1 more point for a leader that the player has not used before."),
        ("battles",),
        scoring.has_first_time,
        scoring.add_first_time,
    ),
    "painting": CommonRule(
        _("A painting bonus"),
        _("1 more point for a fully painted army."),
        ("battles",),
        scoring.has_painting,
        scoring.add_painting,
    ),
    "conquest": CommonRule(
        _("The winner takes the land"),
        _("A battle has a stake, which goes to the winner."),
        ("battles",),
        economy.has_conquest,
        economy.add_conquest,
    ),
    "loot": CommonRule(
        _("Loot"),
        _("The winner's purse gains d6 × 10, and any other 10."),
        ("battles",),
        economy.has_loot,
        economy.add_loot,
    ),
    "income": CommonRule(
        _("Income from land"),
        _("Each {round}, every {place} pays its owner."),
        ("counts", "calendar"),
        economy.has_income,
        economy.add_income,
    ),
    "upkeep": CommonRule(
        _("Upkeep"),
        _("Each {round}, every {unit} must be paid for."),
        ("counts", "calendar"),
        economy.has_upkeep,
        economy.add_upkeep,
    ),
    "events": CommonRule(
        _("Random events"),
        _("Each {round}, everybody rolls on a table."),
        ("calendar", "tables"),
        fortunes.has_events,
        fortunes.add_events,
    ),
    "injuries": CommonRule(
        _("An injury table"),
        _("After a battle, every {unit} out of action rolls on it."),
        ("battles", "tables"),
        fortunes.has_injuries,
        fortunes.add_injuries,
    ),
    "advances": CommonRule(
        _("Experience and advances"),
        _("A battle gives 1 experience, and 3 buy a roll on a table."),
        ("battles", "tables"),
        fortunes.has_advances,
        fortunes.add_advances,
    ),
    "shop": CommonRule(
        _("A shop"),
        _("Players buy from a price list."),
        ("actions", "tables"),
        economy.has_shop,
        economy.add_shop,
    ),
    "recruiting": CommonRule(
        _("Recruiting"),
        _("Players pay for new troops."),
        ("actions",),
        economy.has_recruiting,
        economy.add_recruiting,
    ),
    "race": CommonRule(
        _("First to five wins"),
        _("Wins lead the standings. The campaign ends with the round in which somebody has 5."),
        ("winning",),
        scoring.has_race,
        scoring.add_race,
    ),
    "lots": CommonRule(
        _("A die settles ties"),
        _("As each {round} ends, lots are drawn. They are the last tie-break."),
        ("winning",),
        fortunes.has_lots,
        fortunes.add_lots,
    ),
}


def offered(form: Form, section: str) -> Widget | None:
    """The buttons for this section's common rules. One that the rules have already is only marked."""
    draft = Draft(form.rules, form.say)
    rules = {id: rule for id, rule in COMMON_RULES.items() if section in rule.sections}
    if not rules:
        return None
    words = {thing: draft.word(thing) for thing in ("unit", "place", "round")}
    buttons = [
        form.button(
            form.rules,
            f"common-{id}",
            rule.title,
            partial(rule.add_once, draft),
            help=replace(rule.summary, slots=words),
        )
        for id, rule in rules.items()
    ]
    context = {"present": [rule.is_in(draft) for rule in rules.values()]}
    return Drawn(template="club-campaign/editor-common-rules.html", context=context, children=buttons)
