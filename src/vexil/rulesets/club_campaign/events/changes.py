"""K5: what steps do to values, units and forces, and what they tell."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from vexil.kernel import Line, Phrase, Report, _

from ..state import Campaign, Change, Force, Place, Ref, Stored, Task, Unit
from ..wording import labelled, shown, task_text, thing_name, told_label
from .base import EVERYTHING, Fact, Outcome, Touch, refs_in, touch_of
from .statement import Movement, write_down

_MOST_MESSAGES = 30


def enter_unit(
    campaign: Campaign, ref: Ref, kind: str | None, place: str | None, values: dict[str, Stored]
) -> None:
    assert ref.force is not None
    unit = Unit(ref.id, ref.name, ref.force, kind, None, dict(values), len(campaign.units))
    campaign.units[unit.id] = unit
    campaign.forces[unit.force].units.append(unit.id)
    _station(campaign, unit, place, active=True)


def _station(campaign: Campaign, unit: Unit, place: str | None, *, active: bool) -> None:
    if unit.active and unit.place:
        campaign.places[unit.place].units.remove(unit.id)
    unit.place, unit.active = place, active
    if active and place:
        insort(campaign.places[place].units, unit.id, key=lambda id: campaign.units[id].serial)


def hand_over(campaign: Campaign, place: Place, owner: str | None) -> None:
    if place.owner:
        campaign.forces[place.owner].places.remove(place.name)
    place.owner = owner
    if owner:
        insort(campaign.forces[owner].places, place.name, key=lambda name: campaign.places[name].serial)


def change_text(change: Change) -> Phrase:
    """A change in words, for the story and for a battle's page."""
    thing = thing_name(change.thing)
    what = [thing, told_label(change.name, change.label)]
    match change.how:
        case "created":
            return _("Arrival: {thing}", thing=thing)
        case "restored":
            return _("Back in play: {thing}", thing=thing)
        case "removed":
            return _("Out of the campaign: {thing}", thing=thing)
        case "listed" | "unlisted":
            return labelled(what, f"{'+' if change.how == 'listed' else '−'} {change.value}")
    return labelled(what, _was_and_is(change))


def _was_and_is(change: Change) -> Phrase:
    return _("{was} → {value}", was=shown(change.was), value=shown(change.value))


def changes_by_thing(changes: Iterable[Change]) -> Iterator[Phrase]:
    """A line for all the values of one thing, after one for each change of another sort."""
    values: dict[Ref, list[Phrase]] = {}
    for each in changes:
        if each.how in ("add", "set"):
            values.setdefault(each.thing, []).append(
                labelled(told_label(each.name, each.label), _was_and_is(each))
            )
        else:
            yield change_text(each)
    yield from (_("{who} · {text}", who=thing_name(thing), text=texts) for thing, texts in values.items())


class _Changing(Outcome):
    thing: Ref

    def change(self) -> Change:
        raise NotImplementedError

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [touch_of(self.thing)]

    def names(self) -> Iterable[Ref]:
        change = self.change()
        return [self.thing, *refs_in([change.was, change.value])]

    def report(self) -> Report:
        yield self.line(change_text(self.change()))


class ValueChanged(_Changing):
    """One of the club's values, or a built-in one: an owner, a kind, a team, a unit's place or force."""

    event = "value_changed"
    name: str
    label: str
    was: Stored
    value: Stored
    how: Literal["add", "set"] = "set"
    # A unit's name in its new force, if its own is taken there.
    renamed: str | None = None
    # For one of a force's numbers, what its statement says of the change besides the cause.
    memo: list[str] | None = None
    # For such a number, why the referee changed it. It is stored only if there is one.
    reason: str | None = None

    def stored(self) -> dict[str, Any]:
        stored = super().stored()
        if self.reason is None:
            del stored["reason"]
        return stored

    def change(self) -> Change:
        return Change(self.how, self.thing, self.name, self.label, self.was, self.value)

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        moved = self.name not in campaign.thing(self.thing).values
        return [touch_of(self.thing), *(map(touch_of, refs_in([self.was, self.value])) if moved else ())]

    def apply(self, campaign: Campaign) -> None:
        self.note(campaign, self.change())
        match thing := campaign.thing(self.thing), self.name:
            case Unit() as unit, "place":
                _station(campaign, unit, self.value and self.value["place"], active=unit.active)
            case Unit() as unit, "force":
                campaign.forces[unit.force].units.remove(unit.id)
                if self.privy and self.renamed != unit.name:
                    unit.stem = unit.stem or unit.name
                unit.force, unit.name = self.value["force"], self.renamed or unit.name
                insort(campaign.forces[unit.force].units, unit.id, key=lambda id: campaign.units[id].serial)
            case Place() as place, "owner":
                hand_over(campaign, place, self.value and self.value["force"])
            case (Unit() | Place(), "kind") | (Force(), "team"):
                setattr(thing, self.name, self.value)
            case _:
                thing.values[self.name] = self.value
        if isinstance(thing, Force) and self.memo is not None:
            write_down(
                thing,
                Movement(self.name, campaign.round, self.was, self.value, self.cause, self.memo, self.privy),
                self.reason,
            )


class ListChanged(_Changing):
    event = "list_changed"
    name: str
    label: str
    text: str
    # Where it was taken from. None if it is appended.
    taken_at: int | None = None

    def change(self) -> Change:
        how: Literal["listed", "unlisted"] = "listed" if self.taken_at is None else "unlisted"
        return Change(how, self.thing, self.name, self.label, value=self.text)

    def apply(self, campaign: Campaign) -> None:
        self.note(campaign, self.change())
        values = campaign.thing(self.thing).values
        # A new list, since the old one may be held by a formula's name, or shared with an event.
        texts, at = values[self.name], self.taken_at
        values[self.name] = [*texts, self.text] if at is None else texts[:at] + texts[at + 1 :]
        if self.thing.owner == "unit":
            text = self.text if at is None else f"{self.text} (−)"
            campaign.units[self.thing.id].remember(campaign.round, self.label, text, self.told_to)


class UnitCreated(_Changing):
    event = "unit_created"
    kind: str | None
    place: str | None
    values: dict[str, Stored]
    # As `Unit.stem`.
    stem: str | None = None

    def stored(self) -> dict[str, Any]:
        return {key: value for key, value in super().stored().items() if key != "stem" or value}

    def change(self) -> Change:
        return Change("created", self.thing)

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [touch_of(self.thing), *([("place", self.place)] if self.place else [])]

    def apply(self, campaign: Campaign) -> None:
        self.note(campaign, self.change())
        enter_unit(campaign, self.thing, self.kind, self.place, self.values)
        unit = campaign.units[self.thing.id]
        unit.stem = self.stem
        unit.remember(campaign.round, "", "created", self.told_to)


class PresenceChanged(_Changing):
    """A unit is lost or a force is out, or either is back. What a force leaves behind has its own events."""

    event = "presence_changed"
    active: bool

    def change(self) -> Change:
        return Change("restored" if self.active else "removed", self.thing)

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        if self.thing.owner == "force":
            return [EVERYTHING]
        place = campaign.units[self.thing.id].place
        return [touch_of(self.thing), *([("place", place)] if place else [])]

    def apply(self, campaign: Campaign) -> None:
        self.note(campaign, self.change())
        if self.thing.owner == "force":
            campaign.forces[self.thing.id].active = self.active
        else:
            unit = campaign.units[self.thing.id]
            _station(campaign, unit, unit.place, active=self.active)
            unit.remember(campaign.round, "", self.change().how, self.told_to)


class UnitRenamed(Fact):
    event = "unit_renamed"
    unit: Ref
    name: str

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [touch_of(self.unit)]

    def names(self) -> Iterable[Ref]:
        return [self.unit]

    def apply(self, campaign: Campaign) -> None:
        unit = campaign.units[self.unit.id]
        unit.name, unit.stem = self.name, None

    def report(self) -> Report:
        change = _("{was} → {value}", was=thing_name(self.unit), value=self.name)
        yield Line(labelled(_("New name"), change), tone="quiet")


class _About(Outcome):
    # The things that it is for.
    about: list[Ref] = []

    def names(self) -> Iterable[Ref]:
        return self.about

    def headed(self, text: Phrase) -> Phrase:
        return _("{who} · {text}", who=list(map(thing_name, self.about)), text=text) if self.about else text


class Rolled(_About):
    """Dice that decided a test or a name, or that changed nothing."""

    event = "rolled"
    # The step's note, or else a caption made from its formula. It may be empty.
    purpose: str
    result: Stored = None

    def report(self) -> Report:
        text = labelled(self.purpose or _("the draw"), shown(self.result))
        yield self.line(self.headed(text), "quiet")


class TableRead(_About):
    event = "table_read"
    table: str
    label: str
    at: Stored
    # The row's key, or None for a word that the table does not list.
    row: str | None
    text: str | None

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [touch_of(ref) for ref in self.about if ref.owner == "unit"]

    def apply(self, campaign: Campaign) -> None:
        for ref in self.about:
            if ref.owner == "unit" and self.text:
                campaign.units[ref.id].remember(campaign.round, self.label, self.text, self.told_to)
        thing = self.about[0] if self.about else Ref("campaign")
        self.note(campaign, Change("read", thing, label=self.label, was=self.at, value=self.text or self.row))

    def report(self) -> Report:
        read = _("{was} → {value}", was=shown(self.at), value=self.text or self.row)
        yield self.line(self.headed(labelled(self.label, read)))


class Said(_About):
    event = "said"
    text: str
    # The forces that it is meant for. None is everybody.
    to: list[str] | None = None

    def apply(self, campaign: Campaign) -> None:
        for seat in (self.told_to or ()) if self.to else ():
            earlier = campaign.messages.get(seat, [])
            campaign.messages[seat] = [*earlier, (campaign.round, self.text)][-_MOST_MESSAGES:]

    def report(self) -> Report:
        text = _("In private, to {forces}: {text}", forces=self.to, text=self.text) if self.to else self.text
        # The words of an act that their reader was not told of stand alone.
        yield Line(text) if self.cause.part == "action" and not self.cause.name else self.line(text)


class TaskSet(_About):
    event = "task_set"
    text: str | None
    holds: bool = False
    battle: int | None = None
    disturbed: int | None = None

    def _task(self) -> Task:
        return Task(self.text, self.holds, self.battle, self.privy, disturbed=self.disturbed)

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("tasks",)]

    def apply(self, campaign: Campaign) -> None:
        campaign.tasks.append(self._task())

    def report(self) -> Report:
        yield self.line(_("For the referee: {task}", task=task_text(self._task())), "strong")


class TaskClosed(Fact):
    event = "task_closed"
    index: int
    text: str | None
    battle: int | None = None
    disturbed: int | None = None

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("tasks",)]

    def apply(self, campaign: Campaign) -> None:
        del campaign.tasks[self.index]

    def report(self) -> Report:
        task = Task(self.text, battle=self.battle, disturbed=self.disturbed)
        yield Line(_("Task done: {task}", task=task_text(task)), tone="quiet")
