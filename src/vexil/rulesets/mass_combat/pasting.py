"""M8, M9, M10: a group's printed tables, read from a spreadsheet's cells and written back as such."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf

from vexil.kernel import Invalid, Phrase, _

from .cells import Band, Cell, cells, in_order, span
from .setup import GRADES
from .tables import HOUSE_MORALE, HOUSE_RALLY

# M7: a 1, disorganised, with fumbled Tactics. Bands that start lower can only be gaps.
_LEAST_TOTAL = -9
# How each heading may start, in English, French or Italian.
_GRADES = {
    "militia": ("mili",),
    "normal": ("norm",),
    "veteran": ("vet",),
    "elite": ("elit", "scelt"),
}
_RESULTS = {
    "holds": ("ok", "hold", "stead", "tient", "ferme", "rien", "regg", "tiene", "sald", "-"),
    "disorganised": ("disorg", "desorg"),
    "routed": ("rout", "derout", "en derout", "rotta", "in rotta"),
}
_RALLIES = {
    "fails": ("-", "no", "fail", "rien", "echec", "nulla", "niente", "fallit"),
    "rallies": ("ralli", "rally", "ok", "yes", "oui", "si", "radun", "riorg"),
}


def _word(cell: Cell, words: Mapping[str, tuple[str, ...]]) -> str | None:
    # A dash alone says that nothing happens; before a number it is a sign.
    text = "" if cell.plain.startswith("-") and cell.plain != "-" else cell.plain
    return next((word for word, starts in words.items() if text.startswith(starts)), None)


def read_losses(text: object) -> object:
    """The die in the corner, gaps across, totals down, men in the cells. The outer bands run on for ever."""
    if not isinstance(text, str):
        return text
    if not text.strip():
        return None
    (corner, *heads), *body = cells(text)
    die = corner.die()
    gaps = in_order([cell.band() for cell in heads])
    totals = in_order([row[0].band() for row in body])
    if len(totals) > 1 and totals[1].low < _LEAST_TOTAL:
        raise totals[0].cell.fault(_("The table is sideways: totals run down, and the gap in power across."))
    men = {(row[0], head): cell.count() for row in body for head, cell in zip(heads, row[1:], strict=True)}
    return {
        "die": die,
        "totals": [int(each.low) for each in totals[1:]],
        "gaps": [int(each.low) for each in gaps[1:]],
        "men": [[men[total.cell, gap.cell] for gap in gaps] for total in totals],
    }


def _by_morale(text: str) -> tuple[Cell, list[Cell], dict[str, list[Cell]]]:
    """The corner, the other headings, and each morale's cells, whether morales run across or down."""
    grid = cells(text)
    turned = [list(column) for column in zip(*grid, strict=True)]
    (corner, *heads), *body = max(
        grid, turned, key=lambda rows: sum(bool(_word(row[0], _GRADES)) for row in rows[1:])
    )
    if _word(corner, _GRADES):
        raise corner.fault(_("The corner cell must name the die, such as d10."))
    lines: dict[str, list[Cell]] = {}
    for head, *rest in body:
        morale = _word(head, _GRADES)
        if morale is None:
            raise head.fault(_("A morale is wanted: militia, normal, veteran or elite."))
        if morale in lines:
            raise head.fault(_("This morale is already in the table."))
        lines[morale] = rest
    if missing := [name for morale, name in GRADES.items() if morale not in lines]:
        raise Invalid(_("The table lacks a morale: {missing}.", missing=missing))
    return corner, heads, lines


def _results(
    heads: list[Cell], line: list[Cell], words: Mapping[str, tuple[str, ...]], wanted: Phrase
) -> list[tuple[Band, str]]:
    """One morale's results, lowest roll first. The headings name the results, or else the bands."""
    results_head = any(_word(head, words) for head in heads)
    found: dict[Band, tuple[str, Cell]] = {}
    for head, cell in zip(heads, line, strict=True):
        rolls, said = (cell, head) if results_head else (head, cell)
        if (result := _word(said, words)) is None:
            raise said.fault(wanted)
        if not (results_head and rolls.plain in ("", "-")):
            found[rolls.band()] = result, said if said is cell else rolls
    if not found:
        raise line[0].fault(_("This morale has no band of rolls."))
    ordered, rank = in_order(list(found)), 0
    for each in ordered:
        result, cell = found[each]
        if list(words).index(result) < rank:
            raise cell.fault(
                _(
                    "From the lowest roll to the highest, results must go: {results}.",
                    results=[_NAMES[w] for w in words],
                )
            )
        rank = list(words).index(result)
    return [(each, found[each][0]) for each in ordered]


_NAMES = {
    "holds": _("holds"),
    "disorganised": _("disorganised"),
    "routed": _("routed"),
    "fails": _("fails"),
    "rallies": _("rallies"),
}


def _check_reaches(last: Band, die: int) -> None:
    if last.high < die:
        missing = span(int(last.high) + 1, die)
        raise last.cell.fault(_("There is a gap after it: nothing covers {missing}.", missing=missing))


def read_morale(text: object) -> object:
    """Nothing is added to a morale die, so each morale's bands must cover its faces exactly."""
    if not isinstance(text, str):
        return text
    if not text.strip():
        return HOUSE_MORALE
    corner, heads, lines = _by_morale(text)
    die = corner.die(HOUSE_MORALE.die)
    table: dict[str, object] = {"die": die}
    for morale, line in lines.items():
        results = _results(heads, line, _RESULTS, _("A result is wanted: holds, disorganised or routed."))
        first, last = results[0][0], results[-1][0]
        if first.low > 1:
            raise first.cell.fault(
                _("There is a gap before it: nothing covers {missing}.", missing=span(1, int(first.low) - 1))
            )
        _check_reaches(last, die)
        if last.low > die or die < last.high < inf:
            raise last.cell.fault(_("A d{die} does not roll so high.", die=die))
        table[morale] = [
            max([0, *(int(min(each.high, die)) for each, result in results if result in better)])
            for better in (("holds",), ("holds", "disorganised"))
        ]
    return table


def read_rally(text: object) -> object:
    """Each morale has the total that it needs, or bands of totals with their results."""
    if not isinstance(text, str):
        return text
    if not text.strip():
        return HOUSE_RALLY
    corner, heads, lines = _by_morale(text)
    table = {"die": corner.die()}
    for morale, line in lines.items():
        if len(line) == 1:
            rallying = [line[0].band()]
        else:
            results = _results(heads, line, _RALLIES, _("A result is wanted: rallies, or a dash."))
            rallying = [each for each, result in results if result == "rallies"]
        if not rallying or rallying[0].low == -inf:
            raise line[0].fault(_("This morale needs a least total that rallies, such as 8+."))
        # A lone number is the least total. A band that stops short would be misread as one.
        if rallying[-1].low < rallying[-1].high:
            _check_reaches(rallying[-1], table["die"])
        table[morale] = int(rallying[0].low)
    return table
