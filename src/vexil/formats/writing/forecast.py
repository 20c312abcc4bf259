"""A forecast as JSON, and as a report with bars made of text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Any

from vexil.kernel import (
    Block,
    Chart,
    Estimate,
    Forecast,
    Grid,
    Heading,
    Line,
    Phrase,
    Trend,
    _,
    ngettext,
    percent,
    rounded,
)
from vexil.tabletop.score_chart import Chart as LineChart
from vexil.tabletop.score_chart import score_chart

from ..language import Reader
from .render import PlainText

_BAR_CELLS = 24
_MOST_STEPS = 12


def method(forecast: Forecast) -> Phrase:
    if forecast.trials is None:
        return _("Worked out exactly.")
    return ngettext(
        "Simulated {n} time. Ranges are 95% intervals.",
        "Simulated {n} times. Ranges are 95% intervals.",
        forecast.trials,
    )


def outcome_chart(forecast: Forecast) -> Chart:
    bars = [(_("Draw") if side is None else side, chance) for side, chance in forecast.outcomes.items()]
    return forecast.judged or Chart(_("Who wins"), bars)


def margin(chance: Estimate) -> Phrase | None:
    if chance.interval is None:
        return None
    low, high = map(percent, chance.interval)
    return None if low == high else _("{low} to {high}", low=low, high=high)


def forecast_report(forecast: Forecast) -> Iterator[Block]:
    if forecast.headline:
        yield Line(forecast.headline, tone="strong")
    yield Line(forecast.policy)
    if forecast.outcomes or forecast.figures:
        yield Line(method(forecast), tone="quiet")
    for figure in [*([outcome_chart(forecast)] if forecast.outcomes else []), *forecast.figures]:
        match figure:
            case Chart():
                yield from _drawn(figure)
            case Trend():
                yield from (Heading(figure.title, minor=True), trend_table(figure))
            case _:
                yield figure


def trend_chart(trend: Trend) -> LineChart:
    """A trend laid out as a line chart, with its curves in the order of its lines."""
    return score_chart(trend.steps, {str(n): means for n, (_label, means) in enumerate(trend.lines)})


def trend_table(trend: Trend) -> Grid:
    """A trend as a table. Of many steps, it lists evenly spaced ones and the last."""
    last = len(trend.steps) - 1
    listed = [*range(0, last, ceil(len(trend.steps) / _MOST_STEPS)), last]
    rows = [[trend.steps[at], *(rounded(means[at]) for _label, means in trend.lines)] for at in listed]
    return Grid([trend.unit, *(label for label, _means in trend.lines)], rows)


def _drawn(chart: Chart) -> Iterator[Block]:
    yield Heading(chart.title, minor=True)
    if chart.note:
        yield Line(chart.note, chart.rule)
    top = max(chance.value for _label, chance in chart.bars) if chart.spread else 1
    rows = [
        [label, percent(chance.value), "█" * round(_BAR_CELLS * chance.value / top), margin(chance) or ""]
        for label, chance in chart.bars
    ]
    yield Grid(["", _("Chance"), "", _("Range") if any(row[3] for row in rows) else ""], rows)


def forecast_json(forecast: Forecast, reader: Reader) -> dict[str, Any]:
    """A forecast as JSON. Each simulated figure has its `[low, high]` at the same path under `intervals`."""
    outcomes = {_outcome_key(side, forecast): chance for side, chance in forecast.outcomes.items()}
    facts = {"outcomes": outcomes, **forecast.facts}
    return {
        "exact": forecast.trials is None,
        "trials": forecast.trials,
        "policy": PlainText(reader).inline(forecast.policy),
        **_values(facts),
        "intervals": _intervals(facts) or {},
    }


def _outcome_key(side: str | None, forecast: Forecast) -> str:
    if side != "draw":
        return side or "draw"
    while side in forecast.outcomes:
        side += " (side)"
    return side


def _values(facts: Any) -> Any:
    if isinstance(facts, Mapping):
        return {str(key): _values(value) for key, value in facts.items()}
    return facts.value if isinstance(facts, Estimate) else facts


def _intervals(facts: Any) -> Any:
    if isinstance(facts, Mapping):
        return {str(key): found for key, value in facts.items() if (found := _intervals(value))}
    return list(facts.interval) if isinstance(facts, Estimate) and facts.interval else None
