"""Victory points round by round, as a line chart."""

from __future__ import annotations

from itertools import accumulate

from vexil.tabletop.score_chart import Chart, score_chart

from ..state import Campaign


def chart(campaign: Campaign) -> Chart:
    rounds = list(range(campaign.first_round - 1, campaign.round + 1))
    totals = {
        name: list(accumulate(army.gains.get(round, 0) for round in rounds))
        for name, army in campaign.armies.items()
    }
    return score_chart(rounds, totals)
