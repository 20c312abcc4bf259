"""Wording that reports, prompts and the board share."""

from __future__ import annotations

from collections.abc import Mapping

from vexil.kernel import Dice, Phrase, _, ngettext

from .setup.feats import FEATS
from .setup.models import Profile, term
from .state import Ending, Strike, When

CONDITIONS: dict[str, Phrase] = {
    "steady": _("steady"),
    "disorganised": _("disorganised"),
    "routed": _("routed"),
    "fled": _("fled"),
    "destroyed": _("destroyed"),
}
ATTITUDES: dict[str, Phrase] = {
    "heroic": _("Heroic"),
    "aggressive": _("Aggressive"),
    "prudent": _("Prudent"),
    "timid": _("Timid"),
}
ATTITUDE_HINTS: dict[str, Phrase] = {
    "heroic": _("Seek out danger, and try to carry the day alone."),
    "aggressive": _("Do your share of the fighting."),
    "prudent": _("Keep out of the front rank, and fight if it comes to you."),
    "timid": _("Hang back, and avoid every fight that you can."),
}
OUTCOMES: dict[str, Phrase] = {"success": _("Success"), "failure": _("Failure")}
TACTICS_RESULTS: dict[str, Phrase] = {"critical": _("Critical"), **OUTCOMES, "fumble": _("Fumble")}
# The reasons for every modifier and factor, by the name under which events store them.
REASONS: dict[str, Phrase] = {
    "strategy": _("Strategy"),
    "few-units": _("fewer than 5 units"),
    "many-units": _("more than 10 units"),
    "very-many-units": _("more than 20 units"),
    "initiative": _("higher initiative"),
    "target-routed": _("enemy routed"),
    "target-disorganised": _("enemy disorganised"),
    "leader": _("leader"),
    "support": _("support"),
    "disorganised": _("disorganised"),
    "tactics": _("Tactics"),
    "command": _("Command"),
    "heavy-losses": _("over 75% lost"),
    "routed": _("routed"),
    "bold-attack": _("bold attack"),
    "defend": _("defence"),
    "encircle": _("encircled"),
}


def hour_name(when: When) -> Phrase:
    return _("Day {day}, hour {hour}", day=when[0], hour=when[1])


def men(count: int) -> Phrase:
    return ngettext("{n} man", "{n} men", count)


def _sum(first: object, terms: list[Phrase], total: int) -> Phrase:
    if not terms:
        return _("{number}", number=first)
    return _("{first} ({terms}) = {total}", first=first, terms=terms, total=total)


def rolled(dice: Dice, modifiers: Mapping[str, int], total: int) -> Phrase:
    """A roll with its modifiers, as "56 (+5 leader, +5 support) = 66"."""
    return _sum(dice, [term(amount, REASONS[name]) for name, amount in modifiers.items()], total)


def power_sum(profile: Profile, power_a_man: int) -> Phrase:
    """The power of a man with what makes it up, as "6 (+1 heavy weapons, +2 mounted) = 9"."""
    return _sum(profile.base, profile.terms(), power_a_man)


def blow(strike: Strike) -> Phrase:
    """M7, M8: a strike in words: its roll, every modifier, its cell and the men lost."""
    return _(
        "{total}. {reading}. Lost: {lost}, leaving {left}.",
        total=rolled(Dice(strike.roll), strike.modifiers, strike.total),
        reading=_table_reading(strike),
        lost=men(strike.lost),
        left=strike.left,
    )


def _table_reading(strike: Strike) -> Phrase:
    """M8: the cell that a strike reads, and what becomes of its number."""
    powers = _("power {power} against {other}", power=strike.power, other=strike.target_power)
    if strike.house_table:
        text = _(
            "Vexil's default table, row {row}, column {column} ({powers}): {cell}% of {men}",
            row=strike.row,
            column=strike.column,
            powers=powers,
            cell=strike.cell,
            men=men(strike.starting_men),
        )
    else:
        text = _(
            "Own table, row {row}, column {column} ({powers}): {men}",
            row=strike.row,
            column=strike.column,
            powers=powers,
            men=men(strike.cell),
        )
    for name, factor in strike.factors.items():
        text = _("{losses}, ×{factor} ({reason})", losses=text, factor=factor, reason=REASONS[name])
    if strike.capped_by == "striker":
        return _("{losses}, but no more than the striker has men", losses=text)
    if strike.capped_by == "target":
        return _("{losses}, but no more than were left", losses=text)
    return text


def task(feat: str, count: object = None) -> Phrase:
    """What a feat asks of the character. Until its foes or shots are rolled, it names the die."""
    found = FEATS[feat]
    if count is None:
        count = f"d{found.die}+{found.plus}" if found.plus else f"d{found.die}"
    return Phrase(found.task.message, {"count": count})


def verdict(ending: Ending, winner: str | None) -> Phrase:
    if winner is None:
        return _("A draw: both armies are broken.")
    if ending == "conceded":
        return _("Victory for {army}: the enemy has conceded.", army=winner)
    return _("Victory for {army}: no enemy unit still stands.", army=winner)
