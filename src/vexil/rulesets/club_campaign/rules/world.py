"""K1 to K4: the position as formulas see it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from vexil.kernel import name_key, spelling

from ..formulas.evaluation import Compiled, TooMuch, compiled
from ..formulas.parser import Written, source_of, text_source
from ..formulas.types import NUMBER, Type
from ..formulas.values import Scope, Value, bounded, items_of
from ..setup.book import BUILT_IN, REPORT, key_in
from ..setup.limits import MOST_WORK_A_FORMULA, MOST_WORK_AN_ORDER
from ..setup.literals import blank_of, kept, read_value
from ..setup.tables import Row, cell_value
from ..state import Battle, Campaign, Force, Place, Ref, Stored, Thing, Unit, full_name, ref_to

NO_WAY = 999
# A float holds any number of this many digits exactly.
_LARGEST_PLAIN = 10**15
# What else changes for formulas with a built-in value.
_CHANGES_WITH = {
    "place": ("units",),
    "force": ("units", "name"),
    "owner": ("places",),
    "team": ("allies", "opponent", "opponents", "other"),
}


@dataclass(frozen=True, slots=True)
class Fought:
    """K14: a battle as one of its forces fought it, or will."""

    battle: Battle
    force: str

    @property
    def key(self) -> tuple[int, str]:
        return self.battle.number, self.force

    @property
    def name(self) -> int:
        return self.battle.number


class World:
    """Works formulas out on a campaign, and remembers worked-out values until `forget` is told of a change.

    Make one for an order or a page. It is the formulas' `Surroundings`.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.book = campaign.book
        # What has been read, as an order's touches name it.
        self.read: set[tuple[str, ...]] = set()
        # The things that texts have told of.
        self.mentioned: list[Thing] = []
        # Rolls a count of dice with a number of sides. Only a run of steps sets it.
        self.dice: Callable[[int, int], Sequence[int]] | None = None
        self._known: dict[str, dict[Hashable, Value]] = {}
        self._distances: dict[str, dict[str, int]] = {}
        self._work = 0
        self._work_allowed = MOST_WORK_AN_ORDER

    def value(self, written: Written, scope: Scope) -> Value:
        """A formula's value, or nothing if it passes a limit."""
        return self._or_nothing(compiled(source_of(written)), scope)

    def value_or_stop(self, written: Written, scope: Scope) -> Value:
        """A formula's value, for a step. Past a limit it raises `TooMuch`, which stops the order."""
        return self.within_limit(compiled(source_of(written)), scope)

    def text(self, template: str | None, scope: Scope) -> str | None:
        filled: str | None = self.value(text_source(template), scope) if template else None
        return filled

    def value_of(self, thing: Value, name: str) -> Value:
        """`thing.name`, for a page."""
        found = self._or_nothing(lambda world, scope: world.attribute(thing, name, scope), {})
        if found is None and name in self.book.values.get(getattr(thing, "OWNER", ""), ()):
            kind = self.book.value_type(thing.OWNER, name)
            return blank_of(kind.base, many=kind.many)
        return found

    def seen_by(self, seat: str | None) -> World:
        """K19: the world on which this player's orders are offered and checked. None is the referee."""
        return self

    def knows(self, written: Written, scope: Scope) -> bool:
        """Whether a formula reads nothing that is hidden from this world's reader."""
        return True

    def shows(self, thing: Thing, name: str) -> bool:
        """Whether this world's reader may be shown `thing.name`."""
        return True

    def _or_nothing(self, formula: Compiled, scope: Scope) -> Value:
        try:
            return self.within_limit(formula, scope)
        except TooMuch:
            return None

    def within_limit(self, formula: Compiled, scope: Scope) -> Value:
        self._work_allowed = min(self._work + MOST_WORK_A_FORMULA, MOST_WORK_AN_ORDER)
        try:
            return formula(self, scope)
        finally:
            self._work_allowed = MOST_WORK_AN_ORDER

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > self._work_allowed:
            raise TooMuch

    def renew(self) -> None:
        """Allows as much work again, for what must still be worked out once an order is stopped."""
        self._work = 0

    def forget(self, name: str | None = None) -> None:
        """Drops the cached values that were worked out from this name, or all of them."""
        if name is None:
            self.book = self.campaign.book
            self._known.clear()
            return
        for changed in (name, *_CHANGES_WITH.get(name, ())):
            for dependent in self.book.dependents.get(changed, ()):
                self._known.pop(dependent, None)

    def roll(self, count: int, sides: int) -> Sequence[int]:
        assert self.dice is not None, "the check lets only steps roll"
        return self.dice(count, sides)

    def mention(self, value: Value) -> None:
        self.mentioned += [item for item in items_of(value) if isinstance(item, Force | Unit | Place)]

    def everywhere(self, name: str) -> Value:
        campaign = self.campaign
        match name:
            case "round":
                return campaign.round
            case "phase":
                return campaign.phase_name
            case "campaign":
                return campaign
        # No value's name is empty.
        lists = self._known.setdefault("", {})
        if name not in lists:
            lists[name] = self._listed(name)
        return lists[name]

    def _listed(self, name: str) -> list[Value]:
        match name:
            case "forces":
                return self.campaign.competitors()
            case "units":
                self.read.add(("force",))
                self.spend(len(self.campaign.units))
                return [unit for unit in self.campaign.units.values() if unit.active]
            case "places":
                return list(self.campaign.places.values())
        return self.rows(name)

    def rows(self, catalogue: str) -> list[Row]:
        return [Row(catalogue, name) for name in self.book.rows_of(catalogue)]

    def called(self, kind: str, name: str) -> Value:
        things = self.campaign.things(kind)
        if kind != "unit":
            if name not in things:
                self.spend(len(things))
            if kind == "force":
                return self.campaign.force_once_called(name)
            return things.get(key_in(things, name))
        self.read.add(("force",))
        if (unit := things.get(name)) and full_name(unit) == name:
            return unit
        self.spend(len(things))
        names = UnitNames(list(things.values()))
        alike = names.called(name)
        former, _slash, own_name = name.partition("/")
        if not alike and (force := self.campaign.force_once_called(former)):
            alike = names.called(f"{force.name}/{own_name}")
        return alike[0] if len(alike) == 1 else None

    def distance(self, one: Value, other: Value) -> int:
        if one is None or other is None:
            return NO_WAY
        if one.name in self._distances:
            one, other = other, one
        if other.name not in self._distances:
            reached, frontier = {other.name: 0}, [other.name]
            for name in frontier:
                self.spend(1 + len(borders := self.campaign.places[name].borders) // 4)
                for neighbour in borders:
                    if neighbour not in reached:
                        reached[neighbour] = reached[name] + 1
                        frontier.append(neighbour)
            self._distances[other.name] = reached
        return self._distances[other.name].get(one.name, NO_WAY)

    def attribute(self, thing: Value, name: str, scope: Scope) -> Value:
        kind = type(thing)
        if kind is Unit:
            self.read.add(("force", thing.force))
        elif kind is Fought:
            return self._of_battle(thing, name)
        elif kind is Row:
            return self._of_row(thing, name)
        else:
            self.read.add(("campaign",) if kind is Campaign else (thing.OWNER, thing.name))
        if name in thing.values:
            stored = thing.values[name]
            return self.unpack(stored) if isinstance(stored, float | dict) else stored
        if name in self.book.values[thing.OWNER]:
            return self._worked_out(thing, name)
        if name in BUILT_IN[thing.OWNER]:
            return self._built_in(thing, name)
        return self._answer_for(thing, name, scope)

    def _built_in(self, thing: Value, name: str) -> Value:
        campaign = self.campaign
        match name:
            case "force" | "owner":
                return campaign.forces.get(getattr(thing, name))
            case "place":
                return campaign.places.get(thing.place)
            case "units":
                self.spend(len(thing.units) // 8)
                return [unit for id in thing.units if (unit := campaign.units[id]).active]
            case "places" | "neighbours":
                names = thing.places if name == "places" else thing.borders
                self.spend(len(names) // 8)
                return [campaign.places[each] for each in names]
            case "battles" | "pending":
                self.spend(len(numbers := getattr(thing, name)))
                return [Fought(battle, thing.name) for battle in map(campaign.battle, numbers) if battle]
            case "in_battle":
                return thing.battle is not None
            case "rank":
                # Below everybody, so that beating a guest is no upset.
                return len(self.ranks()) + 1 if thing.guest else self.ranks().get(thing.name)
        return getattr(thing, name)

    def _answer_for(self, thing: Unit, name: str, scope: Scope) -> Value:
        """K14: a report's answer to a question for each unit."""
        report = scope.get(REPORT)
        side = report and report.battle.sides.get(report.force)
        pairs = side.per_unit.get(name, ()) if side else ()
        self.spend(len(pairs) // 8)
        return self._answer(name, next((answer for unit, answer in pairs if unit["unit"] == thing.id), None))

    def _worked_out(self, thing: Thing, name: str) -> Value:
        known = self._known.setdefault(name, {})
        if (key := (thing.OWNER, thing.key)) not in known:
            rule, kind = self.book.values[thing.OWNER][name], self.book.value_type(thing.OWNER, name)
            assert rule.is_ is not None
            self.spend(1 + len(source := source_of(rule.is_)) // 20)
            value = compiled(source)(self, {thing.OWNER: thing})
            if kind == NUMBER:
                value = kept(value or 0, rule.decimals, self.book.bounds[thing.OWNER, name])
            known[key] = blank_of(kind.base, many=kind.many) if value is None else value
        return known[key]

    def ranks(self) -> dict[str, int]:
        """Each active force's rank, from the first to the last."""
        known = self._known.setdefault("rank", {})
        if "ranks" not in known:
            formulas = [compiled(source_of(each.is_)) for each in self.book.rules.standings]
            self.spend(len(forces := self.campaign.competitors()) * len(formulas))
            scores = {
                force.name: [each(self, {"force": force}) or 0 for each in formulas] for force in forces
            }
            known["ranks"] = ranked(scores)
        ranks: dict[str, int] = known["ranks"]
        return ranks

    def teams(self, battle: Battle) -> list[list[str]]:
        """K13: the forces of each side."""
        sides: dict[str, list[str]] = {}
        for name in battle.forces:
            self.read.add(("force", name))
            team = battle.sides[name].team if name in battle.sides else self.campaign.forces[name].team
            sides.setdefault(name_key(battle.camps.get(name, team)), []).append(name)
        return list(sides.values()) if len(sides) > 1 else [[name] for name in battle.forces]

    def opponents(self, battle: Battle, force: str) -> list[Force]:
        if len(battle.forces) == 2:
            own = [force]
        else:
            own = next(team for team in self.teams(battle) if force in team)
        return [self.campaign.forces[name] for name in battle.forces if name not in own]

    def _of_battle(self, fought: Fought, name: str) -> Value:
        battle, side = fought.battle, fought.battle.sides.get(fought.force)
        match name:
            case "result":
                return side and side.result
            case "attacked":
                return battle.forces[0] == fought.force
            case "place":
                return self.campaign.places.get(battle.place or "")
            case "round":
                return battle.round
            case "fielded":
                self.read.add(("force", fought.force))
                units = (self.campaign.units.get(id) for id in (battle.fielded or {}).get(fought.force, ()))
                return [unit for unit in units if unit and unit.active]
            case "opponents":
                return self.opponents(battle, fought.force)
            case "opponent":
                return self.opponents(battle, fought.force)[0]
            case "other":
                return Fought(battle, self.opponents(battle, fought.force)[0].name)
            case "allies":
                own = next(team for team in self.teams(battle) if fought.force in team)
                return [self.campaign.forces[each] for each in own if each != fought.force]
        return side and self._answer(name, side.answers.get(name))

    def _answer(self, name: str, stored: Stored) -> Value:
        """A stored answer's value.

        One given before an amendment may be of another type, and is then blank.
        """
        wanted, value = self.book.answer_type(self.book.rules.battles.asks[name]), self.unpack(stored)
        if value and type_of(value) == wanted:
            return value
        return blank_of(wanted.base, many=wanted.many)

    def _of_row(self, row: Row, name: str) -> Value:
        if name == "name":
            return row.name
        if row.catalogue == "kinds":
            return self.starting_value("unit", row.name, name)
        cell = self.book.rows_of(row.catalogue)[row.name].get(name, "")
        return cell_value(cell, self.book.columns[row.catalogue][name])

    def starting_value(self, owner: str, kind: str | None, name: str) -> Value:
        """K2: the value that a new thing starts with: what its kind gives, or else the rule's `start`."""
        rule, cells = self.book.stored[owner][name], self.book.rules.kinds.of(owner).get(kind or "", {})
        return read_value(rule, cells.get(key_in(cells, name), rule.start), self.called)

    def ref(self, thing: Thing) -> Ref:
        if isinstance(thing, Unit):
            self.read.add(("force", thing.force))
        return ref_to(thing)

    def pack(self, value: Value) -> Stored:
        """A formula's value as plain JSON, for events and the state."""
        match value:
            case None | str():
                return value
            case list():
                return [self.pack(item) for item in value]
            case int() if abs(value) < _LARGEST_PLAIN:
                return value
            case int() | Fraction():
                exact = abs(float(value)) < _LARGEST_PLAIN and Fraction(repr(float(value))) == value
                return float(value) if exact else {"number": str(value)}
            case Unit():
                return {"unit": value.id, "name": self.ref(value).name}
            case Row():
                return {"row": [value.catalogue, value.name]}
            case Fought():
                return {"battle": [value.battle.number, value.force]}
            case Campaign():
                return {"campaign": True, "name": value.name}
        return {value.OWNER: value.name}

    def unpack(self, stored: Stored) -> Value:
        """A stored value as formulas use it. A place or a row that an amendment has taken away is None."""
        match stored:
            case float():
                return bounded(Fraction(repr(stored)))
            case list():
                return [value for value in map(self.unpack, stored) if value is not None]
            case {"unit": id}:
                return self.campaign.units.get(id)
            case {"force": name}:
                return self.campaign.force_once_called(name)
            case {"place": name}:
                return self.campaign.places.get(name)
            case {"number": number}:
                return bounded(Fraction(number))
            case {"row": [catalogue, name]}:
                return Row(catalogue, name) if name in self.book.rows_of(catalogue) else None
            case {"battle": [number, force]}:
                battle, fighter = self.campaign.battle(number), self.campaign.force_once_called(force)
                return battle and fighter and Fought(battle, fighter.name)
            case {"campaign": _}:
                return self.campaign
        return stored


def ranked(scores: dict[str, list[Value]]) -> dict[str, int]:
    """Each name's rank, from the highest scores to the lowest. Equal ones share a rank: 1, 1, 3."""
    ranks: dict[str, int] = {}
    ahead = None
    for position, name in enumerate(sorted(scores, key=scores.__getitem__, reverse=True), 1):
        ranks[name] = ranks[ahead] if ahead is not None and scores[ahead] == scores[name] else position
        ahead = name
    return ranks


def type_of(value: Value) -> Type:
    match value:
        case None:
            return Type("nothing")
        case list():
            return type_of(value[0] if value else None).listed
        case bool():
            return Type("flag")
        case int() | Fraction():
            return NUMBER
        case str():
            return Type("text")
        case Row():
            return Type("row", of=value.catalogue)
        case Fought():
            return Type("battle")
    return Type(value.OWNER)


class UnitNames:
    """K1: finds units among some by their names, or as `Force/Unit`."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units

    @cached_property
    def _by_key(self) -> dict[str, list[Unit]]:
        found: dict[str, list[Unit]] = {}
        for unit in self._units:
            for name in (unit.name, full_name(unit)):
                found.setdefault(name_key(name), []).append(unit)
        return found

    def called(self, typed: str) -> list[Unit]:
        """The units that this name may mean: more than one if it leaves a doubt."""
        alike = self._by_key.get(name_key(typed), [])
        full = spelling(typed, map(full_name, alike))
        return [unit for unit in alike if full_name(unit) == full] or alike
