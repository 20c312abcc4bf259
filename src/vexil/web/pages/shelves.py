"""The page of a shelf: the ships, armies or presets that a member keeps between games."""

from __future__ import annotations

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil import catalogue
from vexil.club.library import shelves
from vexil.club.models import Kept, Member
from vexil.formats.reading.spreadsheet.export import MEDIA_TYPES
from vexil.formats.writing.render import Html, PlainText
from vexil.kernel import Keepsake, Refusal, Rows, _, name_key, record

from ..forms.form import Form
from ..forms.loading import records_file
from ..forms.saving import Saver
from ..responses import go, members_only, page, reader_for, url, whole_number


def batch_ask(keepsake: Keepsake) -> Rows:
    return Rows("batch", _("Many at once"), record("", keepsake.name, keepsake.model), required=False)


def _keep_all(member: Member, keepsake: Keepsake, batch: Form, choice: str | None) -> bool:
    """Stores a whole batch, or none of it. `choice` says what becomes of those kept under the same names."""
    rows, names = batch.values.get("batch", []), set()
    try:
        with transaction.atomic():
            for n, row in enumerate(rows):
                with Refusal.within("batch", n):
                    if (name := shelves.own_fields(keepsake, row)["name"]) in names:
                        raise Refusal("setup", _("“{key}” is given twice.", key=name), "name")
                    try:
                        shelves.keep_unless_taken(member, batch.ruleset, keepsake, row, choice)
                    except shelves.Namesake as taken:
                        raise shelves.name_taken(taken.name) from None
                names.add(name)
    except Refusal as refusal:
        batch.refuse(refusal)
    return not batch.refusal


def _keep_one(member: Member, keepsake: Keepsake, form: Form, kept: list[Kept], chosen: Kept | None) -> bool:
    fields = form.values["kept"]
    name = " ".join(fields.get("name", "").split())
    try:
        if not (chosen and chosen.name == name) and (
            other := shelves.namesake([each for each in kept if each != chosen], name)
        ):
            raise shelves.name_taken(other.name)
        shelves.keep(member, form.ruleset, keepsake, fields, chosen)
    except Refusal as refusal:
        form.refuse(refusal.under("kept"))
    return not form.refusal


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def shelf(request: HttpRequest, member: Member, ruleset_id: str, kind: str) -> HttpResponse:
    ruleset = catalogue.ruleset(ruleset_id)
    keepsake = shelves.kinds(ruleset).get(kind)
    if keepsake is None:
        raise Http404
    kept, edited = shelves.shelf(member, ruleset, keepsake), whole_number(request.GET.get("edit"))
    if (file_kind := request.GET.get("export", "")) in MEDIA_TYPES:
        rows = [shelves.contents(each) for each in kept]
        return records_file(rows, keepsake.model, keepsake.shelf, file_kind, reader_for(request, ruleset))
    chosen = next((each for each in kept if each.pk == edited), None)
    ask = record("kept", keepsake.name, keepsake.model)
    # Without a member, the form offers no shelf of its own.
    form = Form([ask], ruleset, values={"kept": shelves.contents(chosen)} if chosen else {})
    batch = Form([batch_ask(keepsake)], ruleset)
    address = url("shelf", ruleset_id, kind)
    one = Saver(member, form, url("shelf", ruleset_id, kind, edit=edited) + "#kept")
    many = Saver(member, batch, address + "#batch")
    if request.method == "POST":
        saver = many if "batch" in request.POST else one
        if saver.discarded(request):
            return go(request.get_full_path())
        if "throw_away" in request.POST:
            if chosen:
                shelves.throw_away(chosen)
            done = True
        elif saver is many:
            done = batch.receive(request) and _keep_all(
                member, keepsake, batch, request.POST.get("namesakes")
            )
        else:
            done = form.receive(request) and _keep_one(member, keepsake, form, kept, chosen)
        if done:
            saver.close()
            return go(address)
        saver.save(
            saver.form.values.get("kept", {}).get("name")
            or PlainText(reader_for(request, ruleset)).inline(keepsake.shelf)
        )
    for saver in (one, many):
        if not saver.form.posted:
            saver.restore()
    method = "caption" if hasattr(keepsake.model, "caption") else "summary"
    listed = [(each, Form.summary(ask, shelves.contents(each), method)) for each in kept]
    context = {"ruleset": ruleset, "keepsake": keepsake, "kept": listed, "chosen": chosen, "form": form}
    pending = batch.loader.pending.get("f.batch")
    coming = [row for row in (*batch.values.get("batch", ()), *(pending.rows if pending else ())) if row]
    names = {name_key(row.get("name", "")) for row in coming}
    context |= {
        "batch": batch,
        "coming": coming,
        "replaced": [each.name for each in kept if name_key(each.name) in names],
    }
    return page(
        request,
        "shelf.html",
        context,
        status=max(form.status, batch.status),
        html=Html(reader_for(request, ruleset)),
    )
