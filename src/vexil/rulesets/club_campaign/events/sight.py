"""K17: what comes into sight, and what is lost from it."""

from __future__ import annotations

from collections.abc import Iterable

from vexil.kernel import Grid, Heading, Line, Phrase, Report, _

from ..state import Campaign, Change, Contact, Lookout, Ref, Sighting, Stored
from ..wording import labelled, round_title, shown, thing_name, told_label
from .base import Fact, Touch
from .changes import changes_by_thing


class _TouchesNothing(Fact):
    """An event that touches nothing, and so makes no order stale."""

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return ()


class SecretsBegun(_TouchesNothing):
    """The campaign has its first secret. What is hidden stays so until the end, even if the rules change."""

    event = "secrets_begun"

    def apply(self, campaign: Campaign) -> None:
        campaign.had_secrets = True


class SightChanged(_TouchesNothing):
    """What one seat sees has changed. The seat is told it as `Sighted`."""

    event = "sight_changed"
    seat: str
    gained: list[str] = []
    lost: list[str] = []
    # By a unit's id, the contacts that are new or have changed.
    contacts: dict[str, Contact] = {}
    # The ids of those that have just come into sight.
    sighted: list[str] = []

    def apply(self, campaign: Campaign) -> None:
        lookout = campaign.lookouts.setdefault(self.seat, Lookout())
        lookout.places = sorted({*lookout.places, *self.gained}.difference(self.lost))
        lookout.contacts |= self.contacts


class SightLifted(_TouchesNothing):
    """An amendment has taken `sight` out of the rules."""

    event = "sight_lifted"

    def apply(self, campaign: Campaign) -> None:
        campaign.lookouts = {}


class Sighted(_TouchesNothing):
    event = "sighted"
    unit: Ref
    place: str
    in_sight: bool

    def report(self) -> Report:
        unit, place = thing_name(self.unit), self.place
        if self.in_sight:
            yield Line(_("In sight: {unit}. Position: {place}.", unit=unit, place=place), tone="strong")
        else:
            yield Line(_("Lost from sight: {unit}. Last position: {place}.", unit=unit, place=place))


class Debriefed(_TouchesNothing):
    """One player's private report of a round."""

    event = "debriefed"
    round: int
    # The club's word for a round.
    word: str | None
    # What the round changed for the team.
    changes: list[Change] = []
    # The team's forces and units, then the others' in sight. Each value has its name and its label.
    own: list[tuple[Ref, list[tuple[str, str, Stored]]]]
    in_sight: list[tuple[Ref, list[tuple[str, str, Stored]]]] = []
    # None if the rules hide no unit.
    last_seen: list[Sighting] | None = None

    @property
    def title(self) -> Phrase:
        return labelled(_("Your private report"), round_title(self.word, self.round))

    def report(self) -> Report:
        yield Heading(self.title, minor=True)
        # The news comes first, since a phone shows only the start of a notice.
        yield from self._enemy()
        if self.changes:
            yield Line(_("What changed"), tone="strong")
            yield from (Line(text, indent=1) for text in changes_by_thing(self.changes))
        yield Line(_("Your side"), tone="strong")
        yield from _value_lines(self.own)

    def _enemy(self) -> Report:
        if self.last_seen is None:
            return
        yield Line(_("In sight:") if self.in_sight else _("No other side is in sight."), tone="strong")
        yield from _value_lines(self.in_sight)
        if self.last_seen:
            rows = [
                [thing_name(each.unit), each.place, round_title(self.word, each.round)]
                for each in self.last_seen
            ]
            yield Grid([_("Last sightings"), _("Position"), _("When")], rows)


def _value_lines(things: list[tuple[Ref, list[tuple[str, str, Stored]]]]) -> Report:
    for ref, values in things:
        facts = [labelled(told_label(name, label), shown(value)) for name, label, value in values]
        name = thing_name(ref)
        yield Line(_("{who} · {text}", who=name, text=facts) if facts else name, indent=1)
