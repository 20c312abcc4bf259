"""What a delivery says, written as it leaves, in its reader's language and time zone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import urlencode

from django.conf import settings

from vexil.formats.language import Reader
from vexil.formats.writing import pictures
from vexil.formats.writing.parts import parts
from vexil.formats.writing.post import Post, post
from vexil.formats.writing.render import Link, Renderer
from vexil.kernel import Block, Heading, Line, Perspective, Prompt, Wording, _, ngettext
from vexil.kernel.seeing.perspective import Passage

from ..games.permissions import GameAccess, NoSuchGame, access_to, spectator
from ..library import photos
from ..models import StoredGame
from .models import Address, Delivery
from .queueing import CONFIRM, DEADLINE, ENTRY, MOVE, REPORT, ROUND, awaited_prompts, deadline_key, has_a_move

_PROMPTS_LISTED = 8
_MOST_ENTRIES_GATHERED = 200


@dataclass(frozen=True)
class Letter:
    subject: Wording
    # A greeting belongs to no entry, so it has no receipt.
    body: Post | Sequence[Block]
    link: str
    reader: Reader
    # The game's map as SVG, for a channel.
    picture: str | None = None
    # A private game's photos would not open for a reader who is not signed in.
    public: bool = False
    # The few lines that a phone shows under the subject.
    gist: Sequence[Wording] = ()

    def texts(self, kind: type[Renderer], length: int | None = None, most: int | None = None) -> list[str]:
        renderer = kind(self.reader, partial(_photo_url, self.link) if self.public else None)
        if isinstance(self.body, Post):
            return parts(self.body, renderer, length, most)
        return [renderer.render([*self.body, Line(Link(self.link), tone="quiet")])]


def _photo_url(game: str, photo: str) -> str:
    return f"{game}/photo?{urlencode({'id': photo})}"


def game_link(row: StoredGame) -> str:
    return f"{settings.VEXIL_ADDRESS}/games/{row.pk}"


def address_link(address: Address) -> str:
    return f"{settings.VEXIL_ADDRESS}/notices/{address.token}"


def write(delivery: Delivery) -> Letter | None:
    """The letter for a delivery. None if it is out of date, or its reader may no longer see the game."""
    address, row = delivery.address, delivery.game
    if row is None or delivery.entry == 0:
        return _greeting(address)
    try:
        access = access_to(row, address.member) if address.member else spectator(row)
    except NoSuchGame:
        return None
    public = access.perspective(None)
    reader, link = address.reader(row.ruleset), game_link(row)
    if delivery.kind == REPORT:
        return _private_report(delivery, access, reader)
    first = delivery.entry if delivery.kind in (ROUND, ENTRY) else row.head
    passages = _rounds(public, delivery) if delivery.kind == ROUND else public.story(first, first)
    told = post(None, passages, link)
    title = passages[-1].closes or _("Latest events")
    subject = _("{game}: {title}", game=row.title, title=title)
    if address.member is None:
        heading = Heading(subject) if delivery.kind == ROUND else Line(row.title, tone="strong")
        body = replace(told, blocks=[heading, *told.blocks])
        return Letter(
            subject,
            body,
            link,
            reader,
            pictures.svg(public.at(first), reader, partial(photos.fetch, row)),
            row.public,
        )

    prompts = awaited_prompts(access)
    if not access.held or _is_out_of_date(delivery, row, public, prompts):
        return None
    if delivery.kind != ROUND:
        subject = {
            MOVE: _("{game}: your move", game=row.title),
            CONFIRM: _("{game}: a result awaits your confirmation", game=row.title),
            DEADLINE: _("{game}: your deadline is near", game=row.title),
        }[delivery.kind]
    elif prompts:
        subject = _("{game}: {title}, and your move", game=row.title, title=title)
    news = told.blocks if delivery.kind == ROUND else []
    call = list(_what_is_awaited(address, public, prompts))
    # The game's own headline is left out, since it may name the round that has just ended.
    between = [Heading(_("Your move"), minor=True)] if news and call else []
    body = replace(told, blocks=[Heading(subject), *news, *between, *call])
    gist = call or [each for each in news if isinstance(each, Line) and each.tone == "strong"]
    return Letter(subject, body, link, reader, public=row.public, gist=[each.text for each in gist])


def _private_report(delivery: Delivery, access: GameAccess, reader: Reader) -> Letter | None:
    """The letter with a side's private report.

    To an address that others may read, it only says there is one.
    """
    address, row, entry, link = delivery.address, access.row, delivery.entry, game_link(access.row)
    seen = [access.perspective(seat).at(entry) for seat in access.held_players]
    reports = [(title, blocks) for each in seen for _entry, title, blocks in each.private_reports(entry)]
    if not reports:
        return None
    public = access.perspective(None)
    chapter = public.at(entry).chapter()
    title = reports[0][0] if address.is_personal else _("Your private report")
    subject = _("{game}: {title}", game=row.title, title=title)
    own: list[Block] = [Line(_("Your private report is on the game's page. Others may read this channel."))]
    if address.is_personal:
        own = [block for _title, blocks in reports for block in blocks]
    told = post(None, chapter, link)
    closes = chapter[-1].closes
    news = [Heading(closes, minor=True), *told.blocks] if closes else []
    call = list(_what_is_awaited(address, public, awaited_prompts(access)))
    between = [Heading(_("Your move"), minor=True)] if call else []
    body = replace(told, blocks=[Heading(subject), *own, *news, *between, *call])
    gist = [each.text for each in own if isinstance(each, Line)]
    return Letter(subject, body, link, reader, public=row.public, gist=gist)


def _rounds(public: Perspective, delivery: Delivery) -> list[Passage]:
    """The round that ends at its entry, and those gathered with it unless they are too long to read."""
    first, last = delivery.first_entry or delivery.entry, delivery.entry
    if not 0 < last - first <= _MOST_ENTRIES_GATHERED:
        return public.at(last).chapter()
    return [*public.at(first).chapter(), *public.story(first + 1, last)]


def _is_out_of_date(delivery: Delivery, row: StoredGame, public: Perspective, prompts: list[Prompt]) -> bool:
    if delivery.kind == ROUND:
        return False
    if delivery.kind == DEADLINE:
        past = row.deadline is None or row.deadline < public.scene.now
        return past or delivery.key != deadline_key(row) or not has_a_move(prompts)
    # After an outage, the last of several alike says it all, and so does a round's notice.
    alike = delivery.address.deliveries.filter(game=row, kind__in=(delivery.kind, ROUND, REPORT))
    later = alike.filter(pk__gt=delivery.pk).exists()
    return later or not any(each.confirmation == (delivery.kind == CONFIRM) for each in prompts)


def _what_is_awaited(address: Address, public: Perspective, prompts: list[Prompt]) -> Iterator[Line]:
    """The lines that list the reader's awaited orders and their deadline.

    In a game with secrets these are secret too, so an address that others may read gets none.
    """
    if not prompts or (public.hides_secrets and not address.is_personal):
        return
    scene, status = public.scene, public.status()
    # A march to each of twenty territories must not crowd out the one retreat.
    alike = Counter(each.do for each in prompts)
    listed = sorted(prompts, key=lambda each: (not each.confirmation, alike[each.do]))[:_PROMPTS_LISTED]
    yield from (Line(_("Waiting for you: {order}", order=each.label)) for each in listed)
    if (more := len(prompts) - _PROMPTS_LISTED) > 0:
        yield Line(ngettext("And {n} more order.", "And {n} more orders.", more))
    if scene.paused:
        yield Line(_("The game is paused. Deadlines keep the time that they have left."))
    elif has_a_move(prompts) and status.deadline and (at := scene.deadline(status.deadline)):
        name = public.ruleset.deadlines[status.deadline]
        yield Line(_("{deadline}: until {time}.", deadline=name, time=at), tone="strong")


def _greeting(address: Address) -> Letter:
    reader = address.reader()
    if address.game:
        subject = _("The story of {game} will be told here.", game=address.game.title)
        return Letter(subject, [Line(subject)], game_link(address.game), reader)
    assert address.member is not None
    if address.state == Address.UNCONFIRMED:
        text = _(
            "{name} has asked for Vexil's notices at this address. If that is you, open this link to "
            "confirm. "
            "If not, do nothing.",
            name=address.member.name,
        )
        return Letter(_("Confirm your address for Vexil"), [Line(text)], address_link(address), reader)
    subject = _("Vexil's notices for {name} will come here.", name=address.member.name)
    return Letter(subject, [Line(subject)], f"{settings.VEXIL_ADDRESS}/notices", reader)
