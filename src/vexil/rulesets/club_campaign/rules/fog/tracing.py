"""K16 and K18: works formulas out, and notes who may know all that they read."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from ...formulas.parser import Written
from ...formulas.values import Scope, Value, items_of
from ...state import Campaign, Force, Place, Thing, Unit, is_among
from ..world import World
from .eyes import NOBODY, Audience, Eyes, among
from .known import known_by

# A change to one of these changes who sees what.
_ALLEGIANCES = ("team", "force", "owner")


def world_of(campaign: Campaign) -> World:
    """A world for a page or a check. With secrets, it is one that can tell which values are hidden."""
    return TracingWorld(campaign) if campaign.keeps_secrets else World(campaign)


class TracingWorld(World):
    """The world of a campaign with secrets: the true one, or what a seat knows of it."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.eyes = Eyes(campaign)
        # Those who may know all that was read since it was last set to None.
        self.audience: Audience = None
        # If it is not None, it gathers by thing those who may know what was read of it.
        self.by_thing: dict[int, Audience] | None = None
        self._audiences: dict[Hashable, Audience] = {}
        self._known_by: dict[str, World] = {}

    def narrow(self, audience: Audience) -> None:
        if audience is not None:
            self.audience = audience if self.audience is None else self.audience & audience

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Within it, `audience` starts from everybody. What is read there still counts afterwards."""
        outer, self.audience = self.audience, None
        try:
            yield
        finally:
            self.narrow(outer)

    def forget(self, name: str | None = None) -> None:
        self._known_by.clear()
        if name is None or name in _ALLEGIANCES:
            self.eyes, name = Eyes(self.campaign), None
        super().forget(name)

    def seen_by(self, seat: str | None) -> World:
        if self.campaign.fog or seat is None:
            return self
        if seat not in self._known_by:
            self.spend(len(self.campaign.units) + len(self.campaign.places))
            self._known_by[seat] = TracingWorld(known_by(self.campaign, seat))
        return self._known_by[seat]

    def everywhere(self, name: str) -> Value:
        if name == "units" and self.campaign.lookouts:
            self.narrow(NOBODY)
        return super().everywhere(name)

    def called(self, kind: str, name: str) -> Value:
        thing = super().called(kind, name)
        if kind == "unit" and self.campaign.lookouts:
            self.narrow(self.eyes.seeing(thing) if thing else NOBODY)
        return thing

    def mention(self, value: Value) -> None:
        super().mention(value)
        self.narrow(among(*(self.eyes.seeing(item) for item in items_of(value) if isinstance(item, Unit))))

    def attribute(self, thing: Value, name: str, scope: Scope) -> Value:
        if not isinstance(thing, Unit | Force | Place | Campaign):
            return super().attribute(thing, name, scope)
        outer, self.audience = self.audience, self.eyes.reading(thing, name)
        try:
            if isinstance(stored := thing.values.get(name), dict):
                self.narrow(self.eyes.seeing_all_in(stored))
            return super().attribute(thing, name, scope)
        finally:
            if self.by_thing is not None:
                self.by_thing[id(thing)] = among(self.by_thing.get(id(thing)), self.audience)
            self.narrow(outer)

    def _worked_out(self, thing: Thing, name: str) -> Value:
        """As in `World`, but a cached value reads nothing, so its audience is cached with it."""
        key = thing.OWNER, thing.key
        if key in self._known.get(name, ()):
            self.narrow(self._audiences[name, key])
            return super()._worked_out(thing, name)
        with self.apart():
            value = super()._worked_out(thing, name)
            self._audiences[name, key] = self.audience
        return value

    def ranks(self) -> dict[str, int]:
        # Whether ranks are hidden is settled by the rules, whatever is read this time.
        outer = self.audience
        try:
            return super().ranks()
        finally:
            self.audience = outer

    def _is_known(self) -> bool:
        return self.campaign.fog is None or is_among(self.campaign.fog.seat, self.audience)

    def knows(self, written: Written, scope: Scope) -> bool:
        self.audience = None
        self.value(written, scope)
        return self._is_known()

    def shows(self, thing: Thing, name: str) -> bool:
        """Whether the reader may be shown `thing.name`.

        A team's own value that counts others' units is worked out from those in sight.
        """
        fog = self.campaign.fog
        if fog is None:
            return True
        if fog.seat in self.eyes.keepers(thing):
            if name in thing.values:
                return True
            if name != "rank" and (thing.OWNER, name) not in self.campaign.secrecy.values:
                return True
        self.audience = None
        self.value_of(thing, name)
        return self._is_known()

    def text(self, template: str | None, scope: Scope) -> str | None:
        """The filled-in text, or None if it would fill in what its reader does not know."""
        with self.apart():
            filled = super().text(template, scope)
            return filled if self._is_known() else None
