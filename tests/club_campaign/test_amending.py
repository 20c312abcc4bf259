"""K15: what an amendment renames keeps its state, and players read what changed."""

import pytest

from tests.club_campaign.campaigns import campaign, data, rules, seen
from tests.play import give, refused, told
from vexil.kernel import Game
from vexil.rulesets.club_campaign import RULESET
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.new_names import NewNames

WAR = """
values:
  force: {GOLD: {start: 10}, wins: {is: 'count(force.battles where it.result = "WIN" and it.LOOT > 0)'}}
kinds: {unit: {THUG: {}}}
phases: [{name: PLAY, actions: [HIRE], battles: [report]}]
actions: {HIRE: {limit: 1, cost: {GOLD: 1}, do: [{create: THUG}]}, FEAST: {do: [{add: 100, to: force.GOLD}]}}
battles:
  results: {WIN: loss}
  asks: {LOOT: {}}
  after: [{add: battle.LOOT, to: force.GOLD}, {if: battle.LOOT > 0, offer: [FEAST]}]
standings: [force.GOLD]
"""
RENAMED = [
    ["values", "force", "gold", "cash"],
    ["kinds", "unit", "thug", "brute"],
    ["phases", "", "play", "brawl"],
    ["actions", "", "hire", "enrol"],
    ["actions", "", "feast", "party"],
    ["results", "", "win", "triumph"],
    ["asks", "", "loot", "spoils"],
]


def war(column):
    text = WAR
    for renaming in RENAMED:
        text = text.replace(renaming[2].upper(), renaming[column])
    return text


def test_what_is_renamed_keeps_its_state():
    game = campaign(war(2))
    give(game, "ana", "act", force="Red", action="hire")
    give(game, "referee", "report", sides={"Red": {"result": "win", "loot": 7}, "Blue": {}})
    give(game, "ana", "report", sides={"Red": {"result": "win", "loot": 1}, "Blue": {}})
    assert refused(game, "referee", "amend", rules=rules(war(3))).rule == "K15"

    give(game, "referee", "amend", rules=rules(war(3)), renamed=RENAMED)
    red = seen(game, "forces.Red")
    assert (red["cash"], red["wins"], red["units"]["thug"]["kind"], seen(game, "phase")) == (
        16,
        1,
        "brute",
        "brawl",
    )
    assert "limit of 1" in str(refused(game, "ana", "act", force="Red", action="enrol").message)
    give(game, "ana", "choose", force="Red", action="party")
    give(game, "bob", "confirm", battle=2)
    assert (seen(game, "forces.Red.cash"), seen(game, "forces.Red.wins")) == (117, 2)
    give(game, "referee", "reopen", battle=1, reason="Wrong")
    assert seen(game, "forces.Red.cash") == 110
    assert "“Gold” is now called “Cash”." in told(game)
    assert Game(RULESET, game.log, b"").position.dump() == game.position.dump()


@pytest.mark.parametrize(
    ("steps", "after", "expected"),
    [
        ("ab bc", "cx", {"a": "c"}),
        ("at xa tx", "ax", {"a": "x", "x": "a"}),
        ("ab ba", "ax", {}),
        # `x` was removed, and `a` took its name.
        ("ax", "x", {"a": "x"}),
        # A new `a` was made and renamed.
        ("ab ac", "bcx", {"a": "b"}),
        ("ab", "x", {}),
    ],
)
def test_a_series_of_renamings_comes_to_one(steps, after, expected):
    old, new = (
        CampaignRules.model_validate({"phases": [{"name": "P"}], "actions": dict.fromkeys(names, None)})
        for names in ("ax", after)
    )
    names = NewNames.after([["actions", "", *step] for step in steps.split()], old, new)
    assert names.parts.get("actions", {}) == expected


POINTS = """
values: {campaign: {win: {label: Prize, start: %s}, pot: {start: %s}}, force: {gold: {}}}
battles: {after: [{add: campaign.win, to: force.gold}, {add: 1, to: campaign.pot}]}
"""


def test_a_setting_takes_its_new_start_only_when_asked_and_a_changing_value_never():
    game = campaign(POINTS % (3, 0))
    give(game, "referee", "amend", rules=rules(POINTS % (5, 50)))
    assert seen(game, "campaign") == {"win": 3, "pot": 0}
    assert game.seen_by("ana").own_rules().file()["values"]["campaign"]["win"]["start"] == 3
    give(game, "referee", "amend", rules=rules(POINTS % (5, 50)), settings=True)
    assert seen(game, "campaign") == {"win": 5, "pot": 0}


def test_a_new_map_is_told_in_words():
    game = campaign()
    give(game, "referee", "amend", places=data("[{name: Mill, borders: [Keep]}, {name: Keep}]"))
    for line in ("Removed: Ford", "Added: Keep", "Mill now borders: Keep."):
        assert line in told(game)


def test_a_secret_value_that_is_renamed_stays_secret_and_sight_follows():
    hidden = """
values: {force: {%s: {start: 77, secret: yes}, camp%s: {type: place}}}
sight: '[force.camp%s]'
standings: []
"""
    game = campaign(hidden % ("gold", "", ""))
    renamed = [["values", "force", "gold", "cash"], ["values", "force", "camp", "camp2"]]
    give(game, "referee", "amend", rules=rules(hidden % ("cash", 2, 2)), renamed=renamed)
    forces = game.view("ana")["forces"]
    assert (forces["Red"]["cash"], "cash" in forces["Blue"]) == (77, False)
