"""Events: the facts of a game."""

from __future__ import annotations

from types import ModuleType
from typing import Any, ClassVar

from ..inputs.model import Model
from ..text.phrases import Phrase
from .report import Report


class Event(Model):
    """A fact that carries every number its report shows.

    Stored games are made of these, so `event` and the fields never change without a new format
    version, and `apply` consults no rule, table or option.
    """

    event: ClassVar[str]

    def apply(self, state: Any, /) -> None:
        """Changes the state in place. An event that only tells something leaves it alone."""

    def report(self) -> Report:
        """The event in words, for the story and posts."""
        return ()

    def preview_report(self) -> Report:
        """The report in a form's preview, for an event that words it as "would"."""
        return self.report()

    def closes(self) -> Phrase | None:
        """The title of the chapter that this event ends, such as "Round 3". A chapter makes one post."""
        return None

    def stored(self) -> dict[str, Any]:
        return {"event": self.event, **self.__pydantic_serializer__.to_python(self, mode="json")}


class Secret(Event):
    """What a sealed order says. It is kept beside the log, never in the state, until the rules open it."""


def events_in(*modules: ModuleType) -> list[type[Event]]:
    """The named events that these modules hold."""
    kinds = (kind for module in modules for kind in vars(module).values() if isinstance(kind, type))
    return list(dict.fromkeys(kind for kind in kinds if issubclass(kind, Event) and hasattr(kind, "event")))
