"""The ledger's page, and tables to download: the ledger, and any game's standings."""

from __future__ import annotations

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from vexil.club.games.ledger import ledger as accounts_of
from vexil.club.models import Member
from vexil.formats.language import Reader
from vexil.formats.reading.spreadsheet.export import MEDIA_TYPES, write_report
from vexil.kernel import Grid, Report, _

from ..responses import members_only, page, reader_for
from .records import published


def download(report: Report, name: str, kind: str, reader: Reader) -> HttpResponse:
    if kind not in MEDIA_TYPES:
        raise Http404
    return HttpResponse(
        write_report(report, kind, reader),
        content_type=MEDIA_TYPES[kind],
        headers={"Content-Disposition": f'attachment; filename="{name}.{kind}"'},
    )


@require_safe
def standings(request: HttpRequest, game_id: str, kind: str) -> HttpResponse:
    access = published(request, game_id)
    if (bulletin := access.perspective(None).standings()) is None:
        raise Http404
    reader = reader_for(request, access.row.ruleset)
    return download(bulletin.blocks, f"vexil-{access.row.pk}-standings", kind, reader)


@require_safe
@members_only
def ledger(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, "ledger.html", {"books": accounts_of(member)})


@require_safe
@members_only
def ledger_file(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    """The ledger to download, with a row for each sum paid, so that a spreadsheet can add them up."""
    reader = reader_for(request)

    def rows() -> Iterator[list[object]]:
        for ruleset, book in accounts_of(member).items():
            for account in book:
                for receipt in account.receipts.values():
                    day = receipt.paid_at.astimezone(reader.zone).date().isoformat()
                    for purse, amount in receipt.purses.items():
                        label = ruleset.purses.get(purse, purse)
                        yield [account.name, ruleset.name, receipt.game.title, day, label, amount]

    columns = [_("Player"), _("Rule set"), _("Game"), _("Date"), _("Paid as"), _("Amount")]
    return download([Grid(columns, list(rows()))], "vexil-ledger", kind, reader)
