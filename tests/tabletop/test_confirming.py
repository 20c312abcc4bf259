"""A disputed result says so to every seat, in both campaigns."""

import pytest

from tests.city_campaign.positions import army
from tests.club import client_of, form_for, game_of, order, stored_game
from tests.imports.test_newer_lists import epic
from tests.play import give, open_game, told

pytestmark = pytest.mark.django_db


@pytest.fixture
def row():
    armies = [army("Cult", "belfry", player="ana"), army("Guard", "market", player="bob")]
    row = stored_game({"map": "pont-cendre", "armies": armies}, "city-campaign", public=True)
    order(row, "ana", "advance", army="Cult", sector="market")
    return row


def test_each_seat_reads_what_comes_next_in_a_dispute(row):
    order(row, "ana", "report", sector="market", winner="Cult")
    order(row, "bob", "report", sector="market", winner="Guard")
    steps = {
        "ana": "unless you confirm this one after all",
        "bob": "Your result is disputed",
        "marshal": "Send the right one to settle it",
        None: "unless it is confirmed by ana",
    }
    for name, step in steps.items():
        page = client_of(name).get(f"/games/{row.pk}/sheets/battle?about=1").text
        assert step in page and "It counts once" not in page


def test_a_players_button_reports_a_draw(row):
    client, path = client_of("ana"), f"/games/{row.pk}"
    page = client.get(path)
    page.text = next(f"<form{each}" for each in page.text.split("<form") if ">A draw</button>" in each)
    assert client.post(path, form_for(page, "report")).status_code == 303
    order(row, "bob", "confirm", sector="market")
    assert game_of(row).view()["sectors"]["market"]["pins"] == ["Guard"]


def test_an_epic_dispute_calls_the_referee_until_the_players_agree():
    game = open_game("epic-campaign", epic([{"name": "Foot", "points": 300, "units": 10}]))
    give(game, "ana", "invade", armies=["First"], territory="East")
    for do in ("start_battle", "end_turn", "end_turn"):
        give(game, "referee", do, territory="East")
    give(game, "ana", "end_turn", territory="East", score={"Red": 2, "Blue": 0})
    assert not game.awaits("referee")
    give(game, "bob", "end_turn", territory="East", score={"Red": 1, "Blue": 0})
    assert game.awaits("referee") and "This result is disputed" in told(game)
    give(game, "ana", "end_turn", territory="East", score={"Red": 1, "Blue": 0})
    assert not game.awaits("referee")
