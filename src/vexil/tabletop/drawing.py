"""Lays a map of regions out for the macro in templates/tabletop/map.html.

A rule set says what stands on each region with `Marks`, and calls `draw`. Regions need shapes and label
points: `layout` gives them to a map that has only borders.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from math import ceil, sqrt
from textwrap import wrap

from vexil.kernel import Wording

from .geometry.streets import Texture, area, chord, path, texture
from .liveries import LIVERIES, Livery
from .regions import Backdrop, Feature, Region, Spot
from .space import Body, stars

# A map is scaled until its typical region has this side, which the sizes below and in the macro suit.
_SIDE = 195
_MARGIN = 36
_FONT_SIZES = (23, 21, 19, 17, 15, 13)
# The width of an average letter of the map's font, as a share of its height.
_LETTER_WIDTH = 0.49
_TOKEN_ROW = 38
_CAPITAL_WIDTH = 0.72
_LEGEND_LETTERS = 22
_LEGEND_ROW = 46
# What a line of the legend takes besides its words: its token, and the gap before the next column.
_LEGEND_SIGN = 96
# A pin's letter is not that of a leading article, which half a club's names would share.
_ARTICLES = {"the", "le", "la", "les", "il", "lo", "gli"}
_MOST_FINE_AREA = 2_500_000

_texture = lru_cache(maxsize=512)(texture)


@dataclass(frozen=True)
class Token:
    """A small sign under a region's name. `kind` is `pin`, `points`, `fort`, `battle` or `star`.

    A `ghost` is a faded pin, for what was last seen there. `fog` is for a legend.
    """

    kind: str
    text: str = ""
    # For a pin: a key of `LIVERIES`.
    colour: str | None = None
    # For a ghost: when it was seen.
    badge: str = ""

    @property
    def width(self) -> float:
        fixed = {"pin": 34, "ghost": 42 + 10 * len(self.badge), "fog": 34, "battle": 28, "star": 22}
        return fixed.get(self.kind) or max(30, 12 + 10 * len(self.text))


def pins(colours: Mapping[str, str]) -> dict[str, Token]:
    """A pin for each of these names, in its colour, with a letter or two that no other has."""
    made: dict[str, Token] = {}
    for number, (name, colour) in enumerate(colours.items(), 1):
        words = [letters for word in name.split() if (letters := "".join(filter(str.isalnum, word)))] or ["?"]
        words = words[1:] if words[1:] and words[0].casefold() in _ARTICLES else words
        first = words[0][0].upper()[0]
        choices = [
            first,
            *(first + word[0].upper()[0] for word in words[:0:-1]),
            *(first + each for each in words[0][1:]),
        ]
        taken = {pin.text for pin in made.values()}
        made[name] = Token("pin", next((each for each in choices if each not in taken), str(number)), colour)
    return made


@dataclass(frozen=True)
class Marks:
    """What the game puts on a region."""

    # Its owner's: a key of `LIVERIES`.
    colour: str | None = None
    tokens: Sequence[Token] = ()
    contested: bool = False
    # The reader may act here now: `go` for entering it, `own` for building on it.
    lit: str | None = None
    # All of the above in words, for a tooltip and a screen reader.
    summary: Wording | None = None
    # Where a tap leads. With "#id", the script shows the element of that id, and hides its siblings.
    link: str | None = None
    # The reader stands here, so a phone starts on it while nothing is lit.
    home: bool = False
    # The reader does not see what stands here.
    fogged: bool = False


@dataclass(frozen=True)
class Patch:
    """A region, ready to draw."""

    region: Region
    marks: Marks
    outline: str
    texture: Texture = field(repr=False)
    letters: int
    # Each with the middle of its baseline, and each token with its centre.
    lines: list[tuple[str, int, int]]
    tokens: list[tuple[Token, int, int]]


@dataclass(frozen=True)
class Prop:
    """A feature of the scenery, ready to draw."""

    kind: str
    path: str
    x: int
    y: int
    size: float
    text: str | None


@dataclass(frozen=True)
class Legend:
    """A legend, laid out for its words in one language."""

    # The centre of each line's token, from the map's lower left corner.
    spots: list[tuple[int, int]]
    letters: float
    height: int


@dataclass(frozen=True)
class Drawing:
    title: Wording
    # Left, top, width and height.
    box: tuple[int, int, int, int]
    patches: list[Patch]
    props: list[Prop]
    # The fields around a map that has scenery.
    countryside: Texture | None = field(repr=False)
    # An SVG path: the borders between regions whose shapes do not meet.
    routes: str
    liveries: dict[str, Livery]
    # Drawn under the map in a picture.
    legend: Sequence[tuple[Token, Wording]]
    # The photo that stands for the ground and the scenery, with its left, top, width and height.
    picture: tuple[str, int, int, int, int] | None = None
    # Only a map of space has these: what lies in its regions, each with its centre.
    bodies: Sequence[tuple[Body, int, int]] = ()

    @property
    def stars(self) -> tuple[str, str]:
        return stars(self.box)

    def lay_legend(self, lines: Sequence[str]) -> Legend:
        """Lays the legend out in as many columns as its longest line allows.

        The letters shrink only if one column is too narrow.
        """
        room = self.box[2] - 26
        longest = max(
            (sum(_CAPITAL_WIDTH if each.isupper() else _LETTER_WIDTH for each in line) for line in lines),
            default=1,
        )
        columns = max(int(room / (longest * _LEGEND_LETTERS + _LEGEND_SIGN)), 1)
        rows = ceil(len(lines) / columns)
        return Legend(
            [(56 + n // rows * room // columns, 96 + n % rows * _LEGEND_ROW) for n in range(len(lines))],
            round(min(_LEGEND_LETTERS, max(room - _LEGEND_SIGN, 1) / longest), 1),
            84 + rows * _LEGEND_ROW,
        )


def draw(
    title: Wording,
    regions: Sequence[Region],
    marks: Mapping[str, Marks],
    scenery: Sequence[Feature] = (),
    legend: Sequence[tuple[Token, Wording]] = (),
    routes: Sequence[tuple[str, str]] = (),
    picture: Backdrop | None = None,
    bodies: Mapping[str, Body] | None = None,
) -> Drawing:
    """Lays a map out for its template.

    `marks` is by region id, and may leave regions out. `routes` are as `layout.crossings` gives them. With
    `bodies`, by region id too, it is a map of space.
    """
    areas = sorted(area(region.shape or ()) for region in regions)
    scale = _SIDE / sqrt(areas[len(areas) // 2] or 1)
    coarseness = max(sum(areas) * scale**2 / _MOST_FINE_AREA, 1)
    patches = [_patch(region, marks.get(region.id, Marks()), scale, coarseness) for region in regions]
    box, laid = _box(regions, scenery, scale), None
    if picture and picture.id:
        spots = [*picture.corners, *(spot for region in regions for spot in region.shape or ())]
        box, laid = _bounds(_scaled(spots, scale)), (picture.id, *_bounds(_scaled(picture.corners, scale)))
        scenery, bodies = (), None
    tokens = [
        *(token for token, _words in legend),
        *(token for each in marks.values() for token in each.tokens),
    ]
    colours = {token.colour for token in tokens} | {each.colour for each in marks.values()}
    labels = {region.id: _scaled([region.label], scale)[0] for region in regions if region.label}
    return Drawing(
        title,
        box,
        patches,
        [_prop(feature, scale) for feature in scenery],
        _countryside(box) if scenery else None,
        "".join(_route(labels[one], labels[other]) for one, other in routes),
        {colour: livery for colour, livery in LIVERIES.items() if colour in colours},
        legend,
        laid,
        [(body, round(labels[id][0]), round(labels[id][1])) for id, body in (bodies or {}).items()],
    )


def _bounds(spots: Sequence[Spot]) -> tuple[int, int, int, int]:
    xs, ys = ([round(spot[axis]) for spot in spots] for axis in (0, 1))
    return min(xs), min(ys), max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)


def _scaled(points: Sequence[Spot], scale: float) -> tuple[Spot, ...]:
    return tuple((x * scale, y * scale) for x, y in points)


def _box(regions: Sequence[Region], scenery: Sequence[Feature], scale: float) -> tuple[int, int, int, int]:
    """The drawing's bounds, with a margin round regions, captions and the compass.

    Other scenery may run off the edge.
    """
    reaches = [(spot, float(_MARGIN)) for region in regions for spot in region.shape or ()]
    for feature in scenery:
        if feature.kind in ("caption", "compass"):
            reaches.append((feature.points[0], feature.size * scale * 1.4))
    left, top = (round(min(spot[axis] * scale - room for spot, room in reaches)) for axis in (0, 1))
    right, bottom = (round(max(spot[axis] * scale + room for spot, room in reaches)) for axis in (0, 1))
    return left, top, right - left, bottom - top


def _countryside(box: tuple[int, int, int, int]) -> Texture:
    left, top, width, height = box
    corners = (left, top), (left + width, top), (left + width, top + height), (left, top + height)
    return _texture("", corners, "lanes", corners[0], max(width * height / 250_000, 6))


def _route(start: Spot, end: Spot) -> str:
    """An SVG curve between two regions. It bows, so as not to run through the names of those in between."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return f"{path([start])}q{dx / 2 - dy / 4:.0f} {dy / 2 + dx / 4:.0f} {dx:.0f} {dy:.0f}"


def _prop(feature: Feature, scale: float) -> Prop:
    points = _scaled(feature.points, scale)
    outline = path(points, closed=feature.kind in ("water", "building"))
    x, y = points[0]
    return Prop(feature.kind, outline, round(x), round(y), round(feature.size * scale, 1), feature.text)


def _patch(region: Region, marks: Marks, scale: float, coarseness: float) -> Patch:
    assert region.shape and region.label, "lay the map out first"
    outline, (x, y) = _scaled(region.shape, scale), _scaled([region.label], scale)[0]
    left, right = chord(outline, (x, y)) or (x - _SIDE / 2, x + _SIDE / 2)
    room = max(min(2 * min(x - left, right - x) - 12, 0.9 * _SIDE), 60)
    letters, lines = _lettering(region.title, room)
    rows = _rows(marks.tokens, max(room, 0.7 * _SIDE))
    top = y - (len(lines) * letters + len(rows) * _TOKEN_ROW) / 2
    tokens = []
    for n, row in enumerate(rows):
        ends = list(accumulate(token.width + 3 for token in row))
        height = round(top + len(lines) * letters + (n + 0.6) * _TOKEN_ROW)
        tokens += [
            (token, round(x - ends[-1] / 2 + end - (token.width + 3) / 2), height)
            for token, end in zip(row, ends, strict=True)
        ]
    return Patch(
        region,
        marks,
        path(outline, closed=True),
        _texture(region.id, outline, region.terrain, (x, y), coarseness),
        letters,
        [(line, round(x), round(top + (n + 0.8) * letters)) for n, line in enumerate(lines)],
        tokens,
    )


def _lettering(name: str, room: float) -> tuple[int, list[str]]:
    """The largest letters at which the name fits in three lines, without breaking a word if it can."""
    for letters in _FONT_SIZES:
        width = int(room / (letters * _LETTER_WIDTH))
        lines = wrap(name, width, break_long_words=False, break_on_hyphens=False)
        if len(lines) <= 3 and max(map(len, lines), default=0) <= width:
            return letters, lines
    return letters, wrap(name, width, max_lines=4, placeholder="…")


def _rows(tokens: Sequence[Token], room: float) -> list[list[Token]]:
    """The tokens in as few rows as fit, of about the same length."""
    count = ceil(sum(token.width + 3 for token in tokens) / room)
    each = ceil(len(tokens) / count) if count else 1
    return [list(tokens[first : first + each]) for first in range(0, len(tokens), each)]
