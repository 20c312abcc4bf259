"""E4–E7: what a score and the state of the table come to."""

from __future__ import annotations

from collections.abc import Mapping

from ..state import Campaign, Conflict, Formation, WonBy

FIRST_SCORED_TURN = 3
LAST_FIELD_TURN = 4
LAST_SIEGE_TURN = 6


def worth(formation: Formation) -> float:
    """E6: the points that a formation counts for. Being broken costs half, as do half its units."""
    profile = formation.profile
    if formation.units == 0:
        return 0
    if profile.war_engine and not formation.broken:
        return profile.points
    mauled = 2 * formation.units <= profile.units
    return profile.points * (2 - mauled - formation.broken) / 2


def values(campaign: Campaign, conflict: Conflict) -> dict[str, float]:
    """E6: the points that each side's committed formations still count for."""
    return {side: sum(map(worth, campaign.formations(conflict.committed[side]))) for side in conflict.sides}


def by_goals(score: Mapping[str, int]) -> tuple[str, WonBy] | None:
    """The winner by goals, and how, if there is one.

    E4: at least 2, and more than the other. E7: 4–0 or 5–0 is a total defeat.
    """
    low, high = sorted(score.values())
    if high < 2 or high == low:
        return None
    return max(score, key=score.__getitem__), "total-defeat" if high >= 4 and low == 0 else "goals"


def verdict(
    conflict: Conflict, score: Mapping[str, int], values: Mapping[str, float]
) -> tuple[str | None, WonBy]:
    """Who wins a field battle that ends at this score, and how. The winner is None if a coin must decide."""
    if won := by_goals(score):
        return won
    if not any(score.values()):
        return conflict.defender, "failed-invasion"
    if values[conflict.attacker] == values[conflict.defender]:
        return None, "coin"
    return max(values, key=values.__getitem__), "points"
