"""The queries of every page and order, in plain SQL: the ORM takes longer to build one than to run it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from django.db import connection
from django.db.backends.base.operations import BaseDatabaseOperations
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def select(model: type[Row], condition: str, *values: str | int) -> list[Row]:
    """The rows that match `condition`, which is our own SQL, with a `%s` for each value."""
    operations = connection.ops
    query, converters = _reading(model, operations)
    with connection.cursor() as cursor:
        cursor.execute(f"{query} WHERE {condition}", values)
        found = [list(cells) for cells in cursor.fetchall()]
    for cells in found:
        for index, column, convert in converters:
            cells[index] = convert(cells[index], column, operations.connection)
    return [model.from_db(operations.connection.alias, (), cells) for cells in found]


# Each thread has a connection of its own, and so its own converters.
@lru_cache(maxsize=64)
def _reading(model: type[Model], operations: BaseDatabaseOperations) -> tuple[str, list[Any]]:
    table, fields = model._meta.db_table, model._meta.concrete_fields
    converters = [
        (index, column, convert)
        for index, column in enumerate(field.get_col(table) for field in fields)
        for convert in operations.get_db_converters(column) + column.get_db_converters(operations.connection)
    ]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f'SELECT {columns} FROM "{table}"', converters


def insert(row: Model) -> None:
    """Inserts the row. Unlike `save`, it does not set the id that the database gives it."""
    cells = _cells(row, (field.name for field in row._meta.concrete_fields if not field.primary_key))
    columns, slots = ", ".join(cells), ", ".join(["%s"] * len(cells))
    with connection.cursor() as cursor:
        cursor.execute(f'INSERT INTO "{row._meta.db_table}" ({columns}) VALUES ({slots})', [*cells.values()])


def update(row: Model, names: Iterable[str]) -> None:
    cells = _cells(row, names)
    changes = ", ".join(f"{column} = %s" for column in cells)
    with connection.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{row._meta.db_table}" SET {changes} WHERE id = %s', [*cells.values(), row.pk]
        )


def _cells(row: Model, names: Iterable[str]) -> dict[str, Any]:
    fields: Iterable[Any] = map(row._meta.get_field, names)
    database = connection.ops.connection
    return {
        f'"{each.column}"': each.get_db_prep_save(getattr(row, each.attname), database) for each in fields
    }
