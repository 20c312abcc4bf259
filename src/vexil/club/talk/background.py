"""The club's own background text for a game, which its referees write."""

from __future__ import annotations

from vexil.kernel import Model, Refusal, _, parse
from vexil.kernel.inputs.model import LongProse
from vexil.kernel.recording.log import digest

from ..games.permissions import GameAccess
from ..games.talking import talking
from ..models import Background, StoredGame


class _Typed(Model):
    text: LongProse


def text_of(row: StoredGame) -> str:
    return Background.objects.filter(game=row).values_list("text", flat=True).first() or ""


def version(text: str) -> str:
    return digest(text)[:16]


def write(access: GameAccess, text: str, replaces: str) -> None:
    """Stores the text. `replaces` is the `version` that its writer saw, so that no referee's work is lost."""
    with talking(access, as_referee=True) as access:
        text, stored = parse(_Typed, {"text": text}, "background").text, text_of(access.row)
        if text != stored and replaces != version(stored):
            complaint = _("The text has changed since you began. Read it, then save again to replace it.")
            raise Refusal("stale", complaint)
        Background.objects.update_or_create(game=access.row, defaults={"text": text})
