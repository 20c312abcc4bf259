"""Skirmishes in a few lines. Ana has the south bank, and Bob the north."""

from tests.play import give, open_game
from vexil.kernel.seeing.story import story

FAIL = [1, 1]


def model(name, **profile):
    return {"name": name, "life": 4, "action_points": 3, "agility": 0} | profile


def setup(mode="table", ana=None, bob=None):
    return {
        "mode": mode,
        "players": [
            {"name": "ana", "bank": "south", "models": ana or [model("Otter")]},
            {"name": "bob", "bank": "north", "models": bob or [model("Heron")]},
        ],
    }


def bridged(mode="table", ana=None, bob=None, **options):
    """With the bridge at x = 110, out of most tests' way."""
    game = open_game("river-salvage", setup(mode, ana, bob), **options)
    give(game, "ana", "place_bridge", dice=[6, 6])
    return game


def started(mode="table", ana=None, bob=None, **options):
    game = bridged(mode, ana, bob, **options)
    skirmish = game.position.state
    for player, bank in skirmish.banks.items():
        crew = skirmish.crew(player)
        centres = skirmish.ground.line_up(bank, [each.profile.base for each in crew])
        for each, centre in zip(crew, centres, strict=True):
            give(game, player, "deploy", model=each.name, to=list(centre) if mode == "screen" else bank)
    return game


def act(game, name, do, **fields):
    """An order from the model's owner."""
    return give(game, game.position.state.models[name].player, do, model=name, **fields)


def place(game, **places):
    for name, to in places.items():
        act(game, name, "move", to=to)
    return game


def load(game, name):
    """Hands a model a crate, wherever it stands."""
    give(game, "referee", "correct", path=f"models.{name}.carrying", value=True, reason="test")


def seen(game, name, *fields):
    values = tuple(game.view()["models"][name][field] for field in fields)
    return values if len(values) > 1 else values[0]


def last_lines(game):
    """The lines of the latest entry."""
    return [str(block.text) for block in story(game)[-1].blocks if hasattr(block, "text")]
