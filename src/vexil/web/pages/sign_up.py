"""The form on which a player signs up for a game, and the referee's answers to it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil.club.games import permissions, seating, sign_ups
from vexil.club.games.drafts import Draft
from vexil.club.models import Applicant, Barred, Member, StoredGame
from vexil.club.notices import news
from vexil.formats.writing.render import Html
from vexil.kernel import REFEREE, Ask, Block, Grid, Line, Record, Refusal, Rows, Text, _, record
from vexil.kernel.inputs.values import in_words, parts_of

from ..forms.form import Form
from ..forms.saving import Saver
from ..responses import go, members_only, page, reader_for, url


def _asked(row: StoredGame) -> Record:
    declared = sign_ups.declared(row)
    game = permissions.spectator(row).perspective(None).scene.state if row.published else Draft.of(row).setup
    whole = record("entry", _("Sign-up"), declared.model)
    return replace(whole, asks=[declared.offering(ask, game) for ask in whole.asks])


def _row_for(member: Member, game_id: str) -> tuple[StoredGame, Applicant | None]:
    """The game, and the member's sign-up if they have one. With no seat yet, they see nothing else of it."""
    applicant = member.applications.filter(game=game_id, game__deleted_at=None).first()
    if applicant:
        return applicant.game, applicant
    if Barred.objects.filter(game=game_id, member=member, game__deleted_at=None).exists():
        raise Refusal(
            "seat", _("The referee has taken you out of this game. Ask them for a link of your own.")
        )
    access = permissions.game_access(game_id, member)
    if access.row.demo or not access.held:
        raise Refusal("seat", _("You hold no seat in this game."))
    return access.row, None


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def sign_up(request: HttpRequest, member: Member, game_id: str) -> HttpResponse:
    row, applicant = _row_for(member, game_id)
    if request.headers.get("Vexil-Revision") == str(row.revision):
        return HttpResponse(status=204)
    if applicant is None and (not row.takes_sign_ups or "waiting" in request.GET):
        return go(url("game", game_id))
    sent = json.loads(applicant.data) if applicant and applicant.data else None
    referees = row.seats.filter(name=REFEREE, member=member).exists()
    asked = _asked(row)
    form = Form([asked], row.ruleset, member, {"entry": sent} if sent else {})
    saver = Saver(member, form, url("sign-up", game_id), row)
    if request.method != "POST":
        saver.restore()
    elif request.POST.get("do") == "withdraw":
        sign_ups.withdraw(game_id, member)
        saver.close()
        return go(url("home"))
    elif saver.discarded(request):
        return go(saver.place)
    elif _send(request, saver, row, news_to_referees=not (referees or (applicant and applicant.pending))):
        if referees:
            # A referee waits for nobody's approval.
            sign_ups.approve(game_id, sign_ups.version_of(member.applications.get(game=game_id)))
            return go(url("seats", game_id))
        return go(url("sign-up", game_id, waiting=1))
    waiting = applicant and applicant.pending and not form.posted and "change" not in request.GET
    context = {
        "row": row,
        "form": form,
        "applicant": applicant,
        "referees": referees,
        "closed": seating.why_closed(row),
        "sent": list(_in_words(asked.asks, sent)) if waiting and sent else None,
    }
    html = Html(reader_for(request, row.ruleset))
    return page(request, "sign-up.html", context, status=form.status, html=html)


def _send(request: HttpRequest, saver: Saver, row: StoredGame, *, news_to_referees: bool) -> bool:
    form, member = saver.form, saver.member
    try:
        if form.receive(request):
            sign_ups.send(row.pk, member, form.values.get("entry", {}))
            saver.close()
            if news_to_referees:
                referees = Member.objects.filter(seats__game=row, seats__name=REFEREE)
                news.tell(referees, row, _("Sign-up"), _("{name} awaits your approval.", name=member.name))
            return True
    except Refusal as refusal:
        # The rules name a place in the setup or in an order, which ends with the form's own field.
        fields = set(sign_ups.declared(row).model.model_fields)
        at = next((n for n, step in enumerate(refusal.place) if step in fields), len(refusal.place))
        refusal.place = refusal.place[at:]
        form.refuse(refusal.under("entry"))
    saver.save(form.values.get("entry", {}).get("name"))
    return False


def context(access: permissions.GameAccess) -> dict[str, Any]:
    """What the Players page shows a referee."""
    row = access.row
    applicants = list(row.applicants.select_related("member")) if access.organises else []
    asks = _asked(row).asks if applicants else []
    return {
        "applicants": [
            (each, list(_in_words(asks, json.loads(each.data or "{}"))), sign_ups.version_of(each))
            for each in applicants
        ]
    }


def _in_words(asks: Sequence[Ask], entry: Mapping[str, Any]) -> Iterator[Block]:
    """The answers that were given: a line for each, then a table for each list of records."""
    tables = []
    for ask in asks:
        if not (value := entry.get(ask.name)):
            continue
        if isinstance(ask, Rows) and isinstance(ask.row, Record):
            shown = [each for each in ask.row.asks if any(line.get(each.name) for line in value)]
            shown = [each for each in shown if not getattr(each, "carried", False)]
            cells = [[_cell(line.get(each.name), each) for each in shown] for line in value]
            tables.append(Grid([each.label for each in shown], cells))
        else:
            yield Line(_("{label}: {value}", label=ask.label, value=_cell(value, ask)))
    yield from tables


def _cell(value: object, ask: Ask | None) -> object:
    if isinstance(value, Mapping):
        parts = parts_of(value, ask)
        return [_("{label}: {value}", label=name, value=_cell(each, inner)) for name, each, inner in parts]
    if isinstance(value, list):
        return [_cell(each, ask.row if isinstance(ask, Rows) else None) for each in value]
    if isinstance(ask, Text):
        return next((pick.label for pick in ask.usual if pick.value == value), value)
    return None if value is None else in_words(value, ask)


def _approve(row: StoredGame, version: str) -> None:
    member, text = sign_ups.approve(row.pk, version), _("The referee has approved your sign-up.")
    news.tell([member], row, _("Sign-up"), text)


def _approve_all(row: StoredGame, versions: list[str]) -> None:
    """Approves the sign-ups that the referee was shown. A refused one waits, and holds up no other."""
    refusals = []
    for applicant in row.applicants.filter(pending=True).select_related("member").order_by("updated_at"):
        if (version := sign_ups.version_of(applicant)) in versions:
            try:
                _approve(row, version)
            except Refusal as refusal:
                refusal.message = _("{where}: {cause}", where=applicant.member.name, cause=refusal.message)
                refusals.append(refusal)
    if refusals:
        raise refusals[0]


def answer(request: HttpRequest, row: StoredGame, do: str) -> None:
    version, remark = request.POST.get("seat", ""), request.POST.get("remark", "")
    if do == "approve":
        _approve(row, version)
    elif do == "approve-all":
        _approve_all(row, version.split(","))
    elif do == "send-back":
        member = sign_ups.send_back(row.pk, version, remark)
        news.tell([member], row, _("Sign-up"), _("The referee has sent your sign-up back."))
    else:
        sign_ups.turn_away(row.pk, version)
