"""M1, M2, and the setups that are refused."""

import pytest

from tests.mass_combat.positions import MAUD, battle, gm, hero, lined_up, muster, of, unit
from tests.play import open_game
from vexil.kernel import Refusal

STEPS = {
    "weapons": {"light": 5, "medium": 6, "heavy": 7},
    "armour": {"none": 5, "light": 6, "medium": 7, "heavy": 8},
    "quality": {"poor": 5, "good": 6, "fine": 7},
    "experience": {"militia": 5, "normal": 6, "veteran": 7, "elite": 8},
    "mobility": {"burdened": 5, "normal": 6, "unburdened": 7, "mounted": 8},
    "base": {5: 5, 7: 7},
}


@pytest.mark.parametrize("trait", STEPS)
def test_each_trait_moves_the_power_of_a_man(trait):
    game = battle([unit(f"U{value}", 10, **{trait: value}) for value in STEPS[trait]])
    assert {value: of(game, f"U{value}")["power"] / 10 for value in STEPS[trait]} == STEPS[trait]


def test_morale_follows_experience_unless_given():
    game = battle([unit("Old", experience="veteran"), unit("Zealots", experience="militia", morale="elite")])
    assert (of(game, "Old")["morale"], of(game, "Zealots")["morale"]) == ("veteran", "elite")


def test_a_character_who_leads_replaces_the_chief_and_his_command():
    game = battle([unit("Spears", leader=MAUD)], characters=[hero(unit="spears", leads=True, command=4)])
    gm(lined_up(game), "attitude", character="Isolde", attitude="heroic")
    gm(game, "event", 51, character="Isolde", event="cut-off", outcome="failure")
    gm(game, "fight", 1, 1)
    gm(game, "rally", 4, unit="Spears")
    assert (of(game, "Spears")["leader"], of(game, "Spears")["state"]) == ("Isolde", "steady")


@pytest.mark.parametrize("player", [None, "referee"])
def test_the_game_master_may_run_an_army(player):
    setup = muster(characters=[hero()])
    setup["armies"][1]["player"] = player
    game = open_game("mass-combat", setup)
    assert game.seats == ["ana", "cid"]
    gm(game, "concede")
    assert game.view()["winner"] == "Crown"


@pytest.mark.parametrize(
    ("setup", "place"),
    [
        (muster([unit("A", 0)]), "armies.0.units.0.men"),
        (muster([unit("A", 1_000_001)]), "armies.0.units.0.men"),
        (muster([unit("A", base=8)]), "armies.0.units.0.base"),
        (muster([unit("A", base=4)]), "armies.0.units.0.base"),
        (muster([unit("A", initiative=6)]), "armies.0.units.0.initiative"),
        (muster([unit("A", initiative=-6)]), "armies.0.units.0.initiative"),
        (muster([unit("A", armour="mithril")]), "armies.0.units.0.armour"),
        (muster([unit(f"U{n}") for n in range(1001)]), "armies.0.units"),
        (muster([unit("A")], [unit("a")]), "armies.1.units.0.name"),
        (muster(characters=[hero(unit="Dragons")]), "characters.0.unit"),
        (muster(characters=[hero(), hero()]), "characters.1.name"),
        (muster(characters=[hero(leads=True), hero("Perrin", leads=True)]), "characters.1.leads"),
        ({"armies": muster()["armies"][:1]}, "armies"),
        ({"armies": [*muster()["armies"], {"name": "Third", "units": [unit("C")]}]}, "armies"),
        ({"armies": [{"name": "A", "units": []}, {"name": "B", "units": [unit("C")]}]}, "armies.0.units"),
        ({"armies": [{"name": "A", "units": [unit(name)]} for name in "BC"]}, "armies.1.name"),
    ],
)
def test_a_bad_setup_is_refused_at_its_place(setup, place):
    with pytest.raises(Refusal) as caught:
        open_game("mass-combat", setup)
    assert ".".join(map(str, caught.value.place)) == f"setup.{place}"
