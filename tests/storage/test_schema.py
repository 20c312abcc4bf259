"""A new database is made at once, and an old one by its migrations: both must end with the same tables."""

import pytest
from django.db import connection

from tests.databases import KINDS
from vexil.club import database
from vexil.club.operations import schema


def shape():
    """Each table's columns and constraints, whatever their order and the constraints' names."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            columns = connection.introspection.get_table_description(cursor, table)
            constraints = connection.introspection.get_constraints(cursor, table).values()
            found[table] = (
                {
                    each.name: (each.type_code, each.display_size, each.null_ok, each.default)
                    for each in columns
                },
                sorted(repr(sorted(each.items())) for each in constraints),
            )
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_database_has_the_tables_that_the_migrations_give(databases, kind):
    with databases.empty(kind), database.reshaping():
        schema.migrate([("contenttypes", "0001_initial")])
        schema.migrate(schema.known())
        migrated = shape()
    with databases.new(kind):
        assert schema.applied() == schema.known()
        assert shape() == migrated
    assert "club_storedgame" in migrated
