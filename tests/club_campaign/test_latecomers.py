"""A fleet season and an umpired march under way, through their pages: latecomers, letters and second taps."""

import pytest

from tests.club import client_of, game_of, order, stored_game
from tests.web.markup import Page
from tests.web.test_sign_ups import link_of, referee
from vexil.club.games import sign_ups

from .test_pages import Visit
from .test_secret_pages import all_pages

pytestmark = pytest.mark.django_db

FORCES = [{"name": "Red", "player": "ana"}, {"name": "Blue", "player": "bob"}]


def in_its_second_round(template, referee="marshal", **setup):
    row = stored_game({"rules": template, "forces": FORCES, **setup}, "club-campaign", referee=referee)
    for each in FORCES:
        order(row, each["player"], "done", force=each["name"])
    assert game_of(row).position.state.round == 2
    return row


def arrive(row):
    zoe = client_of("zoe")
    assert "Send it to the referee" in zoe.post(link_of(row), follow=True).text
    assert zoe.post(f"/games/{row.pk}/sign-up", {"f.entry.name": "Green"}).status_code == 303
    referee(row, "approve", seat=sign_ups.version_of(row.applicants.get()))
    return game_of(row).position.state


def form_with(visit, field):
    return next(each for each in visit.page.forms if field in each.data)


def test_a_late_fleet_gets_credits_and_a_starbase_that_builds_and_pays():
    state = arrive(row := in_its_second_round("fleet-season", campaign={"pirates": 0}))
    (home,) = (state.places[name] for name in state.forces["Green"].places)
    assert (home.kind, home.values["income"], state.tasks) == ("Starbase", 200, [])
    zoe = Visit(row, "zoe")
    zoe.client.post(zoe.address, form_with(zoe, "f.with.called").data | {"f.with.model": "Corvette"})
    green = game_of(row).view()["forces"]["Green"]
    assert (green["credits"], green["units"]["Corvette"]["place"]) == (1600, home.name)


def test_the_referee_is_asked_to_house_a_late_fleet_on_a_full_map():
    places = [{"name": "West", "owner": "Red"}, {"name": "East", "owner": "Blue", "borders": ["West"]}]
    arrive(row := in_its_second_round("fleet-season", places=places, campaign={"pirates": 0}))
    assert "No location is free for Green." in Visit(row, "marshal").text


def test_a_late_army_is_supplied_sees_round_its_home_and_learns_nothing_hidden():
    row = in_its_second_round("umpired-march")
    order(row, "ana", "rename", force="Red", unit="First corps", name="Old guard")
    state = arrive(row)
    (home,) = (state.places[name] for name in state.forces["Green"].places)
    corps = [state.units[id] for id in state.forces["Green"].units]
    assert {(each.place, each.values["supply"]) for each in corps} == {(home.name, 4)}
    seen = game_of(row).seen_by("zoe").scene.state.lookouts["zoe"].places
    around = {name for name in home.borders if state.places[name].kind != "Forest"}
    assert (home.kind, set(seen)) == ("Fortress", {home.name, *around})
    assert "Old guard" not in all_pages(row, "zoe")
    assert game_of(row).seen_by("ana").scene.state.forces["Green"].units == []


def test_a_letter_of_several_lines_that_is_sent_twice_reaches_the_umpire_once():
    ana = Visit(row := in_its_second_round("umpired-march"), "ana")
    assert '<textarea name="f.with.letter"' in ana.html
    letter = form_with(ana, "f.with.letter").data | {"f.with.letter": "Burn the bridge.\r\nThen wait."}
    done = ana.page.form(data_do="done").data
    for sent in (letter, letter, done, done):
        assert ana.client.post(ana.address, sent).status_code < 500
    order(row, "bob", "done", force="Blue")
    (task,) = game_of(row).position.state.tasks
    assert task.text == "Answer Red, who writes: Burn the bridge.\nThen wait."
    umpire = Visit(row, "marshal")
    assert '<textarea name="f.with.letter"' in umpire.html
    answer = form_with(umpire, "f.with.letter").data | {"f.with.reader": "Red", "f.with.letter": "It burns."}
    for _tap in range(2):
        umpire.client.post(umpire.address, answer)
    report = Page(Visit(row, "ana").html.split('id="private-report"')[1].split("</section>")[0]).text
    assert report.count("It burns.") == 1


def test_a_referee_who_plays_cannot_read_a_letter_but_can_let_the_march_go_on():
    row = in_its_second_round("umpired-march", referee="bob")
    order(row, "ana", "act", force="Red", action="write", **{"with": {"letter": "Burn the bridge."}})
    for each in FORCES:
        order(row, each["player"], "done", force=each["name"])
    bob = Visit(row, "bob").open(f"/games/{row.pk}?as=referee")
    assert "Burn the bridge" not in bob.text and "A secret task" in bob.text
    bob.send("close_task", {})
    assert game_of(row).position.state.round == 3
