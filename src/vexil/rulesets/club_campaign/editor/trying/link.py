"""The link from a part of the rules to its trial."""

from __future__ import annotations

from ...setup.checking.formulas import Where
from ..document import Spot
from ..widgets import Drawn, Widget


def subject_id(subject: Where) -> str:
    return "/".join(map(str, subject))


def try_link(spot: Spot) -> Widget:
    """The link to the trial of an action, a table, a routine, a phase or `battles`."""
    return Drawn(template="club-campaign/editor-try-link.html", context={"subject": subject_id(spot.path)})
