"""All that the club keeps about one member, in a ZIP file for them."""

from __future__ import annotations

import json
from typing import IO, Any
from zipfile import ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model

from vexil.formats.reading import bundle, logfile

from ..games.permissions import GameAccess
from ..models import Member, StoredGame

# Columns from which a password, a token or a link could be tested or made.
_SECRETS = {"password", "digest", "nonce", "session_nonce", "reset_nonce", "taken_by_link"}


def write(member: Member, file: IO[bytes]) -> None:
    """Writes the ZIP file. It reads every table that refers to a member, so a new one is not forgotten."""
    games = StoredGame.objects.filter(pk__in=member.seats.values("game")).order_by("pk")
    with bundle.create(file) as zipped:
        data: dict[str, Any] = {"account": _columns(member, zipped)}
        for relation in Member._meta.related_objects:
            model: Any = relation.related_model
            rows = model._base_manager.filter(**{relation.field.name: member}).order_by("pk")
            data[relation.name] = [_columns(row, zipped) for row in rows.iterator(20)]
        data["games"] = list(games.values("id", "title", "ruleset_id", "finished"))
        zipped.writestr("account.json", json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1))
        for game in games.filter(draft=None).only("pk", "head", "demo"):
            access = GameAccess(game, None, list(game.seats.all()), []).for_member(member)
            zipped.writestr(f"games/{game.pk}.jsonl", logfile.as_file(access.log_lines()))


def _columns(row: Model, zipped: ZipFile) -> dict[str, Any]:
    """A row's columns, less its secrets. A picture goes in a file of its own, which its column names."""
    columns = {}
    for column in row._meta.concrete_fields:
        value = column.value_from_object(row)
        if isinstance(value, bytes | memoryview):
            if column.name == "jpeg" and value:
                columns[column.name] = path = f"pictures/{row._meta.model_name}-{row.pk}.jpg"
                zipped.writestr(path, bytes(value))
        elif column.name not in _SECRETS:
            columns[column.attname] = value
    return columns
