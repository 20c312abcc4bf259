"""Every option in a form, presets, and changes in mid-game."""

from dataclasses import replace
from html import escape

import pytest

from tests.club import client_of, form_for, game_of, member, stored_game
from vexil import catalogue
from vexil.kernel.inputs.options import describe

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
def test_every_option_has_a_field_a_mark_a_default_and_a_place_in_the_rules(ruleset):
    client, infos = client_of("marshal"), describe(ruleset.options)
    form, rules = client.get(f"/new/{ruleset.id}").text, client.get(f"/rules/{ruleset.id}").text
    for info in infos:
        assert f'name="f.options.{info.name}' in form
        assert f"<strong>{escape(str(info.title))}</strong>" in rules
    assert form.count('<span class="mark ') >= form.count("Default: ") == len(infos)


def test_a_preset_is_saved_by_name_and_loaded_into_another_game():
    client = client_of("marshal")
    typed = {"f.options.round_hours": "1,5", "f.options.hand_dice": "true", "keep.f.options": "Blitz"}
    assert "“Blitz” is saved" in client.post("/new/space-combat", typed | {"edit": "keep f.options"}).text
    shelf = client.get("/kept/space-combat/house-rules").text
    assert "Blitz" in shelf and "Changes: Dice by hand, Hours a round." in shelf
    load = {"edit": "load f.options", "load.f.options": member("marshal").kept.get().pk}
    assert 'name="f.options.round_hours" value="1.5"' in client.post("/new/space-combat", load).text
    assert 'name="f.options.round_hours" value="24"' in client_of("ana").post("/new/space-combat", load).text


def test_a_bad_preset_is_refused_at_its_field():
    typed = {"f.options.max_rounds": "0", "keep.f.options": "Blitz", "edit": "keep f.options"}
    page = client_of("marshal").post("/new/space-combat", typed).text
    assert '<small class="fault">It must be 1 or more' in page
    assert not member("marshal").kept.exists()


def test_a_change_in_mid_game_is_told_to_all_and_shows_on_the_games_rules_page():
    row, referee = stored_game(reinforcement_minutes=5, bounty_percent=10), client_of("marshal")
    address = f"/games/{row.pk}"
    referee.post(address, form_for(referee.get(address), "set_options") | {"f.options.round_hours": "48"})
    options = game_of(row).position.options
    assert (options.round_hours, options.bounty_percent, options.reinforcement_minutes) == (48, 25, 5)
    assert "The option “Hours a round” changes from 24" in client_of("ana").get(address).text
    rules = client_of("ana").get(f"{address}/rules").text
    assert rules.count("changed in this game") == rules.count('href="#option-') == 2
    assert "Default: 24" in " ".join(rules.split())


def test_the_rules_page_prints_a_table_as_a_table():
    assert "<td>31…65</td>" in client_of(None).get("/rules/mass-combat").text


def test_an_option_that_names_no_rule_is_on_the_rules_page_all_the_same(monkeypatch):
    ruleless = replace(catalogue.ruleset("space-combat"), rules=[])
    monkeypatch.setattr(catalogue, "ruleset", lambda _name: ruleless)
    assert client_of(None).get("/rules/space-combat").text.count("<strong>Hours a round</strong>") == 1
