"""S3: one line of a forum post, which is read whole as part of a ship's profile, or not at all."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from vexil.kernel import plain_letters

from .armament import (
    LONGEST_LINE,
    Heading,
    add_traits,
    after_noise,
    heading_at,
    letter_for_letter,
    says_ion,
    weapon_at,
)

_OF_SHIP = r"(?: (?:d[eu] vaisseau|d(?:i|ella) nave))?"
TEXTS = {
    "name": rf"(?:ship )?(?:nome?|name){_OF_SHIP}|vaisseau|nave|ship",
    "type": rf"(?:ship )?(?:type|tipo){_OF_SHIP}",
    "class": rf"(?:ship )?classe?{_OF_SHIP}",
}
_POINTS_OF = r"(?:points? de |punti (?:di )?)?"
NUMBERS = {
    "shield": rf"bcl|{_POINTS_OF}(?:boucliers?|scud[oi])|shields?(?: points)?",
    "hull": rf"pds|{_POINTS_OF}(?:structure|struttura|coque|scafo)(?: points)?|hull(?: points)?",
    "agility": r"agi|agilite|agilita|agility",
    "cost": r"(?:cout|prix|cost|costo|price|prezzo|valeur|valore|value)(?: totale?)?",
}
_ARTICLE = r"(?:l[ea]s? |l')?"
_MULTIPLES = {"k": 1000, "mille": 1000, "mila": 1000, "m": 10**6, "million": 10**6, "milioni": 10**6}
# "12k", "1,5 M", and "12k5" for 12,500; then "1 200" and "1.200"; then plain digits.
_NUMBER = (
    rf"(?P<number>(?P<short>\d{{1,6}}(?:[.,]\d\d?)?) ?(?P<multiple>{'|'.join(_MULTIPLES)})s?"
    r"(?P<decimals>(?<=\dk)\d{1,3})?(?:\b|(?=cr\b))"
    r"|-?\d{1,3}(?:[ .,']\d{3})+(?!\d| ?(?:bcl|pds|agi))|-?\d{1,12})(?![.,]?\d)"
)
_MONEY = r"(?:de |di )?(?:credit[si]?|creds?|cr)"
_ANY_KEY = "|".join([*TEXTS.values(), *NUMBERS.values()])
# A dash that touches its number is a minus sign.
_IS = r"[:=]|-?>|=>|→|- |\.{2,}"
_TEXT_KEYS = {
    key: re.compile(rf"{_ARTICLE}(?:{words})\b(?:( ?[:=])| (?:[-→]|->) )? ?") for key, words in TEXTS.items()
}
# "BCL : 4", "Bouclier (BCL) 4/4", and then "4 BCL".
_NUMBER_KEYS = [
    *(
        (
            key,
            re.compile(
                rf"{_ARTICLE}(?:{words})(?: ?\((?:{words})\))? ?(?:{_IS})? ?[$€£]?"
                rf"{_NUMBER}(?: ?/ ?(?P=number)\b)?"
                rf"(?: ?(?:{_MONEY}|pts?|points?|punti|{words})\b(?! ?[:=]| de | struttura| scudo))?"
            ),
        )
        for key, words in NUMBERS.items()
    ),
    *(
        (key, re.compile(rf"{_NUMBER} ?(?:de |di )?(?:{words})\b(?! ?[:=])"))
        for key, words in NUMBERS.items()
    ),
    ("cost", re.compile(rf"{_NUMBER} ?{_MONEY}\b")),
    ("cost", re.compile(rf"{_NUMBER}(?<=k)")),
]
_STOPS_MISSILES = re.compile(
    r"(?:boucliers? anti-? ?missiles?|scud[oi] anti-? ?missil[ei]|(?:its )?shields? stops? missiles)"
    r"(?: ?: ?(?:oui|yes|si|(?P<no>non?)))?\b"
)
# A name may hold a comma, or a word such as "Coque": it runs on until another field surely starts.
_END_OF_TEXT = re.compile(
    rf"(?<!\w){_ARTICLE}(?:{_ANY_KEY}|(?:armes?|armement|weapons?|armi)(?: \w+)?)(?: ?\(\w+\))? ?[:=]"
    rf"|(?<!\w)(?:bcl|pds|agi) ?\d"
    rf"|(?<!\w)\d+ ?(?:(?:bcl|pds|agi)\b(?! ?[:=]? ?\d+ ?(?:$|\D))|[x×]? ?(?:ale|alo|pa)\b)"
    rf"|[,;/] ?\d+ ?(?:bcl|pds|agi)\b|(?:[,;/]| -) ?(?:(?:{_ANY_KEY}) |[\w' ]{{1,30}}:)|\|"
)
# With no colon, "Le type à la barre hurle." is a story, not a ship's type.
_BARE_KEY = re.compile(r"(?:nome?|name|type|tipo|classe?) ")
_SENTENCE_END, _MANY_WORDS = re.compile(r"[.!?…]$"), re.compile(r"(?: \S+){6}")
# A copied table has each value on the line below its name.
HANGING_KEY = re.compile(rf"{_ARTICLE}(?:{_ANY_KEY})(?: ?\(\w+\))?(?: ?:)+")
EDGES = " ,;:/|-–—•·*>"
_ITEM_NUMBER = re.compile(r"\d\d?[.)] ")

# "Canons laser : 3 ALe F2" and "3 ALe F2 (canons laser)" name a weapon; "Vigie : 3 PA F6" does not.
_GUN = re.compile(
    r"canon|cannon|laser|batter|tourelle|torrett|turret|blaster|plasma|\b(?:lanc|gun|tub[eio]|ray|ragg|beam)"
    r"|railgun|mitra|missil|torp|silur|roquette|rocket|razz"
)
_CODE = re.compile(r"\b(?:ale|alo|pa)\b")
_WORDS = r"[^\W\d_][\w'-]{0,30}(?: [^\W\d_][\w'-]{0,30}){0,4}"
_NAME_BEFORE = re.compile(rf"({_WORDS}) ?(?::|\(|- ) ?")
_NAME_AFTER = re.compile(rf" ?(?:[(\"«“]|- )? ?({_WORDS}) ?(?:[)\"»”]|(?=$|[,;.]))")
# Words that tell what somebody does, and are in no weapon's name.
_STORY_WORDS = re.compile(
    r"\b(?:je|j|nous|vous|on|ils?|elles?|[mts]es|[ms]on|nos|vos|leurs?|qui|sur|vers|avec|dans|sont|ont|des"
    r"|i|we|you|they|my|our|your|his|her|its|their|at|with|from|are|have"
    r"|io|noi|mi[aeo]|miei|su[aeo]?|suoi|loro|nostr\w|sul\w*|verso|contro|con|che|sono|hanno"
    r"|(?<!\ba )(?:tir[seoi]?|feu|fuoco)|attaques?|riposte|cibles?|spar[oa]|attacco|bersaglio"
    r"|(?<!rapid.)fires?|firing|launch|attacks?|targets?|incoming"
    # A French or Italian verb after its subject: "2 navires larguent", "2 navi lanciano".
    r"|(?<= )\w{3,}(?:(?<!m)ent|ano))\b"
)
_SPEECH = re.compile(r"[!?…]|\.\.\.$|^\W{0,3}[«“\"]")


@dataclass
class Reading:
    """A line's fields, each with its key in a profile, and the heading that its last weapon is under."""

    fields: list[tuple[str, Any]] = field(default_factory=list)
    heading: Heading | None = None
    has_heading: bool = False

    @property
    def weapons(self) -> list[dict[str, Any]]:
        return [value for key, value in self.fields if key == "weapons"]

    @property
    def only_weapons(self) -> bool:
        """Whether the line has weapons, and no heading or other field to show that it is a profile."""
        return not self.has_heading and 0 < len(self.weapons) == len(self.fields)


def read_line(line: str, above: Heading | None) -> Reading | None:
    """Reads a line of a profile, or gives None unless every word is understood.

    `above` is the heading that an earlier line opened.
    """
    if len(line) > LONGEST_LINE:
        return None
    plain = letter_for_letter(line)
    reading, category = Reading(heading=above), above.category if above else ""
    at = item.end() if (item := _ITEM_NUMBER.match(plain)) else 0
    while (at := after_noise(plain, at)) < len(line):
        heading = heading_at(plain, at, colon=True)
        if not heading and (
            weapon := _named_weapon_at(line, plain, at, category, listed=bool(reading.heading))
        ):
            value, at = weapon
            reading.fields.append(
                ("weapons", value | {"ion": True} if reading.heading and reading.heading.ion else value)
            )
            category = value["category"]
        elif not heading and (found := _field_at(line, plain, at)):
            key, value, at = found
            if reading.fields and reading.fields[-1][0] == key:
                # "Coût : 12-15k"
                return None
            reading.fields.append((key, value))
            reading.heading, category = None, ""
        elif heading := heading or heading_at(plain, at, colon=False):
            opened, at = heading
            if opened and opened != Heading() and reading.weapons and after_noise(plain, at) == len(line):
                # In "2 ALe F2, lourdes" the last word heads nothing.
                return None
            if (
                opened
                and reading.has_heading
                and not reading.fields
                and reading.heading
                and reading.heading.ion
            ):
                # "Armes ioniques : ALo : 1 F4"
                opened = replace(opened, ion=True)
            reading.heading, reading.has_heading, category = opened, True, opened.category if opened else ""
        else:
            return None
    return None if _is_story(plain, reading) else reading


def with_traits(weapon: dict[str, Any], line: str) -> dict[str, Any] | None:
    """The weapon with what a line such as "- ionique" adds to it, if the line says nothing else."""
    plain, amended = letter_for_letter(line[:LONGEST_LINE]), dict(weapon)
    start = after_noise(plain, 0)
    end = add_traits(amended, line, plain, start)
    return amended if end > start and after_noise(plain, end) == len(line) else None


def _is_story(plain: str, reading: Reading) -> bool:
    """Whether the line is story: a shout, or a sentence whose words would pass for a weapon's name."""
    if all(key not in TEXTS for key, _value in reading.fields) and _SPEECH.search(plain):
        return True
    names = [plain_letters(weapon["name"]) for weapon in reading.weapons if "name" in weapon]
    sentence = plain.endswith(".") and not reading.has_heading
    return any(_STORY_WORDS.search(name) or (sentence and not _GUN.search(name)) for name in names)


def _named_weapon_at(
    line: str, plain: str, at: int, category: str, *, listed: bool
) -> tuple[dict[str, Any], int] | None:
    """The weapon that starts here, with any name before or after it, and where it ends.

    Under a heading a weapon is `listed`, and any few words before "3 ALe F2" are its name.
    """
    if found := weapon_at(line, plain, at, category):
        weapon, end = found
        name = None if "name" in weapon else _NAME_AFTER.match(plain, end)
        if not name or not _GUN.search(name[1]) or heading_at(plain, name.start(1), colon=False):
            return found
        end = add_traits(weapon, line, plain, name.end())
    else:
        name = _NAME_BEFORE.match(plain, at)
        listed = listed and bool(_CODE.search(plain, at))
        if not name or not (_GUN.search(name[1]) or (listed and not re.fullmatch(_ANY_KEY, name[1]))):
            return None
        if not (found := weapon_at(line, plain, name.end(), category)):
            return None
        weapon, end = found
    words = " ".join([line[slice(*name.span(1))], weapon.get("name", "")]).strip()
    return weapon | {"name": words} | ({"ion": True} if says_ion(name[1]) else {}), end


def _field_at(line: str, plain: str, at: int) -> tuple[str, Any, int] | None:
    if found := _STOPS_MISSILES.match(plain, at):
        return "shield_stops_missiles", not found["no"], found.end()
    for key, pattern in _NUMBER_KEYS:
        if (found := pattern.match(plain, at)) and (number := _whole(found)) is not None:
            return key, number, found.end()
    for key, pattern in _TEXT_KEYS.items():
        if (found := pattern.match(plain, at)) and (found[1] or _BARE_KEY.match(plain, at)):
            stop = _END_OF_TEXT.search(plain, found.end())
            end = stop.start() if stop else len(line)
            value = line[found.end() : end].rstrip(EDGES.replace(">", "")).lstrip(" :")
            signs = [_SENTENCE_END.search(value), _MANY_WORDS.search(value)]
            if value and not (all(signs) if found[1] else any(signs)):
                return key, value if key == "name" else value.removesuffix("."), end
    return None


def _whole(found: re.Match[str]) -> int | None:
    if not found["multiple"]:
        return int(re.sub(r"[ .,']", "", found["number"]))
    if found["decimals"] and not found["short"].isdigit():
        return None
    short = f"{found['short']}.{found['decimals']}" if found["decimals"] else found["short"].replace(",", ".")
    return int(Decimal(short) * _MULTIPLES[found["multiple"]])
