"""A club campaign at scale, in CPU time: closing a phase of a large map, and a league of many battles."""

import resource
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from statistics import median

from vexil import catalogue
from vexil.kernel import REFEREE, Command, Game
from vexil.rulesets.club_campaign.setup.templates import template

from .club import open_scratch_club

RULESET = catalogue.ruleset("club-campaign")
START = datetime(2026, 3, 1, tzinfo=UTC)
LARGE, SMALL = (64, 3000, 500), (6, 300, 50)
PLAYERS, FEW, MANY = 64, 100, 2000
REPEATS = 15
# The template only sums its units up. This phase, added for a second figure, rolls for each and moves it.
MARCH = {
    "name": "March",
    "first": [
        {
            "each": "units",
            "do": [
                {"if": "unit.place.owner = unit.force", "add": "d3", "to": "unit.supply"},
                {"set": "unit.place", "to": "first(sort(unit.place.neighbours, count(it.units)))"},
            ],
        }
    ],
}


def cpu(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def empires(forces: int, units: int, places: int, *, march: bool) -> Game:
    rules = template("hex-empires").as_file()
    rules.pop("opening", None)
    rules.pop("ends_when", None)
    if march:
        rules["values"].setdefault("unit", {})["supply"] = {}
        rules["phases"].append(MARCH)
    kinds, width = list(rules["kinds"]["place"]), round(places**0.5)
    setup = {
        "rules": rules,
        "forces": [
            {
                "name": f"Empire {f}",
                "player": f"player{f}",
                "units": [
                    {"name": f"Unit {u}", "place": f"Hex {u % places}"} for u in range(f, units, forces)
                ],
            }
            for f in range(forces)
        ],
        "places": [
            {
                "name": f"Hex {p}",
                "kind": kinds[p % len(kinds)],
                "owner": f"Empire {p % forces}",
                "borders": [f"Hex {p - back}" for back in (1, width - 1, width) if p >= back],
            }
            for p in range(places)
        ],
    }
    return Game.open(RULESET, setup, at=START, secret=b"bench")


def slowest_closing(size: tuple[int, int, int], *, march: bool) -> float:
    """Of the phases of a round, the one that takes longest to close. The best of three rounds counts."""
    game, slowest = empires(*size, march=march), {}
    while (round := game.position.state.round) <= 3:
        taken = cpu(lambda: game.give(Command(REFEREE, "end_phase", START)))
        slowest[round] = max(slowest.get(round, 0), taken)
    return min(slowest.values())


def league(battles: int) -> dict[str, Callable[[], object]]:
    from django.test import Client

    from vexil.club.games import drafts
    from vexil.club.games.locking import locked_game
    from vexil.club.models import Member
    from vexil.club.people import accounts

    name = f"ana{battles}"
    member = Member.objects.create(name=name, folded=name)
    forces = [{"name": f"Force {n}", "player": f"player{n}" if n else name} for n in range(PLAYERS)]
    rules = template("open-league").as_file()
    row = drafts.create(
        member, RULESET, "League", drafts.Draft({"rules": rules, "forces": forces}, {}), public=False
    )
    drafts.publish(row.pk)
    with locked_game(row.pk) as locked:
        for n in range(battles):
            other = (n + 1 + n // PLAYERS) % PLAYERS
            sides = {f"Force {n % PLAYERS}": {"result": "win"}, f"Force {other}": {}}
            locked.game.give(Command(REFEREE, "report", locked.game.time, {"sides": sides}))
    client = Client(headers={"Authorization": f"Bearer {accounts.issue_token(member, 'bench')}"})
    client.force_login(member)
    opponents = count(1)

    def page() -> None:
        assert client.get(f"/games/{row.pk}?as={name}").status_code == 200

    def report() -> None:
        sides = {"Force 0": {"result": "win"}, f"Force {next(opponents)}": {}}
        body = {"do": "report", "fields": {"sides": sides}, "seat": name}
        answer = client.post(f"/api/v1/games/{row.pk}/orders", body, "application/json")
        assert answer.status_code == 200, answer.text

    return {"page": page, "report": report}


def main() -> None:
    for title, march in (("closing a phase", False), ("the same, moving every unit", True)):
        small, large = (slowest_closing(size, march=march) for size in (SMALL, LARGE))
        print(f"{title}: {large * 1000:.0f} ms, {large / small:.1f}x a tenth of its size (target 15x)")
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"peak memory: {memory:.0f} MB (target 300 MB)")
    with tempfile.TemporaryDirectory() as folder:
        open_scratch_club(Path(folder))
        few, many = league(FEW), league(MANY)
        for job in few:
            times = [(cpu(few[job]), cpu(many[job])) for _repeat in range(REPEATS)]
            short, long = (median(side) * 1000 for side in zip(*times, strict=True))
            print(
                f"{job}: {short:.0f} ms at {FEW} battles, {long:.0f} ms at {MANY}: "
                f"{long / short:.1f}x (target 2x)"
            )


if __name__ == "__main__":
    main()
