"""The hangar and its like: what a member keeps between games."""

from __future__ import annotations

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil import catalogue
from vexil.club import shelves
from vexil.club.models import Member
from vexil.formats.render import Html
from vexil.kernel import Refusal, record

from ..drawing import go, members_only, page, reader_for, url, whole_number
from ..forms import Form


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def shelf(request: HttpRequest, member: Member, ruleset_id: str, kind: str) -> HttpResponse:
    ruleset = catalogue.ruleset(ruleset_id)
    keepsake = shelves.kinds(ruleset).get(kind)
    if keepsake is None:
        raise Http404
    kept = shelves.shelf(member, ruleset, keepsake)
    chosen = next((each for each in kept if each.pk == whole_number(request.GET.get("edit"))), None)
    ask = record("kept", keepsake.name, keepsake.model)
    # Without a member, the form offers no shelf of its own.
    form = Form([ask], ruleset, values={"kept": shelves.contents(chosen)} if chosen else {})
    if request.method == "POST" and "throw_away" in request.POST:
        if chosen:
            shelves.throw_away(chosen)
        return go(url("shelf", ruleset_id, kind))
    if request.method == "POST" and form.read(request):
        try:
            name = form.values["kept"].get("name", "")
            if not chosen and any(each.name == name for each in kept):
                raise shelves.name_taken(name)
            shelves.keep(member, ruleset, keepsake, form.values["kept"], chosen)
            return go(url("shelf", ruleset_id, kind))
        except Refusal as refusal:
            form.refuse(refusal.under("kept"))
    method = "caption" if hasattr(keepsake.model, "caption") else "summary"
    listed = [(each, Form.summary(ask, shelves.contents(each), method)) for each in kept]
    context = {"ruleset": ruleset, "keepsake": keepsake, "kept": listed, "chosen": chosen, "form": form}
    return page(request, "shelf.html", context, status=form.status, html=Html(reader_for(request, ruleset)))
