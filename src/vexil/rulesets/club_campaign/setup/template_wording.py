"""A template in the language of whoever opens it.

Every text that players read is one message of the catalogue. A kind, a result or a row is the same message
wherever it stands, as a key or between a formula's quotes, so formulas still match it once it is translated.
The names of values, questions, actions and tables stay as they are: players read their labels.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from vexil.kernel import Phrase

from ..formulas.parser import is_name
from .campaign_rules import OWNERS, CampaignRules
from .checking.rules import steps_in
from .fields import flag_in
from .templates import template, template_ids

# Keys whose value players read, and keys that take one of the format's own words or an untranslated name.
_READ = {
    "name",
    "text",
    "label",
    "help",
    "note",
    "say",
    "task",
    "else",
    "briefing",
    "create",
    "kind",
    "choices",
}
_KEPT = {
    "type",
    "orders",
    "actions",
    "battles",
    "offer",
    "table",
    "pair",
    "reset",
    "by",
    "map",
    "ways",
}
_KEPT |= {"ties", "swaps", "played_as"}
_QUOTED_OR_NAME = re.compile(r'"([^"]*)"|(\.?)\b([^\W\d]\w*)')
_BRACED = re.compile(r"\{[^{}]*\}")


def in_language(id: str, say: Callable[[Phrase], str]) -> CampaignRules:
    """A template, translated. `say` gives a phrase's message in the reader's language, braces and all."""
    return CampaignRules.model_validate(_Translator(template(id), say).rules())


def template_messages() -> list[str]:
    """All that `in_language` asks a catalogue for."""
    messages: dict[str, str] = {}
    for id in template_ids():
        in_language(id, lambda phrase: messages.setdefault(phrase.message, phrase.message))
    return list(messages)


class _Translator:
    def __init__(self, rules: CampaignRules, say: Callable[[Phrase], str]) -> None:
        self._rules, self._say = rules, say
        # These names have no label, so the rules page shows them as they are.
        named_by_steps = [name for _where, step in steps_in(rules) for name in (step.let, step.as_) if name]
        self._names = {
            name: self._as_name(name) for name in (*rules.catalogues, *rules.routines, *named_by_steps)
        }
        values = {name for owner in OWNERS for name in rules.values.of(owner)}
        columns = [column for rows in rules.catalogues.values() for row in rows.values() for column in row]
        self._columns = {column: self._as_name(column) for column in columns if column not in values}

    def rules(self) -> dict[str, Any]:
        data = self._rules.as_file()
        words, kinds, catalogues = (data.pop(key, {}) for key in ("words", "kinds", "catalogues"))
        data.setdefault("battles", {}).pop("results", None)
        data = self._record(data)
        data["routines"] = {self._names[name]: steps for name, steps in data.get("routines", {}).items()}
        data["words"] = {key: self._text(word) for key, word in words.items()}
        data["kinds"] = {owner: self._rows(rows) for owner, rows in kinds.items()}
        data["catalogues"] = {self._names[name]: self._rows(rows) for name, rows in catalogues.items()}
        results = self._rules.battles.results.items()
        data["battles"]["results"] = {self._text(one): self._text(other) for one, other in results}
        return data

    def _as_name(self, name: str) -> str:
        translated = re.sub(r"\W+", "_", self._say(Phrase(name.replace("_", " "))))
        return translated if is_name(translated) else name

    def _rows(self, rows: dict[str, dict[str, Any]]) -> dict[str, Any]:
        return {
            self._text(name): {self._columns.get(key, key): self._text(cell) for key, cell in cells.items()}
            for name, cells in rows.items()
        }

    def _record(self, record: dict[str, Any]) -> dict[str, Any]:
        return {key: self._field(key, value) for key, value in record.items()}

    def _field(self, key: str, value: Any) -> Any:
        match key, value:
            case "values", dict():
                return {owner: self._by_name(rules) for owner, rules in value.items()}
            case "asks" | "actions" | "tables" | "routines" | "cost", dict():
                return self._by_name(value)
            case "awards" | "kinds", dict():
                return {self._text(title): self._field("", each) for title, each in value.items()}
            case "rows", dict():
                return {self._text(at): self._field("text", row) for at, row in value.items()}
            case _, dict():
                return self._record(value)
            case _, list():
                return [self._field(key, item) for item in value]
            case _, str() if key in _READ or key == "start":
                return self._text(value)
            case _, str() if key not in _KEPT:
                return self._formula(value)
        return value

    def _by_name(self, records: dict[str, Any]) -> dict[str, Any]:
        return {name: self._field("", record) for name, record in records.items()}

    def _text(self, text: Any) -> Any:
        if isinstance(text, list):
            return [self._text(each) for each in text]
        if not isinstance(text, str) or flag_in(text) is not None:
            return text
        paragraphs = [
            self._say(Phrase(each)) if re.search(r"[^\W\d]", _BRACED.sub("", each)) else each
            for each in text.split("\n\n")
        ]
        return _BRACED.sub(lambda braced: self._formula(braced[0]), "\n\n".join(paragraphs))

    def _formula(self, source: str) -> str:
        def translated(found: re.Match[str]) -> str:
            quoted, dot, name = found.groups()
            if name is None:
                return f'"{self._text(quoted)}"'
            return f"{dot}{(self._columns if dot else self._names).get(name, name)}"

        return _QUOTED_OR_NAME.sub(translated, source)
