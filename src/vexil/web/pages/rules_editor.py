"""The editor of a club's own rules. The rule set draws it and makes each change, and this page keeps them."""

from __future__ import annotations

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil import catalogue
from vexil.club.heavy.pool import pool
from vexil.club.library import kept_rules
from vexil.club.models import KeptRules, Member
from vexil.formats.writing.render import Html, PlainText
from vexil.kernel import Refusal, RulesEditor

from ..forms.own_rules import form_using
from ..responses import go, members_only, page, reader_for, url, whole_number


def own_rules(member: Member, number: int) -> KeptRules:
    kept = member.kept_rules.filter(pk=number).first() if number < 2**62 else None
    if kept is None or not catalogue.installed(kept.ruleset_id):
        raise Http404
    return kept


def _opened(request: HttpRequest, kept: KeptRules) -> RulesEditor:
    say = PlainText(reader_for(request, kept.ruleset)).inline
    address = {key: request.GET.get(key, "") for key in request.GET}
    return kept_rules.editor(kept.ruleset, kept_rules.document(kept), address, say)


def _change(request: HttpRequest, kept: KeptRules) -> dict[str, str]:
    """Applies and saves the posted change, and returns the query of the page to go to."""
    if whole_number(request.POST.get("revision")) != kept.revision:
        raise kept_rules.changed_elsewhere()
    opened = _opened(request, kept)
    opened.take(dict(request.POST.lists()))
    kept_rules.save(kept, opened.document)
    if "undo" in request.POST:
        kept_rules.undo(kept)
    elif "redo" in request.POST:
        kept_rules.redo(kept)
    return opened.address


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def editor(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    kept, refusal = own_rules(member, number), None
    if request.method == "POST":
        try:
            return go(url("rules-editor", kept.pk, **_change(request, kept)))
        except Refusal as refused:
            kept, refusal = own_rules(member, number), refused
    opened, html = _opened(request, kept), Html(reader_for(request, kept.ruleset))
    if not refusal and (trial := opened.trial(dict(request.GET.lists()))):
        outcome = pool.run(trial.work, kept.ruleset)
        return page(request, trial.template, {"page": trial, "trial": outcome}, html=html)
    context = {"kept": kept, "editor": opened, "refusal": refusal, "opening_form": form_using(member, kept)}
    return page(request, "rules-editor.html", context, status=422 if refusal else 200, html=html)
