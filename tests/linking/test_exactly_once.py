"""A battle counts once through kills, failures, two servers, a backup and a move, on both databases."""

import os
import signal
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import count
from zipfile import ZipFile

import pytest
from django.db import OperationalError, connection, connections

from tests.club import at_once, game_of, member, order
from tests.linking.seasons import (
    FLEETS,
    PAID,
    UNPAID,
    at_war,
    attack,
    fight,
    fresh,
    holders,
    purses,
    statuses,
    view,
    won,
)
from vexil.club.games import housekeeping, seating
from vexil.club.games.links import battle_orders, following, settling
from vexil.club.models import StoredGame
from vexil.club.operations import backups, transfers
from vexil.formats.reading.documents import FileMistake
from vexil.kernel import Refusal

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture(autouse=True)
def _no_wait_before_a_retry(monkeypatch):
    monkeypatch.setattr(settling, "_RETRY_SECONDS", 0)


def reports(row):
    return row.entries.filter(line__contains='"what":"fought"').count()


def in_another_process(job):
    """As on another server, with a connection of its own. Gives a function that waits for its exit code."""
    connections.close_all()
    if (pid := os.fork()) == 0:
        code = 1
        try:
            # A child that hangs is ended, and fails the test.
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(120)
            job()
            code = 0
        finally:
            os._exit(code)
    return lambda: os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def killed_after(writes, job):
    """Runs the job in a process that is killed after so many writes. False if it ends first."""
    written = count(1)

    def kill(execute, sql, *arguments):
        result = execute(sql, *arguments)
        if sql.startswith(("INSERT", "UPDATE")) and next(written) == writes:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    def doomed():
        with connection.execute_wrapper(kill):
            job()

    code = in_another_process(doomed)()
    assert code in (0, -signal.SIGKILL)
    return code != 0


def test_a_kill_after_any_write_from_validation_to_report_leaves_it_counted_once(database):
    row, battle = at_war()
    fight(battle)

    def carry_on():
        """What a restarted server does, with a referee who tries again if the validation was lost."""
        if view(battle)["status"] == "validated":
            settling.tick()
        else:
            order(battle, "referee", "validate")

    seen, writes = set(), 1
    while killed_after(writes, carry_on):
        validated = view(battle)["status"] == "validated"
        assert (purses(row), reports(row)) == (UNPAID, 0)
        # Once the validation is stored, each write of the report is tried in its turn.
        writes = 1 if validated and validated not in seen else writes + 1
        seen.add(validated)
    assert seen == {False, True} and writes > 3
    settling.tick()
    assert (purses(row), reports(row), statuses(row)) == (PAID, 1, ["counted"])
    assert not StoredGame.objects.filter(unsettled=True).exists()


def test_a_kill_leaves_a_reinforcement_in_both_games_or_in_neither(database):
    row, battle = at_war()
    heads = fresh(row).head, fresh(battle).head
    for writes in count(1):
        if not killed_after(
            writes, lambda: battle_orders.reinforce(row.pk, member("ana"), "1", "Red", "", ["Red/Bow"])
        ):
            break
        if (fresh(row).head, fresh(battle).head) != heads:
            break
    assert writes > 3 and (fresh(row).head, fresh(battle).head) == (heads[0] + 1, heads[1] + 1)


@pytest.mark.parametrize("failure", [OperationalError("The disk is full"), ZeroDivisionError()])
def test_a_report_that_fails_spares_the_validation_and_is_made_later(database, monkeypatch, failure):
    row, battle = at_war()
    fight(battle)
    tell = following.tell

    def tell_then_fail(*arguments, **fields):
        tell(*arguments, **fields)
        raise failure

    with monkeypatch.context() as broken:
        broken.setattr(following, "tell", tell_then_fail)
        order(battle, "referee", "validate")
        if isinstance(failure, ZeroDivisionError):
            # Nor does it keep the campaign's players from playing.
            order(row, "cid", "done", force="Green")
    assert (view(battle)["status"], purses(row)) == ("validated", UNPAID)
    settling.tick()
    assert (purses(row), reports(row)) == (PAID, 1)


def test_servers_that_all_report_at_once_report_once(database, monkeypatch, caplog):
    row, battle = at_war()
    fight(battle)
    with monkeypatch.context() as killed:
        killed.setattr(settling, "settle", lambda _campaign: None)
        order(battle, "referee", "validate")
    gate, opening = os.pipe()

    def server(job):
        os.read(gate, 1)
        job()
        assert caplog.text == ""

    jobs = [settling.tick, settling.tick, lambda: order(row, "cid", "done", force="Green")]
    servers = [in_another_process(partial(server, job)) for job in jobs]
    os.write(opening, b"." * len(jobs))
    assert [wait() for wait in servers] == [0, 0, 0]
    os.close(gate)
    os.close(opening)
    assert (purses(row), reports(row)) == (PAID, 1)


def test_a_ship_sent_to_two_battles_at_once_joins_one(database):
    forces = """
    - {name: Red, player: ana, units: [{name: Axe, place: Mill}, {name: Bow, place: Ford}, {name: Spare}]}
    - {name: Blue, player: bob, units: [{name: Cat, place: Mill}]}
    - {name: Green, player: cid, units: [{name: Dog, place: Ford}]}
    """
    row, first = at_war(FLEETS, forces)
    second = attack(row, on=("cid", "Green"), place="Ford")

    def send(key):
        with suppress(Refusal):
            battle_orders.reinforce(row.pk, member("ana"), key, "Red", "", ["Red/Spare"])

    at_once(lambda: send("1"), lambda: send("2"))
    assert sorted("Spare" in view(each)["ships"] for each in (first, second)) == [False, True]


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgres"), ("postgres", "sqlite")])
def test_a_backup_made_between_validation_and_report_counts_it_once(
    databases, monkeypatch, tmp_path, source, target
):
    path = tmp_path / "club.zip"
    with databases.new(source), monkeypatch.context() as killed:
        row, battle = at_war()
        fight(battle)
        killed.setattr(settling, "settle", lambda _campaign: None)
        order(battle, "referee", "validate")
        assert purses(row) == UNPAID
        backups.back_up(path)
    with databases.empty(target), path.open("rb") as file:
        backups.restore(file)
        settling.tick()
        assert (purses(row), reports(row), fresh(battle).campaign_id) == (PAID, 1, row.pk)
        # The next battle's link must get a number that no restored one has.
        assert attack(row, on=("cid", "Green"), place="Ford").pk != battle.pk


def moved(row):
    transfers.export(row.pk, file := BytesIO())
    return file


def test_a_season_moves_with_its_battles_and_they_go_on(database, caplog):
    row, counted = won()
    battle = attack(row, on=("cid", "Green"), place="Ford")
    order(battle, "cid", "concede")
    assert [each.pk for each in transfers.movable()] == [row.pk]

    # Naming a battle moves the whole.
    copy = transfers.import_game(moved(counted), member("olga")).row
    assert (statuses(copy), purses(copy), view(copy)["tasks"]) == (["counted", "open"], PAID, 0)
    twin = copy.links.get(key="2").game
    assert twin.pk != battle.pk and copy.battle_games.count() == 2
    seating.seat_member(copy.pk, "ana", "ana")
    assert holders(twin) == [("ana", "ana"), ("cid", None), ("referee", "olga")]
    order(twin, "referee", "validate")
    assert (reports(copy), reports(row), caplog.text) == (2, 1, "")


@pytest.mark.django_db
def test_a_deleted_battle_stays_behind():
    row, counted = won()
    housekeeping.delete(counted.pk)
    battle = attack(row, on=("cid", "Green"), place="Ford")
    copy = transfers.import_game(moved(row), member("olga")).row
    assert [link.game and game_of(link.game).tally.head > 1 for link in copy.links.all()] == [None, True]
    assert view(copy.links.last().game) == view(battle)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("battles.json", lambda content: content.replace(b'"counted"', b'"won"')),
        ("battles.json", lambda content: content.replace(b"parties", b"forces")),
        ("battles.json", lambda content: b"[" + b",".join([content[1:-1]] * 2) + b"]"),
        ("/log.jsonl", lambda content: content.replace(b"Axe", b"Axa")),
        ("/seals.json", None),
    ],
)
def test_a_file_whose_battles_are_damaged_brings_in_nothing(name, change):
    row, _battle = won()
    with ZipFile(moved(row)) as good, ZipFile(damaged := BytesIO(), "w") as bad:
        for each in good.namelist():
            if change or not each.endswith(name):
                bad.writestr(each, change(good.read(each)) if each.endswith(name) else good.read(each))
    with pytest.raises(FileMistake):
        transfers.import_game(damaged, member("olga"))
    assert StoredGame.objects.count() == 2
