"""Phrases, numbers and times in a reader's own language and time zone. It works without Django."""

from __future__ import annotations

import gettext
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cache
from pathlib import Path

from vexil import catalogue
from vexil.kernel import Phrase, RuleSet

LANGUAGES = {"en": "English", "fr": "Français", "it": "Italiano"}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True)
class _Catalogue:
    messages: dict[str, str | tuple[str, ...]]
    plural_form: Callable[[int], int]


@cache
def _catalogue(folder: Path, language: str) -> _Catalogue:
    # Babel is slow to import, and English needs none of it.
    from babel.messages.pofile import read_po

    path = folder / "locale" / f"{language}.po"
    if not path.exists():
        return _Catalogue({}, int)
    with path.open("rb") as file:
        po = read_po(file, locale=language)
    messages: dict[str, str | tuple[str, ...]] = {}
    for message in po:
        if message.id and message.string and not message.fuzzy and all(message.string):
            key = message.id if isinstance(message.id, str) else message.id[0]
            messages[key] = message.string if isinstance(message.string, str) else tuple(message.string)
    return _Catalogue(messages, gettext.c2py(po.plural_expr))


@cache
def _folders(ruleset: RuleSet | None) -> list[Path]:
    """Whose catalogues to search. One rule set never borrows another's: "light" is a gun in one, armour in
    the next. Only a text about no game in particular, such as a file's mistake, may come from any of them.
    """
    core = Path(__file__).parent.parent
    if ruleset:
        # A campaign's catalogue is entered in the fields of the rule set that fights its battles.
        fought = [each for each in catalogue.rulesets() if each.as_battle] if ruleset.as_campaign else []
        return [catalogue.folder(ruleset), core, *map(catalogue.folder, fought)]
    return [core, *map(catalogue.folder, catalogue.rulesets())]


@cache
def _owners() -> dict[int, RuleSet]:
    """The rule set of each name that menus and lists show outside its games, by the phrase's identity."""
    return {
        id(phrase): each
        for each in catalogue.rulesets()
        for phrase in (
            each.name,
            each.summary,
            each.made_for,
            *each.purses.values(),
            *(text for kind in each.keepsakes for text in (kind.name, kind.shelf)),
        )
    }


@dataclass(frozen=True)
class Reader:
    language: str = "en"
    zone: tzinfo = UTC
    ruleset: RuleSet | None = None

    def pattern(self, phrase: Phrase) -> str:
        """The phrase's message in this language, with its slots still open."""
        count = phrase.slots["n"] if phrase.plural else 1
        assert isinstance(count, int | float)
        for folder in _folders(_owners().get(id(phrase), self.ruleset)) if self.language != "en" else ():
            each = _catalogue(folder, self.language)
            if found := each.messages.get(phrase.message):
                return found if isinstance(found, str) else found[each.plural_form(int(count))]
        return phrase.plural if phrase.plural and count != 1 else phrase.message

    def number(self, number: float) -> str:
        """Four digits stand ungrouped, as wargamers write points."""
        text = f"{number:,}" if abs(number) >= 10_000 else str(number)
        if isinstance(number, float):
            text = (f"{number:,.6f}" if abs(number) >= 10_000 else f"{number:.6f}").rstrip("0").rstrip(".")
        text = text.replace("-", "−")
        if self.language == "en":
            return text
        from babel.numbers import get_decimal_symbol, get_group_symbol

        return text.translate(
            {ord(","): get_group_symbol(self.language), ord("."): get_decimal_symbol(self.language)}
        )

    def time(self, moment: datetime) -> str:
        """With the zone's name, which tells apart the two half past twos of an autumn night."""
        local = moment.astimezone(self.zone)
        day = f"{local.day} {_MONTHS[local.month - 1]} {local.year}"
        if self.language != "en":
            from babel.dates import format_date

            first_in_french = self.language == "fr" and local.day == 1
            day = format_date(local.date(), "d'er' MMM y" if first_in_french else "d MMM y", self.language)
        return f"{day}, {local:%H:%M %Z}"
