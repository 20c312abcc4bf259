"""Finds the page that draws an order, and checks that "Your move" leads to one."""

from urllib.parse import parse_qs, urlencode, urlsplit

from tests.clumsy.faults import Fault, OutOfReach

_SHEET_LINKS = "#live a[href*='/sheets/']"
# The links that a page marks as the way to the reader's move.
_MARKED_LINKS = "#live .yours a[href], #live a.yours, #live a:has(.tag.move), #elsewhere a"


def draws(phone, keys):
    return phone.see("keys => keys.some((key) => clumsy.buttons(key).length)", keys)


def follow(phone, keys, selector):
    """Taps the link to a page that draws one of these orders, if there is one."""
    for link in phone.find("([keys, selector]) => clumsy.linkTo(keys, selector)", [keys, selector]):
        try:
            phone.press(link)
        except OutOfReach:
            return False
    return draws(phone, keys)


def is_current(phone, record):
    return phone.see("document.getElementById('live')?.dataset.revision") == str(record.revision)


def catch_up(phone, record):
    """Waits for the page to show the others' moves by itself."""
    if not phone.until(lambda: is_current(phone, record)):
        raise Fault("stuck", phone, "the page does not show the latest move")
    phone.settle()


def go_to_order(phone, record, wish, shared):
    """Says whether the seat's board, or a sheet that it links to, draws the order."""
    keys = [wish.prompt.key]
    here = urlsplit(phone.page.url)
    seated = shared or parse_qs(here.query).get("as") == [wish.seat]
    if here.path.startswith(record.address) and seated and is_current(phone, record) and draws(phone, keys):
        return True
    phone.open(f"{record.address}?{urlencode({'all': 1} if shared else {'as': wish.seat})}")
    return draws(phone, keys) or follow(phone, keys, _SHEET_LINKS)


def check_your_move(phone, record, seats):
    """From the home page, as somebody who comes back to the game."""
    keys = [prompt.key for seat in seats for prompt in record.prompts(seat) if prompt.awaited]
    phone.open("/")
    card = phone.page.locator("li.card", has=phone.page.locator(f"a[href^='{record.address}']")).first
    called = card.locator(".tag.move").count() > 0
    # A game that is paused, or played on one device, claims nobody's move.
    idle = (
        card.locator(".kicker", has_text="All seats").count()
        or card.locator(".tag", has_text="Paused").count()
    )
    if called != (bool(keys) and not idle):
        raise Fault("your move", phone, f"the home page says “Your move”: {called}; the game awaits {keys}")
    if called:
        phone.press(card.locator("a").first.element_handle())
        if not (draws(phone, keys) or follow(phone, keys, _MARKED_LINKS)):
            raise Fault("your move", phone, f"“Your move” leads to a page with none of {keys}")
