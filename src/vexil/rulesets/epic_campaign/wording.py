"""Wording that reports, prompts and sheets share."""

from __future__ import annotations

from collections.abc import Mapping

from vexil.kernel import Phrase, _, ngettext

from .state import Campaign, Conflict, Fate, Reserve, Result, TableReport, WonBy

GOALS = {
    "blitzkrieg": _("Blitzkrieg"),
    "break-their-spirit": _("Break Their Spirit"),
    "defend-the-flag": _("Defend The Flag"),
    "take-and-hold": _("Take And Hold"),
    "they-shall-not-pass": _("They Shall Not Pass"),
}
OBJECTIVES = {
    "attacker": _("the attacker holds the objective"),
    "defender": _("the defender holds the objective"),
    "contested": _("the objective is contested"),
    "nobody": _("nobody holds the objective"),
}
ITEMS = {
    "trench": _("Trench (15 cm)"),
    "bunker": _("Bunker (2 stands)"),
    "tank-trap": _("Tank trap (15 cm)"),
    "wire": _("Wire (5 cm)"),
    "bridge": _("Bridge"),
}
ZONES = {"far": _("in its own 20 cm zone"), "near": _("forward, 30 cm or more from the walls")}
MOATS = {"mined": _("a mined moat"), "toxic": _("a toxic moat")}
GATES = {1: _("one gate"), 2: _("two opposite gates")}
DEFENCE_STATES = {"ready": _("ready"), "destroyed": _("destroyed")}
RULE_OF = {
    "goals": "E4",
    "failed-invasion": "E5",
    "points": "E6",
    "coin": "E6",
    "total-defeat": "E7",
    "withdrawal": "E8",
    "siege": "E12",
    "capitulation": "E18",
}


def exact(value: float) -> float:
    """A number of points as it is shown: halves stay, and whole ones lose their ".0"."""
    return int(value) if value == int(value) else value


def formation_of(army: str, formation: str) -> Phrase:
    return _("{formation} ({army})", formation=formation, army=army)


def points(count: float) -> Phrase:
    return ngettext("{n} point", "{n} points", exact(count))


def purse(count: int) -> Phrase:
    return ngettext("{n} reinforcement point", "{n} reinforcement points", count)


def works(item: str, zone: str | None) -> Phrase:
    return _("{item}, {zone}", item=ITEMS[item], zone=ZONES[zone]) if zone else ITEMS[item]


def scoreline(score: Mapping[str, int], goals: Mapping[str, list[str]] | None = None) -> list[Phrase]:
    return [
        _(
            "{faction} {score} ({goals})",
            faction=side,
            score=count,
            goals=[GOALS[goal] for goal in goals[side]],
        )
        if goals and goals[side]
        else _("{faction} {score}", faction=side, score=count)
        for side, count in score.items()
    ]


def report_summary(claim: TableReport) -> Phrase:
    if claim.turn == 0 and claim.emplacements:
        return ngettext(
            "the battle starts, with {n} tank emplacement",
            "the battle starts, with {n} tank emplacements",
            claim.emplacements,
        )
    if claim.turn == 0:
        return _("the battle starts")
    if claim.objective:
        return _("turn {turn} is over, and {holder}", turn=claim.turn, holder=OBJECTIVES[claim.objective])
    if claim.score and claim.final:
        return _("the battle stops at 0–0 after turn {turn}", turn=claim.turn)
    if claim.score:
        return _(
            "turn {turn} is over, at {score}", turn=claim.turn, score=scoreline(claim.score, claim.goals)
        )
    return _("turn {turn} is over", turn=claim.turn)


def refuge_warnings(campaign: Campaign, conflict: Conflict) -> dict[str, Phrase]:
    """E11: a warning for each side that has no refuge."""
    here = conflict.territory
    return {
        side: _(
            "{faction} has no refuge: no bordering land of its own is free of conflict. Losing {territory} "
            "destroys {armies}.",
            faction=side,
            territory=here,
            armies=armies,
        )
        for side in conflict.sides
        if (armies := campaign.armies_without_refuge(here, side))
    }


def fate(what: Fate | None, territory: str) -> Phrase:
    """What became of an army, to be read after its name."""
    if what is None:
        return _("stayed at {territory}", territory=territory)
    if what.to:
        return _("retreated to {territory}", territory=what.to)
    return {
        "destroyed": _("lost: no unit was left"),
        "total-defeat": _("lost: a total defeat destroys the armies that fought, survivors included"),
        "no-refuge": _("lost: there was no refuge, since no bordering land of its own was free of conflict"),
        "failed-invasion": _("went back off the map"),
        "beaten": _("had no refuge, and escaped off the map"),
    }[what.why]


def ceded(faction: str, territory: str, *, after_battle: bool) -> Phrase:
    slots = {"faction": faction, "territory": territory}
    if after_battle:
        return _("With nothing left for a second battle, {faction} yielded {territory} unfought.", **slots)
    return _("{faction} gave up {territory} unfought.", **slots)


def reasoning(result: Result) -> Phrase:
    return reason(
        result.how, result.winner, result.loser, result.score or {}, result.values or {}, result.objective
    )


def reason(
    how: WonBy,
    winner: str,
    loser: str,
    score: Mapping[str, int],
    values: Mapping[str, float],
    objective: str | None = None,
) -> Phrase:
    """Why the winner wins."""
    slots = {
        "winner": winner,
        "loser": loser,
        "high": score.get(winner),
        "low": score.get(loser),
        "more": exact(values.get(winner, 0)),
        "less": exact(values.get(loser, 0)),
        "holder": OBJECTIVES.get(objective or ""),
    }
    sentence = {
        "goals": _("{winner} scored at least 2 goals, and more than {loser}: {high}–{low}."),
        "failed-invasion": _("At 0–0 the invasion has failed, so the attacker loses."),
        "points": _("{high}–{low} names no winner, so points decide: {winner} {more}, {loser} {less}."),
        "coin": _("{high}–{low} names no winner and both sides are worth {more}, so a coin decides."),
        "total-defeat": _("{high}–{low} is a total defeat for {loser}."),
        "withdrawal": _("{loser} withdrew, so the score does not count."),
        "siege": _("The attacker needs the objective uncontested after turn 6, and {holder}."),
        "capitulation": _("{loser} capitulated, and gave up the fort."),
    }[how]
    return Phrase(sentence.message, slots)


def battle_title(territory: str, battle: int, siege: bool) -> Phrase:
    if siege and battle == 2:
        return _("The second siege of {territory}", territory=territory)
    if siege:
        return _("The siege of {territory}", territory=territory)
    if battle == 2:
        return _("The second battle of {territory}", territory=territory)
    return _("The battle of {territory}", territory=territory)


def due_on_table(reserve: Reserve) -> Phrase:
    return _(
        "{formation} must enter now at: {entry}. It advances, or makes one move if it fails to activate.",
        formation=formation_of(reserve.army, reserve.formation),
        entry=reserve.entry,
    )


def condition(units: int, listed: int, broken: bool, critical: bool = False) -> list[Phrase]:
    if units == 0:
        return [_("destroyed")]
    marks = [mark for mark, has in ((_("broken"), broken), (_("critical"), critical)) if has]
    return [_("{units} of {listed}", units=units, listed=listed), *marks]
