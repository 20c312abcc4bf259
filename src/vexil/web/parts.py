"""Leaves out of an update the parts of a page that the browser has already.

A template marks a part with `{% filter part %}`, which names it by its content. live.js lists the names
that it has, and puts their text back before it draws the update.
"""

from __future__ import annotations

import hmac
import re
from base64 import b64encode

from django.conf import settings
from django.http import HttpRequest
from markupsafe import Markup

# A name would cost more than a shorter part saves.
_SHORTEST = 150
_PART = re.compile(r"<!--\[([\w+/]{6})-->(.*?)<!--\]\1-->", re.DOTALL)


def part(markup: Markup) -> Markup:
    """Marks markup as a part, under a name made from its content. It must be whole elements, and may nest."""
    if len(markup) < _SHORTEST:
        return markup
    # With a key, no player can write a text that takes another's name.
    digest = hmac.digest(settings.SECRET_KEY.encode(), b"vexil.part" + markup.encode(), "sha256")
    name = b64encode(digest).decode()[:6]
    return Markup(f"<!--[{name}-->{markup}<!--]{name}-->")


def as_update(request: HttpRequest, page: str) -> str:
    """The page or, if live.js asks, only its main element, less the parts that the browser has."""
    if "Vexil-Parts" not in request.headers:
        return page
    # A place in the list is shorter than a name.
    known = {name: place for place, name in enumerate(request.headers["Vexil-Parts"].split())}
    start, end = page.find('<main id="live"'), page.rfind("</main>")
    main = f"<!doctype html>{page[start:end]}</main>" if start >= 0 else page

    def shortened(found: re.Match[str]) -> str:
        name, inner = found.groups()
        return (
            f"<!--={known[name]}-->"
            if name in known
            else f"<!--[{name}-->{_PART.sub(shortened, inner)}<!--]{name}-->"
        )

    return _PART.sub(shortened, main)
