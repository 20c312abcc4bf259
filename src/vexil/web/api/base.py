"""What every route shares: the token, the refusals, and the reader's words."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Schema
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic import Field

from vexil.club import database
from vexil.club.games import permissions
from vexil.club.models import Member
from vexil.formats.writing.render import PlainText
from vexil.kernel import Refusal, RuleSet, _
from vexil.kernel.inputs.refusal import DiceWanted, UnreadableLog

from ..responses import reader_for, ruleset_at
from ..visitors import RETRY_AFTER, database_failure, token_holder


class _PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Member | None:
        return token_holder(request, token)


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


def answers(good: Any) -> dict[int, Any]:
    return {200: good} | dict.fromkeys((400, 401, 403, 404, 409, 422, 429, 503), Problem)


def caller(request: HttpRequest) -> Member:
    member: Member = request.auth  # type: ignore[attr-defined]
    return member


def words_for(request: HttpRequest, ruleset: RuleSet | None = None) -> PlainText:
    return PlainText(reader_for(request, ruleset, getattr(request, "auth", None)))


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    words = words_for(request, ruleset_at(request))
    wanted = None
    if isinstance(refusal, DiceWanted):
        wanted = Wanted(label=words.inline(refusal.label), count=refusal.count, sides=refusal.sides)
    body = Refused(
        rule=refusal.rule, message=words.inline(refusal.message), field=list(refusal.place), wanted=wanted
    )
    status = {"seat": 403, "stale": 409, "busy": 429}.get(refusal.rule, 422)
    response = api.create_response(request, {"refused": body.model_dump()}, status=status)
    if status == 429:
        response["Retry-After"] = RETRY_AFTER
    return response


@api.exception_handler(permissions.NoSuchGame)
def _no_such_game(request: HttpRequest, error: Exception) -> HttpResponse:
    message = words_for(request).inline(_("There is no such game, or you hold no seat in it."))
    return api.create_response(request, {"refused": {"rule": "unknown", "message": message}}, status=404)


@api.exception_handler(UnreadableLog)
def _unreadable(request: HttpRequest, error: UnreadableLog) -> HttpResponse:
    return _refused(request, Refusal("log", error.message))


for _failure in database.FAILURES:
    api.add_exception_handler(_failure, database_failure)


def access_of_caller(request: HttpRequest, game_id: str) -> permissions.GameAccess:
    access = permissions.game_access(game_id, caller(request))
    permissions.require_published(access.row)
    return access
