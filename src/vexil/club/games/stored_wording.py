"""A phrase as JSON, so that the database can keep it until a reader, with a language, asks for it."""

from __future__ import annotations

import json
from datetime import datetime
from typing import Any

from vexil.kernel import Phrase


def write(value: object) -> str:
    """Takes a phrase, or anything that may fill one of its slots."""
    return json.dumps(value, default=_plain)


def read(stored: str) -> Any:
    return _rich(json.loads(stored)) if stored else None


def _plain(value: object) -> object:
    if isinstance(value, Phrase):
        return {"message": value.message, "slots": dict(value.slots), "plural": value.plural}
    return {"time": value.isoformat()} if isinstance(value, datetime) else str(value)


def _rich(value: Any) -> Any:
    match value:
        case {"message": message, "slots": slots, "plural": plural}:
            return Phrase(message, {name: _rich(each) for name, each in slots.items()}, plural)
        case {"time": time}:
            return datetime.fromisoformat(time)
        case list():
            return list(map(_rich, value))
    return value
