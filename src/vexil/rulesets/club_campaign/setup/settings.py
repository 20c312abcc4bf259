"""A campaign's settings: those of its values that no step changes, such as the points for a win."""

from __future__ import annotations

from ..formulas import tree
from ..formulas.parser import tree_of
from .book import Book
from .campaign_rules import ValueRule
from .checking.rules import steps_in


def settings_of(book: Book) -> dict[str, ValueRule]:
    changes = [step.set or (step.to if step.add else step.from_) for _where, step in steps_in(book.rules)]
    targets = [tree_of(written) for written in changes if written]
    return {
        name: rule
        for name, rule in book.stored["campaign"].items()
        if tree.Dot(tree.Name("campaign"), name) not in targets
    }
