"""Takes each line of a pasted list apart: its bullet, count, name and points."""

from __future__ import annotations

import html
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from vexil.kernel import _
from vexil.kernel.inputs.importing import plain

from ...documents import FileMistake
from ..tree import one_line
from . import words

MOST_CHARACTERS = 200_000
MOST_LINES = 5000
# A name and its points come first. What follows may be a page of wargear or rules.
_READ_OF_A_LINE = 1000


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
_WORD = rf"(?:points?|pts?|punti|punto|punkte?|pkt|puntos|p)\b(?!{_OF_ANOTHER_KIND})\.?"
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
_SLOT = re.compile(r"([^:()\[\]]{1,30}?) ?: ?(?:\[[^\]]{1,20}\] )?(?=\S)")
_MODELS = r"(?:models?|figurines?|figs?|modelli|miniature|modelle?|minis)"
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^([0-9]{1,4}) ?[x×*] ",
        r"^([0-9]{1,4})[x×](?=[^\W\d_])",
        r"^[x×]([0-9]{1,4}) ",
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
    # With what was taken for a count, which in a title is none.
    whole_name: str = ""
    points: Decimal = Decimal()
    price: Price | None = None
    # The points are written `+10`.
    added: bool = False
    # What follows the points or, if it has none, the colon.
    rest: str = ""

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


def read_lines(text: str) -> list[Line]:
    """Those that hold a word or a number."""
    if len(text) > MOST_CHARACTERS:
        raise FileMistake(_("A list in text may hold at most {most} characters.", most=MOST_CHARACTERS))
    text = re.sub(r"\[(?:\*|li)\]", "\n• ", re.sub(r"<br ?/?>", "\n", text, flags=re.I), flags=re.I)
    typed = [each for each in _MARKUP.sub("", text).splitlines() if each.strip()]
    if len(typed) > MOST_LINES:
        raise FileMistake(_("A list in text may hold at most {most} lines.", most=MOST_LINES))
    lines = (_line(each[:_READ_OF_A_LINE]) for each in typed)
    return [line for line in lines if line.price or any(map(str.isalnum, line.text))]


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
    if (tag := _TAG.search(name)) and words.WARLORD.fullmatch(plain(tag[1])):
        name = name[: tag.start()]
    line.whole_name = one_line(name)
    count, line.name = take_count(name)
    line.count = count or line.count
    line.name, line.text = one_line(line.name), one_line(line.text)
    return line


def _is_slot(label: str) -> bool:
    return label[-1:].isdigit() or label == "unite mene" or bool(words.SECTION.fullmatch(label))


def _take_price(line: Line) -> str:
    """Fills in its points and its rest, and returns what is left for a name."""
    text = line.text
    if not (priced := _find_price(text)):
        name, _colon, line.rest = text.partition(":")
        return _trimmed(name)
    line.price, found = priced
    line.points, line.added = _number(found["points"]), bool(found["plus"])
    name, rest = text[: found.start("plus" if line.added else "points")], text[found.end() :]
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
    """`Fog (20 Points) and Rain (30 Points)` costs 50."""
    return sum(_number(each["points"]) for each in _PRICES[Price.WORDED].finditer(line.text)) or line.points


def _trimmed(text: str) -> str:
    return text.strip(" \t-–—:=.…,;|+*·•@")


def _number(text: str) -> Decimal:
    return Decimal(re.sub(r"[,.'’ ](?=[0-9]{3})", "", text).replace(",", "."))


def take_count(name: str) -> tuple[int | None, str]:
    """`10x Spearmen`, `10 Spearmen`, `Spearmen x10` and `Spearmen (10 models)` are ten Spearmen."""
    for pattern in _COUNTS:
        if (found := pattern.search(name)) and (left := _trimmed(pattern.sub("", name, count=1))):
            return int(found[1]), left
    return None, name
