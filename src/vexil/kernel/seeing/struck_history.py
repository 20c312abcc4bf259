"""A game's history less what was struck from it. Perspectives are made on this, so no rule set need care."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from ..deciding.history import History
from ..deciding.position import Position, read_event
from ..recording.kernel_state import Unsealed
from ..recording.log import RawEntry
from ..recording.strikes import GONE, Strike, blanked, strings_in, without_photos
from .contributions import prose_keys


class StruckHistory(History):
    """A history with struck texts and photos blanked, in its entries and its positions.

    A position is built from the true events and blanked afterwards, so no blanked event is ever applied.
    """

    def __init__(self, whole: History, strikes: Sequence[Strike]) -> None:
        self.ruleset, self.tally = whole.ruleset, whole.tally
        self.log = _StruckLog(whole, strikes)
        self._whole = whole
        self.strikes = strikes

    @cached_property
    def position(self) -> Position:
        return self._blanked(self._whole.position)

    def position_at(self, entry: int) -> Position:
        return self._blanked(self._whole.position_at(entry))

    def _blanked(self, position: Position) -> Position:
        position = without_struck_photos(position, self.strikes)
        in_prose = {each.value for each in self.strikes if each.reach in ("prose", "everywhere")}
        if not in_prose:
            return position
        kernel_state, state = json.loads(position.dump())
        # A text that has since become the name of something is shown as that name.
        anywhere = {each.value for each in self.strikes if each.reach == "everywhere"} - set(_keys(state))

        def load(state: Any) -> Position:
            return Position.load(self.ruleset, json.dumps([kernel_state, state]).encode())

        keys = prose_keys(self.ruleset)
        left = blanked(state, lambda text, prose: text in (in_prose if prose else anywhere), keys)
        return position if left == state else load(_where_allowed(state, left, load))


def _where_allowed(whole: Any, left: Any, read: Callable[[Any], object]) -> Any:
    """`left`, less any blank that `read` refuses: a text may also be a fixed value, such as "draw"."""
    with suppress(ValidationError):
        read(left)
        return left
    whole = deepcopy(whole)
    for parent, key in list(_blanks(whole, left)):
        text, parent[key] = parent[key], GONE
        try:
            read(whole)
        except ValidationError:
            parent[key] = text
    return whole


def _blanks(whole: Any, left: Any) -> Iterator[tuple[Any, Any]]:
    """Each place at which they differ, as a container in `whole` and a key or index."""
    for key in whole if isinstance(whole, dict) else range(len(whole)):
        if isinstance(whole[key], dict | list):
            yield from _blanks(whole[key], left[key])
        elif whole[key] != left[key]:
            yield whole, key


def _keys(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _keys(inner)


def without_struck_photos(position: Position, strikes: Sequence[Strike]) -> Position:
    """The position as if the struck photos had never been added. The same one, if it holds none of them."""
    photos = {each.value for each in strikes if each.reach == "photo"}
    dumped = position.dump() if photos else b""
    if not any(photo.encode() in dumped for photo in photos):
        return position
    kernel_state, state = json.loads(dumped)

    def with_blank(blank: str | None) -> Position:
        left = without_photos(state, photos, blank)
        return Position.load(position.ruleset, json.dumps([kernel_state, left]).encode())

    try:
        return with_blank(None)
    except ValidationError:
        # The field that held it cannot be null.
        return with_blank("")


class _StruckLog:
    """A log with struck texts and photos blanked.

    Each line keeps its entry's hash, which its contents then do not match.
    """

    def __init__(self, whole: History, strikes: Sequence[Strike]) -> None:
        self._whole = whole
        self._strikes = strikes
        self._keys = prose_keys(whole.ruleset)

    def __len__(self) -> int:
        return len(self._whole.log)

    def append(self, stored: RawEntry) -> None:
        raise TypeError("a perspective gives no order")

    def between(self, first: int, last: int) -> Iterable[RawEntry]:
        return map(self._entry, self._whole.log.between(first, last))

    def _entry(self, stored: RawEntry) -> RawEntry:
        entry = json.loads(stored.line)
        number = entry["number"]
        words = {key: entry[key] for key in ("say", "fields") if key in entry}
        strikes = self._strikes_on(number, words)
        entry |= self._blank(words, strikes)
        entry["events"] = [self._event(event, entry["format"][1], strikes) for event in entry["events"]]
        line = json.dumps(entry, separators=(",", ":"), ensure_ascii=False)
        return RawEntry(line, stored.private and self._private(stored.private, number))

    def _strikes_on(self, number: int, words: Any) -> list[Strike]:
        """The strikes that apply to an entry.

        It keeps its own words, even if they are struck from another.
        """
        own = {text for text, _prose in strings_in(words)}
        return [
            each
            for each in self._strikes
            if each.entry == number
            or each.reach == "photo"
            or (each.reach != "entry" and each.entry < number and each.value not in own)
        ]

    def _private(self, private: str, number: int) -> str:
        kept = json.loads(private)
        strikes = self._strikes_on(number, kept)
        kept |= self._blank({"say": kept.get("say")}, strikes)
        return json.dumps(kept | {"secret": self._event(kept["secret"], kept["format"], strikes)})

    def _event(self, event: dict[str, Any], version: int, strikes: list[Strike]) -> dict[str, Any]:
        if event["event"] == Unsealed.event:
            return event | {"private": self._private(event["private"], event["entry"])}
        left: dict[str, Any] = self._blank(event, strikes) | {"event": event["event"]}
        if left != event:
            left = _where_allowed(event, left, lambda each: read_event(self._whole.ruleset, each, version))
        return left

    def _blank(self, value: Any, strikes: list[Strike]) -> Any:
        in_prose = {each.value for each in strikes}
        anywhere = {each.value for each in strikes if each.reach in ("photo", "everywhere")}
        return blanked(value, lambda text, prose: text in (in_prose if prose else anywhere), self._keys)
