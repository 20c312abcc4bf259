"""Tables, price lists and kinds, edited as grids."""

import pytest

from tests.club_campaign.editing import Editing
from vexil.kernel import Refusal
from vexil.rulesets.club_campaign.editor.grids.coverage import coverage_of

WOUNDS = """
tables: {wounds: {die: d6, rows: {1-2: {text: Dead, do: [{remove: unit}]}, 3-6: Fine}}}
start: [{each: units, do: [{table: wounds}]}]
"""
SHOP = """
catalogues: {wares: {Sword: {price: 10, hands: 1}, Bow: {price: 15}}}
awards: {Dearest: max(wares.price)}
"""


def paste(editing, grid, text, button="paste"):
    """Gives what the page then says of the paste."""
    editor = editing.open("tables")
    editor.take({"do": [f"r.{grid}:{button}"], f"r.{grid}:pasted": [text]})
    boxes = (getattr(each, "context", {}) for each in editor.page.walk())
    return next((str(box["outcome"]), box["left_out"]) for box in boxes if box.get("outcome"))


def lines(editing):
    return [
        (line.key and line.key.shown, str(line.chance), *map(str, line.faults))
        for line in editing.widget("tables.0.rows:grid").context["lines"]
    ]


def test_a_new_table_takes_a_paste_with_its_die_and_shows_each_rows_chance():
    editing = Editing()
    editing.press("tables:add", "Advances")
    told = paste(editing, "tables.0", "Roll Result\n2–8: none; 9 to 11 {a} skill; 12+ two")
    assert told == ("3 rows were read.", ["Roll Result"])
    assert lines(editing) == [("2-8", "72.2%"), ("9-11", "25%"), ("12+", "2.8%")]
    assert (editing.rules["tables"]["advances"]["die"], editing.mistakes()) == ("2d6", {})


def test_every_gap_and_overlap_is_shown_at_its_row_and_a_gap_is_filled_by_a_click():
    editing = Editing(WOUNDS)
    editing.type("tables.0.rows.1:key", "4 à 5")
    assert lines(editing) == [
        ("1-2", "33.3%"),
        (None, "16.7%", "No row has 3."),
        ("4-5", "33.3%"),
        (None, "16.7%", "No row has 6."),
    ]
    editing.press("tables.0:fill3")
    editing.press("tables.0.rows:add", "5+")
    assert lines(editing)[1:] == [("3", ""), ("4-5", ""), ("5+", "", "This overlaps the row 4-5.")]
    editing.type("tables.0.rows.3:key", "6")
    assert editing.mistakes() == {}


@pytest.mark.parametrize(
    ("die", "keys", "gaps", "overlaps"),
    [
        ("d66", ["11-16", "31-66"], {"31-66": "21-26"}, {}),
        ("d66", ["11-18", "17-66"], {}, {}),
        ("d6 + force.gold", ["2", "5+"], {"5+": "3-4"}, {}),
        (None, ["1-9", "3", "20", "Woods"], {}, {"3": "1-9"}),
        ("d6 +", ["1"], {}, {}),
    ],
)
def test_gaps_and_overlaps_count_only_where_the_die_reaches(die, keys, gaps, overlaps):
    coverage = coverage_of(die, keys)
    assert (coverage.gaps, coverage.overlaps) == (gaps, overlaps)


def test_rows_that_are_replaced_keep_their_steps_and_a_paste_with_no_row_changes_nothing():
    editing = Editing(WOUNDS)
    paste(editing, "tables.0", "11-16 Dead\n21-66 Lame", "replace")
    table = {
        "die": "d66",
        "rows": {"11-16": {"text": "Dead", "do": [{"remove": "unit"}]}, "21-66": {"text": "Lame"}},
    }
    assert editing.rules["tables"]["wounds"] == table
    with pytest.raises(Refusal, match="No row was found"):
        paste(editing, "tables.0", "hello", "replace")
    with pytest.raises(Refusal, match="listed twice"):
        editing.type("tables.0.rows.1:key", "11 - 16")
    assert editing.rules["tables"]["wounds"] == table


def test_a_rows_steps_open_in_the_sentence_editor():
    editing = Editing(WOUNDS)
    opened = editing.press("tables.0.rows.1:steps")
    assert "r.tables.0.rows.1.do:steps" in [each.id for each in opened.page.walk()]
    assert editing.widget("tables.0.rows.0.do:steps")


def test_a_price_lists_rows_and_columns_are_added_moved_renamed_and_removed():
    editing = Editing(SHOP)
    editing.press("catalogues.0:add", "Axe")
    editing.press("catalogues.0.columns:add", "Sold in")
    editing.press("catalogues.0.columns.2:lists")
    editing.type("catalogues.0.2.0", "1 200 credits")
    editing.type("catalogues.0.2.2", "Town, Fort")
    editing.press("catalogues.0.2:up")
    editing.press("catalogues.0.columns.1:remove")
    editing.press("catalogues.0.columns.1:left")
    editing.type("catalogues.0.columns.1:name", "cost")
    editing.press("catalogues.0.0:remove")
    rows = [(name, *cells.items()) for name, cells in editing.rules["catalogues"]["wares"].items()]
    assert rows == [
        ("Axe", ("sold_in", ["Town", "Fort"]), ("cost", "1200")),
        ("Bow", ("sold_in", []), ("cost", "15")),
    ]
    assert (editing.rules["awards"], editing.mistakes()) == ({"Dearest": "max(wares.cost)"}, {})


def test_pasted_prices_go_to_the_lists_own_price_column():
    editing = Editing(SHOP)
    assert paste(editing, "catalogues.0", "ARMES\nsword ..... 12 po\nHache ..... 1 500 po")[1] == ["ARMES"]
    wares = editing.rules["catalogues"]["wares"]
    assert (wares["Sword"], wares["Hache"]) == ({"price": "12", "hands": "1"}, {"price": "1500"})
    editing.type("catalogues.0.1.0", "lots")
    assert "whole column counts as text" in str(editing.widget("catalogues.0.1.0").warnings[0])


def test_pasted_kinds_bring_the_values_that_they_need():
    editing = Editing(language="fr")
    paste(editing, "kinds.unit", "Nom\tXP\tCoût\tVole\tArme\nChef\t3\t12,5\toui\tÉpée\nGarde\t\t8\tnon\tArc")
    values = editing.rules["values"]["unit"]
    assert [(name, rule.get("type"), rule.get("decimals")) for name, rule in values.items()] == [
        ("xp", None, None),
        ("coût", None, "1"),
        ("vole", "flag", None),
        ("arme", "text", None),
    ]
    assert editing.rules["kinds"]["unit"]["Garde"] == {"coût": "8", "vole": "no", "arme": "Arc"}
    assert editing.mistakes() == {}


def test_a_long_list_comes_in_pages_and_too_long_a_one_is_refused():
    editing = Editing(SHOP)
    paste(editing, "catalogues.0", "\n".join(f"Item {n}\t{n}" for n in range(200)))
    turned = editing.press("catalogues.0:page166")
    ids = [each.id for each in turned.page.walk()]
    assert "r.catalogues.0.201:name" in ids and "r.catalogues.0.0:name" not in ids
    with pytest.raises(Refusal, match="at most 1000"):
        paste(editing, "catalogues.0", "\n".join(f"Thing {n}\t{n}" for n in range(900)))
