"""The campaign rules that members write in the editor, with undo and redo. It knows no game."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from vexil.kernel import Refusal, RulesEditor, RuleSet, _

from .. import quotas
from ..models import NAME_LENGTH, KeptRules, Member

MOST_UNDOS = 100
MOST_CHARACTERS = 1_000_000
_MOST_UNDO_CHARACTERS = 2_000_000

Say = Callable[[object], str]


def shelf(member: Member) -> QuerySet[KeptRules]:
    return member.kept_rules.defer("earlier", "later", "data")


def document(kept: KeptRules) -> dict[str, Any]:
    """The editor's document. Under `rules`, it has what a rules file holds."""
    return dict(json.loads(kept.data))


def editor(ruleset: RuleSet, document: dict[str, Any], address: dict[str, str], say: Say) -> RulesEditor:
    if not (ruleset.own_rules and ruleset.own_rules.editor):
        raise Refusal("rules", _("This rule set has no editor."))
    return ruleset.own_rules.editor(document, address, say)


def create(
    member: Member, ruleset: RuleSet, file: Mapping[str, Any] | None, say: Say, **fields: Any
) -> KeptRules:
    """Stores new rules, from a rules file's contents or else blank. `fields` are the row's other columns."""
    return create_from(member, ruleset, editor(ruleset, {"rules": file}, {}, say).document, **fields)


def create_from(member: Member, ruleset: RuleSet, document: Mapping[str, Any], **fields: Any) -> KeptRules:
    quotas.RULES.require(member.kept_rules.count() + 1)
    return member.kept_rules.create(ruleset_id=ruleset.id, **_columns(_text(document)), **fields)


def save(kept: KeptRules, changed: Mapping[str, Any]) -> None:
    if (text := _text(changed)) != kept.data:
        _write(kept, text, earlier=_with_line(kept.earlier, kept.data), later="")


def undo(kept: KeptRules) -> None:
    earlier, _break, text = kept.earlier.rpartition("\n")
    if text:
        _write(kept, text, earlier=earlier, later=_with_line(kept.later, kept.data))


def redo(kept: KeptRules) -> None:
    later, _break, text = kept.later.rpartition("\n")
    if text:
        _write(kept, text, earlier=_with_line(kept.earlier, kept.data), later=later)


def changed_elsewhere() -> Refusal:
    return Refusal("stale", _("These rules have changed in another window. Look them over, and try again."))


def _with_line(history: str, line: str) -> str:
    lines = [*history.splitlines(), line][-MOST_UNDOS:]
    while len(lines) > 1 and sum(map(len, lines)) > _MOST_UNDO_CHARACTERS:
        del lines[0]
    return "\n".join(lines)


def _text(document: Mapping[str, Any]) -> str:
    if len(text := json.dumps(document)) > MOST_CHARACTERS:
        raise Refusal("rules", _("The editor holds at most {most} characters.", most=MOST_CHARACTERS))
    return text


def _columns(text: str) -> dict[str, Any]:
    name = json.loads(text)["rules"].get("name", "")
    return {"data": text, "name": name[:NAME_LENGTH], "saved_at": timezone.now()}


def _write(kept: KeptRules, text: str, **history: str) -> None:
    fields = _columns(text) | history | {"revision": kept.revision + 1}
    if not KeptRules.objects.filter(pk=kept.pk, revision=kept.revision).update(**fields):
        raise changed_elsewhere()
    for name, value in fields.items():
        setattr(kept, name, value)
