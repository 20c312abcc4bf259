"""What is allowed in a club's rules, but probably not what its organiser wants."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from vexil.kernel import Phrase, _, spelling, suggest

from ...formulas import tree
from ...formulas.parser import tree_of
from ..campaign_rules import CampaignRules
from .formulas import Where
from .played_as import unfit_rows
from .rules import check_rules, formulas_in


@dataclass(frozen=True)
class RuleWarning:
    place: Where
    message: Phrase


def warnings_about(rules: CampaignRules) -> list[RuleWarning]:
    """The rules' warnings. Raises a `Refusal`, as `check_rules` does, if they have a mistake."""
    check = check_rules(rules)
    used = check.used
    found = []
    for section in ("actions", "tables", "routines"):
        for name in getattr(rules, section):
            if (section, name) not in used:
                text = _("Nothing in the rules uses “{name}”, so its names are not checked yet.", name=name)
                found.append(RuleWarning((section, name), text))
    for index, phase in enumerate(rules.phases):
        if phase.days and not phase.takes_orders:
            text = _("This phase has no actions or battles, so it does not wait for its days.")
            found.append(RuleWarning(("phases", index, "days"), text))
    if not rules.standings:
        found.append(RuleWarning(("standings",), _("With no standings, everybody shares the first rank.")))
    found += [RuleWarning(where, message) for where, message in unfit_rows(check.book)]
    return [*found, *_words_that_never_match(rules)]


def _words_that_never_match(rules: CampaignRules) -> Iterator[RuleWarning]:
    known = {"kind": [*rules.kinds.unit, *rules.kinds.place]}
    known["result"] = rules.battles.result_names if rules.battles.result is None else []
    for where, written in formulas_in(rules):
        for node in tree.walk(tree_of(written)):
            match node:
                case tree.Binary("=" | "!=" | "in", tree.Dot(_, name), right) if known.get(name):
                    for word in map(
                        tree.plain_text, right.items if isinstance(right, tree.ListOf) else [right]
                    ):
                        if word and not spelling(word, known[name]):
                            text = _("“{value}” is not one of: {allowed}.", value=word, allowed=known[name])
                            yield RuleWarning(where, suggest(text, word, known[name]))
