"""K20 and K21 on the campaign's side: the test plays the part of the battle's game, as the clock."""

import pytest

from tests.club_campaign.campaigns import campaign, rules, run, seen
from tests.play import give, own_prompts, refused, told
from vexil.kernel import Refusal
from vexil.rulesets.club_campaign import RULESET
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.checking import check_rules
from vexil.rulesets.club_campaign.setup.checking.steps import path

SHIPS = """
values:
  campaign: {bounty_percent: {start: 10}}
  force: {gold: {start: 10}, wins: {}}
  unit: {hull: {start: 6}, shield: {}, agility: {}, cost: {start: 400}, damage: {}, motto: {type: text}}
phases: [{name: Play, actions: [sell], battles: [challenge, report]}]
actions: {sell: {asks: {ship: {type: unit}}, do: [{remove: ship}]}}
"""
BATTLES = """
battles:
  played_as: space-combat
  reserves: force.units
  after:
    - {if: battle.result = "win", add: 1, to: force.wins}
    - {add: battle.credits + battle.insurance, to: force.gold}
    - {each: battle.fielded, do: [{set: unit.damage, to: unit.hull_lost}]}
    - {remove: battle.fielded where it.fate = "destroyed"}
"""
FORCES = """
- {name: Red, player: ana, units: [{name: Axe, place: Mill}, {name: Bow, place: Ford}]}
- {name: Blue, player: bob, units: [{name: Cat, place: Mill}]}
- {name: Green, player: cid, units: [{name: Dog, place: Ford}]}
"""
RED_WINS = {
    "Red": {
        "result": "win",
        "answers": {"credits": 40},
        "units": {"Red/Axe": {"fate": "flying", "hull_lost": 2}},
    },
    "Blue": {"result": "loss", "answers": {"insurance": 200}, "units": {"Blue/Cat": {"fate": "destroyed"}}},
}


def at_war(text=SHIPS + BATTLES):
    game = campaign(text, FORCES)
    give(game, "ana", "challenge", force="Red", opponent="Blue", place="Mill")
    assert encounters(game) == []
    give(game, "bob", "accept", battle=1)
    return game


def encounters(game):
    return list(RULESET.as_campaign.battles(game.position.state))


def news(game, what, **fields):
    return give(game, "clock", "news", battle="1", what=what, **fields)


def line_up(game):
    (encounter,) = encounters(game)
    return [
        (each.name, each.side, [unit.name for unit in each.units], [unit.name for unit in each.reserves])
        for each in encounter.parties
    ]


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("battles: {played_as: chess}", "battles.played_as", "No rule set called “chess”"),
        ("battles: {played_as: mass-combat}", "battles.played_as", "lack: unit.men"),
        (
            "values: {unit: {men: {type: text}}}\nbattles: {played_as: mass-combat}",
            "values.unit.men",
            "is a number, and not a text",
        ),
        (
            "values: {unit: {men: {}, armour: {type: text, choices: [cloth, plate]}}}\n"
            "battles: {played_as: mass-combat}",
            "values.unit.armour.choices",
            "none, light, medium",
        ),
        (
            SHIPS + "battles: {played_as: space-combat, asks: {hull_left: {}}}",
            "battles.asks.hull_left",
            "needs “per”",
        ),
        (
            SHIPS + "battles: {played_as: space-combat, asks: {glory: {required: yes}}}",
            "battles.asks.glory.required",
            "Its answers are: fate, hull_left",
        ),
        (SHIPS + "battles: {played_as: space-combat, results: {win: loss}}", "battles.results", "a draw"),
        (
            SHIPS + "battles: {played_as: space-combat, after: [{add: battle.credit, to: force.gold}]}",
            "battles.after[0].add",
            "credits",
        ),
    ],
)
def test_the_check_says_what_the_game_lacks(text, place, words):
    with pytest.raises(Refusal) as caught:
        check_rules(CampaignRules.model_validate(rules(text) | {"standings": []}))
    assert path(caught.value.place) == place and words in str(caught.value)


def test_the_games_questions_stay_out_of_the_rules_file():
    assert "asks" not in at_war().position.state.rules.as_file()["battles"]


def test_a_battle_asks_for_its_game_with_the_units_there_and_only_the_values_that_it_takes():
    game = at_war()
    assert line_up(game) == [
        ("Red", "Red", ["Axe"], ["Bow"]),
        ("Blue", "Blue", ["Cat"], []),
        ("Green", None, [], ["Dog"]),
    ]
    (encounter,) = encounters(game)
    assert (encounter.key, encounter.place, encounter.values) == ("1", "Mill", {"bounty_percent": 10})
    assert encounter.parties[0].units[0].values == {
        "shield": 0,
        "hull": 6,
        "agility": 0,
        "cost": 400,
        "damage": 0,
    }


def test_the_games_report_counts_once_and_quotes_its_receipt():
    game = at_war()
    news(game, "fought", parties=RED_WINS, receipt="abc123")
    assert [seen(game, f"forces.{path}") for path in ("Red.gold", "Red.wins", "Blue.gold")] == [50, 1, 210]
    assert (seen(game, "forces.Red.units.Axe.damage"), seen(game, "forces.Blue.units.Cat.active")) == (
        2,
        False,
    )
    assert "abc123" in told(game) and RULESET.as_campaign.reported(game.position.state) == {"1": "abc123"}
    assert refused(game, "clock", "news", battle="1", what="fought", parties=RED_WINS).rule == "K21"
    give(game, "ana", "act", force="Red", action="sell", **{"with": {"ship": "Axe"}})


def test_no_player_reports_or_forges_a_battle_that_is_a_game():
    game = at_war()
    assert "report" not in {prompt.do for prompt in own_prompts(game, "ana")}
    assert refused(game, "ana", "report", battle=1, sides={"Red": {"result": "win"}}).rule == "K21"
    assert refused(game, "ana", "report", sides={"Red": {"result": "win"}, "Green": {}}).rule == "K21"
    for seat in ("ana", "referee"):
        assert refused(game, seat, "news", battle="1", what="fought", parties=RED_WINS).rule == "seat"


def test_a_unit_is_in_one_battle_at_a_time_and_no_action_names_it():
    game = at_war()
    refusal = refused(game, "ana", "act", force="Red", action="sell", **{"with": {"ship": "Axe"}})
    assert "Away at battle 1: Axe" in str(refusal)
    give(game, "ana", "arrange", force="Red", others=["Green"])
    assert [unit.name for unit in encounters(game)[1].parties[0].units] == ["Bow"]
    assert all(not party.reserves for encounter in encounters(game) for party in encounter.parties)
    give(game, "referee", "cancel", battle=1)
    give(game, "ana", "act", force="Red", action="sell", **{"with": {"ship": "Axe"}})


def test_a_sealed_act_lapses_if_its_unit_has_since_gone_to_a_battle():
    game = campaign(SHIPS.replace("name: Play,", "name: Play, orders: sealed,") + BATTLES, FORCES)
    give(game, "ana", "act", force="Red", action="sell", **{"with": {"ship": "Axe"}})
    give(game, "bob", "arrange", force="Blue", others=["Red"], place="Mill")
    give(game, "referee", "end_phase")
    assert seen(game, "forces.Red.units.Axe.active") and "This order lapses" in told(game)


def test_a_third_force_reinforces_a_side_shares_its_result_and_can_be_sent_back():
    game, dog = at_war(), {"party": "Green", "side": "Red", "unit": "Green/Dog"}
    news(game, "joined", joined=[dog])
    assert line_up(game)[2] == ("Green", "Red", ["Dog"], [])
    news(game, "joined", joined=[{"party": "Red", "side": "Red", "unit": "Red/Bow"}])
    assert line_up(game)[::2] == [("Red", "Red", ["Axe", "Bow"], []), ("Green", None, [], ["Dog"])]
    assert seen(game, "battles.1.forces") == ["Red", "Blue"]
    news(game, "joined", joined=[dog])
    news(
        game,
        "fought",
        parties=RED_WINS | {"Green": {"result": "win", "answers": {"credits": 7}}},
        receipt="r",
    )
    assert (seen(game, "forces.Green.wins"), seen(game, "forces.Green.gold")) == (1, 17)


@pytest.mark.parametrize(
    "battle", ["{battle: forces}", '{battle: \'[force("Red"), force("Blue")]\', at: place("Ford")}']
)
def test_three_sides_or_a_side_with_no_units_are_reported_by_hand_with_the_same_answers(battle):
    game = campaign(SHIPS + BATTLES, FORCES)
    run(game, f"[{battle}]")
    assert encounters(game) == []
    sides = {name: {"result": "loss"} for name in seen(game, "battles.1.forces")}
    give(
        game,
        "ana",
        "report",
        battle=1,
        sides=sides | {"Red": {"result": "win", "fate": {"Bow": "destroyed"}}},
    )
    give(game, "bob", "confirm", battle=1)
    assert not seen(game, "forces.Red.units.Bow.active")


def test_a_battle_that_loses_its_game_is_left_to_its_players():
    game = at_war()
    news(game, "by-hand")
    assert encounters(game) == []
    give(game, "ana", "report", battle=1, sides={"Red": {"result": "win"}})


@pytest.mark.parametrize("rewound", [True, False])
def test_a_reopened_battle_goes_back_to_its_game_only_if_that_was_rewound(rewound):
    game = at_war()
    news(game, "fought", parties=RED_WINS, receipt="first")
    if rewound:
        news(game, "rewound")
        assert seen(game, "tasks") == 1 and "was rewound" in told(game)
        assert refused(game, "clock", "news", battle="1", what="rewound").rule == "K21"
    give(game, "referee", "reopen", battle=1)
    assert (seen(game, "tasks"), seen(game, "forces.Blue.gold"), len(encounters(game))) == (0, 10, rewound)
    if rewound:
        news(game, "fought", parties=RED_WINS, receipt="second")
        assert (seen(game, "forces.Blue.gold"), seen(game, "battles.1.receipt")) == (210, "second")


def test_a_clubs_own_words_stand_for_the_games_in_the_same_order():
    game = at_war("""
values:
  force: {gold: {}}
  unit: {men: {start: 50}, armour: {type: text, choices: [nu, cuir, mailles, plates], start: mailles}}
battles:
  played_as: mass-combat
  results: {triomphe: déroute, victoire: défaite, nul: nul}
  asks: {fate: {type: text, per: battle.fielded, choices: [ferme, troublée, débandée, enfuie, détruite]}}
  after: [{if: battle.result = "défaite", remove: battle.fielded where it.fate = "enfuie"}]
""")
    assert encounters(game)[0].parties[0].units[0].values == {"men": 50, "armour": "medium"}
    parties = {"Red": {"result": "win"}, "Blue": {"result": "loss", "units": {"Blue/Cat": {"fate": "fled"}}}}
    news(game, "fought", parties=parties, receipt="r")
    assert not seen(game, "forces.Blue.units.Cat.active")


def test_an_offer_may_be_the_referees_to_answer():
    game = campaign("""
phases: [{name: Play, actions: [petition]}]
actions:
  petition: {do: [{offer: [grant, refuse], by: referee}]}
  grant: {do: [{add: 5, to: force.gold}]}
  refuse: {}
""")
    give(game, "ana", "act", force="Red", action="petition")
    assert refused(game, "ana", "choose", force="Red", action="grant").rule == "seat"
    assert [each.fixed["action"] for each in game.prompts("referee") if each.awaited] == ["grant", "refuse"]
    give(game, "referee", "choose", force="Red", action="grant")
    assert seen(game, "forces.Red.gold") == 15


@pytest.mark.parametrize("secret", [True, False])
def test_a_games_numbers_stay_among_those_who_fought_if_it_takes_a_secret_value(secret):
    value = "hull: {" if secret else "motto: {"
    game = at_war(SHIPS.replace(value, f"{value}secret: yes, ") + BATTLES)
    red = RED_WINS["Red"] | {"units": {"Red/Axe": {"fate": "flying", "hull_left": 4}}}
    news(game, "fought", parties=RED_WINS | {"Red": red}, receipt="abc123")
    assert "Axe (4)" in told(game, "bob")
    assert "Axe (flying)" in told(game, "cid")
    assert ("Axe (4)" in told(game, "cid")) is not secret


def with_orders(steps):
    return SHIPS.replace("asks: {ship: {type: unit}}, do: [{remove: ship}]", f"do: [{steps}]") + BATTLES


@pytest.mark.parametrize(
    ("steps", "tasks"),
    [
        ("{remove: force.units}", 1),
        ("{add: 1, to: force.units.hull}, {add: 1, to: force.units.damage}", 1),
        ("{set: force.units.place, to: last(places)}", 1),
        ("{set: force.units.force, to: last(forces)}", 1),
        ("{set: force.units.motto, to: {text: Onward}}", 0),
        ("{remove: force.units where not it.in_battle}", 0),
    ],
)
def test_steps_that_put_a_fighting_unit_at_odds_with_its_game_leave_the_referee_one_task(steps, tasks):
    game = at_war(with_orders(steps))
    give(game, "ana", "act", force="Red", action="sell")
    assert seen(game, "tasks") == tasks
    assert ("while it fights in battle 1" in told(game)) == bool(tasks)
    news(game, "fought", parties=RED_WINS, receipt="abc")
    assert (seen(game, "forces.Red.wins"), seen(game, "tasks")) == (1, tasks)


def test_only_its_team_hears_that_a_fighting_unit_was_changed():
    game = at_war(
        with_orders("{add: 1, to: force.units.hull}").replace("{start: 6}", "{start: 6, secret: yes}")
    )
    give(game, "ana", "act", force="Red", action="sell")
    assert ["while it fights" in told(game, seat) for seat in ("ana", "bob")] == [True, False]
