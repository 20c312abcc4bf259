"""Report and confirm: one player says what happened at the table, and an opponent agrees.

A rule set subclasses `Claim` with what is reported, keeps at most one for each battle in its state, and
drops it when the battle changes. Its report order yields from `submit`, and its confirm order's `check_legal`
calls `confirmed`. Both must touch the battle, so that confirming a report that has since changed is stale.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from vexil.kernel import (
    REFEREE,
    Event,
    Line,
    Model,
    Phrase,
    Prompt,
    Refusal,
    Scene,
    Wording,
    _,
    seat_name,
)


class Claim(Model):
    """A report of a battle that waits to be confirmed. It is stored in events, so fields never change."""

    by: str
    # Any one of these seats may confirm it, as the referee always may.
    confirmers: list[str]
    # It contradicts an opponent's report, which it replaced.
    disputed: bool = False

    def waiting(self, rule: str) -> Line:
        """The line that says what the claim waits for, for the report of the event that holds it."""
        return Line(self.next_step(None), rule, "plain" if self.disputed else "quiet")

    def next_step(self, seat: str | None) -> Phrase:
        """What the claim waits for, as this seat should read it. None is a spectator."""
        seats = [seat_name(each) for each in self.confirmers]
        if self.disputed:
            return self._in_dispute(seat, seats)
        if seat in self.confirmers or seat == REFEREE:
            return _("If that is wrong, send your own report instead.")
        if self.confirmers == [REFEREE]:
            return _("It counts once the referee confirms it.")
        if len(seats) == 1:
            return _("It counts once {seat} confirms it.", seat=seats[0])
        return _("It counts once one of these confirms it: {seats}.", seats=seats)

    def awaits(self, seat: str | None) -> bool:
        """Whether it is this seat's move: that of each confirmer and, in a dispute, the referee's."""
        return seat in self.confirmers or (self.disputed and seat == REFEREE)

    def _in_dispute(self, seat: str | None, confirmers: list[Wording]) -> Phrase:
        if seat == REFEREE:
            return _("This result is disputed: the players' reports differ. Send the right one to settle it.")
        if seat in self.confirmers:
            return _(
                "This result is disputed: the players' reports differ. The referee will settle it, unless "
                "you confirm this one after all."
            )
        if seat == self.by:
            return _(
                "Your result is disputed: an opponent reported another. The referee will settle it, unless "
                "it is confirmed by {seats}, or you change it.",
                seats=confirmers,
            )
        return _(
            "This result is disputed: the players' reports differ. The referee will settle it, unless it is "
            "confirmed by {seats}.",
            seats=confirmers,
        )

    def contradicts(self, last: Claim | None) -> bool:
        """Whether this claim starts or keeps up a dispute. Saying the same again ends none."""
        if last is None:
            return False
        about_the_claim = set(Claim.model_fields)
        same = self.model_dump(exclude=about_the_claim) == last.model_dump(exclude=about_the_claim)
        return last.disputed and same if last.by == self.by else not same


C = TypeVar("C", bound=Claim)


def opponents(seat: str, players: Iterable[str | None]) -> list[str]:
    """Who may confirm this seat's report, of the players in a battle. None is a side that the referee plays.

    Somebody who plays every side is their own opponent.
    """
    seats = dict.fromkeys(player or REFEREE for player in players)
    return [other for other in seats if other != seat] or [seat]


def submit(
    claim: C, *, wait: Callable[[C], Event], settle: Callable[[C], Iterable[Event]], last: C | None = None
) -> Iterator[Event]:
    """The events of a new report: the referee's counts at once, and a player's waits to be confirmed.

    `settle` gives the events of a report that counts, and `wait` the event that holds a waiting one. `last`
    is the report that it replaces, with which it may be in dispute.
    """
    if claim.by == REFEREE:
        yield from settle(claim)
    else:
        yield wait(claim.model_copy(update={"disputed": True}) if claim.contradicts(last) else claim)


def confirmed(scene: Scene[Any, Any], claim: C | None, rule: str) -> C:
    """The claim, if this seat may confirm it. For a `check_legal`, after `scene.require` with the players."""
    if claim is None:
        raise Refusal(rule, _("No report is waiting to be confirmed here."))
    if not scene.by_referee and scene.seat not in claim.confirmers:
        raise Refusal(rule, _("A report is confirmed by an opponent, not by whoever made it."))
    return claim


def confirm_prompts(
    scene: Scene[Any, Any], claim: Claim, fixed: Mapping[str, Any], summary: Wording
) -> Iterator[Prompt]:
    """The `confirm` order, if the scene's seat may give it. `summary` says in a sentence what is claimed."""
    if scene.seat == REFEREE or scene.seat in claim.confirmers:
        yield Prompt(
            "confirm",
            _("{seat} reports: {summary}", seat=seat_name(claim.by), summary=summary),
            fixed,
            help=claim.next_step(scene.seat),
            verb=_("Confirm"),
            confirmation=True,
            awaited=claim.awaits(scene.seat),
        )
