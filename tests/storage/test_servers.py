"""Several servers on one database."""

import json
import time
from datetime import timedelta
from functools import partial

import httpx
import pytest
from django.db import connection
from django.utils import timezone

from tests.club import at_once, member, ship, stored_game
from tests.databases import KINDS
from tests.site import PASSWORD, Server
from tests.storage.keeping import assert_sound, lines, orders_in
from tests.storage.test_commands import vexil
from vexil import catalogue
from vexil.club.games import clock, demos, drafts
from vexil.club.games.permissions import NoSuchGame
from vexil.club.models import Member, StoredGame
from vexil.club.operations import backups, membership
from vexil.club.people import accounts
from vexil.kernel import Refusal

FLEETS = {"location": "Gate", "ships": [ship(f"Ship {n}", f"player{n}", "ab"[n % 2]) for n in range(4)]}


@pytest.mark.parametrize("kind", KINDS)
def test_two_servers_start_together_fire_each_deadline_once_and_keep_one_order(databases, kind):
    database = databases.empty(kind)
    servers = at_once(*[lambda: Server(database.data.parent, env=database.env)] * 2)
    try:
        assert servers[0].owner_link.split("/")[-1] == servers[1].owner_link.split("/")[-1]
        with database, httpx.Client(timeout=120, trust_env=False) as web:
            tokens = [accounts.issue_token(member(f"player{n}"), "test") for n in range(4)]
            if kind == "postgres":
                # As a restart of PostgreSQL would: the servers must connect again by themselves.
                databases.cluster.execute(
                    "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity "
                    f"WHERE datname = '{database.name}' AND pid <> {connection.connection.info.backend_pid}"
                )
            # No player orders here, so only the deadline can end the round.
            with pytest.MonkeyPatch.context() as patch:
                last_week = timezone.now() - timedelta(days=7)
                patch.setattr(timezone, "now", lambda: last_week)
                overdue = [stored_game() for _game in range(6)]
            played = [stored_game(FLEETS, reinforcement_minutes=0) for _game in range(2)]

            def sender(row, n, server):
                sent = {
                    "do": "fire",
                    "fields": {"ship": f"Ship {n}", "light": f"Ship {(n + 1) % 4}"},
                    "key": "k",
                }
                headers = {"Authorization": f"Bearer {tokens[n]}"}
                return lambda: web.post(
                    f"{server.url}/api/v1/games/{row.pk}/orders", json=sent, headers=headers
                )

            # Each order goes to both servers at once.
            answers = at_once(*(sender(row, n, each) for row in played for n in range(4) for each in servers))
            receipts = [answer.json()["receipt"] for answer in answers]
            assert receipts[::2] == receipts[1::2]
            give_up = time.monotonic() + 120
            # A window of no minutes still closes only in the next second.
            due = StoredGame.objects.filter(due_at__lte=timezone.now() + timedelta(minutes=1))
            while due.exists() and time.monotonic() < give_up:
                time.sleep(0.1)
    finally:
        at_once(*(server.stop for server in servers))
    assert not any("Traceback" in server.output for server in servers)
    with database:
        assert [orders_in(row) for row in overdue] == [["open", "resolve"]] * 6
        assert [orders_in(row) for row in played] == [["open", *["fire"] * 4, "resolve"]] * 2
        assert set(receipts) <= {json.loads(line)["hash"] for row in played for line in lines(row)}
        for row in (*overdue, *played):
            assert_sound(row)


def test_many_clocks_fire_a_deadline_once(database, monkeypatch):
    rows, later = [stored_game() for _game in range(3)], timezone.now() + timedelta(days=30)
    monkeypatch.setattr(timezone, "now", lambda: later)
    at_once(*[clock.tick] * 6)
    assert [orders_in(row) for row in rows] == [["open", "resolve"]] * 3


def quietly(job, *arguments, **named):
    def run():
        try:
            job(*arguments, **named)
        except (Refusal, NoSuchGame):
            return False
        return True

    return run


def test_a_club_gets_one_owner(database):
    at_once(*(quietly(accounts.register, f"owner{n}", PASSWORD, owner=True) for n in range(8)))
    assert Member.objects.count() == 1


def test_a_rule_set_gets_one_demo(database):
    at_once(*[lambda: demos.restart(catalogue.ruleset("space-combat"))] * 3)
    assert StoredGame.objects.count() == 1


def test_a_draft_that_is_being_published_is_not_discarded(database):
    for _try in range(5):
        row = stored_game(publish=False)
        published, _discarded = at_once(quietly(drafts.publish, row.pk), quietly(drafts.discard, row.pk))
        assert StoredGame.objects.filter(pk=row.pk).exists() == published


@pytest.mark.parametrize("kind", KINDS)
def test_a_restore_is_refused_under_a_live_server_and_not_after_its_crash(databases, kind):
    with databases.new(kind) as club:
        member("ana")
        backups.back_up(backup := club.data.parent / "backup.zip")
        member("bob")
        server = Server(club.data.parent, "--no-worker", env=club.env)
        try:
            assert "Stop them all" in vexil(club, "restore", backup, "--replace", status=2)
            assert Member.objects.count() == 2
        finally:
            server.process.kill()
            server.process.wait()
        vexil(club, "restore", backup, "--replace")
        assert Member.objects.get().name == "ana"


def test_two_referees_who_leave_at_once_leave_their_game_to_the_owner(database):
    accounts.register("olga", PASSWORD, owner=True)
    row = stored_game()
    row.seats.create(name="referee", member=member("ana"))
    at_once(*(partial(membership.remove, member(name)) for name in ("marshal", "ana")))
    assert [seat.member.name for seat in row.seats.filter(name="referee")] == ["olga"]
    assert_sound(row)
