"""A campaign's position. Values are stored as plain JSON: see `Stored`."""

from __future__ import annotations

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar, Literal

import msgspec

from vexil.kernel import Desk, Model, Options, Scene, spelling
from vexil.tabletop.confirming import Claim
from vexil.tabletop.regions import Backdrop, Spot

from .setup.book import Book, book_of
from .setup.campaign_rules import CampaignRules, Phase
from .setup.secrecy import Secrecy, hides_anything, secrecy_of

# A value as the state and the events hold it: a number, a flag, a text, None, or a list of these. A thing is
# `{"force": name}`, `{"place": name}` or `{"unit": id, "name": name}`. An offer's names and an answer may
# also be `{"row": [catalogue, name]}`, `{"battle": [number, force]}` or `{"number": "1/3"}`.
Stored = Any

BattleStatus = Literal["challenged", "open", "reported", "fought", "dropped"]
# What the calendar does next: run a phase's `first` steps, take its `orders`, go on from a phase that is
# `closed` (or from the start), or wait for the last battles while it is `ending`.
Stage = Literal["first", "orders", "closed", "ending", "ended"]

# Where seats are keys, the one for everybody who has no force. No seat's name is empty.
SPECTATOR = ""

_BATTLES_A_PAGE = 25
_LONGEST_HISTORY = 30


@dataclass(frozen=True, slots=True)
class Ref:
    """A force, unit or place as an event names it, or the campaign. Only a unit's id is not its name."""

    owner: str
    id: str = ""
    name: str = ""
    # A unit's force at the time.
    force: str | None = None


@dataclass(frozen=True, slots=True)
class Privy:
    """K18: the players who may know of an event, in a campaign with secrets. None is everybody."""

    told: list[str] | None
    # Those who are also told what led to it, and its dice.
    explained: list[str] | None
    # For a report, by id, those who see each unit in it that not everybody does.
    units: dict[str, list[str]] = field(default_factory=dict)
    # For an offer, the kept names that its player may not know.
    names: list[str] = field(default_factory=list)
    # For a report, by question, those who are told its answers, if not everybody is.
    answers: dict[str, list[str]] = field(default_factory=dict)


def is_among(seat: str | None, seats: Collection[str] | None) -> bool:
    return seats is None or seat in seats


def among_both(one: list[str] | None, other: list[str] | None) -> list[str] | None:
    return other if one is None else [seat for seat in one if is_among(seat, other)]


@dataclass(frozen=True, slots=True)
class Contact:
    """K17: a unit that a seat sees, or has seen, with the id and the name by which the seat knows it."""

    id: str
    name: str
    force: str
    kind: str | None
    # Its `full_name` when it was last seen.
    true_name: str
    in_sight: bool = True
    # Where and when it was lost from sight. It has no place if it was out of play by then.
    place: str | None = None
    round: int | None = None


@dataclass(slots=True)
class Lookout:
    """K17: the places that a seat sees, and its contacts by their units' true ids."""

    places: list[str] = field(default_factory=list)
    contacts: dict[str, Contact] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Sighting:
    unit: Ref
    kind: str | None
    place: str
    round: int


@dataclass(frozen=True, slots=True)
class Fog:
    """Marks a campaign as being one seat's own view of it. A spectator's `seat` is None."""

    seat: str | None
    last_seen: list[Sighting]


@dataclass(slots=True)
class Tally:
    """What a force, or the referee, has used up."""

    # By action, in this round.
    taken: dict[str, int] = field(default_factory=dict)
    # The answers to `once` questions in this phase.
    named: list[str] = field(default_factory=list)
    # The acts of this phase, and how many more are sealed.
    acts: int = 0
    sealed: int = 0
    done: bool = False


@dataclass(slots=True)
class Offer:
    """A choice among actions, which a step has given a force and which waits for its answer."""

    actions: list[str]
    # The names that the offering step could use, for the action that is chosen.
    names: dict[str, Stored]
    # The battle whose steps made it.
    battle: int | None = None
    # The referee answers it, and not the force's player.
    for_referee: bool = False
    privy: Privy | None = None


@dataclass(slots=True)
class Force:
    """A competitor in the campaign, such as a gang, an army or a realm, led by one player."""

    OWNER: ClassVar[str] = "force"

    name: str
    player: str
    team: str
    values: dict[str, Stored]
    active: bool = True
    # Ids in their order of entry, lost units included.
    units: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    # The numbers of the battles that it has fought, oldest first, and of those that wait.
    battles: list[int] = field(default_factory=list)
    pending: list[int] = field(default_factory=list)
    # Its battles opened in this round, less those dropped.
    opened: int = 0
    byes: int = 0
    # The rules' `opening` made it for the computer, so no phase waits for it.
    by_computer: bool = False
    # It stands for outsiders: it can be fought, but is not among `forces`, and gains nothing by a battle.
    guest: bool = False
    offers: list[Offer] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    # The changes to its numbers, as `events.statement` keeps them: the packed pages, and the open one.
    statement: list[str] = field(default_factory=list)
    statement_page: str = ""
    # The referee's reasons for those changes. They are not packed, so that a struck one can be found in them.
    reasons: list[str] = field(default_factory=list)
    # The oldest first. No other force may take one.
    former_names: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.name

    @property
    def first_name(self) -> str:
        """The name that it entered under, which stands for it wherever a new name could not follow."""
        return self.former_names[0] if self.former_names else self.name


@dataclass(slots=True)
class Unit:
    OWNER: ClassVar[str] = "unit"

    # It stays the same if the unit changes its force or its name.
    id: str
    name: str
    force: str
    kind: str | None
    place: str | None
    values: dict[str, Stored]
    # Its order of entry.
    serial: int
    active: bool = True
    # What befell it lately, each as its round, a label and a text: a table's row, a change to a list, or a
    # report's question that named it. With no label, the text is `created`, `removed` or `restored`.
    # Last come the players who were told of it, if not everybody was.
    history: list[tuple[int, str, str, list[str] | None]] = field(default_factory=list)
    # Under `sight`, its name less the number that made it free.
    stem: str | None = None
    # K20: the pending battle to which it was brought.
    battle: int | None = None

    @property
    def key(self) -> str:
        return self.id

    def remember(self, round: int, label: str, text: str, told: list[str] | None) -> None:
        self.history.append((round, label, text, told))
        del self.history[:-_LONGEST_HISTORY]


@dataclass(slots=True)
class Place:
    OWNER: ClassVar[str] = "place"

    name: str
    kind: str | None
    owner: str | None
    values: dict[str, Stored]
    borders: list[str] = field(default_factory=list)
    shape: list[Spot] | None = None
    label: Spot | None = None
    serial: int = 0
    # The ids of the active units here, in their order of entry.
    units: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.name


@dataclass(slots=True)
class Side:
    """One force's part of a report. An answer for each unit is a list of pairs of a unit and its answer."""

    team: str
    result: str | None
    answers: dict[str, Stored] = field(default_factory=dict)
    per_unit: dict[str, list[tuple[Stored, Stored]]] = field(default_factory=dict)
    # Its answers to `once` questions.
    named: list[str] = field(default_factory=list)


class BattleReport(Claim):
    sides: dict[str, Side]


@dataclass(slots=True)
class Change:
    """One thing that a battle's steps did. `name` and `label` are those of the value, if one changed.

    For a table that was `read`, `label` is the table's, `was` where it was read and `value` the row's text.
    """

    how: Literal["add", "set", "listed", "unlisted", "created", "removed", "restored", "read"]
    thing: Ref
    name: str = ""
    label: str = ""
    was: Stored = None
    value: Stored = None
    # The faces rolled for it, and the table row whose steps made it.
    dice: list[int] = field(default_factory=list)
    row: str | None = None
    privy: Privy | None = None


class Account(Model):
    """A player's written story of a battle, with photos."""

    text: str | None
    photos: list[str]


@dataclass(slots=True)
class Battle:
    number: int
    # The round in which it was opened.
    round: int
    # The first one attacks.
    forces: list[str]
    place: str | None
    status: BattleStatus
    # By force, once it is fought.
    sides: dict[str, Side] = field(default_factory=dict)
    fought_in: int | None = None
    changes: list[Change] = field(default_factory=list)
    # The labels of the report's questions, as the rules had them then.
    labels: dict[str, str] = field(default_factory=dict)
    # K20, where the rules bring units to battles: by force, their ids and the name of its side.
    fielded: dict[str, list[str]] | None = None
    camps: dict[str, str] = field(default_factory=dict)
    # The units that came as reinforcements, and the forces that came only so.
    joined: list[str] = field(default_factory=list)
    guests: list[str] = field(default_factory=list)
    # The rule set whose game fights it, and the receipt that this game's report quoted.
    played_as: str | None = None
    receipt: str = ""
    # Who is told its latest report.
    privy: Privy | None = None
    # By force, the name under which it fought, if it has been renamed since.
    names_then: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Task:
    """Something that the referee must do by hand, and then tick off."""

    # The club's words, or None for the task that a stopped order or a rewound game leaves.
    text: str | None
    # The calendar does not move until it is closed.
    holds: bool = False
    # The battle whose game was rewound.
    battle: int | None = None
    privy: Privy | None = None
    # In what a seat knows: it holds the calendar up, and its words are hidden.
    unseen: bool = False
    # The battle in whose game a unit was fighting when steps changed it.
    disturbed: int | None = None


@dataclass(slots=True)
class RoundStandings:
    round: int
    # By force, its rank and its first value of the standings.
    forces: dict[str, tuple[int, float]]


@dataclass(frozen=True, slots=True)
class Amendment:
    """What players are told of a change of the rules."""

    round: int
    # The rules as they were played and as they now are, each as its file's JSON.
    was: str
    now: str
    # Each label that changed, with its new wording.
    relabelled: list[tuple[str, str]]


@dataclass
class Campaign:
    OWNER: ClassVar[str] = "campaign"
    key: ClassVar[str] = "campaign"

    # The club's rules in their file form, as JSON. One text costs a snapshot next to nothing.
    rules_json: str = ""
    values: dict[str, Stored] = field(default_factory=dict)
    forces: dict[str, Force] = field(default_factory=dict)
    units: dict[str, Unit] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    picture: Backdrop | None = None

    round: int = 1
    stage: Stage = "closed"
    # The present phase, or the last one: its name, and its index in the rules.
    phase_name: str | None = None
    phase_index: int | None = None
    # The index from which the next phase of this round is looked for.
    next_phase: int = 0
    # The forces in their order, in a phase that is played in turn.
    turn_order: list[str] | None = None
    referee: Tally = field(default_factory=Tally)
    tasks: list[Task] = field(default_factory=list)

    battle_count: int = 0
    last_fought: int | None = None
    pending: dict[int, Battle] = field(default_factory=dict)
    reports: dict[int, BattleReport] = field(default_factory=dict)
    # K21: by battle, the receipt that its game's report quoted. It is blank once that game is rewound.
    receipts: dict[int, str] = field(default_factory=dict)
    # Battles that are fought or dropped, packed by pages: a snapshot is read at every request, and few
    # requests read an old battle.
    archive: dict[int, str] = field(default_factory=dict)

    # By battle and seat. They are not packed, so that a struck text or photo can be found in them.
    accounts: dict[int, dict[str, Account]] = field(default_factory=dict)

    # Round 0 stands for the start.
    history: list[RoundStandings] = field(default_factory=list)
    winners: list[str] = field(default_factory=list)
    # The latest few. The story has them all.
    amendments: list[Amendment] = field(default_factory=list)

    had_secrets: bool = False
    # By seat. There are none unless the rules have `sight`.
    lookouts: dict[str, Lookout] = field(default_factory=dict)
    # By seat, the latest of what was said to it in private, each with its round.
    messages: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    # With secrets, for private reports: what changed in this round and the last, each value once.
    lately: dict[int, dict[str, Change]] = field(default_factory=dict)
    # The rounds of `history` whose standings are hidden.
    secret_standings: list[int] = field(default_factory=list)
    # None if this is the whole truth.
    fog: Fog | None = None
    # Random players play this copy. No seat reads it, so nothing need be kept from one.
    simulated: bool = False

    @property
    def book(self) -> Book:
        return book_of(self.rules_json)

    @property
    def rules(self) -> CampaignRules:
        return self.book.rules

    @property
    def secrecy(self) -> Secrecy:
        return secrecy_of(self.book)

    @property
    def keeps_secrets(self) -> bool:
        if self.stage == "ended" or self.simulated:
            return False
        return self.had_secrets or hides_anything(self.rules_json)

    @property
    def name(self) -> str:
        return self.rules.name or ""

    @property
    def phase(self) -> Phase | None:
        return None if self.phase_index is None else self.rules.phases[self.phase_index]

    @property
    def open_phase(self) -> Phase | None:
        """The phase, while it takes orders."""
        return self.phase if self.stage == "orders" else None

    def force_once_called(self, name: str) -> Force | None:
        """The force of this name, present or earlier, in any spelling."""
        if force := self.forces.get(name):
            return force
        borne = {each: force for force in self.forces.values() for each in (*force.former_names, force.name)}
        return borne.get(spelling(name, borne) or "")

    def active_forces(self) -> list[Force]:
        return [force for force in self.forces.values() if force.active]

    def competitors(self) -> list[Force]:
        return [force for force in self.active_forces() if not force.guest]

    def not_done(self) -> list[Force]:
        """The forces that the open phase waits for, in their turn order if it has one."""
        names = self.forces if self.turn_order is None else self.turn_order
        forces = (self.forces[name] for name in names) if self.stage == "orders" else ()
        return [force for force in forces if force.active and not (force.tally.done or force.by_computer)]

    @property
    def turn(self) -> str | None:
        waiting = [] if self.turn_order is None else self.not_done()
        return waiting[0].name if waiting else None

    def thing(self, ref: Ref) -> Thing:
        thing: Thing = self if ref.owner == "campaign" else self.things(ref.owner)[ref.id]
        return thing

    def things(self, owner: str) -> dict[str, Any]:
        """The forces, units or places by id, active or not."""
        things: dict[str, Any] = {"campaign": self} if owner == "campaign" else getattr(self, f"{owner}s")
        return things

    def battle(self, number: int) -> Battle | None:
        """The battle of this number. One from the archive is shared, and must not be changed."""
        return self.pending.get(number) or self._page(number).get(number)

    def battles(self) -> Iterator[Battle]:
        return filter(None, map(self.battle, range(1, self.battle_count + 1)))

    def file_away(self, number: int) -> None:
        for ids in (self.pending[number].fielded or {}).values():
            for id in ids:
                self.units[id].battle = None
        page = self._page(number) | {number: self.pending.pop(number)}
        self.archive[number // _BATTLES_A_PAGE] = packed(page)

    def rewrite_battles(self, rewritten: Callable[[Battle], Battle]) -> None:
        """Replaces every battle, pending or archived, by the changed copy that `rewritten` gives."""
        self.pending = {number: rewritten(battle) for number, battle in self.pending.items()}
        for index in self.archive:
            page = self._page(index * _BATTLES_A_PAGE)
            self.archive[index] = packed({number: rewritten(battle) for number, battle in page.items()})

    def _page(self, number: int) -> dict[int, Battle]:
        page = self.archive.get(number // _BATTLES_A_PAGE)
        return unpacked(page) if page else {}


def packed(page: dict[int, Battle]) -> str:
    return b64encode(zlib.compress(msgspec.json.encode(page), 1)).decode()


@lru_cache(maxsize=256)
def unpacked(page: str) -> dict[int, Battle]:
    return msgspec.json.decode(zlib.decompress(b64decode(page)), type=dict[int, Battle])


Thing = Campaign | Force | Unit | Place
CampaignScene = Scene[Campaign, Options]
CampaignDesk = Desk[Campaign, Options]


def ref_to(thing: Thing) -> Ref:
    if isinstance(thing, Campaign):
        return Ref("campaign")
    return Ref(thing.OWNER, thing.key, thing.name, thing.force if isinstance(thing, Unit) else None)


def full_name(unit: Unit) -> str:
    """K1: the name that settles which unit is meant."""
    return f"{unit.force}/{unit.name}"
