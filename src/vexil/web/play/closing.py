"""Says why an order that a page was showing is not open any more."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from vexil.kernel import REFEREE, Command, Game, Prompt, Refusal, Wording, _
from vexil.kernel.inputs.refusal import Malformed


def why_not_open(
    game: Game, seats: Sequence[str], key: str, seen: int | None, now: datetime, *, standing_in: bool
) -> Wording:
    """`key` is that of a prompt which one of these seats had at entry `seen`."""
    for seat in seats if seen and seen <= game.tally.head else ():
        then = game.scene_at(seen or 1, seat, blind=standing_in)
        if prompt := next((each for each in game.ruleset.prompts(then) if each.key == key), None):
            reason = game.ruleset.why_not_open(game.scene(seat, now, blind=standing_in), prompt)
            if reason := reason or _refusal(game, REFEREE if standing_in else seat, prompt, now):
                return reason
    if game.status(now).over:
        return _("The game has ended.")
    return _("The game has moved on, and that order is no longer open.")


def _refusal(game: Game, by: str, prompt: Prompt, now: datetime) -> Wording | None:
    """What the rules would answer, unless that is about one of the form's fields."""
    defaults = {ask.name: ask.default for ask in prompt.asks if ask.default is not None}
    try:
        game.preview(Command(by, prompt.do, now, prompt.complete(defaults)))
    except Refusal as refusal:
        about_a_field = refusal.place[:1] in [(ask.name,) for ask in prompt.asks]
        return None if about_a_field or isinstance(refusal, Malformed) else refusal.message
    return None
