"""A campaign's battles in the JSON API."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Schema
from pydantic import Field

from vexil import catalogue
from vexil.club.games import forecasts
from vexil.club.games.links import battle_orders, listing

from .base import access_of_caller, answers, api, words_for
from .odds import ODDS, answer_of


class Reserves(Schema):
    party: str
    name: str
    side: str | None = Field(description="Null if it may take either of the battle's `sides`.")
    units: dict[str, str] = Field(description="Their names, by key.")


class BattleLine(Schema):
    key: str
    title: str
    status: str = Field(description="`open`, `counted`, `rewound`, `by-hand` or `dropped`.")
    game: str | None = Field(description="Null if it has no game that you may see.")
    note: str
    sides: list[str]
    reserves: list[Reserves] = Field(description="What you could send to it now.")


class Sending(Schema):
    battle: str
    party: str
    side: str = ""
    units: list[str]


class Prospect(Schema):
    key: str
    title: str


@api.get("/games/{game_id}/battles", response=answers(list[BattleLine]))
def list_battles(request: HttpRequest, game_id: str) -> list[BattleLine]:
    """A campaign's battles that are fought as games of their own, the newest first."""
    access = access_of_caller(request, game_id)
    words = words_for(request, access.row.ruleset)
    return [
        BattleLine(
            key=each.link.key,
            title=words.inline(each.title),
            status=each.link.status,
            game=each.link.game_id if each.access else None,
            note=words.inline(each.standing or ""),
            sides=each.sides,
            reserves=[
                Reserves(
                    party=party.key,
                    name=party.name,
                    side=party.side,
                    units={unit.key: unit.name for unit in party.reserves},
                )
                for party in each.reserves
            ],
        )
        for each in listing.battles_of(access)
    ]


@api.post("/games/{game_id}/reinforcements", response=answers(list[BattleLine]))
def send_reinforcements(request: HttpRequest, game_id: str, sent: Sending) -> list[BattleLine]:
    """Sends some of a party's reserves to a battle, and answers with the campaign's battles."""
    access = access_of_caller(request, game_id)
    battle_orders.reinforce(game_id, access.member, sent.battle, sent.party, sent.side, sent.units)
    return list_battles(request, game_id)


@api.get("/games/{game_id}/prospects", response=answers(list[Prospect]))
def list_prospects(request: HttpRequest, game_id: str, seat: str | None = None) -> list[Prospect]:
    """The battles that a seat could start, and so may ask the odds of."""
    access = access_of_caller(request, game_id)
    words = words_for(request, access.row.ruleset)
    found = listing.prospects(access, seat or access.usual_seat)
    return [Prospect(key=each.key, title=words.inline(each.title)) for each in found]


@api.get("/games/{game_id}/battle-odds", response=ODDS)
def read_battle_odds(
    request: HttpRequest,
    game_id: str,
    battle: str,
    seat: str | None = None,
    trials: Annotated[int | None, Query(ge=1, le=forecasts.MOST_TRIALS)] = None,
) -> Any:
    """The forecast of one of those, from what the seat may know. 202 means that it is being worked out."""
    access = access_of_caller(request, game_id)
    encounter = listing.prospect(access, seat or access.usual_seat, battle)
    run = forecasts.ask_of_battle(encounter, trials)
    return answer_of(request, run, catalogue.ruleset(encounter.played_as))
