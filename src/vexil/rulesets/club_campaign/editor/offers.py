"""What a blank suggests: the things that its formula can name, and their values, in the club's words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from vexil.kernel import _, name_key

from ..display.rules_page.formula_words import FormulaWords, InHand, beaten_by
from ..formulas.parser import quoted, written_roll
from ..formulas.tree import ROLLING
from ..formulas.types import BATTLE, FLAG, FORCE, NOTHING, NUMBER, TEXT, UNIT, Type, fits
from ..setup.book import BUILT_IN, REPORT, SETTABLE
from ..setup.literals import THINGS
from ..wording import result_word
from .given_words import Given
from .slots import About, Scope, Slot, types_in

_QUOTES = re.compile(r"[“«]\s?|\s?[”»]")
_ROLLING = tuple(f"{function}(" for function in ROLLING)
_MOST_KINDS = 20
_DICE = ("d3", "d6", "2d6", "3d6", "d10", "d20", "d66", "d100")
# Values that are seldom wanted of something that is itself reached by a dot.
_NEAR_ONLY = ("name", "active", "pending", "battles", "other", "round", "allies", "opponents")


@dataclass(frozen=True)
class Offer:
    source: str
    words: str
    type: Type
    heading: str = ""
    # If a step can change it, what it holds for each thing.
    holds: Type | None = None
    # It lists one value of each of several things.
    gathered: bool = False


@lru_cache(maxsize=4096)
def suits(found: Type, wanted: tuple[Type, ...]) -> bool:
    return not wanted or any(found.many if each == NOTHING.listed else fits(found, each) for each in wanted)


def hand_of(scope: Scope) -> InHand:
    labels = {name: local.label for name, local in scope.items() if local.label}
    return InHand(types_in(scope), labels, subject="it")


class Offers:
    def __init__(
        self, words: FormulaWords, say: Callable[[object], str], given: Mapping[About, Given]
    ) -> None:
        self._words, self._book, self._say, self._given = words, words.book, say, given
        self._by_scope: dict[object, list[Offer]] = {}
        self._by_name: dict[object, list[Offer]] = {}

    def in_scope(self, scope: Scope) -> list[Offer]:
        """All that can be named with one tap, of any type. No two have the same words."""
        key = tuple((name, local.type, local.label) for name, local in scope.items())
        if key not in self._by_scope:
            found: dict[str, Offer] = {}
            names = [*reversed(list(scope)), *(name for name in self._book.everywhere if name not in scope)]
            offers = [each for name in names if name != REPORT for each in self._from_name(name, scope)]
            for offer in sorted(offers, key=lambda each: each.source.count(".") + each.source.count("(") > 1):
                if name_key(offer.words) in found:
                    offer = replace(offer, words=f"{offer.words} ({offer.source})")
                found[name_key(offer.words)] = offer
            self._by_scope[key] = list(found.values())
        return self._by_scope[key]

    def for_slot(self, slot: Slot) -> list[Offer]:
        offers = self.in_scope(slot.scope)
        if slot.changed_by:
            # One thing's value is wanted more often than those of a whole list.
            offers = sorted(offers, key=lambda each: each.type != each.holds)
            added_to = (NUMBER, TEXT.listed)
            return [
                each for each in offers if each.holds and (slot.changed_by == "set" or each.holds in added_to)
            ]
        plain = [Offer(quoted(word), said, TEXT) for word, said in self.words_of(slot.about).items()]
        if slot.wanted in ((FLAG,), ()):
            plain += [Offer("yes", self._say(_("yes")), FLAG), Offer("no", self._say(_("no")), FLAG)]
        dice = [Offer(die, die.upper(), NUMBER, self._say(_("Dice"))) for die in _DICE if slot.rolls]
        if slot.rolls and not slot.wanted:
            handfuls = (f"dice({count}, 6)" for count in range(2, 7))
            said = {each: self._say(self._words.value(each, InHand())) for each in handfuls}
            dice += [Offer(each, said[each], NUMBER.listed, self._say(_("Dice"))) for each in said]
        if not slot.rolls:
            offers = [each for each in offers if not each.source.startswith(_ROLLING)]
        if slot.wanted == (NOTHING.listed,):
            # Going through a list of one is how steps and tables come to act on a thing picked at random.
            picked = [each for each in offers if each.source.startswith("pick(")]
            listed = [replace(each, source=f"[{each.source}]", type=each.type.listed) for each in picked]
            offers = sorted([*offers, *listed], key=lambda each: each.type.base not in (*THINGS, "row"))
        elif slot.wanted[:2] == (NUMBER, FLAG):
            # A test may be about a list, though seldom about one value of each of several things.
            offers = [each for each in offers if not each.gathered or each.source.endswith(".kind")]
        elif slot.wanted[:2] == (NUMBER, TEXT):
            # An amount whose value is not chosen yet is far likelier a number, or the roll of a text's dice.
            rolled = {each.source for each in offers}
            offers = [each for each in offers if f"roll({each.source})" not in rolled]
            offers = sorted(offers, key=lambda each: each.type != NUMBER)
        fitting = [each for each in (*plain, *offers, *dice) if suits(each.type, slot.wanted)]
        if not {NUMBER, FLAG, NOTHING.listed} & set(slot.wanted):
            fitting.append(Offer("none", self._say(_("nothing")), NOTHING))
        return fitting

    def words_of(self, about: About | None) -> dict[str, str]:
        """The texts that a value may hold, each with what users read for it."""
        book, rules = self._book, self._book.rules
        owner, name = about or ("", "")
        if about == ("battle", "result"):
            return {each: self._say(result_word(each)) for each in rules.battles.result_names}
        if about == ("campaign", "phase"):
            words = [phase.name for phase in rules.phases]
        elif name == "kind" and owner in ("unit", "place"):
            words = list(rules.kinds.of(owner))
        elif name == "name" and owner.startswith("row of "):
            words = list(book.rows_of(owner.removeprefix("row of ")))
        else:
            rule = book.values.get(owner, {}).get(name) or rules.battles.asks.get(name)
            words = rule.choices if rule else []
            if not words and (given := self._given.get((owner, name))):
                lists = [each for each in given.names_of if each != about]
                words = [*(word for each in lists for word in self.words_of(each)), *given.words]
        return {each: each for each in words}

    def all_words(self) -> list[tuple[str, str]]:
        """The same of every value."""
        book = self._book
        values = [("battle", "result"), ("campaign", "phase"), ("unit", "kind"), ("place", "kind")]
        values += [(f"row of {name}", "name") for name in book.rules.catalogues]
        values += [(owner, name) for owner, rules in book.values.items() for name in rules]
        values += [("battle", name) for name in book.rules.battles.asks]
        return list(dict.fromkeys(each for about in values for each in self.words_of(about).items()))

    def attributes(self, owner: Type, *, in_report: bool) -> dict[str, Type]:
        """What may follow a dot, the club's own values first."""
        book, base = self._book, owner.base
        if base == "row":
            return book.columns.get(owner.of or "", {}) | {"name": TEXT}
        known = {name: book.value_type(base, name) for name in book.values.get(base, ())}
        if owner.item == BATTLE or (owner.item == UNIT and in_report):
            asks = book.rules.battles.asks.items()
            known |= {
                name: book.answer_type(each)
                for name, each in asks
                if (each.per is None) == (base == "battle")
            }
        built_in = BUILT_IN.get(base, {})
        return {"result": TEXT} | known | built_in if base == "battle" else known | built_in

    def _names_dice(self, owner: Type, column: str) -> bool:
        """Whether some kind or row has dice in this column, such as “D6x10”."""
        if owner.base in ("unit", "place"):
            rows = self._book.rules.kinds.of(owner.base).values()
            cells = [row.get(column) for row in rows]
        else:
            cells = [row.get(column) for row in self._book.rows_of(owner.of or "").values()]
        return any(isinstance(cell, str) and "d" in cell.lower() and written_roll(cell) for cell in cells)

    def _from_name(self, name: str, scope: Scope) -> list[Offer]:
        type = scope[name].type if name in scope else self._book.everywhere[name]
        hand = hand_of({name: scope[name]} if name in scope else {})
        key = name, type, hand.labels.get(name), REPORT in scope
        if key not in self._by_name:

            @cache
            def said(source: str) -> str:
                if source == "campaign":
                    return self._say(_("For the whole campaign"))
                if source.endswith(".name") and source != "it.name":
                    return self._say(_("the name of {thing}", thing=said(source.removesuffix(".name"))))
                return _QUOTES.sub("", self._say(self._words.value(source, hand)))

            reached = list(self._reached(name, type, name, REPORT in scope))
            lists = {source for source, found, _heading, _holds in reached if found.many}
            self._by_name[key] = [
                Offer(
                    source,
                    said(source),
                    found,
                    said(heading),
                    holds,
                    found.many and heading in lists - {source},
                )
                for source, found, heading, holds in reached
            ]
        return self._by_name[key]

    def _reached(
        self, source: str, type: Type, heading: str, in_report: bool, holds: Type | None = None
    ) -> Iterator[tuple[str, Type, str, Type | None]]:
        """This formula and those that go on from it, up to two dots from a name."""
        dots = source.count(".")
        if type.base != "campaign":
            yield source, type, heading, holds
        if type.many and dots < 2:
            yield f"count({source})", NUMBER, heading, None
            if type.base in (*THINGS, "row"):
                yield f"pick({source})", type.item, heading, None
        if type == TEXT.listed and dots == 1:
            yield f"count(distinct({source}))", NUMBER, heading, None
        if type == FORCE and not dots and (beaten := beaten_by(self._book, source)):
            yield beaten, FORCE.listed, source, None
            yield f"count({beaten})", NUMBER, source, None
        if type == NUMBER and not dots and source != "round":
            yield f"dice({source}, 6)", NUMBER.listed, heading, None
        if type == NUMBER.listed and not dots:
            for pattern in ("sum({})", "max({})", "min({})", "count(distinct({}))"):
                yield pattern.format(source), NUMBER, heading, None
        if source == "force.battles":
            yield "count(force.battles where it.round = round)", NUMBER, heading, None
        if source in ("force.units", "force.places"):
            for kind in list(self._book.rules.kinds.of(type.base))[:_MOST_KINDS]:
                yield f"count({source} where it.kind = {quoted(kind)})", NUMBER, heading, None
        if (
            dots == 2
            or (type.many and type.base == "battle")
            or (type.many and type.base == "row" and source in self._book.everywhere)
            or (source.endswith(".force") and type.many)
        ):
            return
        for name, held in self.attributes(type, in_report=in_report).items():
            if (dots or type.many) and name in _NEAR_ONLY:
                continue
            changes = name in self._book.stored.get(type.base, ()) or name in SETTABLE.get(type.base, ())
            inner = f"{source}.{name}"
            if held == TEXT and self._names_dice(type, name):
                yield f"roll({inner})", NUMBER, source, None
            if not type.many:
                yield from self._reached(inner, held, source, in_report, held if changes else None)
                continue
            yield inner, held.listed, source, held if changes else None
            if held == NUMBER and name != "rank":
                yield f"{'max' if source == 'forces' else 'sum'}({inner})", NUMBER, source, None
            if held == NUMBER and source == "forces":
                for sign in ("", "-"):
                    yield f"sort(forces, {sign}it.{name})", type, source, None
