"""What a member has across games: their shelves and their ledger."""

from typing import Any

from django.http import HttpRequest
from ninja import Schema

from vexil import catalogue
from vexil.club.games.ledger import ledger
from vexil.club.library import shelves
from vexil.kernel import Keepsake, RuleSet, _, find

from .base import answers, api, caller


def _shelf(ruleset_id: str, kind: str) -> tuple[RuleSet, Keepsake]:
    ruleset = catalogue.ruleset(ruleset_id)
    return ruleset, find(shelves.kinds(ruleset), kind, _("shelf"), "kind")


@api.get("/kept/{ruleset}/{kind}", response=answers(list[dict[str, Any]]))
def list_kept(request: HttpRequest, ruleset: str, kind: str) -> list[dict[str, Any]]:
    """What you keep between games. `/kept/space-combat/ship` is your hangar."""
    return [shelves.contents(kept) for kept in shelves.shelf(caller(request), *_shelf(ruleset, kind))]


class KeptIn(Schema):
    fields: dict[str, Any]


@api.post("/kept/{ruleset}/{kind}", response=answers(dict[str, Any]))
def keep(request: HttpRequest, ruleset: str, kind: str, kept: KeptIn) -> dict[str, Any]:
    """Keeps one, in place of any of the same name."""
    return shelves.contents(shelves.keep(caller(request), *_shelf(ruleset, kind), kept.fields))


@api.get("/ledger", response=answers(dict[str, dict[str, int]]))
def read_ledger(request: HttpRequest) -> dict[str, dict[str, int]]:
    """Your totals, by rule set and purse."""
    books = ledger(caller(request)).items()
    return {ruleset.id: dict(account.purses) for ruleset, book in books for account in book if account.own}
