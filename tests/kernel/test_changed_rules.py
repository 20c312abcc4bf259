"""A change to a rule set's limits or options never stops a stored game from opening."""

from dataclasses import dataclass, field, replace

import pytest
from pydantic import Field, field_validator, model_validator

from tests.kernel.toy import RACE, RaceOptions, race, scores
from tests.play import SECRET, START, give, refused
from vexil.kernel import Event, Game, Invalid, Model, Options, Setup, Status, _, option
from vexil.kernel.inputs.refusal import Refusal, UnreadableLog
from vexil.kernel.recording.log import MemoryLog


def fleet_rules(*, most, strict):
    """Each call makes the models anew, as another version of the rule set would have them."""

    class Gun(Model):
        force: int = Field(le=most)
        pattern: str = Field("Mk I", max_length=most, alias="class")

        @field_validator("pattern")
        @classmethod
        def _no_second_mark(cls, pattern):
            if strict and "II" in pattern:
                raise Invalid(_("No."))
            return pattern

    class Ship(Model):
        guns: list[Gun] = Field(max_length=most)
        spare: Gun | None = None

        @model_validator(mode="after")
        def _no_spare(self):
            assert not (strict and self.spare)
            return self

    class Launched(Event):
        event = "launched"
        ship: Ship

        def apply(self, fleet):
            fleet.ships.append(self.ship)

    @dataclass
    class Fleet:
        ships: list[Ship] = field(default_factory=list)

    class Opening(Setup):
        ship: Ship

    class FleetOptions(Options):
        rounds: int = option(1, "Rounds", "", rule="R1", mark="house", le=most)

    return replace(
        RACE,
        setup=Opening,
        options=FleetOptions,
        state=Fleet,
        events=[Launched],
        open=lambda opening, _desk: [Launched(ship=opening.ship)],
        status=lambda _scene: Status("At sea"),
        view=lambda scene: {"ship": scene.state.ships[0].model_dump(), "rounds": scene.options.rounds},
    )


@pytest.mark.parametrize("later", [{"most": 2, "strict": False}, {"most": 9, "strict": True}])
def test_a_lower_limit_or_a_new_check_refuses_new_input_and_opens_the_old_game(later):
    gun = {"force": 8, "class": "Mk II"}
    setup = {"ship": {"guns": [gun] * 5, "spare": gun}}
    old = Game.open(fleet_rules(most=9, strict=False), setup, options={"rounds": 7}, at=START, secret=SECRET)
    rules = fleet_rules(**later)
    with pytest.raises(Refusal):
        Game.open(rules, setup, at=START, secret=SECRET)

    game = Game(rules, MemoryLog(old.log), SECRET)
    assert game.view() == old.view() == {"ship": setup["ship"], "rounds": 7}
    assert Game(rules, game.log, SECRET, game.snapshot()).view() == old.view()
    assert give(game, "referee", "pause")


class RenamedOptions(Options):
    goal: int = RaceOptions.model_fields["goal"]
    pace: int = option(1, "Pace", "What a step is worth.", rule="R1", mark="house")


def stride_to_pace(options, version):
    assert version == 1
    return {"pace" if name == "stride" else name: value for name, value in options.items()}


def test_a_renamed_option_is_upgraded_in_the_opening_and_in_later_changes():
    old = race(stride=2)
    give(old, "ana", "step")
    give(old, "referee", "set_options", options={"stride": 5})
    rules = replace(RACE, options=RenamedOptions, format=2, upgrade_options=stride_to_pace)
    game = Game(rules, MemoryLog(old.log), SECRET)
    assert (game.scene_at(1, None).options.pace, game.scene(None).options.pace) == (2, 5)
    assert scores(game) == (2, 0)
    assert str(game.seen_by(None).story()[-1].blocks[0].text) == "The option “Pace” changes from 2 to 5."
    assert refused(game, "referee", "set_options", options={"stride": 1})


def test_an_option_renamed_with_no_upgrade_is_named():
    game = Game(replace(RACE, options=RenamedOptions), MemoryLog(race().log), SECRET)
    with pytest.raises(UnreadableLog, match="an option, “stride”, that"):
        game.status()
