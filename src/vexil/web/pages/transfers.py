"""Where the club's owner moves a game out, or in."""

from __future__ import annotations

from tempfile import TemporaryFile
from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil.club.models import Member
from vexil.club.operations import membership
from vexil.club.operations import transfers as transfer_files
from vexil.formats.reading.documents import FileMistake
from vexil.kernel import _

from ..responses import go, members_only, page, url


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def transfers(request: HttpRequest, member: Member) -> Any:
    membership.require_owner(member)
    if game_id := request.POST.get("export"):
        # The response closes it.
        file = TemporaryFile()  # noqa: SIM115
        try:
            transfer_files.export(game_id, file)
        except BaseException:
            file.close()
            raise
        file.seek(0)
        return FileResponse(file, as_attachment=True, filename=f"vexil-{game_id}.zip")
    return _importing(request, member)


def _importing(request: HttpRequest, member: Member) -> HttpResponse:
    mistake = None
    if upload := request.FILES.get("file"):
        try:
            made = transfer_files.import_game(upload, member)
            return go(
                url("transfers", imported=made.row.pk, paused=made.paused or None, twin=made.twin or None)
            )
        except FileMistake as error:
            mistake = error.message
    elif request.method == "POST":
        mistake = _("Choose a transfer file first.")
    games, told = transfer_files.movable(), request.GET
    row = next((each for each in games if each.pk == told.get("imported")), None)
    imported = transfer_files.Imported(row, "paused" in told, "twin" in told) if row and not mistake else None
    context = {"games": games, "imported": imported, "mistake": mistake}
    return page(request, "transfers.html", context, status=422 if mistake else 200)
