"""C5: the orders about a battle, which players fight with miniatures: its terms, result and story."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import Field

from vexil.kernel import Event, Name, Order, PhotoId, Prose, Refusal, Whole, _, name_key
from vexil.tabletop.confirming import confirmed, opponents, submit

from ..events.battles import Agreed, Recounted, Reported, Settled
from ..state import Account, Battle, CampaignDesk, CampaignScene, ReportedResult, Sector
from ..wording import army_name
from .consequences import end_campaign, palace_attacker, reveal_all, set_pins
from .lookup import find_army, find_sector

MOST_PHOTOS = 12


def _own_battle(scene: CampaignScene, sector: Sector) -> Battle:
    """The battle pending here. Refuses if there is none, or if the seat plays no army in it."""
    if sector.battle is None:
        raise Refusal("C5", _("No battle is pending in {sector}.", sector=sector.name), "sector")
    scene.require(*scene.state.players_in(sector.battle))
    return sector.battle


class Agree(Order):
    do = "agree"
    rule = "C5"
    summary = _("A player in a battle enters the points and the scenario that were agreed.")
    sector: Name
    points: Whole
    scenario: Name | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        sector = find_sector(campaign.sectors, self.sector, "sector")
        _own_battle(scene, sector)
        if self.points < 1:
            raise Refusal("C5", _("A battle is played for 1 point or more."), "points")
        scenario_in(scene, sector, self.scenario)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        sector = find_sector(desk.state.sectors, self.sector, "sector")
        scenario = scenario_in(desk, sector, self.scenario)
        desk.touch("sector", sector.id, "terms")
        yield Agreed(sector=sector.id, sector_name=sector.name, points=self.points, scenario=scenario)


def scenario_in(scene: CampaignScene, sector: Sector, wanted: str | None) -> str | None:
    """The scenario to play in this sector. C11: the palace has its own, and refuses another."""
    gate = scene.state.city.gate
    if gate is None or gate.sector != sector.id:
        return wanted
    if wanted and name_key(wanted) != name_key(gate.scenario):
        # Not its translated name, which a game file cannot use.
        text = _(
            "The scenario in {sector} is always: {scenario}.", sector=sector.name, scenario=gate.scenario
        )
        raise Refusal("C11", text, "scenario")
    return gate.scenario


class ReportBattle(Order):
    do = "report"
    rule = "C5"
    summary = _(
        "A player in a battle names its winner, or null for a draw. The referee's report acts at once."
    )
    sector: Name
    winner: Name | None
    reason: Prose | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        sector = find_sector(campaign.sectors, self.sector, "sector")
        winner = self.winner and find_army(campaign, self.winner, "winner").name
        _own_battle(scene, sector)
        if winner and winner not in sector.fighters:
            text = _(
                "The battle for {sector} is not fought by {army}.", army=army_name(winner), sector=sector.name
            )
            raise Refusal("C5", text, "winner")
        if self.reason and not scene.by_referee:
            raise Refusal("C5", _("Only the referee settles a battle with a reason."), "reason")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        sector = find_sector(campaign.sectors, self.sector, "sector")
        winner = self.winner and find_army(campaign, self.winner, "winner").name
        battle = sector.battle
        assert battle is not None
        desk.touch("sector", sector.id, "report")
        verdict = ReportedResult(
            by=desk.seat,
            confirmers=opponents(desk.seat, campaign.players_in(battle)),
            winner=winner,
        )
        yield from submit(
            verdict,
            wait=lambda verdict: Reported(sector=sector.id, sector_name=sector.name, verdict=verdict),
            settle=lambda verdict: _settle(desk, sector, battle, verdict.winner, self.reason),
            last=battle.report,
        )


class Confirm(Order):
    do = "confirm"
    rule = "C5"
    summary = _("Any one opponent confirms a battle's report, which then counts.")
    sector: Name

    def check_legal(self, scene: CampaignScene) -> None:
        sector = find_sector(scene.state.sectors, self.sector, "sector")
        confirmed(scene, _own_battle(scene, sector).report, "C5")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        sector = find_sector(desk.state.sectors, self.sector, "sector")
        battle = sector.battle
        assert battle is not None and battle.report is not None
        yield from _settle(desk, sector, battle, battle.report.winner)


def _settle(
    desk: CampaignDesk, sector: Sector, battle: Battle, winner: str | None, reason: str | None = None
) -> Iterator[Event]:
    """Applies a result: the winner takes the sector, and the others lose their pins.

    On a draw only the holder stays.
    """
    campaign = desk.state
    holder, attacker = winner or sector.pins[0], palace_attacker(campaign)
    units = {
        army.name: names
        for army in campaign.armies_in(battle)
        if (names := [unit.name for unit in army.units.values() if unit.sector == sector.id])
    }
    for army, names in units.items():
        for name in names:
            desk.touch("unit", army, name)
    yield from reveal_all(desk, sector, battle)
    yield Settled(
        sector=sector.id,
        sector_name=sector.name,
        fighters=sector.fighters,
        winner=winner,
        holder=holder,
        units=units,
        reason=reason or None,
    )
    yield from set_pins(desk, sector, [holder])
    if (
        campaign.is_palace(sector)
        and winner
        and (winner == attacker or desk.options.palace_ends == "any-win")
    ):
        yield end_campaign(desk, "assault")


class Recount(Order):
    do = "recount"
    rule = "C5"
    summary = _(
        "A player gives their written report and photos of a battle, pending or fought, replacing their last."
    )
    after_end = True
    battle: Whole
    text: Prose | None = None
    photos: list[PhotoId] = Field([], max_length=MOST_PHOTOS)

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        battle = campaign.battle_numbered(self.battle)
        if battle is None:
            raise Refusal("unknown", _("There is no battle number {number}.", number=self.battle), "battle")
        scene.require(*campaign.players_in(battle))
        if not self.text and not self.photos:
            raise Refusal("C5", _("Write something, or add a photo."), "text")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        battle = campaign.battle_numbered(self.battle)
        assert battle is not None
        # Not a touch of the sector: telling a battle must not make its confirmation stale.
        desk.touch("account", str(battle.number), desk.seat)
        desk.rely_on("sector", battle.sector, "pins")
        yield Recounted(
            battle=battle.number,
            sector_name=campaign.sectors[battle.sector].name,
            by=desk.seat,
            account=Account(text=self.text or None, photos=self.photos),
        )
