"""Tables and price lists."""

from __future__ import annotations

from ..form import Form
from ..widgets import Widget, part


def section(form: Form) -> list[Widget]:
    return [part(table.key, spot=table) for table in (form.rules / "tables").entries()]
