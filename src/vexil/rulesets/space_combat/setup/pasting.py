"""S3: ship profiles as forum players type them: `Nom : Lance`, `BCL : 4`, `PDS 20`, `3 ALe F2`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from vexil.kernel import Invalid, Loaded, Phrase, Refusal, _, parse, plain_letters

from .armament import Heading, is_noise
from .models import Profile, WeaponLine
from .profile_line import EDGES, HANGING_KEY, NUMBERS, TEXTS, Reading, read_line, with_traits

MOST_CHARACTERS = 100_000
_LONGEST_TITLE = 60

_TAGS = "[bius]|strike|color|size|font|center|left|right|justify|url|list|table|t[dh]|code|su[bp]|h[1-6]"
_STYLE = re.compile(
    rf"\[/?(?:{_TAGS})(?:[= ][^\]\n]{{0,200}})?\]|\[img\][^\[]*\[/img\]|\*\*|__|`", re.IGNORECASE
)
_NEW_LINE = re.compile(r"\[/?\*\]|\[/?tr\]\s?|\[br\]|<br ?/?>", re.IGNORECASE)
_NEW_BLOCK = re.compile(r"\[/?(?:quote|spoiler|hide|hr)(?:=[^\]\n]{0,200})?\]|^ ?[-_=*~]{3,} ?$", re.I | re.M)
_QUOTE_EDGE = re.compile(r"\[(/?)quote", re.IGNORECASE)
# Under these, "2 ALe F2" is what the ship fires this round, and not what it carries.
_ORDERS_HEADING = re.compile(
    r"\W*(?:mes |my )?(?:tirs?|attaques?|actions?|ordres?|riposte|fire|shots|attacks?|orders?"
    r"|tiri|fuoco|attacc(?:o|hi)|azion[ei]|ordini)\b.{0,40}:"
)
_BULLET = re.compile(r"[-–—•·*>+(]")
_NO_TITLE = re.compile(r"[:!?…]|\w{4}\.$|\b(?:bcl|pds|agi|ale|alo|pa|f\d+)\b")
_SHORTHAND = re.compile(r"(?<![a-z])(?:ale|alo|pa|f ?\d+)\b|\d ?[x×]")
_SENTENCE = re.compile(r"[.!?…»”]$|(?: \w\S*){3}")


@dataclass(frozen=True)
class _Line:
    """A line without its markup."""

    text: str
    number: int
    # It follows an empty line, a rule or a quote's edge.
    opens_block: bool
    # Which of the post's quotes holds it, from 1.
    quote: int | None


@dataclass(frozen=True)
class _Piece:
    line: _Line
    # A field, `weapons`, or None for a line that is left out.
    key: str | None = None
    value: Any = None
    opens_block: bool = False
    # Why a line that was understood is left out.
    cause: Phrase | None = None
    # A weapon with no heading, bullet or shorthand, as a story too may name one: "3 missiles de force 6".
    in_words: bool = False


def read_post(post: str) -> Loaded:
    if len(post) > MOST_CHARACTERS:
        raise Invalid(_("A pasted post may hold at most {most} characters.", most=MOST_CHARACTERS))
    lines = _with_values_joined_to_keys(_lines(unicodedata.normalize("NFC", post)))
    pieces = _Reader(lines).pieces()
    if not any(piece.key for piece in pieces):
        raise Invalid(
            _("No ship was found. Paste a table with headings, or lines such as “Nom : Lance” and “BCL 4”.")
        )
    loaded = Loaded()
    for ship in _ships(pieces):
        if profile := _profile(list(_without_story_weapons(ship)), loaded):
            loaded.rows.append(profile)
    return loaded


def _lines(post: str) -> Iterator[_Line]:
    fresh, quotes, depth = True, 0, 0
    for number, typed in enumerate(post.split("\n"), 1):
        fresh = fresh or not typed.strip()
        for part in _NEW_BLOCK.sub("\n\\g<0>\n", _NEW_LINE.sub("\n", typed)).split("\n"):
            if _NEW_BLOCK.fullmatch(part):
                fresh = True
                if edge := _QUOTE_EDGE.match(part):
                    quotes += not depth and not edge[1]
                    depth = max(depth - 1, 0) if edge[1] else depth + 1
                continue
            bare = _STYLE.sub(
                "", re.sub(r"\[/td\]|\t", " : ", part, count=1, flags=re.I).replace("[/td]", " ")
            )
            if not is_noise(text := " ".join(bare.split())):
                yield _Line(text, number, fresh, quotes if depth else None)
                fresh = False


def _with_values_joined_to_keys(lines: Iterator[_Line]) -> list[_Line]:
    """Joins "BCL :" to the "4" below it."""
    joined: list[_Line] = []
    for line in lines:
        hangs = joined and HANGING_KEY.fullmatch(plain_letters(joined[-1].text))
        if hangs and not line.text.endswith(":") and not read_line(line.text, None):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined


class _Reader:
    """Reads the lines in turn, since a heading or a weapon bears on those below it."""

    def __init__(self, lines: list[_Line]) -> None:
        self._lines = lines
        self._pieces: list[_Piece] = []
        self._heading: Heading | None = None
        # The heading's own line, until a weapon comes under it.
        self._unused_heading: _Line | None = None
        # Whether the last line under the heading had one of its own, as "ALe : 2 F2" has.
        self._subheaded = False
        self._in_orders = False
        quoted = [(line.quote, read_line(line.text, None)) for line in lines if line.quote]
        self._quoted_profiles = {quote for quote, reading in quoted if reading and not reading.only_weapons}

    def pieces(self) -> list[_Piece]:
        for line in self._lines:
            if line.opens_block and not self._unused_heading:
                self._heading, self._in_orders = None, False
            if not self._amends_weapon(line):
                self._read(line)
        self._end_heading()
        return self._pieces

    def _amends_weapon(self, line: _Line) -> bool:
        """Adds a line such as "- ioniques" to the weapon above it. Returns whether it did.

        A bare "Ioniques" is instead a heading for the weapons below.
        """
        last = self._pieces[-1] if self._pieces else None
        if last is None or last.key != "weapons" or line.opens_block or self._unused_heading:
            return False
        heads = re.fullmatch(r"ion(?:s|iques|i|iche)?", plain_letters(line.text))
        if heads or not (weapon := with_traits(last.value, line.text)) or _fault([("weapons", weapon)]):
            return False
        self._pieces[-1] = replace(last, value=weapon)
        return True

    def _read(self, line: _Line) -> None:
        reading = read_line(line.text, self._heading)
        if reading is None or (reading.weapons and self._is_fired(line, reading)):
            if _ORDERS_HEADING.fullmatch(plain_letters(line.text)):
                self._end_heading()
                self._in_orders = True
            elif line.text.endswith(":"):
                self._end_heading()
            self._pieces.append(_Piece(line, opens_block=line.opens_block))
            return
        self._in_orders = False
        is_listed = self._unused_heading or _BULLET.match(line.text)
        in_words = reading.only_weapons and not is_listed and not _SHORTHAND.search(plain_letters(line.text))
        fields = self._under_heading(line, reading)
        if cause := _fault(fields):
            self._pieces.append(_Piece(line, opens_block=line.opens_block, cause=cause))
        else:
            self._pieces += (
                _Piece(line, *each, line.opens_block and not n, in_words=in_words)
                for n, each in enumerate(fields)
            )

    def _is_fired(self, line: _Line, reading: Reading) -> bool:
        """Whether these weapons belong to the round's orders, or to a quoted story."""
        if self._in_orders:
            return len(reading.weapons) == len(reading.fields) and reading.heading != Heading()
        quoted_story = line.quote is not None and line.quote not in self._quoted_profiles
        return quoted_story and reading.only_weapons and not self._heading

    def _under_heading(self, line: _Line, reading: Reading) -> list[tuple[str, Any]]:
        """The line's fields as the heading above them changes them. Also notes which heading now applies.

        Under "Armes ioniques :", "ALe : 2 F2" is ion if it looks like an item.
        """
        above, own = self._heading, reading.heading if reading.has_heading else None
        in_list = bool(self._unused_heading or self._subheaded or _BULLET.match(line.text))
        subheading = bool(above and not above.category and own and own.category and in_list)
        fields = reading.fields
        if fields and (subheading or reading.only_weapons):
            self._unused_heading, self._subheaded = None, subheading
            if above and above.ion:
                fields = [
                    (key, value | {"ion": True} if key == "weapons" else value) for key, value in fields
                ]
        elif subheading and above and own:
            self._heading, self._unused_heading = replace(own, ion=own.ion or above.ion), line
        elif fields or own:
            self._end_heading()
            if own and (not reading.weapons or line.text.endswith(",")):
                self._heading, self._unused_heading = own, None if reading.weapons else line
        return fields

    def _end_heading(self) -> None:
        """Closes the heading.

        An ion heading with no weapon under it is reported: it may be meant for those above.
        """
        if self._heading and self._heading.ion and self._unused_heading:
            self._pieces.append(_Piece(self._unused_heading))
        self._heading, self._unused_heading, self._subheaded = None, None, False


def _fault(fields: list[tuple[str, Any]]) -> Phrase | None:
    try:
        for key, value in fields:
            if key == "weapons":
                parse(WeaponLine, value, "S3")
            else:
                parse(Profile, dict.fromkeys([*TEXTS, *NUMBERS], 1) | {key: value}, "S3")
    except Refusal as refusal:
        return refusal.message
    return None


def _ships(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    """Groups the pieces by ship.

    Fields come in any order, so a new ship starts only where one is repeated.
    """
    ship: list[_Piece] = []
    given: set[str | None] = set()
    for piece in pieces:
        if piece.key in given - {None, "weapons"}:
            cut = _start_of_next([*ship, piece])
            yield ship[:cut]
            ship = ship[cut:]
            given = {each.key for each in ship}
        ship.append(piece)
        given.add(piece.key)
    yield ship


def _start_of_next(pieces: list[_Piece]) -> int:
    last = len(pieces) - 1
    earlier = next(n for n, piece in enumerate(pieces) if piece.key == pieces[last].key)
    blocks = [n for n in range(earlier + 1, last + 1) if pieces[n].opens_block]
    if blocks and not all(piece.opens_block for piece in pieces[earlier + 1 :]):
        cut = blocks[-1]
    else:
        cut = last
        # A player who starts one ship with its weapons starts the next so too.
        if next(piece.key for piece in pieces if piece.key) == "weapons":
            while cut > earlier + 1 and pieces[cut - 1].key == "weapons":
                cut -= 1
    # A title goes with the ship below it.
    return cut - 1 if pieces[cut - 1].key is None and (pieces[cut - 1].opens_block or not blocks) else cut


def _without_story_weapons(ship: list[_Piece]) -> Iterator[_Piece]:
    """Leaves out the weapons that seem part of the post's story, and not of the profile.

    They are those written in words that stand apart from the ship's others, or only among sentences.
    """
    has_others = any(piece.key == "weapons" and not piece.in_words for piece in ship)
    for paragraph in _paragraphs(ship):
        runs = [list(run) for _in_words, run in groupby(paragraph, lambda piece: piece.in_words)]
        for n, run in enumerate(runs):
            beside = [*(runs[n - 1][-1:] if n else []), *(runs[n + 1][:1] if runs[n + 1 :] else [])]
            keys = [piece.key for piece in beside if piece.key]
            if has_others:
                is_story = "weapons" not in keys and len(keys) < 2
            else:
                is_story = not keys and any(_SENTENCE.search(piece.line.text) for piece in beside)
            if run[0].in_words and is_story:
                cause = _("It reads as part of the story. If it is a weapon, write “Weapons:” before it.")
                yield from (_Piece(line, cause=cause) for line in dict.fromkeys(each.line for each in run))
            else:
                yield from run


def _paragraphs(pieces: list[_Piece]) -> list[list[_Piece]]:
    paragraphs: list[list[_Piece]] = []
    for piece in pieces:
        if piece.opens_block or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(piece)
    return paragraphs


def _profile(pieces: list[_Piece], loaded: Loaded) -> dict[str, Any]:
    ship: dict[str, Any] = {}
    first = next((n for n, piece in enumerate(pieces) if piece.key), 0)
    nameless = all(piece.key != "name" for piece in pieces)
    for n, piece in enumerate(pieces):
        slots = {"line": str(piece.line.number), "text": piece.line.text.strip(EDGES)}
        if piece.key == "weapons":
            ship.setdefault("weapons", []).append(piece.value)
        elif piece.key:
            ship[piece.key] = piece.value
        elif piece.cause:
            loaded.notes.append(_("Line {line}, “{text}”, is left out. {cause}", cause=piece.cause, **slots))
        elif nameless and n == first - 1 and _is_title(slots["text"]):
            ship["name"] = slots["text"]
            loaded.notes.append(_("Line {line}: “{text}” is taken as a ship's name.", **slots))
        else:
            loaded.notes.append(_("Line {line} was not understood: “{text}”", **slots))
    return ship


def _is_title(text: str) -> bool:
    return (
        len(text) <= _LONGEST_TITLE
        and not _NO_TITLE.search(plain_letters(text))
        and not _fault([("name", text)])
    )
