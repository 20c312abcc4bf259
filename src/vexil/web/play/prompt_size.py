"""How long a prompt is when it is written out. In a large battle every missile lists every enemy."""

from __future__ import annotations

from collections.abc import Iterable

from vexil.kernel.inputs.prompts import Ask, Choice, Pairs, Record, Rows, Series, Subset


def picks_in(asks: Iterable[Ask]) -> int:
    """How many picks these fields list. A list that several of them share counts for each."""
    return sum(map(_picks, asks))


def _picks(ask: Ask) -> int:
    match ask:
        case Choice() | Subset():
            return len(ask.picks)
        case Record() | Series():
            return picks_in(ask.asks)
        case Rows():
            return _picks(ask.row)
        case Pairs():
            return _picks(ask.key) + _picks(ask.value)
    return 0
