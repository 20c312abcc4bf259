"""Taking a common rule out again."""

import pytest

from tests.club_campaign.editing import Editing
from vexil.kernel import parse
from vexil.rulesets.club_campaign.editor.common_rules.draft import Draft
from vexil.rulesets.club_campaign.editor.common_rules.offering import COMMON_RULES
from vexil.rulesets.club_campaign.editor.common_rules.unticking import untick
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.templates import template

LEAGUE = """
values: {force: {points: {}}}
kinds: {unit: {Boss: {}}, place: {Den: {}}}
phases: [{name: Play, battles: [report]}]
standings: [{is: force.points}]
"""


def tick(editing, *ids):
    for id in ids:
        COMMON_RULES[id].add_once(Draft(editing.open("words").form.rules, editing.say))


def take_out(editing, id):
    untick(editing.open("words").form, COMMON_RULES[id].take_out)


def meaning(editing):
    return parse(CampaignRules, editing.rules, "K4")


@pytest.mark.parametrize("id", COMMON_RULES)
def test_ticking_and_unticking_leaves_the_rules_as_they_were(id):
    editing = Editing(LEAGUE)
    tick(editing, *(each for each in ("points", "painting", "no_rematches") if each != id))
    before = meaning(editing)
    tick(editing, id)
    assert meaning(editing) != before
    take_out(editing, id)
    assert meaning(editing) == before


def test_one_cap_is_lifted_and_the_other_stays():
    both, one = Editing(LEAGUE), Editing(LEAGUE)
    tick(both, "points", "underdog", "cap", "season_cap")
    tick(one, "points", "underdog", "season_cap")
    take_out(both, "cap")
    assert meaning(both) == meaning(one)


def test_a_templates_own_rule_goes_once_its_parts_have_been_listed():
    editing = Editing(template("gang-territories").as_file())
    asked, answers = editing.open("tables"), {"do": ["r:common-injuries-remove"]}
    asked.take(answers)
    assert [words.partition(":")[0] for words, _link in asked.question[1]] == [
        "Battles › Out of action",
        "Battles › After a battle › step 5",
        "Tables and price lists › Injuries",
    ]
    assert "injuries" in editing.rules["tables"]
    asked.take({"agreed": answers["do"]})
    assert "injuries" not in editing.rules["tables"]
    # The doctor still heals what the referee may note there.
    assert "injuries" in editing.rules["values"]["unit"]
    assert not editing.mistakes()
