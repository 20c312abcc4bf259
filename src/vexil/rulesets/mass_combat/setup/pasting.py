"""M8, M9, M10: a group's printed tables, read from a spreadsheet's cells and written back as such."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import pairwise
from math import inf
from typing import Any

from vexil.kernel import Invalid, Phrase, _

from .cells import Band, Cell, cells, in_order, span, transposed
from .models import GRADES
from .tables import HOUSE_MORALE, HOUSE_RALLY

# M7: the least total is a 1, disorganised, with fumbled Tactics. The most bonus is all of them together.
_LEAST_TOTAL = -9
_MOST_BONUS = 45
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
_STATES = {"disorganised": ("disorg", "desorg"), "routed": ("rout", "derout", "rotta")}
_REMARKS = ("remar", "note", "nota", "comment", "observ", "osserv")
_RALLIES = {
    "fails": (
        "-",
        "no",
        "never",
        "jamais",
        "mai",
        "impossib",
        "fail",
        "rien",
        "echec",
        "nulla",
        "niente",
        "fallit",
    ),
    "rallies": ("ralli", "rally", "ok", "yes", "oui", "si", "radun", "riorg"),
}


def _word(cell: Cell, words: Mapping[str, tuple[str, ...]]) -> str | None:
    # A dash alone says that nothing happens; before a number it is a sign.
    text = "" if cell.plain.startswith("-") and cell.plain != "-" else cell.plain
    return next((word for word, starts in words.items() if text.startswith(starts)), None)


def _mention(cell: Cell, words: Mapping[str, tuple[str, ...]]) -> str | None:
    """As `_word`, anywhere in a heading: "Routed militia" names a state and a morale."""
    parts = re.findall(r"[a-z]+", cell.plain)
    return next((word for word, starts in words.items() if any(p.startswith(starts) for p in parts)), None)


def read_losses(text: object) -> object:
    """Reads a pasted loss table as the fields of a `LossTable`. Anything but text passes through.

    The die is in the corner, totals run one way, gaps the other, and men are in the cells. The outer bands
    never end.
    """
    if not isinstance(text, str):
        return text
    if not text.strip():
        return None
    (corner, *heads), *body = cells(text)
    die = corner.die()
    across = in_order([cell.band() for cell in heads])
    down = in_order([row[0].band() for row in body])
    men: dict[tuple[Cell, Cell], int] = {}
    for side, *row in body:
        for head, cell in zip(heads, row, strict=True):
            men[side, head] = men[head, side] = cell.count()
    totals, gaps = (down, across) if _totals_run_down(corner, down, across) else (across, down)
    return {
        "die": die,
        "totals": [int(each.low) for each in totals[1:]],
        "gaps": [int(each.low) for each in gaps[1:]],
        "men": [[men[total.cell, gap.cell] for gap in gaps] for total in totals],
    }


def totals_run_down(text: str) -> bool:
    """Whether `read_losses` takes this table's rows, and not its columns, as the totals."""
    (corner, *heads), *body = cells(text)
    down, across = in_order([row[0].band() for row in body]), in_order([cell.band() for cell in heads])
    return _totals_run_down(corner, down, across)


def _totals_run_down(corner: Cell, down: list[Band], across: list[Band]) -> bool:
    """Whether the rows are the totals. They are unless the corner or the numbers say otherwise.

    Game files rely on that default.
    """
    die = corner.die()
    # A split corner outweighs all but numbers that no total can reach, since people write it either way.
    said = {True: 6, False: -6, None: 0}[corner.die_runs_down]
    return said + _like_gaps(across, die) - _like_gaps(down, die) >= 0


def _like_gaps(bands: list[Band], die: int) -> int:
    """How much these headings look like gaps in power, rather than totals of this die."""
    starts = [each.low for each in bands[1:]]
    if not starts:
        return 0
    signs = [
        (starts[0] < _LEAST_TOTAL, 7),
        (starts[0] <= 0, 2),
        (starts[-1] > die + _MOST_BONUS, 2),
        (any(re.search(r"\+\d", each.cell.plain) for each in bands), 1),
        (bands[0].low == 0, 1),
        (bands[0].low == 1, -1),
        (any(each.high == die for each in bands), -1),
    ]
    return sum(weight for seen, weight in signs if seen)


def _by_morale(grid: list[list[Cell]]) -> tuple[Cell, list[Cell], dict[str, list[Cell]]]:
    """The corner, the other headings, and each morale's cells, whether morales run across or down."""
    (corner, *heads), *body = max(
        grid, transposed(grid), key=lambda rows: sum(bool(_mention(row[0], _GRADES)) for row in rows[1:])
    )
    if _word(corner, _GRADES):
        raise corner.fault(_("The corner cell must name the die, such as d10."))
    lines: dict[str, list[Cell]] = {}
    for head, *rest in body:
        morale = _mention(head, _GRADES)
        if morale is None:
            raise head.fault(_("A morale is wanted: militia, normal, veteran or elite."))
        if morale in lines:
            raise head.fault(_("This morale is already in the table."))
        lines[morale] = rest
    if missing := [name for morale, name in GRADES.items() if morale not in lines]:
        raise Invalid(_("The table lacks a morale: {missing}.", missing=missing))
    return corner, heads, lines


_Result = tuple[Band, str, Cell]


def _results(
    heads: list[Cell], line: list[Cell], words: Mapping[str, tuple[str, ...]], wanted: Phrase
) -> list[_Result]:
    """One morale's bands, lowest first, each with its result and the cell to blame for it.

    The headings name the results, or else the bands.
    """
    results_head = any(_word(head, words) for head in heads)
    found: dict[Band, tuple[str, Cell]] = {}
    for head, cell in zip(heads, line, strict=True):
        rolls, said = (cell, head) if results_head else (head, cell)
        if (result := _word(said, words)) is None:
            raise said.fault(wanted)
        if not (results_head and rolls.plain in ("", "-")):
            found[rolls.band()] = result, cell
    if not found:
        raise line[0].fault(_("This morale has no band of rolls."))
    return [(each, *found[each]) for each in in_order(list(found))]


def _check_order(results: list[_Result], order: list[str]) -> None:
    for (_low, before, _cell), (_high, result, cell) in pairwise(results):
        if order.index(result) < order.index(before):
            names = [_NAMES[each] for each in order]
            raise cell.fault(
                _("From the lowest roll to the highest, results must go: {results}.", results=names)
            )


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
    """Reads a pasted morale table as the fields of a `MoraleTable`. Anything but text passes through.

    Nothing is added to a morale die, so each morale's bands must cover its faces exactly.
    """
    if not isinstance(text, str):
        return text
    if not text.strip():
        return HOUSE_MORALE
    corner, heads, lines = _by_morale(cells(text))
    die, order = corner.die(HOUSE_MORALE.die), list(_RESULTS)
    wanted = _("A result is wanted: holds, disorganised or routed.")
    by_morale = {morale: _results(heads, line, _RESULTS, wanted) for morale, line in lines.items()}
    # Most lines decide which way the table goes, so that the odd one out is the one refused.
    high_holds = sum(order.index(each[0][1]) - order.index(each[-1][1]) for each in by_morale.values()) > 0
    table: dict[str, object] = {"die": die, "high_holds": high_holds}
    for morale, results in by_morale.items():
        _check_order(results, order[::-1] if high_holds else order)
        first, last = results[0][0], results[-1][0]
        if first.low > 1:
            raise first.cell.fault(
                _("There is a gap before it: nothing covers {missing}.", missing=span(1, int(first.low) - 1))
            )
        _check_reaches(last, die)
        if last.low > die or die < last.high < inf:
            raise last.cell.fault(_("A d{die} does not roll so high.", die=die))
        faces = [
            result
            for each, result, _cell in results
            for _face in range(int(max(each.low, 1)), int(min(each.high, die)) + 1)
        ]
        table[morale] = [faces.count("holds"), die - faces.count("routed")]
    return table


def read_rally(text: object) -> object:
    """Reads a pasted rally table as the fields of a `RallyTable`. Anything but text passes through.

    Each morale, in each state or in both alike, has the total that it needs, or bands with results.
    """
    if not isinstance(text, str):
        return text
    if not text.strip():
        return HOUSE_RALLY
    grid = _headings_first(_without_remarks(cells(text)))
    grid = transposed(_headings_first(_without_remarks(transposed(grid))))
    if by_state := _by_state(grid) or _by_state(transposed(grid)):
        routed = _rally_needs(by_state["routed"])
        return _rally_needs(by_state["disorganised"]) | {"routed": {each: routed[each] for each in GRADES}}
    return _rally_needs(grid)


def _without_remarks(grid: list[list[Cell]]) -> list[list[Cell]]:
    columns = transposed(grid)
    kept = [column for place, column in enumerate(columns) if not _is_remarks(column, place)]
    return transposed(kept) if len(kept) > 1 else grid


def _is_remarks(column: list[Cell], place: int) -> bool:
    """Whether a column is only remarks: its heading says so, or nothing in it belongs in a rally table."""
    head, *body = column
    if _mentions_all(body, _GRADES) or any(cell.names_die for cell in (column if place == 0 else [head])):
        return False
    if head.plain.startswith(_REMARKS):
        # In French, a "note" may be the score that is needed.
        return not all(cell.is_band for cell in body)
    return place > 0 and not any(
        cell.is_band or _word(cell, _RALLIES) or _mention(cell, _GRADES | _STATES) for cell in column
    )


def _mentions_all(column: list[Cell], words: Mapping[str, tuple[str, ...]]) -> bool:
    return {_mention(cell, words) for cell in column} >= set(words)


def _headings_first(grid: list[list[Cell]]) -> list[list[Cell]]:
    """The columns that head the rows moved to the left, with the die in their corner."""
    columns = transposed(grid)
    dice = [column for column in columns if column[0].names_die]
    headings = [
        column for column in columns if any(_mentions_all(column[1:], words) for words in (_GRADES, _STATES))
    ] or dice[:1]
    rows = transposed([*headings, *(column for column in columns if column not in headings)])
    if dice and dice[0] not in headings and not _mention(rows[0][0], _GRADES):
        rows[0][0] = dice[0][0]
    return rows


def _by_state(grid: list[list[Cell]]) -> dict[str, list[list[Cell]]] | None:
    """A table for each state, if one of the first two columns names the states of the rows."""
    head, *body = grid
    named = [{_mention(row[column], _STATES) for row in body} for column in (0, 1)]
    column = next((column for column in (0, 1) if named[column] >= set(_STATES)), None)
    if column is None:
        return None
    has_morales = [any(_mention(row[each], _GRADES) for row in body) for each in (0, 1)]
    # The column stays if it is all that heads the rows.
    spare = len(head) > 2 and not has_morales[column] and (column == 1 or has_morales[1] or len(body) > 2)
    if spare:
        head = [head[1] if head[1].names_die else head[0], *head[2:]]
    tables = {state: [head] for state in _STATES}
    labels = body[0][:2]
    for row in body:
        if spare:
            # A merged heading is pasted once, and is blank in the rows that follow.
            labels = [cell if cell.text else above for cell, above in zip(row[:2], labels, strict=True)]
        heading = labels[column] if spare else row[column]
        if (state := _mention(heading, _STATES)) is None:
            raise heading.fault(_("A state is wanted: disorganised or routed."))
        tables[state].append([labels[1 - column], *row[2:]] if spare else row)
    return tables


def _rally_needs(grid: list[list[Cell]]) -> dict[str, Any]:
    corner, heads, lines = _by_morale(grid)
    table: dict[str, Any] = {"die": corner.die()}
    for morale, line in lines.items():
        if len(line) == 1:
            rallying = [] if _word(line[0], _RALLIES) == "fails" else [line[0].band()]
        else:
            results = _results(heads, line, _RALLIES, _("A result is wanted: rallies, or a dash."))
            _check_order(results, list(_RALLIES))
            rallying = [each for each, result, _cell in results if result == "rallies"]
        if rallying and rallying[0].low == -inf:
            raise line[0].fault(_("This morale needs a least total that rallies, such as 8+."))
        # A lone number is the least total. A band that stops short would be misread as one.
        if rallying and rallying[-1].low < rallying[-1].high:
            _check_reaches(rallying[-1], table["die"])
        table[morale] = int(rallying[0].low) if rallying else None
    return table
