"""The part of a draft's Players page where players bring, mend and withdraw their ships, say."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from vexil.club import access, drafts
from vexil.club.drafts import Draft
from vexil.kernel import REFEREE, Pick, Record, Refusal, Rows, Text, _
from vexil.kernel.records import asks_of
from vexil.kernel.story import story

from ..forms import Form


def context(request: HttpRequest, visit: access.Visit) -> dict[str, Any]:
    row = visit.row
    mended = _being_mended(request, visit)
    shown = {
        "brought": [(each.get("name"), seat) for seat, each in drafts.brought_by_seat(row)],
        "mended": mended and mended[1]["name"],
    }
    try:
        game = Draft.of(row).rehearse(row.ruleset)
    except Refusal as refusal:
        return shown | {"unready": refusal.message, "opening": [], "rolls": False}
    (opening,) = story(game)
    # A rehearsal's dice are not the game's, so an opening that rolls is not shown.
    rolls = opening.dice is not None
    by_hand = rolls and game.position.options.hand_dice
    return shown | {"unready": None, "opening": [] if rolls else opening.blocks, "rolls": by_hand}


def _being_mended(request: HttpRequest, visit: access.Visit) -> tuple[str, dict[str, Any]] | None:
    """The visitor's own ship that the address names, with its seat."""
    name = request.GET.get("mend")
    brought = drafts.brought_by_seat(visit.row) if name else []
    return next(
        ((seat, each) for seat, each in brought if seat in visit.held and each.get("name") == name), None
    )


def bring_form(request: HttpRequest, visit: access.Visit) -> Form | None:
    ruleset = visit.row.ruleset
    place = drafts.brought_to(ruleset)
    if visit.row.published or place is None or set(visit.held) == {REFEREE}:
        return None
    rows = next(ask for ask in asks_of(ruleset.setup) if ask.name == place[0])
    assert isinstance(rows, Rows) and isinstance(rows.row, Record)
    mended = _being_mended(request, visit)
    others = [each for each in Draft.of(visit.row).brought(place) if not mended or each != mended[1]]
    if rows.most is not None and len(others) >= rows.most:
        return None

    def with_usual(ask: Text) -> Text:
        """The others' names are taken. The rest, their sides say, is offered so that it is spelt alike."""
        written = dict.fromkeys(str(each[ask.name]) for each in others if each.get(ask.name))
        if ask.name == "name":
            return replace(ask, taken=list(written))
        return replace(ask, usual=ask.usual or [Pick(value, value) for value in written])

    asks = [
        with_usual(ask) if isinstance(ask, Text) else ask for ask in rows.row.asks if ask.name != place[1]
    ]
    values = {"brought": mended[1]} if mended else {}
    return Form([replace(rows.row, name="brought", asks=asks)], ruleset, visit.member, values)


def bring(request: HttpRequest, visit: access.Visit, form: Form) -> bool:
    """Whether the draft took it. If the ship being mended has gone meanwhile, this one is added."""
    mended = _being_mended(request, visit)
    seat = mended[0] if mended else next(seat for seat in visit.held if seat != REFEREE)
    try:
        if not form.read(request):
            return False
        drafts.bring(
            visit.row.pk, seat, form.values["brought"], instead_of=mended[1]["name"] if mended else None
        )
    except Refusal as refusal:
        form.refuse(refusal.under("brought"))
        return False
    return True


def withdraw(visit: access.Visit, seat: str, name: str) -> None:
    if drafts.brought_to(visit.row.ruleset) is None or not (visit.organises or seat in visit.held):
        raise Refusal("seat", _("Only a referee may do this."))
    drafts.withdraw(visit.row.pk, seat, name)
