"""An army that a player signs up, for the referee to approve. A newcomer's faction takes its territory."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import Field

from vexil.kernel import N_, Ask, Choice, Name, Phrase, Pick, SignUp, _, name_key, spelling

from ..setup.models import ArmyList
from ..state import Campaign, CampaignScene


class SignedArmy(ArmyList):
    faction: Name = Field(
        title=N_("Faction"), description=N_("If you already have a faction here, the army joins that one.")
    )
    territory: Name = Field(
        title=N_("Territory"), description=N_("A new faction takes it. No other faction's army may be there.")
    )


def _into_setup(setup: Mapping[str, Any], army: dict[str, Any], seat: str) -> dict[str, Any]:
    factions, lands = list(setup.get("factions", ())), list(setup.get("territories", ()))
    faction = next((each["name"] for each in factions if spelling(seat, [each["player"]])), None)
    if faction is None:
        faction, home = army["faction"], name_key(army["territory"])
        factions.append({"name": faction, "player": seat})
        lands = [land | {"owner": faction} if name_key(land["name"]) == home else land for land in lands]
    armies = [*setup.get("armies", ()), army | {"faction": faction}]
    return {**setup, "factions": factions, "territories": lands, "armies": armies}


def _orders(scene: CampaignScene, army: dict[str, Any], seat: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if (faction := scene.state.faction_of(seat)) is None:
        faction = army["faction"]
        yield (
            "add_faction",
            {"faction": {"name": faction, "player": seat}, "territories": [army["territory"]]},
        )
    yield "enlist", {"army": army | {"faction": faction}}


def _offering(ask: Ask, game: Campaign | Mapping[str, Any]) -> Ask:
    """Makes the territory field a choice, with the land that nobody owns first."""
    if ask.name != "territory":
        return ask
    if isinstance(game, Campaign):
        owners = {name: land.owner for name, land in game.territories.items()}
    else:
        owners = {land["name"]: land.get("owner") for land in game.get("territories", ())}
    names = sorted(owners, key=lambda name: (owners[name] is not None, name_key(name)))
    return Choice(ask.name, ask.label, [Pick(name, name, owners[name]) for name in names], help=ask.help)


def _why_closed(scene: CampaignScene) -> Phrase | None:
    return _("A single battle takes no other faction or army.") if scene.state.single else None


SIGN_UP = SignUp(
    model=SignedArmy,
    fills="factions",
    into_setup=_into_setup,
    orders=_orders,
    offering=_offering,
    why_closed=_why_closed,
)
