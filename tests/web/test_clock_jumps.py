"""A system clock that is set wrong for a moment leaves no mark on a game."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.club import game_of, order, stored_game
from vexil.club import steady_time
from vexil.club.games import clock

pytestmark = pytest.mark.django_db


@pytest.fixture
def time(monkeypatch):
    start, time = timezone.now(), SimpleNamespace(passed=0, error=timedelta())
    time.true = lambda: start + timedelta(seconds=time.passed)
    monkeypatch.setattr(timezone, "now", lambda: time.true() + time.error)
    monkeypatch.setattr(steady_time, "monotonic", lambda: time.passed)
    monkeypatch.setattr(steady_time, "clock", steady_time.SteadyClock())
    steady_time.clock.watch()
    return time


@pytest.mark.parametrize("days", [365, 3, -365])
def test_a_jump_for_one_tick_dates_no_entry_and_stops_no_deadline(time, days):
    row = stored_game(reinforcement_minutes=0)
    time.error = timedelta(days=days)
    clock.tick()
    order(row, "ana", "fire", ship="Lance", light="Fang")
    time.error = timedelta()
    assert not steady_time.clock.in_doubt()
    assert game_of(row).tally.head == 2 and game_of(row).time <= time.true()
    time.passed += 30 * 24 * 3600
    clock.tick()
    assert game_of(row).tally.head == 3


def test_a_jump_that_lasts_is_believed_as_after_a_laptops_sleep(time):
    row = stored_game(reinforcement_minutes=0)
    time.error = timedelta(days=30)
    clock.tick()
    assert steady_time.clock.in_doubt() and game_of(row).tally.head == 1
    time.passed += steady_time.DOUBT_SECONDS
    clock.tick()
    assert game_of(row).tally.head == 2
