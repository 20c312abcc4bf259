"""Takes the order that a game's page has posted, and answers with the next page."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from django.http import HttpResponse

from vexil.club.games import orders, permissions
from vexil.kernel import REFEREE, Refusal, Sheet, Text, _
from vexil.kernel.inputs.model_fields import ask_for
from vexil.kernel.inputs.refusal import WrongDice

from ..forms.form import Form, typed_for
from ..responses import go, whole_number
from .game_page import GamePage
from .offers import Offer


def take_order(game_page: GamePage, sheet: Sheet | None) -> HttpResponse:
    request, access = game_page.request, game_page.access
    data = request.POST
    done = go(game_page.link())
    if sheet and not sheet.leads_back:
        done = go(game_page.link(sheet.name, request.GET.get("about"), ordered=1))
    # `seen` moves on while a form waits to be sent again after a lost connection.
    sent_before = {
        name: values for name, values in data.lists() if name not in ("csrfmiddlewaretoken", "seen")
    }
    key = orders.form_key(access.member, nonce, sent_before) if (nonce := data.get("nonce")) else None
    if key and orders.entry_for(access, key):
        return done

    offer = next((each for each in game_page.offers if each.key == data.get("prompt")), None)
    if offer is None:
        if not access.held:
            raise Refusal("seat", _("You hold no seat in this game."))
        game_page.stray = game_page.why_not_open(data.get("prompt", ""), data.get("seen"))
        return game_page.draw(sheet, 409)

    form = offer.form
    to_send = form.receive(request)
    if data.get("occasion", offer.occasion) != offer.occasion and not form.tapped:
        offer.form = _with_texts_only(form)
        return game_page.draw(sheet, 409)
    fields = offer.prompt.complete(form.values)
    if offer.prompt.do == "correct":
        fields = _correction(game_page, fields)
    sent = orders.OrderRequest(
        offer.seat, offer.prompt.do, fields, form.say, form.dice, whole_number(data.get("seen"))
    )
    try:
        if to_send:
            orders.give(access, sent, key)
            return done
        if "previewed" in data and not (form.refusal or form.loader.pending):
            form.preview = orders.preview(access, sent)
    except Refusal as refusal:
        form.refuse(refusal)
        if refusal.rule == "stale" or (isinstance(refusal, WrongDice) and refusal.revealed_seals):
            game_page = _reloaded(game_page, offer)
    if form.tapped and (drawn := next((each for each in game_page.offers if each.form is form), None)):
        game_page.interruption = replace(drawn)
        drawn.form = Form(form.asks, form.ruleset, form.member, row=form.row)
    return game_page.draw(sheet, form.status)


def _with_texts_only(old: Form) -> Form:
    """A new form with only the old one's texts, for answers to an earlier asking, such as last turn's."""
    texts = {ask.name for ask in old.asks if isinstance(ask, Text)}
    values = {name: value for name, value in old.values.items() if name in texts}
    refusal = Refusal("stale", _("The game has moved on since you looked. Look again, then send your order."))
    return Form(old.asks, old.ruleset, old.member, values, row=old.row, say=old.say, refusal=refusal)


def _correction(game_page: GamePage, fields: dict[str, Any]) -> dict[str, Any]:
    """A correction's fields, with its value read as the page shows values: "oui", "12,5"."""
    typed = fields.get("value")
    for each in game_page.access.perspective(REFEREE).corrections():
        if each.path == fields.get("path") and isinstance(typed, str):
            return fields | {
                "value": typed_for(game_page.request, ask_for("value", each.label, each.kind), typed)
            }
    return fields


def _reloaded(before: GamePage, offer: Offer) -> GamePage:
    """The game as it stands now, with the refused form as it was filled in."""
    game_page = GamePage(before.request, permissions.game_access(before.access.row.pk, before.access.member))
    if still := next((each for each in game_page.offers if each.key == offer.key), None):
        offer.form.asks = still.prompt.asks
        still.form = offer.form if still.occasion == offer.occasion else _with_texts_only(offer.form)
    else:
        game_page.stray = game_page.why_not_open(offer.key, before.request.POST.get("seen"))
    return game_page
