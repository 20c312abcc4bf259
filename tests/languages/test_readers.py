"""How a reader's language is chosen, and what they get in it."""

from dataclasses import replace

import pytest
from django.test import Client
from typer.testing import CliRunner

from tests.club import client_of, game_of, member, order, stored_game
from vexil import catalogue
from vexil.cli import app
from vexil.club.games import demos
from vexil.formats.language import Reader
from vexil.formats.writing.render import PlainText
from vexil.kernel import REFEREE, _
from vexil.kernel.seeing.story import story

pytestmark = pytest.mark.django_db


def language_of(client):
    return client.get("/sign-in").text.split('<html lang="')[1][:2]


def told(row, language):
    words = PlainText(Reader(language, ruleset=row.ruleset))
    text = "\n".join(words.render(passage.blocks) for passage in story(game_of(row)))
    return text.replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(("asked", "got"), [("fr-CA,en;q=0.5", "fr"), ("de,it;q=0.8", "it"), ("de", "en")])
def test_the_browser_chooses_at_first(asked, got):
    assert language_of(Client(headers={"Accept-Language": asked})) == got


def test_a_visitor_picks_his_language_and_stays_on_his_page():
    visitor = Client(headers={"Accept-Language": "it"})
    answer = visitor.post("/language", {"language": "fr", "next": "/verify?a=1"})
    assert answer["Location"] == "/verify?a=1"
    assert language_of(visitor) == "fr"


def test_a_members_choice_follows_him_to_another_device():
    client_of("ana").post("/language", {"language": "it"})
    assert member("ana").language == "it"
    assert language_of(client_of("ana")) == "it"


@pytest.mark.parametrize("after", ["https://example.org/", "//example.org", "/a\nb", ""])
def test_an_unknown_language_or_page_leads_home(after):
    visitor = Client()
    assert visitor.post("/language", {"language": "xx", "next": after})["Location"] == "/"
    assert language_of(visitor) == "en"


def test_a_correction_is_told_in_words_even_once_the_game_is_over():
    row = stored_game()
    order(row, REFEREE, "correct", path="ships.Lance.hull", value=7, reason="Erreur")
    wanted = "Le MJ corrige « Lance : PDS », qui passe de 50 à 7 : Erreur"
    assert wanted in told(row, "fr")
    order(row, "bob", "concede")
    assert game_of(row).status().over
    assert wanted in told(row, "fr")


def test_a_changed_option_is_told_in_words():
    row = stored_game()
    order(row, REFEREE, "set_options", options={"hand_dice": True, "round_hours": 1.5, "to_hit": {3: {4: 6}}})
    text = told(row, "fr")
    assert "passe de non à oui." in text
    assert "passe de 24 à 1,5." in text
    assert "passe de — à (3 : (4 : 6))." in text


def test_the_rule_page_names_the_parts_of_a_table():
    page = Client(headers={"Accept-Language": "fr"}).get("/rules/mass-combat").text
    assert "<td>milice</td>" in page.lower()
    assert "militia" not in page.lower()


def test_a_page_about_no_game_names_each_rule_set_from_its_own_catalogue():
    client_of("ana").post("/language", {"language": "fr"})
    assert "Combat de masse" in client_of("ana").get("/library").text


def test_a_demo_has_its_title_in_the_readers_language():
    row = demos.restart(catalogue.ruleset("epic-campaign"))
    assert str(row.shown_title) == row.title
    assert PlainText(Reader("fr")).inline(row.shown_title) == "La guerre pour Harrow"


def test_the_environment_gives_every_command_its_language(tmp_path):
    french = CliRunner(env={"VEXIL_LANG": "fr"})
    assert "Batailles de flottes" in french.invoke(app, ["rules"]).output
    assert "Fleet battles" in french.invoke(app, ["rules", "--lang", "en"]).output
    assert "aucun club" in french.invoke(app, ["reset-password", "ana", "--data", str(tmp_path)]).output


def test_a_rule_set_borrows_no_words_of_another_but_menus_name_each_in_its_own():
    space = catalogue.ruleset("space-combat")
    stranger = Reader("fr", ruleset=replace(space, package="tests.languages"))
    assert Reader("fr", ruleset=space).pattern(_("light")) != "light"
    assert stranger.pattern(_("light")) == "light"
    assert stranger.pattern(space.name) == Reader("fr", ruleset=space).pattern(space.name) != str(space.name)
    assert stranger.pattern(_(str(space.name))) == str(space.name)


def test_a_language_picked_before_signing_in_is_kept_and_can_be_changed_back():
    browser = Client(headers={"Accept-Language": "it"})
    browser.post("/language", {"language": "fr"})
    browser.force_login(member("ana"))
    assert 'value="fr" lang="fr" selected' in browser.get("/account").text
    browser.post("/account", {"do": "preferences", "language": "", "time_zone": ""})
    assert '<html lang="it">' in browser.get("/").text
