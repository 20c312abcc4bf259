"""Renders reports. In every format, what users typed stays text."""

from .base import Link, Renderer
from .bbcode import BBCode, Forumactif
from .html import Html
from .markdown import Discord, Markdown
from .text import PlainText

RENDERERS: dict[str, type[Renderer]] = {
    "text": PlainText,
    "markdown": Markdown,
    "bbcode": BBCode,
    "forumactif": Forumactif,
    "discord": Discord,
    "html": Html,
}

__all__ = [
    "RENDERERS",
    "BBCode",
    "Discord",
    "Forumactif",
    "Html",
    "Link",
    "Markdown",
    "PlainText",
    "Renderer",
]
