"""Reads YAML or JSON as people save it, and remembers the line of every value."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from vexil.kernel import Phrase, Refusal, _
from vexil.kernel.inputs.refusal import Place

MOST_BYTES = 4_000_000
MOST_DEPTH = 40
# An alias counts as all the values that it repeats.
MOST_VALUES = 400_000
# A text counts as one more value for each run of this length, so that aliases cannot repeat a long one
# without end.
_CHARACTERS_A_VALUE = 50

JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
# No-break spaces in an indent or after a key's colon. Those that French puts before a colon stay.
_HARD_SPACES = re.compile(r"^[- \xa0]+|:\xa0+", re.MULTILINE)
_NULLS = ("", "~", "null", "Null", "NULL")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Windows-1252 makes of the accents in Excel's "CSV (Macintosh)" and "CSV (MS-DOS)".
_GARBLED = re.compile(r"[\ufffd\u0192\u02c6\u02dc]|[a-z][ŠŽ\u201a‡]|[\u201a‡][a-z]")
_FRENCH_AND_ITALIAN_LETTERS = "àâçéèêëîïìôòùûœÀÇÉÈ’«»\xa0"


class FileMistake(Exception):
    """Something in a file cannot be read: where, and why."""

    def __init__(self, cause: Phrase, line: int | None = None, place: Place = (), file: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.place = place
        self.file = file

    @property
    def message(self) -> Phrase:
        where: list[object] = [self.file] if self.file else []
        if self.line:
            where.append(_("line {line}", line=str(self.line)))
        if self.place:
            where.append(
                "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.place).lstrip(
                    "."
                )
            )
        return _("{where}: {cause}", where=where, cause=self.cause) if where else self.cause

    def __str__(self) -> str:
        return str(self.message)


@contextmanager
def reading(file: str) -> Iterator[None]:
    """Names the file in any mistake found within."""
    try:
        yield
    except FileMistake as mistake:
        mistake.file = mistake.file or file
        raise


@dataclass
class Document:
    """A parsed file, with the line of each value.

    Every scalar but null is kept as text, for the model to convert: a ship called `No` keeps its name.
    """

    data: Any = None
    file: str = ""
    lines: dict[Place, int] = field(default_factory=dict)

    def line_of(self, place: Place) -> int | None:
        """The line of this value or, if it is missing, of the nearest one that holds it."""
        folded = tuple(step.casefold() if isinstance(step, str) else step for step in place)
        return next(
            (self.lines[folded[:n]] for n in range(len(folded), -1, -1) if folded[:n] in self.lines), None
        )

    def mistake(self, refusal: Refusal, *under: str | int) -> FileMistake:
        place = (*under, *refusal.place)
        return FileMistake(refusal.message, self.line_of(place), place, self.file)


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise FileMistake(_("The file cannot be read: {cause}.", cause=cause), file=str(path)) from None
    check_size(content, most, str(path))
    return content


def check_size(content: bytes, most: int, file: str = "") -> None:
    if len(content) > most:
        raise FileMistake(_("The file is larger than {size} MB.", size=most // 1_000_000), file=file)


def decode(content: bytes) -> str:
    """Decodes UTF-8, UTF-16 or UTF-32, or else a code page that French and Italian computers write."""
    content = content.removeprefix(codecs.BOM_UTF8)
    encoding = next((name for bom, name in _BOMS if content.startswith(bom)), None)
    if encoding is None and b"\0" in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        text = content.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode(encoding, errors="replace") if encoding else _from_code_page(content)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _from_code_page(content: bytes) -> str:
    """Windows-1252, unless that garbles a word and another gives more French and Italian letters."""
    usual = content.decode("cp1252", errors="replace")
    if not _GARBLED.search(usual):
        return usual
    readings = (content.decode(page, errors="replace") for page in ("cp1252", "mac_roman", "cp850"))
    # One page's É is another's ê or â, which seldom start a word.
    return max(
        readings,
        key=lambda text: (sum(map(text.count, _FRENCH_AND_ITALIAN_LETTERS)), bool(re.search(r"\bÉ", text))),
    )


def read_document(content: bytes, file: str = "") -> Document:
    check_size(content, MOST_BYTES, file)
    text = _without_paste_damage(decode(content))
    if text.startswith("{\\rtf"):
        raise FileMistake(_("This file is in rich text. Save it as plain text."), file=file)
    try:
        return _Builder(file).build(text)
    except yaml.YAMLError as error:
        # YAML reads nearly all JSON, but neither its surrogate pairs nor a tab before the first brace.
        if is_json(text) and (plain := unescape_json(text).replace("\t", " ")) != text:
            return read_document(plain.encode(errors="replace"), file)
        raise _syntax_mistake(error, text, file) from None


def _without_paste_damage(text: str) -> str:
    """Undoes what a chat or a forum does to a pasted file, and keeps its lines where they are."""
    if text.lstrip().startswith("```"):
        text = _FENCE.sub("", text)
    return _HARD_SPACES.sub(lambda found: found[0].replace("\N{NO-BREAK SPACE}", " "), text)


def is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def unescape_json(text: str) -> str:
    """The same valid JSON on the same lines, with only the escapes that it needs."""
    return JSON_STRING.sub(lambda string: json.dumps(json.loads(string[0]), ensure_ascii=False), text)


def _syntax_mistake(error: yaml.YAMLError, text: str, file: str) -> FileMistake:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        line = next(
            (n for n, row in enumerate(text.split("\n"), 1) if not row.replace("\t", "").isprintable()), None
        )
        return FileMistake(_("This is not a text file, or it holds a control character."), line, file=file)
    line = error.problem_mark.line + 1
    if "".join(text.split("\n")[line - 1 : line]).lstrip(" ").startswith("\t"):
        return FileMistake(
            _("YAML is indented with spaces, and this line starts with a tab."), line, file=file
        )
    cause: object = error.problem
    if error.context_mark and error.context_mark.line + 1 != line:
        cause = _(
            "{problem}, in what starts at line {line}", problem=cause, line=str(error.context_mark.line + 1)
        )
    advice = _advice(text.split("\n")[max(line - 2, 0) : line], error.problem or "")
    complaint = _("This is not valid YAML or JSON: {cause}. {advice}", cause=cause, advice=advice)
    return FileMistake(complaint, line, file=file)


def _advice(rows: list[str], problem: str) -> Phrase:
    """A hint on how to mend a syntax error, since the parser's own words mean little to a player.

    `rows` includes the line before, since the parser may notice a slip only on the next line.
    """
    if any(re.match(r" *(?:\w+:[^\s/]|-[{\w])", row) for row in rows):
        return _("A space must follow each colon and each dash.")
    if "escape" in problem or "hex" in problem:
        return _("Between double quotes, write each backslash twice.")
    if "','" in problem:
        return _(
            "Check the brackets and commas, and put a text that holds a colon in straight double quotes."
        )
    return _(
        "Check the indent, and put a text that holds a colon or starts with a sign in straight double quotes."
    )


class _Builder:
    """Builds a `Document` from the YAML parser's events.

    That way, depth and aliases are counted before they cost anything.
    """

    def __init__(self, file: str) -> None:
        self._document = Document(file=file)
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = 0
        self._deepest = 0

    def build(self, text: str) -> Document:
        self._events = iter(yaml.parse(text, _LOADER))
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                read_already = self._document.data is not None
                data = self._value(event, (), ())
                if read_already and data is not None:
                    raise self._mistake(_("A file holds one document, and a second starts here."), event, ())
                self._document.data = self._document.data if read_already else data
        return self._document

    def _mistake(self, cause: Phrase, event: yaml.Event, place: Place) -> FileMistake:
        return FileMistake(cause, _line(event), place[:6], self._document.file)

    def _value(self, event: yaml.Event, place: Place, folded: Place) -> Any:
        assert isinstance(event, yaml.NodeEvent)
        self._document.lines.setdefault(folded, _line(event))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._mistake(
                    _("No anchor “{name}” comes before this alias.", name=event.anchor), event, place
                )
            value, size, depth = self._anchors[event.anchor]
            self._count(size, len(place) + depth, event, place)
            return value
        values, deepest, self._deepest = self._values, self._deepest, 0
        self._count(1 + _extra_values(event), len(place), event, place)
        if isinstance(event, yaml.ScalarEvent):
            if event.tag and event.tag.startswith("!"):
                raise self._mistake(_("Put a text that starts with “!” in quotes."), event, place)
            text = _scalar_text(event)
            value = None if not event.style and text in _NULLS else text
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                value.append(self._value(item, (*place, len(value)), (*folded, len(value))))
        else:
            value = self._mapping(place, folded)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - values, self._deepest - len(place)
        self._deepest = max(self._deepest, deepest)
        return value

    def _mapping(self, place: Place, folded: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._mistake(_("A key must be a plain name."), key, place)
            name = _scalar_text(key)
            inner, inner_folded = (*place, name), (*folded, name.casefold())
            self._count(_extra_values(key), len(place), key, place)
            if name in mapping:
                raise self._mistake(_("This key is given twice."), key, inner)
            self._document.lines[inner_folded] = _line(key)
            value = self._value(event := next(self._events), inner, inner_folded)
            if value is None and _has_no_colon_between(key, event):
                raise self._mistake(_missing_colon_complaint(name), key, place)
            if name != "<<" or key.style:
                mapping[name] = value
                continue
            for source in reversed(value) if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise self._mistake(_("Only keys with values can be merged."), key, inner)
                merged |= source
        return merged | mapping

    def _count(self, values: int, depth: int, event: yaml.Event, place: Place) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if self._values > MOST_VALUES:
            raise self._mistake(_("The file holds more than {most} values.", most=MOST_VALUES), event, place)
        if depth > MOST_DEPTH:
            raise self._mistake(_("The file is nested more than {most} deep.", most=MOST_DEPTH), event, place)


def _extra_values(event: yaml.Event) -> int:
    return len(event.value) // _CHARACTERS_A_VALUE if isinstance(event, yaml.ScalarEvent) else 0


def _scalar_text(scalar: yaml.ScalarEvent) -> str:
    """The scalar's text, trimmed unless it is quoted or a block.

    French puts a no-break space before a colon, and a forum after a comma. YAML trims neither.
    """
    return str(scalar.value if scalar.style else scalar.value.strip())


def _has_no_colon_between(key: yaml.Event, value: yaml.Event) -> bool:
    """Whether the value starts where the key ends, with no colon between them."""
    end, start = key.end_mark, value.start_mark
    return bool(end and start and (end.line, end.column) == (start.line, start.column))


def _missing_colon_complaint(key: str) -> Phrase:
    """The complaint about a key that has no colon after it.

    Between braces YAML takes any stray words for a key, as "you" in `{say: Fire, you}`.
    """
    if ":" in key:
        return _("“{text}” needs a space after its colon.", text=key[:60])
    return _("“{text}” stands alone. Quote a text that holds a comma, and write 1,5 as 1.5.", text=key[:60])


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
