"""A spreadsheet takes a row's numbers, such as 1-2, for a date. This gives them back."""

from __future__ import annotations

import re

from vexil.kernel import Refusal, _, name_key

# As English, French and Italian spreadsheets shorten them.
_MONTHS = (
    "jan janv gen",
    "feb fevr",
    "mar mars",
    "apr avr",
    "may mai mag",
    "jun juin giu",
    "jul juil lug",
    "aug aout ago",
    "sep sept set",
    "oct ott",
    "nov",
    "dec dic",
)
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_CELL_END = r"(?= *(?:$|[\t|;,])| +[A-ZÀ-Ý])"
_WITH_MONTH = re.compile(
    rf"(?:^|(?<=[\t|;,]))(?:(\d\d?)-([^\W\d]{{3,4}})\.?|([^\W\d]{{3,4}})\.?-(\d\d)){_CELL_END}"
)
_IN_DIGITS = re.compile(rf"(?:\d\d?[/.]\d\d?[/.]\d{{4}}|\d{{4}}-\d\d-\d\d){_CELL_END}")


def with_ranges_restored(text: str) -> str:
    """The text with each such date as a range again.

    It looks where a table has its numbers: at the start of each line, or all along the first.
    """
    lines = text.split("\n")
    for at, line in enumerate(lines):
        # It does not say which of its three numbers the spreadsheet added: 11-16 may be 01/11/2016.
        if date := _IN_DIGITS.match(line):
            complaint = _(
                "Your spreadsheet seems to have turned a row's numbers into the date “{date}”. "
                "Write them there as “1 to 2”, and paste again.",
                date=date[0],
            )
            raise Refusal("K6", complaint)
        if at == 0 and len(_WITH_MONTH.findall(line)) > 1:
            lines[at] = _WITH_MONTH.sub(_as_range, line)
        elif date := _WITH_MONTH.match(line):
            lines[at] = _as_range(date) + line[date.end() :]
    return "\n".join(lines)


def _as_range(date: re.Match[str]) -> str:
    """A date as the range that it was. A range rises, so 1-Feb and 2-Jan are both 1-2."""
    month, other = _MONTH_NUMBERS.get(name_key(date[2] or date[3])), int(date[1] or date[4])
    return f"{min(month, other)}-{max(month, other)}" if month and month != other else date[0]
