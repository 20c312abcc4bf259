"""What a game's page recalls from its other pages: sign-ups to answer, the latest announcement, and dates."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.text import Truncator

from vexil.club.games.battles import their_dates
from vexil.club.games.permissions import GameAccess
from vexil.club.talk.comments import in_plain
from vexil.club.talk.meetings import when_and_where
from vexil.kernel import Wording, _, ngettext, seat_name

from ..responses import url

_LONGEST_ANNOUNCEMENT = 160


class Reminder(NamedTuple):
    address: str
    title: Wording
    line: Wording


def reminders(access: GameAccess) -> Iterator[Reminder]:
    row = access.row
    if access.organises and not row.stopped and (waiting := row.applicants.filter(pending=True).count()):
        line = ngettext("{n} sign-up to answer", "{n} sign-ups to answer", waiting)
        yield Reminder(f"{url('seats', row.pk)}#sign-ups", _("Players"), line)
    if row.has_reminders:
        yield from (Reminder(url("talk", row.pk), title, line) for title, line in _from_talk(access))


def _from_talk(access: GameAccess) -> Iterator[tuple[Wording, Wording]]:
    if announcement := access.row.comments.filter(pinned=True).last():
        yield _("Announcement"), Truncator(in_plain(announcement.text)).chars(_LONGEST_ANNOUNCEMENT)
    for battle in their_dates(access):
        meeting = battle.meeting
        if battle.awaits_them and meeting.proposed_time:
            date = when_and_where(meeting.proposed_time, meeting.proposed_place)
            yield battle.title, _("{seat} proposes {date}.", seat=seat_name(meeting.proposed_by), date=date)
        elif battle.own_seats and meeting.agreed_time:
            date = when_and_where(meeting.agreed_time, meeting.agreed_place)
            yield battle.title, _("Agreed: {date}.", date=date)
