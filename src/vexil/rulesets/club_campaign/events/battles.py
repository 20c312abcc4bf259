"""K13 to K15: a battle, from its challenge to its result."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Literal

from vexil.kernel import Heading, Line, Phrase, Picture, Quote, Report, _, seat_name

from ..state import Account, Battle, BattleReport, Campaign, Privy, Ref, Side, among_both
from ..wording import battle_name, labelled, meeting, result_word, shown, with_aside
from .base import Fact, Outcome, Touch, refs_in


def _touched(number: int, forces: list[str], place: str | None) -> list[Touch]:
    touched: list[Touch] = [("battle", str(number)), *(("force", force) for force in forces)]
    return [*touched, ("place", place)] if place else touched


def answers_in_words(side: Side, labels: Mapping[str, str]) -> list[Phrase]:
    """`labels` are those of the report's questions."""
    answers = [
        labelled(labels.get(name, name), shown(value)) for name, value in side.answers.items() if value
    ]
    for name, pairs in side.per_unit.items():
        if given := [with_aside(shown(unit), shown(value)) for unit, value in pairs if value]:
            answers.append(labelled(labels.get(name, name), given))
    return answers


def side_in_words(force: str, side: Side, labels: Mapping[str, str]) -> Phrase:
    result, answers = labelled(force, result_word(side.result)), answers_in_words(side, labels)
    return with_aside(result, answers) if answers else result


def _names(sides: Mapping[str, Side]) -> Iterable[Ref]:
    for force, side in sides.items():
        yield from refs_in([{"force": force}, *side.answers.values(), *side.per_unit.values()])


def _wait_for(campaign: Campaign, battle: Battle) -> None:
    campaign.pending[battle.number] = battle
    for name in battle.forces:
        campaign.forces[name].pending.append(battle.number)


class BattleOpened(Outcome):
    event = "battle_opened"
    battle: int
    forces: list[str]
    place: str | None
    challenge: bool = False
    # The players brought it about, rather than a step.
    arranged: bool = False

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [*_touched(self.battle, self.forces, self.place), ("opened", str(self.battle))]

    def apply(self, campaign: Campaign) -> None:
        status: Literal["challenged", "open"] = "challenged" if self.challenge else "open"
        _wait_for(campaign, Battle(self.battle, campaign.round, list(self.forces), self.place, status))
        campaign.battle_count = self.battle
        for name in self.forces:
            campaign.forces[name].opened += 1

    def report(self) -> Report:
        title = meeting(self.battle, self.forces, self.place)
        if self.challenge:
            yield Line(_("A challenge. {battle}", battle=title), tone="strong")
        else:
            yield Line(title, tone="strong") if self.arranged else self.line(title, "strong")


class _OfBattle(Fact):
    battle: int

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        battle = campaign.battle(self.battle)
        assert battle is not None
        return _touched(self.battle, battle.forces, battle.place)


class ChallengeAccepted(_OfBattle):
    event = "challenge_accepted"

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("battle", str(self.battle))]

    def apply(self, campaign: Campaign) -> None:
        campaign.pending[self.battle].status = "open"

    def report(self) -> Report:
        yield Line(labelled(battle_name(self.battle), _("the challenge is accepted")))


class BattleDropped(_OfBattle):
    event = "battle_dropped"
    why: Literal["declined", "lapsed", "cancelled", "force_out", "ended"]

    def apply(self, campaign: Campaign) -> None:
        battle = campaign.pending[self.battle]
        battle.status = "dropped"
        for name in battle.forces:
            campaign.forces[name].pending.remove(self.battle)
            campaign.forces[name].opened -= battle.round == campaign.round
        campaign.reports.pop(self.battle, None)
        campaign.file_away(self.battle)

    def report(self) -> Report:
        reasons = {"declined": _("the challenge is declined"), "lapsed": _("the challenge lapses")}
        yield Line(labelled(battle_name(self.battle), reasons.get(self.why, _("dropped"))))


class BattleReported(_OfBattle):
    event = "battle_reported"
    claim: BattleReport
    labels: dict[str, str]

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("battle", str(self.battle))]

    def names(self) -> Iterable[Ref]:
        return _names(self.claim.sides)

    def apply(self, campaign: Campaign) -> None:
        battle = campaign.pending[self.battle]
        battle.status, battle.privy = "reported", self.privy
        campaign.reports[self.battle] = self.claim

    def report(self) -> Report:
        yield Line(
            _("{seat} reports: {summary}", seat=seat_name(self.claim.by), summary=battle_name(self.battle))
        )
        yield from (Line(side_in_words(force, side, self.labels)) for force, side in self.claim.sides.items())
        yield self.claim.waiting("K14")


class BattleFought(_OfBattle):
    """A battle's result stands. Its steps follow, and then `BattleFiled`."""

    event = "battle_fought"
    sides: dict[str, Side]
    place: str | None
    labels: dict[str, str]

    def names(self) -> Iterable[Ref]:
        return _names(self.sides)

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [
            *super().touches(campaign),
            *(("acts", name) for name, side in self.sides.items() if side.named),
        ]

    def apply(self, campaign: Campaign) -> None:
        battle = campaign.pending[self.battle]
        battle.status, battle.sides, battle.fought_in = "fought", self.sides, campaign.round
        battle.labels = {name: self.labels[name] for name in self.labels if self._is_answered(name)}
        battle.privy = self.privy
        campaign.reports.pop(self.battle, None)
        for name, side in self.sides.items():
            campaign.forces[name].pending.remove(self.battle)
            campaign.forces[name].tally.named += side.named
            for question, answer in side.answers.items():
                for ref in refs_in(answer):
                    if ref.owner == "unit" and campaign.units[ref.id].force in self.sides:
                        privy = self.privy or Privy(None, None)
                        told = among_both(privy.units.get(ref.id), privy.answers.get(question))
                        campaign.units[ref.id].remember(campaign.round, self.labels[question], "", told)

    def _is_answered(self, question: str) -> bool:
        return any(question in side.answers or question in side.per_unit for side in self.sides.values())

    def report(self) -> Report:
        yield Heading(meeting(self.battle, list(self.sides), self.place), minor=True)
        for force, side in self.sides.items():
            yield Line(side_in_words(force, side, self.labels), tone="strong")


class BattleFiled(_OfBattle):
    """A battle's steps have all run, and it moves to the archive."""

    event = "battle_filed"

    def apply(self, campaign: Campaign) -> None:
        for name in campaign.pending[self.battle].forces:
            campaign.forces[name].battles.append(self.battle)
        campaign.last_fought = self.battle
        campaign.file_away(self.battle)


class BattleReopened(Fact):
    event = "battle_reopened"
    battle: int

    def apply(self, campaign: Campaign) -> None:
        fought = campaign.battle(self.battle)
        assert fought is not None
        for name, side in fought.sides.items():
            force = campaign.forces[name]
            force.battles.remove(self.battle)
            force.tally.named = [each for each in force.tally.named if each not in side.named]
        # It is fought again by the same units, and by its own game only if that has been rewound.
        rewound = campaign.receipts.pop(self.battle, None) == ""
        fresh = Battle(self.battle, fought.round, fought.forces, fought.place, "open")
        kept = {name: getattr(fought, name) for name in ("fielded", "camps", "joined", "guests")}
        _wait_for(campaign, deepcopy(replace(fresh, **kept, played_as=fought.played_as if rewound else None)))
        for ids in (fought.fielded or {}).values():
            for id in ids:
                campaign.units[id].battle = self.battle

    def report(self) -> Report:
        yield Line(labelled(battle_name(self.battle), _("reopened, to be reported again")), tone="strong")


class Recounted(Fact):
    """A seat's own account of a battle. An empty one takes its last away."""

    event = "recounted"
    battle: int
    by: str
    account: Account

    def apply(self, campaign: Campaign) -> None:
        accounts = campaign.accounts.pop(self.battle, {}) | {self.by: self.account}
        if told := {seat: each for seat, each in accounts.items() if each.text or each.photos}:
            campaign.accounts[self.battle] = told

    def report(self) -> Report:
        title, teller = battle_name(self.battle), seat_name(self.by)
        if not (self.account.text or self.account.photos):
            yield Line(labelled(title, _("{seat} takes their story back", seat=teller)), tone="quiet")
            return
        yield Line(labelled(title, _("As {seat} tells it", seat=teller)))
        if self.account.text:
            yield Quote(self.account.text, teller)
        yield from (Picture(photo, title) for photo in self.account.photos)


class ByeGiven(Outcome):
    event = "bye_given"
    force: str

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("force", self.force)]

    def apply(self, campaign: Campaign) -> None:
        campaign.forces[self.force].byes += 1

    def report(self) -> Report:
        yield self.line(labelled(_("Bye"), self.force))
