"""A throwaway PostgreSQL cluster, which listens only on a socket in its own folder."""

import itertools
import os
import pwd
import re
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import psycopg

_INSTALLED = [
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/latest/bin",
]


def programs():
    """The folder that holds initdb and postgres. Debian and Homebrew keep it off the path."""
    found = [folder for pattern in _INSTALLED for folder in Path("/").glob(pattern)]
    found.sort(key=lambda folder: [int(n) for n in re.findall(r"\d+", str(folder))], reverse=True)
    path = [os.environ.get("VEXIL_POSTGRES_BIN"), *map(str, found), os.environ.get("PATH")]
    initdb = shutil.which("initdb", path=os.pathsep.join(filter(None, path)))
    return initdb and Path(initdb).resolve().parent


class Cluster:
    def __init__(self, *, fsync=False):
        assert programs(), "PostgreSQL is missing. Run: python -m scripts.prepare_tests"
        # A socket's path must be short, and macOS's own temporary folder is not.
        self._folder = Path(tempfile.mkdtemp(prefix="vexil-pg-", dir="/tmp"))
        self._names = (f"club{n}" for n in itertools.count())
        self._how = {"cwd": self._folder, "env": {"LC_ALL": "C"}}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._how |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        initdb = [
            programs() / "initdb",
            "-D",
            "data",
            "-U",
            "vexil",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
        ]
        made = subprocess.run(initdb, capture_output=True, text=True, **self._how)
        assert made.returncode == 0, made.stderr
        self._start(fsync)

    def _start(self, fsync):
        command = [programs() / "postgres", "-D", "data", "-h", "", "-p", "5432", "-k", self._folder]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(
                command if fsync else [*command, "-F"], stdout=log, stderr=log, **self._how
            )
        give_up = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < give_up:
            try:
                return self.execute("SELECT 1")
            except psycopg.OperationalError:
                time.sleep(0.05)
        raise AssertionError(f"PostgreSQL did not start:\n{(self._folder / 'log').read_text()}")

    def close(self):
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(120)
        shutil.rmtree(self._folder)

    def url(self, name):
        return f"postgresql://vexil@/{name}?host={quote(str(self._folder))}&port=5432"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def create(self, like="template1"):
        """The name of a new database."""
        name = next(self._names)
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        return name
