"""A game's thread of comments. A referee's announcement is a comment that is pinned and sent as a notice."""

from __future__ import annotations

from vexil.formats.writing.render import PlainText
from vexil.kernel import REFEREE, Model, Prose, Quote, Refusal, _, parse

from ..games.permissions import GameAccess
from ..games.talking import may_talk, talking
from ..models import Comment, Member
from ..notices import news

MOST_COMMENTS = 5000


class _Typed(Model):
    text: Prose


def others_in(access: GameAccess, seats: list[str] | None = None) -> list[Member]:
    """Those who hold these seats, or any, less this person."""
    ids = [
        seat.member_id for seat in access.seats if seat.member_id and (seats is None or seat.name in seats)
    ]
    return [member for member in Member.objects.filter(pk__in=ids) if member != access.member]


def add(access: GameAccess, text: str, *, announce: bool = False) -> Comment:
    with talking(access, as_referee=announce) as access:
        row, text = access.row, parse(_Typed, {"text": text}, "comment").text
        if not text:
            raise Refusal("comment", _("Write something first."))
        if row.comments.count() >= MOST_COMMENTS:
            raise Refusal("comment", _("A game holds at most {most} comments.", most=MOST_COMMENTS))
        seat = REFEREE if announce else access.held[0]
        comment = row.comments.create(member=access.member, seat=seat, text=text, pinned=announce)
        if announce:
            row.has_reminders = True
            news.tell(others_in(access), row, _("Announcement"), in_plain(text), f"comment {comment.pk}")
        return comment


def in_plain(text: str) -> str:
    """A comment's text without its BBCode."""
    return "\n".join(words for _quoted, words in PlainText().typed_sections(Quote(text)))


def may_remove(access: GameAccess, comment: Comment) -> bool:
    """Whether they wrote the comment or referee. One from another club belongs to whoever holds its seat."""
    own = comment.member_id == access.member.pk if comment.member_id and access.member else False
    return may_talk(access) and (
        own or access.referees or (not comment.member_id and comment.seat in access.held)
    )


def remove(access: GameAccess, number: int) -> None:
    with talking(access) as access:
        if comment := access.row.comments.filter(pk=number).first():
            if not may_remove(access, comment):
                raise Refusal("seat", _("Only its author or a referee may remove this."))
            news.withdraw(access.row, f"comment {comment.pk}")
            comment.delete()


def unpin(access: GameAccess, number: int) -> None:
    with talking(access, as_referee=True) as access:
        access.row.comments.filter(pk=number).update(pinned=False)
