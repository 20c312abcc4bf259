"""The part of a draft's Players page where players add, edit and withdraw what they bring, such as ships."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse

from vexil.club.games import drafts, permissions
from vexil.club.games.drafts import Draft
from vexil.club.library import form_drafts
from vexil.club.models import NAME_LENGTH, FormDraft
from vexil.formats.writing.render import Html
from vexil.kernel import REFEREE, Pick, Record, Refusal, Rows, RuleSet, Text, _
from vexil.kernel.inputs.model_fields import asks_of

from ..forms.form import Form
from ..forms.saving import Saver
from ..responses import go, page, reader_for, url


def context(request: HttpRequest, access: permissions.GameAccess) -> dict[str, Any]:
    row = access.row
    draft = Draft.of(row)
    mended = _being_edited(request, access)
    shown = {
        "brought": [(each.get("name"), seat) for seat, each in drafts.brought_by_seat(row)],
        "entered": _entered(row.ruleset, draft),
        "mended": mended and mended[1]["name"],
    }
    try:
        rehearsal = draft.rehearse(row.ruleset)
    except Refusal as refusal:
        empty = row.ruleset.sign_up and not draft.setup.get(row.ruleset.sign_up.fills)
        reason = refusal.message
        if empty and not drafts.brought_to(row.ruleset):
            sent = row.applicants.filter(pending=True).exists()
            reason = _("No sign-up has been approved.") if sent else _("Nobody has signed up.")
        return shown | {"unready": reason, "opening": [], "rolls": False}
    if reason_to_wait := drafts.why_too_early(rehearsal):
        return shown | {"unready": reason_to_wait, "opening": [], "rolls": False}
    (opening,) = rehearsal.story()
    # A rehearsal's dice are not the game's, so an opening that rolls is not shown.
    rolls = opening.dice is not None or (rehearsal.hides_secrets and draft.rolls_unseen(row.ruleset))
    by_hand = rolls and rehearsal.scene.options.hand_dice and (access.sees_all or not rehearsal.hides_secrets)
    return shown | {"unready": None, "opening": [] if rolls else opening.blocks, "rolls": by_hand}


def _entered(ruleset: RuleSet, draft: Draft) -> list[tuple[object, object]]:
    """The name and player of each army, say, in a setup that sign-ups fill and that only referees change."""
    if ruleset.sign_up is None or drafts.brought_to(ruleset):
        return []
    return [(each.get("name"), each.get("player")) for each in draft.setup.get(ruleset.sign_up.fills) or ()]


def _being_edited(request: HttpRequest, access: permissions.GameAccess) -> tuple[str, dict[str, Any]] | None:
    """The visitor's own ship that the address names, with its seat."""
    name = request.GET.get("mend")
    brought = drafts.brought_by_seat(access.row) if name else []
    return next(
        ((seat, each) for seat, each in brought if seat in access.held and each.get("name") == name), None
    )


def bring_form(request: HttpRequest, access: permissions.GameAccess) -> Form | None:
    ruleset = access.row.ruleset
    place = drafts.brought_to(ruleset)
    if access.row.published or place is None or set(access.held) == {REFEREE}:
        return None
    if access.row.takes_sign_ups and not access.organises:
        return None
    rows, brought = _asked(ruleset, place)
    mended = _being_edited(request, access)
    others = [each for each in Draft.of(access.row).brought(place) if not mended or each != mended[1]]
    if rows.most is not None and len(others) >= rows.most:
        return None

    def with_usual(ask: Text) -> Text:
        """The field, with the others' names marked as taken, or their other answers offered to copy."""
        written = dict.fromkeys(str(each[ask.name]) for each in others if each.get(ask.name))
        if ask.name == "name":
            return replace(ask, taken=list(written))
        if ruleset.secrets:
            return ask
        return replace(ask, usual=ask.usual or [Pick(value, value) for value in written])

    asks = [with_usual(ask) if isinstance(ask, Text) else ask for ask in brought.asks]
    values = {"brought": mended[1]} if mended else {}
    form = Form([replace(brought, asks=asks)], ruleset, access.member, values)
    if request.POST.get("do") != "bring":
        _saver(request, access, form).restore()
    return form


def left_behind(access: permissions.GameAccess) -> list[FormDraft]:
    """The visitor's drafts of this game's bring form."""
    assert access.member
    return list(form_drafts.of(access.member).filter(game=access.row, place__endswith="#bring"))


def _asked(ruleset: RuleSet, place: tuple[str, str]) -> tuple[Rows, Record]:
    """The setup's list, and one row of it less the field that names its player."""
    rows = next(ask for ask in asks_of(ruleset.setup) if ask.name == place[0])
    assert isinstance(rows, Rows) and isinstance(rows.row, Record)
    asks = [ask for ask in rows.row.asks if ask.name != place[1]]
    return rows, replace(rows.row, name="brought", asks=asks)


def _saver(request: HttpRequest, access: permissions.GameAccess, form: Form) -> Saver:
    assert access.member
    address = url("seats", access.row.pk, mend=request.GET.get("mend", "")[:NAME_LENGTH] or None, unsent=1)
    return Saver(access.member, form, f"{address}#bring", access.row)


def _save(saver: Saver) -> None:
    saver.save(saver.form.values["brought"].get("name"))


def too_late(request: HttpRequest, access: permissions.GameAccess) -> HttpResponse | None:
    """For a bring form that has closed: a page that says why, with what was typed. None if nothing was."""
    row, place = access.row, drafts.brought_to(access.row.ruleset)
    if place is None:
        return None
    form = Form([_asked(row.ruleset, place)[1]], row.ruleset, access.member)
    saver = _saver(request, access, form)
    # The draft's own link, or the lobby's poll as it finds the game published.
    asked_for = "unsent" in request.GET or (row.published and "lobby" in request.GET)
    if request.POST.get("do") == "bring":
        if saver.discarded(request):
            return go(url("game", row.pk))
        form.receive(request, request.POST.get("edit") or "refresh")
        _save(saver)
    elif request.method == "POST" or not asked_for or not saver.restore():
        return None
    html = Html(reader_for(request, row.ruleset))
    return page(request, "too-late.html", {"row": row, "form": form}, html=html)


def bring(request: HttpRequest, access: permissions.GameAccess, form: Form) -> bool:
    """Handles the posted form, and says whether it is done with.

    If the ship being edited has gone meanwhile, this one is added.
    """
    mended = _being_edited(request, access)
    seat = mended[0] if mended else next(seat for seat in access.held if seat != REFEREE)
    saver, instead_of = _saver(request, access, form), mended[1]["name"] if mended else None
    if saver.discarded(request):
        return True
    try:
        if form.receive(request):
            drafts.bring(access.row.pk, seat, form.values["brought"], instead_of=instead_of)
            saver.close()
            return True
    except Refusal as refusal:
        form.refuse(refusal.under("brought"))
    _save(saver)
    return False


def withdraw(access: permissions.GameAccess, seat: str, name: str) -> None:
    if drafts.brought_to(access.row.ruleset) is None or not (access.organises or seat in access.held):
        raise Refusal("seat", _("Only a referee may do this."))
    drafts.withdraw(access.row.pk, seat, name)
