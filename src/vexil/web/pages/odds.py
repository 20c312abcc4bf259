"""A game's odds: their page, and the parts of the board's page that a script fetches."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from vexil import catalogue
from vexil.club.games import forecasts, orders, permissions
from vexil.club.games.forecasts import Asked, Run
from vexil.club.heavy import odds as heavy_odds
from vexil.formats.writing.forecast import margin, method, outcome_chart, trend_chart, trend_table
from vexil.kernel import Prompt, Refusal, Sheet, Suggestion, _, percent, rounded

from ..forms.form import ROOT, Form, inner
from ..play.game_page import GamePage
from ..play.links import game_html
from ..play.offers import Offer
from ..play.watching import if_unchanged
from ..responses import go, member_of, page, whole_number

_SHEET = Sheet("odds", _("Odds"), lambda _scene, _about: {})
_FEW_TRIALS, _MORE_TRIALS = 100, (100_000, forecasts.MOST_TRIALS)
MORE_SLOW_TRIALS = (1000,)
# What the macros of charts.html call.
CHART_HELPERS: dict[str, Any] = {
    each.__name__: each
    for each in (percent, rounded, margin, method, outcome_chart, trend_chart, trend_table)
}


def _published(request: HttpRequest, game_id: str) -> permissions.GameAccess:
    access = permissions.game_access(game_id, member_of(request))
    permissions.require_published(access.row)
    return access


def _draw(
    request: HttpRequest, access: permissions.GameAccess, template: str, /, **context: Any
) -> HttpResponse:
    run: Run | None = context.get("run")
    status = 202 if run and not run.over.is_set() and template != "odds.html" else 200
    return page(request, template, CHART_HELPERS | context, status=status, html=game_html(request, access))


@never_cache
@require_safe
def odds(request: HttpRequest, game_id: str) -> HttpResponse:
    access = _published(request, game_id)
    if unchanged := if_unchanged(request, access):
        return unchanged
    game_page = GamePage(request, access)
    context = game_page.context(_SHEET)
    questions = [
        (each, _form(request, access, each))
        for each in game_page.perspective.questions(catalogue.odds(access.row.ruleset))
    ]
    asked, form = next(((each, form) for each, form in questions if form.posted), (None, None))
    trials = whole_number(request.GET.get("trials"))
    fields = asked.complete(form.values) if asked and form else {}
    run = forecasts.ask(
        access, Asked(game_page.seat, game_page.at, asked.do if asked else None, fields, trials)
    )

    def with_trials(count: int) -> str:
        query = request.GET.copy()
        query["trials"] = str(count)
        return f"{request.path}?{query.urlencode()}"

    done = run.forecast and run.forecast.trials
    slow = catalogue.odds(access.row.ruleset).slow and not asked
    larger = () if run.cut_short else MORE_SLOW_TRIALS if slow else _MORE_TRIALS
    more = {count: with_trials(count) for count in larger if done and count > (trials or done)}
    if run.refusal and run.refusal.rule == "odds" and not (trials or slow):
        # A stated number of trials gets the longer time limit.
        more = {_FEW_TRIALS: with_trials(_FEW_TRIALS)}
    context |= {"run": run, "questions": questions, "asked": asked, "more": more}
    return _draw(request, access, "odds.html", **context)


def _form(request: HttpRequest, access: permissions.GameAccess, question: Prompt) -> Form:
    """A question's form, filled in from the query string, so that its answer can be linked to."""
    form = Form(question.asks, access.row.ruleset, posted=request.GET.get("ask") == question.do)
    typed = {ask.name: request.GET.get(inner(ROOT, ask.name)) for ask in question.asks if form.posted}
    form.values = {name: value for name, value in typed.items() if value}
    return form


@require_safe
def panel(request: HttpRequest, game_id: str) -> HttpResponse:
    """The board's panel of odds. It has a spectator's forecast, so that one run serves every seat."""
    access = _published(request, game_id)
    if catalogue.odds(access.row.ruleset).slow:
        return HttpResponse()
    run = forecasts.ask(access, Asked(None, whole_number(request.GET.get("at"))))
    return _draw(request, access, "odds-part.html", part="panel", run=run)


@require_POST
def draft(request: HttpRequest, game_id: str) -> HttpResponse:
    """The chances of an order as its form stands. It is posted, to keep it out of logged addresses."""
    access = _published(request, game_id)
    offers = GamePage(request, access).offers
    offer = next(
        (each for each in offers if each.forecastable and each.key == request.POST.get("prompt")), None
    )
    if offer is None:
        raise Http404
    offer.form.read(request)
    run = forecasts.ask(
        access, Asked(offer.seat, None, offer.prompt.do, offer.prompt.complete(offer.form.values))
    )
    return _draw(request, access, "odds-part.html", part="draft", run=run)


def _suggested(game_page: GamePage) -> list[tuple[Suggestion, Offer]]:
    """The computer's suggested orders for this seat, each with the form that it fills."""
    seen = game_page.perspective
    return [
        (each, offer)
        for each in (heavy_odds.suggestions(seen) if seen.seat else ())
        for offer in game_page.offers.where(each.do)
        if offer.prompt.complete(each.fields) == each.fields
    ]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def suggestions(request: HttpRequest, game_id: str) -> HttpResponse:
    access = _published(request, game_id)
    if unchanged := if_unchanged(request, access):
        return unchanged
    game_page = GamePage(request, access)
    if request.method == "POST":
        _give_suggested(game_page, whole_number(request.POST.get("seen")) or 0)
        return go(game_page.link())
    context = game_page.context(replace(_SHEET, title=_("Suggested orders")))
    return _draw(request, access, "suggestions.html", **context, suggested=_suggested(game_page))


def _give_suggested(game_page: GamePage, seen: int) -> None:
    access = game_page.access
    key = orders.request_key(access.member, ["suggested", game_page.seat, seen])
    if game_page.seat is None:
        raise Refusal("seat", _("You hold no seat in this game."))
    if orders.entry_for(access, key):
        return
    for place, (each, _offer) in enumerate(_suggested(game_page)):
        sent = orders.OrderRequest(game_page.seat, each.do, each.fields, seen=seen)
        orders.give(access, sent, orders.request_key(access.member, [key, place]) if place else key)
