"""The wording that the story, the prompts and the pages share.

A club's own words stand alone, before a colon or in a list, so that no sentence has to agree with them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from vexil.kernel import Phrase, Wording, _

from .setup.campaign_rules import CampaignRules
from .setup.fields import as_title
from .state import Battle, Force, Ref, Stored, Task, Unit

_USUAL_WORDS = {
    "campaign": _("Campaign"),
    "force": _("Force"),
    "forces": _("Forces"),
    "unit": _("Unit"),
    "units": _("Units"),
    "place": _("Place"),
    "places": _("Places"),
    "round": _("Round"),
    "rounds": _("Rounds"),
}
_BUILT_IN_LABELS = {"owner": _("Owner"), "kind": _("Kind"), "team": _("Team"), "rank": _("Rank")}
_USUAL_RESULTS = {"win": _("win"), "loss": _("loss"), "draw": _("draw")}
BATTLE_STATUSES = {
    "challenged": _("challenge made"),
    "open": _("to be fought"),
    "reported": _("reported"),
    "fought": _("fought"),
    "dropped": _("dropped"),
}
PHASE_DEADLINE = "phase"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def word(rules: CampaignRules, thing: str) -> Wording:
    """The club's word for `force`, `units`, `round`…, as a heading. With no plural, its singular serves."""
    own = getattr(rules.words, thing, None) or getattr(rules.words, thing.removesuffix("s"), None)
    return capitalised(own) if own else _USUAL_WORDS[thing]


def round_title(own_word: str | None, number: int) -> Wording:
    return f"{capitalised(own_word)} {number}" if own_word else _("Round {number}", number=number)


def label_of(name: str, rule: object = None) -> str:
    """What users read for a value, an action, a question or a table: its `label`, or else its name."""
    return getattr(rule, "label", None) or as_title(name)


def value_label(rules: CampaignRules, owner: str, name: str) -> str:
    """A value's label as events store it. It is empty for a built-in one that the club has no word for."""
    if rule := rules.values.of(owner).get(name):
        return label_of(name, rule)
    return capitalised(getattr(rules.words, name, None) or "")


def told_label(name: str, label: str) -> Wording:
    """What users read for a value whose `value_label` is this."""
    return label or _BUILT_IN_LABELS.get(name) or _USUAL_WORDS.get(name, name)


def result_word(result: str | None) -> Wording | None:
    return _USUAL_RESULTS.get(result or "", result)


def thing_name(ref: Ref) -> Wording:
    if ref.owner == "campaign":
        return _USUAL_WORDS["campaign"]
    return f"{ref.name} ({ref.force})" if ref.force else ref.name


def plain(stored: Stored) -> object:
    """A stored value with each thing as its name."""
    match stored:
        case list() | tuple():
            return [plain(item) for item in stored]
        case {"number": number}:
            return float(Fraction(number))
        case {"row": [_, name]} | {"battle": [name, _]} | {"name": name} | {"force": name} | {"place": name}:
            return name
    return stored


def shown(stored: Stored) -> object:
    """A stored value for a phrase's slot."""
    if isinstance(stored, bool):
        return _("yes") if stored else _("no")
    return None if stored == [] else plain(stored)


def labelled(label: object, value: object) -> Phrase:
    return _("{label}: {value}", label=label, value=value)


def with_aside(text: object, aside: object) -> Phrase:
    return _("{text} ({aside})", text=text, aside=aside)


def battle_name(number: int) -> Phrase:
    return _("Battle {number}", number=str(number))


def meeting(number: int, forces: Sequence[str], place: str | None) -> Phrase:
    title = labelled(battle_name(number), " – ".join(forces))
    return with_aside(title, place) if place else title


def battle_title(battle: Battle) -> Phrase:
    return meeting(battle.number, battle.forces, battle.place)


def offer_subject(force: Force) -> object:
    """What its oldest offer is about."""
    names = force.offers[0].names
    return plain(names.get("unit") or names.get("place")) or force.name


def fighting(unit: Unit) -> Phrase:
    return _("Away at battle {number}: {unit}.", number=str(unit.battle), unit=unit.name)


def task_text(task: Task) -> Wording:
    if task.unseen:
        return _("A secret task, which only a referee who holds no seat can read.")
    if task.disturbed:
        return _(
            "The rules have changed a unit while it fights in battle {number}. That game goes on with the "
            "unit as it entered, and reports on it so. Correct the game or the campaign if that is wrong.",
            number=str(task.disturbed),
        )
    if task.battle:
        return _(
            "The game of battle {number} was rewound after it reported. Reopen the battle, from its page, "
            "for the game to report again. Or tick this off, and the first report stands.",
            number=str(task.battle),
        )
    return task.text or _(
        "The rules ran too long or too deep, and were stopped. Finish by hand what they left undone."
    )


def confirm_deadline(battle: int) -> str:
    return f"confirm-{battle}"


class _Deadlines(Mapping[str, Phrase]):
    """The names of the deadlines. Each report that waits has its own, which no fixed list could hold."""

    def __getitem__(self, name: str) -> Phrase:
        if name == PHASE_DEADLINE:
            return _("End of the phase")
        if not (number := name.removeprefix("confirm-")).isdecimal():
            raise KeyError(name)
        return _("Confirmation of battle {number}", number=number)

    def __iter__(self) -> Iterator[str]:
        return iter([PHASE_DEADLINE])

    def __len__(self) -> int:
        return 1


DEADLINES = _Deadlines()
