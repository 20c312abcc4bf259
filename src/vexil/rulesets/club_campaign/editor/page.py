"""One request at the editor.

A section is a function that builds widgets from the rules. Each blank knows how to write itself, and each
button what it does. So a form that comes back is taken by building its section again: the page can change
only what it draws.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from vexil.kernel import Block, Refusal, Wording, _

from ..display.rules_page.page import rulebook
from .common_rules.offering import offered
from .document import started
from .findings import Finding, findings, nearest, show
from .form import Form, cleaned
from .formula_blanks import read_mistakes_again
from .places import SECTION_TITLES, address_of
from .sections import actions, battles, calendar, counts, tables, winning, words
from .trying.page import TrialPage
from .widgets import Adder, Blank, Button, Widget, group

MOST_STEPS = 2000
_SECTIONS: dict[str, Callable[[Form], Sequence[Widget | None]]] = {
    "words": words.section,
    "counts": counts.section,
    "calendar": calendar.section,
    "actions": actions.section,
    "battles": battles.section,
    "tables": tables.section,
    "winning": winning.section,
}
_PLAYERS_HEADINGS = {
    "counts": [_("What is counted")],
    "calendar": [_("The calendar")],
    "actions": [_("What you can do")],
    "battles": [_("Battles"), _("After a battle")],
    "tables": [_("Tables"), _("Lists and prices")],
    "winning": [_("Who wins")],
}


class Editor:
    template = "club-campaign/editor.html"
    titles = SECTION_TITLES

    def __init__(
        self, document: dict[str, Any], address: dict[str, str], say: Callable[[object], str]
    ) -> None:
        if is_new := "renamed" not in document:
            document = {"rules": started(document["rules"], say), "renamed": []}
        self.document, self.address, self._say = document, address, say
        self.section = address["section"] if address.get("section") in _SECTIONS else "words"
        self.form = Form(document, address, say, {})
        if is_new:
            self._check_size()

    def _check_size(self) -> None:
        """Refuses too many steps. A page draws all its section's, so their number bounds a request's work."""
        if len(self.form.slots.steps) > MOST_STEPS:
            raise Refusal("K4", _("The editor holds at most {most} steps.", most=MOST_STEPS))

    def widgets(self, form: Form) -> Widget:
        return group("plain", offered(form, self.section), *_SECTIONS[self.section](form))

    def take(self, answers: Mapping[str, Sequence[str]]) -> None:
        def built() -> dict[str, Widget]:
            self.form = Form(self.document, self.address, self._say, answers)
            return {each.id: each for each in self.widgets(self.form).walk()}

        for passing in ("at", "ask"):
            self.address.pop(passing, None)
        widgets = built()
        typed = {id: cleaned("\n".join(answers[id])) for id in widgets if id in answers}
        blanks = [each for each in widgets.values() if isinstance(each, Blank) and each.id in typed]
        changed = [each for each in blanks if typed[each.id] != cleaned(each.shown)]
        for blank in changed:
            if not blank.reshapes:
                blank.write(typed[blank.id])
        for id in [each.id for each in changed if each.reshapes]:
            if isinstance(fresh := built().get(id), Blank):
                fresh.write(typed[id])
        if how := next((each for each in ("do", "agreed", "with-users") if each in answers), None):
            self._press((built() if changed else widgets).get(self.form.typed(how)), how)
        self.form = Form(self.document, self.address, self._say, {})
        self._check_size()
        if read_mistakes_again(self.form, only_sentences=True):
            self.form = Form(self.document, self.address, self._say, {})

    def _press(self, button: Widget | None, how: str) -> None:
        if not isinstance(button, Button):
            return
        press = (how == "with-users" and button.press_with_users) or button.press
        if how == "do" and button.breaks():
            self.address["ask"] = button.id
        elif (spot := press()) and spot.path:
            self.address |= address_of(spot.path)
        if isinstance(button, Adder):
            read_mistakes_again(Form(self.document, self.address, self._say, {}), only_sentences=False)

    @cached_property
    def findings(self) -> list[Finding]:
        return findings(self.form)

    @cached_property
    def page(self) -> Widget:
        page = self.widgets(self.form)
        for finding in self.findings:
            if finding.section == self.section:
                show(page, finding)
        with suppress(ValueError, TypeError, RecursionError):
            nearest(page, tuple(json.loads(self.address.get("at", "")))).revealed = True
        return page

    @cached_property
    def question(self) -> tuple[Button, Sequence[tuple[Wording, str]]] | None:
        """The button that waits to be agreed to, and what it would break."""
        asking = (each for each in self.page.walk() if each.id == self.address.get("ask"))
        return next(((each, each.breaks()) for each in asking if isinstance(each, Button)), None)

    def trial(self, query: Mapping[str, Sequence[str]]) -> TrialPage | None:
        return TrialPage(self.form, query) if "try" in query else None

    def players_headings(self) -> list[str]:
        """The headings of the players' rules page that this section writes."""
        return [self._say(each) for each in _PLAYERS_HEADINGS.get(self.section, ())]

    def players_page(self) -> list[Block]:
        return rulebook(self.form.book, {})
