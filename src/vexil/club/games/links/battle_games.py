"""What a campaign does to the game of one of its battles. Call these under the campaign's lock."""

from __future__ import annotations

import json
from collections.abc import Sequence

from vexil.kernel import REFEREE, Command, Encounter, Game
from vexil.kernel.fielding import Cast, Fielding
from vexil.kernel.recording.log import digest

from ... import steady_time
from ...models import NAME_LENGTH, LinkedBattle, Seat, StoredGame
from ...notices.models import Mute
from .. import computer, seating
from ..locking import LockedGame, locked_game, locked_row
from ..storage import now_in


def cast_of(link: LinkedBattle) -> Cast:
    return Cast.model_validate_json(link.cast)


def open_game(link: LinkedBattle, encounter: Encounter, fielding: Fielding, seats: Sequence[Seat]) -> None:
    """Opens and seats a battle's game. It counts against nobody's quota, so none can block a campaign."""
    campaign, cast = link.campaign, fielding.cast
    # In no language, since a title is stored as it is shown.
    title = " · ".join(filter(None, [" – ".join(cast.sides), encounter.place]))[:NAME_LENGTH].strip()
    link.game = row = StoredGame.objects.create(
        campaign=campaign,
        ruleset_id=fielding.ruleset.id,
        title=title,
        public=campaign.public and not link.secret,
        demo=campaign.demo,
    )
    link.cast, link.fingerprint = cast.model_dump_json(), fielding.fingerprint
    link.seating = seating_digest(campaign, seats)
    link.save()
    Mute.objects.bulk_create(Mute(game=row, member_id=each.member_id) for each in campaign.mutes.all())
    with locked_game(row.pk) as locked:
        now = steady_time.clock.now().replace(microsecond=0)
        locked.game = fielding.open(now, bytes(row.dice_secret), title, locked.log)
        for seat in _referees(link, seats):
            row.seats.create(name=REFEREE, member_id=seat.member_id)
        seat_newcomers(row, locked.game, cast, seats)


def seat_newcomers(row: StoredGame, game: Game, cast: Cast, seats: Sequence[Seat]) -> None:
    """Whoever holds a party's seat in the campaign gets the same in its battle."""
    known = set(row.seats.values_list("name", flat=True))
    for name, source in _sources(cast, seats).items():
        if name in game.seats and name not in known:
            row.seats.create(name=name, member_id=source.member_id, computer=_by_computer(row, source))


def _sources(cast: Cast, seats: Sequence[Seat]) -> dict[str, Seat]:
    playing = {party.seat for party in cast.parties.values()} - {REFEREE}
    return {seat.name: seat for seat in seats if seat.name in playing}


def _referees(link: LinkedBattle, seats: Sequence[Seat]) -> list[Seat]:
    """A referee who also plays knows only what a player does, so others' secret battles are not theirs."""
    referees = [seat for seat in seats if seat.name == REFEREE]
    if not link.secret:
        return referees
    players = {seat.member_id for seat in seats if seat.name != REFEREE and seat.member_id}
    outsiders = players - {seat.member_id for seat in _sources(cast_of(link), seats).values()}
    return [seat for seat in referees if seat.member_id not in outsiders]


def validate_if_unrefereed(battle: LockedGame, link: LinkedBattle) -> None:
    """A secret battle that no referee may look at would otherwise wait for ever once it has ended."""
    game, terms = battle.game, battle.row.ruleset.as_battle
    if not (link.secret and terms and terms.validate and game.status().over) or battle.row.stopped:
        return
    if not battle.row.seats.filter(name=REFEREE).exists() and cast_of(link).report(game) is None:
        game.give(Command(REFEREE, terms.validate, now_in(game)))


def _by_computer(row: StoredGame, source: Seat) -> bool:
    return source.computer and computer.plays(row.ruleset)


def seating_digest(campaign: StoredGame, seats: Sequence[Seat]) -> str:
    return digest(
        json.dumps([campaign.public, [(seat.name, seat.member_id, seat.computer) for seat in seats]])
    )


def follow_seats(link: LinkedBattle, seats: Sequence[Seat]) -> None:
    """Copies the campaign's seats to a battle's game, and tells each change of hands in its story."""
    assert link.game_id is not None
    with locked_game(link.game_id, quietly=True) as locked:
        row, sources = locked.row, _sources(cast_of(link), seats)
        row.public = link.campaign.public and not link.secret
        referees = [seat for seat in _referees(link, seats) if seat.member]
        if (
            row.seats.filter(name=REFEREE)
            .exclude(member__in=[seat.member for seat in referees])
            .exclude(member=None)
            .delete()[0]
        ):
            _hand_over(locked, REFEREE)
        for seat in row.seats.filter(name__in=sources):
            source = sources[seat.name]
            by_computer = _by_computer(row, source)
            if source.member_id is None and (seat.member_id or seat.computer != by_computer):
                row.seats.filter(pk=seat.pk).update(member=None, computer=by_computer)
                _hand_over(locked, seat.name)
        for source in [*referees, *sources.values()]:
            if source.member and (source.name == REFEREE or row.seats.filter(name=source.name).exists()):
                seating.sit(locked, source.name, source.member)
    link.seating = seating_digest(link.campaign, seats)
    link.save()


def _hand_over(locked: LockedGame, seat: str) -> None:
    locked.game.hand_over(seat, now_in(locked.game))


def hold(link: LinkedBattle, held: bool) -> None:
    """Stops its game's clock, or starts it again. A game that its referee paused stays paused."""
    assert link.game_id is not None
    with locked_game(link.game_id, quietly=True) as locked:
        game = locked.game
        if game.ruleset.deadlines and not game.status().over and game.scene(None).paused != held:
            game.give(Command(REFEREE, "pause" if held else "resume", now_in(game)))
            link.held = held
        elif not held:
            link.held = False
    link.save()


def set_aside(link: LinkedBattle, status: str) -> None:
    """Gives the link this status, and stops its game, which can still be read. It need not open the game."""
    link.status = status
    link.save()
    if link.game_id:
        with locked_row(link.game_id) as row:
            row.put_away, row.unsettled = StoredGame.ABANDONED, False
            row.due_at = row.deadline = None
            row.seats.update(awaited=False, task="")


def take_back(link: LinkedBattle) -> None:
    """Undoes `set_aside`, for a battle that a rewind or a new challenge has brought back as it was."""
    assert link.game_id is not None
    link.status = LinkedBattle.OPEN
    link.save()
    with locked_game(link.game_id) as locked:
        locked.row.put_away, locked.row.unsettled = "", True
    link.game = locked.row
