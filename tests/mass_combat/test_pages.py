"""The board from every seat, through whole battles played with its own buttons."""

from random import Random

import pytest

from tests.club import _Forms, client_of, game_of, stored_game
from tests.depth import seeds
from tests.mass_combat.positions import hero, muster
from vexil.club.games import drafts
from vexil.rulesets.mass_combat import playtest

pytestmark = pytest.mark.django_db


def taps(page):
    parser = _Forms()
    parser.feed(page.text)
    return [(do, inputs) for do, inputs in parser.forms if do and "tapped" in inputs]


@pytest.mark.parametrize("seed", seeds(1))
def test_every_button_on_the_board_is_taken_until_the_chronicle(seed):
    rng = Random(seed)
    file = playtest.game(rng)
    row = stored_game(file["setup"], "mass-combat", public=True, publish=False, **file["options"])
    row.dice_secret = rng.randbytes(32)
    row.save()
    drafts.publish(row.pk)
    address = f"/games/{row.pk}"
    clients = [client_of(name) for name in ("marshal", *game_of(row).seats)]
    while not game_of(row).status().over:
        client = rng.choice(clients)
        if offered := taps(client.get(address)):
            do, inputs = rng.choice(offered)
            assert client.post(address, inputs).status_code == 303, do
    spectator = client_of(None)
    assert "Copy the chronicle" in spectator.get(address).text
    assert "took the field" not in spectator.get(address, {"at": 1}).text
    assert "Crown took the field with" in spectator.get(f"{address}/posts/chronicle.text").text


def test_an_event_keeps_its_buttons_once_an_action_is_picked():
    row = stored_game(muster(characters=[hero()]), "mass-combat")
    address, master, player = f"/games/{row.pk}", client_of("marshal"), client_of("cid")

    def tap(client, do, **inputs):
        wanted = {f"f.{name}": value for name, value in inputs.items()}.items()
        sent = next(each for name, each in taps(client.get(address)) if name == do and wanted <= each.items())
        assert client.post(address, sent).status_code == 303

    assert 'id="next-step"' not in player.get(address).text
    tap(player, "attitude", attitude="heroic")
    assert "The game master has the next move." in player.get(address).text
    tap(master, "play_hour")
    assert "The hour waits for the action of Isolde" in client_of("bob").get(address).text
    tap(player, "act", action="challenge")
    assert [do for do, _inputs in taps(master.get(address))].count("outcome") == 4
    tap(master, "outcome", outcome="failure")
    tap(master, "outcome", outcome="success")
    trials = game_of(row).view()["characters"]["Isolde"]["trials"]
    assert [(each["is_action"], each["outcome"]) for each in trials] == [
        (False, "failure"),
        (True, "success"),
    ]


@pytest.mark.parametrize(("corner", "way"), [("d100", "down"), ("gap \\ d100", "across")])
def test_the_preview_of_a_loss_table_says_how_it_was_read(corner, way):
    row = stored_game(playtest.game(Random(0))["setup"], "mass-combat")
    client, address = client_of("marshal"), f"/games/{row.pk}/sheets/tables"
    parser = _Forms()
    parser.feed(client.get(address).text)
    inputs = next(inputs for do, inputs in parser.forms if do == "set_options" and "previewed" in inputs)
    pasted = {"f.options.loss_table": f"{corner};≤20;21+\n≤30;0;1\n31+;2;3", "edit": "refresh"}
    assert f"Read with the totals running {way}" in client.post(address, inputs | pasted).text
    assert game_of(row).position.options.loss_table is None
