"""A club with something in it, and ways to look at it whole."""

import json
from io import BytesIO
from zipfile import ZipFile

from django.db import connection
from PIL import Image

from tests.club import game_of, order, stored_game
from vexil.club.library import photos
from vexil.kernel import Game
from vexil.kernel.recording.verify import verify

MARKER = "Écorcheurs & <i>\u2028marker7x"


def battle():
    """In round 2, with a roll behind it, a sealed order and a photo."""
    row = stored_game()
    order(row, "ana", "fire", ship="Lance", light="Fang")
    order(row, "referee", "resolve")
    order(row, "bob", "fire", ship="Fang", light="Lance", say=MARKER)
    picture = BytesIO()
    Image.new("RGB", (8, 8), "red").save(picture, "PNG")
    photos.add(row, BytesIO(picture.getvalue()))
    row.refresh_from_db()
    return row


def lines(row):
    return list(row.entries.order_by("number").values_list("line", flat=True))


def orders_in(row):
    return [json.loads(line)["do"] for line in lines(row)]


def assert_sound(row):
    """The log verifies, and what is cached beside it is what a replay gives."""
    game = game_of(row)
    verdict = verify(lines(row))
    assert (verdict.fault, verdict.entries, verdict.receipt) == (None, game.tally.head, game.tally.receipt)
    assert game.position.dump() == Game(game.ruleset, game.log, b"").position.dump()


def everything():
    """Each table's rows, read without Vexil's help."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
            found[table] = cursor.fetchall()
    return found


def repacked(content, name, change):
    """The ZIP with one member changed, or dropped if `change` gives None."""
    packed = BytesIO()
    with ZipFile(BytesIO(content)) as old, ZipFile(packed, "w") as new:
        assert any(each.startswith(name) for each in old.namelist())
        for each in old.namelist():
            member = change(old.read(each)) if each.startswith(name) else old.read(each)
            if member is not None:
                new.writestr(each, member)
    return packed.getvalue()


def manifest_with(content, **changes):
    return repacked(content, "vexil.json", lambda text: json.dumps(json.loads(text) | changes))
