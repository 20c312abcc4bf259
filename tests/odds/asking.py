"""Asking for odds, and working them out the slow way: through the referee."""

from collections import Counter
from itertools import product
from math import sqrt

from vexil import catalogue
from vexil.formats.language import Reader
from vexil.formats.writing.forecast import forecast_json
from vexil.kernel import REFEREE, Command, Effort, Game
from vexil.kernel.inputs.refusal import DiceWanted
from vexil.kernel.recording.log import MemoryLog


def odds(game, question=None, /, *, seat=REFEREE, trials=None, seed="", simulate=False, **fields):
    oracle, scene, effort = catalogue.odds(game.ruleset), game.scene(seat), Effort(trials, seed, simulate)
    forecast = oracle.answers[question](scene, fields, effort) if question else oracle.forecast(scene, effort)
    return forecast_json(forecast, Reader())


def fork(game, secret="fork"):
    """The same game with other dice to come."""
    log = MemoryLog(game.log.between(1, game.tally.head))
    return Game(game.ruleset, log, str(secret).encode(), game.snapshot())


def every_face(wanted):
    faces = product(range(1, wanted.sides + 1), repeat=wanted.count)
    return [(each, wanted.sides**-wanted.count) for each in faces]


def every_roll(game, by, do, /, throws=every_face, **fields):
    """Gives the order with every roll that it could ask for. Yields each resulting game, and its chance."""
    pending = [([], 1.0)]
    while pending:
        dice, chance = pending.pop()
        after = fork(game)
        try:
            after.give(Command(by, do, game.time, fields, dice=dice))
        except DiceWanted as wanted:
            pending += [([*dice, *faces], chance * each) for faces, each in throws(wanted)]
        else:
            yield after, chance


def tally(weighted):
    total = Counter()
    for key, chance in weighted:
        total[key] += chance
    return dict(total)


def agrees(chance, seen, trials, sigmas=4):
    """Whether `seen` of `trials` is a likely count for this chance."""
    return abs(seen - chance * trials) <= sigmas * sqrt(max(trials * chance * (1 - chance), 0)) + 1.5
