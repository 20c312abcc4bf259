"""Takes each line of a pasted list apart: its bullet, count, name and points."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from itertools import islice, pairwise

from vexil.kernel import _
from vexil.kernel.inputs.importing import plain

from ...documents import FileMistake
from ..tree import one_line
from . import words
from .lost_breaks import broken_again, has_lost_breaks

MOST_CHARACTERS = 200_000
MOST_LINES = 5000
# A name and its points come first. What follows may be a page of wargear or rules.
_READ_OF_A_LINE = 1000
_MOST_LINES_OF_A_HEADING = 20


class Price(Enum):
    """How a line gives its points, from the surest way to the least sure."""

    OUT_OF = auto()  # 1990/2000
    WORDED = auto()  # 120 pts
    BRACKETED = auto()  # Spearmen (120)
    LEADING = auto()  # 120 - Spearmen
    SEPARATED = auto()  # Spearmen - 120
    BARE = auto()  # Spearmen 120


_THOUSANDS = "|".join(
    (
        r"[0-9]{1,3}[,.'’][0-9]{3}",
        r"(?:(?<![^\W\d_] )|(?<=total ))[0-9]{1,2} [0-9]{3}",
        # Right after a word, the digit may end the name, as in "Squad 2 120 pts". What follows decides.
        r"[0-9] (?:0[0-9]{2}|[5-9][0-9]{2}(?! ?/)|[0-9]{3}(?= ?/ ?[0-9] [0-9]{3}))",
    )
)
_NUMBER_STARTS = r"(?<![0-9])(?<![0-9][.,])(?<!\b[x×])"
_NUMBER = rf"{_NUMBER_STARTS}(?:{_THOUSANDS}|[0-9]{{1,6}})(?:[.,][0-9]{{1,2}})?(?![0-9])"
_POINTS = rf"(?P<plus>(?<![+])\+ ?)?(?P<points>{_NUMBER})"
_OF_ANOTHER_KIND = r" (?:d[ei] )?(?:d[ée]tach|d[ie]stac|comm?and(?:ement|o)\b)"
_WORD = rf"(?:points?|pn?ts?|punti|punto|punkte?|pkt|puntos|p)\b(?!{_OF_ANOTHER_KIND})\.?"
_END = r"[ *.,;|]{0,6}$"
_PRICES = {
    price: re.compile(pattern, re.IGNORECASE)
    for price, pattern in {
        Price.OUT_OF: rf"{_POINTS} ?(?:{_WORD} ?)?/ ?(?=[0-9][0-9,.'’ ]{{2}}){_NUMBER} ?(?:{_WORD}|[)\]]|$)",
        Price.WORDED: rf"{_POINTS} ?{_WORD}",
        Price.BRACKETED: rf"[(\[] ?{_POINTS} ?(?=[)\]](?:{_END}| ?:| [-–—] \D| \D[^(\[]*$(?<![0-9])))",
        Price.LEADING: rf"^{_POINTS} [-–—:] (?=.*[^\W\d_])(?!.*[-–—:=] [0-9]+$)",
        Price.SEPARATED: rf"(?:(?<![0-9])[-–—]| [-–—]|[:=…\t|]|\.\.) ?{_POINTS}{_END}",
        Price.BARE: rf"^(?:(?=[^\t;,|]*+(?:, [0-9]+)?$)(?=.*[^\W\d_]).*? )?{_POINTS}$",
    }.items()
}
_MARKUP = re.compile(
    r"\[/?(?:b|i|u|s|color|size|font|center|left|right|justify|quote|code|spoiler|hide|list|ul|ol|url|h[1-6]"
    r"|hr|indent|table|tr|td)(?:=[^\]\n]{0,200})?\]|\[/(?:\*|li)\]|</?(?:b|i|u|em|strong|p|div|span|ul|li)>"
    r"|\x1b\[[0-9;]{0,20}m|^ ?```\w*$|`|\|\||__|\\(?=[^\w\s])",
    re.IGNORECASE | re.MULTILINE,
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_)(?=[^\s*_])([^*_]+)(?<=\S)\1")
_QUOTED = re.compile(r"^(?: ?>)+ ?")
_FRAME = re.compile(r"#{1,6} |\+\+|==|\+ .* \+(?: ?[(\[].*)?$|[-─━—═~]{2}.*[-─━—═~]{2}$")
_FRAMING = "#+=-─━—═~ "
_BULLET = re.compile(r"(?:[^\w\s(\[\"'«“‘¡¿] ?)++|o (?=[0-9])|[0-9]{1,2}[.)] ")
_SLOT = re.compile(r"([^:()\[\]]{1,30}?)(?: \[[^:\[]{1,12})? ?: ?(?:\[[^\]]{1,20}\] )?(?=\S)")
_LEADING_TAG = re.compile(r"\[([^\[\]]{1,30})\] ?(?=\S)")
# `(80 + 15 pts)`
_SUM = re.compile(
    rf"(?<=[(\[])[0-9]{{1,4}}(?:(?: ?{_WORD})? ?\+ ?[0-9]{{1,3}}){{1,5}}(?=(?: ?{_WORD})?[)\]])",
    re.IGNORECASE,
)
_MODELS = r"(?:models?|figurines?|figs?|modelli|miniature|modelle?|minis)"
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^([0-9]{1,4}) ?[x×*] ",
        r"^([0-9]{1,4})[x×](?=[^\W\d_])",
        r"^[x×]([0-9]{1,4}) ",
        r"^([0-9]{1,3}) ?\(\+([0-9]{1,2})\) ",
        r"^([0-9]{1,3}) (?!mm\b|cm\b|pdr\b|pounder)(?=[^\W\d_])",
        rf" [(\[](?:[x×] ?)?([0-9]{{1,3}}) ?(?:[x×]|{_MODELS})?[)\]]$",
        r" [x×] ?([0-9]{1,4})$",
        rf"[ ,:-]+([0-9]{{1,4}}) {_MODELS}$",
    )
]
_MODELS_BESIDE_POINTS = re.compile(rf"\b([0-9]{{1,4}}) {_MODELS}\b", re.IGNORECASE)
_DIGIT = re.compile("[0-9]")
# `M(4) WS(5) Ld(8)`
_PROFILE = re.compile(r"\w\([0-9]+\) \w+\([0-9]+\)")
# `[Old Ladle (20pts)]`
_ASIDE = re.compile(r"\[[^\[\]]+\)\]")
_FENCE = re.compile(r"[0-9. ]*\+{5,} *")
_TIMES_AFTER = re.compile(r"[x×] ?([0-9]{1,3})", re.IGNORECASE)
_TIMES_BEFORE = re.compile(r"([2-9]) ?[x×] ?(?=[0-9]{1,3}x? [^\W\d_])", re.IGNORECASE)
_EACH = re.compile(rf"[0-9] ?{_WORD} (?:each|ea|chacune?|l.unité|ciascun[oa]|l.un[oa]|cad)\b", re.IGNORECASE)
# `x3` is three units, and `x10` is ten models.
_MOST_COPIES = 4
_TAG = re.compile(r" ?[(\[]([^()\[\]]{1,30})[)\]]$")


@dataclass(eq=False)
class Line:
    # Without its markup and its bullet.
    text: str
    indent: int
    bullet: str
    # Set off as a heading is: `++ Core ++`, `## Core`.
    framed: bool
    name: str = ""
    count: int | None = None
    # The name with whatever was taken for a count, since in a title that is part of the name.
    whole_name: str = ""
    points: Decimal = Decimal()
    price: Price | None = None
    in_brackets: bool = False
    # The points are written as an upgrade's are: `+10`.
    added: bool = False
    # What follows the points or, if it has none, the colon.
    rest: str = ""
    # The units that it stands for, as `2x10 Archers` does for two. Its points are those of them all.
    copies: int = 1
    # A row of plus signs stands above it, as at the end of a tournament's form.
    below_a_fence: bool = False

    @cached_property
    def key(self) -> str:
        return plain(self.name)

    @cached_property
    def label(self) -> str:
        """The words before its colon, if it has one."""
        before, colon, _after = self.text.partition(":")
        return plain(before) if colon else ""


def is_heading(line: Line) -> bool:
    if line.count or (line.rest and not line.price):
        return False
    key = f"{line.key} {line.points}" if line.price is Price.BARE else line.key
    if words.SECTION.fullmatch(key) or words.REGIMENT.fullmatch(key):
        return not line.added and (not line.bullet or line.price is not None)
    return not line.price and not line.bullet and (line.framed or bool(words.KIND.fullmatch(key)))


def split_lines(text: str) -> tuple[list[str], bool]:
    """The text's lines without their markup, and whether their breaks had to be guessed."""
    if len(text) > MOST_CHARACTERS:
        raise FileMistake(_("A list in text may hold at most {most} characters.", most=MOST_CHARACTERS))
    text = text if "\n" in text.strip() else text.replace("\\n", "\n")
    text = re.sub(r"\[(?:\*|li)\]", "\n• ", re.sub(r"<br ?/?>", "\n", text, flags=re.I), flags=re.I)
    typed = [each for each in _MARKUP.sub("", text).splitlines() if each.strip()]
    if is_run_together := has_lost_breaks(typed):
        typed = [piece for each in typed for piece in broken_again(each)]
    if len(typed) > MOST_LINES:
        raise FileMistake(_("A list in text may hold at most {most} lines.", most=MOST_LINES))
    return [each[:_READ_OF_A_LINE] for each in typed], is_run_together


def read_lines(typed: Sequence[str]) -> list[Line]:
    """Parses the lines, and keeps those that hold a word or a number."""
    lines = list(map(_line, typed))
    for above, line in zip(typed, lines[1:], strict=False):
        line.below_a_fence = bool(_FENCE.fullmatch(above))
    for place in _within_long_headings(typed):
        lines[place] = Line(lines[place].text, indent=0, bullet="", framed=True)
    return [line for line in lines if line.price or any(map(str.isalnum, line.text))]


def _within_long_headings(typed: Sequence[str]) -> Iterator[int]:
    """The indexes of the lines that continue a heading, whose points are no unit's.

    One army builder puts a whole paragraph of rules between `==` and `==`.
    """
    marked = [place for place, text in enumerate(typed) if "==" in text]
    for start, end in pairwise(marked):
        opens = typed[start].lstrip().startswith("== ") and typed[start].count("==") == 1
        closes = not typed[end].lstrip().startswith("==")
        if opens and closes and end - start <= _MOST_LINES_OF_A_HEADING:
            yield from range(start + 1, end + 1)


def _line(typed: str) -> Line:
    typed = _QUOTED.sub("", unicodedata.normalize("NFC", html.unescape(typed)))
    indent = len(typed.expandtabs(4)) - len(typed.expandtabs(4).lstrip())
    cells = filter(None, map(one_line, _EMPHASIS.sub(r"\2", typed).split("\t")))
    text = "\t".join(cells).replace("\t", " ", bool(_BULLET.fullmatch(typed.strip().partition("\t")[0])))
    framed = bool(_FRAME.match(text))
    bullet = "" if framed or not (found := _BULLET.match(text)) else found[0]
    text = text.strip(_FRAMING) if framed else text[len(bullet) :].strip()
    line = Line(text, indent, re.sub("[0-9]+", "1", bullet.replace(" ", "")), framed)
    name = _take_price(line)
    # `Char1:` and `Troops:` say where a unit stands. `Scourge of Aqshy:` is part of its name.
    while line.price and (slot := _SLOT.match(name)) and _is_slot(plain(slot[1])):
        name = name[slot.end() :]
    if (tag := _LEADING_TAG.match(name)) and words.DUTY.fullmatch(plain(tag[1])):
        name = name[tag.end() :]
    if (tag := _TAG.search(name)) and words.WARLORD.fullmatch(plain(tag[1])):
        name = name[: tag.start()]
    line.whole_name = one_line(name)
    if several := line.price and _TIMES_BEFORE.match(name):
        name, line.copies = name[several.end() :], int(several[1])
    count, line.name = take_count(name)
    line.count = count or line.count
    if line.price:
        _multiply(line)
    line.name, line.text = one_line(line.name), one_line(line.text)
    return line


def _multiply(line: Line) -> None:
    """Reads `Spearmen (120 pts) x2`, `Spearmen (120 pts) x10` and `2x Chariot (75 pts each)`."""
    is_each = bool(_EACH.search(line.text))
    if line.copies > 1:
        line.points *= line.copies if is_each or line.points % line.copies else 1
    elif after := _TIMES_AFTER.fullmatch(line.rest):
        times, line.rest = int(after[1]) or 1, ""
        if times <= _MOST_COPIES or line.count:
            line.copies, line.points = times, line.points * times
        else:
            line.count, line.points = times, line.points * (times if is_each else 1)
    elif is_each and line.count and len(_PRICES[Price.WORDED].findall(line.text)) < 2:
        line.points *= line.count


def _is_slot(label: str) -> bool:
    return label[-1:].isdigit() or label in ("leading", "unite mene") or bool(words.SECTION.fullmatch(label))


def _take_price(line: Line) -> str:
    """Fills in the line's `points` and `rest`, and returns the text that is left for a name."""
    text = _SUM.sub(lambda terms: str(sum(map(int, re.findall("[0-9]+", terms[0])))), line.text)
    if not (priced := _find_price(text)):
        name, _colon, line.rest = text.partition(":")
        return _trimmed(name)
    line.price, found = priced
    line.in_brackets = _open_bracket(text[: found.start("points")]) is not None
    line.points, line.added = _number(found["points"]), bool(found["plus"] or _ASIDE.fullmatch(text))
    name, rest = text[: found.start("plus" if found["plus"] else "points")], text[found.end() :]
    # The points may share their brackets: `[5 PL, 90pts, -1CP]`, `(10 models, 90 pts)`.
    if (opening := _open_bracket(name)) is not None:
        inside, *after = re.split(r"[)\]]", rest, maxsplit=1)
        if models := _MODELS_BESIDE_POINTS.search(f"{name[opening:]} {inside}"):
            line.count = int(models[1])
        name, rest = name[:opening], "".join(after)
    name, line.rest = _trimmed(name), _trimmed(rest)
    if not name and line.price is not Price.OUT_OF:
        name, _comma, line.rest = line.rest.partition(",")
    elif line.price is Price.SEPARATED and name.count(",") > 1:
        name, _comma, line.rest = name.partition(",")
    return name


def _find_price(text: str) -> tuple[Price, re.Match[str]] | None:
    if not _DIGIT.search(text):
        return None
    for price, pattern in _PRICES.items():
        found = list(islice(pattern.finditer(text), 4))
        if found and not (price is Price.BRACKETED and _PROFILE.search(text)):
            # A title may hold points of its own: `2000pts of Orks (1995 points)`.
            return price, next((each for each in found if _open_bracket(text[: each.start()])), found[0])
    return None


def _open_bracket(text: str) -> int | None:
    """The place of the bracket that is still open at its end."""
    opening = max(map(text.rfind, "(["))
    return opening if opening > max(map(text.rfind, ")]")) else None


def all_points(line: Line) -> Decimal:
    """The sum of all the prices on a line: `Fog (20 Points) and Rain (30 Points)` costs 50."""
    return sum(_number(each["points"]) for each in _PRICES[Price.WORDED].finditer(line.text)) or line.points


def _trimmed(text: str) -> str:
    return text.strip(" \t-–—:=.…,;|+*·•@")


def _number(text: str) -> Decimal:
    return Decimal(re.sub(r"[,.'’ ](?=[0-9]{3})", "", text).replace(",", "."))


def take_count(name: str) -> tuple[int | None, str]:
    """Splits a name into its count, if it has one, and the rest.

    `10x Spearmen`, `10 Spearmen`, `Spearmen x10` and `Spearmen (10 models)` are ten Spearmen.
    """
    for pattern in _COUNTS:
        if (found := pattern.search(name)) and (left := _trimmed(pattern.sub("", name, count=1))):
            return sum(map(int, found.groups())), left
    return None, name
