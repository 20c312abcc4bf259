"""M5, M6: picks, automatic picks and support."""

from random import Random

import pytest

from tests.mass_combat.positions import battle, gm, hero, lined_up, of, put, strike, unit
from tests.play import give, refused


def pairs(game):
    return game.position.state.hour.pairs


@pytest.mark.parametrize(
    ("outlaws", "picker"),
    [
        (unit("Outlaws", 10, initiative=1), "Outlaws"),
        (unit("Outlaws", 101), "Outlaws"),
        (unit("Outlaws"), "Spears"),
    ],
)
def test_the_pick_goes_by_initiative_then_power_then_the_list(outlaws, picker):
    game = battle(rebels=[outlaws])
    gm(game, "initiative", 5, 5)
    assert game.view()["picker"] == picker


def test_two_routed_units_are_left_unpaired():
    game = battle([unit("Spears"), unit("Bows")], [unit("Outlaws"), unit("Millers")])
    lined_up(put(put(game, "Bows", state="routed"), "Millers", state="routed"))
    assert (pairs(game), game.view()["picker"], of(game, "Bows")["supports"]) == (
        [("Spears", "Outlaws")],
        None,
        None,
    )


def test_what_waits_for_the_pairing_is_refused_under_m5():
    game = battle([unit("Spears"), unit("Bows")], characters=[hero()])
    gm(game, "attitude", character="Isolde", attitude="heroic")
    gm(game, "initiative", 5, 5)
    assert refused(game, "ana", "support", unit="Bows", ally="Spears").rule == "M5"
    assert refused(game, "referee", "event", character="Isolde").rule == "M5"
    assert refused(game, "cid", "act", character="Isolde", action="fight").rule == "M5"
    assert refused(game, "referee", "fight").rule == "M5"


def test_a_unit_off_the_field_cannot_be_picked_and_none_picks_twice():
    game = put(battle(rebels=[unit("Outlaws"), unit("Millers")]), "Millers", state="fled")
    gm(game, "initiative", 9, 1)
    assert refused(game, "ana", "engage", unit="Spears", target="Millers").rule == "M5"
    give(game, "ana", "engage", unit="spears", target="OUTLAWS")
    assert pairs(game) == [("Spears", "Outlaws")]
    assert refused(game, "ana", "engage", unit="Spears", target="Outlaws").rule == "M5"


def test_an_automatic_pick_takes_the_unrouted_then_the_nearest_then_the_first():
    rebels = [unit("Far", 10), unit("Above", 110), unit("Below", 90), unit("Same")]
    game = lined_up(put(battle(rebels=rebels), "Same", state="routed"), (10, 1))
    assert pairs(game) == [("Spears", "Above")]


def plain_auto_engage(units):
    """M5 word for word, with no care for speed."""
    free, formed, supports = [name for name in units if units[name]["initiative"] is not None], [], {}

    def enemies(name):
        return [other for other in free if units[other]["army"] != units[name]["army"]]

    def unrouted(names):
        return [name for name in names if units[name]["state"] != "routed"]

    while pickers := [name for name in unrouted(free) if enemies(name)]:
        one = max(pickers, key=lambda name: (units[name]["initiative"], units[name]["power"]))
        other = min(
            unrouted(enemies(one)) or enemies(one),
            key=lambda name: abs(units[name]["power"] - units[one]["power"]),
        )
        formed.append((one, other))
        free = [name for name in free if name not in (one, other)]
    engaged = [name for name in unrouted(units) if any(name in pair for pair in formed)]
    for name in unrouted(free):
        if friends := [friend for friend in engaged if units[friend]["army"] == units[name]["army"]]:
            supports[name] = min(
                friends, key=lambda each: (list(supports.values()).count(each), units[each]["power"])
            )
    return formed, supports


@pytest.mark.parametrize("seed", range(40))
def test_the_quick_automatic_pairing_is_the_rule_as_written(seed):
    rng = Random(seed)
    armies = [
        [
            unit(f"{side}{n}", rng.randint(1, 5) * 10, initiative=rng.randint(-1, 1))
            for n in range(rng.randint(1, 12))
        ]
        for side in "AB"
    ]
    game = battle(*armies)
    gm(game, "initiative", 5, 5)
    for each in rng.choices(armies[0] + armies[1], k=5):
        # An army with no unit on the field would have lost.
        last = ["fled"] * (not each["name"].endswith("0"))
        put(game, each["name"], state=rng.choice(["disorganised", "routed", "routed", *last]))
    expected = plain_auto_engage(game.view()["units"])
    gm(game, "auto_engage")
    assert (pairs(game), game.position.state.hour.supports) == expected


def spare(*characters):
    crown = [unit("Spears", initiative=1), *(unit(name, 20) for name in ("Bows", "Slings", "Grooms"))]
    game = battle(crown, characters=characters)
    gm(game, "initiative", 5, 5)
    gm(game, "engage", unit="Spears", target="Outlaws")
    return game


@pytest.mark.parametrize(("supporters", "bonus"), [(0, None), (1, 5), (2, 10), (3, 10)])
def test_supporters_add_to_the_strike_and_lose_nothing(supporters, bonus):
    game = spare()
    for name in ["Bows", "Slings", "Grooms"][:supporters]:
        give(game, "ana", "support", unit=name, ally="Spears")
    gm(game, "fight", 1, 100)
    assert (strike(game, "Spears").modifiers.get("support"), of(game, "Bows")["men"]) == (bonus, 20)


def test_support_is_refused_under_m6():
    game = put(put(spare(), "Slings", state="routed"), "Grooms", men=0)
    for name, ally in [("Bows", "Outlaws"), ("Bows", "Bows"), ("Slings", "Spears"), ("Grooms", "Spears")]:
        assert refused(game, "ana", "support", unit=name, ally=ally).rule == "M6"
    give(game, "ana", "support", unit="Bows", ally="Spears")
    assert refused(game, "ana", "support", unit="Bows", ally="Spears").rule == "M6"


def test_a_supporter_that_routs_before_the_fight_gives_nothing():
    game = spare(hero(unit="Bows"))
    gm(game, "support", unit="Bows", ally="Spears")
    gm(game, "attitude", character="Isolde", attitude="heroic")
    gm(game, "event", 100, character="Isolde", event="cut-off", outcome="failure")
    gm(game, "fight", 1, 1)
    assert strike(game, "Spears").modifiers == {"initiative": 5}


def test_a_pick_can_be_taken_back_until_something_follows_from_it():
    game = battle(characters=[hero()])
    gm(game, "initiative", 9, 1)
    give(game, "ana", "engage", unit="Spears", target="Outlaws")
    give(game, "cid", "attitude", character="Isolde", attitude="heroic")
    give(game, "ana", "undo")
    assert game.view()["picker"] == "Spears"
    give(game, "ana", "engage", unit="Spears", target="Outlaws")
    give(game, "cid", "act", character="Isolde", action="encircle")
    assert refused(game, "ana", "undo").rule == "undo"
