"""What passes between a campaign and the game in which one of its battles is fought.

The two rule sets know only these types. docs/linked-battles.md is the guide.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from ..inputs.importing import Importer, plain
from ..inputs.model import Model
from ..inputs.parsing import parse
from ..inputs.refusal import Refusal
from ..text.phrases import Phrase, Wording, _

if TYPE_CHECKING:
    from .battle_news import BattleNews
    from .scene import Scene

# A number, a flag, a text or a list of texts.
Plain = int | float | bool | str | Sequence[str]
Values = Mapping[str, Plain]
# Price lists by name, then their rows by name.
Catalogues = Mapping[str, Mapping[str, Values]]
Profile = TypeVar("Profile", bound=Model)


@dataclass(frozen=True)
class Combatant:
    """A unit that a campaign sends to a battle."""

    # It stays the same through a renaming, and no other unit of the campaign has it.
    key: str
    name: str
    kind: str = ""
    values: Values = field(default_factory=dict)

    def given(self, terms: Iterable[Term], words: Mapping[str, Mapping[str, str]] = {}) -> dict[str, Any]:
        """Its values for these terms, less those that are 0, no or blank.

        `words` is as an `Importer`'s `values`: a text that is one of them becomes the choice that it means.
        """
        given: dict[str, Any] = {}
        for term in terms:
            if value := self.values.get(term.name):
                meanings = {
                    plain(word): choice
                    for choice in term.choices
                    for word in (choice, *words.get(term.name, {}).get(choice, "").split(","))
                }
                given[term.name] = meanings.get(plain(str(value)), value)
        return given

    def read(self, model: type[Profile], fields: Mapping[str, Any], terms: Iterable[Term]) -> Profile:
        """Parses its name and these fields. A refusal names the unit and the value at fault."""
        try:
            return parse(model, {"name": self.name, **fields}, "setup")
        except Refusal as refusal:
            raise self.refusal(refusal.message, terms, str(next(iter(refusal.place), ""))) from None

    def refusal(self, complaint: Phrase, terms: Iterable[Term], value: str) -> Refusal:
        label = next((term.label for term in terms if term.name == value), _("Unit"))
        text = _(
            "{unit} cannot fight. {value}: {complaint}", unit=self.name, value=label, complaint=complaint
        )
        return Refusal("setup", text, value)


@dataclass(frozen=True)
class Party:
    """A force in a battle, or one that may yet send units to it."""

    key: str
    name: str
    # None is the referee.
    seat: str | None
    # None for one that is not in the battle yet, and may take either side.
    side: str | None
    units: Sequence[Combatant] = ()
    # Those that may join now. A unit is never among them while it is in any battle.
    reserves: Sequence[Combatant] = ()
    values: Values = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Encounter:
    """A campaign's battle that is, or would be, fought as a game of its own."""

    # As its `PendingBattle` has it.
    key: str
    title: Wording
    # The id of the rule set that fights it.
    played_as: str
    place: str = ""
    # The attacker first. Each one's `units` include those in `joined`.
    parties: Sequence[Party]
    # The keys of the units that came as reinforcements.
    joined: Sequence[str] = ()
    # Those that the battle takes, and that bear the name of one of its options, set it.
    values: Values = field(default_factory=dict)
    catalogues: Catalogues = field(default_factory=dict)
    # Only its own players and the referees may watch it, as in any campaign that hides something.
    secret: bool = False


@dataclass(frozen=True)
class Term:
    """A named value that a battle takes, or an answer that it gives back."""

    name: str
    label: Phrase
    of: Literal["unit", "party", "battle"] = "unit"
    type: Literal["number", "flag", "text", "list"] = "number"
    required: bool = False
    choices: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Aftermath:
    """The outcome of a finished battle, as its rule set gives it to the campaign."""

    # A side. None is a draw.
    winner: str | None
    # The answers about each unit, by its name, and about each party that has any, by its key.
    units: Mapping[str, Values]
    parties: Mapping[str, Values] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class AsBattle:
    """For a rule set whose games can be the battles of a campaign.

    Its functions get two sides, each party with a unit or more, and no two units of the same name.
    """

    takes: Sequence[Term]
    gives: Sequence[Term]
    # Gives the game's setup, or refuses.
    setup: Callable[[Encounter], Mapping[str, Any]]
    # Takes the state and the parties, whose units have only keys and names. None until the battle is final.
    aftermath: Callable[[Any, Sequence[Party]], Aftermath | None]
    # Where units can come or go: takes the state, and gives the names of those in it, the fallen too.
    fielded: Callable[[Any], Iterable[str]] | None = None
    # Refuses a unit that could not fight with these values.
    check_unit: Callable[[Combatant, Catalogues], object] = lambda _unit, _catalogues: None
    # Takes a party, its side and a unit, and gives the name and fields of the clock's order that brings the
    # unit in. Units may join while the rule set `admits` newcomers.
    reinforce: Callable[[Party, str, Combatant, Catalogues], tuple[str, Mapping[str, Any]]] | None = None
    # The name of the referee's order, with no fields, that plays the whole battle.
    resolve: str | None = None
    # Likewise for making an ended battle final. The club gives it if no referee may see the battle.
    validate: str | None = None
    # Reads units from a spreadsheet or pasted text. `values_of` gives what a campaign keeps of each record.
    importer: Importer | None = None
    values_of: Callable[[Mapping[str, Any]], Values] = dict
    # The campaign's catalogues that it reads by name, each with its columns.
    catalogues: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # A battle that conformance opens and plays to its end.
    example: Encounter


@dataclass(frozen=True, kw_only=True)
class AsCampaign:
    """For a rule set whose battles can be fought as games of their own."""

    # Takes the state, and gives the open battles that are to be fought so.
    battles: Callable[[Any], Iterable[Encounter]]
    # Takes the state, and gives by key each battle that stands as its game reported it, with the receipt
    # that was quoted. That is blank once the campaign has heard that the game was rewound.
    reported: Callable[[Any], Mapping[str, str]]
    # The order by which the clock tells the campaign about them.
    news: type[BattleNews]
    # Takes the state, and gives the id of the rule set that fights its battles, if any does.
    played_as: Callable[[Any], str | None]
    # Takes a seat's scene, and gives the battles that it could start, as far as it may know them.
    prospects: Callable[[Scene[Any, Any]], Iterable[Encounter]] = lambda _scene: ()
    # The name of the `Sheet`, about a battle's key, on which the referee reopens one whose game was rewound.
    reopening_sheet: str | None = None
