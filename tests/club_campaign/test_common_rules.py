"""The editor's common rules, each added by its click and then played."""

from copy import deepcopy
from itertools import cycle
from random import Random

import pytest

from tests.club_campaign.campaigns import data, run, seen
from tests.play import give, open_game, refused
from vexil import catalogue
from vexil.formats.language import Reader
from vexil.formats.writing.render import PlainText
from vexil.kernel import parse
from vexil.rulesets.club_campaign.editor.common_rules.draft import Draft
from vexil.rulesets.club_campaign.editor.common_rules.offering import COMMON_RULES
from vexil.rulesets.club_campaign.editor.document import Spot, started
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.checking import check_rules
from vexil.rulesets.club_campaign.setup.template_wording import in_language
from vexil.rulesets.club_campaign.setup.templates import template, template_ids

FORCES = [{"name": name, "player": name, "units": ["Axe", "Bow"]} for name in ("Red", "Blue", "Green")]


def speaker(language):
    return PlainText(reader(language)).inline


def reader(language):
    return Reader(language, ruleset=catalogue.ruleset("club-campaign"))


def with_rules(ids, file=None, language="en"):
    rules = started(file, speaker(language))
    for id in ids.split():
        COMMON_RULES[id].add_once(Draft(Spot(rules), speaker(language)))
    return rules


def playing(ids, file=None, **setup):
    return open_game("club-campaign", {"rules": with_rules(ids, file), "forces": FORCES, **setup})


def fight(game, one, other, result="win", *, dice=None, place=None, **answers):
    sides = {one: {"result": result, **answers}, other: {}}
    give(game, "referee", "report", sides=sides, dice=dice, **({"place": place} if place else {}))


def of_each(game, value):
    return [force[value] for force in seen(game, "forces").values()]


def test_points_by_result():
    game = playing("points")
    fight(game, "Red", "Blue")
    fight(game, "Green", "Blue", "draw")
    assert (of_each(game, "points"), of_each(game, "rank")) == ([3, 1, 1], [1, 2, 2])


def test_points_follow_the_clubs_results_and_go_to_its_own_score():
    own = "{values: {force: {glory: {}}}, phases: [{name: W}], battles: {results: {rout: ruin, win: loss}}}"
    game = playing("points", data(own))
    fight(game, "Red", "Blue", "rout")
    fight(game, "Blue", "Green", "loss")
    assert of_each(game, "glory") == [4, 0, 3]


@pytest.mark.parametrize("order", ["points underdog", "underdog points"])
@pytest.mark.parametrize("upset", [("Blue", "Red", "win"), ("Red", "Blue", "loss")])
def test_the_underdog_is_judged_before_the_battle_whoever_attacks(order, upset):
    game = playing(order)
    fight(game, "Red", "Green")
    fight(game, "Green", "Red", "loss")
    fight(game, *upset)
    assert of_each(game, "points") == [6, 4, 0]


def test_no_rematches():
    game = playing("no_rematches")
    fight(game, "Red", "Blue")
    fight(game, "Red", "Green")
    again = refused(game, "referee", "report", sides={"Red": {"result": "win"}, "Blue": {}})
    assert "twice running" in str(again)
    fight(game, "Blue", "Green")
    fight(game, "Red", "Blue")


@pytest.mark.parametrize("order", ["points underdog painting cap", "cap painting underdog"])
def test_the_cap_holds_for_all_points_until_the_next_round(order):
    game = playing(order)
    for _game in range(4):
        fight(game, "Red", "Blue", fully_painted_army=True)
    fight(game, "Red", "Blue", "loss", fully_painted_army=True)
    assert of_each(game, "points") == [16, 0, 0]
    give(game, "referee", "end_phase")
    fight(game, "Red", "Blue", "loss")
    assert of_each(game, "points") == [16, 4, 0]


def test_a_first_time_bonus_joins_the_leagues_own_cap():
    game = playing("first_time", template("open-league").as_file())
    for leader in ("Sorscha", "sorscha", "", "Vlad"):
        fight(game, "Red", "Blue", "loss", leader=leader)
    assert (seen(game, "forces.Red.points"), seen(game, "forces.Red.leaders_used")) == (1, ["Sorscha"])


def test_a_bonus_follows_a_later_change_to_the_leagues_cap():
    rules = with_rules("first_time", template("open-league").as_file())
    rules["battles"]["after"][-1]["if"] += " and force.games <= 1"
    game = open_game("club-campaign", {"rules": rules, "forces": FORCES})
    for leader in ("Sorscha", "Vlad"):
        fight(game, "Red", "Blue", "loss", leader=leader)
    assert seen(game, "forces.Red.points") == 1


@pytest.mark.parametrize(
    ("order", "start", "language"),
    [
        ("cap season_cap first_time", None, "en"),
        ("first_time points season_cap cap", None, "fr"),
        ("season_cap first_time cap", None, "it"),
        ("season_cap first_time", "open-league", "en"),
        ("first_time season_cap", "open-league", "en"),
    ],
)
def test_ten_games_score_in_a_season_and_those_past_a_weeks_cap_use_none_up(order, start, language):
    rules = with_rules(order, start and template(start).as_file(), language)
    game, leader = (
        open_game("club-campaign", {"rules": rules, "forces": FORCES}),
        [*rules["battles"]["asks"]][-1],
    )
    for week in range(4):
        for number in range(5):
            fight(game, "Red", "Blue", **{leader: f"Leader {week} {number}"})
        give(game, "referee", "end_phase")
    assert seen(game, f"forces.Red.{rules['standings'][0]['is'].removeprefix('force.')}") == 10 * (3 + 1)


@pytest.mark.parametrize("order", ["no_rematches outsiders underdog", "outsiders underdog no_rematches"])
def test_games_against_outsiders_score_and_outsiders_are_in_no_standings(order):
    game = playing(order, template("open-league").as_file())
    for number in (1, 2):
        give(game, "Red", "report", sides={"Red": {"result": "win"}, "Outsider": {}})
        give(game, "referee", "confirm", battle=number)
    fight(game, "Outsider", "Blue", "draw")
    assert (of_each(game, "points"), of_each(game, "rank")) == ([6, 1, 0, 0], [1, 2, 3, None])
    run(game, '[{pair: random}, {set: forces.wins, to: count(forces) + count(force("Outsider").pending)}]')
    assert of_each(game, "wins") == [3, 3, 3, 0]


def test_an_amendment_lets_outsiders_in_once():
    game = playing("points")
    for order in ("points outsiders", "points outsiders loot"):
        give(game, "referee", "amend", rules=with_rules(order))
    fight(game, "Red", "Outsider", dice=[1])
    assert (of_each(game, "points"), of_each(game, "rank")) == ([3, 0, 0, 0], [1, 2, 2, None])


def test_land_is_won_and_pays_before_upkeep():
    game = playing("upkeep income conquest")
    assert of_each(game, "treasury") == [100, 100, 100]
    run(game, "[{set: forces.treasury, to: 0}]")
    free = next(name for name, place in seen(game, "places").items() if not place["owner"])
    fight(game, "Red", "Blue", place=free)
    give(game, "referee", "end_phase")
    assert of_each(game, "treasury") == [10, 0, 0]


def test_a_new_phase_does_not_make_a_league_wait_for_its_late_games():
    game = playing("upkeep", template("open-league").as_file())
    give(game, "Red", "arrange", force="Red", others=["Blue"])
    give(game, "referee", "end_phase")
    assert (seen(game, "round"), seen(game, "phase"), seen(game, "forces.Red.treasury")) == (2, "Games", 80)


def test_loot_and_events():
    game = playing("loot events")
    run(game, "[{set: forces.treasury, to: 50}]")
    fight(game, "Red", "Blue", dice=[4])
    give(game, "referee", "end_phase", dice=[1, 3, 6])
    assert of_each(game, "treasury") == [80, 60, 70]


def test_an_injury_table():
    game = playing("injuries")
    fight(game, "Red", "Blue", out_of_action=["Axe", "Bow"], dice=[1, 2])
    units = seen(game, "forces.Red.units")
    assert (units["Axe"]["active"], units["Bow"]["injuries"]) == (False, ["Bad leg"])


def test_experience_buys_advances():
    game = playing("advances")
    fight(game, "Red", "Blue")
    fight(game, "Red", "Green")
    fight(game, "Red", "Blue", dice=[6, 6, 3, 4])
    give(game, "Red", "choose", force="Red", action="choose_an_advance", **{"with": {"advance": "Melee +1"}})
    units = seen(game, "forces.Red.units").values()
    assert [(unit["experience"], unit["advances"]) for unit in units] == [
        (0, ["Toughness +1"]),
        (0, ["Melee +1"]),
    ]


def test_a_shop_sells_the_clubs_own_list_for_its_own_money():
    own = """{values: {force: {credits: {start: 9}}}, catalogues: {arms: {Club: {price: 4}}},
        phases: [{name: War}]}"""
    game = playing("shop", data(own))
    give(game, "Red", "act", force="Red", action="buy_equipment", **{"with": {"item": "Club"}})
    assert (seen(game, "forces.Red.credits"), seen(game, "forces.Red.gear")) == (5, ["Club"])


def test_recruiting():
    game = playing("recruiting")
    give(game, "Red", "act", force="Red", action="recruit_troops", **{"with": {"troops": "Cavalry"}})
    assert (seen(game, "forces.Red.treasury"), seen(game, "forces.Red.units.Cavalry.active")) == (65, True)


def test_first_to_five_wins():
    game = playing("points race")
    run(game, '[{set: force("Blue").points, to: 99}]')
    for _round in range(5):
        assert seen(game, "status") == "running"
        fight(game, "Red", "Green")
        give(game, "referee", "end_phase")
    assert seen(game, "winners") == ["Red"]


def holds(whole, part):
    """Whether all that `part` says is still said, perhaps with more."""
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(holds(whole.get(key), value) for key, value in part.items())
    if isinstance(part, list):
        return isinstance(whole, list) and all(any(holds(each, item) for each in whole) for item in part)
    return str(part) in str(whole)


@pytest.mark.parametrize(
    ("id", "language"), list(zip([None, None, None, *template_ids()], cycle(["en", "fr", "it"])))
)
def test_each_joins_any_rules_once_and_takes_nothing_away(id, language):
    say = speaker(language)
    before = started(id and in_language(id, reader(language).pattern).as_file(), say)
    together = deepcopy(before)
    for rule in Random(f"{id} {language}").sample(list(COMMON_RULES.values()), len(COMMON_RULES)):
        for rules in (together, deepcopy(before)):
            rule.add_once(Draft(Spot(rules), say))
            once = deepcopy(rules)
            rule.add_once(Draft(Spot(rules), say))
            assert rules == once, rule.title
            assert holds(rules, before), rule.title
            if rules is not together:
                check_rules(parse(CampaignRules, rules, "K4"))
    assert all(rule.is_in(Draft(Spot(together), say)) for rule in COMMON_RULES.values())
    assert open_game("club-campaign", {"rules": together, "forces": FORCES}).view()["status"] == "running"


def test_they_speak_the_organisers_language_and_the_clubs_words():
    rules = with_rules("cap injuries", data("{words: {round: semaine}, phases: [{name: Jeu}]}"), "fr")
    assert rules["values"]["force"]["parties_par_semaine"]["label"] == "Parties par semaine"
    assert rules["tables"]["blessures"]["rows"]["1"]["text"] == "Mort"
