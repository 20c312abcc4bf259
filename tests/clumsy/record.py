"""What really happened, read from the server's database and not from its pages."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from vexil.kernel import REFEREE, Game
from vexil.kernel.recording.log import MemoryLog, RawEntry


def query(server, sql, *values):
    with closing(sqlite3.connect(server.data / "vexil.sqlite3", timeout=60)) as database, database:
        return database.execute(sql, values).fetchall()


def game_ids(server):
    return {game_id for (game_id,) in query(server, "SELECT id FROM club_storedgame")}


class Record:
    def __init__(self, server, ruleset, game_id, secret):
        """Fixes the dice of a game that is not yet published, so that a seed plays the same game again."""
        self.server = server
        self.ruleset = ruleset
        self.id = game_id
        self.address = f"/games/{game_id}"
        self._secret = secret
        self._game = None
        query(server, "UPDATE club_storedgame SET dice_secret = ? WHERE id = ?", secret, game_id)

    def _column(self, name):
        return query(self.server, f"SELECT {name} FROM club_storedgame WHERE id = ?", self.id)[0][0]

    @property
    def head(self):
        return self._column("head")

    @property
    def revision(self):
        return self._column("revision")

    def seats(self):
        """The players' seats."""
        rows = query(self.server, "SELECT name FROM club_seat WHERE game_id = ? ORDER BY id", self.id)
        return [name for (name,) in rows if name != REFEREE]

    def after(self, head):
        sql = "SELECT line, private FROM club_storedentry WHERE game_id = ? AND number > ? ORDER BY number"
        return [RawEntry(*row) for row in query(self.server, sql, self.id, head)]

    @property
    def game(self):
        if self._game is None or self._game.tally.head != self.head:
            self._game = Game(self.ruleset, MemoryLog(self.after(0)), self._secret)
        return self._game

    def copy(self):
        """The game, to try orders on."""
        game = self.game
        return Game(self.ruleset, MemoryLog(game.log), self._secret, game.snapshot())

    def now(self):
        return max(datetime.now(UTC), self.game.time)

    def prompts(self, seat):
        return self.game.prompts(seat, self.now())
