from threading import Event

import pytest
from django.test import Client

from tests.club import api_of, client_of, member
from tests.odds.test_space_combat import gun, ship
from vexil import catalogue
from vexil.club.games import computer, demos, drafts, forecasts, orders, permissions, seating
from vexil.club.games.storage import load
from vexil.club.heavy import odds as heavy_odds
from vexil.kernel import Forecast, Odds, Refusal, _

pytestmark = pytest.mark.django_db(transaction=True)


class Person:
    def __init__(self, name):
        self.member, self.browser, self.api = member(name), client_of(name), api_of(name)

    def ask(self, game, **body):
        while True:
            reply = self.api.post(f"/api/v1/games/{game}/odds", body, content_type="application/json")
            if reply.status_code != 202:
                return reply

    def give(self, game, seat, do, **fields):
        return orders.give(permissions.game_access(game, self.member), orders.OrderRequest(seat, do, fields))

    def game(self, game):
        return load(permissions.game_access(game, self.member).row)


@pytest.fixture
def ana():
    return Person("ana")


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(forecasts, "_PATIENCE_SECONDS", 60)
    monkeypatch.setattr(forecasts, "USUAL_SECONDS", 60)


def published(referee, names=("A", "A2", "B")):
    ships = [
        ship(name, player, gun("light", 2, 2), hull=6)
        for name, player in zip(names, ["ana", "ana", "bob"], strict=True)
    ]
    draft = drafts.Draft({"location": "Gate", "ships": ships}, {"reinforcement_minutes": 0})
    row = drafts.create(referee.member, catalogue.ruleset("space-combat"), "Test", draft, public=False)
    drafts.publish(row.pk)
    return row.pk


def test_the_api_gives_the_forecast_the_questions_and_their_answers(ana):
    game = published(ana)
    found = ana.api.get(f"/api/v1/games/{game}/odds?trials=500").json()
    assert (found["exact"], found["trials"], list(found["outcomes"])) == (
        False,
        500,
        ["empire", "chaos", "draw"],
    )
    (question,) = ana.api.get(f"/api/v1/games/{game}/odds/questions").json()
    answer = ana.ask(game, question=question["do"], fields={"ship": "A"}).json()
    assert answer["targets"]["B"]["damage"] == {"0": 0.25, "2": 0.5, "4": 0.25}
    assert ana.ask(game, question="volley", fields={"ship": "Z"}).json()["refused"]["rule"] == "unknown"
    assert ana.ask(game, question="nonsense").status_code == ana.ask(game, trials=10**7).status_code == 422
    assert ana.game(game).tally.head == 1


def test_a_stranger_gets_no_odds_and_a_player_no_other_seats(ana):
    game, bob = published(ana), Person("bob")
    for path in ("odds", "odds/panel", "suggestions"):
        assert bob.browser.get(f"/games/{game}/{path}").status_code == 404
    seating.take(game, "bob", bob.member)
    assert bob.ask(game, seat="ana").status_code == 403
    assert bob.browser.get(f"/games/{game}/suggestions?as=ana").status_code == 403


def test_a_remembered_answer_does_not_carry_a_seats_secret_to_its_stand_in(ana):
    referee = Person("marshal")
    game = published(referee)
    seating.take(game, "ana", ana.member)
    ana.give(game, "ana", "fire", ship="A", light="B")
    draft = {"seat": "ana", "question": "fire", "fields": {"ship": "A2", "light": "B"}}
    assert [who.ask(game, **draft).json()["targets"]["B"]["destroyed"] for who in (ana, referee)] == [
        5 / 16,
        0,
    ]


def test_a_long_run_tells_its_progress_holds_up_nothing_and_is_done_once(ana, monkeypatch):
    game, started, released, runs = published(ana), Event(), Event(), []

    def forecast(_scene, effort):
        runs.append(effort.trials)
        if effort.trials:
            effort.progress(250, effort.trials)
            started.set()
            released.wait(60)
        return Forecast(_("Slowly."), trials=effort.trials)

    monkeypatch.setattr(catalogue, "odds", lambda _ruleset: Odds(forecast=forecast))
    monkeypatch.setattr(forecasts, "_PATIENCE_SECONDS", 0)
    address = f"/api/v1/games/{game}/odds?trials=1000&at=1"
    ana.api.get(address)
    assert started.wait(60)
    reply = ana.api.get(address)
    assert (reply.status_code, reply.json()) == (202, {"done": 250, "wanted": 1000})
    assert '<progress value="250" max="1000"' in ana.browser.get(f"/games/{game}/odds?trials=1000").text
    assert ana.give(game, "ana", "fire", ship="A", light="B") == 2
    assert ana.ask(game).status_code == 200
    released.set()
    assert ana.ask(game, trials=1000, at=1).json()["trials"] == 1000
    assert runs == [1000, None]


def test_a_run_stops_at_the_time_limit_with_what_it_has(ana, monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(heavy_odds, "monotonic", lambda: next(ticks))
    game = published(ana)
    assert 0 < ana.ask(game, trials=10**6).json()["trials"] < 10**5
    monkeypatch.setattr(forecasts, "LONG_SECONDS", 0)
    assert "too big to forecast" in ana.ask(game, trials=10**5).json()["refused"]["message"]


def test_every_demo_draws_its_odds_and_each_answer():
    demos.install()
    browser = Client()
    for row in demos.listed():
        # A whole campaign takes a second to play, and a few draw the same page as a hundred.
        page = browser.get(f"/games/{row.pk}/odds", {"trials": 2} if catalogue.odds(row.ruleset).slow else {})
        assert (page.status_code, browser.get(f"/games/{row.pk}/odds/panel").status_code) == (200, 200)
        assert "<progress" not in page.text
        for question in catalogue.odds(row.ruleset).questions(load(row).scene(None)):
            fields = {f"f.{ask.name}": ask.default or "" for ask in question.asks}
            assert (
                'class="figures"'
                in browser.get(f"/games/{row.pk}/odds", {"ask": question.do, "trials": 200, **fields}).text
            )


def test_names_stay_text_in_charts_and_suggestions(ana):
    game = published(ana, ["Wolf & Blake", "T'au\"", "<i>"])
    for path in ("odds", "odds?ask=volley&f.ship=Wolf+%26+Blake", "suggestions"):
        text = ana.browser.get(f"/games/{game}/{path}").text
        assert "&lt;i&gt;" in text and "<i>" not in text and "T'au\"" not in text


def test_suggested_orders_sent_twice_are_given_once(ana):
    game = published(ana)
    assert [each["fields"] for each in ana.api.get(f"/api/v1/games/{game}/suggestions").json()] == [
        {"ship": name, "light": "B"} for name in ("A", "A2")
    ]
    for _click in range(2):
        assert ana.browser.post(f"/games/{game}/suggestions", {"seen": 1}).status_code == 303
    assert (ana.game(game).tally.head, list(ana.game(game).position.state.ordered)) == (3, ["A", "A2"])


def test_the_computer_plays_its_seat_until_somebody_takes_it(ana):
    game = published(ana)
    with pytest.raises(Refusal):
        computer.set_seat(game, "ana", seated=True)
    ana.browser.post(f"/games/{game}/seats", {"do": "computer", "seat": "bob"})
    ana.give(game, "referee", "pause")
    computer.tick()
    assert ana.game(game).position.state.ordered == {}
    ana.give(game, "referee", "resume")
    computer.tick()
    assert ana.game(game).position.state.ordered == {"B": "bob"}
    assert ana.api.get(f"/api/v1/games/{game}?seat=bob").json()["view"]["ships"]["B"]["order"] is None
    ana.give(game, "ana", "fire", ship="A")
    ana.give(game, "ana", "fire", ship="A2")
    ana.give(game, "referee", "resolve")
    seating.take(game, "bob", Person("bob").member)
    computer.tick()
    assert ana.game(game).position.state.ordered == {}
