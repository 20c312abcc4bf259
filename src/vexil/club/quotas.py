"""How much one member or one game may store. The owner sets them, and they bind nothing but the server."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction

from vexil.kernel import Phrase, Refusal, _

from . import plain_sql
from .models import ChosenQuota

MEGABYTE = 1_000_000
LARGEST = 999_999_999


@dataclass(frozen=True, eq=False)
class Quota:
    name: str
    label: Phrase
    usual: int

    def most(self) -> int:
        return chosen().get(self.name, self.usual)

    def require(self, wanted: float, known: Mapping[str, int] | None = None) -> None:
        """Refuses if `wanted` is past it. `known`, from `chosen`, saves a query."""
        if wanted > (most := self.most() if known is None else known.get(self.name, self.usual)):
            text = _(
                "This club's quota is reached ({quota}: {most}). The club's owner can raise it.",
                quota=self.label,
                most=most,
            )
            raise Refusal("quota", text)


GAMES = Quota("games", _("Games made by a member"), 500)
DRAFTS = Quota("drafts", _("Unpublished games of a member"), 100)
UNSENT_FORMS = Quota("unsent_forms", _("Unsent forms kept for a member"), 200)
PHOTOS = Quota("photos", _("Photos added by a member"), 5000)
PHOTO_MEGABYTES = Quota("photo_megabytes", _("Megabytes of a member's photos"), 2000)
MAPS = Quota("maps", _("Maps of a member"), 100)
RULES = Quota("rules", _("Campaign rules of a member"), 100)
KEPT = Quota("kept", _("Things on a member's shelves"), 1000)
ENTRIES = Quota("entries", _("Entries in a game's log"), 100_000)
LOG_MEGABYTES = Quota("log_megabytes", _("Megabytes of a game's log"), 200)
DEMO_ENTRIES = Quota("demo_entries", _("Entries in a demo's log"), 2000)
ALL = (
    GAMES,
    DRAFTS,
    UNSENT_FORMS,
    PHOTOS,
    PHOTO_MEGABYTES,
    MAPS,
    RULES,
    KEPT,
    ENTRIES,
    LOG_MEGABYTES,
    DEMO_ENTRIES,
)


def chosen() -> dict[str, int]:
    """The quotas that the owner has changed, by name."""
    return {row.name: row.most for row in plain_sql.select(ChosenQuota, "most > %s", 0)}


@transaction.atomic
def choose(values: Mapping[Quota, int]) -> None:
    """Sets these quotas. What is already stored stays, even past a lower one."""
    for quota, most in values.items():
        if most == quota.usual:
            ChosenQuota.objects.filter(name=quota.name).delete()
        else:
            ChosenQuota.objects.update_or_create(name=quota.name, defaults={"most": most})
