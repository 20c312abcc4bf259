"""Cuts a sentence into its words, numbers and signs."""

from __future__ import annotations

import re
from dataclasses import dataclass

from vexil.kernel import name_key

# In a pattern, this character and a letter stand for a part that is itself a formula.
GAP = "\ue002"
# They tell no two formulas apart, and people leave them out.
_ARTICLES = {"the", "le", "la", "les", "l", "il", "lo", "gli"}
_SAME_AS = {"×": "*", "÷": "/", "−": "-", ";": ",", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}
_TOKEN = re.compile(
    rf"""(?P<quoted>"(?:[^"]|"")*"|“[^”]*”|«[^»]*»)
    |{GAP}[a-d]
    |(?P<dice>\d*[dD]\d+)(?![^\WxX])
    |(?P<percentage>\d+(?:\.\d+)?\s?%)
    |(?P<number>\d{{1,3}}(?:[\u00a0\u202f]\d{{3}})+|\d+(?:\.\d+)?)(?![^\WxX])
    |(?<=[\d)])[xX](?=\d)
    |(?P<word>\w+(?:\.[^\W\d]\w*)*)
    |<=|>=|!=|<>|[^\s'’]""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Token:
    # What it is compared by: case and accents aside.
    key: str
    typed: str
    sort: str | None

    @property
    def inside(self) -> str:
        """What stands between a quotation's marks."""
        return self.typed[1:-1].strip()


def tokens_of(sentence: str) -> list[Token]:
    found = []
    for each in _TOKEN.finditer(sentence):
        key = name_key(each[0]) if each.lastgroup == "word" else _SAME_AS.get(each[0], each[0].lower())
        # French “où” and “ou” differ by nothing but their accent.
        key = "où" if each[0].lower() == "où" else key
        if key not in _ARTICLES:
            found.append(Token(key, each[0], each.lastgroup))
    return found


def keys_of(sentence: str) -> tuple[str, ...]:
    """Quotation marks are left out."""
    return tuple(each.key for each in tokens_of(re.sub('["“”«»]', " ", sentence)))
