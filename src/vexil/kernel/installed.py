"""What a campaign's rule set may ask of the one that fights its battles, which it knows only by its id."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from .deciding.linking import AsBattle, Encounter
from .deciding.ruleset import RuleSet
from .fielding import Fielding
from .inputs.refusal import Refusal
from .seeing.forecast import Effort, Forecast, Odds
from .text.phrases import _

# A battle that is only forecast may open at any time, and nobody sees its dice.
_SOME_TIME, _SOME_SECRET = datetime(2000, 1, 1, tzinfo=UTC), bytes(32)


@dataclass
class Finder:
    """The functions that find installed rule sets. The catalogue sets them, since the kernel does no I/O."""

    ruleset: Callable[[str], RuleSet | None] = lambda _id: None
    odds: Callable[[RuleSet], Odds] | None = None


FINDER = Finder()


def fought_as(ruleset_id: str) -> AsBattle | None:
    """What the installed rule set of this id takes and gives as a battle. None if there is no such one."""
    found = FINDER.ruleset(ruleset_id)
    return found.as_battle if found else None


def fielding_of(encounter: Encounter) -> Fielding:
    """What opens the encounter's game. Refuses an encounter that cannot be played as a game."""
    if (ruleset := FINDER.ruleset(encounter.played_as)) is None:
        raise Refusal(
            "setup", _("There is no {kind} called “{name}”.", kind=_("rule set"), name=encounter.played_as)
        )
    return Fielding.of(ruleset, encounter)


def forecast_battle(encounter: Encounter, effort: Effort) -> Forecast:
    """Forecasts an encounter by opening its game in memory. Refuses one that cannot be played as a game."""
    game = fielding_of(encounter).open(_SOME_TIME, _SOME_SECRET)
    assert FINDER.odds is not None
    return FINDER.odds(game.ruleset).forecast(game.seen_by(None).scene, effort)
