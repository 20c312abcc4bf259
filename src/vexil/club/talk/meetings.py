"""Gives a battle a date and a place: one player proposes them, and the others accept."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.utils import timezone

from vexil.kernel import REFEREE, Model, Name, Phrase, Refusal, Wording, _, parse, seat_name
from vexil.kernel.inputs.model import Moment
from vexil.kernel.recording.log import digest

from ..games.battles import DatedBattle, dated_battles
from ..games.permissions import GameAccess
from ..games.talking import talking
from ..notices import news
from .comments import others_in


class _Proposal(Model):
    time: Moment
    place: Name | None


def when_and_where(time: datetime, place: str) -> Phrase | datetime:
    return _("{time} ({place})", time=time, place=place) if place else time


def propose(access: GameAccess, key: str, revision: int | None, time: datetime, place: str) -> None:
    """Proposes a date and a place. An agreed date stands until the new one is accepted."""
    with _arranging(access, key, revision) as battle:
        proposal, meeting = (
            parse(_Proposal, {"time": time, "place": place.strip() or None}, "date"),
            battle.meeting,
        )
        if proposal.time < timezone.now():
            raise Refusal("date", _("That time has already passed."))
        meeting.proposed_time, meeting.proposed_place = proposal.time, proposal.place or ""
        meeting.proposed_by, meeting.accepted_by, meeting.declined_by = _speaker(battle), battle.own_seats, ""
        if battle.yet_to_accept:
            date = when_and_where(proposal.time, meeting.proposed_place)
            _announce(battle, _("{seat} proposes {date}.", seat=seat_name(meeting.proposed_by), date=date))
        else:
            _agree(battle)


def accept(access: GameAccess, key: str, revision: int | None) -> None:
    """Accepts the proposal.

    A referee whose own answer is not awaited settles it for all, so a silent player holds up nobody.
    """
    with _arranging(access, key, revision) as battle:
        meeting = battle.meeting
        if meeting.proposed_time is None:
            return
        if (waiting := battle.yet_to_accept) and not (battle.awaits_them or battle.access.referees):
            raise Refusal("date", _("Still to answer: {players}.", players=list(map(seat_name, waiting))))
        for_all = battle.access.referees and not battle.awaits_them
        meeting.accepted_by = list(dict.fromkeys([*meeting.accepted_by, *battle.own_seats]))
        if for_all or not battle.yet_to_accept:
            _agree(battle)


def drop_proposal(access: GameAccess, key: str, revision: int | None) -> None:
    """Ends the proposal: its maker withdraws it, and anybody else declines it."""
    with _arranging(access, key, revision) as battle:
        meeting, seat = battle.meeting, _speaker(battle)
        if meeting.proposed_time is None:
            return
        date = when_and_where(meeting.proposed_time, meeting.proposed_place)
        if battle.is_their_proposal:
            text = _("{seat} withdraws the proposal of {date}.", seat=seat_name(seat), date=date)
        else:
            text = _("{seat} declines the proposal of {date}.", seat=seat_name(seat), date=date)
            meeting.declined_by = seat
        meeting.proposed_time, meeting.proposed_place = None, ""
        _announce(battle, text)


def call_off(access: GameAccess, key: str, revision: int | None) -> None:
    with _arranging(access, key, revision) as battle:
        meeting = battle.meeting
        if meeting.agreed_time:
            date = when_and_where(meeting.agreed_time, meeting.agreed_place)
            meeting.agreed_time, meeting.agreed_place = None, ""
            _announce(battle, _("{seat} calls off {date}.", seat=seat_name(_speaker(battle)), date=date))


@contextmanager
def _arranging(access: GameAccess, key: str, revision: int | None) -> Iterator[DatedBattle]:
    with talking(access) as access:
        battle = next((each for each in dated_battles(access) if each.meeting.battle == key), None)
        if battle is None:
            raise Refusal("unknown", _("That battle is no longer to be fought."))
        if not battle.may_arrange:
            raise Refusal("seat", _("Only its players or a referee may arrange a battle."))
        if revision != battle.meeting.revision:
            raise Refusal("stale", _("The date has changed since you looked. Look again, then answer."))
        yield battle
        battle.meeting.save()
        access.row.has_reminders = True


def _speaker(battle: DatedBattle) -> str:
    return next(iter(battle.own_seats), REFEREE)


def _agree(battle: DatedBattle) -> None:
    meeting = battle.meeting
    assert meeting.proposed_time is not None
    meeting.agreed_time, meeting.agreed_place = meeting.proposed_time, meeting.proposed_place
    meeting.proposed_time, meeting.proposed_place = None, ""
    _announce(battle, _("Agreed: {date}.", date=when_and_where(meeting.agreed_time, meeting.agreed_place)))


def _announce(battle: DatedBattle, text: Wording) -> None:
    """Counts a change, and tells the other players of it."""
    meeting = battle.meeting
    meeting.revision += 1
    key = f"date {digest(meeting.battle)[:16]} {meeting.revision}"
    news.tell(others_in(battle.access, battle.players), battle.access.row, battle.title, text, key)
