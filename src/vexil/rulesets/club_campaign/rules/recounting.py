"""A player tells a battle in their own words, with photos."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import Field

from vexil.kernel import Order, PhotoId, Positive, Prose, Refusal, _

from ..events.battles import Recounted
from ..state import Account, CampaignDesk, CampaignScene
from .checks import battle_numbered

MOST_PHOTOS = 12


class Recount(Order):
    do = "recount"
    rule = "K14"
    summary = _("A player gives their story and photos of a battle, which replace their last.")
    after_end = True
    battle: Positive
    text: Prose | None = None
    photos: list[PhotoId] = Field([], max_length=MOST_PHOTOS)

    def check_legal(self, scene: CampaignScene) -> None:
        campaign, battle = scene.state, battle_numbered(scene, self.battle)
        if not scene.by_referee:
            scene.require(*(campaign.forces[name].player for name in battle.forces))
        if battle.status == "dropped":
            raise Refusal("K14", _("This battle was never fought."), "battle")
        if not (self.text or self.photos or scene.seat in campaign.accounts.get(self.battle, {})):
            raise Refusal("K14", _("Write something, or add a photo."), "text")

    def decide(self, desk: CampaignDesk) -> Iterator[Recounted]:
        # Not a touch of the battle: telling it must not make its confirmation stale.
        desk.touch("account", str(self.battle), desk.seat)
        desk.stale_only_if("account", str(self.battle), desk.seat)
        desk.rely_on("opened", str(self.battle))
        account = Account(text=self.text or None, photos=self.photos)
        yield Recounted(battle=self.battle, by=desk.seat, account=account)
