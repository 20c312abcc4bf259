"""The whole rules page: the organiser's text, and then what the rules themselves say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from vexil.kernel import Block, Grid, Heading, Line, Phrase, _, ngettext

from ...formulas import tree
from ...formulas.parser import Written, tree_of
from ...formulas.types import BATTLE, FORCE, PLACE, UNIT, Type
from ...setup.book import REPORT, Book, key_in
from ...setup.campaign_rules import Need, Phase, Question
from ...setup.checking.rules import steps_in
from ...setup.settings import settings_of
from ...setup.steps import Step
from ...wording import label_of
from .formula_words import FormulaWords, InHand, Words, all_of, one_of, quoted
from .lists import counted, price_lists, table_rows, typed_words
from .step_words import StepWords, item

_FORCE = InHand({"force": FORCE})
_RIVALS = InHand({"force": FORCE, "opponent": FORCE, "place": PLACE, "battle": BATTLE, REPORT: BATTLE})
_FOUGHT = InHand({"force": FORCE, "battle": BATTLE, REPORT: BATTLE})
_ORDERS = {
    "in-turn": _("Players act one after another."),
    "sealed": _("Orders are secret until the phase closes, and are then carried out together."),
}
_STARTS = {"report": _("report a game that you arranged yourselves"), "challenge": _("challenge somebody")}


def rulebook(book: Book, campaign: Mapping[str, object]) -> list[Block]:
    """The rules page. `campaign` has the campaign's values, where they are not what they start at."""
    return list(_Page(book, campaign).blocks())


def _settings(book: Book, campaign: Mapping[str, object]) -> dict[str, Words]:
    """The campaign's values that no step changes, and that all may know."""
    return {
        name: typed_words(campaign.get(name, rule.start), rule.type or "number")
        for name, rule in settings_of(book).items()
        if not rule.secret
    }


def _paragraphs(text: str | None) -> Iterator[Line]:
    return (Line(each) for each in (text or "").splitlines() if each.strip())


def _section(title: Phrase, blocks: Iterable[Block]) -> list[Block]:
    return [Heading(title), *found] if (found := list(blocks)) else []


class _Page:
    def __init__(self, book: Book, campaign: Mapping[str, object]) -> None:
        self.book, self.rules = book, book.rules
        self.words = FormulaWords(book, _settings(book, campaign))
        self.steps = StepWords(self.words)
        self._in_phases = {
            key_in(self.rules.actions, name) for phase in self.rules.phases for name in phase.actions
        }

    def blocks(self) -> Iterator[Block]:
        yield from _paragraphs(self.rules.text)
        yield from _section(_("Who wins"), self._winning())
        yield from _section(_("The calendar"), self._calendar())
        battles, after = list(self._battles()), list(self._after_a_battle())
        used = self._used()
        by_referee = [name for name, action in self.rules.actions.items() if action.by == "referee"]

        def entries(section: str, names: Iterable[str]) -> Iterator[Block]:
            return (block for name in names for block in used[section, name])

        by_players = [name for name, action in self.rules.actions.items() if action.by == "player"]
        yield from _section(_("What you can do"), entries("actions", by_players))
        yield from _section(_("Battles"), battles)
        yield from _section(_("After a battle"), after)
        yield from _section(_("Tables"), entries("tables", self.rules.tables))
        yield from _section(_("Lists and prices"), price_lists(self.words))
        yield from _section(_("Procedures"), entries("routines", self.rules.routines))
        yield from _section(_("What the referee can do"), entries("actions", by_referee))
        yield from _section(_("What is counted"), counted(self.words))
        yield from _section(_("Words"), self._glossary())

    def _used(self) -> dict[tuple[str, str], list[Block]]:
        """The words for each action, table and routine, read with the names known where it is first used."""
        readers = {"actions": self._action, "tables": self._table, "routines": self._routine}
        found: dict[tuple[str, str], list[Block]] = {}
        everything = [(section, name) for section in readers for name in getattr(self.rules, section)]
        # Reading one may use others, which `used` then gains. What nothing uses comes last.
        for key in chain(self.steps.used, everything):
            if key not in found and key[1] in getattr(self.rules, key[0]):
                section, name = key
                heading = Heading(self.steps.title(section, name), minor=True)
                found[key] = [heading, *readers[section](name, self.steps.hands.get(key, InHand()))]
        return found

    def _listed(self, lead: Phrase, steps: Sequence[Step], hand: InHand) -> list[Line]:
        return [Line(lead), *self.steps.lines(steps, hand)] if steps else []

    def _winning(self) -> Iterator[Block]:
        rules, words = self.rules, self.words
        if rules.rounds is not None:
            count = words.value(rules.rounds, InHand())
            yield Line(_("Number of {rounds}: {count}.", rounds=words.word("rounds"), count=count))
        if rules.ends_when is not None:
            test = words.test(rules.ends_when, InHand())
            yield Line(
                _(
                    "As each {round} closes, the campaign ends if {test}.",
                    round=words.word("round"),
                    test=test,
                )
            )
        if rules.rounds is None and rules.ends_when is None:
            yield Line(_("The campaign has no set length."))
        columns = [
            quoted(each.label) if each.label else words.value(each.is_, _FORCE) for each in rules.standings
        ]
        if columns:
            yield Line(_("The winner is whoever ends highest in: {value}.", value=columns[0]), tone="strong")
        if columns[1:]:
            yield Line(_("Ties are broken by: {values}.", values=columns[1:]))
        if rules.awards:
            rows = [[title, words.value(written, _FORCE)] for title, written in rules.awards.items()]
            yield Grid([_("Award"), _("Goes to the highest in")], rows)

    def _calendar(self) -> Iterator[Block]:
        yield from self._starts()
        yield from self._listed(_("When the campaign opens:"), self.rules.start, InHand())
        if self.rules.phases[1:]:
            names = [phase.name for phase in self.rules.phases]
            yield Line(
                _("Each {round} has these phases: {phases}.", round=self.words.word("round"), phases=names)
            )
        for phase in self.rules.phases:
            yield Heading(phase.name, minor=True)
            yield from self._phase(phase)

    def _starts(self) -> Iterator[Line]:
        opening, word = self.rules.opening, self.words.word
        starts: list[tuple[str, Words]] = []
        if opening and (home := opening.home):
            kind = [_("its home is {kind}", kind=quoted(home.kind))] if home.kind else []
            starts.append(("places", [home.places, *kind]))
        if opening and opening.units:
            starts.append(("units", [f"{u.name} ({u.kind})" if u.kind else u.name for u in opening.units]))
        if starts:
            yield Line(_("Each {force} that brings none of its own starts with:", force=word("force")))
        yield from (item(_("{lead}: {step}", lead=word(key), step=start)) for key, start in starts)
        yield from self._listed(
            _("For each {force} as it enters:", force=word("force")), opening.welcome, _FORCE
        )
        if names := [each.name for each in opening.computer if not each.guest]:
            yield Line(_("The computer plays, and no phase waits for: {names}.", names=names))
        if guests := [quoted(each.name) for each in opening.computer if each.guest]:
            text = _(
                "If your opponent is not in the campaign, report the game against {names}. "
                "The referee confirms it.",
                names=one_of(guests),
            )
            yield Line(text)

    def _phase(self, phase: Phase) -> Iterator[Block]:
        words, hand = self.words, InHand()
        yield from _paragraphs(phase.text)
        if phase.when is not None:
            yield Line(_("Only if {test}.", test=words.test(phase.when, hand)))
        yield from self._listed(
            _("As it opens:") if phase.takes_orders else _("By itself:"), phase.first, hand
        )
        if phase.takes_orders:
            options: list[Words] = [self.steps.use("actions", name, _FORCE) for name in phase.actions]
            yield Line(_("You can: {options}.", options=[*options, *(_STARTS[way] for way in phase.battles)]))
            if phase.orders != "free":
                yield Line(_ORDERS[phase.orders])
            if phase.orders == "in-turn" and phase.turn_order is not None:
                yield Line(_("Order of play: {forces}.", forces=words.value(phase.turn_order, hand)))
            if phase.acts:
                yield Line(ngettext("You have {n} action.", "You have {n} actions.", phase.acts))
            if days := self._days(phase.days):
                yield Line(_("It closes when everybody is done, or after {days}.", days=days))
            else:
                yield Line(_("It closes when everybody is done, or when the referee says so."))
        yield from self._listed(_("As it closes:"), phase.last, hand)
        if not phase.wait:
            yield Line(_("A battle that is not finished by then can still be reported later."))

    def _days(self, written: Written | None) -> Words | None:
        match tree_of(written or "0"):
            case tree.Dot(tree.Name("campaign"), name) if name in self.words.settings:
                days = self.words.settings[name]
            case node:
                days = self.words.read(node, InHand())
        if isinstance(days, int | float):
            return ngettext("{n} day", "{n} days", days) if days > 0 else None
        return _("this many days: {count}", count=days)

    def _action(self, name: str, hand: InHand) -> Iterator[Block]:
        action, words = self.rules.actions[name], self.words
        yield from _paragraphs(action.help)
        if action.by == "player" and name not in self._in_phases:
            yield Line(_("Only when a rule offers it to you."), tone="quiet")
        questions, hand = self._questions(action.asks, hand)
        if questions:
            yield from [Line(_("You choose:")), *questions]
        if action.cost:
            costs = [
                _(
                    "{amount} from {purse}",
                    amount=words.value(amount, hand),
                    purse=quoted(words.label("force", purse)),
                )
                for purse, amount in action.cost.items()
            ]
            yield Line(_("Cost: {costs}.", costs=all_of(costs)), tone="strong")
        if action.limit is not None:
            limit = words.value(action.limit, hand)
            yield Line(_("Limit for each {round}: {limit}.", round=words.word("round"), limit=limit))
        yield from self._needs(action.needs, hand)
        yield from self._listed(_("What happens:"), action.do, hand)

    def _needs(self, needs: Sequence[Need], hand: InHand) -> Iterator[Line]:
        for need in needs:
            test = self.words.test(need.that, hand)
            if need.note:
                # As with a step, the organiser's words lead, and what is enforced follows.
                yield Line(need.note)
                yield Line(_("It is allowed only if {test}.", test=test), tone="quiet", indent=2)
                continue
            only_if = _("Only if {test}.", test=test)
            if need.else_:
                refusal = quoted(self.words.text(need.else_, hand))
                only_if = _("{rule} Otherwise: {refusal}", rule=only_if, refusal=refusal)
            yield Line(only_if)

    def _questions(self, asks: Mapping[str, Question], hand: InHand) -> tuple[list[Line], InHand]:
        """The questions' lines, and the names known once they are answered."""
        lines = []
        for name, question in asks.items():
            label = quoted(label_of(name, question))
            inner = hand if question.per is None else hand.with_name("unit", UNIT)
            details = list(self._question(question, inner))
            lines.append(item(_("{lead}: {step}", lead=label, step=details)))
            lines += [Line(question.help, tone="quiet", indent=2)] if question.help else []
            hand = hand.with_name(name, self.book.answer_type(question), label)
        return lines, hand

    def _question(self, question: Question, hand: InHand) -> Iterator[Words]:
        words = self.words
        usual = {
            "unit": "force.units" if "force" in hand.types else "units",
            "force": "forces",
            "place": "places",
        }
        source = question.from_ or usual.get(question.type) or question.of
        if question.choices:
            yield one_of(question.choices)
        elif source is None:
            yield Type(question.base, question.takes_many).in_words()
        else:
            things = words.value(source, hand)
            many = question.takes_many
            yield _("any among {things}", things=things) if many else _("one among {things}", things=things)
        if question.kind:
            yield _("only of the kind {kind}", kind=one_of([quoted(kind) for kind in question.kind]))
        if question.least is not None:
            yield _("at least {number}", number=words.value(question.least, hand))
        if question.most is not None:
            yield _("at most {number}", number=words.value(question.most, hand))
        if question.per is not None:
            yield _(
                "for each {thing} among {things}",
                thing=words.word("unit"),
                things=words.value(question.per, hand),
            )
        if question.when is not None:
            yield _("if {test}", test=words.test(question.when, hand))
        marks = [
            (question.once, _("each only once in a phase")),
            (question.optional, _("if you wish")),
            (question.required, _("required")),
            (question.shared, _("one answer for all sides")),
        ]
        yield from (text for applies, text in marks if applies)

    def _battles(self) -> Iterator[Block]:
        battles, words = self.rules.battles, self.words
        opened = any(step.verb in ("battle", "pair", "clash") for _where, step in steps_in(self.rules))
        if not (opened or battles.after or any(phase.battles for phase in self.rules.phases)):
            return
        yield from _paragraphs(battles.text)
        if battles.stake is not None:
            yield Line(
                _("You name what is at stake, among: {places}.", places=words.value(battles.stake, _RIVALS))
            )
        if battles.limit is not None:
            limit = words.value(battles.limit, _RIVALS)
            yield Line(_("Limit for each {round}: {limit}.", round=words.word("round"), limit=limit))
        yield from self._needs(battles.needs, _RIVALS)
        if battles.briefing:
            yield Line(_("The battle's page tells you:"))
            yield from (item(words.text(text, _FOUGHT)) for text in battles.briefing)
        if battles.brings is not None:
            yield Line(_("You bring: {units}.", units=words.value(battles.brings, _RIVALS)))
        if battles.played_as:
            yield from self._game()
            return
        if battles.result is None:
            results = one_of([quoted(name) for name in battles.result_names])
            yield Line(
                _("One of you reports the result, and an opponent confirms it: {results}.", results=results)
            )
        else:
            yield Line(_("The result is worked out: {result}.", result=words.value(battles.result, _FOUGHT)))
        if battles.asks:
            yield from [
                Line(_("The report also asks each side:")),
                *self._questions(battles.asks, _RIVALS)[0],
            ]
        yield from self._needs(battles.checks, _FOUGHT)
        if days := self._days(battles.confirm_days):
            yield Line(_("A report that nobody answers is confirmed after {days}.", days=days))

    def _game(self) -> Iterator[Block]:
        battles, words = self.rules.battles, self.words
        if battles.reserves is not None:
            yield Line(
                _("These may come as reinforcements: {units}.", units=words.value(battles.reserves, _RIVALS))
            )
        answers = [label_of(name, question) for name, question in battles.asks.items()]
        yield Line(
            _(
                "Vexil fights it as a game of its own, which reports the result and: {answers}.",
                answers=answers,
            )
        )
        if battles.result is not None:
            yield Line(_("The result is worked out: {result}.", result=words.value(battles.result, _FOUGHT)))
        yield Line(_("With three sides, or with nothing on one side, you report the same by hand."))

    def _after_a_battle(self) -> Iterator[Block]:
        lead = _("For each {force} that fought:", force=self.words.word("force"))
        yield from self._listed(lead, self.rules.battles.after, _FOUGHT)
        yield from self._listed(_("For whoever is left without an opponent:"), self.rules.battles.bye, _FORCE)

    def _table(self, name: str, hand: InHand) -> Iterator[Block]:
        table = self.rules.tables[name]
        yield from _paragraphs(table.help)
        yield table_rows(self.steps, name, hand)

    def _routine(self, name: str, hand: InHand) -> Iterator[Block]:
        return self.steps.lines(self.rules.routines[name], hand)

    def _glossary(self) -> Iterator[Block]:
        meanings = {
            "force": _("A competitor in the campaign."),
            "unit": _("One of a competitor's pieces."),
            "place": _("Ground that can be held."),
            "round": _("One pass through the calendar."),
        }
        rows = [
            [word, meaning] for key, meaning in meanings.items() if (word := getattr(self.rules.words, key))
        ]
        if rows:
            yield Grid([_("Word"), _("Meaning")], rows)
