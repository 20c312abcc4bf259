"""Whatever fails while an order is stored, the game is as it was or has the order, and the player is told."""

from contextlib import contextmanager
from itertools import count

import pytest
from django.db import OperationalError, close_old_connections, connection

from tests.club import api_of, client_of, form_for, order
from tests.storage.keeping import assert_sound, battle, everything, orders_in


@contextmanager
def failing_at(step, fail):
    """Calls `fail` at this step. A request has one before each statement, and one each side of a commit."""
    steps, met, commit = count(), [], connection._commit

    def reach(name):
        if next(steps) == step:
            met.append(name)
            fail()

    def executing(execute, sql, *rest):
        reach(sql)
        return execute(sql, *rest)

    def committing():
        reach("COMMIT")
        commit()
        reach("committed")

    connection._commit = committing
    try:
        with connection.execute_wrapper(executing):
            yield met
    finally:
        del connection._commit
        # The test client leaves out this part of a request's end.
        close_old_connections()


def resolver(row):
    """Sends the same order each time, by its form. It opens a seal, rolls and moves a deadline."""
    client, address = client_of("marshal"), f"/games/{row.pk}"
    client.raise_request_exception = False
    form = form_for(client.get(address), "resolve")
    return lambda: client.post(address, form)


def fail_each_step(fail):
    row, met_all = battle(), []
    send = resolver(row)
    for step in count():
        before, head = everything(), len(orders_in(row))
        with failing_at(step, fail) as met:
            answer = send()
        if not met:
            break
        met_all += met
        stored = "committed" in met_all
        if answer.status_code != 303 or not stored:
            assert answer.status_code == 503, met
            assert "cannot use its database" in answer.text
        assert len(orders_in(row)) == head + stored
        assert stored or everything() == before, met
        if stored or met == ["COMMIT"]:
            assert send().status_code == 303
            assert orders_in(row)[head:] == ["resolve"]
            order(row, "bob", "fire", ship="Fang", light="Lance")
            send = resolver(row)
        assert_sound(row)
    for wanted in ('INSERT INTO "club_storedentry"', 'UPDATE "club_storedgame"', "COMMIT", "committed"):
        assert any(each.startswith(wanted) for each in met_all)


def test_a_failure_at_each_step_of_an_append(database):
    def fail():
        raise OperationalError("disk I/O error")

    fail_each_step(fail)


def test_a_connection_lost_at_each_step_of_an_append(databases):
    def cut():
        databases.cluster.execute(
            f"SELECT pg_terminate_backend({connection.connection.info.backend_pid}, 30000)"
        )

    with databases.new("postgres"):
        fail_each_step(cut)


@contextmanager
def full_disk(kind):
    """SQLite is held to the pages that it has. PostgreSQL raises the error of a full disk from a trigger."""
    with connection.cursor() as cursor:
        if kind == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA max_page_count = 1")
            yield
            cursor.execute("PRAGMA max_page_count = 1000000")
        else:
            cursor.execute(
                "CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql;"
                "CREATE TRIGGER no_room AFTER UPDATE ON club_storedgame EXECUTE FUNCTION fail()"
            )
            yield
            cursor.execute("DROP TRIGGER no_room ON club_storedgame")


def test_a_full_disk_stores_nothing_says_so_and_leaves_the_game_readable(database):
    row, api, client = battle(), api_of("ana"), client_of("ana")
    client.raise_request_exception = False
    address, speech = f"/games/{row.pk}", "word " * 1900
    form = form_for(client.get(address), "fire") | {"f.light": "Fang", "say": speech}
    sent = {"do": "fire", "fields": {"ship": "Lance"}, "say": speech}
    before = everything()
    with full_disk(database.kind):
        page = client.post(address, form)
        answer = api.post(f"/api/v1{address}/orders", sent, content_type="application/json")
        assert (page.status_code, answer.status_code) == (503, 503)
        assert "disk is full" in page.text
        assert "disk is full" in answer.json()["detail"]
        assert client.get(address).status_code == 200
    assert everything() == before
    assert client.post(address, form).status_code == 303
    assert_sound(row)


@pytest.mark.parametrize("path", ["/", "/healthz", "/api/v1/games"])
def test_a_database_that_cannot_be_reached_gives_a_503(databases, path):
    with databases.new("postgres") as database:
        client = api_of("ana") if "api" in path else client_of("ana")
        client.raise_request_exception = False
        connection.close()
        databases.cluster.execute(f"ALTER DATABASE {database.name} ALLOW_CONNECTIONS false")
        answer = client.get(path)
        assert (answer.status_code, "cannot use its database" in answer.text) == (503, True)
        databases.cluster.execute(f"ALTER DATABASE {database.name} ALLOW_CONNECTIONS true")
        assert client.get(path).status_code == 200
