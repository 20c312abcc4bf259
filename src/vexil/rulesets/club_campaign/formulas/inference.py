"""K4: gives a formula its type, or says what is wrong with it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from vexil.kernel import _, suggest

from . import tree
from .limits import DEEPEST_CHAIN
from .tree import Node
from .types import FLAG, FORCE, NOTHING, NUMBER, PLACE, TEXT, UNIT, Type, common, fits

# The names that a formula can use where it stands, with their types.
Names = Mapping[str, Type]

# How each function is written, with the fewest and the most arguments that it takes.
FUNCTIONS: dict[str, tuple[str, int, int | None]] = {
    "count": ("count(LIST)", 1, 1),
    "sum": ("sum(LIST)", 1, 1),
    "min": ("min(LIST), min(A, B, …)", 1, None),
    "max": ("max(LIST), max(A, B, …)", 1, None),
    "floor": ("floor(X)", 1, 1),
    "ceiling": ("ceiling(X)", 1, 1),
    "first": ("first(LIST)", 1, 1),
    "last": ("last(LIST)", 1, 1),
    "distinct": ("distinct(LIST)", 1, 1),
    "sort": ("sort(LIST, KEY, …)", 1, None),
    "if": ("if(TEST, A, B)", 3, 3),
    "distance": ("distance(PLACE, PLACE)", 2, 2),
    "dice": ("dice(COUNT, SIDES)", 2, 2),
    "roll": ("roll(TEXT), roll(LIST)", 1, 1),
    "pick": ("pick(LIST)", 1, 1),
    "force": ('force("NAME")', 1, 1),
    "unit": ('unit("FORCE/NAME")', 1, 1),
    "place": ('place("NAME")', 1, 1),
}
_LOOKED_UP = {"force": FORCE, "unit": UNIT, "place": PLACE}


class Vocabulary(Protocol):
    """The names that a campaign's rules give meaning to."""

    @property
    def everywhere(self) -> Names:
        """The names that every formula sees."""

    def attribute(self, owner: Type, node: tree.Dot, names: Names, depth: int) -> tuple[Type, int]:
        """The type of `owner.name`, and how many levels deep its evaluation goes. An unknown name raises."""


class Inference:
    """Finds one formula's type. `deepest` is then how far its evaluation nests, counted from `depth`."""

    def __init__(self, vocabulary: Vocabulary, *, rolls: bool = False, depth: int = 0) -> None:
        self._vocabulary = vocabulary
        self._rolls = rolls
        self._depth = depth
        self.deepest = depth

    def type_of(self, node: Node, names: Names) -> Type:
        self._depth += 1
        self._note_depth(node, self._depth)
        found = self._type_of(node, names)
        self._depth -= 1
        return found

    def want(self, node: Node, names: Names, *wanted: Type) -> Type:
        """The node's type, which must fit one of those wanted."""
        found = self.type_of(node, names)
        if not any(fits(found, each) for each in wanted):
            raise mismatch(node, wanted[0], found)
        return found

    def item_of(self, node: Node, names: Names) -> Type:
        """The type of the items of a node that must be a list."""
        found = self.type_of(node, names)
        if not found.many and found != NOTHING:
            raise mismatch(node, NOTHING.listed, found)
        return found.item

    def _note_depth(self, node: Node, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > DEEPEST_CHAIN:
            raise node.mistake(_("Too many worked-out values rest on one another here."))

    def _type_of(self, node: Node, names: Names) -> Type:
        match node:
            case tree.Constant(value):
                return NOTHING if value is None else FLAG if isinstance(value, bool) else NUMBER
            case tree.Text():
                for part in tree.children(node):
                    self.type_of(part, names)
                return TEXT
            case tree.Dice():
                self._require_dice_allowed(node)
                return NUMBER
            case tree.ListOf(items):
                found = NOTHING
                for item in items:
                    found = _common_type(item, found, self.type_of(item, names).item)
                return found.listed
            case tree.Name():
                return self._name(node, names)
            case tree.Dot():
                return self._dot(node, names)
            case tree.Unary(operator, operand):
                wanted = FLAG if operator == "not" else NUMBER
                self.want(operand, names, wanted)
                return wanted
            case tree.Binary():
                return self._binary(node, names)
            case tree.Where(items, test):
                item_type = self.item_of(items, names)
                self.want(test, {**names, "it": item_type}, FLAG)
                return item_type.listed
        assert isinstance(node, tree.Call)
        return self._call(node, names)

    def _require_dice_allowed(self, node: Node) -> None:
        if not self._rolls:
            raise node.mistake(_("Only steps may roll dice."))

    def _name(self, node: tree.Name, names: Names) -> Type:
        if found := names.get(node.name) or self._vocabulary.everywhere.get(node.name):
            return found
        known = [name for name in (*names, *self._vocabulary.everywhere) if name.isidentifier()]
        complaint = _("The name “{name}” means nothing here. A text goes in double quotes.", name=node.name)
        raise node.mistake(suggest(complaint, node.name, known))

    def _dot(self, node: tree.Dot, names: Names) -> Type:
        owner = self.type_of(node.owner, names)
        if owner.item == NOTHING:
            return owner
        found, levels = self._vocabulary.attribute(owner.item, node, names, self._depth)
        self._note_depth(node, self._depth + levels)
        return found.listed if owner.many else found

    def _binary(self, node: tree.Binary, names: Names) -> Type:
        if node.operator in ("and", "or", "*", "/"):
            wanted = FLAG if node.operator in ("and", "or") else NUMBER
            self.want(node.left, names, wanted)
            self.want(node.right, names, wanted)
            return wanted
        left = self.type_of(node.left, names)
        if node.operator == "in":
            item = self.item_of(node.right, names)
            if left.many:
                raise mismatch(node.left, left.item, left)
            _common_type(node.left, item, left)
            return FLAG
        both = _common_type(node.right, left, self.type_of(node.right, names))
        if node.operator in ("=", "!="):
            return FLAG
        if node.operator in ("+", "-"):
            if not (both.many or fits(both, NUMBER)):
                raise mismatch(node.left, NUMBER, both)
            return both
        if not (fits(both, NUMBER) or both == TEXT):
            raise mismatch(node.left, NUMBER, both)
        return FLAG

    def _call(self, node: tree.Call, names: Names) -> Type:
        function, arguments = node.function, node.arguments
        if function not in FUNCTIONS:
            complaint = _("There is no function “{name}”.", name=function)
            raise node.mistake(suggest(complaint, function, FUNCTIONS))
        usage, least, most = FUNCTIONS[function]
        if not least <= len(arguments) <= (most or len(arguments)):
            raise node.mistake(_("This function is written {usage}.", usage=usage))
        if function in tree.ROLLING:
            self._require_dice_allowed(node)
        match function:
            case "count":
                self.item_of(arguments[0], names)
            case "sum":
                self.want(arguments[0], names, NUMBER.listed)
            case "roll":
                self.want(arguments[0], names, TEXT, TEXT.listed)
            case "min" | "max" if len(arguments) == 1:
                self.want(arguments[0], names, NUMBER.listed, NUMBER)
            case "first" | "last" | "pick":
                return self.item_of(arguments[0], names)
            case "distinct":
                return self.item_of(arguments[0], names).listed
            case "sort":
                item = self.item_of(arguments[0], names)
                for key in arguments[1:] or [tree.Name("it", start=node.start, end=node.end)]:
                    self.want(key, {**names, "it": item}, NUMBER, TEXT, FLAG)
                return item.listed
            case "if":
                self.want(arguments[0], names, FLAG)
                return _common_type(arguments[2], *(self.type_of(each, names) for each in arguments[1:]))
            case "force" | "unit" | "place":
                self.want(arguments[0], names, TEXT)
                return _LOOKED_UP[function]
            case _:
                for argument in arguments:
                    self.want(argument, names, PLACE if function == "distance" else NUMBER)
        return NUMBER.listed if function == "dice" else NUMBER


def mismatch(node: Node, wanted: Type, found: Type) -> tree.FormulaMistake:
    if wanted.base == found.base == "row" and wanted.of != found.of:
        text = _("These are rows of two catalogues, “{one}” and “{other}”.", one=wanted.of, other=found.of)
    else:
        text = _(
            "This must be {wanted}, but it is {found}.", wanted=wanted.in_words(), found=found.in_words()
        )
    return node.mistake(text)


def _common_type(node: Node, earlier: Type, found: Type) -> Type:
    if (both := common(earlier, found)) is None:
        raise mismatch(node, earlier, found)
    return both
