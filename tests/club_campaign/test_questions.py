"""K1 and K12: what an action's questions allow."""

import pytest

from tests.club_campaign.campaigns import campaign, data, run, seen
from tests.play import give, refused
from vexil.kernel import Refusal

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
