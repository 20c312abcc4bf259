"""Stores a club as this version writes it, for later versions' tests: `python -m scripts.make_fixtures`.

Run it just before a release. It writes tests/storage/released/VERSION, which must not change afterwards.
"""

import gzip
import json
import os
import shutil
import tempfile
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from django.db.models import Q
from PIL import Image

from vexil import catalogue
from vexil.cli.data import open_club
from vexil.conformance.players import RandomPlayers
from vexil.formats.reading import logfile, mapfile
from vexil.kernel import REFEREE, Command, Refusal, Secret
from vexil.kernel.recording.log import MemoryLog

RELEASED = Path(__file__).parents[1] / "tests" / "storage" / "released"
KEY = "the secret key of the stored fixtures"
PASSWORD = "correct horse"
SEEDS, MOST_ENTRIES = 12, 40


class Moment(NamedTuple):
    """A game in mid-turn, and an order that a player could give next."""

    log: MemoryLog
    secret: bytes
    holds: set[str]
    following: Command

    @property
    def variety(self):
        """The most kinds of event, in the fewest entries."""
        return len({event["event"] for stored in self.log for event in stored.read().events}), -len(self.log)


def held_by(game):
    held = {
        "roll": game.tally.rolls > 0,
        "seal": any(not seal.open for seal in game.position.kernel_state.seals.values()),
        "hidden state": game.tally.hides_secrets,
        "report": any(each.do == "confirm" for seat in game.seats for each in game.prompts(seat)),
    }
    return {name for name, there in held.items() if there}


def moments(ruleset):
    for seed in range(SEEDS):
        players = RandomPlayers(ruleset, seed)
        game = players.game
        for _try in range(3 * MOST_ENTRIES):
            if players.finished() or game.tally.head > MOST_ENTRIES:
                break
            command, head, holds = players.next_move().command, game.tally.head, held_by(game)
            try:
                game.give(command)
            except Refusal:
                continue
            if command.by in game.seats and command.do in ruleset.orders_by_name:
                yield Moment(MemoryLog(game.log.between(1, head)), players.secret, holds, command)


def chosen(ruleset):
    """As few games as hold, where the rules have them, a roll, a seal, hidden state and a waiting report."""
    found = list(moments(ruleset))
    wanted = set().union(*(each.holds for each in found))
    if any(issubclass(kind, Secret) for kind in ruleset.events_by_name.values()):
        wanted.add("seal")
    if "confirm" in ruleset.orders_by_name:
        wanted.add("report")
    while wanted:
        most = max(len(each.holds & wanted) for each in found)
        assert most, f"no random game of {ruleset.id} held: {wanted}"
        yield (
            best := max((each for each in found if len(each.holds & wanted) == most), key=lambda e: e.variety)
        )
        wanted -= best.holds


def store(ruleset, moment, referee):
    from vexil.club.games.projections import update_projections
    from vexil.club.games.storage import DatabaseLog, load
    from vexil.club.library import photos
    from vexil.club.models import Member, StoredGame
    from vexil.club.people import accounts

    entries, secret, holds, command = moment
    with patch("django.utils.timezone.now", lambda: command.at):
        row = StoredGame.objects.create(ruleset_id=ruleset.id, title=str(ruleset.name), dice_secret=secret)
        row.seats.create(name=REFEREE, member=referee)
        log = DatabaseLog(row)
        for stored in entries:
            log.append(stored)
        game = load(row)
        for name in game.seats:
            holder = Member.objects.filter(name=name).first() or accounts.register(name, PASSWORD)
            row.seats.create(name=name, member=holder)
        update_projections(row, game)
        row.save()
    Image.new("RGB", (4, 4), "red").save(picture := BytesIO(), "PNG")
    return row, {
        "id": row.pk,
        "ruleset": ruleset.id,
        "holds": sorted(holds),
        "receipt": game.tally.receipt,
        "photo": photos.add(row, BytesIO(picture.getvalue())),
        "views": {seat: game.view(seat) for seat in (REFEREE, command.by)},
        "next": {
            "at": command.at.isoformat(),
            "seat": command.by,
            "do": command.do,
            "fields": command.fields,
        },
    }


def store_season(referee):
    """The demo that has a battle open as a game of its own, made into a club's."""
    from vexil.club.games import demos
    from vexil.club.games.storage import load
    from vexil.club.models import LinkedBattle, Seat, StoredGame

    demos.install()
    link = LinkedBattle.objects.filter(status=LinkedBattle.OPEN).earliest("pk")
    season = StoredGame.objects.filter(Q(pk=link.campaign_id) | Q(campaign=link.campaign_id))
    season.update(demo=False)
    StoredGame.objects.filter(demo=True).delete()
    Seat.objects.filter(game__in=season, name=REFEREE).update(member=referee)
    views = {row.pk: load(row).view() for row in season}
    return {"id": link.campaign_id, "battle": link.game_id, "key": link.key, "views": views}


def store_library(folder, member):
    """Rules with their map and its picture, on a shelf and as files."""
    from vexil.club.library import kept_rules, maps, shared_rules

    ruleset = catalogue.ruleset("club-campaign")
    drawing = RELEASED.parents[1] / "faults" / "map-two-sectors.svg"
    map, _notes = maps.start_from_drawing(member, ruleset, drawing.read_bytes(), drawing.name, "en")
    rules = ruleset.own_rules.templates(lambda phrase: phrase.message)["map-war"]
    kept = kept_rules.create(member, ruleset, rules, str, map=map)
    (folder / "rules.yaml").write_text(shared_rules.exported(kept), encoding="utf-8")
    (folder / "map.yaml").write_text(mapfile.write(maps.contents(map), bytes(map.jpeg)), encoding="utf-8")


def write(folder, data):
    from django.db import connection

    from vexil.club.games.storage import load
    from vexil.club.models import StoredGame
    from vexil.club.operations import backups, transfers
    from vexil.club.people import accounts

    referee, games = accounts.register("Marshal", PASSWORD, owner=True), {}
    for ruleset in catalogue.rulesets():
        for number, moment in enumerate(chosen(ruleset), 1):
            name = f"{ruleset.id}-{number}"
            row, games[name] = store(ruleset, moment, referee)
            (folder / f"{name}.jsonl").write_bytes(logfile.export(load(row).log))
    store_library(folder, referee)
    known = {"secret_key": KEY, "games": games, "season": store_season(referee)}
    (folder / "known.json").write_text(json.dumps(known, ensure_ascii=False) + "\n", encoding="utf-8")

    backups.back_up(folder / "backup.zip")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(data / "copy")])
    (folder / "vexil.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes(), mtime=0))
    # Last, since an export adds an entry. The smallest game with a seal stands for the format.
    rows = StoredGame.objects.filter(pk__in=[game["id"] for game in games.values()])
    with (folder / "season.zip").open("wb") as file:
        transfers.export(known["season"]["id"], file)
    sealed = [row for row in rows if load(row).position.kernel_state.seals]
    with (folder / "transfer.zip").open("wb") as file:
        transfers.export(min(sealed, key=lambda row: len(row.snapshot)).pk, file)


if __name__ == "__main__":
    os.environ |= {"VEXIL_SECRET_KEY": KEY, "VEXIL_DATABASE_URL": ""}
    with tempfile.TemporaryDirectory() as scratch:
        open_club(data := Path(scratch) / "data")
        (made := Path(scratch) / "made").mkdir()
        write(made, data)
        shutil.rmtree(target := RELEASED / version("vexil"), ignore_errors=True)
        shutil.copytree(made, target, copy_function=shutil.copyfile)
    for path in sorted(target.iterdir()):
        print(f"{path.stat().st_size:>9,} {path.relative_to(RELEASED)}")
