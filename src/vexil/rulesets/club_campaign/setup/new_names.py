"""What the parts of a club's rules are called after a series of renamings in the editor."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from .campaign_rules import OWNERS, CampaignRules

T = TypeVar("T")


@dataclass(frozen=True)
class NewNames:
    # By a part's key, as `names_by_part` gives it, each old name with its new one.
    parts: dict[str, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def after(cls, renamings: Iterable[Sequence[str]], old: CampaignRules, new: CampaignRules) -> NewNames:
        """The new names after these renamings, each a part, an owner or "", a name and its next name.

        One is passed over unless it leads from a name of the old rules to one of the new.
        """
        now = {part: {name: name for name in names} for part, names in names_by_part(old).items()}
        for part, owner, was, called in renamings:
            if part == "catalogues" and owner:
                # A catalogue's rows are filed under its old name.
                owner = next((first for first, last in now[part].items() if last == owner), owner)
            key = f"{part} {owner}".strip()
            if was != called and was in now.get(key, {}).values():
                # Whatever had the name before must have been removed.
                now[key] = {
                    first: called if last == was else last
                    for first, last in now[key].items()
                    if last != called
                }
        kept = names_by_part(new)
        kept |= {
            f"catalogues {name}": new.catalogues.get(now["catalogues"].get(name, ""), ())
            for name in old.catalogues
        }
        changed = {
            part: {first: last for first, last in names.items() if first != last and last in kept[part]}
            for part, names in now.items()
        }
        return cls({part: names for part, names in changed.items() if names})

    def of(self, part: str, name: str) -> str:
        return self.parts.get(part, {}).get(name, name)

    def rekeyed(self, part: str, entries: dict[str, T]) -> dict[str, T]:
        """The entries under their new names. One whose name a renamed entry takes is dropped."""
        names = self.parts.get(part, {})
        taken = set(names.values()) - names.keys()
        return {names.get(name, name): entry for name, entry in entries.items() if name not in taken}


def names_by_part(rules: CampaignRules) -> dict[str, Collection[str]]:
    return {
        **{f"values {owner}": rules.values.of(owner) for owner in OWNERS},
        **{f"kinds {owner}": rules.kinds.of(owner) for owner in ("unit", "place")},
        "phases": [phase.name for phase in rules.phases],
        "results": rules.battles.result_names,
        "asks": rules.battles.asks,
        "actions": rules.actions,
        "tables": rules.tables,
        "catalogues": rules.catalogues,
        **{f"catalogues {name}": rows for name, rows in rules.catalogues.items()},
    }
