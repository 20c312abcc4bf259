"""The hangar and its like: what a member keeps between games."""

from __future__ import annotations

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil import catalogue
from vexil.club import shelves
from vexil.club.models import Member
from vexil.formats.render import Html
from vexil.formats.spreadsheet.writing import MEDIA_TYPES
from vexil.kernel import Keepsake, Refusal, Rows, _, record

from ..drawing import go, members_only, page, reader_for, url, whole_number
from ..forms import Form
from ..loading import records_file


def batch_ask(keepsake: Keepsake) -> Rows:
    return Rows("batch", _("Many at once"), record("", keepsake.name, keepsake.model), required=False)


def _keep_all(member: Member, keepsake: Keepsake, batch: Form) -> bool:
    """All of them or none."""
    rows, names = batch.values.get("batch", []), set()
    try:
        with transaction.atomic():
            for n, row in enumerate(rows):
                try:
                    name = shelves.keep(member, batch.ruleset, keepsake, row).name
                    if name in names:
                        raise Refusal("setup", _("“{key}” is given twice.", key=name), "name")
                except Refusal as refusal:
                    raise refusal.under("batch", n) from None
                names.add(name)
    except Refusal as refusal:
        batch.refuse(refusal)
    return not batch.refusal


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
    batch = Form([batch_ask(keepsake)], ruleset)
    if (file_kind := request.GET.get("export", "")) in MEDIA_TYPES:
        rows = [shelves.contents(each) for each in kept]
        return records_file(rows, keepsake.model, keepsake.shelf, file_kind, reader_for(request, ruleset))
    if "batch" in request.POST and batch.read(request) and _keep_all(member, keepsake, batch):
        return go(url("shelf", ruleset_id, kind))
    if request.method == "POST" and "throw_away" in request.POST:
        if chosen:
            shelves.throw_away(chosen)
        return go(url("shelf", ruleset_id, kind))
    if request.method == "POST" and not batch.posted and form.read(request):
        try:
            name = " ".join(form.values["kept"].get("name", "").split())
            if not chosen and any(each.name == name for each in kept):
                raise shelves.name_taken(name)
            shelves.keep(member, ruleset, keepsake, form.values["kept"], chosen)
            return go(url("shelf", ruleset_id, kind))
        except Refusal as refusal:
            form.refuse(refusal.under("kept"))
    method = "caption" if hasattr(keepsake.model, "caption") else "summary"
    listed = [(each, Form.summary(ask, shelves.contents(each), method)) for each in kept]
    context = {"ruleset": ruleset, "keepsake": keepsake, "kept": listed, "chosen": chosen, "form": form}
    pending = batch.loader.pending.get("f.batch")
    coming = [row for row in (*batch.values.get("batch", ()), *(pending.rows if pending else ())) if row]
    names = {row.get("name") for row in coming}
    context |= {
        "batch": batch,
        "coming": coming,
        "replaced": [each.name for each in kept if each.name in names],
    }
    return page(
        request,
        "shelf.html",
        context,
        status=max(form.status, batch.status),
        html=Html(reader_for(request, ruleset)),
    )
