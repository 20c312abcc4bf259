"""Keeps a campaign and the games of its battles in step.

Nothing is queued or counted: each time, what the campaign's log says is compared with what each game's log
says, and whatever differs is put right in the campaign's own transaction. So doing it twice, or on two
servers, or after a kill, reports a battle once. A campaign's lock is always taken before a battle's.
"""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.db import transaction

from vexil.kernel import CLOCK, REFEREE, AsCampaign, Command, Encounter, Phrase, Refusal, _
from vexil.kernel.deciding.battle_news import Arrival
from vexil.kernel.installed import fielding_of
from vexil.kernel.recording.entries import is_undo_or_rewind, read_entries
from vexil.kernel.recording.log import Entry, digest

from ... import database
from ...models import LinkedBattle, Seat, StoredGame
from .. import stored_wording
from ..locking import LockedGame, locked_game
from ..storage import load, now_in, seats_of
from . import battle_games
from .battle_games import cast_of

# The worker opens the rest, so that the order that pairs a large league is not kept waiting.
MOST_OPENED_AT_ONCE = 20

_log = logging.getLogger(__name__)


def tell(campaign: LockedGame, key: str, what: str, **fields: Any) -> None:
    """Gives the campaign news of a battle. No quota applies, since a battle that was fought must count."""
    game, terms = campaign.game, campaign.row.ruleset.as_campaign
    assert terms is not None
    game.give(Command(CLOCK, terms.news.do, now_in(game), {"battle": key, "what": what, **fields}))


def _is_out(battle: StoredGame) -> bool:
    """Whether a battle's game is deleted or abandoned, and not merely archived with its campaign."""
    return bool(battle.deleted_at) or battle.put_away == StoredGame.ABANDONED


class Following:
    """One comparison of a locked campaign with its battles. `since` is its latest entry before the lock."""

    def __init__(self, locked: LockedGame, terms: AsCampaign, since: int) -> None:
        self._locked, self._row, self._terms, self._since = locked, locked.row, terms, since
        self._read_at: int | None = None
        self._open: dict[str, Encounter] = {}
        self._reported: Mapping[str, str] = {}

    def run(self) -> None:
        row = self._row
        self._read()
        if not (row.has_battles or self._open):
            return
        row.has_battles, row.unsettled = True, False
        links = list(row.links.select_related("game").defer("game__snapshot"))
        self._drop_departed(links)
        self._recount(links)
        for link in links:
            if link.status != link.DROPPED:
                with self._apart(link):
                    self._hear(link)
        # A report may end other battles, and open new ones.
        self._drop_departed(links)
        self._open_new(links)
        set_aside = [
            link.game_id for link in links if link.game and link.game.unsettled and _is_out(link.game)
        ]
        if set_aside:
            StoredGame.objects.filter(pk__in=set_aside).update(unsettled=False)
        self._follow_secrecy(links)
        seating = battle_games.seating_digest(row, self._seats)
        for link in (each for each in links if each.game and each.game.playable):
            self._follow_clock(link)
            if link.seating != seating:
                # Here a refusal is about the change of seat that is under way, and so must undo it.
                with self._apart(link, refusing=True):
                    battle_games.follow_seats(link, self._seats)

    def _read(self) -> None:
        if self._read_at != self._row.head:
            state, self._read_at = self._locked.game.position.state, self._row.head
            self._open = {each.key: each for each in self._terms.battles(state)}
            self._reported = self._terms.reported(state)

    @cached_property
    def _seats(self) -> list[Seat]:
        return seats_of(self._row)

    @cached_property
    def _going_back(self) -> Entry | None:
        """The undo or rewind that was given under this lock, if one was."""
        entries = read_entries(self._locked.log, self._since + 1, self._row.head)
        return next(filter(is_undo_or_rewind, entries), None)

    @property
    def _listens(self) -> bool:
        return not (self._row.stopped or self._locked.game.scene(None).paused)

    def _tell(self, key: str, what: str, **fields: Any) -> None:
        tell(self._locked, key, what, **fields)
        self._read()

    @contextmanager
    def _apart(self, link: LinkedBattle, *, refusing: bool = False) -> Iterator[None]:
        """Runs one battle's work in a savepoint, so that its failure stops nothing else.

        The worker tries again.
        """
        before = dict(vars(self._row)), dict(vars(link))
        try:
            with transaction.atomic():
                yield
        except database.FAILURES:
            raise
        except Exception as error:
            if refusing and isinstance(error, Refusal):
                raise
            _log.exception("Battle %s of game %s could not be followed", link.key, self._row.pk)
            vars(link).update(before[1])
            if self._row.head != before[0]["head"]:
                vars(self._row).update(before[0])
                self._locked.forget()
                self._read()
            self._row.unsettled = True

    def _drop_departed(self, links: list[LinkedBattle]) -> None:
        for link in [each for each in links if each.status != each.DROPPED and self._has_departed(each)]:
            if link.game is None:
                link.delete()
                links.remove(link)
                continue
            if link.status == link.OPEN:
                self._refuse_escape(link)
            battle_games.set_aside(link, link.DROPPED)

    def _has_departed(self, link: LinkedBattle) -> bool:
        encounter = self._open.get(link.key)
        if link.status == link.BY_HAND:
            return bool(self._going_back) if encounter else link.key not in self._pending()
        if encounter is None:
            return link.key not in self._reported
        # A rewind into play that was once voided may find another battle under the same key.
        return bool(self._going_back) and not cast_of(link).opened(encounter)

    def _pending(self) -> set[str]:
        game, pending = self._locked.game, self._row.ruleset.battles
        return {each.key for each in pending(game.scene(REFEREE))} if pending else set()

    def _refuse_escape(self, link: LinkedBattle) -> None:
        """Refuses a player's undo of a battle that has begun: an order stands once a die follows from it."""
        assert link.game is not None
        if self._going_back and self._going_back.by != REFEREE and link.game.playable:
            game = load(link.game)
            if game.tally.rolls or game.status().over:
                raise Refusal("undo", _("The battle has begun, so only the referee can take this back."))

    def _recount(self, links: list[LinkedBattle]) -> None:
        """Brings back a dropped battle when a rewind returns to a point at which it was counted."""
        live = {link.key for link in links if link.status != link.DROPPED}
        for link in links:
            if (
                link.key not in live
                and link.game
                and link.receipt
                and self._reported.get(link.key) == link.receipt
            ):
                with self._apart(link):
                    battle_games.take_back(link)

    def _hear(self, link: LinkedBattle) -> None:
        row, is_open = link.game, link.key in self._open
        # A party may have been renamed, or have joined.
        if is_open and link.title != (title := stored_wording.write(self._open[link.key].title)):
            link.title = title
            link.save()
        if link.status == link.BY_HAND:
            if is_open and self._listens:
                self._tell(link.key, "by-hand")
        elif row is None or _is_out(row):
            if is_open and self._listens:
                self._by_hand(link, _("Its game was abandoned or deleted."))
        elif row.unsettled or is_open != (link.status == link.OPEN) or self._in_doubt(link):
            self._compare(link)

    def _in_doubt(self, link: LinkedBattle) -> bool:
        """Whether an undo or a rewind may have changed this battle: not if its latest report still counts."""
        settled = link.status == link.COUNTED and self._reported.get(link.key) == link.receipt
        return bool(self._going_back) and not settled

    def _compare(self, link: LinkedBattle) -> None:
        assert link.game_id is not None
        with locked_game(link.game_id, quietly=True) as battle:
            # Until the campaign listens again, there is still something to tell it.
            battle.row.unsettled = not (self._listens or self._locked.game.status().over)
            cast, receipt = cast_of(link), battle.game.tally.receipt
            arrivals, report = cast.arrivals(battle.game), cast.report(battle.game)
        parties = {key: party.model_dump() for key, party in (report or {}).items()}
        said = digest(json.dumps(parties))
        if link.key not in self._open:
            quoted = self._reported.get(link.key)
            stands = quoted == link.receipt and said == link.report
            link.status = link.COUNTED if stands else link.REWOUND
            if quoted and not stands and self._listens:
                self._tell(link.key, "rewound")
        else:
            link.status = link.OPEN
            if self._listens and self._agree_on(link, arrivals) and parties:
                self._tell(link.key, "fought", parties=parties, receipt=receipt)
                link.status, link.receipt, link.report = link.COUNTED, receipt, said
        link.save()

    def _agree_on(self, link: LinkedBattle, arrivals: list[Arrival]) -> bool:
        """Makes the campaign's reinforcements match the battle's, as after a rewind. False if it cannot."""
        encounter, came = self._open[link.key], {each.unit for each in arrivals}
        if came == set(encounter.joined):
            return True
        free = {unit.key for party in encounter.parties for unit in party.reserves}
        if came <= free | set(encounter.joined):
            self._tell(link.key, "joined", joined=[each.model_dump() for each in arrivals])
            return True
        # A unit in it is elsewhere now, or was never bought: the battle starts afresh.
        link.fingerprint = ""
        battle_games.set_aside(link, link.DROPPED)
        return False

    def _by_hand(self, link: LinkedBattle, reason: Phrase) -> None:
        link.reason, link.fingerprint = stored_wording.write(reason), ""
        battle_games.set_aside(link, link.BY_HAND)
        if self._listens:
            self._tell(link.key, "by-hand")

    def _open_new(self, links: list[LinkedBattle]) -> None:
        live = {link.key for link in links if link.status != link.DROPPED}
        new = [] if self._row.stopped else [each for key, each in self._open.items() if key not in live]
        self._row.unsettled |= len(new) > MOST_OPENED_AT_ONCE
        for encounter in new[:MOST_OPENED_AT_ONCE]:
            title = stored_wording.write(encounter.title)
            secret = encounter.secret or self._locked.game.tally.hides_secrets
            link = LinkedBattle(campaign=self._row, key=encounter.key, title=title, secret=secret)
            with self._apart(link):
                self._open_one(link, encounter, links)

    def _open_one(self, link: LinkedBattle, encounter: Encounter, links: list[LinkedBattle]) -> None:
        try:
            fielding = fielding_of(encounter)
            same = (encounter.key, fielding.fingerprint)
            for old in links:
                if (old.key, old.fingerprint) == same and old.game and not old.game.deleted_at:
                    battle_games.take_back(old)
                    # Its game may have been fought to the end meanwhile.
                    self._row.unsettled = True
                    return
            with transaction.atomic():
                battle_games.open_game(link, encounter, fielding, self._seats)
            links.append(link)
        except Refusal as refusal:
            link.pk, link.game = None, None
            self._by_hand(link, refusal.message)

    def _follow_secrecy(self, links: list[LinkedBattle]) -> None:
        """The campaign's end opens its battles to all, and a rewind from the end hides them again."""
        game = self._locked.game
        # The row still says how the campaign stood before this change.
        if game.status().over == self._row.finished:
            return
        for link in links:
            if link.secret != game.tally.hides_secrets:
                link.secret, link.seating = game.tally.hides_secrets, ""
                link.save()

    def _follow_clock(self, link: LinkedBattle) -> None:
        """Pauses a battle's game while its campaign is paused or it is set aside, and resumes it after."""
        assert link.game is not None
        held = not self._listens or link.status == link.DROPPED
        running = not (link.game.finished or link.game.paused) and link.game.ruleset.deadlines
        if held != link.held and (running or not held):
            with self._apart(link):
                battle_games.hold(link, held)
