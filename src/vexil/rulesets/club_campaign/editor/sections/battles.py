"""Battles: what happens after one, what its report asks, and who may fight whom."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from vexil.kernel import Refusal, Wording, _, name_key

from ...setup.campaign_rules import Battles
from ...wording import result_word
from ..conditions import listing
from ..document import Spot, rekey, unused
from ..form import Form, as_name
from ..formula_blanks import formula, wording
from ..naming import note_renamed, rename_word
from ..questions import needs, questions
from ..removing import listed
from ..step_forms import steps
from ..trying.link import try_link
from ..uses import Finder, Use
from ..widgets import Blank, Widget, field, group, more, part
from .played_as import played_as


def section(form: Form) -> list[Widget]:
    battles, force = form.rules / "battles", form.word("force")
    limit = formula(form, battles / "limit", _("Limit"), placeholder=_("no limit"))
    stake = listing(form, battles / "stake", _("What is at stake"), placeholder=_("nothing in particular"))
    days = formula(form, battles / "confirm_days", _("Days"), placeholder=_("never"))
    return [
        part(
            _("After a battle"),
            steps(form, battles / "after"),
            try_link(battles),
            help=_(
                "These steps run for each {force} that fought, once the report is confirmed.", force=force
            ),
        ),
        part(
            _("The report"),
            group(
                "list",
                *_Results(form, battles / "results").widgets(),
                title=_("Results"),
                spot=battles / "results",
            ),
            questions(
                form, battles / "asks", _("What each side is also asked"), _("Painted army, casualties…")
            ),
            more(
                battles / "asks",
                field(days, _("Days after which an unanswered report is confirmed")),
                field(formula(form, battles / "result", _("The result is worked out from the answers, as"))),
                needs(form, battles / "checks", _("What a report must satisfy")),
            ),
        ),
        part(
            _("Before a battle"),
            form.sentence(
                _(
                    "Most battles for each {force} in each {round}: {limit}",
                    force=force,
                    round=form.word("round"),
                    limit=limit,
                )
            ),
            field(stake, _("What is at stake is chosen among")),
            needs(form, battles / "needs", _("Who may fight whom")),
            more(
                battles,
                field(form.text(battles / "text", _("Help for the players"), control="long")),
                _briefing(form, battles / "briefing"),
                steps(form, battles / "bye", _("For whoever is left without an opponent:")),
            ),
        ),
        played_as(form),
    ]


def _briefing(form: Form, spot: Spot) -> Widget:
    lines = [
        group(
            "sentence",
            wording(form, line, _("Text"), required=True),
            form.remove_sign(line),
        )
        for line in spot.entries()
    ]
    add = form.button(spot, "add", _("Add a line"), lambda: spot.append(""), style="add")
    return group("list", *lines, add, spot=spot, title=_("On the battle's page"))


class _Results:
    """The blanks of a battle's results. Each is paired with the one that the opponent then has."""

    def __init__(self, form: Form, spot: Spot) -> None:
        self._form, self._spot = form, spot
        self._pairs: dict[str, str] = dict(spot.get(Battles().results))
        self._names = [*self._pairs, *self._pairs.values()]

    def widgets(self) -> Iterator[Widget]:
        form, forgotten = self._form, self._forgotten()
        for at, (one, other) in enumerate(self._pairs.items()):
            spot = self._spot / at
            mine = self._blank(spot / "one", _("Result"), one, partial(self._rename, one))
            if one in forgotten:
                mine.warnings.append(
                    _("No rule names this result yet. It does not earn what another win earns.")
                )
            theirs = self._blank(spot / "other", _("The opponent's result"), other, partial(self._pair, one))
            remove = form.button(
                spot, "remove", "×", partial(self._remove, one), help=_("Remove"), style="sign"
            )
            remove.breaks = partial(self._lost_with, one)
            said = _("{one} for one side is {other} for the other", one=mine, other=theirs)
            yield form.sentence(said, remove if len(self._pairs) > 1 else None)
        yield form.adder(self._spot, _("Add a result"), _("Massacre, narrow win…"), self._add)

    def _forgotten(self) -> list[str]:
        """The ways to win that no rule names, when rules name another."""
        wins = [pair for pair in self._pairs.items() if pair[0] != pair[1]]
        unnamed = [one for one, other in wins if wins[1:] and not self._uses(one) and not self._uses(other)]
        return unnamed if len(unnamed) < len(wins) else []

    def _blank(self, spot: Spot, label: Wording, name: str, write: partial[None]) -> Blank:
        shown = self._form.say(result_word(name))
        return Blank(
            id=spot.id, label=label, shown=shown, write=lambda typed: write(self._meant(typed)), reshapes=True
        )

    def _meant(self, typed: str) -> str:
        """The result that a typed name means, since the usual ones are shown in the reader's language."""
        if not (typed := as_name(typed)):
            raise Refusal("K4", _("It needs a name. To be rid of it, remove it."))
        said = {name_key(self._form.say(result_word(name))): name for name in self._names}
        return said.get(name_key(typed), typed)

    def _uses(self, name: str) -> list[Use]:
        return list(Finder(self._form).of_word(("battle", "result"), name))

    def _rename(self, old: str, new: str) -> None:
        if new != old and new in self._names:
            raise Refusal("K4", _("The name “{name}” is taken. Choose another.", name=new))
        rename_word(self._uses(old), old, new)
        note_renamed(self._form, "results", "", old, new)
        rekey(self._pairs, old, new)
        self._spot.set({one: new if other == old else other for one, other in self._pairs.items()})

    def _pair(self, one: str, new: str) -> None:
        old = self._pairs[one]
        if self._names.count(old) == 1 and new not in self._names:
            self._rename(old, new)
        else:
            self._spot.set(self._pairs | {one: new})

    def _add(self, typed: str) -> Spot:
        if (name := self._meant(typed)) in self._names:
            raise Refusal("K4", _("The name “{name}” is taken. Choose another.", name=typed))
        # Most results have a loser. For a kind of draw, the organiser types the same name on both sides.
        other = self._form.say(_("{result} for the opponent", result=name[:90]))
        return self._spot.filled(self._pairs | {name: unused(other, self._names)})

    def _remove(self, one: str) -> None:
        self._spot.set({key: other for key, other in self._pairs.items() if key != one})

    def _lost_with(self, one: str) -> list[tuple[Wording, str]]:
        stay = {name for pair in self._pairs.items() if pair[0] != one for name in pair}
        lost = [name for name in (one, self._pairs[one]) if name not in stay]
        return listed(self._form, [use for name in lost for use in self._uses(name)])
