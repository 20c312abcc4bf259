"""BattleScribe's XML and New Recruit's JSON, read into one tree."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from vexil.kernel import _

from ..archive import unzip
from ..documents import MOST_VALUES, FileMistake

# Each selection takes two levels: itself, and the list that holds it.
MOST_LEVELS = 100
# Forces, categories, selections, costs and profiles. A real list of the largest size holds far fewer.
MOST_NODES = 50_000
_LISTS = ("forces", "categories", "selections", "costs", "profiles", "characteristics")
# Of a profile, those that say what its model is.
_CHARACTERISTICS = ("type", "unit type", "troop type", "dc", "damage capacity", "notes", "unit notes")
_LONGEST_TEXT = 1000
_ATTRIBUTES = (
    *("id", "name", "customname", "type", "subtype", "number", "points", "value", "primary"),
    *("typename", "profiletypename", "cataloguename", "gamesystemname", "$text"),
)
_JOINERS = "\u200c\u200d"
_GAME_DATA = ("catalogue", "gamesystem", "dataindex")


@dataclass(slots=True)
class Node:
    """A roster, force, category, selection, cost, profile or characteristic. Its keys are in lower case."""

    attributes: dict[str, str]
    lists: dict[str, list[Node]] = field(default_factory=dict)

    def text(self, key: str) -> str:
        return one_line(self.attributes.get(key, "")[:_LONGEST_TEXT])

    def each(self, key: str) -> list[Node]:
        return self.lists.get(key, [])


def one_line(text: str) -> str:
    """The text with single spaces, and without the characters that a name may not hold."""
    words = " ".join(text.split())
    return "".join(each for each in words if each.isprintable() or each in _JOINERS).strip()


def not_a_roster() -> FileMistake:
    return FileMistake(
        _("This is not an army list. Paste it as text, or export it as .txt, .ros, .rosz or .json.")
    )


def _game_data() -> FileMistake:
    return FileMistake(_("This is a game's data file, not an army list. Export the list itself."))


def _too_deep() -> FileMistake:
    return FileMistake(_("The file is nested more than {most} deep.", most=MOST_LEVELS))


def _too_many(most: int = MOST_VALUES) -> FileMistake:
    return FileMistake(_("The file holds more than {most} values.", most=most))


def only_member(content: bytes) -> bytes:
    # macOS adds a hidden twin of each file that it zips.
    members = unzip(content, lambda name: not name.rpartition("/")[2].startswith("."))
    lists = [name for name in members if name.casefold().endswith((".ros", ".json"))]
    if len(lists) > 1:
        raise FileMistake(_("The archive holds several lists: {names}. Send one.", names=lists[:10]))
    if not lists and len(members) != 1:
        raise not_a_roster()
    return members[(lists or list(members))[0]]


class _Builder:
    """Builds the tree as the XML is parsed. It keeps only what is counted, so rules text costs no memory."""

    def __init__(self) -> None:
        self._open: list[Node | list[Node] | None] = []
        self._nodes = 0
        self.root: Node | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= MOST_LEVELS:
            raise _too_deep()
        tag = tag.rpartition("}")[2].casefold()
        holder = self._open[-1] if self._open else []
        if self.root and tag == "characteristic" and not _is_kept(attributes):
            self._open.append(None)
        elif isinstance(holder, list):
            self._nodes += 1
            if self._nodes > MOST_NODES:
                raise _too_many(MOST_NODES)
            node = _node(attributes | {"$text": ""} if tag == "characteristic" else attributes)
            holder.append(node)
            self._open.append(node)
            if self.root is None and tag != "roster":
                raise _game_data() if tag in _GAME_DATA else not_a_roster()
            self.root = self.root or node
        else:
            self._open.append(holder.lists.setdefault(tag, []) if holder and tag in _LISTS else None)

    def end(self, _tag: str) -> None:
        self._open.pop()

    def data(self, text: str) -> None:
        if isinstance(node := self._open[-1], Node) and "$text" in node.attributes:
            node.attributes["$text"] = (node.attributes["$text"] + text)[:_LONGEST_TEXT]


def _is_kept(characteristic: dict[str, Any]) -> bool:
    return _node(characteristic).text("name").casefold() in _CHARACTERISTICS


def _node(values: dict[str, Any]) -> Node:
    kept = ((key.casefold(), value) for key, value in values.items() if isinstance(value, str | bool))
    return Node({key: str(value) for key, value in kept if key in _ATTRIBUTES})


def from_xml(text: str, lines_before: int) -> Node:
    if text.count("<") > MOST_VALUES or text.count("=") > MOST_VALUES:
        raise _too_many()
    builder = _Builder()
    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    try:
        parser.feed(text)
        parser.close()
    except DefusedXmlException:
        if "<html" in text[:1000].casefold():
            raise not_a_roster() from None
        raise FileMistake(_("An army list may declare no document type and no entity.")) from None
    except ParseError as error:
        cause = _("This is not valid XML: {cause}.", cause=ErrorString(error.code))
        raise FileMistake(cause, error.position[0] + lines_before) from None
    assert builder.root
    return builder.root


def from_json(text: str) -> Node:
    if sum(map(text.count, "{[,")) > MOST_VALUES:
        raise _too_many()
    try:
        # New Recruit writes a name or an id as a number whenever it looks like one.
        data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        raise FileMistake(_("This is not valid JSON: {cause}.", cause=error.msg), error.lineno) from None
    except RecursionError:
        raise _too_deep() from None
    keys = {key.casefold(): value for key, value in data.items()}
    if isinstance(roster := keys.get("roster", data if "forces" in keys else None), dict):
        return _from_object(roster, ("roster",), count(1))
    raise _game_data() if keys.keys() & set(_GAME_DATA) else not_a_roster()


def _from_object(values: dict[str, Any], place: tuple[str | int, ...], nodes: Iterator[int]) -> Node:
    if next(nodes) > MOST_NODES:
        raise _too_many(MOST_NODES)
    if len(place) > MOST_LEVELS:
        raise _too_deep()
    node = _node(values)
    for key, items in values.items():
        if key.casefold() in _LISTS and items is not None:
            if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
                raise FileMistake(_("A list of records is wanted."), place=(*place, key))
            node.lists[key.casefold()] = [
                _from_object(item, (*place, key, n), nodes)
                for n, item in enumerate(items)
                if key.casefold() != "characteristics" or _is_kept(item)
            ]
    return node
