"""Finds what a common rule needs among the rules as they stand, and adds what they lack."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from vexil.kernel import Phrase, _, plain_letters

from ...formulas.parser import quoted, source_of
from ...setup.book import BUILT_IN, EVERYWHERE
from ...setup.campaign_rules import Battles
from ..clauses import bare, cut
from ..document import Spot, identifier, unused

Data = dict[str, Any]

# What clubs call the values that several rules share, in plain letters, from the likeliest down.
POINTS = "points punti score punteggio victory_points vp glory gloire gloria fame renown renommee fama"
MONEY = "gold credits coins money treasury cash or argent ecus tresor oro crediti monete denaro tesoro"
WINS = "wins victories battles_won victoires vittorie"
# A step or a phase that has none of these does nothing.
_CONTENTS = ("do", "then", "else", "first", "last", "actions", "battles", "clash", "retreat")
_USUAL_WORDS = {"unit": _("unit"), "place": _("place"), "round": _("round")}


def steps_within(steps: Iterable[Data], tests: str = "") -> Iterator[tuple[Data, str]]:
    """These steps and their inner ones, each with the text of all the tests that lead to it."""
    for step in steps:
        yield step, (own := f"{tests} {source_of(step.get('if', ''))}")
        for key in ("do", "then", "else"):
            yield from steps_within(step.get(key, ()), own)


def mentions(written: object, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", str(written)))


def changes(step: Data, verb: str, value: str | None) -> bool:
    """Whether the step does this to the value of this name."""
    target = step.get({"add": "to", "take": "from", "set": "set"}[verb])
    return verb in step and str(target).endswith(f".{value}")


def both(first: Any, second: str) -> str:
    if not first:
        return second
    first = source_of(first)
    return f"({first}) and {second}" if mentions(first, "or") else f"{first} and {second}"


def without(condition: Any, joiner: str, goes: Callable[[str], object]) -> str:
    """A condition less those of its parts, joined by `and` or by `or`, that go."""
    source = source_of(condition or "")
    if not source or (joiner == "and" and cut(source, "or")[1:]):
        return source
    parts = cut(source, joiner)[::2]
    kept = [part for part in parts if not goes(bare(part))]
    return source if kept == parts else bare(f" {joiner} ".join(kept))


def _drop_from(holder: Any, gone: set[int]) -> bool:
    """Tells whether anything was taken out of it, at any depth."""
    dropped = False
    for key in reversed(list(holder if isinstance(holder, dict) else range(len(holder)))):
        held = holder[key]
        if not isinstance(held, dict | list):
            continue
        is_gone = id(held) in gone
        lost_parts = not is_gone and _drop_from(held, gone)
        is_hollow = isinstance(held, dict) and not any(map(held.get, _CONTENTS))
        if is_gone or (lost_parts and is_hollow and isinstance(holder, list)):
            del holder[key]
        dropped |= is_gone or lost_parts
    return dropped


def _plain(name: str) -> str:
    return re.sub(r"\W+", "_", plain_letters(name))


class Draft:
    """The rules in the editor's long form, sound or not. Adding replaces nothing that they hold."""

    def __init__(self, rules: Spot, say: Callable[[Phrase], str]) -> None:
        self.rules, self.say = rules, say
        self.after = rules / "battles" / "after"

    def drop(self, parts: Iterable[Data]) -> None:
        """Takes these very parts out, with the steps and phases that held nothing else."""
        phases = self.rules / "phases"
        first_name = (phases / 0 / "name").get()
        _drop_from(self.rules.get(), {id(each) for each in parts})
        if first_name and not phases.get():
            phases.set([{"name": first_name}])

    def word(self, thing: str) -> str:
        return str((self.rules / "words" / thing).get() or self.say(_USUAL_WORDS[thing]))

    @property
    def on_a_map(self) -> bool:
        return (self.rules / "opening" / "map").get() not in (None, "cards")

    def name(self, label: Phrase, taken: Iterable[str] = ()) -> str:
        """A name for formulas, in the organiser's language, that hides no other."""
        everywhere = [*EVERYWHERE, *(self.rules / "catalogues").get({}), "force", "unit", "place", "battle"]
        return identifier(self.say(label), [*taken, *everywhere])

    def find(self, owner: str, names: str, type: str = "number") -> str | None:
        """The value of this type, which steps can change, that has one of these names or labels."""
        known: dict[str, str] = {
            # One that was added beside a namesake of another sort has a number.
            re.sub(r"_\d+$", "", _plain(called)): name
            for name, rule in reversed((self.rules / "values" / owner).get({}).items())
            if "is" not in rule and rule.get("type", "number") == type
            for called in (rule.get("label", name), name)
        }
        return next((known[name] for name in names.split() if name in known), None)

    def new_value(self, owner: str, label: Phrase, **rule: Any) -> str:
        values = self.rules / "values" / owner
        asked = (self.rules / "battles" / "asks").get({}) if owner == "unit" else {}
        name = self.name(label, [*values.get({}), *BUILT_IN[owner], *asked])
        labels = [each.get("label", key) for key, each in values.get({}).items()]
        values.add(name, {"label": unused(self.say(label), labels), **rule})
        return name

    def value(self, owner: str, names: str, label: Phrase, **rule: Any) -> str:
        names = f"{names} {_plain(self.say(label))}"
        return self.find(owner, names, rule.get("type", "number")) or self.new_value(owner, label, **rule)

    def points(self) -> str:
        """The name of the force's value that scores. It is added, with its standing, if it is missing."""
        name = self.value("force", POINTS, _("Points"))
        if not any(self.reads(each.get("is"), name) for each in (self.rules / "standings").get([])):
            (self.rules / "standings").append({"is": f"force.{name}"})
        return name

    def reads(self, written: object, value: str) -> bool:
        """Whether a formula uses a force's value, itself or through one that is worked out."""
        values = (self.rules / "values" / "force").get({})
        through = (rule.get("is") for name, rule in values.items() if mentions(written, name))
        return any(mentions(each, value) for each in (written, *through))

    def actions(self) -> list[Data]:
        return list((self.rules / "actions").get({}).values())

    def find_money(self) -> str | None:
        """The name of the force's value that is called money, or else the one that actions are paid with."""
        costs = [_plain(purse) for action in self.actions() for purse in action.get("cost", ())]
        return self.find("force", " ".join([MONEY, *costs]))

    def money(self) -> str:
        return self.find_money() or self.new_value("force", _("Treasury"), start="100", least="0")

    def entry(self, section: str, label: Phrase, entry: Data) -> Spot:
        """Adds an action or a table."""
        entries = self.rules / section
        labels = [each.get("label", key) for key, each in entries.get({}).items()]
        name = identifier(self.say(label), entries.get({}))
        return entries.add(name, {"label": unused(self.say(label), labels), **entry})

    def question(self, names: str, label: Phrase, **question: Any) -> str:
        """A question of the battle's report: one of this sort that has one of these words, or a new one."""
        asks = self.rules / "battles" / "asks"
        for name, held in asks.get({}).items():
            alike = all(held.get(key) == question.get(key) for key in ("type", "many", "per"))
            if alike and set(names.split()) & set(_plain(f"{name} {held.get('label')}").split("_")):
                return str(name)
        name = self.name(label, [*asks.get({}), *BUILT_IN["battle"]])
        asks.add(name, {"label": self.say(label), **question})
        return name

    def results(self) -> tuple[list[str], list[str], list[str]]:
        """The wins from the best down, the draws, and the losses that go with those wins."""
        pairs = (self.rules / "battles" / "results").get() or Battles().results
        wins = [one for one, other in pairs.items() if one != other]
        return wins, [one for one, other in pairs.items() if one == other], [pairs[one] for one in wins]

    def result_is(self, results: list[str]) -> str:
        if len(results) == 1:
            return f"battle.result = {quoted(results[0])}"
        return f"battle.result in [{', '.join(map(quoted, results))}]"

    def won(self) -> str:
        return self.result_is(self.results()[0])

    def steps_after(self) -> list[tuple[Data, str]]:
        return list(steps_within(self.after.get([])))

    def phase_steps(self) -> list[Data]:
        phases = (self.rules / "phases").get([])
        steps = (step for phase in phases for key in ("first", "last") for step in phase.get(key, ()))
        return [step for step, _tests in steps_within(steps)]

    def open_phase(self) -> Spot:
        """The phase in which players act: the first that has actions, or else battles, or else a new one."""
        phases = (self.rules / "phases").entries()
        for key in ("actions", "battles"):
            if found := next((phase for phase in phases if (phase / key).get()), None):
                return found
        return self._new_phase(_("Orders"))

    def _new_phase(self, title: Phrase, **phase: Any) -> Spot:
        phases = (self.rules / "phases").made([])
        taken = [each.get("name", "") for each in phases]
        phases.insert(0, {"name": unused(self.say(title), taken), **phase})
        return (self.rules / "phases").entries()[0]

    def phase_before_play(self, title: Phrase) -> Spot:
        """The spot of the opening steps of the phase of this name, which is put first if there is none."""
        for phase in (self.rules / "phases").entries():
            if (phase / "name").get() == self.say(title):
                return phase / "first"
        # Battles that the rules let run on into the next round must not start to hold it up.
        return self._new_phase(title, wait=False) / "first"

    def action(self, label: Phrase, action: Data) -> Spot:
        spot = self.entry("actions", label, action)
        (self.open_phase() / "actions").append(spot.key)
        return spot

    def have_battles(self) -> None:
        """Lets players report games, if nothing in the rules brings a battle about."""
        lists = [
            self.phase_steps(),
            (self.rules / "start").get([]),
            *(self.rules / "routines").get({}).values(),
        ]
        lists += [action.get("do", []) for action in self.actions()]
        opened = any(
            step.keys() & {"battle", "pair", "clash"} for each in lists for step, _tests in steps_within(each)
        )
        if not opened and not any(phase.get("battles") for phase in (self.rules / "phases").get([])):
            (self.open_phase() / "battles").set(["report"])

    def after_battle(self, first: Data, *others: Data) -> Spot:
        self.have_battles()
        spot = self.after.append(first)
        self.after.get().extend(others)
        return spot

    def have_places(self) -> None:
        """Deals places out as cards, if the rules have nothing to say of places yet."""
        paths = [("opening", "map"), ("kinds", "place"), ("values", "place"), ("battles", "stake")]
        if not any((self.rules / section / key).get() for section, key in paths):
            opening = (self.rules / "opening").made({})
            opening["map"] = "cards"
            opening.setdefault("places_per_force", 3)
            opening.setdefault("home", {})
