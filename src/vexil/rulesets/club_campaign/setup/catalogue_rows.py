"""The rows in which a referee gives the catalogues of a campaign whose battles Vexil fights.

A kind of unit is entered as the battles' own game enters one, so its readers of spreadsheets and of forum
posts serve here too. A price list has the columns that the rules gave it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Annotated, Any, ClassVar, cast
from unicodedata import normalize

from pydantic import Field, create_model

from vexil.kernel import N_, AsBattle, Importer, Invalid, Loaded, Model, Name, Widget, _, fought_as

from ..formulas.limits import LARGEST_NUMBER
from ..formulas.types import Type
from .book import Book
from .fields import as_title
from .importing import FROM_A_LIST
from .made_models import MadeFromRules

KINDS = "kinds"

_MARKUP = re.compile(r"\[/?[a-z*]{1,10}(?:=[^\]\n]{0,60})?\]|\*\*", re.IGNORECASE)
_PRICE = re.compile(
    r"[-–—,;|(:] ?(?:(?:price|cost|prix|co[uû]t|prezzo|costo) ?:? ?)?"
    r"(?P<price>\d{1,3}(?:[ .,]\d{3}){1,2}|\d{1,9}) ?(?:[^\W\d]{0,12}|[€$£¢¤])[.)]?$",
    re.IGNORECASE,
)
_LONGEST_PASTED_LINE = 300


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    # `number`, `flag` or `text`.
    base: str


@dataclass(frozen=True)
class RowShape:
    """All that a catalogue's row takes from the rules."""

    # For a kind of unit, the rule set whose own fields come first.
    played_as: str | None
    columns: tuple[Column, ...]
    # A row of the template, for a price list.
    example: tuple[tuple[str, str], ...] = ()
    # For a price list, the rule set that reads one of its columns as a unit's parts, and that column.
    parts: tuple[str, str] | None = None
    # Whether the row has that rule set's own fields for a part, in place of the column's text.
    is_spelt_out: bool = False


class CatalogueRow(Model):
    """Forms find the importer of any catalogue's rows by this base."""


class _ShapedRow(CatalogueRow, metaclass=MadeFromRules):
    shape: ClassVar[RowShape]
    recipe: ClassVar[object]

    name: Name = Field(title=N_("Name"))


def editable_catalogues(book: Book) -> list[str]:
    return [KINDS, *book.rules.catalogues] if fought_as(book.rules.battles.played_as or "") else []


def row_model(book: Book, catalogue: str) -> type[_ShapedRow]:
    rules, rows = book.rules, book.rows_of(catalogue)
    game = fought_as(rules.battles.played_as or "") if catalogue == KINDS else None
    of_game = {term.name for term in game.takes} if game and game.importer else set()
    used = {name for cells in rows.values() for name in cells}
    columns = [
        _column(book, name, held)
        for name, held in book.columns[catalogue].items()
        if name not in of_game and (name in used or not (rows or of_game))
    ]
    if of_game:
        return _model_of(RowShape(rules.battles.played_as, tuple(columns)))
    name, cells = next(iter(rows.items()), (as_title(catalogue), {}))
    example = [("name", name), *((key, cell) for key, cell in cells.items() if isinstance(cell, str))]
    return _model_of(RowShape(None, tuple(columns), tuple(example), _parts(book, columns)))


def _parts(book: Book, columns: list[Column]) -> tuple[str, str] | None:
    played_as = book.rules.battles.played_as or ""
    if not ((game := fought_as(played_as)) and game.importer):
        return None
    lists = {
        term.name for term in game.takes if term.type == "list"
    } & game.importer.model.model_fields.keys()
    return next(((played_as, each.name) for each in columns if each.name in lists), None)


def _column(book: Book, name: str, held: Type) -> Column:
    rule = book.values["unit"].get(name)
    return Column(name, (rule and rule.label) or as_title(name), held.base)


def _game_importer(shape: RowShape) -> Importer | None:
    game = fought_as(shape.played_as or "")
    return game.importer if game else None


def _battle_game(played_as: str) -> AsBattle:
    game = fought_as(played_as)
    assert game is not None
    return game


def _importer_of_game(played_as: str) -> Importer:
    importer = _battle_game(played_as).importer
    assert importer is not None
    return importer


def _optional_texts(played_as: str) -> dict[str, Any]:
    """Optional versions of the text fields that the game requires but a campaign's unit may lack.

    A ship's class is one.
    """
    takes = _battle_game(played_as).takes
    spared = {term.name for term in takes if term.type == "text" and not (term.required or term.choices)}
    return {
        name: (field.rebuild_annotation() | None, Field(None, alias=field.alias, title=field.title))
        for name, field in _importer_of_game(played_as).model.model_fields.items()
        if field.is_required() and (field.alias or name) in spared
    }


@lru_cache(maxsize=128)
def _model_of(shape: RowShape) -> type[_ShapedRow]:
    number = Annotated[float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
    types: dict[str, Any] = {"number": number, "flag": bool}
    fields: dict[str, Any] = {
        # A club's name for a column may be one that pydantic keeps for itself.
        f"column_{n}": (
            Annotated[types.get(column.base, Name), Widget("users' title")],
            Field(False if column.base == "flag" else ..., alias=column.name, title=column.label),
        )
        for n, column in enumerate(shape.columns)
    }
    if shape.parts and shape.is_spelt_out:
        played_as, name = shape.parts
        fields = {key: each for key, each in fields.items() if each[1].alias != name}
        field = _importer_of_game(played_as).model.model_fields[name]
        fields[name] = (field.annotation, field)
    importer = _game_importer(shape)
    if importer:
        fields |= _optional_texts(shape.played_as or "")
    bases = (importer.model, _ShapedRow) if importer else (_ShapedRow,)
    model = cast("type[_ShapedRow]", create_model("CatalogueRow", __base__=bases, **fields))
    model.shape, model.recipe = shape, (_model_of, (shape,))
    return model


def _read_price_list(text_column: str, price_column: str, post: str) -> Loaded:
    """Reads a pasted price list, with lines such as “Laser : 2 ALe F2 - 120 crédits”."""
    loaded = Loaded()
    for line in _MARKUP.sub("", normalize("NFC", post)).splitlines():
        line = " ".join(line.split()).lstrip("-*• ")
        name, _colon, rest = line[:_LONGEST_PASTED_LINE].partition(":")
        if name and (found := _PRICE.search(rest)) and (text := rest[: found.start()].strip()):
            price = int(re.sub(r"\D", "", found["price"]))
            loaded.rows.append({"name": name.strip(), text_column: text, price_column: price})
        elif line and len(loaded.notes) < 20:
            loaded.notes.append(_("This line is left out: {line}", line=line[:100]))
    if not loaded.rows:
        raise Invalid(_("Give one a line, as “Name: description - price”, or cells with their headings."))
    return loaded


def _in_one_cell(played_as: str, name: str, row: dict[str, Any]) -> dict[str, Any]:
    """The row, with its parts written as the game reads them."""
    texts = _battle_game(played_as).values_of({name: row.get(name, [])})[name]
    assert isinstance(texts, list)
    rest = {key: cell for key, cell in row.items() if key != name}
    return rest | {name: "; ".join(texts)} if texts else rest


@lru_cache(maxsize=128)
def _importer_for(model: type[_ShapedRow]) -> Importer:
    shape = model.shape
    by_base = {
        base: [each.name for each in shape.columns if each.base == base] for base in ("text", "number")
    }
    headings = {name: FROM_A_LIST["points"] for name in by_base["number"] if name in ("cost", "price")}
    if importer := _game_importer(shape):
        added: Mapping[str, Any] = {
            each.name: {"number": 0, "text": "?"}.get(each.base) for each in shape.columns
        }
        examples = [
            {**each, **{name: cell for name, cell in added.items() if cell is not None}}
            for each in importer.examples
        ]
        return replace(importer, model=model, examples=examples, headings={**importer.headings, **headings})
    spelt_out = None
    if shape.parts:
        played_as, name = shape.parts
        of_game = _importer_of_game(played_as)
        headings[name] = of_game.headings.get(name, "")
        if shape.is_spelt_out:
            # In a list of weapons, "Weapon" heads their names.
            words = {**of_game.headings, **headings, "name": headings[name]}
            return Importer(model, headings=words, values=of_game.values)
        spelt_out = _model_of(replace(shape, is_spelt_out=True)), partial(_in_one_cell, played_as, name)
    is_priced = len(by_base["text"]) == len(by_base["number"]) == 1
    return Importer(
        model,
        examples=[dict(shape.example)],
        headings=headings,
        from_post=partial(_read_price_list, *by_base["text"], *by_base["number"]) if is_priced else None,
        spelt_out=spelt_out,
    )


CATALOGUE_IMPORTER = Importer(CatalogueRow, for_subclass=_importer_for)
