"""Checks what a rule set declares as a battle, and as a campaign."""

from __future__ import annotations

import json
from dataclasses import replace

from vexil.kernel import CLOCK, REFEREE, Command, Encounter, Game, Refusal, RuleSet, fought_as
from vexil.kernel.deciding.battle_news import Answers, PartyReport
from vexil.kernel.deciding.linking import AsBattle, Term
from vexil.kernel.fielding import Cast, Fielding, reinforce, terms_of

from .players import START, RandomPlayers
from .reports import check_story

_MOST_MOVES = 4000
_TYPES = {"number": int, "flag": bool, "text": str}
_RECEIPT = "0" * 64


def check_as_battle(players: RandomPlayers) -> None:
    """Plays the rule set's example battle to its end, with each reserve brought in, and checks the report."""
    ruleset, players = players.game.ruleset, players.fork()
    terms = terms_of(ruleset)
    _check_terms(ruleset, terms)
    fielding = Fielding.of(ruleset, terms.example)
    game = players.game = fielding.open(START, players.secret)
    cast = _with_reserves(game, fielding.cast, terms)
    seats = {party.seat for party in cast.parties.values()}
    assert seats & set(game.seats), "no party's seat is a seat of the battle"
    assert cast.report(game) is None, "the battle has an aftermath before it is fought"
    if terms.resolve:
        quick = players.fork().game
        quick.give(Command(REFEREE, terms.resolve, START))
        _check_report(quick, cast, terms)
    for _move in range(_MOST_MOVES):
        if players.finished():
            break
        assert game.status().over or cast.report(game) is None, "a battle that goes on has an aftermath"
        try:
            game.give(players.next_move().command)
        except Refusal:
            # The playtest proper checks that what is offered is taken.
            continue
    _check_report(game, cast, terms)
    check_story(game)


def _check_terms(ruleset: RuleSet, terms: AsBattle) -> None:
    assert terms.example.played_as == ruleset.id, "the example is played as another rule set"
    names = [(term.of, term.name) for term in (*terms.takes, *terms.gives)]
    assert len(names) == len(set(names)), "two terms of the same thing share a name"
    for term in terms.gives:
        assert term.of != "battle" and term.type in _TYPES, f"{term.name} cannot be an answer"
    for party in terms.example.parties:
        for unit in (*party.units, *party.reserves):
            terms.check_unit(unit, terms.example.catalogues)
            for name in (term.name for term in terms.takes if term.required and term.of == "unit"):
                lacking = replace(
                    unit, values={key: each for key, each in unit.values.items() if key != name}
                )
                try:
                    terms.check_unit(lacking, terms.example.catalogues)
                except Refusal:
                    continue
                raise AssertionError(f"{name} is required, yet a unit without it passes `check_unit`")


def _with_reserves(game: Game, cast: Cast, terms: AsBattle) -> Cast:
    example, sent = terms.example, set()
    for party in example.parties if terms.reinforce else ():
        keys = [unit.key for unit in party.reserves]
        if keys:
            cast = reinforce(game, cast, example, party, party.side or cast.sides[0], keys, START)
            sent.update(keys)
    assert sent or not terms.reinforce, "the example has no reserve with which to try `reinforce`"
    assert {each.unit for each in cast.arrivals(game)} == sent, "`fielded` lacks a reinforcement"
    return cast


def _check_report(game: Game, cast: Cast, terms: AsBattle) -> None:
    try:
        report = cast.report(game)
    except KeyError as missing:
        raise AssertionError(f"the aftermath says nothing of {missing}") from None
    assert report, "the finished battle has no aftermath"
    results = {party.result for party in report.values()}
    assert results in ({"draw"}, {"win", "loss"}), "the winner is not one of the two sides"
    for party in report.values():
        _check_answers(party.answers, [term for term in terms.gives if term.of == "party"])
        for answers in party.units.values():
            _check_answers(answers, [term for term in terms.gives if term.of == "unit"])


def _check_answers(answers: Answers, terms: list[Term]) -> None:
    declared = {term.name: term for term in terms}
    assert set(answers) == set(declared), f"it answers {sorted(answers)}, but gives {sorted(declared)}"
    for name, answer in answers.items():
        term = declared[name]
        assert type(answer) is _TYPES[term.type], f"{name} is {answer!r}, which is not a {term.type}"
        assert not term.choices or answer in term.choices, f"{name} is {answer!r}, which is not a choice"


def check_as_campaign(players: RandomPlayers) -> None:
    """Gives copies of the campaign each kind of news of one open battle, and checks how they take it."""
    game, terms = players.game, players.game.ruleset.as_campaign
    assert terms is not None
    encounters = list(terms.battles(game.position.state))
    keys = [each.key for each in encounters]
    assert len(keys) == len(set(keys)), "two open battles share a key"
    busy = [unit.key for each in encounters for party in each.parties for unit in party.units]
    assert len(busy) == len(set(busy)), "a unit is in two battles"
    free = {unit.key for each in encounters for party in each.parties for unit in party.reserves}
    assert not free & set(busy), "a unit that is in a battle is also a reserve"
    if not encounters or game.scene(None).paused:
        return
    encounter = encounters[0]
    for party in encounter.parties:
        json.dumps([dict(unit.values) for unit in party.units])

    def after(copy: Game, what: str, **fields: object) -> str | None:
        copy.give(Command(CLOCK, terms.news.do, copy.time, {"battle": encounter.key, "what": what, **fields}))
        still_open = [each.key for each in terms.battles(copy.position.state)]
        assert encounter.key not in still_open, f"a battle is still open after “{what}”"
        return terms.reported(copy.position.state).get(encounter.key)

    assert after(players.fork().game, "by-hand") is None, "a battle left to the players counts as reported"
    fought = players.fork().game
    assert after(fought, "fought", parties=_reports_of_a_draw(encounter), receipt=_RECEIPT) == _RECEIPT, (
        "no receipt is kept"
    )
    assert after(fought, "rewound") == "", "the receipt is still given after “rewound”"


def _reports_of_a_draw(encounter: Encounter) -> dict[str, object]:
    """The parties' reports for a draw, with no answers."""
    assert fought_as(encounter.played_as), f"{encounter.played_as} fights no battles"
    return {party.key: PartyReport(result="draw").model_dump() for party in encounter.parties if party.side}
