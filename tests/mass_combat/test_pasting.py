"""A group's printed tables, as options and as cells pasted from a spreadsheet."""

from random import Random

import pytest

from tests.mass_combat.positions import MAUD, battle, flat, gm, lined_up, of, put, unit
from tests.play import give, refused
from vexil.formats.language import LANGUAGES, Reader
from vexil.formats.writing.render import PlainText
from vexil.rulesets.mass_combat import RULESET
from vexil.rulesets.mass_combat.setup.options import BattleOptions

LOSSES = "d6\t≤-100\t-99 to 99\t100+\n≤6\t0\t0\t1\n7-9\t2\t3\t4\n10+\t5\t6\t20\n"
TABLE = {"die": 6, "totals": [7, 10], "gaps": [-99, 100], "men": [[0, 0, 1], [2, 3, 4], [5, 6, 20]]}
MORALE = (
    "d20;holds;disorganised;routed\nmilitia;1-5;6-10;11-20\nnormal;1-10;11-15;16-20\n"
    "veteran;1-15;-;16+\nelite;1-15;16-20;"
)
NERVES = {"die": 20, "militia": [5, 10], "normal": [10, 15], "veteran": [15, 15], "elite": [15, 20]}
RALLY = "d12,needs\nmilitia,11\nnormal,9+\nveteran,≥ 7\nelite,7-12"
NEEDS = {"die": 12, "militia": 11, "normal": 9, "veteran": 7, "elite": 7}
HIGH_HOLDS = (
    "d20;holds;disorganised;routed\nmilitia;16-20;11-15;1-10\nnormal;11+;6-10;≤5\n"
    "veteran;6-20;-;1-5\nelite;6-20;1-5;"
)
BY_STATE = "d10;disorganised;routed\nmilitia;10;-\nnormal;8+;10+\nveteran;6+;8+\nelite;6+;6+"


def sideways(text, mark=";"):
    return "\n".join(map(mark.join, zip(*(line.split(mark) for line in text.splitlines()), strict=True)))


def read(option, text):
    return BattleOptions(**{option: text}).model_dump(mode="json")[option]


@pytest.mark.parametrize(
    "text",
    [
        LOSSES,
        "\ufeff" + LOSSES.replace("\n", "\r\n"),
        LOSSES.replace("\n", "\r"),
        "Table des combats\t\t\t\n\n" + LOSSES,
        "\n\t\t\n" + "".join(f"\t{line}\t\n" for line in LOSSES.splitlines()),
        "1D6 \\ écart;−100 et moins;de −99 à +99;+100 et plus\n01 à 06;-;–;1\n7/9;2;3;4\n10 ou plus;5;6;20",
        "D6,meno di -99,da -99 a 99,100 o più\nfino a 6,0,0,1\n7…9,2,3,4\n>9,5,6,20",
        "d6|100 or more|-99–99|-1 000 - -100\n10-15|20|6|5\n9-7|4|3|2\n<7|1|0|0",
        '"roll d6\nagainst gap"\t"<= -100"\t-99..99\t>=100\n6 or less\t0\t0\t1\n7 – 9\t2\t3\t4\n10\t5\t6\t20',
    ],
)
def test_a_loss_table_is_read_however_it_was_typed(text):
    assert read("loss_table", text) == TABLE


@pytest.mark.parametrize(
    "text",
    [
        MORALE,
        "d20\tMilizia\tNormale\tVeterani\tÉlite\nRegge\t≤5\t≤10\t≤15\t≤15\n"
        "Disorganizzata\t6-10\t11-15\t\t16+\nIn rotta\t11+\t16+\t16+\t-",
        "1d20;Milice;Normal;Vétéran;Elite\n1-5;OK;OK;OK;OK\n6-10;Désorganisation;OK;OK;OK\n"
        "11-15;Déroute;Désorg.;OK;OK\n"
        "16-20;Déroute;Déroute;Déroute;Désorg.",
    ],
)
def test_a_morale_table_is_read_in_each_layout(text):
    assert read("morale_table", text) == NERVES


def test_a_morale_table_takes_a_d100_unless_it_says_otherwise():
    text = "\tOK\tRout\n" + "".join(
        f"{morale}\t01-40\t41-00\n" for morale in ("militia", "normal", "veteran", "elite")
    )
    assert read("morale_table", text.strip()) == read("morale_table", text)
    assert read("morale_table", text) == {"die": 100} | {morale: [40, 40] for morale in list(NERVES)[1:]}


@pytest.mark.parametrize(
    "text",
    [
        RALLY,
        "d12\nmilitia;11-12\nnormal;9-12\nveteran;7-12\nelite;7-12",
        "| d12 | militia | normal | veteran | elite |\n|---|:---:|---|---|---|\n| needs | 11 | 9 | 7 | 7 |",
        "d12\tmilitia\tnormal\tveteran\telite\nat least\t11\t9\t7\t7",
        "d12;Milice;Normal;Vétéran;Élite\n-3 à 6;-;-;-;-\n7-8;-;-;Ralliée;Ralliée\n"
        "9-10;-;Ralliée;Ralliée;Ralliée\n11+;Ralliée;Ralliée;Ralliée;Ralliée",
    ],
)
def test_a_rally_table_is_read_in_each_layout(text):
    assert read("rally_table", text) == NEEDS


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        (
            "loss",
            LOSSES.replace("7-9", "8-9"),
            "Cell A3, “8-9”: There is a gap after cell A2, “≤6”: nothing covers 7.",
        ),
        ("loss", LOSSES.replace("7-9", "7-10"), "Cell A4, “10+”: It overlaps cell A3, “7-10”."),
        (
            "loss",
            LOSSES.replace("100+", "150+"),
            "Cell D1, “150+”: There is a gap after cell C1, “-99 to 99”: nothing covers 100…149.",
        ),
        ("loss", LOSSES.replace("≤-100", "≤-99"), "Cell C1, “-99 to 99”: It overlaps cell B1, “≤-99”."),
        ("loss", LOSSES.replace("7-9", "7+"), "Cell A4, “10+”: It overlaps cell A3"),
        (
            "loss",
            "\n\n" + LOSSES.replace("7-9", "07-sept"),
            "Cell A5, “07-sept”: The spreadsheet has turned this band into a date.",
        ),
        ("loss", LOSSES.replace("7-9", "07/09/2026"), "Cell A3, “07/09/2026”: The spreadsheet has turned"),
        ("loss", LOSSES.replace("7-9", "most"), "Cell A3, “most”: A band of numbers is wanted"),
        (
            "morale",
            HIGH_HOLDS.replace("16-20;11-15;1-10", "1-10;11-15;16-20"),
            "Cell C2, “11-15”: From the lowest roll to the highest, results must go: routed, disorganised",
        ),
        ("rally", BY_STATE.replace("10+", "soon"), "Cell C3, “soon”: A band of numbers is wanted"),
        (
            "rally",
            "d10;;needs\nmilitia;routed;9\n;disorganised;8\n;lost;3",
            "Cell B4, “lost”: A state is wanted",
        ),
        ("loss", LOSSES.replace("\t20", "\t-20"), "Cell D4, “-20”: A number of men is wanted"),
        ("loss", LOSSES.replace("\t20", "\t2.5"), "Cell D4, “2.5”: A number of men is wanted"),
        ("loss", LOSSES.replace("\t20", "\t20%"), "Cell D4, “20%”: A number of men is wanted"),
        ("loss", LOSSES.replace("\t4", ""), "Cell D3 is empty."),
        ("loss", LOSSES.replace("\t4", "\t4\t9"), "Cell E1 is empty."),
        ("loss", LOSSES.replace("d6", "total"), "Cell A1, “total”: The corner cell must name the die"),
        ("loss", LOSSES.replace("d6", "2d6"), "Cell A1, “2d6”: A table takes one die"),
        ("loss", "d6\t" + "\t".join(map(str, range(27))) + "\n1" + "\t0" * 26 + "\tx", "Cell AB2, “x”"),
        ("loss", "some words", "This is not a table."),
        ("loss", "1\t2\n" * 203, "A pasted table may have at most 202 rows"),
        ("loss", "x" * 100_001, "A pasted table may hold at most"),
        (
            "morale",
            MORALE.replace("6-10", "7-10"),
            "Cell C2, “7-10”: There is a gap after cell B2, “1-5”: nothing covers 6.",
        ),
        ("morale", MORALE.replace("11-15", "10-15"), "Cell C3, “10-15”: It overlaps cell B3, “1-10”."),
        (
            "morale",
            MORALE.replace("1-5", "3-5"),
            "Cell B2, “3-5”: There is a gap before it: nothing covers 1…2.",
        ),
        (
            "morale",
            MORALE.replace("11-20", "11-19"),
            "Cell D2, “11-19”: There is a gap after it: nothing covers 20.",
        ),
        ("morale", MORALE.replace("11-20", "11-100"), "Cell D2, “11-100”: A d20 does not roll so high."),
        (
            "morale",
            MORALE.replace("1-5;6-10", "6-10;1-5"),
            "Cell B2, “6-10”: From the lowest roll to the highest",
        ),
        ("morale", MORALE.replace("1-5;6-10;11-20", ";;"), "Cell B2 is empty. This morale has no band"),
        ("morale", MORALE.replace("routed", "panic"), "Cell D1, “panic”: A result is wanted"),
        ("morale", MORALE.replace("normal", "orcs"), "Cell A3, “orcs”: A morale is wanted"),
        ("morale", MORALE.replace("normal", "militia"), "Cell A3, “militia”: This morale is already"),
        ("rally", RALLY.rpartition("\n")[0], "The table lacks a morale: elite."),
        ("rally", RALLY.replace("9+", "≤9"), "Cell B3, “≤9”: This morale needs a least total"),
        (
            "rally",
            RALLY.replace("9+", "1-4"),
            "Cell B3, “1-4”: There is a gap after it: nothing covers 5…12.",
        ),
        ("rally", RALLY.partition("\n")[2], "Cell A1, “militia”: The corner cell must name the die"),
        ("rally", RALLY.replace("d12", ""), "Cell A1 is empty. The corner cell must name the die"),
        ("loss", TABLE | {"totals": [7, 7]}, "“totals” must ascend, but 7 follows 7."),
        ("loss", TABLE | {"gaps": [5, 0]}, "“gaps” must ascend"),
        ("loss", TABLE | {"totals": [7]}, "“men” needs one row more"),
        ("loss", TABLE | {"men": [[0, 0, 1], [2, 3], [5, 6, 20]]}, "Row 2 of “men”"),
        ("loss", TABLE | {"men": [[0, 0, -1], [2, 3, 4], [5, 6, 20]]}, "It must be 0 or more"),
        ("morale", {"elite": [90, 80]}, "For elite morale, 90 and 80 must be in order"),
        ("morale", {"elite": [90, 101]}, "For elite morale"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_table_is_refused_with_the_cell_named(option, text, message):
    refusal = refused(battle(), "referee", "set_options", options={f"{option}_table": text})
    assert str(refusal).startswith(message)
    assert refusal.place[:2] == ("options", f"{option}_table")


def test_a_table_pasted_mid_battle_acts_forward_and_a_blank_brings_the_house_table_back():
    game = battle()
    gm(game, "play_hour", 5, 5, 1, 1)
    give(game, "referee", "set_options", options={"loss_table": LOSSES})
    gm(lined_up(game, (6, 5)), "fight", 5, 1)
    assert (of(game, "Spears")["men"], of(game, "Outlaws")["men"]) == (90, 84)
    give(game, "referee", "set_options", options={"loss_table": ""})
    assert game.position.options.loss_table is None


@pytest.mark.parametrize("seed", range(20))
def test_a_table_written_out_reads_back_the_same(seed):
    rng = Random(seed)
    totals, gaps = (sorted(rng.sample(range(-6, 6), rng.randint(0, 5))) for _ in "ab")
    men = [[rng.randint(0, 2000) for _ in range(len(gaps) + 1)] for _ in range(len(totals) + 1)]
    morales = list(NERVES)[1:]
    options = BattleOptions(
        loss_table={"die": 8, "totals": totals, "gaps": [gap * 100 for gap in gaps], "men": men},
        morale_table={"die": 6}
        | {morale: sorted(rng.choices(range(7), k=2)) for morale in morales}
        | ({"high_holds": True, "elite": [2, 4]} if seed % 2 else {}),
        rally_table={"die": 20, "routed": {morale: rng.choice([None, 7]) for morale in morales if seed % 3}}
        | {morale: rng.randint(-3, 25) for morale in morales},
    )
    for language in LANGUAGES:
        words = PlainText(Reader(language, ruleset=RULESET))
        tables = ("loss_table", "morale_table", "rally_table")
        assert options == BattleOptions(
            **{name: words.pasted(getattr(options, name).grid()) for name in tables}
        )


@pytest.mark.parametrize(
    ("text", "totals", "gaps"),
    [
        (LOSSES.replace("\t", ";"), [7, 10], [-99, 100]),
        ("d10;0-49;50-199;200+\n≤6;0;0;1\n7-9;2;3;4\n10+;5;6;20", [7, 10], [50, 200]),
        ("d100;<0;0 to 20;21+\n1-30;0;0;1\n31-60;2;3;4\n61+;5;6;20", [31, 61], [0, 21]),
        ("d100;0-9;10-49;50+\n01-40;0;0;1\n41-80;2;3;4\n81-00;5;6;20", [41, 81], [10, 50]),
        ("d6;≤-5;-4 to +4;+5 or more\n≤2;0;0;1\n3-4;2;3;4\n5+;5;6;20", [3, 5], [-4, 5]),
    ],
)
def test_a_loss_table_is_the_same_sideways(text, totals, gaps):
    expected = {"totals": totals, "gaps": gaps, "men": TABLE["men"]}
    assert expected.items() <= read("loss_table", text).items()
    assert read("loss_table", sideways(text)) == read("loss_table", text)


def test_a_split_corner_says_which_way_a_doubtful_loss_table_runs():
    rest = ";≤20;21+\n≤30;0;1\n31+;2;3"
    assert read("loss_table", "d100" + rest) == read("loss_table", "d100 \\ gap" + rest)
    assert read("loss_table", "d100 \\ gap" + rest)["totals"] == [31]
    assert read("loss_table", "Écart \\ 1d100" + rest)["men"] == [[0, 2], [1, 3]]
    assert read("loss_table", sideways(LOSSES.replace("d6", "d6 \\ gap"), "\t")) == TABLE


@pytest.mark.parametrize(
    "text",
    [
        BY_STATE,
        "d10;Milice;;Normal;;Vétéran;;Élite;\n;Désorg.;Déroute;Désorg.;Déroute;Désorg.;Déroute;Désorg.;Déroute\n"
        "≤5;-;-;-;-;-;-;-;-\n6-7;-;-;-;-;Ralliée;-;Ralliée;Ralliée\n"
        "8-9;-;-;Ralliée;-;Ralliée;Ralliée;Ralliée;Ralliée\n"
        "10+;Ralliée;-;Ralliée;Ralliée;Ralliée;Ralliée;Ralliée;Ralliée",
        "d10;Stato;Serve\nMilizia;Disorganizzata;10\nMilizia;In rotta;mai\nNormale;Disorganizzata;8\n"
        "Normale;In rotta;10\nVeterani;Disorganizzata;6\nVeterani;In rotta;8\nScelti;Disorganizzata;6\n"
        "Scelti;In rotta;6",
        "State;d10;needs\nrouted;militia;never\n;normal;10\n;veteran;8\n;elite;6\n"
        "disorganised;militia;10\n;normal;8\n;veteran;6\n;elite;6",
        "d10;needs\nRouted militia;-\nRouted normal;10\nRouted veterans;8\nRouted elite;6\n"
        "Militia, disorganised;10\nNormal, disorganised;8\nVeteran, disorganised;6\nElite, disorganised;6",
        "d10;;militia;normal;veteran;elite\ndisorganised;≤5;-;-;-;-\n;6-7;-;-;yes;yes\n;8-9;-;yes;yes;yes\n"
        ";10+;yes;yes;yes;yes\nrouted;≤5;-;-;-;-\n;6-7;-;-;-;yes\n;8-9;-;-;yes;yes\n;10+;-;yes;yes;yes",
    ],
    ids=range(6),
)
def test_a_rally_table_by_morale_and_state_is_read_in_each_layout(text):
    routed = {"militia": None, "normal": 10, "veteran": 8, "elite": 6}
    expected = {"die": 10, "militia": 10, "normal": 8, "veteran": 6, "elite": 6, "routed": routed}
    assert read("rally_table", text) == read("rally_table", sideways(text)) == expected


@pytest.mark.parametrize(
    ("state", "penalty", "least"), [("disorganised", 2, 6), ("routed", 2, 10), ("routed", 0, 8)]
)
def test_a_unit_rallies_on_the_total_for_its_state(state, penalty, least):
    for face in (least - 1, least):
        crown = [unit("Spears", leader=MAUD, morale="veteran"), unit("Levy", leader=MAUD, morale="militia")]
        game = lined_up(battle(crown, loss_table=flat(0), rally_table=BY_STATE, rout_penalty=penalty))
        give(game, "referee", "fight")
        put(put(game, "Spears", state=state), "Levy", state="routed")
        (prompt,) = (each for each in game.prompts("ana") if each.do == "rally")
        assert f"It takes {least} or more" in str(prompt.help)
        assert "no roll rallies" in str(refused(game, "ana", "rally", unit="Levy"))
        gm(game, "rally", face, unit="Spears")
        assert of(game, "Spears")["state"] == ("steady" if face == least else state)


@pytest.mark.parametrize(
    ("face", "state"),
    [(20, "steady"), (11, "steady"), (10, "disorganised"), (6, "disorganised"), (5, "routed")],
)
def test_a_morale_table_in_which_high_rolls_hold_is_played_so(face, state):
    game = lined_up(battle(loss_table=flat(50), morale_table=HIGH_HOLDS))
    gm(game, "fight", 1, 1, face, 20)
    assert of(game, "Spears")["state"] == state
    assert read("morale_table", sideways(HIGH_HOLDS)) == NERVES | {"high_holds": True}


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("needs;d12\n11;militia\n9;normal\n7;veteran\n7;elite", RALLY),
        ("Needs (d12);Morale\n11;militia\n9;normal\n7;veteran\n7;elite", RALLY),
        ("d12;needs;Notes\nmilitia;11;no armour\nnormal;9;\nveteran;7;as elite\nelite;7;2", RALLY),
        ("Remarques;d12;Seuil\nlents;milice;11\n;normal;9\n;vétéran;7\n;élite;7", RALLY),
        ("d12;Who;needs\nmilitia;farmers;11\nnormal;;9\nveteran;guards;7\nelite;;7", RALLY),
        ("routed;d10;disorganised\n-;militia;10\n10;normal;8\n8;veteran;6\n6;elite;6", BY_STATE),
        (
            "d10;State;Morale\n10;disorganised;militia\n8;disorganised;normal\n6;disorganised;veteran\n"
            "6;disorganised;elite\n-;routed;militia\n10;routed;normal\n8;routed;veteran\n6;routed;elite",
            BY_STATE,
        ),
    ],
    ids=range(7),
)
def test_a_rally_table_may_have_its_columns_in_any_order_and_remarks(text, plain):
    assert read("rally_table", text) == read("rally_table", sideways(text)) == read("rally_table", plain)
