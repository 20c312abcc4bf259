"""C2 to C4, C6, C7, C10 and C13 to C15: what armies do on the map."""

from datetime import timedelta

import pytest

from tests.city_campaign.positions import (
    advance,
    campaign,
    effects,
    order,
    pins,
    points,
    rule,
    see,
    settle,
    wait_for,
)
from tests.play import START, give, refused

HOUR = timedelta(hours=1)


def test_armies_act_in_listed_order_while_battles_wait():
    game = campaign("customs:refinery", Guard="customs", Cult="refinery temple", Orks="")
    order(game, "Guard", "advance", "refinery")
    order(game, "Cult", "fortify", "temple")
    assert [rule(game, "Guard", do) for do in ("pass", "detonate")] == ["C2", "C2"]
    assert [rule(game, "Guard", do, "palace") for do in ("advance", "fortify")] == ["C2", "C2"]
    order(game, "Orks", "pass")
    assert (see(game, "turn"), see(game, "round")) == ("Guard", 2)


def test_unknown_comes_before_seat_and_seat_before_the_rules():
    game = campaign(Guard="customs", Cult="refinery")
    assert refused(game, "guard", "advance", army="Cult", sector="harbour").rule == "unknown"
    assert refused(game, "guard", "advance", army="Tau", sector="temple").rule == "unknown"
    assert refused(game, "guard", "advance", army="Cult", sector="palace").rule == "seat"
    assert refused(game, "clock", "fortify", army="Guard", sector="customs").rule == "seat"
    assert refused(game, "guard", "advance", army="Guard", sector="temple", dice=[1]).rule == "C3"
    assert refused(game, "guard", "pass", army="Guard", dice=[1]).rule == "dice"
    assert refused(game, "referee", "pass", army="colonists").rule == "C2"


def test_an_advance_is_refused_under_the_first_of_c11_c3_c10_and_c4():
    game = campaign(
        "customs:basilica customs:temple",
        "palace basilica theatre",
        Marines="customs",
        Guard="temple old-town",
    )
    sectors = ["palace", "theatre", "old-town", "basilica", "temple"]
    assert [rule(game, "Marines", "advance", sector) for sector in sectors] == [
        "C11",
        "C3",
        "C3",
        "C10",
        "C4",
    ]


def test_the_clock_passes_only_a_turn_that_has_lasted_longer_than_the_limit():
    game = campaign(options={"turn_hours": 2}, Guard="", Cult="")
    assert refused(game, "clock", "pass", army="Guard", at=START + 2 * HOUR).rule == "C2"
    assert refused(game, "clock", "pass", army="Cult", at=START + 3 * HOUR).rule == "C2"
    due = game.due()
    give(game, "clock", due.do, at=due.at, **due.fields)
    assert (see(game, "turn"), game.scene(None).deadline("turn")) == ("Cult", due.at + 2 * HOUR)


def test_without_a_limit_the_clock_never_passes():
    game = campaign(Guard="", Cult="")
    assert game.due() is None
    assert refused(game, "clock", "pass", army="Guard", at=START + 9000 * HOUR).rule == "C2"


def test_a_changed_limit_binds_the_turn_in_hand():
    game = campaign(Guard="", Cult="")
    for at, hours, deadline in [(1, 5, START + 6 * HOUR), (2, 8, START + 9 * HOUR), (3, None, None)]:
        give(game, "referee", "set_options", options={"turn_hours": hours}, at=START + at * HOUR)
        assert game.scene(None).deadline("turn") == deadline


def test_a_contested_sector_gives_no_points_no_powers_and_no_way_on():
    game = campaign("customs:spaceport spaceport:refinery", Guard="spaceport temple", Cult="customs")
    advance(game, "Cult", "spaceport")
    assert effects(game, "spaceport", "Guard") == set()
    assert [rule(game, "Guard", "advance", sector) for sector in ("refinery", "old-town")] == ["C3", "C3"]
    order(game, "Guard", "pass")
    assert [rule(game, "Cult", "advance", sector) for sector in ("spaceport", "refinery")] == ["C3", "C3"]


def test_only_an_army_with_no_pin_at_all_starts_afresh():
    game = campaign("customs:refinery", Guard="customs", Orks="", Cult="refinery")
    wait_for(game, "Orks")
    assert [rule(game, "Orks", "advance", sector) for sector in ("customs", "palace")] == ["C3", "C11"]
    order(game, "Orks", "advance", "temple")
    order(game, "Cult", "advance", "customs")
    assert rule(game, "Guard", "advance", "old-town") == "C3"
    assert rule(campaign(options={"fresh_start": False}, Orks=""), "Orks", "advance", "temple") == "C3"


def ceded():
    game = campaign(
        "temple:customs temple:refinery temple:arsenal",
        Guard="temple",
        Sisters="customs",
        Marines="refinery",
        Cult="arsenal",
    )
    order(game, "Guard", "cede", "temple", to="Sisters")
    return game


def test_an_offer_is_for_one_ally_and_a_new_one_replaces_it():
    game = ceded()
    order(game, "Guard", "cede", "temple", to="Marines")
    order(game, "Guard", "fortify", "temple")
    assert rule(game, "Sisters", "advance", "temple") == "C4"
    advance(game, "Marines", "temple")
    assert (pins(game, "temple"), see(game, "sectors.temple.works")) == (["Marines"], 0)
    wait_for(game, "Sisters")
    assert rule(game, "Sisters", "advance", "temple") == "C4"


def test_an_offer_lapses_for_good_once_the_sector_is_contested():
    game = ceded()
    advance(game, "Cult", "temple")
    assert rule(game, "Guard", "cede", "temple", to="Sisters") == "C4"
    settle(game, "temple", "Guard")
    wait_for(game, "Sisters")
    assert rule(game, "Sisters", "advance", "temple") == "C4"


def test_an_offer_lapses_once_the_sector_is_emptied():
    game = campaign("arsenal:customs arsenal:temple", Guard="arsenal temple", Sisters="customs")
    order(game, "Guard", "cede", "arsenal", to="Sisters")
    order(game, "Guard", "detonate")
    advance(game, "Guard", "arsenal")
    assert rule(game, "Sisters", "advance", "arsenal") == "C4"


def test_a_ceded_sector_must_still_border_its_taker_and_cannot_be_the_palace():
    game = campaign(Guard="temple palace", Sisters="spaceport")
    assert [rule(game, "Guard", "cede", "temple", to=to) for to in ("Guard", "colonists", "Tau")] == [
        "C4",
        "C4",
        "unknown",
    ]
    assert rule(game, "Guard", "cede", "palace", to="Sisters") == "C4"
    order(game, "Guard", "cede", "temple", to="Sisters")
    order(game, "Guard", "pass")
    assert rule(game, "Sisters", "advance", "temple") == "C3"


def test_starting_works_go_only_to_the_first_holder():
    game = campaign(
        "customs:spaceport refinery:spaceport", options={"works_points": 50}, Guard="customs", Cult="refinery"
    )
    advance(game, "Guard", "spaceport")
    wait_for(game, "Guard")
    order(game, "Guard", "fortify", "spaceport")
    advance(game, "Cult", "spaceport")
    assert see(game, "sectors.spaceport.works") == 250
    settle(game, "spaceport", "Cult")
    assert see(game, "sectors.spaceport.works") == 0


@pytest.mark.parametrize(
    ("name", "after"),
    {
        "Cadians": ["Cadians"],
        "Sisters": ["Sisters"],
        "Fleet": ["Fleet"],
        "Guard": None,
        "Marines": None,
    }.items(),
)
def test_only_three_loyalist_factions_relieve(name, after):
    game = campaign("customs:basilica", "basilica", **{name: "customs"})
    if after:
        advance(game, name, "basilica")
        assert (pins(game, "basilica"), points(game, name)) == (after, 3)
    else:
        assert rule(game, name, "advance", "basilica") == "C10"


@pytest.mark.parametrize("source", ["purification", "spaceport"])
def test_reach_leads_to_any_free_sector_but_the_palace(source):
    game = campaign(colonists="basilica", Sisters=source, Cult="customs")
    assert [rule(game, "Sisters", "advance", each) for each in ("basilica", "customs", "palace")] == [
        "C3",
        "C3",
        "C11",
    ]
    advance(game, "Sisters", "old-town")
    assert pins(game, "old-town") == ["Sisters"]


def crowded_blast():
    borders = "customs:hab-gamma temple:hab-gamma arsenal:hab-gamma"
    game = campaign(
        borders, "palace cadian-hq", Cult="arsenal", Guard="hab-gamma", Orks="customs", Tau="temple"
    )
    wait_for(game, "Guard")
    order(game, "Guard", "fortify", "hab-gamma")
    advance(game, "Tau", "hab-gamma")
    advance(game, "Orks", "hab-gamma")
    give(game, "orks", "agree", sector="hab-gamma", points=500)
    give(game, "orks", "report", sector="hab-gamma", winner="Orks")
    wait_for(game, "Cult")
    return game


@pytest.mark.parametrize(
    ("dice", "headquarters", "left", "works"),
    [
        ([3, 3, 3, 3], ["colonists"], ["Guard", "Tau", "Orks"], 100),
        ([4, 4, 1, 1], [], ["Tau", "Orks"], 0),
        ([1, 1, 6, 1], ["colonists"], ["Guard", "Orks"], 100),
        ([1, 5, 5, 1], ["colonists"], ["Orks"], 0),
        ([1, 1, 4, 4], ["colonists"], ["Guard"], 100),
        ([6, 6, 6, 6], [], [], 0),
    ],
)
def test_the_blast_rolls_for_colonists_then_holder_then_arrivals(dice, headquarters, left, works):
    game = crowded_blast()
    order(game, "Cult", "detonate", dice=dice)
    assert (pins(game, "cadian-hq"), pins(game, "hab-gamma")) == (headquarters, left)
    assert see(game, "sectors.hab-gamma.works") == works
    assert see(game, "battles.hab-gamma.points") == (500 if len(left) > 1 else None)
    assert bool(see(game, "battles.hab-gamma.report")) == (len(left) == 3)
    assert min(points(game, name) for name in see(game, "armies")) == 0


def test_the_blast_spares_the_detonators_own_pins_and_its_colonist_allies():
    game = campaign(
        colonists="cadian-hq", options={"blast_roll": 2}, Guard="arsenal hab-gamma", Cult="purification"
    )
    order(game, "Guard", "detonate", dice=[2])
    assert [pins(game, each) for each in ("cadian-hq", "hab-gamma", "purification")] == [
        ["colonists"],
        ["Guard"],
        [],
    ]


def test_a_contested_arsenal_cannot_be_blown_up():
    game = campaign("customs:arsenal", Cult="customs", Guard="arsenal")
    advance(game, "Cult", "arsenal")
    assert rule(game, "Guard", "detonate") == "C13"


def test_morale_stays_shaken_through_a_neutral_holder_and_an_empty_headquarters():
    borders = "customs:cadian-hq temple:refinery temple:cadian-hq"
    game = campaign(borders, Kabal="cadian-hq refinery", Orks="customs", Cadians="temple", Tau="arsenal")
    advance(game, "Cadians", "refinery")
    advance(game, "Orks", "cadian-hq")
    settle(game, "cadian-hq", "Orks")
    wait_for(game, "Tau")
    order(game, "Tau", "detonate", dice=[6])
    assert effects(game, "refinery", "Cadians") == {"morale-penalty", "night-fight"}
    advance(game, "Cadians", "cadian-hq")
    assert effects(game, "refinery", "Cadians") == {"night-fight"}


def test_morale_is_shaken_only_once_chaos_controls_the_headquarters():
    game = campaign("customs:cadian-hq", Cult="customs", Cadians="cadian-hq", Orks="arsenal")
    advance(game, "Cult", "cadian-hq")
    assert not see(game, "shaken")
    wait_for(game, "Orks")
    order(game, "Orks", "detonate", dice=[4, 1])
    assert see(game, "shaken")
    assert not see(campaign(Orks="cadian-hq", Cadians=""), "shaken")


def test_a_turn_is_undone_until_the_next_army_has_moved():
    game = campaign("customs:temple", Guard="customs", Cult="refinery")
    before = game.view()
    order(game, "Guard", "advance", "temple")
    give(game, "guard", "undo")
    assert game.view() == before
    order(game, "Guard", "advance", "temple")
    order(game, "Cult", "pass")
    assert refused(game, "guard", "undo").rule == "undo"
