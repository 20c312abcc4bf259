"""The base of every setup, order, event and option, and the types that they share."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from ..text.phrases import N_, Phrase, Wording, _

REFEREE = "referee"
CLOCK = "clock"
LARGEST = 1_000_000_000
LAST_YEAR = 2999
_LONGEST_NAME = 120
_LONGEST_PROSE = 10_000
_LONGEST_PAGE = 50_000

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


class Model(BaseModel):
    # Schemas are built on first use, so that a command pays only for the orders in its file.
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        serialize_by_alias=True,
    )


class Invalid(ValueError):
    """Raised by a model's validator, to word its complaint for the user."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(message)
        self.message = message


@dataclass(frozen=True, eq=False)
class Labels:
    """Annotates a `Literal`, or a free name with usual values, with what users read for each value."""

    words: dict[str, Wording]


@dataclass(frozen=True)
class Widget:
    """How forms ask for the annotated field: `long`, `photo`, `player`, `raw`, `hidden` or `carried`.

    On a list, `unique` says that its rows' names must differ from those of this list in other records too.
    `users' title` says that a user wrote the field's title, so it is shown as it is.
    """

    kind: str


@dataclass(frozen=True)
class Refers:
    """Annotates a name in a setup that is the `name` of a row in this list: `factions`, `armies.units`.

    The setup form offers those rows, follows one that is renamed, and asks before one is removed.
    """

    rows: str


@dataclass(frozen=True)
class Shared:
    """Annotates a free name that means the same in all fields of this `kind`, such as a side.

    Forms spell it one way, and query one that is nearly another.
    """

    kind: str


def _prose(text: str, most: int = _LONGEST_PROSE) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _CONTROL.search(text):
        raise Invalid(_("This text holds a control character."))
    text = unicodedata.normalize("NFC", text)
    # Normalising lengthens a few letters, and what is stored must pass this check again when it is read.
    if len(text) > most:
        raise Invalid(_("The text may hold at most {most} characters.", most=most))
    return text


# Every request reads a whole position again, with each of its names several times.
@lru_cache(maxsize=10_000)
def _name(text: str) -> str:
    return " ".join(_prose(text, _LONGEST_NAME).split())


def _player(name: str) -> str:
    if name.casefold() in (REFEREE, CLOCK):
        raise Invalid(_("A player cannot be called “{name}”.", name=name))
    return name


def _no_bare_number(typed: object) -> object:
    """Refuses a number given as a time, since pydantic would take 20260301 for seconds since 1970."""
    if re.fullmatch(r"[+-]?[\d.]+", text := str(typed)):
        raise Invalid(_("A time such as 2026-03-01T20:00:00Z is wanted, not “{value}”.", value=text[:60]))
    return typed


def _moment(moment: datetime) -> datetime:
    moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    if not datetime(1970, 1, 1, tzinfo=UTC) <= moment < datetime(LAST_YEAR + 1, 1, 1, tzinfo=UTC):
        raise Invalid(_("The year must be from 1970 to 2999."))
    return moment.astimezone(UTC)


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=_LONGEST_NAME),
    AfterValidator(_name),
]
Player = Annotated[Name, AfterValidator(_player), Widget("player")]
Prose = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=_LONGEST_PROSE),
    AfterValidator(_prose),
    Widget("long"),
]
LongProse = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=_LONGEST_PAGE),
    AfterValidator(lambda text: _prose(text, _LONGEST_PAGE)),
]
Moment = Annotated[datetime, BeforeValidator(_no_bare_number), AfterValidator(_moment)]
Whole = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Field(ge=0, le=LARGEST)]
Positive = Annotated[int, Field(ge=1, le=LARGEST)]
# A picture that the club has stored, named by its digest; in a game file, any caption.
PhotoId = Annotated[Name, Widget("photo")]


class Setup(Model):
    """What every game may say at its opening. A rule set adds its ships, armies and map."""

    opened_at: Annotated[Moment | None, Widget("hidden")] = None
    say: Prose | None = Field(None, title=N_("Opening text"))
