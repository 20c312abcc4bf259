"""Prompts as JSON, in the reader's language: in full, or with each list of picks given once."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import fields as dataclass_fields
from typing import Any

from vexil.formats.writing.render import PlainText
from vexil.kernel import Ask, Phrase, Prompt, Refusal, _

from ..play.prompt_size import picks_in

MOST_PICKS = 500_000
# Parts of a prompt that only the pages' forms read.
_FOR_PAGES = ("confirmation", "model", "matching", "refers", "shared", "taken", "unique")


def in_full(prompts: Sequence[Prompt], words: PlainText) -> list[dict[str, Any]]:
    if sum(picks_in(prompt.asks) for prompt in prompts) > MOST_PICKS:
        text = _("These prompts list more than {most} picks. Ask again with compact=true.", most=MOST_PICKS)
        raise Refusal("size", text, "compact")
    return list(map(_Writer(words).written, prompts))


def compactly(prompts: Sequence[Prompt], words: PlainText) -> tuple[list[dict[str, Any]], list[Any]]:
    """The prompts, in which each `picks` is a place in the lists of picks; and those lists."""
    writer = _CompactWriter(words)
    return list(map(writer.written, prompts)), writer.lists


class _Writer:
    """Turns prompts into JSON, and converts once what they share.

    It knows things by their `id`, so the prompts must outlive it.
    """

    def __init__(self, words: PlainText) -> None:
        self._words = words
        self._known: dict[int, Any] = {}

    def written(self, value: Any) -> Any:
        if not (isinstance(value, list | tuple) or hasattr(value, "__dataclass_fields__")):
            return value
        if id(value) not in self._known:
            self._known[id(value)] = self._write(value)
        return self._known[id(value)]

    def _write(self, value: Any) -> Any:
        if isinstance(value, Phrase):
            return self._words.inline(value)
        if isinstance(value, list | tuple):
            return [self.written(each) for each in value]
        parts = {
            each.name: (self._picks if each.name == "picks" else self.written)(getattr(value, each.name))
            for each in dataclass_fields(value)
            if each.name not in _FOR_PAGES
        }
        return {"type": type(value).__name__.lower(), **parts} if isinstance(value, Ask) else parts

    def _picks(self, picks: Any) -> Any:
        return self.written(picks)


class _CompactWriter(_Writer):
    def __init__(self, words: PlainText) -> None:
        super().__init__(words)
        self.lists: list[Any] = []
        self._by_identity: dict[int, int] = {}
        self._by_content: dict[str, int] = {}

    def _picks(self, picks: Any) -> int:
        if id(picks) not in self._by_identity:
            written = self.written(picks)
            place = self._by_content.setdefault(json.dumps(written), len(self.lists))
            if place == len(self.lists):
                self.lists.append(written)
            self._by_identity[id(picks)] = place
        return self._by_identity[id(picks)]
