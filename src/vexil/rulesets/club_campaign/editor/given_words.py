"""The words that a text value can come to hold, found from the steps that give it one.

After “set Building to the name of the chosen plan”, a blank that is compared with Building offers the plans.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from ..formulas import tree
from ..formulas.parser import tree_of
from ..setup.book import Book
from .document import HOLE
from .slots import About, Slots, about, verb_of


@dataclass
class Given:
    words: list[str] = field(default_factory=list)
    # The price lists and kinds whose names it is given.
    names_of: list[About] = field(default_factory=list)
    # Some step gives it a text that cannot be foreseen.
    is_open: bool = False


def given_words(book: Book, slots: Slots) -> dict[About, Given]:
    found: dict[About, Given] = {}
    for step in slots.steps.values():
        key = {"set": "to", "add": "add"}.get(verb_of(step.get()))
        if not key or not (slot := slots.at[(step / key).path]).about:
            continue
        given = found.setdefault(slot.about, Given())
        try:
            node = tree_of(slot.spot.get(HOLE))
        except tree.FormulaMistake:
            continue
        owner, name = about(book, node, slot.scope) or ("", "")
        if word := tree.plain_text(node):
            given.words.append(word)
        elif name == "kind" or (name == "name" and owner.startswith("row of ")):
            given.names_of.append((owner, name))
        elif node != tree.Constant(None):
            given.is_open = True
    return found
