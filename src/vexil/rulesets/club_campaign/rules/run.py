"""K7: one order's run through the club's steps, with its dice and its limits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from vexil.kernel import Phrase, Roll, Wording, _

from ..events.acts import Deed
from ..events.base import EVERYTHING, Cause, Fact, Touch
from ..events.calendar import PhaseBegan, RoundBegan, StageReached
from ..events.changes import ListChanged, Rolled, Said, TableRead, ValueChanged
from ..events.referee import RulesAmended
from ..events.sight import SecretsBegun
from ..formulas.evaluation import TooMuch
from ..formulas.parser import Written, source_of, text_source
from ..formulas.values import Scope, Value, items_of
from ..setup.limits import MOST_DICE_AN_ORDER, MOST_EVENTS, MOST_STEPS
from ..state import CampaignDesk, Force, Place, Ref, Thing, Unit
from ..wording import labelled, plain, thing_name
from .fog.discretion import Discretion
from .fog.eyes import Audience
from .fog.watch import Watch
from .roll_captions import caption
from .world import World

Facts = Iterator[Fact]
# Past this many forces or places, an order names them all at once.
_MOST_TOUCHES = 12
_MOST_SHOWN = 20
_LONGEST_MEMO = 120


class EndsNow(Exception):
    """A step has ended the campaign."""


class Run:
    """The state of one order as it runs the club's steps.

    `TooMuch` or `EndsNow` cuts it short. `flow.carry_out` makes one, and catches those.
    """

    def __init__(self, desk: CampaignDesk, *, supposes: bool = False) -> None:
        self.desk = desk
        # It only asks what would happen, for odds, and so runs steps even on what a seat knows.
        self.supposes = supposes
        self.campaign = desk.state
        self.world = World(desk.state)
        self.world.dice = self._roll
        # Only a campaign with secrets has these.
        self.discretion: Discretion | None = None
        self._watch: Watch | None = None
        self._track_secrets()
        # The part of the rules whose steps are running.
        self.cause = Cause("referee")
        # Why the referee runs steps of their own.
        self.reason: str | None = None
        # The act whose steps are running, and the note and scope of the step that changes a value.
        self.deed: Deed | None = None
        self.changing: tuple[str | None, Scope] = (None, {})
        # How deep the running step is in tables and routines, and in lists of steps of any sort.
        self.calls = 0
        self.depth = 0
        # The rounds that this order has ended.
        self.rounds = 0
        self._touched: set[Touch] = set()
        self._steps = 0
        self._events = 0
        self._dice = 0
        # Rolled, and not yet held by an event.
        self._rolls: list[Roll] = []
        # The scope, the thing aimed at and the purpose, of the formula that may roll.
        self._rolling_for: tuple[Scope, Thing | None, str] = ({}, None, "")
        self._rolled_formula = ""

    def _track_secrets(self) -> None:
        """Starts tracking secrets if the campaign has any. An amendment may bring the first in mid-order."""
        if self.discretion is None and self.campaign.keeps_secrets:
            self.discretion, earlier = Discretion(self.campaign), self.world
            self.world = self.discretion.world
            self.world.dice, self.world.read = self._roll, earlier.read
            self._watch = None if self.campaign.fog else Watch(self.campaign)

    @property
    def audience(self) -> Audience:
        """Those who may know all that the present step has read."""
        return self.discretion.world.audience if self.discretion else None

    def read_afresh(self, audience: Audience = None) -> None:
        """Resets the audience, so that what comes next is judged on what it reads itself."""
        if self.discretion:
            self.discretion.world.audience = audience

    def known_only_to(self, audience: Audience) -> AbstractContextManager[None]:
        """Keeps the steps within it to these players, since only they may know why they run."""
        return self.discretion.within(audience) if self.discretion else nullcontext()

    def count_step(self) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS or self._events > MOST_EVENTS:
            raise TooMuch

    def value(
        self, written: Written, scope: Scope, purpose: str | None = None, aim: Thing | None = None
    ) -> Value:
        """Works out a step's formula.

        Any dice are labelled with `purpose`, or a caption made from the formula.
        """
        if self._events > MOST_EVENTS:
            raise TooMuch
        source = source_of(written)
        self.rolling_for(scope, purpose or "", aim, source)
        self.world.spend(1 + len(source) // 20)
        if self.discretion:
            self.discretion.read_names(source, scope)
        return self.world.value_or_stop(source, scope)

    def rolling_for(self, scope: Scope, purpose: str, aim: Thing | None = None, formula: str = "") -> None:
        self._rolling_for, self._rolled_formula = (scope, aim, purpose), formula

    def _purpose(self) -> str:
        return self._rolling_for[2] or caption(self.world.book, self._rolled_formula)

    def text(self, template: str, scope: Scope) -> tuple[str | None, list[Ref]]:
        """A step's text, filled in, and the things that it tells of."""
        self.world.mentioned = []
        filled = self.value(text_source(template), scope, template)
        return filled, list(dict.fromkeys(map(self.world.ref, self.world.mentioned)))

    def about(self, scope: Scope, aim: Thing | None = None) -> list[Ref]:
        """Whom a roll is for: the scope's unit, or else its force and its place."""
        if isinstance(unit := aim or scope.get("unit"), Unit):
            return [self.world.ref(unit)]
        force, place = scope.get("force"), scope.get("place")
        force, place = (aim if isinstance(aim, Force) else force), (aim if isinstance(aim, Place) else place)
        if not isinstance(force, Force) and isinstance(place, Place):
            force = self.world.attribute(place, "owner", {})
        return [self.world.ref(thing) for thing in (force, place) if isinstance(thing, Force | Place)]

    def memo(self, force: Force) -> list[str]:
        """What a force's statement says of a change. It names no other force's units, nor their answers."""
        (note, scope), deed = self.changing, self.deed if self.cause.part == "action" else None
        unit, place = scope.get("unit"), scope.get("place")
        memo: list[object] = [note and note[:_LONGEST_MEMO]]
        if deed and deed.force == force.name:
            named = [plain(each) for answer in deed.answers.values() for each in items_of(answer)]
            memo += [name for name in named if isinstance(name, str)][:_MOST_SHOWN]
        elif deed:
            memo.append(deed.force)
        memo.append(unit.name if isinstance(unit, Unit) and unit.force == force.name else None)
        memo.append(place.name if isinstance(place, Place) else None)
        return [str(each) for each in dict.fromkeys(memo) if each]

    def _roll(self, count: int, sides: int) -> Sequence[int]:
        self._dice += count
        if self._dice > MOST_DICE_AN_ORDER:
            raise TooMuch
        if self.discretion:
            self.discretion.note_roll(self.about(*self._rolling_for[:2]))
        self._rolls.append(roll := self.desk.roll(self._roll_label(), count, sides))
        return roll.faces

    def _roll_label(self) -> Phrase:
        scope, aim, _note = self._rolling_for
        who: list[Wording] = list(map(thing_name, self.about(scope, aim)))
        return labelled([*who, *self.cause.in_words()], self._purpose() or _("the draw"))

    def told(self) -> dict[str, Any]:
        """The fields of an `Outcome`: the cause, and the dice that no event holds yet."""
        rolls, self._rolls = self._rolls, []
        return {"cause": self.cause, "rolls": rolls}

    def show_dice(self, result: Value = None) -> Facts:
        """An event for the dice that no event holds yet, if there are any."""
        if self._rolls:
            scope, aim, _note = self._rolling_for
            shown = self.world.pack(result[:_MOST_SHOWN] if isinstance(result, list) else result)
            yield Rolled(about=self.about(scope, aim), purpose=self._purpose(), result=shown, **self.told())

    def record(self, facts: Iterable[Fact]) -> Facts:
        """Passes events on to the kernel, which applies each. Then tells it what they touched and read."""
        for fact in self._watched(facts):
            # The count of steps bounds the calendar's own events.
            self._events += not isinstance(fact, RoundBegan | PhaseBegan | StageReached)
            if EVERYTHING not in self._touched:
                self._touched.update(fact.touches(self.campaign))
            yield fact
            if isinstance(fact, ValueChanged | ListChanged):
                self.world.forget(fact.name)
            elif not isinstance(fact, Rolled | Said | TableRead):
                self.world.forget()
        touches = _merged(self._touched)
        for touch in touches:
            self.desk.touch(*touch)
        if any(touch[:1] in (("campaign",), ("force",), ("place",)) for touch in touches):
            # Whether an offer lapses depends on these, so one that was answered cannot come back.
            self.world.read.add(("offers",))
        for read in _merged(self.world.read - self._touched) if EVERYTHING not in touches else ():
            self.desk.rely_on(*read)

    def _watched(self, facts: Iterable[Fact]) -> Facts:
        """In a campaign with secrets, marks each event with who is told it, and adds those of sight."""
        if self._watch:
            yield from self._watch.begin()
        for fact in facts:
            if self._watch is None:
                yield fact
                if not isinstance(fact, RulesAmended | SecretsBegun):
                    continue
                self._track_secrets()
                touches = [EVERYTHING]
            else:
                assert self.discretion is not None
                touches = list(fact.touches(self.campaign))
                yield self.discretion.marked(fact)
            if self._watch:
                yield from self._watch.after(fact, touches)


def _merged(touches: set[Touch]) -> list[Touch]:
    if EVERYTHING in touches:
        return [EVERYTHING]
    groups: dict[str, list[Touch]] = {}
    for touch in sorted(touches):
        groups.setdefault(touch[0], []).append(touch)
    return [
        touch
        for head, group in groups.items()
        for touch in ([(head,)] if len(group) > _MOST_TOUCHES or (head,) in group else group)
    ]
