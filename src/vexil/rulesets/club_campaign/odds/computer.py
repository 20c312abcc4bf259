"""The computer's orders for a campaign's seat. It only keeps play moving; the club's steps do the rest."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Suggestion

from ..forms.prompts import prompts
from ..state import CampaignScene


def suggest(scene: CampaignScene) -> Iterator[Suggestion]:
    """The computer's next order. It gives one at a time, and confirms no report: the referee does."""
    for prompt in prompts(scene):
        if prompt.awaited and prompt.do in ("choose", "accept", "done") and not prompt.asks:
            yield Suggestion(prompt.do, prompt.fixed, prompt.label)
            return
