"""The battle in a few sentences, to read aloud or post."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Heading, Line, Model, Phrase, Report, _, ngettext

from ..state import Condition, Ending, When
from ..wording import men


class Toll(Model):
    """What an army brought to the battle, and how many of its men fell or fled."""

    army: str
    units: int
    men: int
    fallen: int
    fled: int


class Fall(Model):
    """A unit that fled or was destroyed, and when."""

    unit: str
    state: Condition
    when: When


class Exploit(Model):
    character: str
    unit: str
    # None for a character who did nothing that a chronicler would note.
    feat: str | None
    enemy: str | None = None
    when: When | None = None


class Chronicled(Event):
    event = "chronicled"
    day: int
    hours: int
    # None at nightfall.
    ending: Ending | None
    winner: str | None
    tolls: tuple[Toll, Toll]
    first_fall: Fall | None
    worst_hour: tuple[When, int] | None
    deadliest: tuple[str, int] | None
    rallies: int
    exploits: list[Exploit]

    def report(self) -> Report:
        yield Heading(_("Chronicle"))
        yield from map(Line, self.paragraphs())

    def paragraphs(self) -> Iterator[Phrase]:
        one, other = self.tolls
        opening = _(
            "{army} took the field with {force}, and {other} with {other_force}.",
            army=one.army,
            force=_force(one),
            other=other.army,
            other_force=_force(other),
        )
        yield _joined([opening, *self._course()])
        if self.exploits:
            yield _joined([self._exploit(each) for each in self.exploits])
        yield _joined([self._close(), *map(_cost, self.tolls)])

    def _at(self, when: When) -> Phrase:
        if self.day == 1:
            return _("hour {hour}", hour=when[1])
        return _("hour {hour} of day {day}", hour=when[1], day=when[0])

    def _course(self) -> Iterator[Phrase]:
        if fall := self.first_fall:
            slots = {"unit": fall.unit, "hour": self._at(fall.when)}
            if fall.state == "destroyed":
                yield _("The first banner to go down was that of {unit}, cut to pieces in {hour}.", **slots)
            else:
                yield _("The first banner to leave the field was that of {unit}, in {hour}.", **slots)
        if self.worst_hour:
            when, lost = self.worst_hour
            yield _(
                "The worst came in {hour}, which cost the armies {men}.", hour=self._at(when), men=men(lost)
            )
        if self.deadliest:
            unit, slain = self.deadliest
            yield _("No unit struck harder than {unit}, with {men} brought down.", unit=unit, men=men(slain))
        if self.rallies:
            yield ngettext(
                "Once, a leader turned wavering men back to the fight.",
                "On {n} occasions, leaders turned wavering men back to the fight.",
                self.rallies,
            )

    def _exploit(self, exploit: Exploit) -> Phrase:
        slots = {"character": exploit.character, "unit": exploit.unit, "enemy": exploit.enemy}
        if exploit.feat is None or exploit.when is None:
            return _("{character} was there, with {unit}.", **slots)
        return Phrase(EXPLOITS[exploit.feat].message, {**slots, "hour": self._at(exploit.when)})

    def _close(self) -> Phrase:
        time = ngettext("{n} hour", "{n} hours", self.hours)
        if self.ending is None:
            return _("After {time} of battle night fell, with both armies still on the field.", time=time)
        if self.winner is None and self.hours == 0:
            return _("Before an hour was out, both armies broke, and the field belonged to no one.")
        if self.winner is None:
            return _("After {time} of battle both armies broke, and the field belonged to no one.", time=time)
        slots = {
            "winner": self.winner,
            "loser": next(toll.army for toll in self.tolls if toll.army != self.winner),
        }
        if self.ending == "broken" and self.hours:
            return _(
                "After {time} of battle nothing of {loser} still stood, and the field belonged to {winner}.",
                time=time,
                **slots,
            )
        if self.hours == 0:
            return _("Before an hour was out, {loser} yielded the field to {winner}.", **slots)
        return _("After {time} of battle, {loser} yielded the field to {winner}.", time=time, **slots)


# The most worth telling first.
EXPLOITS = {
    "enemy-chief": _("In {hour}, {character} cut a way to the chief of {enemy}, and prevailed."),
    "seize-banner": _("In {hour}, {character} seized the banner of {enemy}."),
    "duel": _("In {hour}, {character} met a champion's challenge, and won."),
    "challenge": _("In {hour}, {character} called out a champion, and won."),
    "encircle": _("In {hour}, {character} closed a ring around {enemy}."),
    "bold-attack": _("In {hour}, {character} led a bold attack on {enemy}."),
    "captured-commander": _("In {hour}, {character} freed a captured commander."),
    "defend": _("In {hour}, {character} held the line of {unit} together."),
    "cut-off": _("In {hour}, {character} brought {unit} back from behind the enemy's lines."),
    "rescue": _("In {hour}, {character} saved a companion."),
    "surrounded": _("In {hour}, {character} fought free of a ring of foes."),
    "flee": _("In {hour}, {character} slipped away, and was not seen on the field again."),
}


def _force(toll: Toll) -> Phrase:
    return ngettext("{men} in {n} unit", "{men} in {n} units", toll.units, men=men(toll.men))


def _cost(toll: Toll) -> Phrase:
    if toll.fled:
        return _(
            "Of {army}, {fallen} fell and {fled} fled.",
            army=toll.army,
            fallen=men(toll.fallen),
            fled=toll.fled,
        )
    return _("Of {army}, {fallen} fell.", army=toll.army, fallen=men(toll.fallen))


def _joined(sentences: list[Phrase]) -> Phrase:
    """The sentences as one phrase.

    They are joined by halves, so that a hundred do not nest a hundred deep.
    """
    if len(sentences) == 1:
        return sentences[0]
    half = len(sentences) // 2
    return _("{first} {second}", first=_joined(sentences[:half]), second=_joined(sentences[half:]))
