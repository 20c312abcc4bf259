"""What a rule set gives the kernel. docs/writing-a-rule-set.md is the guide."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from pydantic import BaseModel

from ..inputs.importing import Importer
from ..inputs.model import Model, Setup
from ..inputs.options import Mark, Options
from ..inputs.prompts import Ask, Prompt
from ..inputs.refusal import Refusal
from ..recording.event import Event
from ..recording.report import Report
from ..text.phrases import Phrase, Wording
from .linking import AsBattle, AsCampaign
from .secrets import Secrets

if TYPE_CHECKING:
    from .desk import Desk
    from .scene import Scene


class Order(Model):
    """Something that a seat asks to do. Its fields are what the seat chooses, and `do` is its name."""

    do: ClassVar[str]
    # The rule under which a field's bad value is refused.
    rule: ClassVar[str]
    summary: ClassVar[Phrase]
    # May roll dice, so pages offer to roll them by hand.
    rolls: ClassVar[bool] = False
    # Still taken once the game is over.
    after_end: ClassVar[bool] = False

    def check_legal(self, scene: Scene[Any, Any], /) -> None:
        """Raises a `Refusal` if the scene's seat may not give this order. It changes nothing.

        The kernel runs it before `decide`, and on every prompt's fixed fields, as far as they go: so it
        should look first at whose order this is, and last at what the seat chooses.
        """

    def decide(self, desk: Desk[Any, Any], /) -> Iterable[Event]:
        """Yields what happens. Each event is applied to `desk.state` as it is yielded."""
        raise NotImplementedError


@dataclass(frozen=True)
class Rule:
    """A rule in our own words, with what we ruled or added where its source is unclear or silent."""

    id: str
    title: Phrase
    text: Phrase
    notes: Sequence[tuple[Mark, Phrase]] = ()


@dataclass(slots=True)
class Status:
    """Where a game stands, in one line for its page, and whether it is over."""

    headline: Wording
    over: bool = False
    # The name of the deadline that the awaited orders run against.
    deadline: str | None = None


@dataclass(frozen=True)
class Due:
    """The next order that the clock should give, and the first moment at which the rules take it."""

    at: datetime
    do: str
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Correction:
    """A value that the referee may correct, by its dotted path in the view."""

    path: str
    label: Wording
    value: Any
    # The type of a right value, as a model's field would declare it.
    kind: Any
    # Takes the right value and the desk.
    events: Callable[[Any, Desk[Any, Any]], Iterable[Event]]


@dataclass(frozen=True)
class Payout:
    """What a game awards to a seat's player, in a currency that they keep between games."""

    seat: str
    # A key of the rule set's `purses`.
    purse: str
    amount: int


@dataclass(frozen=True)
class Keepsake:
    """Something that players keep between games. Forms offer it wherever they ask for its model."""

    kind: str
    name: Phrase
    shelf: Phrase
    model: type[BaseModel]
    # The setup's list to which an invited player may bring one, and the field there that names them.
    brought_to: tuple[str, str] | None = None
    # The presets whose rows of that list are offered to everybody, ready-made.
    ready_from: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class SignUp:
    """What a player enters by a game's sign-up link, an army say, and how it joins once it is approved.

    An `entry` is the form's answers, as JSON that `model` accepts. `seat` is the name of its player's seat.
    """

    # It has a `name`, and no field for its player.
    model: type[BaseModel]
    # The setup's list that sign-ups fill. A draft may leave it empty.
    fills: str
    # Takes a draft's setup, an entry and its seat, and gives the setup with the entry in it.
    into_setup: Callable[[Mapping[str, Any], dict[str, Any], str], dict[str, Any]]
    # Takes the referee's scene, an entry and its seat, and gives the name and fields of each of the
    # referee's orders that bring it into a game under way.
    orders: Callable[[Scene[Any, Any], dict[str, Any], str], Iterable[tuple[str, Mapping[str, Any]]]]
    # A field of the form, with the choices that this game allows. It also takes the game's state or, until
    # the game opens, its setup as a mapping.
    offering: Callable[[Ask, Any], Ask] = lambda ask, _game: ask
    # Takes a spectator's scene of a game under way, and says why it takes no sign-ups. None if it does.
    why_closed: Callable[[Scene[Any, Any]], Phrase | None] = lambda _scene: None


@dataclass(frozen=True)
class Sheet:
    """A page or download beside the board, drawn by the template of the same name."""

    name: str
    title: Phrase
    # Takes the scene and the thing that the sheet is about; refuses under `unknown` if there is none.
    context: Callable[[Scene[Any, Any], str], Mapping[str, Any]]
    # Listed in the game's menu, as a sheet about nothing in particular can be.
    listed: bool = True
    # It is there for one order, after which the board is shown.
    leads_back: bool = False
    # Takes the same as `context`. With this, the sheet's address downloads its tables by `download=xlsx`.
    tables: Callable[[Scene[Any, Any], str], Report] | None = None


@dataclass(frozen=True)
class Bulletin:
    """A post about the position as it stands: `standings`, `briefing`, or `briefing-3` among several."""

    name: str
    title: Wording
    # Read once at most, so a generator costs nothing when only the titles are listed.
    blocks: Report


@dataclass(frozen=True)
class PendingBattle:
    """A battle that is still to be fought at a table, for which its players can agree on a date."""

    # It stays the same while the battle is pending, and no other battle of the game has it.
    key: str
    title: Wording
    # Their seats. None is a side that the referee plays.
    players: Sequence[str | None]


@dataclass
class RulesReading:
    """A club's own rules, read back for players. With `mistakes`, there is nothing else to read."""

    name: Wording
    # One sentence, for a list.
    summary: str = ""
    report: Callable[[], Report] = tuple
    # The place of each is in the rules.
    mistakes: Sequence[Refusal] = ()
    warnings: Sequence[Refusal] = ()
    # Their file's contents. A game's are as it plays them, and empty for a seat that it has secrets from.
    file: Callable[[], Mapping[str, Any]] = dict
    # A game's map, as a map's file has it, less its name and all that play changes. Empty if `file` is.
    map: Callable[[], Mapping[str, Any]] = dict
    # What a game's latest amendments changed.
    changes: Callable[[], Report] = tuple


class RulesTrial(Protocol):
    """A page that tries a part of the rules. Its `template` gets it as `page`, and its outcome as `trial`."""

    template: str
    # Gives the outcome. It may take long, and can be sent to another process.
    work: Callable[[RuleSet], Any]


class RulesEditor(Protocol):
    """The editor of a club's rules, for one request. Its `template` draws it, and gets it as `editor`."""

    template: str
    # All that is kept between requests, as JSON. Under `rules` it has the rules file, sound or not.
    document: dict[str, Any]
    # The query of the page's address, which says what is shown.
    address: dict[str, str]

    def take(self, answers: Mapping[str, Sequence[str]]) -> None:
        """Changes the document and the address by what the page's form sent."""

    def trial(self, query: Mapping[str, Sequence[str]]) -> RulesTrial | None:
        """The page to show in the editor's place, if the address asks for one."""


@dataclass(frozen=True, kw_only=True)
class OwnRules:
    """For a rule set whose games each carry rules that a club wrote: their Rules tab and commands."""

    # The setup's field that holds them.
    field: str
    of_game: Callable[[Scene[Any, Any]], RulesReading]
    # Takes a setup that may be half filled in. None if it has no sound rules yet.
    of_draft: Callable[[Mapping[str, Any]], RulesReading | None]
    # Takes whatever a file holds.
    of_file: Callable[[Any], RulesReading]
    # Takes a function that words a phrase for the reader, and gives ready-made rules files by id.
    templates: Callable[[Callable[[Phrase], str]], Mapping[str, Mapping[str, Any]]]
    # The messages that `templates` asks for, which the rule set's catalogues hold.
    messages: Callable[[], Iterable[str]]
    # Takes a document, an address and a function that words anything for the reader. A new document holds
    # only `rules`, which is a file's contents or else None.
    editor: Callable[[dict[str, Any], dict[str, str], Callable[[object], str]], RulesEditor] | None = None
    # Takes a setup that may be half filled in and a sound document, and gives the setup on those rules.
    with_rules: Callable[[Mapping[str, Any], Mapping[str, Any]], dict[str, Any]] | None = None
    # Takes a document and perhaps a map. It gives the fields of the referee's order that amends a game so.
    amendment: Callable[[Mapping[str, Any], Mapping[str, Any] | None], dict[str, Any]] | None = None
    # That order. Players get a notice of each.
    amending_order: str = "amend"


def _nothing(*_arguments: object) -> Any:
    return ()


@dataclass(frozen=True, kw_only=True)
class MapKind:
    """The maps that a rule set plays on, for the map editor. Its functions get a map as its file has it."""

    # A map's file: it has a `name`, a `picture` and a list of regions, as in `vexil.tabletop.regions`.
    model: type[BaseModel]
    # The name of that list, and the field by which borders name a region.
    regions: str
    key: str
    # Gives a new region's name from its number.
    new_name: Callable[[int], Phrase]
    # Takes a map and the setup so far, and gives the setup fields that put a game on it.
    opening: Callable[[dict[str, Any], Mapping[str, Any]], dict[str, Any]]
    # Where the picture then is in the setup.
    picture_at: tuple[str, ...]
    # Whether a region that no border leads to keeps a game from opening.
    connected: bool = True
    # Maps to start from, by name.
    shipped: Mapping[str, Callable[[], BaseModel]] = field(default_factory=dict)
    # Takes the map as a `model`, and refuses what is wrong with it besides its regions and borders.
    check: Callable[[Any], object] = _nothing
    # A field of the map or of a region, with the choices that this map allows.
    offering: Callable[[Ask, Mapping[str, Any]], Ask] = lambda ask, _map: ask
    # Changes the map in place once a form is saved: to define what a field has just named, say.
    complete: Callable[[dict[str, Any]], None] = _nothing
    # Changes what names a region, besides borders, to its new key. With None, the region is gone.
    rename: Callable[[dict[str, Any], str, str | None], None] = _nothing
    # Takes the map before a change, the map after it, and a function that words a phrase for its maker. It
    # changes the latter so that what names a renamed or removed thing follows, and says what is lost by that.
    follow: Callable[[Mapping[str, Any], dict[str, Any], Callable[[Phrase], str]], Iterable[Phrase]] = (
        lambda _before, _after, _say: ()
    )
    # Fields in which regions share a name, such as an owner's, each with the title of a form that renames it.
    shared_names: Mapping[str, Phrase] = field(default_factory=dict)
    # The fields of a region that can be painted on, each with its title and its usual names. One
    # takes a `Terrain`, or is among `shared_names`. By default it is `terrain`.
    painted: Mapping[str, tuple[Phrase, Sequence[Phrase]]] | None = None
    most_regions: int = 500


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet:
    """One game's rules: its models, and the functions by which the kernel and the pages run and show it."""

    id: str
    name: Phrase
    summary: Phrase
    # The game that it is played with, as the home page says it: "For Alkemy".
    made_for: Phrase | None = None
    # A word on the text that it restates, to which the `source` marks lead.
    source: Phrase | None = None
    # The package that holds starter.yaml, demo.yaml, playtest.py, templates/, static/ and locale/.
    # A further demo is demo-NAME.yaml, with a title of its own.
    package: str
    rules: Sequence[Rule]
    # For rules that depend on the game, as on its map: its own rules, and the options that do nothing in it.
    # Both take its state or, until it opens, its setup as a mapping, which may be half filled in.
    rules_of: Callable[[Any], Sequence[Rule]] | None = None
    idle_options: Callable[[Any], Iterable[str]] = _nothing
    own_rules: OwnRules | None = None

    setup: type[Setup]
    options: type[Options] = Options
    # A dataclass, whose defaults are the state before the first event.
    state: type[Any]
    orders: Sequence[type[Order]]
    events: Sequence[type[Event]]
    format: int = 1
    # Takes a stored event and its format, and gives it in the next format.
    upgrade: Callable[[dict[str, Any], int], dict[str, Any]] = lambda event, _format: event
    # The same for stored options. It gets all of them from the opening, and one from a later change.
    upgrade_options: Callable[[dict[str, Any], int], dict[str, Any]] = lambda options, _format: options

    open: Callable[[Any, Desk[Any, Any]], Iterable[Event]]
    # Takes the events of an opening, and gives a setup that opens alike. With it, "Play again" also fills in
    # the setup of a game that came without its draft, as one from another club does.
    setup_from: Callable[[Sequence[Event]], Mapping[str, Any]] | None = None
    # Takes a setup, and the events of each entry in force from its opening on. Gives the setup with those
    # who were admitted late, for "Play again".
    with_latecomers: Callable[[Mapping[str, Any], Sequence[Sequence[Event]]], Mapping[str, Any]] | None = None
    seats: Callable[[Any], Iterable[str]]
    # Takes the state, and gives the seats that the computer takes as they are made. It needs `Odds.suggest`.
    computer_seats: Callable[[Any], Iterable[str]] | None = None
    status: Callable[[Scene[Any, Any]], Status]
    view: Callable[[Scene[Any, Any]], dict[str, Any]]
    prompts: Callable[[Scene[Any, Any]], Iterable[Prompt]]
    # The names of the orders that the game waits for from the scene's seat: those of its awaited prompts.
    # Every seat is asked after every order. Without this, its prompts are built to find out.
    awaits: Callable[[Scene[Any, Any]], Iterable[str]] | None = None
    # Takes a prompt that the seat had and has no more. Whoever was filling in its form reads the answer.
    why_not_open: Callable[[Scene[Any, Any], Prompt], Wording | None] = lambda _scene, _prompt: None
    # Takes a spectator's scene, since all may read a post.
    bulletins: Callable[[Scene[Any, Any]], Iterable[Bulletin]] = _nothing
    # Takes a spectator's scene. Without this, the whole game is one battle between all its players.
    battles: Callable[[Scene[Any, Any]], Iterable[PendingBattle]] | None = None
    due: Callable[[Scene[Any, Any]], Iterable[Due]] = _nothing
    deadlines: Mapping[str, Phrase] = field(default_factory=dict)
    # Takes the options as they were, once the referee has changed some: to move a deadline, say.
    options_changed: Callable[[Any, Desk[Any, Any]], None] = _nothing
    corrections: Callable[[Scene[Any, Any]], Iterable[Correction]] = _nothing
    payouts: Callable[[Any], Iterable[Payout]] = _nothing
    purses: Mapping[str, Phrase] = field(default_factory=dict)
    keepsakes: Sequence[Keepsake] = ()
    sign_up: SignUp | None = None
    importers: Sequence[Importer] = ()
    # With these, a campaign's battle is fought as a game of its own, whose outcome flows back.
    as_battle: AsBattle | None = None
    as_campaign: AsCampaign | None = None
    # With this, the state may hold what some seats do not know.
    secrets: Secrets | None = None

    # What templates/ID/board.html draws. Without one, pages list the view.
    board: Callable[[Scene[Any, Any]], Mapping[str, Any]] | None = None
    sheets: Sequence[Sheet] = ()
    # The game's map, from `tabletop.drawing.draw`, for downloads and posts. None if it has none.
    drawing: Callable[[Scene[Any, Any]], object] | None = None
    # With this, the map editor makes maps for it.
    maps: MapKind | None = None
    # Ready-made setups: what users read for each game file in presets/, by the file's stem.
    presets: Mapping[str, Phrase] = field(default_factory=dict)
    # Takes the setup in a form and a function that gives a phrase's message in its reader's language. It
    # gives the setup with each ready-made part that it only names, such as a template, written out in it.
    in_language: Callable[[dict[str, Any], Callable[[Phrase], str]], dict[str, Any]] = lambda setup, _say: (
        setup
    )
    # The setup form's fields, given what is filled in so far. By default they come from the model.
    setup_form: Callable[[Mapping[str, Any]], Sequence[Ask]] | None = None
    # Whether somebody who holds no seat yet could take one now, through an open invitation.
    admits: Callable[[Scene[Any, Any]], bool] = lambda _scene: False
    # Why it admits nobody, for a latecomer to read. Takes a spectator's scene; None gives a general reason.
    why_closed: Callable[[Scene[Any, Any]], Phrase | None] = lambda _scene: None
    # Whether all seats can share one device, as they can when nothing is secret.
    one_device: bool = False
    # Setup fields that a game file may fill with the path of another file.
    files: Sequence[str] = ()
    # The module that holds `ODDS`, an `Odds`. It is imported only when somebody asks, so it may use NumPy.
    odds: str | None = None
    # Whether the position has any odds to show. Where it has none, pages leave the Odds tab out.
    has_odds: Callable[[Scene[Any, Any]], bool] = lambda _scene: True

    @cached_property
    def orders_by_name(self) -> dict[str, type[Order]]:
        return {order.do: order for order in self.orders}

    @cached_property
    def events_by_name(self) -> dict[str, type[Event]]:
        return {event.event: event for event in self.events}
