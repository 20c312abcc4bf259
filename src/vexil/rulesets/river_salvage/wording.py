"""Wording that reports, prompts and the board share."""

from __future__ import annotations

from typing import Literal

from vexil.kernel import Phrase, _

from .setup.ground import INCH, Place, Spot

Pace = Literal["walk", "run", "charge"]

PACES: dict[Pace, Phrase] = {"walk": _("Walk"), "run": _("Run"), "charge": _("Charge")}
PLACE_NAMES: dict[Place, Phrase] = {
    "north": _("North bank"),
    "bridge": _("Bridge"),
    "river": _("River"),
    "south": _("South bank"),
}
WHERE: dict[Place, Phrase] = {
    "north": _("on the north bank"),
    "bridge": _("on the bridge"),
    "river": _("in the river"),
    "south": _("on the south bank"),
}
CARRIERS_CARDS = {"inactive": _("Inactive"), "parry": _("Parry")}


def rounded(length: float) -> float:
    """A length to the hundredth, and whole where it can be, so that it reads 40 and not 40.0."""
    near = round(length, 2)
    return int(near) if near == int(near) else near


def length(cm: float) -> Phrase:
    """A length in both cm and inches, since two players seldom own the same tape."""
    return _("{cm} cm ({inches}″)", cm=rounded(cm), inches=rounded(round(cm / INCH, 1)))


def where(place: Place, at: Spot | None) -> Phrase:
    if at is None:
        return WHERE[place]
    return _("{place} at [{x}; {y}]", place=WHERE[place], x=rounded(at[0]), y=rounded(at[1]))


def outcome(winner: str | None, scores: list[int]) -> Phrase:
    if winner is None:
        return _("A draw, {score} all.", score=scores[0])
    return _("{player} wins, {high} to {low}.", player=winner, high=max(scores), low=min(scores))
