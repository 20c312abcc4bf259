"""What the home page says of each rule set, and the words that every rule set's pages share."""

import re
from xml.etree import ElementTree

import pytest

from tests.club import client_of, game_of, order, stored_game
from tests.web.markup import Page
from vexil import catalogue
from vexil.club.games import demos
from vexil.formats.language import Reader
from vexil.formats.writing.render import PlainText
from vexil.formats.writing.rulebook import rulebook
from vexil.web.static_files import static_url

pytestmark = pytest.mark.django_db
each_ruleset = pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda each: each.id)
GAMES = ["Epic Armageddon", "Warhammer 40,000 city fights", "Alkemy", "on a forum", "role-playing game's"]


def has_odds_tab(row, seat="ana", query=""):
    links = Page(client_of(seat).get(f"/games/{row.pk}{query}").text).links
    return any(link.startswith(f"/games/{row.pk}/odds") for link in links)


@pytest.mark.parametrize(("name", "with_demos"), [("ana", False), (None, False), (None, True)])
def test_the_home_page_names_each_rule_sets_game_and_shows_its_picture(name, with_demos):
    if with_demos:
        demos.install()
    client = client_of(name)
    page = Page(client.get("/new" if name else "/").text)
    assert [game for game in GAMES if game not in page.text] == []
    pictures = [tag["src"] for _name, tag in page.tags if tag.get("class") == "illustration"]
    # A rule set may have a second demo.
    assert list(dict.fromkeys(pictures)) == [
        static_url(f"{each.id}/cover.svg") for each in catalogue.rulesets()
    ]
    for picture in pictures:
        assert ElementTree.fromstring(b"".join(client.get(picture))).get("viewBox") == "0 0 360 120"


@pytest.mark.parametrize(
    "ruleset", [each for each in catalogue.rulesets() if each.source], ids=lambda each: each.id
)
def test_our_defaults_are_not_called_house_rules_and_the_source_is_explained(ruleset):
    client = client_of("ana")
    rules, form = Page(client.get(f"/rules/{ruleset.id}").text), Page(client.get(f"/new/{ruleset.id}").text)
    for text in (rules.text, PlainText(Reader(ruleset=ruleset)).render(rulebook(ruleset))):
        text = " ".join(text.split())
        assert text.count("Vexil's default") > 1 and str(ruleset.source) in text
        assert not re.search(r"\bhouse\b", text, re.IGNORECASE)
    assert "#source" in rules.links and any(tag.get("id") == "source" for _name, tag in rules.tags)
    assert f"/rules/{ruleset.id}#source" in form.links


@each_ruleset
def test_a_game_in_play_has_an_odds_tab_unless_it_has_no_odds(ruleset):
    assert has_odds_tab(demos.restart(ruleset)) == (ruleset.id != "epic-campaign")


def test_the_odds_tab_goes_with_the_last_odds():
    battle = stored_game()
    order(battle, "bob", "concede")
    assert (has_odds_tab(battle), has_odds_tab(battle, query="?at=1")) == (False, True)

    city = catalogue.ruleset("city-campaign")
    scene = game_of(demos.restart(city)).scene(None)
    scene.state.detonated = True
    assert not city.has_odds(scene)


def test_the_receipt_is_short_until_it_is_opened():
    row = stored_game()
    receipt = game_of(row).tally.receipt
    html = client_of("ana").get(f"/games/{row.pk}").text
    summary, rest = re.search(
        r'<details id="receipt">(.*?)</summary>(.*?)</details>', html, re.DOTALL
    ).groups()
    assert receipt[:12] in summary and receipt not in summary and receipt in rest
