"""What a game's page recalls from its talk: the latest announcement, and the dates of one's own battles."""

from __future__ import annotations

from collections.abc import Iterator

from django.utils.text import Truncator

from vexil.club.games.battles import their_dates
from vexil.club.games.permissions import GameAccess
from vexil.club.talk.comments import in_plain
from vexil.club.talk.meetings import when_and_where
from vexil.kernel import Wording, _, seat_name

_LONGEST_ANNOUNCEMENT = 160


def reminders(access: GameAccess) -> Iterator[tuple[Wording, Wording]]:
    """The reminders for this person, each as a title and a line."""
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
