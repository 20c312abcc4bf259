"""F3, F4 and F8, through every page and API reply of a game."""

import json
import re
from html import unescape

import pytest

from tests.club import api_of, client_of, form_for, game_of, member, order, ship, stored_game
from tests.play import ODD_NAMES
from vexil.club.games import seating
from vexil.formats.reading import logfile
from vexil.kernel import Refusal
from vexil.kernel.recording.dice import chain
from vexil.kernel.recording.verify import verify

pytestmark = pytest.mark.django_db

FLEETS = {
    "location": "Outer gate",
    "ships": [ship("Lance", "ana", "empire"), ship("Fang", "bob", "chaos"), ship("Claw", "bob", "chaos")],
}


def everything(row, name, seat=None):
    """All that this person can get from the game, errors included."""
    client, head, base = client_of(name), game_of(row).tally.head, f"/games/{row.pk}"
    entries = range(1, head + 1)
    paths = ["/", base, f"{base}/rules", f"{base}/seats", f"{base}/log.jsonl"]
    paths += [f"{base}/sheets/{sheet.name}" for sheet in row.ruleset.sheets]
    paths += [f"{base}/posts/{n}.{markup}" for n in entries for markup in ("bbcode", "markdown", "html")]
    chosen = {"as": seat} if seat else {}
    answers = [client.get(path, chosen) for path in paths]
    answers += [client.get(base, chosen | {"at": n}) for n in entries]
    answers.append(client.post(base, {"prompt": "none"}, query_params=chosen))
    if name:
        api, base, chosen = api_of(name), f"/api/v1{base}", {"seat": seat} if seat else {}
        answers += [api.get(f"{base}{path}", chosen) for path in ("", "/story", "/log", f"/posts/{head}")]
        answers += [api.get(base, chosen | {"at": n}) for n in entries]
        for body in ({"do": "resolve"}, {"do": "fire", "fields": {"ship": "Lance"}}):
            answers.append(api.post(f"{base}/preview", body | chosen, content_type="application/json"))
    assert all(answer.status_code < 500 for answer in answers)
    return "\n".join(answer.text for answer in answers)


@pytest.mark.parametrize(
    ("name", "seat"),
    [
        ("bob", None),
        ("bob", "ana"),
        (None, None),
        (None, "ana"),
        ("eve", None),
        ("marshal", None),
        ("marshal", "ana"),
    ],
)
def test_sealed_words_and_unused_links_reach_nobody_else(name, seat):
    row = stored_game(FLEETS, public=True)
    order(row, "ana", "fire", ship="Lance", light="Claw", say="firstmarker")
    order(row, "ana", "fire", ship="Lance", light="Fang", say="secondmarker")
    seen = everything(row, name, seat)
    assert "marker" not in seen
    assert "aims" not in seen
    assert bytes(row.dice_secret).hex() not in seen
    assert not any(link.hex() in seen for link in chain(bytes(row.dice_secret), 1)[1:])


def test_the_owner_sees_his_order_and_all_see_it_once_opened_but_never_a_replaced_one():
    row = stored_game(FLEETS)
    order(row, "ana", "fire", ship="Lance", light="Claw", say="firstmarker")
    order(row, "ana", "fire", ship="Lance", light="Fang", say="secondmarker")
    assert "secondmarker" in client_of("ana").get(f"/games/{row.pk}").text
    order(row, "referee", "resolve")
    seen = everything(row, "bob")
    assert "secondmarker" in seen
    assert "firstmarker" not in seen


def test_a_referee_who_plays_comes_in_as_a_player_and_stays_blind_in_every_seat():
    row = stored_game(FLEETS, referee="bob")
    order(row, "ana", "fire", ship="Lance", light="Fang", say="sealedword")
    assert "Seat: bob" in client_of("bob").get(f"/games/{row.pk}").text
    for seat in (None, "referee", "ana"):
        assert "sealedword" not in everything(row, "bob", seat)


def test_a_referee_cannot_take_a_seat_to_read_its_sealed_order():
    row = stored_game(FLEETS, referee="bob")
    order(row, "ana", "fire", ship="Lance", light="Fang")
    token = seating.token_of(seating.invite(row.pk, "ana"))
    with pytest.raises(Refusal, match="sealed order"):
        seating.accept(token, member("bob"))
    seating.vacate(row.pk, row.seats.get(name="ana").pk)
    with pytest.raises(Refusal, match="sealed order"):
        seating.take(row.pk, "ana", member("bob"))


def test_games_that_differ_in_a_secret_look_alike_to_the_opponent():
    def opponent_gets(target):
        row = stored_game(FLEETS)
        order(row, "ana", "fire", ship="Lance", light=target)
        api, base = api_of("bob"), f"/api/v1/games/{row.pk}"
        state = api.get(base).json()
        tries = [{"ship": "Fang", "light": "Lance"}, {"ship": "Fang", "light": "Claw"}, {"ship": "Lance"}]
        answers = [
            api.post(
                f"{base}/preview", {"do": "fire", "fields": fields}, content_type="application/json"
            ).text
            for fields in tries
        ]
        return state["view"], state["prompts"], [re.sub(r"until .* UTC", "", answer) for answer in answers]

    assert opponent_gets("Fang") == opponent_gets("Claw")


def test_odd_names_show_as_typed_and_can_be_aimed_at_through_the_form():
    targets = [ship(name, name, "<b>chaos") for name in ODD_NAMES]
    row = stored_game({"location": "<script>", "ships": [ship("Lance", "ana", "empire"), *targets]})
    client, address = client_of("ana"), f"/games/{row.pk}"
    for name in ODD_NAMES:
        form = form_for(client.get(address), "fire")
        assert client.post(address, form | {"f.light": name, "say": f"{name}</textarea>"}).status_code == 303
        assert game_of(row).view("ana")["ships"]["Lance"]["order"]["light"] == name
        assert f"Seat: {name}" in unescape(client_of(name).get(address).text)
    order(row, "referee", "resolve")

    for page in (client.get(address), client.get("/"), client_of("marshal").get(f"{address}/seats")):
        assert not re.search(r"<i>|<b>chaos|<script>|@everyone</textarea>", page.text)
    assert all(name in unescape(client.get(address).text) for name in ODD_NAMES)
    lines = list(logfile.lines(client.get(f"{address}/log.jsonl").content))
    assert verify(lines).fault is None
    entered = next(event for event in json.loads(lines[0])["events"] if event["event"] == "ships_entered")
    assert [each["name"] for each in entered["ships"][1:]] == ODD_NAMES
