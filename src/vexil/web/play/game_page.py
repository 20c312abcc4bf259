"""A game's page or one of its sheets: the board, the orders open to the seat, and the story."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from vexil import catalogue
from vexil.club.games import computer, permissions
from vexil.club.games.links import listing
from vexil.club.models import StoredGame
from vexil.club.notices.addresses import lacks_address
from vexil.formats.writing import templates
from vexil.formats.writing.render import PlainText
from vexil.kernel import REFEREE, Sheet, Wording, _
from vexil.kernel.deciding.kernel_orders import RollDice, orders_of

from ..forms.form import ROOT, Form
from ..responses import page, reader_for, url, whole_number
from .links import game_html, photo_url
from .offers import Offer, Offers
from .reminders import Reminder, reminders
from .story_excerpt import story_excerpt
from .watching import watch_address

# An answer longer than this was written rather than picked.
_SHORT_ANSWER = 40
# More would push the board off a phone's screen.
_SEATS_IN_DETAIL, _BATTLES_SHOWN = 2, 4


class GamePage:
    """One request at a game, from one seat, from all of them on a shared device, or from none.

    Templates know it as `sitting`.
    """

    def __init__(self, request: HttpRequest, access: permissions.GameAccess) -> None:
        self.request = request
        self.access = access
        # A form names its seat, since the one that an address leads to changes with whose move it is.
        asked = access.seat_called(request.GET.get("as") or request.POST.get("as"))
        self.shared = access.may_share and not asked and ("all" in request.GET or not access.row.demo)
        self.seat = None if self.shared else asked or access.landing_seat
        self.standing_in = access.stands_in(self.seat)
        # The seats whose orders the page offers.
        self.seats = access.held if self.shared else [self.seat] if self.seat else []
        self.query: dict[str, object] = {"all": 1} if self.shared else {"as": self.seat}
        at = whole_number(request.GET.get("at"))
        # The earlier entry that the slider shows.
        self.at = at if at and at < access.row.head else None
        self.perspective = access.perspective(self.seat).at(self.at)
        self.offers = Offers() if self.at or access.row.stopped else self._offers()
        # Why the order that was sent is not on the page any more.
        self.stray: Wording | None = None
        # A tapped order that was refused or wants dice, whose form comes up over the board.
        self.interruption: Offer | None = None

    @property
    def may_ask_for_notices(self) -> bool:
        """Whether to offer notices: the member has no address, and is waiting for the others."""
        row, member = self.access.row, self.access.member
        waiting = self.seat and not (
            self.at or row.demo or row.finished or row.stopped or permissions.waits_for(self.access)
        )
        return bool(waiting and member and lacks_address(member))

    @cached_property
    def elsewhere(self) -> dict[str, list[Wording]]:
        """The other seats that wait for this person. If they are few, with their orders' labels."""
        access = self.access
        seats = [] if self.at else [seat for seat in access.awaited_seats if seat not in self.seats]
        waiting: dict[str, list[Wording]] = {seat: [] for seat in seats}
        for seat in seats if len(seats) <= _SEATS_IN_DETAIL else ():
            prompts = access.perspective(seat).prompts()
            waiting[seat] = [prompt.label for prompt in prompts if prompt.awaited]
        return waiting

    @property
    def why_stopped(self) -> Wording:
        return permissions.why_stopped(self.access.row)

    @property
    def has_standings(self) -> bool:
        return self.perspective.standings() is not None

    @property
    def reminders(self) -> list[Reminder]:
        return list(reminders(self.access))

    def why_not_open(self, key: str, seen: str | None) -> Wording:
        """Why a prompt that this page had at entry `seen` is not on it any more."""
        if self.access.row.stopped:
            return self.why_stopped
        for seat in self.seats:
            if reason := self.access.perspective(seat).why_not_open(key, whole_number(seen) or 0):
                return reason
        if self.access.perspective(None).status().over:
            return _("The game has ended.")
        return _("The game has moved on, and that order is no longer open.")

    @property
    def unsent_texts(self) -> list[str]:
        """The long texts posted for an order that has closed, given back so that they can be copied."""
        posted = self.request.POST.dict()
        answers = [text for name, text in posted.items() if name.startswith(f"{ROOT}.")]
        written = [text for text in answers if isinstance(text, str) and len(text) > _SHORT_ANSWER]
        return [text for text in (*written, self.request.POST.get("say")) if text]

    def link(self, sheet: str | None = None, about: str | None = None, **query: object) -> str:
        """The address of the board, or of a sheet, from the same seat."""
        route, arguments = ("sheet", [sheet]) if sheet else ("game", [])
        return url(route, self.access.row.pk, *arguments, about=about, **(self.query | query))

    @property
    def pending_battles(self) -> list[listing.ListedBattle]:
        """A few of the campaign's pending battles, their own first. A page of its own lists them all."""
        pending = listing.battles_of(self.access, only_pending=True)
        pending.sort(key=lambda each: (not each.is_theirs, not (each.is_theirs and each.to_move)))
        return pending[:_BATTLES_SHOWN]

    @property
    def own_battle(self) -> listing.ListedBattle | None:
        return listing.as_battle(self.access)

    def query_in(self, other: permissions.GameAccess) -> dict[str, object]:
        """The query that keeps somebody with several seats in this one, from a campaign to its battles."""
        return {"as": self.seat} if len(other.held) > 1 and self.seat in other.held else {}

    def link_to(self, other: permissions.GameAccess, *, to_move: bool = False) -> str:
        waiting = other.awaited_seats if to_move else []
        query = {"as": waiting[0]} if waiting and self.seat not in waiting else self.query_in(other)
        return url("game", other.row.pk, **query)

    def in_words_of(self, row: StoredGame, text: object) -> str:
        """The text in the reader's language, from the catalogue of that game's rule set."""
        return PlainText(reader_for(self.request, row.ruleset if row.playable else None)).inline(text)

    def odds_link(self, route: str = "odds") -> str:
        return url(route, self.access.row.pk, at=self.at, **self.query)

    @property
    def may_suggest(self) -> bool:
        playing = self.seat not in (None, REFEREE) and any(
            offer.prompt.awaited and offer.forecastable for offer in self.offers
        )
        return playing and computer.plays(self.access.row.ruleset)

    def _offers(self) -> Offers:
        row = self.access.row
        hidden: dict[str, object] = {"csrfmiddlewaretoken": get_token(self.request), "seen": row.head}
        if self.seat and len(self.access.held) > 1:
            hidden["as"] = self.seat
        offers: dict[str, Offer] = {}
        # A shared device has one undo, for whoever gave the latest order.
        latest = self.perspective.last_to_order()
        odds, kinds = catalogue.odds(row.ruleset), orders_of(row.ruleset)
        for seat in self.seats:
            seen = self.perspective if seat == self.seat else self.access.perspective(seat)
            for prompt in seen.prompts():
                if self.shared and prompt.do == "undo" and seat != latest:
                    continue
                kind = kinds.get(prompt.do)
                # It has one roll of dice too: the referee's, whose seat comes last.
                if kind is RollDice and seat != self.seats[-1]:
                    continue
                may_enter_dice = seen.scene.options.hand_dice and (seen.standing_in or not seen.scene.veiled)
                by_hand = bool(kind and kind.rolls and may_enter_dice)
                prompt = seen.with_chances(odds, prompt)
                forecastable = bool(prompt.asks) and prompt.do in odds.answers
                forecastable = forecastable and odds.weighs_draft(seen.scene, prompt)
                form = Form(prompt.asks, row.ruleset, self.access.member, row=row, say=prompt.say)
                offers.setdefault(
                    prompt.key,
                    Offer(prompt, seat, form, hidden, by_hand, forecastable, seen.who_reads_words(prompt.do)),
                )
        fitted = Offers(offers.values())
        fitted.fit_page(self.request.POST.get("prompt") or self.request.GET.get("form"), self._link_to_form)
        return fitted

    def _link_to_form(self, key: str) -> str:
        query = self.request.GET.copy()
        query["form"] = key
        return f"{self.request.path}?{query.urlencode()}#prompt-{key}"

    def context(self, sheet: Sheet | None) -> dict[str, Any]:
        """What table.html needs."""
        row, seen, ruleset = self.access.row, self.perspective, self.access.row.ruleset
        scene = seen.scene
        deadlines = [scene.deadline(name) for name in ruleset.deadlines]
        coming = [(at - scene.now).total_seconds() for at in deadlines if at and at >= scene.now]
        return {
            "sitting": self,
            "link": self.link,
            "photo_url": lambda photo: photo_url(self.access, photo),
            "access": self.access,
            "row": row,
            "ruleset": ruleset,
            "scene": scene,
            "status": seen.status(),
            "has_odds": seen.has_odds(),
            "offers": self.offers,
            "sheet": sheet,
            "watch": watch_address(self.request, self.access),
            "receipt": seen.at(None).receipt,
            # A deadline that passes changes the prompts, though no entry is made.
            "refresh_in": min(coming) + 1 if coming and not scene.paused else None,
        }

    def draw(self, sheet: Sheet | None, status: int = 200) -> HttpResponse:
        context, seen, ruleset = self.context(sheet), self.perspective, self.access.row.ruleset
        html = game_html(self.request, self.access)
        if sheet:
            template = f"{ruleset.id}/{sheet.name}.html"
            drawn = seen.sheet(sheet, self.request.GET.get("about", ""))
        else:
            own = f"{ruleset.id}/board.html"
            template = own if templates.exists(own) else "game.html"
            drawn = seen.board()
            excerpt = story_excerpt(seen, html, whole_number(self.request.GET.get("whole")))
            context |= {"excerpt": excerpt, "passages": excerpt.passages}
        return page(self.request, template, context | dict(drawn), status=status, html=html)
