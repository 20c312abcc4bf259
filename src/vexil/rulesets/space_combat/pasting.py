"""S3: ship profiles as forum players type them: `Nom : Lance`, `BCL : 4`, `PDS 20`, `3 ALe F2`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from vexil.kernel import Invalid, Loaded, Refusal, _, parse

from .armament import ARMS_HEADING, LONGEST_LINE, folded, is_noise, weapon_at
from .setup import Profile, WeaponLine

MOST_CHARACTERS = 100_000
_LONGEST_TITLE = 60

_TAGS = "[bius]|strike|color|size|font|center|left|right|justify|url|list|table|t[dh]|code|su[bp]|h[1-6]"
_STYLE = re.compile(rf"\[/?(?:{_TAGS})(?:[= ][^\]\n]{{0,200}})?\]|\*\*|__|`", re.IGNORECASE)
_NEW_LINE = re.compile(r"\[/?\*\]|\[/?tr\]\s?|\[br\]|<br ?/?>", re.IGNORECASE)
_NEW_BLOCK = re.compile(r"\[/?(?:quote|spoiler|hide|hr)(?:=[^\]\n]{0,200})?\]|^ ?[-_=*~]{3,} ?$", re.I | re.M)

_TEXTS = {
    "name": r"nom du vaisseau|nome della nave|ship name|nom|nome|name|vaisseau|nave|ship",
    "type": r"type|tipo",
    "class": r"classe|class",
}
_NUMBERS = {
    "shield": r"bcl|boucliers?|shields?|scud[oi]",
    "hull": r"pds|points? de structure|punti (?:di )?struttura|structure|struttura|coque|hull|scafo",
    "agility": r"agi|agilite|agilita|agility",
    "cost": r"cout|prix|cost|costo|price|prezzo|valeur",
}
_ARTICLE = r"(?:l[ea]s? |l['’])?"
_NUMBER = r"(-?\d{1,3}(?:[ .,]\d{3})+(?!\d| ?(?:bcl|pds|agi))|-?\d{1,12})(?![.,]?\d)"
_MONEY = r"credit[si]?|cr"
_ANY_KEY = "|".join([*_TEXTS.values(), *_NUMBERS.values()])
# A dash that touches its number is a minus sign.
_IS = r"[:=]|-?>|→|[-–—] |\.{2,}"
_TEXT_KEYS = {
    key: re.compile(rf"{_ARTICLE}(?:{words})\b(?:( ?[:=])| (?:[-–—→]|->) )? ?")
    for key, words in _TEXTS.items()
}
# "BCL : 4", "Bouclier (BCL) 4/4", and then "4 BCL".
_NUMBER_KEYS = [
    *(
        (
            key,
            re.compile(
                rf"{_ARTICLE}(?:{words})(?: ?\((?:{words})\))? ?(?:{_IS})? ?"
                rf"{_NUMBER}(?: ?/ ?\1\b)?(?: ?(?:{_MONEY})\b)?"
            ),
        )
        for key, words in _NUMBERS.items()
    ),
    *((key, re.compile(rf"{_NUMBER} ?(?:{words})\b(?! ?[:=])")) for key, words in _NUMBERS.items()),
    ("cost", re.compile(rf"{_NUMBER} ?(?:{_MONEY})\b")),
]
# A name may hold a comma, or a word such as "Coque": it runs on until another field surely starts.
_END_OF_TEXT = re.compile(
    rf"(?<!\w){_ARTICLE}(?:{_ANY_KEY}|armes?|armement|weapons?|armi)(?: ?\(\w+\))? ?[:=]"
    rf"|(?<!\w)(?:bcl|pds|agi) ?\d"
    rf"|(?<!\w)\d+ ?(?:(?:bcl|pds|agi)\b(?! ?[:=]? ?\d+ ?(?:$|\D))|[x×]? ?(?:ale|alo|pa)\b)"
    rf"|[,;/] ?\d+ ?(?:bcl|pds|agi)\b|(?:[,;/]| -) ?(?:{_ANY_KEY}) |\|"
)
# With no colon, "Le type à la barre hurle." is a story, not a ship's type.
_BARE_KEY = re.compile(r"(?:nome?|name|type|tipo|classe?) ")
_SENTENCE = re.compile(r"[.!?…]$|(?: \S+){6}")
# A copied table has each value on the line below its name.
_HANGING_KEY = re.compile(rf"{_ARTICLE}(?:{_ANY_KEY})(?: ?\(\w+\))?(?: ?:)+")
_EDGES = " ,;:/|-–—•·*>"


@dataclass(frozen=True)
class _Piece:
    # A field, `weapons`, or None for what was not understood.
    key: str | None
    value: Any
    text: str
    line: int
    # It follows an empty line, a rule or a quote's edge.
    opens_block: bool


def read_post(post: str) -> Loaded:
    if len(post) > MOST_CHARACTERS:
        raise Invalid(_("A pasted post may hold at most {most} characters.", most=MOST_CHARACTERS))
    pieces = list(_pieces(unicodedata.normalize("NFC", post)))
    if not any(piece.key for piece in pieces):
        raise Invalid(
            _("No ship was found. Paste a table with headings, or lines such as “Nom : Lance” and “BCL 4”.")
        )
    loaded = Loaded()
    for ship in _ships(pieces):
        loaded.rows.append(_profile(ship, loaded))
    return loaded


def _pieces(post: str) -> Iterator[_Piece]:
    fresh, hanging, hanging_line = True, "", 0
    for number, typed in enumerate(post.split("\n"), 1):
        marked = _NEW_BLOCK.sub("\n\0\n", _NEW_LINE.sub("\n", typed)) if typed.strip() else "\0"
        for line in marked.split("\n"):
            fresh = fresh or line == "\0"
            bare = _STYLE.sub(
                "", re.sub(r"\[/td\]|\t", " : ", line, count=1, flags=re.I).replace("[/td]", " ")
            )
            words = " ".join(bare.replace("\0", "").split())
            if hanging and words:
                if any(key for key, _value, _text in _scan(words)) or words.endswith(":"):
                    yield _Piece(None, None, hanging.strip(_EDGES), hanging_line, fresh)
                else:
                    words = f"{hanging} {words}"
                hanging = ""
            if _HANGING_KEY.fullmatch(folded(words)):
                hanging, hanging_line = words, number
                continue
            for key, value, text in _scan(words):
                yield _Piece(key, value, text, number, fresh)
                fresh = False
    if hanging:
        yield _Piece(None, None, hanging.strip(_EDGES), hanging_line, fresh)


def _scan(line: str) -> Iterator[tuple[str | None, Any, str]]:
    plain, at, unread, category = folded(line), 0, 0, ""
    while at < len(line) <= LONGEST_LINE:
        starts_word = line[at].isalnum() and (at == 0 or not line[at - 1].isalnum())
        if not starts_word or not (found := _field_at(line, plain, at, is_noise(plain[unread:at]), category)):
            at += 1
            continue
        key, value, end = found
        if not is_noise(plain[unread:at]):
            yield None, None, line[unread:at].strip(_EDGES)
        if key:
            yield key, value, line[at:end]
        at = unread = end
        category = value["category"] if key == "weapons" else ""
    if not is_noise(plain[unread:]):
        yield None, None, line[unread:].strip(_EDGES)


def _field_at(
    line: str, plain: str, at: int, first: bool, category: str
) -> tuple[str | None, Any, int] | None:
    """`first` says that nothing unread comes before it on its line, as a sentence's words would."""
    if weapon := weapon_at(line, plain, at, category if first else ""):
        return "weapons", *weapon
    if heading := ARMS_HEADING.match(plain, at):
        return None, None, heading.end()
    for key, pattern in _NUMBER_KEYS:
        if found := pattern.match(plain, at):
            return key, int(re.sub(r"[ .,]", "", found[1])), found.end()
    for key, pattern in _TEXT_KEYS.items():
        if (found := pattern.match(plain, at)) and (found[1] or (first and _BARE_KEY.match(plain, at))):
            stop = _END_OF_TEXT.search(plain, found.end())
            end = stop.start() if stop else len(line)
            value = line[found.end() : end].rstrip(_EDGES.replace(">", "")).lstrip(" :")
            if value and (found[1] or not _SENTENCE.search(value)):
                return key, value, end
    return None


def _ships(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    """Fields come in any order, so the next ship shows itself only by giving one again."""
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


def _profile(pieces: list[_Piece], loaded: Loaded) -> dict[str, Any]:
    ship: dict[str, Any] = {}
    first = next(n for n, piece in enumerate(pieces) if piece.key)
    nameless = all(piece.key != "name" for piece in pieces)
    for n, piece in enumerate(pieces):
        slots = {"line": str(piece.line), "text": piece.text}
        try:
            if nameless and n == first - 1 and len(piece.text) <= _LONGEST_TITLE:
                _check("name", piece.text)
                ship["name"] = piece.text
                loaded.notes.append(_("Line {line}: “{text}” is taken as a ship's name.", **slots))
            elif piece.key is None:
                loaded.notes.append(_("Line {line} was not understood: “{text}”", **slots))
            elif piece.key == "weapons":
                parse(WeaponLine, piece.value, "S3")
                ship.setdefault("weapons", []).append(piece.value)
            else:
                _check(piece.key, piece.value)
                ship[piece.key] = piece.value
        except Refusal as refusal:
            loaded.notes.append(
                _("Line {line}, “{text}”, is left out. {cause}", cause=refusal.message, **slots)
            )
    return ship


def _check(key: str, value: object) -> None:
    parse(Profile, dict.fromkeys([*_TEXTS, *_NUMBERS], 1) | {key: value}, "S3")
