"""Takes a common rule out, with whatever only it used, and says beforehand what that is."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from vexil.kernel import Wording

from ...setup.campaign_rules import OWNERS
from ...setup.checking.formulas import Where
from ..document import Spot
from ..form import Form
from ..places import link_to
from ..removing import in_words, unlist
from ..uses import uses_of
from .draft import Draft

TakeOut = Callable[[Draft], None]


def _afresh(form: Form, document: dict[str, Any]) -> Form:
    return Form(document, form.address, form.say, {})


def untick(form: Form, take_out: TakeOut) -> None:
    before = _afresh(form, deepcopy(form.document))
    take_out(Draft(form.rules, form.say))
    now = _afresh(form, form.document)
    unlist(
        now,
        [
            each
            for each in (before.rules / "actions").entries()
            if each.key not in (now.rules / "actions").get({})
        ],
    )
    while unused := _no_longer_used(before, now := _afresh(form, form.document)):
        unlist(now, unused)
        for each in unused:
            each.clear()


def _no_longer_used(before: Form, now: Form) -> list[Spot]:
    rules = now.rules
    sections = [rules / "tables", rules / "routines", rules / "actions"]
    # A game that fights the battles may read any of the others.
    if not (rules / "battles" / "played_as").get():
        sections += [
            rules / "catalogues",
            rules / "battles" / "asks",
            *(rules / "values" / each for each in OWNERS),
        ]
    was, left = str(before.rules.get()), str(rules.get())
    # Looking for uses is slow, so it is only done for names that are now written less often.
    named_less = (
        each
        for section in sections
        for each in section.entries()
        if left.count(each.key) < was.count(each.key)
    )
    return [each for each in named_less if not _is_used(now, each.path) and _is_used(before, each.path)]


def _is_used(form: Form, path: Where) -> bool:
    """That a kind gives a value its start is no use of it."""
    uses = (use.spot.path for use in uses_of(form, Spot(form.rules.root, path)))
    return any(where[0] != "kinds" and where[: len(path)] != path for where in uses)


def losses(form: Form, take_out: TakeOut) -> list[tuple[Wording, str]]:
    """Each part that would go or change, in words and with its address."""
    trial = _afresh(form, deepcopy(form.document))
    parts = list(_records(trial.rules))
    untick(trial, take_out)
    left = {id(record) for _path, record in _records(trial.rules)}
    found: list[Where] = []
    for path, record in parts:
        if id(record) not in left and not any(path[: len(each)] == each for each in found):
            found.append(path)
    for path, record in parts:
        was = Spot(form.rules.root, path).get()
        changed = (key for key in was if isinstance(was[key], str) and was[key] != record.get(key))
        found += [(*path, key) for key in changed if id(record) in left and path[:1] != ("kinds",)]
    return list(
        {
            in_words(form, (*path, "if") if path in form.slots.steps else path): link_to(path)
            for path in found
        }.items()
    )


def _records(spot: Spot) -> Iterator[tuple[Where, dict[str, Any]]]:
    """Every step, phase, value and so on, each before those within it."""
    if isinstance(held := spot.get(), dict):
        yield spot.path, held
    for each in spot.entries() if isinstance(held, dict | list) else ():
        yield from _records(each)
