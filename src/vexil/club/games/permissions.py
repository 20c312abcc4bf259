"""Who may see a game, and from which seat."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.db.models import QuerySet

from vexil.kernel import REFEREE, Game, Perspective, Phrase, Refusal, _, spelling
from vexil.kernel.deciding.scene import CANNOT_STAND_IN
from vexil.kernel.recording.hidden_parts import file_lines
from vexil.kernel.recording.log import NOT_AN_ENTRY

from ..models import Member, Seat, StoredGame
from .storage import DatabaseLog, load, now_in, row_of, seats_of


class NoSuchGame(Exception):
    """A game does not exist, or is private: a stranger must not be able to tell which."""


@dataclass(frozen=True)
class GameAccess:
    """What one person may see and do in a stored game. It alone hands out perspectives on that game.

    A visitor to a demo holds all its seats, and needs no account.
    """

    row: StoredGame
    member: Member | None
    seats: list[Seat]
    # The players' seats that they hold, then the referee's.
    held: list[str]
    # The game, if it is loaded already.
    _game: Game | None = field(default=None, repr=False, compare=False)

    @cached_property
    def _moment(self) -> tuple[Game, datetime]:
        """The game and the time, fixed at the first look so that all parts of a page agree."""
        game = self._game or load(self.row)
        return game, now_in(game)

    def perspective(self, seat: str | None) -> Perspective:
        """The game from this seat, or as a spectator. Refuses a seat that this person may not take."""
        standing_in = self.stands_in(seat)
        game, now = self._moment
        return game.seen_by(seat, now, standing_in=standing_in, also_holds=self.also_holds)

    def perspective_without_secrets(self, seat: str) -> Perspective:
        """The seat's perspective less what it sealed, for what leaves the server, as a notice does."""
        self.stands_in(seat)
        game, now = self._moment
        return game.seen_by(seat, now, standing_in=True, also_holds=self.also_holds)

    def log_lines(self, *, for_anybody: bool = False) -> list[str]:
        """The log to check, with the hidden parts that this person may read, or that anybody may.

        No rule reads it, so a game that cannot be opened has it too.
        """
        entries = list(DatabaseLog(self.row).between(1, self.row.head))
        readers = [] if for_anybody else [REFEREE] if self.sees_all else self.held_players
        with suppress(*NOT_AN_ENTRY):
            if entries and (latest := entries[-1].read().hidden) and latest.lifted:
                readers = [REFEREE]
        return list(file_lines(entries, readers))

    def for_member(self, member: Member | None) -> GameAccess:
        """Another person's access to the same game."""
        return GameAccess(self.row, member, self.seats, _held(self.row, member, self.seats), self._game)

    @property
    def referees(self) -> bool:
        return REFEREE in self.held

    @property
    def held_players(self) -> list[str]:
        return [name for name in self.held if name != REFEREE]

    @property
    def also_holds(self) -> str | None:
        """The player's seat to whose knowledge they are held as a referee, in a game with secrets."""
        return None if self.row.demo else next(iter(self.held_players), None)

    @property
    def sees_all(self) -> bool:
        """Whether they are a referee who holds no seat, and so would see all of a game's secrets."""
        return self.referees and self.also_holds is None

    @property
    def may_stand_in(self) -> bool:
        return self.sees_all or (self.referees and not self.row.hides_secrets)

    @property
    def organises(self) -> bool:
        return self.referees and not self.row.demo

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats if seat.name != REFEREE]

    @property
    def may_share(self) -> bool:
        """Whether all seats can be played from this one device."""
        return self.row.ruleset.one_device and bool(self.players) and set(self.players) <= set(self.held)

    @property
    def usual_seat(self) -> str | None:
        """The seat that this person takes by default. For a referee who also plays, it is the player's."""
        if self.row.demo:
            return None
        awaited = [seat.name for seat in self.seats if seat.awaited and seat.name in self.held]
        return next(
            (name for name in [*awaited, *self.held] if name != REFEREE), REFEREE if self.referees else None
        )

    @property
    def awaited_seats(self) -> list[str]:
        """Those whose move is this person's to make. A seat that nobody holds waits for the referee."""
        return [
            seat.name
            for seat in self.seats
            if seat.awaited
            and (self._holds(seat) or (self.may_stand_in and seat.member_id is None and not seat.computer))
        ]

    def _holds(self, seat: Seat) -> bool:
        """Whether this row of `Seat` is theirs.

        Each referee has one, since not all may know what is awaited.
        """
        return self.row.demo or (self.member is not None and seat.member_id == self.member.pk)

    @property
    def landing_seat(self) -> str | None:
        """Where a page opens: in a held seat whose move it is, a player's before the referee's."""
        awaited = [] if self.row.demo else self.awaited_seats
        return next((name for name in self.held if name in awaited), self.usual_seat)

    def seat_called(self, name: str | None) -> str | None:
        """A seat's name in the game's own spelling. A name that is no seat's comes back as it is."""
        if not name or name == REFEREE:
            return name
        return spelling(name, self.players) or name

    def stands_in(self, seat: str | None) -> bool:
        """Whether they take this seat as the referee, blind to its secrets. Refuses a seat not theirs."""
        if seat is None or seat in self.held:
            return False
        if self.referees and seat in self.players:
            if not self.may_stand_in:
                raise Refusal("seat", CANNOT_STAND_IN)
            return True
        raise Refusal("seat", _("You do not hold the seat “{seat}” in this game.", seat=seat))


def game_access(game_id: str, member: Member | None) -> GameAccess:
    if (row := row_of(game_id)) is None:
        raise NoSuchGame
    return access_to(row, member, seats_of(row))


def access_to(row: StoredGame, member: Member | None, seats: list[Seat] | None = None) -> GameAccess:
    if row.deleted_at or (row.demo and not settings.VEXIL_DEMO):
        raise NoSuchGame
    seats = list(row.seats.all()) if seats is None else seats
    held = _held(row, member, seats)
    if not held and not (row.public and row.published) and not _watches_from_campaign(row, member):
        raise NoSuchGame
    return GameAccess(row, member, seats, held)


def _watches_from_campaign(row: StoredGame, member: Member | None) -> bool:
    """Whoever has a seat in a campaign may watch its battles, but for secret ones."""
    if row.campaign_id is None or member is None:
        return False
    return member.seats.filter(
        game=row.campaign_id, game__links__game=row, game__links__secret=False
    ).exists()


def _held(row: StoredGame, member: Member | None, seats: list[Seat]) -> list[str]:
    held = [seat.name for seat in seats if row.demo or (member and seat.member_id == member.pk)]
    return sorted(held, key=lambda name: name == REFEREE)


def spectator(row: StoredGame) -> GameAccess:
    """Access to what is public in a game, for a reader who is already known to be allowed in."""
    return GameAccess(row, None, [], [])


def require_published(row: StoredGame) -> None:
    if not row.published:
        raise Refusal("time", _("The game has not been published yet."))


def require_in_play(row: StoredGame) -> None:
    require_published(row)
    if row.stopped:
        raise Refusal("time", why_stopped(row))


def why_stopped(row: StoredGame) -> Phrase:
    if row.campaign_id and row.put_away == row.ABANDONED:
        return _("This game is set aside. It takes no more orders.")
    if row.put_away == row.ABANDONED:
        return _("The referee has abandoned this game. It takes no more orders.")
    return _("This game is archived. It takes no orders until the referee brings it back.")


def listed() -> QuerySet[StoredGame]:
    """The games that a list may show, less what it has no need to read."""
    return StoredGame.objects.filter(deleted_at=None).defer("snapshot", "opened_from")


def games_of(member: Member) -> list[GameAccess]:
    """The member's games: those that wait for them first, by deadline, and finished ones last."""
    rows = listed().filter(pk__in=member.seats.values("game")).prefetch_related("seats")

    def urgency(each: GameAccess) -> tuple[bool, bool, bool, float]:
        row, waits = each.row, waits_for(each)
        deadline = row.deadline if waits else None
        return (
            not waits,
            row.finished,
            deadline is None,
            deadline.timestamp() if deadline else -row.updated_at.timestamp(),
        )

    return sorted((access_to(row, member) for row in rows), key=urgency)


def waits_for(each: GameAccess) -> bool:
    return bool(each.awaited_seats)
