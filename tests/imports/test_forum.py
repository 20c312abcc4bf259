import pytest

from tests.imports.sheets import SHIPS, loaded, notes
from tests.play import ODD_NAMES
from vexil.formats.reading.documents import FileMistake

LIGHT = {"category": "light", "count": 3, "force": 2}
LANCE = {
    "name": "Lance",
    "type": "Escorteur",
    "class": "Cobra",
    "shield": 4,
    "hull": 20,
    "agility": 3,
    "cost": 1200,
    "weapons": [LIGHT],
}
POSTS = [
    "Nom : Lance\nType : Escorteur\nClasse : Cobra\nBCL : 4\nPDS 20\nAGI : 3\nCoût : 1 200 crédits\nArmes "
    ":\n3 ALe F2",
    "3 ale f2\nagi=3\npds20\nCOUT 1200\nbcl 4\nCLASSE Cobra\ntype: Escorteur\nNOM:Lance",
    '[quote="ana"][b]Nom[/b]\u00a0: [color=#f00]Lance[/color]\r\n'
    "[list][*][u]Type :[/u] Escorteur[*]Classe : Cobra[/list]\r\n"
    "[size=85]Le Bouclier (BCL) : 4/4 - PDS : 20 - AGI : 3[/size]\r\nALe : 3 x F2\r\n1.200 cr[/quote]",
    "Nom : Lance, Type : Escorteur, Classe : Cobra, 4 BCL, 20 PDS, 3 AGI, "
    "3 armes légères de force 2, prix "
    "1200",
    "Nom Lance | Type Escorteur | Classe Cobra | BCL 4 PDS 20 AGI 3 3xALe F2 | Coût 1200",
    "Type : Escorteur Classe : Cobra Nom : Lance BCL 4 PDS 20 AGI 3 Coût 1200 ALe x3 (F2)",
    "Nome: Lance\nTipo: Escorteur\nClasse: Cobra\nScudo: 4\nScafo: 20\nAgilità: 3\nCosto: 1200\n3 armi "
    "leggere forza 2",
    "Nom\tLance\nType\tEscorteur\nClasse\tCobra\nBCL\t4\nPDS\t20\nAGI\t3\nCoût\t1200\nArmes\t3 ALe "
    "F2\nALo\t0",
    "[table][tr][td]Nom[/td][td]Lance[/td][/tr][tr][td]Type[/td][td]Escorteur[/td][/tr][tr][td]Classe :[/td]"
    "[td]Cobra[/td][/tr][/table]BCL 4, PDS 20, AGI 3, coût 1200 et 3 ALe F2",
]


@pytest.mark.parametrize("post", POSTS, ids=range(len(POSTS)))
def test_a_profile_reads_in_any_case_order_and_markup(post):
    read = loaded(post, SHIPS)
    assert (read.rows, read.notes) == ([LANCE], [])


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n[hr]\n"])
@pytest.mark.parametrize("post", POSTS, ids=range(len(POSTS)))
def test_the_next_ship_starts_where_a_field_comes_again(post, between):
    two = post + between + post.replace("Lance", "Fang")
    assert loaded(two, SHIPS).rows == [LANCE, LANCE | {"name": "Fang"}]


@pytest.mark.parametrize(
    ("typed", "weapon"),
    [
        ("2 ALo F5 ioniques", {"category": "heavy", "count": 2, "force": 5, "ion": True}),
        ("3 ALe à ions F2", LIGHT | {"ion": True}),
        ("3 Canons laser (ALe) F2", LIGHT | {"name": "Canons laser"}),
        ("Armes légères (ALe) : 3 lasers de force 2", LIGHT | {"name": "lasers"}),
        ("3 ALe F2 (x1,5 contre Croiseur)", LIGHT | {"versus": {"Croiseur": 1.5}}),
        ("3 ALe F2 (x2 contre les croiseurs lourds)", LIGHT | {"versus": {"croiseur lourd": 2}}),
        ("3 ALe F2 x2 contre les Vaisseaux", LIGHT | {"versus": {"Vaisseau": 2}}),
        ("3 ALe F2 x2 contro gli incrociatori", LIGHT | {"versus": {"incrociatore": 2}}),
        ("3 ALe F2 x2 against Nemesis", LIGHT | {"versus": {"Nemesis": 2}}),
        ("2 PA F6 (stock : 4)", {"category": "missile", "count": 2, "force": 6, "ammo": 4}),
    ],
)
def test_a_weapon_keeps_its_name_and_traits(typed, weapon):
    assert loaded(f"Nom : Lance\n{typed}", SHIPS).rows == [{"name": "Lance", "weapons": [weapon]}]


def test_what_is_not_understood_is_shown_and_never_guessed():
    post = "Salut à tous !\n\n[b]Lance[/b]\nPrix 9\nBCL 2/4\nPDS 0\nAGI 2,5\n"
    post += "Équipage : 300\n3 ALe\n2 ALo F5 blindées"
    assert loaded(post, SHIPS).rows == [{"name": "Lance", "cost": 9}]
    assert notes(post, SHIPS).split("\n") == [
        "Line 1 was not understood: “Salut à tous !”",
        "Line 3: “Lance” is taken as a ship's name.",
        "Line 5 was not understood: “BCL 2/4”",
        "Line 6, “PDS 0”, is left out. It must be 1 or more, not 0.",
        "Line 7 was not understood: “AGI 2,5”",
        "Line 8 was not understood: “Équipage : 300”",
        "Line 9 was not understood: “3 ALe”",
        "Line 10 was not understood: “2 ALo F5 blindées”",
        "Still to fill in: Type, Class, Shield (BCL), Hull (PDS), Agility (AGI).",
    ]


@pytest.mark.parametrize(
    "name", [*(name for name in ODD_NAMES if name != "[b]x"), "1984", "Coque de Noix, la 2e"]
)
def test_a_name_stays_as_typed(name):
    assert loaded(f"Nom : {name}\nPDS 5", SHIPS).rows == [{"name": name, "hull": 5}]


def test_a_story_around_the_profile_gives_no_field():
    post = "Vaisseau en vue\nLe type à la barre hurle\nNom de Zeus !\n\nNom : Lance\nPDS 5"
    assert loaded(post, SHIPS).rows == [{"name": "Lance", "hull": 5}]
    assert notes(post, SHIPS).count("was not understood") == 3


def test_titles_name_the_ships_below_them():
    rows = loaded("Lance\nPDS 5\n3 ALe F2\nFang\nPDS 6", SHIPS).rows
    assert rows == [{"name": "Lance", "hull": 5, "weapons": [LIGHT]}, {"name": "Fang", "hull": 6}]


@pytest.mark.parametrize(
    ("post", "cause"), [("Bonjour", "No ship was found"), ("x" * 100_001, "at most")], ids=str.__len__
)
def test_a_post_with_no_ship_or_no_end_is_refused(post, cause):
    with pytest.raises(FileMistake, match=cause):
        loaded(post, SHIPS)


@pytest.mark.parametrize(
    "post",
    [
        "Nom :\nLance\nBCL :\n4\nPDS :\n20",
        "Nom - Lance\nBCL - 4\nPDS..... 20",
        "Nom → Lance\nBCL -> 4\nPDS 20",
    ],
)
def test_a_value_may_follow_a_dash_or_stand_on_the_next_line(post):
    assert loaded(post, SHIPS).rows == [{"name": "Lance", "shield": 4, "hull": 20}]


def test_an_article_is_no_part_of_a_ships_type():
    (ship,) = loaded("3 ALe F2 (x2 contre le Croiseur)", SHIPS).rows
    assert ship["weapons"][0]["versus"] == {"Croiseur": 2}


@pytest.mark.parametrize(
    "post",
    [
        "Nom : Lance\nALe : 3 F2, 2 F4 et 1 ALo F5 + 2x F6",
        "Nom;Armes\nLance;ALe : 3 F2, 2 F4 et 1 ALo F5 + 2x F6",
    ],
)
def test_a_weapon_with_no_category_takes_that_of_the_one_before(post):
    (ship,) = loaded(post, SHIPS).rows
    lines = [(each["category"], each["count"], each["force"]) for each in ship["weapons"]]
    assert lines == [("light", 3, 2), ("light", 2, 4), ("heavy", 1, 5), ("heavy", 2, 6)]


@pytest.mark.parametrize("between", ["\n", ", PDS 5, ", " blindées, "])
def test_a_category_does_not_reach_past_other_words(between):
    post = f"Nom : Lance\n3 ALe F2{between}2 F4"
    assert loaded(post, SHIPS).rows[0].get("weapons") == ([LIGHT] if between == "\n" else None)
    assert "2 F4”" in notes(post, SHIPS)


def test_words_around_a_table_are_shown_and_are_no_ship():
    table = "[table][tr][td]Nom[/td][td]PDS[/td][/tr][tr][td]Lance[/td][td]5[/td][/tr][/table]"
    post = f"Ma flotte :\n[quote]{table}Bonne chance, Bob ![/quote]"
    assert (
        loaded(post, SHIPS).rows
        == loaded(f"[quote]{table}[/quote]", SHIPS).rows
        == [{"name": "Lance", "hull": 5}]
    )
    assert all(words in notes(post, SHIPS) for words in ("Ma flotte", "Bonne chance, Bob"))
    assert "outside" not in notes(f"[quote]{table}[/quote]", SHIPS)
