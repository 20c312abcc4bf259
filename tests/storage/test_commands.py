"""`vexil backup`, `restore`, `export` and `import`, as their user runs them."""

import os
import re
import subprocess
import sys

import pytest

from tests.storage.keeping import assert_sound, battle, orders_in
from vexil.club.database import database_at
from vexil.kernel import Refusal


def vexil(club, *arguments, status=0):
    command = [sys.executable, "-m", "vexil", *map(str, arguments), "--data", str(club.data)]
    env = {key: value for key, value in os.environ.items() if not key.startswith("VEXIL_")} | club.env
    run = subprocess.run(command, env=env, capture_output=True, text=True)
    assert run.returncode == status, run.stderr
    assert "Traceback" not in run.stderr
    return run.stdout + run.stderr


def test_a_club_is_restored_on_postgres_and_a_game_goes_from_there_to_a_new_club(databases, tmp_path):
    home, hosted, other = databases.new("sqlite"), databases.empty("postgres"), databases.empty("sqlite")
    with home:
        row = battle()
        backup = re.search(r"backed up to (\S+)\.", vexil(home, "backup"))[1]
    assert "Games: 1" in vexil(hosted, "restore", backup)
    assert (hosted.data / "secret-key").read_text() == (home.data / "secret-key").read_text()

    vexil(hosted, "export", f"https://club.example/games/{row.pk}?as=ana", tmp_path / "game.zip")
    assert "/join/" in vexil(other, "import", tmp_path / "game.zip")
    with other:
        assert orders_in(row)[-3:] == ["renew_dice", "export", "renew_dice"]
        assert_sound(row)


def test_a_wrong_folder_or_a_damaged_database_is_named(databases):
    club = databases.empty("sqlite")
    assert "holds no club" in vexil(club, "backup", status=2)
    assert list(club.data.iterdir()) == []
    (club.data / "vexil.sqlite3").write_text("not a database " * 100)
    assert "The database cannot be used" in vexil(club, "backup", status=1)


@pytest.mark.parametrize(
    "url", ["mysql://a:hunter2@h/b", "postgresql://a:hunter2@h", "postgres://a:hunter2@[/b"]
)
def test_a_wrong_url_is_refused_without_its_password(url, tmp_path):
    with pytest.raises(Refusal, match="must be like") as refused:
        database_at(url, tmp_path)
    assert "hunter2" not in str(refused.value)


def test_a_url_gives_its_password_and_options(tmp_path):
    found = database_at("postgres://vexil:p%40ss@db.example:6543/club?sslmode=require", tmp_path)
    wanted = {"user": "vexil", "password": "p@ss", "host": "db.example", "port": "6543", "sslmode": "require"}
    assert (found["NAME"], found["OPTIONS"]) == ("club", wanted | {"connect_timeout": 10})


def test_a_missing_driver_names_its_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Refusal, match=r"vexil\[postgres\]"):
        database_at("postgresql:///club", tmp_path)
