"""Tells from a list of names, before and after a form was filled in, which were renamed and which removed."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher, get_close_matches

from vexil.kernel import Phrase, Refusal, Wording, _, name_key


def renames(before: Sequence[str], after: Sequence[str]) -> dict[str, str | None]:
    """Each name that is gone, with the one that was typed in its place, or None if there is none."""
    changes: dict[str, str | None] = {name: None for name in before if name not in after}
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        gone = [name for name in before[start:end] if name in changes] if kind == "replace" else []
        typed = [name for name in after[new_start:new_end] if name not in before]
        if len(gone) <= len(typed):
            # A form adds its rows last.
            changes |= zip(gone, typed, strict=False)
            continue
        for name in typed:
            (closest,) = get_close_matches(name, gone, n=1, cutoff=0)
            changes[closest] = name
            gone.remove(closest)
    return changes


def check_no_new_twin(before: Collection[str], after: Collection[str], field: str) -> None:
    """Refuses a new name that is the same as another by `name_key`. Clashes already there may stay."""
    for name in after:
        if name not in before and any(other != name and name_key(other) == name_key(name) for other in after):
            raise Refusal("map", _("The map lists “{name}” twice.", name=name), field)


def still_used(name: Wording, users: Sequence[Wording]) -> Phrase:
    """The warning that removing this name also removes what depends on it."""
    distinct = list({str(user): user for user in users}.values())
    return _("“{name}” is used by: {users}. Whatever needs it there goes with it.", name=name, users=distinct)
