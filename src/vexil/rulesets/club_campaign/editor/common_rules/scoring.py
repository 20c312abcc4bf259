"""Common rules on points, on who may fight whom, and on who wins.

Each has a function that finds it in the rules, however it came there, and one that adds it.
"""

from __future__ import annotations

import re

from vexil.kernel import _

from ...formulas.parser import source_of
from ..document import Spot
from .draft import POINTS, WINS, Data, Draft, both, changes, mentions, steps_within

_COMPARES_SIDES = re.compile(r"force\.(\w+) [<>] battle\.opponent\.\1|battle\.opponent\.(\w+) [<>] force\.\2")


def _scoring_steps(draft: Draft) -> list[tuple[Data, str]]:
    points = draft.find("force", POINTS)
    return [(step, tests) for step, tests in draft.steps_after() if changes(step, "add", points)]


def _cap(draft: Draft) -> tuple[str, str] | None:
    """The value that counts a round's games, and the most that score."""
    values = (draft.rules / "values" / "force").get({})
    for _step, tests in _scoring_steps(draft):
        for counter, most in re.findall(r"\.(\w+) <=? ([\w.]+)", tests):
            if values.get(counter, {}).get("reset"):
                return counter, most
    return None


def _score(draft: Draft, test: str, amount: int) -> Data:
    """A step that gives points, within any cap on the games that score."""
    if cap := _cap(draft):
        test = both(test, f"force.{cap[0]} <= {cap[1]}")
    return {"if": test, "add": str(amount), "to": f"force.{draft.points()}"}


def has_points(draft: Draft) -> bool:
    tests = (tests for _step, tests in _scoring_steps(draft))
    return any("battle.result" in each and not _COMPARES_SIDES.search(each) for each in tests)


def add_points(draft: Draft) -> Spot:
    wins, draws, losses = draft.results()
    scale = {result: 2 + len(wins) - at for at, result in enumerate(wins)}
    scale |= dict.fromkeys(draws, 1) | dict.fromkeys(reversed(losses), 0)
    return draft.after_battle(
        *(_score(draft, draft.result_is([each]), points) for each, points in scale.items())
    )


def has_underdog(draft: Draft) -> bool:
    return any("add" in step and _COMPARES_SIDES.search(tests) for step, tests in draft.steps_after())


def add_underdog(draft: Draft) -> Spot:
    """The attacker's steps run first and change the ranks, so both sides are judged before any of them."""
    cap, points = _cap(draft), draft.points()
    wins, _draws, losses = draft.results()
    steps = []
    for winner, loser, results in (("force", "battle.opponent", wins), ("battle.opponent", "force", losses)):
        test = f"{draft.result_is(results)} and {winner}.rank > {loser}.rank"
        test = both(test, f"{winner}.{cap[0]} < {cap[1]}") if cap else test
        steps.append({"if": test, "add": "1", "to": f"{winner}.{points}"})
    note = draft.say(_("Bonus for the underdog, by the ranks before the battle"))
    step = draft.after_battle({"if": "battle.attacked", "then": steps, "note": note})
    return step.move(-len(draft.after.get()))


def has_cap(draft: Draft) -> bool:
    return _cap(draft) is not None


def add_cap(draft: Draft) -> Spot:
    if not _scoring_steps(draft):
        add_points(draft)
    points, round = draft.points(), draft.word("round")
    games = draft.new_value("force", _("Games per {round}", round=round), reset="round")
    most = draft.new_value("campaign", _("Games that score per {round}", round=round), start="4", least="0")
    steps = draft.after.get()
    # A step that judges both sides before anything changes stays ahead of the count.
    ahead = int(steps[0].get("if") == "battle.attacked")
    for sign, some in (("<", steps[:ahead]), ("<=", steps[ahead:])):
        for step, _tests in steps_within(some):
            if changes(step, "add", points):
                scorer = "battle.opponent" if ahead and step["to"] == f"battle.opponent.{points}" else "force"
                step["if"] = both(step.get("if"), f"{scorer}.{games} {sign} campaign.{most}")
    steps.insert(ahead, {"add": "1", "to": f"force.{games}"})
    return draft.after / ahead


def has_first_time(draft: Draft) -> bool:
    return any(re.search(r"not \(?battle\.\w+ in force\.", tests) for _step, tests in draft.steps_after())


def add_first_time(draft: Draft) -> Spot:
    leader = draft.question("leader general chef capo comandante", _("Leader"), type="text")
    used = draft.new_value("force", _("Leaders used"), type="list")
    test = f"battle.{leader} != none and not (battle.{leader} in force.{used})"
    return draft.after_battle(
        _score(draft, test, 1), {"if": test, "add": f"battle.{leader}", "to": f"force.{used}"}
    )


def has_painting(draft: Draft) -> bool:
    return any(re.search(r"battle\.\w*(paint|peint|dipint)", tests) for _step, tests in _scoring_steps(draft))


def add_painting(draft: Draft) -> Spot:
    painted = draft.question("painted peinte dipinto dipinta", _("Fully painted army"), type="flag")
    return draft.after_battle(_score(draft, f"battle.{painted}", 1))


def has_no_rematches(draft: Draft) -> bool:
    needs = (draft.rules / "battles" / "needs").get([])
    return any(draft.reads(need.get("that"), "battles") and mentions(need, "opponent") for need in needs)


def add_no_rematches(draft: Draft) -> Spot:
    draft.have_battles()
    latest = {"is": "last(force.battles + force.pending).opponents"}
    last = draft.new_value("force", _("Last opponents"), **latest)
    # With only two forces, nobody could ever play a second game.
    test = f"count(forces) <= 2 or not (opponent in force.{last}) and not (force in opponent.{last})"
    need = {"that": test, "else": draft.say(_("You cannot meet the same opponent twice running."))}
    return (draft.rules / "battles" / "needs").append(need)


def has_race(draft: Draft) -> bool:
    wins = draft.find("force", WINS)
    return wins is not None and mentions((draft.rules / "ends_when").get(""), wins)


def add_race(draft: Draft) -> Spot:
    wins = draft.value("force", WINS, _("Wins"))
    if not any(changes(step, "add", wins) for step, _tests in draft.steps_after()):
        draft.after_battle({"if": draft.won(), "add": "1", "to": f"force.{wins}"})
    ending, test = draft.rules / "ends_when", f"max(forces.{wins}) >= 5"
    ending.set(f"{source_of(ending.get())} or {test}" if ending.get() else test)
    standings = (draft.rules / "standings").made([])
    own = next((each for each in standings if each.get("is") == f"force.{wins}"), {"is": f"force.{wins}"})
    standings[:] = [own, *(each for each in standings if each is not own)]
    return ending
