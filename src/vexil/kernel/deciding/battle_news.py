"""The order by which a campaign hears from the game in which one of its battles is fought."""

from __future__ import annotations

from typing import Literal

from ..inputs.model import Model
from .ruleset import Order

Answers = dict[str, bool | int | str]


class Arrival(Model):
    """A reinforcement, by the keys of its party and unit."""

    party: str
    side: str
    unit: str


class PartyReport(Model):
    result: Literal["win", "loss", "draw"]
    answers: Answers = {}
    # The answers about each of its units, by key.
    units: dict[str, Answers] = {}


class BattleNews(Order):
    """A campaign's rule set gives it a name, a rule and a `decide`. Only the clock should give it."""

    # The `Encounter`'s key.
    battle: str
    # `joined`: these are now all its reinforcements, so any others are free again.
    # `fought`: its game is final, and this is the report.
    # `rewound`: its game no longer stands as it was reported.
    # `by-hand`: it has no game, or no longer, and so must leave the campaign's `battles`.
    what: Literal["joined", "fought", "rewound", "by-hand"]
    joined: list[Arrival] = []
    # By key.
    parties: dict[str, PartyReport] = {}
    # The receipt of the game's latest entry when it reported.
    receipt: str = ""
