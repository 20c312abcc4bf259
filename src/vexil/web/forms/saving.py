"""Saves a long form at each change, and fills it in again when its page is opened."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from vexil import catalogue
from vexil.club.library import form_drafts
from vexil.club.models import FormDraft, Member, StoredGame
from vexil.kernel import Refusal, RuleSet

from .form import Form
from .references import Link

# No field and no name holds two spaces in a row.
_LINK = "link  "


@dataclass
class Saver:
    """The draft of one member's form."""

    member: Member
    form: Form
    # The address of the page that resumes it, and after "#" the form's id if the page has several.
    place: str
    game: StoredGame | None = None

    def restore(self) -> bool:
        draft = form_drafts.of(self.member).filter(place=self.place).first()
        if draft is None or draft.data is None:
            return False
        form, saved = self.form, json.loads(draft.data, object_hook=_unpacked)
        form.values, form.spellings, form.apart = saved["values"], saved["spellings"], saved["apart"]
        form.carried, form.preset_name = form.carried | saved["carried"], saved["preset_name"]
        form.loader.resume(form.asks, saved["loader"])
        form.posted = form.resumed = True
        return True

    def save(self, title: object) -> None:
        form = self.form
        saved = {
            "values": _packed(form.values),
            "spellings": form.spellings,
            "apart": form.apart,
            "carried": form.carried,
            "preset_name": form.preset_name,
            "loader": form.loader.unfinished(),
        }
        try:
            form_drafts.save(
                self.member,
                self.place,
                form.nonce,
                json.dumps(saved),
                ruleset_id=form.ruleset.id,
                title=str(title or ""),
                game=self.game,
            )
        except Refusal as full:
            # The form itself can still be filled in and sent.
            form.notice = full.message

    def discarded(self, request: HttpRequest) -> bool:
        """Throws the draft away, if that is the button that was pressed."""
        if pressed := request.POST.get("edit") == "discard":
            form_drafts.close(self.member, self.place, request.POST.get("nonce", ""))
        return pressed

    def close(self) -> None:
        form_drafts.close(self.member, self.place, self.form.nonce)


def has_draft(member: Member, place: str) -> bool:
    return form_drafts.of(member).filter(place=place).exists()


def unfinished(member: Member) -> Iterator[tuple[FormDraft, RuleSet]]:
    for draft in form_drafts.of(member).defer("data", "game__snapshot").select_related("game"):
        if catalogue.installed(draft.ruleset_id):
            yield draft, catalogue.ruleset(draft.ruleset_id)


def _packed(value: Any) -> Any:
    if isinstance(value, Link):
        return {_LINK: [str(value), value.key]}
    if isinstance(value, dict):
        return {key: _packed(each) for key, each in value.items()}
    return [_packed(each) for each in value] if isinstance(value, list) else value


def _unpacked(value: dict[str, Any]) -> Any:
    match value.get(_LINK):
        case [str(name), str(key)]:
            return Link.of(name, key)
    return value
