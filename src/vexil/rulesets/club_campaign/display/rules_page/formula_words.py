"""Reads a formula back in words.

A club's words have no known gender, so the phrases are ones that French and Italian can give with no article.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from vexil.kernel import Phrase, _

from ...formulas import tree
from ...formulas.inference import FUNCTIONS, Inference
from ...formulas.parser import Written, source_of, text_source, tree_of
from ...formulas.parser import quoted as as_text
from ...formulas.tree import Node
from ...formulas.types import FLAG, FORCE, NOTHING, NUMBER, Type
from ...setup.book import Book
from ...wording import label_of

# Whatever may fill a phrase's slot.
Words = object

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_BINDING = {"or": 1, "and": 2, "+": 4, "-": 4, "*": 5, "/": 5}
_COMPARING, _TIGHTEST = 3, 6
_OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "in": "not in"}
_DEFAULT_WORDS = {
    "force": _("force"),
    "forces": _("forces"),
    "unit": _("unit"),
    "units": _("units"),
    "place": _("place"),
    "places": _("places"),
    "round": _("round"),
    "rounds": _("rounds"),
}
_BUILT_IN = {
    "name": _("the name"),
    "kind": _("the kind"),
    "team": _("the team"),
    "rank": _("the rank"),
    "owner": _("the owner"),
    "result": _("the result"),
    "opponent": _("the opponent"),
    "opponents": _("opponents"),
    "allies": _("allies"),
    "neighbours": _("neighbours"),
    "battles": _("past battles"),
    "pending": _("battles still to play"),
    "other": _("the opponent's report"),
    "active": _("“Still in play”"),
    "attacked": _("“Attacker”"),
    "by_computer": _("“Played by the computer”"),
    "in_battle": _("“Away at a battle”"),
    "fielded": _("those brought to the battle"),
}
_PLURALS = {"kind": _("kinds"), "owner": _("owners"), "team": _("teams"), "rank": _("ranks")}


def joined(*parts: Words) -> Phrase:
    """The parts one after another, with nothing to translate between them."""
    if len(parts) > 2:
        parts = joined(*parts[: len(parts) // 2]), joined(*parts[len(parts) // 2 :])
    one, other, *_blanks = *parts, "", ""
    return _("{one}{other}", one=one, other=other)


def quoted(name: Words) -> Phrase:
    return _("“{name}”", name=name)


def all_of(items: Sequence[Words]) -> Words:
    return _("{one} and {other}", one=list(items[:-1]), other=items[-1]) if items[1:] else list(items)


def one_of(items: Sequence[Words]) -> Words:
    return _("{one} or {other}", one=list(items[:-1]), other=items[-1]) if items[1:] else list(items)


def beaten_by(book: Book, force: str) -> str:
    """The formula for the forces that one has beaten, each once. It is empty if no result is a win."""
    wins = [as_text(one) for one, other in book.rules.battles.results.items() if one != other]
    return f"distinct(({force}.battles where it.result in [{', '.join(wins)}]).opponents)" if wins else ""


@dataclass(frozen=True)
class InHand:
    """The names that a formula sees, with the labels of those that have one."""

    types: Mapping[str, Type] = field(default_factory=dict)
    labels: Mapping[str, Words] = field(default_factory=dict)
    # The thing whose values need no mention of whose they are.
    subject: str = "force"

    def with_name(self, name: str, type: Type, label: Words | None = None) -> InHand:
        labels = {key: each for key, each in self.labels.items() if key != name}
        labels |= {} if label is None else {name: label}
        return replace(self, types={**self.types, name: type}, labels=labels)


class FormulaWords:
    def __init__(self, book: Book, settings: Mapping[str, Words] | None = None) -> None:
        """`settings` are campaign values that play does not change. They are shown with their number."""
        self.book = book
        self.settings = settings or {}

    def word(self, key: str) -> Words:
        """The club's word for `force`, `units`, `round` and so on."""
        words = self.book.rules.words
        singular = getattr(words, key.removesuffix("s"))
        return getattr(words, key) or (_("{word}(s)", word=singular) if singular else _DEFAULT_WORDS[key])

    def label(self, owner: str, name: str) -> str:
        """The label of a value, a report's question or a catalogue's column."""
        values, asks = self.book.values, self.book.rules.battles.asks
        if owner in values or owner == "battle":
            rule = values.get(owner, {}).get(name) or asks.get(name)
        else:
            rule = next(
                (values[each][name] for each in ("unit", "place", "force") if name in values[each]), None
            )
        return label_of(name, rule)

    def type_of(self, node: Node, hand: InHand) -> Type:
        """A formula's type, or `NOTHING` if it is unknown, as it may be in steps that nothing uses."""
        try:
            return Inference(self.book, rolls=True).type_of(node, hand.types)
        except tree.FormulaMistake:
            return NOTHING

    def value(self, written: Written, hand: InHand) -> Words:
        return self.read(_tree_or_source(written), hand)

    def test(self, written: Written, hand: InHand) -> Words:
        """A formula in words, as a clause that is true or false."""
        return self._clause(_tree_or_source(written), hand)

    def text(self, text: str, hand: InHand) -> Words:
        """A text in words, with what will be filled in between square brackets."""
        node = _tree_or_source(text_source(text))
        assert isinstance(node, tree.Text)
        return self._filled(node, hand)

    def read(self, node: Node, hand: InHand) -> Words:
        match node:
            case tree.Constant(None):
                return _("nothing")
            case tree.Constant(bool(flag)):
                return _("yes") if flag else _("no")
            case tree.Constant(number):
                return number if isinstance(number, int) else float(number or 0)
            case tree.Text((Node() as only,)):
                return self.read(only, hand)
            case tree.Text():
                return quoted(self._filled(node, hand))
            case tree.Dice(count, sides):
                return f"{count if count > 1 else ''}D{sides}"
            case tree.ListOf(items):
                return all_of([self._operand(item, hand) for item in items]) or _("nothing")
            case tree.Name(name):
                return self._name(name, hand)
            case tree.Dot():
                return self._dot(node, hand)
            case tree.Unary("+" | "-" as sign, operand):
                return joined(_SIGNS[sign], self._operand(operand, hand))
            case tree.Binary(sign) if sign in _SIGNS:
                return self._arithmetic(node, hand)
            case tree.Where():
                return self.filtered(self._operand(node.items, hand), node, hand)
            case tree.Call():
                return self._call(node, hand)
        return _("whether {test}", test=self._clause(node, hand))

    def _filled(self, node: tree.Text, hand: InHand) -> Words:
        def filling(part: Node) -> Words:
            match part:
                case tree.Dot(tree.Name("campaign"), name) if name in self.settings:
                    return self.settings[name]
            return joined("[", self.read(part, hand), "]")

        return joined(*(part if isinstance(part, str) else filling(part) for part in node.parts))

    def _operand(self, node: Node, hand: InHand, binding: int = _TIGHTEST) -> Words:
        """A node in words, in brackets if what follows could be read as a part of it."""
        words = self.read(node, hand)
        return joined("(", words, ")") if _is_loose(node, binding) else words

    def _name(self, name: str, hand: InHand) -> Words:
        if name in hand.labels:
            return hand.labels[name]
        if name == "round":
            return _("the {round} number", round=self.word(name))
        if name in ("force", "unit", "place"):
            return _("this {thing}", thing=self.word(name))
        if name in ("forces", "units", "places"):
            return self.word(name)
        known = {
            "it": _("it"),
            "new": _("the newcomer"),
            "opponent": _("the opponent"),
            "battle": _("the battle"),
            "phase": _("the phase"),
            "kinds": _("kinds of {unit}", unit=self.word("unit")),
        }
        return known.get(name) or quoted(label_of(name))

    def _dot(self, node: tree.Dot, hand: InHand) -> Words:
        match node:
            case tree.Dot(
                tree.Call("last", (tree.Binary("+", tree.Dot(force, "battles"), tree.Dot(same, "pending")),)),
                "opponents",
            ) if force == same:
                return self._whose(_("opponents in the latest battle, played or not"), force, hand)
        name, owner_type = node.name, self.type_of(node.owner, hand)
        owner_name = node.owner.name if isinstance(node.owner, tree.Name) else None
        label = self.label(owner_type.base, name)
        if owner_name == "campaign":
            return self._campaign_value(name, label, self.type_of(node, hand))
        owner = self._operand(node.owner, hand)
        if name == "name" and owner_name != "it":
            return owner
        if (owner_name, name) == ("battle", "place"):
            return _("the {place} fought over", place=self.word("place"))
        implied = owner_name in ("battle", hand.subject)
        if name in ("units", "places") and owner_type.base != "battle":
            if owner_type.base == "place":
                here = _("{units} there", units=self.word(name))
                return here if implied else _("{units} in {place}", units=self.word(name), place=owner)
            if implied:
                return _("its {things}", things=self.word(name))
            return _("{things} of {owner}", things=self.word(name), owner=owner)
        if (
            owner_type.many
            and name in ("force", "place", *_PLURALS)
            and name not in self.book.values.get(owner_type.base, ())
        ):
            plural = _PLURALS.get(name) or self.word(f"{name}s")
            return _("{things} of {owner}", things=plural, owner=owner)
        own: Words = quoted(label)
        if name not in self.book.values.get(owner_type.base, ()):
            if name in ("force", "place", "round"):
                thing = self.word(name)
                own = _("its {thing}", thing=thing) if implied else _("the {thing}", thing=thing)
            own = _BUILT_IN.get(name, own)
        if implied:
            return own
        if _is_loose(node.owner, _TIGHTEST):
            return _("{value} of ({owner})", value=own, owner=self.read(node.owner, hand))
        return _("{value} of {owner}", value=own, owner=owner)

    def _whose(self, things: Words, owner: Node, hand: InHand) -> Words:
        if owner == tree.Name(hand.subject):
            return things
        return _("{things} of {owner}", things=things, owner=self._operand(owner, hand))

    def _campaign_value(self, name: str, label: str, type: Type) -> Words:
        if name not in self.settings:
            return quoted(label)
        if type == NUMBER:
            return joined(self.settings[name], " (", label, ")")
        return joined(quoted(label), " (", self.settings[name], ")")

    def _arithmetic(self, node: tree.Binary, hand: InHand) -> Words:
        binding = _BINDING[node.operator]
        one, other = self._operand(node.left, hand, binding), self._operand(node.right, hand, binding + 1)
        if not self.type_of(node, hand).many:
            return joined(one, f" {_SIGNS[node.operator]} ", other)
        if node.operator == "+":
            return _("{one}, then {other}", one=one, other=other)
        return _("{one} except {other}", one=one, other=other)

    def _with_it(self, items: Node, hand: InHand) -> InHand:
        return replace(hand.with_name("it", self.type_of(items, hand).item), subject="it")

    def filtered(self, items: Words, node: tree.Where, hand: InHand) -> Words:
        """The words for some items, narrowed by a `where`."""
        match _short_filter(node.test):
            case "owner", _:
                return _("{things} with no owner", things=items)
            case "=", kind:
                return _("{things} of the kind {kind}", things=items, kind=quoted(kind))
            case "!=", kind:
                return _("{things} not of the kind {kind}", things=items, kind=quoted(kind))
            case "flag", name:
                label = self.label(self.type_of(node.items, hand).base, name)
                return _("{things} marked {flag}", things=items, flag=quoted(label))
            case "no flag", name:
                label = self.label(self.type_of(node.items, hand).base, name)
                return _("{things} not marked {flag}", things=items, flag=quoted(label))
        test = self._clause(node.test, self._with_it(node.items, hand))
        return _("{things} for which {test}", things=items, test=test)

    def _call(self, node: tree.Call, hand: InHand) -> Words:
        function, arguments = node.function, node.arguments
        _usage, least, most = FUNCTIONS.get(function, ("", 1, 0))
        if len(arguments) < least or (most is not None and len(arguments) > most):
            return joined(function, "(", [self.read(each, hand) for each in arguments], ")")
        if function == "if":
            then, otherwise = (self._operand(each, hand, _COMPARING) for each in arguments[1:])
            test = self._clause(arguments[0], hand)
            return _("if {test}, {then}; otherwise {otherwise}", test=test, then=then, otherwise=otherwise)
        if function == "sort":
            inner = self._with_it(arguments[0], hand)
            match arguments:
                case (items, tree.Unary("-", key)):
                    things, by = self._operand(items, hand), self._operand(key, inner)
                    return _("{things}, in falling order of {key}", things=things, key=by)
            keys = [self._operand(key, inner) for key in arguments[1:]] or [_("it")]
            return _(
                "{things}, in rising order of {keys}", things=self._operand(arguments[0], hand), keys=keys
            )
        if function in ("min", "max", "distance", "dice") and arguments[1:]:
            return _of_several(function, [self._operand(each, hand, _BINDING["+"]) for each in arguments])
        match node:
            case tree.Call("first" | "last", (tree.Call("sort", (items, key)),)):
                things, by = self._operand(items, hand), self._operand(key, self._with_it(items, hand))
                if function == "first":
                    return _("the one among {things} that is lowest in {key}", things=things, key=by)
                return _("the one among {things} that is highest in {key}", things=things, key=by)
            case tree.Call(
                "distinct",
                (tree.Dot(tree.Where(tree.Dot(tree.Name(name) as force, "battles")), "opponents"),),
            ) if (beaten := beaten_by(self.book, name)) and node == tree_of(beaten):
                return self._whose(_("different beaten opponents"), force, hand)
            case tree.Call("sum", (tree.Call("dice", (count, sides)),)):
                many = self.read(count, hand)
                many = joined("(", many, ")") if isinstance(count, tree.Call | tree.Binary) else many
                parts = many, self._operand(sides, hand)
                return _("a roll of {count} D{sides}", count=parts[0], sides=parts[1])
        loose = isinstance(arguments[0], tree.Binary)
        return _of_one(function, (self._operand if loose else self.read)(arguments[0], hand))

    def _clause(self, node: Node, hand: InHand, *, negated: bool = False) -> Words:
        match node:
            # What the editor leaves of a test that is half written.
            case tree.Constant(None):
                return "…"
            case tree.Unary("not", operand):
                return self._clause(operand, hand, negated=not negated)
            case tree.Binary("and" | "or" as sign, left, right):
                one, other = (self._joint(each, sign, hand, negated) for each in (left, right))
                return (all_of if (sign == "and") != negated else one_of)([one, other])
            case tree.Binary(sign) if sign in _OPPOSITE:
                return self._comparison(node, _OPPOSITE[sign] if negated else sign, hand)
        flag = self._operand(node, hand)
        return _("{flag} is not ticked", flag=flag) if negated else _("{flag} is ticked", flag=flag)

    def _joint(self, node: Node, sign: str, hand: InHand, negated: bool) -> Words:
        """One side of an `and` or an `or`.

        A mix of them gets brackets, since readers do not know which binds.
        """
        inner = node
        while isinstance(inner, tree.Unary):
            inner = inner.operand
        mixed = isinstance(inner, tree.Binary) and inner.operator in ("and", "or")
        mixed = mixed and not (isinstance(node, tree.Binary) and node.operator == sign)
        clause = self._clause(node, hand, negated=negated)
        return joined("(", clause, ")") if mixed else clause

    def _comparison(self, node: tree.Binary, sign: str, hand: InHand) -> Words:
        if thrown := tree.tested_for_doubles(node):
            dice = self._operand(thrown, hand)
            return (
                _("{dice} has a double", dice=dice)
                if sign in ("<", "!=")
                else _("{dice} has no double", dice=dice)
            )
        one, other = self._operand(node.left, hand, _COMPARING), self._operand(node.right, hand, _COMPARING)
        match sign, node.left, node.right:
            case "=" | "<=" | ">" | "!=", tree.Call("count", (items,)), tree.Constant(0):
                things = self._operand(items, hand)
                if sign in ("=", "<="):
                    return _("there are none among {things}", things=things)
                return _("there is at least one among {things}", things=things)
            case "=" | "!=", _, tree.Constant(None):
                if self.type_of(node.left, hand) == FORCE:
                    sign, other = "=", _("nobody") if sign == "=" else _("somebody")
                elif self.type_of(node.left, hand) not in (NUMBER, FLAG):
                    return _("{one} is blank", one=one) if sign == "=" else _("{one} is not blank", one=one)
            case "not in", _, tree.ListOf((*firsts, last)) if firsts:
                others = [self._operand(each, hand) for each in firsts]
                return _(
                    "{one} is neither {others} nor {last}",
                    one=one,
                    others=others,
                    last=self._operand(last, hand),
                )
            case "in" | "not in", _, tree.ListOf(items) if items:
                sign, other = (
                    "=" if sign == "in" else "!=",
                    one_of([self._operand(each, hand) for each in items]),
                )
        return {
            "=": _("{one} is {other}", one=one, other=other),
            "!=": _("{one} is not {other}", one=one, other=other),
            "<": _("{one} is less than {other}", one=one, other=other),
            "<=": _("{one} is at most {other}", one=one, other=other),
            ">": _("{one} is more than {other}", one=one, other=other),
            ">=": _("{one} is at least {other}", one=one, other=other),
            "in": _("{one} is among {other}", one=one, other=other),
            "not in": _("{one} is not among {other}", one=one, other=other),
        }[sign]


def _tree_or_source(written: Written) -> Node:
    """A formula's tree, or its source as a text if it has a mistake, as an action that nothing uses may."""
    try:
        return tree_of(written)
    except tree.FormulaMistake:
        return tree.Text((source_of(written),))


def _is_loose(node: Node, binding: int) -> bool:
    """Whether its words need brackets beside an operator that binds this tightly."""
    match node:
        case tree.Binary(sign):
            return _BINDING.get(sign, _COMPARING) < binding
        case tree.Where(_, test):
            return _short_filter(test) is None
        case tree.Call("count" | "sum" | "distinct", (only,)):
            return isinstance(only, tree.Where | tree.Binary) and binding > _COMPARING
        case tree.Call(function):
            return binding > _COMPARING or function in ("if", "sort")
    return False


def _short_filter(test: Node) -> tuple[str, str] | None:
    """The commonest tests of a `where`, which a few words can say."""
    match test:
        case tree.Binary("=", tree.Dot(tree.Name("it"), "owner"), tree.Constant(None)):
            return "owner", ""
        case tree.Binary("=" | "!=" as sign, tree.Dot(tree.Name("it"), "kind"), tree.Text((str(kind),))):
            return sign, kind
        case tree.Dot(tree.Name("it"), name) if name not in _BUILT_IN:
            return "flag", name
        case tree.Unary("not", tree.Dot(tree.Name("it"), name)) if name not in _BUILT_IN:
            return "no flag", name
    return None


def _of_one(function: str, one: Words) -> Words:
    """The words for a function of one argument. For `force`, `unit` and `place`, they are the name alone."""
    return {
        "count": _("the number of {things}", things=one),
        "sum": _("the total of {things}", things=one),
        "min": _("the lowest of {things}", things=one),
        "max": _("the highest of {things}", things=one),
        "floor": _("{number}, rounded down", number=one),
        "ceiling": _("{number}, rounded up", number=one),
        "first": _("the first of {things}", things=one),
        "last": _("the last of {things}", things=one),
        "distinct": _("{things} (each counted once)", things=one),
        "roll": _("a roll of {dice}", dice=one),
        "pick": _("one at random among {things}", things=one),
    }.get(function, one)


def _of_several(function: str, parts: list[Words]) -> Words:
    return {
        "min": _("the lower of {numbers}", numbers=all_of(parts)),
        "max": _("the higher of {numbers}", numbers=all_of(parts)),
        "distance": _("the distance between {places}", places=all_of(parts)),
        "dice": _("{count} dice of {sides} sides", count=parts[0], sides=parts[1]),
    }[function]
