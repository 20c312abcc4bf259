"""What the clumsy player finds, with all that is needed to see it again."""

from dataclasses import dataclass, field
from pathlib import Path

GESTURES_SHOWN = 14


class Fault(Exception):
    """The pages broke a promise. `kind` names the check."""

    def __init__(self, kind, phone, detail):
        super().__init__(f"{kind}: {detail}")
        self.kind = kind
        self.phone = phone


class OutOfReach(Exception):
    """No tap brings a control into view. That is a fault only once the game cannot go on."""


@dataclass
class Journal:
    """One game's gestures and faults. Its title holds the seed."""

    title: str
    folder: Path
    gestures: list = field(default_factory=list)
    kinds: list = field(default_factory=list)
    reports: list = field(default_factory=list)

    def note(self, phone, gesture):
        self.gestures.append(f"{phone.name}: {gesture}")

    def report(self, fault):
        self.folder.mkdir(parents=True, exist_ok=True)
        picture = self.folder / f"{self.title}-fault{len(self.reports) + 1}.png"
        fault.phone.page.screenshot(path=picture)
        lines = [f"{self.title}: {fault}", *self.gestures[-GESTURES_SHOWN:], f"screenshot: {picture}"]
        self.kinds.append(fault.kind)
        self.reports.append("\n    ".join(lines))
