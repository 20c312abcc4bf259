"""The page of a trial: what can be tried, and the work of trying it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from vexil.kernel import RuleSet, Wording, _

from ...setup.checking.formulas import Where
from ...wording import labelled
from ..findings import Finding, findings
from ..form import Form
from ..naming import title_of
from ..places import described, link_to
from .fields import Given
from .link import subject_id
from .sample import SAMPLE_WORDS
from .trial import try_out


class TrialPage:
    """`given` is the page's query. Its `try` names the subject, and the rest is the trial's form."""

    template = "club-campaign/editor-trial.html"

    def __init__(self, form: Form, given: Given) -> None:
        self._form = form
        subjects = _subjects(form)
        self.titles = {subject_id(path): title for path, title in subjects.items()}
        wanted = next(iter(given.get("try", ())), "")
        self.subject = next((path for path in subjects if subject_id(path) == wanted), ("battles",))
        self.id = subject_id(self.subject)
        # "Roll for me" forgets the dice that were picked, and changes what chance gives.
        seed = next(iter(given.get("roll") or given.get("seed") or ()), "")
        self.seed = int(seed) if seed.isdecimal() and len(seed) < 10 else 0
        kept = {
            name: each for name, each in given.items() if not ("roll" in given and name.startswith("die."))
        }
        words = {key: form.say(phrase) for key, phrase in SAMPLE_WORDS.items()}
        self.work: Callable[[RuleSet], Any] = partial(
            try_out,
            rules=form.document["rules"],
            subject=self.subject,
            given=kept | {"seed": [str(self.seed)]},
            words=words,
        )

    def where(self, place: Where) -> tuple[Wording, str]:
        """A place in the rules in words, and its address in the editor."""
        return described(self._form, place), link_to(place)

    def reworded(self, place: Where, message: Wording) -> Wording:
        """A mistake as the editor words it."""
        return next((each.message for each in self._findings if each.path == place), message)

    @cached_property
    def _findings(self) -> list[Finding]:
        return findings(self._form)


def _subjects(form: Form) -> dict[Where, Wording]:
    subjects: dict[Where, Wording] = {("battles",): _("After a battle")}
    for section, sort in (("actions", _("Action")), ("tables", _("Table")), ("routines", _("Procedure"))):
        subjects |= {each.path: labelled(sort, title_of(each)) for each in (form.rules / section).entries()}
    for phase in (form.rules / "phases").entries():
        subjects[phase.path] = labelled(_("Phase"), (phase / "name").get(""))
    return subjects
