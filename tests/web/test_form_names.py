"""In a setup form a reference follows the row that it names, and a name is spelt one way."""

from random import Random

import pytest
from django.test import RequestFactory

from tests.club import DUEL, client_of, ship, stored_game
from tests.web.filling import Filling
from vexil import catalogue
from vexil.club.models import StoredGame
from vexil.kernel import Text
from vexil.web.forms.form import Form

pytestmark = pytest.mark.django_db
HARROW = "/new/epic-campaign?preset=harrow"
LANCES, GUARD = "f.setup.armies.0.units.0.name", "f.setup.armies.1.units.0.name"
HEROS_UNIT = "f.setup.characters.0.unit"


@pytest.fixture
def field():
    """Aldermere, with a character in the first unit of the second army."""
    form = Filling(client_of("ana"), "/new/mass-combat?preset=aldermere").press("add f.setup.characters")
    return form.set("f.setup.characters.0.name", "Aldric").pick(HEROS_UNIT, GUARD).press()


def test_a_character_stays_with_a_unit_whatever_is_typed_on_the_way_to_its_new_name(field):
    for name in ["Hearth", "", "Margrave's Lances", "Hearth Wolves"]:
        assert field.set(GUARD, name).press().reload().picked(HEROS_UNIT) == GUARD
    assert field.opened()["characters"][0]["unit"] == "Hearth Wolves"


def test_two_units_swap_names_in_one_go(field):
    setup = field.set(GUARD, "Margrave's Lances").set(LANCES, "Hearth Guard").opened()
    assert setup["characters"][0]["unit"] == setup["armies"][1]["units"][0]["name"] == "Margrave's Lances"


def test_a_reference_holds_through_any_run_of_edits_to_other_rows(field):
    random, place = Random(1), 0
    for _step in range(12):
        count = int(field["f.setup.armies.1.units"])
        row = random.randrange(count)
        field.set(f"f.setup.armies.1.units.{row}.name", random.choice(["A", "B", ""]))
        if row != place and random.random() < 0.5:
            field.press(f"drop f.setup.armies.1.units.{row}")
            place -= row < place
        else:
            field.press("add f.setup.armies.1.units")
        assert field.picked(HEROS_UNIT) == f"f.setup.armies.1.units.{place}.name"


def test_removing_a_characters_unit_asks_first(field):
    field.press("drop f.setup.armies.1.units.0")
    assert "These would be removed with it: Aldric." in field.text
    assert (field[GUARD], field.picked(HEROS_UNIT)) == ("Hearth Guard", GUARD)
    field.pick("heir", "f.setup.armies.1.units.1.name").press("hand f.setup.armies.1.units.0")
    assert field.opened()["characters"][0]["unit"] == "Red Axes"


def test_a_character_whose_army_is_replaced_is_not_moved_to_another_unit(field):
    field.set("load.f.setup.armies.1", -1).press("load f.setup.armies.1")
    assert "still named elsewhere: Hearth Guard" in field.text
    assert (field[HEROS_UNIT], field.picked(HEROS_UNIT)) == ("Hearth Guard", None)


def test_harrows_land_armies_and_borders_follow_a_rename():
    form = Filling(client_of("ana"), HARROW)
    setup = form.type("f.setup.", **{"factions.1.name": "Greens", "territories.2.name": "Forge"}).opened()
    assert sum(land.get("owner") == "Greens" for land in setup["territories"]) == 5
    assert sum(army["faction"] == "Greens" for army in setup["armies"]) == 4
    assert setup["armies"][0]["territory"] == "Forge"
    assert "Forge" in setup["territories"][0]["borders"]


@pytest.mark.parametrize(("verb", "owner", "armies"), [("purge", None, 8), ("hand", "Eldar", 12)])
def test_removing_a_faction_of_harrow_strands_nothing(verb, owner, armies):
    form = Filling(client_of("ana"), HARROW).press("drop f.setup.factions.1")
    assert "out of “Owner” for: Ash Wastes, Slag Fields" in form.text
    assert "removed with it: Gorbad's Horde, Red Wheels" in form.text
    setup = form.pick("heir", "f.setup.factions.2.name").press(f"{verb} f.setup.factions.1").opened()
    assert [each["name"] for each in setup["factions"]] == ["Imperium", "Eldar"]
    assert (setup["territories"][9].get("owner"), len(setup["armies"])) == (owner, armies)


def test_removing_a_territory_takes_it_out_of_its_neighbours_borders():
    form = Filling(client_of("ana"), HARROW).press("drop f.setup.territories.1")
    setup = form.press("purge f.setup.territories.1").opened()
    assert setup["territories"][0]["borders"] == ["Old Foundry", "Salt Road"]


def test_borders_survive_a_map_that_outgrows_its_boxes_to_tick_and_shrinks_again():
    lands = [{"name": f"Land {n}", "borders": [f"Land {n + 1}"] if n < 39 else []} for n in range(40)]
    setup = {"factions": [{"name": "Reds", "player": "ana"}], "territories": lands}
    row = stored_game(setup, "epic-campaign", publish=False)
    form = Filling(client_of("marshal"), f"/games/{row.pk}/setup").press("add f.setup.territories")
    form.set("f.setup.territories.40.name", "Isle").press().set("f.setup.territories.1.name", "Marsh").press()
    assert form["f.setup.territories.0.borders.0"] == "Marsh"
    lands = form.press("drop f.setup.territories.40").opened()["territories"]
    assert [land.get("borders") for land in lands[:3]] == [["Marsh"], ["Land 2"], ["Land 3"]]


def test_a_city_under_way_follows_a_renamed_army():
    armies = [{"name": name, "player": name, "faction": name} for name in ("Reds", "Blues")]
    row = stored_game({"armies": armies, "under_way": {"turn": "Blues"}}, "city-campaign", publish=False)
    form = (
        Filling(client_of("marshal"), f"/games/{row.pk}/setup").set("f.setup.armies.1.name", "Navy").press()
    )
    assert form.picked("f.setup.under_way.turn") == "f.setup.armies.1.name"


@pytest.mark.parametrize(
    ("address", "row", "twin"),
    [
        ("mass-combat?preset=aldermere", "armies.1.units.2", "margrave’s lances"),
        ("river-salvage?preset=table", "players.1.models.0", "Héron"),
        ("epic-campaign?preset=harrow", "armies.0.formations.2", "Tank-Company"),
    ],
)
def test_a_new_near_twin_is_refused_at_its_row(address, row, twin):
    form = Filling(client_of("ana"), f"/new/{address}").set(f"f.setup.{row}.name", twin).send()
    assert f"“{twin}” and" in form.text
    assert [each["name"] for _tag, each in form.page.tags if "aria-invalid" in each] == [
        f"f.setup.{row}.name"
    ]
    assert not StoredGame.objects.exists()


def test_a_name_for_an_order_may_not_be_a_near_twin_of_one_in_use():
    def sent(name):
        form = Form([Text("name", "Name", taken=["D'Arc"])], catalogue.ruleset("space-combat"))
        return form.read(RequestFactory().post("/", {"f.name": name}))

    assert [sent(name) for name in ("D’arc", "D'Arcy")] == [False, True]


def duel(*ships):
    row = stored_game(DUEL | {"ships": ships or DUEL["ships"]}, publish=False)
    return row, Filling(client_of("marshal"), f"/games/{row.pk}/setup")


def test_twins_that_a_stored_setup_already_has_can_still_be_sent():
    _row, form = duel(ship("Éva", "ana", "empire"), ship("Eva", "bob", "empir"))
    assert [each["name"] for each in form.opened()["ships"]] == ["Éva", "Eva"]


def test_a_player_typed_in_two_ways_has_one_seat_and_both_ships():
    row, form = duel(*DUEL["ships"], ship("Claw", "bob", "chaos"))
    setup = form.type("f.setup.ships.", **{"1.player": "Bób", "2.player": "BOB", "2.side": "Chaos"}).opened()
    assert [(each["player"], each["side"]) for each in setup["ships"][1:]] == [("bob", "chaos")] * 2
    assert [seat.name for seat in row.seats.all()] == ["referee", "ana", "bob"]


@pytest.mark.parametrize(
    ("answer", "sides"),
    [("spell 0", ["empire"] * 2), ("spell 1", ["Empir"] * 2), ("apart", ["empire", "Empir"])],
)
def test_a_side_that_is_nearly_another_is_queried(answer, sides):
    _row, form = duel()
    form.set("f.setup.ships.1.side", "Empir").send()
    assert (form.answer.status_code, "“Empir” is nearly “empire”" in form.text) == (422, True)
    assert [each["side"] for each in form.press(answer).reload().opened()["ships"]] == sides


def test_so_is_a_side_that_comes_from_a_spreadsheet():
    form = Filling(client_of("ana"), "/new/space-combat").set("f.title", "War")
    sheet = "Name;Type;Player;Side;Hull\nLance;escort;ana;Empire;5\nPike;escort;bob;Empir;5"
    form.set("paste.f.setup.ships", sheet).send().send()
    assert "“Empir” is nearly “Empire”" in form.text and not StoredGame.objects.exists()


def test_a_weapons_target_type_that_is_nearly_a_ships_is_queried():
    _row, form = duel()
    versus = "f.setup.ships.0.weapons.0.versus"
    form.press(f"add {versus}").type(f"{versus}.0.", key="escorts", value=2).send()
    assert form.press("spell 0").opened()["ships"][0]["weapons"][0]["versus"] == {"escort": "2"}


def test_a_faction_that_is_nearly_one_of_the_list_is_queried():
    form = Filling(client_of("ana"), "/new/city-campaign").set("f.title", "War")
    form.type("f.setup.armies.0.", name="Blues", player="ana", faction="Space Marins").send()
    assert "“Space Marins” is nearly “Space Marines”" in form.text
    assert form.press("spell 0").opened()["armies"][0]["faction"] == "space-marines"


def test_a_faction_typed_in_another_language_is_that_faction():
    form = Filling(client_of("ana"), "/new/city-campaign").set("f.title", "War")
    form.type("f.setup.armies.0.", name="Reds", player="ana", faction="Renégats")
    assert form.opened()["armies"][0]["faction"] == "renegades"


def test_numbered_names_are_not_queried():
    _row, form = duel()
    form.type("f.setup.ships.", **{"0.side": "Team A", "1.side": "Team B"})
    form.type("f.setup.ships.", **{"0.player": "Player 1", "1.player": "Player 2"}).opened()
