"""A member's maps: starting, importing and exporting one."""

from __future__ import annotations

from random import Random
from typing import get_args

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from vexil import catalogue
from vexil.club.library import maps as kept_maps
from vexil.club.library import photos
from vexil.club.models import KeptMap, Member
from vexil.formats.reading import mapfile
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.drawn_maps.importing import is_drawing
from vexil.formats.writing.render import PlainText
from vexil.kernel import Refusal, _
from vexil.tabletop.editor.map_draft import MapDraft
from vexil.tabletop.geometry.grids import Grid, Pattern

from ..responses import go, members_only, page, reader_for, url, whole_number

_NOTES = "map import notes"


def own_map(member: Member, number: int) -> KeptMap:
    kept = member.maps.defer("jpeg").filter(pk=number).first() if number < 2**62 else None
    if kept is None:
        raise Http404
    return kept


def grid_asked(data: QueryDict) -> Grid:
    """The grid that the fields of grid-fields.html describe."""
    columns, rows = (whole_number(data.get(name, "").strip()) for name in ("columns", "rows"))
    if not (columns and rows):
        raise Refusal("map", _("Give the grid's columns and rows as whole numbers, from 1."))
    patterns: tuple[Pattern, ...] = get_args(Pattern)
    pattern = next((each for each in patterns if each == data.get("pattern")), patterns[0])
    return Grid(pattern, columns, rows, "first-shifted" in data)


def _imported(request: HttpRequest, member: Member, content: bytes, file: str) -> KeptMap:
    """Stores the map in an uploaded file.

    Vexil's own file names its rule set; for any other, the form does.
    """
    if not is_drawing(content):
        return kept_maps.import_file(member, content, file)
    rulesets = [each for each in catalogue.rulesets() if each.maps]
    ruleset = next((each for each in rulesets if each.id == request.POST.get("ruleset")), rulesets[0])
    reader = reader_for(request, ruleset)
    kept, notes = kept_maps.start_from_drawing(member, ruleset, content, file, reader.language)
    request.session[_NOTES] = [kept.pk, kept.revision, list(map(PlainText(reader).inline, notes))]
    return kept


def import_notes(request: HttpRequest, kept: KeptMap) -> list[str]:
    """What was left out of a drawing, until the map's first change."""
    number, revision, notes = request.session.get(_NOTES, (None, None, []))
    return list(notes) if (number, revision) == (kept.pk, kept.revision) else []


def _start(request: HttpRequest, member: Member) -> KeptMap:
    if upload := request.FILES.get("file"):
        return _imported(request, member, upload.read(photos.MOST_BYTES + 1), upload.name or "")
    nothing = Refusal("map", _("Choose a file first."))
    if "ruleset" not in request.POST:
        raise nothing
    ruleset = catalogue.ruleset(request.POST["ruleset"])
    if (kind := ruleset.maps) is None:
        raise Http404
    if shipped := kind.shipped.get(request.POST.get("shipped", "")):
        return kept_maps.create(member, ruleset, MapDraft.read(kind, shipped().model_dump(mode="json")).data)
    say = PlainText(reader_for(request, ruleset)).inline
    draft, jpeg = MapDraft(kind, {"name": say(_("My map"))}, say), b""
    if upload := request.FILES.get("picture"):
        jpeg = kept_maps.lay_picture(draft, upload.read(photos.MOST_BYTES + 1))
    elif "columns" in request.POST:
        draft.lay_grid(grid_asked(request.POST))
    elif "regions" in request.POST:
        draft.generate(whole_number(request.POST["regions"].strip()) or 0, Random())
    else:
        raise nothing
    return kept_maps.create(member, ruleset, draft.data, jpeg)


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def maps(request: HttpRequest, member: Member) -> HttpResponse:
    fault = None
    if request.method == "POST":
        try:
            return go(url("map", _start(request, member).pk))
        except (Refusal, FileMistake) as mistake:
            fault = mistake.message
    rulesets = {each.id: each for each in catalogue.rulesets() if each.maps}
    context = {
        "kept": kept_maps.shelf(member).filter(ruleset_id__in=rulesets),
        "rulesets": rulesets.values(),
        "fault": fault,
        "typed": request.POST,
    }
    return page(request, "maps.html", context, status=422 if fault else 200)


@require_safe
@members_only
def picture(_request: HttpRequest, member: Member, number: int) -> HttpResponse:
    """The picture under a map. Pages add its digest to the address, so a new one is fetched afresh."""
    if not (jpeg := bytes(own_map(member, number).jpeg)):
        raise Http404
    return HttpResponse(
        jpeg, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=31536000"}
    )


@require_safe
@members_only
def export(_request: HttpRequest, member: Member, number: int) -> HttpResponse:
    kept = own_map(member, number)
    disposition = content_disposition_header(True, f"{slugify(kept.name) or 'map'}.yaml")
    return HttpResponse(
        mapfile.write(kept_maps.contents(kept), bytes(kept.jpeg)),
        content_type="application/yaml; charset=utf-8",
        headers={"Content-Disposition": disposition or ""},
    )
