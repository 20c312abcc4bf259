"""S3: weapon lines as players write them: `3 ALe F2`, `ALo : 2 x F5 ioniques`, `2 PA F6 (stock 4)`."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from vexil.kernel import Invalid, _, plain_letters

LONGEST_LINE = 2000

_CATEGORIES = {
    "light": r"ale|(?:arm(?:es?|i|a) )?(?:legere?s?|legger[aeio])|light(?: weapons?)?",
    "heavy": r"alo|(?:arm(?:es?|i|a) )?(?:lourde?s?|pesant[ei])|heavy(?: weapons?)?",
    "missile": r"pa|projectiles? autonomes?|(?:lance[- ]|lancia)?(?:missil(?:es?|i)|torpilles?|silur[oi])"
    r"|torpedo(?:es)?",
}
_ONE = "|".join(_CATEGORIES.values())
_CATEGORY = rf"(?<![a-wyz])\(?(?P<category>{_ONE})(?!(?!f\d)[a-z])\)?(?: ?\((?:ale|alo|pa)\))?"
_IONS = r"(?:a )?ion(?:s|iques?|ic|ic[aoi]|iche|i)?"
_COUNT = r"(?P<count>\d{1,9})"
_FORCE_WORDS = r"force|forza|puissance|potenza|strength|puf"
_FORCE = rf"\(?(?:de |di |da |of )?(?:{_FORCE_WORDS}|f) ?[:=]? ?(?P<force>\d{{1,9}})(?![.,]?\d)\)?"
# A weapon's own name: a few words, none of them a figure or another field.
_RESERVED = rf"{_ONE}|bcl|pds|agi|(?:de |di |da |of )?(?:{_FORCE_WORDS})"
_WORD = rf"(?!(?:{_RESERVED})\b)[^\W\d_]{{1,30}}(?:['-][^\W\d_]{{1,30}})?"
_NAME = rf"(?:{_WORD},? ){{0,4}}?"
_FORMS = [
    re.compile(pattern)
    for pattern in (
        rf"{_COUNT} ?(?:[x×*] ?)?(?P<before>{_NAME}){_CATEGORY}[ :,-]{{0,3}}"
        rf"(?P<after>{_NAME})(?:- |\(pa[),] )?{_FORCE}",
        rf"{_CATEGORY} ?(?P<before>{_NAME})(?:{_IONS})?[ :=-]{{0,3}}"
        rf"(?:[x×*] ?)?{_COUNT} ?(?:[x×*,] ?)?(?P<after>{_NAME}){_FORCE}",
        rf"{_CATEGORY}[ :=-]{{0,3}}(?P<after>{_NAME}){_FORCE} ?[x×*:] ?{_COUNT}",
        rf"{_COUNT} ?(?:[x×*] ?)?(?P<before>{_NAME}){_FORCE} ?{_CATEGORY}",
    )
]
# After "ALe : 3 F2", a bare "2 F4" is of the same category.
_SEQUELS = [
    re.compile(rf"(?:[x×*] ?)?{_COUNT} ?(?:[x×*,] ?)?(?P<before>{_NAME}){_FORCE}"),
    re.compile(rf"{_FORCE} ?[x×*] ?{_COUNT}"),
]
# A ship's type is singular: "contre les croiseurs", "contro gli incrociatori". "Nemesis" is no plural.
_PLURAL = re.compile(r"(?<=\w\w[^\Wisu])s\b|(?<=au)x\b", re.IGNORECASE)
_STOCK = r"stock|munitions?|ammo|munizioni|scorta"
_TRAITS = [
    (key, re.compile(rf"[ ,:(\[/-]{{0,4}}(?:{pattern})[)\]]?"))
    for key, pattern in (
        (None, rf"no[nt][ -]{_IONS}\b|{_IONS} ?: ?non?\b|(?:chacune?|each|ciascun[ao])\b"),
        # Before a colon, it heads the weapons that follow.
        ("ion", rf"{_IONS}\b(?: ?: ?(?:oui|yes|si)\b|(?!(?: weapons?)? ?:))"),
        ("ammo", rf"(?:{_STOCK}) ?(?:[:=]|de|di|of)? ?(\d{{1,9}})\b"),
        ("ammo", rf"(\d{{1,9}}) (?:en |in )?(?:{_STOCK})\b"),
        (
            "versus",
            r"[x×] ?(\d{1,4}(?:[.,]\d{1,2})?) (?:contr[eo]|against|vs\.?) (?:(?:les?|la|gli|il?) |l')?"
            r"((?:(?! - )[^,;()|\d]){0,60}[^\W\d])",
        ),
    )
]
_HEADING_WORD = (
    rf"(?:{_ONE}|(?:les )?armes?|armements?|weapons?|weaponry|armaments?|armi|armament[oi]|{_IONS})\b"
)
_QUALIFIER = r"(?:principa\w+|second\w+|classiques?|conven[tz]ion\w+|standard|main|primary|normal\w*)\b"
_HEADING = re.compile(
    rf"(?:{_QUALIFIER} )?{_HEADING_WORD}(?: ?\(?(?:{_HEADING_WORD}|{_QUALIFIER})\)?){{0,3}}(?P<colon> ?[:=])?"
)
_NO_WEAPON = re.compile(r"[ :]*(?:0|-|aucune?|neant|none|nessun[ao])(?= ?(?:$|[.,;|/]|- ))")


@dataclass(frozen=True)
class Heading:
    """A heading in a pasted profile, such as "Armes ioniques :" or "ALe :", as it applies to the weapons
    below.
    """

    category: str = ""
    ion: bool = False


def letter_for_letter(text: str) -> str:
    """The text in lower case without accents, at the same length, so that a match can be cut from the
    original.
    """
    return "".join(map(_plain_letter, text))


@lru_cache(maxsize=1024)
def _plain_letter(letter: str) -> str:
    return plain if len(plain := plain_letters(letter)) == 1 else letter


def is_noise(plain: str) -> bool:
    """Whether the text is only bullets, separators and "and"."""
    return after_noise(plain, 0) == len(plain)


_NOISE = re.compile(r"(?:\b(?:et|and|ed?)\b|[\W_])*+")


def after_noise(plain: str, at: int) -> int:
    found = _NOISE.match(plain, at)
    return found.end() if found else at


def _category_in(words: str) -> str:
    return next((name for name, each in _CATEGORIES.items() if re.search(rf"\b(?:{each})\b", words)), "")


def says_ion(words: str) -> bool:
    return bool(re.search(rf"(?<!no[nt][ -])\b{_IONS}\b", words))


def heading_at(plain: str, at: int, *, colon: bool) -> tuple[Heading | None, int] | None:
    """The heading that starts here, and where it ends. One that says "ALo : aucune" heads nothing."""
    if not (found := _HEADING.match(plain, at)) or (colon and not found["colon"]):
        return None
    if none := _NO_WEAPON.match(plain, found.end()):
        return None, none.end()
    return Heading(_category_in(found[0]), says_ion(found[0])), found.end()


def weapon_at(line: str, plain: str, at: int, category: str = "") -> tuple[dict[str, Any], int] | None:
    """The weapon line that starts here, and where it ends. `category` is that of a weapon just before it."""
    forms = [*_FORMS, *_SEQUELS] if category else _FORMS
    if not (found := next(filter(None, (form.match(plain, at) for form in forms)), None)):
        return None
    parts = found.groupdict()
    weapon: dict[str, Any] = {
        "category": _category_in(parts.get("category", "")) or category,
        "count": int(found["count"]),
        "force": int(found["force"]),
    }
    words = " ".join(line[slice(*found.span(part))] for part in ("before", "after") if parts.get(part))
    words = " ".join(words.replace(",", " ").split())
    if says_ion(found[0]):
        weapon["ion"] = True
    if not re.fullmatch(rf"(?:(?:armes?|arm[ai]|weapons?|(?:no[nt][ -])?{_IONS}) ?)*", plain_letters(words)):
        weapon["name"] = words
    return weapon, add_traits(weapon, line, plain, found.end())


def add_traits(weapon: dict[str, Any], line: str, plain: str, at: int) -> int:
    """Reads "ionique", "stock 4" or "x2 contre Croiseur" into the weapon, and gives where they end."""
    while trait := next(((key, m) for key, each in _TRAITS if (m := each.match(plain, at))), None):
        key, found = trait
        if key == "versus":
            kind = re.sub(r"(?<=or)i\b", "e", _PLURAL.sub("", line[slice(*found.span(2))]))
            weapon[key] = weapon.get(key, {}) | {kind: float(found[1].replace(",", "."))}
        elif key:
            weapon[key] = int(found[1]) if key == "ammo" else True
        at = found.end()
    return at


def read_weapons(cell: str, category: str = "") -> dict[str, Any]:
    """Reads the weapons in a spreadsheet's cell. With a `category` from its heading, "3 F2" is enough."""
    if len(cell) > LONGEST_LINE:
        raise Invalid(_("The text may hold at most {most} characters.", most=LONGEST_LINE))
    weapons: list[dict[str, Any]] = []
    for part in re.split(r"[;+\n]|, (?=\d)", unicodedata.normalize("NFC", cell)):
        text = " ".join(part.split())
        if is_noise(letter_for_letter(text)) or letter_for_letter(text) in (
            "0",
            "none",
            "aucun",
            "aucune",
            "nessuna",
        ):
            continue
        line = (
            f"{category} : {text}" if category and not weapon_at(text, letter_for_letter(text), 0) else text
        )
        plain, at = letter_for_letter(line), 0
        while not is_noise(plain[at:]):
            gap = re.match(r"[ ,/]*(?:(?:et|and|e) )?", plain[at:])
            previous = weapons[-1]["category"] if weapons else ""
            if not gap or not (found := weapon_at(line, plain, at + gap.end(), previous)):
                raise Invalid(_("A count, a category and a force are wanted, such as “3 ALe F2”."))
            weapons.append(found[0])
            at = found[1]
    return {"weapons": weapons}
