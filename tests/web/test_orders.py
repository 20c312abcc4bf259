"""Orders given through a game's page: buttons, closed forms, several seats and dice by hand."""

from dataclasses import replace

import pytest
from django.test import RequestFactory

from tests.club import DUEL, client_of, form_for, game_of, member, order, ship, stored_game
from tests.web.markup import Page
from vexil import catalogue
from vexil.kernel import Choice, Flag, Number, Pairs, Pick, Prompt, Raw, Record, Rows, Series, Subset, Text
from vexil.web.forms.form import Form
from vexil.web.play.offers import Offer

pytestmark = pytest.mark.django_db
SPACE = catalogue.ruleset("space-combat")
PICKS = [Pick(value, "") for value in ("null", None, False, True, 0, 7)]
WINNER = Choice("x", "", PICKS)
FLEETS = DUEL | {"ships": [*DUEL["ships"], ship("Dart", "ana", "empire")]}


@pytest.mark.parametrize(
    ("ask", "answer", "read"),
    [
        *[(WINNER, pick.value, pick.value) for pick in PICKS],
        (replace(WINNER, required=False, default="null"), None, None),
        (Subset("x", "", PICKS), [None, False], [None, False]),
        (Flag("x", "", default=True), False, False),
        (Number("x", ""), 0, "0"),
        (Text("x", ""), "null", "null"),
        (Raw("x", ""), "a: b", "a: b"),
        (Record("x", "", [WINNER]), {"x": None}, {"x": None}),
        (Series("x", "", [WINNER, WINNER]), [None, 7], [None, 7]),
        (Rows("x", "", WINNER), [None, False, 7], [None, False, 7]),
        (Pairs("x", "", Text("k", ""), WINNER), {"a": None, "b": 0}, {"a": None, "b": 0}),
    ],
)
def test_a_button_sends_its_answer_whatever_the_field(ask, answer, read):
    form, posted = Form([ask], SPACE), {}
    for name, value in Offer(Prompt("do", "", asks=[ask]), "ana", form, {}, False).inputs({"x": answer}):
        posted.setdefault(name, []).append(value)
    assert form.read(RequestFactory().post("/", posted))
    assert repr(form.values) == repr({"x": read})


def test_a_form_that_closed_says_why_and_gives_its_text_back():
    row = stored_game(FLEETS)
    ana, address = client_of("ana"), f"/games/{row.pk}"
    form = form_for(ana.get(address), "fire")
    order(row, "referee", "remove", ship="Lance", reason="Gone")
    asked = {"closed": form["prompt"], "seen": form["seen"]}
    reason = ana.get(address, asked).text
    assert "Lance" in reason
    answer = ana.post(address, form | {"say": "Last words"})
    assert answer.status_code == 409
    assert reason in Page(answer.text).text
    assert "Last words" in answer.text
    for client, query in ((client_of("bob"), asked), (ana, asked | {"seen": 99}), (ana, {"closed": "x"})):
        assert "no longer open" in client.get(address, query).text


def test_a_rule_set_may_give_the_reason_and_otherwise_its_refusal_does():
    row = stored_game(FLEETS)
    fire = next(prompt for prompt in game_of(row).prompts("ana") if prompt.fixed == {"ship": "Lance"})
    order(row, "referee", "remove", ship="Lance", reason="Gone")

    def reason(hook):
        game = game_of(row)
        game.ruleset = replace(SPACE, why_not_open=hook)
        return str(game.seen_by("ana").why_not_open(fire.key, 1))

    assert reason(lambda scene, prompt: f"{scene.seat} lost {prompt.fixed['ship']}") == "ana lost Lance"
    assert "no ship called “Lance”" in reason(lambda _scene, _prompt: None)


def test_last_rounds_picks_are_neither_sent_nor_shown_again_but_its_words_are():
    row = stored_game(FLEETS)
    ana, address = client_of("ana"), f"/games/{row.pk}"
    form = form_for(ana.get(address), "fire") | {"f.light": "", "say": "Hold!"}
    order(row, "referee", "resolve")
    head = game_of(row).tally.head
    answer = ana.post(address, form | {"seen": head})
    again = Page(answer.text).form(data_do="fire").data
    assert (answer.status_code, game_of(row).tally.head) == (409, head)
    assert (again["f.light"], again["say"]) == (["Fang"], ["Hold!"])


def test_a_referee_who_plays_lands_on_the_move_and_sees_it_from_the_other_seat():
    row = stored_game(referee="bob", hand_dice=True)
    # The first round ends the window for reinforcements, during which nothing waits for the referee.
    order(row, "referee", "resolve")
    bob, address = client_of("bob"), f"/games/{row.pk}"
    assert "Your move as bob" in Page(bob.get(address, {"as": "referee"}).text).text
    form = form_for(bob.get(address), "fire")
    order(row, "ana", "fire", ship="Lance", light="Fang")
    order(row, "bob", "fire", ship="Fang", light="Lance")
    # By now the bare address leads to the referee's seat, but the form is still the player's.
    assert bob.post(address, form | {"f.light": "", "seen": 4}).url == f"{address}?as=bob"

    assert "Seat: Referee" in bob.get(address).text
    for path in (address, f"{address}/odds"):
        page = Page(bob.get(path, {"as": "bob"}).text)
        assert "Your move as Referee Resolve round 2" in " ".join(page.text.split())
        assert f"{address}?as=referee#move" in page.links
    assert "Your move" not in client_of("ana").get(address).text


def test_a_seat_that_nobody_holds_waits_for_the_referee():
    row = stored_game()
    row.seats.filter(member=member("ana")).update(member=None)
    page = Page(client_of("marshal").get(f"/games/{row.pk}").text)
    assert "Nobody holds the seat of ana" in page.text
    assert "seat of bob" not in page.text
    assert f"/games/{row.pk}?as=ana#move" in page.links


def test_a_stand_in_reads_what_the_referee_sealed_until_the_player_replaces_it():
    row = stored_game()
    marshal, address = client_of("marshal"), f"/games/{row.pk}?as=ana"
    marshal.post(address, form_for(marshal.get(address), "fire") | {"f.light": "Fang", "say": "standinword"})
    assert "standinword" in marshal.get(address).text
    assert "standinword" not in client_of("bob").get(f"/games/{row.pk}").text
    order(row, "ana", "fire", ship="Lance", light="Fang", say="ownword")
    assert "ownword" not in marshal.get(address).text


def test_giving_up_dice_by_hand_unlocks_nothing_and_changes_none_of_vexils_dice():
    row = stored_game(FLEETS, hand_dice=True)
    order(row, "ana", "fire", ship="Lance", light="Fang")
    marshal, address = client_of("marshal"), f"/games/{row.pk}"

    def post(page, **pressed):
        return marshal.post(address, Page(page.text).form(data_do="resolve").data | pressed)

    asking = post(post(marshal.get(address), by_hand=1), dice=[6, 5])
    assert "<b>6</b><b>5</b>" in asking.text
    locked = game_of(row).tally
    locked_game = post(asking, dice_from=0)
    assert Page(locked_game.text).form(data_do="resolve").data["dice"] == ["6", "5"]
    assert "<b>6</b>" not in locked_game.text
    assert 'class="question"' not in post(asking, edit="cancel").text
    game = game_of(row)
    assert (game.tally, game.prompts("ana")) == (locked, [])

    assert post(asking, vexil_rolls=1).status_code == 303
    assert game_of(row).tally.links_spent == locked.links_spent + 1


def test_a_page_that_missed_the_answer_can_ask_whether_its_order_was_stored():
    row = stored_game(FLEETS)
    ana, address = client_of("ana"), f"/games/{row.pk}"
    form = form_for(ana.get(address), "fire")
    asked = {"stored": form["nonce"]}
    assert ana.get(address, asked).text == "no"
    assert ana.post(address, form).status_code == 303
    assert ana.get(address, asked).text == "yes"
    assert client_of("bob").get(address, asked).text == "no"
