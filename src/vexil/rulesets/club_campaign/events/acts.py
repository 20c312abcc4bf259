"""K5, K10 and K12: acts, sealed or not, and offers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from vexil.kernel import Line, Phrase, Report, Secret, _, seat_name

from ..state import Campaign, Offer, Ref, Stored
from ..wording import labelled, shown, with_aside
from .base import Fact, Outcome, Touch, refs_in


@dataclass(frozen=True)
class Deed:
    """An action with its answers. `force` is None for the referee's."""

    force: str | None
    action: str
    label: str
    answers: dict[str, Stored]
    # The label of each question.
    labels: dict[str, str]
    # Its answers to `once` questions.
    named: list[str]

    def in_words(self) -> Phrase:
        title = labelled(self.force or seat_name("referee"), self.label)
        answers = [labelled(self.labels[name], shown(value)) for name, value in self.answers.items() if value]
        return with_aside(title, answers) if answers else title

    def names(self) -> list[Ref]:
        return list(refs_in([self.force and {"force": self.force}, *self.answers.values()]))


class Acted(Fact):
    event = "acted"
    deed: Deed
    # Whether it counts as one of the phase's acts. A choice among what was offered does not.
    counts: bool

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("acts", self.deed.force or "")]

    def names(self) -> Iterable[Ref]:
        return self.deed.names()

    def apply(self, campaign: Campaign) -> None:
        tally = campaign.forces[self.deed.force].tally if self.deed.force else campaign.referee
        tally.taken[self.deed.action] = tally.taken.get(self.deed.action, 0) + 1
        tally.named += self.deed.named
        tally.acts += self.counts

    def report(self) -> Report:
        yield Line(self.deed.in_words(), tone="strong")


class SealedAct(Secret):
    event = "sealed_act"
    deed: Deed

    def report(self) -> Report:
        yield Line(_("Sealed order: {order}", order=self.deed.in_words()), tone="quiet")


class SealsCounted(Fact):
    """How many acts a force has sealed, which is public."""

    event = "seals_counted"
    force: str
    count: int

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("acts", self.force)]

    def apply(self, campaign: Campaign) -> None:
        campaign.forces[self.force].tally.sealed = self.count

    def report(self) -> Report:
        if self.count:
            yield Line(labelled(self.force, _("an order is sealed")), tone="quiet")


class ActLapsed(Fact):
    event = "act_lapsed"
    deed: Deed
    why: Literal["gone", "need", "cost"]
    # The club's words for the need that fails.
    detail: str | None = None

    def names(self) -> Iterable[Ref]:
        return self.deed.names()

    def report(self) -> Report:
        reasons = {
            "gone": _("Something that it names is gone."),
            "need": _("The rules do not allow this now."),
            "cost": _("Its cost cannot be paid."),
        }
        why = self.detail or reasons[self.why]
        yield Line(_("This order lapses: {order}. {why}", order=self.deed.in_words(), why=why), "K10")


class DoneSet(Fact):
    """A force is done for the phase, or withdraws its orders and is not."""

    event = "done_set"
    force: str
    done: bool

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("done", self.force), ("acts", self.force)]

    def apply(self, campaign: Campaign) -> None:
        campaign.forces[self.force].tally.done = self.done

    def report(self) -> Report:
        what = _("done for this phase") if self.done else _("orders taken back")
        yield Line(labelled(self.force, what), tone="quiet")


class OfferMade(Outcome):
    event = "offer_made"
    force: str
    actions: list[str]
    labels: list[str]
    # The names that the offering step could use, kept for the action that is chosen.
    kept: dict[str, Stored]
    # None of its actions is open, so it lapses as it is made.
    lapsed: bool = False
    for_referee: bool = False

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("offers", self.force)]

    def names(self) -> Iterable[Ref]:
        return refs_in({"force": self.force})

    def apply(self, campaign: Campaign) -> None:
        if not self.lapsed:
            offer = Offer(self.actions, self.kept, self.cause.battle, self.for_referee, self.privy)
            campaign.forces[self.force].offers.append(offer)

    def report(self) -> Report:
        if self.lapsed:
            yield self.line(_nothing_open(self.force, self.labels), "quiet")
        else:
            who = seat_name("referee") if self.for_referee else self.force
            yield self.line(_("A choice for {force}: {actions}", force=who, actions=self.labels))


def _nothing_open(force: str, labels: list[str]) -> Phrase:
    return _("No choice is possible for {force}: {actions}", force=force, actions=labels)


class OfferClosed(Fact):
    event = "offer_closed"
    force: str
    index: int
    labels: list[str]
    how: Literal["chosen", "lapsed", "dropped"]

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("offers", self.force)]

    def apply(self, campaign: Campaign) -> None:
        del campaign.forces[self.force].offers[self.index]

    def report(self) -> Report:
        if self.how == "lapsed":
            yield Line(_nothing_open(self.force, self.labels), tone="quiet")
        elif self.how == "dropped":
            yield Line(_("A choice is dropped for {force}: {actions}", force=self.force, actions=self.labels))
