"""A game: takes an order, has the rules decide it, and writes the entry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from .deciding.admission import admit, check_hand_dice, dry_run, is_locked_out, order_kind
from .deciding.desk import Desk
from .deciding.history import History
from .deciding.ruleset import Due, Order, RuleSet, Status
from .deciding.transaction import Command, Transaction
from .inputs.model import CLOCK, REFEREE, Model, Name
from .inputs.parsing import parse
from .inputs.prompts import Prompt
from .inputs.refusal import Refusal, WrongDice
from .recording.checkpoints import Checkpoints
from .recording.event import Event
from .recording.kernel_state import (
    Exported,
    HandedOver,
    Locked,
    Opened,
    RefereeAppointed,
    SecretsExported,
    SecretsOpened,
    SecretsShown,
)
from .recording.log import Log, MemoryLog, RawEntry, Touch
from .recording.report import Block
from .recording.strikes import Strike
from .seeing.perspective import Perspective
from .seeing.struck_history import StruckHistory, without_struck_photos
from .seeing.veiled_history import VeiledHistory


class _Titled(Model):
    title: Name | None


class Game(History):
    """A history that takes orders. `secret` gives the dice: whoever has it can foresee every roll.

    All that is shown of it comes through `seen_by`.
    """

    def __init__(
        self,
        ruleset: RuleSet,
        log: Log,
        secret: bytes,
        snapshot: bytes | None = None,
        *,
        checkpoints: Checkpoints | None = None,
    ) -> None:
        super().__init__(ruleset, log, snapshot, checkpoints=checkpoints)
        self._secret = secret
        # What no perspective shows. Whoever stores the game keeps these beside its log.
        self.strikes: tuple[Strike, ...] = ()
        # By seat and strikes, until the next order.
        self._shown: dict[tuple[str | None, tuple[Strike, ...]], History] = {}

    @classmethod
    def open(
        cls,
        ruleset: RuleSet,
        setup: object,
        *,
        at: datetime,
        secret: bytes,
        options: object = None,
        title: str | None = None,
        dice: Sequence[int] | None = None,
        log: Log | None = None,
    ) -> Game:
        """Opens a new game at `at`, unless the setup names a time. A refusal's place is as in a game file."""
        title = parse(_Titled, {"title": title}, "setup").title
        with Refusal.within("options"):
            chosen = parse(ruleset.options, options or {}, "options")
        check_hand_dice(dice, chosen)
        game = cls(ruleset, MemoryLog() if log is None else log, secret)

        def opening(transaction: Transaction) -> Iterator[Event]:
            yield Opened(ruleset=ruleset.id, title=title, options=chosen.model_dump(mode="json"))
            yield from ruleset.open(parsed, Desk(transaction))

        try:
            parsed = parse(ruleset.setup, setup, "setup")
            transaction = game._begin(
                Command(REFEREE, "open", parsed.opened_at or at, say=parsed.say, dice=dice)
            )
            game._commit(transaction, opening(transaction))
        except WrongDice:
            raise
        except Refusal as refusal:
            raise refusal.under("setup") from None
        return game

    def seen_by(
        self,
        seat: str | None,
        now: datetime | None = None,
        *,
        standing_in: bool = False,
        also_holds: str | None = None,
    ) -> Perspective:
        """The game as this seat sees it, or a spectator.

        A referee `standing_in` lacks what the seat sealed. One who `also_holds` a seat knows what it does.
        """
        return Perspective(self, seat, now, standing_in=standing_in, also_holds=also_holds)

    def known_to(self, seat: str | None) -> History:
        """This history less what is hidden from a seat. The referee's has every entry whole."""
        return VeiledHistory(self, seat) if self.tally.hidden_chain else self

    def shown_to(self, seat: str | None) -> History:
        if not (self.strikes or self.tally.hidden_chain):
            return self
        key = self.tally.knows_as(seat) if self.tally.hidden_chain else None, self.strikes
        if key not in self._shown:
            known = self.known_to(seat)
            self._shown[key] = StruckHistory(known, self.strikes) if self.strikes else known
        return self._shown[key]

    def view(self, seat: str | None = REFEREE) -> dict[str, Any]:
        return self.seen_by(seat).view()

    def status(self, now: datetime | None = None) -> Status:
        return self.seen_by(None, now).status()

    def prompts(self, seat: str, now: datetime | None = None, *, standing_in: bool = False) -> list[Prompt]:
        return self.seen_by(seat, now, standing_in=standing_in).prompts()

    def awaits(self, seat: str, now: datetime | None = None) -> bool:
        """Whether it is this seat's move."""
        return self.seen_by(seat, now).is_awaited()

    def preview(self, command: Command) -> list[Block]:
        """What the order would bring about, up to its first die or secret. Refuses as `give` would."""
        return self.seen_by(command.by, also_holds=command.also_holds).preview(command)

    def due(self) -> Due | None:
        """The next order that the clock should give."""
        scene = self.scene(CLOCK)
        if scene.paused or self.ruleset.status(scene).over:
            return None
        dues = [due for due in self.ruleset.due(scene) if not is_locked_out(self.position, due.do)]
        return min(dues, key=lambda due: due.at, default=None)

    def give(self, command: Command) -> RawEntry:
        """Writes one entry, or raises a `Refusal` and changes nothing."""
        transaction = self._begin(command)
        if self.tally.hides_secrets and command.judged_as != REFEREE:
            # Every refusal comes from what the giver knows, so that none can betray the rest.
            known = self.known_to(command.judged_as)
            checked = dry_run(known, command, past_seal=True)
            checked.check_fresh()
            # A copy, since what it shares with the truth is about to change.
            transaction.follow(checked, known.position.copy())
        order, events = admit(transaction)
        return self._commit(transaction, events, order)

    def lock(self, command: Command, wrong: WrongDice) -> RawEntry:
        """Opens the seals that asking for this order's dice would give away.

        The game then refuses most other orders until this one is given.
        """
        transaction = self._begin(Command(command.by, "lock", command.at))

        def locking() -> Iterator[Event]:
            yield Locked(order=order_kind(self.ruleset, command.do).do)
            for key in wrong.revealed_seals:
                transaction.open_seal(key)

        return self._commit(transaction, locking())

    def hand_over(self, seat: str, at: datetime) -> RawEntry:
        """Tells all players that somebody else now holds this seat, and can read its secrets."""
        return self._announce("hand_over", at, ("seats", seat), HandedOver(seat=seat))

    def appoint_referee(self, name: str, at: datetime) -> RawEntry:
        """Tells all players that the club, and no referee, has put this person in the referees' place."""
        return self._announce("hand_over", at, ("seats", REFEREE), RefereeAppointed(name=name))

    def note_sight(self, name: str, at: datetime, *, sees_all: bool) -> RawEntry:
        """Tells all players that this person now sees all that is hidden, or has seen it and now plays."""
        return self._announce("hand_over", at, ("seats", REFEREE), SecretsShown(name=name, sees_all=sees_all))

    def note_export(self, at: datetime) -> RawEntry:
        """Tells all players that a copy of the game was taken with its secrets."""
        secrets = [SecretsExported()] if self.tally.hides_secrets else []
        return self._announce("export", at, ("copies",), Exported(), *secrets)

    def open_secrets(self, at: datetime) -> RawEntry:
        """Shows everybody what is hidden, but for sealed orders, in a game that will not reach its end."""
        return self._announce("open_secrets", at, (), SecretsOpened())

    def renew_dice(self, secret: bytes, at: datetime) -> RawEntry:
        """Starts a new chain, for a game whose old secret may have been used or seen elsewhere."""
        old, self._secret = self._secret, secret
        try:
            return self._announce("renew_dice", at, ("dice",))
        except BaseException:
            # The log still holds the old chain, and a roll from the new one would never verify.
            self._secret = old
            raise

    def _announce(self, do: str, at: datetime, touch: Touch, *events: Event) -> RawEntry:
        """Writes an administrative entry, such as a hand-over or an export, which no order brings about."""
        transaction = self._begin(Command(REFEREE, do, max(at, self.time)))
        transaction.touches.append(touch)
        return self._commit(transaction, events)

    def _begin(self, command: Command) -> Transaction:
        # The rules see no struck photo either, so that the right one can take its place.
        self._position, self._shown = without_struck_photos(self.position, self.strikes), {}
        return Transaction(self.position, self.log, self.tally, command, self._secret)

    def _commit(
        self, transaction: Transaction, events: Iterable[Event], order: Order | None = None
    ) -> RawEntry:
        command = transaction.command
        try:
            transaction.run(events)
            if order and order.do == transaction.position.kernel_state.locked_for:
                transaction.record(Locked(order=None))
            fields = order.model_dump(mode="json", exclude_unset=True) if order and command.fields else {}
            entry, hidden = transaction.entry(order.do if order else command.do, fields)
            return self._append(entry, transaction.private, hidden)
        except BaseException:
            if transaction.events:
                # They were applied in place, so the position must be rebuilt without them.
                self._position = None
            raise
