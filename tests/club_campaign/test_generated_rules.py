"""K4: rules that pass the check never fail in play. The check sifts formulas made up at random."""

import json
from contextlib import suppress
from random import Random

import pytest

from tests.club_campaign.campaigns import data
from tests.depth import seeds
from vexil import catalogue, conformance
from vexil.conformance.reports import check_story
from vexil.kernel import Game, Refusal, parse
from vexil.rulesets.club_campaign import RULESET, playtest
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.checking import check_rules

BASE = (catalogue.folder(RULESET) / "playtest.yaml").read_text()
# By the type meant, its forms. A capital letter in angle brackets is a formula of that type, and X is any.
FORMS = {
    "N": "0|2|-1.5|round|campaign.pot|d6|d66|<F>.gold|<F>.rank|<F>.size|<U>.xp|<U>.kills|<B>.size|<B>.round"
    "|(<N> + <N>)|(<N> - <N>)|<N> * <N>|<N> / <N>|count(<L>)|sum(<n>)|min(<n>)|max(<N>, <N>)|floor(<N>)"
    "|distance(<P>, <P>)|first(<n>)|first(wares where <Y>).price|-<N>",
    "Y": "yes|no|<U>.tired|<F>.active|<B>.attacked|(<N> < <N>)|(<T> >= <T>)|(<X> = <X>)|(<X> != none)"
    "|(not <Y>)|(<Y> and <Y>)|(<Y> or <Y>)|(<F> in <f>)|(<T> in <t>)|(<N> in <n>)",
    "T": '"sun"|""|phase|<F>.team|<U>.kind|<B>.result|last(<t>)|pick(<t>)|<P>.name',
    "F": "force|<U>.force|<P>.owner|<F>.rival|<B>.opponent|first(<f>)|pick(<f>)",
    "U": "unit|first(<u>)|last(<u>)|pick(<u>)|new",
    "P": "place|<U>.place|<B>.place|first(<p>)|last(<p>)",
    "B": "battle|<B>.other|last(<F>.battles)|first(<F>.pending)",
    "n": "[]|[<N>, <N>]|<f>.gold|<u>.xp|dice(<N>, <N>)|(<n> + <n>)|sort(<n>)|kinds.price|<F>.battles.size",
    "t": "campaign.log|<U>.scars|<u>.kind|[<T>, <T>]|(<t> - <t>)|distinct(<t>)",
    "f": "forces|<u>.force|<B>.allies|<B>.opponents|[<F>, <F>]|sort(<f>, <N>, it.name)|(<f> where <Y>)",
    "u": "units|<F>.units|<p>.units|<B>.down|(<u> - <u>)|(<u> where it.xp < <N>)|[<U>]",
    "p": "places|<F>.places|<P>.neighbours|<u>.place|(<p> + <p>)|sort(<p>, <T>)",
}
STEPS = data("""
- {add: <N>, to: <F>.gold}
- {take: <N>, from: <u>.xp}
- {add: <T>, to: <U>.scars}
- {take: <T>, from: campaign.log}
- {set: campaign.log, to: <t>}
- {set: campaign.pot, to: <N>}
- {set: <u>.place, to: <P>}
- {set: <U>.force, to: <F>}
- {set: <p>.owner, to: <F>}
- {set: <F>.team, to: <T>}
- {set: <F>.rival, to: <F>}
- {set: <U>.kind, to: <T>}
- {let: unit, be: <U>}
- {let: place, be: <P>}
- {let: force, be: <F>}
- {let: other, be: <X>}
- {create: '{<T>}', for: <F>, at: <P>}
- {remove: <U>}
- {restore: <U>}
- {if: d6 = 1, remove: <F>}
- {battle: <f>, at: <P>}
- {offer: [boast, made], to: <F>}
- {table: omens, at: <N>}
- {say: '{<X>} and {<X>}'}
- {each: <u>, do: [{if: <Y>, add: <N>, to: unit.xp}]}
- {repeat: 'min(<N>, 3)', do: [{add: <N>, to: <f>.fame}]}
""")
QUESTIONS = data("""
- {least: <N>, most: <N>}
- {from: <n>, when: <Y>}
- {type: text, from: <t>, once: yes}
- {type: unit, from: <u>, many: yes, least: <N>}
- {type: place, from: <p>, optional: yes}
- {type: force, from: <f>, when: <Y>}
""")


def formula(rng, kind, depth):
    if kind in "XL" or rng.random() < 0.03:
        kind = rng.choice("ntfup" if kind == "L" else list(FORMS))
    if rng.random() < 0.04:
        return "none"
    forms = [*FORMS[kind].split("|"), f"if(<Y>, <{kind}>, <{kind}>)"]
    return filled(rng, rng.choice([form for form in forms if depth > 0 or "<" not in form]), depth - 1)


def filled(rng, part, depth=2):
    if isinstance(part, dict):
        return {key: filled(rng, value) for key, value in part.items()}
    if isinstance(part, list):
        return [filled(rng, item) for item in part]
    for kind in [*FORMS, "X", "L"]:
        while f"<{kind}>" in part:
            part = part.replace(f"<{kind}>", formula(rng, kind, depth), 1)
    return part


def generated(rng, tries):
    """The rules for random play, with each made-up part that the check lets in, and how many those are."""
    rules, kept = data(BASE), 0
    made = rules["actions"]["made"] = {"asks": {}, "needs": [], "do": []}
    rules["phases"][-1]["actions"].append("made")
    bodies = [rules["battles"]["after"]] * 3 + [
        made["do"],
        rules["phases"][1]["first"],
        rules["routines"]["spoils"],
    ]
    spots = [
        *((body, STEPS) for body in bodies * 2),
        (made["needs"], [{"that": "<Y> or force.gold > 0", "else": "{<X>}"}]),
        (made["asks"], QUESTIONS),
        (rules["battles"]["asks"], QUESTIONS),
        (rules["values"]["force"], [{"is": "<X>"}]),
        (rules["values"]["unit"], [{"is": "<X>"}]),
        (rules["standings"], ["<N>"]),
    ]
    for number in range(tries):
        spot, forms = rng.choice(spots)
        key = f"x{number}" if isinstance(spot, dict) else len(spot)
        if isinstance(spot, list):
            spot.append(None)
        spot[key] = filled(rng, rng.choice(forms))
        try:
            check_rules(parse(CampaignRules, rules, "setup"))
            kept += 1
        except Refusal:
            del spot[key]
    return parse(CampaignRules, rules, "setup"), kept


def play_generated(seed, monkeypatch):
    rules, kept = generated(Random(seed), 80)
    assert 10 < kept < 80
    monkeypatch.setattr(playtest, "game", lambda rng: playtest.game_on(rules, rng))
    players = conformance.RandomPlayers(RULESET, seed)
    game = players.game
    for _move in range(90):
        if players.finished():
            break
        with suppress(Refusal):
            game.give(players.next_move().command)
        json.dumps(game.view())
    check_story(game)
    assert Game(RULESET, game.log, b"", game.snapshot()).position.state == game.position.state
    assert Game(RULESET, game.log, b"").position.state == game.position.state


@pytest.mark.parametrize("seed", seeds(2))
def test_rules_that_pass_the_check_never_fail_in_play(seed, monkeypatch):
    play_generated(seed, monkeypatch)
