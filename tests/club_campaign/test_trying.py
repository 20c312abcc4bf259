"""“Try this”: one part of the rules, run on a sample with picked answers and dice."""

import pytest

from tests.club_campaign.campaigns import data
from vexil.formats.writing.render import PlainText
from vexil.rulesets.club_campaign import RULESET
from vexil.rulesets.club_campaign.editor.common_rules.draft import Draft
from vexil.rulesets.club_campaign.editor.common_rules.offering import COMMON_RULES
from vexil.rulesets.club_campaign.editor.document import Spot, started
from vexil.rulesets.club_campaign.editor.trying.sample import SAMPLE_WORDS
from vexil.rulesets.club_campaign.editor.trying.trial import try_out
from vexil.rulesets.club_campaign.setup.templates import template, template_ids

WORDS = {key: str(phrase) for key, phrase in SAMPLE_WORDS.items()}


def gangs():
    return started(template("gang-territories").as_file(), str)


def own(text):
    return started({"phases": [{"name": "Play", "battles": ["report"]}]} | data(text), str)


def tried(rules, subject, given=None, dice=()):
    """Picks the dice one after the other, as the page lets its reader."""
    given = {name: value if isinstance(value, list) else [value] for name, value in (given or {}).items()}
    for number, face in enumerate(dice):
        throws = try_out(RULESET, rules, subject, given, WORDS).throws
        given[[name for throw in throws for name in throw.faces][number]] = [str(face)]
    return try_out(RULESET, rules, subject, given, WORDS)


def changes(trial):
    return {f"{each.thing} {each.label or ''}".strip(): (each.was, str(each.now)) for each in trial.changes}


def story(trial):
    return PlainText().render(trial.story)


def test_a_table_runs_on_the_unit_and_the_dice_that_are_picked():
    trial = tried(gangs(), ("tables", "injuries"), {"hand.unit": "Red/Pup"}, dice=[1, 2])
    assert "Injuries: 12 → Dead" in story(trial)
    assert changes(trial) == {
        "Red Rating": (335, "310"),
        "Red Rank": (1, "2"),
        "Pup (Red)": (None, "out of the campaign"),
    }
    assert [(str(each.label), each.sides) for each in trial.throws] == [("Pup (Red), Trial: Injuries", 6)]


def test_an_action_is_refused_or_taken_as_in_a_game():
    given = {"answer.fighter": "Red/Rust", "answer.item": "Heavy weapon"}
    poor = tried(gangs(), ("actions", "equip"), given)
    assert (str(poor.refusal), poor.changes) == ("Credits: 110 needed, 100 available.", [])
    rich = tried(gangs(), ("actions", "equip"), given | {"force.Red.credits": "500"})
    assert (changes(rich)["Red Credits"], changes(rich)["Rust (Red) Gear"]) == (
        (500, "390"),
        (None, "['Heavy weapon']"),
    )


def test_a_battle_runs_for_both_sides_and_its_offers_are_answered():
    given = {"result": "loss", "report.Red.down": [""], "report.Red.best": "", "unit.Red/Pup.xp": "3"}
    trial = tried(gangs(), ("battles",), given | {"offer0.improve.gain": "Shooting +1"}, dice=[4, 4])
    found = changes(trial)
    assert (found["Red Credits"], found["Blue Credits"]) == ((100, "120"), (100, "150"))
    assert found["Pup (Red) Advances"] == (None, "['Shooting +1']")
    assert list(trial.offers[0].fields[-1].choices) == ["Melee +1", "Shooting +1"]


def test_a_die_keeps_its_face_when_another_changes_what_is_rolled_before_it():
    rules = own("""{values: {force: {a: {}, b: {}}},
        routines: {go: [{if: d6 > 3, add: d20, to: force.a}, {add: d20, to: force.b}]}}""")
    first = tried(rules, ("routines", "go"), dice=[1, 17])
    (test, _one), (last, _face) = (next(iter(throw.faces.items())) for throw in first.throws)
    second = tried(rules, ("routines", "go"), {test: "6", last: "17"})
    assert (len(second.throws), changes(second)["Red B"]) == (3, (0, "17"))


def test_the_seed_rolls_the_dice_that_are_not_picked():
    stories = [story(tried(gangs(), ("phases", 1), {"seed": seed})) for seed in "112345"]
    assert stories[0] == stories[1] and len(set(stories)) > 2


def test_a_table_without_a_die_is_looked_up_and_an_offered_action_gets_its_names():
    war = started(template("map-war").as_file(), str)
    assert changes(tried(war, ("tables", "muster"), {"at": "7"})) == {"Red Armies allowed": (2, "3")}
    assert "number is wanted" in str(tried(war, ("tables", "muster"), {"at": "x"}).refusal)
    trial = tried(gangs(), ("actions", "improve"), {"hand.options": "Fast, Strong", "answer.gain": "Strong"})
    assert changes(trial) == {"Boss (Red) Advances": (None, "['Strong']")}


def test_a_report_asks_for_each_unit_and_its_checks_hold():
    rules = own("""{values: {unit: {xp: {}}}, battles: {
        asks: {kills: {per: force.units}, rain: {type: flag, shared: yes}},
        checks: [{that: not battle.rain, else: Rained off.}],
        after: [{each: force.units, do: [{add: unit.kills, to: unit.xp}]}]}}""")
    assert changes(tried(rules, ("battles",), {"report.Blue.kills.Blue/Unit 2": "3"})) == {
        "Unit 2 (Blue) Xp": (0, "3")
    }
    assert str(tried(rules, ("battles",), {"report.Red.rain": "yes"}).refusal) == "Rained off."


def test_units_are_brought_to_the_battle_and_stand_where_they_are_put():
    season = started(template("fleet-season").as_file(), str)
    trial = tried(season, ("battles",), {"report.Blue.fate.Blue/Corvette": "destroyed"})
    assert changes(trial)["Corvette (Blue)"] == (None, "out of the campaign")
    war = started(template("map-war").as_file(), str)
    trial = tried(war, ("actions", "march"), {"unit.Red/First army.place": "Region 9"})
    assert changes(trial)["First army (Red) Region"][0] == "Region 9"


def test_unfinished_parts_elsewhere_are_set_aside():
    rules = gangs()
    rules["actions"]["hire"]["do"].append({"add": "_", "to": "_"})
    rules["battles"]["after"].append({"table": "_"})
    rules["values"]["force"]["odd"] = {"is": "1 +"}
    del rules["tables"]["advances"]["rows"]["2-4"]
    trial = tried(rules, ("tables", "injuries"), dice=[6, 6, 2])
    assert changes(trial) == {"Boss (Red) Experience": (0, "2")}
    assert {place[:2] for place, _message in trial.set_aside} >= {("actions", "hire"), ("tables", "advances")}


@pytest.mark.parametrize("subject", [("tables", "advances"), ("battles",)])
def test_what_must_be_fixed_is_named_at_its_own_place(subject):
    rules = gangs()
    rules["actions"]["improve"]["do"][0]["to"] = "unit.advnces"
    place, message = tried(rules, subject).mistake
    assert (place, "advnces" in str(message)) == (("actions", "improve", "do", 0, "to"), True)


def test_a_value_that_cannot_be_read_is_kept_with_its_mistake():
    trial = tried(gangs(), ("battles",), {"force.Red.credits": "-5"})
    field = trial.sample[1].fields[0]
    assert (field.value, str(field.mistake), trial.story) == ("-5", "It must be 0 or more, not -5.", [])


def test_rules_that_never_stop_are_stopped():
    trial = tried(own("routines: {go: [{say: '{d6}'}, {run: go}]}"), ("routines", "go"))
    assert "ran too long or too deep" in story(trial)


@pytest.mark.parametrize("id", template_ids())
def test_every_part_of_a_template_can_be_tried(id):
    rules = started(template(id).as_file(), str)
    subjects = [
        (section, name) for section in ("actions", "tables", "routines") for name in rules.get(section, ())
    ]
    for subject in [*subjects, *(("phases", index) for index in range(len(rules["phases"])))]:
        trial = tried(rules, subject)
        assert (trial.mistake, trial.set_aside) == (None, []), subject
    fought = tried(rules, ("battles",))
    assert (fought.refusal, bool(fought.changes)) == (None, True)


def with_common_rules(*ids):
    rules = own("{}")
    for id in ids:
        COMMON_RULES[id].add_once(Draft(Spot(rules), str))
    return rules


def after_battles(rules, *titles):
    choices = tried(rules, ("battles",)).earlier.fields[0].choices
    values = {str(title): value for value, title in choices.items()}
    return tried(rules, ("battles",), {f"earlier.{at}": values[each] for at, each in enumerate(titles)})


def test_a_rematch_is_objected_to_until_both_have_met_somebody_else():
    rules = with_common_rules("points", "no_rematches")
    assert after_battles(rules).objection is None
    rematch = after_battles(rules, "Red – Blue: win")
    assert str(rematch.objection) == "You cannot meet the same opponent twice running."
    assert changes(rematch)["Red Points"] == (3, "6")
    assert "Battle 1" not in story(rematch)
    assert (
        after_battles(rules, "Red – Blue: win", "Red – Green: loss", "Blue – Green: draw").objection is None
    )


def test_earlier_battles_use_up_a_cap():
    rules = with_common_rules("cap")
    assert changes(after_battles(rules, *["Red – Green: win"] * 3))["Red Points"] == (9, "12")
    assert "Red Points" not in changes(after_battles(rules, *["Red – Green: win"] * 4))


@pytest.mark.parametrize("id", template_ids())
def test_every_template_can_have_fought_before(id):
    trial = tried(started(template(id).as_file(), str), ("battles",), {"earlier.0": "0"})
    assert (trial.mistake, trial.refusal) == (None, None)
    assert "Battle 2" in story(trial)


def test_a_sample_thing_can_be_given_another_kind():
    rules = own("""
        kinds: {unit: {Boss: {}, Guide: {}, Pup: {}, Doctor: {}}}
        values: {force: {gold: {}}}
        battles: {after: [{add: 'count(force.units where it.kind = "Doctor")', to: force.gold}]}
    """)
    plain = tried(rules, ("battles",))
    kind = next(each for group in plain.sample for each in group.fields if each.name.endswith(".kind"))
    assert "Red Gold" not in changes(plain)
    assert changes(tried(rules, ("battles",), {kind.name: "Doctor"}))["Red Gold"] == (0, "1")
