"""K3: what formulas give, and how their mistakes are told."""

from fractions import Fraction

import pytest

from tests.club_campaign.campaigns import campaign, run, seen
from tests.play import refused
from vexil.rulesets.club_campaign.formulas import tree
from vexil.rulesets.club_campaign.formulas.parser import quoted, tree_of
from vexil.rulesets.club_campaign.formulas.values import as_text
from vexil.rulesets.club_campaign.rules.world import World


@pytest.fixture(scope="module")
def game():
    return campaign()


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [
        ("1 / 3 + 1 / 6", Fraction(1, 2)),
        ("2 - -3 * 2", 8),
        ("floor(-1.5) * 10 + ceiling(-1.5)", -21),
        ("SUM([1, 2]) + Max(1, 4)", 7),
        ("not yes or yes", True),
        ("no and no or yes", True),
        ("1 / 0 = 0 and 1 / 0 = none and not first(places).owner.active", True),
        ('"" = none and [] = none and "a" != none', True),
        ('"Écu  d\'or" = "ecu D’OR"', True),
        ('"abc" < "Abd"', True),
        ("min([first(places).owner.gold, 3])", 0),
        ("count([first(places).owner, first(forces)])", 1),
        ("[1, 2, 3, 4] where it > 1 where it < 4", [2, 3]),
        ("[3, 1, 2] where it in ([1, 2] where it > 1)", [2]),
        ('distinct(["b", "B", "a"]) - ["A"]', ["b"]),
        ("sort([1, 2, 3, 4], it > 2, -it)", [2, 1, 4, 3]),
        ("forces.units.name", ["Axe", "Bow", "Cat"]),
        ("first(places).owner.units + []", []),
        ("distance(first(places), none)", 999),
        ('unit("blue/cat").force = force("BLUE") and place("Nowhere") = none', True),
        ({"text": 'A "{2 / 3}" {{b}} {if(yes, "}", "")} {forces}'}, 'A "0.666666" {b} } Red, Blue'),
        (["1", "1 + 1"], [1, 2]),
    ],
)
def test_value(game, formula, wanted):
    assert World(game.position.state).value(formula, {}) == wanted


@pytest.mark.parametrize(
    ("formula", "dice", "wanted"),
    [
        ('roll("D6x10")', [4], 40),
        ('roll(["2d3 + 1", "5", "d6 × 10"])', [1, 3, 2], 30),
        ('roll(["round", "d", "1 +", "9999d6", "1/0"])', None, 0),
    ],
)
def test_dice_that_a_text_names_are_rolled(formula, dice, wanted):
    game = campaign("values: {force: {gold: {}}, campaign: {total: {start: 1}}}")
    run(game, f"[{{set: campaign.total, to: '{formula}'}}]", dice=dice)
    assert seen(game, "campaign.total") == wanted


def test_a_quoted_text_is_never_a_formula(game):
    words = '"} + {d6} {{'
    assert as_text(World(game.position.state).value(quoted(words), {})) == words


def test_the_tree_knows_where_each_part_stands():
    source = 'count(units where it.xp > 1) + "of {round}"'
    parts = {source[node.start : node.end] for node in tree.walk(tree_of(source))}
    assert {"units where it.xp > 1", "it.xp", "round", source} <= parts


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("first(forces).glod", "Did you mean “gold”?"),
        ("cuont(forces)", "Did you mean “count”?"),
        ("froces", "Did you mean “forces”?"),
        ("1 +", "stops too soon"),
        ("1 < 2 < 3", "“<” cannot stand here"),
        ("'win'", "straight double quotes"),
        ("forces.gold + 1", "must be a list of numbers, but it is a number"),
        ('if(yes, 1, "a")', "must be a number, but it is a text"),
        ("if(1, 2, 3)", "must be a yes or no"),
        ("sum(forces)", "must be a list of numbers"),
        ("distance(first(places))", "distance(PLACE, PLACE)"),
        ('"{round"', "never closed"),
        ("1001d6", "1 to 1000 dice"),
        ("10000000000", "at most 1000000000"),
        ("-" * 100 + "1", "nested more than 60"),
        ("1" + " " * 4000 + "+ 1", "at most 4000 characters"),
        ("__import__", "means nothing here"),
        ("campaign.__class__", "no value “__class__”"),
    ],
)
def test_mistake(game, formula, cause):
    refusal = refused(game, "referee", "intervene", steps=[{"let": "a", "be": formula}], reason="A test")
    assert (refusal.rule, refusal.place) == ("K15", ("steps", 0, "be"))
    assert cause in str(refusal)


def test_numbers_that_grow_without_end_are_bounded():
    game = campaign(
        "routines: {grow: [{let: a, be: a * a * a * a}, {let: b, be: b * b * b * b + 1 / 7}, "
        "{set: campaign.total, to: a + b}, {run: grow}]}"
    )
    run(game, "[{let: a, be: 1000}, {let: b, be: 1 / 3}, {run: grow}]")
    assert seen(game, "campaign.total") == 1_000_000_000


@pytest.mark.parametrize(
    "formula",
    [
        "sum(dice(1001, 6))",
        "count(big where count(big where count(big where it > 0) > 0) > 0)",
        "count([huge, huge, huge, huge, huge, huge, huge, huge, huge, huge, huge])",
    ],
)
def test_a_step_past_a_formulas_limit_stops_the_order(formula, monkeypatch):
    monkeypatch.setattr("vexil.rulesets.club_campaign.rules.world.MOST_WORK_A_FORMULA", 200_000)
    game = campaign()
    huge = f"[{', '.join(['big'] * 10)}]"
    names = f"{{let: big, be: 'dice(1000, 2)'}}, {{let: huge, be: '{huge}'}}"
    run(game, f"[{names}, {{set: campaign.total, to: '{formula}'}}]")
    assert (seen(game, "campaign.total"), seen(game, "tasks")) == (0, 1)


def test_the_deepest_rules_that_pass_the_check_fit_on_the_stack():
    chain = ", ".join(f"v{n}: {{is: 'max(campaign.v{n + 1}, 1)'}}" for n in range(28))
    nested = "{if: 'campaign.v0 > 0', then: [" * 11 + "{run: deep}" + "]}" * 11
    game = campaign(
        f"values: {{campaign: {{{chain}, v28: {{}}}}}}\nstandings: []\nroutines: {{deep: [{nested}]}}"
    )
    run(game, "[{run: deep}]")
    assert (seen(game, "campaign.v0"), seen(game, "tasks")) == (1, 1)
