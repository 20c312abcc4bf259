"""A whole game as text: reads a game file, and plays it. docs/game-files.md states the format."""

from __future__ import annotations

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field

from vexil import catalogue
from vexil.kernel import CLOCK, REFEREE, Command, Game, Model, Name, Phrase, Prose, Refusal, RuleSet, _
from vexil.kernel.deciding.kernel_orders import Correct, Rewind, RollDice, orders_of
from vexil.kernel.inputs.model import Moment
from vexil.kernel.inputs.parsing import parse
from vexil.kernel.inputs.refusal import Malformed, Place, suggest
from vexil.kernel.recording.log import Log
from vexil.kernel.text.names import spelling

from .documents import Document, FileMistake, read_bytes, read_document
from .expectations import unmet
from .linking import LIST_FILES, Linker

MOST_ORDERS = 50_000
# A file that names no time gets a fixed one, so that a seed repeats its log too.
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)


class _Contents(Model):
    ruleset: Name
    title: Name | None = None
    options: dict[str, Any] | None = None
    setup: dict[str, Any]
    dice: list[int] | None = None
    orders: list[dict[str, Any]] | None = Field(None, max_length=MOST_ORDERS)
    expect: dict[str, Any] | None = None


class _Step(Model):
    """The keys that any order may have. The rest are its own fields."""

    model_config = ConfigDict(extra="allow")

    by: Name
    do: Name
    at: Moment | None = None
    say: Prose | None = None
    dice: list[int] | None = None
    expect: dict[str, Any] | None = None
    refused: Name | bool | None = None

    @property
    def refused_under(self) -> str | None:
        """The rule under which the order must be refused, in lower case: `true` for any."""
        rule = str(self.refused).casefold()
        return None if rule in ("none", "false", "no") else "true" if rule == "yes" else rule


@dataclass
class Played:
    game: Game
    # The first order that was refused unexpectedly, by its number from 1. Play stops there.
    refused: tuple[int, Refusal] | None = None
    # That refusal, and every expectation that was not met, each with its place in the file.
    failures: list[FileMistake] = field(default_factory=list)


class GameFile:
    def __init__(self, document: Document, folder: Path | None = None) -> None:
        """Checks the document, and reads the files that it names. Without a `folder`, it can name none."""
        self.document = document
        if not isinstance(document.data, dict):
            raise FileMistake(
                _("A game file starts with `ruleset:`, `setup:` and `orders:`."), 1, file=document.file
            )
        try:
            self.contents = parse(_Contents, document.data, "file")
            self.ruleset: RuleSet = catalogue.ruleset(self.contents.ruleset)
        except Refusal as refusal:
            raise document.mistake(refusal) from None
        self.steps = [self._step(n, order) for n, order in enumerate(self.contents.orders or [])]
        self._linked = self._link(folder) if folder else {}
        self.setup = self.contents.setup | {key: linked.data for key, linked in self._linked.items()}
        self.options = self.contents.options or {}
        self._fields = [dict(step.model_extra or {}) for step in self.steps]
        # What its spreadsheets and army lists left out.
        self.notes: list[Phrase] = []
        if folder:
            linker = Linker(self.ruleset, folder)
            self.setup, self.options = linker.setup(self.setup), linker.options(self.options)
            self._fields = [linker.order(step.do, step.model_extra or {}) for step in self.steps]
            self._fields = [self._with_files_read(fields, folder) for fields in self._fields]
            self.notes = linker.notes

    @classmethod
    def read(cls, path: Path) -> GameFile:
        return cls(read_document(read_bytes(path), str(path)), path.parent)

    def _step(self, index: int, order: dict[str, Any]) -> _Step:
        try:
            keys: dict[str, Any] = {}
            for typed, value in order.items():
                if (key := spelling(typed, _Step.model_fields) or typed) in keys:
                    raise Refusal("file", _("This key is given twice."), typed)
                keys[key] = value
            return parse(_Step, keys, "file")
        except Refusal as refusal:
            stray = [key for key in order if spelling(key, _Step.model_fields) is None]
            if isinstance(refusal, Malformed) and stray:
                refusal.message = _(
                    "{complaint} The order has: {keys}.", complaint=refusal.message, keys=list(order)
                )
            raise self.document.mistake(refusal, "orders", index) from None

    def _link(self, folder: Path) -> dict[str, Document]:
        paths = {
            key: folder / value
            for key, value in self.contents.setup.items()
            if key.casefold() in self.ruleset.files
            and isinstance(value, str)
            and ("." in value or "/" in value)
            and not value.casefold().endswith(LIST_FILES)
        }
        return {key: read_document(read_bytes(path), str(path)) for key, path in paths.items()}

    def _with_files_read(self, fields: dict[str, Any], folder: Path) -> dict[str, Any]:
        """An order's fields, with each path of a YAML or JSON file replaced by its data: new rules, say."""
        paths = {
            key: folder / value
            for key, value in fields.items()
            if key.casefold() in self.ruleset.files
            and isinstance(value, str)
            and value.casefold().endswith((".yaml", ".yml", ".json"))
        }
        return fields | {key: read_document(read_bytes(path), str(path)).data for key, path in paths.items()}

    def play(
        self,
        seed: str | None = None,
        *,
        secret: bytes | None = None,
        log: Log | None = None,
        ending: datetime | None = None,
    ) -> Played:
        """Opens the game and gives the file's orders, until one is refused unexpectedly.

        With `ending`, all the file's times are shifted so that its last order falls then.
        """
        if secret is None:
            secret = (
                secrets.token_bytes(32) if seed is None else sha256(seed.encode(errors="replace")).digest()
            )
        times = [step.at for step in self.steps if step.at]
        opened = self._opened_at() or min(times, default=UNDATED)
        shift = ending - max([opened, *times]) if ending else timedelta()
        played = Played(self._open(opened + shift, secret, log))
        # The entry that the log had reached after each order of the file, for `rewind`.
        entries = [1]
        at = played.game.time
        for index, step in enumerate(self.steps):
            at = step.at + shift if step.at else max(at, played.game.time)
            self._give(played, index, step, at, entries)
            if played.refused:
                return played
            entries.append(played.game.tally.head)
            self._check(played, step.expect, "orders", index)
        self._check(played, self.contents.expect)
        return played

    def _opened_at(self) -> datetime | None:
        given = {key.casefold(): value for key, value in self.setup.items()}.get("opened_at")
        try:
            return parse(_Opened, {"opened_at": given}, "setup").opened_at
        except Refusal as refusal:
            raise self.document.mistake(refusal, "setup") from None

    def _open(self, at: datetime, secret: bytes, log: Log | None) -> Game:
        options = self.options
        by_hand = self.contents.dice is not None or any(step.dice is not None for step in self.steps)
        if by_hand and spelling("hand_dice", options) is None:
            options = options | {"hand_dice": True}
        setup = {key: value for key, value in self.setup.items() if key.casefold() != "opened_at"}
        title, dice = self.contents.title, self.contents.dice
        try:
            return Game.open(
                self.ruleset, setup, at=at, secret=secret, options=options, title=title, dice=dice, log=log
            )
        except Refusal as refusal:
            if len(refusal.place) > 1 and (linked := self._linked.get(str(refusal.place[1]))):
                refusal.place = refusal.place[2:]
                raise linked.mistake(refusal) from None
            raise self.document.mistake(refusal) from None

    def _give(self, played: Played, index: int, step: _Step, at: datetime, entries: list[int]) -> None:
        game, wanted = played.game, step.refused_under
        fields = dict(self._fields[index])
        if step.do.casefold() == "rewind" and (key := spelling("to", fields)):
            # A `to` that is no order's number is left for the kernel to refuse.
            with suppress(Refusal):
                number = parse(_Rewind, {"to": fields[key]}, "rewind").to
                fields[key] = entries[number] if number < len(entries) else game.tally.head
        kind = orders_of(self.ruleset).get(step.do.casefold())
        if kind in (Correct, Rewind, RollDice) and not (step.say or spelling("reason", fields)):
            # These orders need a reason. A file's author has no players to answer to, so the order's line
            # will do.
            fields["reason"] = f"{Path(self.document.file).name}:{self.document.line_of(('orders', index))}"
        by = _giver(game, step, at)
        try:
            game.give(Command(by, step.do, at, fields, step.say, step.dice, from_file=True))
        except Refusal as refusal:
            if wanted in ("true", refusal.rule.casefold()):
                return
            mistake = self.document.mistake(refusal, "orders", index)
            if isinstance(refusal, Malformed):
                mistake.cause = self._unknown_key(step, refusal.place) or mistake.cause
                raise mistake from None
            mistake.cause = _(
                "Order {number} is refused under {rule}. {cause}",
                number=index + 1,
                rule=refusal.rule,
                cause=refusal.message,
            )
            if wanted:
                mistake.cause = _(
                    "{refusal} The file expects {rule}.", refusal=mistake.cause, rule=step.refused
                )
            played.refused = index + 1, refusal
            played.failures.append(mistake)
            return
        if wanted:
            taken = Refusal(
                "file", _("Order {number} should be refused, and was taken.", number=index + 1), "refused"
            )
            played.failures.append(self.document.mistake(taken, "orders", index))

    def _unknown_key(self, step: _Step, place: Place) -> Phrase | None:
        """The complaint about an unknown key of an order, with a suggestion. None for any other fault.

        The kernel would suggest only the order's own fields, but `dise` is nearer to `dice`, which any order
        has.
        """
        order = orders_of(self.ruleset).get(step.do.casefold())
        if order is None or len(place) != 1 or (key := str(place[0])) not in (step.model_extra or {}):
            return None
        own = [info.alias or name for name, info in order.model_fields.items()]
        if spelling(key, own):
            return None
        return suggest(_("There is no field “{key}”.", key=key), key, [*own, *_Step.model_fields])

    def _check(self, played: Played, expected: dict[str, Any] | None, *under: str | int) -> None:
        if expected:
            for path, cause in unmet(played.game.view(), expected):
                played.failures.append(self.document.mistake(Refusal("file", cause, "expect", path), *under))


class _Rewind(Model):
    to: int = Field(ge=0)


class _Opened(Model):
    opened_at: Moment | None


def _giver(game: Game, step: _Step, at: datetime) -> str:
    """The seat that `by` names. “Éva” is Eva, unless she gives an order by which a newcomer joins."""
    seat = spelling(step.by, [REFEREE, CLOCK, *game.seats]) or step.by
    if seat.casefold() == step.by.casefold():
        return seat
    joins = any(prompt.do == step.do.casefold() for prompt in game.prompts(step.by, at))
    return step.by if joins else seat
