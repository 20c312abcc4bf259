"""The form that opens a game, and changes it until it is published."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil import catalogue
from vexil.club.games import drafts, permissions
from vexil.club.games.drafts import Draft
from vexil.club.heavy.pool import pool
from vexil.club.library import maps
from vexil.club.models import Member, StoredGame
from vexil.formats.language import Reader
from vexil.formats.reading.documents import MOST_BYTES, Document, FileMistake, read_document
from vexil.formats.reading.gamefile import GameFile
from vexil.formats.reading.presets import preset, translated
from vexil.formats.writing import templates
from vexil.formats.writing.render import Html, PlainText
from vexil.kernel import REFEREE, Ask, Flag, Record, Refusal, RuleSet, Text, _
from vexil.kernel.inputs.model_fields import asks_of
from vexil.kernel.inputs.parsing import parse

from ..forms import own_rules
from ..forms.form import Form
from ..forms.references import References, posted_links
from ..forms.saving import Saver, has_draft
from ..forms.spellings import with_shared_names
from ..responses import go, members_only, page, reader_for, url, whole_number


def _asks(ruleset: RuleSet, values: Mapping[str, Any]) -> list[Ask]:
    setup = ruleset.setup_form(values.get("setup", {})) if ruleset.setup_form else asks_of(ruleset.setup)
    # The opening text is the first field of every setup's model, and reads best last.
    setup = sorted(setup, key=lambda ask: ask.name == "say")
    idle = list(ruleset.idle_options(values.get("setup") or {}))
    return [
        Text("title", _("Title")),
        Flag(
            "public",
            _("Open to spectators"),
            required=False,
            help=_("Anybody may then follow it, without its secrets."),
        ),
        Record("setup", _("Setup"), setup),
        Record("options", _("Options"), asks_of(ruleset.options, without=idle), ruleset.options),
    ]


def _values_of(file: GameFile, ruleset: RuleSet) -> dict[str, Any]:
    """A game file's opening, in the spelling that the form expects. Its orders are not played."""
    try:
        if file.ruleset is not ruleset:
            raise Refusal("setup", _("This file is for {ruleset}.", ruleset=file.ruleset.name), "ruleset")
        values: dict[str, Any] = {"title": file.contents.title}
        for part, model, data in (
            ("setup", ruleset.setup, file.setup),
            ("options", ruleset.options, file.contents.options),
        ):
            try:
                values[part] = parse(model, data or {}, part).model_dump(mode="json", exclude_unset=True)
            except Refusal as refusal:
                raise refusal.under(part) from None
    except Refusal as refusal:
        raise file.document.mistake(refusal) from None
    # A name stays one, where the model would put what it stands for.
    values["setup"] |= {key: file.setup[key] for key in ruleset.files if isinstance(file.setup.get(key), str)}
    # The model drops the bytes of a map's picture, and the game is still to get them.
    if picture := maps.picture_in(ruleset, values["setup"]):
        picture["data"] = maps.picture_in(ruleset, file.setup).get("data")
    return values


def _part_of(document: Document, ruleset: RuleSet, field: str) -> Any:
    """The contents of a file for one field of the setup. Its mistakes are told by their lines."""
    try:
        parse(ruleset.setup, {field: document.data}, "setup")
    except Refusal as refusal:
        if refusal.place[:1] == (field,):
            refusal.place = refusal.place[1:]
            raise document.mistake(refusal) from None
    return document.data


def _ready_made(ruleset: RuleSet, name: str, reader: Reader) -> dict[str, Any]:
    values, label = _values_of(preset(ruleset, name), ruleset), ruleset.presets[name]
    title = PlainText(reader).inline(label) if values["title"] in (None, str(label)) else values["title"]
    setup = ruleset.in_language(translated(values["setup"], reader), reader.pattern)
    return values | {"title": title, "setup": setup}


def _on_map(member: Member | None, ruleset: RuleSet, typed: str | None, values: dict[str, Any]) -> None:
    """Puts the setup on the member's map of this number, if they have one."""
    kept = member and maps.shelf(member).filter(ruleset_id=ruleset.id, pk=whole_number(typed) or 0).first()
    if kept and ruleset.maps:
        setup = values.get("setup") or {}
        values["setup"] = setup | ruleset.maps.opening(maps.contents(kept), setup)
        values["title"] = values.get("title") or kept.name


def _read(request: HttpRequest, form: Form) -> bool:
    # Read twice, since the fields that a rule set asks for may depend on the answers.
    if form.ruleset.setup_form:
        for _pass in range(2):
            probe = Form(form.asks, form.ruleset)
            probe.read(request)
            form.asks = _asks(form.ruleset, probe.values)
    to_send = form.receive(request)
    # A `part` is a field of the setup that has a file of its own, as a club's rules do.
    part = form.subject if form.verb == "part" and form.subject in form.ruleset.files else None
    if (part or form.edit == "file") and (upload := request.FILES.get(f"part.{part}" if part else "file")):
        try:
            document = pool.run(read_document, upload.read(MOST_BYTES + 1), upload.name or "")
            if part and not (isinstance(document.data, dict) and "ruleset" in document.data):
                form.values.setdefault("setup", {})[part] = _part_of(document, form.ruleset, part)
            else:
                form.values |= _values_of(GameFile(document), form.ruleset)
        except (FileMistake, Refusal) as mistake:
            form.refuse(Refusal("file", mistake.message))
    if form.verb == "unset":
        form.values.get("setup", {}).pop(form.subject, None)
    if form.edit == "map":
        _on_map(form.member, form.ruleset, request.POST.get("kept_map"), form.values)
    own_rules.follow(form)
    if setup := form.values.get("setup"):
        reader = reader_for(request, form.ruleset)
        _title_after_choice(form, reader)
        form.values["setup"] = form.ruleset.in_language(setup, reader.pattern)
    form.asks = _asks(form.ruleset, form.values)
    _follow_references(request, form)
    return to_send and not form.refusal


def _title_after_choice(form: Form, reader: Reader) -> None:
    """Names the game after the ready-made rules chosen in the form, unless it has a title of its own."""
    titles = {name: PlainText(reader).inline(label) for name, label in form.ruleset.presets.items()}
    if (form.values.get("title") or "") in ("", *titles.values()):
        for part in form.ruleset.files:
            if isinstance(chosen := form.values["setup"].get(part), str) and chosen in titles:
                form.values["title"] = titles[chosen]


def _references(form: Form) -> References:
    setup = form.asks[2]
    assert isinstance(setup, Record)
    return References(setup.asks, form.values.get("setup", {}))


def _follow_references(request: HttpRequest, form: Form) -> None:
    references, heir = _references(form), posted_links(request.POST).get(request.POST.get("heir", ""))
    if form.verb == "purge":
        references.release()
    elif form.verb == "hand" and heir is not None:
        references.hand_over(heir)
    elif form.verb in ("drop", "hand") and (removal := references.removal()):
        # The row stays until the question is answered.
        form.removal = replace(removal, place=form.subject)
        form.receive(request, "refresh")
        form.asks = _asks(form.ruleset, form.values)
        references = _references(form)
    if lost := references.link():
        form.notice = _(
            "No longer in the list, but still named elsewhere: {names}. Choose again there.", names=lost
        )


def _draft(form: Form) -> Draft:
    return Draft(form.values["setup"], form.values["options"])


def _draw(request: HttpRequest, form: Form, row: StoredGame | None) -> HttpResponse:
    ruleset, references = form.ruleset, _references(form)
    references.link()
    form.asks = [
        replace(ask, asks=with_shared_names(references.offered(), form.values.get("setup", {})))
        if isinstance(ask, Record) and ask.name == "setup"
        else ask
        for ask in form.asks
    ]
    own = f"{ruleset.id}/setup.html"
    context = {
        "form": form,
        "ruleset": ruleset,
        "row": row,
        "maps": maps.shelf(form.member).filter(ruleset_id=ruleset.id) if form.member else (),
        "preset": request.GET.get("preset"),
        "kept_rules": own_rules.choices(form),
    }
    html = Html(reader_for(request, ruleset))
    return page(
        request, own if templates.exists(own) else "setup.html", context, status=form.status, html=html
    )


def _serve(request: HttpRequest, saver: Saver, send: Callable[[], str]) -> HttpResponse:
    """Draws, saves or sends a setup form. `send` does what it is for, and returns the address to go to."""
    form, row = saver.form, saver.game
    if request.method != "POST":
        if saver.restore():
            own_rules.follow(form)
            form.asks = _asks(form.ruleset, form.values)
        return _draw(request, form, row)
    if saver.discarded(request):
        return go(url("game", row.pk) if row and row.published else saver.place)
    if _read(request, form):
        try:
            address = send()
            saver.close()
            return go(address)
        except Refusal as refusal:
            form.refuse(refusal)
    to_edit = own_rules.to_edit(form, PlainText(reader_for(request, form.ruleset)).inline)
    saver.save(form.values.get("title"))
    return go(url("rules-editor", to_edit.pk)) if to_edit else _draw(request, form, row)


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def new(request: HttpRequest, member: Member, ruleset_id: str) -> HttpResponse:
    ruleset = catalogue.ruleset(ruleset_id)
    name = request.GET.get("preset") if request.GET.get("preset") in ruleset.presets else None
    values = _ready_made(ruleset, name, reader_for(request, ruleset)) if name else {}
    _on_map(member, ruleset, request.GET.get("map"), values)
    form = Form([], ruleset, member, values)
    form.loader.has_samples = True
    own_rules.start(form, kept := whole_number(request.GET.get("rules")))
    form.asks = _asks(ruleset, form.values)

    def send() -> str:
        one_device = ruleset.one_device and "one_device" in request.POST
        start = drafts.start_on_one_device if one_device else drafts.create
        title, public = form.values.get("title", ""), form.values.get("public", False)
        maps.decode_picture(ruleset, _draft(form).setup)
        return url("game", start(member, ruleset, title, _draft(form), public=public).pk)

    place = url("new", ruleset.id, preset=name, map=whole_number(request.GET.get("map")), rules=kept)
    return _serve(request, Saver(member, form, place), send)


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def revise(request: HttpRequest, member: Member, game_id: str) -> HttpResponse:
    access = permissions.game_access(game_id, member)
    row, ruleset = access.row, access.row.ruleset
    if not access.organises:
        raise Refusal("seat", _("Only a referee may do this."))
    address = url("setup", game_id)
    # Once the game is published, the page only gives back what was typed in it.
    typed = row.published and (request.method == "POST" or has_draft(member, address))
    draft = Draft() if typed else Draft.of(row)
    values = {"title": row.title, "public": row.public, "setup": draft.setup, "options": draft.options}
    form = Form(_asks(ruleset, values), ruleset, member, values, row)
    form.loader.has_samples = True
    form.seats = list(row.seats.exclude(member=None).exclude(name=REFEREE).values_list("name", flat=True))
    own_rules.start(form, None)
    form.carried["changes_seen"] = str(len(draft.changed))

    def send() -> str:
        title, public = form.values.get("title", ""), form.values.get("public", False)
        changes_seen = whole_number(form.carried["changes_seen"]) or 0
        maps.decode_picture(ruleset, _draft(form).setup)
        drafts.revise(game_id, title, _draft(form), public=public, changes_seen=changes_seen)
        return url("seats", game_id)

    return _serve(request, Saver(member, form, address, row), send)
