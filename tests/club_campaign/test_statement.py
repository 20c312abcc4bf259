"""A force's statement: every change to one of its numbers, adding up to its balance."""

import csv
import io

import pytest

from tests.club import client_of, game_of, member, order, stored_game
from tests.club_campaign.campaigns import campaign, data, rules, run
from tests.play import give
from tests.web.markup import Page
from vexil.club.games import permissions, strikes
from vexil.rulesets.club_campaign.display.statement import statement

RULES = """
values: {force: {gold: {start: 10, least: 0}, moves: {start: 2, reset: round}, motto: {type: text}}}
phases: [{name: Play, actions: [gift], battles: [report]}]
actions:
  gift:
    asks: {to: {type: force}, amount: {}}
    cost: {gold: amount, moves: 1}
    do: [{add: amount, to: to.gold}]
battles:
  after: [{each: force.units, do: [{note: Wages, take: 4, from: force.gold}]}]
"""


def lines(game, force, name):
    state = game.position.state
    return [(each.memo, each.amount, each.balance) for each in statement(state, state.forces[force], name)]


def test_each_line_says_what_it_was_for_and_what_was_really_paid():
    game = campaign(RULES)
    give(game, "ana", "act", force="Red", action="gift", **{"with": {"to": "Blue", "amount": 3}})
    give(game, "referee", "report", sides={"Red": {"result": "win"}, "Blue": {}})
    # Bow's wages are cut short by the purse's least.
    assert lines(game, "Red", "gold") == [
        ([], 10, 10),
        (["Blue"], -3, 7),
        (["Wages", "Axe"], -4, 3),
        (["Wages", "Bow"], -3, 0),
    ]
    assert lines(game, "Blue", "gold") == [([], 10, 10), (["Red"], 3, 13), (["Wages", "Cat"], -4, 9)]
    give(game, "referee", "end_phase")
    assert lines(game, "Red", "moves") == [([], 2, 2), (["Blue"], -1, 1), ([], 1, 2)]


def test_a_long_statement_is_whole_and_costs_the_snapshot_little():
    game = campaign(RULES)
    before = len(game.snapshot())
    run(game, '[{repeat: 1000, do: [{add: 1, to: force("Red").gold}]}]')
    assert [balance for _memo, _amount, balance in lines(game, "Red", "gold")] == list(range(10, 1011))
    assert len(game.snapshot()) - before < 20 * 1000


@pytest.mark.django_db
def test_the_page_and_its_spreadsheet_show_the_same_lines():
    forces = data("[{name: Red, player: ana}, {name: '=1/2', player: bob}]")
    row = stored_game({"rules": rules(RULES), "forces": forces}, "club-campaign")
    order(row, "bob", "act", force="=1/2", action="gift", **{"with": {"to": "Red", "amount": 3}})
    ana, address = client_of("ana"), f"/games/{row.pk}/sheets/statement"
    text = " ".join(Page(ana.get(address, {"about": "/Red"}).text).text.split())
    assert "Gold: 13" in text and "Gift Round 1 · =1/2 +3 13" in text
    table = ana.get(address, {"about": "gold/=1/2", "download": "csv"}).content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(table)))[1:] == [
        ["'=1/2", "Gold", "", "Starting value", "", "10", "10"],
        ["'=1/2", "Gold", "1", "Gift", "Red", "-3", "7"],
    ]
    for query in ({"about": "motto/Red"}, {"about": "gold/Nobody", "download": "csv"}):
        assert ana.get(address, query).status_code == 404


@pytest.mark.django_db
@pytest.mark.parametrize("secret", ["no", "yes"])
def test_an_adjustment_has_the_referees_reason_until_that_is_struck(secret):
    setup = {"rules": rules(RULES.replace("least: 0", f"secret: {secret}"))}
    row = stored_game(setup | {"forces": [{"name": "Red", "player": "ana"}]}, "club-campaign")
    adjust = {"of": "force", "name": "Red", "value": "gold", "add": "5"}
    order(row, "referee", "intervene", adjust=adjust, reason="Best painted army")
    address, entry = f"/games/{row.pk}/sheets/statement?about=gold/Red", game_of(row).tally.head
    assert "· Best painted army" in client_of("ana").get(address).text
    access = permissions.game_access(row.pk, member("marshal"))
    strikes.strike(access, entry, [each.key for each in strikes.strikable(access, entry)])
    assert "Best painted army" not in client_of("ana").get(address).text
