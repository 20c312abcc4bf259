"""What follows from a correction, and the awards that are given late."""

import pytest

from tests.city_campaign.positions import TEN, advance, campaign, order, rule, see, settle
from tests.play import give


def assault():
    game = campaign("arsenal:palace", Cult=TEN, Guard="customs")
    advance(game, "Cult", "palace")
    return game


def correct(game, path, value):
    give(game, "referee", "correct", path=path, value=value, reason="A slip")


def awards(game, seat):
    return [prompt.fixed for prompt in game.prompts(seat) if prompt.do == "award"]


@pytest.mark.parametrize(
    ("key", "value", "winners"),
    [
        ("pins", ["Cult"], ["Cult"]),
        ("holder", "Cult", ["Cult"]),
        ("pins", ["colonists"], []),
        ("pins", ["Guard"], []),
        ("holder", "Guard", []),
        ("holder", None, []),
    ],
)
def test_only_an_attacker_left_alone_in_the_palace_ends_the_campaign(key, value, winners):
    game = assault()
    correct(game, f"sectors.palace.{key}", value)
    assert (see(game, "status"), see(game, "winners")) == ("ended" if winners else "running", winners)


def test_a_renegade_that_held_the_palace_all_along_ends_nothing():
    game = campaign(colonists="", Cult="palace", Kabal="customs", Orks="")
    correct(game, "sectors.customs.holder", "Cult")
    correct(game, "sectors.palace.holder", "Cult")
    assert see(game, "status") == "running"


def test_experience_is_awarded_after_the_final_battle():
    game = assault()
    order(game, "Cult", "deploy", "palace", unit="Mob")
    settle(game, "palace", "Cult")
    assert see(game, "status") == "ended" and {"army": "Cult", "unit": "Mob"} in awards(game, "cult")
    order(game, "Cult", "award", unit="Mob", experience=4)
    assert see(game, "armies.Cult.units.Mob.experience") == 4 and not awards(game, "cult")


def two_battles():
    game = campaign("customs:refinery", Guard="customs", Orks="refinery")
    order(game, "Guard", "deploy", "customs", unit="Mob")
    for _battle in range(2):
        advance(game, "Orks", "customs")
        settle(game, "customs", "Guard")
    return game


def test_each_of_two_battles_has_its_own_award():
    game = two_battles()
    assert {"army": "Guard", "unit": "Mob", "battle": 1} in awards(game, "guard")
    assert rule(game, "Guard", "award", unit="Mob", battle=1, lost=True) == "C8"
    order(game, "Guard", "award", unit="Mob", experience=5)
    order(game, "Guard", "award", unit="Mob", battle=1, experience=2)
    assert rule(game, "Guard", "award", unit="Mob", battle=1, experience=2) == "C8"
    unit = game.scene(None).state.armies["Guard"].units["Mob"]
    assert (unit.experience, [each.experience for each in unit.battles_fought()]) == (7, [2, 5])


def test_a_unit_marked_lost_by_mistake_gets_its_award_back():
    game = two_battles()
    order(game, "Guard", "award", unit="Mob", lost=True)
    assert not awards(game, "guard")
    correct(game, "armies.Guard.units.Mob.lost", False)
    order(game, "Guard", "award", unit="Mob", experience=3)
    assert see(game, "armies.Guard.units.Mob.experience") == 3
