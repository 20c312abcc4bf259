"""The factions, ranked by the territories that they hold."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ..state import Campaign, Faction


@dataclass(frozen=True)
class Standing:
    """One faction's row. Factions with as many territories share a `place`."""

    place: int
    faction: Faction
    territories: int
    battles_won: int
    armies: int


def standings(campaign: Campaign) -> list[Standing]:
    holdings = campaign.holdings()
    wins = Counter(result.winner for result in campaign.results)
    armies = Counter(army.faction for army in campaign.armies.values() if not army.lost)
    return [
        Standing(
            1 + sum(other > held for other in holdings.values()),
            campaign.factions[name],
            held,
            wins[name],
            armies[name],
        )
        for name, held in sorted(holdings.items(), key=lambda each: -each[1])
    ]
