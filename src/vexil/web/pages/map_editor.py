"""The map editor. Each request saves the fields that were typed, then makes one change to the map."""

from __future__ import annotations

import re
from copy import copy
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from pydantic import Field

from vexil.club.library import maps, photos
from vexil.club.models import KeptMap, Member
from vexil.formats.writing.render import Html, PlainText
from vexil.kernel import Ask, Model, Photo, Pick, Refusal, Rows, Series, Subset, Text, _, plain_letters
from vexil.kernel.inputs.model_fields import asks_of
from vexil.kernel.inputs.parsing import parse
from vexil.tabletop.editor.map_draft import MapDraft
from vexil.tabletop.editor.palettes import palettes
from vexil.tabletop.regions import MOST_CORNERS, Spot

from ..forms.form import Form
from ..responses import go, members_only, page, reader_for, url, whole_number
from .maps import grid_asked, import_notes, own_map


class _Gesture(Model):
    points: list[Spot] = Field(max_length=MOST_CORNERS)


class _Unconfirmed(Exception):
    """A change would take more with it than its maker has agreed to."""


def _posting(request: HttpRequest, **fields: str) -> HttpRequest:
    """The request as if it had been sent with these fields."""
    changed = copy(request)
    changed.POST = request.POST.copy()  # type: ignore[assignment]
    for name, value in fields.items():
        changed.POST[name] = value  # type: ignore[misc]
    return changed


def _reading_order(name: str) -> str:
    """A sort key by which “Église” goes among the Es, and “Sector 9” before “Sector 10”."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), plain_letters(name))


class _Editing:
    """One request at a map, with one region chosen or else the whole map."""

    def __init__(self, request: HttpRequest, kept: KeptMap) -> None:
        self.request, self.kept = request, kept
        self.reader = reader_for(request, kept.ruleset)
        self.reload()
        self.place = self._place((request.POST or request.GET).get("region"))
        # Another window may have moved the region in the list, or removed it.
        key, keys = request.POST.get("key"), self.draft.keys
        if key and (self.place is None or keys[self.place] != key):
            self.place = keys.index(key) if key in keys else None
        self.orphaned = bool(key) and self.place is None

    def reload(self) -> None:
        if self.kept.ruleset.maps is None:
            raise Http404
        self.draft = MapDraft(self.kept.ruleset.maps, maps.contents(self.kept), PlainText(self.reader).inline)

    def _place(self, typed: str | None) -> int | None:
        number = whole_number(typed)
        return number if number is not None and number < len(self.draft.regions) else None

    def form(self) -> Form:
        draft, place, kind = self.draft, self.place, self.draft.kind
        if place is None:
            asks, values = asks_of(kind.model, without=[kind.regions]), draft.whole()
            for field, title in kind.shared_names.items():
                if names := draft.shared_names(field):
                    boxes = [Text("", name, required=False) for name in names]
                    asks.append(
                        Series(field, title, boxes, help=_("Every region that has the name follows."))
                    )
                    values[field] = names
        else:
            asks, values = asks_of(draft.region_model, without=["borders"]), draft.region(place)
            # Lists take room, and where regions also have a name, few will care about the key.
            asks.sort(key=lambda ask: (ask.name == kind.key != "name", isinstance(ask, Rows)))
            asks.append(self._borders(place))
        offered = [kind.offering(ask, draft.data) for ask in asks if not isinstance(ask, Photo)]
        return Form(offered, self.kept.ruleset, values=values)

    def _borders(self, place: int) -> Ask:
        draft = self.draft
        names = {key: key for key in draft.regions[place]["borders"]}
        names |= dict(zip(draft.keys, draft.titles, strict=True))
        del names[draft.keys[place]]
        picks = [Pick(key, names[key]) for key in sorted(names, key=lambda key: _reading_order(names[key]))]
        return Subset("borders", _("Borders"), picks, 0, required=False, default=[])

    def take_fields(self, form: Form) -> None:
        """Copies the form's answers into the draft, and saves nothing."""
        draft, asked = self.draft, [ask.name for ask in form.asks]
        if self.place is not None:
            draft.set_region(self.place, asked, form.values)
            return
        shared = draft.kind.shared_names
        draft.set_whole(asked, {name: value for name, value in form.values.items() if name not in shared})
        for field in shared:
            draft.rename_shared(field, form.values.get(field, ()))

    def would_change(self, form: Form) -> bool:
        """Whether the fields differ from the map. The draft then has their `losses`."""
        try:
            self.take_fields(form)
        except Refusal:
            self.draft.losses.clear()
            return True
        return self.draft.data != maps.contents(self.kept)

    def save(self, jpeg: bytes | None = None) -> None:
        if self.draft.losses and "agreed" not in self.request.POST:
            raise _Unconfirmed
        maps.save(self.kept, self.draft.data, jpeg)

    def ask_first(self, action: str, otherwise: str, *, typed: bool = False) -> HttpResponse:
        """Shows what `action` would lose, with a button that sends it again and one that does `otherwise`."""
        question = {"losses": self.draft.losses, "action": action, "otherwise": otherwise}
        self.reload()
        form = self.form()
        if typed:
            form.read(_posting(self.request, edit="refresh"))
        return self.draw(form, question=question)

    def change(self) -> None:
        """Makes and saves the one change that the request asks for.

        `do` is a verb and the indexes of its regions. `points` are pairs like "12.5,40", between spaces.
        """
        draft, place, data = self.draft, self.place, self.request.POST
        verb, *named = data.get("do", "").split() or ["save"]
        typed = [point.split(",") for point in data.get("points", "").split()]
        points, jpeg = parse(_Gesture, {"points": typed}, "map").points, None
        match verb, [self._place(each) for each in named], points:
            case "pick", [*chosen], _:
                self.place = chosen[0] if chosen else None
            case "add", [], [spot]:
                draft.add_centre(spot)
                self.place = len(draft.regions) - 1
            case "outline", [], _:
                draft.outline(points)
                self.place = len(draft.regions) - 1
            case "redraw", [], _ if place is not None:
                draft.outline(points, place)
            case "corner", [], [start, end]:
                draft.move_corner(start, end)
            case "label", [], [spot] if place is not None:
                draft.move_label(place, spot)
            case "grid", [], _:
                draft.lay_grid(grid_asked(data))
                self.save()
                self.place = None
                return None
            case "fit", [], [first, last]:
                draft.fit(first, last)
            case "paint", [*places], _ if data.get("field") in [each.field for each in palettes(draft)]:
                found = [each for each in places if each is not None]
                draft.paint(found, data.get("field", ""), data.get("paint", "").strip())
            case "border", [int(one), int(other)], _:
                draft.toggle_border(one, other)
            case "remove" | "clear", [], _ if place is not None:
                draft.remove(place, share=verb == "remove")
                self.save()
                self.place = None
                return None
            case "place", [], [corner, opposite]:
                draft.move_picture(corner, opposite[0] - corner[0])
            case "picture", [], _ if upload := self.request.FILES.get("picture"):
                jpeg = maps.lay_picture(draft, upload.read(photos.MOST_BYTES + 1), self.kept)
            case "no-picture", [], _:
                draft.data.pop("picture", None)
                jpeg = b""
            case "undo", [], _:
                return maps.undo(self.kept)
        return self.save(jpeg)

    def draw(
        self, form: Form, refusal: Refusal | None = None, question: dict[str, Any] | None = None
    ) -> HttpResponse:
        context: dict[str, Any] = {
            "kept": self.kept,
            "draft": self.draft,
            "place": self.place,
            "form": form,
            "refusal": refusal,
            "question": question,
            "palettes": palettes(self.draft),
            "notes": import_notes(self.request, self.kept),
            "findings": self.draft.findings(),
        }
        status = 422 if refusal or form.refusal else 200
        return page(self.request, "map-editor.html", context, status=status, html=Html(self.reader))


def _save_typed(editing: _Editing, *, stale: bool) -> HttpResponse | None:
    """Saves the typed fields, and returns None. If they cannot be saved yet, it returns the page to draw."""
    request, form = editing.request, editing.form()
    try:
        ready = form.receive(request)
        dropping = (form.edit or "").startswith("drop") and not form.refusal
        # After a reload, the change that made the page stale may be these very fields being saved.
        if stale and editing.would_change(form):
            raise maps.changed_elsewhere()
        if ready:
            editing.take_fields(form)
        # A row that is dropped waits to be saved like all that is typed, unless something goes with it.
        elif not (dropping and editing.would_change(form) and editing.draft.losses):
            editing.reload()
            return editing.draw(form)
        editing.save()
    except Refusal as refusal:
        form.refuse(refusal)
        editing.reload()
        return editing.draw(form)
    except _Unconfirmed:
        if not form.edit:
            return editing.ask_first("do save", "discard", typed=True)
        # The row stays in view until its removal is agreed to.
        return editing.ask_first(f"edit {form.edit}", "save", typed=True)
    editing.reload()
    return None


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def editor(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    # The button that agrees to a loss carries the name and the value of the one that asked.
    button, _space, value = request.POST.get("agreed", "").partition(" ")
    if button in ("do", "edit"):
        request = _posting(request, **{button: value})
    editing = _Editing(request, own_map(member, number))
    kept, action = editing.kept, request.POST.get("do", "")
    if request.method != "POST":
        return editing.draw(editing.form())
    if action == "delete":
        kept.delete()
        return go(url("maps"))
    stale = whole_number(request.POST.get("revision")) != kept.revision
    typed = "typed" in request.POST and not editing.orphaned and action != "discard"
    if typed and (unsaved := _save_typed(editing, stale=stale)):
        return unsaved
    try:
        if stale and not action.startswith(("pick", "discard")):
            raise maps.changed_elsewhere()
        editing.change()
    except Refusal as refusal:
        editing = _Editing(request, own_map(member, number)) if refusal.rule == "stale" else editing
        editing.reload()
        return editing.draw(editing.form(), refusal)
    except _Unconfirmed:
        return editing.ask_first(f"do {action}", "save")
    return go(url("map", kept.pk, region=editing.place))
