"""What ties a campaign to the games of its battles, as a transfer file holds it."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from vexil.kernel import Model
from vexil.kernel.fielding import Cast

from ..games import stored_wording
from ..models import LinkedBattle, StoredGame

_Digest = Annotated[str, Field(pattern="^([0-9a-f]{64})?$")]


def _wording(stored: str) -> str:
    """Validates a stored phrase, so that one which lacks a slot fails here, and not on a page."""
    try:
        str(stored_wording.read(stored))
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("not a phrase") from error
    return stored


def _cast(stored: str) -> str:
    return stored and Cast.model_validate_json(stored).model_dump_json()


class Link(Model):
    key: str = Field(max_length=1000)
    status: Literal["open", "counted", "rewound", "by-hand", "dropped"]
    title: Annotated[str, Field(max_length=10_000), AfterValidator(_wording)]
    reason: Annotated[str, Field(max_length=10_000), AfterValidator(_wording)]
    secret: bool
    cast: Annotated[str, AfterValidator(_cast)]
    fingerprint: _Digest
    receipt: _Digest
    report: _Digest
    held: bool

    @classmethod
    def of(cls, link: LinkedBattle) -> Link:
        return cls(**{name: getattr(link, name) for name in cls.model_fields})

    def store(self, campaign: StoredGame, game: StoredGame | None) -> None:
        if game and not self.cast:
            raise ValueError("a battle's game has no cast")
        LinkedBattle.objects.create(campaign=campaign, game=game, **self.model_dump())
