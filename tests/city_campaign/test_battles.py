"""C5, C8, C9 and C11: battles, units and the end."""

import pytest

from tests.city_campaign.positions import (
    OTHER_TEN,
    TEN,
    advance,
    army,
    campaign,
    order,
    pins,
    points,
    rule,
    see,
    settle,
    wait_for,
)
from tests.play import give, open_game, refused
from vexil.kernel.seeing.story import story
from vexil.rulesets.city_campaign.display.chart import chart


@pytest.fixture
def game():
    game = campaign(
        "customs:temple refinery:temple", Cult="customs", Guard="temple old-town", Orks="refinery"
    )
    advance(game, "Cult", "temple")
    return game


def report(game, by, winner, **keys):
    give(game, by, "report", sector="temple", winner=winner, **keys)


def test_a_battles_orders_belong_to_its_players(game):
    assert refused(game, "orks", "agree", sector="temple", points=0).rule == "seat"
    assert refused(game, "orks", "report", sector="temple", winner="Orks").rule == "seat"
    assert refused(game, "orks", "report", sector="temple", winner="Tau").rule == "unknown"
    assert refused(game, "orks", "confirm", sector="customs").rule == "C5"
    assert refused(game, "cult", "report", sector="temple", winner="colonists").rule == "C5"
    assert refused(game, "cult", "agree", sector="temple", points=-5).rule == "C5"
    assert refused(game, "referee", "confirm", sector="temple").rule == "C5"


def test_a_new_agreement_replaces_the_last_and_leaves_the_report(game):
    give(game, "cult", "agree", sector="temple", points=500, scenario="Raid")
    report(game, "cult", "Cult")
    give(game, "guard", "agree", sector="temple", points=1)
    assert (see(game, "battles.temple.scenario"), see(game, "battles.temple.armies.Cult.points")) == (None, 1)
    give(game, "guard", "confirm", sector="temple")
    assert pins(game, "temple") == ["Cult"]


def test_a_joining_army_voids_the_report_and_nothing_else(game):
    give(game, "cult", "agree", sector="temple", points=500, scenario="Raid")
    report(game, "cult", "Cult")
    advance(game, "Orks", "temple")
    assert refused(game, "guard", "confirm", sector="temple").rule == "C5"
    assert (see(game, "battles.temple.scenario"), see(game, "battles.temple.armies.Orks.points")) == (
        "Raid",
        500,
    )
    report(game, "cult", None)
    give(game, "orks", "confirm", sector="temple")
    assert pins(game, "temple") == ["Guard"]


def test_a_report_that_changed_since_the_opponent_looked_is_not_confirmed(game):
    report(game, "cult", "Guard")
    seen = game.tally.head
    report(game, "cult", "Cult")
    assert refused(game, "guard", "confirm", sector="temple", seen=seen).rule == "stale"


def test_a_dispute_calls_the_referee_whose_reason_is_told(game):
    report(game, "cult", "Cult")
    assert not any(prompt.awaited for prompt in game.prompts("referee"))
    report(game, "guard", "Guard")
    # Insisting does not send the referee away.
    report(game, "guard", "Guard")
    assert "confirm" not in [prompt.do for prompt in game.prompts("referee")]
    [awaited] = [prompt for prompt in game.prompts("referee") if prompt.awaited]
    assert [(ask.name, ask.required) for ask in awaited.asks] == [("winner", True), ("reason", True)]
    report(game, "referee", None, reason="Time ran out")
    assert "Time ran out" in str(story(game)[-1].blocks[0].text)
    assert see(game, "battles") == {}


def test_a_player_on_two_sides_needs_another_players_word_if_there_is_one():
    armies = [army("Cult", "customs"), army("Guard", "temple", player="cult"), army("Orks", "refinery")]
    game = open_game(
        "city-campaign", {"borders": [["customs", "temple"], ["refinery", "temple"]], "armies": armies}
    )
    advance(game, "Cult", "temple")
    report(game, "cult", None)
    give(game, "cult", "confirm", sector="temple")
    advance(game, "Orks", "temple")
    advance(game, "Cult", "temple")
    report(game, "cult", "Cult")
    assert refused(game, "cult", "confirm", sector="temple").rule == "C5"


def test_two_tables_settle_at_once_and_one_can_be_undone():
    game = campaign(
        "customs:temple refinery:arsenal", Cult="customs", Orks="refinery", Guard="temple", Tau="arsenal"
    )
    for name, sector in (("Cult", "temple"), ("Orks", "arsenal")):
        advance(game, name, sector)
        give(game, name.lower(), "report", sector=sector, winner=name)
    seen = game.tally.head
    give(game, "guard", "confirm", sector="temple", seen=seen)
    give(game, "tau", "confirm", sector="arsenal", seen=seen)
    give(game, "guard", "undo")
    assert (pins(game, "temple"), pins(game, "arsenal")) == (["Guard", "Cult"], ["Orks"])
    assert [curve.points[-1] for curve in chart(game.position.state).curves] == [1, 3, 0, 0]


def test_a_battle_is_told_before_or_after_its_result(game):
    give(game, "cult", "recount", battle=1, text="First draft")
    settle(game, "temple", "Cult")
    give(game, "cult", "recount", battle=1, text="We won", photos=["the table"])
    assert game.position.state.fought[1].accounts["cult"].model_dump() == {
        "text": "We won",
        "photos": ["the table"],
    }
    assert refused(game, "orks", "recount", battle=1, text="I saw it").rule == "seat"
    assert refused(game, "cult", "recount", battle=2, text="Next").rule == "unknown"
    assert refused(game, "guard", "recount", battle=1).rule == "C5"


def unit(game, name="Cult"):
    return tuple(
        see(game, f"armies.{name}.units.Mob.{key}") for key in ("sector", "battles", "experience", "lost")
    )


def test_a_unit_counts_only_the_battles_settled_where_it_is(game):
    order(game, "Cult", "deploy", "temple", unit="Mob")
    order(game, "Cult", "deploy", "customs", unit="mob")
    order(game, "Guard", "deploy", "temple", unit="Mob")
    settle(game, "temple", None)
    assert (unit(game), unit(game, "Guard")) == (("customs", 0, 0, False), ("temple", 1, 0, False))
    assert rule(game, "Cult", "award", unit="Mob", experience=1) == "C8"


@pytest.mark.parametrize("fields", [{}, {"lost": False}, {"experience": -1}, {"experience": 0, "lost": True}])
def test_an_award_is_experience_of_zero_or_more_or_a_loss(game, fields):
    order(game, "Cult", "deploy", "temple", unit="Mob")
    settle(game, "temple", "Cult")
    assert rule(game, "Cult", "award", unit="Mob", **fields) == "C8"
    assert refused(game, "guard", "award", army="Cult", unit="Mob", **fields).rule == "seat"
    assert rule(game, "Cult", "award", unit="Nobody", **fields) == "unknown"
    order(game, "Cult", "award", unit="Mob", experience=0, lost=False)
    assert rule(game, "Cult", "award", unit="Mob", lost=True) == "C8"


def test_only_the_latest_battle_has_an_award_and_a_lost_unit_is_nowhere(game):
    order(game, "Guard", "deploy", "temple", unit="Mob")
    settle(game, "temple", "Guard")
    advance(game, "Orks", "temple")
    settle(game, "temple", "Guard")
    order(game, "Guard", "award", unit="Mob", experience=7)
    assert rule(game, "Guard", "award", unit="Mob", experience=7) == "C8"
    advance(game, "Cult", "temple")
    settle(game, "temple", "Guard")
    order(game, "Guard", "award", unit="Mob", lost=True)
    assert unit(game, "Guard") == (None, 3, 7, True)
    record = game.position.state.armies["Guard"].units["Mob"].record
    assert [(line.battle, line.experience, line.lost) for line in record] == [
        (None, None, False), (1, None, False), (2, 7, False), (3, 0, True),
    ]  # fmt: skip


def test_a_unit_is_nowhere_once_its_army_leaves_without_a_battle():
    game = campaign(Cult="arsenal", Guard="hab-gamma")
    order(game, "Cult", "deploy", "arsenal", unit="Mob")
    order(game, "Guard", "deploy", "hab-gamma", unit="Mob")
    order(game, "Cult", "detonate", dice=[4])
    assert unit(game) == unit(game, "Guard") == (None, 0, 0, False)


def test_a_confirmation_stands_once_a_unit_has_had_its_award(game):
    order(game, "Cult", "deploy", "temple", unit="Mob")
    report(game, "cult", "Guard")
    give(game, "guard", "confirm", sector="temple")
    order(game, "Cult", "award", unit="Mob", experience=1)
    assert refused(game, "guard", "undo").rule == "undo"


@pytest.mark.parametrize(("agreed", "percent", "theirs"), [(1, 75, 100), (1001, 75, 850), (1001, 50, 600)])
def test_colonists_share_is_rounded_down_before_their_works(agreed, percent, theirs):
    game = campaign("customs:commissariat", "commissariat", {"colonist_percent": percent}, Cult="customs")
    advance(game, "Cult", "commissariat")
    give(game, "cult", "agree", sector="commissariat", points=agreed)
    assert see(game, "battles.commissariat.armies.colonists.points") == theirs


def test_the_referee_confirms_for_colonists_who_have_no_player():
    game = campaign("customs:temple", "temple", Cult="customs")
    advance(game, "Cult", "temple")
    report(game, "cult", "Cult")
    assert refused(game, "cult", "confirm", sector="temple").rule == "C5"
    assert [prompt.do for prompt in game.prompts("referee") if prompt.awaited] == ["confirm"]
    give(game, "referee", "confirm", sector="temple")
    assert pins(game, "temple") == ["Cult"]


def assault(ends="any-win", **more):
    setup = {"colonists_player": "dan"}
    game = campaign(
        "arsenal:palace", options={"palace_ends": ends}, setup=setup, Cult=TEN, Sisters=OTHER_TEN, **more
    )
    advance(game, "Cult", "palace")
    return game


def test_the_palace_takes_a_renegade_with_ten_points_who_borders_it():
    for name, law in (("Orks", "C11"), ("Sisters", "C11"), ("Kabal", "C3")):
        assert rule(campaign(**{name: TEN}), name, "advance", "palace") == law
    game = campaign("arsenal:palace", options={"palace_points": 11}, Cult=TEN)
    assert rule(game, "Cult", "advance", "palace") == "C11"


def test_a_second_renegade_cannot_join_the_assault():
    game = campaign("arsenal:palace courthouse:palace", Cult=TEN, Kabal=OTHER_TEN)
    advance(game, "Cult", "palace")
    assert rule(game, "Kabal", "advance", "palace") == "C4"
    assert rule(game, "Kabal", "reinforce", "palace") == "C11"


def test_the_scenario_is_the_final_assault_agreed_or_not():
    game = assault()
    assert see(game, "battles.palace.scenario") == "final-assault"
    assert refused(game, "cult", "agree", sector="palace", points=0, scenario="Raid").rule == "C5"
    give(game, "dan", "agree", sector="palace", points=10, scenario="final-assault")


@pytest.mark.parametrize("ends", ["any-win", "attacker-wins"])
def test_taking_the_palace_empty_is_an_attackers_win(ends):
    game = campaign("", "", {"palace_ends": ends}, Cult=f"{TEN} spaceport", Sisters=OTHER_TEN)
    advance(game, "Cult", "palace")
    assert (see(game, "status"), see(game, "turn"), see(game, "winners")) == ("ended", None, ["Cult"])
    assert refused(game, "nobody", "advance", army="Tau", sector="harbour").rule == "over"


@pytest.mark.parametrize(
    ("ends", "reinforced", "winner", "holder", "works", "winners"),
    [
        ("any-win", False, "colonists", "colonists", 300, ["Cult", "Sisters"]),
        ("any-win", True, "Sisters", "Sisters", 0, ["Sisters"]),
        ("any-win", True, None, "colonists", 300, []),
        ("any-win", False, None, "colonists", 300, []),
        ("attacker-wins", False, "colonists", "colonists", 300, []),
        ("attacker-wins", True, "Sisters", "Sisters", 0, []),
        ("attacker-wins", True, "Cult", "Cult", 0, ["Cult"]),
    ],
)
def test_how_the_palace_battle_ends(ends, reinforced, winner, holder, works, winners):
    game = assault(ends)
    if reinforced:
        order(game, "Sisters", "reinforce", "palace")
    settle(game, "palace", winner)
    assert (pins(game, "palace"), see(game, "sectors.palace.works")) == ([holder], works)
    assert (see(game, "winners"), see(game, "status")) == (winners, "ended" if winners else "running")


def test_a_reinforcement_replaces_the_colonists_and_their_player():
    game = assault(Marines="temple cadian-hq basilica theatre")
    give(game, "dan", "report", sector="palace", winner="colonists")
    assert rule(game, "Sisters", "deploy", "palace", unit="Mob") == "C8"
    order(game, "Sisters", "reinforce", "palace")
    order(game, "Sisters", "deploy", "palace", unit="Mob")
    assert rule(game, "Marines", "reinforce", "palace") == "C11"
    assert refused(game, "cult", "confirm", sector="palace").rule == "C5"
    assert refused(game, "dan", "report", sector="palace", winner=None).rule == "seat"
    assert refused(game, "cult", "report", sector="palace", winner="colonists").rule == "C5"
    settle(game, "palace", None)
    assert unit(game, "Sisters") == (None, 1, 0, False)
    advance(game, "Cult", "palace")
    assert list(see(game, "battles.palace.armies")) == ["colonists", "Cult"]


def test_only_the_palaces_colonists_are_reinforced():
    game = campaign("arsenal:palace arsenal:theatre", "theatre", Cult=TEN, Sisters=OTHER_TEN, Guard="palace")
    for sector in ("palace", "theatre"):
        advance(game, "Cult", sector)
        assert rule(game, "Sisters", "reinforce", sector) == "C11"


def test_most_points_wins_with_other_battles_left_contested():
    sisters = f"{OTHER_TEN} temple cadian-hq"
    game = campaign("arsenal:palace customs:laboratorium", Cult=TEN, Sisters=sisters, Orks="customs")
    advance(game, "Cult", "palace")
    wait_for(game, "Orks")
    advance(game, "Orks", "laboratorium")
    settle(game, "palace", "Cult")
    assert (points(game, "Cult"), see(game, "winners")) == (12, ["Sisters"])
    assert see(game, "sectors.laboratorium.contested")
