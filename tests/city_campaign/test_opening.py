"""C1, a campaign taken over from a cork board, and what the organiser does later."""

import pytest

from tests.city_campaign.positions import (
    TEN,
    advance,
    army,
    campaign,
    effects,
    order,
    pins,
    points,
    rule,
    see,
    settle,
)
from tests.play import SECRET, START, give, open_game, own_prompts, refused, told
from vexil import catalogue
from vexil.kernel import Game, Refusal
from vexil.rulesets.city_campaign.display.chart import chart


def held(game, name):
    return [id for id, sector in game.view()["sectors"].items() if sector["holder"] == name]


def test_holds_come_before_a_faction_start_wherever_they_are_listed():
    game = campaign(Sisters=None, Cadians=None, Orks="temple", Legion="")
    assert (held(game, "Orks"), held(game, "Cadians"), held(game, "Legion")) == (
        ["temple"],
        ["cadian-hq"],
        [],
    )
    assert len(held(game, "Sisters")) == 1


def test_a_random_start_is_a_free_sector_and_never_the_palace_or_a_later_armys_start():
    setup = {"colonists": ["theatre"], "armies": [army("Orks"), army("Legion"), army("Tau", "customs")]}
    ruleset = catalogue.ruleset("city-campaign")
    starts = [
        held(Game.open(ruleset, setup, at=START, secret=SECRET, dice=[n + 1]), "Orks")[0] for n in range(28)
    ]
    assert len(set(starts)) == 28
    assert not set(starts) & {"theatre", "spaceport", "customs", "palace"}
    with pytest.raises(Refusal, match="d28 cannot show 29"):
        Game.open(ruleset, setup, at=START, secret=SECRET, dice=[29])


def test_a_start_that_colonists_hold_is_not_free():
    assert held(campaign(colonists="temple", Sisters=None), "colonists") == ["temple"]


def test_an_army_that_holds_a_colonist_sector_replaces_them_and_has_its_works():
    game = campaign(colonists="commissariat", Cult="commissariat")
    assert (pins(game, "commissariat"), see(game, "sectors.commissariat.works")) == (["Cult"], 100)


def test_the_opening_gives_the_colonists_no_sector_that_an_army_starts_in():
    game = campaign(colonists="librarium theatre", Cult="theatre")
    assert "Colonists hold Librarium." in told(game)


def test_a_sector_goes_by_its_id_or_its_name_in_any_case():
    game = open_game("city-campaign", {"armies": [army("Orks") | {"holds": ["vieille ville", "CUSTOMS"]}]})
    assert held(game, "Orks") == ["customs", "old-town"]


def test_a_name_needs_no_accents_and_a_misspelt_one_is_met_with_the_nearest():
    holds = ["Station d’épuration", "hotel des orphelins", "Hab blocks Beta"]
    game = open_game("city-campaign", {"armies": [army("Orks") | {"holds": holds}]})
    assert held(game, "Orks") == ["purification", "hab-beta", "orphanage"]
    refusal = refused(game, "orks", "advance", army="Orks", sector="Mont Empreur")
    assert refusal.rule == "unknown" and "Did you mean “Mont Empereur”?" in str(refusal)


def test_a_name_that_two_sectors_have_names_neither():
    sectors = [{"id": "east", "name": "Docks"}, {"id": "west", "name": "Docks", "borders": ["east"]}]
    with pytest.raises(Refusal, match="Several sectors are called “docks”: east, west"):
        open_game(
            "city-campaign", {"map": {"name": "V", "sectors": sectors}, "armies": [army("Orks", "docks")]}
        )


def test_armies_get_colours_that_no_other_has():
    armies = [army("Orks", ""), army("Tau", "", colour="red"), army("Cult", "")]
    game = open_game("city-campaign", {"armies": armies})
    assert [each["colour"] for each in game.view()["armies"].values()] == ["blue", "red", "green"]


def test_two_armies_of_one_unknown_faction_are_allies():
    armies = [army("Orks", "customs"), army("Boyz", "refinery", faction="ORKS")]
    game = open_game("city-campaign", {"borders": [["customs", "refinery"]], "armies": armies})
    assert rule(game, "Orks", "advance", "refinery") == "C4"


def pending(sector, *attackers, **more):
    return {"under_way": {"battles": [{"sector": sector, "attackers": attackers, **more}]}}


@pytest.mark.parametrize(
    ("changes", "law", "place"),
    [
        ({"armies": [army("Orks", ""), army("orks", "")]}, "C1", ("armies", 1, "name")),
        ({"armies": [army("Colonists", "")]}, "C1", ("armies", 0, "name")),
        ({"armies": [army("Orks", "customs"), army("Tau", "customs")]}, "C1", ("armies", 1, "holds", 0)),
        ({"armies": [army("Orks", "harbour")]}, "unknown", ("armies", 0, "holds", 0)),
        ({"armies": [army(f"Army{n}") for n in range(26)]}, "C1", ("armies", 25)),
        ({"armies": []}, "setup", ("armies",)),
        ({"colonists": ["harbour"]}, "unknown", ("colonists", 0)),
        ({"borders": [["customs", "harbour"]]}, "unknown", ("borders", 0, 1)),
        ({"borders": [["customs", "customs"]]}, "map", ("borders", 0)),
        ({"under_way": {"turn": "Tau"}}, "unknown", ("under_way", "turn")),
        ({"under_way": {"works": {"harbour": 1}}}, "unknown", ("under_way", "works", "harbour")),
        ({"under_way": {"shaken": True}}, "C15", ("under_way", "shaken")),
        (pending("refinery", "Cult"), "C3", ("under_way", "battles", 0, "sector")),
        (pending("theatre", "Guard"), "C4", ("under_way", "battles", 0, "attackers", 0)),
        (pending("customs", "Cult"), "C3", ("under_way", "battles", 0, "attackers", 0)),
        (pending("palace", "Orks"), "C11", ("under_way", "battles", 0, "attackers", 0)),
        (
            pending("theatre", "Cult", reinforced_by="Guard"),
            "C11",
            ("under_way", "battles", 0, "reinforced_by"),
        ),
        (pending("theatre", "Cult", scenario="Raid"), "C5", ("under_way", "battles", 0, "points")),
        (
            {"armies": [army("Tau"), army("Orks", "", units=[{"name": "Boyz", "sector": "customs"}])]},
            "C8",
            ("armies", 1, "units", 0, "sector"),
        ),
    ],
)
def test_a_bad_setup_is_refused_with_its_place(changes, law, place):
    armies = [army("Guard", "cadian-hq"), army("Cult", "customs"), army("Orks", "")]
    with pytest.raises(Refusal) as caught:
        open_game("city-campaign", {"armies": armies} | changes)
    assert (caught.value.rule, caught.value.place) == (law, ("setup", *place))


def test_a_cork_board_is_taken_over_as_it_stands():
    veterans = [
        {"name": "Mob", "sector": "temple", "battles": 3, "experience": 200},
        {"name": "Dead", "lost": True},
    ]
    armies = [army("Cadians", "temple customs"), army("Cult", "arsenal", units=veterans), army("Sisters", "")]
    battles = [
        {"sector": "temple", "attackers": ["Cult"], "points": 1000, "scenario": "Raid"},
        {"sector": "palace", "attackers": ["Cult"], "reinforced_by": "Sisters"},
    ]
    board = {"turn": "Cult", "round": 7, "works": {"temple": 200, "spaceport": 0}, "battles": battles}
    game = open_game(
        "city-campaign", {"armies": armies, "under_way": board | {"detonated": True, "shaken": True}}
    )
    assert (see(game, "turn"), see(game, "round"), see(game, "sectors.spaceport.works")) == ("Cult", 7, 0)
    assert see(game, "battles.temple.armies.Cadians.points") == 1200
    assert effects(game, "temple", "Cadians") == {"morale-penalty"}
    assert list(see(game, "battles.palace.armies")) == ["Sisters", "Cult"]
    assert rule(game, "Cult", "detonate") == "C13"
    assert rule(game, "Cult", "deploy", "arsenal", unit="Dead") == "C8"
    settle(game, "temple", "Cult")
    order(game, "Cult", "award", unit="Mob", experience=5)
    mob = see(game, "armies.Cult.units.Mob")
    assert (mob["sector"], mob["battles"], mob["experience"]) == ("temple", 4, 205)
    lines = chart(game.position.state)
    assert (lines.rounds, [curve.points for curve in lines.curves]) == ([6, 7], [[1, 1], [2, 4], [0, 0]])


def test_on_a_cork_board_only_a_first_holder_still_has_the_starting_works():
    armies = [army("Legion", "spaceport cadian-hq commissariat palace-square"), army("Cadians", "customs")]
    setup = {"armies": armies, "colonists": ["palace"], "under_way": {"works": {"palace-square": 200}}}
    sectors = see(open_game("city-campaign", setup), "sectors")
    works = {id: sector["works"] for id, sector in sectors.items() if sector["works"]}
    assert works == {"spaceport": 200, "palace": 300, "palace-square": 200}


def test_a_late_army_does_not_inherit_the_colonists_works():
    game = campaign(colonists="commissariat", Guard="customs")
    give(game, "referee", "enlist", army=army("Legion", "commissariat spaceport"))
    assert (see(game, "sectors.commissariat.works"), see(game, "sectors.spaceport.works")) == (0, 200)


def test_a_late_army_starts_like_any_other_and_acts_last():
    game = campaign(Guard="customs", Cult="refinery")
    assert refused(game, "guard", "enlist", army=army("Sisters")).rule == "seat"
    assert refused(game, "referee", "enlist", army=army("Tau", "customs")).rule == "C1"
    assert refused(game, "referee", "enlist", army=army("Cult", "")).rule == "C1"
    give(game, "referee", "enlist", army=army("Sisters"))
    assert (held(game, "Sisters"), game.seats) == (["temple"], ["guard", "cult", "sisters"])
    order(game, "Guard", "pass")
    order(game, "Cult", "pass")
    assert (see(game, "turn"), see(game, "round")) == ("Sisters", 1)


def test_a_retired_army_leaves_the_map_its_battles_and_the_turn_order():
    game = campaign("customs:refinery", Guard=f"customs {TEN}", Cult="refinery", Marines="temple")
    order(game, "Marines", "cede", "temple", to="Guard")
    advance(game, "Cult", "customs")
    order(game, "Marines", "pass")
    assert refused(game, "referee", "retire", army="Guard").place == ("reason",)
    assert refused(game, "guard", "retire", army="Guard", reason="Bored").rule == "seat"
    give(game, "referee", "retire", army="Guard", reason="Moved away")
    assert (held(game, "Guard"), pins(game, "customs"), see(game, "battles")) == ([], ["Cult"], {})
    assert "Douane is now held by Cult." in told(game) and "Arsenal is now free." in told(game)
    assert (see(game, "turn"), see(game, "sectors.temple.ceded_to"), own_prompts(game, "guard")) == (
        "Cult",
        None,
        [],
    )
    order(game, "Cult", "pass")
    order(game, "Marines", "pass")
    assert see(game, "turn") == "Cult"
    give(game, "referee", "retire", army="Cult", reason="Him too")
    assert refused(game, "referee", "retire", army="Marines", reason="All").rule == "C1"


def correct(game, path, value):
    give(game, "referee", "correct", path=path, value=value, reason="A slip")


def test_the_referee_corrects_pins_and_what_follows_from_them():
    game = campaign(Cadians="customs", Cult="refinery", Marines="")
    correct(game, "sectors.cadian-hq.holder", "cult")
    assert (points(game, "Cult"), see(game, "shaken"), see(game, "sectors.cadian-hq.works")) == (5, True, 100)
    correct(game, "sectors.customs.pins", ["Cadians", "Cult"])
    assert effects(game, "customs", "Cadians") == {"morale-penalty"}
    correct(game, "sectors.customs.holder", "Marines")
    assert pins(game, "customs") == ["Marines", "Cult"]
    correct(game, "sectors.customs.holder", None)
    assert (pins(game, "customs"), see(game, "battles")) == ([], {})
    for value, law in [(["Cadians", "Marines"], "C4"), (["Cult", "colonists"], "C9"), (["Tau"], "unknown")]:
        assert (
            refused(game, "referee", "correct", path="sectors.customs.pins", value=value, reason="x").rule
            == law
        )


def test_the_referee_corrects_other_values_but_never_below_zero():
    game = campaign(Guard="customs", Cult="refinery")
    order(game, "Cult", "deploy", "refinery", unit="Mob")
    values = {"turn": "Cult", "detonated": True, "shaken": True, "sectors.customs.works": 300}
    values |= {"armies.Cult.units.Mob.experience": 40, "armies.Cult.units.Mob.battles": 2}
    for path, value in (values | {"armies.Cult.units.Mob.lost": True}).items():
        correct(game, path, value)
        assert see(game, path) == value
    assert see(game, "armies.Cult.units.Mob.sector") is None
    for path in ("sectors.customs.works", "armies.Cult.units.Mob.experience"):
        assert refused(game, "referee", "correct", path=path, value=-1, reason="x").rule == "correct"
