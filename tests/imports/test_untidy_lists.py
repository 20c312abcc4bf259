"""Army lists as players send them to a tournament: with jokes, forms and notes, or pasted badly."""

import re

import pytest

from tests.imports.pasted import APP, FORMS, UNITS
from tests.imports.test_pasted_lists import read
from tests.imports.test_rosters import units

TITLED = [APP, FORMS["New Recruit"], FORMS["regiments"]]
FORM = """Player: Ana
Factions Used: Watchers
Army Points: 1000
Army Enhancements: Old Medal (25) on Captain Orsa
Warlord: Captain Orsa (95 pts)
+++++++++++++++
"""


def is_the_army(text):
    roster = read(text)
    return (units(roster), roster.points, roster.declared_points) == (UNITS, 1000, 1000)


@pytest.mark.parametrize(
    "title",
    [
        "Team: Owls",
        "Made with love",
        "Drops: many",
        "My walker (725 points) is a tax\nand I pay it\n",
        "Top 8",
    ],
)
def test_a_title_may_say_anything(title):
    assert all(is_the_army(text.replace("Grey Watch", title)) for text in TITLED)


@pytest.mark.parametrize(
    "above",
    [
        FORM,
        "Army Enhancements (on which model): Old Medal (25) on Captain Orsa\n",
        "Hello! I dropped the cart (75 points) since last time.\n",
        "Assassination: 12 points\nReinforcement Points: 5 pts\n",
    ],
)
def test_what_stands_above_the_list_is_no_unit(above):
    assert all(is_the_army(above + text) for text in [*TITLED, FORMS["tournament"]])


@pytest.mark.parametrize("note", ["I have 15 points to spare", "Or else: Scouts (70 points)"])
def test_a_note_below_is_left_out_and_listed(note):
    assert is_the_army(APP + note) and note in read(APP + note).skipped


def test_terrain_that_is_paid_for_above_the_regiments_counts():
    roster = read("Host 140/500 pts\nFaction Terrain: Old Well (20 pts)\nRegiment 1\nHag (120)")
    assert (units(roster), roster.points) == ([("Hag", 120, 1)], 140)


def test_a_first_regiment_under_an_unknown_heading_is_kept():
    assert is_the_army(FORMS["regiments"].replace("General's Regiment", "Pułk generała"))


def test_a_numbered_regiment_is_a_heading():
    assert [unit.role for unit in read(FORMS["regiments"]).units][1:] == ["General's Regiment", "Regiment 1"]


def test_a_unit_added_below_is_no_note_and_gives_a_warning():
    roster = read(APP + "Scouts (70 points)")
    assert (roster.points, len(roster.warnings)) == (1070, 1)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Lord (100 pts)\nTitan (1200 pts)\nGuard (600 pts)\nScouts (600 pts)", [100, 1200, 600, 600]),
        (
            "Watch (300 pts)\nLord + Guard (200 pts)\nLord (50 pts)\nGuard (150 pts)\nOgre (100 pts)",
            [50, 150, 100],
        ),
        ("Coven\n[Old Lore (20pts)]\nHag (140)\n[Ladle (20pts)]\n- 20 x Imps (220)\n380/1000pts", [140, 220]),
        ("Hag (140)\nImps (220)\nOgre (90)\n" * 2 + "Total: 900", [140, 220, 90] * 2),
        (
            "Lord (290p), Dragon (200p)\nMage (180p) on Griffon (150p)\nKing (170p), Throne (60p)",
            [290, 180, 170],
        ),
    ],
    ids=["dear unit", "attached units", "asides", "repeated units", "mounts"],
)
def test_lookalikes_are_not_mistaken_for_mishaps(text, points):
    assert [unit.points for unit in read(text).units] == points


@pytest.mark.parametrize("form", ["app", "tournament", "New Recruit", "regiments"])
def test_a_list_pasted_twice_is_read_once(form):
    text = FORMS[form]
    for pasted in (text * 2, text * 3, text[: text.index("Siege")] + "\n" + text):
        assert is_the_army(pasted)
        assert "more than once" in str(read(pasted).guesses[0])


@pytest.mark.parametrize("form", ["app", "tournament", "regiments"])
@pytest.mark.parametrize("joint", [" ", ""])
def test_lost_line_breaks_are_found_again(form, joint):
    roster = read(FORMS[form].replace("\n", joint))
    assert ([unit.points for unit in roster.units], roster.declared_points) == ([95, 180, 725], 1000)
    assert "lost its line breaks" in str(roster.guesses[0])


def test_line_breaks_written_as_in_a_program_are_read():
    assert is_the_army(APP.replace("\n", r"\n"))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Spearmen (120 pts) x2", [("Spearmen", 120, 1)] * 2),
        ("10 Spearmen (120 pts) x2", [("Spearmen", 120, 10)] * 2),
        ("2x10 Archers - 200", [("Archers", 100, 10)] * 2),
        ("2 x 10 Archers (90 pts each)", [("Archers", 90, 10)] * 2),
        ("Spearmen (120 pts) x10", [("Spearmen", 120, 10)]),
        ("10 Spearmen (120 pts), 2 spears each", [("Spearmen", 120, 10)]),
        ("10 Spearmen (12 pts each)", [("Spearmen", 120, 10)]),
    ],
)
def test_a_line_may_stand_for_several_units(text, wanted):
    roster = read(text)
    assert units(roster) == wanted
    assert any("several units" in str(each) for each in roster.guesses) == (len(wanted) > 1)


@pytest.mark.parametrize(("last", "models"), [("19x Ragazzo\n• 1x Zio", 20), ("20x Ragazzo\n• 1x Totem", 20)])
def test_a_leader_of_any_name_rounds_off_a_squad(last, models):
    assert read(f"Ragazzi (900 punti)\n• {last}").units[0].models == models


SLOTS = """Héros 1 : [Meneur] Capitaine [95pts]
Ligne 1 : 9 (+1) Gardes [180pts]
Elite [No slot] : Éclaireurs [70pts]
[Seigneur de guerre] Reine [200pts]
Véhicules 1 : Chariot [80pts]
Véhicules 2 : Tour [225pts]
"""


def test_slots_and_duties_are_no_part_of_a_name():
    assert units(read(SLOTS))[:4] == [
        ("Capitaine", 95, 1),
        ("Gardes", 180, 10),
        ("Éclaireurs", 70, 1),
        ("Reine", 200, 1),
    ]


@pytest.mark.parametrize(
    ("above", "below", "declared"),
    [
        ("Points d'armée : 1000 (850).\n", "", 850),
        ("Partie 3 - 100\n", "", 100),
        ("Ana vs Bob (300)\n", "", 300),
        ("== Détachement Nuit :\nPrenez jusqu'à 250 pts d'alliés.\nVeilleurs [125pts] == Trait\n", "", None),
        ("Seigneur de guerre : Reine (200 pts)\n", "", None),
        ("Total : 850\nOptimisations :\n- Médaille (15 pts)\n- Épée (20 pts)\n", "", 850),
        ("", "Soit 850 points, pas mal !", 850),
        ("", "Liste validée (850 pts)", 850),
        ("", "Il me reste 5 points", None),
    ],
)
def test_totals_and_remarks_in_a_players_own_words_are_no_units(above, below, declared):
    roster = read(above + SLOTS + below)
    assert (len(roster.units), roster.points, roster.declared_points) == (6, 850, declared)


def test_a_last_unit_may_cost_as_much_as_the_others():
    assert read("Squire (200 pts)\nSquire (200 pts)\nSquire (200 pts)\nTitan (600 pts)").points == 1200


@pytest.mark.parametrize("price", ["(80 +15 Points)", "(80 pts + 15 pts)", "(80 pts) + Medal (15 pts)"])
def test_points_may_be_a_sum(price):
    assert is_the_army(re.sub(r"(?i)\(95 points\)", price, APP))


def test_a_led_unit_is_told_from_a_model_that_pays_for_its_wargear():
    roster = read(
        "Lord [70 pts]:\n• Leading: Guard [125 pts]:\n• 3x Guard: Axe\n"
        "Gun Team [160 pts]:\n• 1x Gunner [5 pts]: Cannon [5 pts]\n• 4x Gun Loader w/ ramrod"
    )
    assert units(roster) == [("Lord", 70, 1), ("Guard", 125, 3), ("Gun Team", 160, 5)]


def test_models_that_share_a_word_with_their_unit_are_guessed():
    text = "Oath Brethren (130 pts)\n• 5x Oath Brother\n• 5x Axe\nIron Walker (140 pts)\n• 2x Walker gun"
    assert [unit.models for unit in read(text).units] == [5, 1]
