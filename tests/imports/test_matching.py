"""Which unit of a newer list keeps which record, and how the pages show and change that."""

import re
from html import unescape
from pathlib import Path

import pytest

from tests.club import client_of, form_for, game_of, stored_game
from tests.imports.test_newer_lists import city, epic, experience, units_of
from tests.play import give, open_game, refused
from vexil.formats.reading.gamefile import GameFile

TWINS = [{"name": "Squad", "lost": True, "experience": 9}, {"name": "Squad 2", "experience": 2}]
FORMATIONS = [
    {"name": "Foot", "points": 300, "units": 10, "units_left": 0},
    {"name": "Foot 2", "points": 300, "units": 10, "units_left": 7},
    {"name": "Guns", "points": 250, "units": 3},
]


def test_a_new_unit_with_a_lost_ones_name_is_new():
    game = GameFile.read(Path(__file__).parents[1] / "faults/new-unit-old-name.yaml").play().game
    lost = {name: unit["lost"] for name, unit in game.view()["armies"]["Guard"]["units"].items()}
    assert lost == {"Carrier": True, "Carrier 2": False, "Scouts": False}


@pytest.mark.parametrize(
    ("listed", "serving"),
    [
        ([{"name": "Squad"}], {"Squad 2": 2}),
        ([{"name": "Squad"}, {"name": "Squad 2"}], {"Squad 3": 0, "Squad 2": 2}),
        ([{"name": "Squad", "new": True}], {"Squad 3": 0}),
        ([{"name": "Hawks", "was": "squad 2"}], {"Hawks": 2}),
    ],
)
def test_a_surviving_twin_keeps_its_own_record(listed, serving):
    game = open_game("city-campaign", city(*TWINS))
    give(game, "ana", "roster", army="Watch", units=listed)
    assert experience(game) == serving and units_of(game)["Squad"]["lost"]


def test_a_record_goes_to_one_unit_and_must_exist():
    game = open_game("city-campaign", city(*TWINS))
    both = [{"name": name, "was": "Squad 2"} for name in "AB"]
    assert refused(game, "ana", "roster", army="Watch", units=both).place == ("units", 1)
    assert refused(game, "ana", "roster", army="Watch", units=[{"name": "A", "was": "Z"}]).rule == "unknown"


def strengths(game):
    return {name: each["units"] for name, each in game.view()["armies"]["First"]["formations"].items()}


def test_a_destroyed_formation_gives_its_losses_to_no_other():
    game = open_game("epic-campaign", epic(FORMATIONS))
    give(game, "referee", "roster", army="First", formations=[{"name": "Foot", "points": 300, "units": 10}])
    assert strengths(game) == {"Foot 2": 7}


def test_a_mark_is_inherited_by_a_files_row_and_can_be_taken_off_in_the_form():
    game = open_game("epic-campaign", epic([FORMATIONS[2] | {"supreme_commander": True}]))
    for said, marked in (({}, True), ({"was": "Guns"}, False)):
        give(game, "referee", "roster", army="First", formations=[FORMATIONS[2] | said])
        assert game.scene(None).state.armies["First"].formations["Guns"].profile.supreme_commander == marked


def filled_in(response):
    """What a browser would post from the page's list form, untouched."""
    form = next(each for each in response.text.split("<form")[1:] if 'data-do="roster"' in each)
    typed = re.findall(r'<input name="([^"]+)" value="([^"]*)"', form)
    chosen = re.findall(
        r'<select name="([^"]+)">(?:(?!</select>).)*?value="([^"]*)" selected', form, re.DOTALL
    )
    return form_for(response, "roster") | {name: unescape(value) for name, value in typed + chosen}


@pytest.mark.django_db
def test_the_referees_form_opens_with_the_list_and_says_what_would_be_disbanded():
    row, client = stored_game(epic(FORMATIONS), "epic-campaign"), client_of("marshal")
    path = f"/games/{row.pk}/sheets/list?about=First"
    for page in ("", "/sheets/list?about=Gone"):
        assert path in client.get(f"/games/{row.pk}{page}").text
    form = filled_in(client.get(path))
    assert "would be disbanded: Guns" in client.post(path, form | {"edit": "drop f.formations.2"}).text
    assert client.post(path, form).status_code == 303
    assert strengths(game_of(row)) == {"Foot": 0, "Foot 2": 7, "Guns": 3}


@pytest.mark.django_db
def test_the_preview_shows_the_matching_and_takes_a_change_to_it():
    row, client = (
        stored_game(city(*TWINS, {"name": "Cook", "experience": 1}), "city-campaign"),
        client_of("ana"),
    )
    path = f"/games/{row.pk}/sheets/units"
    paste = {"paste.f.units": "name,points\nSquad,50\nChef,10", "edit": "read f.units"}
    preview = client.post(path, filled_in(client.get(path)) | paste)
    form = filled_in(preview)
    assert form["was.f.units.0"] == "Squad 2" and "Would be withdrawn: Cook" in preview.text

    twice = client.post(path, form | {"was.f.units.1": "Squad 2"})
    assert "Only one unit can keep the record of Squad 2" in twice.text and "was.f.units.1" in twice.text
    assert client.post(path, form | {"was.f.units.1": "Cook"}).status_code == 303
    assert experience(game_of(row)) == {"Squad 2": 2, "Chef": 1}


@pytest.mark.django_db
def test_the_referee_reads_what_the_list_has_done():
    row, client = stored_game(epic(FORMATIONS), "epic-campaign"), client_of("marshal")
    path = f"/games/{row.pk}/sheets/list?about=First"
    page = client.post(path, filled_in(client.get(path)), follow=True).text
    assert "<td>Guns</td>" in page and "Change the list again" in page
