"""What many campaigns showed to be amiss: actions never open, rows never reached, and stuck play."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from vexil.kernel import Heading, Line, Phrase, Report, Wording, _

from ..setup.book import key_in
from ..setup.campaign_rules import CampaignRules
from ..wording import label_of, labelled, with_aside
from .charts import changes, value_title
from .record import Snag
from .totals import Totals

_MOST_ROWS_NAMED = 20


class Findings:
    def __init__(self, totals: Totals, rules: CampaignRules) -> None:
        self._totals, self._rules = totals, rules
        seen = totals.seen
        unused = [
            name for name, action in rules.actions.items() if action.by == "player" and name not in seen.taken
        ]
        self._never_open = [name for name in unused if name not in seen.opened]
        self._never_taken = [name for name in unused if name in seen.opened]
        self._rows = {
            name: missed
            for name, table in rules.tables.items()
            if (missed := [key for key in table.rows if (name, key) not in seen.rows])
        }
        self._unchanged = [
            (owner, name)
            for (owner, name), by_round in totals.values.items()
            if owner == "force" and name in rules.values.force and not changes(by_round)
        ]

    def facts(self) -> dict[str, Any]:
        return {
            "never_open": self._never_open,
            "never_taken": self._never_taken,
            "never_reached": self._rows,
            "stuck": [
                {"kind": snag.kind, "at": snag.subject, "campaigns": count}
                for snag, count in self._totals.snags.most_common()
            ],
        }

    def report(self) -> Report:
        parts = [
            (_("Where play got stuck"), list(self._stuck())),
            (_("Actions that were never open"), [self._action(name) for name in self._never_open]),
            (
                _("Actions that were open, but never taken"),
                [self._action(name) for name in self._never_taken],
            ),
            (_("Table rows that were never reached"), [self._table(name) for name in self._rows]),
            (_("Values that never changed"), [value_title(self._rules, key) for key in self._unchanged]),
        ]
        if not any(lines for _title, lines in parts):
            yield Line(_("Every action was taken, every table row was reached, and play never got stuck."))
        for title, lines in parts:
            if lines:
                yield Heading(title, minor=True)
                yield from (Line(line, indent=1) for line in lines)

    def _stuck(self) -> Iterator[Wording]:
        totals = self._totals
        for snag, count in totals.snags.most_common():
            often = _("in {count} of {campaigns}", count=count, campaigns=totals.campaigns)
            yield _with_refusal(with_aside(_snag_text(snag), often), totals.snag_refusals[snag])
        if (
            not totals.seen.battles
            and any(phase.battles for phase in self._rules.phases)
            and not totals.snags
        ):
            yield _with_refusal(_("No battle was ever fought"), totals.seen.battle_refusal)

    def _action(self, name: str) -> Wording:
        rules, seen = self._rules, self._totals.seen
        label = label_of(name, rules.actions[name])
        if name in seen.closed_by or name in seen.opened:
            return _with_refusal(label, seen.closed_by.get(name))
        if name in seen.offered:
            return labelled(label, _("each time that it was offered, it could not be chosen."))
        if any(key_in(rules.actions, each) == name for phase in rules.phases for each in phase.actions):
            return labelled(label, _("no phase that lists it was played."))
        return labelled(label, _("no phase lists it, and no step offered it."))

    def _table(self, name: str) -> Wording:
        table, missed = self._rules.tables[name], self._rows[name]
        if len(missed) == len(table.rows):
            return labelled(label_of(name, table), _("no row at all."))
        rows = [with_aside(key, text[:60]) if (text := table.rows[key].text) else key for key in missed]
        return labelled(
            label_of(name, table), rows[:_MOST_ROWS_NAMED] + ["…"] * (len(rows) > _MOST_ROWS_NAMED)
        )


def _with_refusal(text: Wording, refusal: Wording | None) -> Wording:
    return _("{text}. The last refusal: {refusal}", text=text, refusal=refusal) if refusal else text


def _snag_text(snag: Snag) -> Phrase:
    where = snag.subject or _("Opening")
    texts = {
        "offer": _("no answer that was tried fits this choice, so the referee dropped it"),
        "report": _("no report that was tried passes the checks, so the referee dropped the battle"),
        "runaway": _("the steps ran too long or too deep"),
        "circle": _("battles, choices or tasks led to each other without end"),
        "deserted": _("nobody was left in play, and the rules did not end the campaign"),
    }
    return labelled(where, texts[snag.kind])
