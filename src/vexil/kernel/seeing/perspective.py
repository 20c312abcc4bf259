"""A game as one seat may know it. All that is shown of a game is read through this."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any

from ..deciding.admission import dry_run, is_locked_out, is_open
from ..deciding.history import History
from ..deciding.position import events_of, read_event
from ..deciding.ruleset import Bulletin, Correction, PendingBattle, Rule, RulesReading, Sheet, Status
from ..deciding.scene import Scene, position_of
from ..deciding.telling import told_events
from ..deciding.transaction import Command
from ..inputs.model import CLOCK, REFEREE
from ..inputs.prompts import Prompt
from ..inputs.refusal import Malformed, Refusal, find
from ..recording.hidden_parts import file_lines, told_to
from ..recording.log import fetch
from ..recording.report import Block
from ..text.phrases import Phrase, Wording, _
from .forecast import Effort, Forecast, Odds, Suggestion
from .kernel_prompts import kernel_prompts
from .story import Passage, chapter, story

__all__ = ["Passage", "Perspective"]


class Perspective:
    """A game as one seat sees it, now or at an earlier entry. A spectator's `seat` is None.

    Every page, post, notice, forecast and export is made from one of these, so what a seat may know is
    decided here and nowhere else. It is good until the game's next order.
    """

    def __init__(
        self,
        history: History,
        seat: str | None,
        now: datetime | None = None,
        *,
        standing_in: bool = False,
        entry: int | None = None,
        also_holds: str | None = None,
    ) -> None:
        self.ruleset = history.ruleset
        self.seat = seat
        # The referee plays this seat for its player, and may not read its secrets.
        self.standing_in = standing_in
        self.latest_entry = history.tally.head
        # The entry after which the game is shown.
        self.entry = min(entry or self.latest_entry, self.latest_entry)
        # A player's seat that the referee also holds. In a game with secrets they know only what it does.
        self._also_holds = also_holds
        self._knows_as = (also_holds or REFEREE) if seat in (REFEREE, CLOCK) else seat
        self._whole = history
        self._history = history.shown_to(self._knows_as)
        self._now = now

    def at(self, entry: int | None) -> Perspective:
        """The same seat's perspective just after an earlier entry. None is the present."""
        return Perspective(
            self._whole,
            self.seat,
            self._now,
            standing_in=self.standing_in,
            entry=entry,
            also_holds=self._also_holds,
        )

    def public(self) -> Perspective:
        """A spectator's perspective on the same moment, for what anybody may come to read."""
        return Perspective(self._whole, None, self._now, entry=self.entry)

    @property
    def is_past(self) -> bool:
        return self.entry < self.latest_entry

    @cached_property
    def scene(self) -> Scene[Any, Any]:
        """What the rule set's functions and templates are given."""
        if self.is_past:
            return self._history.scene_at(self.entry, self.seat, blind=self.standing_in)
        return self._history.scene(self.seat, self._now, blind=self.standing_in)

    @property
    def title(self) -> str | None:
        return self._whole.position.kernel_state.title

    @property
    def hides_secrets(self) -> bool:
        """Whether the game holds something back from its players, whatever this seat may know."""
        return self._whole.tally.hides_secrets

    @property
    def receipt(self) -> str:
        """The hash of the entry shown, which vouches for the whole log up to it."""
        return fetch(self._history.log, self.entry).hash if self.is_past else self._history.tally.receipt

    @property
    def seats(self) -> list[str]:
        """The players' seats."""
        return list(dict.fromkeys(self.ruleset.seats(self.scene.state)))

    def status(self) -> Status:
        return self.ruleset.status(self.scene)

    def view(self) -> dict[str, Any]:
        return self.ruleset.view(self.scene)

    def board(self) -> Mapping[str, Any]:
        """What the board's template is given. A rule set with no board of its own has its view listed."""
        return self.ruleset.board(self.scene) if self.ruleset.board else {"view": self.view()}

    def sheet(self, sheet: Sheet, about: str) -> Mapping[str, Any]:
        return sheet.context(self.scene, about)

    def drawing(self) -> object | None:
        """The game's map, if it has one."""
        return self.ruleset.drawing(self.scene) if self.ruleset.drawing else None

    def bulletins(self) -> list[Bulletin]:
        """The briefings and standings that can be posted. Anybody may read a post, so they are public."""
        return list(self.ruleset.bulletins(self.public().scene))

    def standings(self) -> Bulletin | None:
        return next((each for each in self.bulletins() if each.name == "standings"), None)

    def battles(self) -> list[PendingBattle] | None:
        """The battles still to be fought. None if the game is itself one battle."""
        return list(self.ruleset.battles(self.public().scene)) if self.ruleset.battles else None

    def corrections(self) -> list[Correction]:
        sees_all = self.seat == REFEREE and not self.scene.veiled
        return list(self.ruleset.corrections(self.scene)) if sees_all else []

    def admits_newcomers(self) -> bool:
        return self.ruleset.admits(self.public().scene)

    def why_closed(self) -> Phrase | None:
        """The rule set's reason for taking no more players, if it gives one."""
        return self.ruleset.why_closed(self.public().scene)

    def rules(self) -> Sequence[Rule]:
        """The rules in force in this game."""
        return self.ruleset.rules_of(self.scene.state) if self.ruleset.rules_of else self.ruleset.rules

    def own_rules(self) -> RulesReading | None:
        """The club's own rules, in a rule set whose games have them."""
        return self.ruleset.own_rules.of_game(self.scene) if self.ruleset.own_rules else None

    def idle_options(self) -> set[str]:
        """The options that change nothing in this game."""
        return set(self.ruleset.idle_options(self.scene.state))

    def has_odds(self) -> bool:
        return bool(self.ruleset.odds) and not self.status().over and self.ruleset.has_odds(self.scene)

    def last_to_order(self) -> str | None:
        """The seat that gave the latest order which can still be undone."""
        undoable = position_of(self.scene).kernel_state.undoable
        return max(undoable, key=lambda seat: undoable[seat].entry, default=None)

    def story(self, first: int = 1, last: int | None = None) -> list[Passage]:
        """The entries from `first` to `last`, or to the one shown, with what this seat sealed in them."""
        last = self.entry if last is None else min(last, self.entry)
        return story(self._history, None if self.standing_in else self.seat, first, last)

    def chapter(self) -> list[Passage]:
        """The public story of the round or turn, up to the entry shown."""
        return chapter(self._whole.shown_to(None), self.entry)

    def log_lines(self, first: int = 1) -> Iterator[str]:
        """The log's lines up to the entry shown, for checking.

        Struck texts are still in them, and what is hidden from this seat is there only as hashes.
        """
        reader = self._whole.tally.knows_as(self._knows_as)
        return file_lines(self._whole.log.between(first, self.entry), [reader] if reader else [])

    def private_reports(self, first: int) -> list[tuple[int, Wording, list[Block]]]:
        """What this seat is sent of the entries from `first` on: each has its entry, title and report."""
        secrets = self.ruleset.secrets
        if secrets is None or not self._whole.tally.hidden_chain:
            return []
        # Even at the end, when all may read every side's, a seat is sent its own alone.
        entries = (told_to(stored, self.seat) for stored in self._whole.log.between(first, self.entry))
        return [
            (entry.number, title, list(event.report()))
            for entry in entries
            for event in events_of(self.ruleset, entry)
            if (title := secrets.notice(event))
        ]

    def prompts(self) -> list[Prompt]:
        """The orders open to this seat: those of the rule set's and the kernel's that pass their checks."""
        if self.seat is None or self.is_past:
            return []
        scene, over = self.scene, self.status().over
        # A referee who stands in takes back their own orders, not the player's.
        giver = self._history.scene(REFEREE, self._now) if self.standing_in else scene
        return [
            *(prompt for prompt in self.ruleset.prompts(scene) if is_open(scene, prompt, over=over)),
            *(prompt for prompt in kernel_prompts(scene) if is_open(giver, prompt, over=over)),
        ]

    def who_reads_words(self, do: str) -> Phrase | None:
        """In a game with secrets, who would be told the role-play text of this seat's order."""
        secrets = self.ruleset.secrets
        if secrets is None or not secrets.kept(self.scene.state) or not self.hides_secrets:
            return None
        if do in secrets.open_orders or self.seat == REFEREE:
            return _("Everybody will read it.")
        return _("Your opponents will not read it before the game ends.")

    def why_not_open(self, key: str, seen: int) -> Wording | None:
        """Why the prompt with this key, which the seat had at entry `seen`, has gone. None if not known."""
        if self.seat is None or not 1 <= seen <= self.latest_entry:
            return None
        then = self._history.scene_at(seen, self.seat, blind=self.standing_in)
        if (prompt := next((each for each in self.ruleset.prompts(then) if each.key == key), None)) is None:
            return None
        if reason := self.ruleset.why_not_open(self.scene, prompt):
            return reason
        defaults = {ask.name: ask.default for ask in prompt.asks if ask.default is not None}
        by = REFEREE if self.standing_in else self.seat
        try:
            self.preview(Command(by, prompt.do, self.scene.now, prompt.complete(defaults)))
        except Refusal as refusal:
            about_a_field = refusal.place[:1] in [(ask.name,) for ask in prompt.asks]
            return None if about_a_field or isinstance(refusal, Malformed) else refusal.message
        return None

    def is_awaited(self, seat: str | None = None) -> bool:
        """Whether it is this seat's move or, as far as this one knows, another's. No seal has a say in it."""
        position, ruleset = position_of(self.scene), self.ruleset
        scene: Scene[Any, Any] = Scene(
            position, self._history.log, seat or self.seat, self.scene.now, blind=True, glance=True
        )
        if ruleset.awaits:
            return any(not is_locked_out(position, do) for do in ruleset.awaits(scene))
        prompts = (prompt for prompt in ruleset.prompts(scene) if prompt.awaited)
        return any(is_open(scene, prompt, over=self.status().over) for prompt in prompts)

    def tasks(self) -> list[Wording]:
        """The label of the first prompt of each kind of order that is awaited, without the seat's secrets."""
        scene: Scene[Any, Any] = Scene(
            position_of(self.scene), self._history.log, self.seat, self.scene.now, blind=True, glance=True
        )
        kinds = set(self.ruleset.awaits(scene)) if self.ruleset.awaits else None
        over, labels = self.status().over, {}
        for prompt in self.ruleset.prompts(scene):
            if prompt.awaited and prompt.do not in labels and is_open(scene, prompt, over=over):
                labels[prompt.do] = prompt.label
                # The prompts that follow may be thousands.
                if kinds is None or kinds <= labels.keys():
                    break
        return list(labels.values())

    def preview(self, command: Command) -> list[Block]:
        """What an order would bring about, up to its first die or secret. It refuses as the game would."""
        if self.standing_in and command.by == REFEREE:
            command = replace(command, stands_in_for=self.seat)
        history = self._whole.shown_to(command.judged_as) if command.stands_in_for else self._history
        transaction = dry_run(history, command)
        if transaction.touches:
            # A dry run may stop before the order has said what it touches.
            transaction.check_fresh()
        events = [read_event(self.ruleset, stored, self.ruleset.format) for stored in transaction.events]
        if self.ruleset.secrets and history.position.kernel_state.veiled:
            again, told = history.position.copy(), []
            for event in events:
                again.apply(event)
                told += told_events(self.ruleset.secrets, again.state, event, again.kernel_state.side)
            events = told
        return [block for event in events for block in event.preview_report()]

    def forecast(
        self, odds: Odds, effort: Effort, question: str | None = None, fields: Mapping[str, Any] | None = None
    ) -> Forecast:
        """The odds of the whole game, or the answer to one of the narrower questions."""
        if question is None:
            return odds.forecast(self.scene, effort)
        return find(odds.answers, question, _("question"), "question")(self.scene, fields or {}, effort)

    def questions(self, odds: Odds) -> Sequence[Prompt]:
        return list(odds.questions(self.scene))

    def with_chances(self, odds: Odds, prompt: Prompt) -> Prompt:
        """The same prompt, with chances in its hints."""
        return odds.hint(self.scene, prompt)

    def suggestions(self, odds: Odds) -> list[Suggestion]:
        """The orders that the computer would give from this seat."""
        return list(odds.suggest(self.scene)) if odds.suggest else []
