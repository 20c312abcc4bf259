"""Common rules on points, on who may fight whom, and on who wins.

Each has a function that finds it in the rules, however it came there, and one that adds it.
"""

from __future__ import annotations

import re
from itertools import product
from typing import NamedTuple

from vexil.kernel import _

from ...formulas.parser import source_of
from ..document import Spot
from .draft import POINTS, WINS, Data, Draft, both, changes, mentions, steps_within, without

_COUNTED = "games_counted parties_comptees partite_conteggiate"
_IS_OUTSIDER = "not (opponent in forces)"
_COMPARES_SIDES = re.compile(r"force\.(\w+) [<>] battle\.opponent\.\1|battle\.opponent\.(\w+) [<>] force\.\2")


class Cap(NamedTuple):
    # The force's value that counts games, and the formula for the most that score.
    games: str
    most: str


def _scoring_steps(draft: Draft) -> list[tuple[Data, str]]:
    points = draft.find("force", POINTS)
    return [(step, tests) for step, tests in draft.steps_after() if changes(step, "add", points)]


def _caps_in(draft: Draft, tests: str) -> list[Cap]:
    """The caps on games that these tests enforce."""
    counting = [step for step, _tests in draft.steps_after() if step.get("add") == "1"]
    found = re.findall(r"\.(\w+) <=? ([\w.]+)", tests)
    return [Cap(*each) for each in found if any(changes(step, "add", each[0]) for step in counting)]


def _caps(draft: Draft) -> list[Cap]:
    tests = " ".join(tests for _step, tests in _scoring_steps(draft))
    return list(dict.fromkeys(_caps_in(draft, tests)))


def _is_per_round(draft: Draft, cap: Cap) -> bool:
    return bool((draft.rules / "values" / "force" / cap.games / "reset").get())


def _gate(draft: Draft) -> Spot | None:
    """The “if” that holds the steps of a game that scores, where the rules have one."""
    points = draft.find("force", POINTS)
    for step in draft.after.entries():
        scores = any(changes(each, "add", points) for each, _tests in steps_within((step / "then").get([])))
        if scores and _caps_in(draft, source_of((step / "if").get(""))):
            return step
    return None


def _score(draft: Draft, *steps: Data) -> Spot:
    """Adds steps for a game that scores. Inside the rules' own “if”, they follow any later change to it."""
    if gate := _gate(draft):
        first = (gate / "then").append(steps[0])
        (gate / "then").get().extend(steps[1:])
        return first
    for step, cap in product(steps, _caps(draft)):
        step["if"] = both(step["if"], f"force.{cap.games} <= {cap.most}")
    return draft.after_battle(*steps)


def _points_if(draft: Draft, test: str, amount: int) -> Data:
    return {"if": test, "add": str(amount), "to": f"force.{draft.points()}"}


def find_points(draft: Draft) -> list[Data]:
    found = _scoring_steps(draft)
    return [step for step, tests in found if "battle.result" in tests and not _COMPARES_SIDES.search(tests)]


def add_points(draft: Draft) -> Spot:
    wins, draws, losses = draft.results()
    scale = {result: 2 + len(wins) - at for at, result in enumerate(wins)}
    scale |= dict.fromkeys(draws, 1) | dict.fromkeys(reversed(losses), 0)
    steps = (_points_if(draft, draft.result_is([each]), points) for each, points in scale.items())
    return _score(draft, *steps)


def find_underdog(draft: Draft) -> list[Data]:
    return [step for step, tests in draft.steps_after() if "add" in step and _COMPARES_SIDES.search(tests)]


def add_underdog(draft: Draft) -> Spot:
    """Adds a bonus for beating a higher-ranked force.

    The attacker's steps run first and change the ranks, so both sides are judged before any of them.
    """
    caps, points = _caps(draft), draft.points()
    wins, _draws, losses = draft.results()
    steps = []
    for winner, loser, results in (("force", "battle.opponent", wins), ("battle.opponent", "force", losses)):
        test = f"{draft.result_is(results)} and {winner}.rank > {loser}.rank"
        for cap in caps:
            test = both(test, f"{winner}.{cap.games} < {cap.most}")
        steps.append({"if": test, "add": "1", "to": f"{winner}.{points}"})
    note = draft.say(_("Bonus for the underdog, by the ranks before the battle"))
    step = draft.after_battle({"if": "battle.attacked", "then": steps, "note": note})
    return step.move(-len(draft.after.get()))


def _counting(draft: Draft, *, per_round: bool) -> list[Data]:
    """The steps that count games for the caps of one sort."""
    counted = [cap.games for cap in _caps(draft) if _is_per_round(draft, cap) == per_round]
    return [
        step for step, _tests in draft.steps_after() if any(changes(step, "add", each) for each in counted)
    ]


def lift_caps(draft: Draft, counting: list[Data]) -> None:
    """Takes the tests of these counts out of every step."""
    counts = "|".join(re.escape(str(step["to"]).rpartition(".")[2]) for step in counting)
    draft.drop(counting)
    _free(draft.after.get([]), re.compile(rf"[\w.]+\.(?:{counts}) <=? [\w.]+"))


def _free(steps: list[Data], test: re.Pattern[str]) -> None:
    freed = []
    for step in steps:
        for key in ("do", "then", "else"):
            _free(step.get(key, []), test)
        rest = without(step.get("if"), "and", test.fullmatch)
        if rest:
            step["if"] = rest
        elif step.pop("if", None) and "then" in step:
            freed += step["then"]
            continue
        freed.append(step)
    steps[:] = freed


def find_cap(draft: Draft) -> list[Data]:
    return _counting(draft, per_round=True)


def add_cap(draft: Draft) -> Spot:
    if not _scoring_steps(draft):
        add_points(draft)
    round = draft.word("round")
    games = draft.new_value("force", _("Games per {round}", round=round), reset="round")
    most = draft.new_value("campaign", _("Games that score per {round}", round=round), start="4", least="0")
    cap, counted = Cap(games, f"campaign.{most}"), draft.find("force", _COUNTED)
    for step, _tests in draft.steps_after():
        # A game that does not score uses up none of the season's.
        if changes(step, "add", counted):
            step["if"] = both(step.get("if"), f"force.{games} <= {cap.most}")
    return _hold_points_to(draft, cap, {"add": "1", "to": f"force.{games}"}, [])


def find_season_cap(draft: Draft) -> list[Data]:
    return _counting(draft, per_round=False)


def add_season_cap(draft: Draft) -> Spot:
    if not _scoring_steps(draft):
        add_points(draft)
    games = draft.new_value("force", _("Games counted"))
    most = draft.new_value("campaign", _("Games that score in all"), start="10", least="0", ask=True)
    count, others = {"add": "1", "to": f"force.{games}"}, _caps(draft)
    for other in others:
        count["if"] = both(count.get("if"), f"force.{other.games} <= {other.most}")
    return _hold_points_to(draft, Cap(games, f"campaign.{most}"), count, others)


def _hold_points_to(draft: Draft, cap: Cap, count: Data, counted_after: list[Cap]) -> Spot:
    """Adds the cap's test to all that gives points, and the step that counts the games."""
    points, steps, gate = draft.points(), draft.after.get(), _gate(draft)
    # A step that judges both sides before anything changes stays ahead of the count.
    ahead = int(steps[0].get("if") == "battle.attacked")
    within_gate = [step for step, _tests in steps_within((gate / "then").get())] if gate else []
    for sign, some in (("<", steps[:ahead]), ("<=", steps[ahead:])):
        for step, _tests in steps_within(some):
            scores = changes(step, "add", points) and not any(step is each for each in within_gate)
            if scores or (gate and step is gate.get()):
                judged = sign == "<" and step.get("to") == f"battle.opponent.{points}"
                scorer = "battle.opponent" if judged else "force"
                step["if"] = both(step.get("if"), f"{scorer}.{cap.games} {sign} {cap.most}")
    earlier = [
        at + 1
        for at, top in enumerate(steps)
        for step, _tests in steps_within([top])
        if any(changes(step, "add", other.games) for other in counted_after)
    ]
    steps.insert(at := max([ahead, *earlier]), count)
    return draft.after / at


def find_first_time(draft: Draft) -> list[Data]:
    return [step for step, tests in draft.steps_after() if re.search(r"not \(?battle\.\w+ in force\.", tests)]


def add_first_time(draft: Draft) -> Spot:
    leader = draft.question("leader general chef capo comandante", _("Leader"), type="text")
    used = draft.new_value("force", _("Leaders used"), type="list")
    test = f"battle.{leader} != none and not (battle.{leader} in force.{used})"
    noted = {"add": f"battle.{leader}", "to": f"force.{used}"}
    return _score(draft, {"if": test, "then": [{"add": "1", "to": f"force.{draft.points()}"}, noted]})


def find_painting(draft: Draft) -> list[Data]:
    painted = re.compile(r"battle\.\w*(paint|peint|dipint)")
    return [step for step, tests in _scoring_steps(draft) if painted.search(tests)]


def add_painting(draft: Draft) -> Spot:
    painted = draft.question("painted peinte dipinto dipinta", _("Fully painted army"), type="flag")
    return _score(draft, _points_if(draft, f"battle.{painted}", 1))


def find_no_rematches(draft: Draft) -> list[Data]:
    needs = (draft.rules / "battles" / "needs").get([])
    return [need for need in needs if draft.reads(need.get("that"), "battles") and mentions(need, "opponent")]


def add_no_rematches(draft: Draft) -> Spot:
    draft.have_battles()
    latest = {"is": "last(force.battles + force.pending).opponents"}
    last = draft.new_value("force", _("Last opponents"), **latest)
    needs = draft.rules / "battles" / "needs"
    # Two conditions and not one, since the editor shows a mix of “and” and “or” only as a formula.
    for test, refusal in (
        (f"opponent in force.{last}", _("You cannot meet the same opponent twice running.")),
        (f"force in opponent.{last}", _("Your opponent cannot meet you twice running.")),
    ):
        # With only two forces, nobody could ever play a second game.
        need = {"that": f"not ({test}) or count(forces) <= 2", "else": draft.say(refusal)}
        need["note"] = need["else"]
        if find_outsiders(draft):
            _spare_outsiders(need)
        needs.append(need)
    return needs.entries()[-2]


def _spare_outsiders(need: Data) -> None:
    """Exempts games against outsiders from a rule on rematches, since one force stands for them all."""
    need["that"] = f"{source_of(need['that'])} or {_IS_OUTSIDER}"


def find_outsiders(draft: Draft) -> list[Data]:
    return [each for each in (draft.rules / "opening" / "computer").get([]) if each.get("guest")]


def remove_outsiders(draft: Draft, guests: list[Data]) -> None:
    draft.drop(guests)
    for need in find_no_rematches(draft):
        need["that"] = without(need["that"], "or", lambda test: test == _IS_OUTSIDER) or need["that"]


def add_outsiders(draft: Draft) -> Spot:
    draft.have_battles()
    for need in find_no_rematches(draft):
        _spare_outsiders(need)
    (draft.rules / "opening" / "computer").append({"name": draft.say(_("Outsider")), "guest": True})
    # There is nothing to fill in, so the page stays where it is.
    return draft.rules


def find_race(draft: Draft) -> list[Data]:
    """The value that counts wins, if it ends the campaign."""
    wins = draft.find("force", WINS)
    ends = wins and mentions((draft.rules / "ends_when").get(""), wins)
    return [(draft.rules / "values" / "force").get()[wins]] if ends else []


def remove_race(draft: Draft, _found: list[Data]) -> None:
    """Wins are still counted if they are all that the standings have, or if another rule reads them."""
    wins, ending = draft.find("force", WINS) or "", draft.rules / "ends_when"
    ending.put(without(ending.get(), "or", lambda test: mentions(test, wins)))
    standings = (draft.rules / "standings").get([])
    if standings[1:] and standings[0].get("is") == f"force.{wins}":
        del standings[0]
    counting = [step for step, _tests in draft.steps_after() if changes(step, "add", wins)]
    if len(re.findall(rf"\.{re.escape(wins)}\b", str(draft.rules.get()))) == len(counting):
        draft.drop(counting)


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
