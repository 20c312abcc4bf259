"""The board from every seat, through whole battles played with its own buttons."""

from random import Random

import pytest

from tests.club import _Forms, client_of, game_of, stored_game
from vexil.club import drafts
from vexil.rulesets.mass_combat import playtest

pytestmark = pytest.mark.django_db


def taps(page):
    parser = _Forms()
    parser.feed(page.text)
    return [(do, inputs) for do, inputs in parser.forms if do and "tapped" in inputs]


@pytest.mark.parametrize("seed", range(3))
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
