"""What all of a campaign's pages read: its things in the club's words, and its standings."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from vexil.kernel import Prompt, Wording, _
from vexil.tabletop.drawing import Token
from vexil.tabletop.score_chart import Chart, score_chart

from .. import wording
from ..events.changes import changes_by_thing
from ..formulas.types import NUMBER
from ..formulas.values import Value
from ..rules.fog.tracing import world_of
from ..rules.results import briefings
from ..rules.standings import Placing, are_hidden, awards, standing_labels, standings, team_totals
from ..state import Battle, CampaignScene, Change, Force, Place, Sighting, Thing, Unit
from .debriefing import in_sight, news, own_forces
from .dice_ahead import may_roll
from .map_drawing import fogged_places, force_pins, sightings_by_place
from .view import shown_values, viewed

# More lines than this cannot be told apart on a chart, and more rows would push a phone's story away.
_LEADERS = 8


@dataclass(frozen=True)
class ShownValue:
    """One of the club's values, as a thing has it."""

    name: str
    label: str
    # For a phrase's slot.
    value: object
    is_number: bool
    # It is 0, no or nothing.
    blank: bool


class Showing:
    """The campaign as one page shows it. Templates know it as `show`."""

    def __init__(self, scene: CampaignScene) -> None:
        self._scene = scene
        self.campaign = scene.state
        self.rules = scene.state.rules
        self.world = world_of(scene.state)
        self.own = [force for force in scene.state.forces.values() if force.player == scene.seat]

    def word(self, thing: str) -> Wording:
        return wording.word(self.rules, thing)

    def round(self, number: int) -> Wording:
        return wording.round_title(self.rules.words.round, number)

    @cached_property
    def pins(self) -> dict[str, Token]:
        return force_pins(self.campaign)

    def values(self, thing: Thing) -> list[ShownValue]:
        book, shown = self.world.book, []
        # A page of 3,000 units does more work than one order may.
        self.world.renew()
        for name, value in shown_values(self.world, thing).items():
            rule = book.values[thing.OWNER][name]
            is_number = book.value_type(thing.OWNER, name) == NUMBER
            shown.append(
                ShownValue(name, wording.label_of(name, rule), self.plain(value), is_number, not value)
            )
        return shown

    @staticmethod
    def plain(value: Value) -> object:
        """A formula's value for a phrase's slot."""
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        return None if value == [] else viewed(value)

    def units(self, ids: list[str], *, active: bool = True) -> list[Unit]:
        return [unit for id in ids if (unit := self.campaign.units[id]).active == active]

    @property
    def has_fog(self) -> bool:
        """Whether some units may be out of the reader's sight."""
        return bool(self.campaign.fog and self.campaign.lookouts)

    @cached_property
    def _fogged(self) -> set[str]:
        return fogged_places(self.campaign)

    def is_fogged(self, place: Place) -> bool:
        return place.name in self._fogged

    def hides_from_reader(self, force: Force) -> bool:
        return self.campaign.fog is not None and force not in own_forces(self.campaign)

    @cached_property
    def last_seen_at(self) -> dict[str, list[Sighting]]:
        return sightings_by_place(self.campaign)

    @cached_property
    def in_sight(self) -> list[Unit]:
        return in_sight(self.campaign)

    @cached_property
    def own_units(self) -> list[Unit]:
        return [unit for force in own_forces(self.campaign) for unit in self.units(force.units)]

    @property
    def news(self) -> list[tuple[int, list[Wording]]]:
        """By round, the latest first, what has changed for the reader's side."""
        campaign = self.campaign
        rounds = (campaign.round, campaign.round - 1)
        return [
            (round, list(changes_by_thing(changes))) for round in rounds if (changes := news(campaign, round))
        ]

    @property
    def messages(self) -> list[tuple[int, str]]:
        """What was said to the reader in private, the latest first."""
        return self.campaign.messages.get(self._scene.seat or "", [])[::-1]

    def briefing(self, battle: Battle) -> tuple[list[str], dict[str, list[str]]]:
        return briefings(self.world, battle)

    def latest_battle(self, force: Force) -> Battle | None:
        return self.campaign.battle(force.battles[-1]) if force.battles else None

    @staticmethod
    def changes_for(battle: Battle, force: Force) -> list[Change]:
        """A battle's changes to this force and its units, and to what belongs to none of its forces."""
        others = set(battle.forces) - {force.name}
        return [
            change
            for change in battle.changes
            if (change.thing.id if change.thing.owner == "force" else change.thing.force) not in others
        ]

    def units_in(self, battle: Battle, force: Force) -> list[Unit]:
        """The force's units in a battle: those that it brought, or else those at its place or in none."""
        if battle.fielded is not None:
            return self.units(battle.fielded.get(force.name, []))
        return [
            unit for unit in self.units(force.units) if not battle.place or unit.place in (None, battle.place)
        ]

    @cached_property
    def battles_at(self) -> dict[str | None, list[Battle]]:
        found: dict[str | None, list[Battle]] = {}
        for battle in self.campaign.pending.values():
            found.setdefault(battle.place, []).append(battle)
        return found

    def is_in(self, battle: Battle) -> bool:
        return any(force.name in battle.forces for force in self.own)

    def calls_on_reader(self, battle: Battle) -> bool:
        """Whether the reader plays in the battle, or must settle its report."""
        claim = self.campaign.reports.get(battle.number)
        return self.is_in(battle) or bool(claim and claim.awaits(self._scene.seat))

    def pending_against(self, opponent: Force) -> list[Battle]:
        return [battle for number in opponent.pending if self.is_in(battle := self.campaign.pending[number])]

    def takes_role_play(self, prompt: Prompt) -> bool:
        """Whether an action's form has a role-play text.

        The referee's is public, so a covert one has none.
        """
        action = prompt.fixed["action"]
        return not (self.rules.actions[action].by == "referee" and self.campaign.secrecy.is_covert(action))

    def rolls_for(self, prompt: Prompt) -> bool:
        return may_roll(self.campaign, prompt)

    @cached_property
    def standings(self) -> list[Placing]:
        self.world.renew()
        return standings(self.world)

    @cached_property
    def columns(self) -> list[Wording]:
        return [] if self.hides_standings else standing_labels(self.rules)

    @property
    def hides_standings(self) -> bool:
        return are_hidden(self.campaign)

    def rank(self, force: Force) -> int | None:
        return next((each.rank for each in self.standings if each.force is force and self.columns), None)

    def leaders(self, placings: list[Placing], most: int = _LEADERS) -> list[Placing]:
        """The first few placings, and the reader's own wherever they are."""
        own = {force.name for force in self.own}
        return [each for place, each in enumerate(placings) if place < most or each.force.name in own]

    @property
    def teams(self) -> list[tuple[str, Value]]:
        return team_totals(self.standings) if self.columns else []

    @property
    def awards(self) -> dict[str, list[Placing]]:
        self.world.renew()
        return awards(self.world)

    @property
    def chart(self) -> Chart | None:
        """The first value of the standings at the end of each round, and as it stands."""
        campaign = self.campaign
        if not self.columns or not self.standings:
            return None
        past = {each.round: each.forces for each in campaign.history}
        # A calendar that never waits passes many more rounds than it notes.
        rounds = sorted({0, *past, campaign.round})
        scores = {
            each.force.name: [
                *(past.get(round, {}).get(each.force.name, (None, None))[1] for round in rounds[:-1]),
                float(each.scores[0]),
            ]
            for each in self.leaders(self.standings)
        }
        return score_chart(rounds, scores)
