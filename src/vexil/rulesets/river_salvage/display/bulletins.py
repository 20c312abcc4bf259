"""The briefing for the turn, and the score."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Bulletin, Grid, Line, Report, _

from ..state import Skirmish, SkirmishScene
from ..wording import PLACE_NAMES, length, where
from .view import status


def bulletins(scene: SkirmishScene) -> Iterator[Bulletin]:
    if scene.state.status != "ended":
        title = _("Briefing: {battle}", battle=status(scene).headline)
        yield Bulletin("briefing", title, _briefing(scene.state))
    yield Bulletin("standings", _("Standings"), _standings(scene))


def _briefing(skirmish: Skirmish) -> Report:
    yield Line(_("The cargo is {length} from the west edge.", length=length(skirmish.cargo_x)))
    if crates := [where(crate.place, crate.at) for crate in skirmish.crates]:
        yield Line(_("Crates on the ground: {places}.", places=crates))
    rows = [
        [
            *(model.name, model.player, model.life, model.action_points),
            *(where(model.place, model.at) if model.place else None, model.carrying),
        ]
        for model in skirmish.models.values()
        if model.active
    ]
    yield Grid([_("Model"), _("Player"), _("Life"), _("Action points"), _("Place"), _("Crate")], rows)


def _standings(scene: SkirmishScene) -> Report:
    skirmish = scene.state
    yield Line(status(scene).headline, tone="strong")
    rows = [
        [
            *(player, PLACE_NAMES[bank], sum(model.active for model in skirmish.crew(player))),
            *(skirmish.carried(player), skirmish.lying(bank), skirmish.score(player)),
        ]
        for player, bank in skirmish.banks.items()
    ]
    columns = [_("Player"), _("Bank"), _("Models left"), _("Crates carried"), _("Crates on the bank")]
    yield Grid([*columns, _("Score")], rows, "R11")
