"""The database's tables, as any version of Vexil up to this one has shaped them.

A backup names the migrations that shaped it, so a released migration is never renamed or squashed.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

# A migration's app and name.
Step = tuple[str, str]


def applied() -> set[Step]:
    return set(MigrationRecorder(connection).applied_migrations())


def known() -> set[Step]:
    return set(MigrationLoader(None).disk_migrations)


def tables() -> list[type[Model]]:
    """A model for each table as it stands now, whatever today's models say."""
    return list(_tables_after(frozenset(applied())))


# Making the models is slow, and a restore asks for them several times.
@cache
def _tables_after(steps: frozenset[Step]) -> list[type[Model]]:
    apps = MigrationLoader(None).graph.make_state(sorted(steps)).apps
    models = apps.get_models(include_auto_created=True)
    return sorted(
        (model for model in models if not model._meta.proxy), key=lambda model: model._meta.db_table
    )


def migrate(steps: Iterable[Step]) -> None:
    """Applies those of these migrations that are not applied yet. Call it within `database.reshaping`."""
    wanted = set(steps) - applied()
    if wanted == known():
        _create_at_once(frozenset(wanted))
    else:
        _migrate_one_by_one(wanted)


def _migrate_one_by_one(wanted: set[Step]) -> None:
    def after(action: str, *_details: object) -> None:
        # PostgreSQL alters no table while checks on its rows are still put off.
        if action == "apply_success":
            connection.check_constraints()

    executor = MigrationExecutor(connection, after)
    targets = executor.loader.graph.leaf_nodes()
    plan = [each for each in executor.migration_plan(targets) if (each[0].app_label, each[0].name) in wanted]
    executor.migrate(targets, plan)


def _create_at_once(steps: frozenset[Step]) -> None:
    """An empty database has no rows to carry along, so it skips the slow way through each migration."""
    with connection.schema_editor() as editor:
        for model in _tables_after(steps):
            # A many-to-many field makes its own table.
            if not model._meta.auto_created:
                editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for app, name in sorted(steps):
        recorder.record_applied(app, name)


def drop() -> None:
    """Drops Vexil's tables, and no others. Call it within `database.reshaping`."""
    names = [*(model._meta.db_table for model in tables()), "django_migrations"]
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in names:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)}{cascade}")
