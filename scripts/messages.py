"""Brings the translation catalogues up to date with the source: `python -m scripts.messages`.

Vexil has one catalogue for each language, and each rule set one more. A message that is new gets an empty
translation, on which the tests fail; one that is gone is dropped.
"""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import vexil
from vexil import catalogue
from vexil.formats.language import LANGUAGES
from vexil.formats.reading.gamefile import GameFile
from vexil.formats.reading.presets import names_and_texts

TRANSLATED = [language for language in LANGUAGES if language != "en"]
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def _in_python(file: IO[bytes], *_: Any, **_options: Any) -> Iterator[tuple[int, str, list[Any], list[str]]]:
    """Babel's own reader of Python misses some messages that stand in the slots of another."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name in _KEYWORDS and call.args and isinstance(call.args[0], ast.Constant):
            yield call.lineno, name, [each.value for each in call.args if isinstance(each, ast.Constant)], []


_SOURCES: list[tuple[str, Any]] = [
    ("rulesets/**", "ignore"),
    ("**.py", _in_python),
    ("**/templates/**", "jinja2"),
    ("templates/**", "jinja2"),
]

MessageId = str | tuple[str, str]


def packages() -> list[Path]:
    return [Path(vexil.__file__).parent, *map(catalogue.folder, catalogue.rulesets())]


def marked(package: Path) -> list[MessageId]:
    """In the order of the source, so that a translator meets each message among its neighbours."""
    options = {pattern: {"silent": "false"} for pattern, method in _SOURCES if method == "jinja2"}
    found = extract_from_dir(package, _SOURCES, options, _KEYWORDS)
    messages = [message for _file, _line, message, _comments, _context in found]
    messages += filter(
        None, (GameFile.read(demo).contents.title for demo in sorted(package.glob("demo*.yaml")))
    )
    for path in sorted(package.glob("presets/*.yaml")):
        messages += names_and_texts(GameFile.read(path).setup)
    for ruleset in catalogue.rulesets():
        if ruleset.own_rules and catalogue.folder(ruleset) == package:
            messages += ruleset.own_rules.messages()
    plurals = {message[0] for message in messages if not isinstance(message, str)}
    return [message for message in dict.fromkeys(messages) if message not in plurals]


def read(package: Path, language: str) -> Catalog:
    path = package / "locale" / f"{language}.po"
    if not path.exists():
        return Catalog(language)
    with path.open("rb") as file:
        return read_po(file, language)


def write(package: Path, language: str, translations: dict[MessageId, str | tuple[str, ...]]) -> None:
    fresh = Catalog(language)
    for message, translation in translations.items():
        fresh.add(message, translation).flags.clear()
    path = package / "locale" / f"{language}.po"
    path.parent.mkdir(exist_ok=True)
    # Babel's own header is dated, and would change at every run.
    header = (
        "# Model-written translations. Corrections are welcome.\n"
        'msgid ""\nmsgstr ""\n'
        f'"Language: {language}\\n"\n"Plural-Forms: {fresh.plural_forms}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    with path.open("wb") as file:
        file.write(header.encode())
        write_po(file, fresh, width=110, omit_header=True)


def update(package: Path, language: str, messages: list[MessageId]) -> dict[MessageId, str | tuple[str, ...]]:
    known = {
        message.id: message.string for message in read(package, language) if message.id and not message.fuzzy
    }
    blanks = ("",) * Catalog(language).num_plurals
    translations = {each: known.get(each) or ("" if isinstance(each, str) else blanks) for each in messages}
    write(package, language, translations)
    return translations


if __name__ == "__main__":
    for package in packages():
        messages = marked(package)
        for language in TRANSLATED:
            missing = sum(not (each and all(each)) for each in update(package, language, messages).values())
            print(f"{package.name} {language}: {missing} of {len(messages)} to translate")
