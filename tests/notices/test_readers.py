"""Notices and feeds as their readers get them: F3, F8, F12 and F13."""

import re
import time as system_time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import feedparser
import pytest
import vobject

from tests.club import client_of, form_for, game_of, member, order, ship, stored_game
from tests.formats.test_posts import Page, seen
from tests.notices.post_office import (
    add,
    by_mail,
    channel,
    events,
    feed_of,
    flush,
    on_discord,
    on_telegram,
    text_of,
)
from tests.play import ODD_NAMES
from vexil.club.games import seating
from vexil.club.models import StoredGame
from vexil.club.people import accounts

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def atom(path):
    feed = feedparser.parse(client_of(None).get(path).content)
    assert (feed.bozo, feed.version) == (False, "atom10")
    return feed


def everywhere(chat, mailbox, name):
    by_mail(mailbox, name, f"{name}@club.example")
    on_discord(chat, name, 1)
    on_telegram(chat, name)
    add(name, "matrix", f"@{name}:club.example")
    flush()
    chat.take()


def test_f3_a_sealed_order_is_in_no_notice_or_feed_until_it_is_opened(chat, mailbox, time):
    row = stored_game()
    everywhere(chat, mailbox, "bob")
    on_discord(chat, "ana", 2)
    channel(chat, row, when="entry")
    feeds = [feed_of(name, game) for name in ("ana", "bob", "marshal") for game in (row, None)]

    def leaves_the_server():
        flush()
        texts = [str(call.body) for call in chat.calls] + [
            text_of(mail) + text_of(mail, "html") for mail in mailbox.mails
        ]
        return texts + [client_of(None).get(path).text for path in feeds]

    order(row, "ana", "fire", ship="Lance", light="Fang", say="REPLACED")
    order(row, "ana", "fire", ship="Lance", light="Fang", say="MARKER")
    time.passes(hours=20)
    before = leaves_the_server()
    assert sum("deadline is near" in text for text in before) == 4
    assert not [text for text in before if re.search("MARKER|REPLACED|aims", text)]
    order(row, "referee", "resolve")
    (link,) = game_of(row).log.between(row.head + 3, row.head + 3)[0].read().dice.links.values()
    assert not [text for text in before if link in text]
    time.passes(minutes=1)
    after = leaves_the_server()
    assert sum("MARKER" in text for text in after) == 4 + 1 + 1 + 3
    assert not [text for text in after if "REPLACED" in text]


def test_f8_odd_names_stay_text_in_every_notice_and_feed(chat, mailbox):
    title = " ".join(ODD_NAMES) + "; a,b\\n"
    ships = [
        ship(name, *(("ana", "empire") if n % 2 else ("bob", "chaos"))) for n, name in enumerate(ODD_NAMES)
    ]
    row = stored_game({"location": "Gate", "ships": ships}, publish=False)
    StoredGame.objects.update(title=title)
    everywhere(chat, mailbox, "ana")
    client_of("marshal").post(f"/games/{row.pk}/seats", {"do": "publish"})
    flush()
    (mail,) = mailbox.take()
    assert mail["Subject"].strip() == f"{title}: Opening, and your move"
    matrix = next(call.body["formatted_body"] for call in chat.kept if "_matrix" in call.path)
    feed = atom(feed_of("ana", row))
    pages = [
        Page(html) for html in (text_of(mail, "html"), matrix, *chat.take("/bot"), feed.entries[0].summary)
    ]
    assert not any(page.tags["i"] for page in pages)
    shown = [page.text.replace("\u200b", "") for page in pages]
    for text in (*shown, text_of(mail), seen("\n\n".join(chat.take("/webhooks/")), "discord")[0]):
        assert [name for name in ODD_NAMES if name not in text] == []
    assert feed.feed.title == title
    assert events(feed_of("ana"))["window"].summary.value == f"{title}: Reinforcements"


def test_each_reader_has_his_own_language_and_zone(chat, time):
    row = stored_game()
    browser = client_of("ana")
    browser.cookies["vexil_zone"], browser.defaults["HTTP_ACCEPT_LANGUAGE"] = "Europe%2FParis", "fr"
    add("ana", "discord", chat.webhook(1), browser)
    on_discord(chat, "bob", 2)
    accounts.set_preferences(member("bob"), time_zone="America/New_York", language="it")
    channel(chat, row, language="it", time_zone="Asia/Tokyo", when="entry")
    order(row, "referee", "resolve")
    order(row, "referee", "extend", hours=1)
    time.passes(minutes=1)
    assert "2 juin 2096, 15:00 CEST" in chat.take("/1/")[-1]
    assert "2 giu 2096, 09:00 EDT" in chat.take("/2/")[-1]
    assert "2 giu 2096, 22:00 JST" in chat.take("/9/")[-1]
    seating.set_public(row.pk, True)
    assert (
        "2 juin 2096, 15:00 CEST"
        in atom(f"/games/{row.pk}/feed.atom?lang=fr&zone=Europe/Paris").entries[0].summary
    )


def test_a_private_games_feed_needs_a_secret_address_which_goes_with_the_seat():
    row, visitor = stored_game(), client_of(None)
    order(row, "referee", "resolve")
    assert visitor.get(f"/games/{row.pk}/feed.atom").status_code == 404
    anas, bobs = feed_of("ana", row), feed_of("bob", row)
    assert [entry.title for entry in atom(anas).entries] == ["A test: Round 1", "A test: Opening"]
    assert game_of(row).tally.receipt in atom(anas).entries[0].summary
    assert visitor.get(anas, headers={"If-None-Match": visitor.get(anas)["ETag"]}).status_code == 304
    for wrong in (
        anas.replace(".atom", ".ics"),
        anas.replace("-", "-0"),
        "/feeds/x.atom",
        f"/feeds/{'9' * 40}-a.ics",
    ):
        assert visitor.get(wrong).status_code == 404
    client_of("ana").post(f"/games/{row.pk}/notices", {"do": "revoke"})
    assert feed_of("ana", row) != anas
    assert [visitor.get(each).status_code for each in (anas, bobs)] == [404, 200]
    seating.vacate(row.pk, row.seats.get(name="bob").pk)
    assert visitor.get(bobs).status_code == 404


def test_a_revoked_calendar_is_gone():
    path = feed_of("ana")
    assert events(path) == {}
    client_of("ana").post("/notices", {"do": "revoke"})
    assert client_of(None).get(path).status_code == 404


@pytest.fixture
def server_in_sydney(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Australia/Sydney")
        system_time.tzset()
        yield
    system_time.tzset()


@pytest.mark.parametrize(
    ("start", "shown"),
    [
        (datetime(2097, 3, 30, 19, tzinfo=UTC), "31 Mar 2097, 21:00 CEST"),
        (datetime(2097, 10, 26, 0, 30, tzinfo=UTC), "27 Oct 2097, 02:30 CEST"),
        (datetime(2097, 10, 26, 1, 30, tzinfo=UTC), "27 Oct 2097, 02:30 CET"),
    ],
)
def test_f12_across_a_clock_change_the_deadline_shown_is_the_one_enforced(
    chat, time, server_in_sydney, start, shown
):
    time.now = start
    accounts.set_preferences(member("ana"), time_zone="Europe/Paris", language="en")
    on_discord(chat, "ana", 1)
    row, ana = stored_game(grace_hours=0), client_of("ana")
    flush()
    wall, zone = shown.rsplit(" ", 1)
    paris = ZoneInfo("Europe/Paris")
    meant = (
        datetime.strptime(wall, "%d %b %Y, %H:%M").replace(tzinfo=paris, fold=zone == "CET").astimezone(UTC)
    )
    pages = [ana.get(f"/games/{row.pk}{path}").text for path in ("", "/posts/briefing.bbcode")]
    assert all(shown in text for text in (*pages, *chat.take()))
    assert events(feed_of("ana"))["round"].dtstart.value == meant
    time.now = meant
    time.passes()
    assert game_of(row).view()["round"] == 1
    time.passes(seconds=1)
    assert game_of(row).view()["round"] == 2


def referee_does(row, do, **fields):
    client, page = client_of("marshal"), f"/games/{row.pk}"
    assert client.post(page, form_for(client.get(page), do) | fields).status_code == 303


def test_f13_a_pause_of_three_weeks_costs_no_turn_and_keeps_the_time_left(chat, time):
    row, calendar = stored_game(), feed_of("ana")
    on_discord(chat, "ana", 1, ["deadline"])
    time.passes(hours=14)
    referee_does(row, "pause")
    for _day in range(21):
        time.passes(days=1)
    assert (events(calendar), chat.kept) == ({}, [])
    referee_does(row, "resume")
    time.passes()
    assert game_of(row).view()["round"] == 1
    assert events(calendar)["round"].dtstart.value == time.now + timedelta(hours=10)
    time.passes(hours=4)
    assert len(chat.take()) == 1


def test_f13_after_an_outage_one_deadline_fires_and_no_stale_reminder_goes(chat, time):
    row = stored_game()
    on_discord(chat, "ana", 1)
    chat.script.append((500, {}, {}))
    time.passes(hours=20)
    for wait in (timedelta(weeks=3), timedelta(seconds=1), timedelta(hours=1)):
        time.passes(seconds=wait.total_seconds())
    assert game_of(row).view()["round"] == 2
    assert [text.partition("\n")[0] for text in chat.take()] == ["## A test: Round 1, and your move"]


def test_f13_a_substitute_takes_the_seat_its_notices_and_its_calendar(chat, time):
    row, marshal = stored_game(), client_of("marshal")
    on_discord(chat, "bob", 2)
    on_discord(chat, "zoe", 3)
    marshal.post(f"/games/{row.pk}/seats", {"do": "invite", "seat": "bob"})
    client_of("zoe").post(re.search(r"/join/\w+", marshal.get(f"/games/{row.pk}/seats").text)[0])
    time.passes()
    time.passes(hours=20)
    assert [text.partition("\n")[0] for text in chat.take("/3/")] == [
        "## A test: your move",
        "## A test: your deadline is near",
    ]
    assert (chat.kept, events(feed_of("bob"))) == ([], {})
    assert events(feed_of("zoe"))["round"].summary.value == "A test: Orders for this round, and your move"


def test_a_calendar_with_no_deadline_still_has_a_component():
    calendar = vobject.readOne(client_of(None).get(feed_of("ana")).text, validate=True)
    assert [each.name for each in calendar.components()] == ["VTIMEZONE"]
