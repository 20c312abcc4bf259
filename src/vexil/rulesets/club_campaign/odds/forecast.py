"""Has a campaign played many times, from a game's position or from its rules alone, and sums it up."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random
from typing import Any

from vexil.kernel import Effort, Estimate, Forecast, Phrase, Refusal, Rehearsal, RuleSet, _, settled
from vexil.tabletop.monte_carlo import OutOfTime, share

from ..rules.flow import carry_out
from ..rules.opening import campaign_opened, run_start
from ..setup.book import names_changed
from ..setup.samples import with_sample_forces
from ..state import Campaign, CampaignScene
from ..wording import value_label
from . import charts
from .findings import Findings
from .players import STOPS_ONE_IN, RandomPlayers
from .record import Record, Recorder, Stopped, horizon
from .totals import Totals

USUAL_CAMPAIGNS = 100
# The forecast so far is shown after each so many campaigns, and at most ten times more in a long run.
FIRST_CHARTS = 10
# Rules that run away take seconds each time, and more campaigns would tell nothing more.
_ENOUGH_RUNAWAYS = 3


@dataclass(frozen=True)
class Start:
    """Where every campaign of a run begins."""

    source: CampaignScene | RuleSet
    # As it then stands.
    campaign: Campaign
    # Brings a fresh rehearsal to where the players begin.
    prepare: Callable[[Rehearsal, Random], None]
    assumption: Phrase


def forecast(scene: CampaignScene, effort: Effort) -> Forecast:
    campaign = scene.state
    if campaign.stage == "ended":
        return Forecast(_("The game has ended."), outcomes=_final_outcomes(campaign))
    if not campaign.forces:
        return Forecast(_("Nobody has joined the campaign yet."))
    if scene.veiled:
        text = _(
            "This campaign has secrets, so only a referee who sees them all can have it played to its end."
        )
        return Forecast(text)
    assumption = _(
        "They play on from the present position, and choose afresh the sealed orders that you cannot see."
    )
    return _played_often(Start(scene, campaign, lambda _rehearsal, _rng: None, assumption), effort)


def _final_outcomes(campaign: Campaign) -> dict[str | None, Estimate]:
    winners = campaign.winners
    return settled(campaign.forces, *winners[:1]) | {name: Estimate(1 / len(winners)) for name in winners}


def of_setup(ruleset: RuleSet, setup: Mapping[str, Any], forces: int, effort: Effort) -> Forecast:
    return _played_often(sample_start(ruleset, setup, forces), effort)


def sample_start(ruleset: RuleSet, setup: Mapping[str, Any], forces: int) -> Start:
    opening = with_sample_forces(setup, forces)
    opened, changed = campaign_opened(opening), names_changed(opening.rules)
    # What an organiser would enter for each force, such as its faction.
    dealt = {
        name: rule.choices
        for name, rule in opening.rules.values.force.items()
        if rule.type == "text" and rule.choices and name not in changed
    }

    def prepare(rehearsal: Rehearsal, rng: Random) -> None:
        # Each force keeps its places, so going first and the starting place can be told apart.
        shuffled = rng.sample(opened.forces, len(opened.forces))
        for name, choices in dealt.items():
            hand = cycle(rng.sample(choices, len(choices)))
            shuffled = [
                force if force.by_computer else replace(force, values=force.values | {name: next(hand)})
                for force in shuffled
            ]
        rehearsal.record([opened.model_copy(update={"forces": shuffled})])
        rehearsal.record(carry_out(rehearsal.desk(), run_start))

    opened.apply(campaign := Campaign())
    assumption = _(
        "The {count} sample forces are listed in a new order each time. Where the rules use units or places "
        "but give none to start with, some are made up, except units that players can raise.",
        count=forces,
    )
    if dealt:
        labels = [value_label(opening.rules, "force", name) for name in dealt]
        assumption = _("{others} Dealt out at random each time: {values}.", others=assumption, values=labels)
    return Start(ruleset, campaign, prepare, assumption)


def play_once(start: Start, seed: str, check_time: Callable[[], None] = lambda: None) -> Record:
    rng, recorder = Random(f"players {seed}"), Recorder()
    rehearsal = Rehearsal(start.source, Random(f"dice {seed}"), recorder.watch)
    recorder.follow(rehearsal.state)
    rehearsal.state.simulated = True
    try:
        start.prepare(rehearsal, rng)
        RandomPlayers(rehearsal, recorder, rng).play(check_time)
    except Stopped as stopped:
        return recorder.close(stopped.ending)
    return recorder.close("ended")


def _played_often(start: Start, effort: Effort) -> Forecast:
    def check_time() -> None:
        if effort.out_of_time():
            raise OutOfTime

    totals, wanted, runaways = Totals(), effort.trials or USUAL_CAMPAIGNS, 0
    while totals.campaigns < wanted and not runaways == totals.campaigns == _ENOUGH_RUNAWAYS:
        try:
            record = play_once(start, f"{totals.campaigns} {effort.seed}", check_time)
        except OutOfTime:
            break
        totals.add(record)
        runaways += any(snag.kind in ("runaway", "circle") for snag in record.snags)
        done = totals.campaigns
        if done < wanted and (done == FIRST_CHARTS or done % max(FIRST_CHARTS, wanted // 10) == 0):
            effort.so_far(_told(totals, start))
        effort.progress(done, wanted)
        if effort.out_of_time():
            break
    if not totals.campaigns:
        raise Refusal("odds", _("This game is too big to forecast in the time allowed."))
    if runaways == totals.campaigns == _ENOUGH_RUNAWAYS:
        effort.progress(runaways, runaways)
    return _told(totals, start)


def _told(totals: Totals, start: Start) -> Forecast:
    campaign, count = start.campaign, totals.campaigns
    rules, findings = campaign.rules, Findings(totals, campaign.rules)
    sides = [
        force.name for force in campaign.forces.values() if not force.by_computer or totals.wins[force.name]
    ]
    figures = [
        charts.length_chart(totals, rules),
        *charts.lead_chart(totals, rules),
        *charts.position_chart(totals),
        *charts.start_chart(totals),
        *charts.choice_charts(totals, rules),
        *charts.value_trends(totals, rules),
        *findings.report(),
    ]
    headline = None
    if unended := totals.endings["horizon"]:
        headline = _(
            "{count} of {campaigns} had not ended after {rounds} rounds. They were stopped there, and "
            "whoever led counts as the winner.",
            count=unended,
            campaigns=count,
            rounds=horizon(campaign),
        )
    elif stuck := totals.endings["stuck"]:
        headline = _(
            "{count} of {campaigns} got stuck for good. Whoever led then counts as the winner.",
            count=stuck,
            campaigns=count,
        )
    return Forecast(
        _policy(campaign, start.assumption),
        figures,
        headline=headline,
        outcomes={side: share(min(totals.wins[side], count), count) for side in (*sides, None)},
        trials=count,
        facts=_facts(totals) | {"horizon": horizon(campaign)} | findings.facts(),
    )


def _policy(campaign: Campaign, assumption: Phrase) -> Phrase:
    players = _(
        "The players have no plan: each picks at random among what is open, stops one time in {stops}, and "
        "starts one battle a phase at most.",
        stops=STOPS_ONE_IN,
    )
    if campaign.rules.battles.result is None:
        results = _("every result is as likely as another")
    else:
        results = _("a lot picks the winner of any that is not drawn, and the answers are made to fit")
    battles = _(
        "Battles go either way, evenly, whatever the forces' strength: {results}. "
        "Reports are answered at random.",
        results=results,
    )
    if campaign.secrecy.hides_anything:
        players = _("{players} Nothing is hidden from them.", players=players)
    referee = _("The referee only ticks tasks off. Forces that tie share the win.")
    return _(
        "{players} {battles} {referee} {start}",
        players=players,
        battles=battles,
        referee=referee,
        start=assumption,
    )


def _facts(totals: Totals) -> dict[str, Any]:
    count = totals.campaigns
    values: dict[str, dict[str, object]] = {}
    for (owner, name), by_round in totals.values.items():
        values.setdefault(owner, {})[name] = {round: by_round[round].mean for round in sorted(by_round)}
    return {
        "rounds": {round: each / count for round, each in sorted(totals.last_rounds.items())},
        "last_round": totals.length.mean,
        "unended": share(count - totals.endings["ended"], count),
        "early_leader": {round: totals.by_lead[round].share for round in sorted(totals.by_lead)},
        "turn_order": {position: wins.share for position, wins in totals.by_position.items()},
        "starting_places": {place: wins.share for place, wins in totals.by_start.items()},
        "values": values,
    }
