"""A member's campaign rules: the list, and starting from blank or from a template."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil import catalogue
from vexil.club.library import kept_rules
from vexil.club.models import Member
from vexil.formats.writing.render import PlainText
from vexil.formats.writing.rulebook import template_readings, templates_of

from ..responses import go, members_only, page, reader_for, url


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def shelf(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        ruleset = catalogue.ruleset(request.POST.get("ruleset", ""))
        reader = reader_for(request, ruleset)
        file = templates_of(ruleset, reader.language).get(request.POST.get("template", ""))
        return go(url("rules-editor", kept_rules.create(member, ruleset, file, PlainText(reader).inline).pk))
    rulesets = [each for each in catalogue.rulesets() if each.own_rules and each.own_rules.editor]
    starts = [(each, template_readings(each, reader_for(request).language)) for each in rulesets]
    return page(request, "rules-shelf.html", {"kept": kept_rules.shelf(member), "starts": starts})
