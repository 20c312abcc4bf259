"""K4 and K6: mistakes in a club's rules are refused, at their place, before any game opens."""

from pathlib import Path

import pytest
import yaml

from tests.club_campaign.campaigns import campaign, data, rules
from vexil.formats.reading.documents import FileMistake, read_document
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import Refusal, parse
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.checking import check_rules, warnings_about
from vexil.rulesets.club_campaign.setup.checking.steps import path

CASES = sorted((Path(__file__).parents[1] / "cases" / "club-campaign").glob("*.yaml"))
CHAIN = ", ".join(f"v{n}: {{is: campaign.v{n + 1} + 1}}" for n in range(90))


def checked(text):
    return check_rules(parse(CampaignRules, rules(text), "setup"))


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("start: [{add: 1, to: force.gold}]", "start[0].to", "Did you mean “forces”?"),
        ("start: [{ad: 1, to: forces.gold}]", "start[0].ad", "Did you mean “add”?"),
        ("start: [{add: 1}]", "start[0]", "needs “to”"),
        ("start: [{add: 1, take: 1, to: forces.gold}]", "start[0]", "exactly one"),
        ("start: [{add: yes, to: forces.gold}]", "start[0].add", "must be a number"),
        ("start: [{set: forces.rank, to: 1}]", "start[0].set", "No step can change"),
        ("start: [{add: 1, to: places.owner}]", "start[0].to", "Use “set”"),
        ("start: [{if: yes, then: [{let: a, be: 1}]}, {say: '{a}'}]", "start[1].say", "“a” means nothing"),
        ("start: [{let: a, be: 1}, {if: no, let: a, be: forces}]", "start[1].be", "must be a number"),
        ("start: [{run: scor}]\nroutines: {score: []}", "start[0].run", "Did you mean “score”?"),
        (
            "start: [{run: a}]\nroutines: {a: [{remove: unit}]}",
            "routines.a[0].remove",
            "used at start[0].run",
        ),
        ("routines: {unused: [{remove: '('}]}", "routines.unused[0].remove", "stops too soon"),
        ("start: [{create: scuot, for: forces}]\nkinds: {unit: {scout: {}}}", "start[0].create", "“scout”"),
        ("start: [{table: a}]\ntables: {a: {rows: {1: x}}}", "start[0]", "needs “at”"),
        ("rounds: d6", "rounds", "Only steps may roll"),
        ("standings: [force.name]", "standings[0]", "must be a number"),
        ("values: {force: {gold: {is: force.rank}}}", "values.force.gold.is|standings[0]", "in a circle"),
        (f"values: {{campaign: {{{CHAIN}, v90: {{}}}}}}", "values.campaign", "rest on one another"),
        ("values: {force: {units: {}}}", "values.force.units", "is taken"),
        ("values: {force: {my gold: {}}}", "values.force.my gold", "one word"),
        ("values: {force: {gold: {start: 5, most: 3}}}", "values.force.gold.start", "3 or less"),
        ("values: {force: {gold: {type: flag, is: 1}}}", "values.force.gold.is", "must be a yes or no"),
        ("kinds: {unit: {scout: {px: 1}}}", "kinds.unit.scout.px", "no value “px”"),
        ("phases: [{name: A, actions: [hrie]}]\nactions: {hire: {}}", "phases[0].actions[0]", "“hire”"),
        ("phases: [{name: A, actions: [a]}]\nactions: {a: {cost: {xp: 1}}}", "actions.a.cost.xp", "is none"),
        ("actions: {a: {by: referee, do: [{remove: force}]}}", "actions.a.do[0].remove", "means nothing"),
        ("battles: {stake: '[place]'}", "battles.stake", "means nothing"),
        ("battles: {asks: {a: {most: b}, b: {}}}", "battles.asks.a.most", "means nothing"),
        ("battles: {asks: {xp: {per: units}}}", "battles.asks.xp", "is taken"),
        ("battles: {played_as: space-combat}", "battles.played_as", "unit.hull"),
        ("tables: {a: {die: d6, rows: {1-2: x, 4-6: y}}}", "tables.a.rows", "can give 3"),
        ("tables: {a: {die: 2d6, rows: {2-11: x}}}", "tables.a.rows", "can give 12"),
        ("tables: {a: {die: d6 + round, rows: {1-2: x, 4+: y}}}", "tables.a.rows", "can give 3"),
        ("tables: {a: {die: d6, rows: {1-3: x, 3+: y}}}", "tables.a.rows.3+", "overlaps"),
        ("tables: {a: {die: d6, rows: {1-6: x, rain: y}}}", "tables.a.rows.rain", "a number or a range"),
    ],
)
def test_mistake(text, place, cause):
    with pytest.raises(Refusal) as caught:
        checked(text)
    assert path(caught.value.place).startswith(tuple(place.split("|")))
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    "table",
    [
        "{die: d66, rows: {11-20: x, 17-36: y, 41+: z}}",
        "{die: d6 * 10, rows: {10: x, 20-30: y, 40+: z}}",
        "{die: d6 - 3, rows: {-2--1: x, 0: y, 1+: z}}",
        "{die: d6 + round, rows: {3-5: x, 6-9: y}}",
        "{rows: {1: x, 5: y, rain: z}}",
    ],
)
def test_gaps_and_overlaps_beyond_the_dies_reach_are_allowed(table):
    assert checked(f"start: [{{table: a, at: 1}}]\ntables: {{a: {table}}}").used == {("tables", "a")}


def test_routines_that_multiply_their_names_are_refused_as_too_intricate():
    routines = ", ".join(
        f"r{n}: [{{run: r{n + 1}}}, {{let: a{n}, be: 1}}, {{run: r{n + 1}}}]" for n in range(40)
    )
    with pytest.raises(Refusal, match="too intricate"):
        checked(f"start: [{{run: r0}}]\nroutines: {{{routines}, r40: []}}")


@pytest.mark.parametrize("depth", [13, 100, 400])
def test_steps_nested_too_deep_are_refused(depth):
    steps = []
    for _level in range(depth):
        steps = [{"if": "yes", "then": steps or [{"say": "Hello"}]}]
    with pytest.raises(Refusal):
        check_rules(parse(CampaignRules, rules() | {"start": steps}, "setup"))


def test_a_mistake_in_a_rules_file_gets_its_file_and_line(tmp_path):
    (tmp_path / "ours.yaml").write_text(
        "phases:\n  - name: Play\n    first:\n      - {add: 1, to: forces.glod}\n"
    )
    (tmp_path / "game.yaml").write_text("ruleset: club-campaign\nsetup: {rules: ours.yaml}\n")
    with pytest.raises(FileMistake) as caught:
        GameFile.read(tmp_path / "game.yaml").play()
    assert (Path(caught.value.file).name, caught.value.line) == ("ours.yaml", 4)


def test_an_unknown_template_gets_the_nearest():
    with pytest.raises(FileMistake, match="Did you mean “open-league”"):
        GameFile(read_document(b"ruleset: club-campaign\nsetup: {rules: open-leage}")).play()


@pytest.mark.parametrize(
    ("forces", "place"),
    [
        ("[{name: Red, player: ana, glod: 1}]", "setup.forces[0].glod"),
        ("[{name: Red, player: ana, gold: lots}]", "setup.forces[0].gold"),
        ("[{name: Red, player: ana}, {name: RED, player: bob}]", "setup.forces[1]"),
        ("[{name: Red, player: ana, units: [{name: Axe, place: Moon}]}]", "setup.forces[0].units[0].place"),
    ],
)
def test_a_mistake_in_the_setup(forces, place):
    with pytest.raises(Refusal) as caught:
        campaign(forces=forces)
    assert path(caught.value.place) == place


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_rules_go_through_their_file_form_unchanged(case):
    read = parse(CampaignRules, data(case.read_text())["setup"]["rules"], "setup")
    assert parse(CampaignRules, data(yaml.safe_dump(read.as_file(), sort_keys=False)), "setup") == read


def test_warnings_find_words_that_never_match():
    text = """
values: {force: {gold: {secret: yes}}}
sight: force.places
routines: {idle: []}
battles: {after: [{if: battle.result = "won", say: Hello, to: force}]}
"""
    found = {
        path(each.place): str(each.message)
        for each in warnings_about(parse(CampaignRules, rules(text), "setup"))
    }
    assert list(found) == ["routines.idle", "battles.after[0].if"]
    assert "Did you mean “win”?" in found["battles.after[0].if"]
    assert "Nothing in the rules uses" in found["routines.idle"]
