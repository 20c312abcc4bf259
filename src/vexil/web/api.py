"""The JSON API: all that a seat can do, with a personal token."""

import json
import logging
from dataclasses import fields as dataclass_fields
from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import File, NinjaAPI, Query, Schema, UploadedFile
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic import Field

from vexil import catalogue
from vexil.club import access, accounts, database, orders, photos, shelves
from vexil.club.ledger import ledger
from vexil.club.models import Member
from vexil.club.storage import load, now_in
from vexil.formats.parts import LONGEST, SHORTEST, joined
from vexil.formats.post import bulletins
from vexil.formats.render import PlainText
from vexil.kernel import Ask, Keepsake, Phrase, Refusal, RuleSet, _, find
from vexil.kernel.log import fetch
from vexil.kernel.referee import KERNEL_ORDERS
from vexil.kernel.refusal import DiceWanted, UnreadableLog
from vexil.kernel.story import story

from .drawing import reader_for
from .pages import posts
from .pages.records import log_download

LONGEST_STORY = 200
_LAST_ENTRY = 2**31 - 1


class _PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Member | None:
        return accounts.member_of(token)


class _UnicodeJson(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = super().parse_body(request)
        # JSON can spell half of a surrogate pair, which no database, hash or page takes. Raising gives a 400.
        json.dumps(body, ensure_ascii=False).encode()
        return body


api = NinjaAPI(
    title="Vexil",
    version="1",
    description="Make a token on your account page, and send it as `Authorization: Bearer TOKEN`.",
    auth=_PersonalToken(),
    parser=_UnicodeJson(),
    urls_namespace="api",
)


class Wanted(Schema):
    label: str
    count: int
    sides: int


class Refused(Schema):
    rule: str
    message: str
    field: list[str | int] = []
    wanted: Wanted | None = Field(
        None, description="The next roll to make by hand. Send the order again with all faces."
    )


class Problem(Schema):
    refused: Refused | None = None
    detail: Any = Field(
        None, description="Set instead of `refused` when the request is malformed, or the database fails."
    )


class GameLine(Schema):
    id: str
    title: str
    ruleset: str
    published: bool
    finished: bool
    seats: list[str] = Field(description="The seats that you hold.")
    your_move: bool
    deadline: datetime | None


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


def _answers(good: Any) -> dict[int, Any]:
    return {200: good} | dict.fromkeys((400, 401, 403, 404, 409, 422, 503), Problem)


def _member(request: HttpRequest) -> Member:
    member: Member = request.auth  # type: ignore[attr-defined]
    return member


def _words(request: HttpRequest, ruleset: RuleSet | None = None) -> PlainText:
    return PlainText(reader_for(request, ruleset, getattr(request, "auth", None)))


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    words = _words(request)
    wanted = None
    if isinstance(refusal, DiceWanted):
        wanted = Wanted(label=words.inline(refusal.label), count=refusal.count, sides=refusal.sides)
    body = Refused(
        rule=refusal.rule, message=words.inline(refusal.message), field=list(refusal.place), wanted=wanted
    )
    status = {"seat": 403, "stale": 409}.get(refusal.rule, 422)
    return api.create_response(request, {"refused": body.model_dump()}, status=status)


@api.exception_handler(access.NoSuchGame)
def _no_such_game(request: HttpRequest, error: Exception) -> HttpResponse:
    message = _words(request).inline(_("There is no such game, or you hold no seat in it."))
    return api.create_response(request, {"refused": {"rule": "unknown", "message": message}}, status=404)


@api.exception_handler(UnreadableLog)
def _unreadable(request: HttpRequest, error: UnreadableLog) -> HttpResponse:
    return _refused(request, Refusal("log", error.message))


def _database_failed(request: HttpRequest, error: Any) -> HttpResponse:
    """Not a refusal: a connection that is lost during the commit leaves the outcome unknown."""
    logging.getLogger(__name__).error("The database failed: %s", error)
    request.__dict__.pop("user", None)
    return api.create_response(
        request, {"detail": _words(request).inline(database.excuse(error))}, status=503
    )


for _failure in database.FAILURES:
    api.add_exception_handler(_failure, _database_failed)


def _visit(request: HttpRequest, game_id: str) -> access.Visit:
    visit = access.visit(game_id, _member(request))
    if not visit.row.published:
        raise Refusal("time", _("The game has not been published yet."))
    return visit


def _line(visit: access.Visit) -> dict[str, Any]:
    row = visit.row
    return {
        "id": row.pk,
        "title": row.title,
        "ruleset": row.ruleset_id,
        "published": row.published,
        "finished": row.finished,
        "seats": visit.held,
        "your_move": access.waits_for(visit),
        "deadline": row.deadline,
    }


def _hint(value: Any, words: PlainText) -> Any:
    """A prompt or one of its fields as JSON, in the reader's language."""
    if isinstance(value, Phrase):
        return words.inline(value)
    if isinstance(value, list | tuple):
        return [_hint(each, words) for each in value]
    if not hasattr(value, "__dataclass_fields__"):
        return value
    parts = {
        each.name: _hint(getattr(value, each.name), words)
        for each in dataclass_fields(value)
        if each.name != "model"
    }
    return {"type": type(value).__name__.lower(), **parts} if isinstance(value, Ask) else parts


def _sent(visit: access.Visit, order: OrderIn) -> orders.Sent:
    if (seat := order.seat or visit.usual_seat) is None:
        raise Refusal("seat", _("You hold no seat in this game."))
    return orders.Sent(seat, order.do, order.fields, order.say, order.dice, order.seen)


def _passages(
    request: HttpRequest, visit: access.Visit, seat: str | None, first: int, last: int
) -> list[PassageOut]:
    words = _words(request, visit.row.ruleset)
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
        for p in story(
            load(visit.row), None if visit.stands_in(seat) else seat, first, min(last, visit.row.head)
        )
    ]


@api.get("/rulesets", response=_answers(list[dict[str, Any]]), auth=None)
def list_rulesets(request: HttpRequest) -> list[dict[str, Any]]:
    """Each rule set, with the JSON Schema of each of its orders."""
    return [
        {
            "id": ruleset.id,
            "name": _words(request).inline(ruleset.name),
            "orders": {
                do: kind.model_json_schema() for do, kind in (ruleset.orders_by_name | KERNEL_ORDERS).items()
            },
        }
        for ruleset in catalogue.rulesets()
    ]


@api.get("/games", response=_answers(list[GameLine]))
def list_games(request: HttpRequest) -> list[dict[str, Any]]:
    """Your games, with those that wait for you first."""
    return [_line(visit) for visit in access.games_of(_member(request))]


@api.get("/games/{game_id}", response=_answers(GameState))
def read_game(
    request: HttpRequest, game_id: str, seat: str | None = None, at: Annotated[int | None, Query(ge=1)] = None
) -> dict[str, Any]:
    """What a seat sees and may do. With `at`, what it saw after that entry."""
    visit = _visit(request, game_id)
    seat = seat or visit.usual_seat
    blind, game, ruleset = visit.stands_in(seat), load(visit.row), visit.row.ruleset
    past = at is not None and at < game.tally.head
    entry = at if at and past else game.tally.head
    scene = game.scene_at(entry, seat, blind=blind) if past else game.scene(seat, now_in(game), blind=blind)
    words = _words(request, ruleset)
    prompts = game.prompts(seat, scene.now, standing_in=blind) if seat and not past else []
    prompts = [catalogue.odds(ruleset).hint(scene, prompt) for prompt in prompts]
    return _line(visit) | {
        "seat": seat,
        "entry": entry,
        "receipt": fetch(game.log, entry).hash,
        "headline": words.inline(ruleset.status(scene).headline),
        "paused": scene.paused,
        "options": scene.options.model_dump(mode="json"),
        "view": ruleset.view(scene),
        "prompts": _hint(prompts, words),
    }


@api.post("/games/{game_id}/orders", response=_answers(PassageOut))
def give_order(request: HttpRequest, game_id: str, order: OrderIn) -> PassageOut:
    """Gives an order, and answers with its entry."""
    visit = _visit(request, game_id)
    sent = _sent(visit, order)
    number = orders.give(visit, sent, orders.request_key(visit, order.model_dump()) if order.key else None)
    return _passages(request, _visit(request, game_id), sent.seat, number, number)[0]


@api.post("/games/{game_id}/preview", response=_answers(Text))
def preview_order(request: HttpRequest, game_id: str, order: OrderIn) -> Text:
    """Tries an order as far as its first die or secret, and stores nothing."""
    visit = _visit(request, game_id)
    return Text(text=_words(request, visit.row.ruleset).render(orders.preview(visit, _sent(visit, order))))


@api.get("/games/{game_id}/story", response=_answers(list[PassageOut]))
def read_story(
    request: HttpRequest, game_id: str, seat: str | None = None, after: Annotated[int, Query(ge=0)] = 0
) -> list[PassageOut]:
    """Up to 200 entries that follow entry `after`."""
    visit = _visit(request, game_id)
    return _passages(request, visit, seat or visit.usual_seat, after + 1, after + LONGEST_STORY)


@api.get("/games/{game_id}/posts", response=_answers(dict[str, str]))
def list_posts(request: HttpRequest, game_id: str) -> dict[str, str]:
    """The titles of the posts that can be made now, by name."""
    row = _visit(request, game_id).row
    titles = {"opening": _("Opening"), "latest": _("Latest events"), **bulletins(load(row))}
    return {name: _words(request, row.ruleset).inline(title) for name, title in titles.items()}


@api.get("/games/{game_id}/posts/{post}", response=_answers(PostOut))
def read_post(
    request: HttpRequest,
    game_id: str,
    post: str,
    format: str = "bbcode",
    length: Annotated[int | None, Query(ge=SHORTEST, le=LONGEST)] = None,
) -> PostOut:
    """A post by its name, or the chapter that ends at the entry of this number: a round, a turn."""
    parts = posts.texts(request, _visit(request, game_id), post, format, length)
    return PostOut(text=joined(parts), parts=parts)


@api.get("/games/{game_id}/log", response=_answers(str))
def read_log(request: HttpRequest, game_id: str) -> HttpResponse:
    """The log, in JSON Lines, as `vexil verify` reads it."""
    return log_download(_visit(request, game_id))


@api.post("/games/{game_id}/photos", response=_answers(PhotoOut))
def add_photo(request: HttpRequest, game_id: str, file: File[UploadedFile]) -> PhotoOut:
    """Stores a picture, and answers with the id that an order's photo field takes."""
    visit = _visit(request, game_id)
    if not visit.held:
        raise Refusal("seat", _("You hold no seat in this game."))
    return PhotoOut(photo=photos.add(visit.row, file))


def _shelf(ruleset_id: str, kind: str) -> tuple[RuleSet, Keepsake]:
    ruleset = catalogue.ruleset(ruleset_id)
    return ruleset, find(shelves.kinds(ruleset), kind, _("shelf"), "kind")


@api.get("/kept/{ruleset}/{kind}", response=_answers(list[dict[str, Any]]))
def list_kept(request: HttpRequest, ruleset: str, kind: str) -> list[dict[str, Any]]:
    """What you keep between games. `/kept/space-combat/ship` is your hangar."""
    return [shelves.contents(kept) for kept in shelves.shelf(_member(request), *_shelf(ruleset, kind))]


class KeptIn(Schema):
    fields: dict[str, Any]


@api.post("/kept/{ruleset}/{kind}", response=_answers(dict[str, Any]))
def keep(request: HttpRequest, ruleset: str, kind: str, kept: KeptIn) -> dict[str, Any]:
    """Keeps one, in place of any of the same name."""
    return shelves.contents(shelves.keep(_member(request), *_shelf(ruleset, kind), kept.fields))


@api.get("/ledger", response=_answers(dict[str, dict[str, int]]))
def read_ledger(request: HttpRequest) -> dict[str, dict[str, int]]:
    """Your totals, by rule set and purse."""
    books = ledger(_member(request)).items()
    return {ruleset.id: dict(account.purses) for ruleset, book in books for account in book if account.own}
