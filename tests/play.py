"""A rule's test as a few lines of position."""

from datetime import UTC, datetime

import pytest

from vexil import catalogue
from vexil.formats.writing.post import post
from vexil.formats.writing.render import PlainText
from vexil.kernel import Command, Game, Refusal

START = datetime(2026, 3, 1, 20, tzinfo=UTC)
SECRET = b"a secret for tests"
ODD_NAMES = ["Wolf & Blake", "6H", "T'au", "Écorcheurs", "Mk. IV", "No", "[b]x", "<i>", "=1+1", "@everyone"]


def open_game(ruleset, setup, **options):
    options = {"hand_dice": True} | options
    return Game.open(catalogue.ruleset(ruleset), setup, at=START, secret=SECRET, options=options)


def give(game, by, do, /, *, at=None, dice=None, say=None, seen=None, **fields):
    return game.give(Command(by, do, at or game.time, fields, say, dice, seen))


def refused(game, by, do, /, **keys):
    """The refusal of this order, which must change nothing."""
    before = game.snapshot()
    with pytest.raises(Refusal) as caught:
        give(game, by, do, **keys)
    assert game.snapshot() == before
    return caught.value


def told(game, seat=None):
    """The whole story as this seat reads it, in plain text."""
    return PlainText().render(post(None, game.seen_by(seat).story()))


def own_prompts(game, seat):
    """The seat's prompts, less the roll of any dice, which every seat has."""
    return [prompt for prompt in game.prompts(seat) if prompt.do != "roll_dice"]
