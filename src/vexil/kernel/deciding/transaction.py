"""One order on its way into the log."""

from __future__ import annotations

import hmac
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from ..inputs.model import CLOCK, REFEREE, Model, Prose
from ..inputs.parsing import parse
from ..inputs.refusal import Refusal, WrongDice
from ..recording.dice import CHAIN_LENGTH, HIDDEN_THROW, HOST, CheckableDice, HandDice, Roll, chain
from ..recording.entries import read_entries
from ..recording.event import Event, Secret
from ..recording.kernel_state import FogFell, Rewound, RolledUnseenByHand, Sealed, Unsealed
from ..recording.log import (
    ASIDE,
    FORMAT,
    Entry,
    EntryDice,
    Log,
    LogHead,
    Private,
    Touch,
    digest,
    fetch,
    overlap,
)
from ..text.phrases import Phrase, _
from .position import Position
from .scene import Scene
from .telling import HiddenDice, Telling, split_entry


@dataclass(slots=True)
class Command:
    """An order as it is given: by whom, when, and with what dice and words."""

    by: str
    do: str
    at: datetime
    fields: Mapping[str, Any] = field(default_factory=dict)
    say: str | None = None
    # Faces rolled by hand. None lets Vexil roll.
    dice: Sequence[int] | None = None
    # The latest entry that the giver had seen, so that a stale order is caught.
    seen: int | None = None
    # It comes from a game file, whose writer knows every sealed order.
    from_file: bool = False
    # A player's seat that the referee who gives it also holds. In a game with secrets they see only that.
    also_holds: str | None = None
    # The seat from whose page the referee gives it. Its prompts were drawn on what that seat knows.
    stands_in_for: str | None = None

    @property
    def judged_as(self) -> str:
        """The seat on whose knowledge the order is checked."""
        if self.by not in (REFEREE, CLOCK):
            return self.by
        return self.also_holds or self.stands_in_for or REFEREE


class DryRunEnded(Exception):
    """A dry run has reached a die or a secret."""


class _RolePlay(Model):
    say: Prose


class Transaction:
    """Gathers what a command rolls, seals, touches and brings about, and makes the log's entry of it.

    Events are applied to `position` as they come, so after a failure that position must be thrown away.
    """

    def __init__(
        self, position: Position, log: Log, log_head: LogHead, command: Command, secret: bytes | None
    ) -> None:
        """Without the game's dice `secret` it is a dry run, which stops at the first die or seal."""
        self.position = position
        self.log = log
        self.log_head = log_head
        self.command = command
        self.say = (command.say and parse(_RolePlay, {"say": command.say}, "say").say) or None
        self.events: list[dict[str, Any]] = []
        # The players in whose place the referee gives the order.
        self.instead_of: list[str] = []
        self.touches: list[Touch] = []
        self.relies: list[Touch] = []
        # If there are any, these alone can make the order stale.
        self.watched: list[Touch] = []
        # What the order has sealed, to be stored beside its entry.
        self.private: str | None = None
        # In a game with secrets, the position as the giver knows it, on which the order has been checked,
        # and what the order touched there.
        self.known: Position | None = None
        self.known_touches: list[Touch] = []
        # A dry run goes on when the order seals something.
        self.passes_seal = False
        self.telling: Telling | None = None
        self._secret = secret
        self._hand = None if command.dice is None else HandDice(command.dice)
        self._dice: CheckableDice | HandDice | None = self._hand
        self._link: bytes | None = None
        self._rolls: list[Roll] = []
        self._hidden_dice: CheckableDice | HandDice | None = self._hand
        self._hidden_link: bytes | None = None
        self._hidden_rolls: list[Roll] = []
        self._opened_before_dice: list[str] = []
        if position.ruleset.secrets and log_head.hidden_chain:
            self.telling = Telling(position.ruleset, position.ruleset.secrets, ())

    @property
    def keeps_secrets(self) -> bool:
        secrets = self.position.ruleset.secrets
        return secrets is not None and secrets.kept(self.position.state)

    def follow(self, checked: Transaction, known: Position) -> None:
        """Takes over from a dry run on what the giver knows, which has found nothing against the order."""
        self.known, self.known_touches, self.instead_of = known, checked.touches, checked.instead_of

    def run(self, events: Iterable[Event]) -> None:
        """Records what the rules decide, then checks that the dice fit and that the order is not stale."""
        try:
            for event in events:
                self.record(event)
            if self._hand:
                self._hand.check_all_used()
            if self._hand and self._hidden_rolls:
                self.record(RolledUnseenByHand())
        except WrongDice as wrong:
            self.check_fresh()
            wrong.revealed_seals = self._opened_before_dice
            raise
        except Refusal as refusal:
            if self.known:
                # Such a refusal would tell its giver something that is hidden.
                raise AssertionError(f"{self.command.do} was refused on the truth alone") from refusal
            if self._rolls or self._hidden_rolls:
                # Such a refusal would tell its giver about a roll, which they could then avoid.
                raise AssertionError(f"{self.command.do} was refused after a roll") from refusal
            raise
        self.check_fresh()

    def record(self, event: Event) -> None:
        stored, ruleset = event.stored(), self.position.ruleset
        self.events.append(stored)
        self.position.apply(event)
        if ruleset.secrets and self.telling is None and self.keeps_secrets:
            self.telling = Telling(ruleset, ruleset.secrets, self.events[:-1])
        if self.telling and self._secret is not None:
            self.telling.note(self.position.state, event, stored)
        if isinstance(event, Rewound) and self.log_head.lifted and not self._is_lifted():
            self.record(FogFell())

    def roll(self, label: Phrase, count: int, sides: int) -> Roll:
        secret = self._secret_or_stop()
        if self._dice is None:
            self._link = chain(secret, self.log_head.chain)[self.log_head.links_spent + 1]
            self._dice = CheckableDice(self._link)
        roll = Roll(throw=len(self._rolls) + 1, sides=sides, faces=self._dice.throw(label, count, sides))
        self._rolls.append(roll)
        return roll

    def roll_hidden(self, label: Phrase, count: int, sides: int) -> Roll:
        secret = self._secret_or_stop()
        if self._hidden_dice is None:
            links = chain(secret, self.log_head.hidden_chain or 1, hidden=True)
            self._hidden_link = links[self._hidden_link_number()]
            self._hidden_dice = CheckableDice(self._hidden_link)
        roll = Roll(throw=HIDDEN_THROW, sides=sides, faces=self._hidden_dice.throw(label, count, sides))
        self._hidden_rolls.append(roll)
        return roll

    def _hidden_link_number(self) -> int:
        log_head = self.log_head
        return log_head.head + 1 - log_head.hidden_since if log_head.hidden_chain else 1

    def seal(self, key: str, secret: Secret, seat: str) -> None:
        number = self.log_head.head + 1
        salt = "" if self.passes_seal else self._salt(b"vexil-salt-%d" % number)
        assert self.private is None, "an order seals one secret"
        version = self.position.ruleset.format
        self.private = Private(
            salt=salt, format=version, secret=secret.stored(), say=self.say
        ).model_dump_json()
        self.record(Sealed(key=key, entry=number, seat=seat, commitment=digest(self.private)))

    def open_seal(self, key: str) -> str:
        """Publishes what is sealed under this key, and returns it as it is stored."""
        self._secret_or_stop()
        seal = self.position.kernel_state.seals[key]
        private = fetch(self.log, seal.entry).private
        if private is None:
            raise Refusal("seat", _("This copy of the game lacks its sealed orders, so it cannot go on."))
        if not seal.open:
            if not (self._rolls or self._hidden_rolls):
                self._opened_before_dice.append(key)
            self.record(Unsealed(key=key, entry=seal.entry, seat=seal.seat, private=private))
        return private

    def check_fresh(self) -> None:
        """Refuses the order if what it touches or relies on has changed since its giver looked."""
        seen, head = self.command.seen, self.log_head.head
        if seen is None or seen >= head or self.known or self.touches == [ASIDE]:
            return
        concerns = self.watched or (self.touches or [()]) + self.relies
        for entry in read_entries(self.log, max(seen, 0) + 1, head):
            if entry.touches != [ASIDE] and overlap(entry.touches, concerns):
                raise Refusal(
                    "stale", _("The game has moved on since you looked. Look again, then send your order.")
                )

    def entry(self, do: str, fields: dict[str, Any]) -> tuple[Entry, str | None]:
        """The entry for an order of this name and, in a game with secrets, the lines of its hidden parts."""
        whole, telling = self._whole_entry(do, fields), self.telling
        if telling is None:
            return whole, None
        sides = telling.sides(self.position.state, whole.by)
        return split_entry(
            whole,
            telling.entry_for(whole, (), ()),
            [(seats, telling.entry_for(whole, seats, self.known_touches)) for seats in sides],
            HiddenDice(self._hidden_link, self._hidden_rolls, self._new_hidden_chain()),
            lambda part: self._salt(b"vexil-part-%d-%d" % (whole.number, part)),
            lifted=self._is_lifted(),
        )

    def _is_lifted(self) -> bool:
        """Whether everybody may read the hidden parts after this entry.

        After a rewind, it is as it was at the entry that the rewind goes to.
        """
        if self.events and self.events[0]["event"] == Rewound.event:
            commitments = fetch(self.log, self.events[0]["to"]).read().hidden
            return commitments is not None and commitments.lifted
        if self.position.kernel_state.secrets_opened:
            return True
        return self.position.ruleset.status(Scene(self.position, self.log, REFEREE, self.command.at)).over

    def _new_hidden_chain(self) -> bytes | None:
        """The public end of the chain for hidden rolls that this entry starts, if it starts one."""
        number = self.log_head.hidden_chain
        if number and self.command.do != "renew_dice" and self._hidden_link_number() < CHAIN_LENGTH:
            return None
        return chain(self._secret_or_stop(), number + 1, hidden=True)[0]

    def _salt(self, name: bytes) -> str:
        return hmac.digest(self._secret_or_stop(), name, "sha256").hex()

    def _whole_entry(self, do: str, fields: dict[str, Any]) -> Entry:
        """The entry before its hidden parts are split off.

        A sealed order's has no fields and no role-play text.
        """
        log_head, sealed = self.log_head, self.private is not None
        links = {HOST: self._link.hex()} if self._link else {}
        return Entry(
            number=log_head.head + 1,
            prev=log_head.receipt,
            format=(FORMAT, self.position.ruleset.format),
            at=self.command.at,
            by=self.command.by,
            instead_of=self.instead_of,
            do=do,
            fields={} if sealed else fields,
            say=None if sealed else self.say,
            touches=self.touches or [()],
            relies=self.relies,
            dice=EntryDice(number=log_head.rolls + 1, links=links, rolls=self._rolls)
            if self._rolls
            else None,
            chains=self._new_chains(),
            events=self.events,
        )

    def _new_chains(self) -> dict[str, str]:
        """The end of the dice chain that this entry starts, if it starts one."""
        log_head = self.log_head
        if log_head.head == 0:
            number = log_head.chain
        elif self.command.do == "renew_dice" or (self._link and log_head.links_spent + 1 == CHAIN_LENGTH):
            number = log_head.chain + 1
        else:
            return {}
        return {HOST: chain(self._secret_or_stop(), number)[0].hex()}

    def _secret_or_stop(self) -> bytes:
        if self._secret is None:
            raise DryRunEnded
        return self._secret
