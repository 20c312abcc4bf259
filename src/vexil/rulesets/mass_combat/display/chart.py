"""Both armies' men by the hour. Places are in percent, so that the text keeps its size on a phone."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil

from ..state import Battle, When

_MOST_LABELS = 12


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    value: int


@dataclass(frozen=True)
class Chart:
    # By army: its men at the muster, then as each hour ends.
    lines: dict[str, list[Mark]]
    levels: list[Mark]
    hours: list[tuple[float, When]]
    # Where each day but the first begins.
    nights: list[float]


def chart(battle: Battle, day_hours: int) -> Chart:
    counts = [battle.mustered(), *(count.men for count in battle.headcounts)]
    hours = [count.when for count in battle.headcounts]
    if battle.status == "fighting":
        hours += [(battle.day, turn) for turn in range(battle.turn, max(day_hours, battle.turn) + 1)]
    most = max(counts[0].values())
    step = next(
        size for size in (digit * 10**power for power in range(10) for digit in (1, 2, 5)) if 4 * size >= most
    )
    top = ceil(most / step) * step

    def across(place: float) -> float:
        return round(100 * place / max(len(hours), 1), 2)

    def mark(place: int, men: int) -> Mark:
        return Mark(across(place), round(100 - 100 * men / top, 2), men)

    stride = ceil(len(hours) / _MOST_LABELS)
    return Chart(
        lines={army: [mark(place, men[army]) for place, men in enumerate(counts)] for army in battle.armies},
        levels=[mark(0, men) for men in range(0, top + 1, step)],
        hours=[(across(place), when) for place, when in enumerate(hours, 1) if place % stride == 0],
        nights=[across(place) for place, when in enumerate(hours) if place and when[1] == 1],
    )
