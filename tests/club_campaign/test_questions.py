"""K1 and K12: what an action's questions allow."""

import pytest

from tests.club_campaign.campaigns import campaign, data, run, seen
from tests.play import give, refused
from vexil.kernel import Refusal
from vexil.rulesets.club_campaign.forms.actions import availability

LISTS = """
kinds: {unit: {scout: {}, knight: {}}}
catalogues: {wares: {Sword: {kind: Weapon}, Plate: {kind: Armour}, Charm: {}}, songs: {Reel: {}}}
phases: [{name: Play, actions: [ask]}]
"""


def asking(questions, steps="[]"):
    return campaign(f"{LISTS}actions: {{ask: {{asks: {questions}, do: {steps}}}}}")


def act(answers):
    return {"force": "Red", "action": "ask", "with": data(answers)}


@pytest.mark.parametrize(
    ("questions", "wrong", "right"),
    [
        ("{x: {type: row, of: kinds, kind: scout}}", "{x: knight}", "{x: scout}"),
        ("{x: {type: row, of: wares, kind: [weapon]}}", "{x: Plate}", "{x: Sword}"),
        ("{x: {type: row, of: wares, kind: [weapon, armour]}}", "{x: Charm}", "{x: Plate}"),
        ("{x: {most: force.gold}}", "{x: 11}", "{x: 10}"),
        ("{x: {}}", "{x: -1}", "{x: 0}"),
        ("{x: {}}", "{x: 1.5}", "{x: 1}"),
        ("{x: {type: unit, many: yes}}", "{x: [Axe, axe]}", "{}"),
        ("{x: {type: unit, many: yes, least: 1}}", "{x: []}", "{x: Axe}"),
        ("{f: {type: flag}, x: {when: f}}", "{x: 1}", "{f: yes, x: 1}"),
        ("{x: {type: unit, once: yes}, y: {type: unit, once: yes}}", "{x: Axe, y: Axe}", "{x: Axe, y: Bow}"),
    ],
)
def test_a_question_refuses_one_answer_and_takes_another(questions, wrong, right):
    game = asking(questions, "[{add: 1, to: campaign.total}]")
    assert refused(game, "ana", "act", **act(wrong)).rule == "K12"
    give(game, "ana", "act", **act(right))
    assert seen(game, "campaign.total") == 1


@pytest.mark.parametrize(
    ("question", "cause"), [("of: songs, kind: jig", "does not go with"), ("of: kinds, kind: scuot", "scout")]
)
def test_a_kind_that_no_row_could_have_is_a_mistake(question, cause):
    with pytest.raises(Refusal, match=cause):
        asking(f"{{x: {{type: row, {question}}}}}")


def test_a_name_is_in_no_doubt_once_its_namesake_is_used_up():
    game = asking("{x: {type: unit, from: units, once: yes}}", "[{add: 1, to: x.xp}]")
    run(game, "[{create: scout, name: Axe, for: last(forces)}]")
    assert "could mean several" in str(refused(game, "ana", "act", **act("{x: Axe}")))
    give(game, "ana", "act", **act("{x: Red/Axe}"))
    give(game, "ana", "act", **act("{x: Axe}"))
    assert (seen(game, "forces.Red.units.Axe.xp"), seen(game, "forces.Blue.units.Axe.xp")) == (1, 1)


SHOP = """
catalogues: {wares: {Cannon: {cost: 90}, Sword: {cost: 40}}}
phases: [{name: Play, actions: [shop]}]
actions: {shop: {asks: {%s}, cost: {gold: %s}}}
"""


@pytest.mark.parametrize(
    ("asks", "cost", "why"),
    [
        ("ware: {type: row, of: wares}", "ware.cost", "Gold: 40 needed, 10 available."),
        (
            "who: {type: unit}, ware: {type: row, of: wares, from: wares where who.xp = 0}",
            "ware.cost",
            "Gold: 40 needed, 10 available.",
        ),
        ("site: {type: place}, who: {type: unit, from: site.units}", "0", "None"),
        ("site: {type: place}, sum: {least: 20, most: force.gold}", "sum", "None"),
    ],
)
def test_an_action_that_no_answer_would_get_through_has_no_form(asks, cost, why):
    game = campaign(SHOP % (asks, cost))
    assert [prompt for prompt in game.prompts("ana") if prompt.do == "act"] == []
    (shop,) = availability(game.scene("ana"), game.position.state.forces["Red"])
    assert str(shop.hindrance) == why


def test_where_all_must_be_ticked_they_are_ticked_already():
    game = campaign(SHOP % ("who: {type: unit, many: yes, least: 1}", "0"))
    defaults = {
        seat: [prompt.asks[0].asks[0].default for prompt in game.prompts(seat) if prompt.do == "act"]
        for seat in ("ana", "bob")
    }
    assert defaults == {"ana": [None], "bob": [["Blue/Cat"]]}
