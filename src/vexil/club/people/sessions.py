"""Sessions, of whose keys only a hash is stored: a copy of the database signs nobody in."""

from __future__ import annotations

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from vexil.kernel.recording.log import digest

from .. import plain_sql

# That of Django's column.
_KEY_LENGTH = 40


def stored_key(key: str) -> str:
    return digest(key)[:_KEY_LENGTH]


class SessionStore(db.SessionStore):
    def load(self) -> Any:
        for found in plain_sql.select(Session, "session_key = %s", stored_key(self.session_key or "")):
            if found.expire_date > timezone.now():
                return self.decode(found.session_data)
        # A key that the browser made up is never taken on.
        self._session_key = None
        return {}

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row = super().create_model_instance(data)
        row.session_key = stored_key(row.session_key)
        return row

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            super().delete(stored_key(key))
