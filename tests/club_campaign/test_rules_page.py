"""A club's rules read back in words: formulas, the Rules tab, and the commands."""

import re
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from tests.club import client_of, order, stored_game
from tests.club_campaign.test_generated_rules import generated
from tests.web.markup import Page
from vexil import catalogue
from vexil.cli import app
from vexil.formats.language import LANGUAGES, Reader
from vexil.formats.reading.documents import read_document
from vexil.formats.reading.gamefile import GameFile
from vexil.formats.writing.render import PlainText
from vexil.rulesets.club_campaign import RULESET
from vexil.rulesets.club_campaign.display.rules_page.chances import row_chances
from vexil.rulesets.club_campaign.display.rules_page.formula_words import FormulaWords, InHand
from vexil.rulesets.club_campaign.display.rules_page.page import rulebook
from vexil.rulesets.club_campaign.formulas.parser import tree_of
from vexil.rulesets.club_campaign.formulas.types import FORCE
from vexil.rulesets.club_campaign.setup.book import Book
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules, Table
from vexil.rulesets.club_campaign.setup.tables import TableIndex
from vexil.rulesets.club_campaign.setup.templates import template, template_ids

CASES = sorted((Path(__file__).parents[1] / "cases" / "club-campaign").glob("*.yaml"))
GANGS = FormulaWords(Book(template("gang-territories")), {"purse": 50})


def read(formula, language="en"):
    words = GANGS.value(formula, InHand({"force": FORCE}))
    return PlainText(Reader(language, ruleset=RULESET)).inline(words).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [
        ("campaign.purse + 2d6 * 10", "50 (Credits for a win) + 2D6 × 10"),
        ("(force.fame + 1) * 2 - (3 - 1)", "(“Fame” + 1) × 2 − (3 − 1)"),
        ("sum(force.units.cost)", "the total of “Worth” of its fighters"),
        ("count(places where it.owner = none)", "the number of territories with no owner"),
        ("force.units where not it.resting", "its fighters not marked “Misses the next battle”"),
        ("forces where it.fame > force.fame", "gangs for which “Fame” is more than “Fame” of this gang"),
        ("last(sort(units, it.xp))", "the one among fighters that is highest in “Experience”"),
        ("not (force.fame < 1 or round = 2)", "whether “Fame” is at least 1 and the cycle number is not 2"),
        ("1 = 2 or 3 > 4 and 5 <= 6", "whether 1 is 2 or (3 is more than 4 and 5 is at most 6)"),
        ("if(count(force.places) = 0, 1, 2)", "if there are none among its territories, 1; otherwise 2"),
        ('not (phase in ["A", "B"])', "whether the phase is neither “A” nor “B”"),
        ('"Hail {force}, {campaign.purse}"', "“Hail [this gang], 50”"),
    ],
)
def test_a_formula_reads_as_words(formula, wanted):
    assert read(formula) == wanted


def test_a_formula_reads_in_the_readers_language_with_the_clubs_own_words():
    formula = "count(force.places) * 1.5"
    assert read(formula, "fr") == "le nombre des territories en sa possession × 1,5"
    assert read(formula, "it") == "il numero di territories in suo possesso × 1,5"


@pytest.mark.parametrize(
    ("die", "rows", "wanted"),
    [
        ("2d6", ["2-4", "5-9", "10+"], [6, 24, 6]),
        ("d66", ["11-13", "14-31", "32-66"], [3, 10, 23]),
        ("max(d6, d6)", ["1-5", "6"], [25, 11]),
        ("d6 - d6", ["-5--1", "0", "1+"], [15, 6, 15]),
        ("d6 + force.fame", ["1+"], None),
        ("1000d1000", ["1+"], None),
    ],
)
def test_each_row_has_its_chance_in_36(die, rows, wanted):
    chances = row_chances(tree_of(die), TableIndex(Table(rows=dict.fromkeys(rows, ""))))
    assert chances == (wanted and {key: Fraction(ways, 36) for key, ways in zip(rows, wanted, strict=True)})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_no_formula_is_left_on_the_page_of_a_shared_case(case):
    blocks = list(RULESET.own_rules.of_file(GameFile.read(case).setup["rules"]).report())
    for language in LANGUAGES:
        text = PlainText(Reader(language, ruleset=RULESET)).render(blocks)
        assert len(blocks) > 5
        assert re.findall(r"\b(?:force|it|battle)\.\w+|count\(|[{}]|None", text) == []


@pytest.mark.parametrize("seed", range(3))
def test_any_rules_that_pass_the_check_can_be_read(seed):
    rules, kept = generated(Random(seed), 25)
    text = PlainText().render(rulebook(Book(rules), {}))
    assert kept and all(phase.name in text for phase in rules.phases)


def test_steps_that_nothing_uses_are_still_told():
    rules = {"phases": [{"name": "Play"}], "routines": {"spare": [{"add": "foe.luck", "to": "force.gold"}]}}
    text = PlainText().render(RULESET.own_rules.of_file(rules).report())
    assert "• add “Luck” of “Foe” to “Gold”" in text


def test_mistakes_in_what_nothing_uses_do_not_break_the_page():
    draft = {
        "asks": {"ware": {"type": "row"}, "other": {"type": "row", "of": "old wares"}},
        "needs": [{"that": "min() > if(1)", "else": "Never {closed"}],
        "do": [{"table": "none yet"}, {"say": "{luck(1, 2)}"}],
    }
    reading = RULESET.own_rules.of_file({"phases": [{"name": "Play"}], "actions": {"draft": draft}})
    text = PlainText().render(reading.report())
    assert "Never {closed" in text and "luck(1, 2)" in text and "old wares" in text


def test_a_steps_note_leads_and_its_workings_follow():
    rules = {"phases": [{"name": "Play"}], "start": [{"note": "All meet once.", "pair": "round-robin"}]}
    assert "• All meet once.\n  • pair everybody" in PlainText().render(
        RULESET.own_rules.of_file(rules).report()
    )


def test_a_secret_setting_is_not_printed():
    values = {"campaign": {"hoard": {"start": 731, "secret": True}, "toll": {"start": 842}}}
    text = PlainText().render(
        RULESET.own_rules.of_file({"values": values, "phases": [{"name": "Play"}]}).report()
    )
    assert "842" in text and "731" not in text


@pytest.mark.django_db
def test_the_rules_tab_has_the_games_own_numbers_and_follows_an_amendment():
    forces = [{"name": "Red", "player": "ana"}, {"name": "Blue", "player": "bob"}]
    row = stored_game(
        {"rules": "gang-territories", "campaign": {"purse": 77}, "forces": forces}, "club-campaign"
    )

    def tab():
        return Page(client_of("ana").get(f"/games/{row.pk}/rules").text).text

    before = tab()
    assert "add 77 (Credits for a win) to “Credits”" in before and "41.7%" in before
    assert "Small gangs fight over territories" in before
    order(row, "referee", "amend", rules={"text": "No <b>bombs</b>.", "rounds": 9}, reason="A vote")
    assert "No <b>bombs</b>." in tab() and "Number of cycles: 9." in tab()


@pytest.mark.django_db
def test_the_rule_sets_page_leads_to_each_templates_rules_in_the_readers_language():
    client = client_of(None)
    links = Page(client.get("/rules/club-campaign").text).links
    assert [link for link in links if link.startswith("?template=")] == [
        f"?template={id}" for id in template_ids()
    ]
    page = Page(client.get("/rules/club-campaign?template=ladder", headers={"Accept-Language": "it"}).text)
    assert "Scala delle sfide" in page.text and "Chi vince" in page.text
    assert "Ready-made rules" in client.get("/rules/club-campaign?template=nothing").text


def vexil(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_the_command_lists_the_templates_and_reads_one():
    assert all(f"\n{id} " in vexil("rules", "club-campaign").output for id in template_ids())
    assert "11-13  8.3%    Dead" in vexil("rules", "club-campaign", "gang-territories").output
    misspelt = vexil("rules", "club-campaign", "lader")
    assert misspelt.exit_code == 2 and "“ladder”" in misspelt.output


@pytest.mark.parametrize("id", template_ids())
def test_a_template_printed_as_a_file_reads_back_the_same(id):
    text = vexil("rules", "club-campaign", id, "--as-file").output
    assert CampaignRules.model_validate(read_document(text.encode()).data) == template(id)


FAULTY = """\
values: {force: {gold: {}}}
rounds: campain.weeks
phases:
  - name: Play
    first:
      - {let: prize, be: d6 +}
      - {each: forces, do: [{add: prize, to: force.gld}]}
      - {table: wonds}
      - {sya: Hello}
tables: {wounds: {die: d6, rows: {1-6: Fine}}}
"""


def test_the_check_gives_every_mistake_with_its_line_and_the_nearest_name(tmp_path):
    (file := tmp_path / "rules.yaml").write_text(FAULTY)
    answer = vexil("check-rules", file)
    wanted = [(2, "“campaign”"), (6, "stops too soon"), (7, "“gold”"), (8, "“wounds”"), (9, "“say”")]
    assert answer.exit_code == 2
    for line, (number, cause) in zip(answer.output.splitlines(), wanted, strict=True):
        assert f"line {number}," in line and cause in line


def test_the_check_warns_and_reads_the_rules_inside_a_game_file(tmp_path):
    (file := tmp_path / "game.yaml").write_text(
        "ruleset: club-campaign\nsetup:\n  rules:\n    phases: [{name: Play}]\n    standings: [1]\n"
        "    routines: {spare: []}\n"
    )
    answer = vexil("check-rules", file, "--in-words")
    assert answer.exit_code == 0 and "Who wins" in answer.output
    assert "line 6, setup.rules.routines.spare: Nothing" in answer.output and "1 warning." in answer.output


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has keys"),
        ("name: Bare", "phases"),
        ("ruleset: space-combat", "takes no rules"),
        ("ruleset: club-campaign\nsetup: {rules: ladder}", "does not hold its rules"),
    ],
)
def test_the_check_refuses_what_holds_no_rules(tmp_path, text, cause):
    (file := tmp_path / "rules.yaml").write_text(text)
    answer = vexil("check-rules", file)
    assert answer.exit_code == 2 and cause in answer.output


def test_the_demo_plays_whatever_its_dice():
    demo = GameFile.read(catalogue.folder(RULESET) / "demo.yaml")
    assert [failure for seed in range(12) for failure in demo.play(str(seed)).failures] == []


def test_a_draft_has_its_rules_page_once_it_has_sound_rules():
    of_draft = RULESET.own_rules.of_draft
    text = PlainText().render(
        of_draft({"rules": "open-league", "campaign": {"win": "5", "draw": ""}}).report()
    )
    assert "add 5 (Points for a win)" in text and "add 1 (Points for a draw)" in text
    assert (
        of_draft({}) is None and of_draft({"rules": {"phases": [{"name": "A", "when": "nonsense"}]}}) is None
    )
