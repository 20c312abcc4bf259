"""A game's story as Atom, and a member's deadlines and battles as a calendar."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import icalendar
from django.db import transaction
from django.utils.feedgenerator import Atom1Feed

from vexil.formats.language import Reader
from vexil.formats.writing.post import post
from vexil.formats.writing.render import Html, PlainText
from vexil.formats.writing.render.html import NOT_IN_XML
from vexil.kernel import _
from vexil.kernel.inputs.refusal import UnreadableLog
from vexil.kernel.recording.kernel_state import seat_name
from vexil.kernel.recording.log import digest

from ..games.battles import their_dates
from ..games.permissions import GameAccess, games_of, spectator
from ..models import Member, StoredGame
from .letters import game_link
from .models import Feed
from .queueing import awaited_prompts, has_a_move

ENTRIES = 50
# Players give no end to a battle, and a calendar would draw it with no length.
_USUAL_BATTLE = timedelta(hours=3)


def of(member: Member, row: StoredGame | None) -> Feed | None:
    return member.feeds.filter(game=row).first()


@transaction.atomic
def issue(member: Member, row: StoredGame | None, reader: Reader) -> Feed:
    return of(member, row) or member.feeds.create(
        game=row, language=reader.language, time_zone=str(reader.zone)
    )


def revoke(member: Member, row: StoredGame | None) -> None:
    member.feeds.filter(game=row).delete()


def atom(row: StoredGame, reader: Reader, address: str) -> str:
    """The game's latest entries as an Atom feed. It holds only what a spectator would read, whoever asks."""
    words, link = PlainText(reader), game_link(row)
    feed = Atom1Feed(
        words.inline(row.shown_title),
        link,
        "",
        reader.language,
        author_name="Vexil",
        feed_url=address,
        feed_guid=link,
    )
    for passage in reversed(spectator(row).perspective(None).story(row.head - ENTRIES + 1)):
        if not passage.blocks:
            continue
        title = passage.closes or _(
            "Entry {entry}, by {seat}", entry=passage.number, seat=seat_name(passage.by)
        )
        feed.add_item(
            words.inline(_("{game}: {title}", game=row.shown_title, title=title)),
            f"{link}?at={passage.number}",
            _for_xml(Html(reader).render(post(None, [passage]))),
            unique_id=f"urn:sha256:{passage.receipt}",
            pubdate=passage.at,
            updateddate=passage.at,
        )
    return _for_xml(feed.writeString("utf-8"))


def _for_xml(text: str) -> str:
    return NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def calendar(feed: Feed) -> bytes:
    """The member's deadlines and agreed battles as iCalendar, in UTC. A paused game shows no deadline."""
    assert feed.member is not None
    whole = icalendar.Calendar()
    whole.add("prodid", "-//Vexil//Deadlines//EN")
    whole.add("version", "2.0")
    whole.add("x-wr-calname", "Vexil")
    whole.add("refresh-interval", timedelta(hours=1), {"VALUE": "DURATION"})
    for access in games_of(feed.member):
        row = access.row
        with suppress(UnreadableLog):
            whole.subcomponents += _agreed_battles(access, feed)
        if (
            row.finished
            or row.stopped
            or row.broken
            or not (row.published and row.playable and row.ruleset.deadlines)
        ):
            continue
        try:
            public, words = access.perspective(None), PlainText(feed.reader(row.ruleset))
        except UnreadableLog:
            continue
        scene, status = public.scene, public.status()
        for name, label in row.ruleset.deadlines.items():
            if scene.paused or status.over or (at := scene.deadline(name)) is None:
                continue
            title = _("{game}: {title}", game=row.title, title=label)
            if name == status.deadline and has_a_move(awaited_prompts(access)):
                title = _("{game}: {title}, and your move", game=row.title, title=label)
            lines = [_("{deadline}: until {time}.", deadline=label, time=at), game_link(row)]
            event = icalendar.Event()
            # One event for each kind of deadline, which moves as the game goes on.
            event.add("uid", f"{row.pk}-{name}@vexil")
            event.add("sequence", row.head)
            event.add("dtstamp", row.updated_at)
            event.add("dtstart", at.astimezone(UTC))
            event.add("transp", "TRANSPARENT")
            event.add("summary", words.inline(title))
            event.add("description", "\n".join(map(words.inline, lines)))
            event.add("url", game_link(row))
            whole.add_component(event)
    if not whole.subcomponents:
        whole.add_component(_utc())
    return bytes(whole.to_ical())


def _agreed_battles(access: GameAccess, feed: Feed) -> Iterator[icalendar.Event]:
    row = access.row
    for battle in their_dates(access):
        if (meeting := battle.meeting).agreed_time is None:
            continue
        words, event = PlainText(feed.reader(row.ruleset)), icalendar.Event()
        event.add("uid", f"{row.pk}-battle-{digest(meeting.battle)[:16]}@vexil")
        event.add("sequence", meeting.revision)
        event.add("dtstamp", row.updated_at)
        event.add("dtstart", meeting.agreed_time.astimezone(UTC))
        event.add("dtend", meeting.agreed_time.astimezone(UTC) + _USUAL_BATTLE)
        # A referee who does not play it is not busy then.
        event.add("transp", "OPAQUE" if battle.own_seats else "TRANSPARENT")
        event.add("summary", words.inline(_("{game}: {title}", game=row.title, title=battle.title)))
        if meeting.agreed_place:
            event.add("location", meeting.agreed_place)
        event.add("description", words.inline(list(map(seat_name, battle.players))))
        event.add("url", f"{game_link(row)}/talk")
        yield event


def _utc() -> icalendar.Timezone:
    """A time zone, to fill an empty calendar: RFC 5545 wants a component, and this one shows nothing."""
    zone, standard = icalendar.Timezone(), icalendar.TimezoneStandard()
    zone.add("tzid", "Etc/UTC")
    standard.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    zone.add_component(standard)
    return zone
