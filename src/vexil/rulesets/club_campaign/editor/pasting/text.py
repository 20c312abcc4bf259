"""What pasted tables and price lists share: lines, cells and numbers."""

from __future__ import annotations

import re
from itertools import zip_longest

from vexil.cells import split_rows, tidy
from vexil.kernel import Refusal, _

from ...setup.limits import MOST_ROWS

LONGEST_PASTE = 100_000
# A longer line is no row, and the patterns that read one would take too long over it.
_LONGEST_LINE = 4000
# Of lines, and of numbers that may start a row.
MOST_PARTS = 5000
_MOST_CELLS = 25_000

GROUPED = r"[1-9][0-9]{0,2}(?:[,.'’ ][0-9]{3}){1,4}(?![0-9])"
NUMBER = rf"[-+−]?(?:{GROUPED}|[0-9]{{1,15}})(?:[.,][0-9]{{1,6}})?"
# The dots, dashes or underscores that lead the eye from a name to its price.
LEADER = r"(?:[.·_] ?){3,}|… ?[….]*|-{3,}"

# With what shows each to be one. In a sentence, a space follows a semicolon or a comma.
_DELIMITERS = {"\t": r"\S *\t+ *\S", "|": r"\|", ";": r"[^\d\s];\S", ",": r"[^\d\s],\S"}

_SPACES = re.compile(r"[\u00a0\u2007\u2009\u202f]")
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad]|\*\*|\[/?[biu]\]")
_BULLET = re.compile(r"^ *(?:[•●▪◦‣*]|[-–](?= )) *", re.MULTILINE)
_LIGATURES = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"})


def cleaned(text: str) -> str:
    """A pasted text without the marks of the page that it was copied from. One past the limits is refused."""
    if len(text) > LONGEST_PASTE:
        raise Refusal("K6", _("The text may hold at most {most} characters.", most=LONGEST_PASTE))
    lines = text.splitlines()
    if len(lines) > MOST_PARTS:
        raise too_many_rows()
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise Refusal("K6", _("A line may hold at most {most} characters.", most=_LONGEST_LINE))
    text = _SPACES.sub(" ", "\n".join(lines)).translate(_LIGATURES)
    return _BULLET.sub("", _UNSEEN.sub("", text))


def too_many_rows() -> Refusal:
    return Refusal("K6", _("The list may hold at most {most}.", most=MOST_ROWS))


def lines_of(text: str) -> list[str]:
    return [line for line in map(tidy, text.split("\n")) if re.search(r"\w", line)]


def cells_of(text: str) -> list[list[str]] | None:
    """The rows of a grid, less its empty columns. None unless most lines hold the same delimiter."""
    for delimiter, sign in _DELIMITERS.items():
        if re.search(sign, text):
            rows = list(split_rows(text, delimiter).values())
            if len(rows) * max(map(len, rows), default=0) > _MOST_CELLS:
                raise Refusal("K6", _("Paste at most {most} cells at a time.", most=_MOST_CELLS))
            if rows and 2 * sum(len(row) > 1 for row in rows) >= len(rows):
                rows = [[" ".join(cell.split()) for cell in row] for row in rows]
                return turned([column for column in turned(rows) if any(column)])
    return None


def spaced_cells(line: str) -> list[str]:
    """The cells of a line whose columns are set apart by leaders or by several spaces."""
    return [cell.strip() for cell in re.split(rf"{LEADER}| {{2,}}|\t", line) if cell.strip()]


def turned(rows: list[list[str]]) -> list[list[str]]:
    """Its columns as rows."""
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def plain_number(typed: str) -> str:
    """A `NUMBER` as the rules write it. A mark before exactly three digits sets thousands apart."""
    sign = "-" if typed[0] in "-−" else ""
    digits = typed.lstrip("-+−")
    if grouped := re.match(GROUPED, digits):
        digits = re.sub(r"\D", "", grouped[0]) + digits[grouped.end() :]
    return sign + digits.replace(",", ".")


def joined(start: str, rest: str) -> str:
    """Two parts of a wrapped line, of which the first may end in half a word."""
    if re.search(r"[^\W\d]-$", start) and rest[:1].islower():
        return start[:-1] + rest
    return f"{start} {rest}".strip()
