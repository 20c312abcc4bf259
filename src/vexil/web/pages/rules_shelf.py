"""A member's campaign rules and those that the club offers: starting, sharing and trying them."""

from __future__ import annotations

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from vexil import catalogue
from vexil.club.games import forecasts
from vexil.club.library import kept_rules, maps, shared_rules
from vexil.club.models import KeptMap, KeptRules, Member
from vexil.formats.reading.documents import MOST_BYTES, FileMistake
from vexil.formats.writing.render import Html, PlainText
from vexil.formats.writing.rulebook import template_readings, templates_of
from vexil.kernel import Refusal, _

from ..responses import go, members_only, page, reader_for, url, whole_number
from .odds import CHART_HELPERS, MORE_SLOW_TRIALS
from .rules_editor import own_rules

_USUAL_PLAYERS, _USUAL_TRIALS = 4, 100


def usable_rules(member: Member, number: int | None) -> KeptRules:
    kept = shared_rules.usable(member).filter(pk=number).first() if number and number < 2**62 else None
    if kept is None or not catalogue.installed(kept.ruleset_id):
        raise Http404
    return kept


def chosen_map(member: Member, kept: KeptRules, typed: str | None) -> KeptMap | None:
    return maps.shelf(member).filter(ruleset_id=kept.ruleset_id, pk=whole_number(typed) or 0).first()


def _start(request: HttpRequest, member: Member) -> KeptRules:
    if upload := request.FILES.get("file"):
        return shared_rules.import_file(member, upload.read(MOST_BYTES + 1), upload.name or "")
    if "ruleset" not in request.POST:
        raise Refusal("rules", _("Choose a file first."))
    ruleset = catalogue.ruleset(request.POST["ruleset"])
    reader = reader_for(request, ruleset)
    file = templates_of(ruleset, reader.language).get(request.POST.get("template", ""))
    return shared_rules.keep(member, ruleset, file, PlainText(reader).inline)


def _act(request: HttpRequest, member: Member) -> str:
    """Does what the form asks, and returns the address to go to."""
    posted = request.POST
    if "copy" in posted:
        kept = shared_rules.copy(member, usable_rules(member, whole_number(posted["copy"])))
    elif "rules" not in posted:
        return url("rules-editor", _start(request, member).pk)
    elif "remove" in posted:
        shared_rules.remove(own_rules(member, whole_number(posted["rules"]) or 0))
        return url("kept-rules")
    else:
        kept = own_rules(member, whole_number(posted["rules"]) or 0)
        shared_rules.rename(kept, posted.get("name", ""))
        shared_rules.arrange(
            kept, offered="offered" in posted, map=chosen_map(member, kept, posted.get("map"))
        )
    return f"{url('kept-rules')}#rules-{kept.pk}"


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def shelf(request: HttpRequest, member: Member) -> HttpResponse:
    rulesets = [each for each in catalogue.rulesets() if each.own_rules and each.own_rules.editor]
    fault = None
    if request.method == "POST":
        try:
            return go(_act(request, member))
        except (Refusal, FileMistake) as mistake:
            fault = mistake.message
    ids = [each.id for each in rulesets]
    usable = shared_rules.usable(member).filter(ruleset_id__in=ids)
    own_maps = list(maps.shelf(member))
    context = {
        "kept": usable.filter(member=member),
        "offered": usable.exclude(member=member),
        "amendments": kept_rules.shelf(member).filter(
            game__isnull=False, game__deleted_at=None, ruleset_id__in=ids
        ),
        "maps": own_maps,
        "map_names": {each.pk: each.name for each in own_maps},
        "unfolded": whole_number(request.GET.get("unfold")),
        "starts": [(each, template_readings(each, reader_for(request).language)) for each in rulesets],
        "fault": fault,
    }
    # A mistake in an imported file is in its rule set's words.
    html = Html(reader_for(request, next(iter(rulesets), None)))
    return page(request, "rules-shelf.html", context, status=422 if fault else 200, html=html)


def _readable(member: Member, number: int) -> KeptRules:
    """The rules of this id if the member may read them: the usable ones, and their own working copies."""
    own = number < 2**62 and member.kept_rules.filter(pk=number).exists()
    return own_rules(member, number) if own else usable_rules(member, number)


@require_safe
@members_only
def read(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    kept = _readable(member, number)
    context = {"kept": kept, "own": shared_rules.reading(kept)}
    return page(request, "kept-rules.html", context, html=Html(reader_for(request, kept.ruleset)))


@require_safe
@members_only
def export(_request: HttpRequest, member: Member, number: int) -> HttpResponse:
    kept = _readable(member, number)
    disposition = content_disposition_header(True, f"{slugify(kept.name) or 'rules'}.yaml")
    return HttpResponse(
        shared_rules.exported(kept),
        content_type="application/yaml; charset=utf-8",
        headers={"Content-Disposition": disposition or ""},
    )


@never_cache
@require_safe
@members_only
def odds(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    """The odds of kept rules. The question is in the address, so the page can ask until the run is over."""
    kept, asked = _readable(member, number), request.GET
    if catalogue.odds(kept.ruleset).of_setup is None:
        raise Http404
    players = whole_number(asked.get("forces", str(_USUAL_PLAYERS)).strip()) or 0
    trials = whole_number(asked.get("trials")) or _USUAL_TRIALS
    map = kept.map if asked.get("map") in (None, str(kept.map_id)) else chosen_map(member, kept, asked["map"])
    run, refusal = None, None
    try:
        run = forecasts.ask_of_setup(kept.ruleset, shared_rules.setup_on(kept, {}, map), players, trials)
    except Refusal as refused:
        refusal = refused
    query = {"forces": players, "map": map.pk if map else ""}
    more = MORE_SLOW_TRIALS if run and run.forecast and not run.cut_short else ()
    context = {
        "kept": kept,
        "run": run,
        "refusal": refusal,
        "players": players,
        "map": map,
        "maps": dict.fromkeys(
            filter(None, [kept.map, *maps.shelf(member).filter(ruleset_id=kept.ruleset_id)])
        ),
        "more": {count: url("rules-odds", number, **query, trials=count) for count in more if count > trials},
    }
    return page(
        request, "rules-odds.html", CHART_HELPERS | context, html=Html(reader_for(request, kept.ruleset))
    )
