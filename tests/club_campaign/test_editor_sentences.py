"""Formulas that are typed in the club's words, and read back in them."""

import pytest

from tests.club_campaign.editing import Editing

RULES = """
words: {force: gang, forces: gangs, unit: fighter, units: fighters, place: turf, places: turfs}
values:
  force: {gold: {}, fame: {}}
  unit: {worth: {}, hurt: {type: flag}, gear: {type: list}, captor: {type: force}}
kinds: {unit: {Boss: {}, Guide: {}}, place: {Den: {}}}
catalogues: {parts: {Laser: {price: 3}}}
phases: [{name: Play, actions: [build], battles: [report]}]
actions:
  build:
    asks: {who: {type: unit}, chosen: {label: Chosen parts, type: row, of: parts, many: true}}
    do: [{add: 1, to: force.gold}, {set: who.gear, to: "[]"}, {if: who.hurt, add: 1, to: force.gold}]
"""
AMOUNT, GEAR = "actions.0.do.0.add", "actions.0.do.1.to"


def amount(editing):
    return editing.rules["actions"]["build"]["do"][0]["add"]


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        (
            "(d3 + number of fighters of this gang of the kind Guide) x 10",
            '(d3 + count(force.units where it.kind = "Guide")) * 10',
        ),
        ("COUNTA(fighters of this gang where kind = guide)", 'count(force.units where it.kind = "Guide")'),
        ("Fame of the owner of the turf of Who", "who.place.owner.fame"),
        ("200 + the total of Price of Chosen parts", "200 + sum(chosen.price)"),
        ("Worth of Who / 2, rounded down", "floor(who.worth / 2)"),
        ("Gold - 1 + Fame x 2 - 3", "force.gold - 1 + force.fame * 2 - 3"),
        ("-Gold + 1", "-force.gold + 1"),
        (
            "the number of fighters in the turf of Who for which its gang is not this gang and Worth > 2",
            "count(who.place.units where it.force != force and it.worth > 2)",
        ),
        ("if Captor of Who is nobody, “Fame”; otherwise 0", "if(who.captor = none, force.fame, 0)"),
    ],
)
def test_a_sentence_becomes_its_formula(typed, formula):
    editing = Editing(RULES)
    editing.type(AMOUNT, typed)
    assert amount(editing) == formula


@pytest.mark.parametrize("language", ["en", "fr", "it"])
@pytest.mark.parametrize(
    "formula",
    [
        "min(force.gold, 100 - force.fame) * 1.5",
        'if(round <= 3 and count(places where it.owner = none) > 0, 1, count(units where it.kind != "Boss"))',
        "sum((force.units where not it.hurt).worth) + last(sort(units, it.worth)).worth",
        "2 * count(force.units where it.worth > 0 or it.hurt)",
    ],
)
def test_a_formula_is_shown_in_words_that_can_be_edited(formula, language):
    editing = Editing(RULES.replace("{add: 1,", f"{{add: '{formula}',", 1), language)
    shown = editing.widget(AMOUNT).shown
    assert not any(key in shown for key in ("force", "unit", "place.", "places", "it.", "where"))
    editing.type(AMOUNT, f"7 + ({shown})")
    assert amount(editing) in (f"7 + {formula}", f"7 + ({formula})")


def test_rows_stand_for_their_names_where_texts_are_wanted():
    editing = Editing(RULES)
    editing.type(GEAR, "Chosen parts")
    assert editing.rules["actions"]["build"]["do"][1]["to"] == "chosen.name"


@pytest.mark.parametrize(
    ("typed", "mistake"),
    [
        (
            "d3 + number of guides x 10",
            "There is no “guides” here. Choose from the list. "
            "Did you mean “the number of fighters of this gang of the kind Guide”?",
        ),
        ("the total of this gang x Gold of", "These words make no formula together."),
        ("Fame of " * 40 + "this gang or Gold", "These words make no formula together."),
    ],
)
def test_a_sentence_that_makes_no_formula_is_kept_as_typed(typed, mistake):
    editing = Editing(RULES)
    editing.type(AMOUNT, typed)
    assert editing.widget(AMOUNT).shown == typed
    assert next(iter(editing.mistakes().values())).startswith(mistake)


def test_a_part_of_the_wrong_type_is_named_in_words():
    editing = Editing(RULES)
    editing.type(AMOUNT, "Worth of fighters x 10")
    assert list(editing.mistakes().values()) == [
        "At “Worth of fighters”: This must be a number, but it is a list of numbers."
    ]


def test_a_cost_is_paid_in_money_unless_another_purse_is_chosen():
    editing = Editing(RULES.replace("gold: {}, fame: {}", "fame: {}, gold: {}"))
    editing.press("actions.0.cost:add")
    assert list(editing.rules["actions"]["build"]["cost"]) == ["gold"]


def test_a_sentence_is_read_once_its_parts_have_the_right_type():
    editing = Editing(RULES)
    editing.type(AMOUNT, "1 + the total of Worth of Who")
    assert editing.mistakes()
    editing.type("actions.0.asks.0.many", "yes")
    assert amount(editing) == "1 + sum(who.worth)"


def test_a_sentence_with_a_mistake_stays_in_one_blank_of_its_condition():
    editing, typed = Editing(RULES), "the number of enemy fighters in the turf of Who"
    editing.type("actions.0.do.2.if.0.left", typed)
    assert editing.widget("actions.0.do.2.if.0.left").shown == typed


def test_a_text_shows_its_values_in_words():
    said = "{force} pays {who.worth * 2} for {{this}}."
    editing = Editing(RULES.replace("{add: 1, to: force.gold}", f"{{say: '{said}'}}", 1))
    shown = editing.widget("actions.0.do.0.say").shown
    assert shown == "{this gang} pays {Worth of Who × 2} for {{this}}."
    editing.type("actions.0.do.0.say", f"{shown} Ouch!")
    assert editing.rules["actions"]["build"]["do"][0]["say"] == f"{said} Ouch!"


@pytest.mark.parametrize(
    ("key", "typed", "written"),
    [
        ("name", "who", "{who.name}"),
        ("name", "Who goes there", "Who goes there"),
        ("create", "Guide", "Guide"),
    ],
)
def test_a_text_that_is_only_a_questions_label_stands_for_its_answer(key, typed, written):
    rules = RULES.replace("{add: 1, to: force.gold}", "{create: Boss, name: Bob}", 1)
    editing = Editing(rules.replace("asks: {", "asks: {guide: {type: text}, "))
    editing.type(f"actions.0.do.0.{key}", typed)
    assert editing.rules["actions"]["build"]["do"][0][key] == written
