"""S3: weapon lines as players write them: `3 ALe F2`, `ALo : 2 x F5 ioniques`, `2 PA F6 (stock 4)`."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from vexil.kernel import Invalid, _

LONGEST_LINE = 2000

_CATEGORIES = {
    "light": r"ale|(?:arm(?:es?|i|a) )?(?:legere?s?|legger[aeio])|light(?: weapons?)?",
    "heavy": r"alo|(?:arm(?:es?|i|a) )?(?:lourde?s?|pesant[ei])|heavy(?: weapons?)?",
    "missile": r"pa|projectiles? autonomes?|missil(?:es?|i)|torpilles?|silur[oi]",
}
_ONE = "|".join(_CATEGORIES.values())
_CATEGORY = rf"(?<![a-wyz])\(?(?P<category>{_ONE})(?!(?!f\d)[a-z])\)?(?: ?\((?:ale|alo|pa)\))?"
_IONS = r"(?:a )?ion(?:s|iques?|ic|ic[aoi]|iche|i)?"
_COUNT = r"(?P<count>\d{1,9})"
_FORCE = r"\(?(?:de |di |of )?(?:force|forza|puissance|puf|f) ?[:=]? ?(?P<force>\d{1,9})(?![.,]?\d)\)?"
# A weapon's own name: a few words, none of them a figure or another field.
_RESERVED = rf"{_ONE}|bcl|pds|agi|(?:de |of )?force|(?:di )?forza"
_WORD = rf"(?!(?:{_RESERVED})\b)[^\W\d_]{{1,30}}(?:['’-][^\W\d_]{{1,30}})?"
_NAME = rf"(?:{_WORD} ){{0,4}}?"
_FORMS = [
    re.compile(pattern)
    for pattern in (
        rf"{_COUNT} ?(?:[x×*] ?)?(?P<before>{_NAME}){_CATEGORY}[ :,-]{{0,3}}(?P<after>{_NAME}){_FORCE}",
        rf"{_CATEGORY} ?(?P<before>{_NAME})(?:{_IONS})?[ :=-]{{0,3}}"
        rf"(?:[x×*] ?)?{_COUNT} ?(?:[x×*,] ?)?(?P<after>{_NAME}){_FORCE}",
        rf"{_CATEGORY}[ :=-]{{0,3}}{_FORCE} ?[x×*] ?{_COUNT}",
        rf"{_COUNT} ?(?:[x×*] ?)?(?P<before>{_NAME}){_FORCE} ?{_CATEGORY}",
    )
]
# After "ALe : 3 F2", a bare "2 F4" is of the same category.
_SEQUEL = re.compile(rf"{_COUNT} ?(?:[x×*] ?)?(?P<before>{_NAME}){_FORCE}")
# A ship's type is singular: "contre les croiseurs", "contro gli incrociatori". "Nemesis" is no plural.
_PLURAL = re.compile(r"(?<=\w\w[^\Wisu])s\b|(?<=au)x\b", re.IGNORECASE)
_TRAITS = {
    "ion": rf"{_IONS}\b",
    "ammo": r"(?:stock|munitions?|ammo|munizioni|scorta) ?[:=]? ?(\d{1,9})\b",
    "versus": r"[x×] ?(\d{1,4}(?:[.,]\d{1,2})?) (?:contr[eo]|against|vs\.?) (?:(?:les?|la|gli|il?) |l['’])?"
    r"([^,;()|\d]{0,60}[^\W\d])",
}
_TRAIT = {key: re.compile(rf"[ ,(]{{0,3}}{pattern}\)?") for key, pattern in _TRAITS.items()}
ARMS_HEADING = re.compile(
    r"(?:(?:les )?armes?|armements?|weapons?|armi|armamento) ?(?::|$)(?: ?(?:aucune?|none|nessuna)\b)?"
    rf"|(?:{_ONE}) ?: ?(?:0|-|aucune?|none|nessuna)(?= ?(?:$|[,;|/]))"
)


def folded(text: str) -> str:
    """In lower case and with no accent, letter for letter, so that a match can be cut from the original."""
    return "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text)


def is_noise(plain: str) -> bool:
    """Bullets, separators and "and" say nothing."""
    return bool(re.fullmatch(r"(?:\b(?:et|and|e)\b|[\W_])*+", plain))


def weapon_at(line: str, plain: str, at: int, category: str = "") -> tuple[dict[str, Any], int] | None:
    """The weapon line that starts here, and where it ends. `category` is that of a weapon just before it."""
    if found := next(filter(None, (form.match(plain, at) for form in _FORMS)), None):
        category = next(name for name, words in _CATEGORIES.items() if re.fullmatch(words, found["category"]))
    elif not category or not (found := _SEQUEL.match(plain, at)):
        return None
    weapon: dict[str, Any] = {
        "category": category,
        "count": int(found["count"]),
        "force": int(found["force"]),
    }
    words = " ".join(
        line[slice(*found.span(part))] for part in ("before", "after") if found.groupdict().get(part)
    )
    if re.search(rf"\b{_IONS}\b", found[0]):
        weapon["ion"] = True
    if not re.fullmatch(rf" *(?:armes? *)?(?:{_IONS})? *", folded(words)):
        weapon["name"] = " ".join(words.split())
    end = found.end()
    while trait := next(((key, m) for key, each in _TRAIT.items() if (m := each.match(plain, end))), None):
        key, found = trait
        if key == "versus":
            kind = re.sub(r"(?<=or)i\b", "e", _PLURAL.sub("", line[slice(*found.span(2))]))
            weapon.setdefault(key, {})[kind] = float(found[1].replace(",", "."))
        else:
            weapon[key] = int(found[1]) if key == "ammo" else True
        end = found.end()
    return weapon, end


def read_weapons(cell: str, category: str = "") -> dict[str, Any]:
    """A spreadsheet's cell. Under a heading such as ALe, "3 F2" is enough."""
    if len(cell) > LONGEST_LINE:
        raise Invalid(_("The text may hold at most {most} characters.", most=LONGEST_LINE))
    weapons: list[dict[str, Any]] = []
    for part in re.split(r"[;+\n]|, (?=\d)", unicodedata.normalize("NFC", cell)):
        text = " ".join(part.split())
        if is_noise(folded(text)) or folded(text) in ("0", "none", "aucun", "aucune", "nessuna"):
            continue
        line = f"{category} : {text}" if category and not weapon_at(text, folded(text), 0) else text
        plain, at = folded(line), 0
        while not is_noise(plain[at:]):
            gap = re.match(r"[ ,/]*(?:(?:et|and|e) )?", plain[at:])
            previous = weapons[-1]["category"] if weapons else ""
            if not gap or not (found := weapon_at(line, plain, at + gap.end(), previous)):
                raise Invalid(_("A count, a category and a force are wanted, such as “3 ALe F2”."))
            weapons.append(found[0])
            at = found[1]
    return {"weapons": weapons}
