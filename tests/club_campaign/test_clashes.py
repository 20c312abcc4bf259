"""The steps `clash` and `retreat`, rule by rule."""

import pytest

from tests.play import give, open_game, told
from vexil.kernel import Prompt, Refusal
from vexil.rulesets.club_campaign.display.dice_ahead import may_roll
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.checking import check_rules

# The hub touches every place of the ring A-B-C-D-A. The cove touches only A.
BORDERS = {"Hub": "A B C D", "A": "B Cove", "B": "C", "C": "D", "D": "A", "Cove": ""}
BEATEN = [{"set": "unit.beaten", "to": "yes"}]


def rules(steps):
    return {
        "values": {
            "unit": {"came": {"type": "place"}, "aids": {"type": "place"}, "beaten": {"type": "flag"}}
            | {"size": {"start": 1}},
            "place": {"walls": {}},
        },
        "start": steps,
        "phases": [{"name": "Play", "battles": ["report"]}],
    }


def played(armies, steps, owners=None, teams=None, walls=0, dice=None):
    """An army is "Red1 A>Hub" once it has moved, "Red2 B+Hub" if it supports, and "Blue1 Hub" if it holds."""
    forces = {name: [] for name in ("Red", "Blue", "Green")}
    for army in armies:
        name, order, *size = army.split()
        came, _, place = order.rpartition(">")
        place, _, aids = place.partition("+")
        unit = {
            "name": name,
            "place": place,
            "came": came or place,
            "aids": aids,
            "size": size[0] if size else 1,
        }
        forces[name[:-1]].append(unit)
    setup = {
        "rules": rules([]),
        "forces": [
            {"name": name, "player": name.lower(), "team": (teams or {}).get(name), "units": units}
            for name, units in forces.items()
        ],
        "places": [
            {"name": name, "borders": borders.split(), "owner": (owners or {}).get(name), "walls": walls}
            for name, borders in BORDERS.items()
        ],
    }
    game = open_game("club-campaign", setup)
    give(game, "referee", "intervene", steps=steps, reason="A turn", dice=dice)
    return game.view() | {"story": told(game)}


def clash(armies, options=None, **more):
    usual = {"origin": "unit.came", "support": "unit.aids", "strength": "unit.size", "defence": "place.walls"}
    return played(armies, [{"clash": usual | (options or {}), "do": BEATEN}], **more)


def retreat(armies, beaten, ways=None, trapped=None, **more):
    units = f"units where it.name in [{', '.join(f'{chr(34)}{name}{chr(34)}' for name in beaten.split())}]"
    options = {"units": units, "origin": "unit.came"} | ({"ways": ways} if ways else {})
    return played(armies, [{"retreat": options} | ({} if trapped is None else {"else": trapped})], **more)


def units(view):
    return {name: unit for force in view["forces"].values() for name, unit in force["units"].items()}


def outcome(view):
    battles = [(each["place"], *each["forces"]) for each in view["battles"].values()]
    return [name for name, unit in units(view).items() if unit["beaten"]], battles


def where(view):
    return {name: unit["place"] for name, unit in units(view).items() if unit["active"]}


FIGHT = ([], [("Hub", "Red", "Blue")])


@pytest.mark.parametrize(
    ("armies", "wanted"),
    [
        pytest.param(["Red1 A>Hub", "Blue1 C"], ([], []), id="no enemy"),
        pytest.param(["Red1 A>Hub", "Blue1 Hub"], FIGHT, id="equals fight"),
        pytest.param(["Red1 Hub", "Blue1 A>Hub"], ([], [("Hub", "Blue", "Red")]), id="the mover attacks"),
        pytest.param(["Red1 A>Hub", "Red2 B>Hub", "Blue1 Hub"], (["Blue1"], []), id="two beat one"),
        pytest.param(["Red1 A>Hub", "Red2 B>Hub", "Blue1 Hub 2"], FIGHT, id="strength counts"),
        pytest.param(["Red1 A>Hub", "Red2 B+Hub", "Blue1 Hub"], (["Blue1"], []), id="support in attack"),
        pytest.param(["Red1 A>Hub", "Blue1 Hub", "Blue2 C+Hub"], (["Red1"], []), id="support in defence"),
        pytest.param(["Red1 A>Hub", "Red2 B+Hub", "Blue1 Hub", "Blue2 C+Hub"], FIGHT, id="equal supports"),
        pytest.param(["Red1 A>Hub", "Red2 C>B+Hub", "Blue1 Hub"], FIGHT, id="a mover gives none"),
        pytest.param(["Red1 A>Hub", "Blue1 Hub", "Green1 B+Hub"], FIGHT, id="support for an absent side"),
        pytest.param(["Red1 A>Hub", "Blue1 Hub+Hub"], FIGHT, id="nobody supports themselves"),
        pytest.param(
            ["Red1 A>Hub 2", "Blue1 Hub 2", "Green1 B>Hub"], (["Green1"], FIGHT[1]), id="three sides"
        ),
    ],
)
def test_the_stronger_side_wins_and_equals_fight(armies, wanted):
    assert outcome(clash(armies)) == wanted


def test_an_attack_cuts_a_support_even_if_it_fails():
    armies = ["Red1 A>Hub", "Red2 B+Hub 2", "Blue1 Hub", "Blue2 C>B"]
    assert outcome(clash(armies)) == (["Blue2"], FIGHT[1])
    assert outcome(clash(armies, {"cut": "no"})) == (["Blue1", "Blue2"], [])


def test_an_attack_from_the_supported_place_cuts_nothing():
    armies = ["Red1 A>Hub", "Red2 B+Hub", "Blue1 Hub", "Blue2 Hub>B"]
    assert outcome(clash(armies)) == (["Blue1"], [("B", "Blue", "Red")])


def test_the_story_gives_the_strengths_and_why_a_support_failed():
    story = clash(["Red1 A>Hub", "Red2 B+Hub 2", "Blue1 Hub", "Blue2 C>B"])["story"]
    assert "Red2 (Red): under attack, so its support is cut" in story
    assert "Clash in Hub (Red: 1, Blue: 1). A battle must decide." in story
    assert "Clash in B (Blue: 1, Red: 2). Won without a battle by Red." in story


def test_allies_add_up_and_never_clash():
    teams = {"Red": "North", "Green": "north"}
    assert outcome(clash(["Red1 A>Hub", "Green1 Hub"], teams=teams)) == ([], [])
    assert outcome(clash(["Red1 A>Hub", "Green1 B+Hub", "Blue1 Hub"], teams=teams)) == (["Blue1"], [])
    together = clash(["Red1 A>Hub", "Green1 B>Hub", "Blue1 Hub 2"], teams=teams)
    assert outcome(together) == ([], [("Hub", "Red", "Green", "Blue")])


def test_a_places_defence_helps_only_its_owner():
    armies = ["Red1 A>Hub", "Blue1 Hub"]
    assert outcome(clash(armies, owners={"Hub": "Blue"}, walls=1)) == (["Red1"], [])
    assert outcome(clash(armies, owners={"Hub": "Green"}, walls=1)) == FIGHT


@pytest.mark.parametrize(("lead", "wanted"), [(0, FIGHT), (2, (["Blue1"], [])), (3, FIGHT)])
def test_it_takes_the_lead_to_win_without_a_battle(lead, wanted):
    assert outcome(clash(["Red1 A>Hub 3", "Blue1 Hub"], {"lead": lead})) == wanted


def test_in_a_stand_off_those_who_moved_are_beaten():
    assert outcome(clash(["Red1 A>Hub", "Blue1 Hub"], {"ties": "stand-off"})) == (["Red1"], [])
    assert outcome(clash(["Red1 A>Hub", "Blue1 C>Hub"], {"ties": "stand-off"})) == (["Red1", "Blue1"], [])


@pytest.mark.parametrize(("die", "loser"), [(1, "Blue1"), (2, "Red1")])
def test_a_die_may_settle_a_draw(die, loser):
    assert outcome(clash(["Red1 A>Hub", "Blue1 Hub"], {"ties": "dice"}, dice=[die])) == ([loser], [])


SWAP = ["Red1 A>Hub", "Blue1 Hub>A"]


@pytest.mark.parametrize(("die", "battle"), [(1, ("A", "Blue", "Red")), (2, ("Hub", "Red", "Blue"))])
def test_equals_that_swap_fight_where_a_die_says(die, battle):
    assert outcome(clash(SWAP, dice=[die])) == ([], [battle])


def test_in_a_swap_the_weaker_is_thrown_back_on_its_own_place():
    view = clash([*SWAP, "Red2 B+Hub"])
    assert (outcome(view), where(view)["Blue1"]) == ((["Blue1"], []), "Hub")


@pytest.mark.parametrize(("swaps", "red", "blue"), [("stop", "A", "Hub"), ("pass", "Hub", "A")])
def test_swaps_may_stop_both_or_neither(swaps, red, blue):
    view = clash(SWAP, {"swaps": swaps})
    assert (outcome(view), where(view)) == (([], []), {"Red1": red, "Blue1": blue})


def test_friends_swap_freely():
    assert where(clash(["Red1 A>Hub", "Red2 Hub>A"])) == {"Red1": "Hub", "Red2": "A"}


@pytest.mark.parametrize(
    ("armies", "owners", "goal"),
    [
        pytest.param(["Red1 D>Hub", "Blue1 Hub"], {"C": "Red"}, "D", id="back first"),
        pytest.param(["Red1 D>Hub", "Red2 C>D", "Blue1 Hub"], {}, "D", id="back among friends"),
        pytest.param(["Red1 D>Hub", "Blue1 Hub", "Blue2 A>D"], {"C": "Red"}, "C", id="then own ground"),
        pytest.param(["Red1 Hub", "Blue1 D>Hub"], {"A": "Blue"}, "A", id="then anywhere"),
        pytest.param(["Red1 Hub", "Blue1 A>Hub"], {"A": "Red"}, "B", id="never where the winner came from"),
        pytest.param(["Red1 Hub", "Blue1 A>Hub", "Green1 B"], {"B": "Red"}, "C", id="never onto an enemy"),
    ],
)
def test_the_order_of_retreat(armies, owners, goal):
    assert where(retreat(armies, "Red1", owners=owners))["Red1"] == goal


def test_the_ways_of_retreat_can_be_chosen():
    view = retreat(["Red1 D>Hub", "Blue1 Hub"], "Red1", ["unowned"], owners={"A": "Red", "B": "Blue"})
    assert where(view)["Red1"] == "C"


def test_after_a_draw_both_go_back():
    assert where(retreat(["Red1 A>Hub", "Blue1 C>Hub"], "Red1 Blue1")) == {"Red1": "A", "Blue1": "C"}


def test_an_army_that_goes_back_keeps_its_place_from_a_retreating_enemy():
    view = retreat(["Red1 Hub", "Green1 A>Hub", "Blue1 B>C", "Green2 C"], "Red1 Blue1")
    assert (where(view)["Blue1"], where(view)["Red1"]) == ("B", "D")


def test_with_nowhere_to_go_a_unit_is_lost_unless_the_rules_say_otherwise():
    cornered = ["Red1 Cove", "Blue1 A>Cove"]
    assert where(retreat(cornered, "Red1")) == {"Blue1": "Cove"}
    spared = retreat(cornered, "Red1", trapped=[{"set": "unit.place", "to": 'place("C")'}])
    assert where(spared)["Red1"] == "C"


@pytest.mark.parametrize(
    ("step", "key", "cause"),
    [
        ({"clash": {"origin": "unit.cam"}}, "origin", "came"),
        ({"clash": {"support": "unit.size"}}, "support", "must be a place"),
        ({"clash": {"strength": "d6"}}, "strength", "Only steps may roll"),
        ({"clash": {"defence": "unit.size"}}, "defence", "means nothing here"),
        ({"retreat": {"units": "forces"}}, "units", "must be a list of units"),
    ],
)
def test_a_mistake_in_an_option_is_refused_at_its_place(step, key, cause):
    with pytest.raises(Refusal) as refused:
        check_rules(CampaignRules.model_validate(rules([step])))
    assert refused.value.place == ("start", 0, *step, key) and cause in str(refused.value.message)


@pytest.mark.parametrize(
    ("options", "rolls"),
    [
        ({"ties": "dice"}, True),
        ({"origin": "unit.came"}, True),
        ({"origin": "unit.came", "swaps": "stop"}, False),
        ({}, False),
    ],
)
def test_rolling_by_hand_is_offered_where_a_clash_may_need_a_die(options, rolls):
    phases = [{"name": "Play", "battles": ["report"], "last": [{"clash": options}]}]
    setup = {"rules": rules([]) | {"phases": phases}, "forces": [{"name": "Red", "player": "red"}]}
    scene = open_game("club-campaign", setup).scene("referee")
    assert may_roll(scene.state, Prompt("end_phase", "End the phase")) is rolls
