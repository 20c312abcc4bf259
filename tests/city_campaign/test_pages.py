"""The board, its sheets and its pictures, as the server sends them."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.city_campaign.positions import army
from tests.club import client_of, form_for, game_of, member, order, stored_game
from tests.play import ODD_NAMES
from tests.web.markup import Page
from vexil.club.models import StoredGame
from vexil.kernel.recording.log import fetch

pytestmark = pytest.mark.django_db
SHEETS = ["", "/sheets/standings", "/sheets/units", "/sheets/battle?about=1"]


def village(names):
    """Without shapes, so it is laid out by Vexil."""
    sectors = [
        {"id": name, "borders": names[n - 1 : n], "grants": [{"effect": "<i>"}]}
        for n, name in enumerate(names)
    ]
    return {"name": "<i>&", "sectors": sectors, "effects": {"<i>": {"text": "<i>", "plot": True}}}


def test_f8_odd_names_stay_text_in_pages_and_pictures():
    armies = [
        army("Orks", player="ana", faction=name) | {"name": name, "holds": [name]} for name in ODD_NAMES
    ]
    row = stored_game({"map": village(ODD_NAMES), "armies": armies}, "city-campaign")
    first, second = ODD_NAMES[:2]
    order(row, "ana", "advance", army=first, sector=second)
    order(row, "ana", "deploy", army=first, sector=second, unit="<i>")
    order(row, "ana", "plot", army=first, sector=second, effect="<i>", note="<i>")
    order(row, "ana", "recount", battle=1, text="<i>")
    for name in ("ana", "marshal"):
        for sheet in SHEETS:
            page = client_of(name).get(f"/games/{row.pk}{sheet}").text
            assert "<i>" not in page and "&lt;i&gt;" in page
    words = " ".join(
        ElementTree.fromstring(client_of("ana").get(f"/games/{row.pk}/map.svg").content).itertext()
    )
    assert all(f"{name}: " in words for name in ODD_NAMES)


@pytest.fixture
def row():
    armies = [army("Cult", "belfry", player="ana"), army("Guard", "market", player="bob")]
    row = stored_game({"map": "pont-cendre", "armies": armies}, "city-campaign", public=True)
    order(row, "ana", "advance", army="Cult", sector="market")
    return row


def test_f3_no_page_shows_a_sealed_note_to_anybody_else(row):
    order(row, "ana", "plot", army="Cult", sector="market", effect="spotters", note="zqmarker")
    assert "zqmarker" in client_of("ana").get(f"/games/{row.pk}{SHEETS[-1]}").text
    order(row, "bob", "pass", army="Guard")
    paths = [*SHEETS, "?at=3", "/sheets/battle?about=1&at=3", "/map.svg", "/log.jsonl", "/posts/4.bbcode"]
    visits = [(name, path) for name in ("bob", "marshal", None) for path in paths]
    for name, path in [*visits, ("marshal", "?as=ana"), ("marshal", "/sheets/battle?about=1&as=ana")]:
        response = client_of(name).get(f"/games/{row.pk}{path}")
        assert response.status_code == 200 and "zqmarker" not in response.text


def test_the_map_downloads_as_it_is_and_as_it_was(row):
    client = client_of(None)
    now, then = (client.get(f"/games/{row.pk}/map.svg{query}").text for query in ("", "?at=1"))
    assert "Guard: 0 victory points" in now and "Guard: 3 victory points" in then
    picture = Image.open(io.BytesIO(client.get(f"/games/{row.pk}/map.png").content)).convert("RGB")
    assert max(picture.size) == 2200
    # The legend's heading is the only ink in this strip, so the shipped font was found.
    strip = picture.crop((0, int(picture.height * 0.74), picture.width // 3, int(picture.height * 0.79)))
    assert strip.convert("L").getextrema()[0] < 60


def test_a_players_battle_and_a_referees_dispute_come_before_the_map(row):
    def above_the_map(name):
        return client_of(name).get(f"/games/{row.pk}").text.split('id="board"')[1].split('id="map"')[0]

    assert "Your battle: Halles" in above_the_map("ana") and "Halles" not in above_the_map("marshal")
    order(row, "ana", "report", sector="market", winner="Cult")
    assert "Confirm" in above_the_map("bob") and "Won by Guard" in above_the_map("bob")
    order(row, "bob", "report", sector="market", winner="Guard")
    assert "Settle the battle" in above_the_map("marshal")


def test_the_arsenal_is_blown_up_from_its_card():
    armies = [army("Cult", "powder-mill", player="ana")]
    row = stored_game({"map": "pont-cendre", "armies": armies}, "city-campaign")
    cards = client_of("ana").get(f"/games/{row.pk}").text.split('<article class="card stack sector"')[1:]
    [card] = [card for card in cards if 'data-do="detonate"' in card]
    assert "<h2>Poudrerie</h2>" in card


def test_what_is_not_there_is_not_found(row):
    duel = stored_game()
    paths = [
        f"{row.pk}/map.gif",
        f"{duel.pk}/map.svg",
        f"{row.pk}/sheets/battle?about=2",
        f"{row.pk}/sheets/battle?about=x",
    ]
    assert [client_of("ana").get(f"/games/{path}").status_code for path in paths] == [404] * 4


def test_a_private_games_map_is_not_for_strangers():
    row = stored_game({"armies": [army("Orks", "", player="ana")]}, "city-campaign")
    assert client_of("eve").get(f"/games/{row.pk}/map.svg").status_code in (403, 404)


def test_the_setup_form_takes_a_city_of_ones_own_and_says_what_is_wrong_with_it():
    member("marshal")
    form = {"f.title": "Ours", "f.setup.armies": "1", "f.setup.map": "name: V\nsectors: [{id: a}, {id: b}]"}
    form |= {f"f.setup.armies.0.{key}": value for key, value in army("Orks").items()}
    assert "No chain of borders leads to “b”" in client_of("marshal").post("/new/city-campaign", form).text
    form |= {
        "f.setup.map": "name: V\nsectors: [{id: a}, {id: b, borders: [a]}]",
        "f.setup.armies.0.holds": "b",
    }
    assert client_of("marshal").post("/new/city-campaign", form).status_code == 303
    assert '"holds": ["b"]' in StoredGame.objects.get().draft


def test_the_setup_form_tells_each_side_and_takes_the_scenario_in_the_readers_language():
    member("marshal")
    form = {"f.title": "Ours", "f.setup.armies": "2"}
    for n, entrant in enumerate([army("Cult", faction="Renégats"), army("Nuns", faction="Seurs")]):
        form |= {f"f.setup.armies.{n}.{key}": value for key, value in entrant.items()}
    battle = {
        "sector": "palace",
        "attackers": "1",
        "attackers.0": "Cult",
        "points": "2000",
        "scenario": "Assaut final",
    }
    form |= {"f.setup.under_way.battles": "1"}
    form |= {f"f.setup.under_way.battles.0.{key}": value for key, value in battle.items()}
    client, french = client_of("marshal"), {"Accept-Language": "fr"}
    page = client.post("/new/city-campaign", form | {"edit": "refresh"}, headers=french).text
    assert "Cult est du camp renégat, Nuns est d’un camp à part" in page
    assert client.post("/new/city-campaign", form, headers=french).status_code == 303


def test_the_setup_form_sorts_sectors_whatever_their_accents():
    member("marshal")
    form = {"edit": "refresh", "f.setup.map": "pont-cendre"}
    page = client_of("marshal").post("/new/city-campaign", form).text
    assert page.index("Citadelle") < page.index("Écluses") < page.index("Esplanade")


def test_the_setup_form_keeps_a_sector_that_a_game_file_gave_by_name():
    file = io.BytesIO(
        b"ruleset: city-campaign\nsetup: {armies: [{name: A, player: a, faction: b, holds: [Douane]}]}"
    )
    page = client_of("marshal").post("/new/city-campaign", {"edit": "file", "file": file}).text
    assert 'value="Douane" checked' in page


def test_the_referee_adds_and_retires_an_army_from_the_board(row):
    client, path = client_of("marshal"), f"/games/{row.pk}"
    late = {
        "f.army.name": "Orks",
        "f.army.player": "cleo",
        "f.army.faction": "orks",
        "f.army.holds": "orchards",
    }
    assert client.post(path, form_for(client.get(path), "enlist") | late).status_code == 303
    gone = {"f.army": "Guard", "f.reason": "Moved away"}
    assert client.post(path, form_for(client.get(path), "retire") | gone).status_code == 303
    assert game_of(row).view()["turn"] == "Orks"
    assert "Tap a lit sector" in client.get(f"{path}?as=cleo").text
    assert "retired" in client.get(f"{path}/sheets/standings").text


def test_a_players_button_reports_a_draw(row):
    ana, address = client_of("ana"), f"/games/{row.pk}/sheets/battle?about=1"
    buttons = [
        form for form in Page(ana.get(address).text).forms if form.attributes.get("data-do") == "report"
    ]
    (draw,) = [form.data for form in buttons if form.data["f.winner"][0] not in ("Cult", "Guard")]
    assert ana.post(address, draw).status_code == 303
    game = game_of(row)
    entry = fetch(game.log, game.tally.head).read()
    assert (entry.do, entry.fields["winner"]) == ("report", None)
