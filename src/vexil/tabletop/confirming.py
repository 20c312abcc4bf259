"""Report and confirm: one player says what happened at the table, and an opponent agrees.

A rule set subclasses `Claim` with what is reported, keeps at most one for each battle in its state, and
drops it when the battle changes. Its report order yields from `submit`, and its confirm order calls
`confirmed`. Both must touch the battle, so that confirming a report that has since changed is stale.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from vexil.kernel import REFEREE, Desk, Event, Line, Model, Prompt, Refusal, Scene, Wording, _, seat_name


class Claim(Model):
    """A report that waits. It is stored in events, so a subclass's fields never change."""

    by: str
    # Any one of these seats may confirm it, as the referee always may.
    confirmers: list[str]

    def waiting(self, rule: str) -> Line:
        """For the report of the event that holds this claim."""
        seats = [seat_name(seat) for seat in self.confirmers]
        if self.confirmers == [REFEREE]:
            return Line(_("It counts once the referee confirms it."), rule, "quiet")
        if len(seats) == 1:
            return Line(_("It counts once {seat} confirms it.", seat=seats[0]), rule, "quiet")
        return Line(_("It counts once one of these confirms it: {seats}.", seats=seats), rule, "quiet")


C = TypeVar("C", bound=Claim)


def opponents(seat: str, players: Iterable[str | None]) -> list[str]:
    """Who may confirm this seat's report, of the players in a battle. None is a side that the referee plays.

    Somebody who plays every side is his own opponent.
    """
    seats = dict.fromkeys(player or REFEREE for player in players)
    return [other for other in seats if other != seat] or [seat]


def submit(
    claim: C, *, wait: Callable[[C], Event], settle: Callable[[C], Iterable[Event]]
) -> Iterator[Event]:
    """The referee's report acts at once. A player's waits, in the event that `wait` makes of it."""
    if claim.by == REFEREE:
        yield from settle(claim)
    else:
        yield wait(claim)


def confirmed(desk: Desk[Any, Any], claim: C | None, rule: str) -> C:
    """The claim, if this seat may confirm it. Call `desk.require` with the battle's players first."""
    if claim is None:
        raise Refusal(rule, _("No report is waiting to be confirmed here."))
    if not desk.by_referee and desk.seat not in claim.confirmers:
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
            help=_("If that is wrong, send your own report instead."),
            verb=_("Confirm"),
            awaited=scene.seat in claim.confirmers,
        )
