"""What an organiser needs of the editor to enter a campaign of empires, with no formula typed."""

import pytest

from tests.club_campaign.editing import Editing

MINES = """
values: {force: {gold: {}, size: {}}, place: {building: {type: text}}}
catalogues: {plans: {Mine: {cost: 1}, Fort: {cost: 2}}, events: {}}
phases: [{name: Build, orders: in-turn, actions: [build]}]
actions:
  build:
    asks: {site: {type: place}, plan: {type: row, of: plans}}
    do: [{set: site.building, to: plan.name}, {if: 'site.building = "Fort"', add: 1, to: force.gold}]
"""
COMPARED = "actions.0.do.1.if.0.right"


def test_a_paste_brings_its_new_columns_into_a_price_list():
    editing = Editing(MINES)
    for at, text in enumerate(["Name\tCost\tSize\nCity\t8\t2", "Event\tEffect\nScouts\tDeploy last"]):
        answers = {"do": [f"r.catalogues.{at}:paste"], f"r.catalogues.{at}:pasted": [text]}
        editing.open("tables").take(answers)
    assert editing.rules["catalogues"]["plans"]["City"] == {"cost": "8", "size": "2"}
    assert editing.rules["catalogues"]["events"] == {"Scouts": {"effect": "Deploy last"}}


@pytest.mark.parametrize(("way", "key"), [("rising", "it.size"), ("falling", "-it.size")])
def test_the_order_of_play_is_picked_by_any_value(way, key):
    editing, words = Editing(MINES), f"forces, in {way} order of Size"
    assert words in editing.offers("phases.0.turn_order")
    editing.type("phases.0.turn_order", words)
    assert editing.rules["phases"][0]["turn_order"] == f"sort(forces, {key})"


def test_a_text_that_is_filled_from_a_list_is_compared_with_its_rows():
    editing = Editing(MINES)
    assert editing.offers(COMPARED)[:2] == ["Mine", "Fort"]
    assert editing.widget(COMPARED).warnings == []
    editing.type("catalogues.0.1:name", "Castle")
    assert editing.rules["actions"]["build"]["do"][1]["if"] == 'site.building = "Castle"'
    editing.type(COMPARED, "Minne")
    (warning,) = map(editing.say, editing.widget(COMPARED).warnings)
    assert "“Minne”" in warning
    assert "Mine" in warning


def test_a_new_result_has_a_loser_and_says_when_the_rules_pass_it_over():
    editing = Editing(MINES + """battles: {after: [{if: 'battle.result = "win"', add: 1, to: force.gold}]}""")
    editing.press("battles.results:add", "massacre")
    assert editing.rules["battles"]["results"]["massacre"] == "massacre for the opponent"
    assert [len(editing.widget(f"battles.results.{at}.one").warnings) for at in range(3)] == [0, 0, 1]


def test_a_count_is_narrowed_by_blanks():
    editing = Editing(MINES + "standings: [count(force.places)]")
    editing.press("standings.0.is:narrow")
    editing.type("standings.0.is.where.0.left", "Building")
    editing.type("standings.0.is.where.0.right", "Fort")
    assert editing.rules["standings"][0]["is"] == 'count(force.places where it.building = "Fort")'
    editing.type("standings.0.is", "count(places)")
    assert editing.rules["standings"][0]["is"] == 'count(places where it.building = "Fort")'
    editing.type("standings.0.is", "Gold")
    assert editing.rules["standings"][0]["is"] == "force.gold"
