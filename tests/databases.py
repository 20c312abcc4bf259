"""Clubs on SQLite and on PostgreSQL, each of which a test can make Django's database for a while."""

import shutil
import tempfile
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from django.db import connections
from django.test import override_settings

from tests.postgres import Cluster
from vexil.club.database import SQLITE_FILE, database_at

KINDS = ["sqlite", "postgres"]


class Database:
    """Within `with`, this thread and every new one use it."""

    def __init__(self, kind, data, url="", name=None):
        self.kind, self.data, self.url, self.name = kind, data, url, name
        self.env = {"VEXIL_DATABASE_URL": url}

    def __enter__(self):
        self._undo = undo = ExitStack()
        undo.enter_context(override_settings(VEXIL_DATA=self.data))
        undo.callback(_switch, connections.settings["default"], connections["default"])
        _switch(connections.configure_settings({"default": database_at(self.url, self.data)})["default"])
        undo.callback(connections["default"].close)
        return self

    def __exit__(self, *_error):
        self._undo.close()


def _switch(settings, connection=None):
    connections.settings["default"] = settings
    connections["default"] = connection or connections.create_connection("default")


class Databases:
    def __init__(self, folder):
        self._folder = folder
        self._templates = {}
        self._to_drop = []

    @cached_property
    def cluster(self):
        return Cluster()

    def empty(self, kind, like=None):
        data = Path(tempfile.mkdtemp(dir=self._folder)) / "data"
        data.mkdir()
        if kind == "postgres":
            name = self.cluster.create(like.name) if like else self.cluster.create()
            self._to_drop.append(name)
            return Database(kind, data, self.cluster.url(name), name)
        if like:
            shutil.copy(like.data / SQLITE_FILE, data)
        return Database(kind, data)

    def new(self, kind):
        """With its tables, and no row."""
        from vexil.club import database
        from vexil.club.operations import schema

        if kind not in self._templates:
            with self.empty(kind) as template, database.reshaping():
                schema.migrate(schema.known())
            self._templates[kind] = template
            self._to_drop = [name for name in self._to_drop if name != template.name]
        return self.empty(kind, self._templates[kind])

    def clear(self):
        """Files are far quicker to delete before they have reached the disk."""
        while self._to_drop:
            self.cluster.execute(f"DROP DATABASE {self._to_drop.pop()} WITH (FORCE)")

    def close(self):
        if "cluster" in vars(self):
            self.cluster.close()
