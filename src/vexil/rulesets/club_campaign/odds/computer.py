"""The computer in a campaign's seat. It holds nothing up, and leaves all deeds to the club's steps."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Suggestion

from ..forms.prompts import prompts
from ..state import CampaignScene


def suggest(scene: CampaignScene) -> Iterator[Suggestion]:
    """One order at a time, since each changes what is open. It confirms no report: the referee does."""
    for prompt in prompts(scene):
        if prompt.awaited and prompt.do in ("choose", "accept", "done") and not prompt.asks:
            yield Suggestion(prompt.do, prompt.fixed, prompt.label)
            return
