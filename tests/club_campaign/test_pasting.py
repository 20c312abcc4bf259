"""Tables and price lists, as people really copy them."""

from random import Random

import pytest

from vexil.kernel import Refusal
from vexil.rulesets.club_campaign.editor.pasting.price_lists import pasted_list
from vexil.rulesets.club_campaign.editor.pasting.tables import pasted_table
from vexil.rulesets.club_campaign.editor.pasting.text import LONGEST_PASTE

# The paste, its die, its rows as "key=text|…", and what is left out.
TABLES = [
    ("11-16 Dead\n21 Roll d6 more times\n22 -1 Toughness\n23-66 Fine", "d66",
     "11-16=Dead|21=Roll d6 more times|22=-1 Toughness|23-66=Fine", []),
    ("2–8: none; 9 WS or I; 10 Ld or M; 11 T; 12 S or BS", "2d6",
     "2-8=none|9=WS or I|10=Ld or M|11=T|12=S or BS", []),
    ("Characters, at most 2: 2 loses 1 Ld; 3-7 none; 8-11 WS; 12 a benefit", "2d6",
     "2=loses 1 Ld|3-7=none|8-11=WS|12=a benefit", ["Characters, at most 2:"]),
    ("1 dead (replaced, less one item), 2-5 starts wounded, 6 unharmed", "d6",
     "1=dead (replaced, less one item)|2-5=starts wounded|6=unharmed", []),
    ("11-13 ruins, 14-16 dome,\n21-26 stronghold, 31-66 settlement", "d66",
     "11-13=ruins|14-16=dome|21-26=stronghold|31-66=settlement", []),
    ("1-2 Dead 3-4 Lame 5 Shaken 6 Fine", "d6", "1-2=Dead|3-4=Lame|5=Shaken|6=Fine", []),
    ("Blessures\nD6 Résultat\n1 à 3 : Mort\n4 ou 5 : Boiteux\n6 et plus : Indemne", "d6",
     "1-3=Mort|4-5=Boiteux|6+=Indemne", ["Blessures", "D6 Résultat"]),
    ("5 o meno Morto\nda 6 a 11 Ferito\n12 o più Illeso", "2d6", "2-5=Morto|6-11=Ferito|12+=Illeso", []),
    ("1-2 Robbed. The gang loses\n50 credits and\n1 reputation.\n3-6 A deep wo-\nund, and\n20 credits", "d6",
     "1-2=Robbed. The gang loses 50 credits and 1 reputation.|3-6=A deep wound, and 20 credits", []),
    ("2D6\nResult\n2-6\nNothing\n7-11\nA skill\n12+\nTwo skills", "2d6",
     "2-6=Nothing|7-11=A skill|12+=Two skills", ["2D6", "Result"]),
    ("D6 Result\n1-3 Dead\n87\nD6 Result\n4-6 Fine", "d6", "1-3=Dead|4-6=Fine", ["D6 Result", "87"]),
    ("1 ..... Dead\n2-5 . . . . Lame\n6 … Fine", "d6", "1=Dead|2-5=Lame|6=Fine", []),
    ("1 - 10 credits\n2 - 20 credits\n3 - 50 credits", "d3", "1=10 credits|2=20 credits|3=50 credits", []),
    ("1 100 credits\n2 200 credits\n3 300 credits", "d3", "1=100 credits|2=200 credits|3=300 credits", []),
    ("0-999 Small\n1 000 à 1 999 Middling\n2.000+ Large", None,
     "0-999=Small|1000-1999=Middling|2000+=Large", []),
    ("01-50 Calm\n51-95 Rain\n96-00 Storm", "d100", "1-50=Calm|51-95=Rain|96-100=Storm", []),
    ("• 6: Fine\n• 2, 3, 4, 5: Lame\n• 1: Dead", "d6", "6=Fine|2-5=Lame|1=Dead", []),
    ("1. Dead\n3. Fine\n2. Lame", "d3", "1=Dead|3=Fine|2=Lame", []),
    ("1-3 Dead\n3-6 Fine\n3-6 Again", "d6", "1-3=Dead|3-6=Fine", ["3-6 Again"]),
    ("1 dead\n3 lame\n6 fine", "d6", "1=dead|3=lame|6=fine", []),
    ('Roll\tInjury\tEffect\r\n1\tDead\t"Gone,\nfor good"\r\n2-6\tFine\t\r\n', "d6",
     "1=Dead: Gone, for good|2-6=Fine", ["Roll Injury Effect"]),
    ("Dead\t1-2\nFine\t3-6", "d6", "1-2=Dead|3-6=Fine", []),
    ("1\tA\t4\tD\n2\tB\t5\tE\n3\tC\t6\tF", "d6", "1=A|2=B|3=C|4=D|5=E|6=F", []),
    ("1,Dead\n2-6,Fine", "d6", "1=Dead|2-6=Fine", []),
    ("| territories | 0 | 1-4 | 5-8 | 9+ |\n|---|---|---|---|---|\n| tokens | out | 1 | 2 | 3 |", None,
     "0=out|1-4=1|5-8=2|9+=3", ["territories tokens"]),
    ("D6 1 2-3 4-6\nResult Dead Lame Fine", "d6", "1=Dead|2-3=Lame|4-6=Fine", ["D6 Result"]),
    ("1   2-3   4-6\nStone dead   Bad leg   Fine", "d6", "1=Stone dead|2-3=Bad leg|4-6=Fine", []),
    ("Terrain\nWoods: 6 pieces\nHills: 4 pieces", None, "Woods=6 pieces|Hills=4 pieces", ["Terrain"]),
    ("11–15\tMORT\nLancez 1D6 fois.\nSUITE\n16-66\tRien", "d66", "11-15=MORT Lancez 1D6 fois.|16-66=Rien",
     ["SUITE"]),
    ("Gain d3 XP on a six\n1-3 Dead\n4-6 Fine", "d6", "1-3=Dead|4-6=Fine", ["Gain d3 XP on a six"]),
    ("Roll 2D6+1\n3-6 Rout\n7-13 Hold", "2d6 + 1", "3-6=Rout|7-13=Hold", ["Roll 2D6+1"]),
    ("(1) Dead (2-5) Lame (6) Fine", "d6", "1=Dead|2-5=Lame|6=Fine", []),
    ("Roll a d6. On a 1 he dies, on a 2-5 he limps, and on a 6 he is fine.", "d6",
     "1=he dies|2-5=he limps|6=he is fine.", ["Roll a d6"]),
    ('"Dead","1-2"\n"Fine, really","3-6"', "d6", "1-2=Dead|3-6=Fine, really", []),
    ("Nothing like a table", None, "", ["Nothing like a table"]),
]  # fmt: skip

# The paste, its headings, its rows as "name=cell,cell|…", and what is left out.
LISTS = [
    ("WEAPONS\nSword ..... 15 credits\nMk 2 rifle . . . . 1,200 credits\nKnife…free", [""],
     "Sword=15|Mk 2 rifle=1200|Knife=0", ["WEAPONS"]),
    ("Épée : 1 500 po\nHache – 2\u202f000 couronnes d'or\nArc (12,5 po)", [""],
     "Épée=1500|Hache=2000|Arc=12.5", []),
    ("Spada 1.500 monete\nAscia 1'000\nArco €1.234,50", [""], "Spada=1500|Ascia=1000|Arco=1234.50", []),
    ("Master-crafted power\nsword ... 50\nAxe ... 10 (rare)", ["", ""],
     "Master-crafted power sword=50,|Axe=10,rare", []),
    ("Movement: line infantry 6, guard 8, light cavalry 12.", [""],
     "line infantry=6|guard=8|light cavalry=12", ["Movement:"]),
    ("15 pts Sword\n10 pts - Axe", [""], "Sword=15|Axe=10", []),
    ("Sword\n15 credits\nAxe\n10 credits", [""], "Sword=15|Axe=10", []),
    ("Item Cost\nSword 15\nsword 20\nRelic 2d6x10", ["Cost"], "Sword=15|Relic=2d6x10", ["sword 20"]),
    ("Name M WS Cost\nGang leader 5 4 120\nJuve 6 2 25", ["M", "WS", "Cost"],
     "Gang leader=5,4,120|Juve=6,2,25", []),
    ("Nom\tPrix\tRare\nArmes\t\t\nÉpée\t1 500 €\toui\nArc\t-\tnon", ["Prix", "Rare"],
     "Épée=1500,yes|Arc=,no", ["Armes"]),
    ("Nome;Costo\nSpada;1,5\nArco;2", ["Costo"], "Spada=1.5|Arco=2", []),
    ('Item,Price\nSword,"1,500"\nAxe,10', ["Price"], "Sword=1500|Axe=10", []),
    ("Item\tSword\tAxe\nCost\t15\t10\nHands\t1\t2", ["Cost", "Hands"], "Sword=15,1|Axe=10,2", []),
    ("Sword\tAxe\tBow\n15\t10\t20", [""], "Sword=15|Axe=10|Bow=20", []),
    ("15\tSword\n10\tAxe", [""], "Sword=15|Axe=10", []),
    ("Sword ... 15   Axe ... 10", [""], "Sword=15|Axe=10", []),
    ("40k frigate 1.2k\nCruiser 50 million credits", [""], "40k frigate=1200|Cruiser=50000000", []),
    ("Tag\tWord\tCost\nA\tFree\tfree\nB\tBound\t5\nC\tLost\t6", ["Word", "Cost"],
     "A=Free,0|B=Bound,5|C=Lost,6", []),
    ("Rare\tCost\tName\nyes\t15\tSword\n\t15\tTotal", ["Rare", "Cost"], "Sword=yes,15", ["Total 15"]),
    ("\tValues\t\nName\tCost\tRare\nAxe\t1\tno", ["Cost", "Rare"], "Axe=1,no", ["Values"]),
    ("Name, Cost, Rare\nSword, 1,500, yes", ["Cost", "Rare"], "Sword=1500,yes", []),
    ("Infantry\nCavalry", [], "Infantry=|Cavalry=", []),
]  # fmt: skip


@pytest.mark.parametrize(("text", "die", "rows", "left_out"), TABLES)
def test_a_pasted_table(text, die, rows, left_out):
    table = pasted_table(text)
    read = "|".join(f"{key}={words}" for key, words in table.rows.items())
    assert (table.die, read, table.left_out) == (die, rows, left_out)


@pytest.mark.parametrize(("text", "headings", "rows", "left_out"), LISTS)
def test_a_pasted_price_list(text, headings, rows, left_out):
    found = pasted_list(text)
    read = "|".join(f"{name}={','.join(cells)}" for name, cells in found.rows.items())
    assert (found.headings, read, found.left_out) == (headings, rows, left_out)


def test_a_mangled_paste_is_still_read():
    rng, pastes = Random(1), [case[0] for case in TABLES + LISTS]
    for _trial in range(400):
        one, other = rng.sample(pastes, 2)
        text = one[: rng.randrange(len(one))] + rng.choice(["", "\n", "\t", "|"]) + other[rng.randrange(20) :]
        assert all(pasted_table(text).rows)
        found = pasted_list(text)
        assert all(name and len(cells) == len(found.headings) for name, cells in found.rows.items())


@pytest.mark.parametrize("read", [pasted_table, pasted_list])
@pytest.mark.parametrize(
    "text",
    ["1 a\n" * LONGEST_PASTE, "." * 5000, "1 a\n" * 6000, "a\t" * 900 + "\nb\t1" * 900],
    ids=["text", "line", "rows", "cells"],
)
def test_too_long_a_paste_is_refused(read, text):
    with pytest.raises(Refusal, match="at most"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "1-Feb\tDead\n3-May\tHurt\n6\tWell",
        "2-Jan\tDead\n5-Mar\tHurt\n6\tWell",
        "01-févr.\tDead\n03-mai\tHurt\n6\tWell",
        "01-feb;Dead\n03-mag;Hurt\n6;Well",
        "1-Feb Dead\n3-May Hurt\n6 Well",
        "1-Feb\t3-May\t6\nDead\tHurt\tWell",
    ],
)
def test_numbers_that_a_spreadsheet_took_for_dates_are_ranges_again(text):
    assert pasted_table(text).rows == {"1-2": "Dead", "3-5": "Hurt", "6": "Well"}


def test_a_date_is_restored_only_where_its_numbers_are_sure():
    assert pasted_table("Nov-16\tDead\n21-66\t5-May").rows == {"11-16": "Dead", "21-66": "5-May"}
    with pytest.raises(Refusal, match="the date “01/11/2016”"):
        pasted_table("01/11/2016\tDead\n21-66\tWell")
