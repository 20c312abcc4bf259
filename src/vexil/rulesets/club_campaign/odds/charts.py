"""The charts of many campaigns: their length, the early leader, going first, starting places and values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import isclose

from vexil.kernel import Chart, Trend, Wording, _, percent
from vexil.tabletop.monte_carlo import histogram

from ..setup.book import names_changed
from ..setup.campaign_rules import CampaignRules
from ..wording import labelled, round_title, value_label, word
from .record import ValueKey
from .totals import Amounts, Totals, Wins

_MOST_BARS = 12
_LEADS_SHOWN = 5
_PLACES_NAMED = 3


def length_chart(totals: Totals, rules: CampaignRules) -> Chart:
    chances = {round: count / totals.campaigns for round, count in totals.last_rounds.items()}
    note = _("On average: {mean}.", mean=totals.length.mean.wording())
    if rules.ends_when is not None and rules.rounds is not None:
        note = _(
            "{average} The condition for an early end was met in {count} of {campaigns}.",
            average=note,
            count=totals.goals_met,
            campaigns=totals.campaigns,
        )
    title = labelled(_("How long it lasts"), word(rules, "rounds"))
    return Chart(title, histogram(chances), spread=True, note=note)


def lead_chart(totals: Totals, rules: CampaignRules) -> Iterator[Chart]:
    """How often the leader of a round wins in the end, at rounds that are evenly spaced from the first."""
    if rounds := sorted(totals.by_lead):
        shown = rounds[:: -(-len(rounds) // _LEADS_SHOWN)]
        first = totals.by_lead[shown[0]]
        note = _(
            "The chance that whoever leads at that point wins in the end. If a lead meant nothing, "
            "it would be {fair}.",
            fair=percent(first.fair / first.campaigns, whole=True),
        )
        bars = [(round_title(rules.words.round, round), totals.by_lead[round].share) for round in shown]
        yield Chart(_("How often the early leader wins"), bars, note=note)


def position_chart(totals: Totals) -> Iterator[Chart]:
    if len(totals.by_position) > 1:
        wins: list[tuple[Wording, Wins]] = [
            (_("No. {n} in turn", n=n) if totals.in_turn else _("No. {n} in the list", n=n), each)
            for n, each in totals.by_position.items()
        ]
        yield _fairness_chart(_("Does going first matter?"), wins)


def start_chart(totals: Totals) -> Iterator[Chart]:
    if len(starts := totals.starts()) > 1:
        best_first = sorted(starts, key=lambda places: -starts[places].share.value)
        wins: list[tuple[Wording, Wins]] = [
            (" + ".join(places[:_PLACES_NAMED]) + "…" * (len(places) > _PLACES_NAMED), starts[places])
            for places in best_first
        ]
        yield _fairness_chart(_("Does the starting place matter?"), wins)


def choice_charts(totals: Totals, rules: CampaignRules) -> Iterator[Chart]:
    """Whether one faction, say, wins more often than another."""
    for name, by_word in totals.by_choice.items():
        if len(by_word) > 1:
            wins: list[tuple[Wording, Wins]] = [
                *sorted(by_word.items(), key=lambda each: -each[1].share.value)
            ]
            yield _fairness_chart(_("Does “{value}” matter?", value=value_label(rules, "force", name)), wins)


def _fairness_chart(title: Wording, wins: list[tuple[Wording, Wins]]) -> Chart:
    """A chart of wins, with a verdict on whether luck explains them all. Of many bars, it shows both ends."""
    unfair = [label for label, each in wins if each.stands_out(len(wins))]
    if len(wins) > _MOST_BARS:
        wins = wins[: _MOST_BARS // 2] + wins[-_MOST_BARS // 2 :]
    if unfair:
        note = _(
            "Yes. Luck alone hardly explains the share of wins of: {names}. "
            "Any other difference in how they start counts too.",
            names=unfair[:_MOST_BARS],
        )
    else:
        note = _(
            "No sign of it: luck alone could explain these gaps. More campaigns would show a smaller one."
        )
    return Chart(title, [(label, each.share) for label, each in wins], note=note)


def value_title(rules: CampaignRules, key: ValueKey) -> Wording:
    owner, name = key
    label = value_label(rules, owner, name) if name in rules.values.of(owner) else word(rules, name)
    return labelled(word(rules, owner), label)


def changes(by_round: Mapping[int, Amounts]) -> bool:
    means = [
        (each.lowest / each.campaigns, each.mean.value, each.highest / each.campaigns)
        for each in by_round.values()
    ]
    return not all(
        isclose(one, first) for extent in means for one, first in zip(extent, means[0], strict=True)
    )


def value_trends(totals: Totals, rules: CampaignRules) -> Iterator[Trend]:
    """A chart by round of each value that changes, the forces' first.

    A round's mean is over the campaigns that reached it.
    """
    changed = names_changed(rules)
    for key in sorted(totals.values, key=lambda key: key[0] != "force"):
        owner, name = key
        # A price that no step changes would seem to move, as units come and go.
        is_fixed = owner == "unit" and name not in changed and rules.values.unit[name].is_ is None
        if changes(by_round := totals.values[key]) and not is_fixed:
            rounds = sorted(by_round)
            amounts = [by_round[round] for round in rounds]
            lines: list[tuple[Wording, list[float]]] = [
                (_("Highest"), [each.highest / each.campaigns for each in amounts]),
                (_("Average"), [each.mean.value for each in amounts]),
                (_("Lowest"), [each.lowest / each.campaigns for each in amounts]),
            ]
            shown = lines[1:2] if owner == "campaign" else lines
            yield Trend(value_title(rules, key), word(rules, "round"), rounds, shown)
