"""C5: agreeing on a battle, and settling it."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import Field

from vexil.kernel import Event, Name, Order, PhotoId, Prose, Refusal, Whole, _, name_key
from vexil.tabletop.confirming import confirmed, opponents, submit

from ..events.battles import Agreed, Recounted, Reported, Settled
from ..state import Account, Battle, CampaignDesk, Sector, Verdict
from ..wording import army_name
from .checks import find_army, find_sector
from .pins import assailant, end_campaign, repin, reveal_all

MOST_PHOTOS = 12


def _own_battle(desk: CampaignDesk, sector: Sector) -> Battle:
    if sector.battle is None:
        raise Refusal("C5", _("No battle is pending in {sector}.", sector=sector.name), "sector")
    desk.require(*desk.state.players_in(sector.battle))
    return sector.battle


class Agree(Order):
    do = "agree"
    rule = "C5"
    summary = _("A player in a battle enters the points and the scenario that were agreed.")
    sector: Name
    points: Whole
    scenario: Name | None = None

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        sector = find_sector(campaign.sectors, self.sector, "sector")
        _own_battle(desk, sector)
        if self.points < 1:
            raise Refusal("C5", _("A battle is played for 1 point or more."), "points")
        scenario = scenario_in(desk, sector, self.scenario)
        desk.touch("sector", sector.id, "terms")
        yield Agreed(sector=sector.id, sector_name=sector.name, points=self.points, scenario=scenario)


def scenario_in(desk: CampaignDesk, sector: Sector, wanted: str | None) -> str | None:
    """C11: the palace has a scenario of its own."""
    gate = desk.state.city.gate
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

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        sector = find_sector(campaign.sectors, self.sector, "sector")
        winner = self.winner and find_army(campaign, self.winner, "winner").name
        battle = _own_battle(desk, sector)
        if winner and winner not in sector.fighters:
            text = _(
                "The battle for {sector} is not fought by {army}.", army=army_name(winner), sector=sector.name
            )
            raise Refusal("C5", text, "winner")
        if self.reason and not desk.by_referee:
            raise Refusal("C5", _("Only the referee settles a battle with a reason."), "reason")
        desk.touch("sector", sector.id, "report")
        verdict = Verdict(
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

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        sector = find_sector(desk.state.sectors, self.sector, "sector")
        battle = _own_battle(desk, sector)
        yield from _settle(desk, sector, battle, confirmed(desk, battle.report, "C5").winner)


def _settle(
    desk: CampaignDesk, sector: Sector, battle: Battle, winner: str | None, reason: str | None = None
) -> Iterator[Event]:
    """The winner takes the sector and the others lose their pins. On a draw only the holder stays."""
    campaign = desk.state
    holder, attacker = winner or sector.pins[0], assailant(campaign)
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
    yield from repin(desk, sector, [holder])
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
        "A player gives his written report and photos of a battle, pending or fought, in place of his last."
    )
    after_end = True
    battle: Whole
    text: Prose | None = None
    photos: list[PhotoId] = Field([], max_length=MOST_PHOTOS)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        battle = campaign.battle_numbered(self.battle)
        if battle is None:
            raise Refusal("unknown", _("There is no battle number {number}.", number=self.battle), "battle")
        desk.require(*campaign.players_in(battle))
        if not self.text and not self.photos:
            raise Refusal("C5", _("Write something, or add a photo."), "text")
        # Not a touch of the sector: telling a battle must not make its confirmation stale.
        desk.touch("account", str(battle.number), desk.seat)
        desk.rely_on("sector", battle.sector, "pins")
        yield Recounted(
            battle=battle.number,
            sector_name=campaign.sectors[battle.sector].name,
            by=desk.seat,
            account=Account(text=self.text or None, photos=self.photos),
        )
