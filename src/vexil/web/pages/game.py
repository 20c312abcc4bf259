"""A game's page and its sheets: the board, the orders open to the seat, and the story."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from vexil import catalogue
from vexil.club.games import computer, orders, permissions
from vexil.club.games.storage import load, now_in
from vexil.club.notices.addresses import could_be_told
from vexil.formats.writing import templates
from vexil.formats.writing.render import Html, PlainText
from vexil.kernel import REFEREE, Refusal, Sheet, Text, Wording, _
from vexil.kernel.inputs.model_fields import ask_for
from vexil.kernel.inputs.refusal import WrongDice
from vexil.kernel.seeing.story import story

from ..forms.form import ROOT, Form, typed_for
from ..play import closing
from ..play.offers import Offer, Offers
from ..responses import go, member_of, page, reader_for, url, whole_number

STORY_LENGTH = 30
# An answer longer than this was written rather than picked.
_SHORT_ANSWER = 40
# More would push the board off a phone's screen.
_SEATS_IN_DETAIL = 2


def game_html(request: HttpRequest, access: permissions.GameAccess) -> Html:
    """A renderer whose rule ids and photos lead to this game's own pages."""
    html = Html(reader_for(request, access.row.ruleset), lambda photo: photo_url(access, photo))
    html.rules_url = url("game-rules", access.row.pk)
    return html


def photo_url(access: permissions.GameAccess, photo: str) -> str:
    return url("photo", access.row.pk, id=photo)


class GamePage:
    """One request at a game, from one seat, from all of them on a shared device, or from none."""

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
        self.game = load(access.row)
        self.now = now_in(self.game)
        at = whole_number(request.GET.get("at"))
        # The earlier entry that the slider shows.
        self.at = at if at and at < access.row.head else None
        self.offers = Offers() if self.at else self._offers()
        # Why the order that was sent is not on the page any more.
        self.stray: Wording | None = None
        # A tapped order that was refused or wants dice, whose form comes up over the board.
        self.interruption: Offer | None = None

    @property
    def may_ask_for_notices(self) -> bool:
        """While he waits for the others, which is when he would want them."""
        row, member = self.access.row, self.access.member
        waiting = self.seat and not (
            self.at or row.demo or row.finished or permissions.waits_for(self.access)
        )
        return bool(waiting and member and could_be_told(member))

    @cached_property
    def elsewhere(self) -> dict[str, list[Wording]]:
        """The other seats that wait for this person. If they are few, with their orders' labels."""
        access = self.access
        seats = [] if self.at else [seat for seat in access.awaited_seats if seat not in self.seats]
        waiting: dict[str, list[Wording]] = {seat: [] for seat in seats}
        for seat in seats if len(seats) <= _SEATS_IN_DETAIL else ():
            prompts = self.game.prompts(seat, self.now, standing_in=seat not in access.held)
            waiting[seat] = [prompt.label for prompt in prompts if prompt.awaited]
        return waiting

    def why_not_open(self, key: str, seen: str | None) -> Wording:
        return closing.why_not_open(
            self.game, self.seats, key, whole_number(seen), self.now, standing_in=self.standing_in
        )

    @property
    def unsent_texts(self) -> list[str]:
        """What was written in the stray form, given back so that it can be copied."""
        posted = self.request.POST.dict()
        answers = [text for name, text in posted.items() if name.startswith(f"{ROOT}.")]
        written = [text for text in answers if isinstance(text, str) and len(text) > _SHORT_ANSWER]
        return [text for text in (*written, self.request.POST.get("say")) if text]

    def link(self, sheet: str | None = None, about: str | None = None, **query: object) -> str:
        """The board, or a sheet, from the same seat."""
        route, arguments = ("sheet", [sheet]) if sheet else ("game", [])
        return url(route, self.access.row.pk, *arguments, about=about, **(self.query | query))

    def odds_link(self, route: str = "odds") -> str:
        return url(route, self.access.row.pk, at=self.at, **self.query)

    @property
    def may_suggest(self) -> bool:
        playing = self.seat not in (None, REFEREE) and any(
            offer.prompt.awaited and offer.forecastable for offer in self.offers
        )
        return playing and computer.plays(self.access.row.ruleset)

    def _offers(self) -> Offers:
        row, game = self.access.row, self.game
        hidden: dict[str, object] = {"csrfmiddlewaretoken": get_token(self.request), "seen": row.head}
        if self.seat and len(self.access.held) > 1:
            hidden["as"] = self.seat
        offers: dict[str, Offer] = {}
        # A shared device has one undo, for whoever gave the latest order.
        undoable = game.position.kernel_state.undoable
        latest = max(undoable, key=lambda seat: undoable[seat].entry, default=None)
        odds = catalogue.odds(row.ruleset)
        for seat in self.seats:
            scene = game.scene(seat, self.now, blind=self.standing_in)
            for prompt in game.prompts(seat, self.now, standing_in=self.standing_in):
                if self.shared and prompt.do == "undo" and seat != latest:
                    continue
                kind = row.ruleset.orders_by_name.get(prompt.do)
                by_hand = bool(kind and kind.rolls and game.position.options.hand_dice)
                prompt = odds.hint(scene, prompt)
                forecastable = bool(prompt.asks) and prompt.do in odds.answers
                form = Form(prompt.asks, row.ruleset, self.access.member, row=row, say=prompt.say)
                offers.setdefault(prompt.key, Offer(prompt, seat, form, hidden, by_hand, forecastable))
        return Offers(offers.values())

    def context(self, sheet: Sheet | None) -> dict[str, Any]:
        """What table.html needs."""
        row, game, ruleset = self.access.row, self.game, self.access.row.ruleset
        if self.at:
            scene = game.scene_at(self.at, self.seat, blind=self.standing_in)
        else:
            scene = game.scene(self.seat, self.now, blind=self.standing_in)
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
            "status": ruleset.status(scene),
            "offers": self.offers,
            "sheet": sheet,
            "receipt": game.tally.receipt,
            # A deadline that passes changes the prompts, though no entry is made.
            "refresh_in": min(coming) + 1 if coming and not scene.paused else None,
        }

    def draw(self, sheet: Sheet | None, status: int = 200) -> HttpResponse:
        context, game, ruleset = self.context(sheet), self.game, self.access.row.ruleset
        scene, last = context["scene"], self.at or self.access.row.head
        if sheet:
            template, drawn = (
                f"{ruleset.id}/{sheet.name}.html",
                sheet.context(scene, self.request.GET.get("about", "")),
            )
        else:
            own = f"{ruleset.id}/board.html"
            template = own if templates.exists(own) else "game.html"
            drawn = ruleset.board(scene) if ruleset.board else {"view": ruleset.view(scene)}
            context["passages"] = story(
                game, None if self.standing_in else self.seat, last - STORY_LENGTH + 1, last
            )
        html = game_html(self.request, self.access)
        return page(self.request, template, context | dict(drawn), status=status, html=html)


# A stored copy would let "Back" show a seat's sealed orders to the browser's next user.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, game_id: str, sheet: str | None = None) -> HttpResponse:
    access = permissions.game_access(game_id, member_of(request))
    if not access.row.published:
        return go(url("seats", game_id))
    if request.headers.get("Vexil-Revision") == str(access.row.revision):
        return HttpResponse(status=204)
    shown = next((each for each in access.row.ruleset.sheets if each.name == sheet), None)
    if sheet and not shown:
        raise Http404
    game_page = GamePage(request, access)
    if closed := request.GET.get("closed"):
        reason = game_page.why_not_open(closed, request.GET.get("seen"))
        words = PlainText(reader_for(request, access.row.ruleset)).inline(reason)
        return HttpResponse(words, content_type="text/plain; charset=utf-8")
    try:
        return _take_order(game_page, shown) if request.method == "POST" else game_page.draw(shown)
    except Refusal as refusal:
        if (
            shown
            and refusal.rule == "unknown"
            and ("Vexil-Revision" in request.headers or "ordered" in request.GET)
        ):
            # What the sheet was about, a battle say, has just been settled.
            return go(game_page.link())
        raise


def _take_order(game_page: GamePage, sheet: Sheet | None) -> HttpResponse:
    request, access = game_page.request, game_page.access
    data = request.POST
    done = go(game_page.link(sheet.name, request.GET.get("about"), ordered=1) if sheet else game_page.link())
    # `seen` moves on while a form waits to be sent again after a lost connection.
    sent_before = {
        name: values for name, values in data.lists() if name not in ("csrfmiddlewaretoken", "seen")
    }
    key = orders.request_key(access.member, sent_before) if data.get("nonce") else None
    if key and orders.entry_for(access, key):
        return done

    offer = next((each for each in game_page.offers if each.key == data.get("prompt")), None)
    if offer is None:
        if not access.held:
            raise Refusal("seat", _("You hold no seat in this game."))
        game_page.stray = game_page.why_not_open(data.get("prompt", ""), data.get("seen"))
        return game_page.draw(sheet, 409)

    form = offer.form
    to_send = form.read(request)
    if data.get("occasion", offer.occasion) != offer.occasion and not form.tapped:
        offer.form = _afresh(form)
        return game_page.draw(sheet, 409)
    fields = offer.prompt.complete(form.values)
    if offer.prompt.do == "correct":
        fields = _correction(game_page, fields)
    sent = orders.OrderRequest(
        offer.seat, offer.prompt.do, fields, form.say, form.dice, whole_number(data.get("seen"))
    )
    try:
        if to_send:
            orders.give(access, sent, key)
            return done
        if "previewed" in data and not (form.refusal or form.loader.pending):
            form.preview = orders.preview(access, sent)
    except Refusal as refusal:
        form.refuse(refusal)
        if refusal.rule == "stale" or (isinstance(refusal, WrongDice) and refusal.revealed_seals):
            game_page = _again(game_page, offer)
    if form.tapped and (drawn := next((each for each in game_page.offers if each.form is form), None)):
        game_page.interruption = replace(drawn)
        drawn.form = Form(form.asks, form.ruleset, form.member, row=form.row)
    return game_page.draw(sheet, form.status)


def _afresh(old: Form) -> Form:
    """For answers to an earlier asking of the same prompt, last turn's say: only their text still holds."""
    texts = {ask.name for ask in old.asks if isinstance(ask, Text)}
    values = {name: value for name, value in old.values.items() if name in texts}
    refusal = Refusal("stale", _("The game has moved on since you looked. Look again, then send your order."))
    return Form(old.asks, old.ruleset, old.member, values, row=old.row, say=old.say, refusal=refusal)


def _correction(game_page: GamePage, fields: dict[str, Any]) -> dict[str, Any]:
    """The right value may be typed as the page shows the present one: "oui", "12,5"."""
    typed = fields.get("value")
    for each in game_page.game.ruleset.corrections(game_page.game.scene(REFEREE, game_page.now)):
        if each.path == fields.get("path") and isinstance(typed, str):
            return fields | {
                "value": typed_for(game_page.request, ask_for("value", each.label, each.kind), typed)
            }
    return fields


def _again(before: GamePage, offer: Offer) -> GamePage:
    """The game as it stands now, with the refused form as it was filled in."""
    game_page = GamePage(before.request, permissions.game_access(before.access.row.pk, before.access.member))
    if still := next((each for each in game_page.offers if each.key == offer.key), None):
        offer.form.asks = still.prompt.asks
        still.form = offer.form if still.occasion == offer.occasion else _afresh(offer.form)
    else:
        game_page.stray = game_page.why_not_open(offer.key, before.request.POST.get("seen"))
    return game_page
