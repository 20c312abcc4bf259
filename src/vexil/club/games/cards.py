"""A member's games as the home page lists them.

It reads the projections, and opens only a game that has a date to come.
"""

from __future__ import annotations

import logging
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from operator import attrgetter

from django.db.models import Q
from django.utils import timezone

from vexil.kernel import REFEREE, Wording, _, name_key

from ..models import Applicant, Meeting, Member, StoredGame
from . import stored_wording
from .battles import DatedBattle, their_dates
from .permissions import GameAccess, games_of, listed

_TASKS_SHOWN = 2


def headline(row: StoredGame) -> Wording:
    if not row.playable:
        return _("There is no {kind} called “{name}”.", kind=_("rule set"), name=row.ruleset_id)
    if row.broken:
        return _("This game cannot be opened. Its log can still be downloaded.")
    return (stored_wording.read(row.headline) or "") if row.published else _("Not published yet")


@dataclass
class Card:
    access: GameAccess
    hidden: bool
    # How many sign-ups this member has to answer.
    sign_ups: int
    # Those of a campaign that are being fought, and in which the member has a seat.
    battles: list[Card] = field(default_factory=list)
    # The member's own battles that have a date, agreed or proposed.
    dates: list[DatedBattle] = field(default_factory=list)

    @property
    def row(self) -> StoredGame:
        return self.access.row

    @property
    def past(self) -> bool:
        return self.row.finished or self.row.stopped or self.hidden

    @property
    def on_one_device(self) -> bool:
        """Whether the member plays every seat on one device, or referees a game with no player's seat."""
        access = self.access
        shared = self.row.playable and self.row.ruleset.one_device and self.row.campaign_id is None
        return shared and set(access.players) <= set(access.held)

    @property
    def to_move(self) -> bool:
        """Whether it is the member's move. It never is in a paused game, or one played on one device."""
        row = self.row
        idle = self.past or row.paused or row.broken or not row.playable or self.on_one_device
        return not idle and bool(self.access.awaited_seats)

    @property
    def proposals(self) -> list[DatedBattle]:
        """The battles whose proposed date, still to come, waits for the member's answer."""
        return [each for each in self.dates if each.awaits_them and _is_to_come(each.meeting.proposed_time)]

    @property
    def next_meeting(self) -> Meeting | None:
        agreed = [each.meeting for each in self.dates if _is_to_come(each.meeting.agreed_time)]
        return min(agreed, key=attrgetter("agreed_time"), default=None)

    @property
    def waits(self) -> bool:
        elsewhere = self.sign_ups or self.proposals or any(battle.waits for battle in self.battles)
        return self.to_move or (bool(elsewhere) and not self.past)

    @property
    def next_move(self) -> Card:
        """The card of the game in which their move is: its own, or else one of its battles'."""
        return next((card for card in (self, *self.battles) if card.to_move), self)

    @cached_property
    def tasks(self) -> list[Wording]:
        """What there is to do, the member's own seats first."""
        access, awaited = self.access, set(self.access.awaited_seats)
        seats = {seat.name: seat for seat in access.seats if seat.name in awaited}
        tasks: list[Wording] = []
        for name in sorted(seats, key=lambda name: (name not in access.held, name == REFEREE)):
            theirs = [_("Stand in for {seat}", seat=name)]
            if name in access.held:
                theirs = stored_wording.read(seats[name].task) or []
            tasks += [each for each in theirs if each not in tasks]
            if len(tasks) > _TASKS_SHOWN:
                return [*tasks[:_TASKS_SHOWN], "…"]
        return tasks

    @property
    def group(self) -> str:
        if self.waits:
            return "waiting"
        return "draft" if not self.row.published else "paused" if self.row.paused else "running"

    def matches(self, query: str, ruleset_name: str) -> bool:
        """Whether each word is in its title, its rule set's name or a seat's, however it is spelt."""
        text = name_key(" ".join([self.row.title, ruleset_name, *self.access.players]))
        return all(name_key(word) in text for word in query.split())


def cards_of(member: Member) -> list[Card]:
    """The member's cards: those that wait for them first, by deadline, and then the latest to change.

    A battle is under its campaign's card.
    """
    hidden = set(member.hidden_games.values_list("game", flat=True))
    refereed = member.seats.filter(name=REFEREE).values("game")
    pending = list(Applicant.objects.filter(game__in=refereed, pending=True).values_list("game", flat=True))
    cards = [Card(each, each.row.pk in hidden, pending.count(each.row.pk)) for each in games_of(member)]
    _add_dates([card for card in cards if card.row.has_reminders and not card.past])

    def urgency(card: Card) -> tuple[bool, float]:
        deadline: datetime | None = card.next_move.row.deadline if card.next_move.to_move else None
        return deadline is None, deadline.timestamp() if deadline else -card.row.updated_at.timestamp()

    campaigns = {card.row.pk: card for card in cards}
    for card in sorted(cards, key=urgency):
        if card.row.campaign_id in campaigns and not card.past:
            campaigns[card.row.campaign_id].battles.append(card)
    return sorted((card for card in cards if card.row.campaign_id is None), key=urgency)


def _is_to_come(time: datetime | None) -> bool:
    return time is not None and time > timezone.now()


def _add_dates(cards: list[Card]) -> None:
    to_come = Q(agreed_time__gt=timezone.now()) | Q(proposed_time__gt=timezone.now())
    meetings = Meeting.objects.filter(to_come, game__in=[card.row.pk for card in cards])
    dated = set(meetings.values_list("game", flat=True))
    for card in (each for each in cards if each.row.pk in dated):
        try:
            card.dates = [each for each in their_dates(card.access) if each.own_seats]
        # One game that cannot be opened must not take the home page with it.
        except Exception:
            logging.getLogger(__name__).exception("The dates of game %s cannot be read", card.row.pk)


def open_to_spectators() -> list[StoredGame]:
    rows = listed().filter(public=True, demo=False, draft=None, put_away="", campaign=None)
    return list(rows.order_by("-updated_at")[:20])
