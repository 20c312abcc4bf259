"""What can be read or downloaded from a game: the log and its check, the map, photos, the rules."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from vexil import catalogue
from vexil.club.games import permissions
from vexil.club.games.drafts import Draft
from vexil.club.heavy.pictures import png
from vexil.club.heavy.pool import Busy, pool
from vexil.club.library import photos
from vexil.club.models import StoredGame
from vexil.formats.reading import logfile
from vexil.formats.reading.documents import FileMistake, check_size
from vexil.formats.writing import pictures
from vexil.formats.writing.render import Html
from vexil.formats.writing.rulebook import about_source, template_readings
from vexil.kernel import Line, Refusal, Report, Rule, RuleSet, RulesReading, _
from vexil.kernel.inputs.model_fields import asks_of
from vexil.kernel.inputs.options import describe
from vexil.kernel.inputs.parsing import parse

from ..play.exports import log_download
from ..responses import member_of, page, reader_for, whole_number


def published(request: HttpRequest, game_id: str) -> permissions.GameAccess:
    access = permissions.game_access(game_id, member_of(request))
    if not access.row.published:
        raise Http404
    return access


@require_safe
def log(request: HttpRequest, game_id: str) -> HttpResponse:
    return log_download(published(request, game_id), for_anybody="public" in request.GET)


@require_safe
def picture(request: HttpRequest, game_id: str, kind: str) -> HttpResponse:
    """The map as all may see it, now or `at` an earlier entry."""
    access = published(request, game_id)
    row, public = access.row, access.perspective(None).at(whole_number(request.GET.get("at")))
    svg = pictures.svg(public, reader_for(request, row.ruleset), partial(photos.fetch, row))
    if svg is None or kind not in ("svg", "png"):
        raise Http404
    return HttpResponse(
        svg if kind == "svg" else png(svg),
        content_type="image/svg+xml; charset=utf-8" if kind == "svg" else "image/png",
        headers={"Content-Disposition": f'attachment; filename="vexil-{row.pk}-{public.entry}.{kind}"'},
    )


@require_safe
def photo(request: HttpRequest, game_id: str) -> HttpResponse:
    jpeg = photos.fetch(permissions.game_access(game_id, member_of(request)).row, request.GET.get("id", ""))
    if jpeg is None:
        raise Http404
    # A browser asks again each time, since the photo may be struck. Its id tells that it has not changed.
    tag = f'"{request.GET["id"]}"'
    headers = {"Cache-Control": "private, no-cache", "ETag": tag}
    if request.headers.get("If-None-Match") == tag:
        return HttpResponse(status=304, headers=headers)
    return HttpResponse(jpeg, content_type="image/jpeg", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
def verify(request: HttpRequest) -> HttpResponse:
    receipt = request.POST.get("receipt", "")
    report: Report = []
    good, status = False, 200
    if upload := request.FILES.get("log"):
        content = upload.read(logfile.MOST_LOG_BYTES + 1)
        try:
            check_size(content, logfile.MOST_LOG_BYTES)
            verdict = pool.run(logfile.verdict_on, content, receipt)
            report, good = list(logfile.verdict_report(verdict)), verdict.fault is None
        except (FileMistake, Refusal) as mistake:
            report, status = [Line(mistake.message)], 429 if isinstance(mistake, Busy) else 200
    elif request.method == "POST":
        report = [Line(_("Choose a log file first."))]
    return page(request, "verify.html", {"verdict": report, "good": good, "receipt": receipt}, status=status)


def _rules_page(
    request: HttpRequest,
    ruleset: RuleSet,
    values: object,
    rules: Sequence[Rule],
    idle: Collection[str] = (),
    row: StoredGame | None = None,
    *,
    own: RulesReading | None = None,
    templates: Mapping[str, RulesReading] | None = None,
    may_amend: bool = False,
) -> HttpResponse:
    """Draws the page of rules and options. `idle` names the options that change nothing in this game."""
    chosen = parse(ruleset.options, values, "options").model_dump(mode="json")
    context = {
        "ruleset": ruleset,
        "rules": rules,
        "options": [info for info in describe(ruleset.options) if info.name not in idle],
        "about_source": about_source(ruleset),
        "chosen": chosen,
        "asks": {ask.name: ask for ask in asks_of(ruleset.options)},
        "row": row,
        "own": own,
        "templates": templates,
        "may_amend": may_amend,
    }
    return page(
        request, "own-rules.html" if own else "rules.html", context, html=Html(reader_for(request, ruleset))
    )


@require_safe
def rules(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    ruleset = catalogue.ruleset(ruleset_id)
    templates = template_readings(ruleset, reader_for(request, ruleset).language)
    own = templates.get(request.GET.get("template", ""))
    return _rules_page(request, ruleset, {}, ruleset.rules, own=own, templates=templates)


@require_safe
def game_rules(request: HttpRequest, game_id: str) -> HttpResponse:
    access = permissions.game_access(game_id, member_of(request))
    row, ruleset = access.row, access.row.ruleset
    if not row.published:
        draft = Draft.of(row)
        rules = ruleset.rules_of(draft.setup) if ruleset.rules_of else ruleset.rules
        own = ruleset.own_rules.of_draft(draft.setup) if ruleset.own_rules else None
        return _rules_page(
            request, ruleset, draft.options, rules, set(ruleset.idle_options(draft.setup)), row, own=own
        )
    seen = access.perspective(access.usual_seat)
    options = seen.scene.options.model_dump(mode="json")
    return _rules_page(
        request,
        ruleset,
        options,
        seen.rules(),
        seen.idle_options(),
        row,
        own=seen.own_rules(),
        may_amend=access.organises and not (row.finished or row.stopped),
    )
