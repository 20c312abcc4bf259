"""Cuts unfinished rules down to those that can run, so that one part can be tried before the rest is done."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from vexil.kernel import Phrase, Refusal, name_key, parse

from ...formulas.inference import Names
from ...formulas.types import BATTLE, FORCE, PLACE, UNIT
from ...setup.book import REPORT
from ...setup.campaign_rules import CampaignRules
from ...setup.checking import StepCheck, check_rules
from ...setup.checking.formulas import Where

# A phase that takes orders, in which the sample campaign waits for the trial.
WAITING_PHASE = {"name": "…", "battles": ["report"]}
# How many keys lead to the pieces of each section that can be left out one by one.
_PIECES = {"values": 3, "kinds": 3, "catalogues": 2, "tables": 2, "actions": 2, "routines": 2, "phases": 2}
_PIECES |= {"battles": 2, "awards": 2}
# A trial of a battle with any of these left out would mislead.
_OF_A_BATTLE = ("after", "asks", "results", "result", "checks")
_USUAL_HAND = {"force": FORCE, "unit": UNIT, "place": PLACE, "battle": BATTLE, REPORT: BATTLE}
_MOST_MISTAKES = 60


@dataclass(frozen=True)
class SoundRules:
    rules: CampaignRules
    # The names that the subject needs, with their types.
    hand: Names
    # The mistakes for which other pieces were left out.
    set_aside: list[Refusal]


def sound_rules(data: dict[str, Any], subject: Where) -> SoundRules:
    """The rules less their faulty parts, or the `Refusal` of a mistake that stops the subject itself.

    `subject` is the place of an action, a table, a routine, a phase or `battles`.
    """
    data = deepcopy(data)
    data["phases"] = data.get("phases") or [WAITING_PHASE]
    dropped: dict[Where, Refusal] = {}
    while True:
        try:
            rules = parse(CampaignRules, data, "K4")
            hand = _hand(check_rules(rules), subject)
        except Refusal as mistake:
            piece = _piece_at(mistake.place)
            cause = _first_cause(mistake, dropped)
            if _is_part_of(piece, subject) or piece in dropped or len(dropped) > _MOST_MISTAKES:
                raise cause from None
            dropped[piece] = cause
            _leave_out(data, piece, mistake)
        else:
            return SoundRules(rules, hand, list({id(each): each for each in dropped.values()}.values()))


def _piece_at(place: Where) -> Where:
    if place[:1] == ("phases",) and len(place) > 2 and place[2] not in ("name", "first", "last"):
        return place[:3]
    return place[: _PIECES.get(str(place[0]), 1)] if place else ()


def _is_part_of(piece: Where, subject: Where) -> bool:
    if subject == ("battles",) and len(piece) > 1:
        return piece[0] == "battles" and piece[1] in _OF_A_BATTLE
    return piece == subject[: len(piece)]


def _leave_out(data: dict[str, Any], piece: Where, mistake: Refusal) -> None:
    try:
        holder: Any = data
        for key in piece[:-1]:
            holder = holder[key]
        if isinstance(holder, list):
            # The other phases keep their numbers.
            holder[int(piece[-1])] = WAITING_PHASE
        else:
            del holder[piece[-1]]
    except (LookupError, TypeError):
        raise mistake from None


def _first_cause(mistake: Refusal, dropped: dict[Where, Refusal]) -> Refusal:
    """The mistake to blame. If a part only misses a piece that was left out, it is that piece's."""
    missed = set(map(name_key, _names_told(mistake.message)))
    return next((cause for piece, cause in dropped.items() if name_key(str(piece[-1])) in missed), mistake)


def _names_told(message: Phrase) -> Iterator[str]:
    for slot, value in message.slots.items():
        if isinstance(value, Phrase):
            yield from _names_told(value)
        elif slot == "name":
            yield str(value)


def _hand(check: StepCheck, subject: Where) -> Names:
    """Of the names known where the subject is first used, those that it reads, and its force and unit."""
    if subject[0] not in ("actions", "tables", "routines"):
        return {}
    section, name = map(str, subject)
    used_with = check.names_at_first_use.get((section, name))
    hand = dict(_USUAL_HAND if used_with is None else used_with)
    if section == "actions" and check.book.rules.actions[name].by == "referee":
        hand = {}

    def check_with(names: Names) -> None:
        alone = StepCheck(check.book)
        alone.use(section, name, names, ())
        if section == "tables":
            die = check.book.rules.tables[name].die
            alone.formula(die, names, (section, name, "die"), rolls=True)
        alone.finish()

    check_with(hand)
    for spare in [each for each in hand if each != "force" and (each != "unit" or used_with is None)]:
        try:
            check_with(fewer := {key: kind for key, kind in hand.items() if key != spare})
        except Refusal:
            continue
        hand = fewer
    return hand
