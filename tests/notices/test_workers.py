"""The outbox on each database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from tests.club import order, stored_game
from tests.notices.post_office import channel, flush, in_thread, on_discord
from vexil.club.notices import queueing
from vexil.club.operations import backups


def test_six_workers_send_each_notice_once_and_in_order(database, chat, time):
    row = stored_game()
    for number in (7, 8, 9):
        channel(chat, row, number)
    on_discord(chat, "ana", 1, ["deadline"])
    for _round in range(5):
        order(row, "referee", "resolve")
    time.now += timedelta(hours=20)
    together = threading.Barrier(6)

    def work():
        together.wait(30)
        queueing.remind()
        flush()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(in_thread, [work] * 6))
    for number in (7, 8, 9):
        assert [text.partition("\n")[0][-1] for text in chat.take(f"/{number}/")] == list("12345")
    assert len(chat.take("/1/")) == 1


def test_addresses_and_the_outbox_outlast_a_restore(database, databases, chat, tmp_path, time):
    row = stored_game()
    on_discord(chat, "ana", 1)
    order(row, "referee", "resolve")
    backups.back_up(tmp_path / "club.zip")
    with databases.empty("sqlite"), (tmp_path / "club.zip").open("rb") as file:
        backups.restore(file)
        time.passes(minutes=1)
    assert [text.partition("\n")[0] for text in chat.take()] == ["## A test: Round 1, and your move"]
