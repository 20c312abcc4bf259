"""F6 and F7: orders that arrive together, or twice."""

import pytest

from tests.club import api_of, at_once, client_of, form_for, game_of, order, ship, stored_game
from vexil.club.games import clock
from vexil.kernel.recording.verify import verify

pytestmark = pytest.mark.usefixtures("database")


def sender(row, name, do, **answers):
    client, address = client_of(name), f"/games/{row.pk}"
    form = form_for(client.get(address), do) | answers
    return lambda: client.post(address, form)


def orders_in(row):
    return [stored.read().do for stored in game_of(row).log.between(1, 1000)]


def test_eight_players_order_at_once_and_the_round_resolves_once():
    ships = [ship(f"Ship {n}", f"player{n}", "ab"[n % 2]) for n in range(8)]
    row = stored_game({"location": "Gate", "ships": ships})
    order(row, "referee", "resolve")
    senders = [sender(row, f"player{n}", "fire", **{"f.light": f"Ship {(n + 1) % 8}"}) for n in range(8)]
    answers = at_once(*senders, clock.tick, clock.tick)
    assert [answer.status_code for answer in answers[:8]] == [303] * 8
    at_once(clock.tick, clock.tick, clock.tick)
    assert orders_in(row) == ["open", "resolve", *["fire"] * 8, "resolve"]
    assert verify(stored.line for stored in game_of(row).log.between(1, 11)).fault is None


def test_two_referees_resolve_one_round_and_the_second_is_told():
    row = stored_game()
    answers = at_once(sender(row, "marshal", "resolve"), sender(row, "marshal", "resolve"))
    stored, refused = sorted(answers, key=lambda answer: answer.status_code)
    assert (stored.status_code, refused.status_code) == (303, 422)
    assert "The game has moved on" in refused.text
    assert orders_in(row) == ["open", "resolve"]


def test_an_order_for_a_round_that_has_passed_is_refused_and_keeps_its_text():
    row = stored_game()
    send = sender(row, "ana", "fire", **{"f.light": "Fang", "say": "A long speech"})
    order(row, "referee", "resolve")
    answer = send()
    assert "The game has moved on" in answer.text
    assert "A long speech" in answer.text
    assert orders_in(row) == ["open", "resolve"]


@pytest.mark.parametrize("together", [False, True])
def test_the_same_form_twice_gives_one_entry_one_roll_and_the_same_answer(together):
    row = stored_game()
    send = sender(row, "marshal", "resolve")
    answers = at_once(send, send, send) if together else [send(), send()]
    assert {(answer.status_code, answer["Location"]) for answer in answers} == {
        (303, f"/games/{row.pk}?as=referee")
    }
    assert orders_in(row) == ["open", "resolve"]
    assert game_of(row).tally.rolls == 1


def test_the_same_api_request_twice_gives_one_entry_and_the_same_answer():
    row, api = stored_game(), api_of("marshal")

    def send():
        return api.post(
            f"/api/v1/games/{row.pk}/orders", {"do": "resolve", "key": "k"}, content_type="application/json"
        )

    first, second = at_once(send, send)
    assert first.json() == second.json() == send().json()
    assert orders_in(row) == ["open", "resolve"]


def test_an_old_form_sent_with_other_answers_is_not_taken_for_a_double_click():
    row = stored_game()
    client, address = client_of("ana"), f"/games/{row.pk}"
    form = form_for(client.get(address), "fire")
    assert client.post(address, form | {"f.light": "Fang"}).status_code == 303
    assert "The game has moved on" in client.post(address, form | {"f.light": ""}).text
