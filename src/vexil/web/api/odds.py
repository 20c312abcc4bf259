"""The odds in the JSON API."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Schema
from pydantic import Field

from vexil import catalogue
from vexil.club.games import forecasts
from vexil.club.heavy import odds as heavy_odds
from vexil.formats.writing.forecast import forecast_json
from vexil.kernel import Refusal, RuleSet, _

from .base import access_of_caller, answers, api, words_for
from .prompts import in_full


class Working(Schema):
    """Send the same request again."""

    done: int
    wanted: int


class Question(Schema):
    question: str | None = Field(None, description="The `do` of one of the questions. Null is the forecast.")
    fields: dict[str, Any] = {}
    seat: str | None = None
    at: int | None = Field(None, ge=1, description="An earlier entry.")
    trials: int | None = Field(None, ge=1, le=forecasts.MOST_TRIALS)
    seed: str = ""


class Suggested(Schema):
    do: str
    fields: dict[str, Any]
    text: str


ODDS = answers(dict[str, Any]) | {202: Working}


@api.get("/games/{game_id}/odds", response=ODDS)
def read_odds(
    request: HttpRequest,
    game_id: str,
    seat: str | None = None,
    at: Annotated[int | None, Query(ge=1)] = None,
    trials: Annotated[int | None, Query(ge=1, le=forecasts.MOST_TRIALS)] = None,
    seed: str = "",
) -> Any:
    """The forecast, as `vexil odds --json` prints it. 202 means that it is still being worked out."""
    return ask_odds(request, game_id, Question(question=None, seat=seat, at=at, trials=trials, seed=seed))


@api.post("/games/{game_id}/odds", response=ODDS)
def ask_odds(request: HttpRequest, game_id: str, asked: Question) -> Any:
    """Answers a narrower question, or gives the chances of a draft order. It stores nothing."""
    access = access_of_caller(request, game_id)
    seat = asked.seat or access.usual_seat
    run = forecasts.ask(
        access, forecasts.Asked(seat, asked.at, asked.question, asked.fields, asked.trials, asked.seed)
    )
    return answer_of(request, run, access.row.ruleset)


def answer_of(request: HttpRequest, run: forecasts.Run, ruleset: RuleSet) -> Any:
    if refusal := run.refusal:
        raise Refusal(refusal.rule, refusal.message, *refusal.place)
    if run.forecast is None:
        return api.create_response(request, {"done": run.done, "wanted": run.wanted}, status=202)
    return forecast_json(run.forecast, words_for(request, ruleset).reader)


@api.get("/games/{game_id}/odds/questions", response=answers(list[dict[str, Any]]))
def list_questions(request: HttpRequest, game_id: str, seat: str | None = None) -> Any:
    """The narrower questions open now, in the shape of prompts."""
    access = access_of_caller(request, game_id)
    ruleset, seen = access.row.ruleset, access.perspective(seat or access.usual_seat)
    return in_full(seen.questions(catalogue.odds(ruleset)), words_for(request, ruleset))


@api.get("/games/{game_id}/suggestions", response=answers(list[Suggested]))
def list_suggestions(request: HttpRequest, game_id: str, seat: str | None = None) -> list[Suggested]:
    """The orders that the computer would give in this seat. It gives none of them."""
    access = access_of_caller(request, game_id)
    ruleset, seen = access.row.ruleset, access.perspective(seat or access.usual_seat)
    if catalogue.odds(ruleset).suggest is None:
        raise Refusal("odds", _("The computer does not play this rule set."))
    words = words_for(request, ruleset)
    return [
        Suggested(do=each.do, fields=dict(each.fields), text=words.inline(each.text))
        for each in heavy_odds.suggestions(seen)
    ]
