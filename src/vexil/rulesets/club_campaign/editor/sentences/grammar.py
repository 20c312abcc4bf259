"""The patterns that sentences are read by.

Each is made by reading a formula back in words with gaps for its parts, so the grammar follows the wording
of the players' page in every language, and has none of its own to keep in step.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from vexil.kernel import _

from ...display.rules_page.formula_words import FormulaWords, InHand
from ...formulas import tree
from ...formulas.parser import is_name, quoted, tree_of
from ...formulas.types import BATTLE, CAMPAIGN, FLAG, FORCE, PLACE, UNIT, Type
from ...setup.book import REPORT
from ..offers import Offers, hand_of
from ..slots import Scope
from ..spreadsheet_habits import as_formula
from .tokens import GAP, Token, keys_of

GAPS = ("a", "b", "c", "d")
_SIGNS = ("=", "!=", "<=", ">=", "<", ">")
# From the loosest to the tightest: a sentence is cut at the first that makes sense of it.
_ABOVE_ARITHMETIC = (
    "if(a, b, c)",
    "a or b",
    "a and b",
    "count(a) = 0",
    "count(a) > 0",
    "count(distinct(a)) < count(a)",
    "count(distinct(a)) = count(a)",
    "not a",
    *(f"a {sign} b" for sign in _SIGNS),
    "a = none",
    "a != none",
    "a in b",
    "not (a in b)",
    "a in [b, c]",
    "a in [b, c, d]",
    "not (a in [b, c])",
    "not (a in [b, c, d])",
    "floor(a)",
    "ceiling(a)",
)
_FUNCTIONS = (
    *(f"{name}(a)" for name in ("count", "sum", "min", "max", "first", "last", "pick", "roll")),
    *(f"{name}(a, b)" for name in ("min", "max", "distance", "dice")),
    "min(a, b, c)",
    "max(a, b, c)",
    "first(sort(a, b))",
    "last(sort(a, b))",
    "sort(a, -b)",
    "sort(a, b)",
    "sort(a, b, c)",
    "distinct(a)",
    "a where b",
    "a where it.owner = none",
)


@dataclass(frozen=True)
class Pattern:
    # The keys of its words, and its gaps.
    parts: tuple[str, ...]
    formula: tree.Node
    # It is only for this name, or gap, when that holds one or several things of this type.
    about: tuple[str, Type] | None = None

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(part for part in self.parts if not part.startswith(GAP))

    @cached_property
    def goes_through_a(self) -> bool:
        """Whether its other gaps speak of each item of the first, as `it`."""
        nodes = tree.walk(self.formula)
        return any(isinstance(each, tree.Where) or getattr(each, "function", "") == "sort" for each in nodes)


def _written(words: str, formula: str) -> Pattern:
    """`words` has `{a}` and so on for its gaps."""
    return Pattern(keys_of(words.format_map({gap: GAP + gap for gap in GAPS})), tree_of(formula))


class Grammar:
    def __init__(self, words: FormulaWords, offers: Offers, say: Callable[[object], str]) -> None:
        self._words, self._offers, self._say, self._book = words, offers, say, words.book
        # How much work the sentences that are read by it have taken so far.
        self.tries = 0
        self._by_scope: dict[object, list[Pattern]] = {}
        self._implied: dict[Type, list[tuple[str, tuple[str, ...]]]] = {}

    def patterns(self, scope: Scope, tokens: list[Token]) -> list[Pattern]:
        """All that a sentence might be read by, the likeliest first."""
        before, after = self._compounds
        return [*self.names(scope), *before, *self._for_tokens(tokens), *after]

    def _said(self, formula: str, a: Type | None = None) -> Pattern:
        """The pattern for a formula's own words, when its first gap has this type."""
        hand = InHand({"a": a} if a else {}, {gap: GAP + gap for gap in GAPS}, subject="it")
        node = tree_of(formula)
        is_test = isinstance(node, tree.Unary | tree.Binary) and node.operator not in "+-*/"
        said = self._say((self._words.test if is_test else self._words.value)(formula, hand))
        for gap in GAPS:
            said = said.replace(self._say(self._words.test(gap, hand)), GAP + gap)
        return Pattern(keys_of(said), node)

    @cached_property
    def _compounds(self) -> tuple[list[Pattern], list[Pattern]]:
        """Those that are looser than a function's call, and those that are tighter."""
        say, said = self._say, self._said
        ticked = say(self._words.test("a", InHand(labels={"a": "{a}"})))
        loose = [
            _written("({a})", "a"),
            *map(said, _ABOVE_ARITHMETIC),
            said("a != none", FORCE),
            _written(ticked, "a"),
            _written(say(_("whether {test}", test="{a}")), "a"),
            *self._as_in_the_forms(),
            *(_written(f"{{a}} {sign} {{b}}", f"a {sign} b") for sign in (*_SIGNS, "+", "-", "*", "/")),
            _written("{a} x {b}", "a * b"),
            _written("-{a}", "-a"),
            _written(say(_("{one}, then {other}", one="{a}", other="{b}")), "a + b"),
            _written(say(_("{one} except {other}", one="{a}", other="{b}")), "a - b"),
        ]
        tight = [*map(said, _FUNCTIONS), _written("{a} where {b}", "a where b")]
        for sign in ("=", "!="):
            kinds = said(f'a where it.kind {sign} "{GAP}b"')
            tight.append(replace(kinds, formula=tree_of(f"a where it.kind {sign} b")))
        tight += [pattern for type in self._types for pattern in self._values_of(type)]
        tight.append(_written(say(_("the name of {thing}", thing="{a}")), "a.name"))
        tight.append(said("last(a.battles + a.pending).opponents", FORCE))
        return loose, [*tight, said("[a, b, c, d]"), said("[a, b, c]"), said("[a, b]")]

    def _as_in_the_forms(self) -> Iterator[Pattern]:
        """A condition's blanks word some tests otherwise than the players' page."""
        yield _written("{a} " + self._say(_("is true")), "a")
        yield _written("{a} " + self._say(_("is false")), "not a")
        yield _written("{a} " + self._say(_("includes")) + " {b}", "b in a")
        yield _written("{a} " + self._say(_("does not include")) + " {b}", "not (b in a)")

    @cached_property
    def _types(self) -> list[Type]:
        return [FORCE, UNIT, PLACE, BATTLE, *(Type("row", of=name) for name in self._book.columns)]

    def _values_of(self, type: Type) -> Iterator[Pattern]:
        for name, held in self._offers.attributes(type, in_report=True).items():
            if not is_name(name) or name == "name":
                continue
            formulas = [(f"a.{name}", type), (f"a.{name}", type.listed)]
            if held == FLAG:
                formulas += [(f"a where {test}it.{name}", type.listed) for test in ("", "not ")]
            found = (replace(self._said(*each), about=("a", type)) for each in formulas)
            yield from dict.fromkeys(found)

    def _for_tokens(self, tokens: list[Token]) -> Iterator[Pattern]:
        """A handful of each die that the sentence names, and a call of each word that a bracket follows."""
        for die in {each.key for each in tokens if each.sort == "dice" and each.key.startswith("d")}:
            pool = f"sum(dice(a, {int(die[1:7])}))"
            yield from (self._said(pool), _written(f"{{a}} {die}", pool))
        pairs = pairwise(tokens)
        for name in {each.typed for each, after in pairs if each.sort == "word" and after.key == "("}:
            for count in range(1, len(GAPS) + 1):
                try:
                    formula = as_formula(f"{name}({', '.join(GAPS[:count])})")
                    yield _written(f"{name}({', '.join(f'{{{gap}}}' for gap in GAPS[:count])})", formula)
                except tree.FormulaMistake:
                    break

    def names(self, scope: Scope) -> list[Pattern]:
        """Those with no gap: what is in hand, its values by their labels alone, and the rules' texts."""
        key = tuple((name, local.type, local.label) for name, local in scope.items())
        if key not in self._by_scope:
            self._by_scope[key] = [each for each in (*self._in_hand(scope), *self._texts) if each.parts]
        return self._by_scope[key]

    def _in_hand(self, scope: Scope) -> Iterator[Pattern]:
        hand, latest = hand_of(scope), [name for name in reversed(list(scope)) if name != REPORT]
        for name in ("it", *latest, *self._book.everywhere, "yes", "no", "none"):
            if name != "campaign":
                yield Pattern(keys_of(self._say(self._words.value(name, hand))), tree_of(name))
        yield Pattern(keys_of(self._say(_("nobody"))), tree_of("none"))
        owners = [("it", type) for type in self._types] + [("campaign", CAMPAIGN)]
        others = sorted(latest, key=lambda name: name != "battle")
        owners += [(name, scope[name].type) for name in others if scope[name].type in self._types]
        for owner, type in owners:
            for name, parts in self._implied_values(type):
                yield Pattern(parts, tree.Dot(tree.Name(owner), name), (owner, type))
        for offer in self._offers.in_scope(scope):
            if offer.source.startswith("distinct("):
                yield Pattern(keys_of(offer.words), tree_of(offer.source))

    def _implied_values(self, type: Type) -> list[tuple[str, tuple[str, ...]]]:
        """Each value's words where it goes without saying whose it is."""
        if type not in self._implied:
            owners = {BATTLE: ("battle", "it"), CAMPAIGN: ("campaign",)}.get(type, ("it",))
            hand = InHand(dict.fromkeys(owners, type), subject="it")
            self._implied[type] = [
                (name, keys_of(self._say(self._words.read(tree.Dot(tree.Name(owner), name), hand))))
                for owner in owners
                for name in self._offers.attributes(type, in_report=True)
            ]
        return self._implied[type]

    @cached_property
    def _texts(self) -> list[Pattern]:
        return [Pattern(keys_of(said), tree_of(quoted(word))) for word, said in self._offers.all_words()]
