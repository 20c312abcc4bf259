"""Random players play whole campaigns: on rules whose outcome is known, the figures must show it."""

import json
from pathlib import Path
from random import Random

import pytest
import yaml
from typer.testing import CliRunner

from tests.club_campaign.campaigns import campaign, data, rules
from tests.play import give
from vexil.cli import app
from vexil.formats.reading.gamefile import GameFile
from vexil.formats.writing.forecast import forecast_report
from vexil.kernel import Chart, Effort, Line, Refusal, Trend
from vexil.rulesets.club_campaign import RULESET
from vexil.rulesets.club_campaign.odds import ODDS
from vexil.rulesets.club_campaign.odds.reports import random_report
from vexil.rulesets.club_campaign.odds.totals import Wins
from vexil.rulesets.club_campaign.rules.results import read_sides
from vexil.rulesets.club_campaign.rules.world import World
from vexil.rulesets.club_campaign.setup.templates import template_ids

CASES = sorted((Path(__file__).parents[1] / "cases" / "club-campaign").glob("*.yaml"))


def sampled(text, trials=20, forces=3, **setup):
    return ODDS.of_setup(RULESET, {"rules": rules(text), **setup}, forces, Effort(trials))


def onward(game, trials=20, seat="referee"):
    return game.seen_by(seat).forecast(ODDS, Effort(trials))


def lines(forecast):
    return "\n".join(str(each.text) for each in forecast_report(forecast) if isinstance(each, Line))


def note(forecast, title):
    (chart,) = (each for each in forecast.figures if isinstance(each, Chart) and title in str(each.title))
    return str(chart.note)


def total(forecast):
    return sum(each.value for each in forecast.outcomes.values())


@pytest.mark.parametrize("id", template_ids())
def test_every_template_is_played_without_getting_stuck(id):
    forecast = ODDS.of_setup(RULESET, {"rules": id}, 3, Effort(2))
    assert (forecast.trials, forecast.facts["stuck"], total(forecast)) == (2, [], pytest.approx(1))


def test_every_case_is_played_on_from_its_middle(monkeypatch):
    monkeypatch.setattr("vexil.rulesets.club_campaign.odds.record.HORIZON", 4)
    assert len(CASES) > 10
    for path in CASES:
        game = GameFile.read(path).play("seed").game
        forecast = game.seen_by("referee").at(len(game.log) // 2 + 1).forecast(ODDS, Effort(1))
        assert total(forecast) == pytest.approx(1), path.name


def test_asking_changes_nothing_and_one_seed_gives_one_answer():
    game = campaign("rounds: 2\nbattles: {after: [{add: d6, to: force.gold}]}")
    before = game.position.dump()
    first, again, other = (game.seen_by(None).forecast(ODDS, Effort(8, seed)) for seed in "aab")
    assert first == again != other
    assert game.position.dump() == before


def test_the_length_and_the_growth_are_those_of_the_rules():
    forecast = sampled(
        "rounds: 4\nphases: [{name: Pay, first: [{add: 3, to: forces.gold}, {add: 1, to: campaign.total}]}]"
    )
    assert forecast.facts["rounds"] == {4: 1}
    gold = forecast.facts["values"]["force"]["gold"]
    assert {round: mean.value for round, mean in gold.items()} == {1: 13, 2: 16, 3: 19, 4: 22}
    assert [each.value for each in forecast.outcomes.values()] == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


def test_a_lead_that_never_changes_always_wins():
    forecast = sampled("rounds: 3\nstart: [{let: lucky, be: pick(forces)}, {add: 1, to: lucky.gold}]", 10)
    assert {round: each.value for round, each in forecast.facts["early_leader"].items()} == {1: 1, 2: 1}


GRAB = """
rounds: 1
phases: [{name: Grab, orders: in-turn, actions: [grab]}]
actions:
  grab: {needs: [{that: campaign.total = 0}], do: [{add: 1, to: campaign.total}, {add: 1, to: force.gold}]}
"""
HOMES = data("[{name: Mine, owner: A}, {name: Bog, owner: B}, {name: Fen, owner: B}, {name: Moor, owner: C}]")


def test_going_first_and_the_starting_place_are_told_apart():
    first = sampled(GRAB, 60, places=HOMES)
    assert first.facts["turn_order"][1].interval[0] > 0.6
    assert note(first, "going first").startswith("Yes")
    assert note(first, "starting place").startswith("No sign")

    rich = sampled(
        'rounds: 1\nstart: [{add: 1, to: (places where it.name = "Mine").owner.gold}]', places=HOMES
    )
    assert rich.facts["starting_places"]["Mine"].value == 1
    assert note(rich, "starting place").startswith(
        "Yes. Luck alone hardly explains the share of wins of: Mine"
    )
    assert note(rich, "going first").startswith("No sign")


def test_factions_are_dealt_out_and_compared():
    forecast = sampled("""
rounds: 1
values: {force: {gold: {}, faction: {type: text, choices: [Elves, Dwarfs, Orcs]}}}
start: [{add: 1, to: (forces where it.faction = "Dwarfs").gold}]
""")
    assert note(forecast, "Faction").startswith(
        "Yes. Luck alone hardly explains the share of wins of: Dwarfs"
    )
    assert "Dealt out at random each time: Faction." in str(forecast.policy)


@pytest.mark.parametrize(("goal", "met"), [(2, 4), (3, 0)])
def test_it_says_how_often_the_early_end_was_met(goal, met):
    assert f"met in {met} of 4." in note(sampled(f"rounds: 2\nends_when: round >= {goal}", 4), "How long")


def test_forces_that_raise_their_units_start_with_none_and_prices_get_no_chart():
    forecast = ODDS.of_setup(RULESET, {"rules": "hex-empires"}, 3, Effort(2))
    assert forecast.facts["values"]["force"]["units"][1].value <= 1
    titles = [str(each.title) for each in forecast.figures if isinstance(each, Trend)]
    assert "Empire: Gold" in titles
    assert not [each for each in titles if each.endswith("Cost")]


def test_the_computers_force_is_no_contender_unless_it_wins():
    text = (
        "rounds: 1\nopening: {computer: [{name: Pirates}]}\nstart: [{add: %d, to: 'force(\"Pirates\").gold'}]"
    )
    beaten = sampled(text % -1, 6)
    assert (list(beaten.outcomes), list(beaten.facts["turn_order"])) == (["A", "B", "C", None], [1, 2, 3])
    assert note(beaten, "going first").startswith("No sign")
    assert sampled(text % 1, 2).outcomes["Pirates"].value == 1


def test_fair_starts_are_seldom_called_unfair():
    rng, alarms = Random(1), 0
    for _run in range(400):
        starts = [Wins() for _start in range(8)]
        for _campaign in range(10):
            winner = rng.choice(starts)
            for each in starts:
                each.add(each is winner, 1 / 8)
        alarms += any(each.stands_out(8) for each in starts)
    assert 0 < alarms <= 20


def test_it_names_actions_never_open_and_rows_never_reached():
    forecast = sampled("""
rounds: 2
phases: [{name: Play, actions: [loot, palace, bid]}]
actions:
  loot: {limit: 1, do: [{table: finds, at: d3}]}
  palace: {cost: {gold: 500}}
  bid: {asks: {amount: {}}, needs: [{that: amount > 5 and amount < 3, else: Never.}]}
  forgotten: {}
  ruling: {by: referee}
tables: {finds: {rows: {1-2: Dust, 3: Coin, 4+: Crown}}}
""")
    facts = forecast.facts
    assert (facts["never_open"], facts["never_taken"]) == (["palace", "forgotten"], ["bid"])
    assert facts["never_reached"] == {"finds": ["4+"]}
    assert "Palace. The last refusal: Gold: 500 needed, 10 available." in lines(forecast)
    assert "Finds: 4+ (Crown)" in lines(forecast)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("battles: {checks: [{that: no, else: Never}]}", "report"),
        (
            "start: [{offer: [bid], to: forces}]\nactions: {bid: {asks: {n: {}}, needs: [{that: n < 0}]}}",
            "offer",
        ),
        (
            "start: [{offer: [again], to: first(forces)}]\nactions: {again: {do: [{offer: [again]}]}}",
            "circle",
        ),
        ("start: [{run: spin}]\nroutines: {spin: [{run: spin}]}", "runaway"),
        ("rounds: null\nstart: [{remove: forces}]", "deserted"),
    ],
)
def test_it_says_where_play_got_stuck(text, kind, monkeypatch):
    monkeypatch.setattr("vexil.rulesets.club_campaign.odds.reports._MOST_TRIES", 3)
    forecast = sampled(text if "rounds" in text else f"rounds: 1\n{text}", trials=2)
    assert [(each["kind"], each["campaigns"]) for each in forecast.facts["stuck"]] == [(kind, 2)]


def test_a_campaign_with_no_end_stops_at_a_stated_horizon():
    forecast = sampled("phases: [{name: Drift}]", trials=2)
    assert (forecast.facts["rounds"], forecast.facts["unended"].value) == ({50: 1}, 1)
    assert "2 of 2 had not ended after 50 rounds" in str(forecast.headline)


SCORED = """
  asks: {score: {required: yes, most: 'if(force.name = "Red", 30, 10)'}, size: {shared: yes, required: yes}}
  checks: [{that: battle.size >= 50}]
  result: 'if(battle.score > battle.other.score, "win",
    if(battle.score = battle.other.score, "draw", "loss"))'
"""


@pytest.mark.parametrize("battles", ["{}", "{results: {rout: routed, win: loss, draw: draw}}", SCORED])
def test_battles_go_either_way_evenly(battles):
    forces = "[{name: Red, player: a, team: N}, {name: Pink, player: b, team: N}, {name: Blue, player: c}]"
    state = campaign(f"start: [{{battle: forces}}]\nbattles: {battles}", forces).position.state
    battle, rng, names = state.pending[1], Random(0), state.rules.battles.result_names
    results = []
    for _report in range(120):
        sides = read_sides(world := World(state), battle, random_report(world, battle, rng))
        assert sides["Red"].result == sides["Pink"].result
        results.append(sides["Red"].result)
    assert set(results) == set(names)
    better = sum(names.index(each) < len(names) // 2 for each in results)
    worse = sum(names.index(each) > len(names) // 2 for each in results)
    assert abs(better - worse) < 28


def test_a_seat_uses_its_own_sealed_orders_and_no_others():
    def sealed(action):
        game = campaign("""
rounds: 1
phases: [{name: Plot, orders: sealed, acts: 1, actions: [win, lose]}]
actions: {win: {do: [{add: 5, to: force.gold}]}, lose: {do: [{take: 5, from: force.gold}]}}
""")
        give(game, "ana", "act", force="Red", action=action)
        give(game, "ana", "done", force="Red")
        return game

    won, lost = sealed("win"), sealed("lose")
    assert (
        onward(won, seat="ana").outcomes["Red"].value >= 0.5 >= onward(lost, seat="ana").outcomes["Red"].value
    )
    assert onward(won, seat="ana") != onward(lost, seat="ana")
    for seat in ("bob", "referee", None):
        assert onward(won, seat=seat) == onward(lost, seat=seat)


def test_a_campaign_with_secrets_is_played_on_only_for_who_sees_them_all():
    game = campaign(
        "rounds: 1\nvalues: {force: {gold: {secret: yes}}}\nstart: [{add: 1, to: last(forces).gold}]"
    )
    assert onward(game, 2).outcomes["Blue"].value == 1
    for seat in ("ana", None):
        forecast = onward(game, 2, seat)
        assert (forecast.outcomes, forecast.figures, forecast.facts) == ({}, (), {})


def test_first_charts_come_after_ten_campaigns_and_time_cuts_a_run_short():
    shown = []
    effort = Effort(so_far=shown.append, out_of_time=lambda: len(shown) == 2)
    forecast = ODDS.of_setup(RULESET, {"rules": rules("rounds: 1")}, 2, effort)
    assert [each.trials for each in (*shown, forecast)] == [10, 20, 20]


@pytest.mark.parametrize("forces", [1, 25])
def test_the_number_of_sample_forces_is_limited(forces):
    with pytest.raises(Refusal, match="2 to 24"):
        sampled("", forces=forces)


def test_the_command_takes_a_game_file_or_rules_alone(tmp_path):
    def outcomes(contents, *flags):
        (file := tmp_path / "file.yaml").write_text(yaml.safe_dump(contents))
        result = CliRunner().invoke(app, ["odds", str(file), "--json", "--trials", "3", *flags])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)["outcomes"]

    forces = [{"name": "Red", "player": "ana", "gold": 99}, {"name": "Blue", "player": "bob"}]
    game = {"ruleset": "club-campaign", "setup": {"rules": rules("rounds: 1"), "forces": forces}}
    assert outcomes(game) == {"Red": 1, "Blue": 0, "draw": 0}
    assert list(outcomes(rules("rounds: 1"))) == [*"ABCD", "draw"]
    assert list(outcomes(game, "--forces", "2")) == [*"AB", "draw"]
    with_pirates = rules("rounds: 1\nopening: {computer: [{name: Pirates}]}")
    assert list(outcomes(with_pirates)) == [*"ABCD", "Pirates", "draw"]
