"""K16 to K19: secret values, sight, private lines, and orders judged on what their giver sees."""

import pytest

from tests.play import give, open_game, own_prompts, refused, told
from vexil.kernel import Command, Refusal
from vexil.rulesets.club_campaign.display.statement import statement

from .campaigns import campaign, data, run

ROAD = """[{name: P1, owner: Red}, {name: P2, borders: [P1, P3]}, {name: P3}, {name: P4, borders: [P3, P5]},
{name: P5}, {name: P6, borders: [P5], owner: Blue}]"""
ARMIES = """[{name: Red, player: ana, units: [{name: Axe, place: P1}]},
{name: Blue, player: bob, units: [{name: Cat, place: P6}, {name: Spy}]},
{name: Pink, player: cid, team: Red, units: [{name: Owl, place: P1}]}]"""
GOLD = """
values:
  campaign: {doom: {secret: yes, start: 41}, year: {start: 1813}}
  force:
    gold: {secret: yes, start: 73}
    fame: {}
    rich: {is: force.gold * 2}
    fate: {is: campaign.doom + force.fame}
    world: {is: sum(forces.gold)}
    lead: {is: force.rank}
  unit: {oath: {type: text, secret: yes}, xp: {}}
  place: {ore: {secret: yes, start: 59}}
phases: [{name: Play, actions: [plot, cheer, bribe], battles: [report]}]
actions:
  plot: {asks: {sum: {}}, do: [{add: sum, to: force.gold}, {add: 1, to: force.fame}]}
  cheer: {do: [{add: 1, to: force.fame}]}
  bribe:
    asks: {mark: {type: force}}
    needs: [{that: mark.gold < 100, else: 'They have {mark.gold}.'}]
    do: [{say: 'They hold {mark.gold}.', to: force}]
awards: {Richest: force.rich, Best: force.fame}
"""
SIGHT = """
values:
  force: {gold: {start: 10}, size: {is: count(force.units)}, prey: {type: unit}}
  unit: {xp: {}, wary: {is: 'count(units where it.force.team != unit.force.team) > 1'}}
sight: force.units.place + force.units.place.neighbours
phases: [{name: Play, actions: [go, raise, hunt], battles: [report]}]
actions:
  go:
    asks: {who: {type: unit}, goal: {type: place}}
    needs: [{that: count(goal.units where it.force.team != force.team) = 0, else: It is held.}]
    do: [{set: who.place, to: goal}]
  raise: {asks: {site: {type: place}}, do: [{create: levy, at: site}, {say: '{new} is raised.'}]}
  hunt:
    asks: {prey: {type: unit, from: units - force.units, once: yes}}
    do: [{add: 1, to: prey.xp}, {set: force.prey, to: prey}]
battles: {asks: {hurt: {type: unit, many: yes}}, after: [{add: 5, to: battle.hurt.xp}]}
"""


def opened(text, more=""):
    rules = data(text) | (data(more) or {})
    setup = {"rules": {"standings": ["force.gold"]} | rules, "forces": data(ARMIES), "places": data(ROAD)}
    return open_game("club-campaign", setup)


def view(game, seat):
    return game.seen_by(seat).view()


def units(game, seat, force):
    return {name: unit["place"] for name, unit in view(game, seat)["forces"][force]["units"].items()}


def act(game, seat, action, do="act", **answers):
    force = {"ana": "Red", "bob": "Blue", "cid": "Pink"}[seat]
    give(game, seat, do, force=force, action=action, **{"with": answers})


def last_seen(game, seat):
    return [(each.unit.name, each.place, each.round) for each in game.seen_by(seat).scene.state.fog.last_seen]


@pytest.mark.parametrize(
    ("seat", "of_red", "ore"),
    [
        ("ana", {"gold", "rich", "fame"}, ["P1"]),
        ("cid", {"gold", "rich", "fame"}, ["P1"]),
        ("bob", {"fame"}, ["P6"]),
        (None, {"fame"}, []),
    ],
)
def test_a_secret_and_what_is_worked_out_from_it_is_absent_for_all_but_its_team(seat, of_red, ore):
    seen = view(opened(GOLD), seat)
    assert seen["forces"]["Red"].keys() - {"player", "team", "active", "offers", "units"} == of_red
    assert ("oath" in seen["forces"]["Red"]["units"]["Axe"]) == ("gold" in of_red)
    assert seen["campaign"] == {"year": 1813}
    assert [name for name, place in seen["places"].items() if "ore" in place] == ore


def test_the_referee_sees_all_and_so_does_everybody_at_the_end():
    game = opened(GOLD)
    act(game, "ana", "plot", sum=900)
    red = view(game, "referee")["forces"]["Red"]
    assert (red["rich"], red["fate"], red["world"], red["rank"]) == (1946, 42, 1119, 1)
    standings = str(list(game.seen_by("ana").standings().blocks))
    assert "secret until" in standings and "Best" in standings and "Richest" not in standings
    assert "973" not in told(game, "bob")
    run(game, "[{end: yes}]")
    assert view(game, None) == view(game, "referee") and view(game, "bob")["forces"]["Red"]["gold"] == 973
    assert "973" in told(game, "bob")


def test_an_act_that_sets_a_secret_is_told_to_its_team_and_its_open_effects_to_all():
    game = opened(GOLD)
    act(game, "ana", "plot", sum=900)
    assert "Red: Plot (Sum: 900)" in told(game, "cid") and "73 → 973" in told(game, "cid")
    story = told(game, "bob")
    assert "Fame: 0 → 1" in story and "Plot" not in story and "900" not in story
    known = game.seen_by("bob").scene.state
    assert [line.balance for line in statement(known, known.forces["Red"], "fame")] == [1]
    assert "Plot" not in str(statement(known, known.forces["Red"], "fame"))
    act(game, "ana", "cheer")
    assert "Red: Cheer" in told(game, None)


def test_a_need_is_checked_without_the_secret_and_a_private_line_may_reveal_it():
    game = opened(GOLD)
    act(game, "ana", "plot", sum=900)
    act(game, "bob", "bribe", mark="Red")
    assert "They hold 973." in told(game, "bob") and "They hold" not in told(game, "ana")
    assert "They have 973." in str(
        refused(game, "cid", "act", force="Pink", action="bribe", **{"with": {"mark": "Red"}}).message
    )


@pytest.mark.parametrize(
    ("steps", "words", "readers"),
    [
        ("{say: Hello}", "Hello", "ana bob"),
        ("{say: 'Psst', to: 'force(\"Pink\")'}", "Psst", "ana"),
        ("{each: forces, do: [{say: '{force} has {force.gold}'}]}", "Blue has 73", "bob"),
        ("{let: x, be: campaign.doom}, {say: 'Doom {x}'}", "Doom 41", ""),
        ("{task: 'Mind {campaign.doom}'}", "Mind 41", ""),
        ("{if: campaign.doom > 1, table: omen}", "Crows", ""),
        ("{table: omen}", "Crows", "ana bob"),
        ("{let: force, be: 'force(\"Blue\")'}, {table: loot}", "Coins", "bob"),
        (
            "{let: force, be: 'force(\"Red\")'}, {let: luck, be: d6}, {add: luck, to: force.gold}",
            "Luck",
            "ana",
        ),
        ("{let: force, be: 'force(\"Red\")'}, {add: d6 + force.gold, to: force.fame}", "rolled", "ana"),
    ],
)
def test_a_line_is_told_to_those_who_may_know_all_that_it_read(steps, words, readers):
    tables = """tables: {omen: {die: d6, rows: {1-6: Crows}},
  loot: {die: d6, rows: {1-6: {text: Coins, do: [{add: 1, to: force.gold}]}}}}"""
    game = opened(GOLD, tables)
    run(game, f"[{steps}]")
    assert [seat for seat in ("ana", "bob") if words in told(game, seat)] == readers.split()
    assert (words in told(game, None)) == (readers == "ana bob") and words in told(game, "referee")


def test_a_value_made_secret_hides_only_its_later_changes_and_they_stay_hidden():
    game = campaign()
    run(game, "[{add: 7, to: 'force(\"Red\").gold'}]")
    give(game, "referee", "amend", rules=data("values: {force: {gold: {secret: yes}}}"))
    run(game, "[{add: 800, to: 'force(\"Red\").gold'}]")
    assert "10 → 17" in told(game, "bob") and "817" not in told(game, "bob")
    assert "gold" not in view(game, "bob")["forces"]["Red"]
    assert game.seen_by("bob").at(2).view()["forces"]["Red"]["gold"] == 17
    give(game, "referee", "amend", rules=data("values: {force: {gold: {}}}"))
    assert view(game, "bob")["forces"]["Red"]["gold"] == 817 and "17 → 817" not in told(game, "bob")


def test_the_referee_can_speak_in_private_where_the_rules_have_no_secret():
    game = campaign()
    assert all("privy" not in line for line in game.seen_by(None).log_lines())
    run(game, "[{say: Psst, to: 'force(\"Red\")'}]")
    assert "Psst" in told(game, "ana") and "Psst" not in told(game, "bob")
    assert "Psst" not in "".join(game.seen_by("bob").log_lines())


def test_a_team_sees_units_in_sight_and_keeps_their_last_sighting():
    game = opened(SIGHT)
    assert (units(game, "ana", "Blue"), units(game, None, "Red")) == ({"Spy": None}, {})
    act(game, "bob", "go", who="Cat", goal="P2")
    assert units(game, "cid", "Blue") == {"Spy": None, "Cat": "P2"}
    assert "In sight: Cat (Blue). Position: P2." in told(game, "ana") and "P6" not in told(game, "ana")
    give(game, "referee", "end_phase")
    act(game, "bob", "go", who="Cat", goal="P5")
    give(game, "referee", "end_phase")
    assert units(game, "ana", "Blue") == {"Spy": None} and last_seen(game, "ana") == [("Cat", "P2", 2)]
    assert "P5" not in told(game, "ana") and "Cat" not in told(game, None)
    act(game, "cid", "go", who="Owl", goal="P4")
    assert units(game, "ana", "Blue")["Cat"] == "P5" and last_seen(game, "ana") == []


def test_what_counts_units_out_of_sight_is_hidden_but_ones_own_counts_those_seen():
    game = opened(SIGHT, "standings: [force.size]")
    forces = view(game, "ana")["forces"]
    assert (forces["Red"]["size"], "size" in forces["Blue"], "rank" in forces["Red"]) == (1, False, False)
    assert not forces["Red"]["units"]["Axe"]["wary"]
    assert view(game, "referee")["forces"]["Red"]["units"]["Axe"]["wary"]


def test_an_order_is_checked_on_what_is_seen_and_runs_on_the_truth():
    game = opened(SIGHT)
    act(game, "ana", "go", who="Axe", goal="P6")
    assert units(game, "bob", "Red") == {"Axe": "P6"}
    answers = {"with": {"who": "Owl", "goal": "P6"}}
    assert "It is held." in str(refused(game, "cid", "act", force="Pink", action="go", **answers).message)


def test_no_refusal_or_prompt_tells_a_hidden_unit_from_none():
    game = opened(SIGHT)
    hidden, absent = (
        str(refused(game, "ana", "act", force="Red", action="hunt", **{"with": {"prey": name}}).message)
        for name in ("Cat", "Dog")
    )
    assert hidden.replace("Cat", "Dog") == absent and "Cat" not in str(own_prompts(game, "ana"))


def test_the_numbers_in_names_do_not_count_the_units_out_of_sight():
    game = opened(SIGHT)
    for site in ("P5", "P5", "P2"):
        act(game, "bob", "raise", site=site)
    assert units(game, "ana", "Blue") == {"Spy": None, "levy": "P2"}
    assert "levy is raised." in told(game, "ana")
    act(game, "ana", "hunt", prey="levy")
    assert view(game, "bob")["forces"]["Blue"]["units"]["levy 3"]["xp"] == 1
    again = refused(game, "ana", "act", force="Red", action="hunt", **{"with": {"prey": "levy"}})
    assert "Already named" in str(again.message)
    known = game.seen_by("ana")
    assert "levy 3" not in told(game, "ana") + repr(known.scene.state) + "".join(known.log_lines())


def test_a_sealed_act_is_opened_on_what_its_team_sees():
    game = opened(SIGHT, "phases: [{name: Play, orders: sealed, actions: [go]}]")
    act(game, "ana", "go", who="Axe", goal="P6")
    act(game, "bob", "go", who="Cat", goal="P6")
    give(game, "referee", "end_phase")
    assert units(game, "ana", "Red") == {"Axe": "P6"}
    assert "lapses" in told(game, "bob") and "lapses" not in told(game, "ana")


def test_a_battle_is_public_and_its_record_names_only_units_that_were_seen():
    game = opened(SIGHT)
    give(game, "bob", "report", sides={"Blue": {"result": "win", "hurt": ["Cat", "Spy"]}, "Red": {}})
    give(game, "ana", "confirm", battle=1)
    act(game, "bob", "go", who="Cat", goal="P2")
    for seat in ("ana", None):
        known = game.seen_by(seat).scene.state
        assert known.battle(1).sides["Blue"].result == "win" and "Cat" not in repr(known.battle(1))
        assert [change.thing.name for change in known.battle(1).changes] == ["Spy"]
    assert game.seen_by("ana").scene.state.units["Blue/Cat"].history == []
    assert len(game.seen_by("bob").scene.state.battle(1).changes) == 2


def test_sight_follows_teams_latecomers_and_forces_that_are_out():
    game = opened(SIGHT)
    act(game, "bob", "go", who="Cat", goal="P5")
    run(game, "[{set: 'force(\"Pink\").team', to: '\"Blue\"'}]")
    assert units(game, "cid", "Blue")["Cat"] == "P5" and "P6 → P5" not in told(game, "cid")
    give(game, "referee", "enlist", force=data("{name: Grey, player: dee, units: [{name: Elk, place: P4}]}"))
    assert units(game, "dee", "Blue")["Cat"] == "P5" and units(game, "ana", "Grey") == {}
    give(game, "referee", "enlist", force=data("{name: Teal, player: ana, units: [{name: Fox, place: P6}]}"))
    assert units(game, "ana", "Blue")["Cat"] == "P5" and units(game, "ana", "Pink") == {"Owl": "P1"}
    give(game, "referee", "retire", force="Teal")
    assert "Cat" not in units(game, "ana", "Blue") and last_seen(game, "ana") == [("Cat", "P5", 1)]


def test_sight_that_an_amendment_brings_leaves_last_sightings():
    game = opened(SIGHT, "sight: null")
    give(game, "referee", "amend", rules={"sight": "force.units.place"})
    assert units(game, "ana", "Blue") == {"Spy": None} and last_seen(game, "ana") == [("Cat", "P6", 1)]


def test_a_choice_about_a_hidden_unit_is_offered_unseen():
    game = opened(SIGHT)
    run(game, "[{each: 'units where it.name = \"Cat\"', do: [{offer: [raise], to: unit.force}]}]")
    assert [view(game, seat)["forces"]["Blue"]["offers"] for seat in ("ana", "bob")] == [0, 1]
    act(game, "bob", "raise", do="choose", site="P6")
    assert "Raise" not in told(game, "ana") and "levy" in units(game, "bob", "Blue")


def test_each_player_gets_a_private_report_of_the_round():
    game = opened(SIGHT)
    act(game, "bob", "go", who="Cat", goal="P2")
    give(game, "referee", "end_phase")
    report = told(game, "ana").partition("Your private report: Round 1")[2]
    assert "Owl (Pink) · Place: P1" in report and "Cat (Blue) · Place: P2" in report
    assert "private report" not in told(game, None)


def test_a_private_line_says_whom_it_is_for():
    game = opened(GOLD)
    give(game, "ana", "act", force="Red", action="bribe", **{"with": {"mark": "Blue"}})
    assert "In private, to Red: They hold 73." in told(game, "cid")


def test_a_team_is_told_of_a_unit_that_it_gains_out_of_its_sight():
    game = opened(SIGHT)
    run(game, """[{set: '(units where it.name = "Cat").force', to: first(forces)}]""")
    assert "Cat (Blue), Force: Blue → Red" in told(game, "ana")
    assert "Cat" not in told(game, None)


def test_a_private_report_sums_up_what_the_round_changed_for_ones_own_side():
    game = opened(SIGHT)
    for _twice in range(2):
        run(game, "[{add: 2, to: units.xp}, {add: 1, to: forces.gold}, {take: 1, from: forces.gold}]")
    run(game, """[{remove: 'units where it.name = "Owl"'}]""")
    for _round in range(2):
        give(game, "referee", "end_phase")
    first, second = told(game, "ana").split("Your private report")[1:]
    changes = first.split("What changed")[1].split("Your side")[0]
    assert [line.strip("• ") for line in changes.splitlines() if line] == [
        "Out of the campaign: Owl (Pink)",
        "Axe (Red) · Xp: 0 → 4",
        "Owl (Pink) · Xp: 0 → 4",
    ]
    assert "What changed" not in second


REPORTS = """
values: {force: {gold: {secret: yes}, fame: {}, kills: {is: sum(force.battles.slain)}}}
battles:
  asks: {loot: {}, glory: {}, slain: {}}
  after:
    - {let: share, be: battle.loot / 2}
    - {add: share + battle.slain, to: force.gold}
    - {add: battle.glory, to: force.fame}
phases: [{name: Play, battles: [report]}]
"""


def test_an_answer_that_changes_a_secret_value_stays_among_the_teams_that_fought():
    game = opened(REPORTS)
    sides = {"Red": {"result": "win", "loot": 846, "glory": 7, "slain": 3}, "Blue": {}}
    give(game, "ana", "report", sides=sides)
    give(game, "bob", "confirm", battle=1)
    assert all("Loot: 846" in told(game, seat) for seat in ("ana", "bob", "cid"))
    assert "Glory: 7" in told(game, None) and "Loot" not in told(game, None)
    assert game.seen_by(None).scene.state.battle(1).sides["Red"].answers == {"glory": 7, "slain": 3}
    assert game.view(None)["forces"]["Red"]["kills"] == 3


def stand_in(game, seat, do, dice=None, **fields):
    return game.give(Command("referee", do, game.time, fields, dice=dice, stands_in_for=seat))


def test_a_stand_ins_report_names_units_as_the_seat_does():
    game = opened(SIGHT)
    for site in ("P6", "P2"):
        give(game, "bob", "act", force="Blue", action="raise", **{"with": {"site": site}})
    stand_in(game, "ana", "report", sides={"Red": {"result": "win"}, "Blue": {"hurt": ["levy"]}})
    levies = {
        each["place"]: each["xp"]
        for name, each in game.view()["forces"]["Blue"]["units"].items()
        if "levy" in name
    }
    assert levies == {"P6": 0, "P2": 5}
    with pytest.raises(Refusal) as caught:
        stand_in(game, "ana", "done", force="Blue")
    assert caught.value.rule == "seat"


def test_a_stand_in_may_still_roll_by_hand():
    game = opened(GOLD.replace("{add: sum,", "{add: d6,"))
    stand_in(game, "ana", "act", [4], force="Red", action="plot", **{"with": {"sum": 0}})
    assert game.view()["forces"]["Red"]["gold"] == 77


def test_a_line_said_for_each_unit_does_not_count_the_hidden_ones():
    game = opened(SIGHT)
    run(game, "[{each: units, do: [{say: A trumpet.}]}, {say: A drum.}]")
    stories = [told(game, seat) for seat in ("referee", "ana", "bob", None)]
    assert [story.count("A trumpet.") for story in stories] == [4, 3, 2, 1]
    assert all("A drum." in story for story in stories)
