"""What each job costs in CPU time in a game of 20,000 entries, against one of 200."""

import tempfile
import time
from collections.abc import Callable
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median

from vexil.kernel import REFEREE, Command

from .club import duel, open_scratch_club

SHORT, LONG = 200, 20_000
REPEATS = 21
CORRECTIONS = 10
TARGETS = {"a page": 1.5, "an order": 1.5}


def timed(job: Callable[..., object], *arguments: object, **named: object) -> float:
    started = time.process_time()
    job(*arguments, **named)
    return time.process_time() - started


def jobs(entries: int) -> dict[str, Callable[[], float]]:
    """Each gives its own time. They are run in this order, since some change the game."""
    from django.test import Client

    from vexil.club.games.locking import locked_game
    from vexil.club.models import StoredGame

    one, other = f"ana{entries}", f"bob{entries}"
    row, tokens = duel(one, other)
    aim = {"ship": one, "light": other}
    a_round = [(one, "fire", aim), (other, "fire", {"ship": other, "light": one}), (REFEREE, "resolve", {})]
    with locked_game(row.pk) as locked:
        for _entry, (by, do, fields) in zip(range(entries - 1), cycle(a_round)):
            locked.game.give(Command(by, do, locked.game.time, fields))
    client = Client(headers={"Authorization": f"Bearer {tokens[one]}"})
    client.force_login(row.seats.get(name=one).member)
    rng, views = Random(1), count()

    def page(query: str = "") -> None:
        assert client.get(f"/games/{row.pk}{query}").status_code == 200

    def order(seat: str, do: str, **fields: object) -> None:
        body = {"seat": seat, "do": do, "fields": fields}
        answer = client.post(f"/api/v1/games/{row.pk}/orders", body, "application/json")
        assert answer.status_code == 200, answer.text

    def undo() -> float:
        order(one, "fire", **aim)
        return timed(order, one, "undo")

    def correct_and_finish() -> None:
        order(REFEREE, "rewind", to=entries, reason="Back to the latest round")
        with locked_game(row.pk) as locked:
            path = locked.game.seen_by(REFEREE).corrections()[0].path
        for value in range(1, CORRECTIONS + 1):
            order(REFEREE, "correct", path=path, value=value, reason="Miscounted")
        order(REFEREE, "set_options", options={"max_rounds": 1})
        order(REFEREE, "resolve")
        order(REFEREE, "validate")
        assert StoredGame.objects.get(pk=row.pk).finished

    def finished_page() -> float:
        if next(views) == 0:
            correct_and_finish()
        return timed(page)

    return {
        "a page": lambda: timed(page),
        "the replay slider": lambda: timed(page, f"?at={rng.randrange(31, entries)}"),
        "an order": lambda: timed(order, one, "fire", **aim),
        "an undo": undo,
        "a rewind": lambda: timed(order, REFEREE, "rewind", to=rng.randrange(1, entries), reason="Back"),
        "a finished game with ten corrections": finished_page,
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        open_scratch_club(Path(folder))
        short, long = jobs(SHORT), jobs(LONG)
        for name in short:
            pairs = [(short[name](), long[name]()) for _time in range(REPEATS)]
            few, many = (median(times) * 1000 for times in zip(*pairs, strict=True))
            ratio = f"{many / few:.2f}x (target {TARGETS.get(name, 2)}x)"
            print(f"{name}: {few:.1f} ms at {SHORT} entries, {many:.1f} ms at {LONG}: {ratio}")


if __name__ == "__main__":
    main()
