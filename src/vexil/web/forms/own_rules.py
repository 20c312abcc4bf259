"""Ties the form that opens a game to kept campaign rules, so that it follows what the editor does to them."""

from __future__ import annotations

import json

from vexil.club.library import form_drafts, shared_rules
from vexil.club.library.kept_rules import Say
from vexil.club.models import KeptRules, Member
from vexil.kernel import Refusal, _

from ..responses import whole_number
from .form import Form

# What the form carries: the number of the kept rules, and their revision when it last took them.
_KEPT, _REVISION = "kept_rules", "kept_revision"


def choices(form: Form) -> list[KeptRules]:
    if not (form.member and form.ruleset.own_rules):
        return []
    return list(shared_rules.usable(form.member).filter(ruleset_id=form.ruleset.id))


def _numbered(form: Form, number: int | None) -> KeptRules | None:
    return next((each for each in choices(form) if each.pk == number), None) if number else None


def start(form: Form, number: int | None) -> None:
    """Prepares a new form. With a `number`, it begins on the kept rules of that id."""
    if form.ruleset.own_rules:
        _untie(form)
        if number:
            _choose(form, number)


def follow(form: Form) -> None:
    """Takes the rules that were just chosen, or else what has changed in those that it is tied to."""
    if not form.ruleset.own_rules:
        return
    if form.verb == "kept-rules":
        _choose(form, whole_number(form.subject))
    elif form.edit == "file" or (
        form.verb in ("unset", "part") and form.subject == form.ruleset.own_rules.field
    ):
        _untie(form)
    elif (kept := _tied(form)) and str(kept.revision) != form.carried[_REVISION]:
        _take(form, kept, with_map=False)


def to_edit(form: Form, say: Say) -> KeptRules | None:
    """If the button was pressed to change the form's rules: those rules, put on the shelf if need be."""
    own_rules, setup = form.ruleset.own_rules, form.values.get("setup") or {}
    if form.edit != "edit-rules" or not (own_rules and form.member):
        return None
    if (kept := _tied(form)) is None:
        try:
            kept = shared_rules.keep(form.member, form.ruleset, setup.get(own_rules.field), say)
        except Refusal as refusal:
            form.refuse(refusal.under("setup", own_rules.field))
            return None
        form.carried |= {_KEPT: str(kept.pk), _REVISION: str(kept.revision)}
    return kept


def form_using(member: Member, kept: KeptRules) -> str | None:
    """The address of their latest unsent form that is tied to these rules."""
    drafts = form_drafts.of(member).filter(data__contains=json.dumps({_KEPT: str(kept.pk)})[1:-1])
    return drafts.values_list("place", flat=True).first()


def _tied(form: Form) -> KeptRules | None:
    """The kept rules that the form follows.

    They must be the member's own, so nobody else's change slips in.
    """
    kept = _numbered(form, whole_number(form.carried.get(_KEPT)))
    return kept if kept and kept.member == form.member else None


def _untie(form: Form) -> None:
    form.carried |= {_KEPT: "", _REVISION: ""}


def _choose(form: Form, number: int | None) -> None:
    if kept := _numbered(form, number):
        _take(form, kept, with_map=True)
        form.values["title"] = form.values.get("title") or kept.name
    else:
        form.notice = _("Those rules are no longer on offer.")


def _take(form: Form, kept: KeptRules, *, with_map: bool) -> None:
    try:
        setup = form.values.get("setup") or {}
        form.values["setup"] = shared_rules.setup_on(kept, setup, kept.map if with_map else None)
        form.carried |= {_KEPT: str(kept.pk), _REVISION: str(kept.revision)}
    except Refusal as refusal:
        form.refuse(refusal)
