"""What all of a campaign's events have: what they touch and name, and for a step's, its cause and dice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from vexil.kernel import Dice, Event, Line, Roll, Wording, _

from ..state import Campaign, Change, Privy, Ref, Stored, among_both
from ..wording import battle_name, labelled, with_aside

Touch = tuple[str, ...]
EVERYTHING: Touch = ()
# The words for a cause that has no name. An action has none for a reader who was not told of its act.
_PARTS = {"start": _("Opening"), "bye": _("Bye"), "referee": _("Referee"), "action": _("An order")}


def touch_of(ref: Ref) -> Touch:
    """The touch for a thing. A unit counts as part of its force."""
    if ref.owner == "campaign":
        return ("campaign",)
    return ("force", ref.force) if ref.force else (ref.owner, ref.id)


def refs_in(stored: Stored) -> Iterator[Ref]:
    """The things that a stored value names."""
    if isinstance(stored, list | tuple):
        for item in stored:
            yield from refs_in(item)
    elif isinstance(stored, dict):
        for owner in stored.keys() & {"force", "unit", "place"}:
            yield Ref(owner, stored[owner], stored.get("name") or stored[owner])


class Fact(Event):
    """An event of a club campaign."""

    # Who is told it. Only a campaign with secrets stores this.
    privy: Privy | None = None

    @property
    def told_to(self) -> list[str] | None:
        return self.privy.told if self.privy else None

    def stored(self) -> dict[str, Any]:
        stored = super().stored()
        if self.privy is None:
            del stored["privy"]
        return stored

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        """What it changes, asked before it is applied. An order touches what its events do."""
        return [EVERYTHING]

    def names(self) -> Iterable[Ref]:
        """The things that its report tells of."""
        return ()


@dataclass(frozen=True, slots=True)
class Cause:
    """The part of the club's rules that a step belongs to, in the club's words."""

    part: Literal["start", "phase", "action", "battle", "bye", "referee"]
    # The phase's name, or the action's label.
    name: str | None = None
    battle: int | None = None
    # The label of the table, and the row, that the step is in.
    table: str | None = None
    row: str | None = None

    def in_words(self) -> list[Wording]:
        origin = battle_name(self.battle) if self.battle else self.name or _PARTS[self.part]
        return [origin, *([labelled(self.table, self.row)] if self.table else [])]


class Outcome(Fact):
    """What a step did. It holds the dice that were rolled for it."""

    cause: Cause
    rolls: list[Roll] = []

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return ()

    def line(self, text: Wording, tone: Literal["plain", "quiet", "strong"] = "plain") -> Line:
        dice = [_("rolled {dice}", dice=[Dice(roll) for roll in self.rolls])] if self.rolls else []
        return Line(with_aside(text, [*self.cause.in_words(), *dice]), tone=tone)

    def note(self, campaign: Campaign, change: Change) -> None:
        """Keeps a change with the battle that caused it and, with secrets, for the round's private report."""
        if self.privy and change.how != "read" and change.thing.owner in ("force", "unit"):
            _note_lately(campaign, replace(change, privy=Privy(self.privy.told, [])))
        if self.cause.part == "battle" and self.cause.battle is not None:
            change.dice, change.row = [face for roll in self.rolls for face in roll.faces], self.cause.row
            change.privy = self.privy
            campaign.pending[self.cause.battle].changes.append(change)


def _note_lately(campaign: Campaign, change: Change) -> None:
    """Keeps a change for the private reports of this round.

    A value's changes in one round make one, which is told to those who were told them all.
    """
    campaign.lately.setdefault(campaign.round, {})
    campaign.lately = {round: each for round, each in campaign.lately.items() if round >= campaign.round - 1}
    changes, thing = campaign.lately[campaign.round], change.thing
    is_value = change.how in ("add", "set")
    key = repr((thing.id, thing.force, change.name, *(() if is_value else (change.how, change.value))))
    if is_value and (earlier := changes.get(key)):
        assert earlier.privy and change.privy
        change.was = earlier.was
        change.privy = Privy(among_both(earlier.privy.told, change.privy.told), [])
    changes[key] = change
