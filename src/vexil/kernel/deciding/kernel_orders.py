"""The kernel's own orders, which every game takes: undo, dice for anything, and the referee's powers."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated, Any

from pydantic import Field, create_model

from ..inputs.dice_notation import read_terms
from ..inputs.model import CLOCK, LAST_YEAR, Model, Name, Prose
from ..inputs.options import describe
from ..inputs.parsing import parse
from ..inputs.refusal import Refusal, find, suggest
from ..recording.event import Event
from ..recording.kernel_state import (
    Corrected,
    DiceRolled,
    Extended,
    OptionChanged,
    Paused,
    Resumed,
    Rewound,
    Undone,
)
from ..recording.log import ASIDE, fetch
from ..text.names import spelling
from ..text.phrases import _
from .desk import AnyDesk
from .ruleset import Order, RuleSet
from .scene import Scene, log_of, position_of

AnyScene = Scene[Any, Any]
LONGEST_EXTENSION_HOURS = 24 * 366


def _reason(given: str | None, desk: AnyDesk, rule: str) -> str:
    if reason := given or desk.say:
        return reason
    raise Refusal(rule, _("The referee must give a reason, which all players will read."), "reason")


class Undo(Order):
    do = rule = "undo"
    summary = _(
        "Takes back your last order, if nothing that it touches was rolled, revealed or ordered since."
    )
    player: Name | None = None

    def _seat(self, scene: AnyScene) -> str:
        own = scene.seat or ""
        if not self.player:
            return own
        return spelling(self.player, [own, *position_of(scene).kernel_state.undoable]) or self.player

    def check_legal(self, scene: AnyScene) -> None:
        seat = self._seat(scene)
        scene.require(None if seat == CLOCK else seat)
        if position_of(scene).kernel_state.had_secrets:
            raise Refusal("undo", _("In a game with secrets an order stands, since it may have shown one."))
        if seat not in position_of(scene).kernel_state.undoable:
            raise Refusal(
                "undo",
                _(
                    "There is nothing to take back: an order stands once a die, a reveal or another order "
                    "has followed from it."
                ),
            )

    def decide(self, desk: AnyDesk) -> Iterator[Event]:
        seat = self._seat(desk)
        order = position_of(desk).kernel_state.undoable[seat]
        for touch in order.touches:
            desk.touch(*touch)
        # Two taps on one stale page must not take back two orders.
        desk.touch("undo", seat)
        yield Undone(entry=order.entry)


class RollDice(Order):
    do = rule = "roll_dice"
    summary = _("Rolls any dice, such as 2d6, d66 or 3d6*10+5, for a reason that all will read.")
    rolls = True
    roll: Name
    reason: Prose | None = None

    def check_legal(self, scene: AnyScene) -> None:
        if not (scene.by_referee or scene.seat in set(position_of(scene).ruleset.seats(scene.state))):
            raise Refusal("seat", _("You hold no seat in this game."), "by")

    def decide(self, desk: AnyDesk) -> Iterator[Event]:
        terms = read_terms(self.roll)
        # It is fixed before the dice fall, so that nobody can roll first and choose a meaning afterwards.
        if not (reason := self.reason or desk.say):
            raise Refusal("roll_dice", _("Say what the roll is for."), "reason")
        desk.touch(*ASIDE)
        label = _("“{roll}”", roll=self.roll)
        throws, total = [], 0
        for term in terms:
            if term.count:
                throws.append(desk.roll(label, term.thrown, term.sides, openly=True))
            total += term.value(throws[-1].faces if term.count else ())
        yield DiceRolled(seat=desk.seat, roll=self.roll, reason=reason, throws=throws, total=total)


class _RefereesOrder(Order):
    def check_legal(self, scene: AnyScene) -> None:
        scene.require()


class Correct(_RefereesOrder):
    do = rule = "correct"
    summary = _("The referee sets one value right, with a reason, and keeps later play.")
    after_end = True
    path: Annotated[str, Field(max_length=500)]
    value: Any = None
    reason: Prose | None = None

    def decide(self, desk: AnyDesk) -> Iterator[Event]:
        ruleset = position_of(desk).ruleset
        corrections = {each.path: each for each in ruleset.corrections(desk)}
        if not corrections and ruleset.status(desk).over:
            raise Refusal("over", _("The game has ended: rewind it to correct it."))
        path = spelling(self.path, corrections)
        if path is None:
            complaint = _("“{path}” is not a value that can be corrected.", path=self.path)
            raise Refusal("unknown", suggest(complaint, self.path, corrections), "path")
        correction = corrections[path]
        typed: Any = parse(
            create_model("Value", __base__=Model, value=(correction.kind, ...)),
            {"value": self.value},
            "correct",
        )
        reason = _reason(self.reason, desk, "correct")
        shown = typed.model_dump(mode="json")["value"]
        yield Corrected(path=path, was=correction.value, value=shown, reason=reason)
        yield from correction.events(typed.value, desk)


class Rewind(_RefereesOrder):
    do = rule = "rewind"
    summary = _("The referee goes back to an earlier entry, with a reason. This pauses the game.")
    after_end = True
    to: int
    reason: Prose | None = None

    def decide(self, desk: AnyDesk) -> Iterator[Event]:
        if not 1 <= self.to < len(log_of(desk)):
            raise Refusal("rewind", _("A rewind must go to an entry before the latest one."), "to")
        reason = _reason(self.reason, desk, "rewind")
        yield Rewound(to=self.to, time=fetch(log_of(desk), self.to).read().at, reason=reason)


class Pause(Order):
    do = rule = "pause"
    summary = _("The referee stops the clock. Players may still give orders.")
    reason: Prose | None = None

    def check_legal(self, scene: AnyScene) -> None:
        scene.require()
        if scene.paused:
            raise Refusal("time", _("The game is already paused."))

    def decide(self, desk: AnyDesk) -> Iterator[Event]:
        desk.touch("clock")
        yield Paused(at=desk.now)


class Resume(Order):
    do = rule = "resume"
    summary = _("The referee starts the clock again. Deadlines have the time that they had left.")
    reason: Prose | None = None

    def check_legal(self, scene: AnyScene) -> None:
        scene.require()
        if not scene.paused:
            raise Refusal("time", _("The game is not paused."))

    def decide(self, desk: AnyDesk) -> Iterator[Event]:
        desk.touch("clock")
        yield Resumed(at=desk.now)


class Extend(_RefereesOrder):
    do = rule = "extend"
    summary = _("The referee puts a deadline back: the latest one, unless another is named.")
    hours: float = Field(0, ge=0, le=LONGEST_EXTENSION_HOURS)
    minutes: float = Field(0, ge=0, le=LONGEST_EXTENSION_HOURS * 60)
    deadline: Name | None = None
    reason: Prose | None = None

    def decide(self, desk: AnyDesk) -> Iterator[Event]:
        deadlines = position_of(desk).kernel_state.deadlines
        if not deadlines:
            raise Refusal("time", _("This game has no deadline to extend."))
        more = timedelta(hours=self.hours, minutes=self.minutes)
        if not more:
            raise Refusal("extend", _("Say by how many hours or minutes."), "hours")
        name = self.deadline or max(deadlines, key=lambda each: deadlines[each])
        name = find({each: each for each in deadlines}, name, _("deadline"), "deadline")
        was = desk.deadline(name) or desk.now
        # Hours that would leave a deadline in the past are meant from now.
        until = (was if was + more > desk.now else desk.now) + more
        if until.year > LAST_YEAR:
            raise Refusal("extend", _("The year must be from 1970 to 2999."), "hours")
        desk.touch("clock")
        yield Extended(name=name, seconds=(until - was).total_seconds(), until=until, paused=desk.paused)


class SetOptions(_RefereesOrder):
    do = rule = "set_options"
    summary = _("The referee changes options, from now on.")
    options: dict[str, Any]
    reason: Prose | None = None

    def decide(self, desk: AnyDesk) -> Iterator[Event]:
        kind = position_of(desk).ruleset.options
        were = desk.options.model_dump(mode="json")
        try:
            wanted = {name.casefold(): value for name, value in self.options.items()}
            values = parse(kind, were | wanted, "set_options").model_dump(mode="json")
        except Refusal as refusal:
            raise refusal.under("options") from None
        changed = [info for info in describe(kind) if values[info.name] != were[info.name]]
        for info in changed:
            if info.fixed:
                text = _("“{option}” is fixed at the start of the game.", option=info.title)
                raise Refusal("set_options", text, "options", info.name)
        if not changed:
            raise Refusal("set_options", _("These are already the game's options."), "options")
        before = desk.options
        for info in changed:
            yield OptionChanged(name=info.name, was=were[info.name], value=values[info.name])
        position_of(desk).ruleset.options_changed(before, desk)


KERNEL_ORDERS: dict[str, type[Order]] = {
    order.do: order for order in (Undo, RollDice, Correct, Rewind, Pause, Resume, Extend, SetOptions)
}


def orders_of(ruleset: RuleSet) -> dict[str, type[Order]]:
    """Every order that its games take. One of its own takes the place of the kernel's of the same name."""
    own = ruleset.orders_by_name
    return own | {do: kind for do, kind in KERNEL_ORDERS.items() if do not in own}
