"""E12, E13, E15–E18: what only a siege has."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, PhotoId, Refusal, Whole, _

from ..events.battles import CapitulationOffered, CapitulationRefused, DefenceLost
from ..events.preparations import LayoutSet, MoatDug, Reserved, Sallied, WorksBought
from ..setup.options import MOST_POINTS
from ..state import CampaignDesk, CampaignScene, Conflict, Formation, Reserve, Works
from ..wording import ITEMS, MOATS, ZONES
from .aftermath import end_battle
from .checks import (
    ConflictOrder,
    check_affordable,
    check_range,
    find_defence,
    find_formation,
    one_of,
    pay,
    refund_works,
    require,
)
from .forces import fielded, reserve_places, standing_reserves
from .scoring import LAST_SIEGE_TURN

_PRICES: dict[tuple[str, str | None], int] = {
    ("trench", "far"): 30,
    ("trench", "near"): 60,
    ("bunker", "far"): 30,
    ("tank-trap", "far"): 20,
    ("tank-trap", "near"): 40,
    ("wire", "far"): 10,
    ("wire", "near"): 20,
}


def prices(scene: CampaignScene, conflict: Conflict) -> dict[tuple[str, str | None], int]:
    """E16: the price of each kind of siege works on sale, by item and zone."""
    return _PRICES | ({("bridge", None): scene.options.bridge_cost} if conflict.moat else {})


class Sally(ConflictOrder):
    do = "sally"
    rule = "E12"
    summary = _("The defender leaves its fort, and fights a field battle instead of a siege.")

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        require(scene, conflict.defender)
        self.check_siege(conflict)
        if conflict.turn or conflict.battle > 1:
            raise Refusal("E12", _("The defender may sally only before the first battle."))

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        desk.touch("conflict", conflict.territory)
        refund = list(refund_works(desk, conflict))
        yield Sallied(territory=conflict.territory, faction=conflict.defender)
        yield from refund


def _other_reserves(scene: CampaignScene, conflict: Conflict, formation: Formation) -> list[Reserve]:
    return [each for each in standing_reserves(scene, conflict) if each != conflict.reserve_of(formation)]


class HoldInReserve(ConflictOrder):
    do = "reserve"
    rule = "E15"
    summary = _("The besieger holds a formation back, and declares when and where it will enter.")
    army: Name
    formation: Name
    turn: Whole
    entry: Name

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        _army, formation = find_formation(scene.state, self.army, self.formation)
        require(scene, conflict.attacker)
        self.check_siege(conflict)
        self.check_preparing(conflict)
        if formation not in fielded(scene, conflict, conflict.attacker):
            text = _(
                "{formation} is not among the attacker's committed formations.", formation=formation.name
            )
            raise Refusal("E15", text, "formation")
        if len(_other_reserves(scene, conflict, formation)) >= (places := reserve_places(scene, conflict)):
            text = _(
                "One committed formation in four may be held back, which makes {most} here.", most=places
            )
            raise Refusal("E15", text)
        check_range(self.turn, 1, LAST_SIEGE_TURN, "E15", _("Turn"), "turn")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        army, formation = find_formation(desk.state, self.army, self.formation)
        others = _other_reserves(desk, conflict, formation)
        desk.touch("conflict", conflict.territory, "side", conflict.attacker)
        desk.rely_on("conflict", conflict.territory, "criticals")
        reserve = Reserve(army=army.name, formation=formation.name, turn=self.turn, entry=self.entry)
        yield Reserved(territory=conflict.territory, others=others, reserve=reserve)


class BuyWorks(ConflictOrder):
    do = "buy_works"
    rule = "E16"
    summary = _("The besieger buys siege works for this battle.")
    item: Name
    zone: Name | None = None
    count: Whole = 1

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        require(scene, conflict.attacker)
        self.check_siege(conflict)
        self.check_preparing(conflict)
        item, zone = self._item_and_zone()
        if item == "bridge" and not conflict.moat:
            raise Refusal("E16", _("A bridge needs a moat to cross."), "item")
        if (item == "bridge") != (zone is None):
            raise Refusal("E16", _("A bridge has no zone. All other works need one: far or near."), "zone")
        price = prices(scene, conflict).get((item, zone))
        if price is None:
            raise Refusal("E16", _("A bunker may stand only in the attacker's own zone."), "zone")
        check_range(self.count, 1, MOST_POINTS, "E16", _("Count"), "count")
        check_affordable(scene, conflict.attacker, price * self.count, "E16")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        item, zone = self._item_and_zone()
        price = prices(desk, conflict)[item, zone]
        desk.touch("conflict", conflict.territory, "works")
        if item == "bridge":
            desk.rely_on("conflict", conflict.territory, "moat")
        works = Works(item=item, zone=zone, count=self.count, cost=price * self.count)
        yield WorksBought(territory=conflict.territory, works=works)
        yield from pay(desk, conflict.attacker, works.cost)

    def _item_and_zone(self) -> tuple[str, str | None]:
        item = one_of(self.item, ITEMS, "E16", "item")
        zone = self.zone and one_of(self.zone, ZONES, "E16", "zone")
        return item, zone


class DigMoat(ConflictOrder):
    do = "dig_moat"
    rule = "E16"
    summary = _("The defender of a base digs a mined or a toxic moat.")
    kind: Name

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        require(scene, conflict.defender)
        self.check_siege(conflict)
        self.check_preparing(conflict)
        if scene.state.territories[conflict.territory].fort != "base":
            raise Refusal("E16", _("Only a base can have a moat."))
        if conflict.moat:
            raise Refusal("E16", _("The moat is already dug."))
        one_of(self.kind, MOATS, "E16", "kind")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        desk.touch("conflict", conflict.territory, "moat")
        yield MoatDug(territory=conflict.territory, kind=one_of(self.kind, MOATS, "E16", "kind"))


class SetLayout(ConflictOrder):
    do = "set_layout"
    rule = "E17"
    summary = _("The defender chooses the gates, and may add a photo, until a first siege fixes the layout.")
    gates: Whole
    photo: PhotoId | None = None

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        fort = scene.state.territories[conflict.territory]
        require(scene, conflict.defender)
        self.check_siege(conflict)
        if fort.layout_fixed:
            raise Refusal("E17", _("The layout of {territory} is fixed for good.", territory=fort.name))
        check_range(self.gates, 1, 2, "E17", _("Gates"), "gates")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        fort = desk.state.territories[conflict.territory]
        desk.touch("conflict", fort.name, "layout")
        # A photo of other gates would show another fort.
        photo = self.photo or (fort.photo if fort.gates in (None, self.gates) else None)
        yield LayoutSet(territory=fort.name, gates=self.gates, photo=photo, fixed=False)


class PhotographFort(ConflictOrder):
    do = "photograph_fort"
    rule = "E17"
    summary = _("The defender adds the photo of a fort whose layout was fixed without one.")
    photo: PhotoId

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        fort = scene.state.territories[conflict.territory]
        require(scene, conflict.defender)
        self.check_siege(conflict)
        if fort.gates is None or not fort.layout_fixed or fort.photo:
            raise Refusal("E17", _("This is only for a fixed layout that has no photo."))

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        fort = desk.state.territories[conflict.territory]
        assert fort.gates
        desk.touch("conflict", fort.name, "layout")
        yield LayoutSet(territory=fort.name, gates=fort.gates, photo=self.photo, fixed=True)


class LoseDefence(ConflictOrder):
    do = "lose_defence"
    rule = "E13"
    summary = _("The defender marks a fixed defence as destroyed.")
    name: Name

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        fort = scene.state.territories[conflict.territory]
        name = find_defence(fort, self.name)
        require(scene, conflict.defender)
        self.check_siege(conflict)
        self.check_fighting(conflict)
        if fort.defences[name] == "destroyed":
            raise Refusal("E13", _("{name} is already destroyed.", name=name), "name")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        name = find_defence(desk.state.territories[conflict.territory], self.name)
        desk.touch("conflict", conflict.territory, "defence", name)
        yield DefenceLost(territory=conflict.territory, name=name)


class OfferCapitulation(ConflictOrder):
    do = "offer_capitulation"
    rule = "E18"
    summary = _("The besieger calls on the defender to give up: once a siege, at the start of a turn.")

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        require(scene, conflict.attacker)
        self.check_siege(conflict)
        self.check_fighting(conflict)
        if conflict.capitulation:
            raise Refusal("E18", _("Capitulation can be offered only once in a siege."))
        if conflict.withdrawing:
            raise Refusal("E18", _("Capitulation cannot be offered once a withdrawal is announced."))
        if conflict.casualties_this_turn:
            raise Refusal("E18", _("This turn is under way. Make the offer at the start of the next."))

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        desk.touch("conflict", conflict.territory)
        yield CapitulationOffered(
            territory=conflict.territory, attacker=conflict.attacker, defender=conflict.defender
        )


class AnswerCapitulation(ConflictOrder):
    do = "answer_capitulation"
    rule = "E18"
    summary = _("The defender accepts the offer, and so loses and retreats, or fights on.")
    accept: bool

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        require(scene, conflict.defender)
        if not conflict.in_battle or conflict.capitulation != "offered":
            raise Refusal("E18", _("No offer of capitulation is waiting for an answer."))

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        desk.touch("conflict", conflict.territory)
        if self.accept:
            yield from end_battle(desk, conflict, conflict.attacker, "capitulation")
        else:
            yield CapitulationRefused(territory=conflict.territory, defender=conflict.defender)
