"""Games: their views, prompts, orders, stories and posts."""

import json
from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from ninja import File, Query, Schema, UploadedFile
from ninja.responses import NinjaJSONEncoder
from pydantic import Field

from vexil import catalogue
from vexil.club.games import orders, permissions
from vexil.club.library import photos
from vexil.formats.writing.parts import LONGEST, SHORTEST, joined
from vexil.formats.writing.post import bulletins
from vexil.kernel import Refusal, _
from vexil.kernel.deciding.kernel_orders import orders_of

from ..play.exports import log_download, named_post_parts
from .base import access_of_caller, answers, api, caller, words_for
from .prompts import compactly, in_full

LONGEST_STORY = 200


_LAST_ENTRY = 2**31 - 1


class GameLine(Schema):
    id: str
    title: str
    ruleset: str
    published: bool
    finished: bool
    seats: list[str] = Field(description="The seats that you hold.")
    your_move: bool
    deadline: datetime | None
    campaign: str | None = Field(None, description="The game whose battle this one fights, if any.")


class GameState(GameLine):
    seat: str | None
    entry: int = Field(description="Quote it as `seen` in an order.")
    receipt: str
    headline: str
    paused: bool
    options: dict[str, Any]
    view: dict[str, Any]
    prompts: list[dict[str, Any]] = Field(
        description="An order's fields are a prompt's `fixed` plus its `asks`."
    )
    pick_lists: list[list[dict[str, Any]]] = Field(
        [], description="With `compact`, each `picks` in the prompts is a place in this list, from 0."
    )


class OrderIn(Schema):
    do: str
    fields: dict[str, Any] = {}
    seat: str | None = Field(None, description="By default, the player's seat that you hold.")
    say: str | None = None
    dice: list[int] | None = Field(None, description="Faces rolled by hand. `[]` asks what to roll.")
    seen: int | None = Field(
        None, ge=0, le=_LAST_ENTRY, description="Refuses the order if it is stale by now."
    )
    key: str | None = Field(None, description="Any text. The same request with the same key is stored once.")


class PassageOut(Schema):
    entry: int
    receipt: str
    at: datetime
    by: str
    do: str
    void: bool
    text: str


class Text(Schema):
    text: str


class PostOut(Text):
    parts: list[str] = Field(description="Each fits one message, and ends with the receipt and the link.")


class PhotoOut(Schema):
    photo: str


def _line(access: permissions.GameAccess) -> dict[str, Any]:
    row = access.row
    return {
        "id": row.pk,
        "title": row.title,
        "ruleset": row.ruleset_id,
        "published": row.published,
        "finished": row.finished,
        "seats": access.held,
        "campaign": access.row.campaign_id,
        "your_move": permissions.waits_for(access),
        "deadline": row.deadline,
    }


def _order_request(order: OrderIn) -> orders.OrderRequest:
    return orders.OrderRequest(order.seat, order.do, order.fields, order.say, order.dice, order.seen)


def _passages(
    request: HttpRequest, access: permissions.GameAccess, seat: str | None, first: int, last: int
) -> list[PassageOut]:
    words = words_for(request, access.row.ruleset)
    return [
        PassageOut(
            entry=p.number,
            receipt=p.receipt,
            at=p.at,
            by=p.by,
            do=p.do,
            void=p.void,
            text=words.render(p.blocks),
        )
        for p in access.perspective(seat or access.usual_seat).story(first, last)
    ]


@api.get("/rulesets", response=answers(list[dict[str, Any]]), auth=None)
def list_rulesets(request: HttpRequest) -> list[dict[str, Any]]:
    """Each rule set, with the JSON Schema of each of its orders."""
    return [
        {
            "id": ruleset.id,
            "name": words_for(request).inline(ruleset.name),
            "orders": {do: kind.model_json_schema() for do, kind in orders_of(ruleset).items()},
        }
        for ruleset in catalogue.rulesets()
    ]


@api.get("/games", response=answers(list[GameLine]))
def list_games(request: HttpRequest) -> list[dict[str, Any]]:
    """Your games, with those that wait for you first."""
    return [_line(access) for access in permissions.games_of(caller(request))]


@api.get("/games/{game_id}", response=answers(GameState))
def read_game(
    request: HttpRequest,
    game_id: str,
    seat: str | None = None,
    at: Annotated[int | None, Query(ge=1)] = None,
    compact: bool = False,
) -> HttpResponse:
    """What a seat sees and may do. With `at`, what it saw after that entry.

    With `compact`, a list of picks that several fields share is given once. A very large battle needs it.
    """
    access = access_of_caller(request, game_id)
    seen = access.perspective(seat or access.usual_seat).at(at)
    words, odds = words_for(request, seen.ruleset), catalogue.odds(seen.ruleset)
    prompts = [seen.with_chances(odds, prompt) for prompt in ([] if access.row.stopped else seen.prompts())]
    written, pick_lists = compactly(prompts, words) if compact else (in_full(prompts, words), [])
    state: dict[str, Any] = _line(access) | {
        "seat": seen.seat,
        "entry": seen.entry,
        "receipt": seen.receipt,
        "headline": words.inline(seen.status().headline),
        "paused": seen.scene.paused,
        "options": seen.scene.options.model_dump(mode="json"),
        "view": seen.view(),
        "prompts": [],
    }
    # The prompts may run to megabytes, over which pydantic and `json` would hold up every other thread.
    checked = json.loads(api.renderer.render(request, GameState(**state).model_dump(), response_status=200))
    body = checked | {"prompts": written, "pick_lists": pick_lists}
    content = msgspec.json.encode(body, enc_hook=NinjaJSONEncoder().default)
    return HttpResponse(content, content_type=api.get_content_type())


@api.post("/games/{game_id}/orders", response=answers(PassageOut))
def give_order(request: HttpRequest, game_id: str, order: OrderIn) -> PassageOut:
    """Gives an order, and answers with its entry."""
    member = caller(request)
    key = orders.request_key(member, order.model_dump()) if order.key else None
    given = orders.submit(game_id, member, _order_request(order), key)
    return _passages(request, given.access, order.seat, given.entry, given.entry)[0]


@api.post("/games/{game_id}/preview", response=answers(Text))
def preview_order(request: HttpRequest, game_id: str, order: OrderIn) -> Text:
    """Tries an order as far as its first die or secret, and stores nothing."""
    access = access_of_caller(request, game_id)
    return Text(
        text=words_for(request, access.row.ruleset).render(orders.preview(access, _order_request(order)))
    )


@api.get("/games/{game_id}/story", response=answers(list[PassageOut]))
def read_story(
    request: HttpRequest, game_id: str, seat: str | None = None, after: Annotated[int, Query(ge=0)] = 0
) -> list[PassageOut]:
    """Up to 200 entries that follow entry `after`."""
    access = access_of_caller(request, game_id)
    return _passages(request, access, seat, after + 1, after + LONGEST_STORY)


@api.get("/games/{game_id}/posts", response=answers(dict[str, str]))
def list_posts(request: HttpRequest, game_id: str) -> dict[str, str]:
    """The titles of the posts that can be made now, by name."""
    public = access_of_caller(request, game_id).perspective(None)
    titles = {"opening": _("Opening"), "latest": _("Latest events"), **bulletins(public)}
    return {name: words_for(request, public.ruleset).inline(title) for name, title in titles.items()}


@api.get("/games/{game_id}/posts/{post}", response=answers(PostOut))
def read_post(
    request: HttpRequest,
    game_id: str,
    post: str,
    format: str = "bbcode",
    length: Annotated[int | None, Query(ge=SHORTEST, le=LONGEST)] = None,
) -> PostOut:
    """A post by its name, or the chapter that ends at the entry of this number: a round, a turn."""
    parts = named_post_parts(request, access_of_caller(request, game_id), post, format, length)
    return PostOut(text=joined(parts), parts=parts)


@api.get("/games/{game_id}/log", response=answers(str))
def read_log(request: HttpRequest, game_id: str, public: bool = False) -> HttpResponse:
    """The log, in JSON Lines, as `vexil verify` reads it.

    In a game with secrets it opens what you may see or, with `public`, only what anybody may.
    """
    return log_download(access_of_caller(request, game_id), for_anybody=public)


@api.post("/games/{game_id}/photos", response=answers(PhotoOut))
def add_photo(request: HttpRequest, game_id: str, file: File[UploadedFile]) -> PhotoOut:
    """Stores a picture, and answers with the id that an order's photo field takes."""
    access = access_of_caller(request, game_id)
    if not access.held:
        raise Refusal("seat", _("You hold no seat in this game."))
    return PhotoOut(photo=photos.add(access.row, file, caller(request)))
