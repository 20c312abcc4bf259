"""A campaign's battles that are games of their own: their list, reinforcements, and odds before an attack."""

from __future__ import annotations

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from vexil import catalogue
from vexil.club.games import forecasts, permissions
from vexil.club.games.links import battle_orders, listing
from vexil.formats.writing.forecast import margin, method, outcome_chart
from vexil.kernel import Phrase, Refusal, Sheet, _, percent

from ..play.game_page import GamePage
from ..play.links import game_html
from ..play.watching import if_unchanged
from ..responses import go, member_of, page, url


def _campaign(request: HttpRequest, game_id: str) -> permissions.GameAccess:
    access = permissions.game_access(game_id, member_of(request))
    permissions.require_published(access.row)
    return access


def _context(game_page: GamePage, name: str, title: Phrase) -> dict[str, Any]:
    return game_page.context(Sheet(name, title, lambda _scene, _about: {}))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def battles(request: HttpRequest, game_id: str) -> HttpResponse:
    access = _campaign(request, game_id)
    if unchanged := if_unchanged(request, access):
        return unchanged
    game_page = GamePage(request, access)
    if request.method == "POST":
        battle_orders.resolve(access, request.POST.get("resolve", ""))
        return go(url("battles", game_id, **game_page.query))
    context = _context(game_page, "battles", _("Battles")) | {"battles": listing.battles_of(access)}
    return page(request, "battles.html", context, html=game_html(request, access))


@require_safe
def battle(request: HttpRequest, game_id: str, key: str) -> HttpResponse:
    """Leads to the battle's game or, if it has none that they may see, to its line in the list."""
    game_page = GamePage(request, _campaign(request, game_id))
    found = _listed(game_page, key)
    if found and found.access:
        return go(game_page.link_to(found.access))
    return go(url("battles", game_id, **game_page.query) + (f"#battle-{found.link.pk}" if found else ""))


def _listed(game_page: GamePage, key: str) -> listing.ListedBattle | None:
    found = [each for each in listing.battles_of(game_page.access) if each.link.key == key]
    return min(found, key=lambda each: each.link.status == each.link.DROPPED, default=None)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def reinforcements(request: HttpRequest, game_id: str) -> HttpResponse:
    access, key, refusal = _campaign(request, game_id), request.GET.get("battle", ""), None
    if not access.held:
        raise Refusal("seat", _("You hold no seat in this game."))
    if unchanged := if_unchanged(request, access):
        return unchanged
    game_page, data = GamePage(request, access), request.POST
    if request.method == "POST":
        try:
            sent = data.get("party", ""), data.get("side", ""), data.getlist("units")
            battle_orders.reinforce(game_id, access.member, key, *sent)
            return go(url("battle", game_id, key, **game_page.query))
        except Refusal as refused:
            refusal = refused
    if (found := _listed(game_page, key)) is None:
        return go(url("battles", game_id, **game_page.query))
    context = _context(game_page, "reinforcements", _("Reinforcements"))
    context |= {"battle": found, "refusal": refusal, "ticked": data.getlist("units")}
    html = game_html(request, access)
    return page(request, "reinforcements.html", context, status=422 if refusal else 200, html=html)


@never_cache
@require_safe
def odds(request: HttpRequest, game_id: str) -> HttpResponse:
    access = _campaign(request, game_id)
    if access.row.ruleset.as_campaign is None:
        raise Http404
    if unchanged := if_unchanged(request, access):
        return unchanged
    game_page, html = GamePage(request, access), game_html(request, access)
    prospects, key = listing.prospects(access, game_page.seat), request.GET.get("battle")
    chosen, run, refusal = next((each for each in prospects if each.key == key), None), None, None
    if chosen:
        try:
            run = forecasts.ask_of_battle(chosen)
            html.rules_url = url("rules", catalogue.ruleset(chosen.played_as).id)
        except Refusal as refused:
            refusal = refused
    context = _context(game_page, "battle-odds", _("Odds")) | {
        "prospects": prospects,
        "chosen": chosen,
        "gone": bool(key) and not chosen,
        "run": run,
        "refusal": refusal,
    }
    helpers = {"percent": percent, "margin": margin, "method": method, "outcome_chart": outcome_chart}
    return page(request, "battle-odds.html", context | helpers, html=html)
