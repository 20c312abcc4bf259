"""Common rules of chance. Each has a function that finds it in the rules, and one that adds it."""

from __future__ import annotations

from vexil.kernel import Phrase, _

from ...formulas.parser import quoted
from ..document import Spot, unused
from .draft import Data, Draft, changes, steps_within

_EXPERIENCE = "xp experience esperienza px"
_INJURIES = "injuries wounds scars blessures ferite"
_LOTS = "lot_drawn numero_tire numero_estratto"

Row = tuple[Phrase, list[Data]]


def _table(draft: Draft, label: Phrase, die: str, rows: dict[str, Row]) -> Spot:
    written = {
        key: {"text": draft.say(text)} | ({"do": steps} if steps else {})
        for key, (text, steps) in rows.items()
    }
    return draft.entry("tables", label, {"die": die, "rows": written})


def _noted(draft: Draft, text: Phrase, value: str) -> Row:
    """A row whose text goes on one of the unit's lists."""
    return text, [{"add": quoted(draft.say(text)), "to": f"unit.{value}"}]


def _table_read(draft: Draft, step: Data) -> Data:
    """It is empty if the step reads none."""
    return dict((draft.rules / "tables").get({}).get(step.get("table"), {}))


def find_injuries(draft: Draft) -> list[Data]:
    injuries = draft.find("unit", _INJURIES, "list")
    return [
        step
        for step, _tests in draft.steps_after()
        for row in _table_read(draft, step).get("rows", {}).values()
        if any(changes(each, "add", injuries) for each, _tests in steps_within(row.get("do", ())))
    ]


def add_injuries(draft: Draft) -> Spot:
    injuries = draft.value("unit", _INJURIES, _("Injuries"), type="list")
    fallen = draft.question(
        "fallen hurt down casualties hors fuori", _("Out of action"), type="unit", many=True
    )
    rows: dict[str, Row] = {
        "1": (_("Dead"), [{"remove": "unit"}]),
        "2": _noted(draft, _("Bad leg"), injuries),
        "3": _noted(draft, _("Bad arm"), injuries),
        "4-6": (_("Only bruises"), []),
    }
    table = _table(draft, _("Injuries"), "d6", rows)
    draft.after_battle({"each": f"battle.{fallen}", "do": [{"table": table.key}]})
    return table


def find_advances(draft: Draft) -> list[Data]:
    experience = draft.find("unit", _EXPERIENCE)
    return [step for step, _tests in draft.steps_after() if changes(step, "take", experience)]


def remove_advances(draft: Draft, spending: list[Data]) -> None:
    """What the experience buys stands beside the step that spends it, in the same “For each…”."""
    experience, steps = draft.find("unit", _EXPERIENCE), [step for step, _tests in draft.steps_after()]
    buying = [step for step in steps if any(each in spending for each in step.get("do", ()))]
    draft.drop([*spending, *buying, *(step for step in steps if changes(step, "add", experience))])


def add_advances(draft: Draft) -> Spot:
    experience = draft.value("unit", _EXPERIENCE, _("Experience"), least="0")
    advances = draft.value("unit", "advances progressions avanzamenti", _("Advances"), type="list")
    needed = draft.new_value("campaign", _("Experience for an advance"), start="3", least="1")
    gain = draft.name(_("Advance"))
    choices = [draft.say(each) for each in (_("Melee +1"), _("Shooting +1"), _("Movement +1"))]
    question = {"label": draft.say(_("Advance")), "type": "text", "choices": choices}
    action = {"asks": {gain: question}, "do": [{"add": gain, "to": f"unit.{advances}"}]}
    choice = draft.entry("actions", _("Choose an advance"), action)
    rows: dict[str, Row] = {
        "2-5": _noted(draft, _("Nerve +1"), advances),
        "6-9": (_("Choose an advance"), [{"offer": [choice.key]}]),
        "10-12": _noted(draft, _("Toughness +1"), advances),
    }
    table = _table(draft, _("Advances"), "2d6", rows)
    if not any(changes(step, "add", experience) for step, _tests in draft.steps_after()):
        present = (
            "(force.units where it.place = none or it.place = battle.place)"
            if draft.on_a_map
            else "force.units"
        )
        draft.after_battle({"add": "1", "to": f"{present}.{experience}"})
    spend = {"take": f"campaign.{needed}", "from": f"unit.{experience}"}
    ready = f"force.units where it.{experience} >= campaign.{needed}"
    draft.after_battle({"each": ready, "do": [spend, {"table": table.key}]})
    return table


def find_events(draft: Draft) -> list[Data]:
    return [step for step in draft.phase_steps() if "at" not in step and "die" in _table_read(draft, step)]


def add_events(draft: Draft) -> Spot:
    purse = f"force.{draft.money()}"
    rows: dict[str, Row] = {
        "1": (_("Thieves"), [{"take": "10", "from": purse}]),
        "2-5": (_("All is quiet"), []),
        "6": (_("A windfall"), [{"add": "20", "to": purse}]),
    }
    table = _table(draft, _("Events"), "d6", rows)
    draft.phase_before_play(_("Events")).append({"each": "forces", "do": [{"table": table.key}]})
    return table


def find_lots(draft: Draft) -> list[Data]:
    lot = draft.find("force", _LOTS)
    return [step for step in draft.phase_steps() if changes(step, "set", lot)]


def remove_lots(draft: Draft, _found: list[Data]) -> None:
    lot, phases = f".{draft.find('force', _LOTS)}", (draft.rules / "phases").get()
    steps = [step for phase in phases for key in ("first", "last") for step in phase.get(key, ())]
    draft.drop([each for each in (*steps, *(draft.rules / "standings").get([])) if lot in str(each)])


def add_lots(draft: Draft) -> Spot:
    """Adds a phase that draws the forces one by one, as a tie-break. A die for each could tie again."""
    lot, waiting = draft.new_value("force", _("Lot drawn")), draft.name(_("Still to be drawn"))
    drawn = {"each": f"[pick({waiting})]", "do": [{"set": f"force.{lot}", "to": f"count({waiting})"}]}
    draw = [{"let": waiting, "be": f"forces where it.{lot} = 0"}, drawn]
    note = draft.say(_("Lots are drawn. If all else is equal, whoever is drawn first ranks higher."))
    steps = [{"set": f"forces.{lot}", "to": "0"}, {"repeat": "count(forces)", "do": draw, "note": note}]
    phases = draft.rules / "phases"
    name = unused(draft.say(_("Drawing lots")), [each.get("name", "") for each in phases.get([])])
    phases.append({"name": name, "wait": False, "first": steps})
    if not (draft.rules / "standings").get():
        draft.points()
    return (draft.rules / "standings").append({"is": f"force.{lot}"})
