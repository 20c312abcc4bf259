"""The page that reads an army list, shows it, and offers every place where its units can go."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil import catalogue
from vexil.club.games import permissions
from vexil.club.heavy.pool import Busy, pool
from vexil.club.models import Member
from vexil.formats.reading.archive import MOST_UPLOAD_BYTES
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.importing import from_roster, takes_rosters
from vexil.formats.reading.roster import Roster, read_roster
from vexil.kernel import Ask, Refusal, Rows, RuleSet, Wording, _
from vexil.kernel.inputs.refusal import UnreadableLog

from ..forms.form import ROOT, Form, inner
from ..forms.loading import Pending, model_of
from ..responses import member_of, page, reader_for, url
from .shelves import batch_ask


@dataclass
class Destination:
    """A form of another page, already filled in with the list."""

    title: Wording
    label: Wording
    help: Wording | None
    address: str
    # What it still asks.
    form: Form
    hidden: dict[str, str] = field(default_factory=dict)
    # What its rule set had to guess.
    notes: list[str] = field(default_factory=list)


@require_http_methods(["GET", "HEAD", "POST"])
def army_list(request: HttpRequest) -> HttpResponse:
    roster, mistake, status, member = None, None, 200, member_of(request)
    paste = request.POST.get("paste", "")
    if request.method == "POST":
        upload = request.FILES.get("file")
        try:
            # Choosing a file sends the form, and the button sends what was pasted since.
            if upload and not (paste.strip() and request.POST.get("edit") == "read"):
                roster = pool.run(read_roster, upload.read(MOST_UPLOAD_BYTES + 1), upload.name or "")
            elif paste.strip():
                roster = pool.run(read_roster, paste.encode(errors="replace"))
            else:
                raise FileMistake(_("Paste a list or choose a file first."))
        except (FileMistake, Refusal) as unreadable:
            mistake, status = unreadable.message, 429 if isinstance(unreadable, Busy) else 422
    places = [*_games(request, member, roster), *_shelves(request, roster)] if roster and member else []
    context = {"roster": roster, "mistake": mistake, "places": places, "paste": paste}
    return page(request, "army-list.html", context, status=status)


def _filled(
    request: HttpRequest, roster: Roster, ruleset: RuleSet, ask: Ask
) -> tuple[dict[str, str], list[str]]:
    """The input that gives this field the list's units, if it takes them; and its further remarks."""
    if (model := model_of(ask)) and takes_rosters(ruleset, model):
        with suppress(FileMistake):
            pending = Pending.of(from_roster(roster, ruleset, model), model, reader_for(request, ruleset))
            return {f"loaded.{inner(ROOT, ask.name)}": pending.token}, pending.notes[len(roster.notes) :]
    return {}, []


def _is_matched(ask: Ask) -> bool:
    return isinstance(ask, Rows) and ask.matching is not None


def _games(request: HttpRequest, member: Member, roster: Roster) -> Iterator[Destination]:
    for access in permissions.games_of(member):
        if not access.row.playable:
            continue
        row, ruleset = access.row, access.row.ruleset
        if not row.published or not any(importer.from_roster for importer in ruleset.importers):
            continue
        try:
            open_to = {seat: access.perspective(seat).prompts() for seat in access.held}
        except UnreadableLog:
            continue
        for seat, prompts in open_to.items():
            matched = {prompt.do for prompt in prompts if any(map(_is_matched, prompt.asks))}
            for prompt in prompts:
                for ask in filter(_is_matched, prompt.asks) if prompt.do in matched else prompt.asks:
                    filled, notes = _filled(request, roster, ruleset, ask)
                    if filled:
                        form = Form([each for each in prompt.asks if each is not ask], ruleset)
                        hidden = {
                            "prompt": prompt.key,
                            "nonce": form.nonce,
                            "tapped": "1",
                            "seen": str(row.head),
                        }
                        if prompt.do in matched:
                            # The game's page first shows who would keep which record, and who would leave.
                            hidden["edit"] = "refresh"
                        address = url("game", row.pk, as_=seat)
                        yield Destination(
                            row.title, prompt.label, prompt.help, address, form, hidden | filled, notes
                        )


def _shelves(request: HttpRequest, roster: Roster) -> Iterator[Destination]:
    for ruleset in catalogue.rulesets():
        for kind in ruleset.keepsakes:
            filled, _shown_on_the_shelf = _filled(request, roster, ruleset, batch_ask(kind))
            if filled:
                yield Destination(
                    ruleset.name,
                    _("Keep it in: {shelf}", shelf=kind.shelf),
                    _("Any new game then offers it."),
                    url("shelf", ruleset.id, kind.kind),
                    Form([], ruleset),
                    filled | {"batch": "1", "edit": "refresh"},
                )
