"""A battle in which every missile lists every enemy, through the API and on a seat's page."""

import html
import re

import pytest

from tests.club import api_of, client_of, form_for, game_of, ship, stored_game
from vexil.web.api import prompts
from vexil.web.play import offers

pytestmark = pytest.mark.django_db


@pytest.fixture
def row():
    missiles = [{"category": "missile", "count": 10, "force": 1}]
    ships = [ship(f"{who}{n}", who, who, weapons=missiles) for who in ("ana", "bob") for n in range(12)]
    return stored_game({"location": "Gate", "ships": ships}, reinforcement_minutes=0)


def expanded(value, lists):
    if isinstance(value, list):
        return [expanded(each, lists) for each in value]
    if isinstance(value, dict):
        return {key: lists[each] if key == "picks" else expanded(each, lists) for key, each in value.items()}
    return value


def test_compact_prompts_say_the_same_with_each_list_once(row):
    full, compact = (
        api_of("ana").get(f"/api/v1/games/{row.pk}{flag}").json() for flag in ("", "?compact=true")
    )
    assert expanded(compact["prompts"][:12], compact["pick_lists"]) == full["prompts"][:12]
    assert [len(each) for each in compact["pick_lists"] if each[0]["value"] == "bob0"] == [13, 12]


def test_full_prompts_past_their_size_are_refused_with_the_flags_name(row, monkeypatch):
    monkeypatch.setattr(prompts, "MOST_PICKS", 1000)
    reply = api_of("ana").get(f"/api/v1/games/{row.pk}")
    assert reply.status_code == 422 and "compact=true" in reply.json()["refused"]["message"]
    assert api_of("ana").get(f"/api/v1/games/{row.pk}?compact=true").status_code == 200


def test_a_page_links_to_the_long_forms_that_it_has_no_room_for(row, monkeypatch):
    ana = client_of("ana")
    assert ana.get(f"/games/{row.pk}").text.count('data-do="fire"') == 12
    monkeypatch.setattr(offers, "_PICKS_OF_A_PAGE", 50)
    page = ana.get(f"/games/{row.pk}").text
    links = re.findall(r'id="elsewhere-[^"]+" href="([^"#]+)', page)
    assert (page.count('data-do="fire"'), len(links)) == (1, 11) and 'data-do="concede"' in page
    form = form_for(ana.get(html.unescape(links[-1])), "fire")
    assert ana.post(f"/games/{row.pk}", form | {"f.missiles.0": "bob3"}).status_code == 303
    assert list(game_of(row).scene(None).state.ordered) == ["ana11"]
