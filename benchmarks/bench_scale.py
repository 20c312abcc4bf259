"""CPU time of each job in a game of the usual size, and in one ten times as large.

Run: python -m benchmarks.bench_scale [RULE-SET ...]
"""

import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from math import isqrt
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from vexil import catalogue
from vexil.kernel import REFEREE, Command, Game
from vexil.rulesets.epic_campaign.playtest import formation
from vexil.rulesets.mass_combat.playtest import unit
from vexil.rulesets.space_combat.playtest import ship

from .club import open_scratch_club

REPEATS = 5
TARGET = 15
# A loss table whose every strike costs one man, so that every unit stays on the field.
ONE_MAN = {"die": 100, "totals": [], "gaps": [], "men": [[1]]}
_MEMBERS = count()


@dataclass(frozen=True)
class Case:
    ruleset: str
    things: str
    sizes: tuple[int, int]
    setup: Callable[[int], dict[str, Any]]
    play: Callable[[Game], None]
    options: dict[str, Any] = field(default_factory=dict)
    # Leads to the position whose prompts and pages are measured.
    prepare: Callable[[Game], None] = lambda _game: None


def give(game: Game, do: str, **fields: object) -> None:
    game.give(Command(REFEREE, do, game.time, fields))


def fleets(ships: int) -> dict[str, Any]:
    """Four ships to a player, so a larger battle has more seats."""
    rng = Random(1)
    return {
        "location": "Gate",
        "ships": [
            ship(rng, f"Ship {n}") | {"player": f"P{n // 4}", "side": f"Side {n // 4 % 2}", "hull": 10**6}
            for n in range(ships)
        ],
    }


def half_ordered(game: Game) -> None:
    """One side has given its orders, and the other is absent."""
    for each in game.position.state.flying("Side 0"):
        give(game, "fire", ship=each.name)


def squares(regions: int) -> list[list[list[int]]]:
    across = isqrt(regions)
    corners = [(n % across * 100, n // across * 100) for n in range(regions)]
    return [[[x, y], [x + 100, y], [x + 100, y + 100], [x, y + 100]] for x, y in corners]


def city(sectors: int) -> dict[str, Any]:
    """An army to eight sectors, of which it holds four."""
    districts = [{"id": f"s{n}", "points": 1, "shape": shape} for n, shape in enumerate(squares(sectors))]
    armies = [
        {
            "name": f"Army {n}",
            "player": f"P{n}",
            "faction": "orks",
            "holds": [f"s{8 * n + k}" for k in range(4)],
        }
        for n in range(sectors // 8)
    ]
    return {"map": {"name": "Grid", "sectors": districts}, "armies": armies}


def city_round(game: Game) -> None:
    """Each army reads its prompts, and takes a free sector if it can."""
    campaign = game.position.state
    for army in campaign.armies.values():
        advances = [prompt for prompt in game.prompts(army.player) if prompt.do == "advance"]
        picks = [pick.value for prompt in advances for pick in prompt.asks[0].picks]
        if free := [sector for sector in picks if not campaign.sectors[sector].pins]:
            give(game, "advance", army=army.name, sector=free[0])
        else:
            give(game, "pass", army=army.name)


def realm(territories: int) -> dict[str, Any]:
    """Four factions, and an army to four territories."""
    rng = Random(1)
    lands = [
        {"name": f"Land {n}", "owner": f"F{n // 4 % 4}", "shape": shape}
        for n, shape in enumerate(squares(territories))
    ]
    armies = [
        {"name": f"Army {n}", "faction": land["owner"], "territory": land["name"]}
        | {"formations": [formation(rng, f"Formation {k}") for k in range(8)]}
        for n, land in enumerate(lands[::4])
    ]
    factions = [{"name": f"F{n}", "player": f"P{n}"} for n in range(4)]
    return {"factions": factions, "territories": lands, "armies": armies}


def realm_turn(game: Game) -> None:
    """Every army moves one territory within its own land."""
    for n in range(len(game.position.state.armies)):
        lands = game.position.state.territories
        army = game.position.state.armies[f"Army {n}"]
        if own := [name for name in lands[army.territory].borders if lands[name].owner == army.faction]:
            give(game, "move", armies=[army.name], territory=own[0])
    give(game, "end_campaign_turn")


def hosts(units: int) -> dict[str, Any]:
    rng = Random(1)
    return {
        "armies": [
            {
                "name": side,
                "player": side,
                "units": [unit(rng, f"{side} {n}") | {"men": 100} for n in range(size)],
            }
            for side, size in (("P0", units * 3 // 5), ("P1", units * 2 // 5))
        ]
    }


def first_pair(game: Game) -> None:
    """The players are pairing their units by hand."""
    give(game, "initiative")
    prompt = next(each for seat in game.seats for each in game.prompts(seat) if each.do == "engage")
    give(game, "engage", **prompt.complete({"target": prompt.asks[0].picks[0].value}))


def crews(models: int) -> dict[str, Any]:
    profile = {"life": 4, "action_points": 3, "agility": 2}
    players = [
        {
            "name": name,
            "bank": bank,
            "models": [{"name": f"{name} {n}", **profile} for n in range(models // 2)],
        }
        for name, bank in (("P0", "south"), ("P1", "north"))
    ]
    return {"mode": "table", "players": players}


def deployed(game: Game) -> None:
    give(game, "place_bridge")
    skirmish = game.position.state
    for name, model in skirmish.models.items():
        give(game, "deploy", model=name, to=skirmish.banks[model.player])


def river_turn(game: Game) -> None:
    """Every model walks along its own bank."""
    if game.tally.head == 1:
        deployed(game)
    skirmish = game.position.state
    for name, model in skirmish.models.items():
        give(game, "move", model=name, to=skirmish.banks[model.player], cost=1)
    give(game, "end_turn")


def league(forces: int) -> dict[str, Any]:
    """A force has ten units and three places, and each battle pays its winner."""
    rules = {
        "name": "League",
        "values": {
            "force": {"points": {}, "strength": {"is": "sum(force.units.wage)"}},
            "unit": {"wage": {}},
        },
        "rounds": 20,
        "phases": [{"name": "Games", "days": 7, "wait": False, "battles": ["report"]}],
        "battles": {"after": [{"if": 'battle.result = "win"', "add": 3, "to": "force.points"}]},
        "standings": ["force.points", "force.strength"],
    }
    entered = [
        {"name": f"F{n}", "player": f"P{n}", "units": [{"name": f"Unit {k}", "wage": 20} for k in range(10)]}
        for n in range(forces)
    ]
    places = [
        {"name": f"Place {n}", "owner": f"F{n // 3}", "shape": shape}
        for n, shape in enumerate(squares(3 * forces))
    ]
    return {"rules": rules, "forces": entered, "places": places}


def league_round(game: Game) -> None:
    """Every force fights one battle."""
    for n in range(0, len(game.seats), 2):
        give(
            game, "report", force=f"F{n}", sides={f"F{n}": {"result": "win"}, f"F{n + 1}": {"result": "loss"}}
        )


CASES = [
    Case("space-combat", "ships", (40, 400), fleets, partial(give, do="resolve"), prepare=half_ordered),
    Case("city-campaign", "sectors", (32, 300), city, city_round),
    Case("epic-campaign", "territories", (32, 300), realm, realm_turn),
    Case(
        "mass-combat",
        "units",
        (50, 500),
        hosts,
        partial(give, do="play_hour"),
        {"loss_table": ONE_MAN},
        first_pair,
    ),
    Case("river-salvage", "models", (10, 100), crews, river_turn, prepare=deployed),
    Case("club-campaign", "forces", (8, 80), league, league_round, prepare=league_round),
]


def jobs(case: Case, size: int) -> dict[str, Callable[[], object]]:
    from django.test import Client
    from django.utils import timezone

    from vexil.club.games import drafts
    from vexil.club.games.locking import locked_game
    from vexil.club.models import Member
    from vexil.club.people import accounts

    ruleset, setup = catalogue.ruleset(case.ruleset), case.setup(size)
    opening = partial(Game.open, ruleset, setup, options=case.options, at=timezone.now(), secret=b"bench")
    # Each repeat plays the same round, in a game of its own.
    unplayed = [opening() for _time in range(REPEATS)]

    name = f"member{next(_MEMBERS)}"
    member = Member.objects.create(name=name, folded=name)
    row = drafts.create(member, ruleset, "Scale", drafts.Draft(setup, case.options), public=False)
    drafts.publish(row.pk)
    with locked_game(row.pk) as locked:
        row, game = locked.row, locked.game
        case.prepare(game)
    # The player whose move it is has the most on their page.
    player = next((seat for seat in game.seats if game.awaits(seat)), "P0")
    row.seats.filter(name__in=[player, "P0"]).update(member=member)
    # Past any deadline, when a seat has the most to do.
    late = game.time + timedelta(days=2)
    client = Client(headers={"Authorization": f"Bearer {accounts.issue_token(member, 'bench')}"})
    client.force_login(member)

    def get(address: str, at: datetime | None = None) -> None:
        with patch("django.utils.timezone.now", return_value=at) if at else nullcontext():
            assert client.get(address).status_code == 200, address

    page, state = f"/games/{row.pk}", f"/api/v1/games/{row.pk}"
    sheets = [sheet.name for sheet in ruleset.sheets if sheet.listed]
    return {
        "opening": opening,
        "a round": lambda: case.play(unplayed.pop()),
        "one seat's prompts": partial(game.prompts, player, late),
        "whose move it is": lambda: [game.awaits(seat, late) for seat in (REFEREE, *game.seats)],
        "a player's page": partial(get, f"{page}?as={player}"),
        "past the deadline": partial(get, f"{page}?as=P0", late),
        "the referee's page": partial(get, f"{page}?as={REFEREE}"),
        "a player's reply": partial(get, f"{state}?seat={player}"),
        "the referee's reply": partial(get, f"{state}?seat={REFEREE}"),
    } | {f"sheet {name}": partial(get, f"{page}/sheets/{name}?as={REFEREE}") for name in sheets}


def milliseconds(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return (time.process_time() - started) * 1000


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        open_scratch_club(Path(folder))
        for case in (each for each in CASES if each.ruleset in (sys.argv[1:] or [each.ruleset])):
            print(f"{case.ruleset}, {case.sizes[0]} and {case.sizes[1]} {case.things}")
            usual, large = (jobs(case, size) for size in case.sizes)
            for name in usual:
                pairs = [(milliseconds(usual[name]), milliseconds(large[name])) for _time in range(REPEATS)]
                few, many = (min(times) for times in zip(*pairs, strict=True))
                verdict = "" if many / few <= TARGET else f"  over the target of {TARGET}x"
                print(f"  {name:20} {few:7.2f} ms {many:8.2f} ms {many / few:5.1f}x{verdict}")
            little, much = (peak_megabytes(each["the referee's page"]) for each in (usual, large))
            print(f"  {'a page, in memory':20} {little:7.2f} MB {much:8.2f} MB {much / little:5.1f}x")


if __name__ == "__main__":
    main()
