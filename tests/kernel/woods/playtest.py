from dataclasses import replace

from . import RING, outing

WEIGHTS = {"dawn": 0.5, "carry": 0.1}


def game(rng):
    return {"setup": outing(rng.randrange(RING), rng.randrange(RING), days=4)}


def known_to(forest, seat):
    """A team knows its own bands, and who else is in their woods."""
    own = {name: band for name, band in forest.bands.items() if seat and band.team == forest.bands[seat].team}
    woods = {band.wood for band in own.values()}
    return own, {name: band.wood for name, band in forest.bands.items() if band.wood in woods}


def twin_setup(setup, seat, rng):
    return setup | {
        "bands": [
            band | {"wood": rng.randrange(RING)} if band["team"] != _team(seat) else band
            for band in setup["bands"]
        ]
    }


def twin_order(command, forest, seat, rng):
    """An enemy forages where it would have marched, with other words."""
    if command.do == "march" and forest.bands[command.fields["player"]].team != _team(seat):
        return replace(command, do="forage", fields={"player": command.fields["player"]}, say="Other words")
    return None


def _team(seat):
    return {"ana": "Red", "cy": "Red", "bob": "Blue"}.get(seat)
