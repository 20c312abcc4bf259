"""What the rules editor does with what is typed and pressed."""

import pytest

from tests.club import client_of, member
from tests.club_campaign.editing import RULESET, Editing, all_rules
from vexil.club import quotas
from vexil.club.library import kept_rules
from vexil.kernel import Refusal
from vexil.rulesets.club_campaign.editor.clauses import Condition
from vexil.rulesets.club_campaign.editor.widgets import Blank
from vexil.rulesets.club_campaign.formulas.parser import tree_of

GANGS = """
words: {force: gang, forces: gangs, unit: fighter, units: fighters}
values:
  campaign: {purse: {label: Credits for a win}}
  force: {gold: {}, fame: {}, motto: {type: text}, rating: {is: sum(force.units.gold)}}
  unit: {gold: {}, scars: {type: list}}
kinds: {unit: {Boss: {gold: 3}}}
"""


def after(steps, more=""):
    return Editing(f"{GANGS}{more}\nbattles: {{after: {steps}}}")


def steps_of(editing):
    return editing.rules["battles"]["after"]


def test_a_blank_offers_only_what_is_in_hand_and_of_its_type():
    editing = after("[{add: 1, to: force.gold}, {each: force.units, do: [{add: 1, to: unit.gold}]}]")
    amounts, targets = editing.offers("battles.after.0.add"), editing.offers("battles.after.0.to")
    assert {"Credits for a win", "Rating of this gang", "Fame of the opponent", "D6"} <= set(amounts)
    assert not {"Motto of this gang", "the result", "gangs", "Gold of this fighter"} & set(amounts)
    assert "Fame of this gang" in targets
    assert not {"Rating of this gang", "Motto of this gang", "D6"} & set(targets)
    assert "Gold of this fighter" in editing.offers("battles.after.1.do.0.add")
    assert "D6" not in editing.offers("battles.limit")


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("credits for a WIN", "campaign.purse"),
        ("Fame × 2 + Credits for a win", "force.fame * 2 + campaign.purse"),
        ("=gang.fame/2", "force.fame/2"),
        ("2d6 x 10", "2d6 * 10"),
        ("1,5", "1.5"),
        ("Fame x 1,5 + d6", "force.fame * 1.5 + d6"),
        ("Fame * 50%", "force.fame * 0.5"),
        ("=SI(Fame>3;10;0,5)", "if(force.fame>3, 10, 0.5)"),
        ('SE(E(Fame>3; Motto="a; o b"); 1; 0)', 'if((force.fame>3 and force.motto="a; o b"), 1, 0)'),
        ("si(Fame > 3 ou Fame < 0; 1; 0)", "if(force.fame > 3 or force.fame < 0, 1, 0)"),
        ("max(1,Fame,20)", "max(1, force.fame, 20)"),
        ("ARRONDI.SUP(Fame/2;0)", "ceiling(force.fame/2)"),
        ("ROUND(Fame/2)", "floor(force.fame/2 + 0.5)"),
        ("SOMMA(Fame; 2) x 3", "(force.fame + 2) * 3"),
        ("NB(fighters of this gang)", "count(force.units)"),
        ("Fame d6 x 10", "sum(dice(force.fame, 6)) * 10"),
        ("(Fame + 1) D3", "sum(dice((force.fame + 1), 3))"),
        ("force.fame +", "force.fame +"),
        ("", "_"),
    ],
)
def test_a_blank_takes_labels_and_a_spreadsheets_habits(typed, formula):
    editing = after("[{add: 1, to: force.gold}]")
    editing.type("battles.after.0.add", typed)
    written = steps_of(editing)[0]["add"]
    assert written == formula or tree_of(written) == tree_of(formula)


def test_a_misspelt_label_in_a_formula_is_answered_with_the_nearest_label():
    editing = after("[{add: 1, to: force.gold}]")
    editing.type("battles.after.0.add", "Credits for a win + Fane")
    assert list(editing.mistakes().values()) == ["There is no “Fane” here. Did you mean “Fame”?"]


def test_a_handful_of_dice_is_shown_as_it_would_be_typed():
    editing = after("[{add: 'sum(dice(force.fame, 6)) * campaign.purse', to: force.gold}]")
    assert editing.widget("battles.after.0.add").shown == "a roll of Fame of this gang D6 × Credits for a win"


def test_lists_may_be_typed_on_one_line():
    editing = after("[{if: 'round in [1]', add: 1, to: force.gold}]")
    editing.type("battles.after.0.if.0.right", "1, 2, 3")
    editing.press("battles.asks:add", "Size")
    editing.type("battles.asks.0.choices", "15, 25; 35")
    assert steps_of(editing)[0]["if"] == "round in [1, 2, 3]"
    assert editing.rules["battles"]["asks"]["size"]["choices"] == ["15", "25", "35"]


def test_a_half_written_condition_says_nothing_false_to_the_players():
    editing = after("[{if: force.fame > 1 and _, add: 1, to: force.gold}]")
    lines = [editing.say(getattr(each, "text", "")) for each in editing.open("battles").players_page()]
    assert "if …, add 1 to “Gold”" in lines


def test_words_need_no_quotes_and_a_text_may_name_a_label():
    editing = after("[{add: Lame, to: force.gold}, {say: x}]")
    editing.type("battles.after.0.to", "Scars of fighters of this gang")
    assert steps_of(editing)[0]["add"] == '"Lame"'
    editing.type("battles.after.0.add", "Lame (left leg)")
    editing.type("battles.after.1.say", "Now at {Fame}.")
    assert steps_of(editing) == [
        {"add": '"Lame (left leg)"', "to": "force.units.scars"},
        {"say": "Now at {force.fame}."},
    ]
    assert editing.widget("battles.after.0.add").shown == "Lame (left leg)"


def test_a_formula_is_read_back_in_words():
    editing = after("[{add: 'max(force.fame, 2)', to: force.gold}]")
    assert editing.widget("battles.after.0.add").shown == "the higher of Fame of this gang and 2"
    editing.type("battles.after.0.add", "(force.fame + d6) * campaign.purse")
    assert editing.widget("battles.after.0.add").shown == "(Fame of this gang + D6) × Credits for a win"


def test_a_condition_is_built_from_blanks():
    editing = after("[{add: 1, to: force.gold}]")
    editing.press("battles.after.0:with-if")
    editing.type("battles.after.0.if.0.left", "the result")
    assert editing.offers("battles.after.0.if.0.right")[:3] == ["win", "draw", "loss"]
    editing.type("battles.after.0.if.0.test", "not in")
    editing.type("battles.after.0.if.0.right", "loss, draw")
    editing.press("battles.after.0.if:and")
    editing.type("battles.after.0.if.1.left", "Fame")
    editing.type("battles.after.0.if.1.right", "3")
    editing.type("battles.after.0.if.joiner", "or")
    assert steps_of(editing)[0]["if"] == 'not (battle.result in ["loss", "draw"]) or force.fame >= 3'
    editing.press("battles.after.0.if.0:drop")
    editing.press("battles.after.0.if.0:drop")
    assert "if" not in steps_of(editing)[0]


@pytest.mark.parametrize(
    "source",
    [
        "a and b or c",
        "a and (b or c)",
        "not a = b",
        "not (a or b)",
        "not a and b",
        "(a = b) = c",
        'a = "x or y"',
        "(a) + (b) > 1",
        "a in (b where c or d)",
        "a.in <> b",
    ],
)
def test_a_condition_keeps_its_meaning_when_taken_apart(source):
    assert tree_of(Condition.of(source).source()) == tree_of(source)


def test_a_list_is_narrowed_by_blanks():
    editing = after("[{each: force.units, do: []}]")
    editing.press("battles.after.0.each:narrow")
    editing.type("battles.after.0.each.where.0.left", "the kind")
    editing.type("battles.after.0.each.where.0.right", "boss")
    assert steps_of(editing)[0]["each"] == 'force.units where it.kind = "Boss"'


def test_steps_are_moved_nested_copied_and_removed():
    editing, one, two = after("[{say: one}, {repeat: 2, do: []}, {say: two}]"), {"say": "one"}, {"say": "two"}
    editing.press("battles.after.2:nest")
    editing.press("battles.after.0:down")
    assert steps_of(editing) == [{"repeat": "2", "do": [two]}, one]
    editing.press("battles.after.0.do.0:copy")
    editing.press("battles.after.0.do.1:lift")
    editing.press("battles.after.0:remove")
    assert steps_of(editing) == [two, one]


def test_a_label_that_names_nothing_is_one_tap_from_being_counted():
    editing = after("[{add: 1, to: force.gold}]")
    editing.type("battles.after.0.to", "Réputation")
    editing.press("battles.after.0:count-force")
    assert editing.rules["values"]["force"]["réputation"] == {"label": "Réputation"}
    assert steps_of(editing)[0]["to"] == "force.réputation"
    assert editing.mistakes() == {}


def test_every_mistake_is_at_its_blank_and_hides_no_other():
    editing = after(
        "[{if: force.fam > 1, add: gangs, to: force.gold}, {add: 1, to: force.rating}, {run: gone}]"
    )
    editing.press("phases.0.first:add-add")
    editing.type("values.force.0.start", "many")
    editing.type("phases.0.acts", "0")
    marked = {each.id: editing.say(each.mistakes[0]) for each in editing.widgets() if each.mistakes}
    assert list(marked) == [
        "r.values.force.0.start",
        "r.phases.0.acts",
        "r.battles.after.0.if.0.left",
        "r.battles.after.0.add",
        "r.battles.after.1.to",
        "r.battles.after.2.run",
    ]
    assert "Did you mean" in marked["r.battles.after.0.if.0.left"]
    assert editing.mistakes()["phases", 0, "first", 0, "to"] == "A blank is still to be filled in."
    assert "Fame of this gang" in editing.offers("battles.after.1.add")


def test_more_mistakes_than_are_listed_leave_the_blanks_their_offers():
    editing = after(str([{"add": "nope", "to": "force.gold"}] * 70))
    assert "Credits for a win" in editing.offers("battles.after.69.add")
    assert editing.widget("battles.after.69.add").mistakes


def test_rules_with_too_many_steps_to_draw_are_refused():
    with pytest.raises(Refusal, match="2000 steps"):
        Editing({"phases": [{"name": "Play"}], "start": [{"end": "no"}] * 2001})


def test_a_new_name_reaches_only_the_uses_of_that_thing():
    editing = after(
        """[{add: 'sum(force.units.gold)  +  force.gold', to: battle.opponent.gold},
            {say: '"gold": {force.gold}, {sum((force.units where it.gold > 0).gold)}'}]""",
        "actions: {buy: {cost: {gold: 1}}}",
    )
    editing.type("values.force.0:name", "Pièces d'or")
    assert steps_of(editing) == [
        {"add": "sum(force.units.gold)  +  force.pièces_d_or", "to": "battle.opponent.pièces_d_or"},
        {"say": '"gold": {force.pièces_d_or}, {sum((force.units where it.gold > 0).gold)}'},
    ]
    assert editing.rules["actions"]["buy"]["cost"] == {"pièces_d_or": "1"}
    assert editing.rules["kinds"]["unit"]["Boss"] == {"gold": "3"}
    assert editing.document["renamed"] == [["values", "force", "gold", "pièces_d_or"]]


def test_a_result_and_a_choice_are_renamed_where_they_are_compared():
    editing = after(
        """[{if: 'battle.result in ["Win", "draw"] and force.motto = "win"',
             set: force.motto, to: {text: win}}]"""
    )
    editing.type("values.force.2.choices", "win\nlose")
    editing.type("battles.results.0.one", "Triumph")
    editing.type("values.force.2.choices", "Onward\nlose")
    assert editing.rules["battles"]["results"] == {"Triumph": "loss", "draw": "draw"}
    assert steps_of(editing)[0]["if"] == 'battle.result in ["Triumph", "draw"] and force.motto = "Onward"'
    assert steps_of(editing)[0]["to"] == '"Onward"'


def test_a_name_that_a_routine_gets_from_several_places_changes_in_all():
    editing = Editing(all_rules()["tests-open-league"])
    editing.type("actions.0.asks.0:name", "Rival")
    assert steps_of(editing)[0]["let"] == "rival"
    assert editing.rules["routines"]["score"][0]["to"] == "rival"
    assert editing.mistakes() == {}


@pytest.mark.parametrize("name", ["tests-turf-war", "tests-steps-and-tables"])
def test_rules_stay_sound_when_everything_is_renamed(name):
    editing = Editing(all_rules()[name])
    remarks = len(editing.open("words").findings)
    names = [
        each.id
        for each in editing.widgets()
        if isinstance(each, Blank) and each.id.endswith((":name", ".let"))
    ]
    for number, id in enumerate(names):
        editing.type(id.removeprefix("r."), f"Été {number}")
    assert len(editing.document["renamed"]) > 3
    assert editing.mistakes() == {}
    assert len(editing.open("words").findings) == remarks


def test_a_name_is_never_that_of_something_else():
    editing = after("[]")
    for label in ("Name", "Gold", "2d6", "not", "!!!"):
        editing.press("values.force:add", label)
    assert editing.mistakes() == {}
    with pytest.raises(Refusal, match="needs a name"):
        editing.type("values.force.0:name", " ")


def test_removing_a_thing_lists_its_uses_first():
    editing = after("[{say: x}, {repeat: 2, do: [{add: 1, to: force.units.gold}]}]")
    asking = editing.press("values.unit.0:remove")
    assert [place for place, _link in asking.question[1]] == [
        "What we count › Rating",
        "Battles › After a battle › step 2.1: add 1 to “Gold” of fighters of this gang",
        "Tables and price lists › Boss",
    ]
    assert "gold" in editing.rules["values"]["unit"]
    editing.press("values.unit.0:remove", how="agreed")
    assert editing.rules["kinds"]["unit"]["Boss"] == {}
    assert len(editing.mistakes()) == 2
    assert editing.press("values.unit.0:remove").question is None
    assert editing.rules["values"]["unit"] == {}


def test_a_thing_can_take_the_small_rules_that_use_it_along():
    editing = Editing(all_rules()["open-league"])
    for id in ("battles.asks.0", "values.force.4"):
        editing.press(f"{id}:remove", how="with-users")
    assert editing.mistakes() == {}
    assert "painted" not in str(editing.rules | {"text": ""})
    assert [len(steps_of(editing)), len(steps_of(editing)[-1]["then"])] == [4, 3]


def test_a_game_that_fights_the_battles_gets_its_values_whatever_they_are_called():
    editing = after("[{add: 1, to: force.gold}]")
    editing.type("battles.played_as", "space-combat")
    assert editing.mistakes() == {}
    editing.type(f"values.unit.{list(editing.rules['values']['unit']).index('hull')}:name", "Coque")
    assert editing.rules["values"]["unit"]["hull"] == {"label": "Coque"}
    assert "Insurance" in editing.offers("battles.after.0.add")
    editing.type("battles.played_as", "")
    assert "Insurance" not in editing.offers("battles.after.0.add")


def test_a_catalogue_that_the_battles_game_reads_keeps_its_name_and_its_columns():
    editing = after("[]", "\ncatalogues: {weapons: {Laser: {category: light, force: 2, price: 5}}}")
    editing.type("battles.played_as", "space-combat")
    for id in ("catalogues.0:name", "catalogues.0.columns.1:name"):
        with pytest.raises(Refusal, match="must keep that name"):
            editing.type(id, "Power")
    editing.type("catalogues.0.columns.2:name", "fee")
    assert {name: list(rows["Laser"]) for name, rows in editing.rules["catalogues"].items()} == {
        "weapons": ["category", "force", "fee"]
    }
    editing.type("battles.played_as", "")
    editing.type("catalogues.0:name", "guns")
    assert list(editing.rules["catalogues"]) == ["guns"]


def test_secrets_and_sight_are_plain_choices():
    editing = after("[{say: Psst}]")
    editing.type("values.force.0.secret", "yes")
    editing.type("battles.after.0.to", "this gang")
    for formula in editing.widget("sight:plain").choices.keys() - {"_"}:
        editing.type("sight:plain", formula)
        assert (editing.rules.get("sight", ""), editing.mistakes()) == (formula, {})
    assert editing.rules["values"]["force"]["gold"]["secret"] is True
    assert steps_of(editing)[0]["to"] == "force"


@pytest.mark.django_db
def test_work_is_kept_sound_or_not_and_can_be_undone_and_redone():
    zoe, kept = client_of("zoe"), kept_rules.create(member("zoe"), RULESET, None, str)

    def send(revision, **fields):
        answer = zoe.post(f"/my-rules/{kept.pk}?section=calendar", {"revision": revision, **fields})
        kept.refresh_from_db()
        return answer.status_code, kept_rules.document(kept)["rules"].get("rounds")

    assert send(0, **{"r.rounds": "6"}) == (303, "6")
    assert send(1, **{"r.rounds": "6 +"}) == (303, "6 +")
    # From another window, which has not seen that.
    assert send(1, **{"r.rounds": "7"}) == (422, "6 +")
    assert [send(2, undo=1), send(3, undo=1), send(4, undo=1)] == [(303, "6"), (303, None), (303, None)]
    assert send(4, redo=1) == (303, "6")
    assert [send(5, **{"r.rounds": "8"}), send(6, redo=1)] == [(303, "8"), (303, "8")]


@pytest.mark.django_db
def test_a_members_rules_have_a_quota():
    quotas.choose({quotas.RULES: 1})
    kept_rules.create(member("zoe"), RULESET, None, str)
    with pytest.raises(Refusal, match="quota"):
        kept_rules.create(member("zoe"), RULESET, None, str)
