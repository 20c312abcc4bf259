"""What a page calls a thing can be typed in place of its id."""

import pytest
from django.test import RequestFactory

from tests.club import client_of, game_of, stored_game
from tests.web.markup import Page
from vexil import catalogue
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel.inputs.model_fields import asks_of
from vexil.web.forms.form import Form

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "Cadian 90th", "cadian-90th"),
        ("en", "sisters of battle", "sisters"),
        ("fr", "Garde impériale", "imperial-guard"),
        ("fr", "Soeurs de bataille", "sisters"),
        ("fr", "garde imperiale", "imperial-guard"),
        ("en", "dark-eldar", "dark-eldar"),
        ("en", "Orks", "Orks"),
    ],
)
def test_a_faction_is_known_by_its_name(language, typed, meant):
    city = catalogue.ruleset("city-campaign")
    armies = next(ask for ask in asks_of(city.setup) if ask.name == "armies")
    form = Form([ask for ask in armies.row.asks if ask.name == "faction"], city)
    form.read(RequestFactory().post("/", {"f.faction": typed}, headers={"Accept-Language": language}))
    assert form.values == {"faction": meant}


@pytest.mark.parametrize(
    ("ruleset", "path", "typed", "meant"),
    [
        ("mass-combat", "units.Tower Guard.state", "En déroute", "routed"),
        ("mass-combat", "units.Tower Guard.state", "routed", "routed"),
        ("mass-combat", "units.Tower Guard.men", "12", 12),
        ("city-campaign", "shaken", "oui", True),
        ("city-campaign", "sectors.customs.pins", "Cadian 90th, Ash Cult", ["Cadian 90th", "Ash Cult"]),
    ],
)
def test_a_correction_is_shown_and_typed_in_the_referees_words(ruleset, path, typed, meant):
    rules = catalogue.ruleset(ruleset)
    row = stored_game(GameFile.read(catalogue.folder(rules) / "demo.yaml").setup, ruleset)
    client, address = client_of("marshal"), f"/games/{row.pk}?as=referee"
    french = {"Accept-Language": "fr"}
    page = Page(client.get(address, headers=french).text)
    assert "vous pouvez saisir" in page.text
    assert "actuellement steady" not in page.text
    assert "actuellement False" not in page.text
    answers = {"f.path": path, "f.value": typed, "f.reason": "A slip"}
    assert (
        client.post(address, page.form(data_do="correct").data | answers, headers=french).status_code == 303
    )
    assert (
        next(each.value for each in rules.corrections(game_of(row).scene("referee")) if each.path == path)
        == meant
    )


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("river-salvage?preset=table", "Blu"),
        ("epic-campaign?preset=siege", "Giocatore 1"),
        ("mass-combat?preset=aldermere", "Guardia della Torre"),
    ],
)
def test_a_presets_names_are_in_the_readers_language(address, name):
    page = client_of("marshal").get(f"/new/{address}", headers={"Accept-Language": "it"})
    assert [name] in Page(page.text).form(id="setup").data.values()
