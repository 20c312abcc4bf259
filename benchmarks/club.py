"""A scratch club for the benchmarks that go through Django."""

import os
from pathlib import Path
from typing import Any


def open_scratch_club(folder: Path) -> None:
    from vexil.cli.serve import open_club

    os.environ.pop("VEXIL_DATABASE_URL", None)
    open_club(folder)


def duel(one: str, other: str) -> tuple[Any, dict[str, str]]:
    """A battle that no round can end, and each player's API token. A player's ship bears his name."""
    from vexil import catalogue
    from vexil.club.games import drafts
    from vexil.club.models import Member, StoredGame
    from vexil.club.people import accounts

    guns = [{"category": "light", "count": 3, "force": 1}]
    profile = {
        "type": "escort",
        "class": "Test",
        "shield": 0,
        "hull": 10**9,
        "agility": 3,
        "cost": 1,
        "weapons": guns,
    }
    ships = [{"name": name, "player": name, "side": name, **profile} for name in (one, other)]
    members = [Member.objects.create(name=name, folded=name) for name in (one, other)]
    draft = drafts.Draft({"location": "Gate", "ships": ships}, {"max_rounds": 100_000})
    row = drafts.create(members[0], catalogue.ruleset("space-combat"), "Duel", draft, public=False)
    row.seats.filter(name=other).update(member=members[1])
    drafts.publish(row.pk)
    return StoredGame.objects.get(pk=row.pk), {
        each.name: accounts.issue_token(each, "bench") for each in members
    }
