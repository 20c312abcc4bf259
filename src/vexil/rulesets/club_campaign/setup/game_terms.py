"""K20 and K21: how a club's own names and words meet those of the game that fights its battles."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from vexil.kernel import Term, fought_as, spelling

# The owner of the values that a game takes of each thing.
OWNER_OF = {"unit": "unit", "party": "force", "battle": "campaign"}


def game_questions(played_as: object) -> dict[str, dict[str, Any]]:
    """The game's answers as questions of a report, in the file's form. Rules need not list them."""
    game = fought_as(played_as) if isinstance(played_as, str) else None
    return {
        term.name: ({} if term.type == "number" else {"type": term.type})
        | ({"choices": list(term.choices)} if term.choices else {})
        | ({"per": "battle.fielded"} if term.of == "unit" else {})
        for term in (game.gives if game else ())
    }


def are_the_games_words(choices: Sequence[str], term: Term) -> bool:
    return all(spelling(choice, term.choices) for choice in choices)


def in_the_games_words(word: str, choices: Sequence[str], term: Term) -> str:
    """The battles' game's word for one of a club's choices.

    A club that lists as many choices as the game has, in other words, means them in the same order.
    """
    if word in choices and len(choices) == len(term.choices) and not are_the_games_words(choices, term):
        return term.choices[choices.index(word)]
    return spelling(word, term.choices) or word


def in_the_clubs_words(word: str, choices: Sequence[str], term: Term) -> str:
    return next((each for each in choices if in_the_games_words(each, choices, term) == word), word)


def game_results(results: Mapping[str, str]) -> dict[str, str]:
    """The club's results for a game's `win`, `loss` and `draw`, as far as it has them.

    Of several pairs of a win and a loss, the last is the plainest: they go from the best down.
    """
    found: dict[str, str] = {}
    for one, other in results.items():
        found |= {"draw": one} if one == other else {"win": one, "loss": other}
    words = [*results, *results.values()]
    return found | {usual: own for usual in found if (own := spelling(usual, words))}
