"""What a game has outside its log, as a transfer file holds it. Accounts do not travel, so it names seats."""

from __future__ import annotations

from typing import Annotated, Self, TypeVar

from django.db import models
from pydantic import Field, model_validator

from vexil.kernel import Count, Model, Name, Prose
from vexil.kernel.inputs.model import LongProse, Moment
from vexil.kernel.recording.strikes import Strike

from ..games.storage import keep_strikes, strikes_of
from ..models import Background, Comment, Meeting, StoredGame
from ..talk import background
from ..talk.comments import MOST_COMMENTS

_NameOrBlank = Name | Annotated[str, Field(max_length=0)]


class _Comment(Model):
    seat: Name
    text: Prose
    pinned: bool
    written_at: Moment


class _Meeting(Model):
    battle: Prose
    agreed_time: Moment | None
    agreed_place: _NameOrBlank
    proposed_time: Moment | None
    proposed_place: _NameOrBlank
    proposed_by: _NameOrBlank
    accepted_by: list[Name]
    declined_by: _NameOrBlank
    revision: Count


Packed = TypeVar("Packed", bound=Model)


def _packed(kind: type[Packed], rows: models.QuerySet[Comment] | models.QuerySet[Meeting]) -> list[Packed]:
    return [kind.model_validate(row) for row in rows.order_by("pk").values(*kind.model_fields)]


class Talk(Model):
    comments: list[_Comment] = Field([], max_length=MOST_COMMENTS)
    background: LongProse = ""
    meetings: list[_Meeting] = []
    strikes: tuple[Strike, ...] = ()

    @model_validator(mode="after")
    def _one_meeting_a_battle(self) -> Self:
        if len({each.battle for each in self.meetings}) < len(self.meetings):
            raise ValueError("a battle has two dates")
        return self

    @classmethod
    def of(cls, row: StoredGame) -> Self:
        return cls(
            comments=_packed(_Comment, row.comments.all()),
            background=background.text_of(row),
            meetings=_packed(_Meeting, row.meetings.all()),
            strikes=strikes_of(row),
        )

    def store(self, row: StoredGame) -> None:
        """Adds the comments, dates, background and strikes to a game that has none yet."""
        Comment.objects.bulk_create(Comment(game=row, **each.model_dump()) for each in self.comments)
        Meeting.objects.bulk_create(Meeting(game=row, **each.model_dump()) for each in self.meetings)
        if self.background:
            Background.objects.create(game=row, text=self.background)
        keep_strikes(row, self.strikes)
        row.has_reminders = bool(self.meetings) or any(each.pinned for each in self.comments)
        row.save(update_fields=["strikes", "has_reminders"])
