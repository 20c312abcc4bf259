"""What an order and a page cost in a game of 20,000 entries, against one of 200."""

import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from vexil.kernel import REFEREE, Command

from .club import duel, open_scratch_club

SHORT, LONG = 200, 20_000
REPEATS = 30


def jobs(entries: int) -> dict[str, Callable[[], object]]:
    from django.test import Client

    from vexil.club.games.locking import locked_game
    from vexil.club.models import StoredGame

    one, other = f"ana{entries}", f"bob{entries}"
    row, tokens = duel(one, other)
    aim = {"ship": one, "light": other}
    with locked_game(row.pk) as locked:
        row, game = locked.row, locked.game
        a_round = [
            (one, "fire", aim),
            (other, "fire", {"ship": other, "light": one}),
            (REFEREE, "resolve", {}),
        ]
        for by, do, fields in islice(cycle(a_round), entries - 1):
            game.give(Command(by, do, game.time, fields))
    client = Client(headers={"Authorization": f"Bearer {tokens[one]}"})
    client.force_login(row.seats.get(name=one).member)

    def page() -> None:
        assert client.get(f"/games/{row.pk}").status_code == 200

    def order(do: str = "fire", fields: object = aim) -> None:
        body = {"do": do, "fields": fields}
        assert client.post(f"/api/v1/games/{row.pk}/orders", body, "application/json").status_code == 200

    def page_without_snapshot() -> None:
        StoredGame.objects.filter(pk=row.pk).update(snapshot=None)
        page()

    return {"page": page, "order": order, "first page after the snapshot is deleted": page_without_snapshot}


def timed(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        open_scratch_club(Path(folder))
        short, long = jobs(SHORT), jobs(LONG)
        for name in short:
            usual = name in ("page", "order")
            pairs = [(timed(short[name]), timed(long[name])) for _time in range(REPEATS if usual else 3)]
            few, many = (median(times) * 1000 for times in zip(*pairs, strict=True))
            target = " (target 1.5x)" if usual else ""
            print(
                f"{name}: {few:.1f} ms at {SHORT} entries, {many:.1f} ms at {LONG}: {many / few:.2f}x{target}"
            )


if __name__ == "__main__":
    main()
