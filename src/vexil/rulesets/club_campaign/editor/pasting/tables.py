"""Reads a pasted table: its rows, its die, and what was no part of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise

from .dates import with_ranges_restored
from .row_keys import Span, die_of, lowest_of, span_of, spans_at
from .text import LEADER, MOST_PARTS, cells_of, cleaned, joined, lines_of, spaced_cells, too_many_rows, turned

# What stands between a row's numbers and its text. A dash before a digit is a minus sign.
_MARK = re.compile(rf" *(?:{LEADER}|[:=)→>,;]+|\.(?!\d)|[-–—]+>?(?!\d)|\t| {{2,}})[ \t]*")
_WORD_START = re.compile(r"(?<![^\s(;])[\w<>≤≥−-]")
# Unlike a heading, it starts in the middle of a sentence or ends one.
_RUNNING_TEXT = re.compile(r"^[a-zà-ÿ]|[.!,]$")
_ON_A_ROLL = re.compile(r"[,.;:]? ?(?:and |et |e )?\b(?:on an?|sur un|con un) (?=\d)", re.IGNORECASE)
_BRACKETED = re.compile(r"\((\d+(?:[-–]\d+|\+)?)\)")
_PAGE_NUMBER = re.compile(r"(?:page|pagina|pag\.|p\.)? ?\d{1,3}", re.IGNORECASE)
# How many of the numbers before it may be a row's predecessor.
_LOOK_BACK = 40


@dataclass
class PastedTable:
    # By key, in the order of the paste.
    rows: dict[str, str] = field(default_factory=dict)
    die: str | None = None
    left_out: list[str] = field(default_factory=list)


Rows = list[tuple[Span, str]]


def pasted_table(text: str) -> PastedTable:
    text = with_ranges_restored(cleaned(text))
    cells = cells_of(text)
    rows, left_out = (cells and _from_cells(cells)) or _sideways_text(text) or _from_text(text)
    if not rows:
        return _by_words(cells or [re.split(r" ?[:=] | [-–—] ", line, maxsplit=1) for line in lines_of(text)])
    die = die_of([span for span, _words in rows], " ".join(left_out))
    table = PastedTable(die=die, left_out=left_out)
    for span, words in rows:
        if (key := span.key(lowest_of(die))) in table.rows:
            left_out.append(f"{key} {words}")
        else:
            table.rows[key] = words
    return table


def _by_words(cells: list[list[str]]) -> PastedTable:
    """A table that is read at a word, such as a kind of place."""
    table = PastedTable()
    for word, *rest in cells:
        if word and any(rest) and word not in table.rows:
            table.rows[word] = _row_text(rest)
        else:
            table.left_out.append(" ".join([word, *rest]).strip())
    return table


def _row_text(cells: list[str]) -> str:
    first, *others = [cell for cell in cells if cell] or [""]
    return f"{first.rstrip(':.')}: {', '.join(others)}" if others else first


def _runs_on(cells: list[str]) -> tuple[int, int]:
    """How much these cells look like a table's numbers: how many follow the one before, and their count."""
    spans = [span for span in map(span_of, cells) if span]
    return sum(one.leads_to(other) or other.leads_to(one) for one, other in pairwise(spans)), len(spans)


def _from_cells(cells: list[list[str]]) -> tuple[Rows, list[str]] | None:
    across, down = max(map(_runs_on, cells[:2])), max(map(_runs_on, turned(cells)))
    if across > down and across[1] > 1 and len(cells) > 1:
        cells = turned(cells)
    columns = turned(cells)
    keys = max(range(len(columns)), key=lambda index: _runs_on(columns[index]))
    if _runs_on(columns[0])[1] >= _runs_on(columns[keys])[1]:
        keys = 0
    half = len(columns) // 2
    if keys == 0 and half > 1 and _continues(columns[0], columns[half]):
        # To save paper, the second half of the table stands beside the first.
        cells = [row[:half] for row in cells] + [row[half:] for row in cells if any(row[half:])]
    rows: Rows = []
    left_out = []
    for row in cells:
        words = _row_text(row[:keys] + row[keys + 1 :])
        if span := span_of(row[keys]):
            rows.append((span, words))
        elif rows and (not row[keys] or (not words and _RUNNING_TEXT.search(row[keys]))):
            rows[-1] = rows[-1][0], joined(rows[-1][1], words or row[keys])
        else:
            left_out.append(" ".join(filter(None, row)))
    return (rows, left_out) if rows else None


def _continues(column: list[str], other: list[str]) -> bool:
    first, second = ([span for span in map(span_of, cells) if span] for cells in (column, other))
    return bool(first and second) and first[-1].leads_to(second[0])


def _sideways_text(text: str) -> tuple[Rows, list[str]] | None:
    """A line of numbers over lines of results, with only spaces between the columns."""
    lines = lines_of(text)
    for index, line in enumerate(lines[:3]):
        for split in (spaced_cells, str.split):
            keys, below = split(line), [split(each) for each in lines[index + 1 :]]
            if len(keys) < 3 or not all(map(span_of, keys[1:])) or _runs_on(keys)[0] < 2 or not below:
                continue
            count = _runs_on(keys)[1]
            if all(len(row) in (count, count + 1) for row in below):
                grid = [[""] * (count + 1 - len(row)) + row for row in (keys, *below)]
                rows, left_out = _from_cells(grid) or ([], [])
                return rows, [*lines[:index], *filter(None, left_out)]
    return None


@dataclass
class _Start:
    """A place in the text where a row may start."""

    at: int
    # Where the row's text begins.
    end: int
    span: Span
    # How much it looks like a row's start by itself, and what following the row before adds to that.
    weight: float
    bonus: float
    # No reading of its numbers takes in more: "1 - 10" rather than "1".
    longest: bool
    # The best run of rows that ends with this one.
    score: float = 0
    previous: _Start | None = None


def _is_in_lines(text: str) -> bool:
    """Whether rows start lines. Otherwise they run on, as in a sentence."""
    return sum(any(spans_at(line)) for line in text.split("\n")) > 1


def _starts(text: str) -> list[_Start]:
    starts: list[_Start] = []
    in_lines = _is_in_lines(text)
    for word in _WORD_START.finditer(text):
        at = word.start()
        if not re.search(r"\d", text[at : at + 12]):
            continue
        if len(starts) > MOST_PARTS:
            raise too_many_rows()
        before = text[max(at - 3, 0) : at].rstrip(" ")[-1:] or "\n"
        readings = dict.fromkeys(spans_at(text, at))
        for span, end in readings:
            mark = _MARK.match(text, end)
            after = text[end : end + 3].strip(" ")[:1]
            clear = span.first != span.last or bool(mark) or after.isupper() or after == "\n"
            if before == "\n":
                weight, bonus = (1 if clear else -0.25), 3.0
            elif before == ";" or (before == ":" and not in_lines):
                weight, bonus = (-0.5 if in_lines else 0.25), 2
            elif span.first != span.last or (not in_lines and (clear or before in ",.(")):
                weight, bonus = -1, 2
            else:
                continue
            longest = all(end >= other for _span, other in readings)
            starts.append(
                _Start(at, mark.end() if mark else end, span, weight + longest / 100, bonus, longest)
            )
    if not any(start.weight >= 1 for start in starts):
        # Where no row stands out, a plain line that starts with a number is one.
        for start in starts:
            start.weight += text[start.at - 1 : start.at] in ("", "\n")
    return starts


def _best_run(starts: list[_Start], *, rising: bool) -> tuple[float, list[_Start]]:
    """The starts that best make one table. Any other number is part of a row's text."""
    for index, start in enumerate(starts):
        start.score, start.previous = start.weight, None
        for earlier in starts[max(index - _LOOK_BACK, 0) : index]:
            low, high = (earlier.span, start.span) if rising else (start.span, earlier.span)
            if earlier.end <= start.at and low.first < high.first:
                score = earlier.score + start.weight + (start.bonus if low.leads_to(high) else 0)
                # A table writes all its rows in one way.
                score += (earlier.longest == start.longest) / 10
                if score > start.score:
                    start.score, start.previous = score, earlier
    last = max(starts, key=lambda start: start.score, default=None)
    score, run = (last.score if last else 0), []
    while last:
        run.append(last)
        last = last.previous
    return score, run[::-1]


def _from_text(text: str) -> tuple[Rows, list[str]]:
    text = "\n".join(lines_of(text))
    if not _is_in_lines(text):
        text = _BRACKETED.sub(r"; \1:", _ON_A_ROLL.sub("; ", text))
    starts = _starts(text)
    _score, run = max((_best_run(starts, rising=rising) for rising in (True, False)), key=lambda run: run[0])
    if all(start.at and text[start.at - 1] != "\n" for start in run) and not _share_a_line(text, run):
        return [], []
    run = sorted([*run, *_out_of_order(text, starts, run)], key=lambda start: start.at)
    rows: Rows = []
    left_out = lines_of(text[: run[0].at].rstrip("; ")) if run else []
    for start, end in zip(run, [*(each.at for each in run[1:]), len(text)], strict=False):
        lines = [" ".join(line.split()) for line in lines_of(text[start.end : end])]
        asides = [line for line in lines[1:] if line in left_out or _PAGE_NUMBER.fullmatch(line)]
        left_out += [line for line in asides if line not in left_out]
        words = reduce(joined, (line for line in lines if line not in asides), "").rstrip(";, ")
        if words or not _PAGE_NUMBER.fullmatch(text[start.at : end].strip()) or len(run) == 1:
            rows.append((start.span, words))
        else:
            left_out.append(text[start.at : end].strip())
    return rows, left_out


def _share_a_line(text: str, run: list[_Start]) -> bool:
    return any("\n" not in text[one.at : other.at] for one, other in pairwise(run))


def _out_of_order(text: str, starts: list[_Start], run: list[_Start]) -> list[_Start]:
    """Lines that are rows though they break the run: plain ranges, and numbers that no other row has."""
    taken = {start.at for start in run}
    others: dict[int, _Start] = {}
    for start in sorted(starts, key=lambda start: start.weight):
        if start.at in taken or text[start.at - 1 : start.at] not in ("", "\n"):
            continue
        span = start.span
        covered = any(each.span.first <= span.first <= each.span.last for each in run)
        beside = any(each.span.leads_to(span) or span.leads_to(each.span) for each in run)
        if (start.weight >= 1 and span.first != span.last) or (beside and not covered):
            others[start.at] = start
    return list(others.values())
