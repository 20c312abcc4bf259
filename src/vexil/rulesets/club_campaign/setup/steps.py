"""K5: a step, as the rules write it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from vexil.kernel import Invalid, Model, Name, Prose, _

from ..formulas.parser import Written, text_source
from .clash_options import Clash, Retreat
from .fields import Formula, Names, OneOrMore, Template

# Each verb, with the other keys that it needs and those that it may have. `then` is the step `if`.
VERBS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "add": (("to",), ()),
    "take": (("from",), ()),
    "set": (("to",), ()),
    "let": (("be",), ()),
    "repeat": (("do",), ()),
    "each": (("do",), ("as",)),
    "run": ((), ()),
    "table": ((), ("at",)),
    "create": ((), ("for", "at", "name")),
    "remove": ((), ()),
    "restore": ((), ()),
    "offer": ((), ("to", "by")),
    "battle": ((), ("at",)),
    "pair": ((), ()),
    "clash": ((), ("do",)),
    "retreat": ((), ("else",)),
    "say": ((), ("to",)),
    "task": ((), ()),
    "end": ((), ()),
    "then": (("if",), ("else",)),
}
_FORMULAS = ("if", "add", "take", "set", "repeat", "each", "remove", "restore", "battle", "be", "to", "from")
_TEXTS = ("create", "name", "say", "task")


class Step(Model):
    """One verb, with the keys that go with it in `VERBS`. Any step may have an `if` and a `note`."""

    if_: Formula | None = Field(None, alias="if")
    add: Formula | None = None
    take: Formula | None = None
    set: Formula | None = None
    let: Name | None = None
    repeat: Formula | None = None
    each: Formula | None = None
    run: Name | None = None
    table: Name | None = None
    create: Template | None = None
    remove: Formula | None = None
    restore: Formula | None = None
    offer: Names | None = None
    battle: Formula | None = None
    pair: Literal["swiss", "round-robin", "random"] | None = None
    clash: Clash | None = None
    retreat: Retreat | None = None
    say: Template | None = None
    task: Template | None = None
    end: bool | None = None

    to: Formula | None = None
    # Who answers an offer, if not the force's player.
    by: Literal["referee"] | None = None
    from_: Formula | None = Field(None, alias="from")
    be: Formula | None = None
    for_: Formula | None = Field(None, alias="for")
    at: Formula | None = None
    name: Template | None = None
    as_: Name | None = Field(None, alias="as")
    do: Steps | None = None
    then: Steps | None = None
    else_: Steps | None = Field(None, alias="else")
    # The organiser's own words for what the step is for.
    note: Prose | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_blanks_filled(cls, given: Any) -> Any:
        """`to: null` means `to: none`, and a step with only an `else` has an empty `then`."""
        if not isinstance(given, dict):
            return given
        blanks: dict[str, Any] = {key: "none" for key in ("to", "be") if given.get(key, "") is None}
        if "else" in given and all(str(key).lower() not in VERBS for key in given):
            blanks["then"] = []
        return given | blanks

    @model_validator(mode="after")
    def _has_one_verb(self) -> Self:
        keys = [name.rstrip("_") for name in type(self).model_fields if getattr(self, name) is not None]
        verbs = [key for key in keys if key in VERBS]
        if len(verbs) != 1:
            raise Invalid(_("A step has exactly one of these keys: {keys}.", keys=list(VERBS)))
        needed, allowed = VERBS[verbs[0]]
        for key in needed:
            if key not in keys:
                raise Invalid(_("A step with “{verb}” needs “{key}” too.", verb=verbs[0], key=key))
        for key in keys:
            if key not in (*verbs, *needed, *allowed, "if", "note"):
                raise Invalid(_("A step with “{verb}” takes no “{key}”.", verb=verbs[0], key=key))
        return self

    @cached_property
    def verb(self) -> str:
        return next(verb for verb in VERBS if getattr(self, verb) is not None)

    def under(self, key: str) -> Any:
        """What the file has under this key."""
        return getattr(self, key if key in type(self).model_fields else f"{key}_")

    def formulas(self) -> Iterator[tuple[str, Written]]:
        """Its own formulas by key, with its texts as formulas."""
        for key in (*_FORMULAS, "for", "at", *_TEXTS):
            if (written := self.under(key)) is not None:
                yield key, text_source(written) if key in _TEXTS else written
        if options := self.clash or self.retreat:
            yield from ((self.verb, written) for _key, written in options.formulas())

    def bodies(self) -> Iterator[tuple[str, list[Step]]]:
        """The lists of steps within it, by key."""
        return ((key, self.under(key)) for key in ("do", "then", "else") if self.under(key))


Steps = Annotated[list[Step], OneOrMore]
