"""What an organiser needs of the editor to enter a league, or a gang campaign with its own territories."""

import pytest

from tests.club_campaign.campaigns import run, seen
from tests.club_campaign.editing import Editing
from tests.play import give, open_game
from vexil.rulesets.club_campaign.rules.roll_captions import caption
from vexil.rulesets.club_campaign.setup.templates import template

TURFS = """
values: {force: {gold: {}}, campaign: {prize: {}}}
kinds: {place: {Slum: {}, Market: {}}}
opening: {map: cards, kinds: {Slum: 3, Market: 1}}
battles: {after: [{add: _, to: _}, {let: throw, be: 'dice(3, 6)'}, {if: _, remove: _}, {each: _, do: []}]}
awards: {Richest: force.gold}
"""


def with_pasted_turfs(rows="Village\td6x10\nRuins\tD3 × 10\nFort\t5"):
    editing = Editing(TURFS)
    editing.open("tables").take(
        {"do": ["r.kinds.place:replace"], "r.kinds.place:pasted": [f"Turf\tIncome\n{rows}"]}
    )
    return editing


def test_kinds_that_a_paste_replaces_are_no_longer_dealt():
    editing = with_pasted_turfs()
    assert editing.rules["opening"]["kinds"] == {}
    assert [path for path in editing.mistakes() if path[0] != "battles"] == []


def test_dice_pasted_in_a_column_are_offered_as_a_roll_and_pay():
    editing = with_pasted_turfs()
    offers = editing.offers("battles.after.0.add")
    assert "Income of places of this force" not in offers
    editing.type("battles.after.0.add", "a roll of Income of places of this force")
    editing.type("battles.after.0.to", "Gold of this force")
    del editing.rules["battles"]["after"][1:]
    places = [{"name": kind, "kind": kind, "owner": "Red"} for kind in ("Village", "Ruins", "Fort")]
    forces = [{"name": name, "player": name} for name in ("Red", "Blue")]
    game = open_game("club-campaign", {"rules": editing.rules, "forces": forces, "places": places})
    run(game, "[{set: forces.gold, to: 0}]")
    give(game, "referee", "report", sides={"Red": {"result": "win"}, "Blue": {}}, dice=[6, 2])
    assert seen(game, "forces.Red.gold") == 60 + 20 + 5


def test_a_misspelt_die_is_marked_in_its_cell():
    editing = with_pasted_turfs("Village\td6x10\nRuins\td3x1O")
    warned = [each.shown for each in editing.open("tables").page.walk() if each.warnings]
    assert "d3x1O" in warned and "d6x10" not in warned


def test_steps_are_offered_chance_and_nothing_else_is():
    editing = with_pasted_turfs()
    assert "one at random among units of this force" in editing.offers("battles.after.2.remove")
    assert "the total of Throw" in editing.offers("battles.after.2.if.0.left")
    assert not [each for each in editing.offers("awards.0") if "roll" in each]


def test_things_are_offered_before_their_values_to_go_through():
    offers = with_pasted_turfs().offers("battles.after.3.each")
    assert offers.index("places") < offers.index("Gold of forces")


def test_settings_go_with_the_last_rules_that_used_them():
    editing = Editing(template("open-league").as_file())
    editing.press("values.campaign:add", "Not used yet")
    before = list(editing.rules["values"]["campaign"])
    editing.press(f"values.campaign.{before.index('size')}:remove", how="with-users")
    assert set(before) - set(editing.rules["values"]["campaign"]) == {"size", "first_size", "growth"}
    assert editing.mistakes() == {}


def test_a_player_chooses_how_many_dice_to_throw_and_a_double_gives_nothing():
    editing = Editing("""
        values: {force: {gold: {}}}
        phases: [{name: Play, actions: [dig]}]
        actions:
          dig: {asks: {number: {label: Number}}, do: [{let: throw, be: _}, {if: _, add: _, to: force.gold}]}
    """)
    for id, typed in {
        "0.be": "Number dice of 6 sides",
        "1.if.0.left": "the number of Throw (each counted once)",
        "1.if.0.right": "Number + 0",
        "1.add": "the total of Throw x 10",
    }.items():
        editing.type(f"actions.0.do.{id}", typed)
    game = open_game("club-campaign", {"rules": editing.rules, "forces": [{"name": "Red", "player": "Red"}]})
    for dice in ([2, 5, 2], [1, 4, 6]):
        give(game, "Red", "act", force="Red", action="dig", dice=dice, **{"with": {"number": 3}})
    assert seen(game, "forces.Red.gold") == 110


def test_steps_can_go_through_one_thing_picked_at_random():
    editing = with_pasted_turfs()
    editing.type("battles.after.3.each", words := "one at random among units of this force")
    assert editing.rules["battles"]["after"][3]["each"] == "[pick(force.units)]"
    assert editing.widget("battles.after.3.each").shown == words


def test_a_label_that_is_used_before_it_is_added_is_then_understood():
    editing = Editing("battles: {after: [{add: 1, to: force.gold}]}")
    editing.type("battles.after.0.add", "Gold + Infamy x 2")
    assert editing.mistakes()
    editing.press("values.force:add", "Infamy")
    assert editing.rules["battles"]["after"][0]["add"] == "force.gold + force.infamy * 2"


def test_giving_a_row_an_effect_shows_the_kinds_of_step_at_once():
    editing = Editing("tables: {luck: {die: d6, rows: {1-3: Bad, 4-6: Good}}}")
    page = editing.press("tables.0.rows.1:steps").page
    assert [each.id for each in page.walk() if each.id.endswith(":picker") and each.open] == [
        "r.tables.0.rows.1.do:picker"
    ]


def test_a_table_that_is_used_with_no_unit_in_hand_says_so():
    editing = Editing("""
        words: {unit: fighter}
        tables: {wounds: {die: d6, rows: {1-6: {text: Dead, do: [{remove: unit}]}}}}
        battles: {after: [{table: wounds}]}
    """)
    (mistake,) = editing.mistakes().values()
    assert mistake.startswith("This needs one fighter in hand, but a step that uses “Wounds” has none.")


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [
        ("2d6 + count(battle.down) >= 13", "2d6 + Out of action ≥ 13"),
        ("d6 * force.gold > 1.5", "d6 × Credits > 1.5"),
        ("d6 > 3 and d3 = force.rank", "d6 d3"),
        ("[pick(force.units)]", ""),
    ],
)
def test_the_story_names_a_roll_in_the_clubs_words_and_never_by_its_formula(formula, wanted):
    editing = Editing("""
        values: {force: {gold: {label: Credits}}}
        battles: {asks: {down: {label: Out of action, type: unit, many: yes}}}
    """)
    assert caption(editing.open("words").form.book, formula) == wanted
