"""Text marked for translation. It stays a `Phrase` until a reader, with a language, asks for it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Phrase:
    """An English message with `{named}` slots. A `str` in a slot is users' text: never translated."""

    message: str
    slots: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None

    def __str__(self) -> str:
        english = self.plural if self.plural and self.slots["n"] != 1 else self.message
        return english.format_map({name: _plain(value) for name, value in self.slots.items()})


Wording = Phrase | str


def _plain(value: object) -> str:
    return ", ".join(map(_plain, value)) if isinstance(value, list | tuple) else str(value)


def _(message: str, /, **slots: object) -> Phrase:
    return Phrase(message, slots)


def ngettext(singular: str, plural: str, n: float, /, **slots: object) -> Phrase:
    """A phrase whose form depends on the count, which fills the `{n}` slot."""
    return Phrase(singular, {"n": n, **slots}, plural)


def N_(message: str) -> str:
    """Marks a message where only a plain string fits, such as a pydantic title."""
    return message
