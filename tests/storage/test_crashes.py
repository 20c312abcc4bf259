"""A few kills of the crash harness, and proof that its audit can fail."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.bench_crashes import Player, audit
from tests.club import order, stored_game
from tests.depth import DEPTH

FAULTS = ("lost", "twice", "bad_logs", "bad_snapshots")


@pytest.mark.parametrize("flags", [[], ["--postgres"]], ids=["sqlite", "postgres"])
def test_a_killed_server_keeps_every_order_that_it_acknowledged(flags):
    command = [sys.executable, "-m", "benchmarks.bench_crashes", "--kills", str(2 * DEPTH), *flags]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    found = json.loads(run.stdout)
    assert found["acknowledged"] >= 2
    assert found["cut_off"] > 0
    assert [found[fault] for fault in FAULTS] == [0, 0, 0, 0]


@pytest.mark.django_db
def test_the_audit_finds_an_order_that_is_lost_or_stored_twice():
    row = stored_game()
    for say in ("twice", "twice", "lost"):
        number = order(row, "referee", "resolve", say=say)
    last = row.entries.get(number=number)
    player = Player(row.pk, "", {}, {"lost": (number, json.loads(last.line)["hash"])})
    assert [audit([player])[fault] for fault in FAULTS] == [0, 1, 0, 0]
    last.delete()
    assert [audit([player])[fault] for fault in FAULTS] == [1, 1, 1, 1]
