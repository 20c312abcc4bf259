"""Posts as forum players write them: each line is read whole, or listed as left out."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.imports.sheets import SHIPS, loaded, notes

CODES = {"light": "L", "heavy": "H", "missile": "M"}


def arms(ship):
    """`2L2 1H4i` is 2 light F2 and 1 heavy F4 ion."""
    return " ".join(
        f"{each['count']}{CODES[each['category']]}{each['force']}{'i' * each.get('ion', False)}"
        for each in ship.get("weapons", [])
    )


def left_out(post):
    return [int(number) for number in re.findall(r"^Line (\d+)[ ,]", notes(post, SHIPS), re.M)]


def test_the_reported_post():
    post = (Path(__file__).parents[1] / "faults/post-with-story.txt").read_text()
    (ship,) = loaded(post, SHIPS).rows
    assert (arms(ship), ship["cost"], left_out(post)) == ("2L2 1H4i", 12_000, [1, 8])


WEAPONS = {
    "1 ALo F4 - ionique": "1H4i",
    "1 ALo F4 – ionique – x2 contre Croiseur": "1H4i",
    "2 ALe F2\n1 ALo F4\n- ionique\n2 PA F6": "2L2 1H4i 2M6",
    "2 ALo F4\n  - ioniques\n2 PA F6": "2H4i 2M6",
    "1 ALo F4 [ion]": "1H4i",
    "1 ALo F4 non ionique": "1H4",
    "1 ALo non ionique F4": "1H4",
    "1 ALo F4 (ionique : oui), 2 ALe F2 (ionique : non)": "1H4i 2L2",
    "Armes ioniques : 1 ALo F4, 2 ALe F1\n2 PA F6": "1H4i 2L1i 2M6",
    "Armes ioniques : 1 ALo F4,\n2 ALe F1": "1H4i 2L1i",
    "Armes ioniques : ALo : 1 F4": "1H4i",
    "Armes : 2 ALe F2 - Armes ioniques : 1 ALo F4": "2L2 1H4i",
    "Armes ioniques : 1 ALo F4 ; Armes : 2 ALe F2": "1H4i 2L2",
    "2 ALe F2, ioniques : 1 ALo F4": "2L2 1H4i",
    "Armes :\n- 2 ALe F2\n- ionique : 1 ALo F4\n- 2 PA F6": "2L2 1H4i 2M6",
    "[b]Armes ioniques :[/b]\n\n- 1 ALo F4\n- 2 ALe F1\n\n2 PA F6": "1H4i 2L1i 2M6",
    "Armes ioniques :\n1 ALo F4\nArmes classiques :\n2 ALe F2": "1H4i 2L2",
    "Armes ioniques :\n1 ALo F4\nMissiles : 2 F6": "1H4i 2M6",
    "Armes ioniques :\nALe : 2 F1\nALo : 1 F4": "2L1i 1H4i",
    "Armes à ions\n[list][*]1 ALo F4[*]2 ALe F1[/list]": "1H4i 2L1i",
    "2 ALe F2\nIoniques\n1 ALo F4": "2L2 1H4i",
    "Armes légères :\n- 2 F2\n- 1 x F3\nArmes lourdes ioniques :\n- 1 F4\nPA :\n- 2 F6": "2L2 1L3 1H4i 2M6",
    "Armement :\nArmes légères :\n2 F2\nArmes lourdes : aucune\nProjectiles autonomes (PA) : 2 F6": "2L2 2M6",
    "Armes ioniques : aucune\n2 ALe F2": "2L2",
    "2 canons légers à tir rapide F2": "2L2",
    "2 ALo F5 : ionique\n3 Missiles à concussion (PA, F4)": "2H5i 3M4",
    "ALo ioniques : 1 F4, 2 F5": "1H4i 2H5i",
    "Armement principal : 2 tourelles lourdes de force 5.": "2H5",
    "Canons laser : 3 ALe F2\nCanon à ions (1 ALo F4)": "3L2 1H4i",
    "Armes :\nLe Marteau : 1 ALo F9": "1H9",
    "3 ALe F2 (canons laser), 1 ALo F4 « Lance ionique »": "3L2 1H4i",
    "1. 3 ALe F2\n2) 2 lance-missiles F6 (4 munitions)": "3L2 2M6",
    "ALe (F2) : 3\nALo : F5 x2": "3L2 2H5",
    "Armes :\n[quote]3 ALe F2[/quote]": "3L2",
    "Armi: 2 cannoni leggeri di forza 2 e 1 cannone ionico pesante (F4)": "2L2 1H4i",
    "Armi ioniche:\n• 1 arma pesante, forza 4\nArmamento: 2 siluri potenza 6, scorta 4": "1H4i 2M6",
    "Armi leggere: 3 da forza 2 ciascuna": "3L2",
    "Weapons: 2 light lasers, strength 2 each, ion weapons: 1 heavy F4": "2L2 1H4i",
    "**Ion weapons**\n* 1x heavy cannon (force 4)\n\nMain armament: 2 torpedoes F6 (ammo: 4)": "1H4i 2M6",
    "Light weapons: 3 x F2\nHeavy weapons: none\nMissiles: 2 x F6 - ion": "3L2 2M6i",
}


@pytest.mark.parametrize("typed", WEAPONS)
def test_headings_and_lists_are_read(typed):
    post = f"Nom : Lance\n{typed}"
    assert ([arms(ship) for ship in loaded(post, SHIPS).rows], left_out(post)) == ([WEAPONS[typed]], [])


NUMBERS = {
    "Coût : 12k": {"cost": 12_000},
    "Coût total : 12 K crédits": {"cost": 12_000},
    "Prix : 1,5k cr.": {"cost": 1500},
    "Prix : 12k5": {"cost": 12_500},
    "Valeur : 1,2 million de crédits": {"cost": 1_200_000},
    "Costo: 12mila crediti": {"cost": 12_000},
    "Cost: $2.5M": {"cost": 2_500_000},
    "Coût : 12'000 €": {"cost": 12_000},
    "AGI 3 / 12k": {"agility": 3, "cost": 12_000},
    "Type : Escorteur. Classe : Cobra.": {"type": "Escorteur", "class": "Cobra"},
    "12k crédits": {"cost": 12_000},
    "Points de bouclier : 4 pts, Structure : 20 PDS": {"shield": 4, "hull": 20},
    "Punti scudo 4 Punti struttura 20": {"shield": 4, "hull": 20},
    "Hull points: 20 | Ship class: Cobra | Ship type: escort": {
        "hull": 20,
        "class": "Cobra",
        "type": "escort",
    },
    "Type de vaisseau : Escorteur": {"type": "Escorteur"},
    "BCL 4, bouclier anti-missiles": {"shield": 4, "shield_stops_missiles": True},
    "AGI 3 missiles : aucun": {"agility": 3},
}


@pytest.mark.parametrize("typed", NUMBERS)
def test_figures_are_read_as_they_are_meant(typed):
    post = f"Nom : Lance\n{typed}"
    assert (loaded(post, SHIPS).rows, left_out(post)) == ([{"name": "Lance"} | NUMBERS[typed]], [])


STORIES = [
    "Je tire mes 2 ALe F2 sur le Croc.",
    "« 3 missiles de force 6 ! »",
    "— 3 missiles de force 6 ?",
    '"3 missiles, force 6"',
    "3 missiles de force 6...",
    "3 missiles de force 6 foncent vers nous",
    "2 ennemis tirent leurs missiles de force 6",
    "2 chasseurs larguent quelques torpilles de force 6.",
    "2 ALe F2 sur le Croc",
    "2 ALe F2 -> Croc",
    "Tir : 2 ALe F2",
    "Tir des canons : 2 ALe F2",
    "Vigie : 3 missiles de force 6",
    "[quote]3 missiles de force 6[/quote]",
    "Il ne lui reste que 2 BCL et 5 PDS.",
    "Le vaisseau : une épave qui dérive lentement vers la porte.",
    "Cela nous coûtera 300 crédits",
    "Sparo 2 armi leggere forza 2 contro la Zanna.",
    "2 navi lanciano missili di forza 6",
    "I fire 2 light weapons of force 2 at Fang.",
    "3 incoming missiles, force 6",
    "Shields 0! Hull 3!",
    "Coût : 12 milliards",
    "Coût : 1,234k",
    "Coût : 12-15k",
    "Type : Escorteur, Équipage : 300",
    "BCL 4 (+2 avec le module)",
    "2-3 ALe F2",
    "2 ALe F2, lourdes",
    "2 ALe F2, 1 ALo F0",
    "2 ALe F2 (stock 4)",
]
PROFILE = [
    "Nom : Lance",
    "BCL : 4 - PDS 20 - AGI 3",
    "Coût : 12k",
    "Armes : 2 ALe F2",
    "Armes ioniques : 1 ALo F4",
]


@pytest.mark.parametrize("story", STORIES)
@pytest.mark.parametrize("before", ["", "Armes :\n"])
def test_a_story_gives_nothing_and_is_listed(before, story):
    post = f"Nom : Lance\n{before}3 ALe F2\n{story}"
    assert loaded(post, SHIPS).rows == [
        {"name": "Lance", "weapons": [{"category": "light", "count": 3, "force": 2}]}
    ]
    assert left_out(post) == [post.count("\n") + 1]


@pytest.mark.parametrize(
    ("post", "wanted", "lines"),
    [
        ("{told}\nNom : Lance\nArmes : 2 ALe F2", "2L2", [1]),
        ("Nom : Lance\nArmes : 2 ALe F2\n\n{told}", "2L2", [4]),
        ("Nom : Lance\nArmes :\n2 ALe F2\nLa vigie hurle :\n{told}", "2L2", [4, 5]),
        ("Le radar s'affole.\n{told}, 2 torpilles de force 4\n\nNom : Lance", "", [1, 2]),
        ("Nom : Lance\nArmes : 2 ALe F2\n{told}\nLe radar s'affole.", "2L2 3M6", [4]),
        ("Nom : Lance\n\n{told}\n\nLe radar s'affole.", "3M6", [5]),
        ("Nom : Lance\n\nMon arsenal :\n{told}", "3M6", [3]),
        ("Nom : Lance\n2 ALe F2\n\nArmes :\n{told}", "2L2 3M6", []),
    ],
)
def test_a_weapon_in_plain_words_is_told_from_the_story_by_where_it_stands(post, wanted, lines):
    post = post.format(told="3 missiles de force 6")
    (ship,) = loaded(post, SHIPS).rows
    assert (arms(ship), left_out(post)) == (wanted, lines)


@pytest.mark.parametrize("heading", ["Mes tirs :", "[b]Actions du tour 1 :[/b]", "Ordini:"])
def test_the_rounds_orders_are_no_armament(heading):
    post = f"Nom : Lance\n2 ALe F2\n{heading}\n- 2 ALe F2\nALo : 1 F4\n\nNom : Croc\n1 ALo F4"
    assert ([arms(ship) for ship in loaded(post, SHIPS).rows], left_out(post)) == (["2L2", "1H4"], [3, 4, 5])


def test_an_ion_heading_reaches_no_other_ship_and_is_listed_if_it_heads_nothing():
    post = "Nom : Lance\nArmes ioniques :\n1 ALo F4\nNom : Croc\n2 ALe F2\nIoniques"
    assert ([arms(ship) for ship in loaded(post, SHIPS).rows], left_out(post)) == (["1H4i", "2L2"], [6])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(STORIES), max_size=4).flatmap(lambda told: st.permutations(PROFILE + told)))
def test_stories_anywhere_in_a_post_change_nothing(lines):
    post = "\n".join(lines)
    assert (
        loaded(post, SHIPS).rows == loaded("\n".join(each for each in lines if each in PROFILE), SHIPS).rows
    )
    assert left_out(post) == [n for n, line in enumerate(lines, 1) if line in STORIES]


WORDS = [
    "BCL 11",
    "PDS : 12",
    "13 AGI",
    "14 ALe F15",
    "ALo : 16 F17",
    "18 F19",
    "Coût 21",
    "22",
    "F23",
    "stock 24",
]
WORDS += ["25 PA F26", "zut", "sur", "Armes :", "-", ",", "/", "et", "(", ")"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=5, unique=True))
def test_a_line_is_read_whole_or_listed_whole(words):
    line = " ".join(words)
    post = f"Nom : Lance\n{line}"
    rows = loaded(post, SHIPS).rows
    if left_out(post):
        assert rows == [{"name": "Lance"}]
        assert line.strip(" ,:/-") in notes(post, SHIPS)
    else:
        assert all(each in str(rows) for each in re.findall(r"\d+|zut|sur", line))
