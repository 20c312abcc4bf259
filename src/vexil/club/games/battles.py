"""A stored game's pending battles, each with its date and place."""

from __future__ import annotations

from dataclasses import dataclass

from vexil.kernel import REFEREE, PendingBattle, Wording, _

from ..models import Meeting
from .permissions import GameAccess


@dataclass(frozen=True)
class DatedBattle:
    """A pending battle as one person sees it. Its meeting is blank and unsaved until a date is proposed."""

    title: Wording
    players: list[str]
    meeting: Meeting
    access: GameAccess

    @property
    def own_seats(self) -> list[str]:
        return [seat for seat in self.players if seat in self.access.held]

    @property
    def may_arrange(self) -> bool:
        return bool(self.own_seats) or self.access.referees

    @property
    def yet_to_accept(self) -> list[str]:
        """The players whom the proposal waits for. A seat that nobody holds cannot answer."""
        held = {seat.name for seat in self.access.seats if seat.member_id}
        waiting = [seat for seat in self.players if seat in held and seat not in self.meeting.accepted_by]
        return waiting if self.meeting.proposed_time else []

    @property
    def awaits_them(self) -> bool:
        return any(seat in self.access.held for seat in self.yet_to_accept)

    @property
    def is_their_proposal(self) -> bool:
        return self.meeting.proposed_time is not None and self.meeting.proposed_by in self.access.held


def dated_battles(access: GameAccess) -> list[DatedBattle]:
    """The game's pending battles with their dates.

    A spectator gets none, since a place may be somebody's home.
    """
    row = access.row
    if not (access.held and row.published and row.playable) or row.demo or row.stopped or row.broken:
        return []
    public = access.perspective(None)
    if public.status().over:
        return []
    pending = public.battles()
    if pending is None:
        # Its seats, and not the rules' players, since those who are invited may not have joined yet.
        pending = [PendingBattle("", _("The battle"), access.players)]
    meetings = {each.battle: each for each in row.meetings.all()}
    return [
        DatedBattle(
            battle.title,
            list(dict.fromkeys(seat or REFEREE for seat in battle.players)),
            meetings.get(battle.key) or Meeting(game=row, battle=battle.key),
            access,
        )
        for battle in pending
    ]


def their_dates(access: GameAccess) -> list[DatedBattle]:
    """The battles with a date, agreed or proposed, that this person plays or referees."""
    battles = dated_battles(access) if access.row.has_reminders else []
    return [
        each
        for each in battles
        if each.may_arrange and (each.meeting.agreed_time or each.meeting.proposed_time)
    ]
