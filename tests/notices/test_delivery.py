"""The outbox against services that are slow, busy, broken or gone: F9 and F11."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.club import client_of, game_of, order, stored_game
from tests.formats.test_parts import FORTY, check_f9
from tests.notices.post_office import (
    NEVER,
    Chat,
    add,
    address_of,
    allow,
    by_mail,
    channel,
    flush,
    in_thread,
    on_discord,
    on_telegram,
    owner,
)
from vexil.club.notices import letters, outbox
from vexil.club.notices.carriers import base
from vexil.club.notices.models import Address, Delivery

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]
FLEETS = {"location": "Gate", "ships": FORTY}


def referee_sees(row):
    return client_of("marshal").get(f"/games/{row.pk}/notices").text


def resolved(chat, *script, setup=None):
    row = stored_game(setup) if setup else stored_game()
    channel(chat, row)
    chat.script += script
    order(row, "referee", "resolve")
    return row


def test_f9_a_forty_ship_round_reaches_the_channel_in_order_though_cut_off_midway(chat, time):
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 1.5}
    row = resolved(chat, None, (200, {}, spent), (500, {}, {}), setup=FLEETS)
    time.passes(seconds=1)
    time.passes(seconds=1)
    assert len(chat.calls) == 2
    time.passes(seconds=1)
    time.passes(seconds=15)
    check_f9(chat.take(), game_of(row).view()["ships"], f"http://127.0.0.1:8000/games/{row.pk}")
    for call in chat.calls:
        assert call.path == "/api/v10/webhooks/9/hook-secret?wait=true"
        assert call.body["allowed_mentions"] == {"parse": []}
        assert call.headers["User-Agent"] == f"DiscordBot (http://127.0.0.1:8000, {base.VERSION})"


@pytest.mark.usefixtures("database")
def test_f11_while_a_webhook_answers_late_orders_are_stored_and_others_are_told(chat):
    asked, answer = threading.Event(), threading.Event()
    row = resolved(chat, lambda: (asked.set(), answer.wait(30), None)[-1])
    assert chat.calls == []
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(in_thread, outbox.send_next)
        assert asked.wait(30)
        assert order(row, "referee", "resolve") == 3
        assert referee_sees(row).count(">waiting<") == 2
        on_discord(chat, "ana", 1)
        assert not slow.done()
        answer.set()
    flush()
    assert [text.partition("\n")[0] for text in chat.take()] == ["## A test: Round 1", "## A test: Round 2"]
    assert ">waiting<" not in referee_sees(row)


@pytest.mark.parametrize(
    "answer", [(429, {"retry_after": 90.5}, {"Retry-After": 1}), (429, b"<html>", {"Retry-After": 90.5})]
)
def test_f11_a_429_is_waited_out_even_if_the_referee_asks_again(chat, time, answer):
    row = resolved(chat, answer)
    flush()
    assert "The service asked Vexil to wait. Next try:" in referee_sees(row)
    client_of("marshal").post(f"/games/{row.pk}/notices", {"do": "retry"})
    time.passes(seconds=90)
    assert len(chat.calls) == 1
    time.passes(seconds=0.5)
    assert len(chat.take()) == 1


def test_a_global_429_holds_every_webhook(chat, time):
    resolved(chat, (429, {"retry_after": 5, "global": True}, {}))
    add("ana", "discord", chat.webhook(1))
    time.passes(seconds=0)
    assert len(chat.calls) == 1
    time.passes(seconds=5)
    assert len(chat.take()) == 2


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027), (400, 10003)])
def test_f11_a_deleted_webhook_is_never_called_again_by_any_game(chat, time, status, code):
    other = stored_game()
    channel(chat, other)
    row = resolved(chat, (status, {"code": code}, {}))
    order(row, "referee", "resolve")
    flush()
    for game in (row, other):
        client_of("marshal").post(f"/games/{game.pk}/notices", {"do": "retry"})
        order(game, "referee", "resolve")
    time.passes(hours=5)
    assert len(chat.calls) == 1
    page = referee_sees(row)
    assert f"(code {status})" in page
    assert page.count(">not sent<") == 2
    assert "hook-secret" not in page


def test_f11_a_webhook_that_never_answers_is_tried_again(chat, time, monkeypatch):
    row = resolved(chat, NEVER)
    with monkeypatch.context() as hasty:
        hasty.setattr(base, "TIMEOUT_SECONDS", 0.2)
        flush()
    assert "The service did not answer in time. Next try:" in referee_sees(row)
    time.passes(seconds=15)
    assert len(chat.take()) == 1


def test_tries_grow_further_apart_and_end_until_the_referee_asks_again(chat, time):
    row = resolved(chat, *[(502, b"Bad gateway", {})] * 99)
    waits = []
    flush()
    while Delivery.objects.get(kind="round").state == "waiting":
        waits.append((Address.objects.get().not_before - time.now).total_seconds())
        time.now += timedelta(seconds=waits[-1])
        flush()
    assert waits[:4] == [15, 30, 60, 120]
    assert max(waits) == 7200
    assert 48 < sum(waits) / 3600 <= 50
    assert "Try again now" in referee_sees(row)
    chat.script.clear()
    client_of("marshal").post(f"/games/{row.pk}/notices", {"do": "retry"})
    flush()
    assert len(chat.take()) == 1


def test_a_redirect_is_not_followed(chat):
    elsewhere = Chat()
    row = resolved(chat, (307, {}, {"Location": elsewhere.webhook()}))
    flush()
    elsewhere.close()
    assert elsewhere.calls == []
    assert "which Vexil does not follow" in referee_sees(row)


def test_a_refused_or_unwritable_message_does_not_hold_up_the_next(chat, monkeypatch, caplog):
    row = resolved(chat, (400, {}, {}))
    order(row, "referee", "resolve")
    order(row, "referee", "resolve")
    write = letters.write
    monkeypatch.setattr(letters, "write", lambda each: write(each) if each.entry != 3 else 1 / 0)
    flush()
    assert [text.partition("\n")[0] for text in chat.take()] == ["## A test: Round 3"]
    assert "ZeroDivisionError" in caplog.text


def test_a_service_that_the_owner_switches_off_is_called_no_more(chat):
    row = resolved(chat)
    owner().post("/services", {"do": "forbid", "service": "discord"})
    flush()
    assert chat.calls == []
    assert "The owner does not allow this service." in referee_sees(row)


def test_a_dead_workers_delivery_is_taken_up_when_its_lease_ends(chat, time):
    resolved(chat)
    Address.objects.update(leased_until=time.now + outbox.LEASE)
    time.passes(minutes=4)
    assert chat.calls == []
    time.passes(minutes=1)
    assert len(chat.take()) == 1


def test_mail_is_tried_again_when_deferred_and_not_when_refused(mailbox, time):
    by_mail(mailbox, "ana", "ana@club.example")
    mailbox.script += ["451 Later", "554 No"]
    row = stored_game()
    flush()
    assert "(code 451) Next try" in referee_sees(row)
    time.passes(seconds=15)
    order(row, "referee", "resolve")
    time.passes(minutes=5)
    assert [mail["Subject"] for mail in mailbox.take()] == ["A test: Round 1, and your move"]
    assert "The service refused the message. (code 554)" in referee_sees(row)
    assert "ana@club.example" not in referee_sees(row)


@pytest.mark.parametrize("who_acts", ["owner", "member"])
def test_new_settings_or_a_new_test_cut_a_back_off_short(mailbox, time, who_acts):
    mailbox.script.append("451 Later")
    add("ana", "mail", "ana@club.example")
    flush()
    assert mailbox.mails == []
    if who_acts == "owner":
        allow("mail", **mailbox.form)
    else:
        client_of("ana").post("/notices", {"do": "test", "address": address_of("ana").pk})
    flush()
    assert mailbox.take()[0]["Subject"] == "Confirm your address for Vexil"


def test_telegram_waits_when_asked_keeps_its_limit_and_stops_when_blocked(chat, time):
    on_telegram(chat, "ana")
    chat.script.append((429, {"ok": False, "parameters": {"retry_after": 7}}, {}))
    time.passes(seconds=0)
    time.passes(seconds=6)
    assert chat.kept == []
    row = stored_game(FLEETS)
    order(row, "referee", "resolve")
    time.passes(minutes=1)
    assert {call.body["chat_id"] for call in chat.kept} == {"42"}
    texts = chat.take()
    assert max(map(len, texts)) <= 4096
    assert texts[-2].startswith("<b>A test: Round 1, and your move</b>")
    assert "Waiting for you" in texts[-1]
    chat.script.append((403, {"ok": False}, {}))
    order(row, "referee", "resolve")
    time.passes(minutes=1)
    assert "has blocked Vexil" in client_of("ana").get("/notices").text


def test_matrix_gets_one_room_and_the_same_transaction_on_each_try(chat, time):
    add("ana", "matrix", "@ana:club.example")
    chat.script += [None, None, (429, {"retry_after_ms": 2000}, {})]
    time.passes(seconds=0)
    stored_game()
    time.passes(seconds=2)
    room, busy, greeting, opening = (call for call in chat.calls if call.method != "GET")
    assert (room.path, room.body["invite"]) == ("/_matrix/client/v3/createRoom", ["@ana:club.example"])
    assert busy.path == greeting.path != opening.path
    assert opening.path.startswith("/_matrix/client/v3/rooms/%21room%3Aclub.example/send/m.room.message/")
    assert opening.body["m.mentions"] == {}
    assert "<table>" in opening.body["formatted_body"]


def test_old_deliveries_are_swept_away(chat, time):
    resolved(chat)
    time.now += timedelta(days=61)
    outbox.sweep()
    assert list(Delivery.objects.values_list("state", flat=True)) == ["waiting"]
