"""Small campaigns for the rule tests. Ana plays the empire, Bob the orks and Cleo the eldar."""

from tests.play import give, open_game, refused

PLAYERS = {"empire": "ana", "orks": "bob", "eldar": "cleo"}


def formation(name, points=1000, units=10, **more):
    return {"name": name, "points": points, "units": units, **more}


def army(name, faction, territory, *formations, **more):
    formations = list(formations) or [formation("Troops")]
    return {"name": name, "faction": faction, "territory": territory, "formations": formations, **more}


def cadia(*formations, name="Cadia", at="Camp", **more):
    return army(name, "empire", at, *formations, **more)


def mob(*formations, name="Mob", at="Ford", **more):
    return army(name, "orks", at, *formations, **more)


def setup(*armies, purse=0, **lands):
    """Ford borders Camp, Hill, Marsh and Wood. A keyword changes the territory of that name."""
    territories = {
        "Ford": {"owner": "orks", "borders": ["Camp", "Hill", "Marsh", "Wood"]},
        "Camp": {"owner": "empire", "borders": ["Home", "Hill"]},
        "Home": {"owner": "empire", "fort": "base"},
        "Hill": {"owner": "orks"},
        "Marsh": {},
        "Wood": {"owner": "eldar", "borders": ["Camp", "Marsh", "Hill"]},
    }
    return {
        "factions": [
            {"name": name, "player": each, "reinforcement_points": purse} for name, each in PLAYERS.items()
        ],
        "territories": [{"name": name} | land | lands.get(name, {}) for name, land in territories.items()],
        "armies": list(armies) or [cadia(), mob()],
    }


class Table:
    """A campaign in which an order names Ford, unless it names another territory."""

    def __init__(self, *armies, options=None, **changes):
        self.game = open_game("epic-campaign", setup(*armies, **changes), **(options or {}))

    def _fields(self, do, fields):
        kind = self.game.ruleset.orders_by_name.get(do)
        return {"territory": "Ford"} | fields if kind and "territory" in kind.model_fields else fields

    def give(self, by, do, /, **fields):
        give(self.game, by, do, **self._fields(do, fields))
        return self

    def refusal(self, by, do, /, **fields):
        return refused(self.game, by, do, **self._fields(do, fields)).rule

    def invade(self, *armies):
        return self.give("ana", "invade", armies=list(armies) or ["Cadia"])

    def start(self, **fields):
        return self.give("referee", "start_battle", **fields)

    def until(self, turn):
        while self["conflicts.Ford.turn"] < turn:
            self.give("referee", "end_turn")
        return self

    def score(self, empire, orks, **fields):
        return self.give("referee", "end_turn", score={"empire": empire, "orks": orks}, **fields)

    def fight(self, empire, orks):
        """From wherever the battle stands to the end of turn 3."""
        if self["conflicts.Ford.turn"] == 0:
            self.start()
        return self.until(3).score(empire, orks, final=empire == orks == 0)

    def mark(self, army, formation="Troops", **fields):
        return self.give("referee", "casualties", army=army, formation=formation, **fields)

    def offered(self, seat):
        return {prompt.do for prompt in self.game.prompts(seat)} - {"roll_dice"}

    def __getitem__(self, path):
        value = self.game.view()
        for key in path.split("."):
            value = value[int(key)] if isinstance(value, list) else value.get(key)
        return value


def battle(*armies, **changes):
    """Turn 1 at Ford, which Cadia has invaded."""
    return Table(*armies, **changes).invade().start()


def siege(*armies, fort="stronghold", **changes):
    """Cadia is about to besiege Ford."""
    changes["Ford"] = {"fort": fort} | changes.get("Ford", {})
    return Table(*armies, **changes).invade()
