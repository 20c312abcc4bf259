"""K20 and K21: checks that the rules hold what their battles' game takes, and can read what it gives."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Combatant, Phrase, Refusal, Term, _, fought_as

from ...formulas.types import FORCE, PLACE, TEXT, UNIT, Type
from ..book import Book
from ..game_terms import OWNER_OF, are_the_games_words, game_results, in_the_games_words
from ..literals import read_value
from ..tables import cell_value
from .formulas import FormulaCheck, Where

_WHERE = ("battles", "played_as")


def check_played_as(check: FormulaCheck) -> None:
    book, battles = check.book, check.book.rules.battles
    for key in ("brings", "reserves"):
        names = {"force": FORCE, "place": PLACE}
        check.formula(getattr(battles, key), names, ("battles", key), UNIT.listed)
    if battles.played_as is None:
        return
    if (game := fought_as(battles.played_as)) is None:
        text = _("No rule set called “{name}” can fight a campaign's battles.", name=battles.played_as)
        raise Refusal("K20", text, *_WHERE)
    missing = [
        f"{OWNER_OF[term.of]}.{term.name}"
        for term in game.takes
        if term.required and term.name not in book.values[OWNER_OF[term.of]]
    ]
    if missing:
        raise Refusal(
            "K20", _("These battles need values that the rules lack: {names}.", names=missing), *_WHERE
        )
    for term in game.takes:
        _check_value_taken(book, term)
    given = {term.name: term for term in game.gives}
    for name, question in battles.asks.items():
        where = ("battles", "asks", name)
        if name in given:
            term = given[name]
            _check_same_type(book.answer_type(question), question.choices, term, where)
            if (question.per is not None) != (term.of == "unit"):
                text = _("The game gives “{name}” for each unit, so it needs “per”.", name=name)
                other = _("The game gives “{name}” once for each force, so it takes no “per”.", name=name)
                raise Refusal("K21", other if question.per else text, *where)
        elif question.required:
            text = _("The game cannot answer this. Its answers are: {names}.", names=list(given))
            raise Refusal("K21", text, *where, "required")
    if battles.result is None and len(game_results(battles.results)) < 3:
        raise Refusal("K21", _("The game needs results for a win, a loss and a draw."), "battles", "results")


def _check_value_taken(book: Book, term: Term) -> None:
    owner = OWNER_OF[term.of]
    if rule := book.values[owner].get(term.name):
        _check_same_type(book.value_type(owner, term.name), rule.choices, term, ("values", owner, term.name))


def _check_same_type(own: Type, choices: list[str], term: Term, where: Where) -> None:
    wanted = TEXT.listed if term.type == "list" else Type(term.type)
    if own != wanted and (own, wanted) != (TEXT, TEXT.listed):
        text = _(
            "For the game that fights the battles, “{name}” is {wanted}, and not {found}.",
            name=term.name,
            wanted=wanted.in_words(),
            found=own.in_words(),
        )
        raise Refusal("K20", text, *where)
    if term.choices and not are_the_games_words(choices, term) and len(choices) != len(term.choices):
        text = _(
            "List the game's choices, or as many of your own in the same order: {choices}.",
            choices=list(term.choices),
        )
        raise Refusal("K20", text, *where, "choices")


def check_row(book: Book, catalogue: str, row: str) -> None:
    """Refuses a kind of unit that could not fight, or a price list's text that no unit could be given."""
    if (game := fought_as(book.rules.battles.played_as or "")) is None:
        return
    terms = {term.name: term for term in game.takes if term.of == "unit"}
    cells, values = book.rows_of(catalogue)[row], {}
    if catalogue == "kinds":
        for name, rule in book.stored["unit"].items():
            if name in terms and (
                value := read_value(rule, cells.get(name, rule.start), lambda *_name: None)
            ):
                is_word = isinstance(value, str) and terms[name].choices
                values[name] = in_the_games_words(value, rule.choices, terms[name]) if is_word else value
    elif texts := {
        name: cell for name, cell in cells.items() if name in terms and terms[name].type == "list"
    }:
        values = {**game.example.parties[0].units[0].values, **texts}
    else:
        return
    lists = {
        name: {
            key: {
                column: cell_value(each.get(column, ""), held) or ""
                for column, held in book.columns[name].items()
            }
            for key, each in rows.items()
        }
        for name, rows in book.rules.catalogues.items()
    }
    game.check_unit(Combatant(row, row, row, values), lists)


def unfit_rows(book: Book) -> Iterator[tuple[Where, Phrase]]:
    """The catalogue rows that the battles' game would refuse, each with its place and the reason.

    Steps may yet give a unit what its kind lacks, so these are only warnings.
    """
    for catalogue in ("kinds", *book.rules.catalogues) if book.rules.battles.played_as else ():
        for row in book.rows_of(catalogue):
            try:
                check_row(book, catalogue, row)
            except Refusal as refusal:
                yield (
                    ("kinds", "unit", row) if catalogue == "kinds" else ("catalogues", catalogue, row),
                    refusal.message,
                )
