"""The dice are as docs/dice.md says: its vectors, its own code and ours all agree."""

import re
from hashlib import sha256
from pathlib import Path

import pytest

from tests.kernel.toy import RACE, race
from tests.play import SECRET, START, give, told
from vexil.formats.reading.logfile import export
from vexil.kernel import Game, _
from vexil.kernel.recording.dice import CHAIN_LENGTH, CheckableDice, chain
from vexil.kernel.recording.log import MemoryLog
from vexil.kernel.recording.verify import verify

PAGE = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
LINKS = re.findall(r"^\| (\d+) \| (\d+) \| `([0-9a-f]{64})` \|$", PAGE, re.MULTILINE)
FACES = re.findall(r"^\| (\d+) \| ([\dd, ]+) \| ([\d ]+) \|$", PAGE, re.MULTILINE)
# The page's own implementation, which shares no line with the kernel's.
page = {}
exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], page)


def test_the_page_has_its_vectors():
    assert (len(LINKS), len(FACES)) == (6, 5)


@pytest.mark.parametrize(("number", "index", "link"), LINKS)
def test_link_vector(number, index, link):
    assert page["link"](b"vexil", int(number), int(index)).hex() == link
    assert chain(b"vexil", int(number))[int(index)].hex() == link


@pytest.mark.parametrize(("index", "dice", "faces"), FACES)
def test_face_vector(index, dice, faces):
    link = chain(b"vexil", 1)[int(index)]
    throws = [(int(count), int(sides)) for count, sides in re.findall(r"(\d+)d(\d+)", dice)]
    wanted = list(map(int, faces.split()))
    assert page["faces"](link, [sides for count, sides in throws for _die in range(count)]) == wanted
    ours = CheckableDice(link)
    assert [face for count, sides in throws for face in ours.throw(_("a test"), count, sides)] == wanted


def test_a_games_rolls_follow_from_the_page_alone():
    game = Game.open(RACE, {"players": ["ana", "bob"], "head_start": True}, at=START, secret=SECRET)
    give(game, "ana", "bid", count=9)
    give(game, "bob", "bid", count=2)
    give(game, "referee", "reveal")
    entries = [stored.read() for stored in game.log]
    last = bytes.fromhex(entries[0].chains["host"])
    for index, cast in enumerate([entries[0].dice, entries[3].dice], 1):
        link = bytes.fromhex(cast.links["host"])
        assert (sha256(link).digest(), link) == (last, page["link"](SECRET, 1, index))
        faces = [face for roll in cast.rolls for face in roll.faces]
        assert page["faces"](link, [6] * len(faces)) == faces
        last = link
    assert page["link"](SECRET, 1, 3).hex().encode() not in export(game.log)


def test_nothing_chosen_at_roll_time_goes_into_the_faces():
    one, other = race(), race()
    give(other, "bob", "step", say="Something else", at=START.replace(hour=23))
    assert give(one, "ana", "dash").read().dice == give(other, "bob", "dash", say="Luck!").read().dice


def test_a_spent_chain_announces_the_next_also_across_a_restart():
    game = race(goal=10**6)
    for _roll in range(CHAIN_LENGTH):
        give(game, "ana", "dash")
    assert [stored.read().number for stored in game.log if '"chains"' in stored.line] == [1, 1001]
    restarted = Game(RACE, MemoryLog(game.log), SECRET)
    assert give(restarted, "ana", "dash") == give(game, "ana", "dash")
    assert game.log[-1].read().dice.links == {"host": page["link"](SECRET, 2, 1).hex()}
    assert verify(stored.line for stored in game.log).checked_rolls == 1001


def test_renewed_dice_say_so_and_survive_a_rewind_to_before_them():
    game = race()
    give(game, "ana", "dash")
    game.renew_dice(b"new", START)
    give(game, "referee", "rewind", to=1, reason="Again")
    cast = give(Game(RACE, game.log, b"new"), "ana", "dash").read().dice
    assert (cast.number, cast.links) == (2, {"host": page["link"](b"new", 2, 1).hex()})
    assert "The dice start a new hash chain." in told(game)
    assert verify(stored.line for stored in game.log).fault is None
